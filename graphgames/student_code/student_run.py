"""Recording a function that is not one of the course's algorithms."""

import copy
import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any

import networkx as nx

from graphgames.animation.recording.reads import logging_reads
from graphgames.animation.recording.recorder import Recorder
from graphgames.animation.recording.source import codes_in, names_in, outer_values, with_helpers
from graphgames.animation.story.topic import Topic, known_topic
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.graph_forms import LISTS, PAIRS, SETS, WEIGHTS, NeighbourDict, plain_graph
from graphgames.inputs.kinds import Case, Graphs
from graphgames.inputs.mazes import Maze
from graphgames.student_code.narration.comments import has_comments
from graphgames.student_code.narration.story import NarratedStory
from graphgames.student_code.watching.finder import PictureFinder
from graphgames.student_code.watching.game_calls import GameCalls
from graphgames.student_code.watching.graph_forms import may_be_graph
from graphgames.student_code.watching.parameters import roles_of
from graphgames.student_code.watching.picture import Hints, RunPicture
from graphgames.student_code.watching.search_trees import SearchTrees
from graphgames.student_code.watching.story import StudentStory
from graphgames.support.errors import InputError
from graphgames.support.limits import Guard
from graphgames.support.output import Output, held_output
from graphgames.support.student_objects import Snapshot

# What code that wants a plain dict raises when it is given a networkx graph.
_MISFITS = (AttributeError, TypeError, ValueError)
_PLAIN_FORMS = [NeighbourDict(style) for style in (LISTS, SETS, WEIGHTS, PAIRS)]


class StudentRun:
    """One call of a student's function, to be recorded with every picture that may fit it."""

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

    def story(self, call: inspect.BoundArguments) -> StudentStory:
        """Record the call, and return its story.

        If the code fails on a networkx graph, it is run again on each plain dict that `check` would
        give it.
        """
        values = [*call.args, *call.kwargs.values(), getattr(self.function, "__self__", None)]
        helpers = with_helpers(self.inner, values)
        graphs = {name: x for name, x in call.arguments.items() if isinstance(x, nx.Graph)}
        outer = (value for helper in helpers for value in outer_values(helper).values())
        around = [*values, *outer] if graphs else []
        before = Snapshot([*around, *(self.inner.__defaults__ or ())])
        story, output = self._record(call, helpers, "")
        wants_a_dict = graphs and isinstance(story.outcome.error, _MISFITS)
        for form in _PLAIN_FORMS if wants_a_dict else ():
            before.restore()
            for name, graph in graphs.items():
                call.arguments[name] = form.write(plain_graph(adjacency(graph), True))
            again, printed = self._record(call, helpers, f"It is given the graph as {form.words}.")
            if not isinstance(again.outcome.error, _MISFITS):
                story, output = again, printed
                break
        output.release()
        return story

    def _record(
        self, call: inspect.BoundArguments, helpers: list[Any], remark: str
    ) -> tuple[StudentStory, Output]:
        model = self.hints.like or model_by_name(helpers)
        roles = roles_of(self.function, model) if model else {}
        by_role = {roles[name]: value for name, value in call.arguments.items() if name in roles}
        is_depth_first = claims_depth_first(helpers, self.hints.like)
        finder = PictureFinder(self.hints, picture_for_version(model, by_role), is_depth_first)
        finder.remark, name = remark, self.inner.__name__
        graphs = Snapshot(_graphs_among([*call.args, *call.kwargs.values()]))
        story_class = NarratedStory if has_comments(helpers) else StudentStory
        with logging_reads(helpers) as reads, held_output() as output, Guard().watching() as guard:
            story = story_class(name, finder, reads, self.predict)
            if model and model.student.outcomes:
                story.game_calls = GameCalls(helpers)
            if story_class is StudentStory and not self.hints.on:
                story.trees = SearchTrees(helpers, finder)
            listener = story.trees.expansions if story.trees else None
            recorder = Recorder(self.inner, self.max_steps, guard, listener)
            try:
                story.tell(name, recorder, lambda: self.function(*call.args, **call.kwargs))
                if graphs.has_changed():  # the result may be a part of it
                    with suppress(Exception):
                        result = copy.deepcopy(story.outcome.result)
                        story.outcome = story.outcome._replace(result=result)
            finally:
                graphs.restore()
        return story, output


def _graphs_among(values: list[Any]) -> Iterator[Any]:
    """Yield the arguments that are graphs, which are restored in case the code uses them up."""
    for value in values:
        if may_be_graph(value) and (isinstance(value, Maze) or Graphs().recognises(value)):
            yield value.graph if isinstance(value, Maze) else value


_DEPTH_FIRST = re.compile(r"dfs|depth[-_ ]?first", re.I)


def claims_depth_first(functions: list[Any], like: Topic | None) -> bool:
    """Return whether `like=` says so, or else a function's name or the docstring's first line."""
    if like:
        return bool(_DEPTH_FIRST.search(like.name))
    codes = (code for function in functions for code in codes_in(function.__code__))
    names = " ".join(code.co_qualname.rpartition("<locals>")[2] for code in codes)
    summary = (inspect.getdoc(functions[0]) or "").partition("\n")[0]
    words = f"{names} {summary}"
    return bool(_DEPTH_FIRST.search(words)) and not re.search("bfs|breadth", words, re.I)


def model_by_name(functions: list[Any]) -> Topic | None:
    """Return the topic of the queens if a function or a variable is named after them."""
    codes = [function.__code__ for function in functions]
    words = " ".join(
        w for code in codes for w in (code.co_qualname, *code.co_varnames, *names_in(code))
    )
    if "queen" not in words.lower():
        return None
    return known_topic(import_module("graphgames").all_queens)


def picture_for_version(model: Topic | None, by_role: Case) -> RunPicture | None:
    """Return the algorithm's picture for a student's version, if it has one that fits the call."""
    make: Callable[..., RunPicture] | None = model.student.picture if model else None
    if make is not None:
        with suppress(InputError):
            return make(*map(by_role.get, inspect.signature(make).parameters))
    return None
