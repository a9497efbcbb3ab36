"""The calls of any function as a tree, with their arguments, results and repeats."""

from dataclasses import replace
from itertools import accumulate
from typing import Any

from graphgames.drawing.scene import Meaning, Scene
from graphgames.recording.calls import Call
from graphgames.story.step_log import StepLog
from graphgames.story.views.search_tree import SearchTreeView
from graphgames.support.text import brief, is_hashable, shorten

_PLAIN = (int, float, str, tuple, frozenset)
LEGEND = [
    Meaning("bud", "path", "on the stack"),
    Meaning("bud", "done", "returned"),
    Meaning("bud", "repeat", "repeated call"),
    Meaning("fold", "folded", "folded calls"),
]


class CallTree:
    """It has a log of its own, with a step for each of the story's."""

    def __init__(self, function: str) -> None:
        self.function, self.log = function, StepLog()
        self.tree = SearchTreeView(self.log, most=None)
        self.nodes: dict[Call, int] = {}
        self.names: list[tuple[str, str]] = []  # the function and the arguments of each node
        self.asked: set[tuple[str, tuple[Any, ...]]] = set()
        self.repeats = 0

    def add(self, call: Call, shared: object = None) -> bool:
        """Whether it repeats an earlier call. `shared`, such as the graph, is the same for all."""
        name, arguments = call.code.co_name, call.shown_arguments
        parent = self.nodes[call.caller] if call.caller else 0 if self.nodes else None
        self.nodes[call] = self.tree.add(parent, shorten(arguments or call.text, 14))
        self.names.append((name, arguments))
        given = call.arguments[1:] if call.code.co_varnames[:1] == ("self",) else call.arguments
        values = tuple(value for value in given if value is not shared or value is None)
        if not (values and all(isinstance(v, _PLAIN) for v in values) and is_hashable(values)):
            return False
        if (name, values) not in self.asked:
            self.asked.add((name, values))
            return False
        self.repeats += 1
        self.tree.rest(self.nodes[call], "repeat")
        return True

    def result(self, call: Call, value: Any) -> None:
        self.tree.note(self.nodes[call], shorten(brief(value), 10))

    def step(self, call: Call | None) -> None:
        node = None if call is None else self.nodes[call]
        self.tree.go(node)
        self.log.add_step("", light=[] if node is None else [self.tree.node(node)])

    def scene(self, told: Scene) -> Scene:
        """The story's scene, with this tree in place of its pictures."""
        while len(self.log.steps) < len(told.steps):
            self.log.add_step("")
        self.log.steps[:] = [
            replace(
                step,
                changes=mine.changes
                | {k: v for k, v in step.changes.items() if k in told.readouts},
                lit=mine.lit,
            )
            for step, mine in zip(told.steps, self.log.steps, strict=False)
        ]
        functions = {name for name, _ in self.names}
        for node, (name, arguments) in enumerate(self.names if len(functions) > 1 else ()):
            label = f"{_abbreviated(name, functions)}({shorten(arguments, 10)})"
            self.tree.buds[node] = self.tree.buds[node]._replace(label=label)
        has_tree = len(self.nodes) > 1
        panels = self.tree.panels("Calls, and their results", is_alone=True) if has_tree else []
        legend = self.log.used(LEGEND) if has_tree else []
        return replace(
            told, panels=panels, steps=self.log.steps, legend=legend, links=self.log.links
        )


def _abbreviated(name: str, names: set[str]) -> str:
    """The first words of a function's name, as many as tell it from the others."""
    starts = accumulate(name.split("_"), "{}_{}".format)
    clear = (s for s in starts if len(s) > 3 and sum(n.startswith(s) for n in names) == 1)
    return shorten(next(clear, name) if len(name) > 10 else name, 14)
