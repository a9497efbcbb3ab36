"""The tuned engine. It is too quick to follow line by line, so its rounds are shown."""

from dataclasses import replace
from typing import Any

from graphgames.algorithms.game_graphs import State
from graphgames.animation.drawing.scene import LegendEntry, Panel
from graphgames.animation.story.game_play import ENGINE_LEGEND, EngineStory
from graphgames.animation.story.judge import Answer, Judge, Requirement
from graphgames.animation.story.story import Story
from graphgames.animation.story.topic import Exam, Outcomes, StudentVersion, declare
from graphgames.games import engine
from graphgames.games.engine import Advice
from graphgames.games.referee import Referee
from graphgames.inputs.kinds import Case, Games, Seconds, StateOf
from graphgames.inputs.random_inputs import StableRandom
from graphgames.student_code.checking.answers import require
from graphgames.support.errors import InputError, RatingWarning, warn
from graphgames.support.text import name
from graphgames.topics.game_graphs import pose_good_move, solve, solve_a_random_nim
from graphgames.topics.minimax.judge import (
    MOVE,
    RATING,
    draw_move,
    move_worths,
    require_a_best_move,
)
from graphgames.topics.minimax.look_ahead import StudentLookAhead
from graphgames.topics.minimax.tic_tac_toe import ON_ITS_OWN_BOARD
from graphgames.topics.problems import Algorithm, Problem, Run, is_one_pile, members


class BestMove(Story):
    """The story of the engine's rounds. It is too quick to follow line by line."""

    def __init__(self, game: Any, state: State, seconds: float | None) -> None:
        super().__init__()
        self.engine = EngineStory(self.log, game, state)

    def opening(self) -> None:
        self.say("The engine searches deeper and deeper, until it is sure or its time is up.")

    def ending(self, result: Advice) -> None:
        self.engine.rounds(result)
        if not result._rounds:
            self.say("The game is over, so there is no move to choose.")

    def panels(self) -> list[Panel]:
        return self.engine.panels()

    def legend(self) -> list[LegendEntry]:
        return ENGINE_LEGEND


def _test_a_move(case: Case, expected: Any, move: Any) -> None:
    """Test a move, for which None may stand for "no move wins"."""
    if move is None:
        complaint = f"It finds no good move, but the move {name(expected.move)} wins."
        require(expected.rating <= 0, complaint)
    else:
        require_a_best_move(move_worths(case), move)


def _test_an_outcome(_case: Case, expected: Any, rating: Any) -> None:
    is_alike = (rating > 0, rating < 0) == (expected.rating > 0, expected.rating < 0)
    require(is_alike, f"It gives the rating {rating}, but should give {expected.rating}.")


_JUDGE = Judge(
    [
        Requirement("Finds a winning move whenever there is one"),
        Requirement("Handles a game that it cannot win", 0.2, lambda _, best: best.rating <= 0),
    ],
    Answer(
        [replace(MOVE, test=_test_a_move), replace(RATING, test=_test_an_outcome, is_extra=True)],
        draw_move,
        is_unique=False,
    ),
    alternatives=[
        ON_ITS_OWN_BOARD.with_forms([f for f in ON_ITS_OWN_BOARD.answer.forms if f.name == "move"])
    ],
)


def _choose(_: Algorithm, rng: StableRandom) -> Problem | None:
    solved = solve_a_random_nim(solve, rng)
    return _with_bad_positions(solved) if solved else None


def _pose(run: Run) -> Problem:
    """Ask for the game to be solved, since nobody can run the engine by hand."""
    if run.given.get("state") is not None:
        raise InputError("A problem begins at the game's start. Make a game that starts there.")
    return _with_bad_positions(Run(solve, run.given["game"]))


def _with_bad_positions(solved: Run) -> Problem:
    problem, verdicts = pose_good_move(solved), solved.result
    if not is_one_pile(solved.given["game"]):
        return problem
    bad = members(pile for pile in verdicts if pile and verdicts[pile] == "lose")
    among = ", that play can reach" if len(verdicts) <= max(verdicts) else ""
    asks = {f"The bad positions, or losing piles, from 1 coin up{among}": bad, **problem.asks}
    return replace(problem, asks=asks, room=45)


@declare(
    engine.best_move,
    inputs={
        "game": Games(),
        "state": StateOf("game", default=None, is_keyword=True),
        "seconds": Seconds(default=1, is_keyword=True),
    },
    story=BestMove,
    judge=_JUDGE,
    exam=Exam(_choose, _pose),
    student=StudentVersion(picture=StudentLookAhead, outcomes=Outcomes("position", "good", "bad")),
    example="Referee(gg.Nim(7)), None",
    progress=None,
)
def best_move(game: object, state: State, seconds: float | None) -> Advice:
    """Return the best move that can be found in the time. `seconds=None` runs until it is exact."""
    referee = Referee(game, state)
    advice = engine.best_move(referee, seconds)
    if not advice.exact and (doubt := referee.doubt()):
        warn(doubt, RatingWarning)
    return advice
