"""The cost matrix, with a letter for each worker and a number for each job."""

from collections.abc import Sequence
from string import ascii_lowercase

from graphgames.algorithms import assignment
from graphgames.animation.drawing.scene import Panel
from graphgames.animation.story.step_log import StepLog
from graphgames.animation.story.views.grid import GridView
from graphgames.support.errors import InputError

LETTERS = ascii_lowercase  # the workers' names


def pair(worker: int, job: int) -> str:
    return f"{LETTERS[worker]}→{job}"


def plan(jobs: Sequence[int | None]) -> list[str]:
    """Return the pair of each worker who has a job, in the workers' order."""
    return [pair(worker, job) for worker, job in enumerate(jobs) if job is not None]


def transposed(costs: assignment.Costs) -> assignment.Costs:
    return [list(column) for column in zip(*costs, strict=True)]


class MatrixView(GridView):
    """The cost matrix, with a letter for each worker and a number for each job."""

    def __init__(self, log: StepLog, costs: assignment.Costs) -> None:
        if (size := max(len(costs), len(costs[0]))) > len(LETTERS):
            raise InputError(
                f"A picture holds at most {len(LETTERS)} jobs or workers, but this matrix has "
                f"{size}. Call gg.assign(...) directly for the result."
            )
        jobs = [str(job) for job in range(len(costs[0]))]
        super().__init__(log, LETTERS[: len(costs)], jobs, costs)

    def costs_panel(self) -> Panel:
        return self.panel("Costs", "Worker", "job")
