"""The forms that a function may take, the likeliest first. Its names are the main clue."""

import heapq
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from graphgames.animation.story.topic import Topic
from graphgames.inputs.kinds import Case, Graphs
from graphgames.student_code.checking.forms.filler import NODE_COUNT, Filler
from graphgames.student_code.checking.forms.form import SELF, Form, Recipe, roles_in
from graphgames.student_code.checking.forms.objects import built_fillers, constructed_fillers
from graphgames.student_code.checking.forms.offered import (
    can_be_numbered,
    plain_filler,
    renamed,
)
from graphgames.student_code.checking.forms.places import MISSING, CheckedFunction, InputPlace
from graphgames.student_code.watching.graph_forms import graphs_in
from graphgames.student_code.watching.grid_forms import grid_in
from graphgames.student_code.watching.linked import sides_of
from graphgames.student_code.watching.roles import role_kinds, roles_of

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
        roles = roles_in(filler for _, filler in pairs)
        is_whole = roles >= needs and all(role.partition(".")[0] in roles for role in roles)
        if is_whole and _replaces_only_the_input(pairs):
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
        numbered = renamed(sample, topic, 0) if can_be_numbered(topic) else sample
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
