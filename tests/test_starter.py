"""A starter's examples fix the call, the answer and the conventions."""

import re
from itertools import product

import pytest

import graphgames as gg
from graphgames.animation.story.topic import course_topics
from graphgames.student_code.checking.starter import read_starter
from tests.solutions.right import RIGHT
from tests.support import HOPS, copy_of, in_a_cell, last_function, write_notebook

pytestmark = pytest.mark.slow

ONE_WAY = ">>> hops([(0, 1), (1, 2)], 0, 2)\n2"
BOTH_WAYS = ">>> hops([(0, 1), (1, 2)], 2, 0)\n2"
NO_WAY = ">>> hops([(0, 1), (2, 3)], 0, 3)\n-1"


def source(head, *examples):
    indent = " " * (4 + len(last := head.split("\n")[-1]) - len(last.lstrip()))
    lines = ['"""', *"\n".join(examples).split("\n"), '"""']
    return head + "".join(f"\n{indent}{line}" for line in lines) + "\n"


def starter(head, *examples):
    return last_function(source(head, *examples))


def hops(*examples):
    return starter("def hops(roads, a, b):", *examples)


def error_of(function, like):
    with pytest.raises(gg.InputError) as raised:
        read_starter(function, like)
    return str(raised.value)


def suggested(message):
    """Return the examples that an error offers."""
    return [line[4:] for line in message.split("\n") if line.startswith("    ")]


@pytest.mark.parametrize(
    ("old", "new", "score"),
    [
        ("", "", 1),
        ("roads, a, b", "roads, a, b, unused=None", 1),
        ("(road, road[::-1])", "(road,)", 0),
        ("{a}, 0", "{a}, 1", 0),
        ("return -1", "return None", 0.9),
        ("return n", "return [n]", 0),
        ("roads, a, b", "roads, a, b, more", 0),
    ],
)
def test_only_the_starters_own_form_is_right(old, new, score):
    told = hops(ONE_WAY, BOTH_WAYS, NO_WAY)
    report = gg.check(last_function(HOPS.replace(old, new)), gg.shortest_path, starter=told)
    assert (report.verdict, report.score) == ("passed" if score == 1 else "failed", score)
    assert bool(report) or "For no path, it should give -1" in repr(report)


def test_a_starter_may_be_a_file_or_a_notebook_whose_other_code_is_not_run(tmp_path):
    code = source("def hops(roads, a, b):", ONE_WAY, BOTH_WAYS, NO_WAY) + "raise SystemExit\n"
    (tmp_path / "hw.py").write_text(code, "utf-8-sig", newline="\r\n")
    write_notebook(tmp_path / "hw.ipynb", "%pip install nothing", code)
    for name in ("hw.py", "hw.ipynb"):
        assert gg.check(last_function(HOPS), gg.shortest_path, starter=tmp_path / name)


@pytest.mark.parametrize(
    ("examples", "words"),
    [
        ([], "has no example"),
        ([ONE_WAY, NO_WAY], "one-way edges”, and also “roads is a list of edges that go both ways"),
        ([ONE_WAY, BOTH_WAYS], "You may assume that there is a path"),
        ([ONE_WAY, BOTH_WAYS, NO_WAY, ">>> hops([(0, 1)], 0, 1)\n7"], "is 7, but.*answer is 1"),
        ([">>> hops([(0, 1)], 0, 1)\n7"], "not those of shortest_path"),
        ([">>> hops('roads.csv', 0, 1)\n1"], "cannot be read as the input"),
        ([">>> hops(roads, 0, 1)\n1"], "does not run.*NameError"),
        ([">>> hops([(0, 1)], 0, 1)\none road"], "not a plain Python value"),
        ([">>> hops([(0, 1)], 0, 1) (1, [0, 1])"], "has no answer.*on the next"),
        ([">>> hops([(0, 1)], 0, 1)\n{[0]: 1}"], "not a plain Python value"),
    ],
)
def test_a_starter_that_is_wrong_or_ambiguous_is_reported(examples, words):
    assert re.search(words, error_of(hops(*examples), gg.shortest_path))


def test_the_examples_that_an_error_offers_settle_it():
    offered = suggested(error_of(hops(ONE_WAY), gg.shortest_path))
    assert read_starter(hops(ONE_WAY, *offered), gg.shortest_path).name == "hops"


def test_what_students_may_assume_is_not_tried():
    told = hops("You may assume that\nthere is a path.\n", ONE_WAY, BOTH_WAYS)
    careless = last_function(HOPS.replace("return -1", "return 1 / 0"))
    report = gg.check(careless, gg.shortest_path, starter=told)
    assert report and not any("no path" in each.name for each in report.requirements)


def test_a_start_that_is_the_goal_is_tried_unless_it_is_assumed_away():
    careless = last_function(HOPS.replace("b in level", "b in level and n"))
    for prose, score in ("", 0.9), ("You may assume that the start is not the goal.\n", 1):
        told = hops(prose, ONE_WAY, BOTH_WAYS, NO_WAY)
        assert gg.check(careless, gg.shortest_path, starter=told).score == score


def test_inputs_are_like_the_examples_but_a_functions_own_examples_do_not_narrow_them():
    code = """
    best = {start: 0}
    for _ in graph:
        for v in list(best):
            for w, weight in graph[v].items():
                if weight:
                    best[w] = min(best.get(w, 10**9), best[v] + weight)
    return best
"""
    head, example = "def far(graph, start):", ">>> far({1: {2: 4}, 2: {}, 3: {}}, 1)\n{1: 0, 2: 4}"
    mine = last_function(source(head, example) + code)
    assert gg.check(mine, gg.dijkstra, starter=starter(head, example))
    assert gg.check(mine, gg.dijkstra).verdict == "failed"


GRAPH = """
class Graph:
    def __init__(self, size):
        self.rows = [[] for _ in range(size)]
    def link(self, v, w):
        self.rows[v].append(w)
        self.rows[w].append(v)
    def visit(self, first):
        order = [first]
        for v in order:
            print(v)
            order += [w for w in self.rows[v] if w not in order]
        return order
"""


def test_a_method_is_called_on_the_students_own_class_built_as_the_examples_build_it(tmp_path):
    head = "class Graph:\n    def __init__(self, size): ...\n    def link(self, v, w): ...\n"
    steps = ">>> g = Graph(4)\n>>> g.link(0, 1)\n>>> g.link(2, 1)\n>>> g.visit(2)\n2\n1\n0"
    words = "Print the nodes, the nearest first.\n"
    (file := tmp_path / "hw.py").write_text(
        source(head + "    def visit(self, first):", words, steps)
    )
    assert gg.check(in_a_cell(GRAPH)[0]["Graph"].visit, gg.bfs, starter=file)
    names = in_a_cell(GRAPH.replace("        self.rows[w].append(v)\n", ""))[0]
    report = gg.check(names["Graph"](1).visit, gg.bfs, starter=file)
    assert report.verdict == "failed"
    assert (
        in_a_cell(report.as_dict()["details"]["The smallest failing call"], names)[1] == report.got
    )


def test_an_answer_may_be_an_error_or_be_left_in_an_argument():
    cycle = (
        ">>> order({'A': ['B'], 'B': ['A']})\nTraceback (most recent call last):\nValueError: no"
    )
    told = starter("def order(graph):", ">>> order({'A': ['B'], 'B': []})\n['A', 'B']", cycle)
    peels = dict(RIGHT[::-1])["topological_sort"]  # which returns None for a cycle

    def raises(graph):
        if (found := peels(graph)) is None:
            raise ValueError
        return found

    assert gg.check(raises, gg.topological_sort, starter=told)
    assert "should raise ValueError" in repr(gg.check(peels, gg.topological_sort, starter=told))

    def sort(numbers):
        numbers.sort()

    like = gg.topic(sort, [3, 1, 2])
    told = starter("def sort(xs):", ">>> xs = [2, 9, 4]\n>>> sort(xs)\n>>> xs\n[2, 4, 9]")
    assert gg.check(lambda xs: xs.sort(), like, starter=told)
    assert not gg.check(lambda xs: sorted(xs), like, starter=told)


def test_a_starter_for_an_instructors_topic_may_have_its_own_order_of_parameters():
    def power(base, exponent):
        return base**exponent

    like, head = gg.topic(power, 3, 5), "def raised(n, x):"
    assert "leave something open" in error_of(starter(head, ">>> raised(2, 4)\n16"), like)
    told = starter(head, ">>> raised(2, 5)\n25")
    assert gg.check(lambda n, x: x**n, like, starter=told)
    assert not gg.check(lambda n, x: n**x, like, starter=told)


def test_a_grid_may_have_its_own_signs_and_diagonal_moves():
    told = starter(
        "def steps(rows):",
        ">>> steps(['a-x', 'x-x', 'xxb'])\n2",
        ">>> steps(['a-x-', 'xxxb', '----'])\n-1".replace("xxxb", "xxxx").replace("----", "---b"),
    )
    message = read_starter(told, gg.shortest_path).describe()
    assert "'-' for floor and 'x' for wall" in message and "moves diagonally" in message


def test_a_starter_may_ask_for_unequal_chances():
    game = "gg.GameTree('A(B(0.9:1, 0.1:11), 0)', levels='max chance')"
    told = starter("def value(game, state):", f">>> value({game}, ())\n2")

    def value(game, state, is_fair=False):
        if game.utility(state) is not None:
            return game.utility(state)
        below = {m: value(game, game.after(state, m), is_fair) for m in game.moves(state)}
        if game.turn(state) == "max":
            return max(below.values())
        chances = dict.fromkeys(below, 1 / len(below)) if is_fair else game.chances(state)
        return sum(chances[move] * below[move] for move in below)

    assert gg.check(value, gg.expectimax, starter=told)
    assert not gg.check(lambda g, s: value(g, s, True), gg.expectimax, starter=told)


G, W = "{'A': ['B'], 'B': ['A', 'C'], 'C': ['B'], 'D': []}", "{'A': {'B': 2}, 'B': {}, 'C': {}}"
TREE, GAME = "gg.tree('A(B,C)')", "gg.GameTree([[1, -1], [1, 1]])"
ITEMS, GRID = "[(2, 3), (5, 4)], 4", "[[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, {}]]"
# Each algorithm's parameters, and the arguments and answer of each example, worked by hand.
PROBLEM = "gg.inputs.small_problems.TreeProblem({{'A': {{'B': 3, 'C': 2}}}}, list('{}'))"
COURSE = {
    "dfs": ("graph, start", (f"{G}, 'B'", "['B', 'A', 'C', 'D']")),
    "bfs": ("graph, start", (f"{G}, 'C'", "{'C': 0, 'B': 1, 'A': 2}")),
    "shortest_path": (
        "graph, start, goal",
        (f"{G}, 'A', 'C'", "['A', 'B', 'C']"),
        (f"{G}, 'A', 'D'", ""),
    ),
    "highest_labels": ("graph, start", (f"{G}, 'B'", "{'B': 1, 'A': 2, 'C': 3, 'D': 4}")),
    "articulation_points": ("graph", (G, "{'B'}")),
    "bridges": ("graph", (G, "[('A', 'B'), ('B', 'C')]")),
    "is_bipartite": ("graph", (G, "True")),
    "topological_sort": ("graph", ("{'A': ['B'], 'B': []}", "['A', 'B']"), (G, "")),
    "strong_components": ("graph", (G, "[['A', 'B', 'C'], ['D']]")),
    "dijkstra": ("graph, start", (f"{W}, 'A'", "{'A': 0, 'B': 2}")),
    "astar": (
        "graph, start, goal, h",
        (f"{W}, 'A', 'B', {{'A': 1, 'B': 0, 'C': 0}}", "(['A', 'B'], 2)"),
        (f"{W}, 'A', 'C', {{'A': 0, 'B': 0, 'C': 0}}", "(None, inf)"),
    ),
    "search": ("graph, start, goal", (f"{W}, 'A', 'B'", "['A', 'B']"), (f"{W}, 'A', 'C'", "")),
    "iterative_deepening": (
        "graph, start, goal",
        (f"{G}, 'A', 'C'", "['A', 'B', 'C']"),
        (f"{G}, 'A', 'D'", ""),
    ),
    "preorder": ("tree", (TREE, "['A', 'B', 'C']")),
    "inorder": ("tree", (TREE, "['B', 'A', 'C']")),
    "postorder": ("tree", (TREE, "['B', 'C', 'A']")),
    "ancestor_test": ("tree", (f"{TREE})('A', 'B'", "True")),
    "subsets": ("letters", ("'ab'", "['', 'a', 'b', 'ab']")),
    "queens": ("n", ("4", "[1, 3, 0, 2]"), ("3", "")),
    "all_queens": ("n", ("4", "[[1, 3, 0, 2], [2, 0, 3, 1]]")),
    "knapsack": ("items, capacity", (ITEMS, "6")),
    "knapsack_with_bounds": ("items, capacity", (ITEMS, "(6, [(2, 3), (2, 3)])")),
    "knapsack_table": ("items, capacity", (ITEMS, "6")),
    "assign": ("costs", ("[[1, 2], [1, 5]]", "(3, [1, 0])")),
    "backtrack": ("problem", (PROBLEM.format("B"), "'B'"), (PROBLEM.format(""), "")),
    "branch_and_bound": ("problem", (PROBLEM.format("BC"), "2"), (PROBLEM.format(""), "")),
    "solve_maze": (
        "maze",
        ("gg.maze('G.\\\\n#S')", "[(1, 1), (0, 1), (0, 0)]"),
        ("gg.maze('S#\\\\n#G')", ""),
    ),
    "colour": ("graph, k", (f"{G}, 2", "{'A': 0, 'B': 1, 'C': 0, 'D': 0}"), (f"{G}, 1", "")),
    "sudoku": ("puzzle", (GRID.format(0), GRID.format(1))),
    "minimax": ("game, state", ("gg.GameTree([[3, 5], [2, 9]]), ()", "3")),
    "alphabeta": ("tree, is_max", ("[[3, 5], [2, 9]], True", "3")),
    "expectimax": ("tree, is_max", ("[[3, 5], [2, 9]], True", "5.5")),
    "best_move": ("game", (GAME, "1")),
    "monte_carlo": ("game, playouts", (f"{GAME}, 100", "1")),
    "grundy": ("game", ("gg.Nim(2, take=(1, 2), last_loses=False)", "{0: 0, 1: 1, 2: 2}")),
    "state_graph": ("game", ("gg.Nim(1)", "{1: [0], 0: []}")),
    "solve": ("game", ("gg.Nim(1)", "{1: 'lose', 0: 'win'}")),
}


@pytest.mark.parametrize("name", [topic.name for topic in course_topics().values()])
def test_every_algorithm_of_the_course_can_have_a_starter(name):
    parameters, *calls = COURSE[name]
    examples = [f">>> f({args})\n{answer}".strip() for args, answer in calls]
    prose = "You may assume that there is a solution.\n" * (name == "sudoku")
    told = read_starter(starter(f"def f({parameters}):", prose, *examples), getattr(gg, name))
    assert len(told.questions) > 6
    assert gg.check(lambda *args: None, getattr(gg, name), starter=told).score == 0


def test_the_courses_own_code_passes_a_starter_of_its_own_form():
    _, *calls = COURSE["shortest_path"]
    told = starter(
        "def f(g, a, b):", *(f">>> f({args})\n{answer}".strip() for args, answer in calls)
    )
    assert gg.check(copy_of("shortest_path"), gg.shortest_path, starter=told)


def test_the_example_that_is_offered_to_a_student_settles_a_doubt():
    body = """
    best = 0 if i >= len(weights) else most(i + 1, capacity, weights, values)
    if i < len(weights) and weights[i] < capacity:
        best = max(best, values[i] + most(i, capacity - weights[i], weights, values))
    return best
"""
    head = "def most(i, capacity, weights, values):"
    unsure = gg.check(last_function(head + body), like=gg.knapsack)
    assert unsure.verdict == "could not call"
    example = unsure.as_dict()["details"]["This example will do, if it is right"]
    assert gg.check(last_function(source(head, example) + body), gg.knapsack).verdict == "failed"


def test_a_starter_may_have_min_move_first():
    def worth(tree, is_max):
        if not isinstance(tree, list):
            return tree
        return (max if is_max else min)(worth(child, not is_max) for child in tree)

    examples = ">>> f([[3, 5], [2, 9]], True)\n3", ">>> f([[3, 5], [2, 9]], False)\n5"
    told = starter("def f(tree, maximizing):", *examples)
    assert gg.check(worth, gg.minimax, starter=told)
    assert not gg.check(lambda tree, _: worth(tree, True), gg.minimax, starter=told)


def test_a_starter_fixes_how_the_colours_are_numbered():
    def colouring(first, graph, k):
        found = (c for c in product(range(first, first + k), repeat=len(graph)))
        return next((c for c in found if all(c[v] != c[w] for v in graph for w in graph[v])), None)

    examples = ">>> f({0: [1], 1: [0]}, 2)\n[1, 2]", ">>> f({0: [1], 1: [0]}, 1)"
    told = read_starter(starter("def f(graph, k):", *examples), gg.colour)
    assert "from 1" in told.describe()
    report = gg.check(lambda graph, k: colouring(0, graph, k), gg.colour, starter=told)
    assert report.score == 0 and "not one of [1, 2]" in repr(report)


def test_a_starters_examples_widen_an_own_topics_inputs():
    like = gg.topic(lambda numbers: max(numbers), [1, 5, 6, 9])
    told = starter("def f(numbers):", ">>> f([3, 1, 2, 7])\n7")
    assert not gg.check(lambda numbers: numbers[-1], like, starter=told)


def test_an_example_that_is_misread_does_not_make_right_code_wrong():
    code = HOPS.replace(
        "    level, seen, n", "    roads = [r.split('-') for r in roads]\n    level, seen, n", 1
    )
    head, body = code.strip().split("\n", 1)
    mine = last_function(source(head, ">>> hops(['A-B', 'B-C'], 'A', 'C')\n2") + body)
    assert gg.check(mine, gg.shortest_path).verdict == "could not call"
