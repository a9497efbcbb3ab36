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
LARGEST_FILE = 100_000_000  # bytes
_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
}


def read_text(path: str | os.PathLike[str]) -> str:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f'Expected a file name, such as "roads.txt", but got {brief(path)}.')
    file = Path(os.path.expanduser(path))
    try:
        if not file.exists():
            file = Path(os.environ.get(TOP_FOLDER, ""), file)
        _check_size(file.stat().st_size, str(path))
        with file.open("rb") as stream:
            data = stream.read(file.stat().st_size or LARGEST_FILE + 1)  # a pipe has no size
    except FileNotFoundError:
        start = "" if Path(path).is_absolute() else f" A relative path starts from {Path.cwd()}."
        raise InputError(f"{path}: there is no such file.{start} Check the path.") from None
    except InputError:
        raise
    except (OSError, ValueError) as error:
        cause = "it is a folder" if os.path.isdir(file) else getattr(error, "strerror", error)
        raise InputError(f"{path} cannot be read: {cause}. Give the path of a text file.") from None
    return decoded(data, str(path))


def decoded(data: bytes, origin: str) -> str:
    """The text of UTF-8, UTF-16 or Windows-1252 bytes, with each line ended by a newline."""
    _check_size(len(data), origin)
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        raise InputError(f"{origin} is a workbook or an archive. Save it as CSV, or unpack it.")
    encoding = next((name for marks, name in _MARKS.items() if data.startswith(marks)), "utf-8-sig")
    if encoding == "utf-8-sig" and data[:2].count(0) == 1:  # UTF-16 with no mark
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise InputError(f"{origin} is not a text file. Save it as plain text or CSV.")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text.lstrip("\ufeff"))  # é can be saved in two ways


def _check_size(size: int, origin: str) -> None:
    if size > LARGEST_FILE:
        raise InputError(
            f"{origin} is over the limit of {LARGEST_FILE // 10**6} MB. Read a part of it."
        )
