"""Marking a class, or one submission for Gradescope."""

import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from graphgames.animation.player import html
from graphgames.support.atomic_write import write_whole
from graphgames.support.errors import InputError
from graphgames.support.text import count, listed
from graphgames.teach.marking import pages, running, submissions, tables
from graphgames.teach.marking.assignment import Assignment
from graphgames.teach.marking.corrections import take_corrections
from graphgames.teach.marking.records import NOT_MARKED, Records, Result, write_if_changed
from graphgames.teach.marking.submissions import Submission
from graphgames.teach.publishing import Tell


def mark_one(path: Path, assignment: Assignment, results: Path, points: float, tell: Tell) -> None:
    """Mark all that is in a folder as one submission, and write Gradescope's results."""
    _prepare(assignment, tell)
    [outcome] = running.outcomes([submissions.one(path.resolve())], assignment)
    write_whole(results, pages.gradescope(outcome, assignment.function, points))
    tell(f"Wrote {results}: {outcome.mark.verdict if outcome.mark else NOT_MARKED}.")


def mark_class(
    path: Path,
    assignment: Assignment,
    out: Path,
    column: str | None,
    points: float | None,
    tell: Tell,
) -> None:
    """Mark what is new or changed, and then write the tables and pages for the whole class.

    Each mark is stored as it comes. Nothing that a person reads is touched until the end.
    """
    if out.resolve() == path.resolve() or out.is_file():
        raise InputError(f"{out} cannot hold the marks. Give them a folder of their own.")
    _prepare(assignment, tell)
    records = Records(out, assignment)
    with tempfile.TemporaryDirectory() as spare:
        left_out = [out, *assignment.files, *assignment.supplied_modules()]
        everyone = submissions.of_a_class(path.resolve(), Path(spare), left_out, tell)
        waiting = [each for each in everyone if records.enrol(each, tell)]
        take_corrections(records, tell)
        records.begin(points, column, tell)
        corrected = _table_in(out)
        _mark_each(waiting, assignment, records, tell)
    if _table_in(out) != corrected:  # it was saved while the marking went on
        take_corrections(records, tell)
    results = records.results()
    written = _publish(results, assignment.function, records, tell)
    _sum_up(results, tell)
    tell(f"See {listed(written)} in {out}.")


def _prepare(assignment: Assignment, tell: Tell) -> None:
    assignment.prepare()
    if starter := assignment.starter:
        tell(starter.describe())
    html.script()  # once, for all the workers


def _table_in(out: Path) -> bytes | None:
    return file.read_bytes() if (file := out / "marks.csv").exists() else None


def _mark_each(
    waiting: list[Submission], assignment: Assignment, records: Records, tell: Tell
) -> None:
    others = len(records.results()) - len(waiting)
    kept = f", and keeping {others:,} from before" if others else ""
    tell(
        f"Marking {count(len(waiting), 'submission')}{kept}. "
        "Their code runs with your rights: this is not a sandbox."
    )
    tqdm.monitor_interval = 0  # its thread would not survive a fork
    try:
        with closing(running.outcomes(waiting, assignment)) as outcomes:
            for outcome in tqdm(outcomes, total=len(waiting), unit=" students", disable=None):
                records.keep(outcome)
    except KeyboardInterrupt:
        tell("Interrupted. The tables are as they were. Run the same command again to carry on.")
        raise


def _publish(results: list[Result], function: str, records: Records, tell: Tell) -> list[str]:
    """Write the tables and the pages, and return the names of the main ones."""
    out, settings = records.out, records.settings
    contents = {"marks.csv": tables.marks_table(results)}
    if any(result.record.is_from_canvas and result.record.id for result in results):
        contents["canvas.csv"] = tables.canvas_table(
            results, settings["column"], settings["points"]
        )
    for name, content in contents.items():
        file, copy = out / name, records.hidden / "tables" / name
        if file.exists() and not copy.exists():
            tell(f"The earlier {name} is kept as {records.keep_aside(file, 'old').name}.")
        elif name == "canvas.csv" and file.exists() and file.read_bytes() != copy.read_bytes():
            aside = records.keep_aside(file, "edited")
            tell(f"{name} was edited, so it is kept as {aside.name}. Corrections go in marks.csv.")
        for place in file, copy:
            write_if_changed(place, content)
    for result in results:
        records.save(result.record)
        write_if_changed(out / result.page, pages.student_page(result, function, records))
    write_if_changed(out / "class.html", pages.class_page(results, function, records))
    return [*contents, "class.html"]


def _sum_up(results: list[Result], tell: Tell) -> None:
    verdicts = Counter(result.verdict for result in results).most_common()
    tell(f"{count(len(results), 'student')}: {', '.join(f'{n:,} {v}' for v, n in verdicts)}.")
    if waiting := sum(result.final_score is None for result in results):
        tell(
            f"A person must look at {waiting:,} of them. The column “review” says why. "
            "Type a score from 0 to 1 under “override”, and run this again."
        )
    if stale := [result.name for result in results if result.record.has_an_old_override]:
        tell(f"These have handed in other files since their override: {listed(stale)}.")
    if any(result.record.is_from_canvas and not result.record.id for result in results):
        tell("Anonymous submissions have no Canvas ID, so they cannot go in canvas.csv.")
