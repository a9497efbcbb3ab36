"""What the editors of graphs and mazes share: undo, examples and an upload button."""

from typing import Any, Generic, TypeVar

import ipywidgets as widgets

from graphgames.inputs.examples import RANDOM
from graphgames.inputs.files import decoded
from graphgames.player.control import Control

T = TypeVar("T")
AUTO = {"width": "auto"}
MOST_UNDONE = 200


class Editor(Control, Generic[T]):
    """`text` always says what the input is now. Typing there is one more way to edit it."""

    def __init__(self, first: T, text: Any, examples: list[str]) -> None:
        self.history, self.text = [first], text
        self.text.value = self.written = self.write(first)
        self.undo = widgets.Button(description="Undo", layout=AUTO, disabled=True)
        self.undo.on_click(lambda _: self.act(self._undo))
        self.examples = widgets.Dropdown(
            options=["Examples…", *examples], layout=AUTO, tooltip="Examples"
        )
        self.seed = widgets.IntText(
            description="seed", layout={"width": "110px", "display": "none"}
        )
        self.seed.style.description_width = "initial"
        self.upload = widgets.FileUpload(description="Upload", layout=AUTO)
        for widget, action in (
            (self.examples, self._example),
            (self.seed, self._example),
            (self.upload, self._uploaded),
        ):
            widget.observe(lambda _, action=action: self.act(action), "value")
        self.tools = [self.undo, self.examples, self.seed, self.upload]

    def write(self, value: T) -> str:
        raise NotImplementedError

    def parse(self, text: str) -> T:
        raise NotImplementedError

    def example(self, name: str, seed: int) -> T:
        raise NotImplementedError

    def from_file(self, text: str, origin: str) -> T:
        raise NotImplementedError

    @property
    def now(self) -> T:
        """Raises InputError if what has been typed makes no sense."""
        if self.text.value != self.written:
            self._keep(self.parse(self.text.value), self.text.value)
        return self.history[-1]

    def put(self, value: T) -> None:
        self._keep(value, self.write(value))

    def _keep(self, value: T, text: str) -> None:
        self.history = [self.history[0], *self.history[1:][-MOST_UNDONE:], value]
        self.text.value = self.written = text
        self.undo.disabled = False

    def _undo(self) -> None:
        if self.text.value == self.written:  # or else it is only a typing mistake that goes
            del self.history[max(len(self.history) - 1, 1) :]
        self.text.value = self.written = self.write(self.history[-1])
        self.undo.disabled = len(self.history) == 1
        self.examples.index, self.seed.layout.display = 0, "none"

    def _example(self) -> None:
        self.seed.layout.display = "" if self.examples.value == RANDOM else "none"
        if self.examples.index:
            self.put(self.example(self.examples.value, self.seed.value))

    def _uploaded(self) -> None:
        for file in self.upload.value:
            self.upload.value, self.examples.index = (), 0  # so that the same file can come again
            self.seed.layout.display = "none"
            self.put(self.from_file(decoded(bytes(file["content"]), file["name"]), file["name"]))
