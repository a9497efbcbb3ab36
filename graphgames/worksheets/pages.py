"""Setting problems on pages, from estimates of their heights. All lengths are in millimetres."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from math import ceil

from graphgames.drawing.geometry import text_width

WIDTH, HEIGHT, HEADING = 176, 243, 13  # these fit both A4 and Letter
LINE, SMALL_LINE, TABLE_ROW = 5.0, 4.05, 8.4
LEAST_ROOM = 0.5  # of what a problem asks for. It also gets a share of what its page has left.
BESIDE = 40  # a problem that asks for more room than this has it beside its figure

Table = tuple[Sequence[str], dict[str, Sequence[str]]]


@dataclass
class Section:
    """A problem as it is printed. On a paper, its answers are blank."""

    number: int
    title: str
    task: str
    rule: str
    tables: list[Table]
    asks: dict[str, str]
    room: int
    cell: int  # the width of one in the tables
    figure: str = ""
    width: int = 0
    figure_height: float = 0

    @property
    def is_beside(self) -> bool:
        return self.room > BESIDE

    @property
    def space(self) -> int:
        """For the figure and the working."""
        figure, room = self.figure_height + 4 * bool(self.figure), self.room * LEAST_ROOM
        return ceil(max(figure, room) if self.is_beside else figure + room)

    @property
    def height(self) -> float:
        words = LINE * _lines(f"{self.task} {self.rule}", 3.3, WIDTH)
        tables = sum(3 + TABLE_ROW * (1 + len(rows)) for _, rows in self.tables)
        asks = (_lines(f"{k}: {v or '_' * 20}", 3.6, WIDTH) for k, v in self.asks.items())
        return 17 + words + self.space + tables + sum(5 + LINE * lines for lines in asks)


@dataclass
class Working:
    """Some of a key's steps, in two columns."""

    first: int
    steps: Sequence[tuple[str, str]]

    @property
    def height(self) -> float:
        heights = [*map(_step_height, self.steps)]
        return 5 + (sum(heights) + max(heights)) / 2


@dataclass
class Page:
    left: float
    blocks: list[Section | Working] = field(default_factory=list)


def paged(sections: list[Section], workings: list[list[tuple[str, str]]]) -> list[Page]:
    """A section is never split, but its working may be."""
    pages = [Page(HEIGHT - HEADING)]

    def place(block: Section | Working) -> None:
        if block.height > pages[-1].left and pages[-1].blocks:
            pages.append(Page(HEIGHT))
        pages[-1].blocks.append(block)
        pages[-1].left -= block.height

    for section, steps in zip(sections, workings, strict=True):
        place(section)
        done = 0
        while done < len(steps):
            room = pages[-1].left if pages[-1].left > 40 else HEIGHT
            heights = accumulate(map(_step_height, steps[done:]))
            fitting = max(1, sum(total <= 2 * (room - 15) for total in heights))
            place(Working(done + 1, steps[done : done + fitting]))
            done += fitting
    return pages


def tables(columns: Sequence[str], rows: dict[str, Sequence[str]]) -> Iterator[Table]:
    """As many as it takes to fit the width of the page."""
    each = max(1, int((WIDTH - 30) // cell_width(columns)))
    for start in range(0, len(columns) if rows else 0, each):
        part = slice(start, start + each)
        yield columns[part], {label: row[part] for label, row in rows.items()}


def cell_width(columns: Sequence[str]) -> int:
    """An answer may be the name of any column."""
    return ceil(max([11, *(4.5 + text_width(text, 3.6) for text in columns)]))


def _step_height(step: tuple[str, str]) -> float:
    return SMALL_LINE * _lines(" ".join(step), 2.9, 79)


def _lines(text: str, size: float, width: float) -> int:
    return max(1, ceil(text_width(text, size) / width))
