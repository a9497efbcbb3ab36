"""The story of a student's function: what each line did, in words and in the best picture.

One run makes up to three scenes: by its picture, line by line, and as its calls.
"""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from types import CodeType
from typing import Any

from graphgames.animation.drawing.scene import (
    PRESS_LINES,
    Key,
    LegendEntry,
    Panel,
    Question,
    Scene,
    Step,
)
from graphgames.animation.recording.recorder import Call, Outcome
from graphgames.animation.recording.source import Source, Statement
from graphgames.animation.recording.variables import Change, Containers, visible_variables
from graphgames.animation.story.steps import number_question, yes_no_question
from graphgames.animation.story.story import Story
from graphgames.student_code.watching.call_tree import CallLog
from graphgames.student_code.watching.finder import PictureFinder
from graphgames.student_code.watching.game_calls import GameCalls
from graphgames.student_code.watching.picture import MAX_HIGHLIGHTS, RunPicture
from graphgames.student_code.watching.search_trees import SearchTrees
from graphgames.student_code.watching.win_or_lose import WinOrLosePicture
from graphgames.support.text import brief, count, listed, shorten, shorten_list

MAX_LINE_STEPS = 3_000  # after these, a line gets a step only if it changes the picture
MAX_READOUTS, MAX_VARIABLES = 6, 20
MAX_QUESTIONS = 30
_TOLD_OTHERWISE = ("Return", "FunctionDef", "Try", "Nonlocal", "Global")


class StudentStory(Story):
    """The story of a student's function.

    Its own log has the words for each line, and the variables. Each picture has a separate log.
    """

    def __init__(
        self, function: str, finder: PictureFinder, reads: deque[Any], predict: bool
    ) -> None:
        super().__init__()
        self.function, self.finder, self.reads, self.predict = function, finder, reads, predict
        self.calls, self.containers = CallLog(), Containers()
        self.texts: dict[Call, dict[str, str]] = {}  # each call's variables, as last seen
        self.variable_names: dict[str, None] = {}  # all that the run has had, in order
        self.changes_to: Counter[str] = Counter()
        self.line_steps_end: int | None = None  # set once not every line gets a step
        self.stepping: list[RunPicture] = []
        self.game_calls: GameCalls | None = None  # set if it may be a win/lose recursion
        self.trees: SearchTrees | None = None  # set if it may be drawn as a search tree
        self._grown: RunPicture | None = None

    def follows(self, code: CodeType, source: Source) -> bool:
        return True

    def opening(self) -> None:
        self.say("")  # which is worded once the picture is known

    def called(self, call: Call) -> None:
        self.texts[call] = {}
        self.finder.attempt(self.finder.called, call)
        self.finder.notify("called", call)
        self._notice(call, None)
        is_repeat = self.calls.add(call, self.finder.is_drawn, self.line_steps_end is None)
        is_a_visit = self.game_calls and self.game_calls.called(call, self.coming_step)
        if self.trees and self.trees.recursion.called(call, self.coming_step):
            is_a_visit = True
        if self._is_a_step(call in self.calls.nodes) or is_a_visit:
            verdict = "It has had these arguments before." if is_repeat else ""
            moment = "repeated call" if is_repeat else ""
            self._look(call)
            self._step(call, [f"{call.text} is called."], verdict, moment)

    def ran(self, call: Call, statement: Statement, taken: bool) -> None:
        is_due = self.trees is not None and self.trees.ran(call, statement, taken, self.coming_step)
        if not (statement.may_change or is_due) and self.finder.needs_only_changes():
            self.reads.clear()
            return
        changes = self._notice(call, statement)
        if statement.body:
            self.finder.notify("tested", call, statement, taken)
        if not self._is_a_step():
            if is_due:  # a search tree has its own words, and shows no variables
                self._step(call, [f"“{shorten(statement.text, 70)}” has run."])
            return
        before = self.texts[call]
        now = self._look(call)
        named = {change.name for change in changes}
        is_new = (n for n in now if self.line_steps_end is None and now[n] != before.get(n))
        changed = [n for n in dict.fromkeys([*statement.targets, *is_new]) if n in now]
        words = [text for change in changes for text in describe_change(change)]
        words += [f"{n} = {shorten_list(now[n], 60)}." for n in changed if n not in named]
        if statement.kind in ("If", "While"):
            is_an_if = statement.kind == "If"
            if is_an_if and self.may_ask((statement.line, taken)) and self._has_room():
                self.ask(yes_no_question(f"Is “{shorten(statement.text, 60)}” true?", taken, []))
            words.insert(0, describe_test(statement, taken, call.variables, now))
        elif statement.kind == "For" and not taken:
            words = [f"The loop over {', '.join(statement.targets)} has nothing left, so it ends."]
        is_a_clause = call.source.lines and not statement.text  # such as "except" or "else"
        is_told = statement.kind in _TOLD_OTHERWISE or statement.text.startswith("yield")
        if not words and (is_told or is_a_clause) and not is_due:
            return  # whatever a picture has gathered goes with the next step
        what = f"“{shorten(statement.text, 70)}”" if statement.text else "A line"
        self._step(call, words or [f"{what} has run."])

    def returned(self, call: Call, value: Any) -> None:
        self.finder.notify("returned", call, value)
        is_a_visit = self.game_calls and self.game_calls.returned(call, value, self.coming_step)
        gave_one = has_result(call, value)
        if self.trees and self.trees.recursion.returned(call, value, gave_one, self.coming_step):
            is_a_visit = True
        if self._is_a_step(call in self.calls.nodes) or is_a_visit:
            what = "is done"
            if gave_one:
                what = f"returns {shorten_list(brief(value), 90)}"
                self.calls.result(call, value, self.coming_step)
                self._ask_result(call, value)
            self._step(call, [f"{call.text} {what}."], is_event=True)
        del self.texts[call]

    def yielded(self, call: Call, value: Any) -> None:
        if self.trees:
            self.trees.recursion.yielded(call)
        self._notice(call, call.statement)
        if self._is_a_step():
            self._look(call)
            self._step(call, [f"{call.text} yields {shorten_list(brief(value), 90)}."])

    def caught(self, call: Call, error: BaseException | None) -> None:
        for other in [c for c in self.texts if c.raising and c is not call]:
            self.finder.notify("returned", other, None)
            self.calls.result(other, "error", self.coming_step)
            del self.texts[other]
        if self._is_a_step():
            raised = type(error).__name__
            self._step(call, [f"{raised} was raised, which takes {call.text} to this line."])

    def ending(self, result: Any) -> None:
        if self.trees:
            self._grown = self.trees.grown_picture(result, self._add_a_step)
        calls, repeats = self.calls.number, self.calls.repeats if self.line_steps_end is None else 0
        after = f" after {count(calls, 'call')}" if calls > 1 else ""
        if not calls:
            after = " with no line run: a cache may have answered"
        if repeats:
            after += f", {repeats:,} of them repeated"
        its_result = f"Its result is {shorten_list(brief(result), 120)}."
        self.say(
            f"{self.function} has finished{after}.", "" if result is None and calls else its_result
        )

    def _add_a_step(self, reason: str, verdict: str) -> int:
        self.say(reason, verdict)
        return self.coming_step - 1

    def conclude(self, title: str, outcome: Outcome) -> Scene:
        self.reads.clear()
        self.calls.withdraw_repeats_if_unsure(self.log.steps)
        told = super().conclude(title, outcome)
        self.is_finished = outcome.error is None and not outcome.stopped
        self.result, last = outcome.result, len(told.steps) - 1
        picture = self.picture(last)
        told.readouts = self._most_changed_readouts(picture)
        opening = f"{self.function} is about to run{picture.setting() if picture else ''}."
        told.steps[0].reason = f"{opening} {self.finder.explanation(picture)}".strip()
        return self.main_scene(told, picture, self.calls.picture(last, self.is_finished))

    def picture(self, last: int) -> RunPicture | None:
        if labelled := self.win_or_lose_picture(last):
            return labelled
        if self.is_finished and (best := self.finder.best()):
            self.finder.attempt(best.ending, self.result)
        if picture := self.finder.best():
            picture.add_step(last)
            picture.finish()
        tree = self._grown or (self.trees and self.trees.picture(picture, self.is_finished))
        if not tree:
            return picture
        if self.is_finished:
            tree.ending(self.result)
        tree.add_step(last)
        return tree

    def win_or_lose_picture(self, last: int) -> RunPicture | None:
        """Draw the run as a win/lose recursion, unless the algorithm's own picture follows it."""
        like, own = self.finder.like, self.finder.like_picture
        if not (self.game_calls and like and like.student.outcomes):
            return None
        if own and own is self.finder.best() and any(step.changes for step in own.log.steps):
            return None
        words = like.student.outcomes
        return WinOrLosePicture.of_run(self.game_calls, words, last, self.is_finished)

    def main_scene(self, told: Scene, picture: RunPicture | None, calls: RunPicture) -> Scene:
        return build_scene(told, picture, calls, self.line_steps_end, self.predict)

    def _notice(self, call: Call, statement: Statement | None) -> list[Change]:
        """Tell the pictures of a line, and return its changes to containers seen before."""
        if self.reads:
            self.finder.attempt(self.finder.read, call, self.reads)
            self.reads.clear()
        pictures, changes = self.finder.pictures, []
        if statement is None or statement.may_change:
            if statement and statement.kind == "Assign":
                self.finder.attempt(self.finder.assigned, call, statement)
            if self.line_steps_end is None or any(picture.wants_changes for picture in pictures):
                changes = list(self.containers.changes(self._variables(call)))
        if statement and len(changes) > 1:
            order = statement.names
            changes.sort(key=lambda change: order.index(change.name) if change.name in order else 0)
        self.finder.notify("noticed", call, changes, statement)
        return [change for change in changes if not change.is_new]

    def _is_a_step(self, is_in_the_calls: bool = False) -> bool:
        in_full = self.line_steps_end is None
        self.stepping = [picture for picture in self.finder.pictures if picture.has_a_step(in_full)]
        if in_full or self.stepping:
            return True
        return is_in_the_calls and not self.finder.best()

    def _step(
        self,
        call: Call,
        words: list[str],
        verdict: str = "",
        moment: str = "",
        is_event: bool = False,
    ) -> None:
        time = self.coming_step
        self.say(" ".join(words[:3]), verdict, moment=moment or False)
        self.calls.step(call, time, is_event)
        for picture in self.stepping:
            picture.add_step(time)
        if self.line_steps_end is None or not any(picture.is_stuck for picture in self.stepping):
            self.recorder.progress()
        is_long = self.line_steps_end is None and time >= MAX_LINE_STEPS and time % 50 == 0
        is_a_search = is_long and self.trees and self.trees.grown()
        if is_long and (self.calls.recursive or self.finder.best() or is_a_search):
            self.line_steps_end = time + 1
            self.finder.settle(keeps_none=bool(self.trees and self.trees.settle()))

    def _variables(self, call: Call) -> dict[str, Any]:
        is_drawn = self.finder.is_drawn
        return {
            name: value
            for name, value in visible_variables(call).items()
            if not is_drawn(value) and name != "self"
        }

    def _look(self, call: Call) -> dict[str, str]:
        """Bring the readouts up to date, and return the text of each variable."""
        variables, before = self._variables(call), self.texts[call]
        texts = self.texts[call] = {name: brief(value) for name, value in variables.items()}
        for name, text in texts.items():
            self.variable_names[name] = None
            if len(self.readouts) < MAX_VARIABLES:
                self.readouts["variable", name] = f"{name} ="
            if text != before.get(name, self.log.state.get(("variable", name)) or text):
                self.changes_to[name] += 5 if text[0] in "[{" else 1
        for key in self.readouts:
            self.log.set(key, shorten_list(texts.get(str(key[1]), ""), 56))
        return texts

    def _most_changed_readouts(self, picture: RunPicture | None) -> dict[Key, str]:
        """Return the readouts that change most. The longest is last, where there is room."""
        keys = [key for key in self.readouts if not (picture and picture.draws(str(key[1])))]
        keys = sorted(keys, key=lambda key: -self.changes_to[str(key[1])])[:MAX_READOUTS]
        kept = [key for key in self.readouts if key in keys]
        kept.sort(key=lambda key: len(self.log.longest.get(key, "")))
        return {key: self.readouts[key] for key in kept}

    def _has_room(self) -> bool:
        return len(self.log.questions) < MAX_QUESTIONS and self.line_steps_end is None

    def _ask_result(self, call: Call, value: Any) -> None:
        """Ask what a call returns, unless its line of code says so outright."""
        if type(value) not in (int, bool) or call.statement is None:
            return
        is_plain = call.statement.text == f"return {brief(value)}"
        if not is_plain and self._has_room() and self.may_ask("result"):
            question = number_question(f"What does {call.text} return?", value, [])
            truth = Question(question.prompt, brief(value), ("True", "False"))
            self.ask(truth if isinstance(value, bool) else question)


def has_result(call: Call, value: Any) -> bool:
    """Return whether the call gave a result. None is one only if the code says so."""
    if call.raising:
        return False
    return value is not None or bool(call.statement and call.statement.text.startswith("return "))


def describe_change(change: Change) -> Iterator[str]:
    """Yield sentences about what entered and left a container."""
    name, added, removed = change.name, change.added, change.removed
    if isinstance(change.container, dict):
        if len(added) > 2:
            yield f"{count(len(added), 'entry', 'entries')} of {name} are set."
        else:
            yield from (
                f"{name}[{brief(key)}] = {shorten_list(brief(value), 40)}." for key, value in added
            )
        added, removed = [], [key for key, _ in removed]
    if len(added) == len(removed) == 1 and isinstance(change.container, list):
        yield f"{name}[{change.index}] = {shorten_list(brief(added[0]), 40)}."
    elif added and removed:
        yield f"{name} is now {shorten_list(brief(change.container), 60)}."
    elif added or removed:
        are = "is" if len(added or removed) == 1 else "are"
        yield f"{listed(added or removed, 4)} {are} {'added to' if added else 'taken from'} {name}."


def describe_test(
    statement: Statement, taken: bool, variables: Mapping[str, Any], texts: dict[str, str]
) -> str:
    """Say what an `if` or a `while` decided. `texts` has the text of each variable."""
    then = "" if statement.kind == "If" else f", so the loop {'goes on' if taken else 'ends'}"
    if statement.text == "True":
        return "The loop goes round."
    if hasattr(type(variables.get(statement.text)), "__len__"):
        return f"{statement.text} is {'not ' if taken else ''}empty{then}."
    simple = [
        n for n in statement.names if n in texts and texts[n][0] not in "[{" and len(texts[n]) < 25
    ]
    given = ", ".join(f"{n} = {texts[n]}" for n in simple[:3])
    decided = f"“{shorten(statement.text, 60)}” is {str(taken).lower()}{then}."
    return f"With {given}, {decided}" if given else decided


def build_scene(
    told: Scene,
    picture: RunPicture | None,
    calls: RunPicture,
    line_steps_end: int | None,
    predict: bool,
    said: Sequence[int] | None = None,
    set_up: int = 0,
) -> Scene:
    """Return the run's main scene, with switches to its lines and to its calls.

    `told` has a step for each line that was recorded. If the code has comments, `said` lists their
    steps, which alone make the main scene. That then opens with the picture at the step `set_up`.
    """
    last = len(told.steps) - 1
    lines = list(range(last + 1)) if line_steps_end is None else [*range(line_steps_end), last]
    main = picture or calls
    kept = _worth_a_step(main, last)  # before drawing, since a folded tree adds changes
    panels = main.panels()
    line_by_line = "Each step is one line of it."
    by_line = _SceneBuilder(told, main, panels, lines, line_by_line).scene()
    if line_steps_end is not None:
        cut = f"Only its first {line_steps_end - 1:,} lines are told one by one."
        by_line.steps[-1].reason = f"{cut} {by_line.steps[-1].reason}"
    other = None
    if picture and (call_panels := calls.panels()):
        other = "Calls", _SceneBuilder(told, calls, call_panels, lines, line_by_line).scene()
    if said is not None:
        how = "" if said else "None of its comments is reached."
        spoken = _CommentSceneBuilder(told, main, panels, [set_up, *said, last], how).scene()
        return replace(spoken, other=other, closer=by_line)
    if main.stands_alone:
        told = replace(told, questions=main.questions, readouts={})
    elif line_steps_end is None and (predict or not picture or len(kept) <= 2):
        return replace(by_line, other=other)
    how = f"Each step shows in the picture.{PRESS_LINES}"
    by_picture = _SceneBuilder(told, main, panels, kept, how).scene()
    return replace(by_picture, other=other, closer=by_line)


def _worth_a_step(picture: RunPicture, last: int) -> list[int]:
    with_highlights = picture.highlights_are_steps and picture.highlights <= MAX_HIGHLIGHTS
    steps = zip(picture.times, picture.log.steps, strict=True)
    return sorted({0, last, *(time for time, step in steps if step.changes or with_highlights)})


class _SceneBuilder:
    """A scene made of some of the recorded lines, with the picture and variables at each."""

    def __init__(
        self, told: Scene, picture: RunPicture, panels: list[Panel], times: Sequence[int], how: str
    ) -> None:
        self.told, self.picture, self.panels = told, picture, panels
        self.times, self.how = times, how
        self.drawn = dict(zip(picture.times, picture.log.steps, strict=True))

    def scene(self) -> Scene:
        steps, done, changes = [], 0, dict(self.picture.first)
        for time in self.times:
            for passed in range(done, time + 1):
                changes |= self._changes(passed)
            steps.append(self._step(time, changes))
            done, changes = time + 1, {}
        steps[0].reason = f"{steps[0].reason} {self.how}".strip()
        own = self.picture.log.scene(self.told.title, self.panels, self.picture.legend())
        reached: dict[Key, int] = {}
        for index, step in enumerate(steps):
            for key, state in step.changes.items():
                if state and key[0] in ("node", "bud"):
                    reached.setdefault(key, index)
        return replace(
            self.told,
            panels=self.panels,
            steps=steps,
            legend=self._legend(own.legend, steps) if self.panels else [],
            links=own.links,
            hovers=own.hovers,
            questions=self._questions(),
            events=list(dict.fromkeys(reached.values())),
            times=self.times,
        )

    def _legend(self, legend: list[LegendEntry], steps: list[Step]) -> list[LegendEntry]:
        """Leave out any colour that comes only between these steps, or on a hidden part."""
        shapes = (shape for panel in self.panels for shape in (*panel.back, *panel.front))
        drawn = {shape.key for shape in shapes}
        shown = {(key[0], x) for step in steps for key, x in step.changes.items() if key in drawn}
        return [
            entry
            for entry in legend
            if entry.kind not in ("node", "edge", "cell")
            or not entry.state
            or (entry.kind, entry.state) in shown
        ]

    def _changes(self, time: int) -> dict[Key, str]:
        readouts, changes = self.told.readouts, self.told.steps[time].changes
        changes = {key: text for key, text in changes.items() if key in readouts}
        for key, value in self.drawn[time].changes.items() if time in self.drawn else ():
            changes[key] = self._renumbered(value) if key[0] == "step" and value else value
        return changes

    def _renumbered(self, link: str) -> str:
        """Turn a link to a step of the picture's log into a link to a step of this scene."""
        time = self.picture.times[min(int(link), len(self.picture.times) - 1)]
        return str(bisect_left(self.times, time))

    def _step(self, time: int, changes: dict[Key, str]) -> Step:
        line = self.told.steps[time]
        if not (drawn := self.drawn.get(time)):
            return replace(line, changes=changes)
        is_last = time == len(self.told.steps) - 1
        if drawn.reason and (is_last or self.picture.replaces_line_captions):
            reason, verdict = drawn.reason, drawn.verdict
        else:
            reason = f"{drawn.reason} {line.reason}".strip()
            verdict = f"{line.verdict} {drawn.verdict}".strip()
        keeps_moment = is_last or not self.picture.stands_alone
        moment = drawn.moment or (keeps_moment and line.moment)
        return Step(reason, verdict, changes, drawn.lit, moment, line.place)

    def _questions(self) -> dict[int, Question]:
        places = {time: index for index, time in enumerate(self.times)}
        return {
            places[time]: replace(question, shown=places[time] - 1)
            for time, question in self.told.questions.items()
            if time in places
        }


class _CommentSceneBuilder(_SceneBuilder):
    """A scene made of the comments' steps, to which the picture adds no words.

    A comment's step comes just after that of its line, and may borrow what that line lit.
    """

    def _step(self, time: int, changes: dict[Key, str]) -> Step:
        if time == self.times[0]:
            return replace(self.told.steps[0], changes=changes)
        drawn = self.drawn.get(time) or self.drawn.get(time - 1)
        is_last = time == len(self.told.steps) - 1
        lit = drawn.lit if drawn and not is_last else ()
        return replace(self.told.steps[time], changes=changes, lit=lit)
