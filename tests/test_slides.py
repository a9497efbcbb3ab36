"""A movie as PDF pages and as PowerPoint, whole or in part."""

import io
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from pptx import Presentation
from pypdf import PdfReader

import graphgames as gg
from tests.support import needs


@pytest.fixture(scope="module")
def movie():
    return gg.animate(gg.alphabeta, gg.GameTree([[3, 12], [2, 4], [14, 1]]))


def squeezed(text):
    return re.sub(r"\W", "", text)


@pytest.mark.slow
def test_a_pdf_has_a_page_of_one_size_for_each_step(movie, tmp_path):
    movie.save(tmp_path / "run.pdf")
    pages = PdfReader(tmp_path / "run.pdf").pages
    assert len(pages) == len(movie) and len({tuple(page.mediabox) for page in pages}) == 1
    heights = set()
    for step, page in enumerate(pages):
        assert squeezed(movie[step].caption) in squeezed(page.extract_text())
        page.extract_text(
            visitor_text=lambda text, cm, tm, *_: (
                heights.add(round(cm[5] + tm[5])) if text.strip() == movie.panels[0] else None
            )
        )
    assert len(heights) == 1


@pytest.mark.slow
def test_slides_have_captions_as_text_and_pictures_that_stay_put(movie, tmp_path):
    movie[2:7].save(tmp_path / "run.pptx")
    deck = Presentation(tmp_path / "run.pptx")
    assert [s.shapes.title.text for s in deck.slides] == [movie[i].caption for i in range(2, 7)]
    [(left, top, width, height)] = {
        (p.left, p.top, p.width, p.height)
        for s in deck.slides
        for p in s.shapes
        if p.shape_type == 13
    }
    title = deck.slides[0].shapes.title
    assert top >= title.top + title.height and left >= 0
    assert left + width <= deck.slide_width and top + height <= deck.slide_height


def test_a_comparison_has_a_caption_for_each_run(tmp_path):
    graph = gg.graph("A-B A-C")
    gg.compare(gg.animate(gg.dfs, graph), gg.animate(gg.bfs, graph))[:2].save(tmp_path / "a.pptx")
    for slide in Presentation(tmp_path / "a.pptx").slides:
        assert sum(shape.has_text_frame for shape in slide.shapes) == 2


@pytest.mark.slow
def test_the_caption_the_legend_and_other_panels_can_be_left_out(tmp_path):
    movie = gg.animate(gg.bfs, gg.graph("A-B A-C C-D"))
    meaning = movie._scenes[0].legend[0].text

    def text(picture, **options):
        picture.save(tmp_path / "a.pdf", **options)
        return squeezed(PdfReader(tmp_path / "a.pdf").pages[0].extract_text())

    for picture in movie[3], movie[3:5]:
        caption = squeezed(movie[3].caption)
        assert caption in text(picture) and caption not in text(picture, caption=False)
        assert squeezed(meaning) in text(picture, caption=False)
        assert squeezed(meaning) not in text(picture, caption=False, legend=False)
        bare = text(picture, caption=False, legend=False, panel=movie.panels[0].lower())
        assert movie.panels[0] in bare and squeezed(movie.panels[1]) not in bare
    movie[:2].save(tmp_path / "a.pptx", caption=False)
    assert [len(slide.shapes) for slide in Presentation(tmp_path / "a.pptx").slides] == [1, 1]
    with pytest.raises(gg.InputError, match=f'Choose "{movie.panels[0]}"'):
        movie.save(tmp_path / "a.pdf", panel="Chart")


@pytest.mark.slow
def test_the_manuals_beamer_overlay_compiles(movie, tmp_path):
    has_beamer = shutil.which("kpsewhich") and subprocess.call(["kpsewhich", "beamer.cls"]) == 0
    needs(has_beamer, "beamer")
    manual = (Path(__file__).parents[1] / "docs" / "figures.md").read_text("utf-8")
    (tmp_path / "talk.tex").write_text(re.search(r"```latex\n(.*?)```", manual, re.S)[1])
    movie[:4].save(tmp_path / "run.pdf")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "talk.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "Output written" in log and "Overfull" not in log, log[-2000:]
    pages = PdfReader(tmp_path / "talk.pdf").pages
    assert len(pages) == 4
    assert all(squeezed(movie[i].caption) in squeezed(pages[i].extract_text()) for i in range(4))


def test_the_master_and_every_layout_are_centred_on_slides_of_16_by_9(movie, tmp_path):
    movie[:1].save(tmp_path / "a.pptx")
    deck = Presentation(tmp_path / "a.pptx")
    assert deck.slide_width * 9 == deck.slide_height * 16
    assert "4x3" not in deck.element.xml
    for layout in deck.slide_master, *deck.slide_layouts:
        left = min(shape.left for shape in layout.shapes)
        right = max(shape.left + shape.width for shape in layout.shapes)
        assert left + right == pytest.approx(deck.slide_width, rel=0.01)
        assert max(shape.top + shape.height for shape in layout.shapes) <= deck.slide_height


def test_a_small_board_fills_the_height_of_its_slide(tmp_path):
    options = {"caption": False, "legend": False, "panel": "Board"}
    gg.animate(gg.queens, 4)[-1:].save(tmp_path / "a.pptx", **options)
    deck = Presentation(tmp_path / "a.pptx")
    [picture] = deck.slides[0].shapes
    assert (picture.width, picture.height) == (deck.slide_width, deck.slide_height)
    image = Image.open(io.BytesIO(picture.image.blob)).convert("L")
    left, top, right, bottom = image.point(lambda grey: 255 * (grey < 128)).getbbox()
    assert min(right - left, bottom - top) > 0.6 * image.height


def words_of(page):
    """Return each piece of text, with its place and size on a slide that is 960 points wide."""
    found, zoom = [], 960 / float(page.mediabox.width)

    def note(text, cm, tm, _font, size):
        if text.strip():
            found.append(
                (text.strip(), zoom * (cm[4] + tm[4]), zoom * (cm[5] + tm[5]), zoom * size)
            )

    page.extract_text(visitor_text=note)
    return found


@pytest.mark.slow
def test_the_stack_and_the_legend_can_be_read_across_a_room(tmp_path):
    gg.animate(gg.dfs, gg.graph("A-B B-C C-D D-E E-F F-A"))[-3:].save(tmp_path / "a.pdf")
    words = words_of(PdfReader(tmp_path / "a.pdf").pages[0])
    for wanted in "stack:", "tree edge":
        assert min(size for text, *_, size in words if wanted in text) >= 16


@pytest.mark.slow
def test_the_words_of_a_crowded_comparison_stay_on_the_page(tmp_path):
    graph = gg.graph("Aberdeen-Birmingham Birmingham-Cambridge Cambridge-Aberdeen Cambridge-Dover")
    runs = [gg.animate(search, graph, start) for search in (gg.dfs, gg.bfs) for start in graph]
    gg.compare(*runs)[-1:].save(tmp_path / "a.pdf")
    [page] = PdfReader(tmp_path / "a.pdf").pages
    assert all(0 < x < 960 and 0 < y < 540 for _, x, y, _ in words_of(page))
