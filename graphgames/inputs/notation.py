"""The notation for typing a graph: A-B, A->B, A-B:4, A: B C, or two names on a line."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from numbers import Integral
from typing import Any

import networkx as nx

from graphgames.inputs.delimited_text import plain
from graphgames.inputs.edges import NOT_NAMES, Edges, bad_line
from graphgames.inputs.typed_tokens import (
    BARE,
    HOW,
    LINKS,
    STUCK_ON,
    Line,
    Mistake,
    Token,
    tokens_of,
    with_loose_weights,
)
from graphgames.inputs.weights import is_number
from graphgames.support.text import count, shorten

_UNIT = re.compile(r"km|mi|miles?|m|h|hrs?|hours?|mins?|minutes?|ms|secs?|days?|euros?|[$€£¥]")
_NEAR_ARROW = re.compile(r"(\w+)=?>(\w+)")


def parse(text: str, directed: bool | None, origin: str = "") -> Edges:
    """The edges that the text names. Dashes and arrows may be mixed only if `directed` is given."""
    edges, lines, doubts = Edges(), [], list[str]()
    for number, written in enumerate(plain(text).splitlines(), 1):
        with _on_line(origin, number):
            lines.append(tokens_of(written))
    example: dict[bool, str] = {}  # the first edge with a direction, and the first without
    small_words: set[str] = set()
    for number, line in enumerate(with_loose_weights(lines, doubts.append), 1):
        with _on_line(origin, number):
            small_words |= NOT_NAMES & {token.text for token in line if not token.is_quoted}
            for v, link, w in _links(line, edges):
                if link.kind != "back":
                    edges.add(v, w.text, weight=w.weight)
                if link.kind in ("back", "both"):
                    edges.add(w.text, v, weight=w.weight)
                if link.kind in LINKS:
                    example.setdefault(link.kind != "dash", shorten(v + link.text + w.text, 60))
            if len(example) == 2 and directed is None:
                raise Mistake(
                    f'"{example[True]}" has a direction but "{example[False]}" has none. '
                    "Write every edge with -> or every edge with -."
                )
    edges.directed = True in example if example else None
    edges.warn_of_small_words(small_words)
    for doubt in doubts:
        edges.warn(doubt)
    return edges


@contextmanager
def _on_line(origin: str, number: int) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        raise bad_line(origin, number, str(mistake)) from None


def _links(tokens: Line, edges: Edges) -> Iterator[tuple[str, Token, Token]]:
    """The edges on one line. Every name on it becomes a node, joined or not."""
    names = [token for token in tokens if token.kind == "name"]
    kinds = [token.kind for token in tokens]
    edges.names.update(token.text for token in names)
    edges.typed += (token.text for token in names)
    _refuse_near_misses(tokens)
    if "colon" in kinds:
        if kinds[:2] != ["name", "colon"] or len(names) != len(tokens) - 1:
            raise Mistake(
                'a colon belongs before a number, as in "A-B:4", or after the first name, as in '
                '"A: B C". Give each node\'s list a line of its own, with no dashes.'
            )
        edges.heads[names[0].text] = None
        yield from ((names[0].text, tokens[1], w) for w in names[1:])
    elif len(names) < len(tokens):
        yield from _chains(tokens)
    elif len(names) == 2:
        yield names[0].text, Token("gap", " "), names[1]
    elif len(names) > 2:
        raise Mistake(
            f"expected an edge but found {count(len(names), 'name')} "
            f'("{shorten(" ".join(token.text for token in names), 60)}"). Write edges as '
            '"A-B B-C" or with weights as "A-B:4", or a node and its neighbours as "A: B C".'
        )


def _refuse_near_misses(tokens: Line) -> None:
    """Slips that would otherwise make some other graph in silence."""
    for token in tokens:
        if not token.is_quoted and (ends := _NEAR_ARROW.fullmatch(token.text)):
            raise Mistake(
                f'"{token.text}" has no dash. Write a directed edge as "{ends[1]}->{ends[2]}".'
            )
    for end, unit in pairwise(tokens[-2:]):
        if end.weight is not None and not unit.is_quoted and _UNIT.fullmatch(unit.text):
            raise Mistake(
                f'"{unit.text}" looks like a unit. Write each weight as a plain number, or if it '
                "is a node, give it a line of its own."
            )
    for i in range(1, len(tokens) - 2):
        link, end, after = tokens[i : i + 3]
        is_lone = i + 3 == len(tokens) or tokens[i + 3].kind not in LINKS
        if link.kind in LINKS and is_lone and _is_number(after) and not _is_number(end):
            raise Mistake(
                f'"{after.text}" looks like a weight. {HOW} If it is a node, give it a line of '
                "its own."
            )


def _is_number(token: Token) -> bool:
    return re.fullmatch(r"[0-9.]+", token.text) is not None


def _chains(tokens: Line) -> Iterator[tuple[str, Token, Token]]:
    edge_of_line = Token("end", "")
    padded = [edge_of_line, *tokens, edge_of_line]
    for (before, token), after in zip(pairwise(padded), padded[2:], strict=False):
        if token.weight is not None and before.kind not in LINKS:
            raise Mistake(f'"{shorten(token.text, 40)}" has a weight, but ends no edge. {HOW}')
        if token.kind not in LINKS:
            continue
        if before.kind != "name" or after.kind != "name":
            side = "before" if before.kind != "name" else "after"
            found = shorten(before.text + token.text + after.text, 60)
            raise Mistake(
                f'"{found}" has no node {side} the "{token.text}". '
                'Write an edge as "A-B" or "A->B".'
            )
        yield before.text, token, after


def write(graph: "nx.Graph[Any]") -> str:
    """The graph in this notation, for the reader to edit."""
    link = "->" if graph.is_directed() else "-"
    edges = " ".join(
        f"{quoted(v)}{link}{quoted(w)}{_weight(data)}" for v, w, data in graph.edges(data=True)
    )
    if edges and graph.graph.get("sort") is False:
        return " ".join([*map(quoted, graph), edges])
    lone = [quoted(v) for v in nx.isolates(graph)]
    return "\n".join(filter(None, [edges, *lone]))


def _weight(data: Mapping[str, Any]) -> str:
    if "weight" not in data:
        return ""
    if not is_number(weight := data["weight"]):
        return f":{_in_quotes(str(weight))}"
    return f":{int(weight) if isinstance(weight, Integral) else float(weight)!r}"


def quoted(node: object) -> str:
    """If it needs to be."""
    text = str(node)
    is_bare = re.fullmatch(BARE, text) and not re.search(r"^[#>]|<$|\w=?>\w", text)
    is_plain = is_bare and text not in NOT_NAMES and not STUCK_ON.fullmatch(text)
    return text if is_plain else _in_quotes(text)


def _in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
