"""The ways to hand over what a backtracking search chooses among: a size, letters, items, costs."""

from collections.abc import Callable, Iterator
from functools import partial
from types import SimpleNamespace
from typing import Any

from graphgames.checking.forms.filler import Filler, Input, Make, constant
from graphgames.checking.forms.graphs import COLLECTED
from graphgames.inputs.kinds import Alike, Kind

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
    size, names = Input(role), r"n|\w*size|n_?queens|num\w*|queens|dim\w*"
    yield size.form("the size", lambda n: n, names, may_be_changed=False)
    names = r"\w*(board|grid|mat)\w*|b"
    for number, blank in enumerate((0, ".", False, " ", "-")):
        board = partial(lambda x, n: [[x] * n for _ in range(n)], blank)
        yield size.carrying(f"{role}?", f"a board of {blank!r}", board, names, 0.1 + 0.2 * number)
    names = r"board|queens|col\w*|pos\w*|x|state|a|arr|rows"
    for number, blank in enumerate((-1, 0, None)):
        row = partial(lambda x, n: [x] * n, blank)
        yield size.carrying(f"{role}?", f"a list of {blank}", row, names, 0.4 + 0.2 * number)
    flags = r"\w*(diag|col|row)\w*|[lr]d|cl"
    yield size.helper("a list of False", lambda n: [False] * (4 * n), flags, 0.5, is_by_name=True)
    yield from _starters()


def letter_fillers(role: str) -> Iterator[Filler]:
    letters = Input(role)
    names = (
        r"letters|s|\w*set|nums?|\w*str\w*|a|arr\w*|items|l|lst|\w*list|seq\w*|elements|things|xs"
    )
    yield letters.form("a string", lambda text: text, names, may_be_changed=False)
    yield letters.form("a list", list, names, 0.1)
    yield letters.form("a list of numbers", lambda s: [*map(int, s)], names, 0.2, is_numbered=True)
    yield letters.form("a set", set, names, 0.4)
    yield letters.helper("its length", len, r"n|\w*size|len\w*", 0.1, is_by_name=True)
    yield constant("an empty string", str, r"cur\w*|so_?far|prefix|chosen|out\w*", 0.4)
    yield from _starters()


def _thing(weight: Any, value: Any) -> Any:
    fields = {"weight": weight, "w": weight, "wt": weight, "size": weight}
    return fields | {"value": value, "v": value, "val": value, "profit": value}


def item_fillers(role: str, kind: Kind) -> Iterator[Filler]:
    def each(make: Callable[[Any, Any], Any]) -> Make:
        return lambda pairs: [make(w, v) for w, v in pairs]

    items, names = Input(role), r"items?|objects|things|arr|goods"
    yield items.form("(weight, value) pairs", kind.copy, names, may_be_changed=False)
    yield items.form("(value, weight) pairs", each(lambda w, v: (v, w)), names, 0.5)
    objects = each(lambda w, v: SimpleNamespace(**_thing(w, v)))
    yield items.form("objects with a weight and a value", objects, names, 0.6)
    yield items.form("dicts of weight and value", each(_thing), names, 0.7)
    triples = each(lambda w, v: (f"{w}/{v}", w, v))
    yield items.form("(name, weight, value) triples", triples, names, 0.8)
    names = r"w|ws|wts?|\w*weights?\w*|sizes|costs"
    yield items.carrying(f"{role}.0", "the weights", each(lambda w, _: w), names, 0.1)
    names = r"v|vs|p|vals?|\w*values?\w*|profits?|prices?"
    yield items.carrying(f"{role}.1", "the values", each(lambda _, v: v), names, 0.1)
    yield items.helper("the number of items", len, r"n|num\w*|\w*count|\w*items|i|idx|ind\w*", 0.1)
    by_name = partial(items.helper, is_by_name=True)
    names = r"n|i|idx|ind\w*"
    yield by_name("the last item's index", _last, names, 0.6, fits=lambda case: bool(case[role]))
    for blank in (-1, None):
        table = partial(lambda x, pairs: [[x] * 40 for _ in range(len(pairs) + 1)], blank)
        yield by_name(f"a table of {blank}", table, r"dp|memo\w*|t|table|cache", 0.4)
    yield from _starters()


def _last(items: Any) -> int:
    return len(items) - 1


def amount_fillers(role: str) -> Iterator[Filler]:
    names = r"w|c|m|k|\w*cap\w*|limit|room|max_?w\w*|weight_?limit|\w*weight|size|budget"
    yield Filler(role, f"the {role}", lambda case: case[role], names)


def cost_fillers(role: str, kind: Kind) -> Iterator[Filler]:
    costs = Input(role)
    yield costs.form("a list of rows", kind.copy, r"\w*(cost|mat)\w*|c|a", may_be_changed=False)
    yield costs.helper("the number of workers", len, r"n|size", 0.1, is_by_name=True)
    yield from _starters()


def length_fillers(role: str, kind: Alike) -> Iterator[Filler]:
    """What a function that works on a range of a list may ask for beside it."""
    if isinstance(kind.example, list | tuple | str):
        by_name, ends = partial(Input(role).helper, is_by_name=True), r"hi|high|r|right|end|last"
        yield by_name("its length", len, r"n|size|length", 0.2)
        yield constant("0", int, r"lo|low|l|left|start|first|i|index", 0.2, is_by_name=True)
        yield by_name("its last place", _last, ends, 0.2)
        yield by_name("its length", len, ends, 0.4)
