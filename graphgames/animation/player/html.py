"""The player as HTML: a still, the script that replaces it, and the JSON that the script reads."""

import base64
import gzip
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from itertools import chain, count
from operator import attrgetter
from typing import Any

from graphgames.animation.drawing import svg
from graphgames.animation.drawing.poster import SWATCH_BOX, Poster, poster, swatch
from graphgames.animation.drawing.scene import (
    Key,
    LegendEntry,
    Panel,
    Question,
    Scene,
    Text,
    TreeData,
    joint_legend,
)
from graphgames.animation.drawing.svg import css_variables, player_css
from graphgames.animation.player.code import panel_lines
from graphgames.animation.recording.recorder import StackEntry
from graphgames.support.limits import gc_paused

_STYLES = ("player", "timeline", "screens")  # a later sheet overrides an earlier one
# Every output carries the script, so its imports, indents and whole-line comments are left out.
_NOT_NEEDED = re.compile(r"^import .*\n|^export |^ *(//.*|/\*\*(?s:.*?)\*/)\n|^ +", re.MULTILINE)


@cache
def script() -> str:
    """Join the JavaScript modules into one function, which returns the ways to start them.

    A function can give its own text, which is how the Save button writes a page with no Python.
    """
    static = files("graphgames.animation.player") / "static"

    def sheet(name: str) -> str:
        return (static / f"{name}.css").read_text("utf-8")

    sheets = {
        "PLAYER_CSS": player_css() + "".join(map(sheet, _STYLES)),
        "PAGE_CSS": sheet("page"),
        "LECTURE_CSS": f".gg-lecture,.gg-presenting{{{css_variables()}}}{sheet('lecture')}",
    }
    constants = {k: re.sub(r"(\s|/\*.*?\*/)+", " ", css, flags=re.S) for k, css in sheets.items()}
    constants["BLANK_PAGE"] = render("page.html")
    parts = [f"const {k} = {json.dumps(v)};".replace("<", r"\x3c") for k, v in constants.items()]
    for module in sorted(file.name for file in static.iterdir() if file.name.endswith(".js")):
        code = (static / module).read_text("utf-8")
        parts.append(_NOT_NEEDED.sub("", code))
    exports = "return { replaceStill, render, toggleLecture };"
    return "\n".join(["function graphgames() {", *parts, exports, "}"])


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
        is_still=last == 0,
        fill=fill,
        id=hashlib.sha256(packed).hexdigest()[:16],
        script=script(),
        packed=base64.b64encode(packed).decode(),
    )


def page(scenes: list[Scene]) -> str:
    """Return a whole page, which needs no network."""
    title = " and ".join(scene.title for scene in scenes)
    return render("page.html", title=title, player=embed(scenes, fill=True))


def payload(scenes: list[Scene]) -> str:
    """Return scenes as the JSON that the player's script reads."""
    data = {
        "timelines": [_timeline(scene) for scene in scenes],
        "legend": [
            [svg.markup(swatch(m)), m.text, _first_seen(m, scenes[0]), m.kind, m.state]
            for m in joint_legend(scenes)
        ],
        "swatchBox": SWATCH_BOX,
    }
    return json.dumps(data, separators=(",", ":"), check_circular=False)


def _timeline(scene: Scene) -> dict[str, Any]:
    """Convert one scene. Keys become numbers, and what many steps share is sent only once."""
    steps, asked = scene.steps, scene.questions.values()
    wordings, wording_of_each = _distinct(steps, "reason", "verdict", "lit", "moment")
    lit = dict.fromkeys(
        chain(*(lit for _, _, lit, _ in wordings), *scene.hovers.values(), *(q.lit for q in asked))
    )
    changes = [step.changes for step in steps]
    keys = chain(*changes, lit, scene.hovers, scene.actions, *(q.clicks for q in asked))
    numbers = dict(zip(dict.fromkeys(keys), count(), strict=False))
    code = panel_lines(scene.sources)
    rows = {(line.file, line.number): row for row, line in enumerate(code)}
    places = _number_places(scene)
    lines, line_of_each = _distinct(filter(None, places), "file", "line", "loops")
    calls, call_of_each = _distinct(filter(None, places), "call", "below")
    return {
        "title": scene.title,
        "panels": [_panel(panel, numbers, list(lit)) for panel in scene.panels],
        "wordings": [
            [
                reason,
                verdict,
                [numbers[k] for k in lit],
                "key moment" if moment is True else moment or 0,
            ]
            for reason, verdict, lit, moment in wordings
        ],
        "steps": {
            "wordings": wording_of_each,
            "changes": [_pairs(each, numbers) if each else () for each in changes],
            "places": [places[step.place] for step in steps],
        },
        "lines": [[rows.get((file, line), -1), loops] for file, line, loops in lines],
        "calls": [[call, places[below]] for call, below in calls],
        "places": {"lines": line_of_each, "calls": call_of_each},
        "code": [[line.indent, line.html] for line in code] if scene.has_code else None,
        "invitation": scene.invitation,
        "readouts": [[numbers[k], label] for k, label in scene.readouts.items() if k in numbers],
        "links": {
            numbers[key]: step if isinstance(step, int) else {"heldBy": numbers[step]}
            for key, step in scene.links.items()
            if key in numbers
        },
        "hovers": {numbers[key]: [numbers[k] for k in keys] for key, keys in scene.hovers.items()},
        "actions": [[numbers[key], *scene.keys.get(key, ("", ""))] for key in scene.actions],
        "questions": [_question(step, q, numbers) for step, q in scene.questions.items()],
        "spoilers": scene.spoilers,
        "predict": scene.predict,
        "others": {
            label: _timeline(other) | {"title": scene.title}
            for label, other in scene.others().items()
        },
        "times": scene.times,
    }


def _distinct(items: Iterable[object], *fields: str) -> tuple[list[Any], list[int]]:
    """Return the distinct values that these fields take, and the index of each item's value."""
    numbers: dict[Any, int] = defaultdict(count().__next__)
    indices = [*map(numbers.__getitem__, map(attrgetter(*fields), items))]
    return [*numbers], indices


def _pairs(changes: dict[Key, str], numbers: dict[Key, int]) -> list[int | str]:
    return [part for key, value in changes.items() for part in (numbers[key], value)]


def _question(step: int, question: Question, numbers: dict[Key, int]) -> dict[str, Any]:
    return {
        "step": step,
        "shown": question.shown,
        "prompt": question.prompt,
        "answer": question.answer,
        "choices": question.choices,
        "isNumeric": question.is_number,
        "isLetters": question.is_letters,
        "clicks": {numbers[key]: text for key, text in question.clicks.items()},
        "lit": [numbers[key] for key in question.lit],
        "notes": question.notes,
        "otherwise": question.otherwise,
        "why": question.why,
    }


def _first_seen(meaning: LegendEntry, scene: Scene) -> int:
    """Return the step from which Predict shows a legend entry, or -1 if it never does.

    Shown sooner, the entry would give away what is to come.
    """
    if not meaning.state:
        return -1 if meaning.kind in scene.spoilers else 0
    for index, step in enumerate(scene.steps if scene.questions else ()):
        for key, value in step.changes.items():
            if key[0] == meaning.kind and meaning.state in (value, "*"):
                return index
    return 0


def _number_places(scene: Scene) -> dict[StackEntry | None, int]:
    """Give a number to each stack entry that any step shows. None is -1."""
    numbers: dict[StackEntry | None, int] = {None: -1}
    for step in scene.steps:
        place = step.place
        while place and place not in numbers:
            numbers[place] = len(numbers) - 1
            place = place.below
    return numbers


def _panel(panel: Panel, numbers: dict[Key, int], lit: list[Key]) -> dict[str, Any]:
    box = panel.tree.box if panel.tree else panel.box
    has_text = any(isinstance(shape, Text) for shape in chain(panel.front, panel.back))
    home = sum(next(iter(panel.nodes.values()), box._replace(bottom=box.top)).corners) / 2
    lights = ((key, shapes) for key in lit if (shapes := [*panel.spotlight(key)]))
    spots = {numbers[key]: svg.live_markup(shapes, numbers) for key, shapes in lights}
    return {
        "title": panel.title,
        "hint": panel.hint,
        "about": panel.about,
        "parts": [
            [numbers[k], str(k[0]).split()[-1], text]
            for k, text in panel.parts.items()
            if k in numbers
        ],
        "place": panel.place,
        "isEditable": panel.is_editable,
        "cells": panel.cells,
        "typeSize": panel.type_size if has_text or panel.tree else 0,
        "cuts": panel.cuts,
        "home": [round(home.real, 1), round(home.imag, 1)],
        "box": [round(side, 1) for side in (box.left, box.top, box.width, box.height)],
        "back": svg.live_markup(panel.back, numbers),
        "front": svg.live_markup(panel.front, numbers),
        "spots": {number: markup for number, markup in spots.items() if markup},
        "tree": panel.tree and _tree(panel.tree, numbers),
    }


def _tree(tree: TreeData, numbers: dict[Key, int]) -> dict[str, Any]:
    """Convert a tree. A piece's keys are numbered by their place among a node's own."""
    parts = "bud", "note", "window", "star"
    own: dict[Key, int] = {(part, 0): place for place, part in enumerate([*parts, "fold"])}
    return {
        "box": [tree.box.left, tree.box.top, tree.box.width, tree.box.height],
        "focus": numbers.get(tree.focus, -1),
        "nodes": tree.nodes,
        "hasLetteredBoards": tree.has_lettered_boards,
        "keys": [[numbers.get((part, i), -1) for i in range(len(tree.nodes))] for part in parts],
        "pieces": [svg.live_markup(shapes, own) for shapes in tree.pieces()],
        "drop": tree.drop,
        "bands": tree.bands,
        "margin": tree.margin,
    }
