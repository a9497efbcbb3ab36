"""Running a notebook with no browser, and keeping what can be stored."""

import copy
import os
import re
from collections.abc import Iterator, Sequence
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbclient.output_widget import OutputWidget
from nbformat import NotebookNode

from graphgames.animation.widgets.base import HIDE_DEAD_WIDGET, NO_CONTROLS
from graphgames.support.errors import InputError
from graphgames.support.text import shorten
from graphgames.teach.publishing import guard
from graphgames.teach.publishing.scratch import ScratchCopy

WIDGET = "application/vnd.jupyter.widget-view+json"
CELL_SECONDS = 600
_NEEDS_A_SOLUTION = '<p class="note">This cell will work once you have filled in the code.</p>'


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
