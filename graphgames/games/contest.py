"""A game in progress between the reader and an opponent."""

from collections.abc import Callable
from typing import Any, NamedTuple

from graphgames.algorithms.game_graphs import Move, State
from graphgames.errors import InputError
from graphgames.games.solution import Solution
from graphgames.wording import brief, is_hashable, listed

_WORTH = {"win": 1, "draw": 0, "lose": -1}


class Turn(NamedTuple):
    before: State
    move: Move
    after: State
    is_yours: bool


class Contest:
    """The opponent answers at once, so it is always the reader's turn, or else the game is over."""

    def __init__(
        self,
        game: Any,
        solution: Solution,
        opponent: Callable[[Any, Any], Move] | None,
        first: bool,
    ) -> None:
        self.game, self.solution, self.graph = game, solution, solution._graph
        self.opponent = opponent
        self.restart(first)

    @property
    def state(self) -> State:
        return self.turns[-1].after if self.turns else self.game.start

    @property
    def is_over(self) -> bool:
        return not self.graph[self.state]

    @property
    def outcome(self) -> int:
        """How things stand for the reader, given perfect play: 1, 0 or -1."""
        is_your_turn = not self.turns[-1].is_yours if self.turns else self.first
        return _WORTH[self.solution[self.state]] * (1 if is_your_turn else -1)

    def restart(self, first: bool) -> None:
        self.turns: list[Turn] = [] if first else self._reply(self.game.start)
        self.first = first

    def move(self, move: Move) -> None:
        """If the opponent's function fails, the reader's move is not made either."""
        yours = Turn(self.state, move, self.graph[self.state][move], True)
        self.turns += [yours, *self._reply(yours.after)]

    def undo(self) -> None:
        while any(turn.is_yours for turn in self.turns) and not self.turns.pop().is_yours:
            pass

    def mistake(self) -> Turn | None:
        """The last move with which the reader threw a win, or a draw, away."""
        worse = [
            t
            for t in self.turns
            if t.is_yours and -_WORTH[self.solution[t.after]] < _WORTH[self.solution[t.before]]
        ]
        return worse[-1] if worse else None

    def _reply(self, state: State) -> list[Turn]:
        moves = self.graph[state]
        if not moves:
            return []
        move = self.opponent(self.game, state) if self.opponent else self.solution._best_move(state)
        if not is_hashable(move) or move not in moves:
            raise InputError(
                f"At {brief(state)} the opponent chose {brief(move)}, which is not a move. "
                f"It must return one of {listed(moves)}."
            )
        return [Turn(state, move, moves[move], False)]
