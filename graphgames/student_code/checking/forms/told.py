"""Working out a form from the arguments in some examples."""

import copy
import inspect
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from graphgames.animation.story.topic import Topic
from graphgames.inputs.alike import shaped_like
from graphgames.inputs.kinds import Case, Graphs
from graphgames.inputs.trees import Tree, nodes
from graphgames.student_code.checking.fixing import roles_of_cases
from graphgames.student_code.checking.forms.filler import (
    FIRST_NUMBER,
    NODE_COUNT,
    Constant,
    Filler,
    constant,
)
from graphgames.student_code.checking.forms.form import Form, built, roles_in
from graphgames.student_code.checking.forms.offered import can_be_numbered, fillers_for
from graphgames.student_code.checking.forms.places import InputPlace
from graphgames.student_code.watching.roles import role_kinds
from graphgames.support.text import glimpse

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
            roles = roles_in(readers.values())
            if any(
                f.role in settings and not f.is_suggested_by(p.name) for p, f in readers.items()
            ):
                continue  # any False could be read as some switch of the course's
            if not (roles >= needs and all(role.partition(".")[0] in roles for role in roles)):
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
                if _is_numbered_so(topic, form, cases) and all(
                    read_call(topic, form, c) for c in calls
                ):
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
        if (
            is_a_helper
            and not filler.read
            and all(map(partial(_would_make, filler), cases, values))
        ):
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
        if not (
            case.keys() <= roles_of_cases(topic)[1] and all(f.fits(case) for _, f in form.fillers)
        ):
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
