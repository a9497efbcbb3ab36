"""What a topic declares so that `check` can judge a student's version of its algorithm."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from graphgames.inputs.kinds import Case, Kind

# Stands for an answer that does not exist, such as the path to a node that cannot be reached.
NOTHING: Any = object()


class Work(NamedTuple):
    """How many lines a student's function ran on a case."""

    case: Case
    lines: int


@dataclass(frozen=True, eq=False)
class Method:
    """A test of how a function works, which compares the work that it does on a few cases.

    The first group of cases that the function can take is used.
    """

    groups: Callable[[], Iterable[Sequence[Case]]]
    holds: Callable[..., bool]  # it is given the Work for each case of the group
    complaint: str


@dataclass(frozen=True, eq=False)
class Requirement:
    """One named part of the score. The first of a topic's gets the share that the others leave.

    A wrong answer counts against the requirement that its error names. Failing that, it counts
    against the first whose `inputs` include the case, and otherwise against the topic's first.
    """

    name: str
    share: float = 0
    inputs: Callable[[Case, Any], bool] | None = None  # given a case and its right answer
    assumption: str = ""  # a starter leaves such inputs out by saying "assume that ..."
    must_be_shown: bool = True  # whether a starter that does not say so needs such an example
    method: Method | None = None
    narrower: str = ""  # if code that misses only this is right as "code that ..."


def _as_it_is(value: Any, _case: Case) -> Any:
    return value


@dataclass(frozen=True, eq=False)
class AnswerForm:
    """One way to give an answer or a part of one, such as a path, or the number of its edges.

    `right` and `test` work on one plain spelling of it. `read` turns the student's spelling into
    that, and raises if it cannot, and `write` turns it back.
    """

    name: str  # of the part, as the course's own result calls it
    words: str  # as in "the number of edges on the path"
    # Given a case and the course's result, a right answer. It may be, or hold, NOTHING.
    right: Callable[[Case, Any], Any] = lambda case, expected: expected
    # Given those two and the student's answer, it raises WrongError. By default, it compares.
    test: Callable[[Case, Any, Any], None] | None = None
    read: Callable[[Any, Case], Any] = _as_it_is
    write: Callable[[Any, Case], Any] = _as_it_is
    # A "usual" form may be guessed. A "told" one looks like a bug, so it needs an example.
    standing: Literal["course", "usual", "told"] = "course"
    narrower: str = ""  # if it answers less than the course asks, it is "code that ..."
    is_loose: bool = False  # whether it accepts more than any starter's examples could mean
    is_extra: bool = False  # whether it only comes beside another part
    untested: Sequence[Requirement] = ()  # those that an answer of this form cannot show


@dataclass(frozen=True, eq=False)
class Convention:
    """A usual problem that differs from the course's. A function right for it is "narrower"."""

    says: str  # it is "code that ..."
    solves: Callable[[Case], Case] | None = None  # the course's case that has the same answer
    takes: Callable[[Case], bool] | None = None  # whether a case is one that it must handle


@dataclass(frozen=True)
class Judge:
    """How `check` treats a student's version. By default, its answer must equal the topic's."""

    answers: Sequence[AnswerForm] = ()  # the likeliest first
    requirements: Sequence[Requirement] = ()
    draw: Callable[[Any], None] | None = None  # an answer on a Canvas; by default, the last step
    is_unique: bool = True  # whether only one answer is right
    sought: str = ""  # what some inputs do not have, as in "path"
    conventions: Sequence[Convention] = ()
    ready_made: str = ""  # a pattern for the functions of networkx that do the same job
    goes_by_reads: bool = False  # whether a set of nodes is put in the order of their being read

    # The inputs, and their right answers:
    cases: Callable[[], Iterable[Case]] | None = None  # in place of those of the kinds
    hard_cases: Callable[[], Iterable[Case]] = tuple  # each catches a well-known mistake
    rare_cases: Callable[[], Iterable[Case]] = tuple  # tried only if a starter shows their like
    cases_like: Callable[[Case], Iterable[Case]] = lambda example: ()  # for a starter's example
    admits: Callable[[Case], bool] | None = None  # whether a case that was changed may be used
    fixed: Case = field(default_factory=dict)  # keywords that `like` has fixed
    answer: Callable[[Case], Any] | None = None  # the right one, if a plain call will not do
    refusals: tuple[type[Exception], ...] = ()  # errors that are the right answer to some inputs

    # The same problem may be posed on other inputs, as a shortest path is on a grid.
    alternatives: Sequence["Judge"] = ()
    inputs: Mapping[str, Kind] = field(default_factory=dict)  # of an alternative
    fillers: Callable[[], Iterable[Any]] = tuple  # further forms of the input
