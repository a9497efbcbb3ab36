"""Finding a file, unpacking it if it is gzipped or a workbook, and decoding its text."""

import csv
import gzip
import io
import json
import os
import re
import string
import unicodedata
import warnings
import zipfile
import zlib
from itertools import islice
from pathlib import Path
from typing import Any

from graphgames.support.errors import InputError, warn
from graphgames.support.text import brief

# JupyterLab's "Copy Path" is relative to its top folder, but a kernel starts in its notebook's
# folder. The launcher names the top folder in this variable so that both kinds of path work.
TOP_FOLDER = "GRAPHGAMES_FOLDER"
LARGEST_FILE = 100_000_000  # bytes
# Every word, number, sign and line break takes memory once it is read, however short it is.
MOST_TOKENS = 8_000_000
_TOKEN = re.compile(r"[\w.]+|[^ ]")
_WORD_BYTES = f"{string.ascii_letters}{string.digits}_.".encode()
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255"),
    *("gb18030", "big5", "cp932", "cp949"),
)
_GZIP, _ZIP, _OLD_EXCEL = b"\x1f\x8b", b"PK\3\4", b"\xd0\xcf\x11\xe0"  # how such files start
_XML_WITH_OWN_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf|us-ascii)""", re.I)


def expand_home(path: str | os.PathLike[str]) -> Path:
    """Expand ~ to a home folder. Path.expanduser would raise if there is no such user."""
    return Path(os.path.expanduser(os.fsdecode(path)))


def read_text(path: str | os.PathLike[str]) -> str:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f'Expected a file name, such as "roads.txt", but got {brief(path)}.')
    file = expand_home(path)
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
    return decode(data, str(path))


def decode(data: bytes, origin: str) -> str:
    """Decode a file's bytes, and end each line with a newline.

    They may be gzipped, or be an Excel workbook. An encoding that is not Unicode can only be
    guessed, so a warning names the one that was used.
    """
    _check_size(len(data), origin)
    if data.startswith(_GZIP):
        data = _gunzipped(data, origin)
        _check_size(len(data), f"{origin}, unpacked,")
    if data.startswith(_ZIP):
        data = _workbook_text(data, origin).encode("utf-8-sig")
    if data.startswith(_OLD_EXCEL):
        raise InputError(f"{origin} is an old or locked workbook. Save it as .xlsx or CSV.")
    encoding = _encoding_of(data, origin)
    if encoding is None or "\0" in (text := data.decode(encoding, errors="replace")):
        raise InputError(f"{origin} is not a text file. Save it as plain text or CSV, in UTF-8.")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if _has_too_many_tokens(text):
        raise InputError(
            f"{origin} is over the limit of {MOST_TOKENS:,} words, numbers, signs and lines. "
            "Read a part of it."
        )
    if not (text.isascii() or encoding.lower().startswith("utf")):
        warn(
            f"{origin} is not Unicode, and was read as {encoding}. If any name looks wrong, "
            'save the file as UTF-8, which Excel calls "CSV UTF-8".'
        )
    return unicodedata.normalize("NFC", text.lstrip("\ufeff"))  # é can be saved in two ways


def _encoding_of(data: bytes, origin: str) -> str | None:
    """Return the encoding that the bytes seem to be in, or None if they are not text."""
    import chardet  # it is slow to load

    if chardet.__version__.startswith(("5.", "6.")):  # Colab's, which misreads even "Köln"
        try:
            data.decode(encoding := json.detect_encoding(data))
        except UnicodeDecodeError:
            raise InputError(
                f"{origin} is not Unicode text, and the chardet that is installed is too old to "
                'tell its encoding. Save the file as UTF-8, which Excel calls "CSV UTF-8".'
            ) from None
        return encoding
    # chardet would take DOS's end mark or a first name such as OTTO for a sign of binary data,
    # and a last é for UTF-8 that was cut short.
    sample = (data + data[:16]).replace(b"\x1a", b" ").lower()
    return chardet.detect(
        sample,
        max_bytes=len(sample) + 1,
        include_encodings=None if _XML_WITH_OWN_ENCODING.match(data) else _ENCODINGS,
        prefer_superset=True,
    )["encoding"]


def _has_too_many_tokens(text: str) -> bool:
    """Return whether the text has over MOST_TOKENS words, numbers, signs and line breaks.

    Counting them is slow. Each sign or space ends at most one word, so a text with few of those
    need not be counted.
    """
    signs = len(text.encode(errors="replace").translate(None, _WORD_BYTES))
    return 2 * signs >= MOST_TOKENS and any(islice(_TOKEN.finditer(text), MOST_TOKENS, None))


def _check_size(size: int, origin: str) -> None:
    if size > LARGEST_FILE:
        raise InputError(
            f"{origin} is over the limit of {LARGEST_FILE // 10**6} MB. Read a part of it."
        )


def _gunzipped(data: bytes, origin: str) -> bytes:
    """Unpack gzipped data, but stop just past the limit on a file's size."""
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_FILE + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{origin} is a damaged gzip file. Fetch or pack it again.") from None


def _workbook_text(data: bytes, origin: str) -> str:
    """Return the first sheet that has anything in it, with tabs between the cells."""
    try:
        import openpyxl  # only now, to keep `import graphgames` quick
    except ImportError:
        raise InputError(f"{origin} needs openpyxl. Install it, or save it as CSV.") from None
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > LARGEST_FILE:
            raise _too_big(origin)
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {sheet.title: _sheet_text(sheet, origin) for sheet in book.worksheets}
    except InputError:
        raise
    except Exception:  # openpyxl raises whatever a damaged part happens to cause
        raise InputError(
            f"{origin} is an archive, or a workbook that cannot be read. "
            "Unpack it, or save it as .xlsx or CSV."
        ) from None
    first, *others = [title for title, text in sheets.items() if text.strip()] or [""]
    if others:
        warn(
            f'Only the first sheet of {origin}, "{first}", was read. '
            "To read another, move it to the front."
        )
    return sheets.get(first, "")


def _sheet_text(sheet: Any, origin: str) -> str:
    rows, cells = [], 0
    sheet.reset_dimensions()  # a stray cell, or another program, may have made them huge
    for row in sheet.iter_rows(values_only=True):
        rows.append([int(x) if isinstance(x, float) and x.is_integer() else x for x in row])
        cells = max(cells, len(row))
        if cells * len(rows) > LARGEST_FILE // 10:
            raise _too_big(origin)
    writer = csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n")
    writer.writerows(row + [None] * (cells - len(row)) for row in rows)
    return text.getvalue()


def _too_big(origin: str) -> InputError:
    return InputError(f"{origin} unpacks to over {LARGEST_FILE // 10**6} MB. Read a part of it.")
