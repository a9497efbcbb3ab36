"""The exam problems on directed graphs."""

from graphgames.algorithms import Node, depth_first
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.support.text import name
from graphgames.topics.depth_first.problem import counting, numbering
from graphgames.topics.graph_problems import (
    first_node,
    graph_of,
    graph_problem,
    restart_rule,
)
from graphgames.topics.problems import (
    Algorithm,
    Problem,
    Run,
    by_column,
    commas,
    members,
    table,
)

FINISHING = "The order in which the nodes finish"


def a_sort_that_restarts(topological_sort: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a graph on which the search must start again, and goes three deep."""
    graph = grid_graph(rng, edges=11, directed=True, acyclic=True)
    parent = depth_first.dfs(adjacency(graph), "A").parent
    if [*parent.values()].count(None) not in (2, 3) or not any(map(parent.get, parent.values())):
        return None
    return pose_sort(Run(topological_sort, graph))


def pose_sort(run: Run) -> Problem:
    start = first_node(run)
    return graph_problem(
        run,
        "Topological sort",
        f"Sort this graph topologically, by depth-first search from {name(start)}.",
        _search_rule(run),
        {FINISHING: commas(run.result[::-1]), "The topological order": commas(run.result)},
        rows=_times(run),
        facts="",
    )


def two_components_with_cycles(strong_components: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a graph with three components or more, two of which have cycles."""
    graph = grid_graph(rng, edges=13, directed=True)
    parts = strong_components(graph)
    if sum(len(part) > 1 for part in parts) < 2 or len(parts) < 3:
        return None
    return pose_components(Run(strong_components, graph))


def pose_components(run: Run) -> Problem:
    start, finishing = first_node(run), {FINISHING: commas(run.story.placed)}
    sets = (f"{{{members(part)}}}" for part in run.result)
    return graph_problem(
        run,
        "Strong components",
        "Find the strong components. First search the whole graph depth-first, from "
        f"{name(start)}. Then search against the arrows, each time from the last finished node "
        "that has no component yet.",
        _search_rule(run),
        finishing | {"The strong components, as they are found": commas(sets)},
        rows=_times(run),
        facts="",
        typed={
            **by_column(*table(graph_of(run), **_times(run))),
            **finishing,
            "How many strong components there are": str(len(run.result)),
            "The nodes of the one that is found first": members(run.result[0]),
        },
    )


def _search_rule(run: Run) -> str:
    rule = restart_rule(graph_of(run), first_node(run))
    return f"{rule} {counting(run.story.terms)}" if run.story.terms.has_one_clock else rule


def _times(run: Run) -> dict[str, dict[Node, int]]:
    """Return the rows for d and f, if the book has them."""
    return numbering(run) if run.story.terms.has_one_clock else {}
