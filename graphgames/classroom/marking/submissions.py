"""Finding each student's files in a download."""

import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from graphgames.classroom import Tell
from graphgames.support.errors import InputError
from graphgames.support.text import natural

CODE = (".py", ".ipynb")
MOST_UNPACKED, MOST_UNPACKED_FOR_ONE = 2_000_000_000, 50_000_000  # bytes
_CANVAS = re.compile(r"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>\d+)_\d{3,}_(?P<file>.+)")
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_CLUTTER = re.compile(r"\..*|__MACOSX|__pycache__|venv|Thumbs\.db|desktop\.ini")


@dataclass
class Submission:
    student: str
    id: str = ""  # that the service gives
    is_from_canvas: bool = False
    is_late: bool = False
    files: dict[str, Path] = field(default_factory=dict)  # by the names that the student gave them
    page: str = ""  # a name for its page, which no other has

    def add(self, name: str, path: Path) -> None:
        """A file, or all that is in a folder."""
        if path.is_dir():
            for entry in _entries(path):
                self.add(f"{name}/{entry.name}".lstrip("/"), entry)
        else:
            self.files[name or path.name] = path


def one(path: Path) -> Submission:
    _check_exists(path)
    submission = Submission("The submission", page="submission")
    submission.add("", path)
    return submission


def of_a_class(path: Path, spare: Path, left_out: list[Path], tell: Tell) -> list[Submission]:
    """A zip file is unpacked into `spare`."""
    _check_exists(path)
    top = unpacked(path, spare, MOST_UNPACKED) if path.suffix.lower() == ".zip" else path
    entries = [top] if top.is_file() else list(_entries(top))
    entries = [e for e in entries if e.resolve() not in [other.resolve() for other in left_out]]
    while len(entries) == 1 and _is_a_wrapper(entries[0], top is not path):
        entries = list(_entries(entries[0]))
    found: dict[str, Submission] = {}
    for entry in entries:
        canvas = _CANVAS.fullmatch(entry.name) if entry.is_file() else None
        if named := _MOODLE.fullmatch(entry.name) or canvas:
            fresh = Submission(named["name"], named["id"], named is canvas)
            submission = found.setdefault(f"/{named['id']}", fresh)
            submission.is_late |= bool(named.groupdict().get("late"))
            again = r"-\d+(?=\.\w+$)"  # which Canvas adds to a file that is handed in twice
            submission.add(re.sub(again, "", named["file"]), entry)
        elif _has_code(entry):
            student = entry.name if entry.is_dir() else entry.stem
            found.setdefault(student, Submission(student)).add("", entry)
        else:
            tell(f"Leaving out {entry.name}: it holds no Python.")
    if not found:
        raise InputError(f"{path} has no .py files or notebooks. Name the class's folder or zip.")
    return _told_apart(sorted(found.values(), key=lambda each: natural(each.student)))


def unpacked(archive: Path, folder: Path, most: int) -> Path:
    try:
        with zipfile.ZipFile(archive) as opened:
            if sum(member.file_size for member in opened.infolist()) > most:
                raise InputError(f"{archive.name} unpacks to over {most // 10**6:,} MB.")
            folder.mkdir(parents=True, exist_ok=True)
            opened.extractall(folder)
    except (zipfile.BadZipFile, RuntimeError, zlib.error, EOFError) as error:
        raise InputError(f"{archive.name} cannot be unpacked: {error}. Fetch it again.") from None
    return folder


def _check_exists(path: Path) -> None:
    if not path.exists():
        raise InputError(f"There is no {path}. Name the folder or zip file of the submissions.")


def _entries(folder: Path) -> Iterator[Path]:
    wanted = (e for e in folder.iterdir() if not (_CLUTTER.fullmatch(e.name) or e.is_symlink()))
    return iter(sorted(wanted, key=lambda entry: natural(entry.name)))


def _is_a_wrapper(entry: Path, is_in_a_zip: bool) -> bool:
    """Whether a folder that stands alone holds the class, rather than one student's work."""
    if not entry.is_dir() or _MOODLE.fullmatch(entry.name):
        return False
    return is_in_a_zip or sum(map(_has_code, _entries(entry))) > 1


def _has_code(entry: Path) -> bool:
    if entry.is_dir():
        return any(map(_has_code, _entries(entry)))
    return entry.suffix.lower() in (*CODE, ".zip")


def _told_apart(submissions: list[Submission]) -> list[Submission]:
    names, pages = Counter(each.student for each in submissions), Counter[str]()
    for each in submissions:
        if names[each.student] > 1 and each.id:
            each.student += f" ({each.id})"
        slug = re.sub(r"[^\w-]+", "-", each.student).strip("-")[:60] or "student"
        pages[slug.casefold()] += 1
        again = pages[slug.casefold()]
        each.page = slug if again == 1 else f"{slug}.{again}"
    return submissions
