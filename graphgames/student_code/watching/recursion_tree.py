"""The pictures of a recursion as a search tree: one for backtracking, and one for minimax.

They are made after the run. The code may be faulty, so a caption says only what a call did.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import inf
from typing import Any

from graphgames.animation.drawing.scene import LegendEntry, Panel, Question, Step
from graphgames.animation.drawing.tree_panel import Board
from graphgames.animation.recording.source import Statement
from graphgames.animation.story.search_tree import SearchTreeView
from graphgames.animation.story.steps import choice_question, number_question
from graphgames.student_code.watching.choices import Labels, Variables, choices_in
from graphgames.student_code.watching.picture import CALLS_LEGEND, RunPicture
from graphgames.student_code.watching.recursion import (
    NUMBERS,
    Frame,
    frozen,
    window_names,
    window_text,
)
from graphgames.student_code.watching.solutions import BEST, solutions_in
from graphgames.support.text import brief, count, listed, shorten

Events = Iterator[tuple[int, Callable[[], None]]]
_A_SEARCH = re.compile("backtrack|branch", re.I)


class RecursionTree(RunPicture):
    """A tree with a node for each call of a recursive function."""

    replaces_line_captions = stands_alone = True

    def __init__(self, variables: Variables, hidden: Sequence[str] = ()) -> None:
        super().__init__()
        self.frames, self.variables = variables.frames, variables
        self.choices, self.partial = choices_in(variables)
        names = [name for name in variables.state if name not in hidden]
        self.labels = Labels(self.frames, names, self.partial)
        self.tree = SearchTreeView(self.log, most=None)
        self.nodes: dict[Frame | None, int] = {}
        self.beside: RunPicture | None = None

    def follow(self, beside: RunPicture | None) -> None:
        """Make all but the last step, with those of any picture that is drawn `beside` the tree."""
        self.beside, events = beside, dict[int, list[Callable[[], None]]]()
        if beside:
            self.first = beside.first
            self.log.shown |= beside.log.shown
            for key, state in beside.first.items():
                self.log.set_from_the_start(key, state)
            for time, step in zip(beside.times, beside.log.steps, strict=True):
                if step.changes:
                    events[time] = [partial(self._copy, step)]
        for frame in self.frames:
            for time, tell in self._events(frame):
                events.setdefault(time, []).append(tell)
        last = beside.times[-1] if beside else None
        for time in sorted(events):
            for tell in events[time]:
                tell()
            if time != last and self.news:  # a cell that is only read waits for the next step
                self.add_step(time)

    def _copy(self, step: Step) -> None:
        for key, state in step.changes.items():
            self.log.set(key, state)
        self.news = [step.reason] if step.reason else []

    def _events(self, frame: Frame) -> Events:
        yield frame.start, partial(self.arrive, frame)
        if frame.end is not None:
            yield frame.end, partial(self.leave, frame)

    def label(self, frame: Frame) -> str:
        return self.labels.text(frame)

    def board(self, frame: Frame) -> Board | None:
        return self.labels.board(frame)

    def arrive(self, frame: Frame) -> None:
        if not self.nodes and sum(not each.parent for each in self.frames) > 1:
            self.nodes[None] = self.tree.add(None, "start")
        choice, board = self.choices.get(frame, ""), self.board(frame)
        if not self.partial and choice == self.label(frame):  # it would only say that again
            choice = ""
        self.nodes[frame] = self.tree.add(
            self.nodes.get(frame.parent), self.label(frame), choice=choice, board=board
        )
        self._go(frame)
        self.news, self.verdict = [f"{frame.text} is called."], ""
        if choice and frame.parent:
            self.news.insert(0, f"From {self.label(frame.parent)}, it tries “{choice}”.")

    def leave(self, frame: Frame) -> None:
        raise NotImplementedError

    def fits(self) -> bool:
        raise NotImplementedError

    def _go(self, frame: Frame) -> None:
        self.tree.go(self.nodes[frame])
        self.light = [self.tree.node(self.nodes[frame])]

    def _return_from(self, frame: Frame) -> None:
        self.light = [self.tree.node(self.nodes[frame])]
        self.tree.go(self.nodes.get(frame.parent))

    def _ask(self, frame: Frame, question: Question) -> None:
        assert frame.end is not None
        self.questions[frame.end] = question

    def draws(self, variable: str) -> bool:
        return bool(self.beside and self.beside.draws(variable))

    def setting(self) -> str:
        return self.beside.setting() if self.beside else ""

    def title(self) -> str:
        return f"Search tree: {listed(self.labels.shown)}" if self.labels.shown else "Search tree"

    def panels(self) -> list[Panel]:
        others = self.beside.panels() if self.beside else []
        return [*others, *self.tree.panels(self.title(), is_alone=not others)]

    def legend(self) -> list[LegendEntry]:
        return [*(self.beside.legend() if self.beside else ()), *CALLS_LEGEND]


def _because(frame: Frame) -> str:
    return f"“{shorten(frame.test.text, 60)}” is true, and " if frame.test else ""


def _returns(frame: Frame) -> str:
    return f"returns {shorten(frame.result_text, 60)}".strip()


class BacktrackingTree(RecursionTree):
    """The tree of a backtracking search, with its choices, solutions, dead ends and prunings."""

    def __init__(self, variables: Variables) -> None:
        super().__init__(variables)
        self.solutions = solutions_in(variables)
        self.found = self.solutions.deeds if self.solutions else {}
        self._recording_tests = {frame.test for frame, deed in self.found.items() if deed}
        self.pruned = self.dead_ends = 0
        self.latest: Frame | None = None  # of the solutions that have been told
        self._told_early: set[Frame] = set()
        self.searched: set[str] = set()  # the states from which a call has gone on

    def fits(self) -> bool:
        """Return whether the run makes choices, rather than only splitting a problem into parts."""
        frames, partial = self.frames, self.partial
        has_loops = any(frame.loops for frame in frames)
        if not self.labels.names or not (has_loops or any(len(f.children) > 1 for f in frames)):
            return False
        is_undone = partial and all(f.after.get(partial) == f.before.get(partial) for f in frames)
        can_fail = self.solutions and any(
            f.result_text and not f.result and type(f.result) not in NUMBERS for f in frames
        )
        is_recorded = any(self.found.values()) and self.variables.records
        return bool(
            any(choice.startswith("take ") for choice in self.choices.values())
            or (partial and (has_loops or self.solutions or is_undone))
            or (self.choices and (can_fail or (has_loops and self.found)))
            or (is_recorded and not any(frame.children for frame in self.found))
            or _A_SEARCH.search(frames[0].code.co_name)
        )

    def undoes_its_choices(self) -> bool:
        """Return whether it goes back on choices, and is not a walk that marks what it has seen."""
        return not any(re.search("visit|seen|mark|explor", n) for n in self.variables.records)

    def _events(self, frame: Frame) -> Events:
        """Tell of a solution before the call's children, if that is when it recorded it."""
        yield from super()._events(frame)
        record = self.solutions.record if self.solutions and frame in self.found else ""
        turns = [turn for turn, _, _ in frame.changes_by_turn(record)]
        if turns and turns[-1] < len(frame.children):
            self._told_early.add(frame)
            time = frame.children[turns[-1]].start if turns[-1] else frame.start
            yield time, partial(self._record, frame)

    def _record(self, frame: Frame) -> None:
        self.news[-1:] = [f"{frame.text} {self.found[frame]}."]
        self._mark_solution(frame)

    def _mark_solution(self, frame: Frame) -> None:
        self.latest = frame
        self.tree.solution(self.nodes[frame])
        if self.solutions and self.solutions.is_improving:
            self.tree.new_best(self.nodes[frame])
        self.verdict, self.moment = f"It has reached {self._sought()}.", "solution"

    def leave(self, frame: Frame) -> None:
        node, tree, here = self.nodes[frame], self.tree, self.label(frame)
        deed = None if frame in self._told_early else self.found.get(frame)
        what = f"{deed}, and {_returns(frame)}" if deed else _returns(frame)
        self.news, self.verdict = [f"{_because(frame)}{frame.text} {what}."], ""
        if type(frame.result) in NUMBERS:
            tree.note(node, frame.result_text)
        is_plain = deed is not None or not self._is_a_copy(frame)
        if self.solutions and is_plain and not frame.children and self.may_ask("leaf"):
            self._ask_about(frame)
        if self.solutions and deed is not None:
            self._mark_solution(frame)
        elif here in self.searched:  # so a call that stops at once may have used a memo
            if tree.resting[node] == "done":
                tree.rest(node, "repeat")
            self.verdict, self.moment = "It has searched from that state before.", "repeated call"
        elif frame.children:
            self.searched.add(here)
            self.verdict = f"It has tried {count(len(frame.children), 'choice')} from {here}."
        elif frame.test and self._is_a_bound(frame.test):
            tree.rest(node, "pruned")
            self.pruned += 1
            self.verdict, self.moment = f"It prunes {here}.", "pruned"
            bounds = [(n.name, n.value) for n in frame.numbers if n.name in frame.test.names]
            if frame.helper and re.search(frame.helper[0], frame.test.text):
                bounds.append(frame.helper)
            for name, bound in bounds[-1:]:
                tree.note(node, f"{shorten(name, 12)} {brief(bound)}")
        elif self.solutions and not self.solutions.is_improving and not self._is_a_copy(frame):
            tree.rest(node, "dead")
            self.dead_ends += 1
            self.verdict = f"It treats {here} as a dead end."
        self._return_from(frame)

    def _is_a_bound(self, test: Statement) -> bool:
        """Return whether a test compares something with the best so far."""
        return any(name in test.text for name in self.variables.records if BEST.search(name))

    def _is_a_copy(self, frame: Frame) -> bool:
        """Return whether a call may have put a solution in a set that had it already."""
        return frame.test is not None and frame.test in self._recording_tests

    def _sought(self) -> str:
        return "a new best" if self.solutions and self.solutions.is_improving else "a solution"

    def _ask_about(self, frame: Frame) -> None:
        answer = "yes" if frame in self.found else "no"
        notes = dict.fromkeys(("yes", "no"), "Go by the tests that this call makes.")
        prompt = f"{frame.text} makes no further call. Has it reached {self._sought()}?"
        light = [self.tree.node(self.nodes[frame])]
        self._ask(frame, choice_question(prompt, answer, notes, light))

    def ending(self, result: Any) -> None:
        tallies = [count(self.dead_ends, "dead end")] if self.dead_ends else []
        tallies += [f"{self.pruned:,} pruned"] if self.pruned else []
        among = f", with {' and '.join(tallies)}" if tallies else ""
        self.news = [f"Its search tree has {count(len(self.tree), 'node')}{among}."]
        if self.solutions and self.solutions.is_improving and self.latest:
            self.news.append(f"Its last new best is at {self.label(self.latest)}.")
        elif self.solutions:
            calls = count(len(self.found), "call") if self.found else "No call"
            self.news.append(f"{calls} reached a solution.")
        self.verdict = "" if result is None else f"Its result is {shorten(brief(result), 120)}."
        self.tree.close()

    def legend(self) -> list[LegendEntry]:
        meaning = self.solutions.meaning if self.solutions else ""
        return [
            *super().legend(),
            LegendEntry("bud", "fruitful", "holds a solution"),
            LegendEntry("bud", "dead", "dead end"),
            LegendEntry("bud", "repeat", "repeated state"),
            LegendEntry("bud", "pruned", "pruned"),
            LegendEntry("star", "solution", f"solution: it {meaning}"),
            LegendEntry("star", "best", "best so far"),
        ]


def _value(frame: Frame) -> Any:
    """Return the number that a call returned, which may have a move beside it, or else None."""
    parts = frame.result if type(frame.result) is tuple else (frame.result,)
    if len(parts) == 2 and all(type(part) in NUMBERS for part in parts):
        return parts[0]
    numbers = [part for part in parts if type(part) in NUMBERS]
    return numbers[0] if len(numbers) == 1 else None


def _alternates(frames: Sequence[Frame]) -> bool:
    """Return whether the levels take the greatest and the least by turns, or all do as negamax."""
    rules, level = [{"max", "min", "negamax"}, {"max", "min", "negamax"}], dict[Frame | None, int]()
    for frame in frames:
        level[frame] = 1 - level.get(frame.parent, 1)
        if frame.end is not None and (values := [_value(child) for child in frame.children]):
            if None in values:
                return False
            taken = {"max": max(values), "min": min(values), "negamax": -min(values)}
            rules[level[frame]] &= {rule for rule in taken if taken[rule] == _value(frame)}
    even, odd = rules
    turns = ("max" in even and "min" in odd) or ("min" in even and "max" in odd)
    is_one_rule = bool(even & odd & {"max", "min"})
    return (turns or "negamax" in even & odd) and not is_one_rule


class MinimaxTree(RecursionTree):
    """The tree of a minimax search, with each call's alpha, beta and value."""

    def __init__(self, variables: Variables) -> None:
        self.window = window_names(variables.frames[0].before)
        super().__init__(variables, list(self.window.values()))
        self.is_of_a_tree = all(f.place is not None for f in self.frames if f.parent)
        self.is_nested = self.is_of_a_tree and not any(
            hasattr(item, "__dict__") for item in self.frames[0].below or ()
        )
        if self.is_of_a_tree or not (self.partial or self.frames[1].loops):
            self.choices = {}
        self.bounds: dict[Frame, dict[str, Any]] = {}
        self.cutoffs = 0

    def fits(self) -> bool:
        """Return whether it has alpha and beta, or takes the max and the min by turns."""
        done = [frame for frame in self.frames if frame.end is not None]
        if any(_value(frame) is None for frame in done):
            return False
        if self.window and {*self.window.values()} != {"a", "b"}:
            return True
        is_open = self.window and self.frames[0].before[self.window["β"]] == inf
        return bool(is_open) or _alternates(self.frames)

    def label(self, frame: Frame) -> str:
        if not self.is_nested:
            return super().label(frame)
        return self._place(frame.parent, frame.place) if frame.parent else "root"

    def board(self, frame: Frame) -> Board | None:
        return None if self.is_nested else super().board(frame)

    def _place(self, parent: Frame, place: int | None) -> str:
        return f"{self.label(parent) if parent.parent else ''}[{place}]"

    def title(self) -> str:
        return "Game tree"

    def _events(self, frame: Frame) -> Events:
        yield from super()._events(frame)
        own = [each for each in frame.numbers if each.name not in self.window.values()]
        last = {each.name: each.value for each in own}
        running = next((each.name for each in own if last[each.name] == _value(frame)), None)
        for time, name, value in frame.numbers if frame.children else ():
            is_of_note = name in self.window.values() or (name == running and abs(value) < inf)
            if time != frame.end and is_of_note:
                yield time, partial(self._assign, frame, time, name, value)

    def arrive(self, frame: Frame) -> None:
        super().arrive(frame)
        self.bounds[frame] = {name: frame.before.get(name) for name in self.window.values()}
        if frame.children and (window := window_text(self.bounds[frame])):
            self.tree.window(self.nodes[frame], window)

    def _assign(self, frame: Frame, time: int, name: str, value: float) -> None:
        node = self.nodes[frame]
        lines = [self.log.state.get((line, node)) for line in ("note", "window")]
        if name in self.bounds[frame]:
            self.bounds[frame][name] = value
            self.tree.window(node, window_text(self.bounds[frame]))
        else:
            self.tree.note(node, brief(value))
        if lines != [self.log.state.get((line, node)) for line in ("note", "window")]:
            self._go(frame)
            self.news = [f"At {self.label(frame)}, {name} becomes {brief(value)}."]
            if frame.children[0] in self.nodes and abs(value) < inf and self.may_ask("value"):
                prompt = f"At {self.label(frame)}, what does {name} become?"
                self.questions[time] = number_question(prompt, value, self.light)

    def leave(self, frame: Frame) -> None:
        node, here = self.nodes[frame], self.label(frame)
        if frame.children and self.may_ask("value"):
            prompt = f"What value does the call at {here} return?"
            if not self.log.state.get(("note", node)):  # which would give it away
                self._ask(frame, number_question(prompt, _value(frame), [self.tree.node(node)]))
        self.tree.note(node, brief(_value(frame)))
        self.news, self.verdict = [f"The call at {here} {_returns(frame)}."], ""
        if frame.children and frame.test and {*self.window.values()} & {*frame.test.names}:
            left = (frame.below or [])[len(frame.children) :] if self.is_of_a_tree else []
            self.news = [f"{_because(frame)}the call at {here} {_returns(frame)}."]
            self.moment = "cutoff"
            self.verdict = "That prunes any moves that are left."
            if not self.is_of_a_tree:
                self.tree.note(node, f"{brief(_value(frame))}, cutoff")
            if left:
                self.cutoffs += len(left)
                self.verdict = f"It never looks at {count(len(left), 'child', 'children')}."
            for place, child in enumerate(left, len(frame.children)):
                label = self._place(frame, place)
                label = label if self.is_nested else self.labels.of_a_value(frozen(child))
                self.tree.add(node, label, resting="pruned")
        self._return_from(frame)

    def ending(self, result: Any) -> None:
        cut = f", and pruned {count(self.cutoffs, 'branch', 'branches')}" if self.cutoffs else ""
        self.news = [f"It has looked at {count(len(self.frames), 'node')}{cut}."]
        self.verdict = "" if result is None else f"Its result is {shorten(brief(result), 120)}."
        self.tree.close()

    def legend(self) -> list[LegendEntry]:
        return [*super().legend(), LegendEntry("bud", "pruned", "never looked at")]


def tree_of(frames: Sequence[Frame]) -> RecursionTree | None:
    """Return the picture that fits a recursion, if either does. Its steps are yet to be made."""
    if len(frames) < 3:
        return None
    variables = Variables(frames)
    trees = (sort(variables) for sort in (MinimaxTree, BacktrackingTree))
    return next((tree for tree in trees if tree.fits()), None)
