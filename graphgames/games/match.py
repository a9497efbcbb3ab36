"""A game in progress, and its review."""

from typing import NamedTuple

from graphgames.algorithms.game_graphs import Move, State
from graphgames.games.analyst import Analyst, Value
from graphgames.games.opponents import Grounds, Opponent
from graphgames.games.values import sign
from graphgames.support.errors import InputError
from graphgames.support.text import brief, is_hashable, listed

REVIEW_SECONDS, SECOND_LOOK_SECONDS, MOST_SECOND_LOOKS = 1.5, 0.6, 3


class Turn(NamedTuple):
    before: State
    move: Move
    after: State
    grounds: Grounds | None = None  # None for a person's move


class Mistake(NamedTuple):
    """A move that made things worse. `had` and `left` are its player's values before and after."""

    number: int  # in the list of turns
    better: Move
    had: Value
    left: Value


class Match:
    """A game in progress. With no opponent, people make all the moves."""

    def __init__(self, analyst: Analyst, opponent: Opponent | None, first: bool) -> None:
        self.analyst, self.opponent, self.first = analyst, opponent, first
        self.turns: list[Turn] = []

    @property
    def state(self) -> State:
        return self.turns[-1].after if self.turns else self.analyst.rules.start

    @property
    def exits(self) -> dict[Move, State]:
        return self.analyst.exits(self.state)

    def is_yours(self, number: int) -> bool:
        """Return whether a person makes the move with this place in the list of turns."""
        return self.opponent is None or (number % 2 == 0) == self.first

    @property
    def awaits_reply(self) -> bool:
        return not self.is_yours(len(self.turns)) and bool(self.exits)

    def move(self, move: Move) -> None:
        self.turns.append(Turn(self.state, move, self.exits[move]))

    def reply(self) -> None:
        assert self.opponent
        (move, grounds), exits = self.opponent(self.state), self.exits
        if not is_hashable(move) or move not in exits:
            is_advice = hasattr(move, "move")
            fix = "Return its .move." if is_advice else f"The moves are {listed(exits, 12)}."
            raise InputError(
                f"At {brief(self.state)} the opponent chose {brief(move)}, which is not a move. "
                f"{fix}"
            )
        as_listed = next(m for m in exits if m == move)
        self.turns.append(Turn(self.state, as_listed, exits[move], grounds))

    @property
    def last_of_yours(self) -> int | None:
        return max(filter(self.is_yours, range(len(self.turns))), default=None)

    def mistake(self) -> Mistake | None:
        """Find the first move with which a person is known to have thrown away a win or a draw.

        The engine glances at every turn, and looks harder at a suspect that rests on an estimate.
        """
        yours = [n for n, turn in enumerate(self.turns) if turn.grounds is None]
        seconds = REVIEW_SECONDS / (2 * len(yours) or 1)
        for _ in range(MOST_SECOND_LOOKS):
            found = self._first_mistake(yours, seconds)
            if found is None or found.had.exact:
                break
            if not self.analyst.value(self.turns[found.number].before, SECOND_LOOK_SECONDS).exact:
                break
        return self._first_mistake(yours, seconds)

    def is_review_exact(self, turns: int) -> bool:
        """Return whether each move by a person, in the first `turns`, has an exact value."""
        states = [s for t in self.turns[:turns] if t.grounds is None for s in (t.before, t.after)]
        return all(self.analyst.value(state, 0).exact for state in states)

    def _first_mistake(self, numbers: list[int], seconds: float) -> Mistake | None:
        lesser = None
        for number in numbers:
            turn, analyst = self.turns[number], self.analyst
            had = analyst.value(turn.before, seconds)
            left = analyst.value(turn.after, seconds).back()
            better = analyst.advice(turn.before, seconds).move
            if left.exact and better != turn.move:
                if sign(left.score) < (sign(had.score) if had.exact else 0):
                    return Mistake(number, better, had, left)
                if analyst.has_points and left.score < had.score:
                    lesser = lesser or Mistake(number, better, had, left)
        return lesser
