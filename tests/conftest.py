"""Settings for every test."""

import gc
from collections.abc import Iterator

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_callbacks_from_the_collector() -> Iterator[None]:
    """Hypothesis leaves one behind, and stopping a runaway in the middle of it is an error."""
    callbacks, gc.callbacks[:] = list(gc.callbacks), []
    yield
    gc.callbacks[:] = callbacks
