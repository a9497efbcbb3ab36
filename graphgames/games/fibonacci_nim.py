"""The Nim of the Graphs & Games lecture."""

from graphgames.support.errors import InputError, whole


class FibonacciNim:
    """Take up to twice what the other player just took. The last match wins.

    A state is (matches, the most that you may take). The first player may not take them all.
    """

    def __init__(self, matches: int) -> None:
        matches = whole(matches, "matches", 1)
        self.start = (matches, matches - 1)

    def moves(self, state: tuple[int, int]) -> range:
        _, most = state
        return range(1, most + 1)

    def after(self, state: tuple[int, int], move: int) -> tuple[int, int]:
        matches, most = state
        if move not in self.moves(state):
            raise InputError(f"Cannot take {move!r} from {state}. Take from 1 to {most} matches.")
        return matches - move, min(2 * move, matches - move)

    def score(self, state: tuple[int, int]) -> int | None:
        return None if self.moves(state) else -1

    _best_score = 1

    def __repr__(self) -> str:
        return f"FibonacciNim({self.start[0]})"
