"""From a wheel and from a git URL, into an empty environment, to a picture in JupyterLab."""

import shutil
import subprocess
import sys
import venv

import pytest
from playwright.sync_api import expect

from tests.browser.lab import ROOT, Lab, serve
from tests.support import needs


def run(*command, cwd):
    done = subprocess.run([*map(str, command)], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_course_opens_and_runs(route, page, tmp_path):
    source, programs = (
        tmp_path / "source",
        tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin"),
    )
    for name in ("graphgames", "notebooks"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    if route == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", ".", "-w", tmp_path, cwd=source)
        (target,) = tmp_path.glob("*.whl")
    else:
        needs(shutil.which("git"), "git")
        author = ("-c", "user.name=test", "-c", "user.email=test@example.org")
        for words in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "all"]):
            run("git", *words, cwd=source)
        target = f"git+{source.as_uri()}"
    venv.create(tmp_path / "env", with_pip=True)
    run(programs / "python", "-m", "pip", "install", "--no-compile", target, cwd=tmp_path)
    source.rename(tmp_path / "gone")
    with serve(tmp_path, [programs / "graphgames", "lab", "my course"]) as server:
        lab = Lab(page, server)
        assert [p.name for p in sorted(lab.folder.glob("*.ipynb"))] == [
            p.name for p in sorted(ROOT.glob("notebooks/*.ipynb"))
        ]
        lab.open("00_start.ipynb")
        lab.run_all()
        lab.player(2).get_by_role("button", name="Last step").click()
        expect(lab.player(2).locator(".caption")).to_contain_text("one spanning tree")
