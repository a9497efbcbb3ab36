"""The instructor's function, as the source of right answers."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from graphgames.animation.recording.reach import outside
from graphgames.animation.story.story import Story
from graphgames.animation.story.topic import topic_of
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.kinds import Alike, Argument, Case, Derived, Kind
from graphgames.student_code.checking.budget import Attempt, Budget, quietly
from graphgames.student_code.student_run import StudentRun
from graphgames.student_code.watching.graph_forms import HeldGraph
from graphgames.student_code.watching.picture import Hints
from graphgames.student_code.watching.variable_roles import Roles
from graphgames.support.runaway import Guard
from graphgames.topics.authoring.graph_kinds import LikeGraphs

MOST_LINES = 200_000  # for a case that is to be used


class Reference:
    """An instructor's function, which gives the right answers and narrates its own runs."""

    def __init__(
        self,
        function: Callable[..., Any],
        inner: Callable[..., Any],
        kinds: dict[str, Kind],
        show: Roles,
    ) -> None:
        """Keep the function, and `inner`, which is the function under any decorator."""
        self.function, self.inner, self.kinds, self.show = function, inner, kinds, show
        self.left_in = ""  # the argument that holds the answer, if it works in place
        self._is_recursive = outside(inner).get(inner.__name__) is not None

    def arguments(self, case: Case, are_copies: bool = True) -> inspect.BoundArguments:
        """Make the function's arguments from a case, with any graph in the example's form."""
        call = inspect.signature(self.function).bind_partial()
        derived = {
            n: k.implied(case)
            for n, k in self.kinds.items()
            if isinstance(k, Derived) and n not in case
        }
        for name, value in (case | derived).items():
            kind = self.kinds[name]
            if isinstance(kind, LikeGraphs):
                if not isinstance(value, Adjacency):
                    value = kind.coerce(value, Argument(name, self.inner.__name__, case))
                is_passed_on = value.given is not None and not are_copies
                value = value.given if is_passed_on else kind.handed_over(value)
            elif are_copies and isinstance(kind, Alike):
                value = kind.copy(value)
            call.arguments[name] = value
        return call

    def run(self, **case: Any) -> Any:
        return self._result(self.arguments(case, are_copies=False))

    def answer(self, case: Case) -> Any:
        """Return the right answer to a case, and leave the case as it is."""
        return self._answer(self.arguments(case))

    def _answer(self, call: inspect.BoundArguments) -> Any:
        result = self._result(call)
        return call.arguments[self.left_in] if self.left_in else result

    def _result(self, call: inspect.BoundArguments) -> Any:
        with self._by_its_own_name():
            result = self.function(*call.args, **call.kwargs)
            return list(result) if inspect.isgenerator(result) else result

    def attempt(self, case: Case) -> Attempt:
        """Run it under a limit, since it may fail or never end on a case that we made up."""
        call = self.arguments(case)
        with quietly():
            return Budget(Guard()).attempt(lambda: self._answer(call), MOST_LINES)

    def record(self, case: Case, max_steps: int, predict: bool) -> Story:
        graphs = (
            HeldGraph(kind.form.shape, case[name], None, name)
            for name, kind in self.kinds.items()
            if isinstance(kind, LikeGraphs) and kind.form
        )
        hints = Hints(graph=next(graphs, None), show=self.show)
        run = StudentRun(self.function, self.inner, hints, max_steps, predict)
        with self._by_its_own_name():
            return run.story(self.arguments(case))

    @contextmanager
    def _by_its_own_name(self) -> Iterator[None]:
        """Let the function call itself, though its name may since have been given to another."""
        name, code = self.inner.__name__, self.inner.__code__
        usual = outside(self.inner).get(name) if self._is_recursive else None
        if usual is None or not (topic_of(usual) or inspect.isroutine(inspect.unwrap(usual))):
            yield
            return
        cells = dict(zip(code.co_freevars, self.inner.__closure__ or (), strict=True))

        def call_it(function: Any) -> None:
            if name in cells:
                cells[name].cell_contents = function
            else:
                self.inner.__globals__[name] = function

        call_it(self.function)
        try:
            yield
        finally:
            call_it(usual)
