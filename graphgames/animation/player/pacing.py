"""Keeping runs in step by what happens in them, such as the nth node being reached."""

from dataclasses import replace
from itertools import pairwise

from graphgames.animation.drawing.scene import Scene


def in_step(scenes: list[Scene]) -> list[Scene]:
    """Pad runs so that they keep pace by their events, such as reaching the nth node.

    A run that comes to an event sooner waits just before it, until all the runs are there.
    """
    shared = min(len(scene.events) for scene in scenes)
    if len({tuple(scene.events[:shared]) for scene in scenes}) == 1:
        return scenes
    shown: list[list[int]] = [[] for _ in scenes]
    stretches = (pairwise([0, *scene.events[:shared]]) for scene in scenes)
    for spans in zip(*stretches, strict=True):
        longest = max(end - start for start, end in spans)
        for steps, (start, end) in zip(shown, spans, strict=True):
            steps += [min(start + i, max(end - 1, 0)) for i in range(longest)]
    for steps, scene in zip(shown, scenes, strict=True):
        steps += range(scene.events[shared - 1], len(scene.steps))
    return [_with_steps(scene, steps) for scene, steps in zip(scenes, shown, strict=True)]


def _with_steps(scene: Scene, indices: list[int]) -> Scene:
    """Return a scene of these steps, in which a repeated index holds its step for longer."""
    first: dict[int, int] = {}
    for new, old in enumerate(indices):
        first.setdefault(old, new)
    holders = {link for link in scene.links.values() if not isinstance(link, int)}
    steps = []
    for new, old in enumerate(indices):
        step = scene.steps[old]
        if first[old] != new:
            steps.append(replace(step, changes={}, moment=False))
            continue
        held = ((key, text) for key, text in step.changes.items() if key in holders and text)
        moved = {key: str(first.get(int(text), new)) for key, text in held}
        steps.append(replace(step, changes=step.changes | moved))
    other = None
    if scene.other and not scene.times:
        other = scene.other[0], _with_steps(scene.other[1], indices)
    return replace(
        scene,
        steps=steps,
        events=[first[event] for event in scene.events],
        links={key: first[to] if isinstance(to, int) else to for key, to in scene.links.items()},
        questions={},
        other=other,
        closer=None,
        times=(),
    )
