"""Monte Carlo tree search on any game, with Connect Four made quick."""

from functools import cache
from typing import Any

from graphgames.algorithms.game_graphs import State
from graphgames.algorithms.monte_carlo import Sampled, monte_carlo
from graphgames.games import bitboards
from graphgames.games.connect_four import ConnectFour
from graphgames.games.referee import Referee, hook

Bits = tuple[int, int]  # the mover's discs, and all the discs
_FEET = [0, *(1 << 7 * c for c in range(bitboards.WIDTH))]  # by column, from 1
_TOPS = bitboards.BOTTOM << bitboards.HEIGHT - 1


def sampled(game: Any, state: State, playouts: int, seed: int) -> Sampled:
    rules = Referee(game, state)
    if isinstance(game, ConnectFour) and hook(game, "_search"):
        return monte_carlo(_OnBits(), bitboards.from_columns(rules.start), playouts, seed)
    return monte_carlo(rules, rules.start, playouts, seed)


class _OnBits:
    """The same moves in the same order, so a seed gives the same playouts."""

    start = (0, 0)

    def moves(self, state: Bits) -> list[int]:
        return _open_columns(state[1] & _TOPS)

    def after(self, state: Bits, move: int) -> Bits:
        mine, discs = state
        return mine ^ discs, discs | discs + _FEET[move]

    def score(self, state: Bits) -> int | None:
        if bitboards.has_four(state[0] ^ state[1]):
            return -1
        return 0 if state[1] == bitboards.BOARD else None


@cache
def _open_columns(tops: int) -> list[int]:
    return [c for c, column in enumerate(bitboards.COLUMNS, 1) if not tops & column]
