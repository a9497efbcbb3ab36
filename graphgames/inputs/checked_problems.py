"""A user's search problem as the algorithms take it: checked, limited, and if need be a graph."""

import pickle
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice, pairwise
from math import inf
from traceback import walk_tb
from typing import Any

from graphgames.games.referee import MOST_MOVES
from graphgames.inputs.adjacency import MOST_IMPLICIT_BYTES, MOST_IMPLICIT_NODES, Implicit
from graphgames.inputs.problems import Move, State, as_problem, no_heuristic, unit_cost
from graphgames.inputs.weighted import exactly
from graphgames.inputs.weights import NO_DATA, is_number
from graphgames.support.errors import InputError
from graphgames.support.limits import gc_seldom, resident_bytes
from graphgames.support.student_objects import BUILT_IN, SCALARS, fields_of, is_array
from graphgames.support.text import glimpse, is_hashable, natural

MOVES_WATCHED = 300  # the first moves of a search are checked closely, which is slow
MOVES_BETWEEN_READINGS = 2_000  # of the memory
UNMEASURED_BYTES = 30_000_000  # a search that cannot have used this much is not measured
LARGEST_STATE = 1_000_000  # bytes
DEEPEST_BACKTRACKING = 10_000
_MAKE_IT_HASHABLE = "Make states of tuples, strings or frozensets, or give their class a __hash__."
_MAKE_A_NEW_ONE = "Return a new state, and leave the old one as it was."


class EndlessError(InputError):
    """A search of a problem has reached one of its limits."""


class CheckedProblem:
    """A search problem that raises a clear error at a mistake in its methods, or at a limit.

    It is good for one search, since it counts the moves that are made.
    """

    def __init__(self, given: object, most_moves: int = MOST_IMPLICIT_NODES) -> None:
        self.problem = problem = as_problem(given)
        self.title, self.most_moves = type(problem.given).__name__, most_moves
        self.start = self.known(problem.start, f"The start of {self.title} is")
        self.is_goal, self.label = problem.is_goal, problem.label
        self.has_costs = problem.cost is not unit_cost
        self.has_heuristic = problem.heuristic is not no_heuristic
        self.after: Callable[[State, Move], State] = self._watched_after
        self._moves = problem.moves
        self._made = self._watched = self._next_reading = self._first_reading = 0
        self._estimate = 0  # of the bytes in all the states that have been made

    def __repr__(self) -> str:
        return "problem"  # as the player's call stack shows it

    def known(self, state: State, where: str) -> State:
        """Return the state, or raise if a search could not remember it."""
        if state is None:
            raise InputError(f"{where} None, which cannot be a state. {_MAKE_A_NEW_ONE}")
        if not is_hashable(state):
            raise InputError(
                f"{where} {glimpse(state)}, which is not hashable. {_MAKE_IT_HASHABLE}"
            )
        return state

    def moves(self, state: State) -> list[Move]:
        moves = self._moves(state)
        if type(moves) is not list:
            moves = self._listed(state, moves)
        self._made += len(moves)
        if self._made > self._next_reading:
            self._check_limits(state)
        return moves

    def cost(self, state: State, move: Move) -> Any:
        cost = self.problem.cost(state, move)
        if type(cost) is int:
            return cost
        if not is_number(cost) or not cost > -inf:
            raise InputError(
                f"{self.call('cost', state, move)} gives {cost!r:.40}. Return a number."
            )
        return exactly(cost)

    def heuristic(self, state: State) -> Any:
        estimate = self.problem.heuristic(state)
        if type(estimate) is int:
            return estimate
        if not is_number(estimate) or estimate != estimate:
            raise InputError(
                f"{self.call('heuristic', state)} gives {estimate!r:.40}. Return a number."
            )
        return exactly(estimate)

    def call(self, method: str, *arguments: Any) -> str:
        """Write a call of one of the problem's methods, for a message."""
        return f"{self.title}.{method}({', '.join(map(glimpse, arguments))})"

    def _listed(self, state: State, moves: Any) -> list[Move]:
        if moves is None and self.is_goal(state):
            return []
        if not isinstance(moves, Iterable):
            raise InputError(
                f"{self.call('moves', state)} gives {glimpse(moves)}. Return a list of moves, "
                "or [] if there are none."
            )
        if isinstance(moves, set | frozenset):  # whose order changes from run to run
            return sorted(moves, key=natural)
        if len(listed := list(islice(moves, MOST_MOVES + 1))) > MOST_MOVES:
            raise self.endless(f"{MOST_MOVES:,} moves from one state")
        return listed

    def _watched_after(self, state: State, move: Move) -> State:
        """Make a move, and check it. Once that has gone well for long enough, stop checking."""
        self._watched += 1
        is_early, can_change = self._watched < MOVES_WATCHED, _can_change(state)
        if not (is_early or can_change):
            self.after = self.problem.after
        before = hash(state), _contents(state) if is_early and can_change else {}
        later = self.problem.after(state, move)
        now = _contents(state) if before[1] else {}
        if hash(state) != before[0] or any(now.get(k) != v for k, v in before[1].items()):
            raise InputError(
                f"{self.title} changes a state in place when it makes the move {glimpse(move)}, "
                f"but the search still needs that state. {_MAKE_A_NEW_ONE}"
            )
        if later is None or not is_hashable(later):
            self.known(later, f"{self.call('after', state, move)} gives")
        if is_early and sys.getsizeof(later) > LARGEST_STATE:
            raise self.endless(f"{LARGEST_STATE // 10**6} MB for one state")
        return later

    def _check_limits(self, state: State) -> None:
        if self._made > self.most_moves:
            raise self.endless(f"{self.most_moves:,} moves")
        if self._estimate <= UNMEASURED_BYTES:
            self._estimate += MOVES_BETWEEN_READINGS * _size_of(state)
        if self._estimate > UNMEASURED_BYTES:
            used = resident_bytes()
            self._first_reading = self._first_reading or used
            if used - self._first_reading > MOST_IMPLICIT_BYTES:
                raise self.endless(f"{MOST_IMPLICIT_BYTES // 10**6} MB of memory")
        self._next_reading = min(self._made + MOVES_BETWEEN_READINGS, self.most_moves)

    def endless(self, limit: str) -> EndlessError:
        return EndlessError(
            f"The search of {self.title} has reached its limit of {limit}, so it may never end. "
            "Check that a goal can be reached, allow fewer moves, or try a smaller problem."
        )

    @contextmanager
    def searching(self) -> Iterator[None]:
        """Explain the errors that a search meets in its own code, after the watched moves."""
        try:
            with gc_seldom():
                yield
        except RecursionError as error:
            if _frames_in(error).count("algorithms") < DEEPEST_BACKTRACKING // 100:
                raise  # one of the problem's own methods recurses
            raise self.endless(f"{DEEPEST_BACKTRACKING:,} moves in a row") from None
        except TypeError as error:
            if "unhashable" not in str(error) or not _frames_in(error)[-1]:
                raise
            raise InputError(
                f"A move of {self.title} gives a state that is not hashable ({error}). "
                f"{_MAKE_IT_HASHABLE}"
            ) from None


def _frames_in(error: BaseException) -> list[str]:
    """Name the package's folder for each frame of a traceback, or give "" for other code."""
    modules = (str(frame.f_globals.get("__name__")) for frame, _ in walk_tb(error.__traceback__))
    return [name.split(".")[1] if name.startswith("graphgames.") else "" for name in modules]


def _size_of(state: State) -> int:
    """Estimate the bytes that a search needs for a state, on the high side."""
    try:
        return 100 + sys.getsizeof(state) + 4 * len(pickle.dumps(state))
    except Exception:  # it is of a class that cannot be copied, and may hold anything
        return LARGEST_STATE


def _can_change(state: State) -> bool:
    if isinstance(state, tuple | frozenset):
        return not SCALARS.issuperset(map(type, state)) and any(map(_can_change, state))
    return type(state) not in SCALARS


def _contents(state: State) -> dict[Any, bytes]:
    """Copy the data in a state's objects, but for what may be a cache or a link to elsewhere."""
    if isinstance(state, tuple):
        return {(i, k): v for i, part in enumerate(state) for k, v in _contents(part).items()}
    copies = {}
    for name, value in fields_of(state).items():
        is_data = type(value) in BUILT_IN or is_array(value)
        if is_data and value is not None and not name.startswith("_"):
            with suppress(Exception):
                copies[name] = pickle.dumps(value)
    return copies


class ProblemGraph(Implicit):
    """A search problem as a graph. Of two moves to one state, it keeps the cheaper or the first.

    Unless it `has_weights`, every move counts as 1.
    """

    def __init__(self, problem: CheckedProblem, has_weights: bool) -> None:
        self.problem, self.is_weighted = problem, has_weights and problem.has_costs
        self._latest: tuple[State, dict[State, Move]] = None, {}

    def __missing__(self, v: State) -> dict[State, Any]:
        problem = self.problem
        after = problem.after
        row: dict[State, Any] = {}
        if not self.is_weighted:
            for move in problem.moves(v):
                row[after(v, move)] = NO_DATA
            return row
        for move in problem.moves(v):
            w, cost = after(v, move), problem.cost(v, move)
            if cost < 0:
                raise InputError(
                    f"The move {glimpse(move)} from {glimpse(v)} costs {glimpse(cost)}, but this "
                    "search takes no negative cost. Make it 0 or more, or use gg.branch_and_bound."
                )
            if cost < (row[w]["weight"] if w in row else inf):
                row[w] = {"weight": cost}
        return row

    def exits(self, v: State) -> dict[State, Move]:
        """Return the move that leads from v to each of its neighbours."""
        if self._latest[0] is not v:
            problem, exits = self.problem, dict[State, Move]()
            moves = problem.moves(v)
            if self.is_weighted:
                moves = sorted(moves, key=lambda move: problem.cost(v, move))
            for move in moves:
                exits.setdefault(problem.after(v, move), move)
            self._latest = v, exits
        return self._latest[1]

    def move(self, v: State, w: State) -> Move:
        """Return the move that leads from v to w."""
        exits = self.exits(v)
        if w not in exits:
            raise InputError(
                f"The same move of {self.problem.title} from {glimpse(v)} gives a different state "
                "each time. Make the result depend only on the state and the move. A class of "
                "your own for states needs __eq__ and __hash__, as a frozen dataclass has."
            )
        return exits[w]

    def moves_along(self, path: Sequence[State] | None) -> list[Move] | None:
        return None if path is None else [self.move(v, w) for v, w in pairwise(path)]


class EveryState(dict[State, dict[State, Move]]):
    """A problem's states, each with the move to each of its neighbours, listed on demand."""

    def __init__(self, problem: CheckedProblem) -> None:
        self.graph = ProblemGraph(problem, has_weights=True)

    def __missing__(self, v: State) -> dict[State, Move]:
        try:
            self[v] = self.graph.exits(v)
        except (LookupError, ValueError, TypeError, StopIteration) as error:
            if isinstance(error, InputError) or not self.graph.problem.is_goal(v):
                raise
            self[v] = {}  # no search asks for a goal's moves, so a problem need not have any
        return self[v]
