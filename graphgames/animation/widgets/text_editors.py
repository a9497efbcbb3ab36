"""The controls of `explore` that are one box of text: trees, game trees, letters, estimates."""

import ast
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import ipywidgets as widgets

from graphgames.algorithms import Node
from graphgames.animation.widgets.control import WHOLE_LABEL, Control
from graphgames.games.game_tree import GameTree
from graphgames.inputs import sudokus, trees
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.kinds import Games, Heuristics, Trees
from graphgames.inputs.kinds import heuristics as estimates
from graphgames.support.errors import InputError
from graphgames.support.text import brief, listed

_WIDE = {"flex": "1 1 420px", "width": "auto"}
_BRACKET = re.compile(r"[][(){}]")


class TreeEditor(Control):
    def __init__(self, label: str, given: Any) -> None:
        self.text = given.strip() if isinstance(given, str) else trees.write(given)
        self.original = trees.tree(given) if isinstance(given, str) else given
        options = {"description": label, "layout": _WIDE, "style": WHOLE_LABEL}
        super().__init__(widgets.Textarea(self.text, rows=1, placeholder="A(B(D,E),C)", **options))

    def read(self, earlier: dict[str, Any]) -> Any:
        return self.original if self.widget.value == self.text else trees.tree(self.widget.value)

    def code(self, value: Any, to_code: Callable[[Any], str]) -> str:
        return Trees().code(value)


class GameTreeEditor(Control):
    def __init__(self, label: str, tree: GameTree) -> None:
        self.levels = tree._levels or None
        super().__init__(
            widgets.Text(tree._text(), description=label, layout=_WIDE, style=WHOLE_LABEL)
        )

    def read(self, earlier: dict[str, Any]) -> GameTree:
        return GameTree(self.widget.value, levels=self.levels)

    def code(self, value: Any, to_code: Callable[[Any], str]) -> str:
        return Games().code(value)


class EstimatesEditor(Control):
    """A heuristic as text. Once the input has been edited, a node with no value gets 0."""

    def __init__(self, label: str, kind: Heuristics, given: Any) -> None:
        self.kind, self.original = kind, given
        self.table: dict[Node, float] = {}  # what the box says
        self.seen: tuple[str, list[Node]] | None = None  # the text and the nodes that last worked
        self.missing: list[Node] = []
        self.left_out: set[Node] = set()  # a cell may omit h for its start and its goal
        options = {"description": label, "layout": _WIDE, "style": WHOLE_LABEL}
        super().__init__(widgets.Textarea(estimates.write(given), rows=1, **options))

    def read(self, earlier: dict[str, Any]) -> Any:
        nodes = self._nodes(earlier)
        self.table = self.original
        if self.is_edited:
            self.table = estimates.parse(self.widget.value, [*self.original, *nodes])
        if self.seen is None or hasattr(self.table, "__missing__"):
            return self.table
        return {**self.table, **{v: 0 for v in nodes if v not in self.table}} or None

    def settle(self, inputs: dict[str, Any]) -> None:
        """Write 0 in the box for each new node, and remove the zeros of nodes that have gone."""
        nodes, ends = self._nodes(inputs), (inputs.get("start"), inputs[self.kind.goal])
        has_a_default = hasattr(self.table, "__missing__")
        missing = [] if has_a_default else [v for v in nodes if v not in self.table]
        if self.seen is None:
            self.left_out = {*missing}
        self.missing = [v for v in missing if not (v in self.left_out and v in ends)]
        text, known = self.widget.value, {*nodes, *self.original}
        is_being_typed = self.seen and text != self.seen[0] and nodes == self.seen[1]
        kept = {v: h for v, h in self.table.items() if h or v in known}
        if not is_being_typed and (self.missing or len(kept) < len(self.table)):
            self.widget.value = estimates.write(dict.fromkeys(self.missing, 0) | kept)
        self.seen = self.widget.value, nodes

    def note(self) -> str:
        return f"With no estimate given, h is 0 for {listed(self.missing)}." if self.missing else ""

    def _nodes(self, inputs: dict[str, Any]) -> list[Node]:
        """Return the graph's nodes. A graph that is given by a function cannot list them."""
        graph = inputs[self.kind.graph]
        return [] if callable(graph) else list(adjacency(graph))

    def code(self, value: Any, to_code: Callable[[Any], str]) -> str:
        return to_code(value)


class SudokuEditor(Control):
    def __init__(self, label: str, given: Any) -> None:
        text = sudokus.write(grid := sudokus.sudoku(given))
        options = {"description": label, "layout": {"width": "auto"}, "style": WHOLE_LABEL}
        super().__init__(widgets.Textarea(text, rows=len(grid), **options))

    def read(self, earlier: dict[str, Any]) -> str:
        return str(self.widget.value)

    def code(self, value: Any, to_code: Callable[[Any], str]) -> str:
        return repr(value)


class LettersEditor(Control):
    def __init__(self, label: str, letters: str) -> None:
        super().__init__(widgets.Text(letters, description=label, style=WHOLE_LABEL))

    def read(self, earlier: dict[str, Any]) -> str:
        """Return the letters, without any commas, spaces, quotes or brackets between them."""
        if not self.is_edited:
            return str(self.first_value)
        bare = re.sub(r"""[][{}()'"‘’“”]""", "", self.widget.value)
        parts = re.findall(r"[^\s,;]+", bare)
        if re.search(r"[,;]", bare) and (long := [part for part in parts if len(part) > 1]):
            raise InputError(
                f'"{brief(long[0])}" is more than one letter. Give each thing a letter of its own, '
                'as in "a, b, c" or "abc".'
            )
        return "".join(parts)


def is_literal(value: Any) -> bool:
    """Return whether a value can be read back from its repr."""
    try:
        return bool(_literal(repr(value)) == value)
    except InputError:
        return False


def _literal(text: str) -> Any:
    try:
        return ast.literal_eval(re.sub(r"(?<![\w'\"])inf\b", "1e999", text.strip()))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        raise InputError(
            f"Cannot read “{brief(text)}”. Write it as in Python, as in [3, 1, 2] or 7."
        ) from None


def _bare_list(text: str, has_words: bool) -> list[Any]:
    """Read a list that has no brackets, such as "3 1 2" or, if it may have words, "red, green"."""
    items = []
    for part in re.split(r"[,;]", text) if has_words and "," in text else re.split(r"[,;\s]", text):
        try:
            items += [_literal(part)] if part.strip() else []
        except InputError:
            if not has_words:
                raise
            items.append(part.strip().strip("'\"‘’“”"))
    return items


class LiteralEditor(Control):
    """A value as Python writes it. A string has no quotes, and a list needs no brackets."""

    def __init__(self, label: str, given: Any) -> None:
        self.label, self.given = label, given
        text = given if isinstance(given, str) else repr(given)
        layout = _WIDE if isinstance(given, list | tuple | dict | set) else {"width": "auto"}
        super().__init__(widgets.Text(text, description=label, layout=layout, style=WHOLE_LABEL))

    def read(self, earlier: dict[str, Any]) -> Any:
        text, expected = self.widget.value, type(self.given)
        if expected is str:
            return text
        if expected is list and not _BRACKET.search(text):
            return _bare_list(text, any(isinstance(item, str) for item in self.given))
        value = _literal(text)
        if type(value) is not expected and not {type(value), expected} <= {int, float}:
            raise InputError(
                f"{self.label} should be like {brief(self.given)}, not {brief(value)}."
            )
        return value

    def code(self, value: Any, to_code: Callable[[Any], str]) -> str:
        return repr(value)


class ColoursEditor(LiteralEditor):
    """A count, a list or a dict of colours, of which a list needs no brackets and no quotes."""

    def read(self, earlier: dict[str, Any]) -> Any:
        text = self.widget.value
        if ":" in text or text.strip().isdecimal():
            return _literal(text)
        with suppress(InputError):
            if isinstance(colours := _literal(text), list):
                return colours
        return _bare_list(_BRACKET.sub("", text), has_words=True)
