"""DOT, read by Graphviz's own parser. Nothing is laid out, so no image or font file is opened."""

import html
import re
from html.entities import name2codepoint
from itertools import accumulate

from graphgames.inputs.delimited_text import is_numeric, plain_text
from graphgames.inputs.edges import Edges, bad_line, check_size
from graphgames.inputs.formats.nested import STRING, check_nesting
from graphgames.support.errors import InputError
from graphgames.support.output import captured_stderr
from graphgames.support.text import shorten

MOST_NAMES = 500_000  # Graphviz takes far more memory for each than the other readers do
MOST_IMPLIED_EDGES = 500_000
_SKIPPED = re.compile(
    rf"({STRING.pattern}|/\*.*?(?:\*/|\Z)|//[^\n]*|^#[^\n]*)", re.DOTALL | re.MULTILINE
)


def dot(text: str, origin: str) -> Edges:
    try:
        import pygraphviz
    except ImportError:
        raise InputError(
            f"{origin} is DOT, which needs pygraphviz. Install it, or save an edge list."
        ) from None
    pieces = _SKIPPED.split(text if '"' in text else plain_text(text))
    pieces[::2] = (
        re.sub("[–—−]+", "--", re.sub("(?<![–—−])[–—−]++>|→", "->", plain_text(p)))
        for p in pieces[::2]
    )
    # The text is decoded already, so Graphviz must not go by its charset.
    pieces[::2] = (re.sub(r"\bcharset(?=\s*=)", "saved_charset", p) for p in pieces[::2])
    bare = "".join(p if i % 2 == 0 else " x " if p[0] == '"' else " " for i, p in enumerate(pieces))
    check_nesting(bare, origin)
    _check_size(bare, origin)
    with captured_stderr() as said:
        try:
            graph = pygraphviz.AGraph(string="".join(pieces))
        except (ValueError, LookupError):
            graph = None
    if graph is None or "Error" in said.getvalue():
        found = re.search(r"in line (\d+)([^(\n]*)", said.getvalue())
        problem = f"this is not valid DOT{shorten(found[2].rstrip(), 60) if found else ''}."
        fix = 'Write "graph { a -- b }" or "digraph { a -> b }", with long names in double quotes.'
        raise bad_line(origin, int(found[1]) if found else 1, f"{problem} {fix}")
    if len(_closings(bare)) > 1 or bare.rpartition("}")[2].strip(" \t\n;"):
        raise InputError(
            f"{origin} has more than one graph, or goes on after its closing brace. Keep just one."
        )
    edges = Edges(kind="DOT", directed=graph.is_directed())
    quoted = {piece[1:-1].replace('\\"', '"').replace("\\\n", "") for piece in pieces[1::2]}
    try:
        for node in graph.nodes():
            name, label = str(node), node.attr.get("label") or ""
            edges.names.add(name)
            is_record = "record" in (node.attr.get("shape") or "") and re.search("[<|{]", label)
            is_html = "<" in label and label not in quoted
            if not (is_record or is_html) and (label or re.search(r"[&\\]", name)):
                edges.labels[name] = _as_shown(label or name, name, graph.name or "")
            edges.place(name, (node.attr.get("pos") or "").rstrip("!").split(",")[:2])
        for edge in graph.edges():
            edges.add(*map(str, edge), **{key: value or None for key, value in edge.attr.items()})
        weights, labels = (edges.columns.get(key, []) for key in ("weight", "label"))
        if sum(map(is_numeric, filter(None, labels))) > len([*filter(None, weights)]):
            edges.columns.pop("weight", None)  # it is then only a hint to the layout
        if re.search(r"\bdir\s*=", bare):
            edges.notes.append(
                "Its dir attributes, which only turn arrowheads round, were skipped."
            )
    except (UnicodeError, KeyError, TypeError):
        raise InputError(
            f"{origin} has a name that Graphviz cannot read. Remove any empty name, "
            "and any charset."
        ) from None
    return edges


def _as_shown(label: str, node: str, graph: str) -> str:
    """Replace a label's escapes and entities as Graphviz does, and put it on one line."""
    names = {"N": node, "G": graph, "E": ""}
    label = re.sub(r"\\(.)", lambda escape: names.get(escape[1], escape[0]), label)
    label = re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nlr" else escape[1], label)
    return re.sub(r"&(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|\w+);", _character, label)


def _character(entity: re.Match[str]) -> str:
    is_known = entity[1].startswith("#") or entity[1] in name2codepoint
    return html.unescape(entity[0]) if is_known else entity[0]


def _closings(bare: str) -> list[int]:
    """Return the depth after each brace that leaves no graph open."""
    steps = (1 if brace == "{" else -1 for brace in re.findall("[{}]", bare))
    return [depth for depth in accumulate(steps) if depth <= 0]


def _check_size(bare: str, origin: str) -> None:
    """Refuse a graph that is too big. {a b} -> {c d} is four edges, so a small file can be."""
    opened, groups = [], {}  # each group's start and size, by where it ends
    tokens = re.findall(r"[{}]|-[->]|,|\w+", re.sub(r"\[[^][]*+\]", " ", bare))
    if sum(token not in ("--", "->", "{", "}", ",") for token in tokens) > MOST_NAMES:
        raise InputError(
            f"{origin} is over the limit of {MOST_NAMES:,} names for DOT. Save it as an edge list."
        )
    for i, token in enumerate(tokens):
        if token == "{":
            opened.append(i)
        elif token == "}" and opened:
            groups[i] = opened.pop()
    ends = {start: end for end, start in groups.items()}
    links = [i for i, token in enumerate(tokens) if token in ("--", "->")]
    implied = 0
    for before, link, after in zip([-1, *links], links, [*links[1:], len(tokens)], strict=False):
        left = link - groups.get(link - 1, link - 1) + tokens[before + 1 : link].count(",")
        start = next((i for i in range(link + 1, link + 4) if i in ends), None)
        right = (ends[start] - start if start else 1) + tokens[link:after].count(",")
        implied += left * right
    check_size(
        len(tokens) + min(implied, MOST_IMPLIED_EDGES), len(set(re.findall(r"\b(\w++)\s*+=", bare)))
    )
    if implied > MOST_IMPLIED_EDGES:
        raise InputError(
            f"{origin} joins groups into over {MOST_IMPLIED_EDGES:,} edges. "
            "Make the groups smaller."
        )
