"""Writing a file whole or not at all."""

import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from graphgames.support.errors import InputError


def write_whole(path: Path, content: str | bytes) -> None:
    """Makes the folders on the way. A failure spares an older file."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    with _explained(path):
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{secrets.token_hex(8)}.part")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def check_place(path: Path) -> None:
    """Refuse a path where no file can be saved, or whose folder has not been made."""
    mode = stat.S_IFREG
    with _explained(path), suppress(FileNotFoundError):
        mode = path.stat().st_mode
    folder = os.path.dirname(os.path.realpath(path))
    if not stat.S_ISREG(mode):
        raise _refusal(path, "it is a folder or a device. Choose another name")
    if not os.path.isdir(folder):
        raise _refusal(path, "its folder does not exist. Make it first")
    if not os.access(folder, os.W_OK):
        raise _refusal(path, "you may not write in its folder. Choose another place")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:  # the latter for a character that no name may hold
        cause = getattr(error, "strerror", None) or error
        raise _refusal(path, f"{cause}. Choose another place") from None


def _refusal(path: Path, reason: str) -> InputError:
    return InputError(f'Cannot save as "{path}": {reason}.')
