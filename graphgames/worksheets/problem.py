"""What a problem is made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from graphgames.drawing.scene import Scene
from graphgames.own_code.roles import known_topic
from graphgames.player.animate import told
from graphgames.support.errors import InputError
from graphgames.support.text import name, natural

Algorithm = Callable[..., Any]
Answers = dict[str, str | dict[str, str]]


class Run:
    """One call of an algorithm, told from start to end."""

    def __init__(self, algorithm: Algorithm, /, *args: Any, **kwargs: Any) -> None:
        self.topic = topic = known_topic(algorithm)
        self.case = topic.coerce(*args, **kwargs)
        self.given = topic.signature.bind(*args, **kwargs).arguments
        self.story = told(algorithm, *args, **kwargs)
        outcome = self.story.outcome
        if outcome.error:
            raise outcome.error
        if outcome.stopped:
            raise InputError(
                f"{topic.name} takes too many steps on this input for a problem that is worked by "
                "hand. Give a smaller one."
            )
        self.result, self.scene = outcome.result, self.story.scene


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
    facts: str = ""  # what the task says of the input, which is kept if the task is reworded
    unsaid: str = ""  # a part of the input that only its author can put into words
    typed: Mapping[str, str] | None = None  # for a quiz, if `asks` are too involved to type
    chosen_as: "Problem | None" = None  # if it restates one in another book's terms

    @property
    def length(self) -> int:
        """By which versions are matched."""
        return len((self.chosen_as or self).run.steps)

    @property
    def answers(self) -> Answers:
        rows = {k: dict(zip(self.columns, row, strict=True)) for k, row in self.rows.items()}
        return {**rows, **self.asks}

    @property
    def working(self) -> list[tuple[str, str]]:
        """The steps at which something changes or is decided, each as its reason and verdict."""
        *middle, last = self.run.steps[1:] or self.run.steps
        if self.moments:
            told = [step for step in middle if step.moment in self.moments]
        else:
            told = [step for step in middle if step.changes or step.verdict]
        return [(step.reason, step.verdict) for step in (*told, last)]


def posed(run: Run) -> Problem:
    """As its topic sets it."""
    assert run.topic.pose
    problem: Problem = run.topic.pose(run)
    return problem


def table(
    names: Iterable[Any], **rows: Mapping[Any, Any]
) -> tuple[Sequence[str], Mapping[str, Sequence[str]]]:
    """A problem's `columns` and `rows`. A cell with no value has a dash."""
    columns = sorted(names, key=natural)
    return [*map(name, columns)], {
        label: ["–" if row.get(v) is None else name(row[v]) for v in columns]
        for label, row in rows.items()
    }


def commas(items: Iterable[object]) -> str:
    return ", ".join(map(str, items)) or "none"


def in_order(items: Iterable[object]) -> str:
    return commas(sorted(items, key=natural))
