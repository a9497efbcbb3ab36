"""Reading a long edge list, beside networkx."""

import random
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import networkx as nx

import graphgames as gg
from benchmarks.measure import Row, fastest


def edge_list(folder: str, edges: int) -> Path:
    dice, file = random.Random(0), Path(folder, f"{edges}.txt")
    pairs = (f"{dice.randrange(edges // 5)} {dice.randrange(edges // 5)}\n" for _ in range(edges))
    file.write_text("# Undirected graph\n" + "".join(pairs))
    return file


def peak(task: Callable[[], object]) -> float:
    tracemalloc.start()
    try:
        task()
        return tracemalloc.get_traced_memory()[1] / 10**6
    finally:
        tracemalloc.stop()


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        large, small = (edge_list(folder, edges) for edges in (1_000_000, 100_000))
        tasks = partial(gg.read_graph, large), partial(gg.read_graph, small)
        peers = (partial(nx.read_edgelist, file, nodetype=int) for file in (large, small))
        ours, less, peer, peer_less = fastest(*tasks, *peers, rounds=2)
        yield Row("`read_graph`, a million edges", ours, "`nx.read_edgelist`", peer, 1.1)
        # A big graph outgrows the processor's caches, so even a linear reader grows by over ten.
        yield Row(
            "Its time over that for 100,000",
            ours / less,
            "the same for networkx",
            peer / peer_less,
            None,
            "×",
        )
        yield Row("Its peak memory", peak(tasks[0]), "100,000 edges", peak(tasks[1]), 12, "MB")
