"""The `graphgames` command."""

import argparse
import io
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from graphgames.inputs.files import expand_home
from graphgames.support.errors import InputError
from graphgames.teach.command import animate, mark
from graphgames.teach.folder import USUAL_FOLDER, copy_course
from graphgames.teach.lab import open_lab

_COMMANDS = {
    "lab": "Copy the notebooks to a folder, sparing any that you changed, and open JupyterLab.",
    "site": "Run the notebooks, and write a static site that needs no kernel and no network.",
    "animate": "Run an algorithm on a file, print the result, and save a page that plays the run.",
    "mark": "Check one function in each submission of a class, and write marks and feedback.",
    "handout": "Copy the notebooks to a folder for students, without the solutions.",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"graphgames: {message}. See {self.prog} --help.\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="graphgames", description="Graph search and games, animated.")
    commands = parser.add_subparsers(dest="command", required=True)
    lab, site, animate_parser, mark_parser, handout = (
        commands.add_parser(n, help=t, description=t) for n, t in _COMMANDS.items()
    )
    lab.add_argument("folder", nargs="?", type=expand_home, help=f"by default {USUAL_FOLDER}")
    lab.epilog = "Options after the folder, such as --no-browser or --port=8890, go to JupyterLab."
    site.add_argument("out", metavar="OUT", type=expand_home, help="the folder for the site")
    handout.add_argument("out", metavar="OUT", type=expand_home, help="the folder for students")
    for each in site, handout:
        each.add_argument(
            "--notebooks",
            metavar="FOLDER",
            type=expand_home,
            help=f"by default {USUAL_FOLDER}, notebooks or this folder; or else the course's own",
        )
        each.add_argument(
            "--include",
            metavar="PATTERN",
            action="append",
            default=[],
            help="also publish these files, such as helper.py or 'slides/*.pdf'; can be repeated",
        )
        each.add_argument(
            "--keys", action="store_true", help="publish the keys that are linked or in data/"
        )
    site.add_argument(
        "--lite", action="store_true", help="add JupyterLite, for sliders, games and exercises"
    )
    site.add_argument(
        "--no-solutions", action="store_true", help="leave out the folded answers too"
    )
    animate.add_arguments(animate_parser)
    mark.add_mark_arguments(mark_parser)
    return parser


def main(words: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or with the program's, and return its exit status."""
    is_the_program = words is None
    words, passed_on = _split_lab_options(list(sys.argv[1:] if words is None else words))
    options = vars(_parser().parse_args(words))
    command = options.pop("command")
    if command == "mark" and is_the_program:
        mark.fix_hash_seed()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a node's letters
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        if command == "lab":
            return _run_lab(options["folder"], passed_on)
        if command in ("site", "handout"):
            _run_publish(command, **options)
            return 0
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: animate.tell(str(message))
            if command == "mark":
                mark.run_mark(**options)
            else:
                animate.run(**options)
    except InputError as error:
        animate.tell(str(error))
        return 1
    except OSError as error:
        animate.tell(f"{error.filename or 'A file'}: {error.strerror or error}. Check the path.")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _run_publish(
    command: str,
    out: Path,
    notebooks: Path | None,
    include: list[str],
    keys: bool,
    lite: bool = False,
    no_solutions: bool = True,
) -> None:
    # These need nbconvert, which is slow to load.
    from graphgames.teach.publishing import build_site, write_handout
    from graphgames.teach.publishing.contents import PublishOptions

    options = PublishOptions(include, has_keys=keys, keeps_folds=not no_solutions)
    if command == "site":
        build_site(out, notebooks, options, lite)
    else:
        write_handout(out, notebooks, options)


def _split_lab_options(words: list[str]) -> tuple[list[str], list[str]]:
    """Separate our arguments from JupyterLab's. In `lab --port 8890`, the number is no folder."""
    if words[:1] != ["lab"] or {"-h", "--help"} & {*words}:
        return words, []
    first = next((i for i, word in enumerate(words) if word.startswith("-")), len(words))
    ours, theirs = words[:first], words[first:]
    if len(theirs) > 1 and not theirs[-1].startswith("-"):
        takes_no_value = theirs[-2] == "--no-browser" or "=" in theirs[-2]
        if takes_no_value:  # so the last word is the folder
            ours.append(theirs.pop())
    return ours, theirs


def _run_lab(folder: Path | None, options: list[str]) -> int:
    """Copy the course and open it. Inside a course folder, open that and make no other."""
    folder = folder or Path("." if Path("00_start.ipynb").exists() else USUAL_FOLDER)
    for message in copy_course(folder):
        print(message)
    return open_lab(folder, options)
