"""Putting a new site or handout in place of the last one, without losing anyone's edits."""

import json
import os
from itertools import count as numbers
from pathlib import Path

from graphgames.support.atomic_write import write_whole
from graphgames.support.errors import InputError
from graphgames.support.text import listed
from graphgames.teach.folder import digest
from graphgames.teach.publishing import Tell

# Each of these records lists the files that we wrote, which alone may be replaced.
SITE, HANDOUT = ".graphgames-site.json", ".graphgames-handout.json"
FORMAT = 2
UNKNOWN = ""  # format 1 has no digests


def is_ours(folder: Path) -> bool:
    """Return whether a folder is a site or a handout, or holds what was put aside from one."""
    has_record = any(os.path.exists(folder / name) for name in (SITE, HANDOUT))
    return has_record or folder.name.endswith(".set-aside")


def written_before(out: Path, record_name: str) -> dict[str, str]:
    """Return each file that the last run wrote, with the digest of what it wrote."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Name a folder.")
    try:
        record = json.loads((out / record_name).read_bytes())
        if record.get("format", 1) <= FORMAT:
            files = record["files"]
            digests = files if isinstance(files, dict) else dict.fromkeys(files, UNKNOWN)
            return {name: was for name, was in digests.items() if _is_within(out, name)}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}
    raise InputError(f"A newer graphgames wrote {out}. Upgrade, or choose an empty folder.")


def _is_within(out: Path, name: str) -> bool:
    return (out / name).parent.resolve().is_relative_to(out.resolve())


def aside_folder(out: Path) -> Path:
    """Beside the site and not in it, since a file may have been withdrawn on purpose."""
    return Path(f"{out.resolve()}.set-aside")


def replace(out: Path, draft: Path, earlier: dict[str, str], tell: Tell, record_name: str) -> None:
    """Make `out` hold what `draft` does. Other files, such as .git or CNAME, are left alone."""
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
    # If a notebook was opened there, Jupyter has kept a copy, which may since have been withdrawn.
    earlier = earlier | {c: UNKNOWN for c in map(_checkpoint, earlier) if (out / c).is_file()}
    now = {name: digest((out / name).read_bytes()) for name in earlier if (out / name).is_file()}
    edited = {name for name in now if now[name] not in (earlier[name], new.get(name))}
    # A site's edited file stays if ours is no newer. An edit to a handout may be a solution.
    kept = {name for name in edited if record_name == SITE and new.get(name) == earlier[name]}
    if moved := sorted(edited - kept, key=lambda name: ("/" in name, name.endswith(".html"), name)):
        place = _copy_aside(out, moved)
        how = "may have edited" if earlier[moved[0]] == UNKNOWN else "edited"
        tell(f"Put aside in {place}, since you {how} them: {listed(moved, 30)}.")
    if kept:
        tell(f"Kept your edited {listed(sorted(kept), 30)}. Delete a file to get the original.")

    _note(out / record_name, new | earlier)  # so that an interrupted build can be run again
    for name in now.keys() - new.keys():
        _remove(out, name)
    for name in new.keys() - kept:
        if now.get(name) != new[name]:
            if (out / name).is_symlink():
                (out / name).unlink()
            write_whole(out / name, (draft / name).read_bytes())
    _note(out / record_name, new)
    if gone := _withdrawn(set(now), set(new)):
        tell(f"Removed, since they are no longer published: {listed(gone, 30)}.")


def _checkpoint(name: str) -> str:
    path = Path(name)
    return (path.parent / ".ipynb_checkpoints" / f"{path.stem}-checkpoint{path.suffix}").as_posix()


def _copy_aside(out: Path, names: list[str]) -> Path:
    """To a fresh folder, which neither git nor a web server's own user will publish."""
    aside = aside_folder(out)
    aside.mkdir(mode=0o700, exist_ok=True)
    write_whole(aside / ".gitignore", "*\n")
    place = next(aside / str(n) for n in numbers(1) if not (aside / str(n)).exists())
    for name in names:
        write_whole(place / name, (out / name).read_bytes())
    return place


def _note(record: Path, digests: dict[str, str]) -> None:
    write_whole(record, json.dumps({"format": FORMAT, "files": digests}, sort_keys=True))


def _remove(out: Path, name: str) -> None:
    (out / name).unlink()
    for folder in (out / name).parents:
        if folder == out or any(folder.iterdir()):
            break
        folder.rmdir()


def _withdrawn(before: set[str], after: set[str]) -> list[str]:
    """A notebook's copy goes with its page, and JupyterLite's many files count as one."""

    def shown(names: set[str]) -> set[str]:
        return {
            "lite" if name.startswith("lite/") else name
            for name in names
            if not (name.startswith("download/") and name.endswith(".ipynb"))
        }

    return sorted(shown(before) - shown(after))
