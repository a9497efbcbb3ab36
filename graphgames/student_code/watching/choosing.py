"""The picture that an algorithm of the course has for a reader's version of it."""

import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from graphgames.animation.recording.reach import codes_in, names_in
from graphgames.animation.story.topic import Topic, known_topic
from graphgames.inputs.kinds import Case
from graphgames.student_code.watching.picture import Picture
from graphgames.support.errors import InputError

_DEPTH_FIRST = re.compile(r"dfs|depth[-_ ]?first", re.I)


def claims_depth_first(functions: list[Any], like: Topic | None) -> bool:
    """Return whether `like=` says so, or else a function's name or the docstring's first line."""
    if like:
        return bool(_DEPTH_FIRST.search(like.name))
    codes = (code for function in functions for code in codes_in(function.__code__))
    names = " ".join(code.co_qualname.rpartition("<locals>")[2] for code in codes)
    summary = (inspect.getdoc(functions[0]) or "").partition("\n")[0]
    words = f"{names} {summary}"
    return bool(_DEPTH_FIRST.search(words)) and not re.search("bfs|breadth", words, re.I)


def model_by_name(functions: list[Any]) -> Topic | None:
    """Return the topic of the queens if a function or a variable is named after them."""
    codes = [function.__code__ for function in functions]
    words = " ".join(
        w for code in codes for w in (code.co_qualname, *code.co_varnames, *names_in(code))
    )
    if "queen" not in words.lower():
        return None
    return known_topic(import_module("graphgames").all_queens)


def own_picture(model: Topic | None, by_role: Case) -> Picture | None:
    """None if it has none, or if these arguments are not what that needs."""
    make: Callable[..., Picture] | None = model.student.picture if model else None
    if make is not None:
        with suppress(InputError):
            return make(*map(by_role.get, inspect.signature(make).parameters))
    return None
