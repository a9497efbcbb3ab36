"""The `graphgames` command."""

import argparse
import io
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from graphgames.inputs.files import expanded
from graphgames.support.errors import InputError
from graphgames.teach.command import animate, mark
from graphgames.teach.folder import USUAL_FOLDER, copy_course
from graphgames.teach.lab import open_lab

_ABOUT = {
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
    lab, site, player, marker, handout = (
        commands.add_parser(n, help=t, description=t) for n, t in _ABOUT.items()
    )
    lab.add_argument("folder", nargs="?", type=expanded, help=f"by default {USUAL_FOLDER}")
    lab.epilog = "Options after the folder, such as --no-browser or --port=8890, go to JupyterLab."
    site.add_argument("out", metavar="OUT", type=expanded, help="the folder for the site")
    handout.add_argument("out", metavar="OUT", type=expanded, help="the folder for students")
    for each in site, handout:
        each.add_argument(
            "--notebooks",
            metavar="FOLDER",
            type=expanded,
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
    animate.add_arguments(player)
    mark.add_mark_arguments(marker)
    return parser


def main(words: Sequence[str] | None = None) -> int:
    is_the_program = words is None
    words, passed_on = _split(list(sys.argv[1:] if words is None else words))
    options = vars(_parser().parse_args(words))
    command = options.pop("command")
    if command == "mark" and is_the_program:
        mark.fix_hash_seed()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a node's letters
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        if command == "lab":
            return _lab(options["folder"], passed_on)
        if command in ("site", "handout"):
            return _publish(command, **options)
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: animate.tell(str(message))
            (mark.run_mark if command == "mark" else animate.run)(**options)
    except InputError as error:
        animate.tell(str(error))
        return 1
    except OSError as error:
        animate.tell(f"{error.filename or 'A file'}: {error.strerror or error}. Check the path.")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _publish(
    command: str,
    out: Path,
    notebooks: Path | None,
    include: list[str],
    keys: bool,
    lite: bool = False,
    no_solutions: bool = True,
) -> int:
    from graphgames.teach.publishing import contents, handout, site  # nbconvert is slow to load

    options = contents.Options(include, has_keys=keys, keeps_folds=not no_solutions)
    if command == "site":
        site.build_site(out, notebooks, options, lite, print)
    else:
        handout.write_handout(out, notebooks, options, print)
    return 0


def _split(words: list[str]) -> tuple[list[str], list[str]]:
    """Ours, and JupyterLab's: in `lab --port 8890`, the number is no folder."""
    if words[:1] != ["lab"] or {"-h", "--help"} & {*words}:
        return words, []
    first = next((i for i, word in enumerate(words) if word.startswith("-")), len(words))
    if words[first:] and words[-1][:1] != "-" and (words[-2] == "--no-browser" or "=" in words[-2]):
        return [*words[:first], words[-1]], words[first:-1]
    return words[:first], words[first:]


def _lab(folder: Path | None, options: list[str]) -> int:
    """Run in a course folder, it opens that one rather than making another inside."""
    folder = folder or Path("." if Path("00_start.ipynb").exists() else USUAL_FOLDER)
    for news in copy_course(folder):
        print(news)
    return open_lab(folder, options)
