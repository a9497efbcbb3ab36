"""Opening JupyterLab on a folder."""

import os
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from graphgames.inputs.files import TOP_FOLDER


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
