"""`graphgames animate`."""

import argparse
import inspect
import sys
from collections.abc import Callable
from dataclasses import asdict, is_dataclass
from typing import Any

from graphgames.inputs.cost_files import read_costs
from graphgames.inputs.delimited_text import parse_number
from graphgames.inputs.files import read_text
from graphgames.inputs.formats import FORMATS
from graphgames.inputs.graphs import read_graph
from graphgames.inputs.item_files import read_knapsack
from graphgames.inputs.maze_text import read_maze
from graphgames.inputs.trees import tree
from graphgames.player.animate import animate
from graphgames.recording.recorder import MAX_STEPS
from graphgames.support.errors import InputError
from graphgames.support.options import as_flags
from graphgames.support.text import natural
from graphgames.topics import STORIES

# By the name of an algorithm's first parameter.
_READERS: dict[str, Callable[..., Any]] = {
    "graph": read_graph,
    "maze": read_maze,
    "items": read_knapsack,
    "costs": read_costs,
    "tree": lambda path: tree(read_text(path)),
}
ALGORITHMS = {f.__name__: f for f in STORIES if f.__code__.co_varnames[0] in _READERS}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    switch = argparse.BooleanOptionalAction
    add("algorithm", choices=ALGORITHMS, metavar="algorithm", help=", ".join(ALGORITHMS))
    add("file", help="a graph, maze, knapsack, cost matrix or tree")
    add(
        "-o",
        "--output",
        metavar="PAGE.html",
        help="where to save it, as .html or .gif; without this, nothing is saved",
    )
    add("--predict", action="store_true", help="open with Predict switched on")
    add("--max-steps", type=int, default=MAX_STEPS, metavar="N", help="the most steps to record")
    add("--start", metavar="NODE")
    add("--goal", metavar="NODE")
    add("--repeat", action=switch, help="whether an item may be packed often (by default it may)")
    add("--order", choices=("depth", "breadth", "best"), help="for assign")
    add("--directed", action=switch, help="whether edges go one way, whatever the file says")
    add("--header", action=switch, help="whether the first row is a header")
    add("--format", choices=FORMATS)
    add("--delimiter", metavar="SIGN", type=lambda sign: sign.replace(r"\t", "\t"))
    add("--decimal", choices=(".", ","), metavar="SIGN", help="the decimal mark: . or ,")
    add("--capacity", type=lambda text: text if (n := parse_number(text)) is None else n)


@as_flags()
def run(
    algorithm: str, file: str, output: str | None, predict: bool, max_steps: int, **options: Any
) -> None:
    function = ALGORITHMS[algorithm]
    kind = function.__code__.co_varnames[0]
    given = {name: value for name, value in options.items() if value is not None}
    reading = {n: given.pop(n) for n in inspect.signature(_READERS[kind]).parameters if n in given}
    takes = inspect.signature(function).parameters
    for name in given.keys() - takes.keys():
        raise InputError(f"--{name} means nothing to {algorithm}. Leave it out.")
    for name in ("start", "goal"):
        if name in takes and name not in given and takes[name].default is inspect.Parameter.empty:
            raise InputError(f"{algorithm} needs --{name}. Name a node with it.")
    found = _READERS[kind](file, **reading)
    args = found if kind == "items" else (found,)
    for name in given.keys() & {"start", "goal"}:
        given[name] = next((v for v in found if str(v) == given[name]), given[name])
    if output is not None:
        movie = animate(function, *args, predict=predict, max_steps=max_steps, **given)
        if isinstance(movie.error, InputError):
            raise movie.error
        movie.save(output)
        if not movie.finished:
            tell(
                f"The page shows only the start of the run. {movie[-1].caption.partition('. ')[0]}."
            )
    print(_written(movie.result if output and movie.finished else function(*args, **given)))
    if kind == "graph":
        tell(found.graph["read"])


def _written(result: Any) -> str:
    """In full, and the same on every run."""
    if is_dataclass(result) and not isinstance(result, type):
        return "\n".join(f"{name}: {_written(value)}" for name, value in asdict(result).items())
    if isinstance(result, set):
        return f"{{{', '.join(map(repr, sorted(result, key=natural)))}}}"
    if isinstance(result, list):
        return f"[{', '.join(map(_written, result))}]"
    return "a function, which a saved page (-o) explains" if callable(result) else repr(result)


def tell(message: str) -> None:
    print(f"graphgames: {' '.join(message.split())}", file=sys.stderr)
