"""A movie as PowerPoint slides: a picture for each step, under a caption that can be edited."""

import io
from math import ceil
from typing import Any

from graphgames.animation.drawing.poster import (
    LINE_HEIGHT,
    SLIDE_HEIGHT,
    SLIDE_WIDTH,
    caption_height,
)
from graphgames.animation.drawing.scene import Scene, Step
from graphgames.animation.drawing.theme import LOOKS
from graphgames.animation.player import export
from graphgames.animation.player.trimming import without_captions
from graphgames.support.errors import needs_library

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
    for index, picture in enumerate(
        export.frames(bare, "a PowerPoint file", "slide", SLIDE_HEIGHT - top)
    ):
        slide = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY if height else TITLE_ONLY + 1])
        steps = [scene.steps[min(index, len(scene.steps) - 1)] for scene in scenes]
        for place, step in enumerate(steps if height else ()):
            box = slide.shapes.add_textbox(0, 0, 0, 0) if place else slide.shapes.title
            corner = MARGIN + place * column, MARGIN
            box.left, box.top, box.width, box.height = _emu(*corner, column, height)
            _write_caption(box.text_frame, step, size)
        frame = _emu(0, top, picture.width, picture.height)
        shape = slide.shapes.add_picture(io.BytesIO(export.png(picture, 2)), *frame)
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
