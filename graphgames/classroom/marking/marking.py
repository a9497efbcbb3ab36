"""Marking a class, or one submission for Gradescope."""

import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from graphgames.checking.fixing import topic_to_check
from graphgames.classroom import Tell
from graphgames.classroom.marking import reports, running, submissions
from graphgames.classroom.marking.assignment import Assignment
from graphgames.classroom.marking.records import Records
from graphgames.player import html
from graphgames.support.atomic_write import write_whole
from graphgames.support.errors import InputError
from graphgames.support.text import count


def mark_one(path: Path, assignment: Assignment, results: Path, points: float, tell: Tell) -> None:
    _prepare(assignment)
    [marked] = running.marked([submissions.one(path.resolve())], assignment)
    write_whole(results, reports.gradescope(marked.mark, assignment.function, points))
    tell(f"Wrote {results}: {marked.mark.verdict}.")


def mark_class(
    path: Path, assignment: Assignment, out: Path, column: str, points: float, tell: Tell
) -> None:
    if out.resolve() == path.resolve() or out.is_file():
        raise InputError(f"{out} cannot hold the marks. Give them a folder of their own.")
    _prepare(assignment)
    with tempfile.TemporaryDirectory() as spare:
        left_out = [out, *filter(None, [assignment.file])]
        everyone = submissions.of_a_class(path.resolve(), Path(spare), left_out, tell)
        records = Records(out, assignment)
        waiting = [each for each in everyone if records.mark_of(each) is None]
        done = len(everyone) - len(waiting)
        kept = f", and keeping {done:,} from before" if done else ""
        tell(
            f"Marking {count(len(waiting), 'submission')}{kept}. "
            "Their code runs with your rights: this is not a sandbox."
        )
        tqdm.monitor_interval = 0  # its thread would not survive a fork
        try:
            with closing(running.marked(waiting, assignment)) as results:
                for marked in tqdm(results, total=len(everyone), initial=done, unit=" students"):
                    records.keep(marked)
        except KeyboardInterrupt:
            tell("Interrupted. Run the same command again to mark the rest.")
            raise
        finally:
            marks = [(each, mark) for each in everyone if (mark := records.mark_of(each))]
            _sum_up(marks, len(everyone), records, column, points, tell)


def _prepare(assignment: Assignment) -> None:
    """Once, for all the workers. A slip in the command shows before any mark is given."""
    list(topic_to_check(assignment.algorithm).cases())
    html.script()


def _sum_up(
    marks: reports.Marks, size: int, records: Records, column: str, points: float, tell: Tell
) -> None:
    page = reports.class_page(marks, size, records.assignment, records.picture_of)
    write_whole(records.out / "class.html", page)
    tables = {"marks.csv": reports.marks_table(marks)}
    if any(submission.is_from_canvas for submission, _ in marks):
        tables["canvas.csv"] = reports.canvas_table(marks, column, points)
    for name, content in tables.items():
        if aside := records.write_table(name, content):
            tell(f"{name} had been changed, so that one is now {aside.name}.")
    verdicts = [f"{n:,} {v}" for v, n in Counter(m.verdict for _, m in marks).most_common()]
    tell(f"Marked {len(marks):,} of {size:,}: {', '.join(verdicts) or 'none'}.")
    tell(f"See {', '.join(tables)} and class.html in {records.out}.")
