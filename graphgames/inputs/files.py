"""Finding a file and decoding its text."""

import codecs
import os
import unicodedata
from pathlib import Path

from graphgames.errors import InputError
from graphgames.wording import brief

# JupyterLab's "Copy Path" is relative to its top folder, but a kernel starts in its notebook's
# folder. The launcher names the top folder in this variable so that both kinds of path work.
TOP_FOLDER = "GRAPHGAMES_FOLDER"


def read_text(path: str | os.PathLike[str]) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f'Expected a file name, such as "roads.txt", but got {brief(path)}.')
    file = Path(os.path.expanduser(path))
    try:
        if not file.exists():
            file = Path(os.environ.get(TOP_FOLDER, ""), file)
        data = file.read_bytes()
    except FileNotFoundError:
        start = "" if Path(path).is_absolute() else f" A relative path starts from {Path.cwd()}."
        raise InputError(f"{path}: there is no such file.{start} Check the path.") from None
    except (OSError, ValueError) as error:
        cause = "it is a folder" if os.path.isdir(file) else getattr(error, "strerror", error)
        raise InputError(f"{path} cannot be read: {cause}. Give the path of a text file.") from None
    text = unicodedata.normalize("NFC", _decoded(data))  # é can be saved in two ways
    if "\0" in text:
        raise InputError(f"{path} is not a text file. Save it as plain text or CSV.")
    return text


def _decoded(data: bytes) -> str:
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
