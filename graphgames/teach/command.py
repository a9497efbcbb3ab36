"""The `graphgames` command: its options, and what each subcommand calls."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, is_dataclass
from functools import partial
from importlib.metadata import version
from math import inf
from pathlib import Path
from typing import Any, NoReturn

from graphgames.animation.recording.recorder import MAX_STEPS
from graphgames.animation.story.topic import Topic, course_topics
from graphgames.inputs.delimited_text import parse_number
from graphgames.inputs.files import expand_home
from graphgames.inputs.formats import FORMATS
from graphgames.inputs.kinds import Case
from graphgames.inputs.kinds.kind import REQUIRED
from graphgames.student_code.animate import animate
from graphgames.support.errors import InputError, as_flags
from graphgames.support.text import natural
from graphgames.teach.course_folder import USUAL_FOLDER, copy_course, open_lab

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
    add_animate_arguments(animate_parser)
    add_mark_arguments(mark_parser)
    return parser


def main(words: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or with the program's, and return its exit status."""
    is_the_program = words is None
    words, passed_on = _split_lab_options(list(sys.argv[1:] if words is None else words))
    given = _parser().parse_args(words)
    command = vars(given).pop("command")
    if command == "mark" and is_the_program:
        fix_hash_seed()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a node's letters
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        if command == "lab":
            return _run_lab(given.folder, passed_on)
        if command in ("site", "handout"):
            _run_publish(given, is_site=command == "site")
            return 0
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: print_to_stderr(str(message))
            if command == "mark":
                run_mark(given)
            else:
                run_animate(**vars(given))
    except InputError as error:
        print_to_stderr(str(error))
        return 1
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        print_to_stderr(f"{error.filename or 'A file'}: {error.strerror or error}. Check the path.")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _run_publish(given: argparse.Namespace, is_site: bool) -> None:
    # These need nbconvert, which is slow to load.
    from graphgames.teach.publishing import build_site, write_handout
    from graphgames.teach.publishing.contents import PublishOptions

    options = PublishOptions(given.include, given.keys, is_site and not given.no_solutions)
    if is_site:
        build_site(given.out, given.notebooks, options, given.lite)
    else:
        write_handout(given.out, given.notebooks, options)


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
    if version("ipywidgets").startswith("7."):  # which pip leaves in place, for Colab's sake
        print("For controls to work, run: pip install --upgrade ipywidgets", file=sys.stderr)
    return open_lab(folder, options)


def _positive(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text} is not a number above 0")


def add_mark_arguments(parser: argparse.ArgumentParser) -> None:
    add, add_path = parser.add_argument, partial(parser.add_argument, type=expand_home)
    add_path("folder", metavar="FOLDER", help="a folder or zip of .py files and notebooks")
    add_path("--starter", metavar="FILE", help="the file that students were given")
    add("--function", metavar="NAME", help="by default the starter's, or the algorithm's name")
    add("--like", metavar="ALGORITHM", required=True, help="such as bfs, or your own file.py:name")
    add_path("-o", "--output", metavar="OUT", help="the folder for the marks and pages")
    add("--lenient", action="store_true", help="pass code that is right by another convention")
    add("--seconds", type=_positive, default=120, help="a last guard for each; by default 120")
    add("--points", type=_positive, help="full marks in Canvas or Gradescope; by default 1")
    add("--assignment", metavar="TITLE", help="the column's name in Canvas's gradebook")
    add_path("--gradescope", metavar="RESULTS.json", help="mark FOLDER as one submission")
    parser.epilog = "This is not a sandbox: the students' code runs with your rights."


def run_mark(given: argparse.Namespace) -> None:
    # JupyterLite lacks what these need.
    from graphgames.teach.marking import mark_class, mark_one
    from graphgames.teach.marking.assignment import AssignmentSpec

    file, _, name = given.like.rpartition(":")
    if given.like.endswith(".py"):
        raise InputError(f"--like needs the topic's name too, as in {given.like}:prim.")
    like = f"{expand_home(file).resolve()}:{name}" if file else name
    starter = given.starter and given.starter.resolve()
    spec = AssignmentSpec(given.function or "", like, starter, given.lenient, given.seconds)
    if given.gradescope:
        mark_one(given.folder, spec, given.gradescope, given.points or 1)
    elif given.output:
        mark_class(given.folder, spec, given.output, given.assignment, given.points)
    else:
        raise InputError("Say where the marks go, with -o FOLDER.")


def fix_hash_seed() -> None:
    """Fix the hashes of strings, so that code which loops over a set always gets the same mark."""
    if "PYTHONHASHSEED" not in os.environ:
        os.environ["PYTHONHASHSEED"] = "0"
        if sys.platform == "linux":  # its workers are forks, which keep this process's order
            os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])


def topics_from_files() -> dict[str, Topic]:
    """Return the topics whose main input can be read from a file."""
    return {name: topic for name, topic in course_topics().items() if topic.main_input[1].reader}


def _flags(topics: Iterable[Topic]) -> dict[str, dict[str, Any]]:
    """Gather every topic's flags. Two may give a flag different choices, and check their own."""
    flags: dict[str, dict[str, Any]] = {}
    for name, kind in (pair for topic in topics for pair in topic.inputs.items()):
        if settings := kind.flag():
            if choices := [*flags.get(name, {}).get("choices", ()), *settings.get("choices", ())]:
                settings["choices"] = list(dict.fromkeys(choices))
            flags[name] = settings
    return flags


def add_animate_arguments(parser: argparse.ArgumentParser) -> None:
    add, topics = parser.add_argument, topics_from_files()
    add("algorithm", choices=topics, metavar="algorithm", help=", ".join(topics))
    add("file", help="a graph, a maze, a tree, items or a cost matrix")
    add(
        "-o",
        "--output",
        metavar="PAGE.html",
        help="where to save it, as .html or .gif; without this, nothing is saved",
    )
    add("--predict", action="store_true", help="open with Predict switched on")
    add("--max-steps", type=int, default=MAX_STEPS, metavar="N", help="the most steps to record")
    for name, settings in _flags(topics.values()).items():
        add(f"--{name.replace('_', '-')}", **settings)
    switch = argparse.BooleanOptionalAction
    add("--directed", action=switch, help="whether edges go one way, whatever the file says")
    add("--header", action=switch, help="whether the first row is a header")
    add("--format", choices=FORMATS)
    add("--delimiter", metavar="SIGN", type=lambda sign: sign.replace(r"\t", "\t"))
    add("--weight", metavar="COLUMN", help="which column or attribute holds the weights")
    add("--sort", action=switch, help="whether to put neighbours in natural order")
    add("--wall", metavar="SIGN", help="the sign of a wall in a maze")
    add("--diagonal", action=switch, help="whether a maze allows diagonal moves")
    add("--decimal", choices=(".", ","), metavar="SIGN", help="the decimal mark: . or ,")
    add("--capacity", type=lambda text: text if (n := parse_number(text)) is None else n)


@as_flags()
def run_animate(
    algorithm: str, file: str, output: str | None, predict: bool, max_steps: int, **flags: Any
) -> None:
    topic = topics_from_files()[algorithm]
    case = _case(topic, file, {name: value for name, value in flags.items() if value is not None})
    movie = None
    if output is not None:
        movie = animate(topic.function, predict=predict, max_steps=max_steps, **case)
        if isinstance(movie.error, InputError):
            raise movie.error
        movie.save(output)
        if stopped := movie._outcomes[0].stopped:
            print_to_stderr(f"The page shows only the start of the run. {stopped}")
    print(_written(movie.result if movie and movie.finished else topic.function(**case)))
    name, kind = topic.main_input
    if note := kind.note(case[name]):
        print_to_stderr(note)


def _case(topic: Topic, file: str, flags: Case) -> Case:
    first, kind = topic.main_input
    reading = {name: flags.pop(name) for name in kind.file_options() if name in flags}
    if strays := sorted(flags.keys() - topic.inputs.keys()):
        raise InputError(f"--{strays[0]} means nothing to {topic.name}. Leave it out.")
    case = kind.read(first, file, **reading)
    for name, other in topic.inputs.items():
        if name not in flags | case and other.default is REQUIRED and (settings := other.flag()):
            raise InputError(f"{topic.name} needs --{name} {settings.get('metavar', '')}. Add it.")
    return case | {name: topic.inputs[name].parse(word, case) for name, word in flags.items()}


def _written(result: Any) -> str:
    """Write a result in full, and in the same way on every run."""
    if is_dataclass(result) and not isinstance(result, type):
        return "\n".join(f"{name}: {_written(value)}" for name, value in asdict(result).items())
    if isinstance(result, set):
        return f"{{{', '.join(map(repr, sorted(result, key=natural)))}}}"
    if isinstance(result, list):
        return f"[{', '.join(map(_written, result))}]"
    return "a function, which a saved page (-o) explains" if callable(result) else repr(result)


def print_to_stderr(message: str) -> None:
    print(f"graphgames: {message}", file=sys.stderr)
