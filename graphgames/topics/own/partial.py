"""A reader's version of a backtracking search, in the picture of the course's.

The picture follows one variable, the partial solution. The captions are the line-by-line ones, so
they hold whatever the reader has changed.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations, product, takewhile
from typing import Any

from graphgames.drawing import problem_panels
from graphgames.drawing.scene import Key, Meaning, Panel
from graphgames.inputs import numbers
from graphgames.recording.calls import Call
from graphgames.recording.source import Statement
from graphgames.recording.variables import Change
from graphgames.support.text import brief
from graphgames.topics.assignment import Assign
from graphgames.topics.knapsack import load_keys
from graphgames.topics.own.code import OwnCode
from graphgames.topics.queens import Queens
from graphgames.topics.search_tree import SearchTree

Partial = tuple[Any, ...]


class OwnPartial(OwnCode):
    """It follows the course's `names`, or else the first list or tuple to hold just one choice."""

    names: tuple[str, ...] = ()

    def __init__(self, function: str) -> None:
        super().__init__(function)
        self.tree = SearchTree(self.board, self.links)
        self.nodes: dict[Partial, int] = {}
        self.followed: list[str] = []
        self.at: dict[Call, Partial] = {}
        self.keys: dict[Key, str] = {}  # those that show the partial solution now

    def partial(self, value: Sequence[Any], call: Call) -> Partial | None:
        """The choices that this value holds, if it can be a partial solution."""
        raise NotImplementedError

    def label(self, partial: Partial) -> str:
        raise NotImplementedError

    def picture(self, partial: Partial) -> dict[Key, str]:
        raise NotImplementedError

    def problem(self) -> Panel:
        raise NotImplementedError

    def noticed(self, call: Call, changes: list[Change], statement: Statement | None) -> None:
        touched = [
            *(c.name for c in changes),
            *(statement.targets if statement else call.variables),
        ]
        for name in dict.fromkeys(touched):
            value = call.variables.get(name)
            found = self.partial(value, call) if isinstance(value, list | tuple) else None
            if found is None:
                continue
            if name not in self.followed and (
                name in self.names or (len(found) == 1 and not self.followed)
            ):
                self.followed.append(name)
            if name in self.followed:
                self.at[call] = found
        holder: Call | None = call
        while holder and holder not in self.at:
            holder = holder.caller
        if self.followed:
            self._show(self.at[holder] if holder else ())

    def returned(self, call: Call, value: Any) -> None:
        super().returned(call, value)
        self.at.pop(call, None)

    def _show(self, partial: Partial) -> None:
        for length in range(len(partial) + 1) if partial not in self.nodes else ():
            if (start := partial[:length]) not in self.nodes:
                parent = self.nodes[start[:-1]] if start else None
                self.nodes[start] = self.tree.add(parent, self.label(start) if start else "start")
                self.is_key = "new node"
        self.tree.go(self.nodes[partial])
        self.lit.append(("bud", self.nodes[partial]))
        self._draw(self.picture(partial))

    def _draw(self, keys: dict[Key, str]) -> None:
        for key, value in (dict.fromkeys(self.keys, "") | keys).items():
            self.board.set(key, value)
        self.keys = keys

    def ending(self, result: Any) -> None:
        """Star what it returned, whether that is one solution, several, or inside a result."""
        parts = [result, *(result if isinstance(result, list | tuple) else ())]
        parts += [getattr(result, name, None) for name in ("items", "jobs")]
        found = []
        for part in (tuple(p) for p in parts if isinstance(p, list | tuple) and p):
            with suppress(TypeError):  # it holds a list
                found += [part] * (part in self.nodes)
        for partial in found:
            self.tree.solution(self.nodes[partial])
        if self.nodes:
            self.tree.close()
            self._draw(self.picture(found[0] if found else ()))
        super().ending(result)
        is_one = sum(isinstance(part, list | tuple) for part in parts[1:]) <= 1
        if found and (is_one or result in (found[0], [*found[0]])):
            self.board.steps[-1].verdict += " The picture shows it."

    def panels(self) -> list[Panel]:
        title = f"Values of {' and '.join(self.followed)}"
        return [self.problem(), *self.tree.panels(title)] if self.nodes else []

    def legend(self) -> list[Meaning]:
        return [
            Meaning("bud", "path", "its value now"),
            Meaning("bud", "done", "an earlier value"),
            Meaning("fold", "folded", "folded"),
            Meaning("star", "solution", "in the result"),
        ]


def _indexes(value: Sequence[Any], longest: int, width: int) -> Partial | None:
    """The whole numbers before any None or -1, which stand for choices not yet made."""
    chosen = tuple(takewhile(lambda i: i is not None and not (type(i) is int and i == -1), value))
    is_valid = len(value) <= longest and all(type(i) is int and 0 <= i < width for i in chosen)
    return chosen if is_valid else None


class OwnQueens(OwnPartial):
    names = ("columns",)

    def __init__(self, function: str, n: int) -> None:
        super().__init__(function)
        self.n = Queens(n).n

    def partial(self, value: Sequence[Any], call: Call) -> Partial | None:
        row = call.variables.get("row")
        if isinstance(value, list) and len(value) == self.n and type(row) is int:
            value = value[: row + (call.statement is not None)]  # the rest is left from earlier
        return _indexes(value, self.n, self.n)

    def label(self, partial: Partial) -> str:
        return str(partial[-1])

    def picture(self, partial: Partial) -> dict[Key, str]:
        pairs = combinations(enumerate(partial), 2)
        clashing = {queen for pair in pairs if problem_panels.attacks(*pair) for queen in pair}
        return {("queen", *q): "clash" if q in clashing else "on" for q in enumerate(partial)}

    def problem(self) -> Panel:
        return problem_panels.board(self.n)

    def legend(self) -> list[Meaning]:
        board = [
            Meaning("attacked", "", "attacked from above"),
            Meaning("queen", "clash", "a clash"),
        ]
        return [*board, *super().legend()]


class OwnKnapsack(OwnPartial):
    names = ("sack",)

    def __init__(self, function: str, items: Any, capacity: float) -> None:
        super().__init__(function)
        self.given, self.items = items, numbers.items(items, repeat=False)
        self.capacity = numbers.amount(capacity, "The capacity")

    def partial(self, value: Sequence[Any], call: Call) -> Partial | None:
        load = tuple(tuple(item) if isinstance(item, list | tuple) else None for item in value)
        return load if value is not self.given and all(i in self.items for i in load) else None

    def label(self, partial: Partial) -> str:
        return f"+{brief(partial[-1][0])}"

    def picture(self, partial: Partial) -> dict[Key, str]:
        return dict.fromkeys(load_keys("sack", partial), "sack")

    def problem(self) -> Panel:
        loads = [key for key in self.board.longest if key[0] == "load"]
        return problem_panels.sacks(self.capacity, loads, has_best=False)


class OwnAssign(OwnPartial):
    names = ("jobs", "child")

    def __init__(self, function: str, costs: Any) -> None:
        super().__init__(function)
        course = Assign(costs)
        self.costs, self.workers = course.costs, course.workers

    def partial(self, value: Sequence[Any], call: Call) -> Partial | None:
        return _indexes(value, len(self.costs), len(self.costs[0]))

    def label(self, partial: Partial) -> str:
        return f"{self.workers[len(partial) - 1]}→{partial[-1]}"

    def picture(self, partial: Partial) -> dict[Key, str]:
        rows = product(range(len(partial)), range(len(self.costs[0])))
        return {("cell", w, job): "chosen" if partial[w] == job else "out" for w, job in rows}

    def problem(self) -> Panel:
        return problem_panels.matrix(self.costs, self.workers)
