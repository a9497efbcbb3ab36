"""Guessing how to call a function and read its answer, when no example says.

Its parameters' names rank the forms, and the likeliest are tried on a few inputs. The best form is
then held fixed, so that a wrong program cannot pass by being read in a new way on each input.
"""

import heapq
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple

from graphgames.animation.story.judge import NOTHING, AnswerForm
from graphgames.animation.story.topic import Topic
from graphgames.inputs.kinds import Case, Graphs
from graphgames.student_code.checking.answers import WrongError, a_bool
from graphgames.student_code.checking.examining import Failure, Runner, Trial
from graphgames.student_code.checking.fillers import (
    can_be_numbered,
    fillers_for,
    plain_filler,
    renamed,
)
from graphgames.student_code.checking.forms import (
    MISSING,
    NODE_COUNT,
    SELF,
    CheckedFunction,
    Filler,
    Form,
    InputPlace,
    Recipe,
    carries_all,
    roles_in,
)
from graphgames.student_code.checking.graph_fillers import built_fillers, constructed_fillers
from graphgames.student_code.checking.readings import (
    RESULT,
    AnswerSource,
    Reading,
    combined,
    layouts,
    sources_in,
)
from graphgames.student_code.checking.requirements import CALLED_AGAIN, EVERY_PART
from graphgames.student_code.checking.specification import (
    CheckQuestion,
    Specification,
    roles_of_cases,
    usual_cases,
)
from graphgames.student_code.watching.graph_forms import graphs_in
from graphgames.student_code.watching.grid import grid_in
from graphgames.student_code.watching.parameters import role_kinds, roles_of
from graphgames.student_code.watching.tree import sides_of

# The extra costs of a filler that the name of its place does not suggest.
UNHINTED_INPUT, UNHINTED_HELPER, AGAINST_A_SHORT_NAME = 1.5, 2, 2.5
WIDTH = 1_200  # of the beam


class Option(NamedTuple):
    """One way to fill a place. With no filler, the place is left as it is."""

    cost: float
    filler: Filler | None
    is_hinted: bool = True


def course_forms(
    checked: CheckedFunction, topic: Topic, fillers: list[Filler], needs: set[str]
) -> Iterator[Form]:
    """Yield the course's own forms, matching parameters by name and then by position."""
    roles, kinds, chosen = roles_of(checked.function, topic), role_kinds(topic), []
    for place in checked.parameters():
        if place.name in roles:
            role = roles[place.name]
            chosen.append((place, plain_filler(role, kinds[role])))
        elif place.value is MISSING:
            return
    starred = [p for p in checked.signature.parameters.values() if p.kind is p.VAR_POSITIONAL]
    if starred and not roles:
        everything = Filler(
            "+".join(needs),
            "all the inputs",
            lambda case: tuple(kinds[n].copy(v) for n, v in case.items()),
        )
        chosen.append((InputPlace(starred[0].name, "parameter"), everything))
    if not roles_in(filler for _, filler in chosen) >= needs:
        return
    role, _ = topic.main_input
    for first in fillers:
        if first.role == role and first.standing == "course":
            pairs = tuple((place, first if f.role == role else f) for place, f in chosen)
            yield Form(pairs, checked.signature, "course")


def other_forms(
    checked: CheckedFunction, topic: Topic, fillers: list[Filler], needs: set[str], sample: Case
) -> Iterator[Form]:
    """Yield the other forms, the likeliest first, from a beam search over the places.

    `sample` is a case, which shows what type of value each filler makes.
    """
    guesser = _Guesser(checked, topic, [f for f in fillers if f.standing != "shown"], sample)
    beam: list[tuple[float, tuple[tuple[InputPlace, Option], ...]]] = [(0, ())]
    for place, options in guesser.places():
        grown = (
            (
                cost if _is_set_by_self(chosen, place) else cost + option.cost,
                (*chosen, (place, option)),
            )
            for cost, chosen in beam
            for option in options
            if _may_join(chosen, place, option)
        )
        beam = heapq.nsmallest(WIDTH, grown, key=lambda entry: entry[0])
    ranked = []
    for cost, chosen in beam:
        pairs = tuple((place, option.filler) for place, option in chosen if option.filler)
        if carries_all((f for _, f in pairs), needs) and _replaces_only_the_input(pairs):
            standing: Any = "named" if all(o.is_hinted for _, o in chosen) else "guessed"
            namings: dict[int | None, float] = {None: 0}
            if can_be_numbered(topic):
                is_counted = any(filler.words == NODE_COUNT for _, filler in pairs)
                is_numbered = any(
                    f.is_numbered or (is_counted and f.hides_lone_nodes) for _, f in pairs
                )
                namings = {0: 0, 1: 0.9} if is_numbered else {None: 0, 0: 0.15, 1: 1}
            ranked += [
                (cost + more, Form(pairs, checked.signature, standing, first))
                for first, more in namings.items()
            ]
    return (form for _, form in sorted(ranked, key=lambda entry: entry[0]))


def _replaces_only_the_input(pairs: tuple[tuple[InputPlace, Filler], ...]) -> bool:
    """Return whether a global that holds a size is replaced only beside one that holds an input.

    Otherwise we would hide the bug of using a size that is left over from another cell.
    """
    outer = [filler for place, filler in pairs if place.sort in ("global", "closure")]
    return not outer or any(filler.role for filler in outer)


def _is_set_by_self(chosen: tuple[tuple[InputPlace, Option], ...], place: InputPlace) -> bool:
    """Return whether this is an attribute of an object that is built afresh from an input."""
    first = chosen[0][1].filler if chosen and chosen[0][0].sort == "self" else None
    return place.sort == "attribute" and bool(first and first.role)


def _may_join(
    chosen: tuple[tuple[InputPlace, Option], ...], place: InputPlace, option: Option
) -> bool:
    """Return whether an option goes with those before it.

    Each input goes to one place. With no name to say so, a goal never comes before a start.
    """
    filler = option.filler
    if filler is None:
        return True
    if _is_set_by_self(chosen, place):
        return filler.role == "heuristic"
    if not filler.role or filler.role.endswith("?"):
        return True
    roles = {role for _, o in chosen if o.filler for role in o.filler.role.split("+")}
    for role in filler.role.split("+"):
        whole = role.partition(".")[0]
        if roles & ({role, whole} if "." in role else {role, f"{role}.0", f"{role}.1"}):
            return False
    if filler.role.endswith(".1") and filler.role[:-2] in ("start", "goal"):
        return f"{filler.role[:-1]}0" in roles or place.name.lower() != "y"
    return not (filler.role == "start" and not option.is_hinted and "goal" in roles)


class _Guesser:
    """A source of the options for each place of one function."""

    def __init__(
        self, checked: CheckedFunction, topic: Topic, fillers: list[Filler], sample: Case
    ) -> None:
        self.checked, self.topic, self.fillers = checked, topic, fillers
        self.role, self.kind = topic.main_input
        self.made: dict[Filler, Any] = {}
        numbered = renamed(sample, topic, 0 if can_be_numbered(topic) else None)
        for filler in fillers:
            with suppress(Exception):
                self.made[filler] = filler.make(numbered)

    def places(self) -> Iterator[tuple[InputPlace, list[Option]]]:
        checked = self.checked
        if checked.instance is not None:
            yield SELF, self._for_self()
        built = [f for kind in checked.own_classes()[-6:] for f in self._built(kind, 0.4)]
        for place in checked.parameters():
            if place.name == "self" and (owner := checked.owner):
                yield place, self._ways_to_make(owner)
            else:
                yield place, self._for_a_parameter(place, [*self.fillers, *built])
        for place in (*checked.attributes(), *checked.outer_variables()):
            if options := self._for_a_variable(place):
                yield place, options

    def _built(self, kind: type, more: float = 0) -> list[Filler]:
        if not isinstance(self.kind, Graphs):
            return []
        made = list(built_fillers(kind, self.role, self.kind.directed))
        if more and not made:  # as a parameter, its class may take the whole graph at once
            whole = constructed_fillers(kind, self.fillers)
            made = [filler for filler in whole if self.role in filler.role.split("+")]
        return [replace(filler, cost=filler.cost + more) for filler in made]

    def _for_self(self) -> list[Option]:
        ways = self._ways_to_make(type(self.checked.instance))
        return ways if sides_of(self.checked.instance) else [Option(0.4, None), *ways]

    def _ways_to_make(self, kind: type) -> list[Option]:
        linked = [f for f in self.fillers if getattr(self.made.get(f), "kind", None) is kind]
        ways = linked or [*self._built(kind), *constructed_fillers(kind, self.fillers)]
        return [Option(filler.cost, filler) for filler in ways]

    def _for_a_parameter(self, place: InputPlace, fillers: list[Filler]) -> list[Option]:
        hinted = [filler for filler in fillers if filler.is_suggested_by(place.name)]
        options = [Option(filler.cost, filler) for filler in hinted]
        if place.value is not MISSING:  # a default is kept, unless it stands for an input
            is_a_window = place.name in ("alpha", "beta")
            inputs = [o for o in options if o.filler and (o.filler.role or is_a_window)]
            options = [*inputs, Option(0.9 if inputs else 0, None)]
            if place.name != next(iter(self.checked.signature.parameters)):
                return options
        return options + self._unhinted(fillers, hinted, place)

    def _unhinted(
        self, fillers: list[Filler], hinted: list[Filler], place: InputPlace
    ) -> list[Option]:
        """List the fillers that a name does not suggest, each at an extra cost.

        A long name that suggests one input, such as `graph`, is never given another.
        """
        roles = {filler.role for filler in hinted}
        options = []
        for filler in (f for f in fillers if f not in hinted and f.standing != "named"):
            cost = UNHINTED_INPUT if filler.role else UNHINTED_HELPER
            if hinted and filler.role not in roles:
                if len(place.name) > 2 and any(roles):
                    continue
                cost = AGAINST_A_SHORT_NAME
            options.append(Option(cost + filler.cost, filler, False))
        return options

    def _for_a_variable(self, place: InputPlace) -> list[Option]:
        """List what an attribute or an outer variable may be given, going by what it holds now.

        Only an input or its size is ever put there. A table or a list of marks is the student's
        own, and a sound one in its place could hide a bug.
        """
        value, name = place.value, place.name
        if callable(value):
            hinted = (f for f in self.fillers if f.role == "heuristic" and f.is_suggested_by(name))
            return [option for f in hinted for option in (Option(0, f), Option(0.5, None))]
        is_the_input = bool(
            sides_of(value)
            or (isinstance(value, list | dict) and (graphs_in(value, name) or grid_in(value, name)))
        )
        options = []
        for filler in self.fillers:
            is_hinted, made = filler.is_suggested_by(name), self.made.get(filler)
            is_a_size = type(made) is int and made > 0 and not place.is_changed
            if not (filler.role or is_a_size) or not (value is MISSING or _is_alike(value, made)):
                continue
            if filler.role.partition("+")[0] == self.role and is_the_input:
                options.append(Option(filler.cost + 0.5 * (not is_hinted), filler))
            elif is_hinted:
                options.append(Option(filler.cost, filler))
        return [*options, Option(1.2, None)] if options else []


def _is_alike(value: Any, made: Any) -> bool:
    is_linked = isinstance(made, Recipe) or bool(sides_of(made))
    if sides_of(value) or (value is None and is_linked):
        return is_linked
    if isinstance(made, bool) != isinstance(value, bool):
        return False
    for sort in (int, dict, set, str):
        if isinstance(value, sort):
            return isinstance(made, sort) or (sort is str and type(made) is int)
    if isinstance(value, list | tuple):
        return isinstance(made, list | tuple)
    return type(value) is type(made)


PROBED_AT = (0.03, 0.15, 0.35, 0.55, 0.7)  # how far along the list of cases
MOST_FORMS, MOST_OVERRUNS = 350, 2
LINES_FOR_A_PROBE, MOST_LINES = 100_000, 3_000_000


@dataclass
class Fit:
    """A function's results on a few probing inputs, in one form and with one reading."""

    spec: Specification
    probes: int = 0
    failures: list[Failure] = field(default_factory=list)
    evidence: set[str] = field(default_factory=set)  # its different right answers that took work
    fails_an_example: bool = False  # of its own docstring
    unanswered: int = 0  # probes that were not run, since the first ones failed
    example: tuple[CheckQuestion, str] | None = None  # one that it got right, and what it printed

    @property
    def half_right(self) -> int:
        """Count the answers that had one part right and another wrong."""
        return sum(each.about is EVERY_PART and each.has_an_answer for each in self.failures)

    @property
    def right(self) -> float:
        """Return the share of the probes that it got right."""
        return (self.probes - self.unanswered - len(self.failures)) / max(1, self.probes)

    @property
    def is_perfect(self) -> bool:
        return self.right == 1

    @property
    def always_answers(self) -> bool:
        """Return whether it always ran to its end, and gave something that could be read."""
        return not self.unanswered and all(each.has_an_answer for each in self.failures)

    @property
    def has_the_course_form(self) -> bool:
        """Return whether it plainly has the course's form, so that no other is tried."""
        is_plain = self.always_answers and len(self.evidence) > 1
        return self.spec.form.standing == "course" and is_plain

    @property
    def has_the_named_form(self) -> bool:
        """Return whether it often works in the form that its names suggest, and always answers."""
        return self.spec.form.standing == "named" and self.always_answers and len(self.evidence) > 2

    @property
    def rank(self) -> tuple[Any, ...]:
        """Return a key by which the better of two fits is the greater."""
        answered = sum(each.has_an_answer for each in self.failures) - len(self.failures)
        is_whole = bool(self.evidence) and not self.spec.reading.narrower
        is_usual = all(form.standing != "shown" for form in self.spec.reading.forms)
        return is_whole, self.right, self.half_right, is_usual, answered - self.unanswered


class Prober:
    """A search for the forms in which a function solves one version of a topic."""

    def __init__(
        self, runner: Runner, topic: Topic, probed_at: Sequence[float] = PROBED_AT
    ) -> None:
        self.runner, self.topic, self.probed_at = runner, topic, probed_at
        self.fits: list[Fit] = []
        self._probes: dict[Any, list[CheckQuestion]] = {}
        self._overruns = 0

    def guess(self, forms: Sequence[Form] = ()) -> None:
        """Try these forms, or else the likeliest, until one is right on every probe."""
        budget, answer = self.runner.budget, self.topic.judge.answer
        whole = Reading(RESULT, ((None, answer.forms[0]),), answer.sought)
        last_line = budget.lines + MOST_LINES
        for form in islice(forms or self._forms(), MOST_FORMS):
            if self._is_needless(form):
                continue
            self.fit(Specification(self.topic, form, whole), may_read_otherwise=True)
            is_long = budget.lines > last_line or self._overruns >= MOST_OVERRUNS
            if self.is_settled or is_long or self.runner.is_late:
                return

    @property
    def is_settled(self) -> bool:
        """Return whether the last form is plainly right. Always returning True is no proof."""
        return any(
            (fit.is_perfect and fit.evidence != {"True"}) or fit.has_the_course_form
            for fit in self.fits[-1:]
        )

    def _forms(self) -> Iterator[Form]:
        checked, cases = self.runner.checked, usual_cases(self.topic)
        fillers, (needs, _) = fillers_for(self.topic, checked.samples()), roles_of_cases(self.topic)
        if not self.topic.judge.cases.inputs:
            with_the_start = needs | (cases[0].keys() & {"start"})
            yield from course_forms(checked, self.topic, fillers, with_the_start)
        yield from other_forms(checked, self.topic, fillers, needs, cases[len(cases) // 3])

    def _is_needless(self, form: Form) -> bool:
        """Return whether this form could beat an earlier one only by hiding a bug.

        That is so if it overwrites a graph that the object's own methods have built. It is also so
        if it gives sets where lists have worked, since that changes only the order.
        """
        working = [fit for fit in self.fits if fit.evidence]
        if any(place.sort == "attribute" and f.role == "graph" for place, f in form.fillers):
            return any(p.sort == "self" and f.role for x in working for p, f in x.spec.form.fillers)
        on_lists = form.words().replace(" of sets", " of lists")
        return on_lists != form.words() and any(
            fit.always_answers and fit.spec.form.words() == on_lists for fit in working
        )

    def fit(self, spec: Specification, may_read_otherwise: bool = False) -> None:
        """Run the function on the probes in one form, and add the result to `fits`."""
        probes, runs = self._probes_for(spec), list[Trial]()
        for question in probes:
            runs.append(run := self.runner.run(spec, question.case, LINES_FOR_A_PROBE))
            self._overruns += run.attempt.has_overrun
            is_broken = not any(each.attempt.has_ended for each in runs)
            enough = len(probes) if spec.form.standing == "course" else 2
            if run.attempt.stopped or (len(runs) == enough and is_broken):
                break
        if len(runs) > 2 and runs[-1].attempt.stopped and not runs[-1].attempt.has_overrun:
            runs, probes = runs[:-1], probes[: len(runs) - 1]  # the whole check allows more lines
        if not runs:
            return
        fits = list(self._fits(spec, probes, runs)) if may_read_otherwise else []
        fit = self._best(fits) if fits else self._scored(spec, probes, runs)
        if fit.is_perfect or not spec.lacks_a_goal:  # or else it solves some other problem
            self.fits.append(fit)

    def _best(self, fits: list[Fit]) -> Fit:
        """Choose a reading. To settle a tie, try the smallest input and a few corner cases."""
        rank = max(fit.rank for fit in fits)
        first, *others = best = [fit for fit in fits if fit.rank == rank]
        if not (others and first.is_perfect):
            return first
        small = list(islice(first.spec.questions(usual_cases(self.topic)), 60))
        corners = [small[0], *islice((question for question in small if question.corners), 3)]
        runs = [self.runner.run(first.spec, q.case, LINES_FOR_A_PROBE) for q in corners]
        return max(best, key=lambda fit: self._scored(fit.spec, corners, runs).right)

    def _fits(
        self, spec: Specification, probes: list[CheckQuestion], runs: list[Trial]
    ) -> Iterator[Fit]:
        """Yield a fit for each likely way to read the answers of these runs."""
        ended = [run.attempt for run in runs if run.attempt.has_ended]
        for source in sources_in(ended, self.topic.judge) if ended else ():
            plain, own_runs = replace(spec.reading, source=source), runs
            if source.needs_reads:
                watched = replace(spec, reading=plain)
                own_runs = [self.runner.run(watched, q.case, LINES_FOR_A_PROBE) for q in probes]
            answers = list(_answers(source, probes, own_runs))
            likely = [f for f in _forms_for(spec) if source is RESULT or f.read is not a_bool]
            for forms in layouts(likely, answers, probes[0].expected):
                for reading in combined(plain, forms, self.topic.judge.answer.forms):
                    yield self._scored(replace(spec, reading=reading), probes, own_runs)

    def _scored(self, spec: Specification, probes: list[CheckQuestion], runs: list[Trial]) -> Fit:
        """Judge the runs as the course would, or by the convention that suits them best."""
        fits = []
        for convention in (None, *self.topic.judge.conventions):
            fit, other = Fit(spec), replace(spec, convention=convention)
            fit.probes = fit.unanswered = len(probes) - len(runs)
            for probe, run in zip(probes, runs, strict=False):
                if question := other.question_as_given(probe.case) if convention else probe:
                    failure = self.runner.judged(other, question, run)
                    fit.probes += 1
                    if failure and failure.about is not CALLED_AGAIN:
                        fit.failures.append(failure)
                    elif is_nontrivial(question):
                        fit.evidence.add(_in_words(spec, question))
                        fit.example = fit.example or (question, run.attempt.printed)
            fits += [fit] if fit.probes > 1 or not convention else []
            if fit.is_perfect or not any(each.has_an_answer for each in fits[0].failures):
                break
        return max(fits, key=lambda fit: fit.rank)

    def _probes_for(self, spec: Specification) -> list[CheckQuestion]:
        """Choose questions of several sizes, which suit every convention and take some work."""
        form = spec.form
        fits = frozenset(filler.fits for _, filler in form.fillers)
        key = form.first_number, frozenset(form.roles), fits, form.standing == "course"
        if key not in self._probes or form.standing == "shown":
            cases = list(filter(spec.can_take, usual_cases(self.topic)))
            limits = [each.takes for each in self.topic.judge.conventions if each.takes]
            cases = [case for case in cases if all(takes(case) for takes in limits)] or cases
            chosen: list[CheckQuestion] = []
            for place in self.probed_at:
                later = spec.questions(cases[int(place * len(cases)) :])
                taken = [question.case for question in chosen]
                nearby = list(islice((q for q in later if q.case not in taken), 12))
                chosen += [next(filter(is_nontrivial, nearby), nearby[0])] if nearby else []
            self._probes[key] = chosen
        return self._probes[key]


def _forms_for(spec: Specification) -> list[AnswerForm]:
    """List the forms that a guessed answer may have.

    With the course's own parameters, a path that runs backwards is a bug, and not another form.
    And a set of nodes is judged by the order of its reads, unless a starter asks for no more.
    """
    forms = spec.topic.judge.answer.forms
    fixed = {f.name for f in forms if f.standing == "course" and spec.form.standing == "course"}
    return [f for f in forms if f.standing != "shown" or not (f.name in fixed or f.untested)]


def _answers(source: AnswerSource, probes: list[CheckQuestion], runs: list[Trial]) -> Iterator[Any]:
    reading = Reading(source, ())
    for probe, run in zip(probes, runs, strict=False):
        with suppress(WrongError):
            yield reading.answer(run.attempt, probe.case), probe.case


def _in_words(spec: Specification, question: CheckQuestion) -> str:
    right = spec.reading.forms[0].right(question.judged, question.expected)
    return str(right) if isinstance(right, bool) else str(id(question.case))


def is_nontrivial(question: CheckQuestion) -> bool:
    """Return whether a function has to do real work to get this question right."""
    case = question.judged
    right = question.topic.judge.answer.forms[0].right(case, question.expected)
    if right is NOTHING or not isinstance(right, Collection):
        return isinstance(right, bool) or (right is not NOTHING and right != 0) or "game" in case
    members = [x for x in right if not (isinstance(right, dict) and right[x] is NOTHING)]
    if "maze" in case:
        return len(members) > 3
    is_a_search = "graph" in case and not isinstance(right, set)
    lists_nodes = is_a_search and members and isinstance(members[0], str | int)
    return len(members) > (2 if lists_nodes else 0)
