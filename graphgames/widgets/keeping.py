"""Keeping what the reader has typed or drawn, so that running its cell again does not lose it."""

import hashlib
import json
import time
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

FORMAT = 1


class Keeper:
    """It puts a record of the work on a screen, for the browser to store and to bring back.

    Its button switches between the reader's input and the cell's own, and neither is lost.
    """

    def __init__(self, screen: Any, title: str, first: Any, restore: Callable[[Any], None]) -> None:
        """`first` is the input as the cell gave it, as JSON data, and `restore` takes such data."""
        self._screen, self._first, self._restore = screen, first, restore
        self._work: Any = None
        self._is_on = False
        # A cell that has been given another input is another cell, and starts afresh.
        identity = json.dumps([_running_cell(), title, first])
        screen.key = f"graphgames:{hashlib.sha256(identity.encode()).hexdigest()[:24]}"
        self.button = widgets.Button(layout={"width": "auto", "display": "none", "flex": "none"})
        self.button.on_click(lambda _: restore(self._first if self._is_on else self._work))

    def note(self, work: Any) -> None:
        """The input now, or None if it is the cell's own."""
        if work is None and not self._is_on:
            return
        self._work, self._is_on = self._work if work is None else work, work is not None
        record = {"format": FORMAT, "at": time.time(), "is_on": self._is_on, "work": self._work}
        self._screen.record = json.dumps(record)
        self._offer()

    def recall(self, record: str) -> bool:
        """Gives whether the work is now on view. A record of another format is left alone."""
        found = json.loads(record)
        if found.get("format") != FORMAT or self._work is not None:
            return False
        self._work = found["work"]
        self._offer()
        if found["is_on"]:
            self._restore(self._work)
        return bool(found["is_on"])

    def _offer(self) -> None:
        self.button.description = "Use the cell's input" if self._is_on else "Restore my input"
        self.button.layout.display = ""


def _running_cell() -> str:
    """Its id, which a notebook saves. JupyterLite does not say, and there the call alone counts."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    return str(request.get("metadata", {}).get("cellId", ""))
