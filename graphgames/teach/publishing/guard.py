"""Stopping a kernel's Python from changing any file outside the scratch copy.

A kernel runs this file before its first cell. It uses only the standard library, so that it adds
nothing to what the cells have imported. It cannot see what another program or C code writes.
"""

import json
import os
import sys
from typing import Any

SETTINGS = "GRAPHGAMES_GUARD"  # the variable that has the log's path, and the writable folders

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# For each audit event, the arguments that name a file it changes. Each comes with the argument
# that may hold the descriptor of that file's folder.
_Events = dict[str, list[tuple[int, int | None]]]
_CHANGES_CONTENT: _Events = {
    "open": [(0, None)],
    "sqlite3.connect": [(0, None)],
    "os.truncate": [(0, None)],
    "os.chmod": [(0, 2)],
    "os.chown": [(0, 3)],
    "os.utime": [(0, 3)],
    "os.link": [(0, 2), (1, 3)],  # the original could be changed through the new name
    "shutil.rmtree": [(0, 1)],
    "_winapi.CopyFile2": [(1, None)],
}
_CHANGES_NAME: _Events = {  # these change a symbolic link itself, and not the file that it leads to
    "os.remove": [(0, 1)],
    "os.rmdir": [(0, 1)],
    "os.mkdir": [(0, 2)],
    "os.rename": [(0, 2), (1, 3)],
    "os.symlink": [(1, 2)],
}


def install(log: str, writable: list[str]) -> None:
    """Refuse each change outside the `writable` folders, and add its path to the file `log`."""
    folders = tuple(os.path.join(os.path.realpath(folder), "") for folder in writable)

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        places = _CHANGES_CONTENT.get(event) or _CHANGES_NAME.get(event)
        if not places or (event == "open" and not arguments[2] & _WRITING):
            return
        for index, folder_index in places:
            folder = arguments[folder_index] if folder_index else None
            if not (path := _changed_path(event, arguments[index], folder)):
                continue
            inside = os.path.join(path, "")
            is_on_the_way = event == "os.mkdir" and any(f.startswith(inside) for f in folders)
            if not (inside.startswith(folders) or is_on_the_way):
                path = path if os.path.lexists(path) else os.path.dirname(path)
                with open(log, "ab") as file:
                    file.write(os.fsencode(path) + b"\n")
                raise PermissionError(f"{path} may not be changed while the site is built.")

    sys.dont_write_bytecode = True
    sys.addaudithook(check)
    open(log, "w").close()  # which tells the builder that the guard is in place


def _changed_path(event: str, name: Any, folder: int | None) -> str | None:
    """Return the real path that an event changes, or None if it changes no file."""
    if isinstance(name, int):  # a descriptor, which was checked when it was opened
        return None
    path = os.fsdecode(name)
    if event == "sqlite3.connect":
        if path in ("", ":memory:") or any(s in path for s in (":memory:", "mode=ro", "mode=mem")):
            return None
        path = path.removeprefix("file:").partition("?")[0]
    if folder is not None and folder >= 0 and os.path.isdir(place := f"/proc/self/fd/{folder}"):
        path = os.path.join(place, path)
    if event == "os.mkdir" and os.path.lexists(path):
        return None
    if event in _CHANGES_NAME:
        parent, last = os.path.split(path.rstrip(os.sep))
        return os.path.normpath(os.path.join(os.path.realpath(parent), last))
    is_device = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    return None if is_device else os.path.realpath(path)


if __name__ == "__main__":
    install(*json.loads(os.environ[SETTINGS]))
