"""Building the static site."""

import shutil
import tempfile
from pathlib import Path

from graphgames.animation.drawing.styles import variables
from graphgames.animation.player import html
from graphgames.support.atomic_write import write_whole
from graphgames.support.text import count, listed
from graphgames.teach import render
from graphgames.teach.publishing import pages, solutions
from graphgames.teach.publishing.contents import (
    PublishOptions,
    Selection,
    is_code,
    is_named_in,
    usual_folder,
)
from graphgames.teach.publishing.lite import LITE_KERNEL, build_lite
from graphgames.teach.publishing.lite_kit import fetch_kit
from graphgames.teach.publishing.replacing import SITE, Destination, aside_folder
from graphgames.teach.publishing.running import notebook_with_stills, run_notebook
from graphgames.teach.publishing.scratch import ScratchCopy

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
    """Take keys, marks and solutions out of the scratch copy, and list the files that had any.

    A cell that imports, runs or reads one of those files then gets only what a student would.
    """
    changed = [file for file in scratch.files() if selection.is_withheld(file, scratch.folder)]
    for file in changed:
        file.unlink()
    for file in filter(is_code, scratch.files()):
        content, has_lost_code = solutions.runnable_for_students(file)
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
                "    These cells need a solution, a key or marks, so they show no output: "
                f"{listed(failed, 30)}."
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
    titles = {path: pages.title_of(notebook, path) for path, notebook in notebooks.items()}
    for path, notebook in notebooks.items():
        page = pages.render_page(notebook, path, titles, selection.files, has_lite)
        write_whole(draft / pages.page_name(path), page)
        write_whole(draft / "download" / path, notebook_with_stills(notebook, KERNEL))
        write_whole(for_lite / path, notebook_with_stills(notebook, LITE_KERNEL))
    shutil.copy(draft / pages.page_name(next(iter(notebooks))), draft / "index.html")
    write_whole(draft / "site.css", f":root{{{variables()}}}\n{render('site.css')}")
    write_whole(draft / "player.js", html.script())
    write_whole(draft / ".nojekyll", "")  # or GitHub Pages would drop names that start with _
    for name, content in list(selection.files.items()):
        if (draft / name).exists():
            del selection.files[name]
            selection.kept_back[name] = "the site has a file of that name. Rename yours."
        else:
            for place in (draft, for_lite):
                write_whole(place / name, content)
