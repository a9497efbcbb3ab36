"""Publishing the course as a handout, or as a static site.

Both choose what is safe to publish (contents.py), remove its solutions (solutions.py, markers.py),
and put the result in place of the last one (destination.py). A site also runs the notebooks
(running.py, guard.py), makes a page of each (pages.py), and may add JupyterLite (lite.py).
"""

import shutil
import tempfile
from pathlib import Path

import nbformat

from graphgames.animation.drawing.svg import css_variables
from graphgames.animation.player import html
from graphgames.support.atomic_write import write_whole
from graphgames.support.errors import InputError
from graphgames.support.text import count, listed
from graphgames.teach import render
from graphgames.teach.publishing.contents import (
    PublishOptions,
    Selection,
    is_code,
    is_named_in,
    usual_folder,
)
from graphgames.teach.publishing.destination import HANDOUT, SITE, Destination, aside_folder
from graphgames.teach.publishing.lite import LITE_KERNEL, build_lite, fetch_kit
from graphgames.teach.publishing.pages import page_name, render_page, title_of
from graphgames.teach.publishing.running import ScratchCopy, notebook_with_stills, run_notebook
from graphgames.teach.publishing.solutions import runnable_for_students


def write_handout(out: Path, folder: Path | None, options: PublishOptions) -> None:
    """Write the students' copies to `out`, in place of an earlier handout. Nothing is run."""
    destination = Destination(out, HANDOUT)
    has_files = out.exists() and any(path.name != ".git" for path in out.iterdir())
    if has_files and not destination.written_before:
        raise InputError(
            f"{out} is not empty, and what it holds may give answers away. "
            "Give the handout a new folder."
        )
    with tempfile.TemporaryDirectory() as temporary:
        draft = Path(temporary, "handout")
        selection = Selection(folder or usual_folder(Path(temporary, "course")), out, options)
        selection.add_files()
        for name, copy in selection.notebooks.items():
            write_whole(draft / name, f"{nbformat.writes(copy.notebook)}\n")
        for name, content in selection.files.items():
            write_whole(draft / name, content)
        destination.update(draft)
    selection.report()
    ours = {name.partition("/")[0] for name in (*selection.notebooks, *selection.files)}
    if others := sorted({path.name for path in out.glob("[!.]*")} - ours):
        print(f"Left as they were, and not checked: your {listed(others, 30)}.")
    print(f"The handout is in {out}.")


KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def build_site(out: Path, folder: Path | None, options: PublishOptions, has_lite: bool) -> None:
    """Run the students' copies of the notebooks, and write their pages to `out`.

    The solutions are never run, so no output and no file that a cell writes can come from them.
    If anything fails, an earlier site is left as it was.
    """
    destination = Destination(out, SITE)
    with tempfile.TemporaryDirectory() as temporary:
        top = Path(temporary)
        draft, work = top / "site", top / "work"
        folder = folder or usual_folder(top / "course")
        selection = Selection(folder, out, options)
        kit = fetch_kit() if has_lite else None
        where = "the course's own" if folder.is_relative_to(top) else f"from {folder.resolve()}"
        print(f"Running {count(len(selection.notebooks), 'notebook')}, {where}.")
        scratch = ScratchCopy(folder, top / "copy", [top, out, aside_folder(out)])
        _run_notebooks(selection, scratch, _remove_secrets(selection, scratch))
        selection.add_files(scratch.folder)
        _write_draft(selection, draft, work / "files", has_lite)
        if kit:
            print("Adding JupyterLite.")
            build_lite(work, kit, draft / "lite")
        destination.update(draft)
    selection.report()
    serve = f' To try JupyterLite, serve it: python -m http.server -d "{out}"' if has_lite else ""
    print(f"The site starts at {out / 'index.html'}.{serve}")


def _remove_secrets(selection: Selection, scratch: ScratchCopy) -> list[Path]:
    """Take keys, marks, solutions and unpublished code out of the copy, and list those files.

    A cell that imports, runs or reads one of those files then gets only what a student would.
    """
    changed = [file for file in scratch.files() if selection.is_withheld(file, scratch.folder)]
    for file in changed:
        file.unlink()
    for file in filter(is_code, scratch.files()):
        content, has_lost_code = runnable_for_students(file)
        if has_lost_code:
            write_whole(file, content)
            changed.append(file)
    return changed


def _run_notebooks(selection: Selection, scratch: ScratchCopy, changed: list[Path]) -> None:
    for name, copy in selection.notebooks.items():
        print(f"  {name}")
        cells = dict(zip(copy.numbers, copy.notebook.cells, strict=True))
        gaps = copy.lost_code | {
            number
            for number, cell in cells.items()
            if cell.cell_type == "code" and any(is_named_in(cell.source, file) for file in changed)
        }
        first_gap = min(gaps, default=None)
        if failed := run_notebook(copy.notebook, name, scratch, copy.numbers, first_gap):
            print(
                "    These cells need a solution or a file that is kept back, so they show no "
                f"output: {listed(failed, 30)}."
            )
        for number in copy.lost_code & cells.keys():  # a stub would show "Ellipsis"
            cells[number].outputs = [
                output
                for output in cells[number].outputs
                if output.get("data") != {"text/plain": "Ellipsis"}
            ]
        selection.hide_secret_outputs(name, copy)


def _write_draft(selection: Selection, draft: Path, for_lite: Path, has_lite: bool) -> None:
    notebooks = {Path(name): copy.notebook for name, copy in selection.notebooks.items()}
    titles = {path: title_of(notebook, path) for path, notebook in notebooks.items()}
    for path, notebook in notebooks.items():
        page = render_page(notebook, path, titles, selection.files, has_lite)
        write_whole(draft / page_name(path), page)
        write_whole(draft / "download" / path, notebook_with_stills(notebook, KERNEL))
        write_whole(for_lite / path, notebook_with_stills(notebook, LITE_KERNEL))
    shutil.copy(draft / page_name(next(iter(notebooks))), draft / "index.html")
    write_whole(draft / "site.css", f":root{{{css_variables()}}}\n{render('site.css')}")
    write_whole(draft / "player.js", html.script())
    write_whole(draft / ".nojekyll", "")  # or GitHub Pages would drop names that start with _
    for name, content in list(selection.files.items()):
        if (draft / name).exists():
            del selection.files[name]
            selection.kept_back[name] = "the site has a file of that name. Rename yours."
        else:
            for place in (draft, for_lite):
                write_whole(place / name, content)
