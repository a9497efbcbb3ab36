"""What marking one submission gives: a mark, or the reason why there is none yet."""

from dataclasses import dataclass, field
from typing import Any

# The class page has these groups, besides one for each requirement.
DOES_NOTHING = "The function does nothing yet"
SYNTAX_ERROR = "The function has a syntax error"
NO_FUNCTION = "The function is missing"
OTHER_FAULT = "Other faults"

OUT_OF_TIME = "The clock stopped the check."


@dataclass
class Mark:
    """A check's report as plain data, with what the tables and the class page also need."""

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
