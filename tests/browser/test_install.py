"""Installing into an empty environment, and using the course there as the manual says."""

import re
import shlex
import shutil
import subprocess
import sys
import venv

import pytest
from playwright.sync_api import expect

from tests.browser.lab import ROOT, Lab, serve
from tests.notebooks import NOTEBOOKS
from tests.support import files, needs, write_notebook


def run(*command, cwd, status=0):
    done = subprocess.run([*map(str, command)], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def build_wheel(top):
    """Copy the source into a folder, and return the wheel that is made from it there."""
    source = top / "source"
    for name in ("graphgames", "notebooks"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ".", "-w", top, cwd=source)
    return next(top.glob("*.whl"))


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    """A folder with the source, a wheel made from it, and an environment that has that wheel."""
    top = tmp_path_factory.mktemp("install")
    venv.create(top / "env", with_pip=True)
    install(top, build_wheel(top))
    return top


def program(top, name):
    return top / "env" / ("Scripts" if sys.platform == "win32" else "bin") / name


def install(top, *words):
    run(program(top, "python"), "-m", "pip", "install", "--no-compile", *words, cwd=top)


def test_an_install_has_no_scipy_and_no_test_tools_and_reads_matrix_market(top):
    listed = run(program(top, "python"), "-m", "pip", "freeze", cwd=top)
    names = set(re.findall(r"^[\w-]+", listed, re.MULTILINE))
    assert "networkx" in names and not names & {"scipy", "pandas", "playwright", "mypy", "ruff"}
    (top / "a.mtx").write_text("%%MatrixMarket matrix array real symmetric\n2 2\n0\n7.5\n0\n")
    code = "import graphgames as gg; print(gg.read_graph('a.mtx').size('weight'))"
    assert run(program(top, "python"), "-c", code, cwd=top).strip() == "7.5"


def test_an_installed_course_opens_and_runs_and_passes_the_manuals_nbval_command(top, page):
    with serve(top, [program(top, "graphgames"), "lab", "my course"]) as server:
        lab = Lab(page, server)
        assert [p.name for p in sorted(lab.folder.glob("*.ipynb"))] == [p.name for p in NOTEBOOKS]
        lab.open("00_start.ipynb")
        lab.run_all()
        player = lab.page.locator(".gg-live .player")
        player.get_by_role("button", name="Last step").click()
        expect(player.locator(".caption")).to_contain_text("one spanning tree")
        lab.command("docmanager:save")

    for notebook in NOTEBOOKS[2:]:  # the test command runs nbval on all of them
        (lab.folder / notebook.name).unlink()
    (lab.folder / "class").mkdir()
    write_notebook(lab.folder / "class" / "handed_in.ipynb", "1 / 0")
    (lab.folder / "test_homework.py").write_text("1 / 0")
    manual = (ROOT / "docs/install.md").read_text("utf-8")
    [extra] = re.findall(r'^pip install "/path/to/graphgames(\[\w+\])"', manual, re.MULTILINE)
    [words] = re.findall(r"^python (-m pytest --nbval.*)", manual, re.MULTILINE)
    install(top, f"{next(top.glob('*.whl'))}{extra}")
    command = (program(top, "python"), *shlex.split(words, comments=True))
    assert " passed" in run(*command, cwd=lab.folder)

    (lab.folder / NOTEBOOKS[1].name).unlink()
    start = lab.folder / "00_start.ipynb"
    start.write_text(start.read_text("utf-8").replace("D-E E-F", "D-E D-F"), "utf-8")
    assert "1 failed" in run(*command, cwd=lab.folder, status=1)


def test_a_git_url_installs_the_same_files_as_the_wheel(top):
    needs(shutil.which("git"), "git")
    author = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    for words in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "all"]):
        run("git", *words, cwd=top / "source")
    install(top, "--no-deps", "--target=from-git", f"git+{(top / 'source').as_uri()}")
    shutil.unpack_archive(next(top.glob("*.whl")), top / "from-wheel", "zip")
    assert files(top / "from-git/graphgames") == files(top / "from-wheel/graphgames") != {}
