"""The engine's search for any game: iterative deepening, a table of bounds, and move ordering."""

from collections import Counter
from collections.abc import Iterator
from math import inf
from typing import Any, NamedTuple

from graphgames.algorithms.game_graphs import Move, State, state_graph
from graphgames.games.enumerate_states import Lister
from graphgames.games.referee import Referee, TooBigError, hook
from graphgames.games.search_clock import Clock, Round, SearchTimeoutError, solved_round
from graphgames.games.values import Worth, sign, worths
from graphgames.support.errors import InputError
from graphgames.support.recursion import room_for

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

        class Timed(Lister):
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
