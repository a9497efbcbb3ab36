"""A user's own copy of the notebooks."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from graphgames.support.atomic_write import write_whole
from graphgames.support.errors import InputError
from graphgames.support.text import count

USUAL_FOLDER = "graphgames-course"
RECORD = ".graphgames.json"  # for each file that we wrote, the digests of its bytes and its cells
_PACKAGE = Path(__file__).resolve().parents[1]


def course_notebooks() -> list[Path]:
    """They are inside an installed package, and beside a checked-out one."""
    folder = _PACKAGE / "notebooks"
    return sorted((folder if folder.is_dir() else _PACKAGE.parent / "notebooks").glob("*.ipynb"))


def cell_sources(content: bytes, kind: str = "") -> list[str]:
    """Of every cell, or of those of one kind. Empty if it is no notebook."""
    try:
        cells = json.loads(content)["cells"]
        return ["".join(cell["source"]) for cell in cells if kind in ("", cell["cell_type"])]
    except (ValueError, LookupError, TypeError):
        return []


def cells_digest(content: bytes) -> str:
    """Of what a notebook says, whatever its outputs."""
    return digest(json.dumps(cell_sources(content)).encode())


def copy_course(folder: Path) -> Iterator[str]:
    """Add or renew each notebook, but never one that differs from what we wrote. Gives the news."""
    if folder.suffix == ".ipynb" or (folder.exists() and not folder.is_dir()):
        raise InputError(f"{folder} is a file. Name a folder for the notebooks.")
    record = _read_record(folder)
    before, added = dict(record), 0
    try:
        for source in course_notebooks():
            name, was_there = source.name, (folder / source.name).exists()
            place = _offer(folder, name, source.read_bytes(), record)
            added += not was_there
            if place == name and was_there:
                yield f"Renewed {name}, which you had not changed."
            elif place not in (name, None):
                yield (
                    f"Kept your {name}. A newer one is at {place}: "
                    "move it in place of yours, or delete it."
                )
    finally:
        if record != before:
            write_whole(folder / RECORD, json.dumps({"format": 1, "written": record}, indent=1))
    if added:
        yield f"Copied {count(added, 'notebook')} to {folder}."


def _offer(folder: Path, name: str, content: bytes, record: dict[str, list[str]]) -> str | None:
    """Where the newest version has been put, or waits. None if there is no news."""
    file, newer, digests = folder / name, f"newer/{name}", [digest(content), cells_digest(content)]
    theirs, written = file.read_bytes() if file.is_file() else b"", record.get(name, [])
    if theirs == content:
        record[name] = digests
        return None
    if not file.exists() or [digest(theirs)] == written[:1]:
        write_whole(file, content)
        record[name] = digests
        return name
    was_dealt_with = record.get(newer, [])[1:] == digests[1:] and not (folder / newer).exists()
    if was_dealt_with or digests[1] in (cells_digest(theirs), *written[1:]):
        return None
    return _offer(folder, newer, content, record) or newer


def _read_record(folder: Path) -> dict[str, list[str]]:
    """With none that can be read, every file counts as the user's own."""
    try:
        written = json.loads((folder / RECORD).read_bytes())["written"]
        return {name: list(digests) for name, digests in written.items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
