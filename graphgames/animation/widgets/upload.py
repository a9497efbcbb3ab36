"""Uploading a file to an editor, and asking about one that could be read in several ways."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from graphgames.animation.widgets.control import make_button
from graphgames.support.errors import InputError, UnclearError

MAX_UPLOAD = 10_000_000  # bytes; Jupyter drops its socket at a little more


class _FileButton(anywidget.AnyWidget):
    """A button that refuses a file that is too big. ipywidgets' own would send one of any size."""

    _esm = (files(__package__) / "upload.js").read_text("utf-8")
    limit = traitlets.Int(MAX_UPLOAD).tag(sync=True)


class Upload:
    """An upload button, and the buttons that ask how to read a file that is ambiguous."""

    def __init__(
        self, take: Callable[..., None], act: Callable[[Callable[[], None]], None], reader: str
    ) -> None:
        """Make the buttons.

        `take(content, name, **options)` reads a file, and `act` runs that as an edit. `reader`
        names the function to suggest for a file that is too big to upload.
        """
        self._take, self._act, self._reader = take, act, reader
        self.button = _FileButton()
        self.answers = widgets.HBox(layout={"flex_flow": "row wrap"})
        self.button.on_msg(lambda _, file, buffers: act(partial(self._received, file, buffers)))

    def drop_question(self) -> None:
        self.answers.children = ()

    def _received(self, file: Mapping[str, Any], buffers: list[Any]) -> None:
        if file["size"] > MAX_UPLOAD:
            raise InputError(
                f"{file['name']} is over the limit of {MAX_UPLOAD // 10**6} MB for an upload. "
                f"Put it beside the notebook, and read it in a cell with {self._reader}(path)."
            )
        self._read(b"".join(buffers), file["name"], {})

    def _read(self, content: bytes, name: str, options: Mapping[str, Any]) -> None:
        self.drop_question()
        try:
            self._take(content, name, **options)
        except UnclearError as error:
            buttons = []
            for reading, more in error.answers.items():
                retry = partial(self._act, partial(self._read, content, name, {**options, **more}))
                buttons.append(make_button(f"It is {reading}", retry, button_style="primary"))
            self.answers.children = buttons
            raise InputError(f"{error.doubt} Say which it is, with the buttons above.") from None
