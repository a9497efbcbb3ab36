"""A reader's search of a game, in the tree of the states that its calls are given."""

from numbers import Real
from typing import Any

from graphgames.algorithms.game_graphs import State
from graphgames.animation.drawing.scene import Panel
from graphgames.animation.drawing.tree_panel import Bud
from graphgames.animation.recording.calls import Call
from graphgames.animation.story.views.game import view_of
from graphgames.games.referee import Referee
from graphgames.student_code.watching.descent import OwnDescent
from graphgames.support.text import shorten, signed


class StudentLookAhead(OwnDescent):
    """A picture of a student's search, as the tree of the states that its calls get."""

    def __init__(self, game: Any, state: State = None) -> None:
        super().__init__()
        self.game, self.view = Referee(game, state), view_of(game)

    def descend(self, call: Call, parent: int | None, above: Any) -> tuple[Bud, Any] | None:
        if parent is None:
            return self.view.bud(None, None, self.game.start), self.game.start
        names, rules = call.code.co_varnames[: call.code.co_argcount], self.game
        given = [call.variables["state"]] if "state" in names else call.arguments
        states = [value for value in given if type(value) is type(above)]
        if states and rules.score(above) is None:
            for move in rules.moves(above):
                if rules.after(above, move) == states[0]:
                    return self.view.bud(parent, move, states[0]), states[0]
        return None

    def note(self, value: Any) -> str:
        if isinstance(value, tuple):
            return shorten(", ".join("–" if v is None else self.note(v) for v in value), 12)
        is_rating = isinstance(value, Real) and not isinstance(value, bool)
        return signed(value) if is_rating else super().note(value)

    def panels(self) -> list[Panel]:
        if len(self.tree) < 2:
            return []
        bands = self.view.bands(self.game.start)
        return self.tree.panels("States, and what each call returned", True, bands)
