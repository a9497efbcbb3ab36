"""problem: one problem on an instructor's own input."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from graphgames.animation.recording.source import check_arguments
from graphgames.animation.story.search_tree import on_paper
from graphgames.animation.story.terms import LECTURES, current, speaking
from graphgames.animation.story.topic import topic_of
from graphgames.support.errors import InputError
from graphgames.support.output import held_output
from graphgames.support.progress import unreported
from graphgames.support.text import brief, glimpse
from graphgames.teach.papers import printing
from graphgames.teach.papers.paper import Paper
from graphgames.teach.papers.records import Record, record_of
from graphgames.topics import default_exam
from graphgames.topics.problems import Algorithm, Answers, Problem, Run


def problem(
    algorithm: Algorithm,
    /,
    *args: Any,
    task: str | None = None,
    terms: str | None = None,
    **kwargs: Any,
) -> "Posed":
    """Set a problem on this very input, for `worksheet`'s list. `task` replaces its wording.

    >>> import graphgames as gg
    >>> problem(gg.bfs, gg.graph("A-C C-B"), "B").answers["distance"]
    {'A': '2', 'B': '0', 'C': '1'}
    """
    if not (topic := topic_of(algorithm)):
        raise InputError(
            f"problem takes an algorithm first, but got {brief(algorithm, 1)}. Name one without "
            "calling it, as in gg.problem(gg.dfs, graph). Make your own function one with gg.topic."
        )
    if not isinstance(task, str | None):
        raise InputError(f"task is {glimpse(task)}. Give a sentence, in quotes.")
    if terms is not None and "terms" in topic.inputs:
        kwargs, terms = kwargs | {"terms": terms}, None
    check_arguments(algorithm, args, kwargs)

    def make() -> Record:
        with unreported(), held_output(), speaking(terms), on_paper():
            made: Problem = (topic.exam.pose or default_exam.pose)(Run(algorithm, *args, **kwargs))
        if task:
            made = replace(made, task=task, rule=f"{made.facts} {made.rule}".strip())
        elif made.unsaid:
            raise InputError(f'The paper has to state {made.unsaid}. Do that with task="...".')
        return record_of(made)

    return Posed(make(), make)


class Posed:
    """One problem, which displays as it would on a paper."""

    def __init__(self, problem: Record, make: Callable[[], Record] | None = None) -> None:
        self._problem, self._make = problem, make

    def _in_the_current_terms(self) -> Record:
        return self._make() if self._make and current() != LECTURES else self._problem

    @property
    def title(self) -> str:
        return self._problem.title

    @property
    def task(self) -> str:
        return self._problem.task

    @property
    def answers(self) -> Answers:
        """Return the key's answers by their prompts. A row of a table is a dict by its columns."""
        return self._problem.answers

    def _repr_html_(self) -> str:
        return printing.Sheet(Paper("", "", [[self._problem]]), is_key=False).html()

    def __repr__(self) -> str:
        return f"<problem: {self.title}. {self.task}>"
