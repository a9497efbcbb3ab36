"""From a call of `animate` to the HTML that a notebook receives."""

import io
from collections.abc import Iterator

import networkx as nx
from matplotlib.figure import Figure

import graphgames as gg
from benchmarks.measure import Row, fastest
from graphgames.algorithms.queens import is_safe
from graphgames.animation.drawing.graph_layout import lay_out_freely
from graphgames.animation.player.html import script


def html(graph: nx.Graph) -> str:
    return output(gg.animate(gg.articulation_points, graph))


def output(movie: object) -> str:
    """Both forms that a notebook asks for: the text, with its digest, and the HTML."""
    return repr(movie) + movie._repr_html_()


def rows() -> Iterator[Row]:
    for size in (100, 200):
        yield from growth(size)
    graph = nx.gnm_random_graph(1000, 3000, seed=1)
    ours, peer = fastest(
        lambda: lay_out_freely.__wrapped__((0,) * 1000, tuple(graph.edges)),
        lambda: nx.spring_layout(graph, seed=1),
        rounds=3,
    )
    yield Row("Layout, 1,000 nodes, 3,000 edges", ours, "`nx.spring_layout`", peer, 1)
    yield from eight_queens()


def eight_queens() -> Iterator[Row]:
    tree = nx.Graph()
    level = [()]
    while level := [(*v, c) for v in level for c in range(8) if is_safe(v, c)]:
        tree.add_edges_from((v[:-1], v) for v in level)
    positions = {v: (x, -len(v)) for x, v in enumerate(sorted(tree))}

    def draw() -> None:
        figure = Figure()
        nx.draw(tree, positions, ax=figure.subplots())
        figure.savefig(io.BytesIO(), format="png")

    def record() -> str:
        return output(gg.animate(gg.all_queens, 8))

    ours, peer = fastest(record, draw)
    yield Row("Eight queens, recorded and as HTML", ours, "`draw` of its tree", peer, 5)
    yield Row("Its HTML", len(record().encode()) / 1000, "the limit", 1500, 1, "kB")


def growth(size: int) -> Iterator[Row]:
    small, large = (nx.gnm_random_graph(n, 3 * n, seed=1) for n in (size, 10 * size))
    # These first calls also leave both layouts in the cache.
    few, many = ((len(html(graph)) - len(script())) / 1000 for graph in (small, large))
    short, long = fastest(lambda: html(small), lambda: html(large))
    yield Row(f"Animation of {10 * size:,} nodes, layout apart", long, f"{size} nodes", short, 15)
    yield Row("Its HTML, less the script", many, f"{size} nodes", few, 15, "kB")
