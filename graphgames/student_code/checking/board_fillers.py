"""The fillers for a maze or a grid, a binary tree, and a game tree."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import permutations, product
from math import inf
from operator import attrgetter
from typing import Any, SupportsIndex

from graphgames.games.game_tree import GameTree, Path
from graphgames.games.referee import is_game
from graphgames.inputs.kinds import Case, Mazes
from graphgames.inputs.mazes import Maze, Plan
from graphgames.inputs.trees import Tree
from graphgames.student_code.checking.answers import of_type
from graphgames.student_code.checking.forms import Filler, FillersOf, Recipe, constant
from graphgames.student_code.checking.graph_fillers import COLLECTED, GOAL, SEEN, START
from graphgames.student_code.watching.tree import SIDES, sides_of
from graphgames.support.student_objects import fields_of
from graphgames.support.text import NAME_FIELDS

MAZE = r"\w*(maze|grid|board|mat|map|lab)\w*|m|a|arr|field"
# Floor and wall, and then the start and the goal if they are marked.
Signs = tuple[Any, ...]
_NUMBERS: list[Signs] = [(0, 1), (1, 0), (0, 1, 0, 2), (0, 1, 0, 9), (0, 1, 2, 3), (1, 0, 1, 9)]
_CHARACTERS: list[Signs] = [(".", "#"), (" ", "#"), ("0", "1"), ("1", "0"), (0, 1, "S", "E")]
_CHARACTERS += [(f, "#", s, g) for f in " ." for s, g in ("SE", "SG", "AB", "OX")]
_ROW, _COLUMN = r"x|r|i|y|row\w*", r"y|c|j|x|col\w*"
MOST_SIGNS = 4


def _grid(signs: Signs, is_turned: bool, maze: Maze) -> list[list[Any]]:
    rows, columns = range(maze._plan.rows), range(maze._plan.columns)
    marks = dict(zip((maze.start, maze.goal), signs[2:], strict=False))
    grid = [[marks.get((r, c), signs[(r, c) not in maze.graph]) for c in columns] for r in rows]
    return [list(column) for column in zip(*grid, strict=True)] if is_turned else grid


def _from_a_grid(signs: Signs, is_turned: bool, grid: Any, _case: Case) -> Maze:
    rows = list(zip(*grid, strict=True)) if is_turned else grid
    cells = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
    ends = [(0, 0), max(cells)]
    for end, mark in enumerate(signs[2:]):
        if mark != signs[0]:
            [ends[end]] = [cell for cell in cells if cells[cell] == mark]
    plan = Plan(len(rows), len(rows[0]), False, ends[0], ends[1])
    return Maze(plan, [(cell,) for cell in cells if cells[cell] == signs[1]])


def _with_an_end(role: str, end: str, axis: int | None, value: Any, case: Case) -> Maze:
    maze = case[role]
    cell = list(getattr(maze, end))
    cell[slice(None) if axis is None else axis] = value
    row, column = cell
    if type(row) is not int or type(column) is not int:
        raise TypeError
    return Maze(maze._plan._replace(**{end: (row, column)}), maze._walls)


def _zeros(maze: Maze) -> list[list[int]]:
    return [[0] * maze._plan.columns for _ in range(maze._plan.rows)]


def _is_a_grid(role: str, needs_two_ends: bool, case: Case) -> bool:
    plan = case[role]._plan
    return not plan.is_thin and (plan.start != plan.goal or not needs_two_ends)


def _likely_signs(samples: list[Any]) -> list[Signs]:
    """List the signs that code may expect, going by the characters that it mentions."""
    words = [x for sample in samples for x in (sample if type(sample) is tuple else [sample])]
    mentioned = {x for x in words if isinstance(x, str) and len(x) == 1}
    likely = [signs for signs in _CHARACTERS if mentioned.intersection(signs)]
    return likely if "#" in mentioned and 1 not in words else [*likely, *_NUMBERS]


def _shown_signs(samples: list[Any]) -> Iterator[Signs]:
    """Yield each meaning that the signs in some examples' grids could have."""
    grids = [
        Counter(sign for row in grid for sign in row if isinstance(sign, str | int))
        for grid in samples
        if isinstance(grid, list | tuple)
        and all(isinstance(row, list | tuple | str) for row in grid)
    ]
    signs: dict[Any, None] = dict.fromkeys(sign for grid in grids for sign in grid)
    if len(signs) == 1:  # no example has a wall
        signs[{0: 1, 1: 0, "0": "1", "1": "0"}.get(next(iter(signs)), "#")] = None
    for floor, wall, *marks in permutations(signs) if 2 <= len(signs) <= MOST_SIGNS else ():
        yield (floor, wall, floor, *marks) if len(marks) == 1 else (floor, wall, *marks)


def maze_fillers(
    role: str, kind: Mazes, samples: list[Any], are_examples: bool
) -> Iterator[Filler]:
    maze = FillersOf(role)
    more: Any = {"read": of_type(Maze), "is_exact": False, "standing": "course"}
    yield maze.form("a maze of the course", kind.copy, MAZE, **more)
    every_sign = list(_shown_signs(samples)) if are_examples else _likely_signs(samples)
    fits = {needs: partial(_is_a_grid, role, needs) for needs in (False, True)}
    for is_turned, (number, signs) in product({False, are_examples}, enumerate(every_sign)):
        shape = "a grid[y][x]" if is_turned else "a grid[row][column]"
        words, carried = f"{shape} with {signs[0]!r} for floor and {signs[1]!r} for wall", role
        if signs[2:]:
            words += f", {signs[2]!r} for the start and {signs[3]!r} for the goal"
            carried += "+goal" if signs[2] == signs[0] else "+start+goal"
        make, read = (partial(way, signs, is_turned) for way in (_grid, _from_a_grid))
        cost = 0.2 + 0.03 * number + is_turned
        is_a_grid = fits[len(signs) > 2 or not are_examples]
        yield maze.carrying(carried, words, make, MAZE, cost, read=read, fits=is_a_grid)
    yield from _ends(role)
    by_name = partial(maze.helper, standing="named")
    rows, columns = attrgetter("_plan.rows"), attrgetter("_plan.columns")
    yield by_name(
        "its side", rows, r"n|size", 0.1, fits=lambda c: c[role]._plan.rows == c[role]._plan.columns
    )
    yield by_name("its rows", rows, r"n|m|r|h|(n|num_?)?rows?|height", 0.2)
    yield by_name("its columns", columns, r"n|m|c|w|(n|num_?)?col(umn)?s?|width", 0.2)
    yield maze.helper("a grid of 0", _zeros, rf"sol\w*|{SEEN}|path|dist\w*", 0.3)
    yield constant("an empty set", set, SEEN, 0.1)
    yield constant("an empty list", list, f"{SEEN}|{COLLECTED}|sol\\w*", 0.2)
    yield constant("an empty string", str, r"path|moves?|cur\w*", 0.4, standing="named")


def _ends(role: str) -> Iterator[Filler]:
    maze = FillersOf(role)
    for end, names, first in (
        ("start", START, r"(s|start|src|cur\w*)?_?"),
        ("goal", GOAL, r"(e|end|d|dest|g|goal|t|target)_?"),
    ):
        cell, names = attrgetter(end), rf"{names}|pos\w*|entrance|exit"
        read = partial(_with_an_end, role, end, None)
        yield maze.carrying(end, f"the {end}'s cell", cell, names, read=read)
        for axis, word, letters in ((0, "row", _ROW), (1, "column", _COLUMN)):
            part = partial(lambda cell, axis, maze: cell(maze)[axis], cell, axis)
            words, names = f"the {end}'s {word}", f"{first}({letters})[012]?"
            more: Any = {"read": partial(_with_an_end, role, end, axis), "standing": "named"}
            yield maze.carrying(f"{end}.{axis}", words, part, names, 0.1, **more)


def is_where_expected(role: str, end: str, case: Case) -> bool:
    """Return whether the start is at the top left, or the goal at the bottom right."""
    plan = case[role]._plan
    corner = (0, 0) if end == "start" else (plan.rows - 1, plan.columns - 1)
    return bool(getattr(plan, end) == corner)


TREE = r"root\w*|\w*node|\w*tree|t|n|head|top|cur\w*|self"
_MARK = 7_919  # a value by which to see where a class keeps a node's value


class AnyNode:
    """A node that answers to all the usual names for its value and its children."""

    def __init__(self, tree: Any) -> None:
        children = [child and AnyNode(child) for child in (tree.left, tree.right)]
        vars(self).update(dict.fromkeys((*NAME_FIELDS, "v", "element"), tree.name), _tree=tree)
        for sides in SIDES:
            vars(self).update(zip(sides, children, strict=True))

    def __repr__(self) -> str:
        return str(vars(self)["name"])


def fields_of_a_node(kind: type) -> tuple[str, ...] | None:
    """Name a tree node's fields for its value and its children, or return None."""
    with suppress(Exception):
        node = kind(_MARK)
        value = next(name for name, x in fields_of(node).items() if x is _MARK)
        return value, *sides_of(node)  # type: ignore[misc]
    return None


def _recipe(kind: type, fields: tuple[str, ...], tree: Any) -> Recipe | None:
    if tree is None:
        return None
    children = zip(fields[1:], (tree.left, tree.right), strict=True)
    sides = {side: _recipe(kind, fields, child) for side, child in children if child}
    return Recipe(kind, [tree.name], attributes=sides)


def _from_nodes(kind: type, fields: tuple[str, ...], node: Any, case: Case) -> Tree | None:
    if node is None:
        return None
    if not isinstance(node, kind):
        raise TypeError
    value, left, right = (getattr(node, name) for name in fields)
    return Tree(value, *(_from_nodes(kind, fields, child, case) for child in (left, right)))


def _as_tuples(tree: Any) -> Any:
    return tree and (tree.name, _as_tuples(tree.left), _as_tuples(tree.right))


def _from_tuples(value: Any, case: Case) -> Tree | None:
    if value is None:
        return None
    name, left, right = value
    return Tree(name, _from_tuples(left, case), _from_tuples(right, case))


def binary_tree_fillers(role: str, samples: list[Any]) -> Iterator[Filler]:
    form = FillersOf(role).form
    read = partial(_from_nodes, Tree, ("name", "left", "right"))
    more: Any = {"read": read, "is_exact": False, "standing": "course"}
    yield form("a tree of the course", lambda tree: read(tree, {}), TREE, **more)
    kinds = dict.fromkeys(x if isinstance(x, type) else type(x) for x in samples if fields_of(x))
    for kind in kinds:
        if kind is not Tree and (fields := fields_of_a_node(kind)):
            words, make = f"a tree of {kind.__name__} objects", partial(_recipe, kind, fields)
            yield form(
                words, make, TREE, 0.1, read=partial(_from_nodes, kind, fields), is_exact=False
            )
    yield form("linked nodes", AnyNode, TREE, 0.2)
    yield form("(value, left, right) tuples", _as_tuples, TREE, 0.6, read=_from_tuples)
    yield constant("an empty list", list, f"{COLLECTED}|arr|vals|values|nodes")
    yield constant("an empty string", str, r"traversal|s|text|res\w*", 0.5, standing="named")
    yield constant("0", int, r"depth|level", 0.3, standing="named")


NODE = r"node|root|tree|game_?tree|position|pos|state|game|n"
IS_MAX = r"\w*max\w*|\w*turn|player|is_?\w+"
LARGEST_SCORE = 999  # such code often lets a round number stand for infinity
_VALUES = ("value", "val", "score", "utility", "data")


class _Leaves(list[Any]):
    """A list of a game tree's leaves, which tells the game about each one that is read."""

    def __init__(self, game: GameTree) -> None:
        self.game, self.paths = game, sorted(game._leaves)
        super().__init__(game._leaves[path] for path in self.paths)

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        if not isinstance(index, slice):
            self.game.score(self.paths[index])
        return super().__getitem__(index)


class GameNode:
    """A node of a game tree, which answers to the usual names for its value."""

    def __init__(self, game: GameTree, path: Path = ()) -> None:
        self._game, self._path, self.name = game, path, game._name(path)
        self.children = [GameNode(game, (*path, move)) for move in game.moves(path)]

    @property
    def value(self) -> Any:
        self._game.score(self._path)
        return self._game._leaves.get(self._path)

    val = score = utility = data = value


def _nested(game: GameTree, path: Path = ()) -> Any:
    if path in game._leaves:
        return game._leaves[path]
    return [_nested(game, (*path, move)) for move in game.moves(path)]


def for_min(game: GameTree) -> GameTree:
    """Return a game in which min moves first in this tree, after one forced move by max."""
    made = type(game)([_nested(game)])
    vars(made)["root"] = (0,)
    return made


def root_of(game: GameTree) -> Path:
    """Return the state that a function is given as the root of a tree."""
    return vars(game).get("root", ())  # type: ignore[no-any-return]


def _nested_from_nodes(node: Any) -> Any:
    if node.children:
        return [_nested_from_nodes(child) for child in node.children]
    return next(getattr(node, name) for name in _VALUES if hasattr(node, name))


def _from_leaves(leaves: Any) -> Any:
    half = len(leaves) // 2
    return [_from_leaves(leaves[:half]), _from_leaves(leaves[half:])] if half else leaves[0]


def _height(game: GameTree) -> int:
    return max(map(len, game._leaves)) - len(root_of(game))


def _a_game(value: Any, _case: Case) -> Any:
    if not is_game(value):
        raise TypeError
    return value


def game_fillers(role: str) -> Iterator[Filler]:
    more: Any = {"read": _a_game, "is_exact": False, "standing": "course"}
    yield FillersOf(role).form("a game", lambda game: game, r"game", **more)


def tree_fillers(role: str, kind: type[GameTree]) -> Iterator[Filler]:
    """Yield the forms of a tree of scores. An example's tree is made into a game of this kind."""

    def is_plain(case: Case) -> bool:
        is_a_tree = len(case) == 1 and isinstance(case[role], GameTree) and not case[role]._chances
        return is_a_tree and all(abs(x) < LARGEST_SCORE for x in case[role]._leaves.values())

    def is_full(case: Case) -> bool:
        """Return whether it has three levels of two, which is all that such code often takes."""
        leaves = case[role]._leaves if is_plain(case) else ()
        return len(leaves) == 8 and all(len(path) == 3 and max(path) < 2 for path in leaves)

    tree = FillersOf(role)
    more: Any = {"read": lambda value, _: kind([*value]), "fits": is_plain}
    yield tree.form("nested lists", lambda game: _nested(game, root_of(game)), NODE, 0.2, **more)
    yield tree.form(
        "nodes with children and a value",
        lambda game: GameNode(game, root_of(game)),
        NODE,
        0.4,
        read=lambda node, _: kind(_nested_from_nodes(node)),
        fits=is_plain,
        is_exact=False,
    )
    yield tree.form(
        "the leaves of a full binary tree",
        _Leaves,
        r"scores?|val\w*|v|lea[fv]\w*|terminal\w*|arr|nums|src|tree",
        0.2,
        read=lambda value, _: kind(_from_leaves(value)),
        fits=is_full,
        standing="named",
    )
    yield tree.helper("its height", _height, r"\w*depth|h|height|t?d|ply", 0.3, standing="named")
    more = {
        "read": lambda is_max, case: case[role] if is_max else for_min(case[role]),
        "fits": is_plain,
    }
    yield tree.helper("whether max is to move", lambda game: not root_of(game), IS_MAX, 0.1, **more)
    yield from max_and_min_helpers()


def max_and_min_helpers() -> Iterator[Filler]:
    yield constant(
        "0", int, r"\w*depth|c?d|\w*index|i|idx|level|ply|node|pos\w*", 0.2, standing="named"
    )
    yield constant("-∞", lambda: -inf, r"a|alpha|α", standing="named")
    yield constant("∞", lambda: inf, r"b|beta|β", standing="named")
