"""The exam problems on breadth-first search."""

import networkx as nx

from graphgames.algorithms import breadth_first
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.support.text import name
from graphgames.topics.graph_problems import (
    dashed_edges,
    graph_of,
    graph_problem,
    graph_where_searches_differ,
    neighbours_rule,
    path_text,
    until_the_goal,
)
from graphgames.topics.problems import Algorithm, Problem, Run, by_column, commas, table

ORDER = "The order in which the nodes are marked"
FIRST = "The start is marked first."


def four_levels(bfs: Algorithm, rng: StableRandom) -> Problem | None:
    graph = graph_where_searches_differ(rng)
    return None if graph is None else pose_search(Run(bfs, graph))


def pose_search(run: Run) -> Problem:
    graph, found = graph_of(run), run.result
    terms = run.story.terms
    rows = {terms.distance: found.distance} | ({terms.parent: found.parent} if terms.parent else {})
    return graph_problem(
        run,
        "Breadth-first search",
        f"Search this graph breadth-first from {name(run.case['start'])}, and draw the tree."
        + until_the_goal(run, "marked"),
        f"{neighbours_rule(graph)} {FIRST}",
        {ORDER: commas(found.order), **dashed_edges(run)},
        rows,
        room=75,
        typed={
            **by_column(*table(graph, **rows | {terms.parent or "parent": found.parent})),
            ORDER: commas(found.order),
        },
    )


def a_path_that_going_deep_misses(shortest_path: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a path of three edges or more, which DFS would not find."""
    graph = grid_graph(rng, edges=12)
    start, goal = rng.pick([*graph], 2)
    path = shortest_path(graph, start, goal)
    if len(path) < 4 or nx.dfs_predecessors(graph, start)[goal] == path[-2]:
        return None
    return pose_path(Run(shortest_path, graph, start, goal))


def pose_path(run: Run) -> Problem:
    start, goal = name(run.case["start"]), name(run.case["goal"])
    return graph_problem(
        run,
        "A shortest path",
        f"Search breadth-first from {start}, and stop as soon as {goal} is marked.",
        f"{neighbours_rule(graph_of(run))} {FIRST}",
        {
            ORDER: commas(breadth_first.bfs_to_goal(**run.case).order),
            f"The path in the tree from {start} to {goal}": path_text(run.result),
        },
    )
