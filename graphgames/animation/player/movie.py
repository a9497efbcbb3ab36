"""The movies and stills that `animate`, `compare` and `show` return."""

import hashlib
import operator
import os
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Any, overload

from graphgames.animation.drawing.chart import Chart
from graphgames.animation.drawing.poster import poster
from graphgames.animation.drawing.scene import Scene
from graphgames.animation.player import export, html
from graphgames.animation.player.export import ordered_panels, pptx, save, trimmed
from graphgames.animation.recording.recorder import Outcome
from graphgames.animation.story.story import Story
from graphgames.animation.story.table import Table, Trace
from graphgames.animation.story.topic import course_topics
from graphgames.support.errors import InputError
from graphgames.support.limits import gc_paused
from graphgames.support.text import brief, count, glimpse, listed


class Picture:
    """Scenes that show in the player."""

    def __init__(self, scenes: list[Scene]) -> None:
        self._scenes = scenes

    def _repr_html_(self) -> str:
        return html.embed(self._scenes)

    @gc_paused()
    def _digest(self) -> str:
        """Return a hash of the steps. It leaves out coordinates, which differ between platforms."""
        others = [other for scene in self._scenes for other in scene.others().values()]
        steps = [step for scene in [*self._scenes, *others] for step in scene.steps]
        written = cache(brief)  # the same few keys come again and again
        parts = [text for step in steps for text in (step.reason, step.verdict)]
        parts += [text for s in steps if s.place for text in (s.place.call, s.place.loops)]
        parts += [value for step in steps for value in step.changes.values()]
        parts += map(written, [key for step in steps for key in (*step.changes, (), *step.lit)])
        for question in (q for scene in self._scenes for q in scene.questions.values()):
            parts += [question.prompt, question.answer]
        return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:10]


class Still(Picture):
    """One step of a movie, or a picture of a graph."""

    @property
    def caption(self) -> str:
        return "\n".join(scene.steps[0].caption for scene in self._scenes)

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        caption: bool = True,
        legend: bool = True,
        panel: str | int | None = None,
    ) -> None:
        """Save as .svg, .pdf or .png. `panel` keeps just the picture with that title."""
        scenes = trimmed(self._scenes, caption, legend, panel)
        save(path, "a still", export.still_formats(lambda: poster(scenes, 0)))

    def __repr__(self) -> str:
        return f"<still {self._digest()}: {self.caption}>"


class Movie(Picture):
    """A recorded run, or several side by side. `movie[i]` is a still of step i, counted from 0."""

    def __init__(
        self,
        scenes: list[Scene],
        outcomes: list[Outcome],
        trace: Trace | None = None,
        steps: range | None = None,
    ) -> None:
        """For a slice, `steps` says which of the whole run's steps it has."""
        super().__init__(scenes)
        self._outcomes, self._trace = outcomes, trace
        self._steps = steps or range(len(self))

    @property
    def result(self) -> Any:
        """What the function returned, or None if it did not. A comparison gives a tuple."""
        results = tuple(outcome.result for outcome in self._outcomes)
        return results[0] if len(results) == 1 else results

    @property
    def error(self) -> BaseException | None:
        """What the function raised."""
        return next((o.error for o in self._outcomes if o.error is not None), None)

    @property
    def finished(self) -> bool:
        """Whether the function returned, rather than raising or being stopped at a limit."""
        return self.error is None and not any(outcome.stopped for outcome in self._outcomes)

    @property
    def panels(self) -> list[str]:
        """The titles of its pictures, with the main one first."""
        return [panel.title for scene in self._scenes for panel in ordered_panels(scene)]

    def table(self) -> Table:
        """Return the trace that a student would write by hand. It displays in a notebook.

        Its `rows` are dicts from headings to text. A slice gives the rows of its own steps.
        """
        if self._trace and (table := self._trace.table(self._steps)):
            return table
        if len(self._scenes) > 1:
            cause = "A comparison has no table, so call table() on each of its movies."
        else:
            cause = f"This movie of {self._scenes[0].title} has no table."
        stories: Any = {name: topic.story for name, topic in course_topics().items()}
        names = [n for n in stories if stories[n].table_layout is not Story.table_layout]
        raise InputError(
            f"{cause} Only these algorithms of the course have one: "
            f"{listed(sorted(names), len(names))}."
        )

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        caption: bool = True,
        legend: bool = True,
        panel: str | int | None = None,
    ) -> None:
        """Save as .html, .gif, .pdf or .pptx. `panel` keeps just the picture with that title.

        The .html file plays with no network. A .pdf or a .pptx has a page for each step.
        """
        scenes = trimmed(self._scenes, caption, legend, panel)
        formats: dict[str, Callable[[], str | bytes]] = {
            ".html": lambda: html.page(scenes),
            ".gif": lambda: export.gif(scenes),
            ".pdf": lambda: export.pdf_pages(scenes),
            ".pptx": lambda: pptx(scenes),
        }
        save(path, "a movie", formats, "For a picture of one step, save movie[step].")

    def __len__(self) -> int:
        return max(len(scene.steps) for scene in self._scenes)

    @overload
    def __getitem__(self, index: int) -> Still: ...
    @overload
    def __getitem__(self, index: slice) -> "Movie": ...
    def __getitem__(self, index: int | slice) -> "Still | Movie":
        if isinstance(index, slice):
            steps = range(len(self))[index]
            if not steps or steps.step < 0:
                raise InputError(
                    f"That slice {'runs backwards' if steps else 'has no steps'}. This movie's "
                    f"steps are 0 to {len(self) - 1}: write movie[first:last + 1]."
                )
            scenes = [scene.excerpt(steps) for scene in self._scenes]
            return Movie(scenes, self._outcomes, self._trace, self._steps[index])
        index = operator.index(index)
        if not -len(self) <= index < len(self):
            raise IndexError(
                f"There is no step {index}: this movie's steps are 0 to {len(self) - 1}."
            )
        index %= len(self)
        return Still([scene.still(index) for scene in self._scenes])

    def __repr__(self) -> str:
        runs = (
            f"{scene.title}: {count(len(scene.steps), 'step')}, {_ending(scene, outcome)}"
            for scene, outcome in zip(self._scenes, self._outcomes, strict=True)
        )
        return f"<movie {self._digest()} of {'; '.join(runs)}>"


def _ending(scene: Scene, outcome: Outcome) -> str:
    if scene.predict:
        return f"{count(len(scene.questions), 'question')}, not started"
    if outcome.error is not None:
        return f"raised {type(outcome.error).__name__}"
    return "stopped unfinished" if outcome.stopped else f"result {brief(outcome.result)}"


class Figure(Still):
    """A chart. Its text gives the numbers behind the lines."""

    def __init__(self, chart: Chart) -> None:
        super().__init__([chart.scene()])
        self._chart = chart

    def __repr__(self) -> str:
        return self._chart.text()


def compare(*movies: Movie) -> Movie:
    """Play the movies side by side under one set of controls, reaching their nodes in step."""
    for number, movie in enumerate(movies, 1):
        if not isinstance(movie, Movie):
            raise InputError(
                f"Argument {number} of compare is {glimpse(movie)}, not a movie. "
                "Make each with gg.animate(function, graph)."
            )
    if len(movies) < 2:
        raise InputError("compare needs two movies or more, as in gg.compare(first, second).")
    return Movie(
        synchronise(_headed([scene for movie in movies for scene in movie._scenes])),
        [outcome for movie in movies for outcome in movie._outcomes],
    )


def _headed(scenes: list[Scene]) -> list[Scene]:
    """Tell runs of one function apart by the arguments that differ, or else by a number."""
    titles = []
    for scene in scenes:
        alike = [other.arguments for other in scenes if other.title == scene.title]
        own = [
            f"{name}={text}"
            for name, text in scene.arguments.items()
            if any(other.get(name) != text for other in alike)
        ]
        titles.append(", ".join([scene.title, *own]))
    return [
        replace(scene, title=title if titles.count(title) == 1 else f"{title}, run {number}")
        for number, (scene, title) in enumerate(zip(scenes, titles, strict=True), 1)
    ]


def synchronise(scenes: list[Scene]) -> list[Scene]:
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
        times=(),
    ).without_lines()
