"""Judging the commonest minimax of all, which plays tic-tac-toe on a board of its own."""

import random
from collections.abc import Iterator
from functools import partial
from typing import Any

from graphgames.checking.answers import is_number, part, require
from graphgames.checking.forms.filler import Filler
from graphgames.checking.forms.games import IS_MAX, max_and_min_helpers
from graphgames.games.tic_tac_toe import TicTacToe
from graphgames.inputs.kinds import Case
from graphgames.story.topic import Judge, Translation

BOARD = r"\w*board\w*|b|state|grid|position|cells|game_?state"
POSITIONS = 160
_SIGNS: list[tuple[Any, ...]] = [(blank, "X", "O") for blank in (" ", "", "-", "_", None, ".", 0)]
_SIGNS += [("_", "x", "o"), (" ", "x", "o"), (0, 1, -1), (0, -1, 1), (0, 1, 2)]


def positions() -> Iterator[Case]:
    """Unfinished games, with from two to six squares free."""
    game, dice, found = TicTacToe(), random.Random(0), dict[str, None]()
    while len(found) < POSITIONS:
        state, free = game.start, dice.randint(2, 6)
        while state.count(".") > free and game.moves(state):
            state = game.after(state, dice.choice(game.moves(state)))
        if game.moves(state):
            found[state] = None
    return ({"game": game, "state": state} for state in sorted(found, key=lambda s: s.count(".")))


def _is_x_to_move(case: Case) -> bool:
    return _free_squares(case) % 2 == 1


def _cells(signs: tuple[Any, ...], case: Case) -> list[Any]:
    return [signs[".XO".index(sign)] for sign in case["state"]]


def _rows(signs: tuple[Any, ...], case: Case) -> list[list[Any]]:
    return [_cells(signs, case)[at : at + 3] for at in (0, 3, 6)]


def _keyed(signs: tuple[Any, ...], case: Case) -> dict[int, Any]:
    return dict(enumerate(_cells(signs, case), 1))


def _turn(x: Any, o: Any, case: Case) -> Any:
    return x if _is_x_to_move(case) else o


def _free_squares(case: Case) -> int:
    return int(case["state"].count("."))


def _fillers() -> Iterator[Filler]:
    for number, signs in enumerate(_SIGNS):
        words, cost = "of {!r}, {!r} and {!r}".format(*signs), 0.05 * number
        cells, rows, keyed = partial(_cells, signs), partial(_rows, signs), partial(_keyed, signs)
        yield Filler("game+state", f"a list of nine {words}", cells, BOARD, cost)
        yield Filler("game+state", f"three rows {words}", rows, BOARD, cost + 0.02)
        yield Filler("game+state", f"a dict from 1 to 9 {words}", keyed, BOARD, cost + 0.5)
    turns: dict[str, tuple[Any, Any]] = {
        "whether X is to move": (True, False),
        "whether O is to move": (False, True),
        "the mover's sign": ("X", "O"),
        "1 for X or -1 for O": (1, -1),
        "-1 for X or 1 for O": (-1, 1),
    }
    for number, (words, (x, o)) in enumerate(turns.items()):
        yield Filler("", words, partial(_turn, x, o), f"{IS_MAX}|mark|sign|symbol", 0.1 * number)
    yield Filler("", "the free squares", _free_squares, r"\w*depth", 0.3, is_by_name=True)
    yield from (filler for filler in max_and_min_helpers() if filler.words != "True")


def _outcome_for(side: str, got: Any, case: Case) -> int:
    """As the player to move sees it. Only its sign counts, since a win may have any worth."""
    if not is_number(got):
        named = part(got, "score", "value")
        got = got[-1 if len(got) == 3 else 0] if named is None else named
    is_theirs = side != "the mover" and (side == "X") != _is_x_to_move(case)
    return int((got > 0) - (got < 0)) * (-1 if is_theirs else 1)


def _same_outcome(case: Case, expected: Any, got: Any) -> None:
    words = ["a draw", "a win", "a loss"]
    right = words[int(expected.rating)]
    require(
        got == expected.rating,
        f"It rates {case['state']} {words[got]} for the mover, but it is {right}.",
    )


def _unread(_case: Case, _expected: Any, _got: Any) -> None:
    """A bare number does not say whose side it takes, so one of the translations must."""
    raise ValueError


ON_ITS_OWN_BOARD = Judge(
    _unread,
    lambda canvas: None,
    cases=positions,
    comparable=lambda expected, _: expected.rating,
    fillers=tuple(_fillers()),
    translations=tuple(
        Translation(f"the worth to {side}", partial(_outcome_for, side), _same_outcome)
        for side in ("X", "O", "the mover")
    ),
)
