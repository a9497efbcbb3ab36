"""The course as a whole: Run All, the import, memory under a slider, and the stored size."""

import compileall
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import expect

import graphgames as gg
from benchmarks.browser import new_lab
from benchmarks.measure import Row, fastest
from graphgames.teach.course_folder import course_notebooks
from tests.browser.lab import Lab
from tests.support import LECTURE, write_notebook

DRAW = "nx.draw(graph, with_labels=True)"
PAIRS = [tuple(edge.split("-")) for edge in LECTURE.split()]
SLIDER = "gg.explore(lambda n=2: gg.animate(gg.dfs, nx.cycle_graph(n)), n=(2, 22))"
WARM_UP, MOVES = 40, 200


def rows() -> Iterator[Row]:
    size = sum(path.stat().st_size for path in course_notebooks()) / 1000
    yield Row("The stored notebooks", size, "the limit", 6000, 1, "kB")
    yield from importing()
    with new_lab(height=768) as lab:
        yield from memory(lab)
        yield from running_all(lab)


def importing() -> Iterator[Row]:
    compileall.compile_dir(Path(gg.__file__).parent, quiet=1)  # as pip did for the peer
    python = partial(subprocess.check_output, text=True)
    programs = "import graphgames", "from graphgames import animate, bfs", "import networkx"
    bare, used, peer = fastest(*(partial(python, [sys.executable, "-c", p]) for p in programs))
    yield Row("`import graphgames`", bare, "`import networkx`", peer, 1.3)
    yield Row("Importing `animate` and `bfs`", used, "`import networkx`", peer, 1.3)


def run_all(lab: Lab, name: str) -> float:
    """In a new kernel, until the last output has been drawn."""
    lab.open(name)
    start = time.perf_counter()
    lab.run_all()
    lab.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    took = 1000 * (time.perf_counter() - start)
    expect(lab.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    lab.shut_kernel_down()
    return took


def running_all(lab: Lab) -> Iterator[Row]:
    races = []
    for path in course_notebooks():
        cells = sum(cell.cell_type == "code" for cell in nbformat.read(path, 4).cells)
        first = f"import networkx as nx\ngraph = nx.Graph({PAIRS})\n{DRAW}"
        write_notebook(lab.folder / f"draw_{path.name}", first, *[DRAW] * (cells - 1))
        shutil.copy(path, lab.folder)
        races.append((path.stem, run_all(lab, path.name), cells, run_all(lab, f"draw_{path.name}")))
    races.sort(key=lambda race: race[1] / race[3])
    for what, (name, ours, cells, peer), target in (
        ("Run All, the median notebook", races[len(races) // 2], 0.9),
        ("The slowest for its size", races[-1], None),
        ("The longest", max(races, key=lambda race: race[1]), None),
    ):
        yield Row(f"{what}: `{name}`", ours, f"{cells} `draw` cells", peer, target)


def memory(lab: Lab) -> Iterator[Row]:
    lab.new("import os, networkx as nx\nos.getpid()", SLIDER)
    kernel = psutil.Process(int(lab.cell(1).locator(".jp-OutputArea-output").inner_text()))
    caption, handle = lab.player(2).locator(".caption"), lab.cell(2).locator(".noUi-handle")
    tools = lab.page.context.new_cdp_session(lab.page)
    tools.send("Performance.enable")

    def after(moves: int) -> tuple[float, ...]:
        for move in range(moves):  # up and down the slider, with a rest now and then
            is_up = move % 40 < 20
            handle.press("ArrowRight" if is_up else "ArrowLeft")
            expect(caption).to_contain_text(
                f"has {3 + move % 20 if is_up else 21 - move % 20} nodes"
            )
            lab.page.wait_for_timeout(800 * (move % 10 == 9))
        tools.send("HeapProfiler.collectGarbage")
        page = {m["name"]: m["value"] for m in tools.send("Performance.getMetrics")["metrics"]}
        return kernel.memory_info().rss / 1000, page["JSHeapUsedSize"] / 1000, page["Nodes"]

    before, later = after(WARM_UP), after(MOVES)
    names = f"The kernel after {MOVES} slider moves", "The page's heap", "The page's elements"
    for what, now, then, unit in zip(names, later, before, ("kB", "kB", ""), strict=True):
        yield Row(what, now, "before them", then, 1.1, unit)
    lab.shut_kernel_down()
