"""A picture of a student's search or backtracking shows only what the run did."""

import heapq
import queue
from collections import deque

import networkx as nx
import pytest

import graphgames as gg
from tests.support import LECTURE, captions, edges_shown, scene, shown


def random_graphs(number, directed=False):
    """Connected from node 0, with weights that are also the numbers of nodes."""
    for seed in range(number):
        graph = nx.gnm_random_graph(7, 16 if directed else 11, seed, directed)
        rows = {v: list(graph[v]) for v in graph}
        weights = {v: [(w, 1 + (v * w + seed) % 4) for w in rows[v]] for v in rows}
        yield graph, rows, weights


def tree_of(movie):
    return edges_shown(movie, "tree")


def from_a_deque(graph, start):
    seen, waiting = set(), deque([start])
    while waiting:
        v = waiting.popleft()
        if v not in seen:
            seen.add(v)
            for w in graph[v]:
                if w not in seen:
                    waiting.append(w)


def from_a_list(graph, start):
    seen, waiting = [], [start]
    while waiting:
        v = waiting.pop(0)
        if v not in seen:
            seen.append(v)
            waiting.extend(graph[v])


def from_the_other_end(graph, start):
    seen, waiting = set(), deque([start])
    while waiting:
        v = waiting.pop()
        if v not in seen:
            seen.add(v)
            waiting.extendleft(w for w in graph[v] if w not in seen)


def from_a_queue(graph, start):
    seen, waiting = set(), queue.Queue()
    waiting.put(start)
    while not waiting.empty():
        v = waiting.get()
        if v not in seen:
            seen.add(v)
            for w in graph[v]:
                waiting.put(w)


def by_slices(graph, start):
    seen, waiting = set(), [start]
    while waiting:
        v, waiting = waiting[0], waiting[1:]
        if v not in seen:
            seen.add(v)
            waiting = waiting + [w for w in graph[v] if w not in seen]


def by_copied_levels(graph, start):
    seen, waiting = {start}, deque([start])
    while waiting:
        later = []
        while waiting:
            for w in graph[waiting.popleft()]:
                if w not in seen:
                    seen.add(w)
                    later.append(w)
        waiting.extend(later)


def by_paths(graph, start):
    seen, waiting = set(), [[start]]
    while waiting:
        path = waiting.pop(0)
        if path[-1] not in seen:
            seen.add(path[-1])
            for w in graph[path[-1]]:
                longer = list(path)
                longer.append(w)
                waiting.append(longer)


def by_tuples(graph, start):
    seen, waiting = set(), deque([(start,)])
    while waiting:
        path = waiting.popleft()
        if path[-1] not in seen:
            seen.add(path[-1])
            waiting.extend((*path, w) for w in graph[path[-1]])


def with_depths(graph, start):
    seen, waiting = set(), deque([(0, start)])
    while waiting:
        depth, v = waiting.popleft()
        if v not in seen:
            seen.add(v)
            for w in graph[v]:
                waiting.append((depth + 1, w))


BREADTH_FIRST = [from_a_deque, from_a_list, from_the_other_end, from_a_queue, by_slices]
BREADTH_FIRST += [by_copied_levels, by_paths, by_tuples, with_depths]


@pytest.mark.parametrize("search", BREADTH_FIRST)
def test_a_breadth_first_search_has_networkxs_tree_however_it_keeps_its_queue(search):
    diamond = gg.graph("S->A S->B A->G B->G")
    cases = [(diamond, nx.to_dict_of_lists(diamond), "S")]
    cases += [(graph, rows, 0) for way in (False, True) for graph, rows, _ in random_graphs(2, way)]
    for graph, rows, start in cases:
        expected = set(map(frozenset, nx.bfs_edges(graph, start)))
        assert tree_of(gg.animate(search, rows, start)) == expected


def onto_the_front(graph, start):
    seen, waiting = set(), [start]
    while waiting:
        v = waiting.pop(0)
        if v not in seen:
            seen.add(v)
            waiting = graph[v] + waiting


def sliced_stack(graph, start):
    seen, waiting = set(), [start]
    while waiting:
        v, waiting = waiting[-1], waiting[:-1]
        if v not in seen:
            seen.add(v)
            waiting += graph[v][::-1]


@pytest.mark.parametrize("search", [onto_the_front, sliced_stack])
def test_a_stack_that_is_made_anew_has_networkxs_depth_first_tree(search):
    for graph, rows, _ in random_graphs(4):
        assert tree_of(gg.animate(search, rows, 0)) == set(map(frozenset, nx.dfs_edges(graph, 0)))


def cheapest(graph, start):
    best, heap = {}, [(0, start)]
    while heap:
        cost, v = heapq.heappop(heap)
        if v not in best:
            best[v] = cost
            for w, weight in graph[v]:
                heapq.heappush(heap, (cost + weight, w))
    return best


def cheapest_by_scanning(graph, start):
    best, waiting = {start: 0}, [start]
    while waiting:
        v = min(waiting, key=best.get)
        waiting.remove(v)
        for w, weight in graph[v]:
            if w not in best:
                waiting.append(w)
            best[w] = min(best.get(w, 99), best[v] + weight)


@pytest.mark.parametrize("search", [cheapest, cheapest_by_scanning])
def test_dijkstras_tree_has_the_cheapest_paths_though_costs_look_like_nodes(search):
    for _, _, weights in random_graphs(6):
        graph = nx.Graph((v, w, {"weight": x}) for v in weights for w, x in weights[v])
        tree = graph.edge_subgraph(map(tuple, tree_of(gg.animate(search, weights, 0))))
        lengths = nx.single_source_dijkstra_path_length
        assert nx.is_tree(tree) and lengths(tree, 0) == lengths(graph, 0)


def has_two_sides(graph, start):
    side, stack = {start: "left"}, [start]
    while stack:
        v = stack.pop()
        for w in graph[v]:
            if w not in side:
                side[w] = "left" if side[v] == "right" else "right"
                stack.append(w)
            elif side[w] == side[v]:
                return False
    return True


def dfs_by_name(graph, start):
    return has_two_sides(graph, start)


def test_only_code_that_claims_to_be_depth_first_is_told_that_it_is_not():
    cube = nx.convert_node_labels_to_integers(nx.hypercube_graph(3))
    weights = next(random_graphs(1))[2]
    for movie in gg.animate(has_two_sides, cube, 0), gg.animate(cheapest, weights, 0):
        told = " ".join(captions(movie))
        assert "depth-first" not in told and "across" not in told
        assert not edges_shown(movie, "across")
    assert edges_shown(gg.animate(has_two_sides, cube, 0), "dashed")
    for movie in gg.animate(dfs_by_name, cube, 0), gg.animate(has_two_sides, cube, 0, like=gg.dfs):
        assert edges_shown(movie, "across") and "depth-first" in movie[-1].caption


# The beam keeps S-B-D and drops S-A-D, though A found D first.
FORKS = {"S": "AB", "A": "CD", "B": "DE", "C": "F", "D": "FG", "E": "G", "F": "", "G": ""}
FORKS = {v: list(row) for v, row in FORKS.items()}


def beam_in_one_line(graph, start):
    beam = [[start]]
    for _ in range(3):
        longer = [[*path, w] for path in beam for w in graph[path[-1]]]
        beam = sorted(longer, reverse=True)[:2]
    return beam


def beam_in_loops(graph, start):
    beam = [(0, [start])]
    for _ in range(3):
        longer = []
        for cost, path in beam[::-1]:
            for w in graph[path[-1]]:
                longer.append((cost + 1, [*path, w]))
        longer.sort(reverse=True)
        del longer[2:]
        beam = longer
    return [path for _, path in beam]


@pytest.mark.parametrize("search", [beam_in_one_line, beam_in_loops])
def test_a_beam_search_is_drawn_along_the_paths_that_it_keeps(search):
    movie = gg.animate(search, FORKS, "S")
    assert tree_of(movie) == set(map(frozenset, ["SA", "SB", "BD", "BE"]))
    for step in range(len(movie)):
        nodes = shown(movie, "node", step)
        assert nodes.get("S") != "active" or nodes.keys() <= {"S", "A", "B"}
    assert shown(movie, "node")["C"] == "waiting"


def test_a_search_by_whole_levels_claims_no_tree():
    def by_levels(graph, start):
        seen, level = {start}, [start]
        while level:
            level = sorted({w for v in level for w in graph[v]} - seen)
            seen.update(level)

    movie = gg.animate(by_levels, gg.graph(LECTURE), "A")
    assert list(movie.panels) == ["Graph"]
    assert "active" not in shown(movie, "node", -3).values()


def test_weighing_up_the_neighbours_visits_none_of_them():
    def fewest_first(graph, v, seen):
        seen.add(v)
        options = list(graph[v])
        degrees = [len(graph[w]) for w in options]
        options.sort(key=lambda w: 0 * len(graph[w]) * len(degrees))
        for w in options:
            if w not in seen:
                fewest_first(graph, w, seen)

    graph = gg.graph(LECTURE)
    movie = gg.animate(fewest_first, graph, "A", set())
    assert tree_of(movie) == set(map(frozenset, nx.dfs_edges(graph, "A")))


def test_no_node_is_still_being_visited_after_an_exception_has_left_it():
    def down(graph, v):
        for w in graph[v]:
            down(graph, w)
        raise LookupError

    def search(graph):
        try:
            down(graph, "A")
        except LookupError:
            return "found"

    movie = gg.animate(search, {"A": ["B"], "B": ["C"], "C": []})
    assert set(shown(movie, "node", -2).values()) == {"finished"}


class Map:
    def __init__(self, rows):
        self.rows = rows

    def links(self, place):
        links = self.rows.setdefault(place, {})
        return links


class Problem:
    def __init__(self, roads):
        self.roads = roads

    def actions(self, place):
        return list(self.roads.links(place).items())


class Visit:
    def __init__(self, place, cost):
        self.place, self.cost = place, cost

    def children(self, problem):
        return [Visit(w, self.cost + cost) for w, cost in problem.actions(self.place)]


def test_a_search_through_a_problem_and_its_node_objects_has_dijkstras_tree():
    def uniform_cost(problem):
        heap, done = [(0, "S", Visit("S", 0))], set()
        while heap:
            visit = heapq.heappop(heap)[-1]
            if visit.place not in done:
                done.add(visit.place)
                for child in visit.children(problem):
                    heapq.heappush(heap, (child.cost, child.place, child))

    rows = {"S": {"A": 1, "B": 5}, "A": {"B": 1, "G": 9}, "B": {"G": 1}, "G": {}}
    movie = gg.animate(uniform_cost, Problem(Map(rows)))
    assert tree_of(movie) == set(map(frozenset, ["SA", "AB", "BG"]))
    for step in range(len(movie)):
        assert [*shown(movie, "node", step).values()].count("active") <= 1
    assert not shown(movie, "left")  # a row's weights are no labels


def test_labels_go_when_their_dict_is_replaced():
    def spread(graph):
        far = {"A": 0}
        far = dict.fromkeys(graph["A"], far["A"] + 1)
        return graph["B"]

    assert shown(gg.animate(spread, {"A": ["B"], "B": []}), "left") == {"B": "1"}


def is_safe(placed, column):
    return all(abs(column - c) not in (0, len(placed) - r) for r, c in enumerate(placed))


def queens_appended(n):
    cols = []

    def fits(column):
        return is_safe(cols, column)

    def place(row):
        for column in range(n if row < n else 0):
            if fits(column):
                cols.append(column)
                if place(row + 1):
                    return True
                cols.pop()
        return row == n

    return place(0)


def queens_overwritten(n, blank=0):
    board = [blank] * n

    def fits(column, upto):
        return all(abs(column - board[r]) not in (0, upto - r) for r in range(upto))

    def place(k):
        for column in range(n if k < n else 0):
            if fits(column, k):
                board[k] = column
                if place(k + 1):
                    return True
                if blank:
                    board[k] = blank
        return k == n

    return place(0)


def queens_from_minus_one(n):
    return queens_overwritten(n, -1)


def queens_with_flags(n):
    used, at = [0] * n, [0] * n

    def place(k):
        for column in range(n if k < n else 0):
            if is_safe(at[:k], column):
                used[column] = 1
                at[k] = column
                if place(k + 1):
                    return True
                used[column] = 0
        return k == n

    return place(0)


class Queens:
    def solve(self, n):
        self.n, self.placed = n, []
        return "solved" if self.place() else "stuck"

    def place(self):
        for column in range(self.n):
            if is_safe(self.placed, column):
                self.placed.append(column)
                if len(self.placed) == self.n or self.place():
                    return True
                self.placed.pop()
        return False


@pytest.mark.parametrize(
    "queens",
    [queens_appended, queens_overwritten, queens_from_minus_one, queens_with_flags, Queens().solve],
)
def test_the_board_ends_with_the_queens_that_the_list_holds(queens):
    movie = gg.animate(queens, 4)
    solution = dict.fromkeys(enumerate([1, 3, 0, 2]), "on")
    boards = [shown(movie, "queen", step) for step in range(len(movie))]
    assert all(board == solution for board in boards[boards.index(solution) :])
    assert not any("clash" in board.values() for board in boards)
    assert len(shown(movie, "bud")) == 9  # the start, four down the first column, and the solution


def test_a_list_that_turns_out_to_hold_no_columns_is_not_drawn_as_queens():
    def queens(n):
        sums = []
        for row in range(n):
            sums.append(row + 2 * row)

    assert "Board" not in [panel.title for panel in scene(gg.animate(queens, 4)).panels]


SIX = {"A": "BC", "B": "ADE", "C": "AE", "D": "BF", "E": "BCF", "F": "DE"}
SIX = {v: list(neighbours) for v, neighbours in SIX.items()}


def test_a_loop_over_paths_looks_along_no_edge_and_its_badges_follow_its_variable():
    def beam_search(graph, start, goal):
        beam = [[start]]
        while beam:
            longer = []
            for path in beam:
                if path[-1] == goal:
                    return path
                for w in graph[path[-1]]:
                    if w not in path:
                        longer.append([*path, w])
            beam = sorted(longer, key=lambda path: path[-1], reverse=True)[:2]

    movie = gg.animate(beam_search, SIX, "A", "F")
    next_paths = [caption for caption in captions(movie) if "path = [" in caption]
    assert next_paths and not any("looks at" in caption for caption in next_paths)
    assert {v for name, v in shown(movie, "badge") if name == "path"} == set(movie.result)


def test_a_search_from_both_ends_is_not_drawn_as_one_tree():
    def from_both_ends(graph, start, goal):
        sides = [({start: None}, deque([start])), ({goal: None}, deque([goal]))]
        while True:
            (parent, waiting), (other, _) = sides
            v = waiting.popleft()
            for w in graph[v]:
                if w not in parent:
                    parent[w] = v
                    waiting.append(w)
                    if w in other:
                        return w
            sides.reverse()

    assert gg.animate(from_both_ends, SIX, "A", "F").panels == ["Graph"]


def test_strong_components_that_touch_have_different_tints():
    graph = gg.graph("A->B->C->D->E A->E E->F F->E")
    tint = shown(gg.animate(gg.strong_components, graph), "node")
    assert [edge for edge in graph.edges if tint[edge[0]] == tint[edge[1]]] == [
        ("E", "F"),
        ("F", "E"),
    ]
