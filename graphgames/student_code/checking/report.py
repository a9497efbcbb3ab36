"""What `check` and the exercises give back."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from graphgames.animation.drawing.scene import Scene
from graphgames.animation.player import html
from graphgames.animation.player.movie import Movie
from graphgames.student_code.checking.requirements import RequirementResult
from graphgames.support.errors import InputError

HEADINGS = {
    "passed": "Passed.",
    "narrower": "Right, for a different problem.",
    "failed": "Not yet.",
    "not started": "Not started.",
    "could not call": "Could not call.",
    "inconclusive": "Inconclusive.",
}


class Report:
    """The result of a check, which is true if its verdict is "passed".

    `requirements` has the parts of the score. After a failure, `args` is the smallest failing
    input that was found.
    """

    def __init__(
        self,
        verdict: str,
        message: str,
        facts: Sequence[tuple[str, str]] = (),
        scenes: Sequence[Scene] = (),
        replay: Callable[..., Movie] | None = None,
        notes: Sequence[str] = (),
    ) -> None:
        self.verdict, self._message, self._facts = verdict, message, list(facts)
        self._scenes, self._replay, self._notes = list(scenes), replay, list(notes)
        self._has_movie, self._says_form = True, False
        self._missed = ""  # the requirement that the message and the pictures are about
        self._is_guessed = False  # whether the verdict rests on a guess at the function's form
        self._may_be_borrowed = False  # whether it calls networkx, perhaps to do the whole job
        self._was_cut_short = False  # by the clock, so that another run may score differently
        self.requirements: list[RequirementResult] = []
        self.form = ""
        self.args: tuple[Any, ...] | None = None
        self.expected: Any = None
        self.got: Any = None

    def __bool__(self) -> bool:
        return self.verdict == "passed"

    @property
    def score(self) -> float:
        """Return the sum of the shares of the requirements that were met."""
        if not self.requirements:
            return float(bool(self))
        return round(float(sum(each.share for each in self.requirements if each.met)), 2)

    def animate(self) -> Movie:
        """Return a movie of the function on the failing input."""
        if self._replay is None:
            raise InputError(
                "There is no failing input to animate. Use gg.animate on one of your own."
            )
        return self._replay()

    def as_dict(self) -> dict[str, Any]:
        """Return plain data, which can be saved as JSON."""
        return {
            "verdict": self.verdict,
            "score": self.score,
            "requirements": [each._asdict() for each in self.requirements],
            "message": self._message,
            "form": self.form,
            "details": dict(self._facts),
            "notes": list(self._notes),
        }

    def _remarks(self) -> list[str]:
        notes = [f"Note: {note}" for note in self._notes]
        return [self.form, *notes] if self._says_form else notes

    def _rows(self) -> list[tuple[str, RequirementResult, str]]:
        """List each requirement to show, with its state and any reason not yet given."""
        if self.verdict not in ("passed", "narrower", "failed"):
            return []
        rows = []
        for each in self.requirements:
            is_waiting = not each.why or each.why.startswith("This counts only")
            state = "Met" if each.met else "Not counted" if is_waiting else "Missed"
            is_said = each.why == self._message or (is_waiting and not self.requirements[0].met)
            rows.append((state, each, "" if is_said else each.why))
        return rows

    def __repr__(self) -> str:
        facts = (label + (":\n" if "\n" in text else ": ") + text for label, text in self._facts)
        lines = [*facts, *self._remarks()]
        if not self and (rows := self._rows()):
            lines.append(f"Score: {self.score:.0%}")
            for state, each, why in rows:
                lines.append(f"  {state:11} {each.share:4.0%}  {each.name}. {why}".rstrip())
        return "\n".join([f"{HEADINGS[self.verdict]} {self._message}", *(f"  {x}" for x in lines)])

    def _repr_html_(self) -> str:
        return self._html(is_open=False)

    def _html(self, is_open: bool) -> str:
        """Write the report as HTML. `is_open` says whether the movie is on view at once."""
        movie = ""
        if self._replay and self._has_movie:
            with suppress(InputError):  # it cannot be recorded, as the message has said
                movie = self._replay(brief_run=True)._repr_html_()
        return html.render(
            "report.html",
            verdict=self.verdict,
            heading=HEADINGS[self.verdict],
            message=self._message,
            rows=self._rows(),
            score=self.score,
            missed=self._missed,
            # Two pictures have the two answers as their captions.
            facts=self._facts[:1] if len(self._scenes) > 1 else self._facts,
            remarks=self._remarks(),
            picture=html.embed(self._scenes) if self._scenes else "",
            movie=movie,
            is_open=is_open,
        )
