"""DIMACS and Pajek, which number their nodes from 1.

networkx has no DIMACS reader, and it takes a Pajek file with an empty *arcs section as directed.
"""

import re
from collections.abc import Iterator

from graphgames.inputs.delimited_text import is_numeric, parse_number, plain
from graphgames.inputs.edges import Edges, Written, bad_line, declared
from graphgames.support.errors import InputError
from graphgames.support.options import option
from graphgames.support.text import shorten


def _lines(text: str, comment: str) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(plain(text).split("\n"), 1):
        words = re.findall(r'"[^"]*"|\S+', line) if '"' in line else line.split()
        if words and not re.match(comment, words[0]):
            yield number, words


def _nodes(words: list[str], least: int, edges: Edges, origin: str, line: int) -> list[str]:
    names = [word.lstrip("0") for word in words]
    if len(names) < least:
        raise bad_line(origin, line, "expected the numbers of two nodes. Add the missing one.")
    for word, name in zip(words, names, strict=True):
        if name not in edges.names:
            problem = (
                f'"{shorten(word, 30)}" is not one of the {len(edges.names):,} nodes declared above'
            )
            raise bad_line(origin, line, f"{problem}, numbered from 1. Correct it, or the count.")
    return names


def _weight(words: list[str]) -> dict[str, str]:
    """Pajek may go straight on to how the edge is drawn."""
    return {"weight": words[0]} if words and (is_numeric(words[0]) or words[0][0].isdigit()) else {}


def dimacs(text: str, origin: str) -> Edges:
    edges, promise = Edges(kind="DIMACS", is_counted=True), None
    found: dict[str, list[Written]] = {"a": [], "e": []}
    for number, (letter, *words) in _lines(text, r"[cCnNvVxXdD]$|[#%]|[cC]\W"):
        letter = letter.lower()
        if letter == "p" and len(words) >= 3 and promise is None:
            edges.names, promise = declared(words[1], 1, origin, number), (number, words[2])
        elif letter in found and promise:
            v, w = _nodes(words[:2], 2, edges, origin, number)
            found[letter].append((v, w, _weight(words[2:])))
        else:
            problem = 'DIMACS has one line "p edge 3 2", and then edges as "e 1 2" or "a 1 2".'
            raise bad_line(origin, number, f"{problem} Start a comment with c.")
    if promise is None:
        raise InputError(
            f'{origin} has no line "p edge V E". If it is not DIMACS, pass {option("format")}.'
        )
    size = len(found["a"]) + len(found["e"])
    if parse_number(promise[1]) not in (size, 2 * size, size / 2):  # some count each edge both ways
        problem = f"this line promises {shorten(promise[1], 20)} edges but the file has {size:,}."
        raise bad_line(origin, promise[0], f"{problem} Correct the count, if nothing is missing.")
    edges.add_mixed(found["a"], found["e"])
    return edges


def pajek(text: str, origin: str) -> Edges:
    edges, section, row = Edges(kind="Pajek", is_counted=True), "", 0
    arcs: list[Written] = []
    lines: list[Written] = []
    for number, words in _lines(text, r"[%#]|/\*"):
        if words[0].startswith("*"):
            if words[0].lower() in ("*partition", "*vector", "*permutation") or (
                edges.names and words[0].lower() in ("*network", "*vertices")
            ):
                edges.notes.append(
                    f"What follows the first network, from line {number}, was skipped."
                )
                break
            section, row = words[0].lower(), 0
            if section == "*vertices":
                edges.names = declared("".join(words[1:2]), 1, origin, number)
        elif section == "*vertices":
            (name,) = _nodes(words[:1], 1, edges, origin, number)
            edges.labels[name] = "".join(words[1:2]).strip('"')
            edges.place(name, words[2:4], is_y_down=True)
        elif section in ("*arcs", "*edges"):
            v, w = _nodes(words[:2], 2, edges, origin, number)
            (arcs if section == "*arcs" else lines).append((v, w, _weight(words[2:])))
        elif section in ("*arcslist", "*edgeslist"):
            v, *others = _nodes(words, 1, edges, origin, number)
            (arcs if section == "*arcslist" else lines).extend((v, w, {}) for w in others)
        elif section == "*matrix" and len(words) == len(edges.names) > row:
            row += 1
            cells = ((c, x) for c, x in enumerate(words, 1) if parse_number(x) != 0)
            arcs += [(str(row), str(c), _weight([x] if x != "1" else [])) for c, x in cells]
        else:
            problem = 'Pajek has "*Vertices n", and then "*Edges", "*Arcs" or a square "*Matrix".'
            raise bad_line(origin, number, f"{problem} Start a comment with %.")
    if not section:
        raise InputError(
            f'{origin} has no line "*Vertices n". If it is not Pajek, pass {option("format")}.'
        )
    edges.add_mixed(arcs, lines)
    return edges
