"""A table of numbers to edit: a knapsack's items, or a cost matrix."""

from string import ascii_lowercase
from typing import Any

import ipywidgets as widgets
import traitlets

from graphgames.errors import InputError
from graphgames.inputs import numbers
from graphgames.inputs.sheet import parse_number

MOST_COLUMNS, MOST_ROWS = 100, len(ascii_lowercase)


class Table(widgets.HBox, widgets.ValueWidget):
    """`value` holds the text of every cell. Items stand side by side, weights over values."""

    value: Any = traitlets.List()

    def __init__(self, given: object, is_items: bool) -> None:
        self.is_items = is_items
        rows: Any = numbers.costs(given) if not is_items else numbers.items(given, repeat=False)
        if is_items:
            rows = [[item[i] for item in rows] for i in (0, 1)]
        if len(rows) > MOST_ROWS or len(rows[0]) > MOST_COLUMNS:
            raise InputError(
                f"A table holds {MOST_ROWS} rows and {MOST_COLUMNS} columns. To explore with more, "
                "pass them as ipywidgets.fixed(...)."
            )
        self.cells: list[list[Any]] = []
        self.headings: dict[str, Any] = {}
        self.grid = widgets.GridBox(layout={"grid_gap": "2px", "overflow": "auto"})
        nouns = {"item": (0, 1)} if is_items else {"worker": (1, 0), "job": (0, 1)}
        buttons = [
            self._button(noun, *change, sign) for noun, change in nouns.items() for sign in (1, -1)
        ]
        layout = {"grid_template_columns": "auto auto", "align_content": "flex-end", "flex": "none"}
        super().__init__(
            [self.grid, widgets.GridBox(buttons, layout=layout)], layout={"max_width": "100%"}
        )
        self._lay_out([[_text(number) for number in row] for row in rows])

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

    def _button(self, noun: str, rows: int, columns: int, sign: int) -> Any:
        button = widgets.Button(
            description=f"{'+' if sign > 0 else '−'} {noun}", layout={"width": "auto"}
        )
        button.on_click(lambda _: self._resize(sign * rows, sign * columns))
        return button

    def _resize(self, more_rows: int, more_columns: int) -> None:
        """A new worker brings a job if there is none to spare. New cells copy their neighbours."""
        height = min(max(len(self.value) + more_rows, 1), MOST_ROWS)
        width = min(max(len(self.value[0]) + more_columns, 1), MOST_COLUMNS)
        if not self.is_items:
            height, width = (
                (height, max(width, height)) if more_rows else (min(height, width), width)
            )
        rows = [(row + (row[-1:] or ["1"]) * width)[:width] for row in self.value]
        self._lay_out((rows + rows[-1:])[:height])

    def _lay_out(self, texts: list[list[str]]) -> None:
        for old in (cell for row in self.cells for cell in row):
            for widget in (old.layout, old.style, old):
                widget.close()
        layout = {"width": "54px", "margin": "0"}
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
                cell.observe(self._edited, "value")
        self.grid.layout.grid_template_columns = "auto" + " 54px" * len(tops)
        self.grid.children = children
        self._edited()

    def _heading(self, text: str) -> Any:
        if text not in self.headings:
            self.headings[text] = widgets.Label(text, layout={"margin": "0 2px"})
        return self.headings[text]

    def _edited(self, _change: object = None) -> None:
        self.value = [[cell.value for cell in row] for row in self.cells]


def _text(number: Any) -> str:
    return str(number if isinstance(number, int) else float(number))
