"""The state of a picture while its steps are being made."""

from collections.abc import Iterable
from typing import Any

from graphgames.drawing.scene import Key, Meaning, Step
from graphgames.recording.calls import Place


class Board:
    """Collects steps. Whatever is set appears with the next thing that is said."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.state: dict[Key, str] = {}
        self.longest: dict[Key, str] = {}  # so that a panel can leave room for each label
        self.shown: set[tuple[Any, str]] = set()  # so that the legend lists only these
        self._changes: dict[Key, str] = {}

    def set(self, key: Key, value: str) -> None:
        if self.state.get(key, "") != value:
            self.state[key] = self._changes[key] = value
            self.shown.add((key[0], value))
            if len(value) > len(self.longest.get(key, "")):
                self.longest[key] = value

    def add_step(
        self,
        reason: str,
        verdict: str = "",
        lit: Iterable[Key] = (),
        key: bool | str = False,
        place: Place | None = None,
    ) -> None:
        self.steps.append(Step(reason, verdict, self._changes, tuple(lit), key, place))
        self._changes = {}

    def labels(self) -> dict[Key, str]:
        """The longest text of each label beside a node."""
        return {key: text for key, text in self.longest.items() if key[0] in ("left", "right")}

    def forget_untold(self) -> None:
        self._changes = {}

    def used(self, legend: Iterable[Meaning]) -> list[Meaning]:
        """The entries whose state some step shows. "*" stands for any state, and "" is a given."""
        shown = self.shown | {(kind, "*") for kind, _ in self.shown}
        return [m for m in legend if not m.state or (m.kind, m.state) in shown]
