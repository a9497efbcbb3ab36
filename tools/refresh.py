"""Run the notebooks and store their outputs: text and stills, with no scripts or widgets."""

import re
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": str(path.parent)}}
    NotebookClient(
        notebook, resources=resources, record_timing=False, coalesce_streams=True
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [_stored(o) for o in cell.outputs if WIDGET not in o.get("data", {})]
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def _stored(output: NotebookNode) -> NotebookNode:
    if html := output.get("data", {}).get("text/html"):
        html = re.sub(r"<script>.*?</script>", "", html, flags=re.DOTALL)
        output.data["text/html"] = re.sub(r" gg-twin-[0-9a-f]+", "", html)
    return output


if __name__ == "__main__":
    for notebook_path in (
        map(Path, sys.argv[1:]) if sys.argv[1:] else sorted(NOTEBOOKS.glob("*.ipynb"))
    ):
        print(notebook_path.name)
        refresh(notebook_path)
