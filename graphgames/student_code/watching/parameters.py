"""Matching the parameters of a student's function with those of an algorithm of the course."""

import inspect
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from graphgames.animation.story.topic import Topic
from graphgames.inputs.kinds import Case, Kind
from graphgames.support.errors import InputError
from graphgames.support.text import brief, listed

Function = Callable[..., Any]


@lru_cache(maxsize=4)  # a check asks again for each input
def role_kinds(topic: Topic) -> dict[str, Kind]:
    """Return all that a version of the algorithm may take, in the plain function's order."""
    kinds = {**topic.inputs, **topic.student.parameters}
    first = [name for name in inspect.signature(topic.plain).parameters if name in kinds]
    return {name: kinds[name] for name in [*first, *kinds]}


@lru_cache(maxsize=4)
def roles_of(function: Function, topic: Topic) -> dict[str, str]:
    """Map each of the function's parameters to the algorithm's parameter that it stands for.

    A name that the algorithm uses means the same. Other required ones go by their order.
    """
    kinds = role_kinds(topic)
    known = {name: role for role, kind in kinds.items() for name in (role, kind.other_name)}
    parameters = inspect.signature(function).parameters.values()
    found = {p.name: known[p.name] for p in parameters if p.name in known}
    spare = [r for r, kind in kinds.items() if kind.goes_by_place and r not in found.values()]
    for place, parameter in enumerate(parameters):
        is_needed = parameter.default is parameter.empty or place == 0
        if parameter.name not in found and is_needed and not _is_starred(parameter) and spare:
            found[parameter.name] = spare.pop(0)
    return found


def call_for(function: Function, topic: Topic, given: Case) -> inspect.BoundArguments:
    """Bind a function's arguments to values `given` by role, or else to their usual values."""
    roles, call = roles_of(function, topic), inspect.signature(function).bind_partial()
    for name, parameter in call.signature.parameters.items():
        if roles.get(name) in given:
            call.arguments[name] = given[roles[name]]
        elif parameter.kind == parameter.VAR_POSITIONAL and not roles:
            call.arguments[name] = tuple(given.values())
        elif parameter.default is not parameter.empty or _is_starred(parameter):
            continue
        elif name in roles:
            call.arguments[name] = role_kinds(topic)[roles[name]].implied(given)
        else:
            raise InputError(
                f"There is nothing to pass as {name} to {brief(function)}, since {topic.name} "
                f"takes only {listed(role_kinds(topic))}. Use one of those names, give {name} a "
                "default, or wrap your function in one that sets it up."
            )
    return call


def _is_starred(parameter: inspect.Parameter) -> bool:
    return parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
