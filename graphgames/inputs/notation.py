"""The notation for typing a graph: A-B, A->B, A: B C, or two names on a line."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import networkx as nx

from graphgames.inputs.delimited_text import plain
from graphgames.inputs.edges import NOT_NAMES, Edges, bad_line
from graphgames.support.text import count, shorten

_BARE = r"""(?:(?!<[-–—−])[^\s,;:"\-‐‑–—−→←↔⟶⇒])+"""
_TOKEN = re.compile(
    rf"""(?P<comment>(?<!\S)\#.*) | (?P<gap>[\s,;]+) | (?P<colon>:)
       | "(?P<quoted>(?:[^"]|"")+)" | (?P<quote>")
       | (?P<both><[-–—−]+>|↔) | (?P<arrow>[-‐‑–—−]+>|[→⟶⇒]) | (?P<back><[-–—−]+|←)
       | (?P<dash>[-‐‑–—−]+)
       | (?P<name>{_BARE})""",
    re.VERBOSE,
)
_NEAR_ARROW = re.compile(r"(\w+)=?>(\w+)")
_LINKS = {"dash", "arrow", "back", "both"}


class _Token(NamedTuple):
    kind: str
    text: str
    is_quoted: bool = False


class _Mistake(Exception):
    """What is wrong with a line, before its number is known."""


def parse(text: str, directed: bool | None, origin: str = "") -> Edges:
    """The edges that the text names. Dashes and arrows may be mixed only if `directed` is given."""
    edges = Edges()
    example: dict[bool, str] = {}  # the first edge with a direction, and the first without
    small_words: set[str] = set()
    for number, line in enumerate(plain(text).splitlines(), 1):
        try:
            tokens = _tokens(line)
            small_words |= NOT_NAMES & {token.text for token in tokens if not token.is_quoted}
            for v, link, w in _links(tokens, edges):
                if link.kind != "back":
                    edges.add(v, w)
                if link.kind in ("back", "both"):
                    edges.add(w, v)
                if link.kind in _LINKS:
                    example.setdefault(link.kind != "dash", shorten(v + link.text + w, 60))
            if len(example) == 2 and directed is None:
                raise _Mistake(
                    f'"{example[True]}" has a direction but "{example[False]}" has none. '
                    "Write every edge with -> or every edge with -."
                )
        except _Mistake as mistake:
            raise bad_line(origin, number, str(mistake)) from None
    edges.directed = True in example if example else None
    edges.doubt_small_words(small_words)
    return edges


def _tokens(line: str) -> list[_Token]:
    tokens = []
    for match in _TOKEN.finditer(line):
        kind = str(match.lastgroup)
        if kind == "quote":
            raise _Mistake('a quotation mark has no partner. Write a name as "New York".')
        if kind == "quoted":
            tokens.append(_Token("name", match[kind].replace('""', '"'), True))
        elif kind not in ("gap", "comment"):
            tokens.append(_Token(kind, match[kind]))
    return tokens


def _links(tokens: list[_Token], edges: Edges) -> Iterator[tuple[str, _Token, str]]:
    """The edges on one line. Every name on it becomes a node, joined or not."""
    names = [token.text for token in tokens if token.kind == "name"]
    kinds = [token.kind for token in tokens]
    edges.names.update(names)
    _refuse_near_misses(tokens)
    if "colon" in kinds:
        if kinds[:2] != ["name", "colon"] or len(names) != len(tokens) - 1:
            raise _Mistake(
                'a colon belongs after the first name, as in "A: B C". '
                "Give each node's list a line of its own, with no dashes."
            )
        yield from ((names[0], tokens[1], w) for w in names[1:])
    elif len(names) < len(tokens):
        yield from _chains(tokens)
    elif len(names) == 2:
        yield names[0], _Token("gap", " "), names[1]
    elif len(names) > 2:
        raise _Mistake(
            f"expected an edge but found {count(len(names), 'name')} "
            f'("{shorten(" ".join(names), 60)}"). '
            'Write edges as "A-B B-C", or a node and its neighbours as "A: B C".'
        )


def _refuse_near_misses(tokens: list[_Token]) -> None:
    """Slips that would otherwise make some other graph in silence."""
    for token in tokens:
        if not token.is_quoted and (ends := _NEAR_ARROW.fullmatch(token.text)):
            raise _Mistake(
                f'"{token.text}" has no dash. Write a directed edge as "{ends[1]}->{ends[2]}".'
            )
    for i in range(1, len(tokens) - 2):
        link, end = tokens[i : i + 2]
        after = [token for token in tokens[i + 2 : i + 5] if token.kind != "colon"]
        is_lone = len(after) < 2 or after[1].kind not in _LINKS
        if (
            link.kind in _LINKS
            and after
            and is_lone
            and _is_number(after[0])
            and not _is_number(end)
        ):
            raise _Mistake(
                f'"{after[0].text}" looks like a weight, but these graphs have none. Leave it out, '
                "or if it is a node, give it a line of its own."
            )


def _is_number(token: _Token) -> bool:
    return re.fullmatch(r"[0-9.]+", token.text) is not None


def _chains(tokens: list[_Token]) -> Iterator[tuple[str, _Token, str]]:
    edge_of_line = _Token("end", "")
    padded = [edge_of_line, *tokens, edge_of_line]
    for (before, link), after in zip(pairwise(padded), padded[2:], strict=False):
        if link.kind not in _LINKS:
            continue
        if before.kind != "name" or after.kind != "name":
            side = "before" if before.kind != "name" else "after"
            found = shorten(before.text + link.text + after.text, 60)
            raise _Mistake(
                f'"{found}" has no node {side} the "{link.text}". Write an edge as "A-B" or "A->B".'
            )
        yield before.text, link, after.text


def write(graph: "nx.Graph[Any]") -> str:
    """The graph in this notation, for the reader to edit."""
    link = "->" if graph.is_directed() else "-"
    edges = " ".join(f"{_quoted(v)}{link}{_quoted(w)}" for v, w in graph.edges())
    lone = [_quoted(v) for v in nx.isolates(graph)]
    return "\n".join(filter(None, [edges, *lone]))


def _quoted(node: object) -> str:
    text = str(node)
    is_bare = re.fullmatch(_BARE, text) and not re.search(r"^[#>]|<$|\w=?>\w", text)
    if is_bare and text not in NOT_NAMES:
        return text
    return '"' + text.replace('"', '""') + '"'
