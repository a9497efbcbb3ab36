"""What goes on the site. A folder may hold exams, so nothing is published just for being there."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from graphgames.classroom.folder import USUAL_FOLDER, cell_sources, cells_digest, course_notebooks
from graphgames.classroom.pages import local_links
from graphgames.errors import InputError
from graphgames.writing import write_whole

Tell = Callable[[str], None]


def usual_folder(spare: Path) -> Path:
    """The first that has notebooks, or else a copy of the course, since running may write files."""
    for folder in map(Path, (USUAL_FOLDER, "notebooks", ".")):
        if any(folder.glob("*.ipynb")):
            return folder
    for path in course_notebooks():
        write_whole(spare / path.name, path.read_bytes())
    return spare


def notebooks_in(folder: Path, out: Path, tell: Tell) -> list[Path]:
    ours, paths = {cells_digest(path.read_bytes()) for path in course_notebooks()}, []
    for path in sorted(folder.glob("[!._]*.ipynb")):
        content = path.read_bytes()
        if (
            "worksheet" in "".join(cell_sources(content, "code"))
            and cells_digest(content) not in ours
        ):
            tell(f"Leaving out {path.name}: it makes worksheets, and its seed would give the key.")
        else:
            paths.append(path)
    if not paths:
        raise InputError(
            f"{folder} has no notebooks to publish. Name their folder with --notebooks."
        )
    for below in sorted({path.parent for path in folder.glob("[!._]*/*.ipynb")}):
        if below.resolve() != out.resolve():
            tell(f"Leaving out the notebooks in {below}: folders are not searched.")
    return paths


def files_for(notebooks: dict[Path, Any], folder: Path, tell: Tell) -> Iterable[str]:
    """The data folder, and whatever the notebooks' text shows or links to, by their paths."""
    found = {f for f in folder.glob("data/**/*") if f.is_file() and not _is_hidden(f, folder)}
    for path, notebook in notebooks.items():
        for link in local_links(notebook):
            file = folder / link
            if ".." in Path(link).parts or not file.is_relative_to(folder) or not file.is_file():
                tell(f"{path.name} refers to {link}, which is not a file in its folder.")
            else:
                found.add(file)
    for path, notebook in notebooks.items():
        code = "".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
        for file in sorted({f for f in folder.glob("[!.]*.*") if f.is_file()} - found):
            if file.name in code and file.suffix != ".ipynb":
                tell(f"{path.name} names {file.name}. If students need it, move it to data/.")
    return sorted(file.relative_to(folder).as_posix() for file in found)


def _is_hidden(file: Path, folder: Path) -> bool:
    return any(part.startswith(".") for part in file.relative_to(folder).parts)
