"""Reading a long edge list, beside networkx."""

import random
import tempfile
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path

import networkx as nx

import graphgames as gg
from benchmarks.measure import Row, fastest, peak

# Each run of one sign is put in place of each @. A careless pattern takes quadratic time on one.
RUNS = [" ", "\t", "-", "–", "=", "1", '"', '\\"', "(", "[", ",", " #", "/* ", " {'", ",_", "0:1"]
GRAPHS = ["A@B", "A: B@C\nC: A", "A -> B@C", "(A,@B\n)}", "graph@x", "graph { a @ }", '{"a": "@']
LAYOUTS: list[tuple[Callable[[Path], object], str]] = [
    *((gg.read_graph, layout) for layout in [*GRAPHS, "@x\n@x"]),
    (gg.read_costs, "a 2@x\n3 4"),
    (gg.read_costs, "a@x,2\n3,4"),
    (gg.read_knapsack, "capacity 5@x\nweight,value\n1,2"),
    (gg.read_maze, "S@G"),
    (lambda file: gg.graph(file.read_text("utf-8")), "A@B"),
    (lambda file: gg.tree(file.read_text("utf-8")), "A@B"),
]


def read_long_runs(file: Path, length: int) -> None:
    """Give every reader each long run of one sign, which it may read or refuse."""
    for (reader, layout), run in product(LAYOUTS, RUNS):
        file.write_text(layout.replace("@", run * length), "utf-8")
        with suppress(gg.InputError), warnings.catch_warnings(action="ignore"):
            reader(file)


def edge_list(folder: str, edges: int) -> Path:
    rng, file = random.Random(0), Path(folder, f"{edges}.txt")
    pairs = (f"{rng.randrange(edges // 5)} {rng.randrange(edges // 5)}\n" for _ in range(edges))
    file.write_text("# Undirected graph\n" + "".join(pairs))
    return file


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        large, small = (edge_list(folder, edges) for edges in (1_000_000, 100_000))
        tasks = partial(gg.read_graph, large), partial(gg.read_graph, small)
        peers = [partial(nx.read_edgelist, file, nodetype=int) for file in (large, small)]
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
        most, least, peers_least = (peak(task) / 1000 for task in (*tasks, peers[1]))
        yield Row("Its peak memory", most, "100,000 edges", least, 12, "MB")
        yield Row("Its peak memory for 100,000", least, "networkx's", peers_least, 1.3, "MB")
        runs = (partial(read_long_runs, Path(folder, "run.txt"), n) for n in (20_000, 2_000))
        long, short = fastest(*runs, rounds=2)
        yield Row("Reading runs of 20,000 of one sign", long, "runs of 2,000", short, 15)
