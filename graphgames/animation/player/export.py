"""Saving pictures as files: SVG, PDF, PNG, GIF and PowerPoint."""

import io
import os
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any

from graphgames.animation.drawing import svg
from graphgames.animation.drawing.poster import (
    LINE_HEIGHT,
    SLIDE_HEIGHT,
    SLIDE_WIDTH,
    Poster,
    caption_height,
    draw_slides,
    poster,
)
from graphgames.animation.drawing.scene import Panel, Scene, Step, Text
from graphgames.animation.drawing.theme import LOOKS
from graphgames.support.atomic_write import check_place, write_whole
from graphgames.support.errors import InputError, check_switch, needs_library
from graphgames.support.output import Reporter
from graphgames.support.text import glimpse, listed

WHOLE_TREE = "whole tree"


def save(
    path: str | os.PathLike[str],
    what: str,
    formats: Mapping[str, Callable[[], str | bytes]],
    advice: str = "",
) -> None:
    """Save in the format that the path's suffix asks for. If that fails, an older file is kept."""
    name = os.fsdecode(path) if isinstance(path, str | os.PathLike) else ""
    if Path(name).suffix.lower() not in formats:
        raise InputError(
            f'Cannot save as "{path}": {what} is saved as {" or ".join(formats)}. '
            f"End the name with that. {advice}".strip()
        )
    target = Path(os.path.expanduser(name))
    check_place(target)  # before the work, which may be long
    write_whole(target, formats[target.suffix.lower()]())


def ordered_panels(scene: Scene) -> list[Panel]:
    """Return a scene's panels, with the main one first."""
    return sorted(scene.panels, key=lambda panel: panel.place != "row")


def trimmed(
    scenes: list[Scene], caption: bool, legend: bool, panel: str | int | None
) -> list[Scene]:
    """Leave out the captions, the legend, or all but one panel, for a saved file.

    `panel` is a title, or an index into `Movie.panels`. Each scene keeps its panel of that title.
    It may also be "whole tree".
    """
    check_switch(caption, "caption")
    check_switch(legend, "legend")
    has_trees = any(each.whole for scene in scenes for each in scene.panels)
    if has_trees and isinstance(panel, str) and panel.casefold() == WHOLE_TREE:
        scenes = [_whole_tree(s) for s in scenes if any(each.whole for each in s.panels)]
    elif panel is not None:
        title = _find_title(
            panel, [each.title for scene in scenes for each in ordered_panels(scene)]
        )
        scenes = [_keep_panel(title, s) for s in scenes if any(p.title == title for p in s.panels)]
    if not legend:
        scenes = [replace(scene, legend=[]) for scene in scenes]
    if not caption:
        scenes = [without_captions(scene) for scene in scenes]
    if caption and legend and panel is None:
        return scenes
    return [replace(scene, other=None).without_lines() for scene in scenes]


def _whole_tree(scene: Scene) -> Scene:
    """Keep just the search tree, with nothing folded."""
    folded = next(panel for panel in scene.panels if panel.whole)
    assert folded.whole
    panels = [folded.whole() if panel is folded else panel for panel in scene.panels]
    legend = [meaning for meaning in scene.legend if meaning.kind != "fold"]
    title = panels[scene.panels.index(folded)].title
    return _keep_panel(title, replace(scene, panels=panels, legend=legend))


def without_captions(scene: Scene) -> Scene:
    return replace(scene, steps=[replace(step, reason="", verdict="") for step in scene.steps])


def _find_title(wanted: object, titles: list[str]) -> str:
    if type(wanted) is int and -len(titles) <= wanted < len(titles):
        return titles[wanted]
    for title in titles:
        if isinstance(wanted, str) and title.casefold() == wanted.casefold():
            return title
    choices = listed([f'"{title}"' for title in dict.fromkeys(titles)], last="or")
    fix = f"Choose {choices}." if titles else "It has no pictures, so leave panel= out."
    raise InputError(f"There is no panel {glimpse(wanted)}. {fix}")


def _keep_panel(title: str, scene: Scene) -> Scene:
    """Keep just one panel, and drop the legend entries that belong to the others."""
    panel = next(each for each in scene.panels if each.title == title)
    kinds = {shape.kind for shape in (*panel.back, *panel.front)}
    others = (each for each in scene.panels if each is not panel)
    elsewhere = {shape.kind for each in others for shape in (*each.back, *each.front)} - kinds
    elsewhere -= {"bud"} if panel.tree else set()  # a folded tree has no shapes until it is shown
    legend = [meaning for meaning in scene.legend if meaning.kind not in elsewhere]
    return replace(scene, panels=[panel], legend=legend, readouts={})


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


MARGIN, LEADING = 10, 1.2  # lengths are in points
SMALL_TYPE, CAPTION_HEIGHT, TALLEST_CAPTION = 16, 72, 110
TITLE_ONLY = 5  # among python-pptx's layouts
EMU = 12_700  # in a point


def pptx(scenes: list[Scene]) -> bytes:
    """Return a PowerPoint file with a picture for each step, under a caption that can be edited."""
    with needs_library("PowerPoint"):
        from pptx import Presentation

    deck = Presentation()
    _widen(deck)
    deck.core_properties.title = ", ".join(scene.title for scene in scenes)
    deck.core_properties.author = deck.core_properties.last_modified_by = ""
    deck.core_properties.comments = ""
    column = (SLIDE_WIDTH - 2 * MARGIN) / len(scenes)
    size, height = _type_size([step for s in scenes for step in s.steps], column - 15)
    bare = [without_captions(scene) for scene in scenes]
    top = ceil(MARGIN + height) if height else 0
    for index, picture in enumerate(frames(bare, "a PowerPoint file", "slide", SLIDE_HEIGHT - top)):
        slide = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY if height else TITLE_ONLY + 1])
        steps = [scene.step(index) for scene in scenes]
        for place, step in enumerate(steps if height else ()):
            box = slide.shapes.add_textbox(0, 0, 0, 0) if place else slide.shapes.title
            corner = MARGIN + place * column, MARGIN
            box.left, box.top, box.width, box.height = _emu(*corner, column, height)
            _write_caption(box.text_frame, step, size)
        frame = _emu(0, top, picture.width, picture.height)
        shape = slide.shapes.add_picture(io.BytesIO(png(picture, 2)), *frame)
        about = " ".join(panel.about or panel.title for s in scenes for panel in s.panels)
        shape._element.nvPicPr.cNvPr.set("descr", about)
    file = io.BytesIO()
    deck.save(file)
    return file.getvalue()


def _widen(deck: Any) -> None:
    """Give python-pptx's 4:3 template our shape: its slides, its master and all its layouts."""
    width, height = _emu(SLIDE_WIDTH, SLIDE_HEIGHT)
    across, down = width / deck.slide_width, height / deck.slide_height
    deck.slide_width, deck.slide_height = width, height
    deck.element.sldSz.attrib.pop("type", None)  # which says "screen4x3"
    for layout in (deck.slide_master, *deck.slide_layouts):
        for box in layout.element.xpath(".//p:spPr/a:xfrm"):  # the rest inherit their places
            box.x, box.cx = round(box.x * across), round(box.cx * across)
            box.y, box.cy = round(box.y * down), round(box.cy * down)


def _emu(*points: float) -> list[Any]:
    return [round(EMU * length) for length in points]


def _type_size(steps: list[Step], width: float) -> tuple[int, float]:
    """Return the largest size in which the longest caption fits, and the height that it needs.

    A caption takes more of the picture's room only once its type has become small.
    """
    for size in range(24, 10, -1):
        room = width * LOOKS["sentence"].size / size  # as if its type were a poster's
        height = max(caption_height(step, room) for step in steps) / LINE_HEIGHT * size * LEADING
        if height <= (CAPTION_HEIGHT if size > SMALL_TYPE else TALLEST_CAPTION):
            break
    return size, min(height + 8, SLIDE_HEIGHT / 2) if height else 0


def _write_caption(frame: Any, step: Step, size: int) -> None:
    from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN

    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.vertical_anchor = MSO_ANCHOR.TOP
    paragraph = frame.paragraphs[0]
    paragraph.alignment = PP_ALIGN.LEFT
    plain = step.caption.removesuffix(step.verdict)
    for words, is_bold in (plain, False), (step.verdict, True):
        if words:
            run = paragraph.add_run()
            run.text, run.font.bold, run.font.size = words, is_bold, EMU * size
            run.font.name = "Arial"  # as in the pictures, and as the room was measured
