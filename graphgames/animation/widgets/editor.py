"""What the editors of graphs and mazes share: undo, examples and an upload button."""

from typing import Any, Generic, TypeVar

import ipywidgets as widgets

from graphgames.animation.widgets.control import AUTO, WHOLE_LABEL, Control, make_button
from graphgames.animation.widgets.upload import Upload
from graphgames.inputs.examples import RANDOM

T = TypeVar("T")
MAX_UNDOS = 200


class Editor(Control, Generic[T]):
    """What the editors of graphs and mazes share: Undo, examples and an upload button.

    The box `text` always shows the current input, and typing there is one more way to edit it.
    """

    def __init__(self, first: T, text: Any, examples: list[str], reader: str) -> None:
        self.history, self.text = [first], text
        self.text.value = self.written = self.write(first)
        self.undo = make_button("Undo", lambda: self.act(self._undo), disabled=True)
        self.examples = widgets.Dropdown(
            options=["Examples…", *examples], layout=AUTO, tooltip="Examples"
        )
        self.seed = widgets.IntText(
            description="seed", layout={"width": "110px", "display": "none"}, style=WHOLE_LABEL
        )
        for widget in (self.examples, self.seed):
            widget.observe(lambda _: self.act(self._example), "value")
        self.upload = Upload(self._uploaded, lambda action: self.act(action), reader)
        self.tools = [self.undo, self.examples, self.seed, self.upload.button, self.upload.answers]

    def write(self, value: T) -> str:
        raise NotImplementedError

    def parse(self, text: str) -> T:
        raise NotImplementedError

    def example(self, name: str, seed: int) -> T:
        raise NotImplementedError

    def from_file(self, content: bytes, origin: str, **options: Any) -> T:
        raise NotImplementedError

    @property
    def now(self) -> T:
        """Return the current input. Raise InputError if what has been typed makes no sense."""
        if self.text.value != self.written:
            self._keep(self.parse(self.text.value), self.text.value)
        return self.history[-1]

    @property
    def is_first(self) -> bool:
        """Return whether the last input that made sense is the cell's own."""
        return self.history[-1] is self.history[0]

    @property
    def is_edited(self) -> bool:
        return not self.is_first or self.text.value != self.written

    def snapshot(self) -> Any:
        kept = None if self.is_first else self.pack(self.history[-1])
        return {"kept": kept, "written": self.written, "typed": self.text.value}

    def restore(self, snapshot: Any) -> None:
        """Put a snapshot back as one more edit, so that Undo reaches what it replaces."""
        if snapshot["kept"] is not None:
            self.put(self.unpack(snapshot["kept"]))
        elif not self.is_first:
            self.put(self.history[0])
        self.written, self.text.value = snapshot["written"], snapshot["typed"]
        self.undo.disabled = len(self.history) == 1 and not self.is_edited
        self._leave_examples()

    def pack(self, value: T) -> Any:
        """Return an input as JSON data."""
        return self.write(value)

    def unpack(self, packed: Any) -> T:
        return self.parse(packed)

    def put(self, value: T) -> None:
        """Make this the current input, as an edit that can be undone."""
        self._keep(value, self.write(value))

    def amend(self, value: T) -> None:
        """Replace the current input with the same one in more detail, which is not an edit."""
        self.history = [value if old is self.history[-1] else old for old in self.history]

    def _keep(self, value: T, text: str) -> None:
        self.history = [self.history[0], *self.history[1:][-MAX_UNDOS:], value]
        self.text.value = self.written = text
        self.undo.disabled = False
        self.upload.drop_question()

    def _undo(self) -> None:
        self.set_aside("undo")
        if self.text.value == self.written:  # or else it is only a typing mistake that goes
            del self.history[max(len(self.history) - 1, 1) :]
        self.text.value = self.written = self.write(self.history[-1])
        self.undo.disabled = len(self.history) == 1
        self._leave_examples()

    def _leave_examples(self) -> None:
        self.examples.index, self.seed.layout.display = 0, "none"

    def _example(self) -> None:
        self.seed.layout.display = "" if self.examples.value == RANDOM else "none"
        if self.examples.index:
            self.set_aside("example")
            self.put(self.example(self.examples.value, self.seed.value))

    def _uploaded(self, content: bytes, name: str, **options: Any) -> None:
        value = self.from_file(content, name, **options)
        self.set_aside()
        self.put(value)
        self._leave_examples()
