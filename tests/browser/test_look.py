"""Every picture of the course, on a laptop and in Present on two projectors.

Each notebook's pictures are put on a page of the size that JupyterLab gives them. A few notebooks,
which between them have each kind of control, are also run in JupyterLab itself.
"""

import json
import shutil

import ipywidgets
import nbformat
import pytest
from playwright.sync_api import expect

import graphgames as gg
from graphgames.animation.player import html
from graphgames.animation.widgets.live import LiveWidget
from tests.browser.looking import (
    BIG_PROJECTOR,
    LAPTOP,
    LOOK,
    OUTPUT_AREA,
    PROJECTOR,
    faults,
    faults_in_present,
)
from tests.notebooks import NOTEBOOKS, code_of, run

LIVE = [path for path in NOTEBOOKS if path.stem[:2] in ("04", "09", "10", "13")]
# A widget's picture is drawn by the real script. A box of a text editor's height stands in for its
# controls, and a constant for its kernel.
WIDGET = """<div class="jp-WindowedPanel-outer" style="height: 100vh">
<div class="gg-live" style="display: flex; flex-direction: column">
<div style="height: 110px"></div><div></div><script>{{
    const state = {state}, el = document.currentScript.previousElementSibling;
    graphgames().render({{ el, model: {{ get: (name) => state[name], on() {{}}, send() {{}} }} }});
}}</script></div></div>"""


def as_html(value):
    if isinstance(value, LiveWidget):
        state = {"content": value._screen.content, "twin": "none"}
        return WIDGET.format(state=json.dumps(state).replace("<", r"\u003c"))
    shown = value._repr_html_() if hasattr(value, "_repr_html_") else ""
    return shown.replace(f"({html.script()})", "graphgames")  # one copy serves the whole page


def settings_of(widget):
    if isinstance(widget, ipywidgets.IntSlider):
        values = range(widget.min, widget.max + 1, widget.step)
        return [("value", n) for n in [*values[:: 1 + len(values) // 12], widget.max]]
    if isinstance(widget, ipywidgets.Checkbox):
        return [("value", not widget.value), ("value", widget.value)]
    return [("index", i) for i in range(len(getattr(widget, "options", ())))]


def at_the_sliders_ends(explorer):
    """Take each control across its range, which must work, and yield the pictures at the ends."""
    for widget in explorer.children[0].children:
        for trait, value in settings_of(widget):
            setattr(widget, trait, value)
            assert "alert" not in explorer.children[1].value, (explorer, widget)
            if isinstance(widget, ipywidgets.IntSlider) and value in (widget.min, widget.max):
                yield f"{widget.description} = {value}", as_html(explorer)


def cells_with_pictures(path):
    cells = nbformat.read(path, 4).cells
    return [i for i, cell in enumerate(cells) if "gg-player" in str(cell.get("outputs"))]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_control_works_and_every_picture_can_be_read(page, path, tmp_path):
    cells = code_of(path)
    values = {f"code cell {i}": value for i, value in enumerate(run(cells).values, 1)}
    outputs = {place: as_html(value) for place, value in values.items()}
    pictures = {place: output for place, output in outputs.items() if "graphgames()" in output}
    explorers = {place: value for place, value in values.items() if hasattr(value, "inputs")}
    assert len(pictures) == len(cells_with_pictures(path)) > 0
    assert len(explorers) == "".join(cells).count("gg.explore(")
    ends = {
        f"{place}, {setting}": picture
        for place, explorer in explorers.items()
        for setting, picture in at_the_sliders_ends(explorer)
    }
    body = "".join(f'<div title="{place}">{p}</div>' for place, p in (pictures | ends).items())
    head = f'<!DOCTYPE html><meta charset="utf-8"><script>{html.script()}</script>'
    (tmp_path / "page.html").write_text(f"{head}<body>{body}", "utf-8")

    def player(place):
        return page.locator(f'[title="{place}"] .player:visible').first

    complaints = []
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("console", lambda m: m.type == "error" and complaints.append(m.text))
    page.set_viewport_size(OUTPUT_AREA)
    page.goto((tmp_path / "page.html").as_uri())
    for place in pictures | ends:
        complaints += [f"{place}, {fault}" for fault in faults(player(place))]
    for screen, scheme in ((BIG_PROJECTOR, "light"), (PROJECTOR, "dark")):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(screen.viewport)
        for place in pictures:
            found = faults_in_present(player(place), screen)
            complaints += [f"{place}, Present at {screen.width}, {fault}" for fault in found]
    assert not complaints, "\n".join(complaints)


@pytest.mark.parametrize("path", LIVE, ids=lambda path: path.stem)
def test_after_run_all_in_jupyterlab_every_picture_plays_and_can_be_read(lab, path):
    shutil.copy(path, lab.folder)
    complaints = []
    lab.page.on("console", lambda m: m.type == "error" and complaints.append(m.text))
    lab.open(path.name)
    lab.run_all()

    def player(index):
        return lab.cell(index).locator(".player:visible").first

    for index in cells_with_pictures(path):
        complaints += [f"cell {index}, {fault}" for fault in faults(player(index))]
        assert player(index).bounding_box()["width"] >= OUTPUT_AREA["width"] - 16  # its margins
    lab.theme("Dark")
    lab.page.set_viewport_size(PROJECTOR.viewport)
    for index in cells_with_pictures(path):
        found = faults_in_present(player(index), PROJECTOR)
        complaints += [f"cell {index}, Present, {fault}" for fault in found]
    lab.theme("Light")
    expect(lab.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    assert not complaints, "\n".join(complaints)


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (
            "b.setAttribute('y', a.getAttribute('y')); b.setAttribute('x', a.getAttribute('x'))",
            "overlaps",
        ),
        ("a.setAttribute('y', 9000)", "clipped"),
        ("p.style.setProperty('--caption-size', '15px')", "caption is 15.0 px"),
        ("p.style.setProperty('--code-size', '12px')", "line is 12.0 px"),
        ("a.style.fontSize = '2px'", "px high"),
        ("edge.setAttribute('d', `M${x - 99} ${y}L${x + 99} ${y}`)", "crosses a node"),
        ("p.querySelector('.title').style.width = '9px'", "clipped"),
    ],
)
def test_each_kind_of_fault_is_noticed(play, damage, fault):
    player = play(gg.animate(gg.dfs, gg.graph("A-B B-C")))
    assert not faults(player)
    player.evaluate(
        """p => {
            const [a, b] = p.querySelectorAll(".view text.name"), edge = p.querySelector(".edge");
            const [x, y] = ["x", "y"].map(name => Number(a.getAttribute(name)));"""
        + f"{damage} }}"
    )
    assert fault in " ".join(player.evaluate(LOOK, LAPTOP._asdict()))
