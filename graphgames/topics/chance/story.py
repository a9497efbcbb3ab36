"""Monte Carlo tree search, told phase by phase and then playout by playout."""

from typing import Any

from graphgames.algorithms.game_graphs import Move, State
from graphgames.algorithms.monte_carlo import Sampled, Spot, urgency
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.story.moments import at
from graphgames.animation.story.questions import a_choice, a_number
from graphgames.animation.story.step_log import Part
from graphgames.animation.story.tree_search import TreeSearch
from graphgames.animation.story.views.game import view_of
from graphgames.games.referee import Referee
from graphgames.support.text import brief, count, sentence

TOLD_IN_FULL = 20  # playouts; each later one is a single step


class MonteCarlo(TreeSearch):
    """The story of Monte Carlo tree search: phase by phase at first, then by playouts."""

    smaller = "fewer playouts"

    def __init__(self, game: Any, state: State, playouts: int, seed: int) -> None:
        super().__init__()
        self.game, self.view, self.playouts = Referee(game, state), view_of(game), playouts
        self.sides = self.view.sides(self.game.start)
        self.states: list[State] = []  # of the nodes
        self.moves: list[Move] = []  # that lead to them
        self.spots: dict[int, Spot] = {}
        self.nodes: dict[Spot, int] = {}
        self.shown = self.playing = self.game.start
        self.random_moves = self.done = 0
        self.outcome_words = ""

    def opening(self) -> None:
        self.tree.go(self._add(None, None, self.game.start))
        self._put(self.game.start)
        self.readout("playouts:", "0")
        self.say(
            f"{sentence(self.view.player(self.sides[0]))} is to move, and has "
            f"{count(self.playouts, 'playout')}. A node shows wins/visits, for whoever moved "
            "into it."
        )

    @property
    def is_told_in_full(self) -> bool:
        return self.done < TOLD_IN_FULL

    @at("select")
    def select(self, path: list[Spot]) -> None:
        parent, child = path[-2:]
        node = self.nodes[child]
        self.playing = self.states[node]
        if not self.is_told_in_full:
            return
        most = urgency(child, parent)
        scores = {
            self.move_name(self.nodes[c]): urgency(c, parent) for c in parent.children.values()
        }
        if len(scores) > 1 and self.may_ask("select"):
            notes = {
                name: f"Its urgency is {score:.2f}, and the first of the highest is {most:.2f}."
                for name, score in scores.items()
            }
            light = [self.tree.node(self.nodes[parent])]
            prompt = "Which move is the most urgent here?"
            self.ask(a_choice(prompt, self.move_name(node), notes, light))
        self._go(node)
        share = child.wins / child.visits
        self.say(
            f"Select: {self.move_name(node)} has won {brief(child.wins)} of {child.visits}, and "
            f"its bonus is {most - share:.2f}, which makes {most:.2f}.",
            "No move here is more urgent.",
            [self.tree.node(node)],
        )

    @at("expand")
    def expand(self, path: list[Spot], move: Move) -> None:
        parent = self.nodes.setdefault(path[-2], 0)
        self.playing = self.game.after(self.states[parent], move)
        node = self.nodes[path[-1]] = self._add(parent, move, self.playing)
        if self.is_told_in_full:
            self._go(node)
            light = [self.tree.node(node), *self.view.spots(self.log, self.states[parent], move)]
            reason = f"Expand: {self.move_name(node)} has not been tried here, so it gets a node."
            self.say(reason, light=light)

    @at("a random move")
    def random_move(self, move: Move) -> None:
        self.playing, self.random_moves = self.game.after(self.playing, move), self.random_moves + 1

    @at("simulate")
    def simulate(self, path: list[Spot], result: float) -> None:
        node = self.nodes.setdefault(path[-1], 0)
        winner = self.sides[(len(path) - 1 + (result == 0)) % 2]
        self.outcome_words = "a draw" if result == 0.5 else f"a win for {winner}"
        self.tree.go(node)
        self._put(self.playing)
        if self.is_told_in_full:
            reason = "Simulate: the game is over already, as"
            if self.random_moves:
                reason = f"Simulate: after {count(self.random_moves, 'random move')}, it is"
            self.say(reason, f"{self.outcome_words}.", [self.tree.node(node)])

    @at("back up")
    def back_up(self, path: list[Spot], spot: Spot, result: float) -> None:
        if spot is path[-1] and path[1:] and self.is_told_in_full and self.may_ask("wins"):
            mover = self.sides[len(path) % 2]
            note = f"A node counts the wins of whoever moved into it, which is {mover}."
            light = [self.tree.node(self.nodes[spot])]
            self.ask(
                a_number("How many wins does this node gain?", result, light, [(1 - result, note)])
            )
        self.spots[self.nodes[spot]] = spot
        self.tree.note(self.nodes[spot], f"{brief(spot.wins)}/{spot.visits}")
        if spot is not path[0]:
            return
        lit: list[Part] = [self.tree.node(self.nodes[each]) for each in reversed(path)]
        first = f" begins with {self.move_name(self.nodes[path[1]])}, and" if path[1:] else ""
        reason = f"Playout {self.done + 1}{first} ends in {self.outcome_words}."
        if self.is_told_in_full:
            gain = "half a win" if result == 0.5 else "a win if the winner moved into it"
            reason = f"Back up: each node on the path gains a visit, and {gain}."
        self.readout("playouts:", f"{self.done + 1:,}")
        self.say(reason, light=lit, moment="playout" if self.is_told_in_full else False)
        self.done, self.random_moves, self.playing = self.done + 1, 0, self.game.start
        self._go(0)

    def ending(self, result: Sampled) -> None:
        self.tree.close()
        if not result.visits:
            self.say("The game is over, so there is no move to choose.")
            return
        node = self.nodes[self.spots[0].children[result.move]]
        self.tree.rest(node, "chosen")
        visits = f"{result.visits[result.move]:,} of {count(self.playouts, 'playout')}"
        self.say(
            f"No move was visited more than {self.move_name(node)}, with {visits}. "
            "That is evidence, and no proof.",
            f"{sentence(self.sides[0])} chooses it.",
            [self.tree.node(node), *self.view.spots(self.log, self.game.start, result.move)],
        )

    def move_name(self, node: int) -> str:
        return self.view.move_to(self.moves[node], self.states[node])

    def _add(self, parent: int | None, move: Move, state: State) -> int:
        bud = self.view.bud(parent, move, state)
        self.states.append(state)
        self.moves.append(move)
        return self.tree.add(parent, bud.label, "0/0", choice=bud.choice)

    def _go(self, node: int) -> None:
        self.tree.go(node)
        self._put(self.states[node])

    def _put(self, state: State) -> None:
        self.view.put(self.log, self.shown, state)
        self.shown = state

    def panels(self) -> list[Panel]:
        board, bands = self.view.board(is_small=True), self.view.bands(self.game.start)
        return self.tree.beside(board, "Search tree", bands)

    def legend(self) -> list[Meaning]:
        return [
            Meaning("bud", "path", "current path"),
            Meaning("bud", "done", "in the tree"),
            Meaning("fold", "folded", "folded"),
            Meaning("bud", "chosen", "the choice"),
        ]
