"""Scenes as the JSON that the player's script reads."""

import json
from itertools import chain
from typing import Any

from graphgames.animation.drawing import svg
from graphgames.animation.drawing.scene import (
    Key,
    Meaning,
    Panel,
    Question,
    Scene,
    Text,
    joint_legend,
)
from graphgames.animation.drawing.swatches import SWATCH_BOX, swatch
from graphgames.animation.player.code import panel_lines
from graphgames.animation.recording.calls import Place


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
    """Convert one scene. To save space, keys become numbers and each step becomes a short list."""
    asked = scene.questions.values()
    lit = dict.fromkeys(
        chain(*[step.lit for step in scene.steps], *scene.hovers.values(), *(q.lit for q in asked))
    )
    changed = chain.from_iterable(step.changes for step in scene.steps)
    keys = dict.fromkeys(
        chain(changed, lit, scene.hovers, scene.actions, *(q.clicks for q in asked))
    )
    numbers = {key: number for number, key in enumerate(keys)}
    number_of = numbers.__getitem__
    code = panel_lines(scene.sources)
    rows = {(line.file, line.number): row for row, line in enumerate(code)}
    places = _number_places(scene)
    return {
        "title": scene.title,
        "panels": [_panel(panel, numbers, list(lit)) for panel in scene.panels],
        "steps": [
            [
                step.reason,
                step.verdict,
                _pairs(step.changes, numbers) if step.changes else (),
                [*map(number_of, step.lit)],
                "key moment" if step.moment is True else step.moment or 0,
                places[step.place],
            ]
            for step in scene.steps
        ],
        "places": [
            [rows.get((place.file, place.line), -1), place.call, place.loops, places[place.below]]
            for place in places
            if place
        ],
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


def _first_seen(meaning: Meaning, scene: Scene) -> int:
    """Return the step from which Predict shows a legend entry, or -1 if it never does.

    Shown sooner, the entry would give away what is to come.
    """
    if not meaning.state:
        return -1 if meaning.kind in scene.spoilers else 0
    kind = "bud" if meaning.kind == "fold" else meaning.kind
    for index, step in enumerate(scene.steps if scene.questions else ()):
        for key, value in step.changes.items():
            if key[0] == kind and meaning.state in (value, "*"):
                return index
    return 0


def _number_places(scene: Scene) -> dict[Place | None, int]:
    """Give a number to each stack entry that any step shows. None is -1."""
    numbers: dict[Place | None, int] = {None: -1}
    for step in scene.steps:
        place = step.place
        while place and place not in numbers:
            numbers[place] = len(numbers) - 1
            place = place.below
    return numbers


def _panel(panel: Panel, numbers: dict[Key, int], lit: list[Key]) -> dict[str, Any]:
    box = panel.box
    has_text = any(isinstance(shape, Text) for shape in chain(panel.front, panel.back))
    home = sum(next(iter(panel.nodes.values()), box._replace(bottom=box.top)).corners) / 2
    spots = {numbers[key]: svg.live_markup(panel.spotlight(key), numbers) for key in lit}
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
        "typeSize": panel.type_size if has_text else 0,
        "cuts": panel.cuts,
        "home": [round(home.real, 1), round(home.imag, 1)],
        "box": [round(side, 1) for side in (box.left, box.top, box.width, box.height)],
        "back": svg.live_markup(panel.back, numbers),
        "front": svg.live_markup(panel.front, numbers),
        "spots": {number: markup for number, markup in spots.items() if markup},
    }
