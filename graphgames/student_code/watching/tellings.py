"""One run as up to three scenes: by its picture, line by line, and as its calls."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from graphgames.animation.drawing.scene import Key, Panel, Question, Scene, Step
from graphgames.student_code.watching.picture import MOST_GLANCES, Picture


def scene(
    told: Scene,
    picture: Picture | None,
    calls: Picture,
    lines_told: int | None,
    predict: bool,
    said: Sequence[int] | None = None,
    set_up: int = 0,
) -> Scene:
    """`told` has a step for each line that was recorded, which is every line up to `lines_told`.

    If its comments have `said` some of those steps, they alone are the main telling. Its first
    picture is that of the step `set_up`.
    """
    last = len(told.steps) - 1
    lines = list(range(last + 1)) if lines_told is None else [*range(lines_told), last]
    main = picture or calls
    kept = _worth_a_step(main, last)  # before drawing, since a folded tree adds changes
    panels = main.panels()
    line_by_line = "Each step is one line of it."
    by_line = _Telling(told, main, panels, lines, line_by_line).scene()
    if lines_told is not None:
        cut = f"Only its first {lines_told - 1:,} lines are told one by one."
        by_line.steps[-1].reason = f"{cut} {by_line.steps[-1].reason}"
    other = None
    if picture and (call_panels := calls.panels()):
        other = "Calls", _Telling(told, calls, call_panels, lines, line_by_line).scene()
    if said is not None:
        how = "" if said else "None of its comments is reached."
        spoken = _Spoken(told, main, panels, [set_up, *said, last], how).scene()
        return replace(spoken, other=other, closer=by_line)
    if lines_told is None and (predict or not picture or len(kept) <= 2):
        return replace(by_line, other=other)
    how = "Each step shows in the picture. For every line, press Lines."
    return replace(_Telling(told, main, panels, kept, how).scene(), other=other, closer=by_line)


def _worth_a_step(picture: Picture, last: int) -> list[int]:
    with_glances = picture.glances_are_steps and picture.glances <= MOST_GLANCES
    steps = zip(picture.times, picture.log.steps, strict=True)
    return sorted({0, last, *(time for time, step in steps if step.changes or with_glances)})


class _Telling:
    """Some of the recorded lines, each with what the picture and the variables are by then."""

    def __init__(
        self, told: Scene, picture: Picture, panels: list[Panel], times: Sequence[int], how: str
    ) -> None:
        self.told, self.picture, self.panels = told, picture, panels
        self.times, self.how = times, how
        self.drawn = dict(zip(picture.times, picture.log.steps, strict=True))

    def scene(self) -> Scene:
        steps, done, changes = [], 0, dict(self.picture.first)
        for time in self.times:
            for passed in range(done, time + 1):
                changes |= self._changes(passed)
            steps.append(self._step(time, changes))
            done, changes = time + 1, {}
        steps[0].reason = f"{steps[0].reason} {self.how}".strip()
        own = self.picture.log.scene(self.told.title, self.panels, self.picture.legend())
        reached: dict[Key, int] = {}
        for index, step in enumerate(steps):
            for key, state in step.changes.items():
                if state and key[0] in ("node", "bud"):
                    reached.setdefault(key, index)
        return replace(
            self.told,
            panels=self.panels,
            steps=steps,
            legend=own.legend if self.panels else [],
            links=own.links,
            hovers=own.hovers,
            questions=self._questions(),
            events=list(dict.fromkeys(reached.values())),
            times=self.times,
        )

    def _changes(self, time: int) -> dict[Key, str]:
        readouts, changes = self.told.readouts, self.told.steps[time].changes
        changes = {key: text for key, text in changes.items() if key in readouts}
        for key, value in self.drawn[time].changes.items() if time in self.drawn else ():
            changes[key] = self._renumbered(value) if key[0] == "step" and value else value
        return changes

    def _renumbered(self, link: str) -> str:
        """A link holds the number of a step in the picture's own log."""
        time = self.picture.times[min(int(link), len(self.picture.times) - 1)]
        return str(bisect_left(self.times, time))

    def _step(self, time: int, changes: dict[Key, str]) -> Step:
        line = self.told.steps[time]
        if not (drawn := self.drawn.get(time)):
            return replace(line, changes=changes)
        is_last = time == len(self.told.steps) - 1
        if drawn.reason and (is_last or self.picture.speaks_for_itself):
            reason, verdict = drawn.reason, drawn.verdict
        else:
            reason = f"{drawn.reason} {line.reason}".strip()
            verdict = f"{line.verdict} {drawn.verdict}".strip()
        return Step(reason, verdict, changes, drawn.lit, drawn.moment or line.moment, line.place)

    def _questions(self) -> dict[int, Question]:
        places = {time: index for index, time in enumerate(self.times)}
        return {
            places[time]: replace(question, shown=places[time] - 1)
            for time, question in self.told.questions.items()
            if time in places
        }


class _Spoken(_Telling):
    """The picture adds no words. A comment's step comes just after that of its own line."""

    def _step(self, time: int, changes: dict[Key, str]) -> Step:
        if time == self.times[0]:
            return replace(self.told.steps[0], changes=changes)
        drawn = self.drawn.get(time) or self.drawn.get(time - 1)
        is_last = time == len(self.told.steps) - 1
        lit = drawn.lit if drawn and not is_last else ()
        return replace(self.told.steps[time], changes=changes, lit=lit)
