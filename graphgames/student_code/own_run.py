"""Recording a function that is not the course's."""

import copy
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import networkx as nx

from graphgames.animation.recording.reach import outside, with_helpers
from graphgames.animation.recording.reads import noting_reads
from graphgames.animation.recording.recorder import Recorder
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.graph_forms import LISTS, PAIRS, SETS, WEIGHTS, NeighbourDict, plain_graph
from graphgames.inputs.kinds import Graphs
from graphgames.inputs.mazes import Maze
from graphgames.student_code.narration.comments import has_comments
from graphgames.student_code.narration.narrated import Narrated
from graphgames.student_code.watching.choosing import claims_depth_first, model_by_name, own_picture
from graphgames.student_code.watching.code import OwnCode
from graphgames.student_code.watching.finding import Finder
from graphgames.student_code.watching.graph_forms import may_be_graph
from graphgames.student_code.watching.picture import Hints
from graphgames.student_code.watching.roles import roles_of
from graphgames.support.output import Output, held_output
from graphgames.support.runaway import Guard
from graphgames.support.snapshot import Snapshot

# What code that wants a plain dict raises when it is given a networkx graph.
_MISFITS = (AttributeError, TypeError, ValueError)
_PLAIN_FORMS = [NeighbourDict(style) for style in (LISTS, SETS, WEIGHTS, PAIRS)]


class OwnRun:
    def __init__(
        self,
        function: Callable[..., Any],
        inner: Callable[..., Any],
        hints: Hints,
        max_steps: int,
        predict: bool,
    ) -> None:
        """`inner` is the function under any decorator."""
        self.function, self.inner, self.hints = function, inner, hints
        self.max_steps, self.predict = max_steps, predict

    def story(self, call: inspect.BoundArguments) -> OwnCode:
        """If it stumbles on a networkx graph, it is given the dict that `check` would give it."""
        values = [*call.args, *call.kwargs.values(), getattr(self.function, "__self__", None)]
        helpers = with_helpers(self.inner, values)
        graphs = {
            name: value for name, value in call.arguments.items() if isinstance(value, nx.Graph)
        }
        around = [*values, *(v for f in helpers for v in outside(f).values())] if graphs else []
        before = Snapshot([*around, *(self.inner.__defaults__ or ())])
        story, output = self._once(call, helpers, "")
        has_stumbled = graphs and isinstance(story.outcome.error, _MISFITS)
        for form in _PLAIN_FORMS if has_stumbled else ():
            before.restore()
            call.arguments.update(
                {
                    name: form.write(plain_graph(adjacency(graph), True))
                    for name, graph in graphs.items()
                }
            )
            again, printed = self._once(call, helpers, f"It is given the graph as {form.words}.")
            if not isinstance(again.outcome.error, _MISFITS):
                story, output = again, printed
                break
        output.release()
        return story

    def _once(
        self, call: inspect.BoundArguments, helpers: list[Any], remark: str
    ) -> tuple[OwnCode, Output]:
        model = self.hints.like or model_by_name(helpers)
        roles = roles_of(self.function, model) if model else {}
        by_role = {roles[name]: value for name, value in call.arguments.items() if name in roles}
        is_depth_first = claims_depth_first(helpers, self.hints.like)
        finder = Finder(self.hints, own_picture(model, by_role), is_depth_first)
        finder.remark = remark
        graphs = Snapshot(_graphs_among([*call.args, *call.kwargs.values()]))
        story_class = Narrated if has_comments(helpers) else OwnCode
        with noting_reads(helpers) as reads, held_output() as output, Guard().watching() as guard:
            story = story_class(self.inner.__name__, finder, reads, self.predict)
            recorder = Recorder(self.inner, self.max_steps, guard=guard)
            try:
                story.tell(
                    self.inner.__name__, recorder, lambda: self.function(*call.args, **call.kwargs)
                )
                if graphs.has_changed():  # the result may be a part of it
                    with suppress(Exception):
                        result = copy.deepcopy(story.outcome.result)
                        story.outcome = story.outcome._replace(result=result)
            finally:
                graphs.restore()
        return story, output


def _graphs_among(values: list[Any]) -> Iterator[Any]:
    """They are put back afterwards, so that code which uses its graph up can be run again."""
    for value in values:
        if may_be_graph(value) and (isinstance(value, Maze) or Graphs().recognises(value)):
            yield value.graph if isinstance(value, Maze) else value
