"""Where a function leaves its answer, and the usual other forms of an answer."""

from collections.abc import Callable, Iterator, Mapping, Set
from functools import partial
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from graphgames.checking import printed
from graphgames.checking.answers import UnreadableError, is_number
from graphgames.checking.budget import Attempt
from graphgames.inputs.kinds import Case
from graphgames.inputs.trees import Tree, nodes
from graphgames.story.topic import Translation
from graphgames.support.text import is_hashable

RETURNED, ELSEWHERE = 0, 1


class Source(NamedTuple):
    """What is returned, if it can be read at all, is the answer, whatever else there is."""

    words: str
    take: Callable[[Attempt, Case], Any]
    rank: int = ELSEWHERE
    needs_reads: bool = False
    needs_short_names: bool = False
    is_left: bool = False  # in a variable, which may hold no answer at all


class Reading(NamedTuple):
    source: Source
    translation: Translation

    def answer(self, attempt: Attempt, case: Case) -> Any:
        """Raises UnreadableError."""
        try:
            return self.translation.read(self.source.take(attempt, case), case)
        except (TypeError, ValueError, LookupError, AttributeError):
            raise UnreadableError("Its answer is not of the form that it was at first.") from None

    def words(self) -> str:
        source, translation = self.source.words, self.translation.words
        return f"{source}, as {translation}" if translation else source


RESULT = Source("what it returns", lambda attempt, _: attempt.result, RETURNED)
AS_IT_IS = Translation("", lambda got, _: got)


def names_of(case: Case) -> set[Any]:
    first = next(iter(case.values()))
    if isinstance(first, Tree):
        return {node.name for node in nodes(first)}
    return set(first) if isinstance(first, dict | str) else set()


def has_short_names(case: Case) -> bool:
    return all(len(str(name)) == 1 for name in names_of(case))


def sources_in(attempts: list[Attempt]) -> Iterator[Source]:
    """Those that these attempts show it to have."""
    yield RESULT
    sizes = [len(a.result) for a in attempts if type(a.result) is tuple and len(a.result) < 5]
    for place in range(max(sizes, default=0)):
        yield Source(f"part {place + 1} of what it returns", _part(place), RETURNED)
    by_reads = partial(Source, "the order in which it reads the nodes' neighbours", _reads)
    if any(_is_unordered(attempt.result) for attempt in attempts):
        yield by_reads(RETURNED, needs_reads=True)
    if any(attempt.printed.strip() for attempt in attempts):
        for words, reader in printed.READERS.items():
            yield Source(words, _printed(reader))
        for words, reader in list(printed.READERS.items())[:2]:
            spaced = _printed(reader, printed.spaced_out)
            yield Source(f"{words} with no spaces", spaced, needs_short_names=True)
    for name in dict.fromkeys(name for attempt in attempts for name in attempt.left):
        yield Source(f"what it leaves in {name}", _left(name), is_left=True)
        if any(_is_unordered(attempt.left.get(name)) for attempt in attempts):
            yield by_reads(ELSEWHERE, needs_reads=True)


def _part(place: int) -> Callable[[Attempt, Case], Any]:
    def take(attempt: Attempt, _case: Case) -> Any:
        result = attempt.result
        return result[place] if type(result) is tuple and result else result

    return take


def _printed(
    reader: printed.Reader, tidied: Callable[[str], str] = str
) -> Callable[[Attempt, Case], Any]:
    def take(attempt: Attempt, case: Case) -> Any:
        if attempt.result is False and not names_of(case):  # and it says so in words
            return []
        found = reader(tidied(attempt.printed), names_of(case))
        return [] if found is None else found

    return take


def _left(name: str) -> Callable[[Attempt, Case], Any]:
    return lambda attempt, _: None if attempt.result is False else attempt.left[name]


def _is_unordered(value: Any) -> bool:
    return isinstance(value, Set) or _are_flags(value)


def _are_flags(value: Any) -> bool:
    flags = list(value.values()) if isinstance(value, dict) else value
    return isinstance(flags, list) and bool(flags) and all(isinstance(x, bool) for x in flags)


def _reads(attempt: Attempt, case: Case) -> list[Any]:
    """A set has no order, so the order is that of its reads. The two must have the same nodes."""
    names = names_of(case)
    rows = [
        r for r in attempt.reads if isinstance(r[2], list | Set | Mapping) and is_hashable(r[1])
    ]
    keys = (key for container, key, *_ in rows if container is rows[0][0] and key in names)
    order = list(dict.fromkeys(keys))
    marked = attempt.result if isinstance(attempt.result, Set) else set(order)
    return [v for v in order if v in marked] + sorted(marked - set(order), key=str)


# The usual other forms of an answer about a graph. Each raises if the answer is not of its form.


def _by_node(got: Any, case: Case) -> dict[Any, Any]:
    graph = case["graph"]
    if not isinstance(got, list | tuple) or len(got) not in (max(graph) + 1, len(graph)):
        raise ValueError
    first = 0 if len(got) > len(graph) else min(graph)
    return {v: got[v - first] for v in graph}


def _distances_by_node(got: Any, case: Case) -> dict[str, Any]:
    table = _by_node(got, case)
    if not all(d is None or is_number(d) for d in table.values()):
        raise ValueError
    distance = {v: inf if d is None or not 0 <= d < 10**4 else d for v, d in table.items()}
    return {"distance": distance}


def _parents(got: Any, case: Case) -> dict[str, Any]:
    table = got if isinstance(got, Mapping) else _by_node(got, case)
    if not all(p is None or p == -1 or p in case["graph"] for p in table.values()):
        raise ValueError
    return {"parent": {v: p for v, p in table.items() if p not in (None, -1)}}


def _lengths_of_paths(got: Any, case: Case) -> dict[str, Any]:
    paths = list(got.values() if isinstance(got, Mapping) else got)
    graph, lengths = case["graph"], {}
    for path in filter(None, paths):
        steps = list(pairwise(path))
        if not isinstance(path, list | tuple) or path[0] != case.get("start", next(iter(graph))):
            raise ValueError
        if all(w in graph[v] for v, w in steps):
            lengths[path[-1]] = sum(
                graph[v][w] if isinstance(graph[v], dict) else 1 for v, w in steps
            )
    return {"distance": lengths}


def _levels(got: Any, _case: Case) -> dict[str, Any]:
    levels = list(got.values() if isinstance(got, Mapping) else got)
    if not levels or not all(isinstance(level, list | Set) for level in levels):
        raise ValueError
    distance = {v: depth for depth, level in enumerate(levels) for v in level}
    return {"distance": distance, "order": [v for level in levels for v in level]}


def _pairs(got: Any, _case: Case) -> dict[str, Any]:
    if not (isinstance(got, list) and all(isinstance(pair, tuple) for pair in got)):
        raise ValueError
    return {"distance": dict(got)}


def _flagged(got: Any, case: Case) -> list[Any]:
    table = _by_node(got, case)
    if not _are_flags(table):
        raise ValueError
    return [v for v in table if table[v]]


def _path_or_words(got: Any, case: Case) -> Any:
    if not isinstance(got, str):
        return got
    return [case["start"]] if case["start"] == case["goal"] else None


DISTANCES = (
    Translation("a distance for each node", _distances_by_node),
    Translation("the parent of each node", _parents),
    Translation("a path to each node", _lengths_of_paths),
    Translation("the levels", _levels),
    Translation("pairs of a node and its distance", _pairs),
)
PARENTS = (DISTANCES[1],)
FLAGS = (
    Translation("a flag for each node", _flagged),
    Translation("a list, with [-1] for none", lambda got, _: [] if got == [-1] else list(got)),
)
NO_PATH_IN_WORDS = Translation("a path, or words for none", _path_or_words)
