"""The words and signs of a typed graph, and which of them are weights."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from graphgames.inputs.delimited_text import parse_number
from graphgames.support.text import shorten

BARE = r"""(?:(?!<[-–—−])[^\s,;:"\-‐‑–—−→←↔⟶⇒])+"""
_TOKEN = re.compile(
    rf"""(?P<comment>(?<!\S)\#.*) | (?P<gap>[\s,;]+) | (?P<colon>:)
       | "(?P<quoted>(?:[^"]|"")+)" | (?P<quote>")
       | (?P<both><[-–—−]+>|↔) | (?P<arrow>[-‐‑–—−]+>|[→⟶⇒]) | (?P<back><[-–—−]+|←)
       | (?P<dash>[-‐‑–—−]+)
       | (?P<name>{BARE})""",
    re.VERBOSE,
)
_NUMBER = r"[-+−–]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?|inf|∞)"
_WEIGHT = re.compile(rf':\s*+(?:({_NUMBER})(?![^\s,;\-‐‑–—−→←↔⟶⇒<])|"((?:[^"]|"")*)")')
_DECIMAL_COMMA = re.compile(r",[0-9]+(?![^\s,;])")
_LOOSE = re.compile(rf"[(\[=]?({_NUMBER})[)\]]?")
STUCK_ON = re.compile(rf"(.+?)(?:\(({_NUMBER})\)|\[({_NUMBER})\]|=({_NUMBER}))")
LINKS = {"dash", "arrow", "back", "both"}
HOW = 'Write a weight after a colon, as in "A-B:4".'


class Token(NamedTuple):
    kind: str
    text: str
    is_quoted: bool = False
    follows_comma: bool = False
    weight: Any = None  # of the edge that ends at this name

    @property
    def number(self) -> float | None:
        """If it is only a number, perhaps in brackets."""
        is_bare = self.kind == "name" and not self.is_quoted and self.weight is None
        found = _LOOSE.fullmatch(self.text) if is_bare else None
        return parse_number(found[1]) if found else None


Line = list[Token]


class Mistake(Exception):
    """What is wrong with a line, before its number is known."""


def tokens_of(line: str) -> Line:
    tokens: Line = []
    at, follows_comma = 0, False
    while match := _TOKEN.match(line, at):
        kind, at = str(match.lastgroup), match.end()
        if kind == "quote":
            raise Mistake('a quotation mark has no partner. Write a name as "New York".')
        if kind == "colon" and len(tokens) > 1 and (weight := _WEIGHT.match(line, match.start())):
            tokens[-1], at = _weighed(tokens[-1], weight), weight.end()
        elif kind == "quoted":
            tokens.append(Token("name", match[kind].replace('""', '"'), True, follows_comma))
        elif kind not in ("gap", "comment"):
            tokens.append(Token(kind, match[kind], False, follows_comma))
        follows_comma = kind == "gap" and not match[0].isspace()
    return tokens


def _weighed(token: Token, weight: re.Match[str]) -> Token:
    if token.kind != "name" or token.weight is not None:
        raise Mistake(f'"{shorten(weight[0], 30)}" follows no edge. {HOW}')
    if weight[1] is None:
        return token._replace(weight=weight[2].replace('""', '"'))
    if comma := _DECIMAL_COMMA.match(weight.string, weight.end()):
        raise Mistake(
            f'the weight "{shorten(weight[1] + comma[0], 30)}" has a comma. '
            "Write it with a point or with no mark, as in 2.5 or 1500."
        )
    return token._replace(weight=parse_number(weight[1]))


def with_loose_weights(lines: list[Line], warn: Callable[[str], None]) -> list[Line]:
    """Weights written in other ways, where that is plain. What is in doubt stays a name."""
    lines = _in_lists([_after_edges(line) for line in lines])
    lines = _stuck_to_names(lines, warn)
    for line in lines:
        if len(line) == 4 and line[1].kind in LINKS and line[3].number is not None:
            warn(f'"{line[3].text}" was taken for a node with no edges. {HOW}')
            break
        is_chain = len(line) == 5 and line[1].kind in LINKS and line[3].kind in LINKS
        if is_chain and [token.number is not None for token in line[::2]] == [False, True, False]:
            warn(f'"{line[2].text}" was taken for a node. {HOW}')
            break
    return lines


def _after_edges(line: Line) -> Line:
    """As in "A-B 4", "A-B (4)" and "A B 4". After 1-2, a bare number is a node."""
    if len(line) > 3 and line[-2] == Token("name", "="):
        line = [*line[:-2], line[-1]._replace(text=f"={line[-1].text}")]
    numbers = [token.number for token in line]
    if [t.kind for t in line] == ["name"] * 3 and numbers[:2] == [None, None] != numbers[1:]:
        return [line[0], line[1]._replace(weight=numbers[2])]
    kinds = [token.kind for token in line]
    if len(line) % 4 or not all(kind in LINKS for kind in kinds[1::4]) or None in numbers[3::4]:
        return line
    ends, after = line[2::4], line[3::4]
    if any(end.weight is not None or end.kind != "name" for end in ends):
        return line
    if any(end.number is not None for end in ends) and any(t.text[0] not in "([=" for t in after):
        return line
    weighed = (end._replace(weight=number) for end, number in zip(ends, numbers[3::4], strict=True))
    return [t for edge in zip(line[::4], line[1::4], weighed, strict=True) for t in edge]


def _is_list(line: Line) -> bool:
    return len(line) > 1 and line[1].kind == "colon"


def _in_lists(lines: list[Line]) -> list[Line]:
    """As in "H: K 4, M 20"."""
    lists = [line[2:] for line in lines if _is_list(line)]
    pairs = [pair for row in lists for pair in zip(row[::2], row[1::2], strict=False)]
    if not pairs or any(len(row) % 2 for row in lists):
        return lines
    if any(w.kind != "name" or weight.number is None for w, weight in pairs):
        return lines
    heads = {line[0].text for line in lines if line}
    are_words = all(w.number is None and weight.text not in heads for w, weight in pairs)
    if not are_words and (
        any(weight.follows_comma for _, weight in pairs)
        or not any(w.follows_comma for w, _ in pairs)
    ):
        return lines

    def weighed(line: Line) -> Iterator[Token]:
        return (w._replace(weight=x.number) for w, x in zip(line[2::2], line[3::2], strict=True))

    return [[*line[:2], *weighed(line)] if _is_list(line) else line for line in lines]


def _stuck_to_names(lines: list[Line], warn: Callable[[str], None]) -> list[Line]:
    """As in "H-K(4) K-M(3)" and "H-K=4", but not in "fib(3)-fib(2)"."""
    edges = [edge for line in lines for edge in _edges(line)]
    stuck = [STUCK_ON.fullmatch(w.text) if not w.is_quoted else None for _, w in edges]
    starts = {v.text for v, _ in edges}
    found = [match for match in stuck if match]
    if not found or any(map(STUCK_ON.fullmatch, starts)):
        return lines
    bare = {(v.text, m[1]) for (v, _), m in zip(edges, stuck, strict=True) if m}
    targets = [match[1] for match in found]
    has_evidence = any(match[4] or match[1] in starts for match in found) or (
        len(set(targets)) > 1 and all(len(target) == 1 and target.isupper() for target in targets)
    )
    is_weighed = any(w.weight is not None for _, w in edges)
    if len(bare) < len(edges) or not has_evidence or is_weighed:
        warn(f'"{shorten(found[0][0], 40)}" was taken for a name. {HOW}')
        return lines
    new = {m[0]: Token("name", m[1], weight=parse_number(m[m.lastindex or 0])) for m in found}
    return [[new.get(token.text, token) for token in line] for line in lines]


def _edges(line: Line) -> Iterator[tuple[Token, Token]]:
    if _is_list(line):
        return ((line[0], w) for w in line[2:])
    ends = zip(pairwise(line), line[2:], strict=False)
    return ((v, w) for (v, link), w in ends if link.kind in LINKS)
