"""A game's state graph, built and solved step by step."""

from typing import Any

from graphgames.algorithms.game_graphs import Moves, State
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.story.moments import at
from graphgames.animation.story.questions import a_choice, a_number
from graphgames.animation.story.step_log import Part
from graphgames.animation.story.story import Story
from graphgames.animation.story.table import DASH, Layout
from graphgames.animation.story.views.state_graph import (
    LEGEND,
    WORDS,
    StateGraphView,
    start_verdict,
)
from graphgames.games.enumerate_states import moves_of
from graphgames.games.solution import Solution
from graphgames.support.text import count, listed, name, whole_row, with_noun


class StateGraph(Story):
    """The story of listing a game's states, breadth-first."""

    def __init__(self, game: Any) -> None:
        super().__init__()
        self.states = StateGraphView(self.log, moves_of(game)).follow_the_pointer()
        self.start = game.start

    def opening(self) -> None:
        self.states.node(self.start).mark("waiting")
        self.say(f"At first the only state that we know of is the start, {name(self.start)}.")

    @at("list its moves")
    def expand(self, state: State, graph: Moves) -> None:
        states, reached = self.states, list(dict.fromkeys(graph[state].values()))
        known = [later for later in reached if states.node(later).state]
        here = with_noun(state, "state")
        if reached and self.may_ask("new"):
            prompt = f"How many states that are not drawn yet can one move reach from {here}?"
            notes = [(len(reached), f"{len(reached)} counts those that are known already, too.")]
            self.ask(a_number(prompt, len(reached) - len(known), [states.node(state)], notes))
        for later in reached:
            states.edge(state, later).mark("plain")
            if later not in known:
                states.node(later).mark("waiting")
        states.node(state).mark("plain")
        reason, verdict = f"At {here} the game is over, so it has no moves.", ""
        if reached:
            reason = f"From {here}, a move leads to {listed(reached, 4, 'or')}."
        if known:
            verdict = f"{listed(known, 3)} {'is' if len(known) == 1 else 'are'} known already."
        self.say(reason, verdict, [states.node(state), states.exits(state)], moment=bool(known))

    def ending(self, result: Any) -> None:
        size = f"{count(len(result), 'state')} and {count(result.number_of_edges(), 'edge')}"
        self.say("Every state's moves are listed.", f"The graph has {size}.")

    def panels(self) -> list[Panel]:
        return [self.states.panel(grows=True)]

    def legend(self) -> list[Meaning]:
        return [
            Meaning("node", "waiting", "in the queue"),
            Meaning("node", "plain", "moves listed"),
        ]


class Solve(Story):
    """The story of labelling a game's states, backwards from the end."""

    def __init__(self, game: Any) -> None:
        super().__init__()
        self.states = StateGraphView(self.log, moves_of(game)).follow_the_pointer()
        self.because: tuple[str, list[Part]] | None = None  # for the coming label

    def opening(self) -> None:
        self.say(
            f"Each of the {count(len(self.states.graph), 'state')} is to be labelled for the "
            "player who must move from it, starting at the end."
        )

    @at("a winning move?")
    def winning_move(self, state: State, earlier: State, taken: bool) -> None:
        if taken:
            edge = self.states.edge(earlier, state)
            edge.mark("win")
            here, there = with_noun(earlier, "state"), with_noun(state, "state")
            reason = f"From {here}, a move leads to {there}, which is losing for the opponent:"
            self.because = reason, [edge]

    @at("no hope left?")
    def hope_lost(self, state: State, earlier: State, hopes: dict[State, int], taken: bool) -> None:
        states, here, there = self.states, with_noun(earlier, "state"), with_noun(state, "state")
        if taken:
            reached = listed(dict.fromkeys(states.graph[earlier].values()), 4)
            reason = f"Every move from {here} gives the opponent a winning state ({reached}):"
            self.because = reason, [states.exits(earlier)]
        else:
            self.say(
                f"Moving from {here} to {there} would let the opponent win. "
                f"{count(hopes[earlier], 'other move')} might still be good.",
                light=[states.node(earlier), states.edge(earlier, state)],
            )

    @at("label it")
    def label(self, state: State, verdict: str) -> None:
        has = "won" if verdict == "win" else "lost"
        over = f"At {with_noun(state, 'state')} the game is over, and the player to move has {has}:"
        (reason, light), self.because = self.because or (over, []), None
        if self.may_ask(verdict):
            self._ask_verdict(state, verdict, is_over=not light)
        self.states.label(state, verdict)
        self._write_row(state, verdict)
        self.say(
            reason,
            f"{name(state)} is {WORDS[verdict]}.",
            [self.states.node(state), *light],
            moment="losing state" if verdict == "lose" else False,
        )

    def ending(self, result: Solution) -> None:
        self.states.reveal(result)
        for state in self.states.graph:
            if result[state] == "draw":
                self._write_row(state, "draw")
        reason = "The labels can spread no further."
        if "draw" in result.values():
            reason += " The states that no label reached are draws."
        self.say(reason, start_verdict(result))

    def _write_row(self, state: State, verdict: str) -> None:
        later = whole_row([*dict.fromkeys(self.states.graph[state].values())]) or DASH
        self.trace.write(state, state=name(state), later=later, label=WORDS[verdict])

    def table_layout(self) -> Layout:
        return Layout(
            {"state": "State", "later": "Its moves lead to", "label": "For the player to move"},
            "Each state gets a row when it is labelled winning or losing, working back from the "
            "end. Any that get neither label are draws, and come last.",
        )

    def _ask_verdict(self, state: State, verdict: str, is_over: bool) -> None:
        notes = {
            "winning": "A winning state needs a move to a losing one, and this has none.",
            "losing": "It is not losing, since one move to a losing state is enough to win.",
        }
        if is_over:
            notes = dict.fromkeys(notes, "The rules say who has won at the end.")
        prompt = f"Is {name(state)} winning or losing, for the player who must move from it?"
        light = [self.states.node(state), self.states.exits(state)]
        self.ask(a_choice(prompt, WORDS[verdict], notes, light))

    def panels(self) -> list[Panel]:
        return [self.states.panel()]

    def legend(self) -> list[Meaning]:
        return LEGEND
