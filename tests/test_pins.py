"""The versions that run.py installs. uv asks the package index which wheels each one has."""

import subprocess
import sys

import pytest

from run import ROOT

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
PLATFORMS = [
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-manylinux_2_28",
]


@pytest.mark.slow
@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_package_is_pinned_to_a_version_that_has_a_wheel(platform, python):
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--extra=test"]
    command += ["--constraint=constraints.txt", "--only-binary=:all:", "--no-python-downloads"]
    command += [f"--python-platform={platform}", f"--python-version={python}"]
    command += ["--no-header", "--no-annotate"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert {*done.stdout.split()} <= {*(ROOT / "constraints.txt").read_text("utf-8").split()}
