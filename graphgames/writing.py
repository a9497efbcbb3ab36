"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from pathlib import Path

from graphgames.errors import InputError


def write_whole(path: Path, content: str | bytes) -> None:
    """Makes the folders on the way. A failure spares an older file."""
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(
                    content.encode(errors="replace") if isinstance(content, str) else content
                )
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f'Cannot save as "{path}": {error.strerror}. Choose another place.'
        ) from None
