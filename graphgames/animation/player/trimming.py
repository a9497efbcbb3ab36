"""Leaving parts of a picture out of a file."""

from dataclasses import replace

from graphgames.animation.drawing.scene import Panel, Scene
from graphgames.support.errors import InputError
from graphgames.support.text import glimpse, listed


def in_order(scene: Scene) -> list[Panel]:
    """Return a scene's panels, with the main one first."""
    return sorted(scene.panels, key=lambda panel: panel.place != "row")


def trimmed(
    scenes: list[Scene], caption: bool, legend: bool, panel: str | int | None
) -> list[Scene]:
    """Leave out the captions, the legend, or all but one panel, for a saved file.

    `panel` is a title, or an index into `Movie.panels`. Each scene keeps its panel of that title.
    """
    for label, value in ("caption", caption), ("legend", legend):
        if not isinstance(value, bool):
            raise InputError(f"{label} must be True or False, not {glimpse(value)}.")
    if panel is not None:
        title = _find_title(panel, [each.title for scene in scenes for each in in_order(scene)])
        scenes = [_keep_panel(title, s) for s in scenes if any(p.title == title for p in s.panels)]
    if not legend:
        scenes = [replace(scene, legend=[]) for scene in scenes]
    if not caption:
        scenes = [without_captions(scene) for scene in scenes]
    if caption and legend and panel is None:
        return scenes
    return [replace(scene, other=None, closer=None) for scene in scenes]


def without_captions(scene: Scene) -> Scene:
    return replace(scene, steps=[replace(step, reason="", verdict="") for step in scene.steps])


def _find_title(wanted: object, titles: list[str]) -> str:
    if type(wanted) is int and -len(titles) <= wanted < len(titles):
        return titles[wanted]
    for title in titles:
        if isinstance(wanted, str) and title.casefold() == wanted.casefold():
            return title
    choices = listed([f'"{title}"' for title in dict.fromkeys(titles)], last="or")
    fix = f"Choose {choices}." if titles else "It has no pictures, so leave panel= out."
    raise InputError(f"There is no panel {glimpse(wanted)}. {fix}")


def _keep_panel(title: str, scene: Scene) -> Scene:
    """Keep just one panel, and drop the legend entries that belong to the others."""
    panel = next(each for each in scene.panels if each.title == title)
    kinds = {shape.kind for shape in (*panel.back, *panel.front)}
    others = (each for each in scene.panels if each is not panel)
    elsewhere = {shape.kind for each in others for shape in (*each.back, *each.front)} - kinds
    legend = [meaning for meaning in scene.legend if meaning.kind not in elsewhere]
    return replace(scene, panels=[panel], legend=legend, readouts={})
