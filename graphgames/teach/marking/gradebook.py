"""A class's marks: the stored records, the tables made from them, and the instructor's edits.

The records are in the folder `.marked`, and last from one run to the next. Each run writes
marks.csv and canvas.csv from them, after it has read any overrides back from marks.csv.
"""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from graphgames.inputs.files import decode
from graphgames.support.atomic_write import digest, write_if_changed, write_whole
from graphgames.support.errors import InputError
from graphgames.support.text import natural, shorten
from graphgames.teach.marking.assignment import AssignmentSpec
from graphgames.teach.marking.grading import Mark
from graphgames.teach.marking.submissions import Submission
from graphgames.teach.marking.workers import WorkerOutcome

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


FIRST_COLUMNS = ["id", "student", "verdict", "score", "override", "review", "late"]
LAST_COLUMNS = ["message", "notes", "page", "key"]


def requirement_names(results: list[StudentResult]) -> list[str]:
    marks = (result.record.mark for result in results if result.record.mark)
    return list({each["name"]: None for mark in marks for each in mark.requirements})


def marks_table(results: list[StudentResult]) -> bytes:
    """Make marks.csv. It starts with the sign by which Excel knows UTF-8."""
    own = {title: None for result in results for title in result.record.own_columns}
    columns = [*FIRST_COLUMNS, *dict.fromkeys([*own, *requirement_names(results)]), *LAST_COLUMNS]
    rows = ([cells.get(column, "") for column in columns] for cells in map(_marks_cells, results))
    return _csv_text([columns, *rows]).encode("utf-8-sig", errors="replace")


def _marks_cells(result: StudentResult) -> dict[str, object]:
    record = result.record
    cells: dict[str, object] = {
        **record.own_columns,
        "id": record.id,
        "student": result.name,
        "verdict": result.verdict,
        "override": "" if record.override is None else f"{record.override:.10g}",
        "review": " ".join(result.review),
        "late": "late" if record.is_late else "",
        "page": result.page,
        "key": f"{record.key}-{record.files}",
    }
    if mark := record.mark:
        cells |= {"score": mark.score, "message": mark.message, "notes": " ".join(mark.notes)}
        cells |= {each["name"]: each["share"] if each["met"] else 0 for each in mark.requirements}
    return cells


def canvas_table(results: list[StudentResult], column: str, points: float) -> bytes:
    """Make canvas.csv. A mark that waits for a person has no row, since a blank erases a grade."""
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column]
    rows: list[list[object]] = [["Points Possible", "", "", "", "", f"{points:g}"]]
    for result in results:
        record, score = result.record, result.final_score
        if record.id and (record.is_from_canvas or not record.files) and score is not None:
            rows.append([result.name, record.id, "", "", "", round(points * score, 2)])
    return _csv_text([header, *rows]).encode(errors="replace")


def _csv_text(rows: Iterable[Iterable[object]]) -> str:
    csv.writer(text := io.StringIO()).writerows(map(_escape_formula, row) for row in rows)
    return text.getvalue()


def _escape_formula(cell: object) -> object:
    """Put ' before text that a spreadsheet would run as a formula. A number such as -2 is none."""
    if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")):
        return cell if cell.strip("+-.,%0123456789") == "" else f"'{cell}"
    return cell


_KEY = re.compile(r"k[0-9a-f]{12}-(?P<files>[0-9a-f]*)")
_NUMBER = re.compile(r"(?P<digits>[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?)\s*(?P<percent>%?)")
_COLUMNS = (*FIRST_COLUMNS, *LAST_COLUMNS)


class MarksRow(NamedTuple):
    """One row of marks.csv, as the instructor saved it."""

    place: str  # as in "marks.csv, line 3"
    cells: dict[str, str]  # the keys are the columns' titles, and "" is for cells under none

    @property
    def student(self) -> str:
        """Return the student's name, without the id that tells namesakes apart."""
        return self.cell("student").removesuffix(f" ({self.cell('id')})")

    def cell(self, title: str) -> str:
        return self.cells.get(title, "")


def apply_corrections(gradebook: Gradebook) -> None:
    """Copy the overrides, and any columns that were added, from marks.csv into the records.

    If anything else in it would be lost when it is next written, a copy of it is kept.
    """
    file, copy = gradebook.out / "marks.csv", gradebook.copy_as_written("marks.csv")
    if not file.exists():
        return
    for book in map(file.with_suffix, (".xlsx", ".ods")):
        if book.exists() and book.stat().st_mtime >= file.stat().st_mtime:
            print(f"{book.name} is not read. If it has overrides, save it as {file.name}.")
    rows = read_table(file)
    if rows is None and copy.exists():
        raise InputError(
            f"{file} has no row of titles with “student” and “override” in it. Put that back, or "
            "move the file away: the overrides of earlier runs are remembered."
        )
    written = {row.cell("key"): row for row in read_table(copy) or []} if copy.exists() else {}
    added = {title for record in gradebook.by_key.values() for title in record.own_columns}
    ours = {title for row in written.values() for title in row.cells} - added
    ours = {title.casefold() for title in ["", *ours, *requirement_names(gradebook.results())]}
    matched, lost = _match_rows(rows or [], gradebook)
    for record, row in matched:
        before = written.get(row.cell("key"))
        _check_score(record, row, before)
        changed = (t for t in row.cells if t.casefold() in ours and _is_changed(t, row, before))
        lost += [f"{row.place}, under “{title}”" for title in changed]
    if written and any(_has_emptied_cell(record, row) for record, row in matched):
        aside = gradebook.keep_aside(copy, "old")
        print(f"An override or a remark has been removed from {file.name}. {aside.name} has it.")
    for record, row in matched:
        _store_override(record, row)
        if written:  # or else a requirement's column could be taken for the instructor's
            record.own_columns = {t: row.cell(t) for t in row.cells if t.casefold() not in ours}
        gradebook.save(record)
    if lost and written:  # a table that we did not write is kept in any case
        aside = gradebook.keep_aside(file, "edited")
        print(f"An edit cannot be carried over ({lost[0]}), so that table is kept as {aside.name}.")


def read_table(file: Path) -> list[MarksRow] | None:
    """Read the rows under the titles, or return None if there are no such titles."""
    text = decode(data, str(file)) if (data := file.read_bytes()) else ""
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            lines = [(reader.line_num, [*map(_unescape_formula, cells)]) for cells in reader]
        except csv.Error as error:
            raise InputError(f"{file}, line {reader.line_num}: {error}. Mend that line.") from None
        for index, (_, cells) in enumerate(lines):
            titles = [cell.casefold() if cell.casefold() in _COLUMNS else cell for cell in cells]
            if "student" in titles and "override" in titles:
                if twice := next((t for t in titles if t and titles.count(t) > 1), None):
                    raise InputError(f"{file} has two columns called “{twice}”. Rename one.")
                below = lines[index + 1 :]
                return [_make_row(f"{file}, line {n}", titles, row) for n, row in below if any(row)]
    return None


def parse_score(text: str) -> float | None:
    """Read a number as a spreadsheet in any country writes it.

    >>> [parse_score(text) for text in ("0.8", "0,8", "80 %", "8/10")]
    [0.8, 0.8, 0.8, None]
    """
    if parts := _NUMBER.fullmatch(text):
        return round(float(parts["digits"].replace(",", ".")) / (100 if parts["percent"] else 1), 9)
    return None


def _unescape_formula(cell: str) -> str:
    """Remove the spaces round a cell, and the ' that stops it from being run as a formula."""
    return re.sub(r"^'(?=\s*[-=+@.\d])", "", cell.strip()).strip()


def _make_row(place: str, titles: list[str], cells: list[str]) -> MarksRow:
    titles = titles + [""] * (len(cells) - len(titles))
    pairs = list(zip(titles, cells + [""] * (len(titles) - len(cells)), strict=True))
    if any(_KEY.fullmatch(cell) and title != "key" for title, cell in pairs):
        raise InputError(
            f"{place}: the key is not under the title “key”, so the row has a cell too many or too "
            "few. If you typed a decimal comma in a text editor, use a point."
        )
    if any("\n" in cell and _KEY.search(cell) for cell in cells):
        raise InputError(f"{place}: a quotation mark is not closed, so rows have run together.")
    return MarksRow(place, dict(pairs) | {"": "".join(cell for title, cell in pairs if not title)})


def _match_rows(
    rows: list[MarksRow], gradebook: Gradebook
) -> tuple[list[tuple[StudentRecord, MarksRow]], list[str]]:
    """Pair each row with its student, and list the places of the rows that are nobody's."""
    matched: dict[str, tuple[StudentRecord, MarksRow]] = {}
    strays = []
    for row in rows:
        override = _read_override(row)
        record = _find_by_key(row, gradebook) if row.cell("key") else _find_by_name(row, gradebook)
        if record and record.key not in matched:
            matched[record.key] = record, row
        elif record and _read_override(matched[record.key][1]) != override:
            raise InputError(
                f"{row.place}: this is a second row for {record.student}, with another "
                "override. Delete one. If it is for another student, empty its key."
            )
        else:
            strays.append(row.place)
    return list(matched.values()), strays


def _find_by_key(row: MarksRow, gradebook: Gradebook) -> StudentRecord | None:
    key, name, id = row.cell("key").partition("-")[0], row.student, row.cell("id")
    if record := gradebook.by_key.get(key):
        if name != record.student and any(r.student == name for r in gradebook.by_key.values()):
            raise InputError(
                f"{row.place}: the name is {name}'s, but the key is {record.student}'s. Perhaps "
                "only some of the columns were sorted. Undo that, or empty the column of keys."
            )
        return record
    if not row.cell("override"):
        return None
    if key != gradebook.key_of(name, id):
        raise InputError(
            f"{row.place}: the key is not one of this question's. If the override is meant for "
            "this question, empty the key."
        )
    return gradebook.record_of(name, id)


def _find_by_name(row: MarksRow, gradebook: Gradebook) -> StudentRecord | None:
    """Find the student of a row with no key. If there is none, an override adds one."""
    name, id = row.student, row.cell("id")
    everyone = [result.record for result in gradebook.results()]
    if id:
        with_id = [record for record in everyone if record.id == id]
        found = [record for record in with_id if record.student == name] or with_id
    else:
        found = [record for record in everyone if record.student == name]
    if len(found) == 1:
        return found[0]
    if not row.cell("override"):
        return None
    if found or not name or row.cell("verdict"):
        raise InputError(
            f"{row.place}: it is not clear whose override this is. Give the row its key, or the "
            "student's name and id. To add a student, leave the verdict empty."
        )
    return gradebook.record_of(name, id)


def _read_override(row: MarksRow) -> float | None:
    if not (text := row.cell("override")):
        return None
    if (score := parse_score(text)) is None or not 0 <= score <= 1:
        raise InputError(
            f"{row.place}: the override is “{shorten(text, 40)}”. "
            "Write a score from 0 to 1, such as 0.8 or 80%."
        )
    return score


def _check_score(record: StudentRecord, row: MarksRow, before: MarksRow | None) -> None:
    """Refuse a correction that was typed under `score`, where it would be undone."""
    if before is None or row.cell("override") or not _is_changed("score", row, before):
        return
    typed = row.cell("score")
    if typed and not (record.mark and parse_score(typed) == record.mark.score):
        raise InputError(
            f"{row.place}: the score for {record.student} is “{shorten(typed, 40)}”, but it was "
            f"{before.cell('score') or 'empty'}. Type a correction under “override”, or empty "
            "the score."
        )


def _is_changed(title: str, row: MarksRow, before: MarksRow | None) -> bool:
    """Return whether a cell has something that we did not write, and do not read back."""
    text = row.cell(title)
    if not text or title == "override" or (before is None and title in ("id", "student")):
        return False
    old = before.cell(title) if before else ""
    number = parse_score(text)  # a spreadsheet may have written 0.5 as 0,50
    return text != old and (number is None or number != parse_score(old))


def _has_emptied_cell(record: StudentRecord, row: MarksRow) -> bool:
    """Return whether a cell that the instructor had filled is now empty."""
    filled = [title for title, text in record.own_columns.items() if text]
    if record.override is not None:
        filled.append("override")
    return not all(map(row.cell, filled))


def _store_override(record: StudentRecord, row: MarksRow) -> None:
    """Store a new override. The row's key says which files the instructor was looking at."""
    if (override := _read_override(row)) != record.override:
        key = _KEY.fullmatch(row.cell("key"))
        record.override = override
        record.override_files = key["files"] if key else record.files
