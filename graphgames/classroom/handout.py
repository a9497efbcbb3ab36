"""The notebooks without their solutions."""

import re
import tempfile
from pathlib import Path
from typing import Any

import nbformat

from graphgames.classroom import Tell, contents
from graphgames.classroom.running import read
from graphgames.support.atomic_write import write_whole
from graphgames.support.errors import InputError
from graphgames.support.text import count

_FOLDED = re.compile(
    r"\s*<details[^>]*>\s*<summary>(?:\s*<\w+>)*\W*"
    r"(?:(?:click|to|show|see|reveal|view|the|a|model|sample|worked)\s+)*(?:solution|answer)s?\b"
    r".*?</details>",
    re.I | re.S,
)
# With no end, it runs to the end of the cell.
_MARKED = re.compile(
    r"^([ \t]*)(?:#+|<!--|=+) *BEGIN SOLUTION.*?(?:END SOLUTION[^\n]*|\Z)", re.I | re.M | re.S
)
_ONE_LINE = re.compile(r"^([ \t]*)([\w, ]+= |return )?.*# ?SOLUTION\b.*", re.M)  # as in otter


def take_out_solutions(notebook: Any) -> None:
    """Folded, tagged or marked ones. Outputs from there on may show them, so they go too."""
    kept, has_lost_code = [], False
    for cell in notebook.cells:
        before, is_code = cell.source, cell.cell_type == "code"
        if is_code:
            cell.source = _ONE_LINE.sub(r"\1\2...", _MARKED.sub(r"\1...", before))
        else:
            cell.source = _MARKED.sub("", _FOLDED.sub("", before))
        tags = cell.metadata.get("tags", ())
        is_tagged = any(re.fullmatch("solutions?", tag, re.I) for tag in tags)
        has_lost_code |= is_code and (is_tagged or cell.source != before)
        if is_code and has_lost_code:
            cell.outputs, cell.execution_count = [], None
        if not is_tagged and (cell.source == before or cell.source.strip()):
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
