"""A score is the sum of named requirements, and a verdict is never confidently wrong."""

import functools
import re
import runpy
import time
from itertools import pairwise
from unittest import mock

import networkx as nx
import pytest

import graphgames as gg
from graphgames.animation.story.topic import course_topics
from graphgames.student_code.checking import examining
from tests.solutions import right, wrong
from tests.support import copy_of, in_a_cell, last_function

pytestmark = pytest.mark.slow

SEARCH = """
def find_path(graph, start, goal):
    waiting, seen = [[start]], {start}
    while waiting:
        path = waiting.pop(0)
        if path[-1] == goal:
            return path
        for other in graph[path[-1]]:
            if other not in seen:
                seen.add(other)
                waiting.append([*path, other])
"""
HEAD = "def find_path(graph, start, goal):\n    "


def missed(report):
    return [each.name for each in report.requirements if not each.met]


@pytest.mark.parametrize(
    ("code", "score", "first_missed"),
    [
        (SEARCH.replace("== goal", "== goal != start"), 0.9, "Handles a start that is the goal"),
        (SEARCH + "    return [start]", 0.9, "Says so when there is no path"),
        (SEARCH.replace("pop(0)", "pop()"), 0.6, "Finds a shortest path"),
        (HEAD + "return [start, goal]", 0, "Finds a real path whenever there is one"),
        (HEAD + "return None", 0, "Finds a real path whenever there is one"),
        (HEAD + "pass", 0, "Finds a real path whenever there is one"),
    ],
    ids=["start is goal", "no path", "stack", "constant", "none", "pass"],
)
def test_missing_the_main_idea_costs_more_than_missing_a_corner(code, score, first_missed):
    report = gg.check(last_function(code), like=gg.shortest_path)
    assert not report and report.score == score and missed(report)[0] == first_missed


@pytest.mark.parametrize("topic", course_topics().values(), ids=lambda topic: topic.name)
def test_no_constant_answer_scores_and_the_shares_add_up_to_one(topic):
    for constant in (None, 0, True, []):
        report = gg.check(lambda *inputs, answer=constant: answer, like=topic.function)
        shares = [each.share for each in report.requirements]
        assert report.score == 0 and sum(shares) == pytest.approx(1), constant
        assert len(shares) > 1 and min(shares) > 0


def test_a_search_that_never_marks_is_shown_going_round_its_loop():
    report = gg.check(last_function(SEARCH.replace("seen.add(other)", "pass")), gg.shortest_path)
    assert "going round the loop “while waiting:”" in repr(report)
    assert "Watch your code" in report._repr_html_()


def test_a_loop_on_one_line_is_stopped_by_its_work():
    endless = last_function("def f(letters):\n    while True: pass")
    assert gg.check(endless, like=gg.subsets).verdict == "failed"


def test_a_stop_by_the_clock_gives_no_verdict(monkeypatch):
    def waits(letters):
        while True:
            time.sleep(0.01)

    monkeypatch.setattr("graphgames.support.limits.MOST_SECONDS", 0.1)
    report = gg.check(waits, like=gg.subsets)
    assert report.verdict == "inconclusive" and report._was_cut_short


def test_code_that_is_too_slow_to_finish_gets_no_zero_for_a_missed_corner(monkeypatch):
    def subs(letters):
        found = [""]
        for letter in letters:
            found += [each + letter for each in found]
        return found if letters else []

    assert 0 < gg.check(subs, like=gg.subsets).score < 1
    monkeypatch.setattr(examining, "TOO_MANY_LINES", 50)
    report = gg.check(subs, like=gg.subsets)
    assert report.verdict == "inconclusive" and "may show a bug" in repr(report)


TIC_TAC_TOE = """
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
def worth(board, is_max, alpha, beta):
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != " ":
            return 1 if board[a] == "X" else -1
    if " " not in board:
        return 0
    for i in [i for i in range(9) if board[i] == " "]:
        later = worth([*board[:i], "OX"[is_max], *board[i + 1 :]], not is_max, alpha, beta)
        alpha, beta = (max(alpha, later), beta) if is_max else (alpha, min(beta, later))
        if alpha >= beta:
            break
    return alpha if is_max else beta
"""
ON_A_GRID = """
from heapq import heappop, heappush
def route(grid, start, goal):
    heap, done = [(0, [start])], set()
    while heap:
        path = heappop(heap)[1]
        r, c = path[-1]
        if (r, c) == goal:
            return path
        if (r, c) not in done:
            done.add((r, c))
            for y, x in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
                if 0 <= y < len(grid) and 0 <= x < len(grid[0]) and grid[y][x] != "#":
                    h = abs(y - goal[0]) + abs(x - goal[1])
                    heappush(heap, (len(path) + h, [*path, (y, x)]))
"""


@pytest.mark.parametrize(
    ("name", "code", "old", "new"),
    [
        ("alphabeta", TIC_TAC_TOE, "if alpha >= beta", "if False"),
        ("astar", ON_A_GRID, "len(path) + h", "len(path)"),
    ],
    ids=["alphabeta", "astar"],
)
def test_the_method_is_required_of_code_with_a_board_of_its_own(name, code, old, new):
    assert gg.check(last_function(code), like=getattr(gg, name))
    report = gg.check(last_function(code.replace(old, new)), like=getattr(gg, name), lenient=True)
    assert report.verdict == "failed" and len(missed(report)) == 1


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("iterative_deepening", last_function(SEARCH)),
        ("alphabeta", right.max_and_min),
        ("knapsack_with_bounds", right.knapsack_by_a_table),
        ("knapsack_table", copy_of("knapsack")),
        ("monte_carlo", lambda game, state, playouts: right.least_for_the_opponent(game, state)),
    ],
)
def test_right_answers_by_another_method_do_not_pass(name, function):
    report = gg.check(function, like=getattr(gg, name), lenient=True)
    assert report.verdict == "failed" and len(missed(report)) == 1 and report.score >= 0.6


def test_trying_every_plan_is_a_narrower_assignment():
    assert gg.check(right.assign_by_permutations, like=gg.assign).verdict == "narrower"
    assert gg.check(right.assign_by_permutations, like=gg.assign, lenient=True).score == 1


def test_a_shortest_path_is_checked_on_a_grid_in_the_codes_own_signs():
    assert gg.check(last_function(ON_A_GRID), like=gg.shortest_path)
    greedy = gg.check(last_function(ON_A_GRID.replace("len(path) + h", "h")), gg.shortest_path)
    assert missed(greedy) == ["Finds a shortest path"] and "'#'" in repr(greedy)


def test_a_length_is_set_beside_a_right_length_and_a_convention_excuses_only_itself():
    code = ON_A_GRID.replace("return path", "return len(path) - 1") + "    return -1"
    report = gg.check(last_function(code.replace("(r - 1, c), ", "")), gg.solve_maze, lenient=True)
    assert report.verdict == "failed" and report.got == -1
    assert report.as_dict()["details"]["One right answer"] == str(len(report.expected) - 1)


def test_every_part_of_an_answer_is_judged():
    def with_a_wrong_route(graph, start, goal):
        path = gg.search(graph, start, goal, order="cheapest")
        return path.cost, path.path and path.path[:1] + path.path[1:][-1:]

    report = gg.check(with_a_wrong_route, like=gg.dijkstra)
    assert missed(report) == ["Gives parts that agree with each other"]


def cheapest(prices, a, b):
    """
    >>> cheapest({"A": {"B": 1, "C": 5}, "B": {"C": 1}, "C": {}}, "A", "C")
    (2, ['A', 'B', 'C'])
    >>> cheapest({"A": {"B": 1}, "B": {}, "C": {}}, "A", "C")
    (-1, [])
    """


def test_ignoring_the_weights_scores_less_than_a_slip_in_the_cost():
    def by_fewest_edges(prices, a, b):
        path = gg.search(prices, a, b).path
        return (sum(prices[v][w] for v, w in pairwise(path)), path) if path else (-1, [])

    def with_a_slip(prices, a, b):
        path = gg.search(prices, a, b, order="cheapest").path
        return (len(path) - 1, path) if path else (-1, [])

    ignoring, slipping = (
        gg.check(each, like=gg.dijkstra, starter=cheapest)
        for each in (by_fewest_edges, with_a_slip)
    )
    assert missed(ignoring)[0] == "Finds a cheapest path"
    assert 0 < ignoring.score < 0.5 < slipping.score < 1


def test_a_small_number_for_infinity_costs_only_its_own_requirement():
    def distances(graph, start):
        distance = dict.fromkeys(graph, 999) | {start: 0}
        for v in [*graph] * len(graph):
            for w in graph[v]:
                distance[w] = min(distance[w], distance[v] + graph[v][w])
        return {v: d for v, d in distance.items() if d < 999}

    report = gg.check(distances, like=gg.dijkstra)
    assert missed(report) == ["Handles costs in the thousands"] and report.score == 0.95


# Each `all` that stops early drops its generator, which Python then closes.
ENDLESS_ON_A_CYCLE = """
def order(graph):
    found = []
    while len(found) < len(graph):
        for v in graph:
            if v not in found and all(w in found for w in graph[v]):
                found.insert(0, v)
        PADDING
    return found
"""


@pytest.mark.parametrize("lines", range(6))
def test_an_endless_loop_is_stopped_wherever_its_last_line_falls(lines):
    padding = "; ".join(["pass", *["all(w for w in [0])"] * lines])
    function = last_function(ENDLESS_ON_A_CYCLE.replace("PADDING", padding))
    report = gg.check(function, like=gg.topological_sort, starter=an_order)
    assert missed(report) == ["Says so when there is a cycle"] and "endless" in repr(report)


def an_order(graph):
    """
    >>> an_order({"B": ["C", "A"], "C": ["A"], "A": [], "D": []})
    ['D', 'B', 'C', 'A']
    >>> print(an_order({"A": ["B"], "B": ["A"]}))
    None
    """


def test_a_files_name_does_not_hide_that_it_calls_a_library(tmp_path):
    file = tmp_path / "my_graphlib.py"
    file.write_text(
        "import graphlib\ndef order(graph):\n"
        "    return [*graphlib.TopologicalSorter(graph).static_order()][::-1]"
    )
    report = gg.check(runpy.run_path(file)["order"], like=gg.topological_sort)
    assert report.score == 0 and "calls graphlib" in repr(report)


@pytest.mark.parametrize(
    ("ending", "complaint"),
    [
        ("print(gg.search(prices, a, b).path)", "What it prints does not count"),
        (
            "return 10**6, gg.search(prices, a, b).path",
            "It gives 1000000, as if there were no path",
        ),
    ],
)
def test_a_complaint_says_what_the_function_did(ending, complaint):
    function = last_function(f"import graphgames as gg\ndef f(prices, a, b):\n    {ending}")
    assert complaint in repr(gg.check(function, like=gg.dijkstra, starter=cheapest))


def test_a_wrong_minimax_of_lists_is_not_taken_for_tic_tac_toe():
    def minimax(node, maximizing):
        if not isinstance(node, list):
            return node
        values = [minimax(child, not maximizing) for child in node]
        return max(0, *values) if maximizing else min(values)

    def adapted(game):
        return minimax(game, True)

    for function in (minimax, adapted):
        report = gg.check(function, like=gg.minimax)
        assert report.verdict == "failed" and "nested lists" in report.form
        assert report.got == 0 > gg.minimax(gg.GameTree(report.args[0])).rating


def test_a_pass_says_if_the_node_0_would_be_lost():
    def find_path(graph, start, goal):
        parent, path = gg.bfs(graph, start).parent, []
        while goal and goal in parent:
            path, goal = [goal, *path], parent[goal]
        return path

    assert "numbered from 0" in repr(gg.check(find_path, like=gg.shortest_path))
    assert "numbered" not in repr(gg.check(last_function(SEARCH), like=gg.shortest_path))


def test_a_knapsack_that_passes_by_repeating_items_is_told_so():
    def best(weights, values, limit):
        table = [0] * (limit + 1)
        for weight, value in zip(weights, values, strict=True):
            for room in range(weight, limit + 1):
                table[room] = max(table[room], table[room - weight] + value)
        return table[limit]

    assert "more than once" in repr(gg.check(best, like=gg.knapsack))


def test_a_count_beside_a_right_answer_is_not_called_a_wrong_cost():
    code = SEARCH.replace("return path", "return path, 100 + len(seen)") + "    return None, 0"
    assert gg.check(last_function(code), like=gg.shortest_path).verdict == "could not call"


def test_a_broken_global_is_not_replaced():
    code = """
memo = [[-1] * 60] * 30
def best(weights, values, capacity, n):
    if n and memo[n][capacity] == -1:
        most = best(weights, values, capacity, n - 1)
        if weights[n - 1] <= capacity:
            room = capacity - weights[n - 1]
            most = max(most, values[n - 1] + best(weights, values, room, n - 1))
        memo[n][capacity] = most
    return n and memo[n][capacity]
"""
    like = functools.partial(gg.knapsack, repeat=False)
    assert not gg.check(last_function(code), like, lenient=True)
    assert gg.check(last_function(code.replace("60] * 30", "60 for _ in range(30)]")), like)


def test_an_invented_number_is_not_blamed_on_the_code():
    def best(i, capacity, weights, values):
        """This counts its items from 1."""
        if i > len(weights):
            return 0
        most = best(i + 1, capacity, weights, values)
        if weights[i - 1] <= capacity:
            most = max(
                most, values[i - 1] + best(i + 1, capacity - weights[i - 1], weights, values)
            )
        return most

    assert gg.check(best, like=gg.knapsack, lenient=True).verdict == "could not call"


def test_an_idle_helper_or_a_stray_ellipsis_does_not_stop_a_pass():
    code = "def log(*words):\n    ...\n" + SEARCH.replace(
        "    waiting,", "    log(...)\n    waiting,"
    )
    assert gg.check(last_function(code), like=gg.shortest_path)


def test_an_answer_that_equals_anything_fails():
    like = gg.topic(lambda n: [2 * n], 3)
    assert not gg.check(lambda n: mock.ANY, like)
    assert not gg.check(lambda n: [mock.ANY], like)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        *{
            name: (name, old, new)
            for name, old, new, words in wrong.SLIPS
            if not re.search("must prune|asks for", words)
        }.values(),
        ("expectimax", "return value(game, state, depth)", "return game.utility(state) or 7"),
    ],
    ids=lambda value: value[:12],
)
def test_the_printed_call_runs_and_gives_what_the_report_says(name, old, new):
    function = copy_of(name, old, new)
    report = gg.check(function, like=getattr(gg, name))
    call = next(iter(report.as_dict()["details"].values()))
    if "endless" not in repr(report) and not isinstance(report.got, Exception):
        again = in_a_cell(call, function.__globals__)[1]
        assert callable(again) or again == report.got


def test_code_that_could_not_be_stopped_is_refused_and_not_called_wrong():
    report = gg.check(wrong.swallows_everything, like=gg.subsets)
    assert report.verdict == "inconclusive" and "swallows every exception" in repr(report)


def test_a_tree_of_scores_is_made_of_plain_lists_and_may_be_copied():
    code = """
from copy import deepcopy
def worth(tree, is_max, alpha, beta):
    if type(tree) != list:
        return tree
    for child in deepcopy(tree):
        later = worth(child, not is_max, alpha, beta)
        alpha, beta = (max(alpha, later), beta) if is_max else (alpha, min(beta, later))
        if alpha >= beta:
            break
    return alpha if is_max else beta
"""
    assert gg.check(last_function(code), like=gg.alphabeta)
    for when in ("False", "is_max and alpha >= beta", "not is_max and alpha >= beta"):
        report = gg.check(last_function(code.replace("alpha >= beta", when)), like=gg.alphabeta)
        assert missed(report) == ["Prunes"]


@pytest.mark.parametrize("heuristic", ["2 * h", "(y - goal[0]) ** 2 + (x - goal[1]) ** 2"])
def test_a_heuristic_that_is_too_high_is_caught_on_a_grid(heuristic):
    report = gg.check(last_function(ON_A_GRID.replace("+ h,", f"+ {heuristic},")), like=gg.astar)
    assert missed(report)[0] == "Finds a shortest path"


def test_always_saying_yes_is_not_a_convention():
    assert not gg.check(lambda n, prerequisites: True, like=gg.topological_sort, lenient=True)


def test_a_raise_on_the_line_of_its_if_says_that_there_is_no_path():
    search = last_function("""
def route(graph, start, goal):
    paths, seen = [[start]], {start}
    for path in paths:
        if path[-1] == goal:
            return path
        paths += [[*path, w] for w in graph[path[-1]] if w not in seen]
        seen.update(graph[path[-1]])
    if goal not in seen: raise ValueError("no path")
""")
    assert gg.check(search, like=gg.shortest_path)


COUNTING_NODES = """
def distances(graph, start):
    distance, queue = {start: 0}, [start]
    for v in queue:
        for w in graph[v]:
            if w not in distance:
                distance[w] = len(distance)
                queue.append(w)
    return distance
"""


def test_a_search_with_impossible_distances_is_not_said_to_miss_a_node():
    report = gg.check(last_function(COUNTING_NODES), like=gg.bfs)
    graph, start = report.args
    assert report.got.keys() == {start, *nx.descendants(nx.DiGraph(graph), start)}
    assert report.score == 0 and "possible distance" in missed(report)[0]


SQUARE_ONLY = """
def least_cost(costs):
    best = [float("inf")]
    def extend(jobs, cost):
        if cost < best[0] and len(jobs) == len(costs):
            best[0] = cost
        elif cost < best[0]:
            for job in set(range(len(costs))) - set(jobs):
                extend([*jobs, job], cost + costs[len(jobs)][job])
    extend([], 0)
    return best[0]
"""


def test_an_assignment_for_square_costs_passes_with_no_note():
    report = gg.check(last_function(SQUARE_ONLY), like=gg.assign)
    assert report and report.as_dict()["notes"] == []


# Its table forgets the depth, which only a game with several paths to a state can show.
WITH_A_TABLE = """
def best(game, state, depth, table):
    if game.score(state) is not None or depth == 0:
        return game.rating(state) if game.score(state) is None else game.score(state)
    if state not in table:
        later = [game.after(state, move) for move in game.moves(state)]
        table[state] = max(-best(game, each, depth - 1, table) for each in later)
    return table[state]
"""


@pytest.mark.parametrize(
    ("like", "parameters", "answer"),
    [
        (gg.minimax, "game, state, depth", "game.rating(state)"),
        (gg.minimax, "game, depth", "best(game, game.start, depth, {})"),
        (gg.minimax, "node, is_max", "node.children[0].value or 0"),
        (gg.expectimax, "game", "len(game.moves(game.start))"),
        (gg.backtrack, "problem", "problem.start"),
        (gg.shortest_path, "problem", "problem.actions(problem.initial)[:1]"),
        (gg.astar, "graph, start, goal, heuristic", "[start, goal]"),
        (gg.preorder, "root", "[root.val]"),
    ],
)
def test_a_failing_call_runs_when_pasted(like, parameters, answer):
    names, _ = in_a_cell(f"{WITH_A_TABLE}\ndef mine({parameters}):\n    return {answer}")
    report = gg.check(names["mine"], like)
    details = report.as_dict()["details"]
    call = details.get("The smallest failing call") or details["The nearest try"]
    assert in_a_cell(call, names)[1] == report.got or report.verdict == "could not call"


IGNORING_COSTS = """
def solve(problem):
    waiting, seen = [(problem.start, [])], set()
    while waiting:
        state, moves = waiting.pop(0)
        if problem.is_goal(state):
            return moves
        if state not in seen:
            seen.add(state)
            waiting += [(problem.after(state, m), [*moves, m]) for m in problem.moves(state)]
"""


def test_a_search_in_one_order_is_not_credited_with_another_orders_promise():
    report = gg.check(last_function(IGNORING_COSTS), like=gg.search)
    names = [requirement.name for requirement in report.requirements]
    assert report and "Finds a shortest path" in names and "Finds a cheapest path" not in names


def test_wrong_answers_are_not_called_right_when_the_method_is_missed_too():
    report = gg.check(last_function(IGNORING_COSTS), like=gg.astar)
    assert "Finds a cheapest path" in missed(report) and "answers are right" not in repr(report)
    assert not [each for each in report.requirements if "answers are right" in each.why]
