"""`graphgames animate`."""

import argparse
import inspect
import sys
from collections.abc import Iterable
from dataclasses import asdict, is_dataclass
from typing import Any

from graphgames.animation.recording.recorder import MAX_STEPS
from graphgames.animation.story.topic import Topic, course_topics
from graphgames.inputs.delimited_text import parse_number
from graphgames.inputs.formats import FORMATS
from graphgames.inputs.kinds import Case
from graphgames.inputs.kinds.kind import REQUIRED
from graphgames.student_code.animate import animate
from graphgames.support.errors import InputError
from graphgames.support.options import as_flags
from graphgames.support.text import natural


def topics_from_files() -> dict[str, Topic]:
    """Return the topics whose main input can be read from a file."""
    return {
        name: topic for name, topic in course_topics().items() if topic.main_input[1].file_reader()
    }


def _flags(topics: Iterable[Topic]) -> dict[str, dict[str, Any]]:
    """Gather every topic's flags. Two may give a flag different choices, and check their own."""
    flags: dict[str, dict[str, Any]] = {}
    for name, kind in (pair for topic in topics for pair in topic.inputs.items()):
        if settings := kind.flag():
            if choices := [*flags.get(name, {}).get("choices", ()), *settings.get("choices", ())]:
                settings["choices"] = list(dict.fromkeys(choices))
            flags[name] = settings
    return flags


def add_arguments(parser: argparse.ArgumentParser) -> None:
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
def run(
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
            tell(f"The page shows only the start of the run. {stopped}")
    print(_written(movie.result if movie and movie.finished else topic.function(**case)))
    name, kind = topic.main_input
    if note := kind.note(case[name]):
        tell(note)


def _case(topic: Topic, file: str, flags: Case) -> Case:
    first, kind = topic.main_input
    options = inspect.signature(kind.file_reader() or print).parameters
    reading = {name: flags.pop(name) for name in options if name in flags}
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


def tell(message: str) -> None:
    print(f"graphgames: {' '.join(message.split())}", file=sys.stderr)
