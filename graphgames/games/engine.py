"""The tuned engine: ever deeper searches, until one is exact or the time is up."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from time import perf_counter
from typing import Any, NamedTuple

from graphgames.algorithms.game_graphs import Move, State, state_graph
from graphgames.algorithms.monte_carlo import Sampled, monte_carlo
from graphgames.games.referee import Referee, TooBigError, hook
from graphgames.games.solving import StateLister, Worth, sign, worths
from graphgames.support.errors import InputError
from graphgames.support.limits import room_for
from graphgames.support.output import Reporter


class Round(NamedTuple):
    """One finished search from the start. `bounds` has the least and most worth of each move."""

    depth: int  # 0 for a search that set itself no horizon
    positions: int  # looked at in this round
    move: Move
    rating: float
    exact: bool
    bounds: dict[Move, tuple[float, float]]
    is_forced: bool = False  # who wins is certain, even if the score is not


def solved_round(exits: dict[Move, State], worth: dict[State, Worth], positions: int) -> Round:
    """Make the round that a search would report, from the known worth of every state."""
    worths = {move: worth[later].back() for move, later in exits.items()}
    move = max(worths, key=worths.__getitem__)
    bounds = {move: (score, score) for move, (score, _) in worths.items()}
    return Round(0, positions, move, worths[move].score, True, bounds)


class SearchTimeoutError(Exception):
    """The signal that unwinds a search when its time is up."""


class Clock:
    """A search's time limit. The search calls `check` often, and `allow` once it has a move."""

    def __init__(self, seconds: float | None) -> None:
        self.began = perf_counter()
        self.seconds = inf if seconds is None else seconds
        self.allowed = inf
        self.reporter = Reporter("best_move")

    def allow(self, share: float) -> None:
        """Stop the search once this share of the time has gone."""
        self.allowed = self.seconds * share if share < inf else inf

    def check(self, positions: int) -> None:
        spent = perf_counter() - self.began
        if spent > self.allowed:
            raise SearchTimeoutError
        if spent > self.reporter.due:
            self.reporter.show(spent, f"{positions:,} positions")


TABLE_SIZE = 200_000
DEEPEST = 20_000
WORST, BEST = Worth(-inf, -(10**9)), Worth(inf, 10**9)


class TableEntry(NamedTuple):
    """Bounds from a search to some depth, which is infinite if no estimate went into them."""

    depth: float
    least: Worth
    most: Worth
    move: Move


class GeneralSearch:
    """The search for any game: iterative deepening, a table of bounds, and move ordering."""

    def __init__(self, game: Referee, clock: Clock) -> None:
        self.game, self.clock = game, clock
        self.table: dict[State, TableEntry] = {}
        self.cuts: Counter[Move] = Counter()  # how useful each move has been, in any state
        self.path: set[State] = set()
        self.repeats = False
        self.positions = 0
        best_score = hook(game.game, "_best_score")
        self.ceiling = BEST if best_score is None else Worth(best_score, -1)

    def rounds(self) -> Iterator[Round]:
        depth, cost, moves, has_listed = 1, 0, self.game.moves(self.game.start), False
        while True:
            with room_for(depth):
                latest = self._round(moves, depth)
            yield latest
            self.clock.allow(1)
            cost, earlier_cost = latest.positions, cost
            is_narrow = depth >= 8 and cost < 20 * depth * depth and cost < 5 * earlier_cost
            # No depth can prove that play goes on for ever, and a narrow game has few states.
            if (self.repeats or is_narrow) and not has_listed:
                has_listed = True
                yield from self._listed(latest.move)
            if depth >= DEEPEST:
                break
            moves.sort(key=lambda move: move != latest.move)
            depth = min(depth + (depth // 2 if is_narrow else 1), DEEPEST)
        if self.clock.seconds == inf:
            raise InputError(
                f"{self.game.title} is still undecided {DEEPEST:,} moves ahead, so it may never "
                "end. Give best_move a time limit, such as seconds=1."
            )

    def _round(self, moves: list[Move], depth: int) -> Round:
        best, choice, is_proved = WORST, moves[0], True
        bounds: dict[Move, tuple[float, float]] = {}
        self.path, before = {self.game.start}, self.positions
        for move in moves:
            later = self.game.after(self.game.start, move)
            theirs, proved = self._search(later, depth - 1, WORST, _onward(best))
            worth, is_proved = theirs.back(), is_proved and proved
            bounds[move] = (worth.score if worth > best else -inf, worth.score)
            if worth > best:
                best, choice = worth, move
        is_forced = abs(best.score) > self.game.largest_estimate
        seen = self.positions - before
        return Round(depth, seen, choice, best.score, is_proved, bounds, is_forced)

    def _search(self, state: State, depth: int, alpha: Worth, beta: Worth) -> tuple[Worth, bool]:
        """Return the worth, or a bound outside the window, and whether no estimate went into it."""
        self.positions += 1
        self.clock.check(self.positions)
        game = self.game
        entry = self.table.get(state)
        if entry and entry.depth >= depth:
            if entry.least >= beta or entry.least == entry.most:
                return entry.least, entry.depth == inf
            if entry.most <= alpha:
                return entry.most, entry.depth == inf
        if entry is None and (score := game.score(state)) is not None:
            return Worth(score), True
        if self.ceiling <= alpha:
            return self.ceiling, True
        if beta <= (floor := Worth(-self.ceiling.score, 1)):
            return floor, True
        if depth == 0:
            return Worth(game.rating(state)), False
        self.repeats = self.repeats or state in self.path
        self.path.add(state)
        moves = sorted(game.moves(state), key=lambda move: -self.cuts[move])
        if entry:
            moves.sort(key=lambda move: move != entry.move)
        best, choice, is_proved = WORST, moves[0], True
        for move in moves:
            # Not passed with a star, which in a browser would use up the stack.
            low, high = _onward(beta), _onward(max(alpha, best))
            theirs, proved = self._search(game.after(state, move), depth - 1, low, high)
            is_proved = is_proved and proved
            if (worth := theirs.back()) > best:
                best, choice = worth, move
            if best >= beta:
                self.cuts[move] += depth
                is_proved = proved  # one good move is proof enough
                break
        self.path.discard(state)
        if len(self.table) >= TABLE_SIZE:
            self.table.clear()
            self.cuts.clear()
        least, most = best if best > alpha else WORST, best if best < beta else BEST
        if is_proved and entry and entry.depth == inf:
            least, most = max(least, entry.least), min(most, entry.most)
        self.table[state] = TableEntry(inf if is_proved else depth, least, most, choice)
        return best, is_proved

    def _listed(self, favourite: Move) -> Iterator[Round]:
        """Yield the exact answer from the whole graph, if that can be listed in time."""
        game, clock = self.game, self.clock

        class Timed(StateLister):
            def moves(self, state: Any) -> list[Any]:
                clock.check(self._states)
                return super().moves(state)

        try:
            clock.allow(0.5)
            graph = state_graph(Timed(game.game, game.start))
        except (TooBigError, SearchTimeoutError):
            clock.allow(1)
            return
        worth, exits = worths(game, graph), graph[game.start]
        exits = dict(sorted(exits.items(), key=lambda exit: exit[0] != favourite))
        self.positions += len(graph)
        yield solved_round(exits, worth, len(graph))


def _onward(worth: Worth) -> Worth:
    """Return the worth to the next player that `back` would turn into this one."""
    return Worth(-worth.score, -worth.haste - sign(worth.score))


@dataclass(frozen=True)
class Advice:
    """A move, and its worth to the player who makes it: an estimate, unless it is `exact`."""

    move: Move
    rating: float
    exact: bool
    _rounds: list[Round] = field(default_factory=list, repr=False, compare=False)


def best_move(game: Referee, seconds: float | None) -> Advice:
    """Search deeper and deeper. Each round tries first the moves that did best in the last."""
    if (score := game.score(game.start)) is not None:
        return Advice(None, score, True)
    clock = Clock(seconds)
    search = (hook(game.game, "_search") or GeneralSearch)(game, clock)
    rounds: list[Round] = []
    with clock.reporter, suppress(SearchTimeoutError):
        for latest in search.rounds():
            rounds.append(latest)
            if latest.exact:
                break
    return Advice(rounds[-1].move, rounds[-1].rating, rounds[-1].exact, rounds)


def sampled(game: Any, state: State, playouts: int, seed: int) -> Sampled:
    """Run Monte Carlo tree search, on a quicker form of the game if it has one."""
    rules = Referee(game, state)
    quick = hook(game, "_for_playouts")
    played = quick(rules.start) if quick else rules
    return monte_carlo(played, played.start, playouts, seed)
