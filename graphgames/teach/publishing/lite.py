"""Building JupyterLite, with Python and every package that the course needs in the site itself.

Pyodide is the Python that runs in the browser.
"""

import base64
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from platformdirs import user_cache_path

from graphgames.support.atomic_write import digest, write_whole
from graphgames.support.errors import InputError
from graphgames.teach import render
from graphgames.teach.publishing.solutions import read_notebook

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


LITE_KERNEL = {"display_name": "Python (Pyodide)", "language": "python", "name": "python"}
_SETTINGS = {
    "appName": "graphgames",
    "exposeAppInBrowser": True,  # to the script in templates/lite.html
    "litePluginSettings": {
        "@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}
    },
}


def build_lite(work: Path, kit: LiteKit, out: Path) -> None:
    """Build JupyterLite in `out`. The folder `work / "files"` holds what students are to see."""
    for path in (work / "files").glob("*.ipynb"):
        _join_lines(path)
    _add_packages(shutil.copytree(kit.folder / "pyodide", work / "static" / "pyodide"), kit)
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": _SETTINGS}
    write_whole(work / "jupyter-lite.json", json.dumps(config))
    extensions = kit.folder / "tools" / "share" / "jupyter" / "labextensions"
    options = ["--apps=lab", "--no-sourcemaps", f"--output-dir={out}"]
    options.append(f"--FederatedExtensionAddon.extra_labextensions_path={extensions}")
    try:
        run_python(kit.folder, "-m", "jupyterlite_core", "build", *options, cwd=work)
    except OSError as error:
        raise InputError(
            f"JupyterLite could not be built: {error} Delete {kit.folder} and try again, "
            "or leave out --lite."
        ) from None
    page, saving = out / "lab" / "index.html", render("lite.html")
    write_whole(page, page.read_text("utf-8").replace("</body>", f"{saving}</body>"))


def _join_lines(path: Path) -> None:
    """Store each text in a notebook as one string, where Jupyter stores a list of its lines.

    Jupyter's server joins those lines. JupyterLite does not, and shows commas between them.
    """
    write_whole(path, nbformat.writes(read_notebook(path), split_lines=False))


def _add_packages(pyodide: Path, kit: LiteKit) -> None:
    """Add our packages to Pyodide's lock file, so that a cell can import them with no install."""
    lock = json.loads((pyodide / LOCK).read_bytes())
    for entry in lock["packages"].values():
        if (wheel := pyodide / entry["file_name"]).is_file():
            entry["sha256"] = digest(wheel.read_bytes())
        else:  # numpy and the like
            entry["file_name"] = f"{kit.distribution}/{entry['file_name']}"
    lock["packages"] |= repack(["graphgames", "jedi"], kit.python_version, pyodide)
    write_whole(pyodide / LOCK, json.dumps(lock))


# matplotlib is compiled, so it comes from Pyodide when imported. The rest are for a real server.
_LEFT_OUT = {"matplotlib", "widgetsnbextension", "jupyterlab-widgets", "psutil"}
_BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "os_name": "posix"}
_UNUSED = (".pyc", ".so", ".pyd", ".dylib", ".pth", ".ipynb", ".map")


def repack(names: list[str], python: str, folder: Path) -> dict[str, dict[str, Any]]:
    """Pack installed packages, and all that they need, as pure wheels for Python in a browser.

    So a site runs the very versions that built it, and needs no package index. Those that have
    compiled parts (MarkupSafe, psygnal) also work without them.

    Return their entries for Pyodide's lock file.
    """
    markers = _BROWSER | {
        "extra": "",
        "python_version": python,
        "python_full_version": f"{python}.0",
    }
    entries: dict[str, dict[str, Any]] = {}
    waiting = list(names)
    while waiting:
        if (name := waiting.pop()) in entries:
            continue
        package = metadata.distribution(name)
        needs = map(Requirement, package.requires or ())
        used = {
            canonicalize_name(r.name) for r in needs if not r.marker or r.marker.evaluate(markers)
        }
        depends = sorted(used - _LEFT_OUT)
        waiting += depends
        files, stem = dict(_package_files(package)), f"{name.replace('-', '_')}-{package.version}"
        wheel = folder / f"{stem}-py3-none-any.whl"
        _write_wheel(wheel, f"{stem}.dist-info", package, files)
        entries[name] = {
            "name": name,
            "version": package.version,
            "file_name": wheel.name,
            "sha256": digest(wheel.read_bytes()),
            "depends": depends,
            "imports": sorted(
                {f.split("/")[0].removesuffix(".py") for f in files if f.endswith(".py")}
            ),
            "install_dir": "site",
            "package_type": "package",
            "unvendored_tests": True,
        }
    return entries


def _package_files(package: metadata.Distribution) -> Iterator[tuple[str, bytes]]:
    found = {f.as_posix(): Path(str(f.locate())) for f in package.files or ()}
    if package.name == "graphgames":  # an editable install does not list its files
        root = Path(__file__).resolve().parents[3]
        found = {f.relative_to(root).as_posix(): f for f in (root / "graphgames").rglob("*")}
    for name, file in sorted(found.items()):
        is_bookkeeping = ".dist-info/" in name and "licen" not in name.lower()
        is_unused = name.startswith("..") or name.endswith(_UNUSED) or "/tests/" in name
        if file.is_file() and not (is_bookkeeping or is_unused):
            yield name.rpartition(".dist-info/")[2], file.read_bytes()


def _write_wheel(
    wheel: Path, info: str, package: metadata.Distribution, files: dict[str, bytes]
) -> None:
    licences = {n for n in files if n.split("/")[0].lower().startswith("licen")}
    files = {f"{info}/{n}" if n in licences else n: content for n, content in files.items()}
    files[f"{info}/METADATA"] = (package.read_text("METADATA") or "").encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    rows = []
    for name, content in files.items():
        hashed = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
        rows.append(f"{name},sha256={hashed},{len(content)}\n")
    files[f"{info}/RECORD"] = "".join([*rows, f"{info}/RECORD,,\n"]).encode()
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
