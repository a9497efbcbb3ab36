"""Measuring an algorithm's work, in a way that is the same in every version of Python."""

from collections.abc import Callable
from typing import Any

from graphgames.animation.recording.recorder import Recorder


def statements_run(function: Callable[..., Any], start: Callable[[], Any]) -> int:
    """Count the statements that the function and its helpers run when `start` calls it."""
    counter = _Counter()
    Recorder(function).run(start, counter)
    return counter.statements


class _Counter:
    """A watcher that counts statements, and ignores everything else."""

    statements = 0

    def follows(self, *_: Any) -> bool:
        return True

    def ran(self, *_: Any) -> None:
        self.statements += 1

    def _ignore(self, *_: Any) -> None:
        pass

    called = reaching = returned = yielded = caught = _ignore
