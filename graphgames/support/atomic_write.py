"""Writing a file whole or not at all."""

import hashlib
import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from graphgames.support.errors import InputError


def write_whole(path: Path, content: str | bytes) -> None:
    """Write a file, and make any folders above it. A failure leaves an older file as it was.

    The failure is raised as an InputError that names the path and the cause.
    """
    with _explaining_failure(path):
        replace_file(path, content)


def write_if_changed(path: Path, content: str | bytes) -> None:
    """Write a file unless it already has this content, in which case it keeps its date."""
    if not (path.is_file() and path.read_bytes() == _as_bytes(content)):
        write_whole(path, content)


def replace_file(path: Path, content: str | bytes) -> None:
    """Write a draft beside the file, and then rename it. A failure is raised as an OSError."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft.open("wb") as file:
            file.write(_as_bytes(content))
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def digest(content: str | bytes) -> str:
    """Return the SHA-256 of a file's content, in hexadecimal."""
    return hashlib.sha256(_as_bytes(content)).hexdigest()


def check_place(path: Path) -> None:
    """Refuse a path where no file can be saved, or whose folder has not been made."""
    mode = stat.S_IFREG
    with _explaining_failure(path), suppress(FileNotFoundError):
        mode = path.stat().st_mode
    folder = os.path.dirname(os.path.realpath(path))
    if not stat.S_ISREG(mode):
        raise _refusal(path, "it is a folder or a device. Choose another name")
    if not os.path.isdir(folder):
        raise _refusal(path, "its folder does not exist. Make it first")
    if not os.access(folder, os.W_OK):
        raise _refusal(path, "you may not write in its folder. Choose another place")


def _as_bytes(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:  # ValueError is for a character such as NUL
        cause = getattr(error, "strerror", None) or error
        raise _refusal(path, f"{cause}. Choose another place") from None


def _refusal(path: Path, reason: str) -> InputError:
    return InputError(f'Cannot save as "{path}": {reason}.')
