"""What a function is asked to do: the inputs in its form, their right answers, and the scoring.

This finds the topic that `like` names, and the forms that could have made some examples' calls.
"""

import copy
import inspect
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache, partial
from itertools import product
from typing import Any

from graphgames.animation.story.judge import NOTHING, Convention, Method, Requirement
from graphgames.animation.story.topic import Topic, known_topic
from graphgames.inputs.kinds import Case, Games, Graphs, Mazes, NodeOf
from graphgames.inputs.random_inputs import shaped_like
from graphgames.inputs.trees import Tree, nodes
from graphgames.student_code.checking.answers import a_bool
from graphgames.student_code.checking.board_fillers import is_where_expected
from graphgames.student_code.checking.fillers import can_be_numbered, fillers_for, renamed
from graphgames.student_code.checking.forms import (
    FIRST_NUMBER,
    MISSING,
    NODE_COUNT,
    Constant,
    Filler,
    Form,
    InputPlace,
    built,
    carries_all,
    constant,
)
from graphgames.student_code.checking.readings import Reading
from graphgames.student_code.checking.requirements import (
    CALLED_AGAIN,
    EVERY_PART,
    with_default_judge,
)
from graphgames.student_code.watching.parameters import role_kinds
from graphgames.support.errors import InputError
from graphgames.support.text import glimpse, listed


def topic_to_check(like: object) -> Topic:
    """Return the topic with a complete judge. `like` may fix keywords, with functools.partial."""
    if not isinstance(like, partial):
        return with_default_judge(known_topic(like))
    topic = known_topic(like.func)
    allowed = [name for name, kind in topic.inputs.items() if kind.is_keyword]
    if like.args or not like.keywords.keys() <= {*allowed}:
        raise InputError(
            f"like fixes an input of {topic.name}. It may fix only keywords: "
            f"{listed(allowed) or 'there are none'}. Pass inputs of your own in cases."
        )
    return _with_fixed(with_default_judge(topic), like.keywords)


@dataclass(frozen=True, eq=False)
class _FixedTopic(Topic):
    """A topic with some keywords fixed, as in like=partial(gg.knapsack, repeat=False)."""

    fixed: Case = field(default_factory=dict)

    def cases(self) -> Iterator[Case]:
        return (without_fixed(self, case) for case in super().cases())


def _with_fixed(topic: Topic, fixed: Case) -> Topic:
    defaults = {name: replace(topic.inputs[name], default=value) for name, value in fixed.items()}
    parts = {each.name: getattr(topic, each.name) for each in fields(Topic)}
    parts |= {"inputs": {**topic.inputs, **defaults}, "judge": replace(topic.judge, conventions=())}
    return _FixedTopic(**parts, fixed=fixed)


def fixed_keywords(topic: Topic) -> Case:
    """Return the keywords that `like` has fixed. An alternative has other inputs, and so none."""
    return topic.fixed if isinstance(topic, _FixedTopic) and not topic.judge.cases.inputs else {}


def without_fixed(topic: Topic, case: Case) -> Case:
    fixed = fixed_keywords(topic)
    return {name: value for name, value in case.items() if name not in fixed} if fixed else case


@lru_cache(maxsize=64)
def with_alternatives(topic: Topic) -> list[Topic]:
    """List the topic, and then the same problem on other inputs, such as a grid for a graph."""
    student = topic.student._replace(parameters={})
    alternatives = (
        replace(topic, judge=judge, inputs=judge.cases.inputs, student=student)
        for judge in topic.judge.alternatives
    )
    return [topic, *alternatives]


@lru_cache(maxsize=8)
def usual_cases(topic: Topic) -> list[Case]:
    """List a topic's usual cases, from the smallest up. They are cached, so do not change them."""
    return list(topic.cases())


@lru_cache(maxsize=8)
def roles_of_cases(topic: Topic) -> tuple[set[str], set[str]]:
    """Return the inputs that a function must take, and all those that the cases have.

    It need not take a start unless there is a goal too, since the first node will do.
    """
    keys = [set(case) for case in usual_cases(topic)[:60]]
    needed = set.intersection(*keys)
    return needed if "goal" in needed else needed - {"start"}, set.union(*keys)


Slots = Mapping[InputPlace, Any]  # the value in each place of one call
Chosen = dict[InputPlace, Filler]


def shown_forms(
    topic: Topic,
    calls: Sequence[Slots],
    signature: inspect.Signature,
    classes: Mapping[InputPlace, type],
) -> Iterator[Form]:
    """Yield each form that could have made all of these calls, which fill the same places."""
    shown = {place: [call[place] for call in calls] for place in calls[0]}
    samples = [value for values in shown.values() for value in values]
    fillers = [f for f in fillers_for(topic, samples, True) if not isinstance(f, Constant)]
    needs, used = roles_of_cases(topic)
    settings = {r for r, kind in role_kinds(topic).items() if not kind.goes_by_place} - used
    for first in (None, 0, 1) if can_be_numbered(topic) else (None,):
        blank: list[Case] = [{FIRST_NUMBER: first} for _ in calls]
        for readers, cases in _reader_choices(shown, [f for f in fillers if f.read], {}, blank):
            unnamed = {f.role for place, f in readers.items() if not f.is_suggested_by(place.name)}
            if unnamed & settings:
                continue  # any False could be read as some switch of the course's
            if not carries_all(readers.values(), needs):
                continue
            others = {
                place: list(_helpers_for(place, values, cases, fillers))
                for place, values in shown.items()
                if place not in readers
            }
            for helpers in product(*others.values()):
                chosen = readers | dict(zip(others, helpers, strict=True))
                pairs = tuple((p, _shaped(chosen[p], shown[p])) for p in shown if chosen[p])
                # The readers stay in the order in which they must read.
                order = tuple((place, dict(pairs)[place]) for place in readers)
                form = Form(pairs, signature, "shown", first, classes, order)
                read_back = (read_call(topic, form, call) for call in calls)
                if _is_numbered_so(topic, form, cases) and all(read_back):
                    yield form


def _reader_choices(
    shown: Mapping[InputPlace, list[Any]], readers: list[Filler], chosen: Chosen, cases: list[Case]
) -> Iterator[tuple[Chosen, list[Case]]]:
    """Yield each way to give some places a filler that reads them, with the cases read."""
    yield chosen, cases
    taken = {role for filler in chosen.values() for role in filler.role.split("+")} - {""}
    for number, filler in enumerate(readers):
        roles = filler.role.split("+")
        if any(role in taken or role.partition(".")[0] in taken for role in roles):
            continue
        for place in (place for place in shown if place not in chosen):
            if not (filler.role or filler.is_exact or filler.is_suggested_by(place.name)):
                continue
            try:
                pairs = zip(shown[place], cases, strict=True)
                more = [case | filler.read(value, case) for value, case in pairs]  # type: ignore[misc]
            except Exception:  # a reader may raise anything on a value of another form
                continue
            yield from _reader_choices(shown, readers[number + 1 :], chosen | {place: filler}, more)


def _helpers_for(
    place: InputPlace, values: list[Any], cases: list[Case], fillers: list[Filler]
) -> Iterator[Any]:
    """Yield what else may fill a place: something that follows from the input, or a constant."""
    for filler in fillers:
        is_a_helper = not filler.role or filler.role.endswith("?")
        agreements = map(partial(_would_make, filler), cases, values)
        if is_a_helper and not filler.read and all(agreements):
            yield filler
    if place.sort == "global":
        yield None  # it is left as it is
    elif _is_neutral(values[0]) and all(value == values[0] for value in values):
        yield constant(glimpse(values[0]), partial(copy.deepcopy, values[0]))


def _is_neutral(value: Any) -> bool:
    """Return whether a value could suit any input, as 0, True, infinity or an empty set could."""
    if isinstance(value, int | float):
        return value in (0, 1, -1) or abs(value) >= 999
    return not isinstance(value, Collection) or len(value) == 0 or value in ("max", "MAX")


def _would_make(filler: Filler, case: Case, value: Any) -> bool:
    with suppress(Exception):
        made = shaped_like(filler.make(case), [value])
        return made == value and isinstance(made, bool) == isinstance(value, bool)
    return False


def read_call(topic: Topic, form: Form, slots: Slots) -> Case | None:
    """Return the case that a call stands for in this form, if the form could have made it."""
    case: Case = {FIRST_NUMBER: form.first_number}
    try:
        for place, filler in form.readers:
            case |= filler.read(built(slots[place], {}), case)  # type: ignore[misc]
        del case[FIRST_NUMBER]
        case = {role: case[role] for role in topic.inputs if role in case} | case
        _, known_roles = roles_of_cases(topic)
        if not (case.keys() <= known_roles and all(f.fits(case) for _, f in form.fillers)):
            return None
    except Exception:
        return None
    exact = ((place, filler) for place, filler in form.fillers if filler.is_exact)
    return case if all(_would_make(filler, case, slots[place]) for place, filler in exact) else None


def _is_numbered_so(topic: Topic, form: Form, cases: list[Case]) -> bool:
    """Return whether the examples' nodes are letters, or numbers from 0 or 1, as the form says."""
    if not can_be_numbered(topic):
        return True
    role, kind = topic.main_input
    inputs = [case[role] for case in cases if case[role]]
    names = [v for x in inputs for v in ([n.name for n in nodes(x)] if isinstance(x, Tree) else x)]
    if not names or not all(type(v) is int for v in names):
        return form.first_number is None and not any(f.is_numbered for _, f in form.fillers)
    has_a_count = any(f.words == NODE_COUNT for _, f in form.fillers)
    if isinstance(kind, Graphs) and (has_a_count or any(f.is_numbered for _, f in form.fillers)):
        return form.first_number is not None
    return form.first_number == (0 if 0 in names else 1)


def _shaped(filler: Filler, examples: list[Any]) -> Filler:
    return replace(filler, make=lambda case: shaped_like(filler.make(case), examples))


SPREAD = 120  # how many of the usual cases even slow code must get right


class CheckQuestion:
    """One input to try, and its right answer.

    `case` is what the function is given. `judged` is the course's case that has the same answer,
    which differs under a convention: the edges may be turned round, for example.
    """

    def __init__(self, topic: Topic, case: Case, judged: Case) -> None:
        self.topic, self.case, self.judged = topic, case, judged
        self.is_essential = True  # whether a pass needs it, however slow the function is

    @cached_property
    def expected(self) -> Any:
        """Return the reference's result, from which the right answers are worked out."""
        if reference := self.topic.judge.answer.reference:
            return reference(self.judged)
        return self.topic.function(**with_games_copied(self.topic, self.judged))

    @cached_property
    def corners(self) -> list[Requirement]:
        """List the requirements for which this is a corner case, such as "no path"."""
        corners = (each for each in self.topic.judge.requirements if each.inputs)
        return [each for each in corners if each.inputs and each.inputs(self.judged, self.expected)]


def with_games_copied(topic: Topic, case: Case) -> Case:
    """Copy any game, since a game may note how it is searched."""
    games = (role for role in case if isinstance(topic.inputs.get(role), Games))
    return case | {role: copy.copy(case[role]) for role in games}


@dataclass(frozen=True, eq=False)
class Specification:
    """What one function is asked to do: a topic, a form for the call, and a reading."""

    topic: Topic
    form: Form
    reading: Reading
    convention: Convention | None = None
    allows: Callable[[CheckQuestion], bool] | None = None  # whether a starter sets such an input

    def question(self, case: Case) -> CheckQuestion | None:
        """Put one of the course's cases in this form, or return None if it does not fit."""
        case = without_fixed(self.topic, case)
        if not self.can_take(case):
            return None
        posed: Case | None = renamed(case, self.topic, self.form.first_number)
        if posed and self.form.standing == "shown":
            # Reading it back gives what the function sees, such as the order of the neighbours.
            seen = read_call(self.topic, self.form, self.form.slots(self.completed(posed)))
            is_whole = seen and len(seen.get("graph", ())) == len(posed.get("graph", ()))
            posed = seen if is_whole else None
        admits = self.topic.judge.cases.admits
        return self.question_as_given(posed) if posed and (not admits or admits(posed)) else None

    def question_as_given(self, case: Case) -> CheckQuestion | None:
        """Make a question of a case that is in this form already."""
        convention = self.convention or Convention("")
        if convention.takes and not convention.takes(case):
            return None
        judged = convention.solves(case) if convention.solves else case
        question = CheckQuestion(self.topic, case, judged | fixed_keywords(self.topic))
        return question if not self.allows or self.allows(question) else None

    def questions(self, cases: Iterable[Case]) -> Iterator[CheckQuestion]:
        return filter(None, map(self.question, cases))

    def all_questions(self, cases: Iterable[Case]) -> list[CheckQuestion]:
        """List the usual questions from the smallest up, then the hard ones, then any others."""
        usual = list(self.questions(usual_cases(self.topic)))
        for number, question in enumerate(usual):
            question.is_essential = number < 20 or number % (len(usual) // SPREAD + 1) == 0
        return [*usual, *self.questions([*self.topic.judge.cases.hard(), *cases])]

    def can_take(self, case: Case) -> bool:
        """Return whether the form has a place for all that this case needs."""
        roles, (role, kind) = self.form.roles, self.topic.main_input
        if self._needs_a_goal and "goal" not in case:
            return False
        for name in case.keys() - roles:
            is_a_start = name == "start" and isinstance(self.topic.inputs.get(name), NodeOf)
            if not (is_a_start and case[name] == next(iter(case[role]))):
                return False
        is_a_grid = any(role in f.role and f.standing != "course" for _, f in self.form.fillers)
        if isinstance(kind, Mazes) and is_a_grid:
            ends = (end for end in ("start", "goal") if end not in roles)
            if not all(is_where_expected(role, end, case) for end in ends):
                return False
        return all(filler.fits(case) for _, filler in self.form.fillers)

    @property
    def lacks_a_goal(self) -> bool:
        """Return whether the function must be given a goal, though no case has one."""
        places = (place for place, filler in self.form.fillers if filler.role == "goal")
        is_of_a_graph = "graph" in self.topic.inputs
        return is_of_a_graph and any(p.value is MISSING for p in places) and not self._needs_a_goal

    @cached_property
    def _needs_a_goal(self) -> bool:
        """Return whether the function cannot do without a goal, which some of the cases have."""
        places = (place for place, filler in self.form.fillers if filler.role == "goal")
        needs_one = any(place.value is MISSING or place.sort != "parameter" for place in places)
        return needs_one and any("goal" in case for case in usual_cases(self.topic)[:5])

    def completed(self, case: Case) -> Case:
        """Fill in the default for any node that a case leaves out, and copy any game."""
        kinds = role_kinds(self.topic)
        lacking = (r for r in self.form.roles - case.keys() if isinstance(kinds.get(r), NodeOf))
        return with_games_copied(self.topic, case) | {r: kinds[r].implied(case) for r in lacking}

    def smaller(self, case: Case) -> Iterator[CheckQuestion]:
        """Yield the questions that are one step simpler."""
        kinds = role_kinds(self.topic)
        for name, value in case.items():
            less = kinds[name].smaller(value, case) if value is not None else ()
            yield from self.questions(case | {name: each} for each in less)

    def group_for(self, method: Method) -> list[CheckQuestion]:
        """Return the first group of a method's cases that can be put in this form, if any can."""
        anything = replace(self, allows=None)
        for cases in method.groups():
            if len(group := list(anything.questions(cases))) == len(cases):
                return group
        return []

    def requirements(self, questions: list[CheckQuestion]) -> list[Requirement]:
        """List the requirements that these questions can show, with this form of answer."""
        judge = self.topic.judge

        def can_be_shown(requirement: Requirement) -> bool:
            if all(requirement in form.untested for form in self.reading.forms):
                return False
            if questions and all(requirement in judge.untested(q.judged) for q in questions):
                return False
            if requirement.method:
                return bool(self.group_for(requirement.method))
            such = (q for q in questions if requirement in q.corners)
            if requirement.inputs and all(form.read is a_bool for form in self.reading.forms):
                # "No" is not a corner case of a yes-or-no answer, or `return True` would score.
                main = judge.answer.forms[0]
                rights = [main.right(q.judged, q.expected) for q in such]
                return bool(rights) and not any(right is NOTHING for right in rights)
            return not requirement.inputs or any(such)

        first, *others = judge.requirements
        parts = [EVERY_PART] if len(self.reading.parts) > 1 else []
        return [first, *filter(can_be_shown, others), *parts, CALLED_AGAIN]

    def words(self) -> str:
        return f"It was called with {self.form.words()}, and {self.reading.words()}."
