"""What every control of `explore` has in common."""

from collections.abc import Callable
from typing import Any

from graphgames.drawing.scene import Scene


class Control:
    """A widget, and the way from what it holds to an argument."""

    def __init__(self, widget: Any, source: Any = None) -> None:
        """`source` is the part whose value changes, if that is not the whole widget."""
        self.widget, self.source = widget, source or widget
        self.act: Callable[[Callable[[], None]], None] = lambda action: action()  # and then redraw

    def read(self, earlier: dict[str, Any]) -> Any:
        """The argument now, given those read before it. Raises InputError if it makes no sense."""
        return self.widget.get_interact_value()

    def settle(self, inputs: dict[str, Any]) -> None:
        """Catch up with inputs that have worked."""

    def code(self, value: Any) -> str:
        """If the reader has edited the argument, an expression that makes it again."""
        return ""

    def note(self) -> str:
        """What to tell the reader just now."""
        return ""

    def decorate(self, scene: Scene) -> None:
        """Add things to click to the picture."""
