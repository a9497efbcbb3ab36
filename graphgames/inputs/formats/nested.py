"""The formats that nest: GML, GraphML, GEXF and JSON."""

import io
import json
import re
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import accumulate
from typing import Any
from xml.etree import ElementTree

import networkx as nx

from graphgames.inputs.delimited_text import plain_text
from graphgames.inputs.edges import Edges, bad_line, check_size
from graphgames.inputs.formats.headers import named_ends
from graphgames.inputs.weights import edge_data
from graphgames.support.errors import InputError, option
from graphgames.support.text import brief, shorten

DEEPEST_NESTING = 100
STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?', re.DOTALL)  # or all that follows a lone "
_LABEL_KEYS = ("label", "name", "title")
_GML_KEY = re.compile(
    r"\b(graph|directed|multigraph|node|edge|id|source|target|label|name|title|graphics|x|y|pos)\b",
    re.IGNORECASE,
)
_GML_NOT_FINITE = re.compile(r"\b(inf|nan)(inity)?\b", re.IGNORECASE)
_XMLNS = "http://www.gexf.net/1.2draft"
_GEXF_1_2 = f'<gexf xmlns="{_XMLNS}" xmlns:viz="{_XMLNS}/viz" version="1.2">'
_NODE_LINK = (
    'It needs a list of "nodes", and a list of "edges" or "links", '
    'each with a "source" and a "target".'
)


def check_nesting(bare: str, origin: str) -> None:
    """Refuse brackets that nest too deep. `bare` is the text without its strings."""
    steps = (1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", bare))
    if any(depth > DEEPEST_NESTING for depth in accumulate(steps)):
        raise _too_deep(origin)


def _too_deep(origin: str) -> InputError:
    return InputError(
        f"{origin} nests over {DEEPEST_NESTING} deep. Check that its brackets or tags are closed."
    )


def _describe(edges: Edges, name: str, data: Mapping[str, Any], is_y_down: bool = False) -> None:
    """Add a node, with any label and position among its attributes."""
    edges.names.add(name)
    labels = (data.get(key) for key in _LABEL_KEYS)
    edges.labels[name] = str(next((x for x in labels if isinstance(x, str | int)), ""))
    point = data.get("pos")
    point = point if isinstance(point, list) and len(point) == 2 else (data.get("x"), data.get("y"))
    edges.place(name, point, is_y_down)


def _scalars(data: Mapping[str, Any]) -> dict[str, Any]:
    """Return those of an edge's attributes that could be its weight."""
    for key in ("data", "attributes", "properties", "metadata"):  # where some programs keep them
        if isinstance(data.get(key), dict):
            data = {**data[key], **data}
    ends = ("source", "target", "from", "to")
    return {k: x for k, x in data.items() if isinstance(x, str | int | float) and k not in ends}


def check_xml(text: str, origin: str) -> str:
    """Refuse entities, and return the text without its declaration, since it is decoded already."""
    if re.search(r"<!ENTITY", text, re.IGNORECASE):
        raise InputError(f"{origin} declares XML entities, which are never expanded. Remove them.")
    return re.sub(r"\A\s*<\?xml.*?\?>", "", text, flags=re.DOTALL)


def gml(text: str, origin: str) -> Edges:
    """Read GML with networkx, once it is ASCII with lower-case keys and may repeat its edges."""
    pieces = re.split(r'("[^"]*"|#.*)', text)
    check_nesting("".join(pieces[::2]), origin)
    pieces[::2] = map(_as_networkx_spells, pieces[::2])
    text = re.sub(r"(?m)^([^\"#\n]*?\bgraph\s*\[)", r"\1 multigraph 1 ", "".join(pieces), count=1)
    try:
        graph = nx.parse_gml(text.encode("ascii", "xmlcharrefreplace").decode(), label="id")
    except (nx.NetworkXError, ValueError, TypeError, AttributeError, LookupError) as error:
        cause = re.sub(r"at \((\d+), \d+\)", r"on line \1", shorten(str(error).split("\n")[0], 120))
        raise InputError(
            f"{origin} is not valid GML: {cause}. Mend that, or pass {option('format')}."
        ) from None
    edges = Edges(kind="GML", directed=graph.is_directed())
    for v, data in graph.nodes(data=True):
        graphics = data.get("graphics")
        _describe(edges, str(v), {**(graphics if isinstance(graphics, dict) else {}), **data}, True)
    for v, w, data in graph.edges(data=True):
        edges.add(str(v), str(w), **_scalars(data))
    return edges


def _as_networkx_spells(gml: str) -> str:
    gml = _GML_KEY.sub(lambda key: key[0].lower(), plain_text(gml))
    gml = _GML_NOT_FINITE.sub(lambda number: number[1].upper(), gml)
    return re.sub(r"\bmultigraph\s+[01]", "", gml)


def graphml(text: str, origin: str) -> Edges:
    """Read GraphML. networkx would refuse mixed directions, and stop at data that we never use."""
    elements = list(_elements(check_xml(text, origin), origin))
    graphs = [e for e in elements if e.tag == "graph"]
    if not graphs or elements[-1].tag != "graphml":
        raise InputError(f"{origin} is XML, but not GraphML with a <graph>. Save it as GraphML.")
    if elements[-1].find("graph[2]") is not None or any(e.tag == "hyperedge" for e in elements):
        raise InputError(f"{origin} has several graphs, or a hyperedge. Keep one plain graph.")
    keys = {
        e.get("id"): e.get("attr.name", e.get("id", "")).lower() for e in elements if e.tag == "key"
    }
    edges, found = Edges(kind="GraphML"), {True: [], False: []}  # type: ignore[var-annotated]
    defaults = {
        keys[e.get("id")]: (e.findtext("default") or "").strip()
        for e in elements
        if e.tag == "key" and e.get("for") == "edge" and e.find("default") is not None
    }
    check_size(sum(e.tag == "edge" for e in elements), len(defaults))
    by_default = graphs[-1].get("edgedefault", "").lower() == "directed"

    def key_of(data: ElementTree.Element) -> str:
        return keys.get(data.get("key"), data.get("key", ""))

    for element in elements:
        if element.tag == "node":
            own = element.findall("data")
            data: dict[str, Any] = {key_of(d): d.text for d in own}
            drawn = [part for d in own for part in d.iter()]  # where yEd keeps its picture
            for part in reversed(drawn):
                if part.tag == "nodelabel":
                    data["label"] = part.text
                elif part.tag == "geometry":
                    data |= part.attrib
            is_yed = any(part.tag == "geometry" for part in drawn)
            _describe(edges, _attribute(element, "id", origin), data, is_yed)
        elif element.tag == "edge":
            is_directed = element.get("directed", str(by_default)).lower() in ("true", "1")
            v, w = (_attribute(element, end, origin) for end in ("source", "target"))
            attributes = {key_of(d): _edge_text(d) for d in element.findall("data")}
            found[is_directed].append((v, w, defaults | _scalars(element.attrib) | attributes))
    edges.add_mixed(found[True], found[False])
    edges.directed = edges.directed or (by_default and not found[False])
    return edges


def _edge_text(data: ElementTree.Element) -> str:
    return (data.findtext(".//edgelabel") or data.text or "").strip()


def _elements(text: str, origin: str) -> Iterator[ElementTree.Element]:
    """Yield each element as it closes, with its namespace dropped and its tag in lower case."""
    depth = 0
    try:
        for event, element in ElementTree.iterparse(io.StringIO(text), ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > DEEPEST_NESTING:
                raise _too_deep(origin)
            if event == "end":
                element.tag = element.tag.rpartition("}")[2].lower()
                yield element
    except ElementTree.ParseError as error:
        cause = str(error).partition(":")[0]
        problem = f"this is not valid XML ({cause}). Mend it, or export the file again."
        raise bad_line(origin, error.position[0], problem) from None


def _attribute(element: ElementTree.Element, name: str, origin: str) -> str:
    if not (value := element.get(name, "").strip()):
        raise InputError(f'{origin} has a <{element.tag}> with no {name}. Give it {name}="...".')
    return value


def gexf(text: str, origin: str) -> Edges:
    """Read GEXF with networkx, as version 1.2. It knows few versions, and they differ little."""
    text = re.sub(r"<gexf\b[^>]*>", _GEXF_1_2, check_xml(text, origin), count=1)
    try:
        graph = nx.read_gexf(io.BytesIO(text.encode()))
    except (nx.NetworkXError, SyntaxError, ValueError, TypeError, LookupError) as error:
        raise InputError(
            f"{origin} cannot be read as GEXF: {shorten(str(error), 120).rstrip('.')}. "
            "Mend that, or export it as GraphML."
        ) from None
    edges = Edges(set(graph), kind="GEXF", directed=graph.is_directed())
    for v, data in graph.nodes(data=True):
        edges.labels[v] = data.get("label") or ""
        edges.place(v, map(data.get("viz", {}).get("position", {}).get, "xy"))
    for v, w, data in graph.edges(data=True):
        edges.add(v, w, **{str(key): value for key, value in data.items()})
    return edges


def json_graph(text: str, origin: str) -> Edges:
    """Read node-link JSON, as networkx and D3 write it, or else an object of neighbour lists."""
    check_nesting(STRING.sub("", text), origin)
    try:
        data = json.loads(
            text,
            parse_int=lambda digits: int(digits[:100]),
            object_pairs_hook=partial(_without_repeats, origin),
        )
    except json.JSONDecodeError as error:
        problem = f"this is not valid JSON ({error.msg}). Mend it, or export the file again."
        raise bad_line(origin, error.lineno, problem) from None
    data = {"edges": data} if isinstance(data, list) else data
    if not isinstance(data, dict):
        raise InputError(f"{origin} is JSON, but not a graph. {_NODE_LINK}")
    if not _has_links(data) and len(wrapped := list(_node_links_in(data))) == 1:
        data = {"directed": data.get("directed")} | wrapped[0]
    is_lists = all(isinstance(row, list | dict) for row in data.values())
    if is_lists and _lowered(data).keys().isdisjoint(("nodes", "vertices", "edges", "links")):
        return _neighbour_lists(data, origin)
    return _node_link(_lowered(data), origin)


def _node_link(data: dict[str, Any], origin: str) -> Edges:
    nodes, links = data.get("nodes", data.get("vertices", [])), data.get("edges", data.get("links"))
    if not isinstance(nodes, list) or not isinstance(links, list):
        raise InputError(f"{origin} is JSON, but not a graph. {_NODE_LINK}")
    directed = data.get("directed")
    edges = Edges(kind="node-link JSON", directed=directed if isinstance(directed, bool) else None)
    for place, node in enumerate(nodes):
        fields = _lowered(node) if isinstance(node, dict) else {"id": node}
        _describe(edges, _id(fields.get("id", place)), fields)
    by_label = {label: name for name, label in edges.labels.items()}
    for number, link in enumerate(links, 1):
        ends = _ends(_lowered(link)) if isinstance(link, dict) else link
        if not isinstance(ends, list) or len(ends) not in (2, 3) or None in ends:
            raise InputError(f"{origin}: edge {number} is {brief(link)}. {_NODE_LINK}")
        v, w = (
            end if end in edges.names or not nodes else by_label.get(end, "")
            for end in map(_id, ends[:2])
        )
        if not (v and w):
            raise InputError(
                f'{origin}: edge {number}, {brief(ends)}, has an end that is not in "nodes". '
                "Add it there."
            )
        attributes = _lowered(link) if isinstance(link, dict) else _attributes(*ends[2:])
        edges.add(v, w, **_scalars(attributes))
    return edges


def _neighbour_lists(data: dict[str, Any], origin: str) -> Edges:
    """Read {"A": ["B"]}, or with weights {"A": {"B": 4}} or {"A": [["B", 4]]}."""
    pairs = [(v, _neighbour(w, origin)) for v, row in data.items() for w in row]
    # Almost any object has this shape. It is a graph if some neighbour has a list of its own.
    if pairs and not any(w in data for _, w in pairs) and not _are_lists_of_names(data):
        v, w = (shorten(name, 30) for name in pairs[0])
        raise InputError(
            f'{origin} is JSON, but "{w}" does not seem to be a node next to "{v}": it may be a '
            "coordinate, or part of another layout. List each node's neighbours, as in "
            f'{{"A": ["B", "C"]}}, with nothing around it. If "{w}" is a neighbour, add '
            f'"{w}": [] to the file.'
        )
    edges = Edges(set(data), kind="JSON lists of neighbours", heads=dict.fromkeys(data))
    weights = (
        row[w] if isinstance(row, dict) else w[1] if isinstance(w, list) else None
        for row in data.values()
        for w in row
    )
    for (v, w), weight in zip(pairs, weights, strict=True):
        edges.add(v, w, **_scalars(_attributes(weight)))
    return edges


def _attributes(given: Any = None) -> Mapping[str, Any]:
    return _lowered(given) if isinstance(given, dict) else edge_data(given)


def _has_links(data: dict[str, Any]) -> bool:
    return any(isinstance(_lowered(data).get(key), list) for key in ("edges", "links"))


def _node_links_in(value: Any) -> Iterator[dict[str, Any]]:
    """Yield the objects, at any depth, that have both nodes and edges."""
    if isinstance(value, dict) and _has_links(value) and {"nodes", "vertices"} & {*_lowered(value)}:
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _node_links_in(part)


def _are_lists_of_names(data: dict[str, Any]) -> bool:
    """Return whether each value lists names like the keys, unlike a point such as "A": [1, 2]."""
    are_numbered = any(map(str.isdecimal, data))
    return not named_ends(list(data)) and all(
        isinstance(row, list)
        and all(isinstance(w, str) or (are_numbered and isinstance(w, int)) for w in row)
        for row in data.values()
    )


def _without_repeats(origin: str, fields: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuse two lists with one name, of which the json module would keep only the last."""
    found = dict(fields)
    if len(found) < len(fields):
        for key, value in fields:
            if isinstance(value, list | dict) and value != found[key]:
                raise InputError(f'{origin} has "{shorten(key, 30)}" twice. Join the two lists.')
    return found


def _ends(link: dict[str, Any]) -> list[Any]:
    return [link.get("source", link.get("from")), link.get("target", link.get("to"))]


def _neighbour(entry: Any, origin: str) -> str:
    """Return the name in an entry that is a name, or a name and a weight."""
    name = entry[0] if isinstance(entry, list) and len(entry) == 2 else entry
    if not isinstance(name, str | int):
        raise InputError(f"{origin}: {brief(entry)} is not a neighbour. List the names of nodes.")
    return str(name)


def _lowered(fields: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in fields.items()}


def _id(value: Any) -> str:
    """Return a node's id as text. networkx writes a tuple as a list, so that is undone."""
    return f"({', '.join(map(_id, value))})" if isinstance(value, list) else str(value)
