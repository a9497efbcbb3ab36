"""Putting a new site or handout in place of the last one, without losing anyone's edits."""

import json
import os
from itertools import count
from pathlib import Path

from graphgames.support.atomic_write import digest, write_whole
from graphgames.support.errors import InputError
from graphgames.support.text import listed

# Each of these records lists the files that we wrote, which alone may be replaced.
SITE, HANDOUT = ".graphgames-site.json", ".graphgames-handout.json"
FORMAT = 2
UNKNOWN = ""  # the digest of every file in a record of format 1

Digests = dict[str, str]  # the digest of each file, by its path in the folder


def is_published_folder(folder: Path) -> bool:
    """Return whether a folder is a site or a handout, or holds what was put aside from one."""
    has_record = any(os.path.exists(folder / name) for name in (SITE, HANDOUT))
    return has_record or folder.name.endswith(".set-aside")


def aside_folder(out: Path) -> Path:
    """Return the folder for edited files. It is outside the site, since they may be secret."""
    return Path(f"{out.resolve()}.set-aside")


class Destination:
    """The folder that a site or a handout goes to. `record_name` is SITE or HANDOUT.

    Make it before the work starts, so that a folder which cannot be used is refused at once.
    """

    def __init__(self, out: Path, record_name: str) -> None:
        if out.exists() and not out.is_dir():
            raise InputError(f"{out} is a file. Name a folder.")
        self._out, self._record = out, out / record_name
        self.written_before = self._read_record()

    def update(self, draft: Path) -> None:
        """Make the folder hold what `draft` does. Other files, such as .git or CNAME, stay."""
        out, earlier = self._out, self.written_before
        new = self._files_to_write(draft)
        # If a notebook was opened there, Jupyter has kept a copy, which may now be withdrawn.
        checkpoints = (name for name in map(_checkpoint_name, earlier) if (out / name).is_file())
        earlier = earlier | dict.fromkeys(checkpoints, UNKNOWN)
        now = {
            name: digest((out / name).read_bytes()) for name in earlier if (out / name).is_file()
        }
        kept = self._protect_edits(earlier, now, new)

        self._write_record(new | earlier)  # so that an interrupted build can be run again
        for name in now.keys() - new.keys():
            self._remove(name)
        for name in new.keys() - kept:
            if now.get(name) != new[name]:
                if (out / name).is_symlink():
                    (out / name).unlink()
                write_whole(out / name, (draft / name).read_bytes())
        self._write_record(new)
        if gone := sorted(_reported_names(now) - _reported_names(new)):
            print(f"Removed, since they are no longer published: {listed(gone, 30)}.")

    def _files_to_write(self, draft: Path) -> Digests:
        """List the draft's files, and stop if one would overwrite a file that is not ours."""
        out, earlier = self._out, self.written_before
        new = {
            file.relative_to(draft).as_posix(): digest(file.read_bytes())
            for file in draft.rglob("*")
            if file.is_file()
        }
        if (out / ".nojekyll").exists() and ".nojekyll" not in earlier:
            new.pop(".nojekyll", None)  # theirs does the same job
        if theirs := sorted(name for name in new.keys() - earlier.keys() if (out / name).exists()):
            raise InputError(
                f"This would overwrite {listed(theirs, 3)} in {out}, which it did not write. "
                "Choose an empty folder."
            )
        return new

    def _protect_edits(self, earlier: Digests, now: Digests, new: Digests) -> set[str]:
        """Copy aside each edited file that is to be replaced, and return those that are to stay.

        A site's edited file stays if ours is no newer. An edit to a handout may be a solution, so
        it never stays.
        """
        edited = {name for name in now if now[name] not in (earlier[name], new.get(name))}
        is_site = self._record.name == SITE
        kept = {name for name in edited if is_site and new.get(name) == earlier[name]}
        moved = sorted(edited - kept, key=lambda name: ("/" in name, name.endswith(".html"), name))
        if moved:
            place = self._copy_aside(moved)
            how = "may have edited" if earlier[moved[0]] == UNKNOWN else "edited"
            print(f"Put aside in {place}, since you {how} them: {listed(moved, 30)}.")
        if kept:
            print(
                f"Kept your edited {listed(sorted(kept), 30)}. Delete a file to get the original."
            )
        return kept

    def _copy_aside(self, names: list[str]) -> Path:
        """Copy files to a fresh folder, which neither git nor a web server's user will publish."""
        aside = aside_folder(self._out)
        aside.mkdir(mode=0o700, exist_ok=True)
        write_whole(aside / ".gitignore", "*\n")
        place = next(aside / str(n) for n in count(1) if not (aside / str(n)).exists())
        for name in names:
            write_whole(place / name, (self._out / name).read_bytes())
        return place

    def _remove(self, name: str) -> None:
        """Remove a file, and any folders that this leaves empty."""
        (self._out / name).unlink()
        for folder in (self._out / name).parents:
            if folder == self._out or any(folder.iterdir()):
                break
            folder.rmdir()

    def _read_record(self) -> Digests:
        """Return the files that the last run wrote. A name that leads outside is ignored."""
        try:
            record = json.loads(self._record.read_bytes())
            if record.get("format", 1) <= FORMAT:
                files, top = record["files"], self._out.resolve()
                digests = files if isinstance(files, dict) else dict.fromkeys(files, UNKNOWN)
                return {
                    name: was
                    for name, was in digests.items()
                    if (self._out / name).parent.resolve().is_relative_to(top)
                }
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return {}
        raise InputError(
            f"A newer graphgames wrote {self._out}. Upgrade, or choose an empty folder."
        )

    def _write_record(self, digests: Digests) -> None:
        write_whole(self._record, json.dumps({"format": FORMAT, "files": digests}, sort_keys=True))


def _checkpoint_name(name: str) -> str:
    path = Path(name)
    return (path.parent / ".ipynb_checkpoints" / f"{path.stem}-checkpoint{path.suffix}").as_posix()


def _reported_names(files: Digests) -> set[str]:
    """Name files for a report. Notebooks' downloads are left out, and JupyterLite is one item."""
    return {
        "lite" if name.startswith("lite/") else name
        for name in files
        if not (name.startswith("download/") and name.endswith(".ipynb"))
    }
