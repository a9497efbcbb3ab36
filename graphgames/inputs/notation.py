"""The notation for typing a graph: A-B, A->B, A-B:4, A: B C, or two names on a line.

Each line is split into tokens, weights are attached to the names before them, and then the
links between the names become edges.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from numbers import Integral
from typing import Any, NamedTuple

import networkx as nx

from graphgames.inputs.delimited_text import parse_number, plain_text
from graphgames.inputs.edges import NOT_NAMES, Edges, bad_line
from graphgames.inputs.weights import is_number
from graphgames.support.text import count, shorten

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
_WEIGHT_SUFFIX = re.compile(rf"(.+?)(?:\(({_NUMBER})\)|\[({_NUMBER})\]|=({_NUMBER}))")
LINKS = {"dash", "arrow", "back", "both"}
_HOW = 'Write a weight after a colon, as in "A-B:4".'

_HOW_TO_QUOTE = 'Put a name with a space in double quotes, as in "New York"-Boston.'
_WORD = re.compile(r"\D{2,}")

_UNIT = re.compile(r"km|mi|miles?|m|h|hrs?|hours?|mins?|minutes?|ms|secs?|days?|euros?|[$€£¥]")
_NEAR_ARROW = re.compile(r"(\w+)=?>(\w+)")


class Token(NamedTuple):
    kind: str
    text: str
    is_quoted: bool = False
    follows_comma: bool = False
    weight: Any = None  # of the edge that ends at this name

    @property
    def number(self) -> float | None:
        """The number that this token is, perhaps in brackets, or else None."""
        is_bare = self.kind == "name" and not self.is_quoted and self.weight is None
        found = _LOOSE.fullmatch(self.text) if is_bare else None
        return parse_number(found[1]) if found else None


Line = list[Token]


class _LineError(Exception):
    """What is wrong with a line, raised where the line's number is not known."""


def _tokens(line: str) -> Line:
    tokens: Line = []
    at, follows_comma = 0, False
    while match := _TOKEN.match(line, at):
        kind, at = str(match.lastgroup), match.end()
        if kind == "quote":
            raise _LineError('a quotation mark has no partner. Write a name as "New York".')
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
        raise _LineError(f'"{shorten(weight[0], 30)}" follows no edge. {_HOW}')
    if weight[1] is None:
        return token._replace(weight=weight[2].replace('""', '"'))
    if comma := _DECIMAL_COMMA.match(weight.string, weight.end()):
        raise _LineError(
            f'the weight "{shorten(weight[1] + comma[0], 30)}" has a comma. '
            "Write it with a point or with no mark, as in 2.5 or 1500."
        )
    return token._replace(weight=parse_number(weight[1]))


def _with_loose_weights(lines: list[Line], warn: Callable[[str], None]) -> list[Line]:
    """Attach the weights that are written without a colon. What is in doubt stays a name."""
    lines = _in_lists([_after_edges(line) for line in lines])
    lines = _stuck_to_names(lines, warn)
    for line in lines:
        if len(line) == 4 and line[1].kind in LINKS and line[3].number is not None:
            warn(f'"{line[3].text}" was taken for a node with no edges. {_HOW}')
            break
        if number := _number_inside_every_edge(line):
            warn(f'"{number.text}" was taken for a node. {_HOW}')
            break
    return lines


def _number_inside_every_edge(line: Line) -> Token | None:
    """Return the first number of a line such as "A-4-B B-2-C", or None for any other line."""
    edges = [line[start : start + 5] for start in range(0, len(line), 5)]
    shapes = {"".join(map(_shape, edge)) for edge in edges}
    return line[2] if shapes == {"A-4-A"} else None


def _shape(token: Token) -> str:
    return "-" if token.kind in LINKS else "A" if token.number is None else "4"


def _after_edges(line: Line) -> Line:
    """Attach the weights in "A-B 4", "A-B (4)" and "A B 4". After 1-2, a bare number is a node."""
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
    """Attach the weights in lists such as "H: K 4, M 20"."""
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
    """Attach the weights in "H-K(4) K-M(3)" and "H-K=4", but leave "fib(3)-fib(2)" as names."""
    edges = [edge for line in lines for edge in _edges(line)]
    stuck = [_WEIGHT_SUFFIX.fullmatch(w.text) if not w.is_quoted else None for _, w in edges]
    starts = {v.text for v, _ in edges}
    found = [match for match in stuck if match]
    if not found or any(map(_WEIGHT_SUFFIX.fullmatch, starts)):
        return lines
    bare = {(v.text, m[1]) for (v, _), m in zip(edges, stuck, strict=True) if m}
    targets = [match[1] for match in found]
    has_evidence = any(match[4] or match[1] in starts for match in found) or (
        len(set(targets)) > 1 and all(len(target) == 1 and target.isupper() for target in targets)
    )
    is_weighed = any(w.weight is not None for _, w in edges)
    if len(bare) < len(edges) or not has_evidence or is_weighed:
        warn(f'"{shorten(found[0][0], 40)}" was taken for a name. {_HOW}')
        return lines
    new = {m[0]: Token("name", m[1], weight=parse_number(m[m.lastindex or 0])) for m in found}
    return [[new.get(token.text, token) for token in line] for line in lines]


def _edges(line: Line) -> Iterator[tuple[Token, Token]]:
    if _is_list(line):
        return ((line[0], w) for w in line[2:])
    ends = zip(pairwise(line), line[2:], strict=False)
    return ((v, w) for (v, link), w in ends if link.kind in LINKS)


def _doubtful_names(line: Line) -> Iterator[str]:
    """Yield each pair of words that may be meant as one name, but would become two nodes.

    In "New York-Boston" one of them has no edge. In "Boston: New York, Chicago" the other names
    have commas between them.
    """
    links = [i for i, token in enumerate(line) if token.kind in LINKS]
    if not links and not (_is_list(line) and any(token.follows_comma for token in line)):
        return
    ends = {i + side for i in links for side in (-1, 1)}
    if links and line[links[0] - 1].text in [token.text for token in line[: links[0] - 1]]:
        ends.update(range(links[0]))  # the nodes are listed first, to give their order
    for i, (first, second) in enumerate(pairwise(line)):
        are_bare = all(
            token.kind == "name" and not token.is_quoted and token.text not in NOT_NAMES
            for token in (first, second)
        )
        are_joined = _WORD.fullmatch(first.text) and first.weight is None
        if not (are_bare and are_joined) or second.follows_comma:
            continue
        if i not in ends or (i + 1 not in ends and second.number is None):  # not a stray weight
            yield shorten(f"{first.text} {second.text}", 60)


def _check_names_with_spaces(lines: list[Line], origin: str, warn: Callable[[str], None]) -> None:
    """Warn of two words that may be one name, and refuse them if they come together again."""
    advice = 'If it is one name, write "{}" in double quotes. If not, put a comma between the two.'
    seen: set[str] = set()
    for number, line in enumerate(lines, 1):
        for words in _doubtful_names(line):
            if words in seen:
                raise bad_line(
                    origin, number, f"{words} would be two nodes. {advice.format(words)}"
                )
            if not seen:
                warn(f"{words} was taken for two nodes. {advice.format(words)}")
            seen.add(words)


def _check_lists_after_links(lines: list[Line], origin: str, warn: Callable[[str], None]) -> None:
    """Notice a line such as "A -> B, C", in which C would get no edge.

    It is refused if C has a weight or other edges, since it was then not meant as a lone node.
    """
    lists = {
        number: line
        for number, line in enumerate(lines, 1)
        if line[3:] and line[1].kind in LINKS and all(t.kind == "name" for t in line[:1] + line[2:])
    }
    if not lists:
        return
    joined = {end.text for line in lines for edge in _edges(line) for end in edge}
    doubts = []
    for number, line in lists.items():
        start, link, end, *others = line
        edges = ", ".join(start.text + link.text + w.text for w in (end, others[0]))
        doubt = (
            f'"{shorten(others[0].text, 40)}" is not joined to "{shorten(start.text, 40)}". '
            f'Write out each edge, as in "{shorten(edges, 90)}".'
        )
        is_sure = any(w.weight is not None or w.text in joined for w in others)
        if is_sure and (others[0].follows_comma or link.kind != "dash"):
            raise bad_line(origin, number, doubt)
        if others[0].follows_comma and link.kind != "dash":
            doubts.append(f"{doubt} Or give a lone node a line of its own.")
    for doubt in doubts[:1]:
        warn(doubt)


def parse(text: str, directed: bool | None, origin: str = "") -> Edges:
    """Read the edges in typed text. Dashes and arrows may mix only if `directed` is given."""
    edges, lines, doubts = Edges(), [], list[str]()
    for number, written in enumerate(plain_text(text).splitlines(), 1):
        with _on_line(origin, number):
            lines.append(_tokens(written))
    example: dict[bool, str] = {}  # the first edge with a direction, and the first without
    small_words: set[str] = set()
    lines = _with_loose_weights(lines, doubts.append)
    _check_names_with_spaces(lines, origin, doubts.append)
    _check_lists_after_links(lines, origin, doubts.append)
    for number, line in enumerate(lines, 1):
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
                raise _LineError(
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
    except _LineError as mistake:
        raise bad_line(origin, number, str(mistake)) from None


def _links(tokens: Line, edges: Edges) -> Iterator[tuple[str, Token, Token]]:
    """Yield the edges on one line. Every name on it becomes a node, joined or not."""
    names = [token for token in tokens if token.kind == "name"]
    kinds = [token.kind for token in tokens]
    edges.names.update(token.text for token in names)
    edges.typed += (token.text for token in names)
    _refuse_near_misses(tokens)
    if "colon" in kinds:
        if kinds[:2] != ["name", "colon"] or len(names) != len(tokens) - 1:
            raise _LineError(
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
        raise _LineError(
            f"expected an edge but found {count(len(names), 'name')} "
            f'("{shorten(" ".join(token.text for token in names), 60)}"). Write edges as '
            '"A-B B-C" or with weights as "A-B:4", or a node and its neighbours as "A: B C". '
            + _HOW_TO_QUOTE
        )


def _refuse_near_misses(tokens: Line) -> None:
    """Refuse slips such as "A>B", which would otherwise make some other graph in silence."""
    for token in tokens:
        if not token.is_quoted and (ends := _NEAR_ARROW.fullmatch(token.text)):
            raise _LineError(
                f'"{token.text}" has no dash. Write a directed edge as "{ends[1]}->{ends[2]}".'
            )
    if _is_list(tokens) and tokens[2:] and not tokens[2].is_quoted and tokens[2].text[0] in "[({":
        raise _LineError('a list needs no brackets. Write it as "A: B C", or "A: B:4 C:2".')
    for end, unit in pairwise(tokens[-2:]):
        if end.weight is not None and not unit.is_quoted and _UNIT.fullmatch(unit.text):
            raise _LineError(
                f'"{unit.text}" looks like a unit. Write each weight as a plain number, or if it '
                "is a node, give it a line of its own."
            )
    for i in range(1, len(tokens) - 2):
        link, end, after = tokens[i : i + 3]
        is_lone = i + 3 == len(tokens) or tokens[i + 3].kind not in LINKS
        if link.kind in LINKS and is_lone and _is_number(after) and not _is_number(end):
            raise _LineError(
                f'"{after.text}" looks like a weight. {_HOW} If it is a node, give it a line of '
                "its own."
            )


def _is_number(token: Token) -> bool:
    return re.fullmatch(r"[0-9.]+", token.text) is not None


def _chains(tokens: Line) -> Iterator[tuple[str, Token, Token]]:
    """Yield each link of a line such as "A-B-C D-E", between the names on its two sides."""
    edge_of_line = Token("end", "")
    padded = [edge_of_line, *tokens, edge_of_line]
    for (before, token), after in zip(pairwise(padded), padded[2:], strict=False):
        if token.weight is not None and before.kind not in LINKS:
            how = _HOW_TO_QUOTE if _WORD.fullmatch(before.text) else _HOW
            raise _LineError(f'"{shorten(token.text, 40)}" has a weight, but ends no edge. {how}')
        if token.kind not in LINKS:
            continue
        if before.kind != "name" or after.kind != "name":
            side = "before" if before.kind != "name" else "after"
            found = shorten(before.text + token.text + after.text, 60)
            raise _LineError(
                f'"{found}" has no node {side} the "{token.text}". '
                'Write an edge as "A-B" or "A->B".'
            )
        yield before.text, token, after


def write(graph: "nx.Graph[Any]") -> str:
    """Write a graph in this notation, for the user to edit."""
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
    """Write a node's name, in double quotes if it needs them."""
    text = str(node)
    is_bare = re.fullmatch(BARE, text) and not re.search(r"^[#>]|<$|\w=?>\w", text)
    is_plain = is_bare and text not in NOT_NAMES and not _WEIGHT_SUFFIX.fullmatch(text)
    return text if is_plain else _in_quotes(text)


def _in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
