"""What a line of unknown code did, in words."""

from collections.abc import Iterator, Mapping
from typing import Any

from graphgames.animation.recording.calls import Call
from graphgames.animation.recording.source import Statement
from graphgames.animation.recording.variables import Change
from graphgames.support.text import brief, count, listed, shorten


def has_result(call: Call, value: Any) -> bool:
    """Return whether the call gave a result. None is one only if the code says so."""
    if call.raising:
        return False
    return value is not None or bool(call.statement and call.statement.text.startswith("return "))


def of_change(change: Change) -> Iterator[str]:
    name, added, removed = change.name, change.added, change.removed
    if isinstance(change.container, dict):
        if len(added) > 2:
            yield f"{count(len(added), 'entry', 'entries')} of {name} are set."
        else:
            yield from (
                f"{name}[{brief(key)}] = {shorten(brief(value), 40)}." for key, value in added
            )
        added, removed = [], [key for key, _ in removed]
    if len(added) == len(removed) == 1 and isinstance(change.container, list):
        yield f"{name}[{change.index}] = {shorten(brief(added[0]), 40)}."
    elif added and removed:
        yield f"{name} is now {shorten(brief(change.container), 60)}."
    elif added or removed:
        are = "is" if len(added or removed) == 1 else "are"
        yield f"{listed(added or removed, 4)} {are} {'added to' if added else 'taken from'} {name}."


def of_test(
    statement: Statement, taken: bool, variables: Mapping[str, Any], texts: dict[str, str]
) -> str:
    """What an `if` or a `while` decided."""
    then = "" if statement.kind == "If" else f", so the loop {'goes on' if taken else 'ends'}"
    if statement.text == "True":
        return "The loop goes round."
    if hasattr(type(variables.get(statement.text)), "__len__"):
        return f"{statement.text} is {'not ' if taken else ''}empty{then}."
    simple = [
        n for n in statement.names if n in texts and texts[n][0] not in "[{" and len(texts[n]) < 25
    ]
    given = ", ".join(f"{n} = {texts[n]}" for n in simple[:3])
    decided = f"“{shorten(statement.text, 60)}” is {str(taken).lower()}{then}."
    return f"With {given}, {decided}" if given else decided
