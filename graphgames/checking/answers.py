"""Reading an answer out of any sensible container."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Set
from numbers import Integral, Real
from typing import Any

from graphgames.support.text import brief, glimpse, is_hashable, listed, name, natural


class WrongError(Exception):
    """What is wrong with an answer, as a sentence for the reader."""


class UnreadableError(WrongError):
    """It is not even of the right sort, so it may not be the answer at all."""


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise WrongError(complaint)


def unexpected(got: Any, wanted: str) -> UnreadableError:
    if got is None:
        return UnreadableError(f"It returns None, but should return {wanted}. Is a return missing?")
    return UnreadableError(f"It returns {glimpse(got)}, but should return {wanted}.")


def part(got: Any, *names: str) -> Any:
    """The attribute or entry with one of these names, or None."""
    for wanted in names:
        value = got.get(wanted) if isinstance(got, Mapping) else getattr(got, wanted, None)
        if value is not None and not callable(value):
            return value
    return None


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def is_nothing(got: Any) -> bool:
    """The usual ways to say that there is no solution."""
    return got is None or got is False or (isinstance(got, Collection) and len(got) == 0)


def items(got: Any, wanted: str, in_order: bool = False) -> list[Any]:
    if isinstance(got, str) or not isinstance(got, Iterable):
        raise unexpected(got, wanted)
    if isinstance(got, Set) and not hasattr(got, "mapping"):  # a dict's keys do have an order
        if in_order:
            raise UnreadableError(f"It returns a set, which has no order. Return {wanted}.")
        return sorted(got, key=natural)
    return list(got)


def nodes(got: Any, known: Collection[Any], wanted: str, in_order: bool = False) -> list[Any]:
    found = items(got, wanted, in_order)
    for v in found:
        if isinstance(v, bool) or not is_hashable(v) or v not in known:
            is_alike = any(type(v) is type(node) for node in known)
            fault = WrongError if is_alike else UnreadableError
            raise fault(f"{name(v)} is not one of the nodes. Return {wanted}.")
    return found


def each_once(found: Iterable[Any], expected: Collection[Any], why_extra: str = "") -> None:
    """Just what is expected, as often as it is expected."""
    times, wanted = Counter(list(found)), Counter(list(expected))
    missing, extra = list(wanted - times), [v for v in times if v not in wanted]
    faults = [f"leaves out {listed(missing, 4)}"] if missing else []
    if extra:
        faults.append(f"wrongly includes {listed(extra, 4)}{why_extra}")
    require(not faults, f"It {', and '.join(faults)}.")
    require(times == wanted, f"It lists {listed(times - wanted, 4)} too often.")


def same_labels(got: Mapping[Any, Any], expected: Mapping[Any, Any], label: str) -> None:
    for v, value in expected.items():
        require(v in got, f"It gives {name(v)} no {label}.")
        require(
            got[v] == value,
            f"The {label} of {name(v)} should be {brief(value)}, but it gives {brief(got[v])}.",
        )
    extra = [v for v in got if v not in expected]
    require(not extra, f"It gives a {label} to {listed(extra, 4)}, which should have none.")


def choices(got: Any, wanted: str) -> tuple[Any, ...]:
    """A choice for each row: in order, or as pairs or a dict from row to choice."""
    found = items(got.items() if isinstance(got, Mapping) else got, wanted)
    if found and all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in found):
        found = [choice for _, choice in sorted(found)]
    else:
        found = items(got, wanted, in_order=True)
    if not all(isinstance(i, Integral) for i in found):
        raise UnreadableError(f"It gives {brief(got)}. Give {wanted}.")
    return tuple(map(int, found))


def number_and_list(got: Any, number: str, sequence: str) -> tuple[Any, Any]:
    """A total, a solution, or both: by name, as a pair either way round, or alone."""
    if is_number(got):
        return got, None
    if part(got, number) is not None:
        return part(got, number), part(got, sequence)
    if isinstance(got, tuple | list) and len(got) == 2 and is_number(got[0]) != is_number(got[1]):
        return (got[0], got[1]) if is_number(got[0]) else (got[1], got[0])
    return None, items(got, f"the best {number}, the {sequence}, or both") and got


def comparable_total(number: str, other: str, expected: Any, got: Any) -> Any:
    """Of a result with a total and one other part, as much as the reader's function gives."""
    if is_number(got):
        return getattr(expected, number)
    return {field: value for field, value in vars(expected).items() if field in (number, other)}
