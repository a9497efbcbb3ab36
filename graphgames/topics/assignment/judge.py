"""Judging an assignment, for which any plan of the least cost will do, and so will that cost."""

from collections.abc import Iterator
from dataclasses import replace
from math import factorial
from typing import Any

from graphgames.animation.story.judge import Answer, AnswerForm, Judge, Method, Requirement
from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.answers import Canvas, a_number, choices, is_same, require
from graphgames.support.text import brief
from graphgames.topics.assignment.matrix import MatrixView

WORKERS = 8  # in the test for pruning


def _test_a_cost(_case: Case, expected: Any, cost: Any) -> None:
    complaint = f"It gives {brief(cost)}, but the least cost is {expected.cost}."
    require(is_same(cost, expected.cost), complaint)


def _test_jobs(case: Case, expected: Any, jobs: tuple[int, ...]) -> None:
    costs = case["costs"]
    complaint = f"{brief(jobs)} does not give each worker a different job, counted from 0."
    is_each_its_own = len(set(jobs)) == len(jobs) == len(costs)
    require(is_each_its_own and set(jobs) <= set(range(len(costs[0]))), complaint)
    total = sum(row[job] for row, job in zip(costs, jobs, strict=True))
    complaint = f"Its jobs cost {total}, but the least cost is {expected.cost}."
    require(is_same(total, expected.cost), complaint)


def _do_workers_compete(case: Case, _expected: Any) -> bool:
    cheapest = [job for row in case["costs"] for job, cost in enumerate(row) if cost == min(row)]
    return len(set(cheapest)) < len(cheapest)


def _with_a_plain_best() -> Iterator[list[Case]]:
    costs = [[1 if worker == job else 50 for job in range(WORKERS)] for worker in range(WORKERS)]
    yield [{"costs": [[1, 50], [50, 1]]}, {"costs": costs}]


def _draw_plan(canvas: Canvas) -> None:
    matrix = MatrixView(canvas.log, canvas.case["costs"])
    for worker, job in enumerate(canvas.parts.get("jobs", ())):
        matrix.cell(worker, job).mark("chosen")
    canvas.panels = [matrix.costs_panel()]


_JOBS = AnswerForm("jobs", "a job for each worker", lambda _, best: best.jobs, _test_jobs, choices)
_PRUNES = Method(
    _with_a_plain_best,
    lambda tiny, big: big.lines - tiny.lines < factorial(WORKERS),
    "Its answers are right, but it tries every plan.",
)
ASSIGN = Judge(
    [
        Requirement("Finds the cheapest plan when the workers want different jobs"),
        Requirement("Finds the cheapest plan when they compete", 0.45, _do_workers_compete),
        Requirement(
            "Prunes",
            0.2,
            method=_PRUNES,
            narrower="tries every plan. The course's search prunes with a bound.",
        ),
    ],
    Answer(
        [
            _JOBS,
            AnswerForm("cost", "the least cost", lambda _, best: best.cost, _test_a_cost, a_number),
            replace(
                _JOBS,
                words="a job for each worker, counted from 1",
                read=lambda got, case: tuple(job - 1 for job in choices(got, case)),
                write=lambda jobs, _: [job + 1 for job in jobs],
                standing="shown",
            ),
        ],
        _draw_plan,
        is_unique=False,
    ),
)
