"""A user's own copy of the notebooks."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from graphgames.errors import InputError
from graphgames.wording import count
from graphgames.writing import write_whole

USUAL_FOLDER = "graphgames-course"
RECORD = ".graphgames.json"  # for each file that we wrote, the digests of its bytes and its cells
_PACKAGE = Path(__file__).resolve().parents[1]


def course_notebooks() -> list[Path]:
    """They are inside an installed package, and beside a checked-out one."""
    folder = _PACKAGE / "notebooks"
    return sorted((folder if folder.is_dir() else _PACKAGE.parent / "notebooks").glob("*.ipynb"))


def cells_digest(content: bytes) -> str:
    """Of what a notebook says, whatever its outputs. Empty if it is no notebook."""
    try:
        sources = ["".join(cell["source"]) for cell in json.loads(content)["cells"]]
    except (ValueError, LookupError, TypeError):
        return ""
    return _digest(json.dumps(sources).encode())


def copy_course(folder: Path) -> Iterator[str]:
    """Add or renew each notebook, but never one that differs from what we wrote. Gives the news."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for the notebooks.")
    record, added = _read_record(folder), 0
    before = dict(record)
    try:
        for source in course_notebooks():
            name, content = source.name, source.read_bytes()
            while _is_kept(folder / name, record.get(name), content):
                name = f"newer/{name}"
            target = folder / name
            is_there = target.exists()
            if not is_there or (
                _is_as_written(target, record.get(name)) and target.read_bytes() != content
            ):
                write_whole(target, content)
                record[name] = [_digest(content), cells_digest(content)]
                added += name == source.name and not is_there
                if name == source.name and is_there:
                    yield f"Renewed {name}, which you had not changed."
            elif name not in record and target.read_bytes() == content:
                record[name] = [_digest(content), cells_digest(content)]
            if name != source.name:
                yield (
                    f"Kept your {source.name}. A newer one is at {name}; "
                    "to take it, move it in place of yours."
                )
    finally:
        if record != before:
            write_whole(folder / RECORD, json.dumps({"format": 1, "written": record}, indent=1))
    if added:
        yield f"Copied {count(added, 'notebook')} to {folder}."


def _is_kept(file: Path, written: list[str] | None, content: bytes) -> bool:
    """Whether the user has changed this file, and the course has changed since it was copied."""
    if not file.exists() or _is_as_written(file, written):
        return False
    known = [cells_digest(file.read_bytes() if file.is_file() else b""), *(written or [])[1:]]
    return cells_digest(content) not in known


def _is_as_written(file: Path, written: list[str] | None) -> bool:
    return file.is_file() and (written or [])[:1] == [_digest(file.read_bytes())]


def _read_record(folder: Path) -> dict[str, list[str]]:
    """With none that can be read, every file counts as the user's own."""
    try:
        written = json.loads((folder / RECORD).read_bytes())["written"]
        return {name: list(digests) for name, digests in written.items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
