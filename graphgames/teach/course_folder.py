"""Keeping a user's own copy of the notebooks up to date, and opening JupyterLab on it."""

import json
import os
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from pathlib import Path

from graphgames.inputs.files import TOP_FOLDER
from graphgames.support.atomic_write import digest, write_whole
from graphgames.support.errors import InputError
from graphgames.support.notebooks import cell_sources
from graphgames.support.text import count

USUAL_FOLDER = "graphgames-course"
# For each notebook that we wrote, this file has the digests of its bytes and of its cells.
COURSE_RECORD = ".graphgames.json"
_PACKAGE = Path(__file__).resolve().parents[1]


def course_notebooks() -> list[Path]:
    """List the course's notebooks, which are inside an installed package and beside a checkout."""
    folder = _PACKAGE / "notebooks"
    return sorted((folder if folder.is_dir() else _PACKAGE.parent / "notebooks").glob("*.ipynb"))


def cells_digest(content: bytes) -> str:
    """Return a digest of a notebook's cells, without their outputs."""
    return digest(json.dumps(cell_sources(content)))


def copy_course(folder: Path) -> Iterator[str]:
    """Add or renew each notebook that the user has not edited, and yield messages about it."""
    if folder.suffix == ".ipynb" or (folder.exists() and not folder.is_dir()):
        raise InputError(f"{folder} is a file. Name a folder for the notebooks.")
    record = _read_record(folder)
    before, added = dict(record), 0
    try:
        for source in course_notebooks():
            name, was_there = source.name, (folder / source.name).exists()
            place = _install_notebook(folder, name, source.read_bytes(), record)
            added += not was_there
            if place == name and was_there:
                yield f"Renewed {name}, which you had not changed."
            elif place not in (name, None):
                yield (
                    f"Kept your {name}. A newer one is at {place}: "
                    "move it in place of yours, or delete it."
                )
    finally:
        if record != before:
            content = json.dumps({"format": 1, "written": record}, indent=1)
            write_whole(folder / COURSE_RECORD, content)
    if added:
        yield f"Copied {count(added, 'notebook')} to {folder}."


def _install_notebook(
    folder: Path, name: str, content: bytes, record: dict[str, list[str]]
) -> str | None:
    """Write a notebook, or put it in newer/ if the user has edited theirs.

    Return the name under which the new version is, or None if there is nothing to report.
    """
    file, newer = folder / name, f"newer/{name}"
    digests, written = [digest(content), cells_digest(content)], record.get(name, [])
    theirs = file.read_bytes() if file.is_file() else b""
    if theirs == content:
        record[name] = digests
        return None
    is_unedited = bool(written) and digest(theirs) == written[0]
    if not file.exists() or is_unedited:
        write_whole(file, content)
        record[name] = digests
        return name
    # The user has moved or deleted this version from newer/, so it is not offered again.
    was_dealt_with = record.get(newer, [])[1:] == digests[1:] and not (folder / newer).exists()
    if was_dealt_with or digests[1] in (cells_digest(theirs), *written[1:]):
        return None
    return _install_notebook(folder, newer, content, record) or newer


def _read_record(folder: Path) -> dict[str, list[str]]:
    """Read the digests of what we wrote. If there are none, every file counts as the user's."""
    try:
        written = json.loads((folder / COURSE_RECORD).read_bytes())["written"]
        return {name: list(digests) for name, digests in written.items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def open_lab(folder: Path, options: Sequence[str]) -> int:
    """Run JupyterLab, and return its exit status. It listens only locally, and needs its token."""
    settings = {
        "--ip": "127.0.0.1",
        "--LabApp.default_url": "/lab/tree/00_start.ipynb",
        "--ServerApp.root_dir": str(folder.resolve()),
    }
    given = {option.partition("=")[0] for option in options}
    command = [sys.executable, "-m", "jupyterlab", *options]
    command += [f"{name}={value}" for name, value in settings.items() if name not in given]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in given:
        command.append("--allow-root")
    # This environment's kernel, not one of the user's others.
    environment = os.environ | {"JUPYTER_PREFER_ENV_PATH": "1", TOP_FOLDER: str(folder.resolve())}
    programs = sysconfig.get_path("scripts")  # so that its terminals have the graphgames command
    environment["PATH"] = os.pathsep.join([programs, os.environ.get("PATH", os.defpath)])
    if os.name == "posix":  # so that a signal to this process reaches JupyterLab
        os.execve(sys.executable, command, environment)
    process = subprocess.Popen(command, env=environment)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:  # JupyterLab gets it too, and asks before it stops
            continue
