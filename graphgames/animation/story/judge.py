"""What a topic declares so that `check` can judge a student's version of its algorithm."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from graphgames.inputs.kinds import Case, Kind

# Stands for an answer that does not exist, such as the path to a node that cannot be reached.
NOTHING: Any = object()


class Work(NamedTuple):
    """The number of lines that a student's function ran on a case."""

    case: Case
    lines: int


@dataclass(frozen=True, eq=False)
class Method:
    """A test of how a function works, which compares the work that it does on a few cases.

    For example, A* must run fewer lines with a good heuristic than with none. The first group of
    cases that the function can take is used.
    """

    groups: Callable[[], Iterable[Sequence[Case]]]
    holds: Callable[..., bool]  # it is given the Work for each case of the group
    complaint: str


@dataclass(frozen=True, eq=False)
class Requirement:
    """One named part of the score. A judge's first one gets the share that the others leave.

    A wrong answer counts against the requirement that its error names. Failing that, it counts
    against the first whose `inputs` include the case, and otherwise against the judge's first.
    """

    name: str
    share: float = 0
    inputs: Callable[[Case, Any], bool] | None = None  # given a case and its right answer
    assumption: str = ""  # a starter leaves such inputs out by saying "assume that ..."
    # Whether a starter must either state that assumption, or have an example of such an input.
    must_be_shown: bool = True
    method: Method | None = None
    # If code that misses only this one still solves a smaller problem, the words for that problem.
    # They follow "code that", and the verdict is "narrower".
    narrower: str = ""


def _unchanged(value: Any, _case: Case) -> Any:
    return value


@dataclass(frozen=True, eq=False)
class AnswerForm:
    """One way to give an answer or a part of one, such as a path, or the number of its edges.

    `right` and `test` work on one plain spelling of it, such as a list of cells for a path.
    `read` turns the student's spelling, such as "DDR", into that, and raises a ValueError if it
    cannot. `write` turns it back.
    """

    name: str  # of the part, as the course's own result calls it
    words: str  # as in "the number of edges on the path"
    # Given a case and the reference's result, it returns a right answer, which may hold NOTHING.
    right: Callable[[Case, Any], Any] = lambda case, expected: expected
    # Given those two and the student's answer, it raises WrongError. By default, it compares.
    test: Callable[[Case, Any, Any], None] | None = None
    read: Callable[[Any, Case], Any] = _unchanged
    write: Callable[[Any, Case], Any] = _unchanged
    # The manual lists the "course" forms, and a "usual" one may be guessed. One that could be a
    # bug, such as a path that runs backwards, passes only if it is "shown" in an example.
    standing: Literal["course", "usual", "shown"] = "course"
    narrower: str = ""  # if it answers less than the course asks, it is "code that ..."
    is_loose: bool = False  # whether it accepts more than any starter's examples could mean
    is_extra: bool = False  # whether it only comes beside another part
    untested: Sequence[Requirement] = ()  # the requirements that such an answer cannot show


@dataclass(frozen=True, eq=False)
class Answer:
    """What a right answer is, the forms in which it may be given, and how it is drawn."""

    forms: Sequence[AnswerForm] = ()  # the likeliest first; by default, only an equal value
    draw: Callable[[Any], None] | None = None  # on a Canvas; by default, as the story ends
    is_unique: bool = True  # whether only one answer is right
    sought: str = ""  # the noun in "There is no path", if some inputs have no answer
    reference: Callable[[Case], Any] | None = None  # what solves a case, if not the topic itself


@dataclass(frozen=True, eq=False)
class Cases:
    """The inputs on which a student's function is tried."""

    usual: Callable[[], Iterable[Case]] | None = None  # the smallest first; by default, the kinds'
    hard: Callable[[], Iterable[Case]] = tuple  # each catches a well-known mistake
    # Given a starter's examples, it returns more cases. Only those like the examples are tried.
    rare: Callable[[Sequence[Case]], Iterable[Case]] = lambda examples: ()
    admits: Callable[[Case], bool] | None = None  # whether a shrunk or added case may be used
    inputs: Mapping[str, Kind] = field(default_factory=dict)  # only an alternative has its own
    fillers: Callable[[], Iterable[Any]] = tuple  # more ways to pass a case than the kinds offer


@dataclass(frozen=True, eq=False)
class Convention:
    """Another book's version of the problem. A function that is right for it is "narrower"."""

    says: str  # it is "code that ..."
    solves: Callable[[Case], Case] | None = None  # the course's case that has the same answer
    takes: Callable[[Case], bool] | None = None  # whether a case is one that it must handle
    if_not: str = ""  # a note for code that passes without it, but may have been meant to follow it


@dataclass(frozen=True, eq=False)
class Judge:
    """How `check` marks a student's version of an algorithm.

    It runs the function on the `cases`, tests each result as `answer` says, and counts a wrong one
    against one of the `requirements`, which make up the score. Code that is right only by one of
    the `conventions` is "narrower". Code that takes another sort of input, such as a grid for a
    graph, is marked by one of the `alternatives`. Code that calls a `ready_made` function scores 0.
    Every field has a default: `Judge()` asks for the topic's own answer on its kinds' small cases.
    """

    requirements: Sequence[Requirement] = ()
    answer: Answer = Answer()
    cases: Cases = Cases()
    conventions: Sequence[Convention] = ()
    alternatives: Sequence["Judge"] = ()
    ready_made: str = ""  # a pattern for the functions of networkx that do the same job
    untested: Callable[[Case], Sequence[Requirement]] = lambda _: ()  # what a case does not ask for

    def with_forms(self, forms: Sequence[AnswerForm]) -> "Judge":
        return replace(self, answer=replace(self.answer, forms=forms))
