"""The exam problems on highest labels."""

from graphgames.algorithms import articulation, depth_first
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.support.text import name, sentence
from graphgames.topics.depth_first.problem import counting, numbering
from graphgames.topics.graph_problems import (
    edge_list,
    first_node,
    forest_rule,
    graph_of,
    graph_problem,
)
from graphgames.topics.problems import Algorithm, Problem, Run, members, pose_run


def a_bridge_and_a_tie(algorithm: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a graph with a bridge, in which a node other than the root cuts off a cycle."""
    graph = grid_graph(rng, edges=11)
    neighbours = adjacency(graph)
    search = depth_first.dfs(neighbours, "A")
    highest = articulation.highest_labels(neighbours, "A")
    has_a_tie = any(
        v not in (None, "A") and highest[child] == search.prenum[v]
        for child, v in search.parent.items()
    )
    if not has_a_tie or not articulation.bridges(neighbours):
        return None
    return pose_run(Run(algorithm, graph))


def pose_labels(run: Run) -> Problem:
    return _highest_problem("Highest labels", run, {})


def pose_points(run: Run) -> Problem:
    return _highest_problem(
        "Articulation points", run, {"The articulation points": members(run.result)}
    )


def pose_bridges(run: Run) -> Problem:
    return _highest_problem("Bridges", run, {"The bridges": edge_list(run.result)})


def _highest_problem(title: str, run: Run, asks: dict[str, str]) -> Problem:
    story, terms = run.story, run.story.terms
    highest = {v: story.number(prenum) for v, prenum in story.highest.items()}
    return graph_problem(
        run,
        title.replace("Highest", sentence(terms.highest)),
        f"Search depth-first from {name(first_node(run))}, draw the tree with its {terms.dashed} "
        f"edges, and fill in the table. A node's {terms.highest} is the least {terms.prenum} that "
        f"it reaches by going down the tree, and then up at most one {terms.dashed} edge.",
        f"{forest_rule(graph_of(run), story.graph.parent)} {counting(terms)}",
        asks,
        rows={**numbering(run), terms.highest: highest},
        room=75,
    )
