"""What `check` and the exercises give back."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from graphgames.drawing.scene import Scene
from graphgames.player import html
from graphgames.player.movie import Movie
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
    """True if it passed. After a failure, `args` is the smallest failing input that was found."""

    def __init__(
        self,
        verdict: str,
        message: str,
        facts: Sequence[tuple[str, str]] = (),
        scenes: Sequence[Scene] = (),
        replay: Callable[..., Movie] | None = None,
        notes: Sequence[str] = (),
    ) -> None:
        self.verdict, self._message, self._facts = verdict, message, facts
        self._scenes, self._replay, self._notes = list(scenes), replay, list(notes)
        self._has_movie, self._says_form = True, False
        self._mistake = ""
        self.score = float(verdict == "passed")
        self.form = ""
        self.args: tuple[Any, ...] | None = None
        self.expected: Any = None
        self.got: Any = None

    def __bool__(self) -> bool:
        return self.verdict == "passed"

    def animate(self) -> Movie:
        """A movie of the function on the failing input."""
        if self._replay is None:
            raise InputError(
                "There is no failing input to animate. Use gg.animate on one of your own."
            )
        return self._replay()

    def as_dict(self) -> dict[str, Any]:
        """Plain data, which can be saved as JSON."""
        return {
            "verdict": self.verdict,
            "score": self.score,
            "message": self._message,
            "form": self.form,
            "details": dict(self._facts),
            "notes": list(self._notes),
        }

    def _lenient(self) -> "Report":
        if self.verdict != "narrower":
            return self
        passed = Report("passed", self._message, notes=self._notes)
        passed.form, passed._says_form = self.form, self._says_form
        return passed

    def _remarks(self) -> list[str]:
        notes = [f"Note: {note}" for note in self._notes]
        return [self.form, *notes] if self._says_form else notes

    def __repr__(self) -> str:
        facts = (label + (":\n" if "\n" in text else ": ") + text for label, text in self._facts)
        lines = (f"  {line}" for line in [*facts, *self._remarks()])
        return "\n".join([f"{HEADINGS[self.verdict]} {self._message}", *lines])

    def _repr_html_(self) -> str:
        return self._html(is_open=False)

    def _html(self, is_open: bool) -> str:
        """`is_open` says whether the movie is on view at once."""
        movie = ""
        if self._replay and self._has_movie:
            with suppress(InputError):  # it cannot be recorded, as the message has said
                movie = self._replay(brief_run=True)._repr_html_()
        return html.render(
            "report.html",
            verdict=self.verdict,
            heading=HEADINGS[self.verdict],
            message=self._message,
            facts=self._facts[:1] if self._scenes else self._facts,  # the picture has the others
            remarks=self._remarks(),
            picture=html.embed(self._scenes) if self._scenes else "",
            movie=movie,
            is_open=is_open,
        )
