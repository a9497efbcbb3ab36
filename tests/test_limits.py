"""Input past a limit is refused quickly, and within the memory that the docs state."""

import gzip
import itertools
import json
import subprocess
import sys
import time

import pytest

import graphgames as gg
from graphgames.inputs import adjacency, edges, files, mazes
from graphgames.inputs.formats import dot, matrix

HUGE = 10**5000


@pytest.mark.parametrize(
    "call",
    [
        lambda: gg.best_move(gg.Nim(10**9, take=None)),
        lambda: gg.solve(gg.Nim((10**9, 3), take=None)),
        lambda: gg.queens(HUGE),
        lambda: gg.animate(gg.all_queens, -HUGE),
        lambda: gg.Nim(HUGE),
        lambda: gg.random_maze(HUGE, 2),
        lambda: gg.knapsack([(1, 1)], HUGE),
        lambda: gg.assign([[HUGE, float("inf")]]),
        lambda: gg.worksheet([gg.dfs], seed=HUGE),
    ],
)
def test_a_number_far_too_large_is_refused(call):
    with pytest.raises(gg.InputError):
        call()


def test_a_node_with_endless_neighbours_is_refused(monkeypatch):
    monkeypatch.setattr(adjacency, "MOST_IMPLICIT_NODES", 1000)
    with pytest.raises(gg.InputError, match="may be infinite"):
        gg.bfs(itertools.count, 0)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak as Linux gives it")
@pytest.mark.parametrize(
    ("neighbours", "start"),
    [
        ("[n + 1]", "10**900"),
        ("[(n[0] + 1, tuple(range(n[0], n[0] + 99)))]", "(0, ())"),
    ],
)
def test_an_endless_search_is_refused_near_the_stated_300_megabytes(neighbours, start):
    program = f"""
import re, graphgames as gg
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
before = peak()
try:
    gg.bfs(lambda n: {neighbours}, {start})
except gg.InputError:
    print((peak() - before) // 1000)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert 100 < int(done.stdout) < 330


def test_listing_many_subsets_shows_progress(monkeypatch, capsys):
    """The search is held until its progress has been printed, however long that takes."""
    monkeypatch.setattr("graphgames.support.output.QUIET_SECONDS", 0.001)
    printed = []

    def hold(frame, event, _arg):
        if event == "call" and "found" in frame.f_back.f_locals:
            while "subsets after" not in "".join(printed) and len(printed) < 60_000:
                time.sleep(0.001)
                printed.append(capsys.readouterr().err)

    sys.setprofile(hold)
    try:
        gg.subsets("abc")
    finally:
        sys.setprofile(None)
    assert "subsets after" in "".join(printed)


READERS = [gg.read_graph, gg.read_costs, gg.read_knapsack, gg.read_maze, gg.sudoku]


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("piece", ["a ", "\n", ",", "a→", "[]"])
def test_a_file_of_many_short_pieces_is_refused_by_every_reader(
    reader, piece, tmp_path, monkeypatch
):
    monkeypatch.setattr(files, "MOST_TOKENS", 100)
    (file := tmp_path / "a.gz").write_bytes(gzip.compress(piece.encode() * 101))
    with pytest.raises(gg.InputError, match="limit of 100 words"):
        reader(file)


PATH = list(itertools.pairwise(range(1, 61)))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("".join(f"{v} {w}\n" for v, w in PATH), "100 nodes and edges"),
        (" ".join(f"{v}-{w}" for v, w in PATH), "100 nodes and edges"),
        ("".join(f"{v}: {w}\n" for v, w in PATH), "100 nodes and edges"),
        ("p edge 60 59\n" + "".join(f"e {v} {w}\n" for v, w in PATH), "100 nodes and edges"),
        (json.dumps({"edges": PATH}), "100 nodes and edges"),
        (json.dumps({"edges": [{"from": 1, "to": 2, k: 1} for k in range(20)]}), "200 cells"),
        ("from,to" + ",x" * 50 + "\n" + "a,b\n" * 9 + "a,b" + ",1" * 50, "200 cells"),
        ("".join(f"a b {{'k{i}': 1}}\n" for i in range(20)), "200 cells"),
        ("graph {" + "".join(f"n{i} [k{i}=1];" for i in range(20)) + "}", "200 cells"),
        ("graph {" + " a" * 31 + "}", "30 names"),
        ("010101\n" * 6, "5 rows"),
        (",a,b,c,d,e,f\na,\nb,\nc,\nd,\ne,\nf,", "5 rows"),
    ],
    ids=lambda value: value[:20],
)
def test_each_format_refuses_a_graph_past_its_limit(text, words, tmp_path, monkeypatch):
    monkeypatch.setattr(edges, "MOST_NODES_AND_EDGES", 100)
    monkeypatch.setattr(edges, "MOST_ATTRIBUTES", 200)
    monkeypatch.setattr(dot, "MOST_NAMES", 30)
    monkeypatch.setattr(matrix, "MOST_ROWS", 5)
    (file := tmp_path / "a.txt").write_text(text)
    with pytest.raises(gg.InputError, match=f"limit of {words}"):
        gg.read_graph(file)


def test_a_maze_with_terrain_and_diagonals_has_half_the_room(monkeypatch):
    monkeypatch.setattr(mazes, "MOST_CELLS", 6)
    assert len(gg.maze("S22\n22G").graph) == len(gg.maze("S..\n..G", diagonal=True).graph) == 6
    with pytest.raises(gg.InputError, match="over 3 cells"):
        gg.maze("S22\n22G", diagonal=True)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it caps memory as Linux does")
def test_a_small_archive_of_millions_of_edges_is_refused_within_3_gigabytes(tmp_path):
    (file := tmp_path / "a.gz").write_bytes(gzip.compress(b"a b\n" * 2_000_000) * 12)
    program = f"""
import resource, graphgames as gg
resource.setrlimit(resource.RLIMIT_AS, (3 * 10**9,) * 2)
gg.read_graph({str(file)!r}, header=False)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "a.gz is over the limit of 8,000,000" in done.stderr
