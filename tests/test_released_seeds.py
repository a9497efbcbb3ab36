"""A seed gives the problems and the answers that it gave in the release."""

import json
from pathlib import Path

import pytest

from tests.released.papers import problems

PINS = sorted((Path(__file__).parent / "released" / "seeds").glob("*.json"))


def test_every_released_algorithm_is_pinned():
    assert len(PINS) >= 25


@pytest.mark.parametrize("pin", PINS, ids=lambda pin: pin.stem)
def test_a_seed_gives_the_released_problems(pin):
    for seed, released in json.loads(pin.read_text("utf-8")).items():
        assert problems(pin.stem, int(seed)) == released
