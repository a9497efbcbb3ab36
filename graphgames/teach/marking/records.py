"""What a folder of marks remembers from one run to the next, in its `.marked` folder."""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from graphgames.support.atomic_write import digest, write_if_changed, write_whole
from graphgames.support.errors import InputError
from graphgames.support.text import natural
from graphgames.teach.marking.assignment import AssignmentSpec
from graphgames.teach.marking.marks import Mark
from graphgames.teach.marking.running import WorkerOutcome
from graphgames.teach.marking.submissions import Submission

FORMAT = 2
NOT_MARKED = "not marked yet"


@dataclass
class StudentRecord:
    """All that is known of one student. Files and terms are held as their digests."""

    key: str
    student: str
    id: str
    page: str  # a name for the student's page, which no other has
    is_from_canvas: bool = False
    is_late: bool = False
    files: str = ""  # the latest that were seen; empty in a row that the instructor added
    uploads: list[int] = field(default_factory=list)
    mark: Mark | None = None
    marked_files: str = ""
    marked_terms: str = ""
    trouble: str = ""  # why the latest attempt gave no mark
    override: float | None = None
    override_files: str = ""  # those that the row was about when the override was typed
    own_columns: dict[str, str] = field(default_factory=dict)  # that the instructor added

    @property
    def has_an_old_override(self) -> bool:
        return self.override is not None and self.override_files != self.files


@dataclass(frozen=True)
class StudentResult:
    """One student's standing, as the tables and pages show it."""

    record: StudentRecord
    name: str  # with the id, if another student has the same name
    review: list[str]

    @property
    def verdict(self) -> str:
        if self.record.mark:
            return self.record.mark.verdict
        return NOT_MARKED if self.record.files else "no submission"

    @property
    def page(self) -> str:
        return f"students/{self.record.page}.html"

    @property
    def final_score(self) -> float | None:
        """Return the score for the gradebook, or None while it waits for a person."""
        if self.record.override is not None:
            return self.record.override
        return None if self.review or not self.record.mark else self.record.mark.score


class Gradebook:
    """The records of one question. None is dropped, even when a student's files have gone."""

    def __init__(self, out: Path, assignment: AssignmentSpec) -> None:
        self.out, self.hidden, self.terms = out, out / ".marked", assignment.digest()
        self.question = [assignment.function.rpartition(".")[2], assignment.algorithm_name]
        self.settings = self._read_settings()
        self.by_key: dict[str, StudentRecord] = {}
        for file in sorted(self.hidden.glob("records/*.json")):
            with suppress(ValueError, LookupError, TypeError):  # a damaged one is made again
                data = json.loads(file.read_bytes())
                record = StudentRecord(**data | {"mark": data["mark"] and Mark(**data["mark"])})
                self.by_key[record.key] = record

    def begin(self, points: float | None, column: str | None) -> None:
        """Claim the folder for this question. Canvas's settings are remembered unless given."""
        table = self.out / "marks.csv"
        if self.settings.get("terms", self.terms) != self.terms and table.exists():
            aside = self.keep_aside(table, "old").name
            print(
                f"The assignment has changed, so all are marked again. {aside} has the old marks."
            )
        self.settings = {
            "format": FORMAT,
            "question": self.question,
            "terms": self.terms,
            "points": points or self.settings.get("points", 1),
            "column": column or self.settings.get("column", self.question[0]),
        }
        write_if_changed(self.hidden / "question" / "settings.json", json.dumps(self.settings))

    def key_of(self, student: str, id: str) -> str:
        """Return a code for a student's row. It starts with a letter, so Excel leaves it alone."""
        return "k" + digest(ascii([self.question, student, id]))[:12]

    def record_of(self, student: str, id: str) -> StudentRecord:
        """Return a student's record, which is begun if there is none."""
        if (key := self.key_of(student, id)) not in self.by_key:
            slug = re.sub(r"[^\w-]+", "-", student).strip("-")[:60] or "student"
            taken = {record.page.casefold() for record in self.by_key.values()}
            pages = (slug if number == 1 else f"{slug}.{number}" for number in count(1))
            page = next(page for page in pages if page.casefold() not in taken)
            self.by_key[key] = StudentRecord(key, student, id, page)
        return self.by_key[key]

    def enrol(self, submission: Submission) -> bool:
        """Note a student's latest files, and return whether they have yet to be marked."""
        record = self.record_of(submission.student, submission.id)
        if submission.uploads and max(submission.uploads) < min(record.uploads, default=0):
            print(f"Leaving out {record.student}'s files: a later upload has been seen before.")
            return False
        record.is_from_canvas, record.is_late = submission.is_from_canvas, submission.is_late
        record.files, record.uploads = submission.digest, submission.uploads
        if not self._is_current(record) or (record.mark and record.mark.is_tried_again):
            return True
        return self.drawings_of(record).get("report") is None

    def store(self, outcome: WorkerOutcome) -> None:
        """Store a new mark. If there was trouble, any earlier mark stays."""
        record = self.record_of(outcome.submission.student, outcome.submission.id)
        record.trouble = outcome.trouble
        if outcome.mark:
            record.mark = outcome.mark
            record.marked_files, record.marked_terms = record.files, self.terms
            drawings = {"report": outcome.report, "picture": outcome.picture}
            stamp = {"of": [record.marked_files, record.marked_terms]}
            write_whole(self._drawings_file(record), json.dumps(drawings | stamp))
        self.save(record)

    def save(self, record: StudentRecord) -> None:
        write_if_changed(self.hidden / "records" / f"{record.key}.json", json.dumps(asdict(record)))

    def drawings_of(self, record: StudentRecord) -> dict[str, Any]:
        """Read a mark's report and picture. They are large, so they are not held in memory."""
        with suppress(FileNotFoundError, ValueError):
            found: dict[str, Any] = json.loads(self._drawings_file(record).read_bytes())
            if found["of"] == [record.marked_files, record.marked_terms]:
                return found
        return {}

    def results(self) -> list[StudentResult]:
        """List every student, in the order of their names."""
        records = [r for r in self.by_key.values() if r.files or r.override is not None]
        records.sort(key=lambda record: (natural(record.student), record.id, record.key))
        names, ids = Counter(r.student for r in records), Counter(r.id for r in records)
        results = []
        for record in records:
            name, review = record.student, self._review_reasons(record)
            if record.id and names[name] > 1:
                name += f" ({record.id})"
            if record.id and ids[record.id] > 1:
                review.append("Another row has the same id.")
            results.append(StudentResult(record, name, review))
        return results

    def copy_as_written(self, name: str) -> Path:
        """Return the path of our own copy of a table, against which edits are found."""
        return self.hidden / "tables" / name

    def keep_aside(self, file: Path, label: str) -> Path:
        """Copy a table to a name such as marks-edited-1.csv, unless there is such a copy."""
        data = file.read_bytes()
        places = (self.out / f"{file.stem}-{label}-{number}.csv" for number in count(1))
        place = next(p for p in places if not p.exists() or p.read_bytes() == data)
        write_if_changed(place, data)
        return place

    def _review_reasons(self, record: StudentRecord) -> list[str]:
        reasons = list(record.mark.review) if record.mark else []
        if record.files and not self._is_current(record):
            why = record.trouble or "Its files were not there to be marked again."
            earlier = " The score is from an earlier run." if record.mark else ""
            reasons.insert(0, f"Not marked yet. {why}{earlier}")
        if record.has_an_old_override:
            reasons.append("The files have changed since the override was typed.")
        return reasons

    def _is_current(self, record: StudentRecord) -> bool:
        return (record.marked_files, record.marked_terms) == (record.files, self.terms)

    def _drawings_file(self, record: StudentRecord) -> Path:
        return self.hidden / "drawings" / f"{record.key}.json"

    def _read_settings(self) -> dict[str, Any]:
        """Read what the folder was last used for, and refuse it if that was something else."""
        if not (file := self.hidden / "question" / "settings.json").exists():
            return {}
        try:
            settings: dict[str, Any] = json.loads(file.read_bytes())
            is_newer = settings["format"] > FORMAT
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{file} is damaged. Delete it, and run this again.") from None
        if is_newer:
            raise InputError(f"{self.out} was written by a newer graphgames. Upgrade this one.")
        if settings["question"] != self.question:
            function, algorithm = settings["question"]
            raise InputError(
                f"{self.out} holds the marks of another question: {function}, checked against "
                f"{algorithm}. Give this one a folder of its own, with -o."
            )
        return settings
