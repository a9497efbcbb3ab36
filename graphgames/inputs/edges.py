"""The edges that a text names, before they become a graph."""

import math
import re
import unicodedata
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from itertools import count as count_from
from typing import Any

import networkx as nx

from graphgames.inputs.weights import EdgeData, edge_data, in_order, lightest, weight_of
from graphgames.support.errors import InputError, option, warn
from graphgames.support.text import count, natural, shorten

MOST_DECLARED_NODES = 2_000_000
MOST_NODES_AND_EDGES = 2_500_000
MOST_ATTRIBUTES = 20_000_000  # the number of edges times the number of their columns
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,99}")  # not 007, which would merge with 7
_SAME_SIGNS = str.maketrans("‐‑–—−’‘", "-----''")
_SMALL_WORDS = ("and", "or", "to", "&", "none", "(none)", "nothing", "nil", "null", "empty", "∅")
NOT_NAMES = {case(word) for word in _SMALL_WORDS for case in (str.lower, str.upper, str.title)}
Written = tuple[str, str, Mapping[str, Any]]  # the ends of an edge, and its attributes


def _numbering() -> dict[str, int]:
    """Make a dict that gives each new name the next number."""
    return defaultdict(count_from().__next__)


@dataclass
class Edges:
    """The names and pairs that a reader finds, and whatever else the text says about them."""

    names: set[str] = field(default_factory=set)  # besides those in the pairs
    directed: bool | None = None  # None if the text does not say
    is_mirrored: bool = False  # the format lists each edge both ways, so repeats need no note
    kind: str = ""  # as in "an edge list"
    notes: list[str] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)  # to show in place of the names
    places: dict[str, tuple[float, float]] = field(default_factory=dict)  # with y pointing up
    # The other values of each pair, by heading or attribute. A column may be shorter than `pairs`.
    columns: dict[str, list[Any]] = field(default_factory=dict)
    delimiter: str = ""  # a hint to the decimal mark in those columns
    lines: Sequence[int] = ()  # the line number of each pair, in an edge list
    heads: dict[str, None] = field(default_factory=dict)  # the nodes that have a list of their own
    typed: list[str] = field(default_factory=list)  # the names in typed text, in order
    is_numbered: bool = False  # its nodes are declared, by number
    # A long file repeats each name many times, so the pairs are kept as the numbers of their ends.
    _numbers: dict[str, int] = field(default_factory=_numbering)
    _ends: "array[int]" = field(default_factory=lambda: array("I"))

    @property
    def size(self) -> int:
        """Return the number of pairs."""
        return len(self._ends) // 2

    @property
    def pairs(self) -> list[tuple[str, str]]:
        ends = map(list(self._numbers).__getitem__, self._ends)
        return list(zip(ends, ends, strict=True))

    def add_pairs(self, pairs: Iterable[Iterable[str]]) -> None:
        self._ends.extend(map(self._numbers.__getitem__, chain.from_iterable(pairs)))

    def add(self, v: str, w: str, /, **data: Any) -> None:
        check_size(self.size + 1, max(len(self.columns), len(data)))
        for key, value in data.items():
            if value is not None:
                column = self.columns.setdefault(key, [])
                column += [None] * (self.size - len(column)) + [value]
        self.add_pairs([(v, w)])

    def warn(self, note: str) -> None:
        self.notes.append(note)
        warn(note)

    def warn_of_small_words(self, words: set[str]) -> None:
        """Warn of an "and" or a "none" among the names, unless an edge starts from it."""
        if words and (words := words - {v for v, _ in self.pairs}):
            self.warn(
                f'"{min(words)}" was taken for a node. If it is not one, delete it: list '
                'neighbours as "A: B, C", and write "A:" for none.'
            )

    def add_mixed(self, one_way: list[Written], both_ways: list[Written]) -> None:
        """Add edges of both kinds. If any has a direction, each of the others becomes a pair."""
        self.directed = bool(one_way)
        back = [(w, v, data) for v, w, data in both_ways if one_way and v != w]
        for v, w, data in one_way + both_ways + back:
            self.add(v, w, **data)
        if one_way and both_ways:
            self.notes.append(
                f"{count(len(both_ways), 'edge')} with no direction became a pair each."
            )

    def place(self, name: str, given: Iterable[Any], is_y_down: bool = False) -> None:
        """Keep a node's position, if it is given as two finite numbers."""
        try:
            x, y = map(float, given)
            point = x, -y if is_y_down else y
        except (TypeError, ValueError, OverflowError):
            return
        if all(math.isfinite(part) and abs(part) < 1e100 for part in point):
            self.places[name] = point

    def merge_spellings(self) -> None:
        """Merge york and YORK with York. Single letters, such as a and A, stay apart."""
        pointed = [name for name in self.all_names() if name.endswith(".0")]
        if pointed and all(re.fullmatch(r"-?[0-9]+(\.0)?", name) for name in self.names):
            self._rename({name: name[:-2] for name in pointed})  # as pandas writes whole numbers
        spellings = defaultdict(list)
        for name in self.names:
            if len(name) > 1 and not (name.isascii() and name.isdigit()):
                tidy = " ".join(unicodedata.normalize("NFKC", name).translate(_SAME_SIGNS).split())
                key = tidy.casefold() if len(tidy) < 4 else tidy.casefold().removesuffix(".")
                spellings[key].append(name)
        groups = [group for group in spellings.values() if len(group) > 1]
        times = Counter(chain.from_iterable(self.pairs) if groups else ())
        chosen: dict[str, str] = {}
        for group in sorted(groups):
            best, *others = sorted(group, key=lambda n: (-times[n], not n.istitle(), n))
            chosen |= {
                name: best for name in others if _is_ordinary(name) or name.lower() != best.lower()
            }
        if chosen:
            self._rename(chosen)
            a, b = (shorten(name, 30) for name in next(iter(chosen.items())))
            self.warn(
                f"{count(len(chosen), 'name was', 'names were')} merged with another spelling, "
                f'such as "{a}" with "{b}".'
            )

    def graph(
        self, directed: bool | None, weights: Sequence[Any] = (), sort: bool = True
    ) -> "nx.Graph[Any]":
        """Build the graph. With `sort`, its nodes and their neighbours are in natural order."""
        is_directed = bool(self.directed) if directed is None else directed
        self._use_labels()
        names = self.all_names()
        convert = name_type(names)
        nodes = sorted(map(convert, names), key=None if convert is int else natural)
        if not (sort or self.is_numbered):
            written = map(convert, chain(self.heads, self.typed, self._numbers))
            nodes = list(dict.fromkeys(chain(written, nodes)))
        codes = self._codes(nodes, is_directed)
        may_be_directed = directed is None and self.directed is None
        data = self._lightest(codes, weights, may_be_directed) if weights else {}
        graph: nx.Graph[Any] = nx.DiGraph() if is_directed else nx.Graph()
        graph.add_nodes_from(nodes)
        if sort:
            codes.sort()
        else:
            graph.graph["sort"] = False  # so that an editor leaves it so
        _join(graph, codes, data)
        if self.heads and not sort:
            own: dict[Any, dict[Any, None]] = defaultdict(dict)
            for v, w in self.pairs:
                own[convert(v)][convert(w)] = None
            in_order(graph, own)
        for name in self.places.keys() & names:
            graph.nodes[convert(name)]["pos"] = self.places[name]
        if (merged := len(codes) - graph.number_of_edges()) and not self.is_mirrored:
            both = "" if is_directed else ", whichever way round"
            self.notes.append(f"{count(merged, 'repeat')} of an edge merged with it{both}.")
            if weights:
                self.notes.append("The lightest counts.")
        return graph

    def _codes(self, nodes: list[Any], is_directed: bool) -> list[int]:
        """Make each edge one integer, which sorts faster and takes less memory than a pair."""
        rank, size = {str(v): i for i, v in enumerate(nodes)}, len(nodes)
        ends = map(array("I", map(rank.__getitem__, self._numbers)).__getitem__, self._ends)
        ranks = zip(ends, ends, strict=True)
        return [i * size + j if is_directed or i < j else j * size + i for i, j in ranks]

    def _lightest(
        self, codes: list[int], weights: Sequence[Any], may_be_directed: bool
    ) -> dict[int, Any]:
        """Return the attributes of each edge, by its code. Of repeats, the lightest is kept."""
        data: dict[int, EdgeData] = {}
        first: dict[int, tuple[str, str]] = {}
        for code, pair, weight in zip_longest(codes, self.pairs, weights):
            new = {"weight": weight} if type(weight) in (int, float) else edge_data(weight)
            if code not in data:
                data[code], first[code] = new, pair
                continue
            if may_be_directed and pair != first[code] and weight_of(new) != weight_of(data[code]):
                may_be_directed = False  # once is enough
                self.warn(
                    f'The edge between "{shorten(pair[0], 30)}" and "{shorten(pair[1], 30)}" has '
                    "another weight each way, and the lighter was kept. If the edges go one way, "
                    f"pass {option('directed', True)}."
                )
            data[code] = lightest([data[code], new])
        return data

    def all_names(self) -> set[str]:
        self.names.update(self._numbers)
        check_size(len(self.names) + self.size)
        return self.names

    def _use_labels(self) -> None:
        """Rename the nodes by their labels, adding the id where two labels are alike."""
        labels = {
            name: " ".join(label.split()) for name, label in self.labels.items() if label.strip()
        }
        if labels := {name: label for name, label in labels.items() if label != name}:
            times = Counter(labels.get(name, name) for name in self.all_names())
            shared = {
                name: f"{label} ({name})" for name, label in labels.items() if times[label] > 1
            }
            if times.keys().isdisjoint(shared.values()):
                self._rename(labels | shared)
                with_ids = ", with the id where two are alike" if shared else ""
                self.notes.append(f"Nodes go by their labels{with_ids}.")

    def _rename(self, new: dict[str, str]) -> None:
        self.names = {new.get(name, name) for name in self.names}
        pairs = [(new.get(v, v), new.get(w, w)) for v, w in self.pairs]
        self._numbers, self._ends = _numbering(), array("I")
        self.add_pairs(pairs)
        self.heads = {new.get(name, name): None for name in self.heads}
        self.typed = [new.get(name, name) for name in self.typed]
        self.places = {new.get(name, name): place for name, place in self.places.items()}


def check_size(size: int, columns: int = 0) -> None:
    """Refuse a graph of this many nodes and edges, if it would not fit in a laptop's memory."""
    if size > MOST_NODES_AND_EDGES:
        raise InputError(
            f"The graph is over the limit of {MOST_NODES_AND_EDGES:,} nodes and edges together. "
            "Read a part of it."
        )
    if size * columns > MOST_ATTRIBUTES:
        raise InputError(
            f"The edges have {columns:,} columns or attributes, which is over the limit of "
            f"{MOST_ATTRIBUTES:,} cells. Delete those that you do not need."
        )


def _join(graph: "nx.Graph[Any]", codes: list[int], data: Mapping[int, Any]) -> None:
    """Add the edges, each given as i * len(graph) + j.

    It writes into networkx's own rows, since add_edges_from took half of the time on a long file.
    """
    nodes = list(graph)
    onward: list[Any] = [row for _, row in graph.adjacency()]
    back: list[Any] = onward
    if isinstance(graph, nx.DiGraph):
        back = [row for _, row in graph.reverse(copy=False).adjacency()]
    for code in codes:
        i, j = divmod(code, len(nodes))
        onward[i][nodes[j]] = back[j][nodes[i]] = {**data[code]} if data else {}


def _is_ordinary(name: str) -> bool:
    """Return whether a name has usual capitals, unlike a code such as aB3x."""
    return name in (name.lower(), name.upper(), name.title(), name.capitalize())


def name_type(names: Iterable[str]) -> Callable[[str], Any]:
    """Return int if every name is a whole number, and otherwise str."""
    return int if all(map(_WHOLE_NUMBER.fullmatch, names)) else str


def bad_line(origin: str, number: int, problem: str) -> InputError:
    """Make an error that starts with its place: a line of a file, or of typed text."""
    place = f"{origin}, line" if origin else "Line"
    return InputError(f"{place} {number}: {problem}")


def numbered_nodes(size: str, first: int, origin: str, line: int) -> set[str]:
    """Return the names of `size` nodes, numbered from `first`, as a count line promises them."""
    if not re.fullmatch("[0-9]+", size):
        raise bad_line(origin, line, f'"{shorten(size, 30)}" should be the number of nodes.')
    if len(size) > 18 or int(size) > MOST_DECLARED_NODES:
        problem = f"{shorten(size, 30)} nodes is over the limit of {MOST_DECLARED_NODES:,}."
        raise bad_line(origin, line, f"{problem} Check this count.")
    return set(map(str, range(first, first + int(size))))
