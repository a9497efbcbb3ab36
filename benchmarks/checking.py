"""How long a passing check takes, for the course's own code pasted into a cell."""

from collections.abc import Iterator
from functools import partial
from statistics import median

import graphgames as gg
from benchmarks.measure import Row, fastest
from graphgames.animation.story.topic import course_topics
from tests.support import copy_of


def rows() -> Iterator[Row]:
    # The engine cannot be pasted into a cell.
    names = [topic.name for topic in course_topics().values() if topic.function is not gg.best_move]
    checks = [partial(gg.check, copy_of(name), getattr(gg, name)) for name in names]
    assert all(check() for check in checks)
    times = dict(zip(names, fastest(*checks, rounds=2), strict=True))
    slowest = max(times, key=times.__getitem__)
    yield Row(
        "A passing `check`, the median algorithm", median(times.values()), "one second", 1000, 1
    )
    yield Row(f"The slowest, `{slowest}`", times[slowest], "one second", 1000, 1.2)
