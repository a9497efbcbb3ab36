"""Downloading what builds JupyterLite, and Pyodide, which is Python for a browser.

They go in a cache and not in the user's environment, where JupyterLab would try to load
JupyterLite's kernel, and fail.
"""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from graphgames.support.atomic_write import write_whole
from graphgames.support.errors import InputError

VERSION = "0.8.8"
_PACKAGES = (f"jupyterlite-core=={VERSION}", f"jupyterlite-pyodide-kernel=={VERSION}")
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
LOCK = "pyodide-lock.json"
_PRINT_VERSIONS = (
    "import json, jupyterlite_pyodide_kernel.constants as c;"
    "print(json.dumps([c.PYODIDE_VERSION, c.PYODIDE_PYTHON_VERSION, c.PYODIDE_CDN_URL]))"
)


class LiteKit(NamedTuple):
    """The downloads for JupyterLite. `folder` has its builder in tools/, and Python in pyodide/."""

    folder: Path
    pyodide_version: str
    python_version: str
    distribution: str  # the address of Pyodide's own packages


def fetch_kit() -> LiteKit:
    """Download JupyterLite's builder and Pyodide, unless they are in the cache already.

    They do not go in the user's environment, where JupyterLab would try to load JupyterLite's
    kernel, and fail.
    """
    folder = user_cache_path("graphgames") / f"lite-{VERSION}-{sys.implementation.cache_tag}"
    versions = folder / "complete.json"
    if not versions.is_file():
        print(f"Downloading JupyterLite and Pyodide to {folder}.")
        try:
            run_python(folder, "-m", "pip", "install", "--upgrade", "--target=tools", *_PACKAGES)
            kit = LiteKit(folder, *json.loads(run_python(folder, "-c", _PRINT_VERSIONS)))
            _fetch_runtime(kit)
        except OSError as error:
            raise InputError(
                f"JupyterLite could not be downloaded: {error} It needs pip and the network. "
                "Try again, or leave out --lite."
            ) from None
        write_whole(versions, json.dumps(kit[1:]))
    return LiteKit(folder, *json.loads(versions.read_bytes()))


def run_python(folder: Path, *arguments: str, cwd: Path | None = None) -> str:
    """Run Python with the builder on its path, and return its output. A failure is an OSError."""
    folder.mkdir(parents=True, exist_ok=True)
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=cwd or folder,
        env=os.environ | {"PYTHONPATH": str(folder / "tools"), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        raise OSError((done.stdout + done.stderr).strip()[-400:])
    return done.stdout


def _fetch_runtime(kit: LiteKit) -> None:
    """Download Pyodide, and the version of its installer, micropip, that its lock file names."""
    files = _fetch_from_npm(kit.pyodide_version)
    for name in (*_RUNTIME, LOCK):
        if name not in files:
            with urllib.request.urlopen(f"{kit.distribution}/{name}", timeout=60) as response:
                files[name] = response.read()
        write_whole(kit.folder / "pyodide" / name, files[name])
    micropip = f"micropip=={json.loads(files[LOCK])['packages']['micropip']['version']}"
    options = ("--no-deps", "--only-binary=:all:", "--ignore-requires-python", "--dest=pyodide")
    run_python(kit.folder, "-m", "pip", "download", *options, micropip)


def _fetch_from_npm(version: str) -> dict[str, bytes]:
    """Download Pyodide's files with npm, which knows a campus's mirror and checks what it gets.

    Return none if npm is missing or fails.
    """
    npm = shutil.which("npm")
    with tempfile.TemporaryDirectory() as folder:
        command = [npm or "", "pack", f"pyodide@{version}"]
        if not npm or subprocess.run(command, cwd=folder, capture_output=True).returncode:
            return {}
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            members = {name: archive.extractfile(f"package/{name}") for name in (*_RUNTIME, LOCK)}
            return {name: member.read() for name, member in members.items() if member}
