"""best_move on Pascal Pons's Connect Four positions, beside three other solvers."""

import sys
from collections.abc import Callable, Iterator
from typing import Any

import graphgames as gg
from benchmarks.measure import Row, fastest
from tests.support import SAMPLES

Positions = list[tuple[str, int]]
Task = Callable[[], None]
EASYAI_POSITIONS = 10


def ours(positions: Positions) -> Task:
    games = [(gg.ConnectFour(played), score) for played, score in positions]

    def task() -> None:
        for game, score in games:
            advice = gg.best_move(game, seconds=None)
            assert advice.exact and advice.rating == score, game

    return task


def open_spiel(positions: Positions) -> Task:
    """It finds only who wins."""
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    game = pyspiel.load_game("connect_four")
    states = [(_played(game.new_initial_state(), "apply_action", p), s) for p, s in positions]

    def task() -> None:
        for state, score in states:
            assert alpha_beta_search(game, state)[0] == (score > 0) - (score < 0)

    return task


def bitbully(positions: Positions) -> Task:
    from bitbully import BitBully, Board

    boards = [(_played(Board(), "play", played), score) for played, score in positions]
    solver = BitBully(opening_book=None)

    def task() -> None:
        for board, score in boards:
            assert solver.mtdf(board) == score

    return task


def easy_ai(positions: Positions) -> Task:
    from easyAI import Negamax
    from easyAI.games.ConnectFour import ConnectFour

    games = [(_played(ConnectFour([None, None]), "play_move", p), p, s) for p, s in positions]

    def task() -> None:
        for game, played, score in games:
            search = Negamax(42 - len(played))
            search(game)
            assert (search.alpha > 0, search.alpha < 0) == (score > 0, score < 0)

    return task


def _played(board: Any, method: str, played: str) -> Any:
    for column in played:
        getattr(board, method)(int(column) - 1)
    return board


def rows() -> Iterator[Row]:
    if not SAMPLES.exists():
        print("The engine's rows need ../shared/samples/connect4.", file=sys.stderr)
        return
    late, middle = (
        [(played, int(score)) for played, score in map(str.split, text.splitlines())]
        for text in ((SAMPLES / "connect4" / f"Test_L{n}_R1").read_text() for n in (3, 2))
    )
    what = "`best_move`, all of Test_L3_R1"
    mine, peer = fastest(ours(late), open_spiel(late), rounds=2)
    yield Row(what, mine, "OpenSpiel's `alpha_beta_search`", peer, 1 / 25)
    for name, positions in (("Test_L3_R1", late), ("Test_L2_R1", middle)):
        # One round, since bitbully keeps its table and would know the answers in a second.
        mine, peer = fastest(ours(positions), bitbully(positions), rounds=1)
        yield Row(
            f"`best_move`, all of {name}",
            mine,
            "bitbully (C++)",
            peer,
            12 if positions is late else None,
        )
    few = late[:EASYAI_POSITIONS]
    mine, peer = fastest(ours(few), easy_ai(few), rounds=1)
    yield Row(f"`best_move`, the first {len(few)} of Test_L3_R1", mine, "easyAI", peer, None)
