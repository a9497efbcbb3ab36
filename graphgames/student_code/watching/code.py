"""Any function, told from what really happens to its variables, in every picture that may fit."""

from collections import Counter, deque
from types import CodeType
from typing import Any

from graphgames.animation.drawing.scene import Key, Question, Scene
from graphgames.animation.recording.calls import Call
from graphgames.animation.recording.recorder import Outcome
from graphgames.animation.recording.source import Source, Statement
from graphgames.animation.recording.variables import Change, Containers, visible
from graphgames.animation.story.questions import a_number, yes_or_no
from graphgames.animation.story.story import Story
from graphgames.student_code.watching import sentences, tellings
from graphgames.student_code.watching.call_tree import Calls
from graphgames.student_code.watching.finding import Finder
from graphgames.student_code.watching.picture import Picture
from graphgames.student_code.watching.sentences import has_result
from graphgames.support.text import brief, count, shorten

MOST_LINES_TOLD = 3_000  # after which only what changes the picture is, if there is one
MOST_READOUTS, MOST_VARIABLES = 6, 20
MOST_QUESTIONS = 30
_TOLD_OTHERWISE = ("Return", "FunctionDef", "Try", "Nonlocal", "Global")


class OwnCode(Story):
    """Its own log has the words of each line and the variables. The pictures have their own."""

    def __init__(self, function: str, finder: Finder, reads: deque[Any], predict: bool) -> None:
        super().__init__()
        self.function, self.finder, self.reads, self.predict = function, finder, reads, predict
        self.calls, self.containers = Calls(), Containers()
        self.texts: dict[Call, dict[str, str]] = {}  # each call's variables, as last seen
        self.variable_names: dict[str, None] = {}  # all that the run has had, in order
        self.changes_to: Counter[str] = Counter()
        self.lines_told: int | None = None  # set once it stops telling every line
        self.stepping: list[Picture] = []

    def follows(self, code: CodeType, source: Source) -> bool:
        return True

    def opening(self) -> None:
        self.say("")  # which is worded once the picture is known

    def called(self, call: Call) -> None:
        self.texts[call] = {}
        self.finder.attempt(self.finder.called, call)
        self.finder.tell("called", call)
        self._notice(call, None)
        is_repeat = self.calls.add(call, self.finder.is_drawn, self.lines_told is None)
        if self._is_a_step(call in self.calls.nodes):
            verdict = "It has had these arguments before." if is_repeat else ""
            self._look(call)
            self._step(
                call, [f"{call.text} is called."], verdict, "repeated call" if is_repeat else ""
            )

    def ran(self, call: Call, statement: Statement, taken: bool) -> None:
        if not statement.may_change and self.finder.needs_only_changes():
            self.reads.clear()
            return
        changes = self._notice(call, statement)
        if statement.body:
            self.finder.tell("tested", call, statement, taken)
        if not self._is_a_step():
            return
        before = self.texts[call]
        now = self._look(call)
        named = {change.name for change in changes}
        is_new = (n for n in now if self.lines_told is None and now[n] != before.get(n))
        changed = [n for n in dict.fromkeys([*statement.targets, *is_new]) if n in now]
        words = [text for change in changes for text in sentences.of_change(change)]
        words += [f"{n} = {shorten(now[n], 60)}." for n in changed if n not in named]
        if statement.kind in ("If", "While"):
            is_an_if = statement.kind == "If"
            if is_an_if and self.may_ask((statement.line, taken)) and self._has_room():
                self.ask(yes_or_no(f"Is “{shorten(statement.text, 60)}” true?", taken, []))
            words.insert(0, sentences.of_test(statement, taken, call.variables, now))
        elif statement.kind == "For" and not taken:
            words = [f"The loop over {', '.join(statement.targets)} has nothing left, so it ends."]
        is_a_clause = call.source.lines and not statement.text  # such as "except" or "else"
        is_told = statement.kind in _TOLD_OTHERWISE or statement.text.startswith("yield")
        if not words and (is_told or is_a_clause):
            return  # whatever a picture has gathered goes with the next step
        what = f"“{shorten(statement.text, 70)}”" if statement.text else "A line"
        self._step(call, words or [f"{what} has run."])

    def returned(self, call: Call, value: Any) -> None:
        self.finder.tell("returned", call, value)
        if self._is_a_step(call in self.calls.nodes):
            what = "is done"
            if has_result(call, value):
                what = f"returns {shorten(brief(value), 90)}"
                self.calls.result(call, value, self.coming_step)
                self._ask_result(call, value)
            self._step(call, [f"{call.text} {what}."], is_event=True)
        del self.texts[call]

    def yielded(self, call: Call, value: Any) -> None:
        self._notice(call, call.statement)
        if self._is_a_step():
            self._look(call)
            self._step(call, [f"{call.text} yields {shorten(brief(value), 90)}."])

    def caught(self, call: Call, error: BaseException | None) -> None:
        for other in [c for c in self.texts if c.raising and c is not call]:
            self.finder.tell("returned", other, None)
            self.calls.result(other, "error", self.coming_step)
            del self.texts[other]
        if self._is_a_step():
            raised = type(error).__name__
            self._step(call, [f"{raised} was raised, which takes {call.text} to this line."])

    def ending(self, result: Any) -> None:
        calls, repeats = self.calls.number, self.calls.repeats if self.lines_told is None else 0
        after = f" after {count(calls, 'call')}" if calls > 1 else ""
        if not calls:
            after = " with no line run: a cache may have answered"
        if repeats:
            after += f", {repeats:,} of them repeated"
        its_result = f"Its result is {shorten(brief(result), 120)}."
        self.say(
            f"{self.function} has finished{after}.", "" if result is None and calls else its_result
        )

    def conclude(self, title: str, outcome: Outcome) -> Scene:
        self.reads.clear()
        self.calls.withdraw_repeats_if_unsure(self.log.steps)
        told = super().conclude(title, outcome)
        self.is_finished = outcome.error is None and not outcome.stopped
        self.result, last = outcome.result, len(told.steps) - 1
        picture = self.picture(last)
        told.readouts = self._liveliest(picture)
        opening = f"{self.function} is about to run{picture.setting() if picture else ''}."
        told.steps[0].reason = f"{opening} {self.finder.doubt(picture)}".strip()
        return self.tellings(told, picture, self.calls.picture(last, self.is_finished))

    def picture(self, last: int) -> Picture | None:
        if self.is_finished and (best := self.finder.best()):
            self.finder.attempt(best.ending, self.result)
        if picture := self.finder.best():
            picture.add_step(last)
            picture.finish()
        return picture

    def tellings(self, told: Scene, picture: Picture | None, calls: Picture) -> Scene:
        return tellings.scene(told, picture, calls, self.lines_told, self.predict)

    def _notice(self, call: Call, statement: Statement | None) -> list[Change]:
        """Tell the pictures. Gives the changes to containers that were seen before."""
        if self.reads:
            self.finder.attempt(self.finder.read, call, self.reads)
            self.reads.clear()
        pictures, changes = self.finder.pictures, []
        if statement is None or statement.may_change:
            if statement and statement.kind == "Assign":
                self.finder.attempt(self.finder.assigned, call, statement)
            if self.lines_told is None or any(picture.wants_changes for picture in pictures):
                changes = list(self.containers.changes(self._variables(call)))
        if statement and len(changes) > 1:
            order = statement.names
            changes.sort(key=lambda change: order.index(change.name) if change.name in order else 0)
        self.finder.tell("noticed", call, changes, statement)
        return [change for change in changes if not change.is_new]

    def _is_a_step(self, is_in_the_calls: bool = False) -> bool:
        in_full = self.lines_told is None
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
        if self.lines_told is None or not any(picture.is_stuck for picture in self.stepping):
            self.recorder.progress()
        is_long = self.lines_told is None and time >= MOST_LINES_TOLD and time % 50 == 0
        if is_long and (self.calls.has_recursion or self.finder.best()):
            self.lines_told = time + 1
            self.finder.settle()

    def _variables(self, call: Call) -> dict[str, Any]:
        is_drawn = self.finder.is_drawn
        return {
            name: value
            for name, value in visible(call).items()
            if not is_drawn(value) and name != "self"
        }

    def _look(self, call: Call) -> dict[str, str]:
        """Bring the readouts up to date. Gives the text of each variable."""
        variables, before = self._variables(call), self.texts[call]
        texts = self.texts[call] = {name: brief(value) for name, value in variables.items()}
        for name, text in texts.items():
            self.variable_names[name] = None
            if len(self.readouts) < MOST_VARIABLES:
                self.readouts["variable", name] = f"{name} ="
            if text != before.get(name, self.log.state.get(("variable", name)) or text):
                self.changes_to[name] += 5 if text[0] in "[{" else 1
        for key in self.readouts:
            self.log.set(key, shorten(texts.get(str(key[1]), ""), 56))
        return texts

    def _liveliest(self, picture: Picture | None) -> dict[Key, str]:
        """The variables that change most, with the longest last, where there is most room."""
        keys = [key for key in self.readouts if not (picture and picture.draws(str(key[1])))]
        keys = sorted(keys, key=lambda key: -self.changes_to[str(key[1])])[:MOST_READOUTS]
        kept = [key for key in self.readouts if key in keys]
        kept.sort(key=lambda key: len(self.log.longest.get(key, "")))
        return {key: self.readouts[key] for key in kept}

    def _has_room(self) -> bool:
        return len(self.log.questions) < MOST_QUESTIONS and self.lines_told is None

    def _ask_result(self, call: Call, value: Any) -> None:
        """Not where the line of code says it outright."""
        if type(value) not in (int, bool) or call.statement is None:
            return
        is_plain = call.statement.text == f"return {brief(value)}"
        if not is_plain and self._has_room() and self.may_ask("result"):
            question = a_number(f"What does {call.text} return?", value, [])
            truth = Question(question.prompt, brief(value), ("True", "False"))
            self.ask(truth if isinstance(value, bool) else question)
