"""Running a notebook in a scratch copy of its folder, and keeping what can be stored."""

import copy
import json
import os
import re
import shutil
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbclient.output_widget import OutputWidget
from nbformat import NotebookNode
from platformdirs import user_cache_path

from graphgames.animation.widgets.live import HIDE_DEAD_WIDGET, NO_CONTROLS
from graphgames.inputs.files import TOP_FOLDER
from graphgames.support.errors import InputError
from graphgames.support.notebooks import cell_sources
from graphgames.support.text import shorten
from graphgames.teach.publishing import guard

_TOOLS_FOLDERS = {".git", ".hg", ".svn", ".ipynb_checkpoints", "__pycache__", "node_modules"}
_TOOLS_SIGNS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")


class ScratchCopy:
    """A copy of the notebooks' folder, where cells may write what they like.

    It has its original's whole path under `root`, so `../roads.csv` is still found. Whatever a cell
    names as `../something` is copied too. All else outside the folder is linked, since it could be
    a whole disk.
    """

    def __init__(self, original: Path, root: Path, left_out: Collection[Path] = ()) -> None:
        original = original.resolve()
        self._original, self._root = original, root
        self.log = root / ".refused"  # where the guard lists the files that cells tried to change
        self._left_out = {path.resolve() for path in (root, *left_out)} - {original}
        self.folder = self._place(original)
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        self._copy(original, self.folder, original.parents)
        notebooks = (path for path in self.folder.glob("*.ipynb") if path.is_file())
        code = "\n".join(s for path in notebooks for s in cell_sources(path.read_bytes(), "code"))
        for parent in original.parents:
            for neighbour in _entries(parent):
                if (place := self._place(neighbour)).exists():
                    continue
                if any(f"../{neighbour.name}{end}" in code for end in "/\"'"):
                    self._copy(neighbour, place, original.parents)
                else:
                    with suppress(OSError):  # Windows may not allow links
                        place.symlink_to(neighbour, neighbour.is_dir())

    def files(self) -> list[Path]:
        """List the files that are copies, and not links to real ones."""
        paths = (Path(place, name) for place, _, names in os.walk(self._root) for name in names)
        return [path for path in paths if not path.is_symlink()]

    def environment(self) -> dict[str, str]:
        """Return the variables that keep a kernel in the copy, and tell the guard its limits."""
        (temporary := self._root / ".tmp").mkdir(exist_ok=True)
        home = Path.home()
        caches = [user_cache_path(), home / ".cache", Path("/dev/shm")]
        caches += [home / ".matplotlib", home / ".config" / "matplotlib"]
        caches += [Path(folder) for folder in [os.environ.get("MPLCONFIGDIR")] if folder]
        writable = [self._root, *(c for c in caches if c.resolve() not in self._original.parents)]
        variables = {"PWD": str(self.folder), "TMPDIR": str(temporary)}
        variables[guard.SETTINGS] = json.dumps([str(self.log), [*map(str, writable)]])
        if top := os.environ.get(TOP_FOLDER):
            variables[TOP_FOLDER] = str(self._place(Path(top).resolve()))
        return variables

    def _place(self, path: Path) -> Path:
        return self._root / path.relative_to(path.anchor)

    def _copy(self, source: Path, place: Path, above: Collection[Path]) -> None:
        """Copy a file or a folder. A link becomes a copy, so that nothing is written through it.

        `above` has the folders that are being copied, which ends a loop of links.
        """
        if os.path.isfile(source):
            with suppress(PermissionError):  # no cell could have read it either
                shutil.copy2(source, place)
        elif os.path.isdir(source):
            real = source.resolve()
            if real in above or real in self._left_out:
                return
            if place != self.folder and belongs_to_a_tool(source):
                return
            place.mkdir()
            for entry in _entries(source):
                self._copy(entry, place / entry.name, {*above, real})


def belongs_to_a_tool(folder: Path) -> bool:
    """Return whether a folder is git's, Jupyter's, a virtual environment or the like."""
    return folder.name in _TOOLS_FOLDERS or any(os.path.exists(folder / s) for s in _TOOLS_SIGNS)


def _entries(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except PermissionError:
        return []


WIDGET = "application/vnd.jupyter.widget-view+json"
CELL_SECONDS = 600
_NEEDS_A_SOLUTION = '<p class="note">This cell needs code that is left out, such as a solution.</p>'


class _QuietOutput(OutputWidget):
    """An Output widget that collects its outputs, without sending them back after each one."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._kernel_outputs = list(self.outputs)

    def sync_state(self) -> None:
        """Send nothing, since messages that arrive while a cell runs can stall the kernel."""

    def set_state(self, state: dict[str, Any]) -> None:
        """Put what the kernel appends after the collected outputs, which it has not seen."""
        super().set_state(state)
        if "outputs" in state:
            before, now = self._kernel_outputs, state["outputs"]
            is_appended = len(now) > len(before) and now[: len(before)] == before
            self.outputs = self.outputs + now[len(before) :] if is_appended else list(now)
            self.executor.widget_state[self.comm_id]["outputs"] = self.outputs
            self._kernel_outputs = list(now)


def run_notebook(
    notebook: Any,
    name: str,
    scratch: ScratchCopy,
    numbers: Sequence[int] = (),
    first_gap: int | None = None,
) -> list[int]:
    """Give a notebook fresh outputs, from this Python at work in the scratch copy.

    `numbers` are what the instructor calls the cells. A cell that fails raises InputError, unless
    it comes at or after `first_gap`, where a solution was removed. Those cells are returned.
    """
    numbers, failed = numbers or range(1, len(notebook.cells) + 1), []
    current = 0

    def refusal(cause: str) -> InputError:
        line = shorten(notebook.cells[current].source.strip().partition("\n")[0], 50)
        return InputError(f'{name}, cell {numbers[current]} ("{line}"): {cause}.')

    def check_guard(cell: Any, cell_index: int) -> None:
        nonlocal current
        current = cell_index
        if not scratch.log.exists():
            raise refusal("Python started without the guard for your files. Reinstall ipykernel")

    def check_outcome(cell: Any, cell_index: int, execute_reply: Any) -> None:
        if refused := scratch.log.read_text(errors="replace").partition("\n")[0]:
            raise refusal(
                f"it would change {refused}, which is not in the scratch copy of its folder. "
                'Use a path inside that folder, or give the cell the tag "skip-execution"'
            )
        reply = execute_reply["content"]
        if reply["status"] != "error" or "raises-exception" in cell.metadata.get("tags", ()):
            return
        if first_gap is None or numbers[cell_index] < first_gap:
            cause = shorten(f"{reply['ename']}: {reply['evalue']}", 300).rstrip(".")
            raise refusal(
                f"{cause}. Mend the cell; or if it is meant to fail, give it the tag "
                '"raises-exception"; or put _ before the file\'s name to leave it out'
            )
        failed.append(numbers[cell_index])
        cell.outputs = [nbformat.v4.new_output("display_data", {"text/html": _NEEDS_A_SOLUTION})]

    start_guard = f"__import__('runpy').run_path({guard.__file__!r}, run_name='__main__');"
    client = NotebookClient(
        notebook,
        AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[])),
        resources={"metadata": {"path": str(scratch.folder)}},
        record_timing=False,
        coalesce_streams=True,
        timeout=CELL_SECONDS,
        allow_errors=True,
        extra_arguments=["--log-level=ERROR", f"--IPKernelApp.exec_lines={start_guard}"],
        on_cell_start=check_guard,
        on_cell_executed=check_outcome,
    )
    client.widget_registry["@jupyter-widgets/output"]["OutputModel"] = _QuietOutput
    scratch.log.unlink(missing_ok=True)
    try:
        client.execute(cleanup_kc=True, env={**os.environ, **scratch.environment()})
    except (CellTimeoutError, DeadKernelError) as error:
        cause = "it stopped Python" if isinstance(error, DeadKernelError) else "it ran too long"
        raise refusal(f'{cause}. Mend the cell, or give it the tag "skip-execution"') from None
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = list(_storable_outputs(cell.outputs, dict(client.widget_state)))
    return failed


def _storable_outputs(outputs: list[Any], widgets: dict[str, Any]) -> Iterator[NotebookNode]:
    """Replace each widget with the outputs in it, and drop lines of progress that were wiped."""
    for output in outputs:
        data = output.get("data", {})
        if WIDGET in data:
            yield from _widget_outputs(data[WIDGET]["model_id"], widgets)
        elif data != {"text/html": ""}:
            yield nbformat.from_dict(output)


def _widget_outputs(model: str, widgets: dict[str, Any]) -> Iterator[NotebookNode]:
    state = widgets.pop(model, {})  # so that one shown inside itself comes to an end
    if "widget-interact" in state.get("_dom_classes", ()):
        yield nbformat.v4.new_output("display_data", {"text/html": NO_CONTROLS})
    yield from _storable_outputs(state.get("outputs", []), widgets)
    for child in state.get("children", ()):
        yield from _widget_outputs(str(child).removeprefix("IPY_MODEL_"), widgets)


def notebook_with_stills(notebook: Any, kernel: dict[str, str]) -> str:
    """Return a notebook's text without its scripts, and so without its large recordings."""
    notebook = copy.deepcopy(notebook)
    notebook.metadata = nbformat.from_dict(
        {"kernelspec": kernel, "language_info": {"name": "python"}}
    )
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        if html := output.get("data", {}).get("text/html"):
            html = re.sub(r"<script>.*?</script>", "", html, flags=re.DOTALL)
            html = html.replace(HIDE_DEAD_WIDGET, "")
            output.data["text/html"] = re.sub(r" gg-twin-[0-9a-f]+", "", html)
    return f"{nbformat.writes(notebook)}\n"
