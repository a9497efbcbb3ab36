"""No reader takes quadratic time on a long run of one sign."""

import contextlib
import time

import pytest

import graphgames as gg

RUNS = [" ", "\t", "-", "–", "=", "1", '"', '\\"', "(", "[", ",", " #", "/* ", " {'"]
GRAPHS = ["A@B", "A: B@C\nC: A", "A -> B@C", "(A,@B\n)}", "graph@x", "graph { a @ }", '{"a": "@']


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("reader", "layout"),
    [
        *((gg.read_graph, layout) for layout in [*GRAPHS, "@x\n@x"]),
        (gg.read_costs, "a 2@x\n3 4"),
        (gg.read_knapsack, "capacity 5@x\nweight,value\n1,2"),
        (gg.read_maze, "S@G"),
        (gg.graph, "A@B"),
        (gg.tree, "A@B"),
    ],
)
def test_a_long_run_is_read_or_refused_at_once(tmp_path, reader, layout):
    for run in RUNS:
        text = layout.replace("@", run * 20_000)
        (file := tmp_path / "long.txt").write_text(text, "utf-8")
        start = time.process_time()
        with contextlib.suppress(gg.InputError):
            reader(text if reader in (gg.graph, gg.tree) else file)
        assert time.process_time() - start < 2, run
