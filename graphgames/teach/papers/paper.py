"""A paper with all its versions, and the `.paper` file that holds one."""

import json
from dataclasses import asdict
from pathlib import Path
from string import ascii_uppercase
from typing import Any, NamedTuple

from graphgames.support.atomic_write import digest
from graphgames.support.errors import InputError
from graphgames.teach.papers.keys import SIGN
from graphgames.teach.papers.records import Record

FORMAT = 1
SUFFIX = ".paper"
MOST_VERSIONS = len(ascii_uppercase)
MOST_BYTES = 200_000_000


class Paper(NamedTuple):
    """An exam or a worksheet. Each of its versions is a list of problems."""

    title: str
    code: str  # it is printed on the paper and on its key, so that a mismatch shows
    versions: list[list[Record]]

    def by_letter(self) -> dict[str, list[Record]]:
        return dict(zip(ascii_uppercase, self.versions, strict=False))

    def as_json(self) -> str:
        versions = [[asdict(problem) for problem in version] for version in self.versions]
        content = {"title": self.title, "code": self.code, "versions": versions}
        return _compact_json(
            {"sign": SIGN, "format": FORMAT, "digest": _digest(content), "paper": content}
        )


def read_paper(path: Path) -> Paper:
    """Read a `.paper` file. Its digest shows whether it is just as it was saved."""

    def refusal(reason: str) -> InputError:
        return InputError(f'Cannot open "{path}": {reason}')

    try:
        if not path.is_file() or path.stat().st_size > MOST_BYTES:
            cause = "it is not a saved paper" if path.exists() else "there is no such file"
            raise refusal(f'{cause}. Name a {SUFFIX} file, as made by exam.save("exam{SUFFIX}").')
        raw = path.read_bytes()
    except OSError as error:
        raise refusal(f"{error.strerror}.") from None
    try:
        data = json.loads(raw)
        if data["format"] > FORMAT and data["sign"] == SIGN:
            raise refusal(
                f"a newer graphgames saved it, in format {data['format']}, and this one reads "
                f"up to format {FORMAT}. Upgrade graphgames."
            )
        if data["digest"] == _digest(content := data["paper"]):
            versions = [[Record(**each) for each in version] for version in content["versions"]]
            return Paper(content["title"], content["code"], versions)
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, RecursionError):
        pass  # both causes are explained below
    if path.suffix.lower() != SUFFIX and b'"digest"' not in raw:
        raise refusal(f"it is not a saved paper. Name the {SUFFIX} file, not the page or the quiz.")
    raise refusal(
        "it is damaged, or was changed after it was saved, so its key cannot be trusted. Open "
        "another copy. If the paper had no seed, there is one with its code in the name."
    )


def _compact_json(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def _digest(content: Any) -> str:
    return digest(_compact_json(content))
