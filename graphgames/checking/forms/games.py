"""The ways to hand over a game tree to code that speaks of max and min."""

from collections.abc import Iterator
from math import inf
from typing import Any, SupportsIndex

from graphgames.checking.forms.filler import Filler, Input, constant
from graphgames.games.game_tree import GameTree, Path
from graphgames.inputs.kinds import Case

NODE = r"node|root|tree|game_?tree|position|pos|state|game|n"
IS_MAX = r"\w*max\w*|\w*turn|player|is_?\w+"
LARGEST_SCORE = 99  # such code often lets a round number stand for infinity


class _Branch(list[Any]):
    """A list of subtrees, which has the game score each leaf as it is taken out."""

    def __init__(self, game: GameTree, paths: list[Path], items: list[Any]) -> None:
        super().__init__(items)
        self.game, self.paths = game, paths

    def __iter__(self) -> Iterator[Any]:
        return (self[i] for i in range(len(self)))

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        if not isinstance(index, slice):
            self.game.score(self.paths[index])
        return super().__getitem__(index)


class _GameNode:
    def __init__(self, game: GameTree, path: Path = ()) -> None:
        self._game, self._path, self.name = game, path, game._name(path)
        self.children = [_GameNode(game, (*path, move)) for move in game.moves(path)]

    @property
    def value(self) -> Any:
        self._game.score(self._path)
        return self._game._leaves.get(self._path)

    val = score = utility = data = value


def _nested(game: GameTree, path: Path = ()) -> Any:
    if path in game._leaves:
        return game._leaves[path]
    paths = [(*path, move) for move in game.moves(path)]
    return _Branch(game, paths, [_nested(game, below) for below in paths])


def _leaves(game: GameTree) -> Any:
    paths = sorted(game._leaves)
    vars(game)["enough_to_prune"] = len(paths)  # since code that takes these can take no more
    return _Branch(game, paths, [game._leaves[path] for path in paths])


def _height(game: GameTree) -> int:
    return max(map(len, game._leaves))


def game_fillers(role: str, of_trees: bool) -> Iterator[Filler]:
    def is_plain(case: Case) -> bool:
        return len(case) == 1 and all(abs(x) < LARGEST_SCORE for x in case[role]._leaves.values())

    def is_three_levels_of_two(case: Case) -> bool:
        leaves = case[role]._leaves
        is_full = len(leaves) == 8 and all(len(p) == 3 and max(p) < 2 for p in leaves)
        return is_plain(case) and is_full

    yield Filler(role, "a game", lambda case: case[role], r"game", may_be_changed=False)
    if not of_trees:
        return
    tree = Input(role)
    yield tree.form("nested lists", _nested, NODE, 0.2, fits=is_plain)
    yield tree.form("nodes with children and a value", _GameNode, NODE, 0.4, fits=is_plain)
    words, names = "the leaves of a full binary tree", r"scores|values|leaves|arr"
    yield tree.form(words, _leaves, names, 0.2, fits=is_three_levels_of_two, is_by_name=True)
    yield tree.helper("its height", _height, r"\w*depth|h|height|d|ply", 0.3, is_by_name=True)
    yield from max_and_min_helpers()


def max_and_min_helpers() -> Iterator[Filler]:
    yield constant("True", lambda: True, IS_MAX, 0.1)
    yield constant("0", int, r"\w*depth|d|\w*index|i|idx|level|ply", 0.2, is_by_name=True)
    yield constant("-∞", lambda: -inf, r"a|alpha|α", is_by_name=True)
    yield constant("∞", lambda: inf, r"b|beta|β", is_by_name=True)
