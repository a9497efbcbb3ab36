"""JupyterLite, with Python and every package that the course needs served from the site itself."""

import json
import shutil
from pathlib import Path

import nbformat

from graphgames.support.atomic_write import digest, write_whole
from graphgames.support.errors import InputError
from graphgames.teach import render
from graphgames.teach.publishing.lite_kit import LOCK, LiteKit, run_python
from graphgames.teach.publishing.solutions import read_notebook
from graphgames.teach.publishing.wheels import repack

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
