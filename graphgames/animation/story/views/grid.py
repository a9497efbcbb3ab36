"""A table whose cells change: in how they are marked, in what they say, or both."""

from collections.abc import Iterator, Sequence
from itertools import product

from graphgames.animation.drawing.grid_panel import grid_panel
from graphgames.animation.drawing.scene import Panel
from graphgames.animation.story.step_log import Part, StepLog
from graphgames.support.text import brief


class CellPart(Part):
    __slots__ = ()

    def write(self, value: object) -> None:
        self.log.set(("entry", *self.key[1:]), brief(value))


class GridView:
    """A table whose cells change. One may be marked "chosen", "cheapest", "out" or "best"."""

    def __init__(
        self,
        log: StepLog,
        rows: Sequence[str],
        columns: Sequence[str],
        fixed: Sequence[Sequence[object]] = (),
    ) -> None:
        """Give `fixed` values for cells that are only marked. Other cells begin empty."""
        self.log, self.rows, self.columns, self.fixed = log, rows, columns, fixed

    def cell(self, row: int, column: int) -> CellPart:
        return CellPart(self.log, "cell", row, column)

    def places(self) -> Iterator[tuple[int, int]]:
        return product(range(len(self.rows)), range(len(self.columns)))

    def panel(self, title: str, row_noun: str = "Row", column_noun: str = "column") -> Panel:
        """Draw the table. The nouns are for a screen reader."""
        if self.fixed:
            texts = {(r, c): brief(self.fixed[r][c]) for r, c in self.places()}
        else:
            texts = {at: self.log.longest.get(("entry", *at), "") for at in self.places()}
        panel = grid_panel(title, self.rows, self.columns, texts, are_fixed=bool(self.fixed))
        named = zip(self.rows, self.fixed, strict=False)
        panel.about = " ".join(f"{row_noun} {row}: {brief(values)}." for row, values in named)
        panel.parts = {
            (kind, r, c): f"{self.rows[r]} in {column_noun} {self.columns[c]}"
            for kind in ("cell", "entry")
            for r, c in self.places()
        }
        return panel
