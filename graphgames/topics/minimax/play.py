"""play. It is here since its opponents look ahead by alpha-beta, and Why? shows that story."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from graphgames.algorithms.game_graphs import Move, State
from graphgames.algorithms.minimax import alphabeta as plain
from graphgames.animation.drawing.scene import Scene
from graphgames.animation.story.topic import topic_of
from graphgames.games.analyst import Analyst
from graphgames.support.errors import InputError
from graphgames.topics.minimax import alphabeta
from graphgames.topics.minimax.story import AlphaBeta

if TYPE_CHECKING:
    from graphgames.animation.widgets.playing import Playing


def play(
    game: object, *, opponent: Callable[[Any, Any], Move] | None = None, first: bool = True
) -> "Playing":
    """Play a game by mouse or keyboard. An `opponent` is a function (game, state) -> move.

    With none given, a small game is played perfectly, and a big one by the engine.
    """
    from graphgames.animation.widgets.playing import Playing  # ipywidgets is slow to load

    if opponent is not None and not callable(opponent):
        raise InputError(
            f"opponent is {opponent!r}. Give a function (game, state) -> move, "
            "or leave it out and choose an opponent from the list above the board."
        )
    if topic_of(opponent):
        opponent = _asking(opponent)
    return Playing(Analyst(game), opponent, bool(first), partial(_look_ahead, game))


def _asking(search: Any) -> Callable[[Any, Any], Move]:
    """Make an opponent of one of the course's searches, such as monte_carlo."""
    if "state" not in inspect.signature(search).parameters:
        raise InputError(f"{search.__name__} chooses no move. Give another opponent.")

    def opponent(game: Any, state: Any) -> Any:
        return search(game, state=state).move

    vars(opponent)["_opponent"] = search.__name__.replace("_", " ").title()  # its name in the list
    return opponent


def _look_ahead(game: object, state: State, depth: int, turn: int) -> Scene:
    """Tell an alpha-beta search from this state, for the Why? button of `play`."""
    story = AlphaBeta(game, depth, state, None, turn)
    start = partial(alphabeta, game, depth, state=state, style="negamax")
    return story.follow(plain, start).scene.without_code()
