"""What every control of `explore` has in common."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from graphgames.animation.drawing.scene import Key, Scene

AUTO = {"width": "auto"}  # a layout
WHOLE_LABEL = {"description_width": "initial"}  # a style


def make_button(text: str, action: Callable[[], object], **options: Any) -> Any:
    button = widgets.Button(description=text, layout=AUTO, **options)
    button.on_click(lambda _: action())
    return button


class Control:
    """A widget, and the rule for turning what it holds into an argument of `explore`.

    This class wraps any of ipywidgets' own controls. Our editors are subclasses.
    """

    def __init__(self, widget: Any, source: Any = None) -> None:
        """`source` is the part whose value changes, if that is not the whole widget."""
        self.widget, self.source = widget, source or widget
        # The explorer replaces these two, to redraw after an action and to keep replaced work.
        self.act: Callable[[Callable[[], None]], None] = lambda action: action()
        self.set_aside: Callable[..., None] = lambda *_: None
        self.first_value = self.source.value

    def read(self, earlier: dict[str, Any]) -> Any:
        """Return the argument, given those before it. Raise InputError if it makes no sense."""
        return self.widget.get_interact_value()

    def settle(self, inputs: dict[str, Any]) -> None:
        """Update the widget to match inputs that have just worked."""

    @property
    def is_edited(self) -> bool:
        """Return whether the student has typed or drawn here, which is work to keep."""
        is_typed = isinstance(self.source, widgets.Text | widgets.Textarea)
        return is_typed and self.source.value != self.first_value

    def snapshot(self) -> Any:
        """Return what it holds, even if that makes no sense, as JSON data for `restore`."""
        value = getattr(self.source, self._trait)
        return value if isinstance(value, str | int | float) else None

    def restore(self, snapshot: Any) -> None:
        if snapshot is not None:
            setattr(self.source, self._trait, snapshot)

    @property
    def _trait(self) -> str:
        return "label" if hasattr(self.source, "options") else "value"

    def code(self, value: Any, to_code: Callable[[Any], str]) -> str:
        """Write the argument of `explore` that makes this control. `to_code` writes a value."""
        widget = self.widget
        if isinstance(widget, widgets.IntSlider | widgets.FloatSlider):
            ends = f"min={widget.min}, max={widget.max}, step={widget.step}"
            return f"ipywidgets.{type(widget).__name__}({value}, {ends})"
        if isinstance(widget, widgets.Dropdown):
            options = ", ".join(map(to_code, widget.options))
            return f"ipywidgets.Dropdown(options=[{options}], index={widget.index})"
        if isinstance(value, bool | str):
            return repr(value)
        return f"ipywidgets.fixed({to_code(value)})"

    def note(self) -> str:
        """Return what to tell the student just now."""
        return ""

    def decorate(self, scene: Scene) -> None:
        """Add things to click to the picture."""

    def clicked(self, key: Key) -> None:
        """Handle a click on one of the picture's actions."""

    def stroked(self, keys: Sequence[Key]) -> None:
        """Handle a drag over these actions."""

    def dragged(self, start: complex, end: complex) -> None:
        """Handle a click on an editable panel, or a drag across it."""
