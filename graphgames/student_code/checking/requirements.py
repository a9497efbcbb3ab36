"""The requirements that make up a score, and the judge of a topic that declares none.

By default, a student's answer must equal the topic's own.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

from graphgames.animation.story.judge import AnswerForm, Requirement
from graphgames.animation.story.topic import Topic, story_of
from graphgames.inputs.kinds import Case, Graphs, Kind
from graphgames.student_code.checking.answers import WrongError, is_same, is_sequence, unexpected
from graphgames.support.text import glimpse

if TYPE_CHECKING:
    from graphgames.student_code.checking.starter import Starter


class RequirementResult(NamedTuple):
    """One requirement in a report. `why` says how it was missed."""

    name: str
    share: float
    met: bool
    why: str = ""


def _is_smallest(case: Case, _expected: Any) -> bool:
    first = next(iter(case.values()))
    return len(first) <= 1 if isinstance(first, Collection) else first in (0, 1)


RIGHT = Requirement("Gives the right answer")
SMALLEST = Requirement("Handles the smallest inputs", 0.15, _is_smallest)
EVERY_PART = Requirement("Gives parts that agree with each other", 0.3)
CALLED_AGAIN = Requirement("Is still right when it is called again", 0.05)


def says_when_there_is_no(
    sought: str, share: float, has_none: Callable[[Case, Any], bool]
) -> Requirement:
    """Make the requirement for the inputs that have no answer, which a starter may assume away."""
    return Requirement(
        f"Says so when there is no {sought}", share, has_none, f"there is a {sought}"
    )


def results(
    requirements: Sequence[Requirement], missed: Mapping[Requirement, str] | None = None
) -> list[RequirementResult]:
    """Say which requirements were met, given why some were missed. With None, none was tried.

    A requirement does not count until those that it rests on are met.
    """
    others = requirements[1:]
    room = 1 - EVERY_PART.share if EVERY_PART in others else 1  # the other shares shrink by it
    shares = [each.share if each is EVERY_PART else round(room * each.share, 2) for each in others]
    shares.insert(0, round(1 - sum(shares), 2))
    found = []
    for requirement, share in zip(requirements, shares, strict=True):
        why = ""
        if missed is not None:
            before = [each for each in _rests_on(requirement, requirements) if each in missed]
            why = missed.get(requirement, "")
            # A method's own complaint says that the answers are right, so it waits until they are.
            if before and before[0] is not requirement and (requirement.method or not why):
                why = f"This counts only once “{before[0].name}” is met."
        is_met = missed is not None and not why
        found.append(RequirementResult(requirement.name, share, is_met, why))
    return found


def _rests_on(requirement: Requirement, requirements: Sequence[Requirement]) -> list[Requirement]:
    """List the requirements that must be met before this one counts.

    Everything rests on the first, so that code which does nothing scores 0. A method rests on all
    those about ordinary inputs, since it is easy to be quick and wrong. So does agreement between
    the parts of an answer, since it is easy to give the true cost of the wrong path.
    """
    ordinary = [each for each in requirements if not each.inputs and each is not CALLED_AGAIN]
    if requirement is EVERY_PART:
        return [each for each in ordinary if not each.method]
    return [requirements[0], *(ordinary if requirement.method else ())]


def unmet(like: Any, starter: "Starter | None" = None) -> list[RequirementResult]:
    """Return an assignment's requirements for a submission that could not be run."""
    from graphgames.student_code.checking.specification import topic_to_check

    if starter:
        return results(starter.requirements)
    return results([*topic_to_check(like).judge.requirements, CALLED_AGAIN])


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
