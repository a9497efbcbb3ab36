"""What goes on the site. A folder may hold exams, so nothing is published just for being there."""

import os
from pathlib import Path
from typing import Any

import nbformat

from graphgames.classroom import Tell
from graphgames.classroom.folder import USUAL_FOLDER, cell_sources, cells_digest, course_notebooks
from graphgames.classroom.pages import local_links
from graphgames.classroom.replacing import aside_folder
from graphgames.classroom.seeds import uses_worksheet
from graphgames.support.atomic_write import write_whole
from graphgames.support.errors import InputError
from graphgames.worksheets.keys import is_key

_KEY_LEFT_OUT = "<p><em>A worksheet's key is shown here when the notebook is run.</em></p>"
_HOW_TO_ASK = "To publish keys, pass --keys."


def usual_folder(spare: Path) -> Path:
    """The first that has notebooks, or else a copy of the course with nothing else beside it."""
    for folder in map(Path, (USUAL_FOLDER, "notebooks", ".")):
        if any(folder.glob("*.ipynb")):
            return folder
    for path in course_notebooks():
        write_whole(spare / path.name, path.read_bytes())
    return spare


def is_the_courses_own(path: Path) -> bool:
    """Return whether this is an unedited course notebook, whose seeds are only examples."""
    ours = {cells_digest(own.read_bytes()) for own in course_notebooks()}
    return cells_digest(path.read_bytes()) in ours


def tell_of_seed(path: Path, tell: Tell) -> None:
    tell(f"Leaving out {path.name}: it makes worksheets, and its seed would give the key.")


def nothing_to_publish(folder: Path) -> InputError:
    return InputError(f"{folder} has no notebooks to publish. Name their folder with --notebooks.")


def notebooks_in(folder: Path, out: Path, tell: Tell) -> list[Path]:
    paths = []
    for path in sorted(folder.glob("[!._]*.ipynb")):
        if _holds_a_seed(path) and not is_the_courses_own(path):
            tell_of_seed(path, tell)
        else:
            paths.append(path)
    if not paths:
        raise nothing_to_publish(folder)
    for below in sorted({path.parent for path in folder.glob("[!._]*/*.ipynb")}):
        if below.resolve() != out.resolve():
            tell(f"Leaving out the notebooks in {below}: folders are not searched.")
    return paths


def _holds_a_seed(file: Path) -> bool:
    if file.suffix == ".py":
        return uses_worksheet([file.read_text("utf-8", errors="replace")])
    return file.suffix == ".ipynb" and uses_worksheet(cell_sources(file.read_bytes(), "code"))


def files_for(
    notebooks: dict[Path, Any], folder: Path, copy: Path, out: Path, tell: Tell
) -> dict[str, Path]:
    """The data folder, and whatever the notebooks' text shows or links to, by their site paths.

    The cells ran in `copy`. A file that they wrote is taken only if `folder` has none of its name.
    """
    names = {name for name in _data_in(folder) if not _is_in_site(folder, name, out)}
    names |= {name for name in _data_in(copy) if not (folder / name).exists()}
    for path, notebook in notebooks.items():
        for link in local_links(notebook):
            is_inside = ".." not in Path(link).parts and not Path(link).anchor
            if is_inside and any(os.path.isfile(place / link) for place in (folder, copy)):
                names.add(Path(link).as_posix())
            else:
                tell(f"{path.name} refers to {link}, which is not a file in its folder.")
    for path, notebook in notebooks.items():
        code = "".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
        for name in sorted({f.name for f in folder.glob("[!.]*.*") if f.is_file()} - names):
            if name in code and not name.endswith(".ipynb"):
                tell(f"{path.name} names {name}. If students need it, move it to data/.")
    files = {}
    for name in sorted(names):
        own, made = folder / name, copy / name
        files[name] = own if own.is_file() else made
        if own.is_file() and made.is_file() and own.read_bytes() != made.read_bytes():
            tell(f"A cell rewrites {name}. The site takes yours; delete it to take the cell's.")
    return files


def _data_in(folder: Path) -> set[str]:
    files = (file.relative_to(folder) for file in folder.glob("data/**/*") if file.is_file())
    return {f.as_posix() for f in files if not any(part.startswith(".") for part in f.parts)}


def _is_in_site(folder: Path, name: str, out: Path) -> bool:
    """Whether it belongs to a site that was built inside the folder, or was put aside from one."""
    above = (parent for parent in Path(name).parents if parent.name)
    return any((folder / p).resolve() in (out.resolve(), aside_folder(out)) for p in above)


def without_keys(files: dict[str, Path], tell: Tell) -> dict[str, Path]:
    allowed = {}
    for name, file in files.items():
        if is_key(file.read_bytes(), file.resolve().as_posix()) or _holds_a_seed(file):
            tell(f"Leaving out {name}: it gives away a worksheet's key. {_HOW_TO_ASK}")
        else:
            allowed[name] = file
    return allowed


def hide_keys(notebook: Any, path: Path, tell: Tell) -> None:
    """Replace each output that shows a key with a note."""
    for number, cell in enumerate(notebook.cells, 1):
        for index, output in enumerate(cell.get("outputs", ())):
            shown = [output.get("text", ""), *output.get("data", {}).values()]
            if any(is_key(str(text).encode(errors="replace")) for text in shown):
                note = {"text/html": _KEY_LEFT_OUT}
                cell.outputs[index] = nbformat.v4.new_output("display_data", note)
                tell(f"Leaving out the key that {path.name} shows in cell {number}.")
