"""Reading marks.csv back, after the instructor has typed in it and a spreadsheet has saved it."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from graphgames.inputs.files import decoded
from graphgames.support.errors import InputError
from graphgames.support.text import shorten
from graphgames.teach.marking.records import Gradebook, StudentRecord
from graphgames.teach.marking.tables import FIRST_COLUMNS, LAST_COLUMNS, requirement_names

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
    text = decoded(data, str(file)) if (data := file.read_bytes()) else ""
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
