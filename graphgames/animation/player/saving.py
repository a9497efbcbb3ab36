"""Saving in the format that a file's name asks for."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from graphgames.support.atomic_write import check_place, write_whole
from graphgames.support.errors import InputError


def save(
    path: str | os.PathLike[str],
    what: str,
    formats: Mapping[str, Callable[[], str | bytes]],
    advice: str = "",
) -> None:
    """Save in the format that the path's suffix asks for. If that fails, an older file is kept."""
    name = os.fsdecode(path) if isinstance(path, str | os.PathLike) else ""
    if Path(name).suffix.lower() not in formats:
        raise InputError(
            f'Cannot save as "{path}": {what} is saved as {" or ".join(formats)}. '
            f"End the name with that. {advice}".strip()
        )
    target = Path(os.path.expanduser(name))
    check_place(target)  # before the work, which may be long
    write_whole(target, formats[target.suffix.lower()]())
