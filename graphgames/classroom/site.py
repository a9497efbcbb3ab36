"""Building the static site."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

from graphgames.classroom import Tell, contents, lite, lite_kit, pages, replacing
from graphgames.classroom.handout import take_out_solutions
from graphgames.classroom.running import executed, with_stills
from graphgames.classroom.scratch import Scratch
from graphgames.drawing.styles import variables
from graphgames.player import html
from graphgames.support.atomic_write import write_whole
from graphgames.support.errors import InputError
from graphgames.support.text import count
from graphgames.worksheets.keys import MADE_SIGN

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def build_site(
    out: Path,
    folder: Path | None,
    has_lite: bool,
    tell: Tell,
    has_keys: bool = False,
    has_solutions: bool = True,
) -> None:
    """The notebooks' folder is only read. If anything fails, an earlier site is left as it was."""
    earlier = replacing.written_before(out)
    with tempfile.TemporaryDirectory() as temporary:
        top = Path(temporary)
        draft, work = top / "site", top / "work"
        folder = folder or contents.usual_folder(top / "course")
        if folder.resolve() == out.resolve():
            raise InputError(f"{out} holds the notebooks. Give the site a folder of its own.")
        paths = contents.notebooks_in(folder, out, tell)
        kit = lite_kit.fetch(tell) if has_lite else None
        where = "the course's own" if folder.is_relative_to(top) else f"from {folder.resolve()}"
        tell(f"Running {count(len(paths), 'notebook')}, {where}.")
        scratch = Scratch(folder, top / "copy", [top, out, replacing.aside_folder(out)])
        notebooks = _run(paths, scratch, top / "made-a-worksheet", tell)
        if not notebooks:
            raise contents.nothing_to_publish(folder)
        if not has_solutions:
            for notebook in notebooks.values():
                take_out_solutions(notebook)
        files = contents.files_for(notebooks, folder, scratch.folder, out, tell)
        if not has_keys:
            files = contents.without_keys(files, tell)
        for path, notebook in notebooks.items():
            if not has_keys or contents.is_the_courses_own(path):
                contents.hide_keys(notebook, path, tell)
            write_whole(work / "files" / path.name, with_stills(notebook, lite.KERNEL))
        _write_pages(draft, notebooks, has_lite)
        published = _write_files(files, draft, work / "files", tell)
        if kit:
            tell("Adding JupyterLite.")
            lite.build(work, kit, draft / "lite")
        replacing.replace(out, draft, earlier, tell)
    if published:
        tell(f"Published {count(len(published), 'file')} besides the pages:")
        for name in published:
            tell(f"  {name}")
    serve = f' To try JupyterLite, serve it: python -m http.server -d "{out}"' if has_lite else ""
    tell(f"The site starts at {out / 'index.html'}.{serve}")


def _run(paths: list[Path], scratch: Scratch, sign: Path, tell: Tell) -> dict[Path, Any]:
    """Without those that turn out to make worksheets, as through a helper module."""
    notebooks, environment = {}, scratch.environment() | {MADE_SIGN: str(sign)}
    for path in paths:
        tell(f"  {path.name}")
        sign.unlink(missing_ok=True)
        notebook = executed(path, scratch.folder, environment)
        if sign.exists() and not contents.is_the_courses_own(path):
            contents.tell_of_seed(path, tell)
        else:
            notebooks[path] = notebook
    return notebooks


def _write_pages(draft: Path, notebooks: dict[Path, Any], has_lite: bool) -> None:
    titles = {path: pages.title_of(notebook, path) for path, notebook in notebooks.items()}
    for path, notebook in notebooks.items():
        write_whole(draft / pages.page_name(path), pages.page(notebook, path, titles, has_lite))
        write_whole(draft / "download" / path.name, with_stills(notebook, KERNEL))
    shutil.copy(draft / pages.page_name(next(iter(notebooks))), draft / "index.html")
    styles = pages.TEMPLATES.get_template("site.css").render()
    write_whole(draft / "site.css", f":root{{{variables()}}}\n{styles}")
    write_whole(draft / "player.js", html.script())
    write_whole(draft / ".nojekyll", "")  # or GitHub Pages would drop names that start with _


def _write_files(files: dict[str, Path], draft: Path, for_lite: Path, tell: Tell) -> list[str]:
    """Gives the names of those that it wrote."""
    written = []
    for name, file in files.items():
        if (draft / name).exists():
            tell(f"Leaving out {name}: the site has a file of that name. Rename yours.")
            continue
        for place in (draft, for_lite):
            write_whole(place / name, file.read_bytes())
        written.append(name)
    return written
