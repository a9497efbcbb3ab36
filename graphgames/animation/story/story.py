"""The base of every story, and `@at`, which ties a story's methods to the moments of a run."""

import inspect
import linecache
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from operator import itemgetter
from types import CodeType
from typing import Any, NamedTuple, Self, TypeVar

from graphgames.animation.drawing.scene import Key, LegendEntry, Panel, Question, Scene
from graphgames.animation.recording.recorder import MAX_STEPS, Call, Outcome, Recorder, Watcher
from graphgames.animation.recording.source import Source, Statement
from graphgames.animation.story import terms
from graphgames.animation.story.steps import Part, QuestionPace, StepLog
from graphgames.animation.story.table import Layout, Table, Trace
from graphgames.support.errors import InputError, RatingWarning
from graphgames.support.limits import gc_paused
from graphgames.support.text import brief, listed, shorten

StoryMethod = TypeVar("StoryMethod", bound=Callable[..., None])


class Handler(NamedTuple):
    name: str
    method: Callable[..., None]
    wanted: list[str]  # the variables that it takes
    values: Callable[[Mapping[str, Any]], Sequence[Any]]  # which picks those from all of them

    @staticmethod
    def of(name: str, method: Callable[..., None]) -> "Handler":
        _, *wanted = inspect.signature(method).parameters
        if len(wanted) > 1:
            return Handler(name, method, wanted, itemgetter(*wanted))
        return Handler(name, method, wanted, lambda variables: [variables[n] for n in wanted])


def at(moment: str) -> Callable[[StoryMethod], StoryMethod]:
    """Make a method tell a moment: a line's trailing comment, "f called" or "f returns".

    It is called just after that line has run. Its parameters name the variables that it wants.
    It may also ask for `taken`, whether an `if` went into its body, or `returned`, the value.
    """

    def tag(method: StoryMethod) -> StoryMethod:
        method.moment = moment  # type: ignore[attr-defined]
        return method

    return tag


def moments(story: type) -> dict[str, Handler]:
    """Return the method of a story class that tells each moment."""
    methods = inspect.getmembers(story, lambda member: hasattr(member, "moment"))
    return {method.moment: Handler.of(name, method) for name, method in methods}


def check_moments(story: type, plain: Callable[..., Any]) -> None:
    """Raise if an `@at` matches nothing in the function, since its steps would be lost."""
    offered = offered_moments(plain)
    for moment, (method, _, wanted, _) in moments(story).items():
        where = f'{story.__name__}.{method} is @at("{moment}")'
        if moment not in offered:
            near = get_close_matches(moment, offered, 1)
            fix = f'Did you mean "{near[0]}"?' if near else "Put that comment after a statement."
            raise InputError(
                f"{where}, which matches no comment and no function that {plain.__name__} runs. "
                f"{fix} Only functions in its own module are recorded."
            )
        for function, variables in offered[moment]:
            if missing := [name for name in wanted if name not in variables]:
                raise InputError(
                    f"{where} and wants {listed(missing)}, but {function} has no such variable "
                    f"there. Choose from {listed(sorted(variables), 20)}."
                )


def offered_moments(plain: Callable[..., Any]) -> dict[str, list[tuple[str, set[str]]]]:
    """Return the functions in which each moment comes, with the variables of each."""
    offered = defaultdict(list)
    for code in _codes(plain):
        name, variables = code.co_name, {*code.co_varnames, *code.co_cellvars, *code.co_freevars}
        offered[f"{name} called"].append((name, variables))
        offered[f"{name} returns"].append((name, variables | {"returned"}))
        comments = _comments("".join(linecache.getlines(code.co_filename)))
        for line in {line or 0 for *_, line in code.co_lines()} & comments.keys():
            if line != code.co_firstlineno:
                offered[comments[line]].append((name, variables | {"taken"}))
    return offered


def _codes(plain: Callable[..., Any]) -> Iterator[CodeType]:
    """Yield the code of the function, and of each function in its module that it can reach."""
    waiting = [plain.__code__]
    for code in waiting:
        named: list[Any] = [plain.__globals__.get(name) for name in code.co_names]
        reached = [f.__code__ for f in named if getattr(f, "__globals__", 0) is plain.__globals__]
        reached += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        waiting += [other for other in reached if other not in waiting]
        if not code.co_name.startswith("<") or code is plain.__code__:  # leave out comprehensions
            yield code


@cache
def _comments(source: str) -> dict[int, str]:
    """Return the trailing comments by line. Parsing the source would slow the import."""
    parts = (line.partition("  # ") for line in source.split("\n"))
    return {
        n: words.strip() for n, (code, _, words) in enumerate(parts, 1) if code.strip() and words
    }


class Story(Watcher):
    """An account of a run, in steps with captions.

    A topic's story takes the algorithm's own arguments. It has `opening` and `ending`, a method
    with `@at` for each moment that is worth a step, and `panels` and `legend`.
    """

    warns = True  # whether the first caption gives away that the run will raise
    spoilers: tuple[str, ...] = ()  # kinds of shape to hide while the student predicts
    has_code = True  # whether the player shows the code

    def __init__(self) -> None:
        self.log, self.terms = StepLog(), terms.current()
        self.trace = Trace(self.log.steps)
        self.readouts: dict[Key, str] = {}
        self.may_ask = QuestionPace().allows
        self._moments = moments(type(self))

    def opening(self) -> None:
        """Say what is about to happen."""
        raise NotImplementedError

    def ending(self, result: Any) -> None:
        """Say what the result is."""
        raise NotImplementedError

    def failure(self, error: BaseException) -> tuple[str, str, list[Part]]:
        """Return the reason, the verdict and the parts to light, for a run that raised."""
        return "This line raises", shorten(f"{type(error).__name__}: {_message(error)}", 200), []

    def advice(self) -> str:
        """Suggest what to do about a run that was stopped at a limit."""
        return ""

    def panels(self) -> list[Panel]:
        """Draw the views, now that everything in them is known."""
        return []

    def legend(self) -> list[LegendEntry]:
        return []

    @staticmethod
    def draw_result(result: object) -> Scene | None:
        """Draw a value by itself, for `show`, if it is a result of this story's algorithm."""
        return None

    def table_layout(self) -> Layout | None:
        """Return the headings of the trace table, if this story writes one to `self.trace`."""
        return None

    def table(self) -> Table | None:
        """Return the trace table of the run that has been told, or None if the topic has none."""
        return self.trace.table(range(len(self.log.steps)))

    def events(self) -> list[int]:
        """Return the steps by which `compare` keeps pace: by default, those that reach a node."""
        reached: dict[Key, int] = {}
        for index, step in enumerate(self.log.steps):
            for key, state in step.changes.items():
                if key[0] in ("node", "bud") and state not in ("", "unseen", "plain"):
                    reached.setdefault(key, index)
        return list(dict.fromkeys(reached.values()))

    def say(
        self, reason: str, verdict: str = "", light: Iterable[Part] = (), moment: bool | str = False
    ) -> None:
        """Add a step, and highlight the parts in `light` for just that step.

        With `moment`, it is a key moment, which is marked on the scrub bar. A string names it.
        """
        self.log.add_step(reason, verdict, light, moment, self.recorder.step())

    @property
    def coming_step(self) -> int:
        return len(self.log.steps)

    def ask(self, question: Question, shown: int | None = None) -> None:
        """Ask about the coming step, while the last one, or else step `shown`, is on view.

        Call `may_ask` first, so that a long run has few questions.
        """
        question.shown = self.coming_step - 1 if shown is None else shown
        if question.shown >= next(reversed(self.log.questions), 0):  # one question at a time
            self.log.questions[self.coming_step] = question

    def readout(self, label: str, text: str) -> None:
        """Keep a line of text under the panels up to date."""
        self.readouts["readout", label] = label
        self.log.set(("readout", label), text)

    def follow(
        self,
        plain: Callable[..., Any],
        start: Callable[[], Any],
        max_steps: int = MAX_STEPS,
        title: str = "",
    ) -> Self:
        """Tell the call of `plain` that `start` makes, and return this story."""
        with gc_paused(), warnings.catch_warnings():
            warnings.simplefilter("ignore", RatingWarning)  # the captions say what it would
            self.tell(title or plain.__name__, Recorder(plain, max_steps), start)
        return self

    def tell(self, title: str, recorder: Recorder, start: Callable[[], Any]) -> None:
        """Follow the run that `start` makes. Afterwards there are `outcome` and `scene`."""
        self.recorder = recorder
        self.opening()
        self.outcome = recorder.run(start, self)
        self.scene = self.conclude(title, self.outcome)

    def conclude(self, title: str, outcome: Outcome) -> Scene:
        """Add the last step, and put the scene together."""
        log = self.log
        if outcome.error is not None:
            log.add_step(*self.failure(outcome.error), moment=True, place=outcome.place)
            if self.warns:
                kind = type(outcome.error).__name__
                log.steps[0].verdict = f"This run ends in {kind}: see the last step."
        elif outcome.stopped:
            log.forget_untold()
            self.trace.forget_untold()
            log.add_step(outcome.stopped, self.advice(), moment=True, place=outcome.place)
            log.steps[0].verdict = "This run is stopped unfinished: see the last step."
        else:
            self.ending(outcome.result)
        self.trace.layout = self.table_layout()
        events = self.events()  # before a folded tree adds changes of its own
        scene = log.scene(title, self.panels(), self.legend())
        scene.events, scene.has_code = events, self.has_code
        scene.legend = [
            m._replace(text=self.terms.legend.get(m.text, m.text)) for m in scene.legend
        ]
        scene.readouts, scene.spoilers = self.readouts, self.spoilers
        scene.sources = [*self.recorder.sources.values()]
        return scene

    def follows(self, code: CodeType, source: Source) -> bool:
        """Return whether this function has any moment that the story tells."""
        told = {f"{code.co_name} called", f"{code.co_name} returns"}
        marks = {statement.mark for statement in source.statements.values()}
        return not self._moments.keys().isdisjoint(told | marks)

    def called(self, call: Call) -> None:
        self._dispatch(f"{call.code.co_name} called", call.variables)

    def ran(self, call: Call, statement: Statement, taken: bool) -> None:
        if statement.mark in self._moments:
            self._dispatch(statement.mark, {**call.frame.f_locals, "taken": taken})

    def returned(self, call: Call, value: Any) -> None:
        self._dispatch(f"{call.code.co_name} returns", {**call.variables, "returned": value})

    def _dispatch(self, moment: str, variables: Mapping[str, Any]) -> None:
        if handler := self._moments.get(moment):
            name, method, wanted, pick = handler
            try:
                values = pick(variables)
            except KeyError:
                missing = next(each for each in wanted if each not in variables)
                raise InputError(
                    f"{type(self).__name__}.{name} wants {missing}, "
                    f'which has no value yet at "{moment}". Set it earlier, or leave it out.'
                ) from None
            method(self, *values)


def _message(error: BaseException) -> str:
    try:
        return str(error) or "(no message)"
    except Exception:  # the user's own __str__ is at fault
        return brief(error.args)
