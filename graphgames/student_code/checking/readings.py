"""Finding a function's answer, splitting it into parts, and testing each part.

A reading is a source of the answer, and an AnswerForm for each part of it. The source may be the
result, a variable, or printed text; a reader of printed text returns None if it finds no answer.
A reading also knows the function's sentinel: how it says that there is nothing, such as -1.
"""

import ast
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from math import inf
from typing import Any, NamedTuple

from graphgames.animation.story.judge import NOTHING, AnswerForm, Judge
from graphgames.inputs.kinds import Case
from graphgames.inputs.trees import Tree, nodes
from graphgames.student_code.checking.answers import (
    UnreadableError,
    WrongError,
    is_number,
    is_same,
    is_sequence,
    unexpected,
)
from graphgames.student_code.checking.budget import Attempt
from graphgames.student_code.checking.requirements import EVERY_PART
from graphgames.support.student_objects import fields_of
from graphgames.support.text import WholeName, brief, glimpse, is_hashable, listed, name

_WORD = re.compile(r"-?\d+\.\d+(?:e\+?\d+)?|(?<![\w>-])-\d+|\w+|∞")
_INFINITE = {"inf", "infinity", "∞", "unreachable"}
Names = Collection[Any]


def _value(word: str, names: Names) -> Any:
    if word in names:
        return word
    if word.lower() in _INFINITE:
        return inf
    try:
        return int(word) if word.lstrip("-").isdigit() else float(word)
    except ValueError:
        return None


def _nodes_on(line: str, names: Names) -> list[Any] | None:
    """Read the nodes on a line, if there is nothing else on it after any heading."""
    values = [_value(word, names) for word in _WORD.findall(line.rpartition(":")[2])]
    return values if values and all(value in names for value in values) else None


def _printed_groups(text: str, names: Names) -> list[list[Any]] | None:
    """Read the nodes of each line that has only nodes."""
    return [row for line in text.splitlines() if (row := _nodes_on(line, names))] or None


def _printed_nodes(text: str, names: Names) -> list[Any] | None:
    return [v for row in _printed_groups(text, names) or () for v in row] or None


def _commonest_lines(text: str, names: Names) -> list[list[Any]]:
    """Read the values on those lines that have the commonest wording."""
    lines = [_WORD.findall(line) for line in text.splitlines()]
    rows = [[v for word in words if (v := _value(word, names)) is not None] for words in lines]
    wordings = [tuple(word for word in words if _value(word, names) is None) for words in lines]
    times = Counter(wording for wording, row in zip(wordings, rows, strict=True) if row)
    best = max(reversed(times), key=times.__getitem__, default=None)
    return [row for wording, row in zip(wordings, rows, strict=True) if wording == best and row]


def _printed_node_on_each_line(text: str, names: Names) -> list[Any] | None:
    """Read lines such as "Visiting A"."""
    return [row[0] for row in _commonest_lines(text, names) if len(row) == 1] or None


def _printed_nodes_on_each_line(text: str, names: Names) -> list[list[Any]] | None:
    return _commonest_lines(text, names) or None


def _printed_table(text: str, names: Names) -> dict[Any, Any] | None:
    """Read a node and a number from each line."""
    rows = [row for row in _commonest_lines(text, names) if len(row) > 1]
    return {row[-2]: row[-1] for row in rows} or None


def _printed_values(text: str, _names: Names) -> list[Any] | None:
    """Read a Python value from each line that ends in one."""
    found = []
    for line in text.splitlines():
        if start := re.search(r"[\[({]", line):
            written = re.sub(r"\binf\b", "1e999", line[start.start() :].rstrip(". "))
            with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
                found.append(ast.literal_eval(written))
    return found or None


def _printed_last_value(text: str, names: Names) -> Any:
    return (_printed_values(text, names) or [None])[-1]


def _printed_last_number(text: str, _names: Names) -> Any:
    numbers = [v for word in _WORD.findall(text) if (v := _value(word, ())) is not None]
    return numbers[-1] if numbers else None


def _printed_numbers(text: str, _names: Names) -> list[Any] | None:
    """Read the last line that has only numbers on it, after any heading."""
    rows = ([_value(w, ()) for w in _WORD.findall(x.rpartition(":")[2])] for x in text.splitlines())
    return next((row for row in reversed(list(rows)) if row and None not in row), None)


def _printed_lines(text: str, _names: Names) -> list[str] | None:
    return text.splitlines() or None


TextReader = Callable[[str, Names], Any]
TEXT_READERS: dict[str, TextReader] = {
    "the nodes that it prints": _printed_nodes,
    "the lines of nodes that it prints": _printed_groups,
    "the node on each line that it prints": _printed_node_on_each_line,
    "the nodes on each line that it prints": _printed_nodes_on_each_line,
    "the table that it prints": _printed_table,
    "the last value that it prints": _printed_last_value,
    "the values that it prints": _printed_values,
    "the last number that it prints": _printed_last_number,
    "the numbers that it prints": _printed_numbers,
    "the lines that it prints": _printed_lines,
}
# These pick some lines out of many, and so may miss a part of the answer.
SELECTIVE = (
    _printed_node_on_each_line,
    _printed_nodes_on_each_line,
    _printed_table,
    _printed_last_number,
    _printed_numbers,
)


LEFT_OUT: Any = object()  # the sentinel of a dict that has no entry for a node
LARGE = 9_999  # a number from here up stands for infinity, and every real cost is less
MOST_PARTS = 4
_WORDS_FOR_NONE = re.compile(
    r"\b(no|not|none|impossible|fail\w*|cycl\w*|unreachable|inf\w*)\b|n't|^-1$", re.I
)
_WORK = ("nodes", "leaves", "expanded")
_CANNOT_READ = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RecursionError)

Key = int | str | None  # a part's place in a tuple, its name, or None for the whole answer


class AnswerSource(NamedTuple):
    """A place where a function may put its answer: its result, its output or a variable."""

    words: str
    take: Callable[[Attempt, Case], Any]
    needs_reads: bool = False
    place: str = ""  # the variable that it is left in
    is_selective: bool = False  # whether it picks the answer out of other printed text


RESULT = AnswerSource("what it returns", lambda attempt, _: attempt.result)


def is_a_usual_sentinel(got: Any) -> bool:
    """Return whether this is one of the usual ways to say that there is no answer."""
    if got is None or got is False or got is LEFT_OUT or isinstance(got, Exception):
        return True
    if "parent" in fields_of(got):  # a node, such as aima-python's `failure`
        return fields_of(got).get("state") in ("failure", "cutoff")
    if is_number(got):
        return not 0 <= got < LARGE
    if isinstance(got, str):
        return not got or bool(_WORDS_FOR_NONE.search(got))
    if isinstance(got, list | tuple):
        return all(x is None or (is_number(x) and x in (-1, inf)) or x == [] for x in got)
    return isinstance(got, Collection) and len(got) == 0


def _is_this_sentinel(got: Any, sentinel: Any) -> bool:
    if isinstance(sentinel, Exception):
        return type(sentinel).__name__ in (kind.__name__ for kind in type(got).__mro__)
    is_alike = isinstance(got, bool) == isinstance(sentinel, bool)
    return got is sentinel or (is_alike and sentinel is not LEFT_OUT and is_same(got, sentinel))


def sentinel_words(sentinel: Any) -> str:
    """Say what to do for a sentinel, as in "give -1"."""
    if isinstance(sentinel, Exception):
        return f"raise {type(sentinel).__name__}"
    return "leave it out" if sentinel is LEFT_OUT else f"give {brief(sentinel)}"


@dataclass(frozen=True, eq=False)
class Reading:
    """One way to read a function's answer: its source, and an AnswerForm for each part."""

    source: AnswerSource
    parts: tuple[tuple[Key, AnswerForm], ...]
    sought: str = ""  # as the judge has it
    # The sentinels that examples have shown, for each part. A part with none takes any usual one.
    sentinels: Mapping[Key, Sequence[Any]] | None = None

    @property
    def forms(self) -> list[AnswerForm]:
        return [form for _, form in self.parts]

    @property
    def narrower(self) -> str:
        main = [form for form in self.forms if not form.is_extra]
        return main[0].narrower if main and all(form.narrower for form in main) else ""

    def words(self) -> str:
        """Say what the answer is, as in "it returns the cost and the path"."""
        in_order = sorted(self.parts, key=lambda part: str(part[0]))
        parts = listed([WholeName(form.words) for _, form in in_order], len(in_order))
        if self.source is RESULT:
            return f"it returns {parts}"
        return f"its answer is {parts}, read from {self.source.words}"

    def answer(self, attempt: Attempt, case: Case) -> Any:
        """Return all of the answer, as the function gave it."""
        try:
            return self.source.take(attempt, case)
        except _CANNOT_READ:
            raise UnreadableError("Its answer is not where it was at first.") from None

    def test(
        self, case: Case, expected: Any, got: Any, found: dict[Key, list[Any]] | None = None
    ) -> None:
        """Raise WrongError unless every part is right. Add any sentinels met to `found`."""
        if self.parts[0][0] is not None and not self._has_parts(got):
            is_none = any(form.right(case, expected) is NOTHING for form in self.forms)
            if is_none:
                return self._require_a_sentinel(None, got, f"There is no {self.sought}", found)
            raise self._not_an_answer(got, " and ".join(form.words for form in self.forms))
        errors, has_a_right_part = [], False
        for key, form in self.parts:
            try:
                self._test_part(key, form, case, expected, part_of(got, key), found)
                has_a_right_part |= not (form.is_extra or form.narrower)
            except WrongError as error:
                error.part = part_of(got, key)
                errors.append(error)
        if errors:
            errors[0].about = EVERY_PART if has_a_right_part else errors[0].about
            raise errors[0]

    def _has_parts(self, got: Any) -> bool:
        keys = [key for key, _ in self.parts]
        if isinstance(keys[0], int):
            return is_sequence(got) and max(keys) < len(got) <= MOST_PARTS  # type: ignore[type-var,operator]
        return all(key in _named_parts(got) for key in keys)

    def _test_part(
        self,
        key: Key,
        form: AnswerForm,
        case: Case,
        expected: Any,
        got: Any,
        found: dict[Key, list[Any]] | None,
    ) -> None:
        try:
            right = form.right(case, expected)
            if right is NOTHING:
                # A board that is left as it was says so too, unless the course asks for None.
                is_read = not is_a_usual_sentinel(got) and not (is_number(got) and got == 0)
                is_empty = is_read and form.read(got, case) is NOTHING
                if not is_empty or (self.source is RESULT and form.standing == "course"):
                    self._require_a_sentinel(key, got, f"There is no {self.sought}", found)
                return
            value = form.read(got, case)
            if value is NOTHING:
                raise self._not_an_answer(None, form.words)
            for v in [v for v in right if right[v] is NOTHING] if type(right) is dict else ():
                why = f"{name(v)} has no {form.name}"
                self._require_a_sentinel(key, value.pop(v, LEFT_OUT), why, found)
            if form.test:
                form.test(case, expected, value)
            elif not is_same(value, right):
                wanted = glimpse(form.write(right, case))
                raise WrongError(
                    f"It gives {glimpse(got)} for {form.words}, but should give {wanted}."
                )
        except _CANNOT_READ:
            raise self._not_an_answer(got, form.words) from None
        except WrongError:
            if self.sought and right is not NOTHING and is_a_usual_sentinel(got):
                raise self._not_an_answer(got, form.words) from None
            raise

    def _not_an_answer(self, got: Any, wanted: str) -> WrongError:
        if self.sought and is_number(got) and LARGE <= got < inf:
            return WrongError(f"It gives {glimpse(got)}, as if there were no {self.sought}.")
        if self.sought and is_a_usual_sentinel(got):
            return WrongError(f"It finds no {self.sought}, but there is one.")
        return unexpected(got, wanted)

    def _require_a_sentinel(
        self, key: Key, got: Any, why: str, found: dict[Key, list[Any]] | None
    ) -> None:
        shown = self.sentinels.get(key) if self.sentinels else None
        if shown:
            is_sentinel = any(_is_this_sentinel(got, sentinel) for sentinel in shown)
        elif self.sentinels and key is None and self.parts[0][0] is not None:
            is_sentinel = False  # the examples give a sentinel in each part
        else:
            may_be_zero = found is not None or len(self.parts) > 1
            is_sentinel = is_a_usual_sentinel(got) or (may_be_zero and is_number(got) and got == 0)
        if not is_sentinel:
            should = sentinel_words(shown[0]) if shown else "say so, as with None"
            does = "has no entry" if got is LEFT_OUT else f"gives {glimpse(got)}"
            does = f"raises {type(got).__name__}" if isinstance(got, Exception) else does
            raise WrongError(f"{why}, so it should {should}. It {does}.")
        if found is not None and not any(_is_this_sentinel(got, b) for b in found.get(key, [])):
            found.setdefault(key, []).append(got)

    def written(self, case: Case, expected: Any) -> Any:
        """Return a right answer, written as the function should give it."""
        sentinels, values = self.sentinels or {}, {}
        for key, form in self.parts:
            right, shown = form.right(case, expected), sentinels.get(key)
            if right is NOTHING:
                if None in sentinels or not shown:
                    return sentinels.get(None, [None])[0]
                values[key] = shown[0]
                continue
            if type(right) is dict:
                sentinel = shown[-1] if shown else LEFT_OUT
                filled = {v: sentinel if x is NOTHING else x for v, x in right.items()}
                right = {v: x for v, x in filled.items() if x is not LEFT_OUT}
            values[key] = form.write(right, case)
        if None in values:
            return values[None]
        return tuple(values[key] for key in range(len(values))) if 0 in values else values

    def drawable(self, got: Any, case: Case) -> dict[str, Any]:
        """Return each part that can be read, in its plain spelling, by its name."""
        found = {}
        for key, form in self.parts:
            with suppress(WrongError, *_CANNOT_READ):
                value = form.read(part_of(got, key), case)
                if value is not NOTHING:
                    found[form.name] = value
        return found


def _named_parts(got: Any) -> Mapping[Any, Any]:
    if isinstance(got, Mapping):
        return got
    return got._asdict() if isinstance(got, tuple) and hasattr(got, "_asdict") else fields_of(got)


def part_of(got: Any, key: Key) -> Any:
    if key is None:
        return got
    return got[key] if isinstance(key, int) else _named_parts(got)[key]


def layouts(
    forms: Sequence[AnswerForm], answers: Sequence[tuple[Any, Case]], expected: Any
) -> Iterator[dict[Key, list[AnswerForm]]]:
    """Yield each way to split some answers into parts, with the forms that each part may have."""
    yield {None: [form for form in forms if not form.is_extra]}
    names = {form.name for form in forms}
    keys = _keys_of([got for got, _ in answers], names, expected)
    layout = {}
    for key in keys:
        named = [form for form in forms if form.name == key or key not in names]
        layout[key] = [form for form in named if any(_can_read(form, key, *x) for x in answers)]
    if keys and all(layout.values()):
        yield layout


def _keys_of(answers: list[Any], names: set[str], expected: Any) -> list[Key]:
    """List the parts of some answers, by name or by position.

    Parts such as `nodes` are left out. The course's own results have them too, and they count
    work rather than answer the question.
    """
    for named in map(_named_parts, answers):
        if any(isinstance(key, str) and key in names for key in named):
            public = (key for key in named if not str(key).startswith("_"))
            asked = (key for key in public if key not in _WORK)
            return [key for key in asked if key in names or not hasattr(expected, str(key))]
    sizes = {len(got) for got in answers if isinstance(got, tuple | list)} - {0}
    return list(range(size)) if len(sizes) == 1 and 2 <= (size := sizes.pop()) <= MOST_PARTS else []


def _can_read(form: AnswerForm, key: Key, got: Any, case: Case) -> bool:
    try:
        form.read(part_of(got, key), case)
    except (WrongError, *_CANNOT_READ) as error:
        return type(error) is WrongError  # which means that it is of this form, but wrong
    return True


def combined(
    reading: Reading, layout: Mapping[Key, Sequence[AnswerForm]], order: Sequence[AnswerForm]
) -> Iterator[Reading]:
    """Yield a reading for each choice of a form for each part, with no part given twice.

    The parts are tested in the `order` of their forms, so that a complaint is about the main one.
    """
    for chosen in product(*layout.values()):
        are_different = len({form.name for form in chosen}) == len(chosen)
        if are_different and not all(form.is_extra for form in chosen):
            parts = sorted(zip(layout, chosen, strict=True), key=lambda part: order.index(part[1]))
            yield replace(reading, parts=tuple(parts))


def sources_in(
    attempts: Sequence[Attempt], judge: Judge, are_examples: bool = False
) -> Iterator[AnswerSource]:
    """Yield the places where these runs may have put the answer.

    What a function returns is its answer. We look elsewhere only if that is None, True or False,
    or if examples have told us to.
    """
    yield RESULT
    elsewhere = partial(_beside_a_status, are_examples)
    by_reads = AnswerSource("the order in which it reads the nodes' neighbours", _reads, True)
    is_a_search = any(form.name == "reached" for form in judge.answer.forms)
    if is_a_search and any(_is_unordered(attempt.result) for attempt in attempts):
        yield by_reads
    if not all(_is_a_status(attempt.result) for attempt in attempts):
        return
    if any(attempt.printed.strip() for attempt in attempts):
        for words, reader in TEXT_READERS.items():
            take = partial(elsewhere, partial(_printed, reader))
            yield AnswerSource(words, take, is_selective=reader in SELECTIVE)
    for place in dict.fromkeys(place for attempt in attempts for place in attempt.left):
        take = partial(elsewhere, partial(_left, place))
        yield AnswerSource(f"what it leaves in {place}", take, place=place)
        if is_a_search and any(_is_unordered(a.left.get(place)) for a in attempts):
            yield AnswerSource(by_reads.words, partial(_reads, place=place), True)


def _is_a_status(result: Any) -> bool:
    return result is None or isinstance(result, bool)


def _beside_a_status(
    is_shown: bool, take: Callable[[Attempt, Case], Any], attempt: Attempt, case: Case
) -> Any:
    """Take an answer from output or a variable. It must agree with a returned bool."""
    if not (is_shown or _is_a_status(attempt.result)):
        raise ValueError
    if attempt.result is False:
        return None
    got = take(attempt, case)
    return True if attempt.result is True and is_a_usual_sentinel(got) else got


def _left(place: str, attempt: Attempt, _case: Case) -> Any:
    return attempt.left[place]


def _printed(reader: TextReader, attempt: Attempt, case: Case) -> Any:
    found = reader(attempt.printed, _names_in(case))
    return [] if found is None else found


def _names_in(case: Case) -> set[Any]:
    first = next(iter(case.values()))
    if isinstance(first, Tree):
        return {node.name for node in nodes(first)}
    return set(first) if isinstance(first, dict | str) else set()


def _is_unordered(value: Any) -> bool:
    """Return whether a value is a set of nodes, or a list or a dict with a flag for each node."""
    flags = list(value.values()) if isinstance(value, dict) else value
    are_flags = isinstance(flags, list) and flags and all(isinstance(x, bool) for x in flags)
    return isinstance(value, Set) or bool(are_flags)


def _reads(attempt: Attempt, case: Case, place: str = "") -> list[Any]:
    """Put the nodes that a search has marked in the order in which it read their neighbours."""
    marks = attempt.left[place] if place else attempt.result
    if not _is_unordered(marks) or (place and not _is_a_status(attempt.result)):
        raise ValueError
    if not isinstance(marks, Set):
        flags = marks.items() if isinstance(marks, dict) else enumerate(marks)
        marks = {v for v, is_marked in flags if is_marked}
    rows = [
        r for r in attempt.reads if isinstance(r[2], list | Set | Mapping) and is_hashable(r[1])
    ]
    order = dict.fromkeys(key for graph, key, *_ in rows if graph is rows[0][0] and key in marks)
    return [*order, *sorted(marks - order.keys(), key=str)]


def known_forms(judge: Judge) -> str:
    """List the forms that a judge accepts, for a message."""
    words = dict.fromkeys(form.words for form in judge.answer.forms if not form.is_extra)
    return "; ".join(words)
