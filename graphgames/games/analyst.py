"""What the states of a game are worth: exactly if it can be listed, or else by the engine."""

from contextlib import suppress
from typing import Any, NamedTuple

from graphgames.algorithms.game_graphs import Move, Moves, State, state_graph
from graphgames.games import engine
from graphgames.games.engine import Advice
from graphgames.games.enumerate_states import Lister
from graphgames.games.referee import Referee, TooBigError, hook
from graphgames.games.search_clock import Round, solved_round
from graphgames.games.values import Worth, sign, worths

LISTING_SHARE = 0.25  # of solve's limits, so that a big game is soon known to be big
OUTLOOKS = {1: "win", 0: "draw", -1: "lose"}


class Value(NamedTuple):
    """A state's value to the player to move. `moves` counts both players' until the end."""

    score: float
    exact: bool
    moves: int | None = None

    def back(self) -> "Value":
        """Return the value to the other player of moving here."""
        return Value(-self.score or 0, self.exact, None if self.moves is None else self.moves + 1)

    @property
    def outlook(self) -> str:
        return OUTLOOKS[sign(self.score)] if self.exact else "guess"


class Survey(NamedTuple):
    """The best move, and what each move is worth to the player who makes it."""

    advice: Advice
    values: dict[Move, Value]


class Analyst:
    """A source of values and advice: exact if the game can be listed, or else the engine's."""

    def __init__(self, game: Any) -> None:
        self.game, self.rules = game, Referee(game)
        self.graph: Moves = {}  # empty if the game is too big
        with suppress(TooBigError):
            if not hook(game, "_search"):
                self.graph = state_graph(Lister(game, share=LISTING_SHARE))
        self._worth: dict[State, Worth] = worths(self.rules, self.graph)
        self._advice: dict[State, tuple[float, Advice]] = {}
        self._surveys: dict[State, Survey] = {}
        sizes = {abs(worth.score) for worth in self._worth.values()}
        self.has_points = len(sizes - {0}) > 1  # some wins are bigger than others

    def exits(self, state: State) -> dict[Move, State]:
        """Map each move from a state to the state that it leads to."""
        if state in self.graph:
            return self.graph[state]
        if self.rules.score(state) is not None:
            return {}
        return {move: self.rules.after(state, move) for move in self.rules.moves(state)}

    def advice(self, state: State, seconds: float) -> Advice:
        if exits := self.graph.get(state):
            last = solved_round(exits, self._worth, len(self.graph))
            return Advice(last.move, last.rating, True, [last])
        spent, advice = self._advice.get(state, (0, None))
        if advice is None or (not advice.exact and spent < seconds):
            advice = engine.best_move(Referee(self.game, state), seconds)
            self._advice[state] = seconds, advice
        return advice

    def value(self, state: State, seconds: float) -> Value:
        if state in self._worth:
            score, haste = self._worth[state]
            return Value(score, True, abs(haste) if score else None)
        advice, distance = self.advice(state, seconds), hook(self.game, "_distance")
        is_decided = advice.exact and advice.rating and distance
        is_sure = advice.exact or advice._rounds[-1].is_forced
        return Value(advice.rating, is_sure, distance(state, advice.rating) if is_decided else None)

    def survey(self, state: State, seconds: float) -> Survey:
        """Rate every move. That is done once for a state, so that all captions about it agree."""
        if state not in self._surveys:
            self._surveys[state] = self._survey(state, seconds)
        return self._surveys[state]

    def _survey(self, state: State, seconds: float) -> Survey:
        exits = self.exits(state)
        advice, share = self.advice(state, seconds / 2), seconds / len(exits)
        values = {move: self.value(later, share).back() for move, later in exits.items()}
        guessed = {m: self.advice(exits[m], share)._rounds for m in exits if not values[m].exact}
        # Ratings swing from one depth to the next, so only those of one depth can be compared.
        depth = min((rounds[-1].depth for rounds in guessed.values()), default=0)
        positions = 0
        for move, rounds in guessed.items():
            level = [latest for latest in rounds if latest.depth <= depth][-1]
            values[move] = Value(level.rating, False).back()
            positions += level.positions + 1
        if advice.exact:  # so no other move is better, whatever its estimate
            for move in guessed:
                values[move] = Value(min(values[move].score, advice.rating), advice.rating < 0)
            values[advice.move] = self.value(state, seconds / 2)
            return Survey(advice, values)
        best = max(values, key=lambda move: values[move].score)
        score, is_sure, _ = values[best]
        bounds = {move: (value.score, value.score) for move, value in values.items()}
        is_forced = is_sure and (score > 0 or (score < 0 and not guessed))
        positions += len(exits) - len(guessed)
        is_exact = not guessed and all(self.advice(later, share).exact for later in exits.values())
        depth = depth + 1 if guessed else 0
        only = Round(depth, positions, best, score, is_exact, bounds, is_forced)
        return Survey(Advice(best, score, is_exact, [only]), values)

    def labels(self) -> dict[State, str]:
        return {state: OUTLOOKS[sign(worth.score)] for state, worth in self._worth.items()}
