"""Installed packages packed up again as pure wheels, for Python in a browser.

So a site runs the very versions that built it, and graphgames needs no package index. Those that
have compiled parts (MarkupSafe, psygnal) also work without them.
"""

import base64
import hashlib
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from graphgames.support.atomic_write import digest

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
