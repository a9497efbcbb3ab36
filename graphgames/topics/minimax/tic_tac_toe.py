"""Judging the commonest minimax of all, which plays tic-tac-toe on a board of its own."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Any

from graphgames.animation.story.game_stills import position_scene
from graphgames.animation.story.game_views import view_of
from graphgames.animation.story.judge import (
    NOTHING,
    Answer,
    AnswerForm,
    Cases,
    Convention,
    Judge,
    Method,
    Requirement,
    Work,
)
from graphgames.games.tic_tac_toe import TicTacToe
from graphgames.inputs.kinds import Case, Kind
from graphgames.student_code.checking.answers import Canvas, a_number, require
from graphgames.student_code.checking.board_fillers import IS_MAX, max_and_min_helpers
from graphgames.student_code.checking.forms import Filler
from graphgames.topics.minimax.look_ahead import Choice

BOARD = r"\w*board\w*|b|state|grid|position|cells|game_?state"
POSITIONS = 160
_GAME = TicTacToe()
_SIGNS: list[tuple[Any, ...]] = [(blank, "X", "O") for blank in (" ", "", "-", "_", None, ".", 0)]
_SIGNS += [("_", "x", "o"), (" ", "x", "o"), (0, 1, -1), (0, -1, 1), (0, 1, 2)]
_OUTCOMES = ["a draw", "a win", "a loss"]


def _positions() -> Iterator[Case]:
    """Yield unfinished games, with from two to six squares free."""
    rng, found = random.Random(0), dict[str, None]()
    while len(found) < POSITIONS:
        state, free = _GAME.start, rng.randint(2, 6)
        while state.count(".") > free and _GAME.moves(state):
            state = _GAME.after(state, rng.choice(_GAME.moves(state)))
        if _GAME.moves(state):
            found[state] = None
    return ({"state": state} for state in sorted(found, key=lambda s: s.count(".")))


@cache
def _solved(state: str) -> Choice:
    """Return a best move, its worth to the mover, and the size of the whole tree below."""
    if (score := _GAME.score(state)) is not None:
        return Choice(None, score, 1)
    later = {move: _solved(_GAME.after(state, move)) for move in _GAME.moves(state)}
    best = min(later, key=lambda move: later[move].rating)
    return Choice(best, -later[best].rating, sum(each.leaves for each in later.values()))


def _is_x_to_move(case: Case) -> bool:
    return bool(case["state"].count(".") % 2)


def _fillers() -> Iterator[Filler]:
    def cells(signs: tuple[Any, ...], case: Case) -> list[Any]:
        return [signs[".XO".index(sign)] for sign in case["state"]]

    def rows(signs: tuple[Any, ...], case: Case) -> list[list[Any]]:
        return [cells(signs, case)[at : at + 3] for at in (0, 3, 6)]

    def keyed(signs: tuple[Any, ...], case: Case) -> dict[int, Any]:
        return dict(enumerate(cells(signs, case), 1))

    def read(signs: tuple[Any, ...], board: Any, _case: Case) -> Case:
        flat = board.values() if isinstance(board, dict) else board
        flat = flat if len(flat) == 9 else [sign for row in board for sign in row]
        return {"state": _GAME._checked("".join(".XO"[signs.index(sign)] for sign in flat))}

    shapes = (
        (cells, "a list of nine", 0),
        (rows, "three rows", 0.02),
        (keyed, "a dict from 1", 0.5),
    )
    for number, signs in enumerate(_SIGNS):
        for make, shape, cost in shapes:
            words = "{} of {!r}, {!r} and {!r}".format(shape, *signs)
            yield Filler(
                "state",
                words,
                partial(make, signs),
                BOARD,
                cost + 0.05 * number,
                read=partial(read, signs),
            )
    turns: dict[str, tuple[Any, Any]] = {
        "whether X is to move": (False, True),
        "whether O is to move": (True, False),
        "the mover's sign": ("O", "X"),
        "1 for X or -1 for O": (-1, 1),
        "-1 for X or 1 for O": (1, -1),
    }
    for number, (words, pair) in enumerate(turns.items()):
        turn = partial(lambda pair, case: pair[_is_x_to_move(case)], pair)
        yield Filler("", words, turn, f"{IS_MAX}|mark|sign|symbol", 0.1 * number)
    yield Filler(
        "", "the free squares", lambda c: c["state"].count("."), r"\w*depth", 0.3, standing="named"
    )
    yield from max_and_min_helpers()


def _worth_to(side: str) -> AnswerForm:
    """Make the form of a number. Only its sign counts, since a win may have any worth."""

    def turned(worth: Any, case: Case) -> int:
        is_theirs = side != "the mover" and (side == "X") != _is_x_to_move(case)
        return int((worth > 0) - (worth < 0)) * (-1 if is_theirs else 1)

    def test(case: Case, expected: Choice, got: int) -> None:
        right = _OUTCOMES[int(expected.rating)]
        complaint = f"It rates {case['state']} {_OUTCOMES[got]} for the mover, but it is {right}."
        require(got == expected.rating, complaint)

    return AnswerForm(
        "rating",
        f"the worth to {side}",
        lambda _, expected: expected.rating,
        test,
        lambda got, case: turned(a_number(got, case), case),
        turned,
        standing="usual",
    )


def _a_square(words: str, names: list[Any]) -> AnswerForm:
    def read(got: Any, _case: Case) -> int:
        if isinstance(got, bool):
            raise ValueError
        return names.index(tuple(got) if isinstance(got, list) else got)

    def test(case: Case, expected: Choice, move: int) -> None:
        require(case["state"][move] == ".", f"It chooses {names[move]}, which is taken.")
        worth = -_solved(_GAME.after(case["state"], move)).rating
        best = f"{names[expected.move]} leads to {_OUTCOMES[int(expected.rating)]}"
        complaint = f"It chooses {names[move]}, which leads to {_OUTCOMES[int(worth)]}, but {best}."
        require(worth == expected.rating, complaint)

    def right(_case: Case, expected: Choice) -> Any:
        return NOTHING if expected.move is None else expected.move

    return AnswerForm("move", words, right, test, read, lambda move, _: names[move], "usual")


def _draw(canvas: Canvas) -> None:
    state = canvas.case["state"]
    if (move := canvas.parts.get("move")) in _GAME.moves(state):
        state = _GAME.after(state, move)
    if scene := position_scene(view_of(_GAME), state):
        canvas.add_last_step(scene)


def _small_and_big() -> Iterator[list[Case]]:
    """Yield a late position and an early one: with X to move, and then with O."""
    yield [{"state": state} for state in ("XOXOXO...", "XO.......")]
    yield [{"state": state} for state in ("XOXXO....", "X........")]


def _grows_slowly(small: Work, big: Work) -> bool:
    """Return whether its work grows much less than the tree does."""
    growth = _solved(big.case["state"]).leaves / _solved(small.case["state"]).leaves
    return big.lines < 0.6 * growth * small.lines


ON_ITS_OWN_BOARD = Judge(
    [
        Requirement("Plays perfectly near the end of a game"),
        Requirement(
            "Looks ahead through the whole game", 0.3, lambda c, _: c["state"].count(".") > 4
        ),
        Requirement("Handles a game that is over", 0.1, lambda _, best: best.move is None),
    ],
    Answer(
        [
            *map(_worth_to, ("X", "O", "the mover")),
            _a_square("a best move, as (row, column)", [divmod(square, 3) for square in range(9)]),
            _a_square("a best move, from 0 to 8", list(range(9))),
            _a_square("a best move, from 1 to 9", list(range(1, 10))),
        ],
        _draw,
        is_unique=False,
        sought="move",
        reference=lambda case: _solved(case["state"]),
    ),
    Cases(usual=_positions, inputs={"state": Kind()}, fillers=_fillers),
    conventions=[
        Convention("plays only X's moves.", takes=_is_x_to_move),
        Convention("plays only O's moves.", takes=lambda case: not _is_x_to_move(case)),
    ],
)
_PRUNES = Method(
    _small_and_big,
    _grows_slowly,
    "Its answers are right, but it searches the whole tree. It must prune.",
)
WITH_PRUNING = replace(
    ON_ITS_OWN_BOARD,
    requirements=[*ON_ITS_OWN_BOARD.requirements, Requirement("Prunes", 0.3, method=_PRUNES)],
)
