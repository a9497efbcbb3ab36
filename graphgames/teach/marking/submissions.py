"""Finding each student's files in a download."""

import hashlib
import re
import unicodedata
import zipfile
import zlib
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from graphgames.support.errors import InputError
from graphgames.support.text import natural

CODE_SUFFIXES = (".py", ".ipynb")
MOST_UNPACKED, MOST_UNPACKED_FOR_ONE = 2_000_000_000, 50_000_000  # bytes

_UPLOAD = r"_(?:(?P<upload>\d{3,})_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
# A group's name may end in a number, as in team_7. A short one is taken to be part of the name.
_CANVAS = re.compile(rf"(?P<name>.+?(?:_\d\d?)?)(?P<late>_LATE|_late)?_(?P<id>\d+){_UPLOAD}")
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon_[A-Za-z0-9]{{5}})(?P<id>){_UPLOAD}")
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_CLUTTER = re.compile(r"\..*|__MACOSX|__pycache__|venv|Thumbs\.db|desktop\.ini")


@dataclass
class Submission:
    """One student's files, by the names that the student gave them. Canvas's come oldest first."""

    student: str
    id: str = ""  # that Canvas or Moodle gives
    is_from_canvas: bool = False
    is_late: bool = False
    files: dict[str, Path] = field(default_factory=dict)
    uploads: list[int] = field(default_factory=list)  # Canvas's numbers, which rise with time

    def add(self, name: str, path: Path) -> None:
        """Add a file, or all that is in a folder."""
        if path.is_dir():
            for entry in _entries(path):
                self.add(f"{name}/{entry.name}".lstrip("/"), entry)
            return
        name = name or path.name
        while name in self.files:
            name = f"{path.parent.name}/{name}"
        self.files[name] = path

    def add_upload(self, number: int, name: str, path: Path) -> None:
        """Add a file from Canvas, in place of an earlier upload of it.

        hw-1.py replaces hw.py. But lab-2.py may be no new version of lab-1.py, so both are kept.
        """
        for earlier in name, self.original_name(name):
            self.files.pop(earlier, None)
        self.files[name] = path
        self.uploads.append(number)

    def original_name(self, name: str) -> str:
        """Remove the number that Canvas adds to a name that it has seen before, as in hw-1.py."""
        if not self.is_from_canvas:
            return name
        upload, slash, inside = name.partition("/")  # a zip file has others inside it
        return re.sub(r"-\d+(?=\.\w+$)", "", upload) + slash + inside

    @cached_property
    def digest(self) -> str:
        """Return a short code that changes when the files do."""
        digest = hashlib.sha256()
        for name, path in self.files.items():
            digest.update(ascii(name).encode())
            try:
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
            except OSError:  # the worker will fail in the same way, and report it
                digest.update(b"unreadable")
        return digest.hexdigest()[:12]


class _ServiceName(NamedTuple):
    """What Canvas or Moodle has put in the name of a file."""

    student: str
    id: str
    file: str
    is_from_canvas: bool = False
    is_late: bool = False
    upload: int = 0


def single_submission(path: Path) -> Submission:
    """Take a file, or all that is in a folder, as one student's work."""
    _check_exists(path)
    submission = Submission("The submission")
    submission.add("", path)
    return submission


def class_submissions(path: Path, spare: Path, left_out: list[Path]) -> list[Submission]:
    """Find the submissions in a folder, or in a zip file, which is unpacked into `spare`."""
    entries = _top_entries(path, spare, [other.resolve() for other in left_out])
    names = _service_names(entries)
    found: dict[tuple[str, str], Submission] = {}

    def submission_of(student: str, id: str = "") -> Submission:
        student = unicodedata.normalize("NFC", student)  # a Mac writes é as two characters
        return found.setdefault((student, id), Submission(student, id))

    for entry, name in sorted(names.items(), key=lambda pair: pair[1].upload):
        submission = submission_of(name.student, name.id)
        submission.is_from_canvas, submission.is_late = name.is_from_canvas, name.is_late
        if name.upload:
            submission.add_upload(name.upload, name.file, entry)
        else:
            submission.add(name.file, entry)
    for entry in (entry for entry in entries if entry not in names):
        if _has_code(entry):
            submission_of(entry.name if entry.is_dir() else entry.stem).add("", entry)
        else:
            print(f"Leaving out {entry.name}: it holds no Python.")
    if not found:
        raise InputError(f"{path} has no .py files or notebooks. Name the class's folder or zip.")
    return sorted(found.values(), key=lambda each: natural(each.student))


def unpack(archive: Path, folder: Path, most: int) -> Path:
    """Unpack a zip file into the folder, unless it holds more than `most` bytes."""
    try:
        with zipfile.ZipFile(archive) as opened:
            if sum(member.file_size for member in opened.infolist()) > most:
                raise InputError(f"{archive.name} unpacks to over {most // 10**6:,} MB.")
            folder.mkdir(parents=True, exist_ok=True)
            opened.extractall(folder)
    except (zipfile.BadZipFile, RuntimeError, zlib.error, EOFError) as error:
        raise InputError(f"{archive.name} cannot be unpacked: {error}. Fetch it again.") from None
    return folder


def _top_entries(path: Path, spare: Path, left_out: list[Path]) -> list[Path]:
    """List the files and folders that each belong to one student."""
    _check_exists(path)
    if path.suffix.lower() == ".zip" and path.is_file():
        entries = _entries(unpack(path, spare, MOST_UNPACKED))
        if len(entries) == 1 and entries[0].is_dir() and not _service_name(entries[0]):
            entries = _entries(entries[0])  # the class's folder was zipped whole
    else:
        entries = [path] if path.is_file() else _entries(path)
    wanted = (entry for entry in entries if entry.resolve() not in left_out)
    return [each for entry in wanted for each in _expand_download(entry)]


def _expand_download(entry: Path) -> list[Path]:
    """List a folder's entries if it is a download of several students' work, or else itself."""
    inside = _entries(entry) if entry.is_dir() and not _service_name(entry) else []
    names = _service_names([each for each in inside if _has_code(each)]).values()
    return inside if len({(name.student, name.id) for name in names}) > 1 else [entry]


def _service_names(entries: list[Path]) -> dict[Path, _ServiceName]:
    """Read the names that Canvas or Moodle gave.

    Canvas gives each upload a number of its own, and each user one name. So ann_477_2026_hw.py and
    bob_477_2026_hw.py only look like its names, and are left as they are.
    """
    names = {entry: name for entry in entries if (name := _service_name(entry))}
    uploads = Counter((name.id or name.student, name.upload) for name in names.values())
    users = Counter(id for id, _ in {(name.id, name.student) for name in names.values()} if id)
    return {
        entry: name
        for entry, name in names.items()
        if not name.is_from_canvas
        or (uploads[name.id or name.student, name.upload] == 1 and users[name.id] <= 1)
    }


def _service_name(entry: Path) -> _ServiceName | None:
    if parts := _MOODLE.fullmatch(entry.name):
        return _ServiceName(parts["name"], parts["id"], parts["file"])
    parts = _ANONYMOUS.fullmatch(entry.name) or _CANVAS.fullmatch(entry.name)
    if not parts or entry.is_dir():
        return None
    file, upload = parts["file"] or parts["entry"], int(parts["upload"] or 0)
    return _ServiceName(parts["name"], parts["id"], file, True, bool(parts["late"]), upload)


def _check_exists(path: Path) -> None:
    if not path.exists():
        raise InputError(f"There is no {path}. Name the folder or zip file of the submissions.")


def _entries(folder: Path) -> list[Path]:
    """List a folder, without links, virtual environments, and what editors and systems leave."""
    wanted = (
        entry
        for entry in folder.iterdir()
        if not (_CLUTTER.fullmatch(entry.name) or entry.is_symlink())
        and not (entry / "pyvenv.cfg").exists()
    )
    return sorted(wanted, key=lambda entry: (natural(entry.name), entry.name))


def _has_code(entry: Path) -> bool:
    if entry.is_dir():
        return any(map(_has_code, _entries(entry)))
    return entry.suffix.lower() in (*CODE_SUFFIXES, ".zip")
