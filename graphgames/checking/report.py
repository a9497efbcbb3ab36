"""What `check` and the exercises give back."""

from collections.abc import Callable, Sequence
from typing import Any

from graphgames.drawing.scene import Scene
from graphgames.player import html
from graphgames.player.movie import Movie
from graphgames.support.errors import InputError

HEADINGS = {"passed": "Passed.", "failed": "Not yet.", "waiting": "Not started."}


class Report:
    """True if it passed. After a failure, `args` is the smallest failing input that was found."""

    def __init__(
        self,
        outcome: str,
        message: str,
        facts: Sequence[tuple[str, str]] = (),
        scenes: Sequence[Scene] = (),
        replay: Callable[..., Movie] | None = None,
    ) -> None:
        self._outcome, self._message, self._facts = outcome, message, facts
        self._scenes, self._replay = list(scenes), replay
        self.args: tuple[Any, ...] | None = None
        self.expected: Any = None
        self.got: Any = None

    def __bool__(self) -> bool:
        return self._outcome == "passed"

    def animate(self) -> Movie:
        """A movie of the function on the failing input."""
        if self._replay is None:
            raise InputError(
                "There is no failing input to animate. Use gg.animate on one of your own."
            )
        return self._replay()

    def __repr__(self) -> str:
        lines = (f"  {label}: {text}" for label, text in self._facts)
        return "\n".join([f"{HEADINGS[self._outcome]} {self._message}", *lines])

    def _repr_html_(self) -> str:
        try:
            movie = self._replay(brief_run=True)._repr_html_() if self._replay else ""
        except InputError:  # it cannot be recorded, as the message has said
            movie = ""
        return html.render(
            "report.html",
            outcome=self._outcome,
            heading=HEADINGS[self._outcome],
            message=self._message,
            facts=self._facts[:1],  # the picture has the others
            picture=html.embed(self._scenes) if self._scenes else "",
            movie=movie,
        )
