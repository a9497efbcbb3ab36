"""Inputs and independent answers that several test files share."""

import ast
import json
import linecache
import os
from itertools import islice
from pathlib import Path

import nbformat
import networkx as nx
import pytest
from hypothesis import strategies as st

import graphgames as gg
from graphgames.animation.story.topic import course_topics
from graphgames.teach.papers import worksheet

SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "samples"
MORE_SAMPLES = SAMPLES.with_name("more-samples")
LECTURE = "A-B A-C A-D B-C B-E B-F C-F E-F D-G D-H G-H"
DAG = "A->B A->F B->C B->D C->D E->A E->F F->C"
OBJECTS = [(2, 3), (3, 4), (5, 10)]
COSTS = [[11, 12, 18, 40], [14, 15, 13, 22], [11, 17, 19, 23], [17, 14, 20, 28]]
MARKUP = ["<b>x</b>", "</script>", "a&b", "$x_1$", "50%", "Zoë", "東京", '"q"', "<!--"]

needs_samples = pytest.mark.skipif(not SAMPLES.exists(), reason="the sample files are not here")
needs_more_samples = pytest.mark.skipif(not MORE_SAMPLES.exists(), reason="they are not here")


def manifest(folder, samples=SAMPLES):
    """The samples in a folder, as test parameters."""
    file = samples / "manifest.json"
    entries = json.loads(file.read_text("utf-8")) if file.exists() else []
    return [
        pytest.param(samples / entry["path"], entry["expect"], id=entry["path"])
        for entry in entries
        if entry["path"].startswith(folder)
    ]


def arena_scenarios():
    """Each start and goal, as (row, column), with its published length."""
    lines = (MORE_SAMPLES / "mazes" / "arena.map.scen").read_text().splitlines()[1:]
    fields = (line.split()[4:] for line in lines)
    return [((int(y), int(x)), (int(v), int(u)), float(length)) for x, y, u, v, length in fields]


@st.composite
def graphs(draw, directed=False, least=0, most=9):
    """Small graphs with loops and lone nodes, their nodes and neighbours in any order."""
    nodes = draw(st.permutations(range(draw(st.integers(least, most)))))
    graph = nx.empty_graph(nodes, nx.DiGraph if directed else nx.Graph)
    if nodes:
        node = st.sampled_from(nodes)
        graph.add_edges_from(draw(st.lists(st.tuples(node, node), max_size=2 * len(nodes))))
    return graph


@st.composite
def searches(draw, directed=False, most=9):
    """A graph and a node to start from."""
    graph = draw(graphs(directed, 1, most))
    return graph, draw(st.sampled_from(list(graph)))


def points_by_removal(graph):
    pieces = nx.number_connected_components
    return {v for v in graph if pieces(nx.restricted_view(graph, [v], [])) > pieces(graph)}


def scene(picture):
    return picture._scenes[0]


def shown(movie, kind, step=-1):
    """What the picture shows at a step, for each key of a kind: {"A": "finished", ...}."""
    state = scene(movie).state(step % len(movie))
    return {
        key[1] if len(key) == 2 else key[1:]: value
        for key, value in state.items()
        if key[0] == kind and value
    }


def edges_shown(movie, state, step=-1):
    return {frozenset(edge) for edge, now in shown(movie, "edge", step).items() if now == state}


def captions(movie):
    return [step.caption for step in scene(movie).steps]


class OnAGraph:
    """Move along an edge. Whoever cannot move loses."""

    start = 0

    def __init__(self, graph):
        self.graph = graph

    def moves(self, state):
        return list(self.graph[state])

    def after(self, state, move):
        return move

    def score(self, state):
        return None if self.graph[state] else -1


def caption(widget):
    return widget._shown.caption


def click(widget, key, version=None):
    """As the browser reports it."""
    message = {
        "action": scene(widget._shown).actions.index(key),
        "version": version or widget._version,
    }
    widget._screen._handle_custom_msg(message, [])


def press(widget, text):
    control(widget, text).click()


def control(widget, text):
    return next(c for c in widget.children[0].children if c.description == text)


def in_a_cell(code, names=None):
    """Run code as a notebook would, with its source at hand. Gives its names and its last value."""
    names, file = {"gg": gg} if names is None else names, f"<cell {hash(code)}>"
    linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file
    tree = ast.parse(code)
    last = (
        tree.body.pop().value
        if isinstance(tree.body[-1], ast.Expr)
        else ast.parse("0").body[0].value
    )
    exec(compile(tree, file, "exec"), names)
    return names, eval(compile(ast.Expression(last), file, "eval"), names)


def last_function(code):
    """Run code as a cell, and return the last function that it defines."""
    *_, last = (node for node in ast.parse(code).body if isinstance(node, ast.FunctionDef))
    return in_a_cell(code)[0][last.name]


def copy_of(algorithm, old="", new=""):
    """The code that `show` gives, pasted into a cell and perhaps edited."""
    code = repr(gg.show(getattr(gg, algorithm)))
    assert old in code
    return in_a_cell(code.replace(old, new))[0][algorithm]


def needs(found, what):
    """Skip a test whose program is missing; but CI must have them all."""
    if not found:
        stop = pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip
        stop(f"This test needs {what}.")


def files(folder):
    return {
        f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*") if f.is_file()
    }


def write_files(top, contents):
    for name, content in contents.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def code_cell(source, metadata=None, outputs=()):
    cell = {"cell_type": "code", "source": source, "metadata": metadata or {}}
    return cell | {"outputs": list(outputs), "execution_count": None}


def text_cell(source, kind="markdown"):
    return {"cell_type": kind, "source": source, "metadata": {}}


def notebook_text(*cells, **metadata):
    """Return a notebook's JSON. A cell that is given as a string is code."""
    cells = [code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": cells})


def write_notebook(path, *code, prose=None):
    cells = [nbformat.v4.new_markdown_cell(prose)] if prose else []
    cells += map(nbformat.v4.new_code_cell, code)
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


ALGORITHMS = [topic.function for topic in course_topics().values()]
DIRECTED_ONLY = [
    topic.function
    for topic in course_topics().values()
    if getattr(topic.main_input[1], "directed", False)
]
WITH_A_GOAL = ("shortest_path", "astar", "search", "iterative_deepening")


def random_problems(algorithm, seed=0, versions=1):
    """Return the problems that a seed gives, with the runs that they were set from."""
    return list(islice(worksheet.random_problems(algorithm, seed), versions))


# This right solution has a form of its own: an edge list, a count, and -1 for no path.
HOPS = """
def hops(roads, a, b):
    level, seen, n = {a}, {a}, 0
    while level:
        if b in level:
            return n
        level = {w for road in roads for v, w in (road, road[::-1]) if v in level} - seen
        seen, n = seen | level, n + 1
    return -1
"""
