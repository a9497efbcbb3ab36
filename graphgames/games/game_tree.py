"""A game written out as its tree, in nested lists or as text with names."""

import ast
import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import count, pairwise
from numbers import Real
from string import ascii_uppercase
from typing import Any, NamedTuple

from graphgames.support.errors import InputError
from graphgames.support.text import brief, is_hashable, shorten

DEEPEST = 100
_NUMBER = r"[-+]?(?:\d{1,30}/[1-9]\d{0,30}|(?:\d{1,30}\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?|inf|∞)"
_CHANCE = re.compile(r"\s*(\d{1,30}/[1-9]\d{0,30}|\d{0,30}\.?\d{1,30}%?)\s*:")
_OPENING = re.compile(r"\s*([^\s,;:=()[\]]*)\s*([(\[])")
_LEAF = re.compile(rf"\s*(?:([^\s,;:=()[\]]+)\s*[:=]\s*)?({_NUMBER})(?=[\s,;)\]]|$)")
_BETWEEN = re.compile(r"[\s,;]*")
_HOW_WITH_NAMES = 'Write it as in "A(B(3,12,8),C(2,4,6))", or as nested lists.'

Path = tuple[int, ...]
MOST_NODES = 1_000_000
PLAYERS = ("max", "min", "chance")
_HOW = "Write nested lists of numbers, such as [[6, 8], [6, 1]]."


class TypedNode(NamedTuple):
    """A node of a typed tree. `content` is its children or its score, as `typed`."""

    content: Any
    name: str = ""
    chance: Fraction | None = None  # of the move that leads to it
    typed: str = ""

    @property
    def is_bare(self) -> bool:
        return not self.name and self.chance is None


def _parse_named(text: str) -> TypedNode:
    """Read a tree with names or probabilities, such as "A(B(3,12,8),C(1/3:2,2/3:E=4))"."""
    text = text.strip().replace("−", "-").replace("–", "-")

    def error(at: int, cause: str) -> InputError:
        place = f'at "{shorten(text[at:].strip(), 16)}"' if text[at:].strip() else "at its end"
        return InputError(
            f'Cannot read the tree "{shorten(text, 50)}": {place}, {cause}. {_HOW_WITH_NAMES}'
        )

    def node(at: int, depth: int) -> tuple[TypedNode, int]:
        chance = None
        if found := _CHANCE.match(text, at):
            chance = Fraction(found[1].rstrip("%")) / (100 if found[1].endswith("%") else 1)
            at = found.end()
        if found := _LEAF.match(text, at):
            return TypedNode(_number(found[2]), found[1] or "", chance, found[2]), found.end()
        if not (found := _OPENING.match(text, at)):
            raise error(at, "there should be a score, or a name and a bracket")
        if depth == DEEPEST:
            raise error(at, f"it goes over {DEEPEST} moves deep")
        children, at, closing = [], found.end(), ")" if found[2] == "(" else "]"
        while not text.startswith(closing, at):
            if text[at : at + 1] in ")]":
                raise error(at, f'a "{closing}" is missing')
            child, at = node(at, depth + 1)
            children.append(child)
            at = _BETWEEN.match(text, at).end()  # type: ignore[union-attr]
        if not children:
            raise error(found.start(), "a node has no moves")
        is_tuple = closing == ")" and not found[1]
        return TypedNode(tuple(children) if is_tuple else children, found[1], chance), at + 1

    root, end = node(0, 0)
    if end < len(text):
        raise error(end, "the tree has ended already")
    return root


def _number(text: str) -> Any:
    if "/" in text:
        return Fraction(text)
    return int(text) if text.lstrip("+-").isdigit() else float(text.replace("∞", "inf"))


class GameTree:
    """A game written as its tree. A list is a choice, and a number is the first player's score.

    The players take turns. Text may name the nodes, as in "A(B(3,12),C(2,E=4))". `levels`, such as
    "max chance min", repeats down the tree, and then a number is max's score. Under chance, moves
    are equally likely unless they are written as in "C(0.9:2,0.1:30)".

    A move is a place in a list, counted from 0, and a state is the tuple of the moves so far.
    """

    start: Path = ()

    def __init__(self, tree: Any, *, levels: str | Sequence[str] | None = None) -> None:
        self._levels = _players(levels)
        self._branches: dict[Path, int] = {}
        self._leaves: dict[Path, Any] = {}
        self._names: dict[Path, str] = {}
        self._typed: dict[Path, str] = {}
        self._chances: dict[Path, Fraction] = {}
        level: list[tuple[Path, Any]] = [((), _parsed(tree) if isinstance(tree, str) else tree)]
        for path, node in level:  # which grows, level by level
            if len(path) > DEEPEST or len(level) > MOST_NODES:
                raise InputError(
                    f"A GameTree holds {MOST_NODES:,} nodes, up to {DEEPEST} moves deep. "
                    "Write a bigger game as a class with start, moves, after and score."
                )
            node = self._unwrapped(path, node)
            if isinstance(node, list | tuple) and node:
                if isinstance(node, list):
                    _refuse_several_scores(path, node)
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
        self._own_names = dict(self._names)
        self._name_the_rest()
        self._check_chances()

    def _unwrapped(self, path: Path, node: Any) -> Any:
        """Return a node's children or score, and keep any name or probability that it has."""
        if not isinstance(node, TypedNode):
            return node.tolist() if hasattr(node, "tolist") else node
        if node.name:
            self._names[path] = node.name
        if node.typed:
            self._typed[path] = node.typed
        if node.chance is not None:
            self._chances[path] = node.chance
        return node.content

    def _name_the_rest(self) -> None:
        taken = Counter(self._names.values())
        if twice := [name for name in taken if taken[name] > 1]:
            raise InputError(f"Two nodes are called {twice[0]}. Give each a name of its own.")
        letters = (f"{letter}{laps or ''}" for laps in count() for letter in ascii_uppercase)
        spare = (name for name in letters if name not in taken)
        self._names |= {path: next(spare) for path in self._branches if path not in self._names}

    def _check_chances(self) -> None:
        """Check each node's probabilities, and scale rounded ones such as 0.33 to add up to 1."""
        for path in {path[:-1] for path in self._chances}:
            moves = [(*path, move) for move in self.moves(path)]
            if self._player(path) != "chance" and (self._levels or not self._turn(path)):
                raise InputError(
                    f"The moves from {self._name(path)} have probabilities, but it is not on a "
                    'chance level. Say which are, as in levels="max chance".'
                )
            total = sum(self._chances.get(move, 0) for move in moves)
            if not all(move in self._chances for move in moves) or abs(float(total) - 1) > 0.011:
                raise InputError(
                    f"The probabilities at {self._name(path)} add up to {float(total):g}. Give "
                    "each of its moves one, and make them add up to 1."
                )
            self._chances |= {move: self._chances[move] / total for move in moves}
        if self._chances and not self._levels:
            self._levels = ("max", "chance")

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

    def _player(self, state: Path) -> str:
        levels = self._levels or PLAYERS[:2]
        return levels[len(state) % len(levels)]

    def _turn(self, state: Path) -> int:
        return int(self._player(state) == "min")

    @property
    def _takes_turns(self) -> bool:
        pairs = pairwise([*self._levels, *self._levels[:1]])
        return all({*pair} == {"max", "min"} for pair in pairs)

    def _name(self, state: Path) -> str:
        """Return a node's label. A leaf's score is written as it was typed."""
        if state not in self._leaves:
            return self._names[state]
        score = self._typed.get(state) or brief(self._leaves[state])
        return f"{self._names[state]}={score}" if state in self._names else score

    def _checked(self, state: Any) -> Any:
        if not is_hashable(state) or not (state in self._branches or state in self._leaves):
            raise InputError(
                f"{brief(state)} is not a state of this tree. Give the moves that lead to one, "
                "counted from 0, as in state=(0,)."
            )
        return state

    def _text(self, path: Path = ()) -> str:
        name, chance = self._own_names.get(path, ""), self._chances.get(path)
        before = ""
        if chance is not None:
            before = f"{float(chance):g}:" if 100 % chance.denominator == 0 else f"{chance}:"
        if path in self._leaves:
            score = self._typed.get(path) or str(self._leaves[path]).replace("inf", "1e999")
            return f"{before}{name}{'=' if name else ''}{score}"
        children = ", ".join(self._text((*path, move)) for move in self.moves(path))
        return f"{before}{name}({children})" if name else f"{before}[{children}]"

    def __repr__(self) -> str:
        text = self._text()
        levels = f', levels="{" ".join(self._levels)}"' if self._levels else ""
        return f"GameTree({repr(text) if _needs_our_parser(text) else text}{levels})"


def _refuse_several_scores(path: Path, children: list[Any]) -> None:
    """Raise at a leaf such as (1, 2, 3), which is how books give each player a score."""
    for move, child in enumerate(children):
        parts = child.content if isinstance(child, TypedNode) else child
        if isinstance(parts, tuple) and len(parts) > 1:
            scores = [
                part.content if isinstance(part, TypedNode) and part.is_bare else part
                for part in parts
            ]
            if all(isinstance(score, Real) for score in scores):
                place = "".join(f"[{step}]" for step in (*path, move))
                raise InputError(
                    f"tree{place} is {brief(tuple(scores))}, which could be a score for each "
                    "player, but a leaf holds one number. Keep only the first player's score, or "
                    f"write {brief(scores)} if it is a choice between moves."
                )


def _players(levels: object) -> tuple[str, ...]:
    if levels is None:
        return ()
    words = re.findall(r"\w+", levels) if isinstance(levels, str) else levels
    found = tuple(str(w).lower() for w in words) if isinstance(words, list | tuple) else ()
    if not found or not {*found} <= {*PLAYERS}:
        raise InputError(
            f"levels is {brief(levels)}. List max, min and chance from the root down, "
            'as in "max min".'
        )
    return found


def _needs_our_parser(text: str) -> bool:
    """Return whether Python would refuse or change the text, as with names, 1/3 or 2.50."""
    is_python = re.fullmatch(r"(?:[-−–+\d\s,.()[\]_]|(?<=[\d.])[eE](?=[-+]?\d))*+", text)
    return not is_python or bool(re.search(r"\.\d*0\b|\d[ \t]*\(|\d\s+[-−]?\d|\+", text))


def _parsed(text: str) -> Any:
    if _needs_our_parser(text) and "#" not in text:
        return _parse_named(text)
    try:
        return ast.literal_eval(text.strip().replace("−", "-").replace("–", "-"))
    except SyntaxError as error:
        cause = f"{error.msg.partition('.')[0]}, at character {error.offset or 1}"
    except (ValueError, TypeError, RecursionError, MemoryError):
        cause = "it has something other than numbers, commas and brackets, or lacks a comma"
    raise InputError(f'Cannot read the tree "{shorten(text, 50)}": {cause}. {_HOW}')
