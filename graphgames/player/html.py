"""The player as HTML: a still, and the script that replaces it wherever scripts may run."""

import base64
import gzip
import json
import re
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader

from graphgames.drawing.poster import poster
from graphgames.drawing.scene import Scene
from graphgames.player.payload import payload, theme_css

_TEMPLATES = Environment(loader=PackageLoader("graphgames.player"), autoescape=True)
_STYLES = ("player", "controls", "panel", "side", "quiz", "sizes")
_SHARED_MODULES = (
    "dom",
    "camera",
    "panel",
    "side",
    "drawing",
    "reel",
    "controls",
    "cursor",
    "quiz",
    "keys",
    "player",
)


@cache
def script(entry: str) -> str:
    """The script's modules and then `entry`, joined into one that needs no other file."""
    static = files("graphgames.player") / "static"
    css = theme_css() + "".join((static / f"{name}.css").read_text("utf-8") for name in _STYLES)
    css = re.sub(r"\s+", " ", css)
    parts = [f"const PLAYER_CSS = {json.dumps(css)};"]
    for module in (*_SHARED_MODULES, entry):
        code = (static / f"{module}.js").read_text("utf-8")
        parts.append(re.sub(r"^import .*\n|^export (?!default)", "", code, flags=re.MULTILINE))
    return "\n".join(parts)


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(**values)


def image(svg: str, description: str) -> str:
    """An <img>, since an untrusted notebook blanks an inline <svg>."""
    data = base64.b64encode(svg.encode()).decode()
    return render("image.html", data=data, description=description)


def embed(scenes: list[Scene], fill: bool = False) -> str:
    """For a notebook's output, or with `fill` for a page of its own."""
    last = max(len(scene.steps) for scene in scenes) - 1
    shown = scenes[0].cover % (last + 1)
    description = " ".join(
        scene.steps[min(shown, len(scene.steps) - 1)].caption for scene in scenes
    )
    packed = gzip.compress(payload(scenes).encode(), compresslevel=4, mtime=0)
    return render(
        "embed.html",
        still=image(poster(scenes, shown, themed=True), description),
        plays=last > 0 or bool(scenes[0].hovers and not scenes[0].actions),
        fill=fill,
        script=script("embed"),
        packed=base64.b64encode(packed).decode(),
    )


def page(scenes: list[Scene]) -> str:
    """A whole page that asks the network for nothing."""
    title = " and ".join(scene.title for scene in scenes)
    return render("page.html", title=title, player=embed(scenes, fill=True))
