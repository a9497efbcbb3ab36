"""A scratch copy of the notebooks' folder, where cells may write what they like."""

import json
import os
import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from graphgames.inputs.files import TOP_FOLDER
from graphgames.support.notebooks import cell_sources
from graphgames.teach.publishing import guard

_TOOLS_FOLDERS = {".git", ".hg", ".svn", ".ipynb_checkpoints", "__pycache__", "node_modules"}
_TOOLS_SIGNS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")


class ScratchCopy:
    """A copy of the notebooks' folder, where cells may write what they like.

    It has its original's whole path under `root`, so `../roads.csv` is still found. Whatever a cell
    names as `../something` is copied too. All else outside the folder is linked, since it could be
    a whole disk.
    """

    def __init__(self, original: Path, root: Path, left_out: Collection[Path] = ()) -> None:
        original = original.resolve()
        self._original, self._root = original, root
        self.log = root / ".refused"  # where the guard lists the files that cells tried to change
        self._left_out = {path.resolve() for path in (root, *left_out)} - {original}
        self.folder = self._place(original)
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        self._copy(original, self.folder, original.parents)
        notebooks = (path for path in self.folder.glob("*.ipynb") if path.is_file())
        code = "\n".join(s for path in notebooks for s in cell_sources(path.read_bytes(), "code"))
        for parent in original.parents:
            for neighbour in _entries(parent):
                if (place := self._place(neighbour)).exists():
                    continue
                if any(f"../{neighbour.name}{end}" in code for end in "/\"'"):
                    self._copy(neighbour, place, original.parents)
                else:
                    with suppress(OSError):  # Windows may not allow links
                        place.symlink_to(neighbour, neighbour.is_dir())

    def files(self) -> list[Path]:
        """List the files that are copies, and not links to real ones."""
        paths = (Path(place, name) for place, _, names in os.walk(self._root) for name in names)
        return [path for path in paths if not path.is_symlink()]

    def environment(self) -> dict[str, str]:
        """Return the variables that keep a kernel in the copy, and tell the guard its limits."""
        (temporary := self._root / ".tmp").mkdir(exist_ok=True)
        home = Path.home()
        caches = [user_cache_path(), home / ".cache", Path("/dev/shm")]
        caches += [home / ".matplotlib", home / ".config" / "matplotlib"]
        caches += [Path(folder) for folder in [os.environ.get("MPLCONFIGDIR")] if folder]
        writable = [self._root, *(c for c in caches if c.resolve() not in self._original.parents)]
        variables = {"PWD": str(self.folder), "TMPDIR": str(temporary)}
        variables[guard.SETTINGS] = json.dumps([str(self.log), [*map(str, writable)]])
        if top := os.environ.get(TOP_FOLDER):
            variables[TOP_FOLDER] = str(self._place(Path(top).resolve()))
        return variables

    def _place(self, path: Path) -> Path:
        return self._root / path.relative_to(path.anchor)

    def _copy(self, source: Path, place: Path, above: Collection[Path]) -> None:
        """Copy a file or a folder. A link becomes a copy, so that nothing is written through it.

        `above` has the folders that are being copied, which ends a loop of links.
        """
        if os.path.isfile(source):
            with suppress(PermissionError):  # no cell could have read it either
                shutil.copy2(source, place)
        elif os.path.isdir(source):
            real = source.resolve()
            if real in above or real in self._left_out:
                return
            if place != self.folder and belongs_to_a_tool(source):
                return
            place.mkdir()
            for entry in _entries(source):
                self._copy(entry, place / entry.name, {*above, real})


def belongs_to_a_tool(folder: Path) -> bool:
    """Return whether a folder is git's, Jupyter's, a virtual environment or the like."""
    return folder.name in _TOOLS_FOLDERS or any(os.path.exists(folder / s) for s in _TOOLS_SIGNS)


def _entries(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except PermissionError:
        return []
