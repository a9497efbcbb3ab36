"""Watching a student's code does not change it, crash on it, or depend on how it was compiled."""

import heapq
import subprocess
import sys
from collections import deque
from collections.abc import Mapping

import networkx as nx
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import graphgames as gg
from tests.support import captions, edges_shown, in_a_cell, scene

DIAMOND = {"S": ["A", "B"], "A": ["G"], "B": ["G"], "G": []}
SEARCH = """
def search(graph, start):
    seen, waiting = {start}, collections.deque([start])
    while waiting:
        for w in graph[waiting.popleft()]:
            if w not in seen:
                seen.add(w)
                waiting.append(w)
"""


@pytest.mark.parametrize(
    "top",
    [
        "import collections",
        "from __future__ import annotations\nimport collections, heapq as hq",
        "%pwd\nif True:\n    import collections",
    ],
)
def test_an_import_in_the_same_cell_leaves_the_picture_as_it_is(top, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # which a shell replaces
    shell = InteractiveShell(config=Config({"HistoryManager": {"enabled": False}}))
    shell.run_cell(top + SEARCH).raise_error()
    movie = gg.animate(shell.user_ns["search"], DIAMOND, "S")
    assert edges_shown(movie, "tree") == set(map(frozenset, nx.bfs_edges(nx.DiGraph(DIAMOND), "S")))


def test_variables_are_told_in_the_order_in_which_they_are_written():
    def totals(table):
        sums = [sum(row) for row in table]
        for i, row in enumerate(table):
            sums[i] += len(row)

    steps = scene(gg.animate(totals, [[1], [2, 3]])).steps
    changed = [key[1] for step in steps for key in step.changes if key[0] == "variable"]
    assert changed.index("i") < changed.index("row")


def test_a_comprehensions_variable_is_not_shown_as_the_loops():
    def square(x):
        return x * x

    def squares():
        for i in [7]:
            found = [square(i) for i in range(2)]
        return found

    places = [step.place for step in scene(gg.animate(squares)).steps if step.place]
    assert {place.below.loops for place in places if place.below} <= {"", "i = 7"}


CALLS = []
METHODS = {
    "__hash__": lambda self: hash(self.place),
    "__eq__": lambda self, other: self.place == other.place,
    "__repr__": lambda self: f"<{self.place}>",
    "__len__": lambda self: len(self.place),
    "__bool__": lambda self: bool(self.place),
    "__getattr__": lambda self, name: getattr(self.place, name),
    "name": lambda self: self.place,
    "left": lambda self: self.place,
    "ndim": lambda self: self.place,
}


def noisy(method):
    def noted(*args):
        CALLS.append(method)
        return method(*args)

    return noted


def faulty(method):
    return lambda *args: 1 / 0


def step_class(change, base=object):
    """A node of a search, whose methods are all changed in one way."""

    def start(self, place, before=None):
        self.before = before
        self.place = place

    methods = {n: change(f) if "_" in n else property(change(f)) for n, f in METHODS.items()}
    return type("Step", (base,), {"__init__": start, **methods, "__module__": __name__})


def walk(graph, start, step):
    waiting, seen, steps = deque([step(start)]), {start}, {}
    for _ in graph:
        here = waiting.popleft()
        pair = steps[here.place] = (here, [here])
        for w in graph[pair[0].place]:
            if w not in seen:
                seen.add(w)
                waiting.append(step(w, here))
    return sorted(steps)


def narrated_walk(graph, start, step):
    first = [step(start)]
    return walk(graph, first[0].place, step)  # say: It has walked from {start}.


@pytest.mark.parametrize("search", [walk, narrated_walk])
@pytest.mark.parametrize("base", [object, list, dict])
@pytest.mark.parametrize("change", [lambda method: method, noisy, faulty])
def test_methods_that_the_code_never_calls_have_no_effect(change, base, search):
    CALLS.clear()
    movie = gg.animate(search, DIAMOND, "S", step_class(change, base))
    assert movie.result == ["A", "B", "G", "S"] and not CALLS
    assert movie.panels[0] == "Graph" and "<img" in movie._repr_html_()


def test_a_search_over_objects_has_its_tree_and_their_own_text():
    movie = gg.animate(walk, DIAMOND, "S", step_class(lambda method: method))
    assert edges_shown(movie, "tree") == set(map(frozenset, ["SA", "SB", "AG"]))
    assert "<A> is added to waiting." in " ".join(captions(movie))


def reach(graph, start):
    seen, waiting = {start}, [start]
    while waiting:
        for w in graph[waiting.pop(0)]:
            if w not in seen:
                seen.add(w)
                waiting.append(w)
    return len(seen)


@pytest.mark.parametrize("change", [lambda method: method, noisy])
def test_nodes_that_are_objects_are_hashed_only_if_that_has_no_effect(change):
    town = step_class(change)
    towns = {v: town(v) for v in DIAMOND}
    graph = {towns[v]: [towns[w] for w in row] for v, row in DIAMOND.items()}
    CALLS.clear()
    reach(graph, towns["S"])
    unwatched = len(CALLS)
    movie = gg.animate(reach, graph, towns["S"])
    assert movie.result == 4 and len(CALLS) == 2 * unwatched
    assert len(edges_shown(movie, "tree")) == (0 if change is noisy else 3)


def test_nodes_that_can_be_compared_only_with_each_other_are_drawn():
    town = step_class(lambda method: method)
    a, b = town("A"), town("B")
    assert "Search tree" in gg.animate(reach, {a: [b], b: [a]}, b).panels


def test_objects_whose_text_would_have_an_effect_are_still_told_apart():
    step = step_class(noisy)
    assert "[Step(A), Step(B)]" in gg.animate(lambda: [step("A"), step("B")])[-1].caption


def test_a_graph_that_counts_its_look_ups_counts_only_the_students():
    class Counting(Mapping):
        reads = 0

        def __getitem__(self, v):
            self.reads += 1
            return DIAMOND[v]

        def __iter__(self):
            return iter(DIAMOND)

        def __len__(self):
            return len(DIAMOND)

    graph = Counting()
    assert gg.animate(reach, graph, "S").result == graph.reads == 4


def test_a_picture_that_cannot_follow_the_data_gives_way_to_the_calls():
    def paint(grid, step):
        grid[0][0] = grid[1][1] + 1
        grid[0][1] = step("A")
        return grid[0][0]

    movie = gg.animate(paint, [[0, 0], [0, 5]], step_class(faulty))
    assert movie.result == 6 and "shows its calls" in movie[0].caption


def test_a_comment_does_not_repeat_a_test_that_has_an_effect():
    def same(a, b):
        if a == b: return True  # say: They are the same.  # fmt: skip  # noqa: E701

    step = step_class(noisy)
    with pytest.raises(gg.InputError, match="a line of its own"):
        gg.animate(same, step("A"), step("A"))


# Each is the body of down(n), which recurses n times, or for ever if n is negative.
THROUGH = {
    "sorted": "sorted([n - 1], key=down)",
    "an alias": "in_order([n - 1])",
    "lru_cache": "cached(n - 1)",
    "__repr__": "sorted([Box(n)], key=repr)",
    "deepcopy": "copy.deepcopy([[[[Box(n)]]]])",
}
PROGRAM = """
import copy, functools, sys
import graphgames as gg

class Box:
    def __init__(self, n): self.n = n
    def __deepcopy__(self, memo): return down(self.n - 1)
    def __repr__(self): return str(down(self.n - 1))

def down(n):
    if n:
        {}

cached, in_order = functools.lru_cache(0)(down), functools.partial(sorted, key=down)

def subsets(letters):
    sys.setrecursionlimit(10**6)
    down(-1)
    return [s for t in subsets(letters[1:]) for s in (t, letters[0] + t)] if letters else [""]
"""
CHILD = """
import runpy, sys
import graphgames as gg
for file in sys.argv[1:]:
    subsets = runpy.run_path(file)["subsets"]
    print(file, gg.animate(subsets, "A").finished, gg.check(subsets, like=gg.subsets).verdict)
    try:
        gg.topic(subsets, "A")
    except gg.InputError as error:
        print("does not finish" in str(error), flush=True)
try:
    gg.explore(subsets, "A")
except RecursionError:
    print("explored")
"""


@pytest.mark.slow
def test_endless_recursion_through_a_built_in_does_not_kill_python(tmp_path):
    names = ["__repr__", "an alias"]
    for name in names:
        (tmp_path / name).write_text(PROGRAM.format(THROUGH[name]))
    command = [sys.executable, "-c", CHILD, *(tmp_path / name for name in names)]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr[-2_000:]
    assert run.stdout.count(" False failed\nTrue\n") == len(names), run.stdout
    assert run.stdout.endswith("explored\n")


@pytest.mark.slow
def test_endless_recursion_through_a_librarys_frames_is_stopped():
    names, _ = in_a_cell(PROGRAM.format(THROUGH["deepcopy"]))
    assert "may be endless" in gg.animate(names["down"], -1)[-1].caption


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="its stack is a quarter of the size")
@pytest.mark.parametrize(("name", "depth"), [("sorted", 1_200), ("lru_cache", 2_000)])
def test_right_recursion_may_go_as_deep_as_the_stack_allows(name, depth):
    names, _ = in_a_cell(PROGRAM.format(THROUGH[name]))
    assert gg.animate(names["down"], depth).finished


@pytest.mark.parametrize("change", [lambda method: method, noisy])
def test_a_heap_of_objects_is_put_in_order_only_if_comparing_them_has_no_effect(change):
    class Entry:
        __lt__ = change(lambda self, other: self.place < other.place)

        def __init__(self, place):
            self.place = place

    def search(graph, start):
        heap = [Entry(start)]
        while heap:
            for w in graph[heapq.heappop(heap).place]:
                heapq.heappush(heap, Entry(w))

    star = {"S": ["C", "B", "A"], "A": [], "B": [], "C": []}
    CALLS.clear()
    search(star, "S")
    unwatched = len(CALLS)
    assert ("Heap" in gg.animate(search, star, "S").panels) == (change is not noisy)
    assert len(CALLS) == 2 * unwatched
