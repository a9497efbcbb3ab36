"""Pictures as the bytes of a file: SVG, PDF, PNG and GIF."""

import io
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from graphgames.animation.drawing import svg
from graphgames.animation.drawing.layers import Poster
from graphgames.animation.drawing.poster import SLIDE_HEIGHT, draw_slides, poster
from graphgames.animation.drawing.scene import Scene, Text
from graphgames.support.errors import InputError
from graphgames.support.output import Reporter

PNG_ZOOM = 2.25  # as wide as a full-HD slide
MAX_FRAMES = 1_000
FRAME_MS, LAST_FRAME_MS = 1_400, 4_000


def still_formats(make: Callable[[], Poster]) -> dict[str, Callable[[], str | bytes]]:
    """Return a function that makes the file's content, for each suffix that a still can have."""
    return {
        ".svg": lambda: svg.file(make()),
        ".pdf": lambda: pdf(make()),
        ".png": lambda: png(make()),
    }


def pdf(picture: Poster) -> bytes:
    return bytes(_painter().pdf([picture], picture.description, _texts(picture)))


def pdf_pages(scenes: list[Scene]) -> bytes:
    """Return a PDF with a page for each step."""
    title, pages = ", ".join(scene.title for scene in scenes), frames(scenes, "a PDF", "page")
    texts = {text for scene in scenes for text in _all_texts(scene)}
    return bytes(_painter().pdf(pages, title, texts))


def _texts(picture: Poster) -> Iterator[str]:
    shapes = (shape for layer in picture.layers for shape, _ in layer.shapes)
    return (shape.text + shape.stress for shape in shapes if isinstance(shape, Text))


def _all_texts(scene: Scene) -> Iterator[str]:
    yield from _texts(poster([scene], len(scene.steps)))
    for step in scene.steps:
        yield from (step.caption, *step.changes.values())


def png(picture: Poster, zoom: float = PNG_ZOOM) -> bytes:
    file = io.BytesIO()
    _painter().pixels(picture, zoom).save(file, "PNG", dpi=(96 * zoom,) * 2)
    return file.getvalue()


def frames(
    scenes: list[Scene], what: str, unit: str, height: int = SLIDE_HEIGHT
) -> Iterator[Poster]:
    """Yield every step as a slide, and report the progress."""
    steps, start = max(len(scene.steps) for scene in scenes), time.monotonic()
    if steps > MAX_FRAMES:
        raise InputError(
            f"This movie has {steps:,} steps, but {what} holds at most {MAX_FRAMES:,}. Save a "
            f"slice, such as movie[:100] or movie[::{-(-steps // 100)}], or save it as .html."
        )
    with Reporter(f"Saving {what}", quiet_seconds=0) as reporter:
        for number, frame in enumerate(draw_slides(scenes, height), 1):
            if (seconds := time.monotonic() - start) >= reporter.due:
                reporter.show(seconds, f"{unit} {number:,} of {steps:,}")
            yield frame


def gif(scenes: list[Scene]) -> bytes:
    """Return a GIF with a frame for each step, at the player's own pace."""
    steps, file = max(len(scene.steps) for scene in scenes), io.BytesIO()
    paint = partial(_painter().pixels, zoom=1)
    images = (_to_palette(paint(frame)) for frame in frames(scenes, "a GIF", "frame"))
    waits = [FRAME_MS] * (steps - 1) + [LAST_FRAME_MS]
    options = {"duration": waits if steps > 1 else LAST_FRAME_MS, "loop": 0}
    next(images).save(file, "GIF", save_all=True, append_images=images, **options)
    return file.getvalue()


def _to_palette(image: Any) -> Any:
    """Reduce an image to a GIF's palette. Median cut keeps flat colours exact, so none flickers."""
    from PIL.Image import Dither, Quantize

    return image.quantize(255, Quantize.MEDIANCUT, dither=Dither.NONE)


def _painter() -> Any:
    """Import the painter, which needs matplotlib and is slow to load."""
    try:
        from graphgames.animation.drawing import paint
    except ImportError as error:
        raise InputError(
            f"PDF, PNG and GIF need matplotlib, but {error.name} is missing. In JupyterLite, run "
            '"import matplotlib" in a cell first, which needs the network. Or save as .svg.'
        ) from None
    return paint
