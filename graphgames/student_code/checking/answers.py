"""The errors for a wrong answer, and small tools for reading and testing one."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Set
from numbers import Integral, Real
from typing import Any

from graphgames.animation.story.judge import AnswerForm, Requirement
from graphgames.inputs.kinds import Case
from graphgames.support.text import brief, glimpse, is_hashable, listed, name, natural


class WrongError(Exception):
    """A wrong answer. The message says why, and `about` is the requirement missed, if known."""

    def __init__(self, complaint: str, about: Requirement | None = None) -> None:
        super().__init__(complaint)
        self.about = about
        self.part: Any = None  # of the student's answer, if that has several


class UnreadableError(WrongError):
    """An answer that is not even of the right type, and so may not be the answer at all."""


class ShownCalls(dict[tuple[Any, ...], Any]):
    """A stand-in for a function that is known only by the calls that an example shows."""

    def __call__(self, *args: Any) -> Any:
        return self[args]


def require(holds: object, complaint: str, about: Requirement | None = None) -> None:
    if not holds:
        raise WrongError(complaint, about)


def unexpected(got: Any, wanted: str) -> UnreadableError:
    """Return the error for an answer of the wrong type. `wanted` describes the right one."""
    if got is None:
        return UnreadableError(f"It returns None, but should return {wanted}. Is a return missing?")
    shown = f"the string {glimpse(got)!r}" if isinstance(got, str) else glimpse(got)
    return UnreadableError(f"It returns {shown}, but should return {wanted}.")


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def is_sequence(value: object) -> bool:
    return hasattr(value, "__getitem__") and hasattr(value, "count") and not isinstance(value, str)


def is_same(got: Any, expected: Any) -> bool:
    """Compare two answers. A list is as good as a tuple, and a decimal may differ by rounding."""
    got, expected = (x.tolist() if hasattr(x, "tolist") else x for x in (got, expected))
    if is_sequence(got) and is_sequence(expected):
        return len(got) == len(expected) and all(map(is_same, got, expected))
    if isinstance(got, Mapping) and isinstance(expected, Mapping):
        return got.keys() == expected.keys() and all(is_same(got[k], expected[k]) for k in got)
    if isinstance(expected, Set) and isinstance(got, list | tuple | Set):
        return len(got) == len(expected) and set(got) == expected
    if isinstance(got, Real) and isinstance(expected, Real):
        if isinstance(got, float) or isinstance(expected, float):
            return math.isclose(got, expected, abs_tol=1e-9)
        return bool(got - expected == 0)
    # An object of another class could claim to equal anything.
    return type(got).__name__ == type(expected).__name__ and bool(expected == got)


# The readers below suit an AnswerForm, which takes a ValueError to mean "not of this form".


def a_number(got: Any, _case: Case) -> Any:
    if not is_number(got):
        raise ValueError
    return got


def a_bool(got: Any, _case: Case) -> bool:
    if not isinstance(got, Integral) or got not in (0, 1):
        raise ValueError
    return bool(got)


def count_form(things: str, **options: Any) -> AnswerForm:
    """Make the form that gives only how many things the right answer lists."""
    return AnswerForm(
        "count",
        f"the number of {things}",
        lambda _, expected: len(expected),
        read=a_number,
        standing="usual",
        **options,
    )


def whether_form(thing: str, exists: Callable[[Case, Any], bool], advice: str = "") -> AnswerForm:
    """Make the form that says only whether there is such a thing as "a colouring"."""
    words = f"whether there is {thing}"
    narrower = f"says only {words}. {advice}".strip()
    return AnswerForm("exists", words, exists, read=a_bool, standing="usual", narrower=narrower)


def a_dict(got: Any, _case: Case) -> dict[Any, Any]:
    if not isinstance(got, Mapping):
        raise ValueError
    return dict(got)


def items(got: Any, in_order: bool = False) -> list[Any]:
    """List the members of any collection but a string or a dict."""
    if isinstance(got, str | Mapping) or not isinstance(got, Collection):
        raise ValueError
    if isinstance(got, Set) and not hasattr(got, "mapping"):  # a dict's keys do have an order
        if in_order:
            raise UnreadableError("It returns a set, which has no order. Return a list.")
        return sorted(got, key=natural)
    return list(got)


def nodes(got: Any, known: Collection[Any], in_order: bool = False) -> list[Any]:
    """Return a collection's members as a list, and raise unless they are all known nodes."""
    found = items(got, in_order)
    for v in found:
        if isinstance(v, bool) or not is_hashable(v) or v not in known:
            if not any(type(v) is type(node) for node in known):
                raise ValueError
            raise WrongError(f"Its answer has {name(v)} in it, which should not be there.")
    return found


def choices(got: Any, _case: Case) -> tuple[int, ...]:
    """Read a choice for each row: in order, or as pairs or a dict from row to choice."""
    found = items(got.items() if isinstance(got, Mapping) else got)
    if found and all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in found):
        if sorted(row for row, _ in found) != list(range(len(found))):
            raise UnreadableError(f"{brief(got)} does not name each row once, counted from 0.")
        found = [choice for _, choice in sorted(found)]
    else:
        found = items(got, in_order=True)
    if not all(isinstance(i, Integral) for i in found):
        raise ValueError
    return tuple(map(int, found))


def each_once(
    found: Iterable[Any],
    expected: Collection[Any],
    why_extra: str = "",
    about: Requirement | None = None,
) -> None:
    """Raise WrongError unless `found` has the expected members, each as often as expected."""
    times, wanted = Counter(list(found)), Counter(list(expected))
    if times == wanted:
        return
    missing, extra = list(wanted - times), [v for v in times if v not in wanted]
    faults = [f"leaves out {listed(missing, 4)}"] if missing else []
    if extra:
        faults.append(f"wrongly includes {listed(extra, 4)}{why_extra}")
    require(not faults, f"It {', and '.join(faults)}.", about)
    raise WrongError(f"It lists {listed(times - wanted, 4)} too often.", about)


def same_labels(got: Mapping[Any, Any], expected: Mapping[Any, Any], label: str) -> None:
    """Raise WrongError unless two dicts give the same nodes the same labels."""
    for v, value in expected.items():
        if v not in got:
            raise WrongError(f"It gives {name(v)} no {label}.")
        if not is_same(got[v], value):
            raise WrongError(
                f"The {label} of {name(v)} should be {brief(value)}, but it gives {brief(got[v])}."
            )
    extra = [v for v in got if v not in expected]
    require(not extra, f"It gives a {label} to {listed(extra, 4)}, which should have none.")
