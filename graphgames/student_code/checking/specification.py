"""What a function is asked to do: the inputs in its form, their right answers, and the scoring."""

import copy
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from graphgames.animation.story.judge import NOTHING, Convention, Method, Requirement
from graphgames.animation.story.topic import Topic
from graphgames.inputs.kinds import Case, Games, Mazes, NodeOf
from graphgames.student_code.checking.answers import a_bool
from graphgames.student_code.checking.fixing import cases_of, fixed_keywords, without_fixed
from graphgames.student_code.checking.forms.form import Form
from graphgames.student_code.checking.forms.mazes import is_where_expected
from graphgames.student_code.checking.forms.offered import renamed
from graphgames.student_code.checking.forms.places import MISSING
from graphgames.student_code.checking.forms.told import read_call
from graphgames.student_code.checking.readings import Reading
from graphgames.student_code.checking.requirements import CALLED_AGAIN, EVERY_PART
from graphgames.student_code.watching.roles import role_kinds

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

    def all_questions(self, cases: Iterable[Case] = ()) -> list[CheckQuestion]:
        """List the usual questions from the smallest up, then the hard ones, then any others."""
        usual = list(self.questions(cases_of(self.topic)))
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
        return needs_one and any("goal" in case for case in cases_of(self.topic)[:5])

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
        anything = Specification(self.topic, self.form, self.reading, self.convention)
        for cases in method.groups():
            if len(group := list(anything.questions(cases))) == len(cases):
                return group
        return []

    def requirements(self, questions: list[CheckQuestion]) -> list[Requirement]:
        """List the requirements that these questions can show, with this form of answer."""

        def can_be_shown(requirement: Requirement) -> bool:
            if all(requirement in form.untested for form in self.reading.forms):
                return False
            if requirement.method:
                return bool(self.group_for(requirement.method))
            such = (q for q in questions if requirement in q.corners)
            if requirement.inputs and all(form.read is a_bool for form in self.reading.forms):
                # "No" is not a corner case of a yes-or-no answer, or `return True` would score.
                main = self.topic.judge.answer.forms[0]
                rights = [main.right(q.judged, q.expected) for q in such]
                return bool(rights) and not any(right is NOTHING for right in rights)
            return not requirement.inputs or any(such)

        first, *others = self.topic.judge.requirements
        parts = [EVERY_PART] if len(self.reading.parts) > 1 else []
        return [first, *filter(can_be_shown, others), *parts, CALLED_AGAIN]

    def words(self) -> str:
        return f"It was called with {self.form.words()}, and {self.reading.words()}."
