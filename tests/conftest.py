"""Settings for every test."""

import gc
from collections.abc import Iterator

import pytest
from hypothesis import settings

from graphgames.games.engine import Clock

POSITIONS_A_SECOND = 10_000

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("quick", settings.get_profile("seeded"), max_examples=20)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_callbacks_from_the_collector() -> Iterator[None]:
    """Hypothesis leaves one behind, and stopping a runaway in the middle of it is an error."""
    callbacks, gc.callbacks[:] = list(gc.callbacks), []
    yield
    gc.callbacks[:] = callbacks


@pytest.fixture(autouse=True)
def no_help_from_the_clock(monkeypatch: pytest.MonkeyPatch) -> None:
    """Stop runaways by their lines or memory, and show no progress, however slow the machine is.

    A test of the clock sets its own limit, and runs code that can never finish.
    """
    monkeypatch.setattr("graphgames.support.limits.MOST_SECONDS", 600)
    monkeypatch.setattr("graphgames.support.output.QUIET_SECONDS", 600)


@pytest.fixture(autouse=True)
def an_engine_of_one_speed(monkeypatch: pytest.MonkeyPatch) -> None:
    """Measure the engine's time by the positions it has seen, so it always looks as far ahead."""
    check = Clock.check

    def check_by_positions(clock: Clock, positions: int) -> None:
        clock.began = -positions / POSITIONS_A_SECOND
        check(clock, positions)

    monkeypatch.setattr("graphgames.games.engine.perf_counter", lambda: 0)
    monkeypatch.setattr(Clock, "check", check_by_positions)
