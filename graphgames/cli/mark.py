"""`graphgames mark`."""

import argparse
import os
import sys
from math import inf
from pathlib import Path

from graphgames.inputs.files import expanded
from graphgames.support.errors import InputError


def _amount(text: str) -> float:
    try:
        if 0 < float(text) < inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text} is not a number above 0")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "folder", metavar="FOLDER", type=expanded, help="a folder or zip of .py files and notebooks"
    )
    add("--function", metavar="NAME", help="the function to mark; by default, the algorithm's name")
    add("--like", metavar="ALGORITHM", required=True, help="such as bfs, or your own file.py:name")
    add("-o", "--output", metavar="OUT", type=expanded, help="the folder for the marks and pages")
    add("--lenient", action="store_true", help="pass code that is right by another convention")
    add("--seconds", type=_amount, default=20, help="for each check; by default 20")
    add("--points", type=_amount, default=1, help="full marks, for Canvas and Gradescope")
    add("--assignment", metavar="TITLE", help="the column's name in Canvas's gradebook")
    add("--gradescope", metavar="RESULTS.json", type=expanded, help="mark FOLDER as one submission")
    parser.epilog = "This is not a sandbox: the students' code runs with your rights."


def run(
    folder: Path,
    function: str | None,
    like: str,
    output: Path | None,
    lenient: bool,
    seconds: float,
    points: float,
    assignment: str | None,
    gradescope: Path | None,
) -> None:
    from graphgames.classroom.marking import marking  # JupyterLite lacks what it needs
    from graphgames.classroom.marking.assignment import Assignment

    file, _, name = like.rpartition(":")
    if like.endswith(".py"):
        raise InputError(f"--like needs the topic's name too, as in {like}:prim.")
    like = f"{expanded(file).resolve()}:{name}" if file else name
    terms = Assignment(function or name, like, lenient, seconds)
    if gradescope:
        marking.mark_one(folder, terms, gradescope, points, print)
    elif output:
        marking.mark_class(folder, terms, output, assignment or terms.function, points, print)
    else:
        raise InputError("Say where the marks go, with -o FOLDER.")


def fix_the_order_of_sets() -> None:
    """So that code which loops over a set gets the same mark each time."""
    if "PYTHONHASHSEED" not in os.environ:
        os.environ["PYTHONHASHSEED"] = "0"
        if sys.platform == "linux":  # its workers are forks, which keep this process's order
            os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
