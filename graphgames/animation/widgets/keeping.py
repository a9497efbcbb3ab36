"""Keeping what the reader has typed or drawn, so that nothing that replaces it can lose it.

The *work* is the state of a widget's controls as JSON data. The *record* holds the latest work and
the earlier ones, and is what the browser and the saved notebook store.
"""

import hashlib
import json
import time
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from graphgames.support.text import shorten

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
            layout={**hidden, "max_width": "150px"}, tooltip="Your earlier inputs"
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
