"""Any function, told a line at a time from what really happens to its variables."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from types import CodeType
from typing import Any

from graphgames.drawing.scene import Question, Scene
from graphgames.own_code.call_tree import CallTree
from graphgames.recording.calls import Call
from graphgames.recording.recorder import Outcome
from graphgames.recording.source import Source, Statement
from graphgames.recording.variables import Change, Containers, visible
from graphgames.story.questions import a_number, yes_or_no
from graphgames.story.step_log import Part
from graphgames.story.story import Story
from graphgames.support.text import brief, count, listed, shorten

MOST_VARIABLES = 6
MOST_QUESTIONS = 30
MOST_SENTENCES = 3
_TOLD_OTHERWISE = ("Return", "FunctionDef", "Try", "Nonlocal", "Global")


class OwnCode(Story):
    """By itself it draws the tree of calls. A subclass's picture goes in front of that."""

    shared: object = None  # an argument that is too big to be a variable, and never changes

    def __init__(self, function: str) -> None:
        super().__init__()
        self.calls = CallTree(function)
        self.light: list[Part] = []  # this and the next three are for the coming step
        self.news: list[str] = []
        self.verdict = ""
        self.moment: bool | str = False
        self.function = function
        self.containers = Containers()
        self.texts: dict[Call, dict[str, str]] = {}  # each call's variables, as last seen

    def watch(self, argument: Any) -> Any:
        """What to pass to the function in its place."""
        return argument

    def follows(self, code: CodeType, source: Source) -> bool:
        return True

    def opening(self) -> None:
        self.calls.step(None)
        self.say(f"{self.function} is about to run{self.setting()}. Each step is one line of it.")

    def setting(self) -> str:
        return ""

    def called(self, call: Call) -> None:
        self.texts[call] = {}
        self._look(call)
        if self.calls.add(call, self.shared):
            self.verdict = self.verdict or "It has had these arguments before."
            self.moment = self.moment or "repeated call"
        self.report(call, [f"{call.text} is called."])

    def ran(self, call: Call, statement: Statement, taken: bool) -> None:
        before = self.texts[call]
        sentences = self._look(call, statement)
        now = self.texts[call]
        named = {sentence.name for sentence in sentences}
        changed = [n for n in now if n in statement.targets or now[n] != before.get(n)]
        words = [f"{n} = {shorten(now[n], 60)}." for n in changed if n not in named]
        words = [*(text for change in sentences for text in _sentences(change)), *words]
        if statement.kind in ("If", "While"):
            if (
                statement.kind == "If"
                and self.may_ask((statement.line, taken))
                and self._has_room()
            ):
                self.ask(yes_or_no(f"Is “{shorten(statement.text, 60)}” true?", taken, []))
            words.insert(0, _test(statement, taken, call.variables, now))
        elif statement.kind == "For" and not taken:
            words = [f"The loop over {', '.join(statement.targets)} has nothing left, so it ends."]
        is_a_clause = call.source.lines and not statement.text  # such as "except" or "else"
        is_told = statement.kind in _TOLD_OTHERWISE or statement.text.startswith("yield")
        if not words and (is_told or is_a_clause):
            return
        what = f"“{shorten(statement.text, 70)}”" if statement.text else "A line"
        self.report(call, words or [f"{what} has run."], statement, taken)

    def returned(self, call: Call, value: Any) -> None:
        what = f"returns {shorten(brief(value), 90)}" if has_result(call, value) else "is done"
        if has_result(call, value):
            self.calls.result(call, value)
            self._ask_result(call, value)
        self.report(call, [f"{call.text} {what}."])
        del self.texts[call]

    def yielded(self, call: Call, value: Any) -> None:
        self._look(call, call.statement)
        self.report(call, [f"{call.text} yields {shorten(brief(value), 90)}."])

    def caught(self, call: Call, error: BaseException | None) -> None:
        for other in [c for c in self.texts if c.raising and c is not call]:
            self.calls.result(other, "error")
            del self.texts[other]
        self.report(
            call, [f"{type(error).__name__} was raised, which takes {call.text} to this line."]
        )

    def ending(self, result: Any) -> None:
        calls, repeats = len(self.calls.nodes), self.calls.repeats
        after = f" after {count(calls, 'call')}" if calls > 1 else ""
        if not calls:
            after = " with no line run: a cache may have answered"
        if repeats:
            after += f", {repeats:,} of them repeated"
        self.say(
            f"{self.function} has finished{after}.", f"Its result is {shorten(brief(result), 120)}."
        )

    def noticed(self, call: Call, changes: list[Change], statement: Statement | None) -> None:
        """A hook for a picture: a statement has run, or with None, a call has begun."""

    def report(
        self, call: Call, words: list[str], statement: Statement | None = None, taken: bool = False
    ) -> None:
        """Make a step of these sentences, with whatever the picture has added."""
        self.calls.step(call)
        words = [*self.news, *words][:MOST_SENTENCES]
        self.say(" ".join(words), self.verdict, self.light, self.moment)
        self.light, self.news, self.verdict, self.moment = [], [], "", False

    def variables(self, call: Call) -> dict[str, Any]:
        found = visible(call)
        return {n: v for n, v in found.items() if v is not self.shared or v is None}

    def conclude(self, title: str, outcome: Outcome) -> Scene:
        if outcome.error is None and not outcome.stopped:
            self.calls.step(None)
        scene = super().conclude(title, outcome)
        by_length = sorted(self.readouts, key=lambda key: len(self.log.longest.get(key, "")))
        scene.readouts = {key: self.readouts[key] for key in by_length}  # the last get most room
        calls = self.calls.scene(scene)
        if not scene.panels:
            return calls
        return replace(scene, other=("Calls", calls) if calls.panels else None)

    def _has_room(self) -> bool:
        return len(self.log.questions) < MOST_QUESTIONS

    def _ask_result(self, call: Call, value: Any) -> None:
        """Not where the line of code says it outright."""
        if type(value) not in (int, bool) or call.statement is None:
            return
        is_plain = call.statement.text == f"return {brief(value)}"
        if not is_plain and self._has_room() and self.may_ask("result"):
            question = a_number(f"What does {call.text} return?", value, [])
            truth = Question(question.prompt, brief(value), ("True", "False"))
            self.ask(truth if isinstance(value, bool) else question)

    def _look(self, call: Call, statement: Statement | None = None) -> list[Change]:
        """Bring the readouts up to date. Gives the changes to containers that were seen before."""
        variables = self.variables(call)
        changes = list(self.containers.changes(variables))
        order = statement.names if statement else ()
        changes.sort(key=lambda change: order.index(change.name) if change.name in order else 0)
        self.noticed(call, changes, statement)
        texts = self.texts[call] = {name: brief(value) for name, value in variables.items()}
        for name in texts:
            if len(self.readouts) < MOST_VARIABLES:
                self.readouts["variable", name] = f"{name} ="
        for key in self.readouts:
            self.log.set(key, shorten(texts.get(str(key[1]), ""), 56))
        return [change for change in changes if not change.is_new]


def has_result(call: Call, value: Any) -> bool:
    """None is a result only if the code says so."""
    return value is not None or bool(call.statement and call.statement.text.startswith("return "))


def _sentences(change: Change) -> Iterator[str]:
    name, added, removed = change.name, change.added, change.removed
    if isinstance(change.container, dict):
        if len(added) > 2:
            yield f"{count(len(added), 'entry', 'entries')} of {name} are set."
        else:
            yield from (
                f"{name}[{brief(key)}] = {shorten(brief(value), 40)}." for key, value in added
            )
        added, removed = [], [key for key, _ in removed]
    if added and removed:
        yield f"{name} is now {shorten(brief(change.container), 60)}."
    elif added or removed:
        are = "is" if len(added or removed) == 1 else "are"
        yield f"{listed(added or removed, 4)} {are} {'added to' if added else 'taken from'} {name}."


def _test(
    statement: Statement, taken: bool, variables: Mapping[str, Any], texts: dict[str, str]
) -> str:
    """What an `if` or a `while` decided."""
    then = "" if statement.kind == "If" else f", so the loop {'goes on' if taken else 'ends'}"
    if statement.text == "True":
        return "The loop goes round."
    if hasattr(variables.get(statement.text), "__len__"):
        return f"{statement.text} is {'not ' if taken else ''}empty{then}."
    simple = [
        n for n in statement.names if n in texts and texts[n][0] not in "[{" and len(texts[n]) < 25
    ]
    given = ", ".join(f"{n} = {texts[n]}" for n in simple[:3])
    decided = f"“{shorten(statement.text, 60)}” is {str(taken).lower()}{then}."
    return f"With {given}, {decided}" if given else decided
