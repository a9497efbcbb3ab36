"""A game's tree, drawn whole. The nodes of one state are one part, and light up together."""

from dataclasses import dataclass
from typing import Any

from graphgames.algorithms.game_graphs import Move, State
from graphgames.animation.drawing.scene import Panel
from graphgames.animation.drawing.tree_panel import whole
from graphgames.animation.story.step_log import Part, StepLog
from graphgames.animation.story.views.game import GameView, repeats


@dataclass(frozen=True)
class Repeat:
    """The tag of a node whose state also comes above it."""

    state: State


class GameTreeView:
    """A game's tree, drawn whole. All the nodes of one state light up together."""

    def __init__(self, log: StepLog, view: GameView, nodes: list[tuple[Any, Move, State]]) -> None:
        """Take the `nodes` that `view.unfold` gives."""
        self.log, self.view, self.nodes = log, view, nodes

    def node(self, state: State) -> Part:
        return Part(self.log, "bud", state)

    def note(self, state: State) -> Part:
        return Part(self.log, "note", state)

    def panel(self, marks_repeats: bool = False) -> Panel:
        """Draw the tree, with every node plain. Write notes before this, and mark nodes after."""
        buds = []
        for number, (parent, move, state) in enumerate(self.nodes):
            bud = self.view.bud(parent, move, state)
            if marks_repeats and repeats(self.nodes, number):
                buds.append(bud._replace(tag=(again := Repeat(state))))
                self.node(again).mark("repeat")
                self.log.hovers["bud", again] = [self.node(again).key, self.node(state).key]
                continue
            buds.append(bud._replace(tag=state, note=self.note(state).state))
            self.node(state).mark("plain")
        bands = self.view.bands(self.nodes[0][2])
        panel = whole("Game tree", buds, {}, bands)
        light = panel.spotlight  # a state that is lit in the graph lights its copies here too
        panel.spotlight = lambda key: light(("bud", key[1]) if key[0] == "node" else key)
        return panel
