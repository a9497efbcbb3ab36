"""The search behind one move of the engine or the solver, a round at a step."""

from math import inf
from typing import Any

from graphgames.algorithms.game_graphs import Move, State
from graphgames.checked.games import best_move
from graphgames.drawing.scene import Key, Meaning, Panel, Scene
from graphgames.games.analyst import Analyst
from graphgames.games.engine import Advice
from graphgames.games.referee import Referee
from graphgames.games.search_clock import Round
from graphgames.support.text import count, sentence, signed
from graphgames.topics.board import Board
from graphgames.topics.game_view import view_of
from graphgames.topics.search_tree import SearchTree
from graphgames.topics.story import Story, tells

LONGEST_LINE = 4


class AdvicePicture:
    """A state with each of its moves, and what the search knew of their worth."""

    def __init__(self, game: Any, state: State, board: Board, turn: int = 0) -> None:
        self.game, self.view, self.board = Referee(game, state), view_of(game, turn), board
        self.state = self.game.start
        self.tree = SearchTree(board, {})
        self.root = self._add(None, None, self.state)
        self.tree.go(self.root)
        self.view.put(board, self.state, self.state)

    def rounds(self, advice: Advice) -> None:
        children = self._branch(self.root, self.state) if advice._rounds else {}
        for latest in advice._rounds:
            lit = self._weigh(self.root, self.state, children, latest)
            how = (
                f"Looking {count(latest.depth, 'move')} ahead"
                if latest.depth
                else "With no depth limit"
            )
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
            self.board.add_step(reason, f"{self._best(latest)} {how_sure}", lit, True)

    def line(self, analyst: Analyst) -> None:
        """For a solved game: every move's worth, along the line of best play."""
        node, state = self.root, self.state
        for level in range(LONGEST_LINE):
            if not (exits := analyst.exits(state)):
                break
            children, latest = self._branch(node, state), analyst.advice(state, 0)._rounds[0]
            self.tree.go(node)
            self.view.put(self.board, self.state, state)
            self.state, mover = state, self.view.sides(self.game.start)[level % 2]
            reason = f"Then {mover} is to move, and the same holds for the states one level down."
            if not level:
                reason = (
                    f"All {count(latest.positions, 'state')} were solved before play. Each rating "
                    f"is for the player to move there, so {mover} looks for the lowest."
                )
            lit = self._weigh(node, state, children, latest)
            self.board.add_step(reason, self._best(latest), lit, True)
            node, state = children[latest.move], exits[latest.move]

    def panels(self) -> list[Panel]:
        board, bands = self.view.board(is_small=True), self.view.bands(self.game.start)
        return self.tree.beside(board, "Ratings, for the player to move", bands)

    def _add(self, parent: int | None, move: Move, state: State) -> int:
        bud = self.view.bud(parent, move, state)
        return self.tree.add(parent, bud.label, choice=bud.choice, squares=bud.squares)

    def _branch(self, node: int, state: State) -> dict[Move, int]:
        return {m: self._add(node, m, self.game.after(state, m)) for m in self.game.moves(state)}

    def _weigh(
        self, node: int, state: State, children: dict[Move, int], latest: Round
    ) -> list[Key]:
        self.tree.note(node, signed(latest.rating))
        for move, child in children.items():
            least, most = latest.bounds.get(move, (-inf, inf))
            self.tree.note(child, "≥" * (least < most) + signed(-most) if most < inf else "?")
            self.tree.rest(child, "chosen" if move == latest.move else "done")
        return [("bud", children[latest.move]), *self.view.spots(state, latest.move)]

    def _wins_at_once(self, move: Move) -> bool:
        return bool((self.game.score(self.game.after(self.state, move)) or 0) < 0)

    def _best(self, latest: Round) -> str:
        how = "is best" if latest.exact else "looks best"
        if self._wins_at_once(latest.move):
            how = "wins at once"
        return (
            f"{sentence(self.view.move_name(latest.move))} {how}: it leaves the other player "
            f"{signed(-latest.rating)}, so it is worth {signed(latest.rating)}."
        )


LEGEND = [Meaning("bud", "path", "the state"), Meaning("bud", "chosen", "the best move")]


def advice_scene(analyst: Analyst, state: State, turn: int, advice: Advice, preface: str) -> Scene:
    picture = AdvicePicture(analyst.game, state, board := Board(), turn)
    if analyst.graph:
        picture.line(analyst)
    else:
        picture.rounds(advice)
    for step in board.steps[:1] if analyst.graph else board.steps:
        step.reason = f"{preface} {step.reason}".strip()
    return Scene("why", picture.panels(), board.steps, board.used(LEGEND))


@tells(best_move)
class BestMove(Story):
    """The engine is too quick and too tuned to follow line by line, so its rounds are shown."""

    def __init__(self, game: Any, *, state: State = None, seconds: float | None = 1) -> None:
        super().__init__()
        self.picture = AdvicePicture(game, state, self.board)

    def opening(self) -> None:
        self.say("The engine searches deeper and deeper, until it is sure or its time is up.")

    def ending(self, result: Advice) -> None:
        self.picture.rounds(result)
        if not result._rounds:
            self.say("The game is over, so there is no move to choose.")

    def panels(self) -> list[Panel]:
        return self.picture.panels()

    def legend(self) -> list[Meaning]:
        return LEGEND
