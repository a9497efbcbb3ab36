"""The calls of a win/lose recursion, read as visits to the states of a game.

Nothing here knows the game's rules. A state is the arguments of a call, a move is a call that one
state's call makes, and a label is what the call returned.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from inspect import CO_GENERATOR
from types import CodeType
from typing import Any

import networkx as nx

from graphgames.algorithms.game_graphs import State
from graphgames.animation.recording.recorder import Call
from graphgames.animation.recording.source import codes_in, names_in
from graphgames.student_code.watching.picture import nearest
from graphgames.support.text import brief, shorten

MAX_ITEMS = 40  # in an argument that is a state, or a part of one
_NO_STATE = object()
_OPPOSITE = {"win": "lose", "lose": "win"}
_WORDS = {
    "win": "w win wins won winning",
    "lose": "l lose loses loss lost losing",
    "draw": "draw tie",
}
_LABELS = {word: label for label, words in _WORDS.items() for word in words.split()}
_SAYS_WIN, _SAYS_LOSE = re.compile("win|won|good", re.I), re.compile("(?<!c)los[eist]|bad", re.I)


@dataclass(eq=False)
class Visit:
    """One call. Its `state` and its `label` are worked out after the run."""

    code: CodeType
    arguments: dict[str, Any]  # a copy of each that could be a part of a state
    caller: "Visit | None"
    start: int  # the time of its call
    end: int | None = None  # the time of its return
    text: str = ""
    is_decorated: bool = False  # so a cache may answer some of its calls, unseen
    result: Any = None
    result_text: str = ""
    state: State = None
    label: str = ""  # "win", "lose" or "draw", or "" if it did not return
    moves: list["Visit"] = field(default_factory=list)  # its visits to other states


class GameCalls:
    """The calls that a run makes of its recursive functions."""

    def __init__(self, functions: Sequence[Callable[..., Any]]) -> None:
        codes = [code for function in functions for code in codes_in(function.__code__)]
        self._recursive = recursive_names(codes)
        self._all: list[Visit] = []
        self._open: dict[Call, Visit] = {}
        self._changed: set[str] = set()  # arguments that a call leaves changed, such as a memo
        self.axes: tuple[str, ...] = ()  # the names of a state's parts

    def called(self, call: Call, time: int) -> bool:
        """Note a call, and return whether it is one of the recursion's."""
        if call.code.co_name not in self._recursive or call.code.co_flags & CO_GENERATOR:
            return False
        caller = nearest(call.caller, self._open)
        arguments = {name: _frozen(value) for name, value in call.arguments_by_name.items()}
        visit = Visit(call.code, arguments, self._open[caller] if caller else None, time)
        visit.text = call.text.replace("(self, ", "(")
        header = call.source.lines.get(call.code.co_firstlineno, "").strip()
        visit.is_decorated = header.startswith("@") and not header.endswith("method")
        self._all.append(visit)
        self._open[call] = visit
        return True

    def returned(self, call: Call, value: Any, time: int) -> bool:
        """Note a result, and return whether the call was one of the recursion's."""
        if not (visit := self._open.pop(call, None)):
            return False
        visit.end, visit.result = time, _outcome(value)
        visit.result_text = shorten(brief(value), 20)
        for name, now in call.arguments_by_name.items():
            if type(now) in (list, set) and _frozen(now) != visit.arguments[name]:
                self._changed.add(name)
        return True

    def visits(self) -> list[Visit]:
        """Return the visits in order, each with its state, label and moves.

        A call that only hands its state to another function counts as one visit with that call.
        The list is empty if the calls cannot be read as a game's.
        """
        by_function: dict[CodeType, list[Visit]] = defaultdict(list)
        for visit in self._all:
            by_function[visit.code].append(visit)
        if not self._all or not self._find_states() or not all(map(_label, by_function.values())):
            return []
        merged: dict[Visit, Visit] = {}
        for visit in self._all:
            caller = visit.caller
            if caller and caller.state == visit.state and caller.code is not visit.code:
                merged[visit] = merged[caller]
                continue
            merged[visit] = visit
            if caller:
                visit.caller = merged[caller]
                visit.caller.moves.append(visit)
        visits = [visit for visit in self._all if merged[visit] is visit]
        for code, calls in by_function.items():
            if all(type(call.result) is bool for call in calls if call.label):
                _settle_what_true_means(code.co_name, calls, visits)
        return visits

    def _find_states(self) -> bool:
        """Take the arguments that vary as the state. Return whether every call then has one."""
        seen: dict[str, set[Any]] = defaultdict(set)
        for visit in self._all:
            for name, value in visit.arguments.items():
                seen[name].add(value)
        usable = {name for name in seen if _NO_STATE not in seen[name]} - self._changed
        varying = {name for name in usable if len(seen[name]) > 1}
        if not varying and Counter(visit.code for visit in self._all).most_common(1)[0][1] > 1:
            return False  # the state is kept somewhere else
        for visit in self._all:
            names = [name for name in visit.arguments if name in varying]
            names = names or [name for name in visit.arguments if name in usable]
            if not names:
                return False
            parts = tuple(visit.arguments[name] for name in names)
            visit.state = parts if len(parts) > 1 else parts[0]
            self.axes = self.axes or tuple(names)
        first = self._all[0].state
        if len(self.axes) == 1 and isinstance(first, tuple):
            self.axes = tuple(f"{self.axes[0]}[{i}]" for i in range(len(first)))
        return True


def recursive_names(codes: Iterable[CodeType]) -> set[str]:
    """Return the names of the functions that may call themselves, directly or through others."""
    mentions: nx.DiGraph[str] = nx.DiGraph()
    for code in codes:
        mentions.add_edges_from(
            (code.co_name, name) for name in (*names_in(code), *code.co_freevars)
        )
    cycles = (part for part in nx.strongly_connected_components(mentions) if len(part) > 1)
    return set(nx.nodes_with_selfloops(mentions)).union(*cycles)


def _frozen(value: Any, depth: int = 3) -> Any:
    """Return a hashable copy of plain data, made without running any of the student's code."""
    if type(value) in (int, str, bool, float) or value is None:
        return value
    is_row = type(value) is list or (
        isinstance(value, tuple) and type(value).__iter__ is tuple.__iter__
    )
    if not depth or not (is_row or type(value) in (set, frozenset)) or len(value) > MAX_ITEMS:
        return _NO_STATE
    items = tuple(_frozen(item, depth - 1) for item in value)
    if any(item is _NO_STATE for item in items):
        return _NO_STATE
    return items if is_row else frozenset(items)


def _outcome(value: Any) -> Any:
    """Return the part of a result that says who wins, such as the True of (True, move)."""
    if type(value) in (tuple, list):
        return next((item for item in value if type(item) is bool), _frozen(value))
    return _frozen(value)


def _label(calls: list[Visit]) -> bool:
    """Label one function's calls by their results. Return whether those can all be read."""
    done = [call for call in calls if call.end is not None]
    results = {call.result for call in done}
    numbers = {result for result in results if type(result) in (int, float)}
    has_words = all(type(result) is str and result.lower() in _LABELS for result in results)
    has_other_words = not has_words and len(results) > 1 and {*map(type, results)} == {str}
    if _NO_STATE in results or has_other_words:
        return False
    for call in done:
        result = call.result
        if has_words:
            call.label = _LABELS[result.lower()]
        elif result is None or type(result) is bool:
            call.label = "win" if result else "lose"
        elif None in results or result not in numbers:  # it is a move
            call.label = "win"
        elif result == 0 and min(numbers) < 0:
            call.label = "draw"
        else:
            call.label = "win" if result > 0 else "lose"
    return True


def _settle_what_true_means(function: str, calls: list[Visit], visits: list[Visit]) -> None:
    """Swap the labels of a function whose True means losing, as that of is_bad_position does.

    Its name decides. If that says neither, the reading that fits more of the run is kept.
    """

    def swap() -> None:
        for call in calls:
            call.label = _OPPOSITE.get(call.label, "")

    if _SAYS_WIN.search(function):
        return
    misfits = sum(map(is_at_odds, visits))
    swap()
    if not _SAYS_LOSE.search(function) and sum(map(is_at_odds, visits)) >= misfits:
        swap()


def is_at_odds(visit: Visit) -> bool:
    """Return whether a label is not what the moves that were tried would give."""
    if not visit.moves or not visit.label:
        return False
    if any(move.label == "lose" for move in visit.moves):
        return visit.label != "win"
    return visit.label == "win" and not visit.is_decorated
