"""Reading an answer out of what a function printed. Each reader gives None if it finds none."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Collection
from math import inf
from typing import Any

_WORD = re.compile(r"-?\d+\.\d+(?:e\+?\d+)?|(?<![\w>-])-\d+|\w+|∞")
_INFINITE = {"inf", "infinity", "∞", "unreachable"}
Names = Collection[Any]


def _value(word: str, names: Names) -> Any:
    if word in names:
        return word
    if word.lower() in _INFINITE:
        return inf
    try:
        return int(word) if word.lstrip("-").isdigit() else float(word)
    except ValueError:
        return None


def _nodes_on(line: str, names: Names) -> list[Any] | None:
    """Read the nodes on a line, if there is nothing else on it after any heading."""
    values = [_value(word, names) for word in _WORD.findall(line.rpartition(":")[2])]
    return values if values and all(value in names for value in values) else None


def _printed_groups(text: str, names: Names) -> list[list[Any]] | None:
    """Read the nodes of each line that has only nodes."""
    return [row for line in text.splitlines() if (row := _nodes_on(line, names))] or None


def _printed_nodes(text: str, names: Names) -> list[Any] | None:
    return [v for row in _printed_groups(text, names) or () for v in row] or None


def _commonest_lines(text: str, names: Names) -> list[list[Any]]:
    """Read the values on those lines that have the commonest wording."""
    lines = [_WORD.findall(line) for line in text.splitlines()]
    rows = [[v for word in words if (v := _value(word, names)) is not None] for words in lines]
    wordings = [tuple(word for word in words if _value(word, names) is None) for words in lines]
    times = Counter(wording for wording, row in zip(wordings, rows, strict=True) if row)
    best = max(reversed(times), key=times.__getitem__, default=None)
    return [row for wording, row in zip(wordings, rows, strict=True) if wording == best and row]


def _printed_node_on_each_line(text: str, names: Names) -> list[Any] | None:
    """Read lines such as "Visiting A"."""
    return [row[0] for row in _commonest_lines(text, names) if len(row) == 1] or None


def _printed_nodes_on_each_line(text: str, names: Names) -> list[list[Any]] | None:
    return _commonest_lines(text, names) or None


def _printed_table(text: str, names: Names) -> dict[Any, Any] | None:
    """Read a node and a number from each line."""
    rows = [row for row in _commonest_lines(text, names) if len(row) > 1]
    return {row[-2]: row[-1] for row in rows} or None


def _printed_values(text: str, _names: Names) -> list[Any] | None:
    """Read a Python value from each line that ends in one."""
    found = []
    for line in text.splitlines():
        if start := re.search(r"[\[({]", line):
            written = re.sub(r"\binf\b", "1e999", line[start.start() :].rstrip(". "))
            try:
                found.append(ast.literal_eval(written))
            except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
                continue
    return found or None


def _printed_last_value(text: str, names: Names) -> Any:
    return (_printed_values(text, names) or [None])[-1]


def _printed_last_number(text: str, _names: Names) -> Any:
    numbers = [v for word in _WORD.findall(text) if (v := _value(word, ())) is not None]
    return numbers[-1] if numbers else None


def _printed_numbers(text: str, _names: Names) -> list[Any] | None:
    """Read the last line that has only numbers on it, after any heading."""
    rows = ([_value(w, ()) for w in _WORD.findall(x.rpartition(":")[2])] for x in text.splitlines())
    return next((row for row in reversed(list(rows)) if row and None not in row), None)


def _printed_lines(text: str, _names: Names) -> list[str] | None:
    return text.splitlines() or None


TextReader = Callable[[str, Names], Any]
TEXT_READERS: dict[str, TextReader] = {
    "the nodes that it prints": _printed_nodes,
    "the lines of nodes that it prints": _printed_groups,
    "the node on each line that it prints": _printed_node_on_each_line,
    "the nodes on each line that it prints": _printed_nodes_on_each_line,
    "the table that it prints": _printed_table,
    "the last value that it prints": _printed_last_value,
    "the values that it prints": _printed_values,
    "the last number that it prints": _printed_last_number,
    "the numbers that it prints": _printed_numbers,
    "the lines that it prints": _printed_lines,
}
# These pick some lines out of many, and so may miss a part of the answer.
SELECTIVE = (
    _printed_node_on_each_line,
    _printed_nodes_on_each_line,
    _printed_table,
    _printed_last_number,
    _printed_numbers,
)
