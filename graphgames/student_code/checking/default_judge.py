"""How an answer is judged if its topic lists no forms of answer: it must equal the topic's own."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from numbers import Real
from typing import Any

from graphgames.animation.story.judge import AnswerForm
from graphgames.animation.story.topic import Topic, story_of
from graphgames.inputs.kinds import Case, Graphs, Kind
from graphgames.student_code.checking.answers import WrongError, is_same, is_sequence, unexpected
from graphgames.student_code.checking.requirements import RIGHT, SMALLEST
from graphgames.support.text import glimpse


@lru_cache(maxsize=64)
def with_default_judge(topic: Topic) -> Topic:
    """Return the topic with any part that its judge leaves out filled in."""
    judge = topic.judge
    forms = judge.answer.forms or answer_forms(dict(topic.inputs), partial(_test_equal, topic))
    requirements = judge.requirements or [RIGHT, SMALLEST]
    return replace(topic, judge=replace(judge.with_forms(forms), requirements=requirements))


def answer_forms(
    inputs: dict[str, Kind], test: Callable[[Case, Any, Any], None]
) -> list[AnswerForm]:
    """List the forms of an answer: as it is, or as a list in place of a dict by numbered node."""
    answer = AnswerForm("answer", "the answer", test=test)
    by_node = replace(answer, words="a list with a place for each node", standing="usual")
    graphs = [name for name, kind in inputs.items() if isinstance(kind, Graphs)]
    return [answer, *(replace(by_node, read=partial(_by_node, n), write=_listed) for n in graphs)]


def _by_node(graph: str, got: Any, case: Case) -> dict[Any, Any]:
    if not isinstance(got, list) or len(got) != max(case[graph]) + 1:
        raise ValueError
    return {v: got[v] for v in case[graph]}


def _listed(table: Any, _case: Case) -> list[Any]:
    return [table.get(v) for v in range(max(table) + 1)]


def _test_equal(topic: Topic, case: Case, expected: Any, got: Any) -> None:
    """Require an equal answer. If the topic has a story, its last caption explains a wrong one."""
    if is_same(got, expected):
        return
    fault = unexpected(got, glimpse(expected))
    if not is_of_the_same_sort(got, expected):
        raise fault
    if not isinstance(topic.story, type):
        raise WrongError(str(fault))
    raise WrongError(f"{fault} {story_of(topic.function, **case).scene.steps[-1].caption}")


def is_of_the_same_sort(got: Any, expected: Any) -> bool:
    """Return whether two values are both numbers, both sequences, or of one other type."""

    def sort(value: Any) -> str:
        if isinstance(value, Real):
            return "number"
        return "sequence" if is_sequence(value) else type(value).__name__

    return sort(got) == sort(expected)
