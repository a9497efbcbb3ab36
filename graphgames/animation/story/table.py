"""The trace table of a run: what a student would write down while working it by hand.

A story gives the table's `Layout`, and writes cells to its `Trace` as it tells the run. The `Table`
is put together only when someone asks for it. A cell that lists a queue, a stack or a frontier
comes from a `History`, so that recording it costs the same however long the list is.
"""

import html
import re
from collections.abc import Callable, Hashable, Mapping, Sized
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple
from unicodedata import combining, east_asian_width

from graphgames.support.text import count, whole_row

DASH = "–"  # in a cell that is known to be empty, whereas "" is not known yet
MAX_SHOWN, LAST_SHOWN = 40, 5  # rows
Cell = str | int | Callable[[], str]


@dataclass(frozen=True, repr=False)
class Table:
    """A trace table. Each row maps every column's heading to the text of its cell.

    The `note` says how to fill the table in, and gives away nothing of what is in it.
    """

    columns: list[str]
    rows: list[dict[str, str]]
    note: str = ""

    def _shown(self) -> tuple[list[list[str]], str]:
        """Return the cells to display, which leave out the middle of a long table, and a footer."""
        rows, footer = self.rows, self.note
        if len(rows) > MAX_SHOWN:
            gap = dict.fromkeys(self.columns, "…")
            rows = [*rows[: MAX_SHOWN - LAST_SHOWN], gap, *rows[-LAST_SHOWN:]]
            footer += f" This shows {MAX_SHOWN} of {count(len(self.rows), 'row')}; .rows has all."
        return [[row[column] for column in self.columns] for row in rows], footer.strip()

    def __repr__(self) -> str:
        rows, footer = self._shown()
        widths = [max(map(_width, column)) for column in zip(self.columns, *rows, strict=True)]
        lines = [
            "  ".join(cell + " " * (w - _width(cell)) for cell, w in zip(row, widths, strict=True))
            for row in (self.columns, ["-" * width for width in widths], *rows)
        ]
        return "\n".join([*map(str.rstrip, lines), "", footer]).rstrip()

    def _repr_html_(self) -> str:
        """Return a table with no colours of its own, so that it follows the notebook's theme."""
        rows, footer = self._shown()

        def line(tag: str, cells: list[str]) -> str:
            parts = (f'<{tag} style="{_style(c)}">{_as_html(c)}</{tag}>' for c in cells)
            return f"<tr>{''.join(parts)}</tr>"

        return (
            '<table class="gg-trace" style="margin-left: 0; table-layout: auto; font-size: 1em">'
            f"<thead>{line('th', self.columns)}</thead>"
            f"<tbody>{''.join(line('td', row) for row in rows)}</tbody></table>"
            f'<p style="max-width: 46em">{_as_html(footer)}</p>'
        )


def _style(cell: str) -> str:
    """Return a cell's CSS, which keeps an interval such as [4, 6] on one line."""
    is_interval = re.fullmatch(r"\[\S+, \S+\]", cell)
    return "text-align: left" + ("; white-space: nowrap" if is_interval else "")


def _width(text: str) -> int:
    """Return how many places the text takes in a fixed-width font."""
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def _as_html(text: str) -> str:
    """Escape the text. MathJax does not look for a formula whose delimiters are in other tags."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(text))


class Layout(NamedTuple):
    """The headings of a table, each under the name by which a story writes to it, and its note."""

    headings: Mapping[str, str]
    note: str


class Trace:
    """The cells that a story has written, each with the step that shows it."""

    def __init__(self, steps: Sized) -> None:
        self.layout: Layout | None = None
        self._steps = steps
        self._writes: list[tuple[int, Hashable, dict[str, Cell]]] = []

    def write(self, row: Hashable, /, **cells: Cell) -> None:
        """Fill in cells with the coming step. Rows are in the order of their first writes.

        A cell whose name the layout lacks is left out.
        """
        self._writes.append((len(self._steps), row, cells))

    def complete(self, /, **cells: Cell) -> None:
        """Add cells to the row that was written last, if any, as of the last step.

        This is for what is known to be final only when the run moves on, as a frontier is.
        """
        if self._writes:
            self._writes.append((len(self._steps) - 1, self._writes[-1][1], cells))

    def forget_untold(self) -> None:
        """Drop what was written for a step that will not come."""
        self._writes = [write for write in self._writes if write[0] < len(self._steps)]

    def table(self, steps: range) -> Table | None:
        """Return the rows that these steps write to, as they stand after the last of them."""
        if self.layout is None:
            return None
        rows: dict[Hashable, dict[str, Cell]] = {}
        wanted = set()
        for step, row, cells in self._writes:
            if step <= steps[-1]:
                rows.setdefault(row, {}).update(cells)
                if step >= steps[0]:
                    wanted.add(row)
        headings, note = self.layout
        texts = [
            {heading: _text(cells.get(column, "")) for column, heading in headings.items()}
            for row, cells in rows.items()
            if row in wanted
        ]
        return Table([*headings.values()], texts, note)


def _text(cell: Cell) -> str:
    return cell() if callable(cell) else str(cell)


class History:
    """A list that changes, such as a frontier, kept as its changes so that it can be replayed."""

    def __init__(self) -> None:
        self._changes: list[tuple[Hashable, str | None, Any]] = []
        self._replayed = 0  # how many changes have gone into `_items`
        self._items: dict[Hashable, tuple[Any, str]] = {}

    def add(self, key: Hashable, text: str, rank: Any = 0) -> None:
        """Add an item, in place of any with that key. Items are listed by rank, then by age."""
        self._changes.append((key, text, rank))

    def remove(self, key: Hashable) -> None:
        self._changes.append((key, None, None))

    def now(self) -> Cell:
        """Return a cell that lists the items as they are at this moment."""
        return partial(self._text_after, len(self._changes))

    def _text_after(self, changes: int) -> str:
        if changes < self._replayed:
            self._replayed, self._items = 0, {}
        for key, text, rank in self._changes[self._replayed : changes]:
            self._items.pop(key, None)
            if text is not None:
                self._items[key] = rank, text
        self._replayed, items = changes, [*self._items.values()]
        with suppress(TypeError):  # a search may never have had to compare two such names
            items = sorted(items, key=itemgetter(0))
        return whole_row(items, itemgetter(1)) or DASH
