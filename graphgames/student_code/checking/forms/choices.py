"""The ways to hand over what a backtracking search chooses among, such as items or colours."""

from collections.abc import Iterator
from functools import partial
from types import SimpleNamespace
from typing import Any

from graphgames.inputs import sudokus
from graphgames.inputs.kinds import Alike, Case, Kind
from graphgames.student_code.checking.forms.filler import Filler, FillersOf, Make, constant, of_type
from graphgames.student_code.checking.forms.graphs import COLLECTED
from graphgames.support.own_objects import fields_of

_INDEX = r"i|j|k|r|c|idx|ind\w*|row\w*|col|column|start\w*|pos\w*|depth|level|cur\w*|x|y|worker"
_SO_FAR = rf"{COLLECTED}|cur\w*|sol\w*|sub\w*|chosen|partial|placed|"
_SO_FAR += r"queens|cols|columns|board|state|te?mp|positions"


def _initial_values() -> Iterator[Filler]:
    yield constant("0", int, _INDEX, 0.1)
    yield constant("an empty list", list, _SO_FAR, 0.2)
    yield constant("an empty set", set, r"cols|columns|\w*diag\w*|used|taken|seen", 0.3)
    yield constant("an empty dict", dict, r"memo\w*|cache|dp|lookup", 0.2, standing="named")


def size_fillers(role: str) -> Iterator[Filler]:
    """Yield the forms of a board's size. An empty board carries that by itself."""
    size, names = FillersOf(role), r"n|\w*size|n_?queens|num\w*|queens|dim\w*"
    yield size.form("the size", lambda n: n, names, read=of_type(int), standing="course")
    names = r"\w*(board|grid|mat)\w*|b"
    for number, blank in enumerate((0, ".", False, " ", "-")):
        board = partial(lambda x, n: [[x] * n for _ in range(n)], blank)
        words, cost = f"a board of {blank!r}", 0.1 + 0.2 * number
        yield size.carrying(f"{role}?", words, board, names, cost, read=lambda rows, _: len(rows))
    names = r"board|queens|col\w*|pos\w*|x|state|a|arr|rows"
    for number, blank in enumerate((-1, 0, None)):
        row = partial(lambda x, n: [x] * n, blank)
        yield size.carrying(f"{role}?", f"a list of {blank}", row, names, 0.4 + 0.2 * number)
    flags = r"\w*(diag|col|row)\w*|[lr]d|cl"
    yield size.helper("a list of False", lambda n: [False] * (4 * n), flags, 0.5, standing="named")
    yield from _initial_values()


def letter_fillers(role: str) -> Iterator[Filler]:
    letters = FillersOf(role)
    names = (
        r"letters|s|\w*set|nums?|\w*str\w*|a|arr\w*|items|l|lst|\w*list|seq\w*|elements|things|xs"
    )
    yield letters.form("a string", lambda text: text, names, read=of_type(str), standing="course")
    yield letters.form("a list", list, names, 0.1, read=partial(_members, str))
    more: Any = {"read": partial(_members, int), "is_numbered": True}
    yield letters.form("a list of numbers", lambda digits: [*map(int, digits)], names, 0.2, **more)
    yield letters.form("a set", set, names, 0.4)
    yield letters.helper("its length", len, r"n|\w*size|len\w*", 0.1, standing="named")
    yield constant("an empty string", str, r"cur\w*|so_?far|prefix|chosen|out\w*", 0.4)
    yield from _initial_values()


def _members(sort: type, value: Any, _case: Case) -> list[Any]:
    if isinstance(value, str) or len(set(value)) < len(value) or {*map(type, value)} - {sort}:
        raise TypeError
    return list(value)


_WEIGHT, _VALUE = ("weight", "w", "wt", "size"), ("value", "v", "val", "profit")


def _thing(weight: Any, value: Any) -> dict[str, Any]:
    return dict.fromkeys(_WEIGHT, weight) | dict.fromkeys(_VALUE, value)


def _from_a_thing(fields: Any) -> tuple[Any, ...]:
    return tuple(next(fields[n] for n in names if n in fields) for names in (_WEIGHT, _VALUE))


def item_fillers(role: str) -> Iterator[Filler]:
    def form(words: str, make: Any, read: Make, cost: float, **more: Any) -> Filler:
        """Make a filler from what makes one item, and what reads one as (weight, value)."""
        return items.form(
            words,
            lambda pairs: [make(*pair) for pair in pairs],
            r"items?|objects|things|arr|goods",
            cost,
            read=lambda given, _: [read(item) for item in given],
            **more,
        )

    def read_half(half: int, given: Any, case: Case) -> list[Any]:
        others = [pair[1 - half] for pair in case[role]] if role in case else given
        return [pair[:: 1 - 2 * half] for pair in zip(given, others, strict=True)]

    items = FillersOf(role)
    yield form("(weight, value) pairs", lambda w, v: (w, v), tuple, 0, standing="course")
    yield form("(value, weight) pairs", lambda w, v: (v, w), lambda pair: tuple(pair[::-1]), 0.5)
    yield form(
        "objects with a weight and a value",
        lambda w, v: SimpleNamespace(**_thing(w, v)),
        lambda item: _from_a_thing(fields_of(item)),
        0.6,
        is_exact=False,
    )
    yield form("dicts of weight and value", _thing, _from_a_thing, 0.7, is_exact=False)
    for half, words, names in (
        (0, "the weights", r"w|ws|wts?|\w*weights?\w*|sizes|costs"),
        (1, "the values", r"v|vs|p|vals?|\w*values?\w*|profits?|prices?|costs|prof"),
    ):
        make = partial(lambda half, pairs: [pair[half] for pair in pairs], half)
        yield items.carrying(f"{role}.{half}", words, make, names, 0.1, partial(read_half, half))
    yield items.helper("the number of items", len, r"n|num\w*|\w*count|\w*items|i|idx|ind\w*", 0.1)
    more: Any = {"fits": lambda case: bool(case[role]), "standing": "named"}
    yield items.helper("the last item's index", _last, r"n|i|idx|ind\w*", 0.6, **more)
    yield from _initial_values()


def _last(items: Any) -> int:
    return len(items) - 1


def amount_fillers(role: str) -> Iterator[Filler]:
    names = r"w|c|m|k|\w*cap\w*|limit|room|max_?w\w*|weight_?limit|\w*weight|size|budget"
    yield FillersOf(role).form(f"the {role}", lambda amount: amount, names, read=of_type(int))


def cost_fillers(role: str, kind: Kind) -> Iterator[Filler]:
    costs = FillersOf(role)
    more: Any = {"read": lambda rows, _: [list(row) for row in rows], "standing": "course"}
    yield costs.form("a list of rows", kind.copy, r"\w*(cost|mat)\w*|c|a", **more)
    yield costs.helper("the number of workers", len, r"n|size", 0.1, standing="named")
    yield from _initial_values()


def colour_fillers(role: str) -> Iterator[Filler]:
    def named(colours: list[Any]) -> list[str]:
        return ["red", "green", "blue"][: len(colours)] if type(colours[0]) is int else [*colours]

    form, names = FillersOf(role).form, r"colou?rs|palette"
    yield form("a list of colours", list, names, read=partial(_members, int))
    more: Any = {"read": partial(_members, str), "standing": "shown"}
    yield form("a list of the colours' names", named, names, **more)
    names = r"m|k|n\w*|max\w*|colou?rs|\w*count"
    yield form("how many colours there are", len, names, 0.1, read=lambda k, _: list(range(k)))


def sudoku_fillers(role: str, kind: Kind) -> Iterator[Filler]:
    def as_text(blank: str, grid: sudokus.Grid) -> str:
        return sudokus.write(grid).replace(".", blank)

    names = r"puzzle|\w*(board|grid|sudoku|mat)\w*|b|bo|arr"
    form = partial(
        FillersOf(role).form, names=names, read=lambda value, _: sudokus.unchecked(value)
    )
    yield form("rows of numbers, with 0 for a blank", kind.copy, standing="course")
    for blank, cost in ((".", 0.2), ("0", 0.5)):
        text = partial(as_text, blank)
        rows = partial(lambda text, grid: [list(row) for row in text(grid).split()], text)
        yield form(f"rows of characters, with {blank!r} for a blank", rows, cost=cost)
        line = partial(lambda text, grid: "".join(text(grid).split()), text)
        yield form(f"one string, with {blank!r} for a blank", line, cost=cost + 0.1)
    yield constant("0", int, _INDEX, 0.1, standing="named")


def length_fillers(role: str, kind: Alike) -> Iterator[Filler]:
    """Yield what a function that works on a range of a list may ask for beside it."""
    if isinstance(kind.example, list | tuple | str):
        by_name, ends = (
            partial(FillersOf(role).helper, standing="named"),
            r"hi|high|r|right|end|last",
        )
        yield by_name("its length", len, r"n|size|length", 0.2)
        yield constant("0", int, r"lo|low|l|left|start|first|i|index", 0.2, standing="named")
        yield by_name("its last place", _last, ends, 0.2)
        yield by_name("its length", len, ends, 0.4)
