"""Depth-first search: its exam problem and its declaration."""

from graphgames.algorithms import Node
from graphgames.algorithms import depth_first as plain
from graphgames.animation.story.terms import Terms
from graphgames.animation.story.topic import Exam, declare
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.kinds import search_inputs
from graphgames.inputs.kinds.graphs import DEEPEST_IMPLICIT_SEARCH
from graphgames.support.errors import InputError
from graphgames.support.text import name
from graphgames.topics.depth_first.forest import Forest
from graphgames.topics.depth_first.judge import DFS
from graphgames.topics.depth_first.story import DepthFirst
from graphgames.topics.problems import (
    Problem,
    Run,
    by_column,
    choose_search,
    dashed_edges,
    edge_list,
    forest_rule,
    graph_of,
    graph_problem,
    table,
    until_the_goal,
)
from graphgames.topics.state_searches import (
    DepthFirstOnStates,
    giving_moves,
    nodes_marked,
    search_variants,
)


def pose_search(run: Run) -> Problem:
    graph, found, terms = graph_of(run), run.result, run.story.terms
    asks, rows = dashed_edges(run), numbering(run)
    typed = by_column(*table(graph, **rows, parent=found.parent))
    if terms.dashed != "dashed":
        asks = {
            f"The {kind} edges": edge_list(
                (edge for edge in found.kinds if found.kinds[edge] == kind), graph.directed
            )
            for kind in (("back", "forward", "cross") if graph.directed else ("back",))
        }
        typed |= asks if graph.directed else {}
    return graph_problem(
        run,
        "Depth-first search",
        f"Search this graph depth-first from {name(run.case['start'])}, and draw the tree."
        + until_the_goal(run, terms.marked),
        f"{forest_rule(graph, found.parent)} {counting(terms)}",
        asks,
        rows,
        room=75,
        typed=typed,  # the parents say which edges are dashed, and are easier to type
    )


def numbering(run: Run) -> dict[str, dict[Node, int]]:
    """Return a table's rows for prenum, or for d and f, from a depth-first story."""
    terms, times = run.story.terms, run.story.times
    rows = {terms.prenum: {v: times[v][0] for v in times}}
    if terms.has_one_clock:
        rows["f"] = {v: times[v][1] for v in times if times[v][1:]}
    return rows


def counting(terms: Terms) -> str:
    if terms.has_one_clock:
        return "One clock, from 1, gives the discovery times d and the finish times f."
    return f"Count {terms.prenum} from {terms.first_number}."


@declare(
    plain.dfs,
    inputs=search_inputs(needs_a_goal=False),
    story=DepthFirst,
    judge=DFS,
    exam=Exam(choose_search, pose_search),
    variants=search_variants(plain.dfs, plain.dfs_to_goal, DepthFirst, DepthFirstOnStates),
    example='gg.graph("A-B A-C B-C C-D"), "A"',
    progress=nodes_marked,
)
@giving_moves
def dfs(graph: Adjacency, start: Node, goal: Node) -> Forest:
    """Search every component depth-first, beginning at `start` and stopping early at `goal`.

    The graph may also be a function that gives a node's neighbours, or a search problem, for which
    the result has `moves`. The goal may be a set of nodes or a test.

    >>> dfs({"A": ["B", "C"], "B": ["D"]}).order
    ['A', 'B', 'D', 'C']
    """
    if start is None:
        return Forest.of(plain.Forest([], {}, {}), graph, goal)
    try:
        found = plain.dfs(graph, start) if goal is None else plain.dfs_to_goal(graph, start, goal)
    except RecursionError:
        raise InputError(
            f"The search went over {DEEPEST_IMPLICIT_SEARCH:,} nodes deep, so the graph may be "
            "infinite. Give each node fewer neighbours, search breadth-first, or watch the search "
            "with gg.animate."
        ) from None
    return Forest.of(found, graph, goal)
