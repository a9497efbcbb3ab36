"""A finished picture, for any format: shapes in their states, moved and scaled into place."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from graphgames.animation.drawing.scene import Key, Outline, Shape, Text
from graphgames.animation.drawing.theme import LOOKS, Look

_MERGED_KINDS = {
    "twig",
    "fruit",
    "wire",
    "stem",
}  # these come by the thousand, and one path holds many


class Layer(NamedTuple):
    """Shapes in fixed states, which are scaled and then shifted into place."""

    shapes: list[tuple[Shape, str]]  # each with its state
    shift: complex = 0
    scale: float = 1

    def moved(self, shift: complex, scale: float = 1) -> "Layer":
        return Layer(self.shapes, shift + scale * self.shift, scale * self.scale)


class Poster(NamedTuple):
    """A finished picture, ready to be written as SVG, PDF or pixels."""

    width: int
    height: int
    layers: list[Layer]
    description: str
    looks: Mapping[str, Look] = LOOKS  # a saved paper keeps the ones that it was made with

    def kinds_and_states(self) -> set[tuple[str, str]]:
        """Return each kind of shape that it shows with each of its states, and the background."""
        shapes = (pair for layer in self.layers for pair in layer.shapes)
        return {("paper", ""), *((shape.kind.split()[0], state) for shape, state in shapes)}


def freeze(shapes: Iterable[Shape], state: Mapping[Key, str]) -> Layer:
    """Return the shapes that are visible in one state, as they look then."""
    shown: list[tuple[Shape, str]] = []
    for (kind, now), run in groupby(
        _visible_shapes(shapes, state), lambda pair: (pair[0].kind, pair[1])
    ):
        if kind in _MERGED_KINDS:
            path = "".join(shape.path for shape, _ in run if isinstance(shape, Outline))
            shown.append((Outline(kind, path), now))
        else:
            shown += run
    return Layer(shown)


def _visible_shapes(
    shapes: Iterable[Shape], state: Mapping[Key, str]
) -> Iterator[tuple[Shape, str]]:
    for shape in shapes:
        now = state.get(shape.key, "") if shape.key else ""
        if isinstance(shape, Text) and shape.says:
            shape = shape._replace(text=state.get(shape.says, ""))
        if (now or not shape.grows) and (isinstance(shape, Outline) or shape.text):
            yield shape, now
