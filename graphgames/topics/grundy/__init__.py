"""Grundy values."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from math import prod
from typing import Any

from graphgames.algorithms import grundy as plain
from graphgames.algorithms.game_graphs import State
from graphgames.animation.story.judge import Answer, AnswerForm, Judge, Requirement
from graphgames.animation.story.topic import Exam, StudentVersion, declare
from graphgames.animation.story.views.state_graph import MAX_STATES, StateGraphView
from graphgames.games.enumerate_states import moves_of
from graphgames.games.fibonacci_nim import FibonacciNim
from graphgames.games.nim import Nim
from graphgames.inputs.kinds import StateOf
from graphgames.inputs.random_inputs import StableRandom
from graphgames.student_code.checking.answers import Canvas, a_dict, a_number, same_labels
from graphgames.support.recursion import room_for
from graphgames.support.text import count, name, natural
from graphgames.topics.grundy.games import GamesOrSums, ListedGame, ValuesByXor, parts_of
from graphgames.topics.grundy.story import LEGEND, Grundy
from graphgames.topics.problems import (
    RULES,
    Algorithm,
    Problem,
    Run,
    is_one_pile,
    nim_in_words,
    table,
)


def _values(game: Any) -> Mapping[State, int]:
    """Return the values. A sum that is too big to draw gets them from its parts, by xor."""
    parts = parts_of(game)
    if parts and prod(len(moves_of(part)) for part in parts) > MAX_STATES:
        return ValuesByXor([_values(part) for part in parts])
    listing = ListedGame(game)
    with room_for(len(listing.graph)):
        return plain.grundy(listing)


def _small_games() -> Iterator[Any]:
    for coins in range(1, 10):
        yield from (Nim(coins, take=t, last_loses=False) for t in ((1, 2), (1, 3, 4), (2, 3), None))
        yield FibonacciNim(coins + 1)
    yield from (Nim(piles, take=None, last_loses=False) for piles in combinations(range(1, 5), 2))


def _draw(canvas: Canvas) -> None:
    game = canvas.case["game"]
    states = StateGraphView(canvas.log, moves_of(game))
    values = canvas.parts.get("values") or {game.start: canvas.parts.get("value", "?")}
    for state in states.graph:
        states.node(state).mark("plain")
        states.value(state).write(name(values.get(state, "?")))
    canvas.panels, canvas.legend = [states.panel()], LEGEND


_JUDGE = Judge(
    [
        Requirement("Gives each state the least value that no move leads to"),
        Requirement(
            "Handles states that are not numbers", 0.2, lambda c, _: type(c["game"].start) is tuple
        ),
    ],
    Answer(
        [
            AnswerForm(
                "values",
                "a dict from each state to its value",
                test=lambda _, expected, got: same_labels(got, expected, "Grundy value"),
                read=a_dict,
            ),
            AnswerForm(
                "value",
                "the Grundy value of the start",
                lambda case, expected: expected[case["game"].start],
                read=a_number,
            ),
        ],
        _draw,
    ),
)


def _other_takes(algorithm: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a game of Nim whose values reach 3, and do not merely count round."""
    take = sorted([1, *rng.pick(range(2, 9), rng.number(2, 3))])
    game = Nim(rng.number(10, 13), take=take, last_loses=False)
    if max(algorithm(game).values()) < 3 or take[-1] == len(take):
        return None
    return _pose(Run(algorithm, game))


def _pose(run: Run) -> Problem:
    game, values, facts = run.case["game"], run.result, nim_in_words(run.case["game"])
    asks = {"Does the first player win?": "yes" if values[game.start] else "no"}
    if is_one_pile(game) and len(values) > 3:
        *_, a, b, c = sorted(values, key=natural)
        prompt = f"The value of three piles side by side, of {a}, {b} and {c} coins"
        asks[prompt] = str(values[a] ^ values[b] ^ values[c])
    return Problem(
        "Grundy values",
        f"{facts} Give each state its Grundy value.".strip(),
        "That is the least number, from 0 up, that is not the value of a state one move away.",
        None,
        run,
        asks,
        *table(values, value=values),
        room=30,
        facts=facts,
        unsaid="" if facts else RULES,
    )


@declare(
    plain.grundy,
    inputs={"game": GamesOrSums(_small_games)},
    story=Grundy,
    judge=_JUDGE,
    exam=Exam(_other_takes, _pose),
    student=StudentVersion({"state": StateOf("game", default=None, is_keyword=True)}),
    example="gg.Nim(5, last_loses=False)",
    progress=lambda v: count(len(v["values"]), "value"),
)
def grundy(game: Any) -> Mapping[State, int]:
    """Return the Grundy value of each state that play can reach. A list of games is their sum.

    >>> grundy(Nim(3, take=(1, 2), last_loses=False))
    {0: 0, 1: 1, 2: 2, 3: 0}
    """
    return _values(game)
