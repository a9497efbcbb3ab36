"""The controls of `explore` that are one box of text: trees, game trees, letters, estimates."""

import ast
import re
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from graphgames.games.game_tree import GameTree
from graphgames.inputs import estimates, sudokus, trees
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.kinds import Estimates, Games, Trees
from graphgames.support.errors import InputError
from graphgames.support.text import brief
from graphgames.widgets.control import WHOLE_LABEL, Control

_WIDE = {"flex": "1 1 420px", "width": "auto"}


class TreeEditor(Control):
    def __init__(self, label: str, given: Any) -> None:
        self.text = given.strip() if isinstance(given, str) else trees.write(given)
        self.original = trees.tree(given) if isinstance(given, str) else given
        options = {"description": label, "layout": _WIDE, "style": WHOLE_LABEL}
        super().__init__(widgets.Textarea(self.text, rows=1, placeholder="A(B(D,E),C)", **options))

    def read(self, earlier: dict[str, Any]) -> Any:
        return self.original if self.widget.value == self.text else trees.tree(self.widget.value)

    def code(self, value: Any, spell: Callable[[Any], str]) -> str:
        return Trees().code(value)


class GameTreeEditor(Control):
    def __init__(self, label: str, tree: GameTree) -> None:
        self.levels = tree._levels or None
        super().__init__(
            widgets.Text(tree._text(), description=label, layout=_WIDE, style=WHOLE_LABEL)
        )

    def read(self, earlier: dict[str, Any]) -> GameTree:
        return GameTree(self.widget.value, levels=self.levels)

    def code(self, value: Any, spell: Callable[[Any], str]) -> str:
        return Games().code(value)


class EstimatesEditor(Control):
    def __init__(self, label: str, kind: Estimates, given: Any) -> None:
        self.kind, self.original = kind, given
        options = {"description": label, "layout": _WIDE, "style": WHOLE_LABEL}
        super().__init__(widgets.Textarea(estimates.write(given), rows=1, **options))

    def read(self, earlier: dict[str, Any]) -> Any:
        if not self.is_edited:
            return self.original
        graph = earlier[self.kind.graph]
        nodes = self.original if callable(graph) else adjacency(graph)
        return estimates.parse(self.widget.value, nodes) or None

    def code(self, value: Any, spell: Callable[[Any], str]) -> str:
        return spell(value)


class SudokuEditor(Control):
    def __init__(self, label: str, given: Any) -> None:
        text = sudokus.write(grid := sudokus.sudoku(given))
        options = {"description": label, "layout": {"width": "auto"}, "style": WHOLE_LABEL}
        super().__init__(widgets.Textarea(text, rows=len(grid), **options))

    def read(self, earlier: dict[str, Any]) -> str:
        return str(self.widget.value)

    def code(self, value: Any, spell: Callable[[Any], str]) -> str:
        return repr(value)


class LettersEditor(Control):
    def __init__(self, label: str, letters: str) -> None:
        super().__init__(widgets.Text(letters, description=label, style=WHOLE_LABEL))

    def read(self, earlier: dict[str, Any]) -> str:
        """Commas, spaces and a set's brackets only part the letters."""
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


class LiteralEditor(Control):
    """A value as Python writes it. A string has no quotes, and a list needs no brackets."""

    def __init__(self, label: str, given: Any) -> None:
        self.label, self.given = label, given
        text = given if isinstance(given, str) else repr(given)
        layout = _WIDE if isinstance(given, list | tuple | dict | set) else {"width": "auto"}
        super().__init__(widgets.Text(text, description=label, layout=layout, style=WHOLE_LABEL))

    def read(self, earlier: dict[str, Any]) -> Any:
        text, sort = self.widget.value, type(self.given)
        if sort is str:
            return text
        if sort is list and re.fullmatch(r"[-\d.,\s]*", text):
            text = f"[{', '.join(text.replace(',', ' ').split())}]"
        value = _literal(text)
        if type(value) is not sort and not {type(value), sort} <= {int, float}:
            raise InputError(
                f"{self.label} should be like {brief(self.given)}, not {brief(value)}."
            )
        return value

    def code(self, value: Any, spell: Callable[[Any], str]) -> str:
        return repr(value)
