"""The text inside a gzip file or an Excel workbook."""

import csv
import gzip
import io
import warnings
import zipfile
import zlib
from typing import Any

from graphgames.support.errors import InputError

GZIP, ZIP, OLD_EXCEL = b"\x1f\x8b", b"PK\3\4", b"\xd0\xcf\x11\xe0"


def gunzipped(data: bytes, origin: str, most: int) -> bytes:
    """No more than `most` bytes of it."""
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(most)
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{origin} is a damaged gzip file. Fetch or pack it again.") from None


def workbook_text(data: bytes, origin: str, most: int) -> str:
    """Its first sheet that has anything in it, with tabs between the cells."""
    try:
        import openpyxl  # only now, to keep `import graphgames` quick
    except ImportError:
        raise InputError(f"{origin} needs openpyxl. Install it, or save it as CSV.") from None
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > most:
            raise _too_big(origin, most)
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {sheet.title: _text(sheet, origin, most) for sheet in book.worksheets}
    except InputError:
        raise
    except Exception:  # openpyxl raises whatever a damaged part happens to cause
        raise InputError(
            f"{origin} is an archive, or a workbook that cannot be read. "
            "Unpack it, or save it as .xlsx or CSV."
        ) from None
    first, *others = [title for title, text in sheets.items() if text.strip()] or [""]
    if others:
        warnings.warn(
            f'Only the first sheet of {origin}, "{first}", was read. '
            "To read another, move it to the front.",
            stacklevel=2,
        )
    return sheets.get(first, "")


def _text(sheet: Any, origin: str, most: int) -> str:
    rows, cells = [], 0
    sheet.reset_dimensions()  # a stray cell, or another program, may have made them huge
    for row in sheet.iter_rows(values_only=True):
        rows.append([int(x) if isinstance(x, float) and x.is_integer() else x for x in row])
        cells = max(cells, len(row))
        if cells * len(rows) > most // 10:
            raise _too_big(origin, most)
    writer = csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n")
    writer.writerows(row + [None] * (cells - len(row)) for row in rows)
    return text.getvalue()


def _too_big(origin: str, most: int) -> InputError:
    return InputError(f"{origin} unpacks to over {most // 10**6} MB. Read a part of it.")
