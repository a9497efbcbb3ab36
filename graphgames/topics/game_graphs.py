"""A game's state graph, built and solved step by step."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from graphgames.algorithms.game_graphs import Moves, State
from graphgames.checked.games import moves_of, solve, state_graph
from graphgames.drawing.graph_panel import Diagram
from graphgames.drawing.layered import state_diagram
from graphgames.drawing.scene import Key, Meaning, Panel, Question
from graphgames.games.solution import Solution
from graphgames.support.errors import InputError
from graphgames.support.text import count, listed, name
from graphgames.topics.board import Board
from graphgames.topics.questions import a_number
from graphgames.topics.story import Story, at, tells

MOST_STATES, MOST_EDGES = 200, 2_000
WORDS = {"win": "winning", "lose": "losing", "draw": "a draw"}
LEGEND = [
    Meaning("node", "win", "winning"),
    Meaning("square", "*", "losing"),
    Meaning("node", "draw", "draw"),
    Meaning("edge", "win", "winning move"),
]


def fits(graph: Moves) -> bool:
    return len(graph) <= MOST_STATES and sum(map(len, graph.values())) <= MOST_EDGES


class StatePicture:
    """A state graph on a board. Pointing at a state lights it and its moves."""

    def __init__(self, board: Board, graph: Moves) -> None:
        self.board, self.graph = board, graph
        self.edges = tuple(dict.fromkeys((s, later) for s in graph for later in graph[s].values()))
        if not fits(graph):
            raise InputError(
                f"This game has {count(len(graph), 'state')} and "
                f"{count(len(self.edges), 'edge')}, but a "
                f"picture holds at most {MOST_STATES} and {MOST_EDGES:,}. Try a smaller game, "
                "or look states up with gg.solve(game)[state]."
            )
        self.hovers: dict[Key, list[Key]] = {
            (kind, state): [("node", state), ("exits", state)]
            for state in graph
            for kind in ("node", "square", "bud")
        }

    def label(self, state: State, verdict: str) -> None:
        self.board.set(("square" if verdict == "lose" else "node", state), verdict)

    def reveal(self, solution: Mapping[State, str]) -> None:
        """Label every state, and pick out every winning move."""
        for state, verdict in solution.items():
            self.label(state, verdict)
        for state, later in self.edges:
            if solution[later] == "lose":
                self.board.set(("edge", state, later), "win")

    def diagram(self, panel_width: float) -> Diagram:
        return state_diagram(tuple(self.graph), self.edges, panel_width)


class GameStory(Story):
    def __init__(self, game: Any) -> None:
        super().__init__()
        self.picture = StatePicture(self.board, moves_of(game))
        self.start, self.hovers = game.start, self.picture.hovers

    def panels(self) -> list[Panel]:
        return [self.picture.diagram(540).panel("State graph")]


@tells(state_graph)
class StateGraph(GameStory):
    def opening(self) -> None:
        self.board.set(("node", self.start), "waiting")
        self.say(f"At first the only state that we know of is the start, {name(self.start)}.")

    @at("list its moves")
    def expand(self, state: State, graph: Moves) -> None:
        reached = list(dict.fromkeys(graph[state].values()))
        known = [later for later in reached if ("node", later) in self.board.state]
        if reached and self.may_ask("new"):
            prompt = (
                f"How many states that are not drawn yet can one move reach from {name(state)}?"
            )
            notes = [(len(reached), f"{len(reached)} counts those that are known already, too.")]
            self.ask(a_number(prompt, len(reached) - len(known), [("node", state)], notes))
        for later in reached:
            self.board.set(("edge", state, later), "plain")
            if later not in known:
                self.board.set(("node", later), "waiting")
        self.board.set(("node", state), "plain")
        reason = f"From {name(state)}, a move leads to {listed(reached, 4, 'or')}."
        again = f"{listed(known, 3)} {'is' if len(known) == 1 else 'are'} known already." * bool(
            known
        )
        over = f"At {name(state)} the game is over, so it has no moves."
        self.say(
            reason if reached else over, again, [("node", state), ("exits", state)], bool(known)
        )

    def ending(self, result: Any) -> None:
        size = f"{count(len(result), 'state')} and {count(result.number_of_edges(), 'edge')}"
        self.say("Every state's moves are listed.", f"The graph has {size}.")

    def panels(self) -> list[Panel]:
        return [replace(self.picture.diagram(540), grows=True).panel("State graph")]

    def legend(self) -> list[Meaning]:
        return [
            Meaning("node", "waiting", "in the queue"),
            Meaning("node", "plain", "moves listed"),
        ]


@tells(solve)
class Solve(GameStory):
    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self.because: tuple[str, list[Key]] | None = None

    def opening(self) -> None:
        states = count(len(self.picture.graph), "state")
        self.say(
            f"Each of the {states} is to be labelled for the player who must move from it, "
            "starting at the end."
        )

    @at("a winning move?")
    def winning_move(self, state: State, earlier: State, taken: bool) -> None:
        if taken:
            self.board.set(("edge", earlier, state), "win")
            reason = (
                f"From {name(earlier)}, a move leads to {name(state)}, "
                "which is losing for the opponent:"
            )
            self.because = reason, [("edge", earlier, state)]

    @at("no hope left?")
    def hope_lost(self, state: State, earlier: State, hopes: dict[State, int], taken: bool) -> None:
        if taken:
            reached = list(dict.fromkeys(self.picture.graph[earlier].values()))
            reason = (
                f"Every move from {name(earlier)} gives the opponent a winning state "
                f"({listed(reached, 4)}):"
            )
            self.because = reason, [("exits", earlier)]
        else:
            reason = f"Moving from {name(earlier)} to {name(state)} would let the opponent win."
            left = f"{count(hopes[earlier], 'other move')} might still be good."
            self.say(f"{reason} {left}", lit=[("node", earlier), ("edge", earlier, state)])

    @at("label it")
    def label(self, state: State, verdict: str) -> None:
        has = "won" if verdict == "win" else "lost"
        reason, lit = self.because or (
            f"At {name(state)} the game is over, and the player to move has {has}:",
            [],
        )
        self.because = None
        if self.may_ask(verdict):
            notes = {
                "winning": "A winning state needs a move to a losing one, and this has none.",
                "losing": "It is not losing, since one move to a losing state is enough to win.",
            }
            prompt = f"Is {name(state)} winning or losing, for the player who must move from it?"
            about = (("node", state), ("exits", state))
            notes = notes if lit else dict.fromkeys(notes, "The rules say who has won at the end.")
            self.ask(Question(prompt, WORDS[verdict], tuple(notes), lit=about, notes=notes))
        self.picture.label(state, verdict)
        key = "losing state" if verdict == "lose" else False
        self.say(reason, f"{name(state)} is {WORDS[verdict]}.", [("node", state), *lit], key)

    def ending(self, result: Solution) -> None:
        self.picture.reveal(result)
        draws = " The states that no label reached are draws." * ("draw" in result.values())
        self.say(f"The labels can spread no further.{draws}", start_verdict(result))

    def legend(self) -> list[Meaning]:
        return LEGEND


def start_verdict(solution: Solution) -> str:
    start = next(iter(solution))
    return f"The start, {name(start)}, is {WORDS[solution[start]]} for the first player."
