"""The output folder: each student's page, and a record from which a later run carries on."""

import hashlib
import json
from dataclasses import asdict
from importlib.metadata import version
from itertools import count
from pathlib import Path

from graphgames.classroom.marking import reports
from graphgames.classroom.marking.assignment import Assignment, Mark
from graphgames.classroom.marking.running import Marked
from graphgames.classroom.marking.submissions import Submission
from graphgames.support.atomic_write import write_whole

FORMAT = 1


class Records:
    def __init__(self, out: Path, assignment: Assignment) -> None:
        self.out, self.assignment = out, assignment
        reference = assignment.file.read_bytes() if assignment.file else b""
        self._terms = f"{version('graphgames')} {assignment}".encode() + reference

    def mark_of(self, submission: Submission) -> Mark | None:
        """If these very files have been marked on these very terms."""
        try:
            record = json.loads(self._record(submission).read_bytes())
            is_current = (record["format"], record["of"]) == (FORMAT, self._digest(submission))
            is_usable = is_current and self._page(submission).exists()
            return Mark(**record["mark"]) if is_usable else None
        except (OSError, ValueError, LookupError, TypeError):
            return None

    def picture_of(self, submission: Submission) -> str:
        return str(json.loads(self._record(submission).read_bytes())["picture"])

    def keep(self, marked: Marked) -> None:
        submission = marked.submission
        write_whole(self._page(submission), reports.student_page(marked, self.assignment))
        record = {"format": FORMAT, "of": self._digest(submission), "mark": asdict(marked.mark)}
        write_whole(self._record(submission), json.dumps(record | {"picture": marked.picture}))

    def write_table(self, name: str, content: bytes) -> Path | None:
        """One that has been edited since is moved aside. Gives its new place."""
        file, copy, aside = self.out / name, self.out / ".marked" / name, None
        if file.exists() and not (copy.exists() and copy.read_bytes() == file.read_bytes()):
            places = (file.with_stem(f"{file.stem}-edited-{number}") for number in count(1))
            aside = file.rename(next(place for place in places if not place.exists()))
        for place in copy, file:
            write_whole(place, content)
        return aside

    def _page(self, submission: Submission) -> Path:
        return self.out / reports.page_of(submission)

    def _record(self, submission: Submission) -> Path:
        return self.out / ".marked" / f"{submission.page}.json"

    def _digest(self, submission: Submission) -> str:
        digest = hashlib.sha256(self._terms + ascii(submission.student).encode())
        for name, path in submission.files.items():
            with path.open("rb") as file:
                digest.update(ascii(name).encode() + hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()
