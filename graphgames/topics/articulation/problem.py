"""The exam problems on highest labels."""

from graphgames.algorithms import articulation, depth_first
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.support.text import name, sentence
from graphgames.topics import graph_problems as on_graph
from graphgames.topics.depth_first.problem import counting, numbering
from graphgames.topics.problems import Algorithm, Problem, Run, in_order, posed, table


def a_bridge_and_a_tie(algorithm: Algorithm, rng: StableRandom) -> Problem | None:
    """Some node other than the root cuts off a cycle."""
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
    return posed(Run(algorithm, graph))


def pose_labels(run: Run) -> Problem:
    return _problem("Highest labels", run, {})


def pose_points(run: Run) -> Problem:
    return _problem("Articulation points", run, {"The articulation points": in_order(run.result)})


def pose_bridges(run: Run) -> Problem:
    return _problem("Bridges", run, {"The bridges": on_graph.edge_list(run.result)})


def _problem(title: str, run: Run, asks: dict[str, str]) -> Problem:
    graph, start = on_graph.graph_of(run), on_graph.start_of(run)
    story, terms = run.story, run.story.terms
    highest = {v: story.number(prenum) for v, prenum in story.highest.items()}
    return Problem(
        title.replace("Highest", sentence(terms.highest)),
        f"Search depth-first from {name(start)}, draw the tree with its {terms.dashed} edges, and "
        f"fill in the table. A node's {terms.highest} is the least {terms.prenum} that it reaches "
        f"by going down the tree, and then up at most one {terms.dashed} edge.",
        f"{on_graph.forest_rule(graph, story.graph.parent)} {counting(terms)}",
        *on_graph.pictures(run),
        asks,
        *table(graph, **numbering(run), **{terms.highest: highest}),
        room=75,
        facts=on_graph.ends(run),
    )
