"""What alpha-beta adds to the story of minimax: the windows and the cut-offs."""

from math import inf

from graphgames.algorithms.minimax import Rated, Window
from graphgames.animation.story.moments import at
from graphgames.animation.story.questions import yes_or_no
from graphgames.support.text import signed
from graphgames.topics.minimax.ratings import Known, Visit
from graphgames.topics.minimax.story import Minimax


class AlphaBeta(Minimax):
    prunes = True

    @at("alphabeta called")
    def hand_down(self, window: Window) -> None:
        self.window = window

    @at("alphabeta returns")
    def leave(self, returned: Rated) -> None:
        super().leave(returned)

    @at("cut off?")
    def cut_off(self, alpha: float, beta: float, taken: bool) -> None:
        visit = self.stack[-1]
        left = [m for m in self.game.moves(visit.state) if m not in visit.worths]
        if left and beta < inf and self.may_ask(("cut", taken)):
            prompt = f"Are the other moves{self._at(visit)} cut off?"
            note = "A tie is enough for a cut-off." if alpha == beta else ""
            window = self._raise_alpha(visit, alpha)
            why = "" if taken else f"The window, {window}, is still open."
            self.ask(yes_or_no(prompt, taken, [self.tree.node(visit.node)], note, why))
        if not (left and taken):
            return
        visit.skipped, level = len(left), visit.level
        mover, other = self.players[level % 2], self.players[1 - level % 2]
        gets, limit = self._seen(Known(alpha), level), self._seen(Known(beta), level)
        reason = (
            f"α = {gets} ≥ β = {limit}: {mover} can get {gets}{self._at(visit)}, but {other} "
            f"can hold {mover} to {limit} elsewhere, and so need never come here."
        )
        if self.is_twin:
            low, high = (limit, gets) if level % 2 else (gets, limit)
            reason = (
                f"α = {low} ≥ β = {high}: {mover} can force {gets}{self._at(visit)}, but {other} "
                f"is already sure of {limit} elsewhere, and so need never come here."
            )
        if not level:
            reason = f"Nothing can be better than {gets}."
        self._cut_off(visit, {move: self.game.after(visit.state, move) for move in left}, reason)

    def _about(self, visit: Visit) -> str:
        window = self._raise_alpha(visit, visit.window[0])
        if not visit.level:
            return f" Nobody is sure of anything yet, so the window is {window}."
        how = "handed down" if self.is_twin else "swapped and negated"
        return f" The window above, {how}, is {window}."

    def _call(self, visit: Visit) -> str:
        return f"{super()._call(visit)}, given {self._window(visit, visit.window[0])}"

    def _raise_alpha(self, visit: Visit, alpha: float) -> str:
        self.tree.window(visit.node, text := self._window(visit, alpha))
        return text

    def _window(self, visit: Visit, alpha: float) -> str:
        low, high = alpha, visit.window[1]
        if self.is_twin and visit.level % 2:
            low, high = -high, -low
        return f"[{signed(low)}, {signed(high)}]"
