"""A game written out as its tree."""

import ast
from numbers import Real
from string import ascii_uppercase
from typing import Any

from graphgames.support.errors import InputError
from graphgames.support.text import brief, is_hashable, shorten

Path = tuple[int, ...]
DEEPEST, MOST_NODES = 100, 1_000_000
_HOW = "Write nested lists of numbers, such as [[6, 8], [6, 1]]."


class GameTree:
    """A list is a choice, and a number is the first player's score. The players take turns.

    A move is a place in a list, counted from 0, and a state is the tuple of the moves so far.
    """

    start: Path = ()

    def __init__(self, tree: Any) -> None:
        self._branches: dict[Path, int] = {}
        self._leaves: dict[Path, Any] = {}
        self._names: dict[Path, str] = {}
        level: list[tuple[Path, Any]] = [((), _parsed(tree) if isinstance(tree, str) else tree)]
        for path, node in level:  # which grows, level by level
            if len(path) > DEEPEST or len(level) > MOST_NODES:
                raise InputError(
                    f"A GameTree holds {MOST_NODES:,} nodes, up to {DEEPEST} moves deep. "
                    "Write a bigger game as a class with start, moves, after and score."
                )
            node = node.tolist() if hasattr(node, "tolist") else node
            if isinstance(node, list | tuple) and node:
                laps, letter = divmod(len(self._names), len(ascii_uppercase))
                self._names[path] = f"{ascii_uppercase[letter]}{laps or ''}"
                self._branches[path] = len(node)
                level += [((*path, move), child) for move, child in enumerate(node)]
            elif isinstance(node, Real) and not isinstance(node, bool) and node == node:
                self._leaves[path] = node
            else:
                place = "".join(f"[{move}]" for move in path)
                raise InputError(
                    f"tree{place} is {shorten(repr(node), 40)}, which is neither a score nor "
                    f"a list of moves. {_HOW}"
                )

    def moves(self, state: Path) -> range:
        return range(self._branches.get(state, 0))

    def after(self, state: Path, move: int) -> Path:
        if move not in (moves := self.moves(state)):
            fix = f"Its moves are 0 to {moves[-1]}." if moves else "The game is over."
            raise InputError(f"{move!r} is not a move from {state}. {fix}")
        return (*state, move)

    def score(self, state: Path) -> Any:
        if state not in self._leaves:
            return None
        return -self._leaves[state] if self._turn(state) else self._leaves[state]

    def _turn(self, state: Path) -> int:
        return len(state) % 2

    def _name(self, state: Path) -> str:
        return self._names.get(state) or brief(self._leaves[state])

    def _checked(self, state: Any) -> Any:
        if not is_hashable(state) or not (state in self._branches or state in self._leaves):
            raise InputError(
                f"{brief(state)} is not a state of this tree. Give the moves that lead to one, "
                "counted from 0, as in state=(0,)."
            )
        return state

    def _text(self, path: Path = ()) -> str:
        if path in self._leaves:
            return str(self._leaves[path]).replace("inf", "1e999")
        return f"[{', '.join(self._text((*path, move)) for move in self.moves(path))}]"

    def __repr__(self) -> str:
        return f"GameTree({self._text()})"


def _parsed(text: str) -> Any:
    try:
        return ast.literal_eval(text.strip().replace("−", "-").replace("–", "-"))
    except SyntaxError as error:
        cause = f"{error.msg.partition('.')[0]}, at character {error.offset or 1}"
    except (ValueError, TypeError, RecursionError, MemoryError):
        cause = "it has something other than numbers, commas and brackets, or lacks a comma"
    raise InputError(f'Cannot read the tree "{shorten(text, 50)}": {cause}. {_HOW}')
