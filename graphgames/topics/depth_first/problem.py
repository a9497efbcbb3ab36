"""The exam problem on depth-first search."""

from graphgames.algorithms import Node
from graphgames.animation.story.terms import Terms
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.text import name
from graphgames.topics import graph_problems as on_graph
from graphgames.topics.problems import Algorithm, Problem, Run, by_column, table


def a_search_that_backs_up(dfs: Algorithm, rng: StableRandom) -> Problem | None:
    graph = on_graph.graph_where_searches_differ(rng)
    return None if graph is None else pose(Run(dfs, graph))


def pose(run: Run) -> Problem:
    graph, found, terms = on_graph.graph_of(run), run.result, run.story.terms
    asks, rows = on_graph.dashed_edges(run), numbering(run)
    typed = by_column(*table(graph, **rows, parent=found.parent))
    if terms.dashed != "dashed":
        asks = {
            f"The {kind} edges": on_graph.edge_list(
                (edge for edge in found.kinds if found.kinds[edge] == kind), graph.directed
            )
            for kind in (("back", "forward", "cross") if graph.directed else ("back",))
        }
        typed |= asks if graph.directed else {}
    return Problem(
        "Depth-first search",
        f"Search this graph depth-first from {name(run.case['start'])}, and draw the tree."
        + on_graph.until_the_goal(run, terms.marked),
        f"{on_graph.forest_rule(graph, found.parent)} {counting(terms)}",
        *on_graph.pictures(run),
        asks,
        *table(graph, **rows),
        room=75,
        facts=on_graph.ends(run),
        typed=typed,  # the parents say which edges are dashed, and are easier to type
    )


def numbering(run: Run) -> dict[str, dict[Node, int]]:
    """The rows of a table, from the story of a depth-first walk."""
    terms, times = run.story.terms, run.story.times
    rows = {terms.prenum: {v: times[v][0] for v in times}}
    if terms.has_one_clock:
        rows["f"] = {v: times[v][1] for v in times if times[v][1:]}
    return rows


def counting(terms: Terms) -> str:
    if terms.has_one_clock:
        return "One clock, from 1, gives the discovery times d and the finish times f."
    return f"Count {terms.prenum} from {terms.first_number}."
