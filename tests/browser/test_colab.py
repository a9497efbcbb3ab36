"""The package on Google Colab's versions of Python and of its libraries.

Colab's own page cannot be run here. The classic notebook, which Colab also installs, stands in for
it, and test_frames.py tests the frames in which Colab shows outputs.
"""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab, serve
from tests.browser.test_install import build_wheel, install, program, run
from tests.support import needs, write_notebook

PYTHON = "3.13"  # .ci/run installs it
PINS = Path(__file__).with_name("colab.txt")
UV = (sys.executable, "-m", "uv", "--no-python-downloads")
OWN_SEARCH = """
import math

def bfs(graph, start):
    order = [start]
    for v in order:
        for w in graph[v]:
            if w not in order:
                order.{}
    return order
"""


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    """A folder with an environment like Colab's, into which pip has then installed our wheel."""
    found = subprocess.run([*UV, "python", "find", "--no-project", PYTHON], capture_output=True)
    needs(found.returncode == 0, f"Python {PYTHON}")
    top = tmp_path_factory.mktemp("colab")
    run(*UV, "venv", "--python", PYTHON, "env", cwd=top)
    run(*UV, "pip", "install", "--python=env", "--no-deps", "--requirement", PINS, cwd=top)
    install(top, build_wheel(top))
    return top


@pytest.fixture(scope="module")
def server(browser, top):
    with serve(top, [program(top, "graphgames"), "lab"]) as details:
        yield details


@pytest.fixture
def outputs(page, server, request):
    """Give a function that runs cells in the classic notebook, and returns their outputs."""
    errors = []
    page.on("pageerror", lambda error: errors.append(error.stack or str(error)))

    def outputs(*cells):
        name = f"{request.node.name}.ipynb"
        write_notebook(Path(server["root_dir"], name), "import graphgames as gg", *cells)
        # The page first asks the kernel for earlier widgets, and a cell must not run before that.
        with page.expect_console_message(lambda said: "jupyter.widget.control" in said.text):
            page.goto(f"{server['url']}notebooks/{name}?token={server['token']}")
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        return [page.locator(".cell > .output_wrapper").nth(i + 1) for i in range(len(cells))]

    yield outputs
    assert not page.locator(".output_error, .output_stderr").all_inner_texts()
    assert not errors


def test_installing_changes_none_of_colabs_packages(top):
    listed = run(*UV, "pip", "freeze", "--python=env", cwd=top).splitlines()
    pins = [line for line in PINS.read_text("utf-8").splitlines() if not line.startswith("#")]
    assert "ipython==7.34.0" in pins and not {*pins} - {*listed}


def test_a_movie_of_the_courses_code_or_of_a_cells_is_stepped(outputs):
    graph = 'gg.graph("A-B A-C B-D")'
    own = OWN_SEARCH.format("append(w)") + f'\ngg.animate(bfs, {graph}, "A")'
    for output in outputs(f"gg.animate(gg.bfs, {graph})", own):
        output.get_by_role("button", name="Step forward").click()
        expect(output.locator(".counter")).to_contain_text("1 / ")
        output.get_by_role("button", name="Last step").click()
        expect(output.locator(".caption")).to_contain_text("A, B, C, D")
        expect(output.locator(".player")).to_contain_text("for w in graph[v]")
        expect(output.locator(".view .node")).not_to_have_count(0)


def test_an_explorer_follows_a_typed_graph_and_a_slider(outputs):
    search, queens = outputs(
        'gg.explore(gg.bfs, gg.graph("A-B"))', "gg.explore(gg.queens, n=(4, 6))"
    )
    search.locator(".gg-live").get_by_role("button", name="Last step").click()
    search.locator("textarea").fill("A-X X-Y A-Z")
    expect(search.locator(".gg-live .caption")).to_contain_text("A, X, Z, Y")
    expect(search.locator(".gg-twin")).to_contain_text("A-X")
    expect(search.locator(".gg-twin")).to_be_hidden()
    expect(queens.locator(".gg-live .caption")).to_contain_text("Place 5 queens")
    queens.locator(".ui-slider-handle").press("ArrowRight")
    expect(queens.locator(".gg-live .caption")).to_contain_text("Place 6 queens")


def test_a_move_is_played_and_answered(outputs):
    [game] = outputs("gg.play(gg.TicTacToe())")
    game.locator(".gg-live .target").first.click()
    # The centre is the only reply to a corner that does not lose.
    expect(game.locator(".gg-live .caption")).to_contain_text(
        "square 0. Your opponent played square 4"
    )
    game.get_by_role("button", name="Undo").click()
    expect(game.locator(".gg-live .target")).to_have_count(9)


def test_check_passes_right_code_and_shows_what_wrong_code_missed(outputs):
    check = "\ngg.check(bfs, like=gg.bfs)"
    deep = "insert(order.index(v) + 1, w)"
    right, wrong = outputs(OWN_SEARCH.format("append(w)") + check, OWN_SEARCH.format(deep) + check)
    expect(right.get_by_role("row").last).to_contain_text("100%")
    expect(wrong.get_by_role("row").filter(has_text="level by level")).to_contain_text("Missed")
    expect(wrong.locator(".player").first).to_contain_text("One right answer")


def test_the_course_opens_in_jupyterlab_and_says_what_its_controls_need(top, page, server):
    lab = Lab(page, server)
    lab.new('gg.animate(gg.bfs, gg.graph("A-B"))')
    expect(lab.player().locator(".counter")).to_contain_text("0 / ")
    assert "pip install --upgrade ipywidgets" in (top / "log.txt").read_text()


@pytest.mark.parametrize(
    ("encoding", "text", "is_unicode"),
    [
        ("utf-8", "1 2\n" * 3000 + "2 Zoë", True),
        ("utf-8-sig", "Łódź,東京", True),
        ("utf-16", "Łódź,東京", True),
        ("cp1252", "“São Paulo” – Köln €5", False),
        ("cp1250", "Łódź,Kraków", False),
        ("utf-16-le", "A,é", True),
    ],
    ids=lambda value: ascii(str(value)[-9:]),
)
def test_unicode_is_read_rightly_and_anything_else_is_refused(top, encoding, text, is_unicode):
    (top / "a.csv").write_bytes(text.encode(encoding))
    code = (
        "from graphgames.inputs.files import *; import json; print(json.dumps(read_text('a.csv')))"
    )
    python = (program(top, "python"), "-c", code)
    done = subprocess.run(python, cwd=top, capture_output=True, text=True)
    if is_unicode:
        assert json.loads(done.stdout) == text
    else:
        assert "InputError: a.csv is not Unicode" in done.stderr and "UTF-8" in done.stderr
