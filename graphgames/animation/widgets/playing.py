"""play: the reader against the solver, the engine, a function or a friend."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from graphgames.algorithms.game_graphs import Move, State
from graphgames.animation.drawing.scene import Key, Scene
from graphgames.animation.player.movie import Picture, Still
from graphgames.animation.story.game_play import advice_scene
from graphgames.animation.story.game_views import view_of
from graphgames.animation.widgets.base import Live
from graphgames.animation.widgets.control import AUTO, WHOLE_LABEL
from graphgames.animation.widgets.match_picture import THINKING_SECONDS, MatchPicture
from graphgames.games.match import Analyst, Grounds, Match, Turn, opponents
from graphgames.support.text import sentence

LookAhead = Callable[[State, int, int], Scene]  # the search from a state, to a depth, for a side


class Playing(Live):
    """The widget of `play`: a student against the solver, the engine, a function or a friend."""

    def __init__(
        self,
        analyst: Analyst,
        own: Callable[[Any, Any], Move] | None,
        first: bool,
        look_ahead: LookAhead,
    ) -> None:
        self._look_ahead, self._is_explaining = look_ahead, False
        self._opponents = opponents(analyst, own)
        self._match = Match(analyst, next(iter(self._opponents.values())), first)
        self._undo = self._button("Undo", lambda: self._go_back(self._match.last_of_yours))
        self._hint = self._button("Hint", self._help)
        self._why = self._button("Why?", self._explain)
        self._why.tooltip = "Open the search behind the last move"
        starts = [("You start", True), ("Opponent starts", False)]
        self._starter = widgets.Dropdown(
            options=starts, value=first, layout=AUTO, tooltip="Who starts"
        )
        self._rival = widgets.Dropdown(
            options=[*self._opponents], description="Opponent", layout=AUTO, style=WHOLE_LABEL
        )
        self._values = widgets.Checkbox(description="Show values", indent=False, layout=AUTO)
        for control, action in (
            (self._starter, lambda: self._go_back(0)),
            (self._rival, lambda: self._go_back(len(self._match.turns))),
            (self._values, self._draw),
        ):
            control.observe(lambda _, action=action: self._attempt(action), "value")
        new_game = self._button("New game", lambda: self._go_back(0))
        super().__init__(
            [self._undo, self._hint, self._why, new_game, self._starter, self._rival, self._values]
        )
        self._draw()
        self._go_back(0)

    def _clicked(self, key: Key) -> None:
        earlier = list(self._match.turns)
        self._match.move(self._picture.moves[key])
        self._answer(earlier)

    def _go_back(self, turns_kept: int | None) -> None:
        match = self._match
        match.opponent, match.first = self._opponents[self._rival.value], self._starter.value
        match.turns = match.turns[:turns_kept]
        self._answer(list(match.turns))

    def _answer(self, earlier: list[Turn]) -> None:
        """Let the opponent reply. If it fails or is interrupted, go back to the `earlier` turns."""
        try:
            if self._match.awaits_reply:
                if not self._match.analyst.graph:  # there will be a wait
                    self._draw()
                self._match.reply()
            self._draw()
        except BaseException:
            self._match.turns = earlier
            self._draw()
            raise

    def _help(self) -> None:
        if self._picture.mistake:
            self._go_back(self._picture.mistake.number)
        self._draw(hint=True)

    def _explain(self) -> None:
        if self._is_explaining:
            self._draw()
            return
        analyst, turn = self._match.analyst, self._match.turns[-1]
        side = (len(self._match.turns) - 1) % 2
        advice, depth, how, _ = turn.grounds or Grounds(how="by a person")
        if depth:
            scene = self._look_ahead(turn.before, depth, side)
        else:
            move, preface = sentence(view_of(analyst.game).move_name(turn.move)), ""
            if advice is None:
                preface = f"{move} was chosen {how}, so this is a second opinion."
                advice = analyst.survey(turn.before, THINKING_SECONDS).advice
            elif len(advice._rounds) > 1:
                preface = f"{move} was played, on the advice of the last round."
            scene = advice_scene(analyst, turn.before, side, advice, preface)
        self._show(Picture([scene]))
        self._why.description, self._is_explaining = "Back to the game", True

    def _draw(self, hint: bool = False) -> None:
        match = self._match
        self._picture = picture = MatchPicture(match, hint, self._values.value)
        self._show(Still([picture.scene]))
        self._undo.disabled = match.last_of_yours is None
        self._hint.description = "Back to the mistake" if picture.mistake else "Hint"
        self._hint.disabled = not (picture.moves or picture.mistake)
        self._why.description, self._why.disabled = "Why?", not match.turns
        self._is_explaining = False
        self._starter.disabled = match.opponent is None
