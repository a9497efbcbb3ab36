"""Marking a class, or one submission for Gradescope, and writing the pages that people read.

A run finds each student's files (submissions.py), and starts a process for each (workers.py). That
loads the student's function (programs.py) and checks it (grading.py) against what was set
(assignment.py). Its mark goes into the gradebook (gradebook.py).
"""

import json
import tempfile
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from graphgames.animation.player import html
from graphgames.student_code.checking import requirements
from graphgames.student_code.checking.report import Report
from graphgames.support.atomic_write import write_if_changed, write_whole
from graphgames.support.errors import InputError
from graphgames.support.text import count, listed
from graphgames.teach import render
from graphgames.teach.marking.assignment import AssignmentSpec
from graphgames.teach.marking.gradebook import (
    NOT_MARKED,
    Gradebook,
    StudentResult,
    apply_corrections,
    canvas_table,
    marks_table,
    requirement_names,
)
from graphgames.teach.marking.grading import DOES_NOTHING, NO_FUNCTION, SYNTAX_ERROR, Mark
from graphgames.teach.marking.submissions import Submission, class_submissions, single_submission
from graphgames.teach.marking.workers import WorkerOutcome, mark_in_parallel


def mark_one(path: Path, assignment: AssignmentSpec, results: Path, points: float) -> None:
    """Mark all that is in a folder as one submission, and write Gradescope's results."""
    _prepare(assignment)
    [outcome] = mark_in_parallel([single_submission(path.resolve())], assignment)
    write_whole(results, gradescope_results(outcome, assignment.function, points))
    print(f"Wrote {results}: {outcome.mark.verdict if outcome.mark else NOT_MARKED}.")


def mark_class(
    path: Path, assignment: AssignmentSpec, out: Path, column: str | None, points: float | None
) -> None:
    """Mark what is new or changed, and then write the tables and pages for the whole class.

    Each mark is stored as it comes. Nothing that a person reads is touched until the end.
    """
    if out.resolve() == path.resolve() or out.is_file():
        raise InputError(f"{out} cannot hold the marks. Give them a folder of their own.")
    _prepare(assignment)
    gradebook = Gradebook(out, assignment)
    with tempfile.TemporaryDirectory() as spare:
        left_out = [out, *assignment.files, *assignment.supplied_modules()]
        everyone = class_submissions(path.resolve(), Path(spare), left_out)
        waiting = [each for each in everyone if gradebook.enrol(each)]
        apply_corrections(gradebook)
        gradebook.begin(points, column)
        corrected = _read_marks_file(out)
        _mark_each(waiting, assignment, gradebook)
    if _read_marks_file(out) != corrected:  # it was saved while the marking went on
        apply_corrections(gradebook)
    results = gradebook.results()
    written = _write_results(results, assignment.function, gradebook)
    _print_summary(results)
    print(f"See {listed(written)} in {out}.")


def _prepare(assignment: AssignmentSpec) -> None:
    assignment.prepare()
    if starter := assignment.starter:
        print(starter.describe())
    html.script()  # once, for all the workers


def _read_marks_file(out: Path) -> bytes | None:
    return file.read_bytes() if (file := out / "marks.csv").exists() else None


def _mark_each(waiting: list[Submission], assignment: AssignmentSpec, gradebook: Gradebook) -> None:
    others = len(gradebook.results()) - len(waiting)
    kept = f", and keeping {others:,} from before" if others else ""
    print(
        f"Marking {count(len(waiting), 'submission')}{kept}. "
        "Their code runs with your rights: this is not a sandbox."
    )
    tqdm.monitor_interval = 0  # its thread would not survive a fork
    try:
        with closing(mark_in_parallel(waiting, assignment)) as outcomes:
            for outcome in tqdm(outcomes, total=len(waiting), unit=" students", disable=None):
                gradebook.store(outcome)
    except KeyboardInterrupt:
        print("Interrupted. The tables are as they were. Run the same command again to carry on.")
        raise


def _write_results(results: list[StudentResult], function: str, gradebook: Gradebook) -> list[str]:
    """Write the tables and the pages, and return the names of the main ones."""
    out, settings = gradebook.out, gradebook.settings
    contents = {"marks.csv": marks_table(results)}
    if any(result.record.is_from_canvas and result.record.id for result in results):
        contents["canvas.csv"] = canvas_table(results, settings["column"], settings["points"])
    for name, content in contents.items():
        file, copy = out / name, gradebook.copy_as_written(name)
        if file.exists() and not copy.exists():
            print(f"The earlier {name} is kept as {gradebook.keep_aside(file, 'old').name}.")
        elif name == "canvas.csv" and file.exists() and file.read_bytes() != copy.read_bytes():
            aside = gradebook.keep_aside(file, "edited")
            print(f"{name} was edited, so it is kept as {aside.name}. Corrections go in marks.csv.")
        for place in file, copy:
            write_if_changed(place, content)
    for result in results:
        gradebook.save(result.record)
        write_if_changed(out / result.page, student_page(result, function, gradebook))
    write_if_changed(out / "class.html", class_page(results, function, gradebook))
    return [*contents, "class.html"]


def _print_summary(results: list[StudentResult]) -> None:
    verdicts = Counter(result.verdict for result in results).most_common()
    print(f"{count(len(results), 'student')}: {', '.join(f'{n:,} {v}' for v, n in verdicts)}.")
    if waiting := sum(result.final_score is None for result in results):
        print(
            f"A person must look at {waiting:,} of them. The column “review” says why. "
            "Type a score from 0 to 1 under “override”, and run this again."
        )
    if stale := [result.name for result in results if result.record.has_an_old_override]:
        print(f"These have handed in other files since their override: {listed(stale)}.")
    if any(result.record.is_from_canvas and not result.record.id for result in results):
        print("Anonymous submissions have no Canvas ID, so they cannot go in canvas.csv.")


_NOTHING_TO_SHOW = (DOES_NOTHING, SYNTAX_ERROR, NO_FUNCTION)


class _FailureGroup(NamedTuple):
    """The students who missed one requirement, and a typical one's failure."""

    heading: str
    members: list[StudentResult]
    example: Mark | None = None
    picture: str = ""


def student_page(result: StudentResult, function: str, gradebook: Gradebook) -> str:
    mark = result.record.mark
    report = gradebook.drawings_of(result.record).get("report")
    return render(
        "marks_student.html",
        result=result,
        mark=mark,
        override=result.record.override,
        function=function,
        report=report or (_text_report(mark)._html(is_open=True) if mark else ""),
    )


def _text_report(mark: Mark) -> Report:
    report = Report(mark.verdict, mark.message, list(mark.details.items()), notes=mark.notes)
    report.requirements = [requirements.RequirementResult(**each) for each in mark.requirements]
    return report


def class_page(results: list[StudentResult], function: str, gradebook: Gradebook) -> str:
    marked = [(result, mark) for result in results if (mark := result.record.mark)]
    members, waiting = defaultdict(list), defaultdict(list)
    for result, mark in marked:
        if mark.group:
            members[mark.group].append((result, mark))
    for result in results:
        for reason in result.review if result.final_score is None else ():
            waiting[reason].append(result)
    groups = [_failure_group(heading, each, gradebook) for heading, each in members.items()]
    met = Counter(each["name"] for _, mark in marked for each in mark.requirements if each["met"])
    shares = {each["name"]: each["share"] for _, mark in marked for each in mark.requirements}
    return render(
        "marks_class.html",
        function=function,
        results=results,
        marked=len(marked),
        verdicts=Counter(result.verdict for result in results).most_common(),
        requirements=[(name, shares[name], met[name]) for name in requirement_names(results)],
        groups=sorted(groups, key=lambda group: (not group.example, -len(group.members))),
        waiting=waiting,
        overridden=[result for result in results if result.record.override is not None],
        noted=[result for result, mark in marked if mark.verdict == "passed" and mark.notes],
    )


def _failure_group(
    heading: str, members: list[tuple[StudentResult, Mark]], gradebook: Gradebook
) -> _FailureGroup:
    """Choose as the example the commonest wrong answer, which shows more than a crash does."""
    results = [result for result, _ in members]
    if heading in _NOTHING_TO_SHOW:
        return _FailureGroup(heading, results)
    messages = Counter(mark.message for _, mark in members)
    typical = sorted(
        members, key=lambda pair: ("Yours" not in pair[1].details, -messages[pair[1].message])
    )
    for result, mark in typical:
        if picture := gradebook.drawings_of(result.record).get("picture"):
            return _FailureGroup(heading, results, mark, picture)
    return _FailureGroup(heading, results, typical[0][1])


def gradescope_results(outcome: WorkerOutcome, function: str, points: float) -> str:
    """Make results.json. Gradescope needs a score, so one in doubt is called provisional."""
    mark = outcome.mark
    review = mark.review if mark else [f"Not marked yet. {outcome.trouble}"]
    warning = f"This mark is provisional until a person has looked at it. {' '.join(review)}"
    lines = [warning] if review else []
    lines += [repr(_text_report(mark))] if mark else []
    score = round(points * mark.score, 2) if mark else 0
    test = {"name": function, "score": score, "max_score": points, "output": "\n".join(lines)}
    results = {"score": score, "tests": [test | {"output_format": "text"}]}
    return json.dumps(results | ({"output": warning} if review else {}), indent=1)
