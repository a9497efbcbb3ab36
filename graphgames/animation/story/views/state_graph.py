"""The states of a game, and the moves between them."""

from collections.abc import Mapping
from dataclasses import replace

from graphgames.algorithms.game_graphs import Moves, State
from graphgames.animation.drawing.geometry import STAGE_WIDTH
from graphgames.animation.drawing.layered import state_diagram
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.story.step_log import Part, StepLog, keys
from graphgames.support.errors import InputError
from graphgames.support.text import count, name

MAX_STATES, MAX_MOVES = 200, 2_000
WORDS = {"win": "winning", "lose": "losing", "draw": "a draw"}
LEGEND = [
    Meaning("node", "win", "winning"),
    Meaning("square", "*", "losing"),
    Meaning("node", "draw", "draw"),
    Meaning("edge", "win", "winning move"),
]


def fits(graph: Moves) -> bool:
    return len(graph) <= MAX_STATES and sum(map(len, graph.values())) <= MAX_MOVES


def start_verdict(solution: Mapping[State, str]) -> str:
    start = next(iter(solution))
    return f"The start, {name(start)}, is {WORDS[solution[start]]} for the first player."


class StateGraphView:
    """The states of a game, and the moves between them."""

    def __init__(self, log: StepLog, graph: Moves) -> None:
        self.log, self.graph = log, graph
        self.edges = tuple(dict.fromkeys((s, later) for s in graph for later in graph[s].values()))
        if not fits(graph):
            raise InputError(
                f"This game has {count(len(graph), 'state')} and {count(len(self.edges), 'edge')}, "
                f"but a picture holds at most {MAX_STATES} and {MAX_MOVES:,}. Try a smaller "
                "game, or look states up with gg.solve(game)[state]."
            )

    def follow_the_pointer(self) -> "StateGraphView":
        """Make pointing at a state, here or in a game tree, light it and its moves."""
        for state in self.graph:
            for kind in ("node", "square", "bud"):
                self.log.hovers[kind, state] = [*keys([self.node(state), self.exits(state)])]
        return self

    def node(self, state: State) -> Part:
        return Part(self.log, "node", state)

    def square(self, state: State) -> Part:
        """Return the shape that stands in for a losing state."""
        return Part(self.log, "square", state)

    def value(self, state: State) -> Part:
        """Return the line inside a state, under its name."""
        return Part(self.log, "value", state)

    def edge(self, state: State, later: State) -> Part:
        return Part(self.log, "edge", state, later)

    def exits(self, state: State) -> Part:
        """Return all of a state's moves as one part, to light."""
        return Part(self.log, "exits", state)

    def label(self, state: State, verdict: str) -> None:
        (self.square(state) if verdict == "lose" else self.node(state)).mark(verdict)

    def reveal(self, solution: Mapping[State, str]) -> None:
        """Label every state, and pick out every winning move."""
        for state, verdict in solution.items():
            self.label(state, verdict)
        for state, later in self.edges:
            if solution[later] == "lose":
                self.edge(state, later).mark("win")

    def panel(self, share: float = 1, grows: bool = False) -> Panel:
        """Draw it for this share of the stage. If it `grows`, whatever is unmarked is hidden."""
        value = max(
            (self.log.longest.get(("value", s), "") for s in self.graph), key=len, default=""
        )
        diagram = state_diagram(tuple(self.graph), self.edges, share * STAGE_WIDTH, value)
        return (replace(diagram, grows=True) if grows else diagram).panel("State graph")
