"""What every topic shares: turning the moments of a run into steps."""

import inspect
from collections.abc import Callable, Iterable
from types import CodeType
from typing import Any, TypeVar

from graphgames.drawing.scene import Key, Meaning, Panel, Question, Scene
from graphgames.recording.calls import Call
from graphgames.recording.recorder import Outcome, Recorder
from graphgames.recording.source import Source, Statement
from graphgames.support.text import brief, shorten
from graphgames.topics.board import Board
from graphgames.topics.questions import Pace

Method = TypeVar("Method", bound=Callable[..., None])
Kind = TypeVar("Kind", bound=type["Story"])

STORIES: dict[Callable[..., Any], Callable[..., "Story"]] = {}


def tells(*algorithms: Callable[..., Any]) -> Callable[[Kind], Kind]:
    """Make a story the one that `animate` uses for these public algorithms."""

    def note(story: Kind) -> Kind:
        STORIES.update(dict.fromkeys(algorithms, story))
        return story

    return note


def at(moment: str) -> Callable[[Method], Method]:
    """Make a method tell a moment: a line's trailing comment, "f called" or "f returns".

    It is called just after that line has run. Its parameters name the variables that it wants.
    It may also ask for `taken`, whether an `if` went into its body, or `returned`, the value.
    """

    def tag(method: Method) -> Method:
        method.moment = moment  # type: ignore[attr-defined]
        return method

    return tag


class Story:
    """Watches a run. A topic takes the algorithm's own arguments, and adds captions and panels."""

    warns = True  # whether the first caption gives away that the run will raise
    spoilers: tuple[str, ...] = ()
    task = ""  # what a worksheet asks, by default; the last step's verdict is the answer

    def __init__(self) -> None:
        self.board = Board()
        self.readouts: dict[Key, str] = {}
        self.links: dict[Key, int | Key] = {}
        self.hovers: dict[Key, list[Key]] = {}
        self.questions: dict[int, Question] = {}
        self.may_ask = Pace().allows
        self._moments = moments(type(self))

    def opening(self) -> None:
        """Say what is about to happen."""
        raise NotImplementedError

    def ending(self, result: Any) -> None:
        """Say what the result is."""
        raise NotImplementedError

    def failure(self, error: BaseException) -> tuple[str, str, list[Key]]:
        """The reason, the verdict and what to light, for a run that raised."""
        return "This line raises", shorten(f"{type(error).__name__}: {_message(error)}", 200), []

    def advice(self) -> str:
        """What to add when a run is stopped at a limit."""
        return ""

    def panels(self) -> list[Panel]:
        """Draw the pictures, now that everything in them is known."""
        return []

    def legend(self) -> list[Meaning]:
        return []

    def say(
        self, reason: str, verdict: str = "", lit: Iterable[Key] = (), key: bool | str = False
    ) -> None:
        """Add a step. `lit` is what to spotlight, and `key` marks it on the scrub bar."""
        self.board.add_step(reason, verdict, lit, key, self.recorder.step())

    def ask(self, question: Question, shown: int | None = None) -> None:
        """Ask about the coming step, while the last one, or else step `shown`, is on view.

        Call `may_ask` first, so that a long run has few questions.
        """
        step = len(self.board.steps)
        question.shown = step - 1 if shown is None else shown
        if question.shown >= next(reversed(self.questions), 0):  # one question at a time
            self.questions[step] = question

    def readout(self, label: str, text: str) -> None:
        """Keep a line of text under the panels up to date."""
        self.readouts["readout", label] = label
        self.board.set(("readout", label), text)

    def tell(
        self, title: str, recorder: Recorder, start: Callable[[], Any]
    ) -> tuple[Scene, Outcome]:
        self.recorder = recorder
        self.opening()
        outcome = recorder.run(start, self)
        return self.conclude(title, outcome), outcome

    def conclude(self, title: str, outcome: Outcome) -> Scene:
        if outcome.error is not None:
            self.board.add_step(*self.failure(outcome.error), key=True, place=outcome.place)
        elif outcome.stopped:
            self.board.forget_untold()
            self.questions.pop(len(self.board.steps), None)
            self.board.add_step(outcome.stopped, self.advice(), key=True, place=outcome.place)
        else:
            self.ending(outcome.result)
        if outcome.stopped or (outcome.error is not None and self.warns):
            how = (
                "is stopped unfinished"
                if outcome.stopped
                else f"ends in {type(outcome.error).__name__}"
            )
            warning = f"This run {how}: see the last step."
            self.board.steps[0].verdict = warning
        scene = Scene(title, self.panels(), self.board.steps, readouts=self.readouts)
        scene.legend, scene.sources = (
            self.board.used(self.legend()),
            [*self.recorder.sources.values()],
        )
        scene.links, scene.hovers = self.links, self.hovers
        scene.questions, scene.spoilers = self.questions, self.spoilers
        return scene

    def follows(self, code: CodeType, source: Source) -> bool:
        told = {f"{code.co_name} called", f"{code.co_name} returns"}
        return not self._moments.keys().isdisjoint(
            told | {s.mark for s in source.statements.values()}
        )

    def called(self, call: Call) -> None:
        self._dispatch(f"{call.code.co_name} called", call)

    def ran(self, call: Call, statement: Statement, taken: bool) -> None:
        if statement.mark in self._moments:
            self._dispatch(statement.mark, call, taken=taken)

    def returned(self, call: Call, value: Any) -> None:
        self._dispatch(f"{call.code.co_name} returns", call, returned=value)

    def yielded(self, call: Call, value: Any) -> None:
        """No algorithm of the course is a generator."""

    def caught(self, call: Call, error: BaseException | None) -> None:
        """None of them catches an exception either."""

    def _dispatch(self, moment: str, call: Call, **extra: Any) -> None:
        if teller := self._moments.get(moment):
            method, wanted = teller
            variables = call.variables
            getattr(self, method)(*[extra[n] if n in extra else variables[n] for n in wanted])


def moments(story: type) -> dict[str, tuple[str, list[str]]]:
    """For each moment that a topic tells, the name of its method and the variables wanted."""
    return {
        method.moment: (name, list(inspect.signature(method).parameters)[1:])
        for name, method in inspect.getmembers(story, lambda member: hasattr(member, "moment"))
    }


def _message(error: BaseException) -> str:
    try:
        return str(error) or "(no message)"
    except Exception:  # the user's own __str__ is at fault
        return brief(error.args)
