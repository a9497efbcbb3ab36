"""Values as short text for captions and messages, the same on every run."""

import math
import re
from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from dataclasses import fields, is_dataclass
from fractions import Fraction
from itertools import accumulate, islice
from typing import Any

from graphgames.support.student_objects import BUILT_IN, fields_of, is_harmless, text_of

LONGEST_NAME = 24
MOST_LISTED = 12
LONGEST_ANSWER = 330  # characters
LONG_NUMBER = 10**10
NAME_FIELDS = ("name", "val", "value", "data", "key", "id", "label", "item", "info", "elem")


def natural(node: object) -> tuple[Any, ...]:
    """Return a sort key that puts 2 before 10 and v2 before v10, and suits any two names."""
    if isinstance(node, int | float):
        return (0, node)
    text = node if isinstance(node, str) else brief(node)
    parts: list[Any] = re.split(r"([0-9]{1,100})", text.casefold())
    parts[1::2] = map(int, parts[1::2])
    return (1, parts, text)


def shorten(text: str, most: int) -> str:
    """Cut the middle out of text that is too long, and escape any unprintable characters."""
    if len(text) > most:
        tail = most // 3
        text = f"{text[: most - tail - 1]}…{text[-tail:]}"
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def shorten_list(text: str, most: int) -> str:
    """Shorten the text of a container, leaving out whole items if none is nested.

    >>> shorten_list("[belt, jacket, trousers, shoes, socks]", 30)
    '[belt, jacket, …, socks]'
    """
    short = shorten(text, most)
    is_flat = not re.search(r"[…([{]", text[1:])
    cut = is_flat and re.fullmatch(r"(.*), [^,…]*,?…[^,]*, (.*)", short)
    return f"{cut[1]}, …, {cut[2]}" if cut else short


class WholeName(str):
    """A name that is ready for a caption, and must not be cut short."""


def name(node: object) -> str:
    """Write a node for a picture or a caption. It may be cut short, but is never rounded."""
    if type(node) is WholeName:
        return node
    return shorten(node if isinstance(node, str) else _unrounded(node), LONGEST_NAME)


def with_noun(node: object, noun: str = "node") -> str:
    """Name a node in a sentence where a bare number could be taken for a depth, cost or value.

    >>> with_noun("A"), with_noun(4), with_noun(4, "State")
    ('A', 'node 4', 'State 4')
    """
    text = name(node)
    return f"{noun} {text}" if re.fullmatch(r"[-−]?\d[\d.]*(/\d+)?", text) else text


def _unrounded(value: object) -> str:
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0").replace("inf", "∞")
    if isinstance(value, Fraction):
        return f"{brief(value.numerator)}/{brief(value.denominator)}".removesuffix("/1")
    if isinstance(value, tuple) and any(isinstance(part, float | Fraction) for part in value):
        return brief(tuple(map(_unrounded, value)))
    return brief(value)


def count(number: int, noun: str, plural: str = "") -> str:
    """Write a number with its noun, as in "1 node" and "1,200 nodes"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(nodes: Collection[Any], most: int = 8, last: str = "and") -> str:
    """Write nodes as a list in a sentence, as in "A, B and C"."""
    words = [name(v) for v in islice(nodes, most)]
    if len(nodes) > most:
        words.append(f"{len(nodes) - most:,} more")
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def chain(nodes: Sequence[Any]) -> str:
    """Write nodes as a path, as in "A → B → C"."""
    if len(nodes) <= MOST_LISTED:
        return " → ".join(map(name, nodes))
    return f"{chain(nodes[:4])} → … → {chain(nodes[-4:])}"


def row(items: Sequence[Any], depth: int = 1) -> str:
    """Join items with commas. A long row keeps its ends, where stacks and queues change."""
    if len(items) <= MOST_LISTED:
        return ", ".join([brief(item, depth) for item in items])
    ends = [brief(items[i], depth) for i in (0, 1, 2, -4, -3, -2, -1)]
    return ", ".join([*ends[:3], f"… {len(items) - len(ends):,} more …", *ends[3:]])


def whole_row(items: Sequence[Any], write: Callable[[Any], str] = name, between: str = ", ") -> str:
    """Join the items of an answer. It is cut only if it would fill the screen."""
    words = [write(item) for item in islice(items, LONGEST_ANSWER)]
    if len(text := between.join(words)) <= LONGEST_ANSWER:
        return text
    lengths = accumulate(len(word) + len(between) for word in words)
    kept = max(1, sum(length <= LONGEST_ANSWER // 2 for length in lengths))
    if len(items) <= kept + 2:
        return text
    return between.join([*words[:kept], f"… {len(items) - kept - 1:,} more …", write(items[-1])])


def brief(value: object, depth: int = 3) -> str:
    """Write a value as repr would, but briefly, with sets sorted and strings unquoted.

    The cost is bounded, however large the value is.
    """
    if type(value) is int and abs(value) < LONG_NUMBER:  # by far the commonest case
        return str(value)
    if isinstance(value, str):
        return shorten(value, 40) or "''"
    if type(value) is tuple and depth:  # the next commonest, so it skips the slow tests below
        return _container_text(value, depth)
    if isinstance(value, int) and abs(value) >= LONG_NUMBER:
        return _long_number(value)
    if isinstance(value, Fraction) and abs(value) >= 2**53:
        return brief(int(value))
    if isinstance(value, float | Fraction):
        return _decimal(float(value))
    if value is None or isinstance(value, int):
        return str(value)
    if depth == 0:
        return "…"
    try:
        is_readable = type(value) in BUILT_IN or is_dataclass(type(value)) or is_harmless(value)
        return _container_text(value, depth) if is_readable else _object_text(value)
    except Exception:  # it is a student's container, and is half built or faulty
        return type(value).__name__


def _container_text(value: Any, depth: int) -> str:
    if isinstance(value, tuple):
        return f"({row(value, depth - 1)}{',' if len(value) == 1 else ''})"
    if isinstance(value, list | deque):
        return f"[{row(value, depth - 1)}]"
    if isinstance(value, Set):
        if len(value) > 200:
            return f"{{{count(len(value), 'item')}}}"
        return f"{{{row(sorted(value, key=natural), depth - 1)}}}"
    if isinstance(value, Mapping):
        pairs = (f"{brief(k, depth - 1)}: {brief(v, depth - 1)}" for k, v in value.items())
        return f"{{{_first_few(pairs, len(value))}}}"
    if is_dataclass(type(value)):
        held = fields_of(value)
        if "name" in held:  # a node of a tree
            return brief(held["name"], depth - 1)
        parts = (f"{f.name}={brief(held.get(f.name), depth - 1)}" for f in fields(value) if f.repr)
        return f"{type(value).__name__}({', '.join(parts)})"
    return _object_text(value)


def _long_number(number: int) -> str:
    if number.bit_length() > 10_000:  # writing its digits would take long
        sign = "minus " if number < 0 else ""
        return f"{sign}a number of about {int(number.bit_length() * math.log10(2)):,} digits"
    return shorten(str(number), 40)


def _decimal(number: float) -> str:
    """Write a float in full if it could have been typed, and else round it to ten digits."""
    text = f"{number:.15g}"
    return (text if float(text) == number else f"{number:.10g}").replace("inf", "∞")


def amount(number: Any) -> str:
    """Write a weight or a cost. It is rounded only if it has many decimals, as √2 does."""
    text = brief(number)
    if len(text) <= 7 or not isinstance(number, float | Fraction):
        return shorten(text, 14)
    if len(text) <= 14 and round(number, 6) == number:  # it was typed, or is a sum of such
        return text
    value = float(number)
    return f"{value:.0f}" if 1000 <= abs(value) < LONG_NUMBER else f"{value:.4g}"


def glimpse(value: object) -> str:
    """Write a value briefly enough to quote in a sentence."""
    return shorten(brief(value), 60)


def _first_few(words: Iterable[str], total: int) -> str:
    rest = [f"… {total - MOST_LISTED:,} more"] if total > MOST_LISTED else []
    return ", ".join([*islice(words, MOST_LISTED), *rest])


def _object_text(value: object) -> str:
    """Return an object's own text, or else its name. An address is never used, as it varies."""
    if callable(value) and hasattr(value, "__name__"):
        return str(value.__name__)
    text = text_of(value)
    if text is not None and " at 0x" not in text:
        return shorten(text, 40)
    attributes = fields_of(value)
    simple = {key: each for key, each in attributes.items() if type(each) in (str, int)}
    for key in NAME_FIELDS:
        if key in simple:
            return brief(simple[key])
    kind = type(value).__name__
    if simple and text is None:
        return f"{kind}({brief(next(iter(simple.values())))})"
    return kind


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except Exception:  # a student's __hash__ may raise anything
        return False
    return True


def signed(value: float, plus: str = "") -> str:
    """Write a rating with a real minus sign. Only a long fraction, such as a third, is rounded."""
    text = brief(abs(value))
    if len(text) > 11 and "." in text:
        text = f"{float(abs(value)):.3g}"
    if value < 0:
        return f"−{text}"
    return plus + text if value > 0 else text


def sentence(text: str) -> str:
    """Capitalise the first letter, and leave the rest alone."""
    return text[:1].upper() + text[1:]
