"""The player as HTML: a still, and the script that replaces it wherever scripts may run."""

import base64
import gzip
import hashlib
import json
import re
from functools import cache
from importlib.resources import files
from typing import Any

from graphgames.animation.drawing import svg
from graphgames.animation.drawing.layers import Poster
from graphgames.animation.drawing.poster import poster
from graphgames.animation.drawing.scene import Scene
from graphgames.animation.drawing.styles import player_css
from graphgames.animation.player.payload import payload
from graphgames.support.limits import gc_paused

_STYLES = ("player", "timeline", "screens")  # a later sheet overrides an earlier one


@cache
def script() -> str:
    """Join the JavaScript modules into one function, which returns `replaceStill` and `render`.

    A function can give its own text, which is how the Save button writes a page with no Python.
    """
    static = files("graphgames.animation.player") / "static"
    css = player_css() + "".join((static / f"{name}.css").read_text("utf-8") for name in _STYLES)
    css = re.sub(r"\s+", " ", css)
    page_css = re.sub(r"\s+", " ", (static / "page.css").read_text("utf-8"))
    constants = {"PLAYER_CSS": css, "PAGE_CSS": page_css, "BLANK_PAGE": render("page.html")}
    parts = [f"const {k} = {json.dumps(v)};".replace("<", r"\x3c") for k, v in constants.items()]
    for module in sorted(file.name for file in static.iterdir() if file.name.endswith(".js")):
        code = (static / module).read_text("utf-8")
        parts.append(re.sub(r"^import .*\n|^export |^ +", "", code, flags=re.MULTILINE))
    return "\n".join(["function graphgames() {", *parts, "return { replaceStill, render };\n}"])


@cache
def _templates() -> Any:
    from jinja2 import Environment, PackageLoader

    return Environment(loader=PackageLoader("graphgames.animation.player"), autoescape=True)


def render(template: str, **values: object) -> str:
    return str(_templates().get_template(template).render(**values))


def image(picture: Poster, themed: bool = True) -> str:
    """Return a poster as an <img>, since an untrusted notebook blanks an inline <svg>."""
    data = base64.b64encode(svg.file(picture, themed).encode(errors="replace")).decode()
    return render("image.html", data=data, description=picture.description)


@gc_paused()
def embed(scenes: list[Scene], fill: bool = False) -> str:
    """Return a still, and the script that replaces it with a player wherever scripts may run.

    It is sized for a notebook's output, or with `fill` for a page of its own.
    """
    last = max(len(scene.steps) for scene in scenes) - 1
    shown = scenes[0].cover % (last + 1)
    packed = gzip.compress(payload(scenes).encode(), compresslevel=4, mtime=0)
    return render(
        "embed.html",
        still=image(poster(scenes, shown)),
        plays=last > 0 or bool(scenes[0].hovers and not scenes[0].actions),
        fill=fill,
        id=hashlib.sha256(packed).hexdigest()[:16],
        script=script(),
        packed=base64.b64encode(packed).decode(),
    )


def page(scenes: list[Scene]) -> str:
    """Return a whole page, which needs no network."""
    title = " and ".join(scene.title for scene in scenes)
    return render("page.html", title=title, player=embed(scenes, fill=True))
