"""A function that takes no graph, drawn as its tree of calls."""

from itertools import accumulate
from typing import Any

from graphgames.drawing.scene import Meaning, Panel
from graphgames.recording.recorder import Call
from graphgames.recording.source import Statement
from graphgames.topics.own_code import MOST_SENTENCES, OwnCode, has_result
from graphgames.topics.search_tree import SearchTree
from graphgames.wording import brief, count, is_hashable, shorten


class OwnCalls(OwnCode):
    def __init__(self, function: str) -> None:
        super().__init__(function)
        self.tree = SearchTree(self.board, self.links, most=None)
        self.nodes: dict[Call, int] = {}
        self.asked: set[tuple[str, tuple[Any, ...]]] = set()
        self.names: dict[int, tuple[str, str]] = {}  # the function and arguments of each node
        self.repeats = 0

    def called(self, call: Call) -> None:
        """A call is labelled by its arguments, and by its name too if there are several."""
        name, _, arguments = call.text[:-1].partition("(")
        label = arguments or call.text
        self.names[len(self.tree.buds)] = name, arguments
        parent = self.nodes[call.caller] if call.caller else 0 if self.nodes else None
        node = self.nodes[call] = self.tree.add(parent, shorten(label, 14))
        plain = (int, float, str, tuple, frozenset)
        values = tuple(map(call.variables.get, call.code.co_varnames[: call.code.co_argcount]))
        if values and all(isinstance(value, plain) for value in values) and is_hashable(values):
            question = (name, values)
            is_repeat = question in self.asked
            self.asked.add(question)
            self.repeats += is_repeat
            if is_repeat:
                self.tree.rest(node, "repeat")
        super().called(call)

    def returned(self, call: Call, value: Any) -> None:
        if has_result(call, value):
            self.tree.note(self.nodes[call], shorten(brief(value), 10))
        super().returned(call, value)

    def report(
        self, call: Call, words: list[str], statement: Statement | None = None, taken: bool = False
    ) -> None:
        node = self.nodes[call]
        self.tree.go(node)
        is_new_repeat = call.statement is None and self.tree.resting[node] == "repeat"
        verdict = "It has had these arguments before." * is_new_repeat
        self.say(
            " ".join(words[:MOST_SENTENCES]),
            verdict,
            [("bud", node)],
            "repeated call" if is_new_repeat else False,
        )

    def ending(self, result: Any) -> None:
        self.tree.go(None)
        calls = f" after {count(len(self.nodes), 'call')}" * (len(self.nodes) > 1)
        repeats = f", {self.repeats:,} of them repeated" * bool(self.repeats)
        self.say(
            f"{self.function} has finished{calls}{repeats}.",
            f"Its result is {shorten(brief(result), 120)}.",
        )

    def panels(self) -> list[Panel]:
        functions = {name for name, _ in self.names.values()}
        for node, (name, arguments) in self.names.items() if len(functions) > 1 else ():
            label = f"{_abbreviated(name, functions)}({shorten(arguments, 10)})"
            self.tree.buds[node] = self.tree.buds[node]._replace(label=label)
        return (
            self.tree.panels("Calls, and their results", is_alone=True)
            if len(self.nodes) > 1
            else []
        )

    def legend(self) -> list[Meaning]:
        meanings = {"path": "on the stack", "done": "returned", "repeat": "repeated call"}
        legend = [Meaning("bud", state, text) for state, text in meanings.items()]
        return [*legend, Meaning("fold", "folded", "folded calls")] * (len(self.nodes) > 1)


def _abbreviated(name: str, names: set[str]) -> str:
    """The first words of a function's name, as many as tell it from the others."""
    starts = accumulate(name.split("_"), "{}_{}".format)
    clear = (s for s in starts if len(s) > 3 and sum(n.startswith(s) for n in names) == 1)
    return shorten(next(clear, name) if len(name) > 10 else name, 14)
