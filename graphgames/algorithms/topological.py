"""Two uses of the order in which a depth-first search finishes the nodes of a directed graph."""

from graphgames.algorithms import Graph, Node
from graphgames.support.errors import CycleError


def topological_sort(graph: Graph) -> list[Node]:
    """An order in which every edge points forward: postorder, reversed."""
    finished: dict[Node, bool] = {}
    stack: list[Node] = []
    postorder: list[Node] = []

    def visit(v: Node) -> None:
        stack.append(v)
        finished[v] = False  # mark v
        for w in graph[v]:
            if w not in finished:
                visit(w)
            elif not finished[w]:  # a back edge?
                raise CycleError(stack[stack.index(w) :])
        finished[v] = True
        postorder.append(stack.pop())  # finish v

    for root in graph:
        if root not in finished:
            visit(root)
    return postorder[::-1]


def strong_components(graph: Graph) -> list[set[Node]]:
    """Kosaraju's method: search, then search against the edges, the last finished node first."""
    marked: set[Node] = set()
    postorder: list[Node] = []
    into: dict[Node, list[Node]] = {v: [] for v in graph}

    def visit(v: Node) -> None:
        marked.add(v)  # mark v
        for w in graph[v]:
            into[w].append(v)
            if w not in marked:
                visit(w)
        postorder.append(v)  # finish v

    def collect(v: Node) -> None:
        marked.remove(v)
        components[-1].add(v)  # collect v
        for w in into[v]:
            if w in marked:
                collect(w)

    for root in graph:
        if root not in marked:
            visit(root)
    components: list[set[Node]] = []
    for root in reversed(postorder):
        if root in marked:
            components.append(set())
            collect(root)
    return components
