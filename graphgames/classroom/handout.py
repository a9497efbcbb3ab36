"""The notebooks without their solutions."""

import re
import tempfile
from pathlib import Path
from typing import Any

import nbformat

from graphgames.classroom import contents
from graphgames.classroom.contents import Tell
from graphgames.classroom.running import read
from graphgames.support.atomic_write import write_whole
from graphgames.support.errors import InputError
from graphgames.support.text import count

_FOLDED = re.compile(
    r"\s*<details[^>]*>\s*<summary>(?:<\w+>)?\s*(?:Solution|Answer)\b.*?</details>", re.I | re.S
)
_MARKED = re.compile(r"^([ \t]*)#+ *BEGIN SOLUTION.*?END SOLUTION[^\n]*", re.M | re.S)


def take_out_solutions(notebook: Any) -> None:
    """Folded ones, cells tagged "solution", and code between BEGIN and END SOLUTION."""
    kept = []
    for cell in notebook.cells:
        before = cell.source
        pattern, blank = (_MARKED, r"\1...") if cell.cell_type == "code" else (_FOLDED, "")
        cell.source = pattern.sub(blank, before)
        if cell.cell_type == "code" and cell.source != before:
            cell.outputs, cell.execution_count = [], None
        is_emptied = cell.source != before and not cell.source.strip()
        if not is_emptied and "solution" not in cell.metadata.get("tags", ()):
            kept.append(cell)
    notebook.cells = kept


def write_handout(out: Path, folder: Path | None, tell: Tell) -> None:
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} is not empty. Give the handout a new folder.")
    with tempfile.TemporaryDirectory() as spare:
        folder = folder or contents.usual_folder(Path(spare))
        notebooks = {path: read(path) for path in contents.notebooks_in(folder, out, tell)}
        for path, notebook in notebooks.items():
            take_out_solutions(notebook)
            contents.hide_keys(notebook, path, tell)
        files = contents.files_for(notebooks, folder, folder, out, tell)
        for name, file in contents.without_keys(files, tell).items():
            write_whole(out / name, file.read_bytes())
        for path, notebook in notebooks.items():
            write_whole(out / path.name, nbformat.writes(notebook))
    tell(f"Wrote {count(len(notebooks), 'notebook')} to {out}, without the solutions.")
