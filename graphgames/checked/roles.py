"""Matching the parameters of a reader's function with those of an algorithm of the course."""

import inspect
from collections.abc import Callable, Mapping
from functools import lru_cache
from math import inf
from typing import Any

from graphgames.checked import PLAIN
from graphgames.checked.games import moves_of
from graphgames.games.referee import Referee
from graphgames.inputs.adjacency import searchable, start_node
from graphgames.support.errors import InputError
from graphgames.support.text import brief, listed

Function = Callable[..., Any]
_BY_NAME_ONLY = {"goal", "repeat", "order", "rating", "window", "alpha", "beta", "seconds"}
_OTHER_NAMES = {"α": "alpha", "β": "beta"}
_MORE = {"alphabeta": ("alpha", "beta"), "best_move": ("state",)}


def known_algorithm(like: object) -> Function:
    if not inspect.isfunction(like) or like not in PLAIN:
        raise InputError(
            f"like is {repr(like) if isinstance(like, str) else brief(like, 1)}, "
            "which is not an algorithm of the course. "
            "Name one, with no quotes and no brackets, as in like=gg.articulation_points."
        )
    return like


@lru_cache(maxsize=4)  # a check asks again for each input
def roles_of(function: Function, like: Function) -> dict[str, str]:
    """For each parameter that can be told, which of the algorithm's it stands for.

    A name that the algorithm uses means the same. Other required ones go by their order.
    """
    roles = [*inspect.signature(PLAIN[like]).parameters, *_MORE.get(like.__name__, ())]
    parameters = inspect.signature(function).parameters.values()
    names = {p.name: _OTHER_NAMES.get(p.name, p.name) for p in parameters}
    found = {name: role for name, role in names.items() if role in roles}
    by_order = [r for r in roles if r not in _BY_NAME_ONLY or like.__name__ == "shortest_path"]
    spare = [role for role in by_order if role not in found.values()]
    for place, parameter in enumerate(parameters):
        is_needed = parameter.default is parameter.empty or place == 0
        is_named = parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        if parameter.name not in found and is_needed and is_named and spare:
            found[parameter.name] = spare.pop(0)
    return found


def call_for(
    function: Function, like: Function, given: Mapping[str, Any]
) -> inspect.BoundArguments:
    """The function's arguments, from those `given` by role and else as the algorithm would have."""
    roles, call = roles_of(function, like), inspect.signature(function).bind_partial()
    for name, parameter in call.signature.parameters.items():
        if roles.get(name) in given:
            call.arguments[name] = given[roles[name]]
        elif parameter.kind == parameter.VAR_POSITIONAL and not roles:
            call.arguments[name] = tuple(given.values())
        elif parameter.default is not parameter.empty or str(parameter).startswith("*"):
            continue
        elif name in roles:
            call.arguments[name] = _default(roles[name], given)
        else:
            theirs = listed(
                [*inspect.signature(PLAIN[like]).parameters, *_MORE.get(like.__name__, ())]
            )
            raise InputError(
                f"There is nothing to pass as {name} to {brief(function)}, since {like.__name__} "
                f"takes only {theirs}. Use one of those names, give {name} a default, "
                "or wrap your function in one that "
                "sets it up."
            )
    return call


def _default(role: str, given: Mapping[str, Any]) -> Any:
    worked_out: dict[str, Callable[[], Any]] = {
        "start": lambda: start_node(searchable(given["graph"]), None),
        "state": lambda: Referee(given["game"]).start,
        "rating": lambda: Referee(given["game"]).rating,
        "graph": lambda: moves_of(given["game"]),
    }
    fixed = {"repeat": True, "order": "best", "depth": inf, "alpha": -inf, "beta": inf}
    return worked_out[role]() if role in worked_out else {**fixed, "window": (-inf, inf)}.get(role)
