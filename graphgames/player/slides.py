"""A movie as PowerPoint slides: a picture for each step, under a caption that can be edited."""

import io
from math import ceil
from typing import Any

from graphgames.drawing.geometry import text_width
from graphgames.drawing.scene import Scene, Step
from graphgames.player import export
from graphgames.player.trimming import without_captions
from graphgames.support.imports import needed

WIDTH, HEIGHT, MARGIN = 960, 540, 20  # points
TALLEST_CAPTION, LEADING = 110, 1.2
TITLE_ONLY = 5  # among python-pptx's layouts
EMU = 12_700  # in a point


def pptx(scenes: list[Scene]) -> bytes:
    with needed("PowerPoint"):
        from pptx import Presentation

    deck = Presentation()
    deck.slide_width, deck.slide_height = _emu(WIDTH, HEIGHT)
    deck.core_properties.title = ", ".join(scene.title for scene in scenes)
    deck.core_properties.author = deck.core_properties.last_modified_by = ""
    deck.core_properties.comments = ""
    column = (WIDTH - 2 * MARGIN) / len(scenes)
    size, height = _type_size([step.caption for s in scenes for step in s.steps], column - 15)
    bare = [without_captions(scene) for scene in scenes]
    for index, picture in enumerate(export.frames(bare, "a PowerPoint file", "slide")):
        slide = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY if height else TITLE_ONLY + 1])
        steps = [scene.steps[min(index, len(scene.steps) - 1)] for scene in scenes]
        for place, step in enumerate(steps if height else ()):
            box = slide.shapes.add_textbox(0, 0, 0, 0) if place else slide.shapes.title
            corner = MARGIN + place * column, MARGIN / 2
            box.left, box.top, box.width, box.height = _emu(*corner, column, height)
            _write(box.text_frame, step, size)
        room = HEIGHT - height - 1.5 * MARGIN
        scale = min((WIDTH - 2 * MARGIN) / picture.width, room / picture.height)
        wide, tall = scale * picture.width, scale * picture.height
        frame = _emu((WIDTH - wide) / 2, MARGIN / 2 + height + (room - tall) / 2, wide, tall)
        shape = slide.shapes.add_picture(io.BytesIO(export.png(picture, 2 * scale)), *frame)
        about = " ".join(panel.about or panel.title for s in scenes for panel in s.panels)
        shape._element.nvPicPr.cNvPr.set("descr", about)
    file = io.BytesIO()
    deck.save(file)
    return file.getvalue()


def _emu(*points: float) -> list[Any]:
    return [round(EMU * length) for length in points]


def _type_size(captions: list[str], width: float) -> tuple[int, float]:
    """The largest in which the longest caption fits, and the height that it needs."""
    longest = max(text_width(caption, 1) for caption in captions)
    for size in range(24, 10, -1):
        height = ceil(longest * size / width) * size * LEADING
        if height <= TALLEST_CAPTION:
            break
    return size, height + 8 if longest else 0


def _write(frame: Any, step: Step, size: int) -> None:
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
