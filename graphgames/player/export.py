"""Pictures as the bytes of a file: SVG, PDF, PNG and GIF."""

import io
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from graphgames.drawing import poster, svg
from graphgames.drawing.layers import Poster
from graphgames.drawing.scene import Scene
from graphgames.support.errors import InputError
from graphgames.support.progress import Reporter

PNG_ZOOM = 2.25  # as wide as a full-HD slide
MOST_FRAMES = 1_000
FRAME_MS, LAST_FRAME_MS = 1_400, 4_000


def still_formats(make: Callable[[], Poster]) -> dict[str, Callable[[], str | bytes]]:
    return {
        ".svg": lambda: svg.file(make()),
        ".pdf": lambda: pdf(make()),
        ".png": lambda: _png(make()),
    }


def pdf(picture: Poster) -> bytes:
    return bytes(_painter().pdf(picture))


def _png(picture: Poster) -> bytes:
    file = io.BytesIO()
    _painter().pixels(picture, PNG_ZOOM).save(file, "PNG", dpi=(96 * PNG_ZOOM,) * 2)
    return file.getvalue()


def gif(scenes: list[Scene]) -> bytes:
    """One frame a step, at the player's own pace."""
    steps = max(len(scene.steps) for scene in scenes)
    if steps > MOST_FRAMES:
        raise InputError(
            f"This movie has {steps:,} steps, but a GIF holds at most {MOST_FRAMES:,}. Save a "
            f"slice, such as movie[:100] or movie[::{-(-steps // 100)}], or save it as .html."
        )
    paint, file, start = partial(_painter().pixels, zoom=1), io.BytesIO(), time.monotonic()
    with Reporter("Saving a GIF", quiet_seconds=0) as reporter:

        def frames() -> Iterator[Any]:
            for number, frame in enumerate(poster.frames(scenes), 1):
                if (seconds := time.monotonic() - start) >= reporter.due:
                    reporter.show(seconds, f"frame {number:,} of {steps:,}")
                yield _few_colours(paint(frame))

        rest = frames()
        waits = [FRAME_MS] * (steps - 1) + [LAST_FRAME_MS]
        options = {"duration": waits if steps > 1 else LAST_FRAME_MS, "loop": 0}
        next(rest).save(file, "GIF", save_all=True, append_images=rest, **options)
    return file.getvalue()


def _few_colours(image: Any) -> Any:
    """This method keeps flat colours exact, so they do not flicker from frame to frame."""
    from PIL.Image import Dither, Quantize

    return image.quantize(255, Quantize.MEDIANCUT, dither=Dither.NONE)


def _painter() -> Any:
    try:
        from graphgames.drawing import paint
    except ImportError as error:
        raise InputError(
            f"PDF, PNG and GIF need matplotlib, but {error.name} is missing. In JupyterLite, run "
            '"import matplotlib" in a cell first, which needs the network. Or save as .svg.'
        ) from None
    return paint
