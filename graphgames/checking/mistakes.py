"""A name for a failure, which is the same for programs that go wrong in the same way."""

import re
from typing import Any

from graphgames.checking.trial import Failure

RUNAWAY = "a runaway"
_PARTICULARS = re.compile(r"“.*?”|[\[({].*[\])}]|\b[A-Z]\b|[-−]?[\d.]*\d|[^a-zA-Z]")


def mistake_of(failure: Failure) -> str:
    """The smallest failing input and the complaint, each without its names."""
    attempt = failure.attempt
    if attempt.stopped or isinstance(attempt.error, RecursionError):
        return RUNAWAY
    if failure.has_changed:
        return "a changed argument"
    shape = _shape(next(iter(failure.case.values())))
    if attempt.error:
        return f"{type(attempt.error).__name__} on {shape}"
    return f"{_PARTICULARS.sub('', failure.complaint)} on {shape}"


def _shape(value: Any) -> str:
    if not isinstance(value, dict):
        return str(len(value)) if isinstance(value, list | tuple | str) else ""
    rows = (row for row in value.values() if isinstance(row, list | dict))
    return str(sorted(map(len, rows)))
