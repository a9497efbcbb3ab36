"""An instructor's topics, written with public names alone."""

from collections import deque
from heapq import heappop, heappush

import networkx as nx

import graphgames as gg

CLRS = gg.graph(
    "a-b:4 a-h:8 b-c:8 b-h:11 c-d:7 c-f:4 c-i:2 d-e:9 d-f:14 e-f:10 f-g:2 g-h:1 g-i:6 h-i:7"
)
TASKS = gg.graph("A->C B->C C->D B->E E->D D->F")
SORTED = [2, 3, 5, 8, 13, 21, 34, 55, 89]


def prim(graph, start):
    tree, reached = [], {start}
    frontier = sorted((edge["weight"], start, w) for w, edge in graph[start].items())
    while frontier:
        _weight, v, w = heappop(frontier)
        if w in reached:  # say: {v}–{w} would close a cycle: skip it.
            continue
        reached.add(w)
        tree.append((v, w))  # ask: Which node joins next? {w}  # say: {v}–{w} weighs {_weight}.
        for x, edge in graph[w].items():
            if x not in reached:
                heappush(frontier, (edge["weight"], w, x))
    return tree


def is_lightest(got, graph, start):
    tree, least = graph.edge_subgraph(got), nx.minimum_spanning_tree(graph)
    is_spanning = len(got) == len(graph) - 1 == tree.size() and nx.is_forest(tree or graph)
    return is_spanning and tree.size("weight") == least.size("weight")


def kahn(graph):
    indegree = dict(graph.in_degree)
    ready, order = deque(v for v in graph if indegree[v] == 0), []
    while ready:
        v = ready.popleft()
        order.append(v)  # ask: Which node is next? {v}  # say: Nothing points to {v}: it is next.
        for w in graph[v]:
            indegree[w] -= 1
            if indegree[w] == 0:
                ready.append(w)  # say: That was the last edge into {w}: it is ready.
    return order


def points_forward(got, graph):
    return sorted(got) == sorted(graph) and all(got.index(v) < got.index(w) for v, w in graph.edges)


def binary_search(items, target):
    lo, hi = 0, len(items) - 1
    while lo <= hi:
        mid = (lo + hi) // 2  # ask: Which place is looked at? {mid}  # say: Look at {items[mid]}.
        if items[mid] == target:
            return mid
        if items[mid] < target:
            lo = mid + 1  # say: {items[mid]} < {target}: go right.
        else:
            hi = mid - 1  # say: {items[mid]} > {target}: go left.
    return -1


prim = gg.topic(prim, CLRS, "a", task="Run Prim's algorithm from a.", judge=is_lightest)
kahn = gg.topic(kahn, TASKS, task="Sort by Kahn's method.", judge=points_forward)
binary_search = gg.topic(binary_search, SORTED, 21)
