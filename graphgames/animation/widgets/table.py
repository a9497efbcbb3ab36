"""A table of numbers to edit: items with their weights and values, or a cost matrix."""

from collections.abc import Callable
from functools import partial
from string import ascii_lowercase
from typing import Any

import ipywidgets as widgets
import traitlets

from graphgames.animation.widgets.control import Control, make_button
from graphgames.animation.widgets.editor import MAX_UNDOS
from graphgames.inputs import numbers
from graphgames.inputs.delimited_text import parse_number
from graphgames.inputs.kinds import Costs, Items
from graphgames.support.errors import InputError

MAX_COLUMNS, MAX_ROWS = 100, len(ascii_lowercase)


class TableEditor(Control):
    """The control for a table of numbers: items with their weights and values, or a cost matrix."""

    def __init__(self, kind: Items | Costs, given: object) -> None:
        super().__init__(NumberGrid(given, isinstance(kind, Items), lambda by: self.set_aside(by)))
        self.kind = kind

    def read(self, earlier: dict[str, Any]) -> Any:
        return self.widget.numbers()

    @property
    def is_edited(self) -> bool:
        return bool(self.widget.value != self.first_value)

    def snapshot(self) -> Any:
        return self.widget.value

    def restore(self, snapshot: Any) -> None:
        self.widget.lay_out(snapshot)

    def code(self, value: Any, to_code: Callable[[Any], str]) -> str:
        return self.kind.code(value)


class NumberGrid(widgets.HBox, widgets.ValueWidget):
    """A grid of text boxes, whose `value` holds the text of every cell.

    Items stand side by side, with their weights over their values.
    """

    value: Any = traitlets.List()

    def __init__(self, given: object, is_items: bool, set_aside: Callable[[str], None]) -> None:
        """`set_aside` is called just before a button takes away cells that may have been typed."""
        self.is_items, self.set_aside = is_items, set_aside
        rows: Any = numbers.costs(given) if not is_items else numbers.items(given, repeat=False)
        if is_items:
            rows = [[item[i] for item in rows] for i in (0, 1)]
        if len(rows) > MAX_ROWS or len(rows[0]) > MAX_COLUMNS:
            raise InputError(
                f"A table holds {MAX_ROWS} rows and {MAX_COLUMNS} columns. To explore with more, "
                "pass them as ipywidgets.fixed(...)."
            )
        self.cells: list[list[Any]] = []
        self.headings: dict[str, Any] = {}
        self.grid = widgets.GridBox(layout={"grid_gap": "2px", "overflow": "auto"})
        self.history: list[list[list[str]]] = []  # earlier values, for Undo
        self.typing_in: object = None  # a run of changes to one cell is undone at once
        nouns = {"item": (0, 1)} if is_items else {"worker": (1, 0), "job": (0, 1)}
        self.resizers = {
            change: make_button(f"{mark} {noun}", partial(self._resize, *change))
            for noun, (down, across) in nouns.items()
            for mark, change in (("+", (down, across)), ("−", (-down, -across)))
        }
        self.undo = make_button("Undo", self._undo)
        layout = {"grid_template_columns": "auto auto", "align_content": "flex-end", "flex": "none"}
        buttons = widgets.GridBox([*self.resizers.values(), self.undo], layout=layout)
        super().__init__([self.grid, buttons], layout={"max_width": "100%"})
        self.add_class("gg-table")
        self._build([[_number_text(number) for number in row] for row in rows])

    def numbers(self) -> list[Any]:
        rows = [
            [self._number(text, r, c) for c, text in enumerate(row)]
            for r, row in enumerate(self.value)
        ]
        return list(zip(*rows, strict=True)) if self.is_items else rows

    def _number(self, text: str, row: int, column: int) -> float:
        number = parse_number(text)
        if number is None:
            found = f'is "{text}", which is not a number' if text.strip() else "is empty"
            raise InputError(
                f"The {self._cell_name(row, column)} {found}. Type a number such as 2.5."
            )
        return number

    def _cell_name(self, row: int, column: int) -> str:
        if self.is_items:
            return f"{self._row_name(row)} of item {column + 1}"
        return f"cost of worker {self._row_name(row)} for job {column}"

    def _row_name(self, row: int) -> str:
        return ("weight", "value")[row] if self.is_items else ascii_lowercase[row]

    def lay_out(self, texts: list[list[str]]) -> None:
        """Replace every cell, as one change that can be undone."""
        if texts != self.value:
            self._remember(None)
            self._build(texts)

    def _resize(self, more_rows: int, more_columns: int) -> None:
        """Add or remove a row or a column. New cells copy their neighbours."""
        height, width = len(self.value) + more_rows, len(self.value[0]) + more_columns
        if _can_hold(height, width):
            if more_rows + more_columns < 0:
                self.set_aside("shrink")
            rows = [(row + (row[-1:] or ["1"]))[:width] for row in self.value]
            self.lay_out((rows + rows[-1:])[:height])

    def _remember(self, cell: object) -> None:
        if cell is None or cell is not self.typing_in:
            self.history = [*self.history[-MAX_UNDOS:], self.value]
        self.typing_in = cell

    def _undo(self) -> None:
        if self.history:
            self.set_aside("undo")
            self.typing_in = None
            self._build(self.history.pop())

    def _build(self, texts: list[list[str]]) -> None:
        for old in (cell for row in self.cells for cell in row):
            for widget in (old.layout, old.style, old):
                widget.close()
        layout = {"width": "100%", "margin": "0"}
        self.cells = [
            [
                widgets.Text(text, tooltip=self._cell_name(r, c), layout=layout)
                for c, text in enumerate(row)
            ]
            for r, row in enumerate(texts)
        ]
        tops = [f"item {c + 1}" if self.is_items else f"job {c}" for c in range(len(texts[0]))]
        children = [self._heading(text) for text in ["", *tops]]
        for r, row in enumerate(self.cells):
            children += [self._heading(self._row_name(r)), *row]
            for cell in row:
                cell.observe(self._typed, "value")
        self.grid.children = children
        for (down, across), button in self.resizers.items():
            button.disabled = not _can_hold(len(texts) + down, len(tops) + across)
        self._read_cells()

    def _heading(self, text: str) -> Any:
        if text not in self.headings:
            self.headings[text] = widgets.Label(text, layout={"margin": "0 2px"})
        return self.headings[text]

    def _typed(self, change: Any) -> None:
        self._remember(change.owner)
        self._read_cells()

    def _read_cells(self) -> None:
        self.undo.disabled = not self.history
        self.value = [[cell.value for cell in row] for row in self.cells]
        longest = (max(map(len, column)) for column in zip(*self.value, strict=True))
        widths = (f"max(54px, {letters}ch + 22px)" for letters in longest)
        self.grid.layout.grid_template_columns = " ".join(["auto", *widths])


def _can_hold(rows: int, columns: int) -> bool:
    return 1 <= rows <= MAX_ROWS and 1 <= columns <= MAX_COLUMNS


def _number_text(number: Any) -> str:
    return str(number if isinstance(number, int) else float(number))
