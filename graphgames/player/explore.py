"""explore: controls over the player."""

import inspect
import secrets
from collections.abc import Callable
from html import escape
from typing import Any

import anywidget
import ipywidgets as widgets
import networkx as nx
import traitlets
from IPython.display import display, update_display
from IPython.lib.pretty import pretty

from graphgames.errors import InputError
from graphgames.player import html
from graphgames.player.animate import animate, check_arguments, show
from graphgames.player.code import as_html
from graphgames.player.controls import sort_out
from graphgames.player.movie import Picture
from graphgames.player.payload import payload
from graphgames.topics import STORIES
from graphgames.wording import brief


def explore(function: Callable[..., Any], /, *args: Any, **controls: Any) -> "Explorer":
    """Controls over a picture, which follows them.

    An algorithm of the course is animated. Any other function is called, and what it returns is
    shown. A graph gets a box to type in, `start` offers its nodes, and other controls are written
    as for ipywidgets.interact: n=(4, 8) is a slider.
    """
    if not callable(function):
        raise InputError(
            f"explore takes a function first, but got {brief(function, 1)}. "
            "Write gg.explore(gg.dfs, graph), not gg.explore(gg.dfs(graph))."
        )
    return Explorer(function, args, controls)


class Screen(anywidget.AnyWidget):
    """The player, or other HTML, kept alive in the page while its content changes."""

    _esm = html.script("widget")
    content = traitlets.Dict().tag(sync=True)
    twin = traitlets.Unicode().tag(sync=True)


class Explorer(widgets.VBox):
    """`inputs` and `result` are the arguments and the result behind the picture on the screen.

    A widget is lost when its notebook is reopened, so the picture is also displayed as plain HTML.
    That twin stays hidden while the widget lives, and is renewed when the controls come to rest.
    """

    def __init__(
        self, function: Callable[..., Any], args: tuple[Any, ...], given: dict[str, Any]
    ) -> None:
        self._function = function
        self._fixed, self._controls = sort_out(function, args, given)
        self._screen = Screen(twin=f"gg-twin-{secrets.token_hex(6)}", layout={"margin": "0"})
        self._message = widgets.HTML(layout={"min_height": "20px", "margin": "0 2px"})
        self._redraw()
        row = [control.widget for control in self._controls.values()]
        for widget in row:
            widget.observe(self._changed, "value")
        self._screen.on_msg(self._renew_twin)
        layout = {"flex_flow": "row wrap", "grid_gap": "0 14px", "overflow": "visible"}
        children = [widgets.HBox(row, layout=layout), self._message, self._screen]
        super().__init__(children, layout={"margin": "0"})

    def _redraw(self) -> None:
        inputs = dict(self._fixed)
        for label, control in self._controls.items():
            inputs[label] = control.read(inputs)
        call = inspect.signature(self._function).bind_partial()
        call.arguments.update({k: v for k, v in inputs.items() if k in call.signature.parameters})
        args = call.args
        kwargs = call.kwargs | {k: v for k, v in inputs.items() if k not in call.arguments}
        check_arguments(self._function, args, kwargs)
        shown: Any
        if inspect.isfunction(self._function) and self._function in STORIES:
            shown = animate(self._function, *args, **kwargs)
            result = shown.result
        else:
            result = self._function(*args, **kwargs)
            shown = show(result) if isinstance(result, nx.Graph) else result
        is_picture = isinstance(shown, Picture)
        self._screen.content = (
            {"payload": payload(shown._scenes)} if is_picture else {"html": as_html(shown)}
        )
        self.inputs, self.result, self._shown = inputs, result, shown
        self._settling = True
        try:
            for control in self._controls.values():
                control.settle(inputs)
        finally:
            self._settling = False

    def _changed(self, _change: object) -> None:
        if self._settling:
            return
        try:
            self._redraw()
        except Exception as error:  # a callback's traceback would go to a log that nobody reads
            text = (
                str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
            )
            self._message.value = f'<div role="alert" style="{_MESSAGE_STYLE}">{escape(text)}</div>'
        else:
            self._message.value = ""

    def _twin(self) -> dict[str, str]:
        inner = as_html(self._shown)
        return {
            "text/plain": pretty(self._shown),
            "text/html": f'<div class="gg-twin {self._screen.twin}">{inner}</div>',
        }

    def _renew_twin(self, *_message: object) -> None:
        update_display(self._twin(), raw=True, display_id=self._screen.twin)

    def _ipython_display_(self) -> None:
        bundle = self._repr_mimebundle_()
        del bundle["text/plain"]  # the twin speaks for both
        display(bundle, raw=True)
        display(self._twin(), raw=True, display_id=self._screen.twin)

    def __repr__(self) -> str:
        return f"<explorer of {brief(self._function)}>"


_MESSAGE_STYLE = "color:var(--jp-error-color1,#b3231c);line-height:20px"
