"""The widget behind everything that needs Python while it is on view, and its store of input."""

import hashlib
import json
import secrets
import time
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display, update_display
from IPython.lib.pretty import pretty

from graphgames.animation.drawing.scene import Key
from graphgames.animation.player import html
from graphgames.animation.player.code import as_html
from graphgames.animation.player.html import payload
from graphgames.animation.player.movie import Picture
from graphgames.animation.widgets.controls import make_button
from graphgames.support.errors import InputError
from graphgames.support.text import shorten

_MESSAGE = (
    '<div role="alert" style="border-left:4px solid '
    '#e5484d;padding-left:8px;line-height:1.5">{}</div>'
)
_NOTE = '<div role="status" class="tex2jax_ignore" style="line-height:1.5">{}</div>'
_CODE = (
    '<details><summary style="cursor:pointer">Your edited input, '
    "as a call to paste into a new cell</summary>"
    '<pre style="white-space:pre-wrap;line-height:1.2;user-select:all">{}</pre></details>'
)
PICTURES_REMEMBERED = 30  # for clicks that were made before the next one arrived
NO_CONTROLS = "<p><em>Run the cell to use its controls.</em></p>"
# JupyterLab shows an error in place of a widget whose kernel has gone. The twin hides that.
HIDE_DEAD_WIDGET = (
    "<style>.jp-OutputArea-child:has(+ .jp-OutputArea-child .gg-twin)"
    ":not(:has(.gg-live:not(.jupyter-widgets-disconnected))){display:none}</style>"
)


class Screen(anywidget.AnyWidget):
    """The player, or other HTML, which stays in the page while its content changes."""

    _esm = f"export default {{ render: ({html.script()})().render }};"
    content = traitlets.Dict().tag(sync=True)
    twin = traitlets.Unicode().tag(sync=True)
    is_stale = traitlets.Bool().tag(sync=True)  # the latest input could not be drawn
    key = traitlets.Unicode().tag(sync=True)  # under which the browser stores the record
    record = traitlets.Unicode().tag(sync=True)  # the student's work; see Keeper


class LiveWidget(widgets.VBox):
    """A row of controls, a line for messages, and a screen.

    A widget is lost when its notebook is reopened, so the picture is also displayed as plain HTML.
    That copy, the *twin*, is hidden while the widget lives, and is renewed when the controls rest.
    """

    takes_late_clicks = False  # whether a click still counts once its picture has been replaced
    follows_on = False  # whether a new picture keeps the current step, or starts at step 0

    def __init__(self, controls: Sequence[Any]) -> None:
        self._screen = Screen(twin=f"gg-twin-{secrets.token_hex(6)}", layout={"margin": "0"})
        self._screen.on_msg(self._received)
        self._message = widgets.HTML(layout={"min_height": "1.5em", "margin": "0 2px"})
        self._code = widgets.HTML(layout={"margin": "0 2px"})
        self._kept = ""
        self._shown: Any = None
        self._version = 0
        self._actions: dict[int, list[Key]] = {}  # of the latest pictures, by version
        self._footer = widgets.HBox([self._code], layout={"overflow": "visible"})
        layout = {"flex_flow": "row wrap", "grid_gap": "0 14px", "overflow": "visible"}
        row = widgets.HBox(controls, layout=layout)
        super().__init__([row, self._message, self._screen, self._footer], layout={"margin": "0"})
        self.add_class("gg-live")
        self._message.add_class("gg-message")
        self._footer.add_class("gg-footer")

    def _show(self, thing: object) -> None:
        if isinstance(thing, Picture):
            content, actions = {"payload": payload(thing._scenes)}, thing._scenes[0].actions
        else:
            content, actions = {"html": as_html(thing)}, []
        self._shown, self._version = thing, self._version + 1
        self._actions[self._version] = actions
        self._actions.pop(self._version - PICTURES_REMEMBERED, None)
        self._screen.content = {**content, "version": self._version, "followsOn": self.follows_on}

    def _clicked(self, key: Key) -> None:
        """Handle a click on one of the scene's actions."""

    def _stroked(self, keys: list[Key]) -> None:
        """Handle a drag over these actions."""

    def _dragged(self, start: complex, end: complex) -> None:
        """Handle a click on an editable panel, or a drag across it."""

    def _typed(self, cell: tuple[int, int] | None, text: str) -> None:
        """Handle text for the picture's cell at this row and column, or with None for them all."""

    def _recalled(self, record: str) -> None:
        """Handle work that the browser has kept from an earlier run of this cell."""

    def _tell(self, text: str) -> None:
        self._message.value = _NOTE.format(escape(text)) if text else ""

    def _keep(self, code: str) -> None:
        """Offer the edited input as code, once the controls rest. The twin saves it too."""
        self._kept = _CODE.format(escape(code)) if code else ""

    def _attempt(self, action: Callable[[], object]) -> None:
        """Run an action, and show any error. Its traceback would go to a log that nobody reads."""
        self._message.value = ""
        try:
            action()
        except Exception as error:
            text = (
                str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
            )
            if self._screen.is_stale:
                text += " The faded picture is of the last input that worked."
            self._message.value = _MESSAGE.format(escape(text))

    def _received(self, _screen: Screen, message: dict[str, Any], _buffers: object) -> None:
        """Dispatch a message from the player's script."""
        if "from" in message:  # it is a place in the picture, so any version will do
            self._dragged(complex(*message["from"]), complex(*message["to"]))
        elif "typed" in message:
            self._typed(message["cell"] and tuple(message["cell"]), message["typed"])
        elif "earlier" in message:
            self._recalled(message["earlier"])
        elif "stroke" in message:
            if actions := self._actions.get(message["version"]):
                self._stroked([actions[number] for number in message["stroke"]])
        elif "action" not in message:
            self._code.value = self._kept
            update_display(self._twin(), raw=True, display_id=self._screen.twin)
            self._screen.send("twin renewed")  # so that a recent Ctrl+S saves it too
        elif message["version"] in (self._actions if self.takes_late_clicks else [self._version]):
            key = self._actions[message["version"]][message["action"]]
            self._attempt(lambda: self._clicked(key))

    def _twin(self) -> dict[str, str]:
        """Return the twin's output. It carries the student's work into the saved notebook."""
        screen, inner = self._screen, as_html(self._shown) + self._kept
        work = f' data-gg-key="{screen.key}" data-gg-record="{escape(screen.record)}"'
        opening = f'<div class="gg-twin {screen.twin}"{work if screen.record else ""}>'
        return {
            "text/plain": pretty(self._shown),
            "text/html": f"{opening}{HIDE_DEAD_WIDGET}{NO_CONTROLS}{inner}</div>",
        }

    def _ipython_display_(self) -> None:
        """Display the widget and its twin, whose text stands for both."""
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        display({"application/vnd.jupyter.widget-view+json": view}, raw=True)
        display(self._twin(), raw=True, display_id=self._screen.twin)

    def _button(self, text: str, action: Callable[[], object]) -> Any:
        return make_button(text, lambda: self._attempt(action))

    def __repr__(self) -> str:
        return f"<controls over {self._shown!r}>"


FORMAT = 1


class Keeper:
    """The keeper of what a student has typed or drawn, so that nothing that replaces it loses it.

    The *work* is the state of a widget's controls as JSON data. The *record* holds the latest work
    and the earlier ones. It goes on the screen, for the browser and the saved notebook to store.

    The button switches between the student's input and the cell's own. The menu offers each input
    that the student made and that something else then replaced.
    """

    def __init__(self, screen: Any, title: str, first: Any, restore: Callable[[Any], None]) -> None:
        """`first` is the input as the cell gave it, as JSON data, and `restore` takes such data."""
        self._screen, self._first, self._restore = screen, first, restore
        self._work: Any = None
        self._earlier: list[Any] = []
        self._is_on = False  # whether the work is on view, rather than the cell's input
        self._series = self._next_series = ""  # what made the work, and what will replace it
        # A cell that has been given another input is another cell, and starts afresh.
        identity = json.dumps([_running_cell(), title, first])
        screen.key = f"graphgames:{hashlib.sha256(identity.encode()).hexdigest()[:24]}"
        hidden = {"width": "auto", "display": "none", "flex": "none"}
        self.button = widgets.Button(layout=hidden)
        self.button.on_click(lambda _: self._switch())
        self.menu = widgets.Dropdown(
            layout={**hidden, "max_width": "11.5em"}, tooltip="Your earlier inputs"
        )
        self.menu.observe(lambda _: self._pick(), "index")

    def set_aside(self, series: str = "") -> None:
        """Add the work to the earlier inputs, since it is about to be replaced.

        A `series` names an action that is often repeated, such as "undo" or "example". What the
        student only passes through between two of those is not kept.
        """
        if not series or series != self._series:
            self._add_earlier(self._work)
        self._next_series = series

    def note(self, work: Any) -> None:
        """Record the input as it is now. None means that it is the cell's own."""
        work = json.loads(json.dumps(work))  # so that it compares equal to a stored copy
        if work is not None and work != self._work:
            if not self._is_on:
                self._add_earlier(self._work)
            self._work, self._series = work, self._next_series
        self._next_series = ""
        if work is not None or self._is_on:
            self._is_on = work is not None
            self._store()

    def recall(self, record: str) -> bool:
        """Take in a stored record, and return whether that has put its work on view.

        If there is work here already, as when the notebook is open twice, both are kept.
        A record of another format is left alone.
        """
        found = json.loads(record)
        if found.get("format") != FORMAT:
            return False
        for work in found.get("earlier", ()):
            self._add_earlier(work)
        if self._work is not None:
            self._add_earlier(found["work"])
            self._store()
            return False
        self._work = found["work"]
        self._offer()
        if found["is_on"]:
            self._switch()
        return bool(found["is_on"])

    def _add_earlier(self, work: Any) -> None:
        if work is not None and work not in self._earlier:
            self._earlier.append(work)

    def _switch(self) -> None:
        was_on, self._is_on = self._is_on, True
        self._restore(self._first if was_on else self._work)

    def _pick(self) -> None:
        if number := self.menu.index:
            self.menu.index = 0
            self.set_aside("menu")
            self._restore(self._earlier[number - 1])

    def _store(self) -> None:
        record = {"format": FORMAT, "at": time.time(), "is_on": self._is_on, "work": self._work}
        self._screen.record = json.dumps(record | {"earlier": self._earlier})
        self._offer()

    def _offer(self) -> None:
        """Update the button and the menu."""
        self.button.description = "Use the cell's input" if self._is_on else "Restore my input"
        self.button.layout.display = ""
        texts = (" ".join(_summary(work, self._first).split()) for work in self._earlier)
        options = [f"{number}. {shorten(text, 60)}" for number, text in enumerate(texts, 1)]
        self.menu.options = ["Earlier inputs…", *options]
        self.menu.index, self.menu.layout.display = 0, "" if options else "none"


def _summary(work: Any, first: Any = None) -> str:
    """Describe the work by the text of the controls in which it differs from the first input."""
    if isinstance(work, list):
        return "; ".join(" ".join(map(str, row)) for row in work)
    if not isinstance(work, dict):
        return str(work)
    if first is None:
        return str(work["typed"])
    return ", ".join(_summary(value) for label, value in work.items() if value != first[label])


def _running_cell() -> str:
    """Return the running cell's id, which a notebook saves. JupyterLite gives none, so it is ""."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    return str(request.get("metadata", {}).get("cellId", ""))
