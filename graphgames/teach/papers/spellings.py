"""The ways in which a student may reasonably type an answer.

Neither Moodle nor Canvas can tidy what was typed, so a quiz has to list every right spelling.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, permutations, product
from typing import NamedTuple

from graphgames.support.text import natural

MOST_ARRANGEMENTS = 48  # of a set that is accepted in any order: four nodes, or three edges
MOST_SLIPS = 20  # places in a list at which one space may be added or left out

_ON_A_KEYBOARD = str.maketrans({"–": "-", "−": "-", "→": "->", "∞": "inf", "“": "", "”": ""})
_NUMBER = re.compile(r"(≈?)(-?(?:0|[1-9]\d{0,14})(?:\.(\d+)|(/[1-9]\d*))?)")
_BEFORE_A_MOVE = re.compile(r"^(?:taking|square|column|the move|move) (?=\S)")
_LINK = re.compile(r"(\S+?)(–|→|=|: )(\S+)")  # an edge, or a name with its value
_LINKS = {
    "–": ["{}-{}", "{}{}", "({}, {})", "({},{})", "{} - {}", "{}–{}"],
    "→": ["{}->{}", "{}{}", "({}, {})", "({},{})", "{} -> {}", "{}-{}"],
    "=": ["{}={}", "{}:{}", "{} = {}", "{}: {}", "{} {}", "{}-{}"],
    ": ": ["{}: {}", "{}:{}", "{} = {}", "{}={}", "{} {}", "{}-{}"],
}
_STYLES = 6  # how many ways there are to write each kind of item
_SYNONYMS = [
    ["none", "-", "nothing", "no", "empty", "nil", "null", "n/a", "{}", "[]", "∅"],
    ["-", "none", "inf", "infinity", "∞", "nil", "null", "n/a"],
    ["inf", "infinity", "∞", "+inf", "+∞"],
    ["-inf", "-infinity", "-∞"],
    ["yes", "y", "true"],
    ["no", "n", "false"],
    ["true", "yes", "t", "y"],
    ["false", "no", "f", "n"],
]
_IN_FULL = {
    "W": ["win", "wins", "winning", "won"],
    "L": ["lose", "loses", "losing", "loss", "lost"],
    "D": ["draw", "drawn"],
}


class NumericAnswer(NamedTuple):
    value: Fraction
    tolerance: Fraction


def parse_numeric(answer: str) -> NumericAnswer | None:
    """Read an answer that is one number. If it is long or rounded, two decimals are enough.

    >>> parse_numeric("-7.5"), parse_numeric("2, 3")
    (NumericAnswer(value=Fraction(-15, 2), tolerance=Fraction(0, 1)), None)
    """
    if not (found := _NUMBER.fullmatch(_as_typed(answer))):
        return None
    is_rounded, text, decimals, is_a_fraction = found.groups("")
    value, tolerance = Fraction(text), Fraction(0)
    if is_rounded:
        tolerance = Fraction(1, 2 * 10 ** len(decimals)) + Fraction(1, 200)
    elif is_a_fraction or (len(decimals) > 2 and abs(value) >= 0.1):
        tolerance = Fraction(1, 100)
    return NumericAnswer(value, tolerance)


def spellings(answer: str, is_a_set: bool = False, prompt: str = "") -> list[str]:
    """List the right ways to type an answer, with the plainest first. Case never matters.

    >>> spellings("A → B")[:4]
    ['A, B', 'A,B', 'A B', 'AB']
    """
    if not (plain := _as_typed(answer)):
        return ["none", '""', "''", "empty"]
    items = _split_items(answer)
    if number := parse_numeric(answer):
        written = [plain.lstrip("≈"), *_number_spellings(number)]
    elif len(items) > 1:
        written = list(_list_spellings(items, is_a_set))
    else:
        arrangements = _arrangements(items, is_a_set=True)
        written = [_write_item(item, style) for (item,) in arrangements for style in range(_STYLES)]
        if "–" in answer[1:-1]:  # a lone edge needs nothing to hold it together
            written += _list_spellings(answer.split("–"), is_a_set=True)
        written += next((alike for alike in _SYNONYMS if alike[0] == plain.lower()), [])
        if prompt.startswith(("W or L", "W, L or D")):
            written += _IN_FULL.get(answer, [])
        if _is_bracketed(answer):
            written += _list_spellings(_split_items(answer[1:-1]), is_a_set=False)
    if is_a_set and len(items) == 1:
        written += [f"{{{written[0]}}}", f"[{written[0]}]"]
    by_case: dict[str, str] = {}
    for text in [*written, f"{written[0]}.", answer, answer.translate(_ON_A_KEYBOARD)]:
        by_case.setdefault(" ".join(text.lower().split()), " ".join(text.split()))
    return [text for text in by_case.values() if text]


def _as_typed(text: str) -> str:
    """Return an item as a keyboard gives it, and without the word before a move."""
    return _BEFORE_A_MOVE.sub("", text).translate(_ON_A_KEYBOARD)


def _split_items(answer: str) -> list[str]:
    """Split a list or a path, but not inside brackets."""
    items, depth = [""], 0
    for part in re.split(r"(, | → )", answer):
        if depth == 0 and part in (", ", " → "):
            items.append("")
        else:
            items[-1] += part
            depth += sum(map(part.count, "([{")) - sum(map(part.count, ")]}"))
    return items


def _is_bracketed(item: str) -> bool:
    return item[:1] + item[-1:] in ("()", "[]", "{}") and ", " in item


def _write_item(item: str, style: int) -> str:
    """Write one item. A student keeps to one style throughout a list."""
    if _is_bracketed(item):
        ends = (item[0] + item[-1], "()", "[]")[style // 2]
        inside = item[1:-1].replace(", ", ",") if style % 2 else item[1:-1]
        return _as_typed(ends[0] + inside + ends[1])
    if link := _LINK.fullmatch(item):
        first, sign, second = link.groups()
        form = _LINKS[sign][style]
        is_unclear = form == "{}{}" and not (first + second).isalpha()
        return _as_typed((_LINKS[sign][0] if is_unclear else form).format(first, second))
    if item == "{}":
        return ("{}", "{ }", "∅", "empty", "none", '""')[style]
    return item.translate(_ON_A_KEYBOARD) if style else _as_typed(item)


def _list_spellings(items: Sequence[str], is_a_set: bool) -> Iterator[str]:
    """Write a list in every usual way, and a set in its other orders in the commonest ways."""
    arrangements = _arrangements(items, is_a_set)
    for style in range(_STYLES):
        texts = [_write_item(item, style) for item in items]
        yield from _plain_joins(texts)
        yield from (f"{', '.join(texts)}.", f"{', '.join(texts[:-1])} and {texts[-1]}")
        yield from (between.join(texts) for between in ("; ", ";", " , "))
    texts = [_write_item(item, 0) for item in items]
    if all(text.isalnum() for text in texts):
        yield from (between.join(texts) for between in ("-", " - ", "->", " -> ", "→", " → "))
    for usual, slip in (", ", ","), (",", ", "):
        yield from (ends[0] + usual.join(texts) + ends[1] for ends in ("[]", "()", "{}"))
        for at in range(1, min(len(texts), MOST_SLIPS + 1)):
            yield usual.join(texts[:at]) + slip + usual.join(texts[at:])
    for arrangement in arrangements[1:]:
        yield from _plain_joins([_write_item(item, 0) for item in arrangement])


def _plain_joins(texts: Sequence[str]) -> Iterator[str]:
    yield from (between.join(texts) for between in (", ", ","))
    if not any(" " in text and not _is_bracketed(text) for text in texts):
        yield " ".join(texts)
    run_together = "".join(texts)
    if len(run_together) == len(texts) and (run_together.isalpha() or len(texts) > 3):
        yield run_together


def _arrangements(items: Sequence[str], is_a_set: bool) -> list[Sequence[str]]:
    """List the orders that are right, with each undirected edge either way round, if few."""
    directions = [
        [item, "–".join(item.split("–")[::-1])] if re.fullmatch(r"[^–]+–[^–]+", item) else [item]
        for item in items
    ]
    orders = permutations(directions) if is_a_set else [tuple(directions)]
    every = (each for order in orders for each in product(*order))
    found: list[Sequence[str]] = list(islice(every, MOST_ARRANGEMENTS + 1))
    if len(found) <= MOST_ARRANGEMENTS:
        return found
    return [items, [min(direction, key=natural) for direction in directions]]


def _number_spellings(number: NumericAnswer) -> Iterator[str]:
    """Write a number for a blank that can only compare text."""
    value, tolerance = number
    yield str(value)
    for places in range(7):
        scale = 10**places
        nearest = round(value * scale)
        for digits in (nearest, nearest - 1, nearest + 1):
            is_exact_enough = places >= 2 or digits == value * scale
            is_near = abs(Fraction(digits, scale) - value) <= tolerance
            if is_near and is_exact_enough and (places < 3 or value * 100 % 1):
                text = f"{digits / scale:.{places}f}"
                yield from (text, text.replace(".", ","), re.sub(r"^(-?)0\.", r"\1.", text))
    if value > 0:
        yield f"+{float(value):g}"
