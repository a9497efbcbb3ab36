"""The exam problems on directed graphs."""

from typing import Any

from graphgames.algorithms import depth_first
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.support.text import name
from graphgames.topics import graph_problems as on_graph
from graphgames.topics.depth_first.problem import counting, numbering
from graphgames.topics.problems import (
    Algorithm,
    Problem,
    Run,
    by_column,
    commas,
    in_order,
    table,
)

FINISHING = "The order in which the nodes finish"


def a_sort_that_restarts(topological_sort: Algorithm, rng: StableRandom) -> Problem | None:
    """A is not first, so the search must start again, and it goes three deep."""
    graph = grid_graph(rng, edges=11, directed=True, acyclic=True)
    parent = depth_first.dfs(adjacency(graph), "A").parent
    if [*parent.values()].count(None) not in (2, 3) or not any(map(parent.get, parent.values())):
        return None
    return pose_sort(Run(topological_sort, graph))


def pose_sort(run: Run) -> Problem:
    start = on_graph.start_of(run)
    return Problem(
        "Topological sort",
        f"Sort this graph topologically, by depth-first search from {name(start)}.",
        _rule(run),
        *on_graph.pictures(run),
        {FINISHING: commas(run.result[::-1]), "The topological order": commas(run.result)},
        *_times(run),
    )


def two_components_with_cycles(strong_components: Algorithm, rng: StableRandom) -> Problem | None:
    """And a third."""
    graph = grid_graph(rng, edges=13, directed=True)
    parts = strong_components(graph)
    if sum(len(part) > 1 for part in parts) < 2 or len(parts) < 3:
        return None
    return pose_components(Run(strong_components, graph))


def pose_components(run: Run) -> Problem:
    start, finishing = on_graph.start_of(run), {FINISHING: commas(run.story.placed)}
    sets = (f"{{{in_order(part)}}}" for part in run.result)
    return Problem(
        "Strong components",
        "Find the strong components. First search the whole graph depth-first, from "
        f"{name(start)}. Then search against the arrows, each time from the last finished node "
        "that has no component yet.",
        _rule(run),
        *on_graph.pictures(run),
        finishing | {"The strong components, as they are found": commas(sets)},
        *_times(run),
        typed={
            **by_column(*_times(run)),
            **finishing,
            "How many strong components there are": str(len(run.result)),
            "The nodes of the one that is found first": in_order(run.result[0]),
        },
    )


def _rule(run: Run) -> str:
    rule = on_graph.restart_rule(on_graph.graph_of(run), on_graph.start_of(run))
    return f"{rule} {counting(run.story.terms)}" if run.story.terms.has_one_clock else rule


def _times(run: Run) -> tuple[Any, Any]:
    has_times = run.story.terms.has_one_clock
    return table(on_graph.graph_of(run), **numbering(run)) if has_times else ((), {})
