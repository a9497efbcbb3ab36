"""What marking one submission gives: a mark, or the reason why there is none yet."""

import errno
import os
from dataclasses import dataclass, field
from typing import Any

# The class page has these groups, besides one for each requirement.
DOES_NOTHING = "The function does nothing yet"
SYNTAX_ERROR = "The function has a syntax error"
NO_FUNCTION = "The function is missing"
OTHER_FAULT = "Other faults"

OUT_OF_TIME = "The clock stopped the check."
_SHORTAGES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.ENOMEM, errno.EMFILE, errno.EIO)


@dataclass
class Mark:
    """A report as plain data, with what the tables and the class page need to know besides."""

    verdict: str
    score: float
    message: str
    requirements: list[dict[str, Any]] = field(default_factory=list)
    details: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    form: str = ""
    # Why a person must look. The class page shows it, so it quotes nothing of the student's.
    review: list[str] = field(default_factory=list)
    group: str = ""  # its heading on the class page
    is_tried_again: bool = False  # by each run, since a missing module may have been installed


class NotMarkedYet(Exception):
    """The marking was stopped, perhaps by no fault of the student's. The next run tries again."""


def raise_if_the_machine_failed(error: object) -> None:
    """Raise NotMarkedYet if a student's code failed for want of memory, disk space or the like."""
    if isinstance(error, MemoryError):
        raise NotMarkedYet("The machine could not give it the memory that it asked for.")
    if isinstance(error, OSError) and error.errno in _SHORTAGES:
        raise NotMarkedYet(f"The machine failed: {os.strerror(error.errno)}.")
