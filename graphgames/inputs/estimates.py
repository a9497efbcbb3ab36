"""A heuristic's estimates: checking them, and reading and writing them as text."""

import re
from collections.abc import Callable, Iterable, Mapping
from math import dist
from typing import Any

from graphgames.algorithms import Node
from graphgames.inputs.decimals import exactly
from graphgames.inputs.delimited_text import END_WORDS, parse_number, plain, read_sheet
from graphgames.inputs.mazes import DIAGONAL
from graphgames.inputs.notation import quoted
from graphgames.support.errors import InputError
from graphgames.support.text import brief, name, shorten

Estimate = Callable[[Node], float]
_TYPED = re.compile(r'[\s,;]*+(?:"((?:[^"]|"")++)"|([^":=,;\n]++))\s*+[:=]\s*+([^\s,;]++)')
_HOW = 'Write each node and its estimate, as in "A:3 B:1".'


class Table(dict[Node, float]):
    """A heuristic that a student's function may either look a node up in or call."""

    def __call__(self, v: Node, _goal: Node = None) -> float:
        return self[v]


def none(_v: Node) -> float:
    return 0


def checked(estimate: Callable[..., Any], goal: Node = None, is_typed: bool = True) -> Estimate:
    """Wrap a heuristic, which takes the goal too if one is given, so that it checks its estimates.

    If they may have been typed, any decimals among them are made to add exactly.
    """

    def heuristic(v: Node) -> Any:
        h = estimate(v) if goal is None else estimate(v, goal)
        try:
            if h >= 0:
                return exactly(h) if is_typed and isinstance(h, float) else h
        except (TypeError, ValueError):
            pass
        shown = repr(h[:40]) if isinstance(h, str) else brief(h)
        raise InputError(f"The estimate for {name(v)} is {shown}. Give a number, 0 or more.")

    return heuristic


def from_table(table: Mapping[Any, Any], ends: Iterable[Node]) -> Estimate:
    """Make a heuristic from a table, which may leave out the start and the goal as books do."""

    def look_up(v: Node) -> Any:
        try:
            return table[v]
        except KeyError:
            if v in ends:
                return 0
            raise InputError(f"The heuristic has no estimate for {name(v)}. Give it one.") from None

    return checked(look_up)


def parse(text: str, nodes: Iterable[Node]) -> dict[Node, float]:
    """Read a heuristic such as "A:3 B:1", or rows of a name and a number, perhaps with a header."""
    text, known = END_WORDS.sub("", plain(text).strip()), {str(v): v for v in nodes}
    pairs, at = [], 0
    while found := _TYPED.match(text, at):
        pairs.append((found[2].strip() if found[2] else found[1].replace('""', '"'), found[3]))
        at = found.end()
    if pairs and (rest := text[at:].strip(" \n,;")):
        raise InputError(f'"{shorten(rest, 40)}" has no estimate. {_HOW}')
    if not pairs:
        pairs = [(" ".join(row[:-1]), row[-1]) for row in read_sheet(text, "").rows]
        has_header = pairs[1:] and pairs[0][0] not in known and parse_number(pairs[0][1]) is None
        pairs = pairs[1:] if has_header else pairs
    table: dict[Node, float] = {}
    for word, estimate in pairs:
        if (number := parse_number(estimate)) is None or not word:
            raise InputError(
                f'"{shorten(f"{word} {estimate}".strip(), 40)}" has no estimate. {_HOW}'
            )
        table[known.get(word, word)] = number
    return table


def write(table: Mapping[Node, float]) -> str:
    return " ".join(f"{quoted(v)}:{h}" for v, h in table.items())


def _manhattan(a: Any, b: Any) -> float:
    return float(abs(a[0] - b[0]) + abs(a[1] - b[1]))


def _octile(a: Any, b: Any) -> float:
    return _manhattan(a, b) - (2 - DIAGONAL) * float(min(abs(a[0] - b[0]), abs(a[1] - b[1])))


ON_A_GRID: dict[str, Callable[[Any, Any], float]] = {
    "manhattan": _manhattan,
    "octile": _octile,
    "euclidean": lambda a, b: dist(a, b),
}
