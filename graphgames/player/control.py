"""What every control of `explore` has in common."""

from typing import Any

from graphgames.drawing.scene import Key, Scene


class Control:
    """A widget, and the way from what it holds to an argument."""

    def __init__(self, widget: Any, source: Any = None) -> None:
        """`source` is the part whose value changes, if that is not the whole widget."""
        self.widget, self.source = widget, source or widget

    def read(self, earlier: dict[str, Any]) -> Any:
        """The argument now, given those read before it. Raises InputError if it makes no sense."""
        return self.widget.get_interact_value()

    def settle(self, inputs: dict[str, Any]) -> None:
        """Catch up with inputs that have worked."""

    def decorate(self, scene: Scene) -> None:
        """Add things to click to the picture."""

    def clicked(self, key: Key) -> None:
        """One of those was clicked."""
