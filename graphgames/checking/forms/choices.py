"""The ways to hand over what a backtracking search chooses among: a size, letters, items, costs."""

from collections.abc import Iterator
from functools import partial
from types import SimpleNamespace
from typing import Any

from graphgames.checking.forms.filler import Filler, constant
from graphgames.checking.forms.graphs import COLLECTED
from graphgames.inputs.kinds import Alike, Case, Kind

_INDEX = r"i|j|k|r|c|idx|ind\w*|row\w*|col|column|start\w*|pos\w*|depth|level|cur\w*|x|y|worker"
_SO_FAR = rf"{COLLECTED}|cur\w*|sol\w*|sub\w*|chosen|partial|placed|"
_SO_FAR += r"queens|cols|columns|board|state|te?mp|positions"


def _starters() -> Iterator[Filler]:
    yield constant("0", int, _INDEX, 0.1)
    yield constant("an empty list", list, _SO_FAR, 0.2)
    yield constant("an empty set", set, r"cols|columns|\w*diag\w*|used|taken|seen", 0.3)
    yield constant("an empty dict", dict, r"memo\w*|cache|dp|lookup", 0.2, is_by_name=True)


def size_fillers(role: str) -> Iterator[Filler]:
    """A board of n by n carries n by itself."""
    yield Filler(
        role,
        "the size",
        lambda case: case[role],
        r"n|\w*size|n_?queens|num\w*|queens|dim\w*",
        may_be_changed=False,
    )
    for number, blank in enumerate((0, ".", False, " ", "-")):
        board = partial(lambda x, case: [[x] * case[role] for _ in range(case[role])], blank)
        yield Filler(
            f"{role}?",
            f"a board of {blank!r}",
            board,
            r"\w*(board|grid|mat)\w*|b",
            0.1 + 0.2 * number,
        )
    for number, blank in enumerate((-1, 0, None)):
        row = partial(lambda x, case: [x] * case[role], blank)
        yield Filler(
            f"{role}?",
            f"a list of {blank}",
            row,
            r"board|queens|col\w*|pos\w*|x|state|a|arr|rows",
            0.4 + 0.2 * number,
        )
    flags = r"\w*(diag|col|row)\w*|[lr]d|cl"
    yield Filler(
        "", "a list of False", lambda case: [False] * (4 * case[role]), flags, 0.5, is_by_name=True
    )
    yield from _starters()


def letter_fillers(role: str) -> Iterator[Filler]:
    def numbers(case: Case) -> list[int]:
        return [int(digit) for digit in case[role]]

    names = (
        r"letters|s|\w*set|nums?|\w*str\w*|a|arr\w*|items|l|lst|\w*list|seq\w*|elements|things|xs"
    )
    yield Filler(role, "a string", lambda case: case[role], names, may_be_changed=False)
    yield Filler(role, "a list", lambda case: list(case[role]), names, 0.1)
    yield Filler(role, "a list of numbers", numbers, names, 0.2, is_numbered=True)
    yield Filler(role, "a set", lambda case: set(case[role]), names, 0.4)
    yield Filler(
        "", "its length", lambda case: len(case[role]), r"n|\w*size|len\w*", 0.1, is_by_name=True
    )
    yield constant("an empty string", str, r"cur\w*|so_?far|prefix|chosen|out\w*", 0.4)
    yield from _starters()


def _thing(weight: Any, value: Any) -> Any:
    fields = {"weight": weight, "w": weight, "wt": weight, "size": weight}
    return fields | {"value": value, "v": value, "val": value, "profit": value}


def item_fillers(role: str, kind: Kind) -> Iterator[Filler]:
    def each(make: Any) -> Any:
        return lambda case: [make(w, v) for w, v in case[role]]

    names = r"items?|objects|things|arr|goods"
    yield Filler(
        role,
        "(weight, value) pairs",
        lambda case: kind.copy(case[role]),
        names,
        may_be_changed=False,
    )
    yield Filler(role, "(value, weight) pairs", each(lambda w, v: (v, w)), names, 0.5)
    yield Filler(
        role,
        "objects with a weight and a value",
        each(lambda w, v: SimpleNamespace(**_thing(w, v))),
        names,
        0.6,
    )
    yield Filler(role, "dicts of weight and value", each(_thing), names, 0.7)
    yield Filler(
        role, "(name, weight, value) triples", each(lambda w, v: (f"{w}/{v}", w, v)), names, 0.8
    )
    yield Filler(
        f"{role}.0",
        "the weights",
        each(lambda w, _: w),
        r"w|ws|wts?|\w*weights?\w*|sizes|costs",
        0.1,
    )
    yield Filler(
        f"{role}.1",
        "the values",
        each(lambda _, v: v),
        r"v|vs|p|vals?|\w*values?\w*|profits?|prices?",
        0.1,
    )
    yield Filler(
        "",
        "the number of items",
        lambda case: len(case[role]),
        r"n|num\w*|\w*count|\w*items|i|idx|ind\w*",
        0.1,
    )
    last = r"n|i|idx|ind\w*"
    yield Filler(
        "",
        "the last item's index",
        lambda case: len(case[role]) - 1,
        last,
        0.6,
        fits=lambda case: bool(case[role]),
        is_by_name=True,
    )
    for blank in (-1, None):
        table = partial(lambda x, case: [[x] * 40 for _ in range(len(case[role]) + 1)], blank)
        yield Filler(
            "", f"a table of {blank}", table, r"dp|memo\w*|t|table|cache", 0.4, is_by_name=True
        )
    yield from _starters()


def amount_fillers(role: str) -> Iterator[Filler]:
    names = r"w|c|m|k|\w*cap\w*|limit|room|max_?w\w*|weight_?limit|\w*weight|size|budget"
    yield Filler(role, f"the {role}", lambda case: case[role], names)


def cost_fillers(role: str, kind: Kind) -> Iterator[Filler]:
    yield Filler(
        role,
        "a list of rows",
        lambda case: kind.copy(case[role]),
        r"\w*(cost|mat)\w*|c|a",
        may_be_changed=False,
    )
    yield Filler(
        "", "the number of workers", lambda case: len(case[role]), r"n|size", 0.1, is_by_name=True
    )
    yield from _starters()


def length_fillers(role: str, kind: Alike) -> Iterator[Filler]:
    """What a function that works on a range of a list may ask for beside it."""
    if isinstance(kind.example, list | tuple | str):
        yield Filler(
            "", "its length", lambda case: len(case[role]), r"n|size|length", 0.2, is_by_name=True
        )
        yield constant("0", int, r"lo|low|l|left|start|first|i|index", 0.2, is_by_name=True)
        last, ends = lambda case: len(case[role]) - 1, r"hi|high|r|right|end|last"
        yield Filler("", "its last place", last, ends, 0.2, is_by_name=True)
        yield Filler("", "its length", lambda case: len(case[role]), ends, 0.4, is_by_name=True)
