"""Saving in the format that a file's name asks for."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from graphgames.errors import InputError
from graphgames.writing import write_whole


def save(
    path: str | os.PathLike[str],
    what: str,
    formats: Mapping[str, Callable[[], str | bytes]],
    advice: str = "",
) -> None:
    """A failure spares an older file."""
    if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() not in formats:
        raise InputError(
            f'Cannot save as "{path}": {what} is saved as {" or ".join(formats)}. '
            f"End the name with that. {advice}".strip()
        )
    target = Path(os.path.expanduser(path))
    if not target.resolve().parent.is_dir():  # said before the work, which may be long
        raise InputError(f'Cannot save as "{path}": its folder does not exist. Make it first.')
    write_whole(target, formats[target.suffix.lower()]())
