"""The moments of a run that a story tells, and checking that its function really has them."""

import inspect
import linecache
from collections import defaultdict
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import cache
from types import CodeType
from typing import Any, NamedTuple, TypeVar

from graphgames.support.errors import InputError
from graphgames.support.text import listed

StoryMethod = TypeVar("StoryMethod", bound=Callable[..., None])


class Handler(NamedTuple):
    method: str
    wanted: list[str]  # the variables that it takes


def at(moment: str) -> Callable[[StoryMethod], StoryMethod]:
    """Make a method tell a moment: a line's trailing comment, "f called" or "f returns".

    It is called just after that line has run. Its parameters name the variables that it wants.
    It may also ask for `taken`, whether an `if` went into its body, or `returned`, the value.
    """

    def tag(method: StoryMethod) -> StoryMethod:
        method.moment = moment  # type: ignore[attr-defined]
        return method

    return tag


def moments(story: type) -> dict[str, Handler]:
    """Return the method of a story class that tells each moment."""
    return {
        method.moment: Handler(name, list(inspect.signature(method).parameters)[1:])
        for name, method in inspect.getmembers(story, lambda member: hasattr(member, "moment"))
    }


def check_moments(story: type, plain: Callable[..., Any]) -> None:
    """Raise if an `@at` matches nothing in the function, since its steps would be lost."""
    offered = offered_moments(plain)
    for moment, (method, wanted) in moments(story).items():
        where = f'{story.__name__}.{method} is @at("{moment}")'
        if moment not in offered:
            near = get_close_matches(moment, offered, 1)
            fix = f'Did you mean "{near[0]}"?' if near else "Put that comment after a statement."
            raise InputError(
                f"{where}, which matches no comment and no function that {plain.__name__} runs. "
                f"{fix} Only functions in its own module are recorded."
            )
        for function, variables in offered[moment]:
            if missing := [name for name in wanted if name not in variables]:
                raise InputError(
                    f"{where} and wants {listed(missing)}, but {function} has no such variable "
                    f"there. Choose from {listed(sorted(variables), 20)}."
                )


def offered_moments(plain: Callable[..., Any]) -> dict[str, list[tuple[str, set[str]]]]:
    """Return the functions in which each moment comes, with the variables of each."""
    offered = defaultdict(list)
    for code in _codes(plain):
        name, variables = code.co_name, {*code.co_varnames, *code.co_cellvars, *code.co_freevars}
        offered[f"{name} called"].append((name, variables))
        offered[f"{name} returns"].append((name, variables | {"returned"}))
        comments = _comments("".join(linecache.getlines(code.co_filename)))
        for line in {line or 0 for *_, line in code.co_lines()} & comments.keys():
            if line != code.co_firstlineno:
                offered[comments[line]].append((name, variables | {"taken"}))
    return offered


def _codes(plain: Callable[..., Any]) -> Iterator[CodeType]:
    """Yield the code of the function, and of each function in its module that it can reach."""
    waiting = [plain.__code__]
    for code in waiting:
        named: list[Any] = [plain.__globals__.get(name) for name in code.co_names]
        reached = [f.__code__ for f in named if getattr(f, "__globals__", 0) is plain.__globals__]
        reached += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        waiting += [other for other in reached if other not in waiting]
        if not code.co_name.startswith("<") or code is plain.__code__:  # leave out comprehensions
            yield code


@cache
def _comments(source: str) -> dict[int, str]:
    """Return the trailing comments by line. Parsing the source would slow the import."""
    parts = (line.partition("  # ") for line in source.split("\n"))
    return {
        n: words.strip() for n, (code, _, words) in enumerate(parts, 1) if code.strip() and words
    }
