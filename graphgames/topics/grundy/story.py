"""Grundy values, spreading back through a state graph."""

from collections.abc import Mapping
from typing import Any

from graphgames.algorithms import grundy as plain
from graphgames.algorithms.game_graphs import State
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.story.moments import at
from graphgames.animation.story.questions import a_number
from graphgames.animation.story.story import Story
from graphgames.animation.story.table import DASH, Layout
from graphgames.animation.story.views.state_graph import StateGraphView
from graphgames.support.text import count, listed, name, whole_row, with_noun
from graphgames.topics.grundy.games import ListedGame, parts_of

LEGEND = [
    Meaning("value", "*", "Grundy value"),
    Meaning("node", "win", "winning"),
    Meaning("square", "*", "0, so losing"),
    Meaning("edge", "win", "a move to 0"),
]


class Grundy(Story):
    """The story of Grundy values spreading back through a state graph."""

    def __init__(self, game: Any) -> None:
        super().__init__()
        self.start, self.graph = game.start, ListedGame(game).graph
        self.states = StateGraphView(self.log, self.graph).follow_the_pointer()
        self.parts = [plain.grundy(ListedGame(part)) for part in parts_of(game)]

    def opening(self) -> None:
        self.say(
            f"Each of the {count(len(self.graph), 'state')} gets a number, once all the states "
            "that its moves reach have theirs."
        )

    @at("label it")
    def label(self, state: Any, reached: set[int], values: dict[State, int]) -> None:
        states, value = self.states, values[state]
        light = [states.node(state), states.exits(state)]
        if reached and self.may_ask(value == 0):
            note = (
                f"{max(reached) + 1} is one more than the largest. Take the least that is missing."
            )
            prompt = f"What is the Grundy value of {with_noun(state, 'state')}?"
            self.ask(a_number(prompt, value, light, [(max(reached) + 1, note)]))
        states.label(state, "win" if value else "lose")
        states.value(state).write(value)
        exits = [*dict.fromkeys(self.graph[state].values())]
        options = whole_row(exits, lambda other: f"{name(other)}: {values[other]}") or DASH
        self.trace.write(state, state=name(state), later=options, value=value)
        for later in self.graph[state].values():
            if values[later] == 0:
                states.edge(state, later).mark("win")
        if reached:
            here = with_noun(state, "state")
            these = f"the value{'s' if len(reached) > 1 else ''} {listed(sorted(reached), 12)}"
            reason = f"The moves from {here} reach {these}, so the least missing is"
        else:
            here = with_noun(state, "State")
            reason = f"{here} has no moves, so it reaches no value, and the least missing is"
        own = [str(part[state[i]]) for i, part in enumerate(self.parts)]
        verdict = f"{value}, which is {' xor '.join(own)}." if own[1:] else f"{value}."
        self.say(reason, verdict, light, moment="zero" if value == 0 else False)

    def ending(self, result: Mapping[State, int]) -> None:
        value = result[self.start]
        verdict = "the first player loses."
        if value:
            verdict = "the first player wins, by moving to a state of value 0."
        self.say(f"The start has the value {value}, so", verdict, [self.states.node(self.start)])

    def table_layout(self) -> Layout:
        return Layout(
            {
                "state": "State",
                "later": "Its moves lead to (state: value)",
                "value": "Grundy value",
            },
            "Each state gets a row after all the states that its moves lead to.",
        )

    def panels(self) -> list[Panel]:
        return [self.states.panel()]

    def legend(self) -> list[Meaning]:
        return LEGEND
