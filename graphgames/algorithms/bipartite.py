"""The test for two sides."""

from collections import deque

from graphgames.algorithms import Graph, Node


def is_bipartite(graph: Graph) -> bool:
    """Whether the nodes split into two sides, with every edge going between them."""
    side: dict[Node, int] = {}
    for root in graph:
        if root not in side:
            side[root] = 0  # a new component
            queue = deque([root])
            while queue:
                v = queue.popleft()  # take the oldest
                for w in graph[v]:
                    if w not in side:
                        side[w] = 1 - side[v]  # the other side
                        queue.append(w)
                    elif side[w] == side[v]:  # a clash?
                        return False
    return True
