"""Set up graphgames in a virtual environment, and use it.

python run.py              open the course in JupyterLab (further options go to JupyterLab)
python run.py test         run every check (further options go to pytest)
python run.py test quick   the same, without the browser, the notebooks and the slow tests
python run.py refresh      run the notebooks again and store their outputs
python run.py bench        measure speed beside the peers
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / os.environ.get("GRAPHGAMES_VENV", ".venv")  # CI keeps one for each Python
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / ("python.exe" if os.name == "nt" else "python"))
QUICK = (
    "--override-ini=testpaths=tests",
    "--ignore=tests/browser",
    "-m=not slow",
    "--hypothesis-profile=quick",
)
# A notebook's cells, and a file's fixtures, must stay with one worker. The files keep their order,
# which starts with the browser's, so that no worker is left with a long one at the end.
WORKERS = ("--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder")


def set_up(package: str) -> None:
    """Make the environment and install the package, unless that has been done with today's pins.

    `package` is what pip is asked for: "." for the course, or ".[test]" to add the test tools.
    """
    made_with = f"{sys.version_info[:2]} {ROOT}"
    pins = b"".join((ROOT / name).read_bytes() for name in ("constraints.txt", "pyproject.toml"))
    digest = hashlib.sha256(pins).hexdigest()
    stamp = VENV / "installed.txt"
    found = stamp.read_text("utf-8") if stamp.exists() and Path(PYTHON).exists() else ""
    if found.startswith(f"{made_with}\n{digest}\n{package}"):  # ".[test]" includes "."
        return
    print(f"Installing into {VENV.name}. The first time, this takes a minute or two.", flush=True)
    if not found.startswith(made_with + "\n"):
        try:
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        except (subprocess.CalledProcessError, OSError) as error:
            sys.exit(
                f"Could not make {VENV}: {error}\nDelete that folder and try again. "
                "On Debian or Ubuntu, install python3-venv first."
            )
    install = ("install", "--quiet", "--constraint=constraints.txt")
    if run(PYTHON, "-m", "pip", *install, "--editable", package):
        sys.exit("The install failed: see pip's message above. Check the network and try again.")
    settings = VENV / "share" / "jupyter" / "lab" / "settings"
    settings.mkdir(parents=True, exist_ok=True)
    no_news = '{"@jupyterlab/apputils-extension:notification": {"fetchNews": "false"}}'
    (settings / "overrides.json").write_text(no_news, "utf-8")  # its pop-up covers the pictures
    stamp.write_text(f"{made_with}\n{digest}\n{package}", "utf-8")


def run(*command: str) -> int:
    environment = os.environ | {
        "PATH": f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}",
        "JUPYTER_PREFER_ENV_PATH": "1",  # this environment's kernel, not one of the user's others
        "GRAPHGAMES_FOLDER": str(ROOT),
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        "DENO_NO_UPDATE_CHECK": "1",
    }
    process = subprocess.Popen(command, cwd=ROOT, env=environment)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:  # the child gets it too, and JupyterLab asks before it stops
            continue


def lab(*options: str) -> int:
    as_root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    start = "--LabApp.default_url=/lab/tree/notebooks/00_start.ipynb"
    return run(PYTHON, "-m", "jupyterlab", "--ip=127.0.0.1", start, *as_root, *options)


def test(*options: str) -> int:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each child Python compiles the package
    if options[:1] == ("quick",):
        options = (*QUICK, *options[1:])
    checks = {
        "ruff": [PYTHON, "-m", "ruff", "check"],
        "ruff format": [PYTHON, "-m", "ruff", "format", "--check"],
        "mypy": [PYTHON, "-m", "mypy"],
        "import-linter": [str(BIN / "lint-imports")],
        "deno lint": [PYTHON, "-m", "deno", "lint"],
        "deno fmt": [PYTHON, "-m", "deno", "fmt", "--check"],
        "pytest": [PYTHON, "-m", "pytest", *WORKERS, *options],
    }
    failed = []
    for name, command in checks.items():
        print(f"\n== {name}", flush=True)
        if run(*command):
            failed.append(name)
    if failed:
        print(f"\nFailed: {', '.join(failed)}")
    return 1 if failed else 0


def refresh(*notebooks: str) -> int:
    return run(PYTHON, "-m", "tools.refresh", *notebooks)


def bench(*names: str) -> int:
    peers = ("-m", "pip", "install", "--quiet", "-r", "benchmarks/requirements.txt")
    if (not names or {"engine", "backtracking"} & {*names}) and run(PYTHON, *peers):
        sys.exit("The peers could not be installed. Name parts that need none, such as course.")
    return run(PYTHON, "-m", "benchmarks", *names)


def main(words: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"graphgames needs Python 3.11 or later, but this is {sys.version.split()[0]}.")
    commands = {"lab": lab, "test": test, "refresh": refresh, "bench": bench}
    if words[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    name = words.pop(0) if words and not words[0].startswith("-") else "lab"
    if name not in commands:
        sys.exit(f'There is no command "{name}".\n\n{__doc__}')
    set_up(".[test]" if name in ("test", "bench") else ".")
    return commands[name](*words)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
