"""Every picture of the course, in JupyterLab on a laptop and in Present on two projectors."""

import shutil

import nbformat
import pytest
from playwright.sync_api import expect

import graphgames as gg
from tests.browser.lab import ROOT
from tests.browser.looking import BIG_PROJECTOR, LAPTOP, LOOK, PROJECTOR, faults, faults_in_present


def at_each_end(lab, cell):
    """Take each slider to both ends, and wait until the kernel has answered."""
    for handle in cell.locator(".noUi-handle").all():
        for key in ("Home", "End"):
            handle.press(key)
            lab.page.evaluate(
                """async () => {
                    const pause = () => new Promise(go => setTimeout(go, 150));
                    await pause();
                    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                    await kernel.requestExecute({ code: "", silent: true }).done;
                    await pause();
                }"""
            )
            yield f"{handle.get_attribute('aria-label')} = {handle.get_attribute('aria-valuenow')}"


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_after_run_all_every_picture_plays_and_can_be_read(lab, path):
    shutil.copy(path, lab.folder)
    complaints = []
    lab.page.on("console", lambda m: m.type == "error" and complaints.append(m.text))
    lab.open(path.name)
    lab.run_all()
    stored = nbformat.read(path, 4).cells
    pictures = [i for i, cell in enumerate(stored) if "gg-player" in str(cell.get("outputs"))]
    assert pictures
    for index in pictures:
        player = lab.cell(index).locator(".player:visible").first
        player.wait_for()
        complaints += [f"cell {index}, {fault}" for fault in faults(player)]
        for end in at_each_end(lab, lab.cell(index)):
            complaints += [f"cell {index}, {end}, {fault}" for fault in faults(player)]
            complaints += lab.cell(index).get_by_role("alert").all_inner_texts()
    for screen, theme in ((BIG_PROJECTOR, "Light"), (PROJECTOR, "Dark")):
        lab.theme(theme)
        lab.page.set_viewport_size(screen.viewport)
        for index in pictures:
            found = faults_in_present(lab.cell(index).locator(".player:visible").first, screen)
            complaints += [f"cell {index}, Present at {screen.width}, {fault}" for fault in found]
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
