"""The search behind one move of the engine or the solver, a round at a step."""

from math import inf
from typing import Any

from graphgames.algorithms.game_graphs import Move, State
from graphgames.animation.drawing.scene import Meaning, Panel, Scene
from graphgames.animation.story.step_log import Part, StepLog
from graphgames.animation.story.views.game import view_of
from graphgames.animation.story.views.search_tree import SearchTreeView
from graphgames.games.analyst import Analyst
from graphgames.games.engine import Advice
from graphgames.games.referee import Referee
from graphgames.games.search_clock import Round
from graphgames.support.text import count, sentence, signed

LONGEST_LINE = 4


class EngineStory:
    """A picture of a state with each of its moves, and what the search knew of their worth."""

    def __init__(self, log: StepLog, game: Any, state: State, turn: int = 0) -> None:
        self.game, self.view, self.log = Referee(game, state), view_of(game, turn), log
        self.state = self.game.start
        self.tree = SearchTreeView(log)
        self.root = self._add(None, None, self.state)
        self.tree.go(self.root)
        self.view.put(log, self.state, self.state)

    def rounds(self, advice: Advice) -> None:
        """Add a step for each round of the engine's deepening search."""
        children = self._branch(self.root, self.state) if advice._rounds else {}
        for latest in advice._rounds:
            light = self._weigh(self.root, self.state, children, latest)
            how = "With no depth limit"
            if latest.depth:
                how = f"Looking {count(latest.depth, 'move')} ahead"
            reason = f"{how}, the engine has seen {count(latest.positions, 'position')}."
            if any(least < most for least, most in latest.bounds.values()):
                reason += " For the other moves, a bound is enough."
            how_sure = "That is exact." if latest.exact else "That is only an estimate."
            if latest is advice._rounds[-1] and not latest.exact:
                how_sure = "The time is up, so that is only an estimate."
            outcome = "win" if latest.rating > 0 else "loss"
            if latest.is_forced and not latest.exact:
                how_sure = f"The {outcome} is certain."
            elif latest.exact and latest.rating and not self._wins_at_once(latest.move):
                how_sure = f"That is exact: with best play it is a {outcome}."
            self.log.add_step(reason, f"{self._best(latest)} {how_sure}", light, True)

    def line(self, analyst: Analyst) -> None:
        """Add a step for each move along the line of best play in a solved game."""
        node, state = self.root, self.state
        for level in range(LONGEST_LINE):
            if not (exits := analyst.exits(state)):
                break
            children, latest = self._branch(node, state), analyst.advice(state, 0)._rounds[0]
            self.tree.go(node)
            self.view.put(self.log, self.state, state)
            self.state, mover = state, self.view.sides(self.game.start)[level % 2]
            reason = f"Then {mover} is to move, and the same holds for the states one level down."
            if not level:
                reason = (
                    f"All {count(latest.positions, 'state')} were solved before play. Each rating "
                    f"is for the player to move there, so {mover} looks for the lowest."
                )
            light = self._weigh(node, state, children, latest)
            self.log.add_step(reason, self._best(latest), light, True)
            node, state = children[latest.move], exits[latest.move]

    def panels(self) -> list[Panel]:
        board, bands = self.view.board(is_small=True), self.view.bands(self.game.start)
        panels = self.tree.beside(board, "Ratings, for the player to move", bands)
        self.log.links.clear()  # a round is about every move, so no step belongs to one
        return panels

    def _add(self, parent: int | None, move: Move, state: State) -> int:
        bud = self.view.bud(parent, move, state)
        return self.tree.add(parent, bud.label, choice=bud.choice, squares=bud.squares)

    def _branch(self, node: int, state: State) -> dict[Move, int]:
        return {m: self._add(node, m, self.game.after(state, m)) for m in self.game.moves(state)}

    def _weigh(
        self, node: int, state: State, children: dict[Move, int], latest: Round
    ) -> list[Part]:
        """Write this round's ratings in the tree, and return the best move's parts, to light."""
        self.tree.note(node, signed(latest.rating))
        for move, child in children.items():
            least, most = latest.bounds.get(move, (-inf, inf))
            bound = "≥" if least < most else ""
            self.tree.note(child, bound + signed(-most) if most < inf else "?")
            self.tree.rest(child, "chosen" if move == latest.move else "done")
        return [
            self.tree.node(children[latest.move]),
            *self.view.spots(self.log, state, latest.move),
        ]

    def _wins_at_once(self, move: Move) -> bool:
        return bool((self.game.score(self.game.after(self.state, move)) or 0) < 0)

    def _best(self, latest: Round) -> str:
        how = "is best" if latest.exact else "looks best"
        if self._wins_at_once(latest.move):
            how = "wins at once"
        elif latest.rating < 0 and (latest.exact or latest.is_forced):
            how = "loses, but so does every move"
        return (
            f"{sentence(self.view.move_name(latest.move))} {how}: it leaves the other player a "
            f"rating of {signed(-latest.rating)}, so it is worth {signed(latest.rating)}."
        )


ENGINE_LEGEND = [Meaning("bud", "path", "the state"), Meaning("bud", "chosen", "the best move")]


def advice_scene(analyst: Analyst, state: State, turn: int, advice: Advice, preface: str) -> Scene:
    """Explain why the engine or the solver advises this move."""
    log = StepLog()
    picture = EngineStory(log, analyst.game, state, turn)
    if analyst.graph:
        picture.line(analyst)
    else:
        picture.rounds(advice)
    for step in log.steps[:1] if analyst.graph else log.steps:
        step.reason = f"{preface} {step.reason}".strip()
    return log.scene("why", picture.panels(), ENGINE_LEGEND)
