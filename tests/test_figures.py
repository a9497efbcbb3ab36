"""Stills as SVG, PDF and PNG, and movies as GIF."""

import io
import sys
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import pytest
from PIL import Image, ImageChops, ImageColor, ImageSequence, ImageStat
from pypdf import PdfReader

import graphgames as gg
from graphgames.animation import drawing
from graphgames.animation.drawing import paint, theme
from graphgames.animation.drawing.poster import Poster, swatch
from tests.support import ALGORITHMS, LECTURE, MARKUP, captions, random_problems, scene, shown


@pytest.fixture(scope="module")
def movie():
    return gg.animate(gg.articulation_points, gg.graph(LECTURE))


def text_of(pdf):
    return "".join(page.extract_text() for page in PdfReader(pdf).pages)


def test_a_pdf_is_one_page_of_vectors_with_its_caption_as_text(movie, tmp_path):
    movie[32].save(tmp_path / "a.pdf")
    (page,) = PdfReader(tmp_path / "a.pdf").pages
    assert not page.images
    assert "".join(movie[32].caption.split()) in "".join(page.extract_text().split())
    movie[32].save(tmp_path / "b.pdf")
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


@pytest.mark.filterwarnings("ignore:No font on this machine")
def test_markup_in_names_is_kept_as_typed_in_each_format(tmp_path):
    names = [*MARKUP, r"\frac{", r"a\$b"]
    still = gg.show(nx.path_graph(names))
    for ending in ("svg", "pdf", "png"):
        still.save(tmp_path / f"still.{ending}")
    assert {*names} <= {*ElementTree.parse(tmp_path / "still.svg").getroot().itertext()}
    assert all(name in text_of(tmp_path / "still.pdf") for name in names if name != "東京")


def test_a_character_that_no_font_has_is_warned_of(monkeypatch, tmp_path):
    monkeypatch.setattr(paint, "_family_with", lambda character: "")
    with pytest.warns(UserWarning, match='every character of "ሀ".*save as .svg'):
        gg.show(gg.graph("ሀ-B")).save(tmp_path / "still.png")


def test_the_users_own_chart_style_changes_nothing(movie, tmp_path):
    import matplotlib

    movie[5].save(tmp_path / "a.pdf")
    with matplotlib.rc_context({"savefig.bbox": "tight", "figure.facecolor": "black"}):
        movie[5].save(tmp_path / "b.pdf")
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


def test_a_slice_has_just_those_steps_each_as_it_was(movie):
    for cut in (slice(10, 20), slice(None, None, 7), slice(-3, None)):
        part = movie[cut]
        assert captions(part) == captions(movie)[cut]
        for i, step in enumerate(range(len(movie))[cut]):
            assert shown(part, "right", i) == shown(movie, "right", step)
    for cut, words in ((slice(5, 5), "no steps"), (slice(None, None, -1), "backwards")):
        with pytest.raises(gg.InputError, match=words):
            movie[cut]


def test_a_gif_has_a_frame_for_each_step_in_the_themes_colours(movie, tmp_path, capsys):
    movie[28:34].save(tmp_path / "a.gif")
    assert "frame 1 of 6" in capsys.readouterr().err
    with Image.open(tmp_path / "a.gif") as gif:
        frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]
    assert len(frames) == 6
    for frame in frames:
        commonest = [colour for _, colour in sorted(frame.getcolors(), reverse=True)[:2]]
        for found, name in zip(commonest, ("paper", "finished"), strict=True):
            assert found == pytest.approx(ImageColor.getrgb(theme.light(name)), abs=3)


def test_what_cannot_be_saved_says_what_can(movie, tmp_path, monkeypatch):
    with pytest.raises(gg.InputError, match=r"movie\[step\]"):
        movie.save(tmp_path / "a.png")
    with pytest.raises(gg.InputError, match=r"at most 1,000.*movie\[:100\]"):
        gg.animate(gg.all_queens, 7).save(tmp_path / "a.gif")
    monkeypatch.delattr(drawing, "paint")
    monkeypatch.setitem(sys.modules, "graphgames.animation.drawing.paint", None)
    with pytest.raises(gg.InputError, match="import matplotlib"):
        movie[0].save(tmp_path / "a.pdf")
    assert not list(tmp_path.iterdir())


def in_grey(meaning):
    layers = [layer.moved(36 + 29j) for layer in swatch(meaning)]
    return paint.pixels(Poster(72, 58, layers, ""), 1).convert("L")


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ALGORITHMS, ids=lambda algorithm: algorithm.__name__)
def test_any_two_states_of_a_shape_differ_in_grey(algorithm):
    """By a quarter of the way from black to white, over at least 40 pixels of their samples."""
    legend = random_problems(algorithm)[0].run.scene.legend
    assert legend
    for a, b in combinations(legend, 2):
        changed = ImageChops.difference(in_grey(a), in_grey(b)).point(lambda level: level > 64)
        assert ImageStat.Stat(changed).sum[0] >= 40, (a, b)


def test_a_charts_points_stand_where_its_axis_says(tmp_path):
    panel = scene(gg.course.assignment_cost(largest=7)).panels[0]
    height = {s.text: s.at.imag for s in panel.back if s.kind == "tick"}
    line = next(s for s in panel.back if s.kind == "series-3")  # n!, for n = 3 to 7
    found = [float(point.split()[1]) for point in line.path[1:].split("L")]
    counts = [10 ** ((y - height["1"]) / (height["10"] - height["1"])) for y in found]
    assert counts == pytest.approx([6, 24, 120, 720, 5040], rel=0.01)
    gg.course.dfs_cost().save(tmp_path / "chart.png")
    assert Image.open(io.BytesIO((tmp_path / "chart.png").read_bytes())).width > 1900
