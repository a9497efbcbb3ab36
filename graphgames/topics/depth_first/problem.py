"""The exam problem on depth-first search."""

from graphgames.algorithms import Node
from graphgames.animation.story.terms import Terms
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.text import name
from graphgames.topics.graph_problems import (
    dashed_edges,
    edge_list,
    forest_rule,
    graph_of,
    graph_problem,
    graph_where_searches_differ,
    until_the_goal,
)
from graphgames.topics.problems import Algorithm, Problem, Run, by_column, table


def a_search_that_backs_up(dfs: Algorithm, rng: StableRandom) -> Problem | None:
    graph = graph_where_searches_differ(rng)
    return None if graph is None else pose(Run(dfs, graph))


def pose(run: Run) -> Problem:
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
