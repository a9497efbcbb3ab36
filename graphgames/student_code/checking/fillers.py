"""The fillers for the inputs of backtracking searches, and the choice of fillers for a topic."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from types import SimpleNamespace
from typing import Any

from graphgames.animation.story.topic import Topic
from graphgames.games.game_tree import GameTree
from graphgames.inputs import kinds, sudokus
from graphgames.inputs.kinds import Alike, Case, Kind
from graphgames.inputs.kinds.kind import REQUIRED
from graphgames.inputs.trees import Tree, nodes
from graphgames.student_code.checking.answers import of_type
from graphgames.student_code.checking.board_fillers import (
    binary_tree_fillers,
    game_fillers,
    maze_fillers,
    root_of,
)
from graphgames.student_code.checking.forms import Filler, FillersOf, Make, constant
from graphgames.student_code.checking.graph_answers import edges_of
from graphgames.student_code.checking.graph_fillers import (
    COLLECTED,
    graph_fillers,
    heuristic_fillers,
    is_undirected,
    node_fillers,
    weight,
)
from graphgames.student_code.watching.parameters import role_kinds
from graphgames.support.student_objects import fields_of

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
        by_name = partial(FillersOf(role).helper, standing="named")
        ends = r"hi|high|r|right|end|last"
        yield by_name("its length", len, r"n|size|length", 0.2)
        yield constant("0", int, r"lo|low|l|left|start|first|i|index", 0.2, standing="named")
        yield by_name("its last place", _last, ends, 0.2)
        yield by_name("its length", len, ends, 0.4)


def fillers_for(topic: Topic, samples: list[Any], are_examples: bool = False) -> list[Filler]:
    """List a topic's fillers. `samples` are the values in some examples, or around some code."""
    found: list[Filler] = []
    for role, kind in role_kinds(topic).items():
        if isinstance(kind, kinds.Mazes):
            found += maze_fillers(role, kind, samples, are_examples)
        elif not topic.judge.cases.inputs or type(kind) is not Kind:
            found += _fillers_of_a_kind(role, kind, topic, samples)
    return [*found, *topic.judge.cases.fillers()]


def _fillers_of_a_kind(role: str, kind: Kind, topic: Topic, samples: list[Any]) -> Iterator[Filler]:
    match kind:
        case kinds.Graphs():
            return graph_fillers(role, kind)
        case kinds.NodeOf():
            graph: Any = topic.inputs[kind.graph]
            return node_fillers(role, kind.graph, graph, kind.is_start)
        case kinds.Heuristics():
            return heuristic_fillers(role, kind.graph)
        case kinds.Trees():
            return binary_tree_fillers(role, samples)
        case kinds.Number(is_deep=True):
            return size_fillers(role)
        case kinds.Letters():
            return letter_fillers(role)
        case kinds.Items():
            return item_fillers(role)
        case kinds.Amount():
            return amount_fillers(role)
        case kinds.Costs():
            return cost_fillers(role, kind)
        case kinds.Colours():
            return colour_fillers(role)
        case kinds.Sudokus():
            return sudoku_fillers(role, kind)
        case kinds.Games():
            return game_fillers(role)
        case kinds.Alike():
            words = "the input" if len(topic.inputs) == 1 else f"the input {role}"
            usual = replace(plain_filler(role, kind, "course"), words=words)
            return iter([usual, *length_fillers(role, kind)])
    is_main = role == topic.main_input[0]
    return iter([plain_filler(role, kind, "course" if is_main else "named")])


def plain_filler(role: str, kind: Kind, standing: str = "named") -> Filler:
    """Make the filler that passes an input just as the course's function takes it."""

    def make(case: Case) -> Any:
        if role not in case:
            return kind.implied(case)
        return case[role] if isinstance(kind, kinds.Games) else kind.copy(case[role])

    def read(value: Any, case: Case) -> Case:
        """Leave out what the course would have passed anyway, as its cases do."""
        if isinstance(kind, kinds.RatingOf | kinds.Derived):
            if not (callable(value) or isinstance(value, Mapping)):
                raise TypeError
            return {}
        is_implied = kind.default is not REQUIRED and value == kind.implied(case)
        return {} if is_implied else {role: value}

    names = "|".join(filter(None, (role, kind.other_name)))
    more: Any = {"read": read, "is_exact": False, "standing": standing}
    return Filler(role, f"the {role}", make, names, **more)


def can_be_numbered(topic: Topic) -> bool:
    return isinstance(topic.main_input[1], kinds.Graphs | kinds.Trees | kinds.Letters)


def renamed(case: Case, topic: Topic, first: int | None) -> Case:
    """Return the case with numbers from `first` in place of its names."""
    role, kind = topic.main_input
    if first is None or case[role] is None:
        return case
    if isinstance(kind, kinds.Letters):
        return {role: "".join(str(sorted(case[role]).index(x) + 1) for x in case[role])}
    if isinstance(kind, kinds.Trees):
        names = sorted((node.name for node in nodes(case[role])), key=str)
        return {role: _renamed_tree(lambda v: names.index(v) + first, case[role])}
    return kinds.renamed_graph(case, topic.inputs, {v: i for i, v in enumerate(case[role], first)})


def _renamed_tree(new: Any, tree: Any) -> Any:
    return tree and Tree(
        new(tree.name), _renamed_tree(new, tree.left), _renamed_tree(new, tree.right)
    )


def traits_of(topic: Topic, case: Case) -> set[str]:
    """Name a case's traits, such as one-way edges, that some code may not expect."""
    found = set()
    for role, value in case.items():
        tests: dict[str, Any] = {}
        match topic.inputs.get(role):
            case kinds.Graphs(directed=directed):
                weights = (weight(value, *edge) for edge in edges_of(value))
                tests["one-way edges"] = not directed and not is_undirected(value)
                tests["an edge of weight 0"] = 0 in weights
            case kinds.Heuristics():
                tests["a heuristic that is not consistent"] = not is_consistent(case)
            case kinds.Mazes():
                ends = {value.start, value.goal}
                tests["a wall on the start or the goal"] = not ends <= set(value.graph)
                tests["a grid that is not square"] = value._plan.rows != value._plan.columns
            case kinds.Games() if isinstance(value, GameTree):
                tests["min to move first"] = root_of(value)
                tests["unequal chances"] = len(set(value._chances.values())) > 1
                tests["turns for min beside chance"] = {"min", "chance"} <= {*value._levels}
            case kinds.Sudokus():
                tests[f"a grid of {len(value)} by {len(value)}"] = True
            case kinds.Items() | kinds.Letters() | kinds.Trees():
                tests["an empty input"] = not value
        found |= {trait for trait, holds in tests.items() if holds}
    return found


def is_consistent(case: Case) -> bool:
    """Return whether a case's heuristic never drops by more than an edge's weight."""
    graph, h = case["graph"], case["heuristic"]
    return all(h[v] <= graph[v][w] + h[w] + 1e-9 for v in graph for w in graph[v])
