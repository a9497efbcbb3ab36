"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

from graphgames.errors import InputError


def save(path: str | os.PathLike[str], what: str, formats: Mapping[str, Callable[[], str]]) -> None:
    """Write the format that the path's ending asks for. A failure spares an older file."""
    endings = " or ".join(formats)
    if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() not in formats:
        raise InputError(
            f'Cannot save as "{path}": {what} is saved as {endings}. End the name with that.'
        )
    target = Path(os.path.expanduser(path)).resolve()
    text = formats[target.suffix.lower()]()
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        try:
            with draft.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        cause = error.strerror if target.parent.is_dir() else "its folder does not exist"
        raise InputError(f'Cannot save as "{path}": {cause}. Choose another place.') from None
