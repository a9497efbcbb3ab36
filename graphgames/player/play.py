"""play: the reader against the solver."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from graphgames.algorithms.game_graphs import Move
from graphgames.checked.games import solve
from graphgames.drawing.scene import Key
from graphgames.errors import InputError
from graphgames.games.contest import Contest
from graphgames.player.live import Live
from graphgames.player.movie import Still
from graphgames.topics.playing import contest_scene


def play(
    game: object, *, opponent: Callable[[Any, Any], Move] | None = None, first: bool = True
) -> "Playing":
    """A game to play by clicking, against the solver or a function (game, state) -> move."""
    if opponent is not None and not callable(opponent):
        raise InputError(f"opponent is {opponent!r}. Give a function (game, state) -> move.")
    return Playing(Contest(game, solve(game), opponent, bool(first)))


class Playing(Live):
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._undo = self._button("Undo", lambda: self._do(contest.undo))
        self._hint = self._button("Hint", lambda: self._draw(hint=True))
        self._starter = widgets.Dropdown(
            options=[("You start", True), ("Opponent starts", False)],
            value=contest.first,
            layout={"width": "auto"},
        )
        self._starter.observe(lambda _: self._attempt(self._restart), "value")
        super().__init__(
            [self._undo, self._hint, self._button("New game", self._restart), self._starter]
        )
        self._draw()

    def _restart(self) -> None:
        self._do(lambda: self._contest.restart(self._starter.value))

    def _clicked(self, key: Key) -> None:
        self._do(lambda: self._contest.move(self._moves[key]))

    def _do(self, action: Callable[[], None]) -> None:
        action()
        self._draw()

    def _draw(self, hint: bool = False) -> None:
        scene, self._moves = contest_scene(self._contest, hint)
        self._show(Still([scene]))
        self._undo.disabled = not any(turn.is_yours for turn in self._contest.turns)
        self._hint.disabled = self._contest.is_over
