"""The tables and pages that marking writes."""

import csv
import io
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from jinja2 import Environment, PackageLoader

from graphgames.checking.report import HEADINGS
from graphgames.classroom.marking.assignment import Assignment, Mark
from graphgames.classroom.marking.running import Marked
from graphgames.classroom.marking.submissions import Submission

Marks = list[tuple[Submission, Mark]]
_TEMPLATES = Environment(loader=PackageLoader("graphgames.classroom.marking"), autoescape=True)


def page_of(submission: Submission) -> str:
    return f"students/{submission.page}.html"


def student_page(marked: Marked, assignment: Assignment) -> str:
    return _TEMPLATES.get_template("student.html").render(
        **marked._asdict(), function=assignment.function, heading=HEADINGS[marked.mark.verdict]
    )


def class_page(
    marks: Marks, size: int, assignment: Assignment, picture_of: Callable[[Submission], str]
) -> str:
    """`size` is that of the class, which may not all have been marked."""
    groups: dict[str, Marks] = defaultdict(list)
    for submission, mark in marks:
        if mark.verdict in ("failed", "narrower"):
            groups[mark.mistake or mark.message].append((submission, mark))
    return _TEMPLATES.get_template("class.html").render(
        function=assignment.function,
        marks=marks,
        size=size,
        verdicts=Counter(mark.verdict for _, mark in marks).most_common(),
        groups=sorted(groups.values(), key=len, reverse=True),
        to_look_at=[(s, m) for s, m in marks if m.needs_a_person],
        noted=[(s, m) for s, m in marks if m.verdict == "passed" and m.notes],
        not_started=[(s, m) for s, m in marks if m.verdict == "not started"],
        picture_of=picture_of,
        page_of=page_of,
    )


def marks_table(marks: Marks) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    rows = []
    for s, m in marks:
        late, notes = "late" if s.is_late else "", " ".join(m.notes)
        rows.append([s.id, s.student, m.verdict, m.score, late, m.message, notes, page_of(s)])
    header = ["id", "student", "verdict", "score", "late", "message", "notes", "page"]
    return _table([header, *rows]).encode("utf-8-sig", errors="replace")


def canvas_table(marks: Marks, column: str, points: float) -> bytes:
    """A mark that needs a person is left blank."""
    rows = [
        [s.student, s.id, "", "", "", "" if m.needs_a_person else round(points * m.score, 2)]
        for s, m in marks
        if s.is_from_canvas
    ]
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column]
    return _table([header, *rows]).encode(errors="replace")


def _table(rows: Iterable[Iterable[object]]) -> str:
    def as_text(cell: object) -> object:
        is_a_formula = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@"))
        return f"'{cell}" if is_a_formula else cell

    csv.writer(text := io.StringIO()).writerows(map(as_text, row) for row in rows)
    return text.getvalue()


def gradescope(mark: Mark, function: str, points: float) -> str:
    lines = [f"{HEADINGS[mark.verdict]} {mark.message}"]
    lines += [f"{label}: {text}" for label, text in mark.details.items()]
    lines += [f"Note: {note}" for note in mark.notes]
    score = round(points * mark.score, 2)
    test = {"name": function, "score": score, "max_score": points, "output": "\n".join(lines)}
    return json.dumps({"score": score, "tests": [test | {"output_format": "text"}]}, indent=1)
