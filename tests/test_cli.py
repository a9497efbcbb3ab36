import os
import subprocess
import sys
from pathlib import Path

import pytest

from graphgames.teach import command as cli
from graphgames.teach.command import topics_from_files
from tests.support import DIRECTED_ONLY, WITH_A_GOAL

FILES = {
    "puzzle": "1..4\n..2.\n.3..\n2...",
    "graph": "from,to\n1,2\n2,3\n",
    "maze": "S.\n#G",
    "items": "2 4\n3 2\n4 3",
    "costs": "1 2\n1 5",
    "tree": "A(B,C)",
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(words, text=FILES["graph"]):
        Path("in.csv").write_text(text)
        try:
            status = cli.main(["animate", *words.split()])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.mark.slow
def test_the_installed_command_prints_the_result_and_saves_a_page(tmp_path):
    (tmp_path / "roads.csv").write_text("York,Zoë\nZoë,Hull", "utf-8")
    command = [Path(sys.executable).with_name("graphgames"), "animate", "articulation_points"]
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [*command, "roads.csv", "-o", "roads.html"],
        cwd=tmp_path,
        capture_output=True,
        env=ascii_only,
    )
    assert (done.returncode, done.stdout.strip()) == (0, rb"{'Zo\xeb'}")
    assert b"read as an edge list, undirected" in done.stderr
    assert "The articulation point is Zoë" in (tmp_path / "roads.html").read_text("utf-8")


@pytest.mark.parametrize("name", topics_from_files())
def test_every_algorithm_that_takes_a_file_runs(run, name):
    more = dict.fromkeys(WITH_A_GOAL, "--start 1 --goal 3")
    more |= {algorithm.__name__: "--directed" for algorithm in DIRECTED_ONLY}
    more["colour"] = "--colours 3"
    text = FILES[next(iter(topics_from_files()[name].inputs))]
    status, out, _ = run(f"{name} in.csv -o out.html {more.get(name, '')}", text)
    assert status == 0 and out and "<script" in Path("out.html").read_text("utf-8")


def test_options_reach_the_reader_and_the_algorithm(run):
    assert run("shortest_path in.csv --start 3 --goal 1")[1] == "[3, 2, 1]\n"
    assert run("knapsack in.csv --no-repeat --capacity 5", FILES["items"])[1].startswith(
        "value: 7\n"
    )


def test_a_run_too_long_for_a_page_still_prints_its_whole_result(run):
    status, out, err = run("articulation_points in.csv -o out.html --max-steps 3")
    assert (status, out) == (0, "{2}\n") and "only the start of the run" in err


@pytest.mark.parametrize(
    ("words", "text", "said"),
    [
        ("dfs missing.csv", "", "no such file"),
        ("no_such_algorithm in.csv", "", "invalid choice"),
        ("dfs in.csv", "A,B\nC", "line 2"),
        (
            "dfs in.csv",
            "Person,Friend\nAnn,Bob\nBob,Cyd",
            "Pass --header if it is a header, or --no-header if it is an edge.",
        ),
        ("dfs in.csv", "A B C\nD E F", 'Pass --format "adjacency" if'),
        ("dfs in.csv", "A,B\nheader=True", 'found one ("header=True")'),
        ("assign in.csv", "1,500;2\n3;4", 'Pass --decimal "," if it is 1.5'),
        ("knapsack in.csv", "weight,value\n1,2", "Pass --capacity 10"),
        ("knapsack in.csv", "1 4\n3 0", "pass --no-repeat"),
        ("dfs in.csv --start Z", "A,B", "'Z' is not in the graph"),
        ("shortest_path in.csv --start A", "A,B", "needs --goal"),
        ("dfs in.csv --capacity 3", "A,B", "--capacity means nothing to dfs"),
        ("topological_sort in.csv", "A,B", "with --directed"),
        ("topological_sort in.csv --directed", "A,B\nB,A", "cycle"),
    ],
)
def test_bad_input_is_one_line_and_leaves_an_older_page_alone(run, words, text, said):
    Path("out.html").write_text("older")
    status, out, err = run(f"{words} -o out.html", text)
    assert status != 0 and out == "" and said in err and err.count("\n") == 1
    assert Path("out.html").read_text() == "older" and len(os.listdir()) == 2
