"""Marking a class, or one submission for Gradescope."""

import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from graphgames.animation.player import html
from graphgames.support.atomic_write import write_if_changed, write_whole
from graphgames.support.errors import InputError
from graphgames.support.text import count, listed
from graphgames.teach.marking.assignment import AssignmentSpec
from graphgames.teach.marking.corrections import apply_corrections
from graphgames.teach.marking.pages import class_page, gradescope_results, student_page
from graphgames.teach.marking.records import NOT_MARKED, Gradebook, StudentResult
from graphgames.teach.marking.running import mark_in_parallel
from graphgames.teach.marking.submissions import Submission, class_submissions, single_submission
from graphgames.teach.marking.tables import canvas_table, marks_table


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
