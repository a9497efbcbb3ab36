"""The calls of any function as a tree, with their arguments, results and repeats."""

import dis
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from types import CodeType
from typing import Any

from graphgames.animation.drawing.scene import LegendEntry, Panel, Step
from graphgames.animation.recording.recorder import Call
from graphgames.animation.recording.variables import visible_variables
from graphgames.animation.story.search_tree import SearchTreeView
from graphgames.student_code.watching.picture import RunPicture, nearest
from graphgames.support.student_objects import fields_of, is_plain
from graphgames.support.text import brief, shorten

_PLAIN = (int, float, str, tuple, frozenset)
_MUTABLE = (list, dict, set, deque)
LONGEST_ARGUMENT = 24


@dataclass
class _Node:
    function: CodeType
    arguments: dict[str, str]  # the text of each, by name
    parent: int | None
    is_repeat: bool = False


class CallLog:
    """The calls of a run. They are drawn afterwards, once it is known which arguments change."""

    def __init__(self) -> None:
        self.nodes: dict[Call, int] = {}
        self.made: list[_Node] = []
        self.number = self.repeats = 0
        self.at: dict[int, int | None] = {}  # the node, by time
        self.results: list[tuple[int, int, str]] = []  # each time, node and text
        self.recursive: set[CodeType] = set()
        self.is_thinned = False  # whether helpers' calls have been left out
        self.has_state = False  # whether anything besides its arguments may decide what a call does
        self._latest: dict[CodeType, dict[str, str]] = {}
        self._asked: set[tuple[CodeType, tuple[Any, ...]]] = set()
        self._now: int | None = None

    def add(self, call: Call, is_drawn: Callable[[Any], bool], is_told_in_full: bool) -> bool:
        """Note a call, and return whether it repeats one. A long run keeps only recursive calls."""
        self.number += 1
        code, caller = call.code, call.caller
        if caller and (caller.code is code or (caller.caller and caller.caller.code is code)):
            self.recursive.add(code)
        if not is_told_in_full and code not in self.recursive:
            self.is_thinned = True
            return False
        if code not in self._latest:
            self.has_state = self.has_state or _has_state(call, is_drawn)
        given = _arguments(call)
        texts = {name: name if is_drawn(value) else brief(value) for name, value in given.items()}
        before, self._latest[code] = self._latest.get(code, {}), texts
        words = (
            name if _goes_by_name(given[name], text, before.get(name)) else shorten(text, 40)
            for name, text in texts.items()
        )
        call.text = f"{code.co_name}({', '.join(words)})"
        parent = self._node_under(caller) if caller or not self.made else 0
        self.nodes[call] = len(self.made)
        self.made.append(node := _Node(code, texts, parent))
        values = tuple(value for value in given.values() if not is_drawn(value))
        if values and all(isinstance(v, _PLAIN) for v in values) and all(map(is_plain, values)):
            node.is_repeat = (code, values) in self._asked
            self._asked.add((code, values))
            self.repeats += node.is_repeat
        return node.is_repeat

    def result(self, call: Call, value: Any, time: int) -> None:
        if call in self.nodes:
            self.results.append((time, self.nodes[call], shorten(brief(value), 10)))

    def step(self, call: Call, time: int, is_a_return: bool) -> None:
        node = self._node_under(call)
        if is_a_return or node != self._now:
            self.at[time] = self._now = node

    def withdraw_repeats_if_unsure(self, steps: list[Step]) -> None:
        """Mark no call as a repeat if more than its arguments may decide what it does."""
        if self.has_state and self.repeats:
            self.repeats = 0
            for node in self.made:
                node.is_repeat = False
            for step in steps:
                if step.moment == "repeated call":
                    step.verdict, step.moment = "", False

    def picture(self, last: int, is_finished: bool) -> "CallTreePicture":
        picture, labels = CallTreePicture(), self._labels()
        tree_nodes: dict[int, int] = {}  # one that is left out stands for the nearest above it
        results = deque(self.results)
        for time, node in self.at.items():
            while node is not None and len(tree_nodes) <= node:
                made = self.made[len(tree_nodes)]
                parent = None if made.parent is None else tree_nodes[made.parent]
                if parent is None or self._is_kept(made):
                    resting = "repeat" if made.is_repeat else "done"
                    parent = picture.tree.add(parent, labels[len(tree_nodes)], resting=resting)
                tree_nodes[len(tree_nodes)] = parent
            while results and results[0][0] <= time:
                _, done, text = results.popleft()
                if done in tree_nodes and (done == 0 or self._is_kept(self.made[done])):
                    picture.tree.note(tree_nodes[done], text)
            if node is not None:
                picture.tree.go(tree_nodes[node])
                picture.light = [picture.tree.node(tree_nodes[node])]
            if picture.log.has_changes or not self.is_thinned:
                picture.add_step(time)
        picture.light = []
        if is_finished:
            picture.tree.go(None)
        picture.add_step(last)
        return picture

    def _is_kept(self, node: _Node) -> bool:
        return not self.is_thinned or node.function in self.recursive

    def _node_under(self, call: Call | None) -> int | None:
        call = nearest(call, self.nodes)
        return self.nodes[call] if call else None

    def _labels(self) -> list[str]:
        """Label each call with the arguments that change, and its function if there are several."""
        seen: dict[CodeType, dict[str, set[str]]] = {}
        for node in filter(self._is_kept, self.made):
            for name, text in node.arguments.items():
                seen.setdefault(node.function, {}).setdefault(name, set()).add(text)
        names = {node.function.co_name for node in self.made[1:] if self._is_kept(node)}
        labels, alike = [], dict[str, dict[Any, int]]()
        for node in self.made:
            texts = seen.get(node.function, {})
            changing = [name for name in node.arguments if len(texts.get(name, ())) > 1]
            simple = [n for n in changing if not any(t.startswith("[[") for t in texts[n])]
            varying = [node.arguments[name] for name in simple or changing]
            shown = varying or [text for text in node.arguments.values() if len(text) < 6]
            room, name = max(5, 18 // max(len(shown), 1)), node.function.co_name
            arguments = ", ".join(shorten(text, room) for text in shown[:4])
            is_alone = len(names) == 1 and name in names and arguments
            label = arguments if is_alone else f"{_abbreviated(name, names)}({arguments})"
            others = alike.setdefault(label, {})  # the different calls that would read so
            number = others.setdefault((node.function, *varying), len(others) + 1)
            labels.append(f"{label} #{number}" if number > 1 else label)
        return labels


class CallTreePicture(RunPicture):
    highlights_are_steps = False

    def __init__(self) -> None:
        super().__init__()
        self.tree = SearchTreeView(self.log, most=None)

    def panels(self) -> list[Panel]:
        title = "Calls, and their results"
        return self.tree.panels(title, is_alone=True) if len(self.tree) > 1 else []

    def legend(self) -> list[LegendEntry]:
        return [
            LegendEntry("bud", "path", "on the stack"),
            LegendEntry("bud", "done", "returned"),
            LegendEntry("bud", "repeat", "repeated call"),
            LegendEntry("fold", "folded", "folded calls"),
        ]


def _arguments(call: Call) -> dict[str, Any]:
    given = call.arguments_by_name
    is_a_node = "self" in given and not {"left", "children"}.isdisjoint(fields_of(given["self"]))
    return {name: value for name, value in given.items() if name != "self" or is_a_node}


def _goes_by_name(value: Any, text: str, before: str | None) -> bool:
    """Return whether to write an argument's name, as for a dict or a long or unchanged value."""
    is_big = len(text) > LONGEST_ARGUMENT or isinstance(value, dict)
    return is_big or (text == before and isinstance(value, list | set | tuple) and len(text) > 8)


def _has_state(call: Call, is_drawn: Callable[[Any], bool]) -> bool:
    """Return whether a function uses mutable variables other than its own."""
    code = call.code
    own = {*code.co_varnames, *code.co_cellvars}.difference(code.co_freevars)
    outer = [value for name, value in visible_variables(call).items() if name not in own]
    if any(isinstance(value, _MUTABLE) and not is_drawn(value) for value in outer):
        return True
    stores = (op for op in dis.get_instructions(code) if op.opname.startswith("STORE_"))
    return any(
        op.opname in ("STORE_GLOBAL", "STORE_ATTR") or op.argval in code.co_freevars
        for op in stores
    )


def _abbreviated(name: str, names: set[str]) -> str:
    """Return the first words of a function's name, as many as tell it from the others."""
    starts = accumulate(name.split("_"), "{}_{}".format)
    clear = (s for s in starts if len(s) > 3 and sum(n.startswith(s) for n in names) == 1)
    return shorten(next(clear, name) if len(name) > 10 else name, 14)
