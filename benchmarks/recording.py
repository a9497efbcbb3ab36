"""From a call of `animate` to the HTML that a notebook receives."""

from collections.abc import Iterator

import networkx as nx

import graphgames as gg
from benchmarks.measure import Row, fastest
from graphgames.drawing.graph_layout import lay_out
from graphgames.player.html import script


def html(graph: nx.Graph) -> str:
    return gg.animate(gg.articulation_points, graph)._repr_html_()


def rows() -> Iterator[Row]:
    for size in (100, 200):
        yield from growth(size)
    graph = nx.gnm_random_graph(1000, 3000, seed=1)
    (ours,) = fastest(lambda: lay_out.__wrapped__((0,) * 1000, tuple(graph.edges)), rounds=3)
    yield Row("Layout, 1,000 nodes, 3,000 edges", ours, "one second", 1000, 1.2)


def growth(size: int) -> Iterator[Row]:
    small, large = (nx.gnm_random_graph(n, 3 * n, seed=1) for n in (size, 10 * size))
    # These first calls also leave both layouts in the cache.
    few, many = ((len(html(graph)) - len(script("embed"))) / 1000 for graph in (small, large))
    short, long = fastest(lambda: html(small), lambda: html(large))
    yield Row(f"Animation of {10 * size:,} nodes, layout apart", long, f"{size} nodes", short, 15)
    yield Row("Its HTML, less the script", many, f"{size} nodes", few, 15, "kB")
