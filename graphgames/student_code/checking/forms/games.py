"""The ways to hand over a game tree to code that speaks of max and min."""

from collections.abc import Iterator
from math import inf
from typing import Any, SupportsIndex

from graphgames.games.game_tree import GameTree, Path
from graphgames.games.referee import is_game
from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.forms.filler import Filler, FillersOf, constant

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
    more = {
        "read": lambda node, _: kind(_nested_from_nodes(node)),
        "fits": is_plain,
        "is_exact": False,
    }
    yield tree.form(
        "nodes with children and a value",
        lambda game: GameNode(game, root_of(game)),
        NODE,
        0.4,
        **more,
    )
    more = {
        "read": lambda value, _: kind(_from_leaves(value)),
        "fits": is_full,
        "standing": "named",
    }
    yield tree.form(
        "the leaves of a full binary tree",
        _Leaves,
        r"scores?|val\w*|v|lea[fv]\w*|terminal\w*|arr|nums|src|tree",
        0.2,
        **more,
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
