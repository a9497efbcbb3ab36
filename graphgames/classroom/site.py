"""Building the static site, and putting it in place of the last one."""

import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from graphgames.classroom import contents, lite, lite_kit, pages
from graphgames.classroom.running import executed, with_stills
from graphgames.drawing.styles import variables
from graphgames.errors import InputError
from graphgames.player import html
from graphgames.wording import count, listed
from graphgames.writing import write_whole

RECORD = ".graphgames-site.json"  # the files that we wrote, which alone may be replaced
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def build_site(out: Path, folder: Path | None, has_lite: bool, tell: Callable[[str], None]) -> None:
    """If anything fails, an earlier site is left as it was."""
    earlier = _written_before(out)
    with tempfile.TemporaryDirectory() as scratch:
        draft, work = Path(scratch, "site"), Path(scratch, "work")
        folder = folder or contents.usual_folder(work / "course")
        if folder.resolve() == out.resolve():
            raise InputError(f"{out} holds the notebooks. Give the site a folder of its own.")
        paths = contents.notebooks_in(folder, out, tell)
        kit = lite_kit.fetch(tell) if has_lite else None
        where = "the course's own" if folder.is_relative_to(work) else f"from {folder.resolve()}"
        tell(f"Running {count(len(paths), 'notebook')}, {where}.")
        notebooks = {}
        for path in paths:
            tell(f"  {path.name}")
            notebooks[path] = executed(path)
        for name in contents.files_for(notebooks, folder, tell):
            for place in (draft, work / "files"):
                write_whole(place / name, (folder / name).read_bytes())
        titles = {path: pages.title_of(notebook, path) for path, notebook in notebooks.items()}
        for path, notebook in notebooks.items():
            write_whole(draft / pages.page_name(path), pages.page(notebook, path, titles, has_lite))
            write_whole(draft / "download" / path.name, with_stills(notebook, KERNEL))
            write_whole(work / "files" / path.name, with_stills(notebook, lite.KERNEL))
        shutil.copy(draft / pages.page_name(paths[0]), draft / "index.html")
        styles = pages.TEMPLATES.get_template("site.css").render()
        write_whole(draft / "site.css", f":root{{{variables()}}}\n{styles}")
        write_whole(draft / "player.js", html.script())
        write_whole(draft / ".nojekyll", "")  # or GitHub Pages would drop names that start with _
        if kit:
            tell("Adding JupyterLite.")
            lite.build(work, kit, draft / "lite")
        if gone := _replace(out, draft, earlier):
            tell(f"Removed from the earlier site: {listed(gone)}.")
    serve = f' To try JupyterLite, serve it: python -m http.server -d "{out}"' * has_lite
    tell(f"The site starts at {out / 'index.html'}.{serve}")


def _written_before(out: Path) -> set[str]:
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Name a folder for the site.")
    try:
        return set(json.loads((out / RECORD).read_bytes())["files"])
    except (OSError, ValueError, LookupError, TypeError):
        return set()


def _replace(out: Path, draft: Path, earlier: set[str]) -> list[str]:
    """Gives what has gone. Other files there, such as .git or CNAME, are left alone."""
    names = {file.relative_to(draft).as_posix() for file in draft.rglob("*") if file.is_file()}
    if theirs := sorted(n for n in names - earlier - {".nojekyll"} if (out / n).exists()):
        raise InputError(
            f"The site would overwrite {listed(theirs, 3)} in {out}, which it did not write. "
            "Choose an empty folder."
        )

    def note(files: set[str]) -> None:
        write_whole(out / RECORD, json.dumps({"format": 1, "files": sorted(files)}))

    note(names | earlier)  # so that an interrupted build can be run again
    for name in names:
        write_whole(out / name, (draft / name).read_bytes())
    for stale in (out / name for name in earlier - names):
        if stale.resolve().is_relative_to(out.resolve()) and stale.is_file():
            stale.unlink()
            for parent in stale.parents:
                if parent == out or any(parent.iterdir()):
                    break
                parent.rmdir()
    note(names)
    return sorted({name.split("/")[0] for name in earlier} - {name.split("/")[0] for name in names})
