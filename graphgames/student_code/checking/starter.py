"""The starter: an assignment's empty function, whose examples say just what is asked for.

We find every specification under which the reference gives the examples' answers. If none fits, or
if two would mark differently, the instructor is told before anyone is marked.
"""

import ast
import inspect
import os
import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from graphgames.animation.recording.source import written_function
from graphgames.animation.story.judge import Requirement
from graphgames.animation.story.topic import Topic
from graphgames.student_code.checking.answers import WrongError
from graphgames.student_code.checking.budget import Budget, quietly
from graphgames.student_code.checking.examples import (
    Example,
    answer_as_code,
    example_for,
    examples_of,
    signature_of,
)
from graphgames.student_code.checking.fillers import traits_of
from graphgames.student_code.checking.forms import CheckedFunction, Constant, Form
from graphgames.student_code.checking.graph_fillers import has_a_lone_node
from graphgames.student_code.checking.readings import (
    RESULT,
    Key,
    Reading,
    combined,
    known_forms,
    layouts,
    sentinel_words,
    sources_in,
)
from graphgames.student_code.checking.specification import (
    CheckQuestion,
    Slots,
    Specification,
    read_call,
    shown_forms,
    topic_to_check,
    with_alternatives,
)
from graphgames.support.errors import InputError
from graphgames.support.limits import Guard
from graphgames.support.notebooks import parse_cell, read_cells
from graphgames.support.text import glimpse, listed, shorten

LINES_FOR_AN_EXAMPLE = 1_000_000  # of an instructor's own reference


class Interpretation(NamedTuple):
    """One meaning of some examples: a specification, and each example as its question."""

    spec: Specification
    examples: list[CheckQuestion]


def interpretations(
    topic: Topic, examples: Sequence[Example], signature: inspect.Signature
) -> list[Interpretation]:
    """List the specifications under which the examples are right, the likeliest first.

    A parameter's name is evidence too. So a form is dropped if another agrees better with the
    names, or takes fewer of the arguments to be constants.
    """
    found = [
        Interpretation(replace(spec, reading=reading), questions)
        for spec, questions in _argument_readings(topic, examples, signature)
        for reading in _readings(spec, questions, examples)
    ]
    best = max((_agreement(each.spec.form) for each in found), default=None)
    found = [each for each in found if _agreement(each.spec.form) == best]
    whole = [each for each in found if not any(f.is_extra for f in each.spec.reading.forms)]
    return whole or found


def _agreement(form: Form) -> tuple[int, ...]:
    suggested = sum(filler.is_suggested_by(place.name) for place, filler in form.fillers)
    constants = sum(isinstance(filler, Constant) for _, filler in form.fillers)
    # A dict has a key for every node, unless an example leaves one out.
    is_sparse = any(filler.hides_lone_nodes and filler.is_exact for _, filler in form.fillers)
    return suggested, -constants, -is_sparse


def _argument_readings(
    topic: Topic, examples: Sequence[Example], signature: inspect.Signature
) -> Iterator[Interpretation]:
    """Yield each way to read the examples' arguments as the topic's inputs."""
    calls = slots_of(examples, signature)
    for version in with_alternatives(topic):
        judge = version.judge
        plain = Reading(RESULT, ((None, judge.answer.forms[0]),), judge.answer.sought)
        forms = shown_forms(version, calls, signature, examples[0].classes)
        for form in sorted(forms, key=lambda form: sum(f.cost for _, f in form.fillers)):
            for convention in (None, *(each for each in judge.conventions if not each.takes)):
                spec = Specification(version, form, plain, convention)
                questions = [question_in(spec, call) for call in calls]
                if all(questions):
                    yield Interpretation(spec, list(filter(None, questions)))


def slots_of(examples: Sequence[Example], signature: inspect.Signature) -> list[Slots]:
    """Return each example's values by place. A place that one leaves out gets its default."""
    defaults = {name: parameter.default for name, parameter in signature.parameters.items()}
    places = dict.fromkeys(place for example in examples for place in example.slots)
    left_out: Any = {
        place: [] if place.sort == "calls" else defaults.get(place.name) for place in places
    }
    return [left_out | example.slots for example in examples]


def question_in(spec: Specification, slots: Slots) -> CheckQuestion | None:
    """Read a call as a question. Return None if the reference has no answer to it."""
    case = read_call(spec.topic, spec.form, slots)

    def solved() -> CheckQuestion | None:
        question = case and spec.question_as_given(case)
        return question if question and question.expected is not ... else None

    question: CheckQuestion | None = Budget(Guard()).attempt(solved, LINES_FOR_AN_EXAMPLE).result
    return question


def _readings(
    spec: Specification, questions: list[CheckQuestion], examples: Sequence[Example]
) -> Iterator[Reading]:
    """Yield each reading by which every example is right, with the sentinels that they show."""
    judge, attempts = spec.topic.judge, [example.attempt for example in examples]
    exact = [form for form in judge.answer.forms if not form.is_loose]
    for source in sources_in(attempts, judge, are_examples=True):
        plain = replace(spec.reading, source=source)
        is_returned = not any(attempt.left or attempt.printed for attempt in attempts)
        if source.needs_reads or (source is RESULT) != is_returned:
            continue
        try:
            pairs = zip(attempts, questions, strict=True)
            answers = [a.error or plain.answer(a, question.case) for a, question in pairs]
        except WrongError:
            continue
        with_cases = [(x, q.judged) for x, q in zip(answers, questions, strict=True)]
        for forms in layouts(exact, with_cases, questions[0].expected):
            for reading in combined(plain, forms, judge.answer.forms):
                sentinels: dict[Key, list[Any]] = {}
                are_right = map(partial(is_right, reading, sentinels=sentinels), questions, answers)
                if all(are_right) and _agree(sentinels, reading):
                    yield replace(reading, sentinels=sentinels)


def is_right(
    reading: Reading,
    question: CheckQuestion,
    answer: Any,
    sentinels: dict[Key, list[Any]] | None = None,
) -> bool:
    try:
        reading.test(question.judged, question.expected, answer, sentinels)
    except WrongError:
        return False
    return True


def _agree(sentinels: dict[Key, list[Any]], reading: Reading) -> bool:
    """Return whether each part has one sentinel. Parents may have a second, for the root."""
    parents = {key for key, form in reading.parts if form.name == "parent"}
    return all(len(shown) <= 1 + (key in parents) for key, shown in sentinels.items())


def why_none_fits(topic: Topic, examples: list[Example], signature: inspect.Signature) -> str:
    """Explain which example disagrees with the others, or else what cannot be read."""
    own = (
        f"Check that {topic.name} is the right algorithm. If the assignment is a variation, make "
        "it a topic of your own with gg.topic."
    )
    calls = slots_of(examples, signature)
    for odd, call in reversed(list(zip(examples, calls, strict=True))):
        others = [example for example in examples if example is not odd]
        for spec, _ in interpretations(topic, others, signature)[:1] if others else ():
            said = f"The example “{shorten(odd.text, 120)}” does not agree with the others."
            if not (question := question_in(spec, call)):
                return f"{said} It is not an input of {topic.name} with {spec.form.words()}. {own}"
            right = answer_as_code(spec.reading.written(question.judged, question.expected))
            shown = shorten(" ".join((odd.shown or "None").split()), 200)
            return (
                f"{said} Its answer is {shown or 'None'}, but by them a right answer is "
                f"{shorten(right, 200)}. They show that it takes {spec.form.words()}, and that "
                f"{spec.reading.words()}."
            )
    for spec, questions in _argument_readings(topic, examples, signature):
        right = answer_as_code(spec.reading.written(questions[0].judged, questions[0].expected))
        return (
            f"The answers in the examples are not those of {topic.name}. With {spec.form.words()}, "
            f"a right answer to the first is {shorten(right, 200)}. An answer may be any of these, "
            f"or a tuple of them: {known_forms(spec.topic.judge)}. {own}"
        )
    needs = [role for role, kind in topic.inputs.items() if not kind.is_keyword]
    return (
        f"The arguments in the examples cannot be read as the input of {topic.name}, "
        f"which takes {listed(needs)}. Any other argument must be a size, or start empty, and an "
        f"object must be given one edge in each call. {own}"
    )


COMPARED_ON = 200  # questions, to see whether two specifications would mark differently
MOST_SUGGESTIONS = 3
_DEFINITIONS = (
    ast.Import,
    ast.ImportFrom,
    ast.FunctionDef,
    ast.ClassDef,
    ast.Assign,
    ast.AnnAssign,
)


@dataclass(frozen=True, eq=False)
class Starter:
    """A starter that has been read: what it specifies, and the questions that it is marked on."""

    name: str  # as in "hops" or "Solution.hops"
    spec: Specification
    questions: list[CheckQuestion]
    requirements: list[Requirement]
    unset: list[str]  # the sorts of input that are left out, since no example has them

    @property
    def classes(self) -> list[str]:
        """Name the classes that the examples build, which a student's own file may define."""
        return [kind.__name__ for kind in self.spec.form.classes.values()]

    def describe(self) -> str:
        """Say how the examples were read."""
        spec, words = self.spec, [self.spec.words().replace("It was", f"{self.name} is", 1)]
        if spec.convention:
            words.append(f"It {spec.convention.says.partition('. ')[0].rstrip('.')}.")
        for key, shown in (spec.reading.sentinels or {}).items():
            form = dict(spec.reading.parts).get(key)
            lacking = form.name if form and (key is not None or not spec.reading.sought) else ""
            words.append(
                f"For no {lacking or spec.reading.sought}, it should {sentinel_words(shown[-1])}."
            )
        if not spec.topic.judge.answer.is_unique:
            words.append("Where several answers are right, any of them will do.")
        if self.unset:
            words.append(f"It is never given {' or '.join(self.unset)}, since no example has that.")
        return " ".join(words)


def read_starter(starter: Any, like: Any, name: str = "") -> Starter:
    """Read a starter, which is a function, or a file that has one of this name.

    It raises InputError if the examples are wrong, or leave open something that affects a mark.
    """
    if isinstance(starter, Starter):
        return starter
    if not isinstance(starter, str | os.PathLike):
        if not callable(starter):
            raise InputError(f"starter is {glimpse(starter)}. Give a file's path, or a function.")
        return _from_a_function(starter, like)
    path = Path(starter).expanduser()
    if not (path.is_file() and path.suffix in (".py", ".ipynb")):
        raise InputError(f"The starter {path} is not a Python file or notebook that exists.")
    return _from_a_file(path, path.read_bytes(), like, name)


@lru_cache(maxsize=8)
def _from_a_function(function: Any, like: Any) -> Starter:
    inner = written_function(function, "check")
    return _from_its_examples(inner, CheckedFunction(function, inner).owner, like, "The starter")


@lru_cache(maxsize=8)
def _from_a_file(path: Path, content: bytes, like: Any, name: str) -> Starter:
    module = ModuleType("starter")
    for statement in _statements(path, content):
        if isinstance(statement, _DEFINITIONS):  # the rest would call what is not written yet
            code = compile(ast.Module([statement], []), str(path), "exec")
            with quietly():
                attempt = Budget(Guard()).attempt(partial(exec, code, vars(module)))
            if attempt.error and isinstance(statement, ast.FunctionDef | ast.ClassDef):
                raise InputError(f"{path.name}, line {statement.lineno}: {attempt.error!r}.")
    found = {title: each for title, *each in _functions(module) if ">>>" in (each[0].__doc__ or "")}
    named = [title for title in found if name in (title, title.rpartition(".")[2])]
    if len(titles := named or list(found)) != 1:
        raise InputError(
            f"{path.name} has examples for {listed(found)}. Name the one to mark."
            if found
            else f"{path.name} has no examples. Put some in its function's docstring, each as "
            "“>>> a call” with the answer on the next line."
        )
    function, owner = found[titles[0]]
    return _from_its_examples(function, owner, like, path.name)


def _statements(path: Path, content: bytes) -> Iterator[ast.stmt]:
    if path.suffix == ".py":
        try:
            yield from ast.parse(content, str(path)).body
        except SyntaxError as error:
            raise InputError(f"{path.name}, line {error.lineno}: {error.msg}.") from None
        return
    if (cells := read_cells(content)) is None:
        raise InputError(f"{path.name} cannot be read as a notebook. Save it again from Jupyter.")
    for cell in cells:
        if cell.kind == "code" and (tree := parse_cell(cell.source)):
            yield from tree.body


def _functions(module: ModuleType) -> Iterator[tuple[str, Any, type | None]]:
    for title, value in vars(module).items():
        if getattr(value, "__module__", None) != module.__name__:
            continue
        if inspect.isfunction(inner := inspect.unwrap(value)):
            yield title, inner, None
        for method, member in vars(value).items() if isinstance(value, type) else ():
            if inspect.isfunction(inner := inspect.unwrap(member)):
                yield f"{title}.{method}", inner, value


def _from_its_examples(function: Any, owner: type | None, like: Any, source: str) -> Starter:
    topic, signature = topic_to_check(like), signature_of(function, owner)
    name = f"{owner.__name__}.{function.__name__}" if owner else function.__name__
    try:
        with quietly():
            if not (examples := examples_of(function, owner)):
                raise InputError(
                    f"{name} has no example. In its docstring, write “>>> {name}(…)” with the "
                    "answer on the next line."
                )
            if not (found := interpretations(topic, examples, signature)):
                raise InputError(why_none_fits(topic, examples, signature))
            return _unambiguous_starter(found, name, inspect.getdoc(function) or "")
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _unambiguous_starter(found: list[Interpretation], name: str, docstring: str) -> Starter:
    """Make the starter from the first candidate, unless the examples leave something open."""
    spec, examples = found[0]
    shown = {corner for example in examples for corner in example.corners}
    unshown = [r for r in spec.topic.judge.requirements if r.assumption and r not in shown]
    prose = " ".join(docstring.lower().split())
    assumed = [r for r in unshown if re.search(rf"assume[^.]*\b{r.assumption}", prose)]
    unset: dict[str, None] = {}
    spec = replace(spec, allows=_like_the_examples(spec, examples, assumed, unset))
    rare = spec.topic.judge.cases.rare([example.case for example in examples])
    questions = [*spec.all_questions(rare), *examples]
    requirements = spec.requirements(questions)
    doubts = list(_ambiguities(spec, questions, [other.spec for other in found[1:]], name))
    for requirement in (r for r in unshown if r.must_be_shown and r in requirements):
        such = [question for question in questions if requirement in question.corners]
        doubts.append(
            f"No example is for the requirement “{requirement.name}”. If students need not meet "
            f"it, write “You may assume that {requirement.assumption}.” Otherwise add one such as "
            f"this, with the answer that you want:\n{_indented(spec, _simplest(such), name)}"
        )
    if doubts:
        raise InputError("\n\n".join([f"The examples of {name} leave something open.", *doubts]))
    return Starter(name, spec, questions, requirements, list(unset))


def _like_the_examples(
    spec: Specification,
    examples: list[CheckQuestion],
    assumed: list[Requirement],
    unset: dict[str, None],
) -> Callable[[CheckQuestion], bool]:
    """Return a test of whether a question is like the examples.

    It fails if the question has a trait that no example has, such as one-way edges. Each such
    trait is added to `unset`.
    """
    fillers = [filler for _, filler in spec.form.fillers]
    names_every_node = any(
        filler.read and filler.is_exact and not filler.role for filler in fillers
    )
    hidden = [f.role for f in fillers if f.hides_lone_nodes and not names_every_node]

    def traits(question: CheckQuestion) -> set[str]:
        found = traits_of(spec.topic, question.case)
        if any(has_a_lone_node(question.case[role]) or not question.case[role] for role in hidden):
            found.add("a node with no edges")
        return found

    usual = {trait for example in examples for trait in traits(example)}

    def allows(question: CheckQuestion) -> bool:
        unset.update(dict.fromkeys(new := sorted(traits(question) - usual)))
        return not new and not any(corner in assumed for corner in question.corners)

    return allows


def _ambiguities(
    spec: Specification, questions: list[CheckQuestion], others: list[Specification], name: str
) -> Iterator[str]:
    """Describe each other reading that would mark differently, with an example to settle it."""
    step = len(questions) // COMPARED_ON + 1
    sample = [q for number, q in enumerate(questions) if number % step == 0 or q.is_essential]
    suggested: list[CheckQuestion] = []
    for other in others:
        is_a_twin = other.form is spec.form and other.convention is spec.convention
        if is_a_twin and spec.reading.source is not RESULT and not spec.reading.source.place:
            continue  # it only reads printed lines in another way
        if len(suggested) == MOST_SUGGESTIONS or any(_differ(spec, other, q) for q in suggested):
            continue
        differing = (q for q in sample if _differ(spec, other, q))
        if not (such := [q for _, q in zip(range(12), differing, strict=False)]):
            continue
        both_read = [q for q in such if _as_read_by(spec, other, q)]
        suggested.append(question := _simplest(both_read or such))
        first, second = _differences(spec, other)
        instead = "write that example in your own form"
        if theirs := _as_read_by(spec, other, question):
            answer = other.reading.written(theirs.judged, theirs.expected)
            instead = f"give it the answer {shorten(answer_as_code(answer), 200)}"
        yield (
            f"They fit “{first}”, and also “{second}”. For the first, add this example. For the "
            f"second, {instead}.\n{_indented(spec, question, name)}"
        )


def _as_read_by(
    spec: Specification, other: Specification, question: CheckQuestion
) -> CheckQuestion | None:
    return question_in(other, spec.form.slots(spec.completed(question.case)))


def _differ(spec: Specification, other: Specification, question: CheckQuestion) -> bool:
    """Return whether one specification would reject an answer that the other calls right."""
    if not (theirs := _as_read_by(spec, other, question)):
        return True
    pairs = (spec.reading, question), (other.reading, theirs)
    return not all(
        is_right(reading, q, writer.written(p.judged, p.expected))
        for (reading, q), (writer, p) in (pairs, pairs[::-1])
    )


def _differences(*specs: Specification) -> list[str]:
    """Describe what each of two specifications has that the other does not."""

    def facts(spec: Specification) -> list[str]:
        found = [f"{place.title} is {filler.words}" for place, filler in spec.form.fillers]
        found.append(f"the nodes are numbered from {spec.form.first_number}")
        found += [f"the answer is {form.words}" for form in spec.reading.forms]
        says = spec.convention.says.partition(". ")[0].rstrip(".") if spec.convention else ""
        return [*found, f"it {says or f'solves the same problem as {spec.topic.name}'}"]

    first, second = map(facts, specs)
    return [
        " and ".join(fact for fact in own if fact not in other) or specs[0].reading.source.words
        for own, other in ((first, second), (second, first))
    ]


def _simplest(questions: list[CheckQuestion]) -> CheckQuestion:
    """Choose a small question that is not trivial, and whose names are short."""

    def oddness(question: CheckQuestion) -> tuple[Any, ...]:
        graph = question.case.get("graph", {})
        is_trivial = bool(graph) and has_a_lone_node(graph)
        return len(question.corners), is_trivial, any(len(str(v)) > 2 for v in graph)

    return min(questions[:400], key=oddness)


def _indented(spec: Specification, question: CheckQuestion, name: str) -> str:
    return textwrap.indent(example_for(spec, question, name), "    ")
