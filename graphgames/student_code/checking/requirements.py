"""The requirements that make up a score, and those that many topics share."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from graphgames.animation.story.judge import Requirement
from graphgames.inputs.kinds import Case

if TYPE_CHECKING:
    from graphgames.student_code.checking.starter import Starter


class Result(NamedTuple):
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
) -> list[Result]:
    """Say which requirements were met, given why some were missed. With None, none was tried.

    Nothing counts unless the first is met, so that code which does nothing scores 0. And a method
    counts only if the answers to ordinary inputs are right, since it is easy to be quick and wrong.
    """
    first, *others = requirements
    room = 1 - EVERY_PART.share if EVERY_PART in others else 1  # the other shares shrink by it
    shares = [each.share if each is EVERY_PART else round(room * each.share, 2) for each in others]
    shares.insert(0, round(1 - sum(shares), 2))
    found = []
    for requirement, share in zip(requirements, shares, strict=True):
        why = ""
        if missed is not None:
            needed = (
                [each for each in requirements if not each.inputs] if requirement.method else []
            )
            before = [r for r in (first, *needed) if r in missed and r is not CALLED_AGAIN]
            if requirement in missed:
                why = missed[requirement]
            elif before:
                why = f"This counts only once “{before[0].name}” is met."
        found.append(Result(requirement.name, share, missed is not None and not why, why))
    return found


def unmet(like: Any, starter: "Starter | None" = None) -> list[Result]:
    """Return an assignment's requirements for a submission that could not be run."""
    from graphgames.student_code.checking.fixing import topic_to_check

    if starter:
        return results(starter.requirements)
    return results([*topic_to_check(like).judge.requirements, CALLED_AGAIN])
