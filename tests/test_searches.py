"""Knapsack, queens and assignment."""

import _thread
import signal
import threading
from collections import Counter
from itertools import combinations, permutations
from math import inf, nan

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

import graphgames as gg
from tests.support import COSTS, OBJECTS, manifest

PACKERS = [gg.knapsack, gg.knapsack_with_bounds]
ORDERS = ["depth", "breadth", "best"]


def by_table(items, capacity, repeat):
    """Dynamic programming, which shares nothing with the search."""
    best = [0] * (capacity + 1)
    for weight, value in items:
        rooms = range(weight, capacity + 1)
        for room in rooms if repeat else reversed(rooms):
            best[room] = max(best[room], best[room - weight] + value)
    return best[capacity]


def test_the_lectures_knapsack():
    best = gg.knapsack(OBJECTS, 10)
    assert (best.value, best.items, best.nodes) == (20, [(5, 10), (5, 10)], 20)
    assert gg.knapsack(OBJECTS, 10, repeat=False).value == 17


@pytest.mark.parametrize("pack", PACKERS)
@given(
    st.lists(st.tuples(st.integers(0, 9), st.integers(0, 20)), max_size=5),
    st.integers(0, 14),
    st.booleans(),
)
def test_no_load_is_worth_more(pack, items, capacity, repeat):
    items = [(weight or repeat * 1, value) for weight, value in items]
    best = pack(items, capacity, repeat=repeat)
    assert best.value == sum(value for _, value in best.items) == by_table(items, capacity, repeat)
    assert sum(weight for weight, _ in best.items) <= capacity
    assert set(best.items) <= set(items) if repeat else Counter(best.items) <= Counter(items)


@pytest.mark.parametrize("pack", PACKERS)
def test_awkward_knapsacks(pack):
    assert pack([(0.1, 1.1), (0.2, 2.2)], 0.3, repeat=False).value == 3.3
    assert pack([(0.1, 1)], 0.3).items == [(0.1, 1)] * 3
    assert pack(OBJECTS, 0).items == pack([], 5).items == pack([(0, 0)], 5).items == []
    assert pack([(1, 1)], 3000).value == 3000
    assert pack([(2, 10**20), (3, 10**20 + 1)], 3).value == 10**20 + 1
    assert pack(numpy.array(OBJECTS), numpy.int64(10)).value == 20


@pytest.mark.parametrize("n", range(1, 9))
def test_the_solutions_are_the_permutations_with_no_shared_diagonal(n):
    expected = [
        columns
        for columns in permutations(range(n))
        if all(abs(columns[r] - columns[s]) != s - r for r, s in combinations(range(n), 2))
    ]
    assert gg.all_queens(n) == expected
    assert gg.queens(n) == (expected[0] if expected else None)


@pytest.mark.parametrize("order", ORDERS)
def test_known_assignments(order):
    best = gg.assign(COSTS, order=order)
    assert (best.cost, best.jobs) == (61, (0, 2, 3, 1))
    best = gg.assign([[3, inf, 6], [2, 5, inf], [inf, 4, 9]], order=order)
    assert (best.cost, best.jobs) == (12, (2, 0, 1))


@st.composite
def matrices(draw):
    workers = draw(st.integers(1, 5))
    jobs = draw(st.integers(workers, 6))
    cost = st.integers(-20, 60) | st.sampled_from([inf, inf, 0.1, 2.5])
    return [[draw(cost) for _ in range(jobs)] for _ in range(workers)]


@given(matrices(), st.sampled_from(ORDERS))
def test_assign_agrees_with_scipy(costs, order):
    try:
        cells = linear_sum_assignment(costs)
    except ValueError:
        with pytest.raises(gg.InputError, match="No assignment exists"):
            gg.assign(costs, order=order)
        return
    best = gg.assign(costs, order=order)
    assert best.cost == pytest.approx(numpy.array(costs)[cells].sum())
    assert best.cost == pytest.approx(
        sum(row[job] for row, job in zip(costs, best.jobs, strict=True))
    )
    assert len(set(best.jobs)) == len(costs)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: gg.knapsack([(1, 1), (-2, 3)], 5),
            "weight of item 2 is -2, but cannot be negative",
        ),
        (lambda: gg.knapsack([(1, nan)], 5), "value of item 1 is nan, which is not a number"),
        (lambda: gg.knapsack([(0, 3)], 5), "weighs nothing.*repeat=False"),
        (lambda: gg.knapsack([(1, 2, 3)], 5), r"\(weight, value\)"),
        (lambda: gg.knapsack([2, 3], 5), "list of rows"),
        (lambda: gg.knapsack(OBJECTS, inf), "capacity.*infinite"),
        (lambda: gg.knapsack(OBJECTS, "10"), 'the text "10"'),
        (lambda: gg.knapsack(OBJECTS, 10**9), "smaller capacity"),
        (lambda: gg.queens(0), "n must be a whole number"),
        (lambda: gg.all_queens(4.0), "n must be a whole number"),
        (lambda: gg.assign([[1, 2], [3]]), r"costs\[1\] has 1 cost but costs\[0\] has 2"),
        (lambda: gg.assign([[1, nan], [3, 4]]), r"costs\[0\]\[1\] is nan"),
        (lambda: gg.assign([[-inf]]), "minus infinity"),
        (lambda: gg.assign([[inf], [inf]]), "job 0 is left with no worker"),
        (lambda: gg.assign([]), "no rows"),
        (
            lambda: gg.assign([[4, inf, inf], [7, inf, inf], [1, 2, 3]]),
            "exists: the 2 workers a .* and b ",
        ),
        (lambda: gg.assign(COSTS, order="worst"), "Choose"),
        (lambda: gg.animate(gg.assign, COSTS, order="worst"), "Choose"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(gg.InputError, match=message):
        call()


def test_a_long_search_shows_progress_and_can_be_interrupted(monkeypatch, request):
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's & ignores it
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, earlier))
    lines = []

    def show(text):
        lines.append(text)
        if "solution" in text and not any("solution" in line for line in lines[:-1]):
            _thread.interrupt_main()

    monkeypatch.setattr("graphgames.support.output.QUIET_SECONDS", 0.05)
    monkeypatch.setattr("graphgames.support.output._line_writer", lambda: show)
    threads = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        gg.all_queens(30)  # which would take years
    assert "all_queens:" in lines[0] and lines[-1] == ""
    assert threading.active_count() <= threads


@pytest.mark.parametrize(("path", "expect"), manifest("knapsack/"))
def test_a_knapsack_sample_has_its_published_optimum(path, expect):
    items, capacity = gg.read_knapsack(path)
    assert (len(items), capacity) == (expect["items"], expect["capacity"])
    assert gg.knapsack_with_bounds(items, capacity, repeat=False).value == expect["optimum"]


@pytest.mark.parametrize(("path", "expect"), manifest("assignment/"))
def test_the_assignment_sample_has_its_published_totals(path, expect):
    costs = gg.read_costs(path)
    assert gg.assign(costs).cost == expect["min_total"]
    assert -gg.assign(-numpy.array(costs)).cost == expect["max_total"]
