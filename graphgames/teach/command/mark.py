"""`graphgames mark`."""

import argparse
import os
import sys
from math import inf
from pathlib import Path

from graphgames.inputs.files import expand_home
from graphgames.support.errors import InputError


def _positive(text: str) -> float:
    try:
        if 0 < float(text) < inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text} is not a number above 0")


def add_mark_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "folder",
        metavar="FOLDER",
        type=expand_home,
        help="a folder or zip of .py files and notebooks",
    )
    add("--starter", metavar="FILE", type=expand_home, help="the file that students were given")
    add("--function", metavar="NAME", help="by default the starter's, or the algorithm's name")
    add("--like", metavar="ALGORITHM", required=True, help="such as bfs, or your own file.py:name")
    add(
        "-o", "--output", metavar="OUT", type=expand_home, help="the folder for the marks and pages"
    )
    add("--lenient", action="store_true", help="pass code that is right by another convention")
    add("--seconds", type=_positive, default=120, help="a last guard for each; by default 120")
    add("--points", type=_positive, help="full marks in Canvas or Gradescope; by default 1")
    add("--assignment", metavar="TITLE", help="the column's name in Canvas's gradebook")
    add(
        "--gradescope",
        metavar="RESULTS.json",
        type=expand_home,
        help="mark FOLDER as one submission",
    )
    parser.epilog = "This is not a sandbox: the students' code runs with your rights."


def run_mark(
    folder: Path,
    starter: Path | None,
    function: str | None,
    like: str,
    output: Path | None,
    lenient: bool,
    seconds: float,
    points: float | None,
    assignment: str | None,
    gradescope: Path | None,
) -> None:
    # JupyterLite lacks what these need.
    from graphgames.teach.marking import mark_class, mark_one
    from graphgames.teach.marking.assignment import AssignmentSpec

    file, _, name = like.rpartition(":")
    if like.endswith(".py"):
        raise InputError(f"--like needs the topic's name too, as in {like}:prim.")
    like = f"{expand_home(file).resolve()}:{name}" if file else name
    spec = AssignmentSpec(function or "", like, starter and starter.resolve(), lenient, seconds)
    if gradescope:
        mark_one(folder, spec, gradescope, points or 1)
    elif output:
        mark_class(folder, spec, output, assignment, points)
    else:
        raise InputError("Say where the marks go, with -o FOLDER.")


def fix_hash_seed() -> None:
    """Fix the hashes of strings, so that code which loops over a set always gets the same mark."""
    if "PYTHONHASHSEED" not in os.environ:
        os.environ["PYTHONHASHSEED"] = "0"
        if sys.platform == "linux":  # its workers are forks, which keep this process's order
            os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
