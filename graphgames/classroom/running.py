"""Running a notebook with no browser, and keeping what can be stored."""

import copy
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbclient.output_widget import OutputWidget
from nbformat import NotebookNode

from graphgames.support.errors import InputError
from graphgames.support.text import shorten
from graphgames.widgets.base import HIDE_DEAD_WIDGET, NO_CONTROLS

WIDGET = "application/vnd.jupyter.widget-view+json"
CELL_SECONDS = 600


class _QuietOutput(OutputWidget):
    """It collects an Output widget's outputs, without sending them all back after each one."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._kernels_own = list(self.outputs)

    def sync_state(self) -> None:
        """Messages that arrive while a cell runs can stall the kernel."""

    def set_state(self, state: dict[str, Any]) -> None:
        """What the kernel appends goes after the collected outputs, which it has not seen."""
        super().set_state(state)
        if "outputs" in state:
            before, now = self._kernels_own, state["outputs"]
            is_appended = len(now) > len(before) and now[: len(before)] == before
            self.outputs = self.outputs + now[len(before) :] if is_appended else list(now)
            self.executor.widget_state[self.comm_id]["outputs"] = self.outputs
            self._kernels_own = list(now)


def read(path: Path) -> Any:
    try:
        notebook = nbformat.read(path, as_version=4)
        for cell in notebook.cells:
            cell.source = str(cell.source)
    except Exception as error:  # nbformat raises many kinds
        raise InputError(
            f"{path.name} is not a notebook that can be read: {shorten(str(error), 80)}. "
            "Mend it, or put _ before its name to leave it out."
        ) from None
    return notebook


def executed(path: Path, folder: Path, environment: Mapping[str, str]) -> Any:
    """The notebook with fresh outputs, from this Python at work in `folder`."""
    notebook, started = read(path), [0]
    sources = [cell.source for cell in notebook.cells]
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        manager,
        resources={"metadata": {"path": str(folder)}},
        record_timing=False,
        coalesce_streams=True,
        timeout=CELL_SECONDS,
        extra_arguments=["--log-level=ERROR"],
        on_cell_start=lambda cell, cell_index: started.append(cell_index),
    )
    client.widget_registry["@jupyter-widgets/output"]["OutputModel"] = _QuietOutput
    try:
        client.execute(cleanup_kc=True, env={**os.environ, **environment})
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        cause = "it stopped Python" if isinstance(error, DeadKernelError) else "it ran too long"
        if isinstance(error, CellExecutionError):
            cause = shorten(f"{error.ename}: {error.evalue}", 200).rstrip(".")
        line = shorten(sources[started[-1]].strip().partition("\n")[0], 50)
        raise InputError(
            f'{path.name}, cell {started[-1] + 1} ("{line}"): {cause}. Mend the cell; or if it is '
            'meant to fail, give it the tag "raises-exception"; or put _ before the file\'s name '
            "to leave it out."
        ) from None
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = list(_lasting(cell.outputs, dict(client.widget_state)))
    return notebook


def _lasting(outputs: list[Any], widgets: dict[str, Any]) -> Iterator[NotebookNode]:
    """Without lines of progress that have been wiped. A widget gives way to the outputs in it."""
    for output in outputs:
        data = output.get("data", {})
        if WIDGET in data:
            yield from _held_by(data[WIDGET]["model_id"], widgets)
        elif data != {"text/html": ""}:
            yield nbformat.from_dict(output)


def _held_by(model: str, widgets: dict[str, Any]) -> Iterator[NotebookNode]:
    state = widgets.pop(model, {})  # so that one shown inside itself comes to an end
    if "widget-interact" in state.get("_dom_classes", ()):
        yield nbformat.v4.new_output("display_data", {"text/html": NO_CONTROLS})
    yield from _lasting(state.get("outputs", []), widgets)
    for child in state.get("children", ()):
        yield from _held_by(str(child).removeprefix("IPY_MODEL_"), widgets)


def with_stills(notebook: Any, kernel: dict[str, str]) -> str:
    """The text of a small file: no scripts, and so no recordings."""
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
