"""Make the manual's pictures and outputs again, by running its examples in JupyterLab.

    python -m tools.manual_pictures                   every page
    python -m tools.manual_pictures docs/player.md    just the pages that you name

A picture is a screenshot of its example's output at the last step, unless a table below says
otherwise. It also stores that output's text, by which a test notices that it is out of date.
"""

import io
import re
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image, PngImagePlugin
from playwright.sync_api import sync_playwright

from tests.browser.lab import Lab, launch, serve
from tests.browser.lecturing import Clicker
from tests.support import write_notebook
from tools.manual import PAGES, PICTURES, ROOT, blocks_of, run_page

# Animations that are shown at another step.
STEPS = {"first-search": 11, "player": 7, "own-table": 7, "prim": 4, "own-graph": 19}
# Pictures that are taken after a click on a control.
CLICKS = {"predict": "First question", "play": "Show values"}
# Pictures of a file that the page's examples have written, with the height to show.
FILES = {
    "class-page": ("marks/class.html", 1010),
    "feedback": ("marks/students/uses_a_stack.html", 975),
    "paper": ("practice.html", 745),
    "key": ("practice-key.html", 718),
    "site": ("public/lecture.html", 970),
    "saved-step": ("step.png", None),
    "saved-graph": ("graph.png", None),
}
# Slides of a lecture, as the notebook, the section and the presses of the clicker from there.
SLIDES = {
    "lecture": ("04_articulation_points.ipynb", "The whole network", 33),
    "slide-by-hand": ("03_depth_first_search.ipynb", "By hand", 1),
    "slide-text": ("03_depth_first_search.ipynb", "The idea", 1),
    "slide-animation": ("03_depth_first_search.ipynb", "A larger cave", 14),
}
SCREEN = {"width": 1366, "height": 1100}
PROJECTOR = {"width": 1280, "height": 720}
SETTLE = 600  # milliseconds for a fade to end, or for a widget to answer


def save(name: str, png: bytes, text: str = "") -> None:
    """Save a picture with few colours, which makes it a third of the size."""
    image = Image.open(io.BytesIO(png)).convert("RGB")
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Description", text)
    image = image.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    image.save(PICTURES / f"{name}.png", pnginfo=notes, optimize=True)


def shoot_cell(lab: Lab, index: int, name: str) -> bytes:
    output = lab.cell(index).locator(".jp-OutputArea-output:visible:not(.jp-RenderedText)").first
    output.wait_for()
    lab.page.wait_for_timeout(SETTLE)
    if name in CLICKS:
        output.get_by_text(CLICKS[name], exact=True).click()
    elif (scrub := output.locator(".scrub input:visible")).count():
        scrub.fill(str(STEPS.get(name, scrub.get_attribute("max"))))
    lab.page.evaluate("document.activeElement.blur()")
    lab.page.mouse.move(0, 0)
    lab.page.wait_for_timeout(SETTLE)
    return output.screenshot()


def shoot_file(lab: Lab, file: Path, height: int | None) -> bytes:
    if height is None:
        figure = Image.open(file)
        figure.thumbnail((930, 480))
        figure.save(file)
        return file.read_bytes()
    with lab.page.context.browser.new_page(viewport={"width": 960, "height": height}) as tab:
        tab.goto(file.as_uri())
        tab.wait_for_timeout(SETTLE)
        return tab.screenshot()


def shoot_slide(lab: Lab, notebook: str, section: str, presses: int) -> bytes:
    shutil.copy(ROOT / "notebooks" / notebook, lab.folder)
    lab.page.set_viewport_size(PROJECTOR)
    lab.open(notebook)
    lab.run_all()
    lab.page.locator(".jp-Cell").last.locator(".jp-MarkdownOutput p").last.wait_for(
        state="attached"
    )
    clicker = Clicker(lab.page)
    clicker.start()
    clicker.go_to(section)
    for _ in range(presses):
        clicker.press("PageDown")
    lab.page.mouse.move(0, 0)
    lab.page.wait_for_timeout(SETTLE)
    png = lab.page.screenshot()
    lab.page.keyboard.press("Escape")
    lab.command("docmanager:save")  # or the browser asks before it leaves the page
    lab.page.set_viewport_size(SCREEN)
    return png


def remake(page: Path, lab: Lab) -> None:
    """Rewrite the outputs on one page, and take its pictures."""
    folder = Path(tempfile.mkdtemp(dir=lab.folder))
    outputs = run_page(page, folder)
    text = page.read_text("utf-8")
    for block, output in outputs.items():
        if block.output:
            start = f"{block.code}```\n\n```text\n"
            text = text.replace(start + block.output, start + output)
    page.write_text(text, "utf-8")

    examples = [block for block in blocks_of(page) if block.is_example]
    shown = [block for block in outputs if block.picture and block.picture not in FILES]
    if shown:
        write_notebook(folder / "page.ipynb", *(block.code for block in examples))
        lab.open(f"{folder.name}/page.ipynb")
        lab.run_all()
        for block in shown:
            png = shoot_cell(lab, examples.index(block), block.picture)
            save(block.picture, png, outputs[block])
        lab.command("docmanager:save")
    for name in re.findall(r"pictures/(\S+)\.png", text):
        if name in FILES:
            save(name, shoot_file(lab, folder / FILES[name][0], FILES[name][1]))
        elif name in SLIDES:
            save(name, shoot_slide(lab, *SLIDES[name]))


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as top,
        serve(Path(top)) as server,
        sync_playwright() as playwright,
    ):
        lab = Lab(launch(playwright).new_page(viewport=SCREEN), server)
        lab.page.set_default_timeout(120_000)
        for page in [Path(name).resolve() for name in sys.argv[1:]] or PAGES:
            print(page.relative_to(ROOT), flush=True)
            remake(page, lab)
