"""What a function could remember from one call to the next, and putting that back as it was."""

import inspect
from collections import deque
from collections.abc import Callable
from typing import Any

from graphgames.animation.recording.reach import names_in, outside
from graphgames.student_code.checking.forms.places import CheckedFunction
from graphgames.support.own_objects import fields_of
from graphgames.support.snapshot import Snapshot

_CONTAINERS = (list, dict, set, deque)


class SavedState:
    """A copy of the default arguments, globals and attributes that a function can change."""

    def __init__(self, checked: CheckedFunction) -> None:
        self._containers: dict[str, tuple[Any, Snapshot]] = {}
        self._lists: dict[str, list[Any]] = {}
        self._globals: dict[str, Any] = {}  # those that it may give another value
        self._space = checked.inner.__globals__
        self.defaults: set[str] = set()
        for helper in checked.helpers:
            parameters = inspect.signature(helper).parameters.values()
            defaults = {p.name: p.default for p in parameters if isinstance(p.default, _CONTAINERS)}
            self.defaults.update(defaults)
            self._keep(outside(helper) | defaults | vars(helper))
            names = checked.changed.intersection(names_in(helper.__code__), self._space)
            self._globals |= {name: self._space[name] for name in sorted(names)}
        for kind in checked.own_classes():
            self._keep({n: v for n, v in vars(kind).items() if not n.startswith("__")})
        if checked.instance is not None:
            self._keep({"its object's attributes": fields_of(checked.instance)})

    def _keep(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            contents = getattr(value, "queue", None) if hasattr(type(value), "put") else value
            if isinstance(contents, _CONTAINERS):
                self._containers.setdefault(name, (contents, Snapshot([contents])))
            if type(value) is list and not any(isinstance(item, list) for item in value[:1]):
                self._lists.setdefault(name, list(value))

    def __bool__(self) -> bool:
        return bool(self._containers or self._globals)

    def changed(self) -> list[str]:
        """List the names whose values are no longer as they were."""
        names = [name for name, (_, kept) in self._containers.items() if kept.has_changed()]
        names += [name for name, was in self._globals.items() if self._space.get(name) is not was]
        return list(dict.fromkeys(names))

    def added_to(self, name: str) -> Any:
        """Return a global's value. For a list that has grown, return only the new items."""
        value, before = self._space[name], self._lists.get(name)
        has_grown = before and type(value) is list and value[: len(before)] == before
        return value[len(before or ()) :] if has_grown else value

    def restore(self, keep: Callable[[str], bool] = lambda _: False) -> None:
        for name, (_, kept) in self._containers.items():
            if not keep(name):
                kept.restore()
        self._space.update({n: was for n, was in self._globals.items() if not keep(n)})

    def filled_earlier(self, passes: Callable[[], bool]) -> list[str]:
        """Name the containers that were filled before the check and cause a failure.

        They are the cause if the function `passes` once they are empty. This only explains a
        failure, and does not excuse it.
        """
        filled = [name for name, (value, _) in self._containers.items() if value]
        for emptied in [*([name] for name in filled[:8]), filled] if filled else ():
            self.restore()
            for name in emptied:
                self._containers[name][0].clear()
            is_the_cause = passes() and all(self._containers[name][0] for name in emptied)
            self.restore()
            if is_the_cause:
                return emptied
        return []
