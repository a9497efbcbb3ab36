"""What is wrong with the look of a player, on each screen that the course is made for."""

from pathlib import Path
from typing import NamedTuple

LOOK = Path(__file__).with_name("look.js").read_text("utf-8").rstrip().removesuffix(";")


class Screen(NamedTuple):
    """Its size, and the least sizes of type on it, in pixels."""

    width: int
    height: int
    label: int
    code: int
    caption: int

    @property
    def viewport(self):
        return {"width": self.width, "height": self.height}


LAPTOP = Screen(1366, 768, 13, 13, 16)
PROJECTOR = Screen(1024, 768, 18, 20, 24)
BIG_PROJECTOR = Screen(1920, 1080, 26, 28, 34)
OUTPUT_AREA = {"width": 930, "height": 616}  # what JupyterLab leaves a picture on the laptop

_AT_THREE_STEPS = f"""async (player, screen) => {{
    const look = {LOOK};
    const settled = () => new Promise(go => requestAnimationFrame(() => setTimeout(go)));
    const found = [], scrub = player.querySelector(".scrub input"), last = Number(scrub?.max ?? 0);
    const note = when => found.push(...look(player, screen).map(fault => when + ": " + fault));
    await settled();
    const predict = player.querySelector("[aria-pressed=true][aria-label^=Predict]");
    if (predict) {{
        note("predicting");
        predict.click();
    }}
    for (const step of new Set([0, Math.floor(last / 2), last])) {{
        if (scrub) {{
            scrub.value = step;
            scrub.dispatchEvent(new Event("input"));
            const counter = player.querySelector(".counter").textContent;
            if (counter !== `${{step}} / ${{last}}`) found.push("stuck at " + counter);
        }}
        await settled();
        note(`step ${{step}}`);
    }}
    return found;
}}"""


def faults(player, screen=LAPTOP):
    """At its first, middle and last step."""
    player.locator(".caption").first.wait_for(state="attached")  # an empty player has no faults
    return player.evaluate(_AT_THREE_STEPS, screen._asdict())


def faults_in_present(player, screen):
    """The page must be of the screen's size."""
    player.get_by_role("button", name="Present").click()
    player.page.wait_for_function("document.fullscreenElement")
    found = faults(player, screen)
    player.page.keyboard.press("Escape")
    player.page.wait_for_function("!document.fullscreenElement")
    return found
