"""Any plan of the least cost will do, and so will that cost alone."""

from math import isclose
from typing import Any

from graphgames.checking.answers import choices, number_and_list, require
from graphgames.checking.canvas import Canvas
from graphgames.inputs.kinds import Case
from graphgames.support.text import brief
from graphgames.topics.assignment.matrix import MatrixView


def any_cheapest_plan(case: Case, expected: Any, got: Any) -> None:
    costs, (cost, jobs) = case["costs"], number_and_list(got, "cost", "jobs")
    if jobs is not None:
        jobs = choices(jobs, "a job for each worker")
        complaint = f"{brief(jobs)} does not give each worker a different job, counted from 0."
        is_each_its_own = len(set(jobs)) == len(jobs) == len(costs)
        require(is_each_its_own and set(jobs) <= set(range(len(costs[0]))), complaint)
        total = sum(row[job] for row, job in zip(costs, jobs, strict=True))
        require(cost is None or isclose(cost, total), f"Its jobs cost {total}, not {cost}.")
        cost = total
    complaint = f"It gives {brief(cost)}, but the least cost is {expected.cost}."
    require(isclose(cost, expected.cost), complaint)


def draw_plan(canvas: Canvas) -> None:
    matrix = MatrixView(canvas.log, canvas.case["costs"])
    if canvas.has_answer:
        _, jobs = number_and_list(canvas.answer, "cost", "jobs")
        for worker, job in enumerate(choices(jobs or (), "")):
            matrix.cell(worker, job).mark("chosen")
    canvas.panels = [matrix.costs_panel()]
