"""Splitting text into rows of cells, and reading the numbers in them.

The delimiter is a tab, a semicolon, a comma, a bar, a slash or spaces. The csv module reads any
line with quotation marks. It knows nothing of comments or titles, so we find the delimiter.
"""

import csv
import re
import unicodedata
from array import array
from collections.abc import Iterable, Mapping, MutableSequence
from dataclasses import dataclass, field
from typing import Any

from graphgames.inputs.edges import bad_line
from graphgames.inputs.files import LARGEST_FILE
from graphgames.support.errors import InputError, UnclearError
from graphgames.support.text import shorten

SNIFFED_LINES = 200
TITLE_ROWS = 10  # a header is looked for this far down
_COMMENT_LINE = re.compile(r"\s*(?:%|//|```)|\|[-:| ]+\|$")
# C# is a name, and a spreadsheet's #N/A or #DIV/0! must not hide its row.
_QUOTED_OR_HASH = re.compile(r'"[^"]*"|(?<!\S)#(?!N/A|[A-Z/0]+[!?]|[,;\t])')
_HASH_IN_A_CELL = re.compile(r"(?<=\S )#(?=\d[^,;\t#]*+[,;\t]|\w++[,;\t]\S)")
_QUOTED_CELL = re.compile(r'(?<![^,;\t\n]) ?"(?:[^"]|"")*+"(?![^,;\t\n])')
END_WORDS = re.compile(r"\n[ \t]*(END OF (INPUT|FILE|DATA)|EOF)\s*\Z", re.IGNORECASE)
WHOLE_LINES = "\0"  # a delimiter that splits nothing
_MAY_COMMENT = re.compile(r"[#%]|//|```|\|[- :]{3}").search
_QUOTED = re.compile(r'"[^"]*"')
_WORD = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')
_NUMBER = re.compile(r"[-+]?(([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]{1,3})?|inf(inity)?)")
AMBIGUOUS_NUMBER = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")  # 1,500 is 1.5 or 1500
OTHER_MARK = {".": ",", ",": "."}
CURRENCY = "$€£¥ "
_PLAIN = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u3000": " ", "“": '"', "”": '"', "„": '"'})
_PLAIN |= dict.fromkeys(map(ord, "\u200b\ufeff\u00ad\x1a"), "")


@dataclass
class Sheet:
    """The rows of a file that hold anything. `lines` gives each row's line number."""

    origin: str
    rows: list[list[str]]
    lines: MutableSequence[int]
    delimiter: str
    comments: list[str]  # those above the first row
    doubtful_comment: tuple[int, str] | None = None  # the first that may be part of a name
    heading: list[str] = field(default_factory=list)  # once a header has been dropped

    def drop(self, count: int) -> None:
        del self.rows[:count], self.lines[:count]

    def text(self, row: int) -> str:
        """Return a row as an error message should quote it."""
        return shorten(self.delimiter.join(self.rows[row]).replace("\t", " "), 60)

    def error(self, row: int, problem: str) -> InputError:
        return bad_line(self.origin, self.lines[row], problem)

    def question(
        self, row: int, doubt: str, answers: Mapping[str, Mapping[str, Any]]
    ) -> UnclearError:
        """Make the error for a row that has several readings, with the options for each."""
        return UnclearError(str(self.error(row, doubt)), answers)


def plain_text(text: str) -> str:
    """Replace a word processor's spaces and quotation marks, and drop its invisible signs."""
    return text if text.isascii() and "\x1a" not in text else text.translate(_PLAIN)


def read_sheet(text: str, origin: str, delimiter: str | None = None) -> Sheet:
    """Split text into rows of cells, without its comments and empty rows.

    Empty cells at the end of a row are dropped, and so are empty columns at the left.
    """
    if delimiter is not None and not (isinstance(delimiter, str) and len(delimiter) == 1):
        raise InputError(f'delimiter is {delimiter!r}. Give one character, such as "," or "/".')
    lines = plain_text(text).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if said := re.fullmatch(r'"?sep=(.)"?[,;\t ]*', lines[0], re.IGNORECASE):  # as Excel reads
        lines[0], delimiter = "", delimiter or said[1]
    comments: list[str] = []
    for line in lines:
        if _uncommented(line, " ").strip():
            break
        comments.append(line)
    lines[: len(comments)] = [""] * len(comments)
    delimiter = delimiter or _find_delimiter(lines)
    sheet = Sheet(origin, [], array("I"), delimiter, comments)
    doubtful = (pair for pair in enumerate(comments, 1) if _may_be_a_name("", pair[1], delimiter))
    sheet.doubtful_comment = next(doubtful, None)
    body = "\n".join(lines)
    has_comments = any(sign in body for sign in "#%/`|") and _MAY_COMMENT(body)
    for number, line in enumerate(lines, 1):
        if '"' in line:
            line = _rejoined(lines, number - 1, delimiter)
        if has_comments and _MAY_COMMENT(line):
            whole, line = line, _uncommented(line, delimiter)
            if not sheet.doubtful_comment and _may_be_a_name(line, whole[len(line) :], delimiter):
                sheet.doubtful_comment = number, whole[len(line) :]
        if '"' in line:
            cells = _quoted_cells(line, delimiter, origin, number)
        else:
            cells = line.split() if delimiter == " " else [c.strip() for c in line.split(delimiter)]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            # A list from `split` has room for twelve cells, so a copy takes less memory.
            sheet.rows.append(cells.copy())
            sheet.lines.append(number)
    if sheet.rows and not any(row[0] for row in sheet.rows):
        margin = min(next(i for i, cell in enumerate(row) if cell) for row in sheet.rows)
        sheet.rows = [row[margin:] for row in sheet.rows]
    return sheet


def _uncommented(line: str, delimiter: str) -> str:
    """Remove a line's comment.

    Between delimiters, "Room #1" is a name, and so is a first cell such as "Room #A".
    """
    if _COMMENT_LINE.match(line):
        return ""
    has_cells = delimiter not in (" ", WHOLE_LINES) and not line.lstrip().startswith("#")
    first_cell_ends = line.find(delimiter)
    for match in _QUOTED_OR_HASH.finditer(line):
        if match[0] != "#":
            continue
        at, after = match.start(), line[match.end() : match.end() + 1].strip()
        is_numbered = after.isdigit() and _ends_in_a_word(line[max(0, at - 100) : at], delimiter)
        if not (has_cells and (is_numbered or (after and at < first_cell_ends))):
            return line[:at]
    return line


def _ends_in_a_word(text: str, delimiter: str) -> bool:
    cell = text.rpartition(delimiter)[2].strip()
    return bool(cell) and not cell.endswith('"') and not is_numeric(cell)


def _may_be_a_name(kept: str, comment: str, delimiter: str) -> bool:
    """Return whether a comment may be part of a name, as in "Hall,Room #A" or "#art,#music"."""
    if delimiter == " ":
        return False
    if not kept.strip():
        sign = re.escape(delimiter)
        return bool(re.match(rf"#\w+{sign}#\w|#\d+{sign} ?[^\W\d]", comment))
    return bool(re.match(r"#(\w| \d+\s*([,;\t]|$))", comment)) and _ends_in_a_word(kept, delimiter)


def _find_delimiter(lines: list[str]) -> str:
    """Return the delimiter that most lines have, so that a title does not decide."""
    text = _HASH_IN_A_CELL.sub("", _QUOTED_CELL.sub("q", "\n".join(lines[: 5 * SNIFFED_LINES])))
    bare = (_uncommented(line, " ") for line in text.split("\n"))
    sample = [_QUOTED.sub("q", line).strip(" ") for line in bare if line.strip()][:SNIFFED_LINES]
    for sign in sorted("\t;,|/", key=lambda sign: not all(sign in line for line in sample)):
        having = [line for line in sample if sign in line.strip()]
        if 2 * len(having) < len(sample) - 1 or not having:
            continue
        is_decimal = sign == "," and all(
            " " in line and not re.search(r"(?<![0-9]),|,(?![0-9])|,[0-9]+,", line)
            for line in having
        )
        is_in_names = sign != "\t" and _is_inside_names(sign, sample)
        is_padding = sign == "\t" and _are_tabs_padding(sample)
        if not (is_decimal or is_in_names or is_padding):
            return sign
    return " "


def _is_inside_names(sign: str, lines: list[str]) -> bool:
    """Return whether spaces split the cells, and the sign is part of names such as "Ash,_Kent"."""
    rows = [line.split() for line in lines]
    widths = set(map(len, rows))
    if sign in "|/" and widths == {2}:
        return True
    having = [line for line in lines if sign in line]
    underscored = (" " in x and x.count(sign) == x.count(f"{sign}_") for x in having)
    if 2 * sum(underscored) > len(having):  # each _ stands for a space
        return True
    is_at_an_end = any(sign in (word[0], word[-1]) for row in rows for word in row)
    if len(widths) > 1 or widths == {1} or is_at_an_end:
        return False
    at_both_ends = {row[0] for row in rows} & {row[1] for row in rows}
    has_weights = all(row[2:] and is_numeric(row[-1]) for row in rows if sign in "".join(row))
    is_in_both = any(sign in row[0] and sign in row[1] for row in rows)
    return any(sign in name for name in at_both_ends) or (has_weights and is_in_both)


def _are_tabs_padding(lines: list[str]) -> bool:
    """Return whether splitting at any white space makes even rows, while tabs alone do not."""
    is_even = len({len(line.split()) for line in lines}) == 1
    has_even_tabs = len({line.count("\t") for line in lines}) == 1 and lines[0].startswith("\t")
    return is_even and not has_even_tabs and len({line.strip().count("\t") for line in lines}) > 1


def _rejoined(lines: list[str], first: int, delimiter: str) -> str:
    """Return line `first`, joined to any lines that a quoted cell runs on to, and empty those."""
    line = lines[first]
    if delimiter == " " or line.count('"') % 2 == 0 or '"' not in _uncommented(line, delimiter):
        return line
    rest = (lines[i] for i in range(first, len(lines)))
    try:
        end = first + _first_record(rest, delimiter)[1]
    except (csv.Error, ValueError):
        return line
    closing = rf'(?:[^"]|"")*+"\s*({re.escape(delimiter)}|#|$)'
    if end == first + 1 or not re.match(closing, lines[end - 1]):
        return line
    whole = " ".join(lines[first:end])
    lines[first + 1 : end] = [""] * (end - first - 1)
    return whole


def _first_record(lines: Iterable[str], delimiter: str) -> tuple[list[str], int]:
    """Return the cells of the first CSV record, however long, and how many lines it takes up."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    usual_limit = csv.field_size_limit(LARGEST_FILE)
    try:
        return next(reader), reader.line_num
    finally:
        csv.field_size_limit(usual_limit)


def _quoted_cells(line: str, delimiter: str, origin: str, number: int) -> list[str]:
    if line.count('"') % 2:
        problem = 'a quotation mark has no partner. Write a name as "New York", on one line.'
        raise bad_line(origin, number, problem)
    if delimiter == " ":
        return [(bare or quoted.replace('""', '"')).strip() for quoted, bare in _WORD.findall(line)]
    try:
        cells = _first_record([line], delimiter)[0]
    except (csv.Error, ValueError) as error:
        raise bad_line(origin, number, f"{error}. Check its quotation marks.") from None
    return [cell.strip() for cell in cells]


def parse_number(text: str) -> float | None:
    """Convert text to an int or a float, which may be infinite. Return None if it is neither."""
    text = re.sub("[−–—]", "-", text.strip().lower()).replace("∞", "inf")
    if len(text) > 100 or not _NUMBER.fullmatch(text):
        return None
    return int(text) if text.lstrip("+-").isdigit() else float(text)


def ungrouped(text: str) -> str:
    """Remove the marks between digits. That is enough to tell a number, and whether it is 0."""
    return re.sub(r"(?<=[0-9])[,. ](?=[0-9])", "", unicodedata.normalize("NFKC", text))


def counts_up(cells: list[str]) -> bool:
    """Return whether the cells count up from 0 or from 1."""
    return any(cells == [str(i + first) for i in range(len(cells))] for first in (0, 1))


def is_numeric(text: str) -> bool:
    return text.isdecimal() or parse_number(ungrouped(text)) is not None


def decimal_mark(cells: Iterable[str], delimiter: str) -> str | None:
    """Return the decimal mark that the numbers among these cells use, if they show it."""
    marked = (cell.strip(CURRENCY) for cell in cells if "," in cell or "." in cell)
    numbers = [*filter(is_numeric, marked)]
    marks = {_own_decimal_mark(text) for text in numbers if not AMBIGUOUS_NUMBER.fullmatch(text)}
    if not marks and not any("," in text for text in numbers) and delimiter != ";":
        return "."
    return marks.pop() if len(marks) == 1 else None


def _own_decimal_mark(text: str) -> str:
    """Return the last mark in a number, or the other mark if that one comes twice."""
    last = "," if text.rfind(",") > text.rfind(".") else "."
    return last if text.count(last) < 2 else OTHER_MARK[last]


def bare_number(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).strip(CURRENCY)


def parse_formatted_number(cell: str, decimal: str | None) -> float | None:
    """Convert a cell such as "$1.500,5" to a number. Return None if it is none, or is ambiguous."""
    text = bare_number(cell)
    if decimal is None and AMBIGUOUS_NUMBER.fullmatch(text):
        return None
    mark = decimal or _own_decimal_mark(text)
    group = OTHER_MARK[mark]
    if re.fullmatch(rf"[-+−]?[0-9]{{1,3}}([{group} ][0-9]{{3}})+([{mark}][0-9]*)?", text):
        text = re.sub(f"[{group} ]", "", text)
    number = None if group in text else parse_number(text.replace(",", "."))
    if number is not None and abs(number) < 2**53 and number == int(number):
        return int(number)
    return number
