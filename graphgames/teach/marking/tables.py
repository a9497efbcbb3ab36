"""Writing marks.csv and canvas.csv."""

import csv
import io
from collections.abc import Iterable

from graphgames.teach.marking.records import StudentResult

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
