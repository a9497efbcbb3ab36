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
from graphgames.teach.publishing import Tell

VERSION = "0.8.8"
_PACKAGES = (f"jupyterlite-core=={VERSION}", f"jupyterlite-pyodide-kernel=={VERSION}")
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
LOCK = "pyodide-lock.json"
_FACTS = (
    "import json, jupyterlite_pyodide_kernel.constants as c;"
    "print(json.dumps([c.PYODIDE_VERSION, c.PYODIDE_PYTHON_VERSION, c.PYODIDE_CDN_URL]))"
)


class Kit(NamedTuple):
    """`folder` holds the builder in tools/, and the runtime in pyodide/."""

    folder: Path
    pyodide_version: str
    python_version: str
    distribution: str  # the address of Pyodide's own packages


def fetch(tell: Tell) -> Kit:
    """Only the first call needs the network."""
    folder = user_cache_path("graphgames") / f"lite-{VERSION}-{sys.implementation.cache_tag}"
    facts = folder / "complete.json"
    if not facts.is_file():
        tell(f"Downloading JupyterLite and Pyodide to {folder}.")
        try:
            python(folder, "-m", "pip", "install", "--upgrade", "--target=tools", *_PACKAGES)
            kit = Kit(folder, *json.loads(python(folder, "-c", _FACTS)))
            _fetch_runtime(kit)
        except OSError as error:
            raise InputError(
                f"JupyterLite could not be downloaded: {error} It needs pip and the network. "
                "Try again, or leave out --lite."
            ) from None
        write_whole(facts, json.dumps(kit[1:]))
    return Kit(folder, *json.loads(facts.read_bytes()))


def python(folder: Path, *words: str, cwd: Path | None = None) -> str:
    """Run Python with the builder at hand, and give what it prints. A failure is an OSError."""
    folder.mkdir(parents=True, exist_ok=True)
    done = subprocess.run(
        [sys.executable, *words],
        cwd=cwd or folder,
        env=os.environ | {"PYTHONPATH": str(folder / "tools"), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        raise OSError((done.stdout + done.stderr).strip()[-400:])
    return done.stdout


def _fetch_runtime(kit: Kit) -> None:
    """With micropip, its installer, which must be of the version that its lock file names."""
    files = _from_npm(kit.pyodide_version)
    for name in (*_RUNTIME, LOCK):
        if name not in files:
            with urllib.request.urlopen(f"{kit.distribution}/{name}", timeout=60) as response:
                files[name] = response.read()
        write_whole(kit.folder / "pyodide" / name, files[name])
    micropip = f"micropip=={json.loads(files[LOCK])['packages']['micropip']['version']}"
    options = ("--no-deps", "--only-binary=:all:", "--ignore-requires-python", "--dest=pyodide")
    python(kit.folder, "-m", "pip", "download", *options, micropip)


def _from_npm(version: str) -> dict[str, bytes]:
    """Tried first, since npm knows a campus's mirror and checks what it gets."""
    npm = shutil.which("npm")
    with tempfile.TemporaryDirectory() as folder:
        command = [npm or "", "pack", f"pyodide@{version}"]
        if not npm or subprocess.run(command, cwd=folder, capture_output=True).returncode:
            return {}
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            members = {name: archive.extractfile(f"package/{name}") for name in (*_RUNTIME, LOCK)}
            return {name: member.read() for name, member in members.items() if member}
