"""JupyterLite, with Python and every package that the course needs served from the site itself."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from graphgames.classroom.wheels import repack
from graphgames.errors import InputError
from graphgames.writing import write_whole

KERNEL = {"display_name": "Python (Pyodide)", "language": "python", "name": "python"}
RUNTIME = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
MICROPIP = "micropip.whl"  # its installer, which must be of the version that it names
_KERNEL_SETTINGS = "@jupyterlite/pyodide-kernel-extension:kernel"


def fetch_runtime(tell: Callable[[str], None]) -> Path:
    """A folder with Pyodide, which is Python for a browser. It is downloaded once, and cached."""
    if not all(map(find_spec, ("jupyterlite_core", "jupyterlite_pyodide_kernel"))):
        raise InputError(
            "--lite needs JupyterLite. Install it, and try again: "
            f'"{sys.executable}" -m pip install "jupyterlite-pyodide-kernel==0.8.*"'
        )
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_VERSION

    folder = user_cache_path("graphgames") / f"pyodide-{PYODIDE_VERSION}"
    if not all((folder / name).is_file() for name in (*RUNTIME, MICROPIP)):
        tell(f"Downloading Pyodide {PYODIDE_VERSION} to {folder}.")
        try:
            files = _from_npm(PYODIDE_VERSION) or {
                name: _download(f"{PYODIDE_CDN_URL}/{name}") for name in RUNTIME
            }
            entry = json.loads(files["pyodide-lock.json"])["packages"]["micropip"]
            files[MICROPIP] = _from_pip(f"micropip=={entry['version']}") or _download(
                f"{PYODIDE_CDN_URL}/{entry['file_name']}"
            )
        except OSError as error:
            raise InputError(
                f"Pyodide could not be downloaded: {error}. Check the network, or leave out --lite."
            ) from None
        for name, content in files.items():
            write_whole(folder / name, content)
    return folder


def _from_npm(version: str) -> dict[str, bytes]:
    """First, since npm knows a campus's mirror and checks what it gets. Empty if that fails."""
    if not (npm := shutil.which("npm")):
        return {}
    with tempfile.TemporaryDirectory() as folder:
        if subprocess.run(
            [npm, "pack", f"pyodide@{version}"], cwd=folder, capture_output=True
        ).returncode:
            return {}
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            members = {name: archive.extractfile(f"package/{name}") for name in RUNTIME}
            return {name: member.read() for name, member in members.items() if member}


def _from_pip(requirement: str) -> bytes:
    """A wheel for the browser's Python, which this one may be too old to install."""
    options = ["--no-deps", "--only-binary=:all:", "--ignore-requires-python"]
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pip", "download", *options, requirement]
        subprocess.run(command, cwd=folder, capture_output=True)
        return b"".join(wheel.read_bytes() for wheel in Path(folder).glob("*.whl"))


def _download(address: str) -> bytes:
    with urllib.request.urlopen(address, timeout=60) as response:
        return bytes(response.read())


def build(work: Path, runtime: Path, out: Path) -> None:
    """`work / "files"` holds what students are to see."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_PYTHON_VERSION

    pyodide = shutil.copytree(runtime, work / "static" / "pyodide")
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    for name, entry in lock["packages"].items():
        if name == "micropip":
            wheel = (pyodide / MICROPIP).rename(pyodide / entry["file_name"])
            entry["sha256"] = hashlib.sha256(wheel.read_bytes()).hexdigest()
        else:  # numpy and the like are fetched if a cell imports them
            entry["file_name"] = f"{PYODIDE_CDN_URL}/{entry['file_name']}"
    lock["packages"] |= repack(["graphgames", "jedi"], PYODIDE_PYTHON_VERSION, pyodide)
    write_whole(pyodide / "pyodide-lock.json", json.dumps(lock))
    settings = {
        "appName": "graphgames",
        "litePluginSettings": {_KERNEL_SETTINGS: {"disablePyPIFallback": True}},
    }
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    write_whole(work / "jupyter-lite.json", json.dumps(config))
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--apps=lab", "--no-sourcemaps"]
    done = subprocess.run(
        [*command, f"--output-dir={out}"],
        cwd=work,
        env=os.environ | {"PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        said = (done.stdout + done.stderr).strip()[-600:]
        raise InputError(f"JupyterLite could not be built. Update it, or leave out --lite. {said}")
