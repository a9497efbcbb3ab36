"""What every control of `explore` has in common."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from graphgames.animation.drawing.scene import Key, Scene

WHOLE_LABEL = {"description_width": "initial"}


class Control:
    """A widget, and the way from what it holds to an argument. By itself, one of ipywidgets'."""

    def __init__(self, widget: Any, source: Any = None) -> None:
        """`source` is the part whose value changes, if that is not the whole widget."""
        self.widget, self.source = widget, source or widget
        self.act: Callable[[Callable[[], None]], None] = lambda action: action()  # and then redraw
        self.set_aside: Callable[..., None] = lambda *_: None  # the explorer gives its Keeper's
        self.first_value = self.source.value

    def read(self, earlier: dict[str, Any]) -> Any:
        """The argument now, given those read before it. Raises InputError if it makes no sense."""
        return self.widget.get_interact_value()

    def settle(self, inputs: dict[str, Any]) -> None:
        """Catch up with inputs that have worked."""

    @property
    def is_edited(self) -> bool:
        """Whether the reader has typed or drawn here, which is work to keep."""
        is_typed = isinstance(self.source, widgets.Text | widgets.Textarea)
        return is_typed and self.source.value != self.first_value

    def snapshot(self) -> Any:
        """What it holds, even if that makes no sense, as JSON data for `restore`."""
        value = getattr(self.source, self._trait)
        return value if isinstance(value, str | int | float) else None

    def restore(self, snapshot: Any) -> None:
        if snapshot is not None:
            setattr(self.source, self._trait, snapshot)

    @property
    def _trait(self) -> str:
        return "label" if hasattr(self.source, "options") else "value"

    def code(self, value: Any, spell: Callable[[Any], str]) -> str:
        """An argument of `explore` that makes this control as it stands. `spell` writes a value."""
        widget = self.widget
        if isinstance(widget, widgets.IntSlider | widgets.FloatSlider):
            ends = f"min={widget.min}, max={widget.max}, step={widget.step}"
            return f"ipywidgets.{type(widget).__name__}({value}, {ends})"
        if isinstance(widget, widgets.Dropdown):
            options = ", ".join(map(spell, widget.options))
            return f"ipywidgets.Dropdown(options=[{options}], index={widget.index})"
        if isinstance(value, bool | str):
            return repr(value)
        return f"ipywidgets.fixed({spell(value)})"

    def note(self) -> str:
        """What to tell the reader just now."""
        return ""

    def decorate(self, scene: Scene) -> None:
        """Add things to click to the picture."""

    def clicked(self, key: Key) -> None:
        """One of the picture's actions was clicked."""

    def stroked(self, keys: Sequence[Key]) -> None:
        """A drag went over these actions."""

    def dragged(self, start: complex, end: complex) -> None:
        """An editable panel was clicked, or dragged across."""
