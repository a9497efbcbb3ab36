"""Finding the weights among the columns or attributes of a file's edges."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from graphgames.inputs.delimited_text import (
    SNIFFED_LINES,
    decimal_mark,
    is_numeric,
    parse_formatted_number,
)
from graphgames.inputs.weights import is_number
from graphgames.support.errors import InputError, option
from graphgames.support.text import brief, listed, shorten

DOUBT = "weights in doubt"  # a graph's attribute, which says why it has none
_WEIGHTY = re.compile(
    r"\b(weights?|w|wt|costs?|dist|distances?|len|length|km|miles|value|time|duration|minutes|"
    r"hours|price|fare)\b"
)
_NOT_WEIGHTS = re.compile(
    r"^(|#|no\.?)$|\b(id|key|index|year|date|timestamp|timeset|colou?r|type|code|lat|lon|lng|"
    r"latitude|longitude|x|y|\w*width|\w*size|minlen|rank)\b"
)
_WITH_UNIT = re.compile(r"[$€£¥ ]*([-+−]?[0-9][0-9., ]*?) ?([^\W\d_]{1,8}\.?|[$€£¥])?")
_AMOUNT = re.compile(r"(?![0-9]+[-/.][0-9]+[-/.][0-9])[~<>≈]? ?[0-9]")  # 1:30 or 3/4, but no date
_WORD_BREAK = re.compile(r"_|(?<=[a-z])(?=[A-Z])")
Columns = Mapping[str, Sequence[Any]]


class WeightColumn(NamedTuple):
    """The column of weights, if one was found. In `weights`, None stands for an empty cell."""

    weights: Sequence[Any] = ()
    column: str = ""
    doubt: str = ""
    rivals: Sequence[str] = ()  # the columns that are equally likely, if that is the doubt


def weights_among(columns: Columns, wanted: str | int | None, delimiter: str = "") -> WeightColumn:
    """Read the weights from the column that is asked for, or else from the only likely one."""
    chosen = likely_weights(columns) if wanted is None else [_asked_for(columns, wanted)]
    if not chosen:
        return WeightColumn()
    name = chosen[0]
    if len(chosen) > 1:
        named = listed([f'"{name}"' for name in chosen], last="or")
        fix = f"Read it with {option('weight', name)}, or the one that you mean."
        return WeightColumn(doubt=f"They could be {named}. {fix}", rivals=chosen)
    cells = _sample(columns[name])
    if wanted is None and name.casefold() != "weight" and not _is_mostly_numeric(cells):
        example = next(cell for cell in cells if not _is_mostly_numeric([cell]))
        return WeightColumn(
            doubt=f'"{shorten(name, 30)}" holds values such as "{brief(example)}", which are not '
            "plain numbers. Write each as one number, such as 90 for an hour and a half, or "
            "delete them all if they are not the weights."
        )
    return WeightColumn(_numbers(columns[name], delimiter), name)


def _asked_for(columns: Columns, wanted: str | int) -> str:
    spellings = (str(wanted).casefold(), f"column {wanted}")
    for name in columns:
        if name.casefold() in spellings:
            return name
    named = listed([f'"{name}"' for name in columns], last="or")
    fix = f"Choose {named}." if columns else "Its edges have only their ends, so leave that out."
    raise InputError(f'There is no column or attribute "{brief(wanted)}" to take for weight. {fix}')


def likely_weights(columns: Columns) -> list[str]:
    """Return the names of the columns that are most likely to be meant as the weights.

    A column counts even if we cannot read its amounts, such as "1:30", so that it is never
    dropped in silence.
    """
    samples = {name: cells for name in columns if (cells := _sample(columns[name]))}
    words = {name: _WORD_BREAK.sub(" ", name).casefold() for name in samples}
    numeric = [name for name in samples if _is_mostly_numeric(samples[name])]
    weighty = [name for name in samples if _WEIGHTY.search(words[name])]
    possible = [name for name in samples if not _NOT_WEIGHTS.search(words[name])]
    return (
        [name for name in samples if words[name] == "weight"][:1]
        or [name for name in weighty if name in numeric]
        or [name for name in weighty if name in possible][:1]
        or [name for name in possible if name in numeric]
        or [name for name in possible if all(_AMOUNT.match(str(x)) for x in samples[name])][:1]
    )


def _sample(cells: Sequence[Any]) -> list[Any]:
    return list(islice((cell for cell in cells if cell not in (None, "")), SNIFFED_LINES))


def _is_mostly_numeric(cells: list[Any]) -> bool:
    def is_amount(cell: Any) -> bool:
        is_text = isinstance(cell, str)
        return bool(is_numeric(cell) or _WITH_UNIT.fullmatch(cell)) if is_text else is_number(cell)

    return 2 * sum(map(is_amount, cells)) >= len(cells) > 0


def _numbers(cells: Sequence[Any], delimiter: str) -> list[Any]:
    """Convert cells to numbers. Any other text is kept, for a weighted algorithm to refuse."""
    texts = {cell for cell in cells if isinstance(cell, str) and cell}
    parsed: dict[str, Any] = {}
    with suppress(ValueError):
        if delimiter != ";":  # with which a point may mark thousands
            parsed = {text: int(text) if text.isdigit() else float(text) for text in texts}
            parsed |= {text: int(text) for text in texts if text[0] == "-" and text[1:].isdigit()}
    parsed = (parsed or _parse_formatted_numbers(texts, delimiter)) | {"": None}
    return [parsed[cell] if isinstance(cell, str) else cell for cell in cells]


def _parse_formatted_numbers(texts: set[str], delimiter: str) -> dict[str, Any]:
    """Convert cells such as "1.500,5 km" to numbers, provided that they have no rival units."""
    amounts = {text: found for text in texts if (found := _WITH_UNIT.fullmatch(text))}
    has_one_unit = len({found[2].casefold() for found in amounts.values() if found[2]}) < 2
    bare = {text: amounts[text][1] if has_one_unit and text in amounts else text for text in texts}
    decimal = decimal_mark(bare.values(), delimiter)
    numbers = {text: parse_formatted_number(bare[text], decimal) for text in texts}
    return {text: text if number is None else number for text, number in numbers.items()}
