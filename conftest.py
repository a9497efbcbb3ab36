"""Settings for every test, the notebooks included."""

import gc
from collections.abc import Iterator

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collectstart(collector: pytest.Collector) -> None:
    """A display's text has a digest of its steps. Its HTML has coordinates, which may vary."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


@pytest.fixture(autouse=True)
def no_callbacks_from_the_collector() -> Iterator[None]:
    """Hypothesis leaves one behind, and stopping a runaway in the middle of it is an error."""
    callbacks, gc.callbacks[:] = list(gc.callbacks), []
    yield
    gc.callbacks[:] = callbacks
