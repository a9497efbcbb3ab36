"""What a problem is made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from graphgames.drawing.scene import Scene

Algorithm = Callable[..., Any]


@dataclass
class Problem:
    """`run` is the recording from which the key takes its picture and its working."""

    title: str
    task: str
    rule: str  # which settles every tie, so that the answer is unique
    given: Scene | None
    run: Scene
    asks: Mapping[str, str]  # each prompt, and its answer
    columns: Sequence[str] = ()  # of a table to fill in
    rows: Mapping[str, Sequence[str]] = field(default_factory=dict)
    room: int = 55  # millimetres, for the working
    moments: Sequence[str] = ()  # the kinds of key moment that the key tells, if not every step

    @property
    def answers(self) -> str:
        return repr((self.asks, self.rows))

    @property
    def working(self) -> list[tuple[str, str]]:
        """The steps at which something changes or is decided, each as its reason and verdict."""
        *middle, last = self.run.steps[1:]
        told = (
            s
            for s in middle
            if (s.moment in self.moments if self.moments else s.changes or s.verdict)
        )
        return [(step.reason, step.verdict) for step in (*told, last)]


def table(
    names: Iterable[Any], **rows: Mapping[Any, Any]
) -> tuple[Sequence[str], Mapping[str, Sequence[str]]]:
    """A problem's `columns` and `rows`."""
    columns = sorted(names)
    return columns, {label: [str(row[v]) for v in columns] for label, row in rows.items()}


def commas(items: Iterable[object]) -> str:
    return ", ".join(map(str, items)) or "none"
