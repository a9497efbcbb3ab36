"""The exam problems on directed graphs."""

from graphgames.algorithms import depth_first
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.random_inputs import Dice, grid_graph
from graphgames.player.animate import told
from graphgames.story.stills import graph_scene
from graphgames.worksheets.graph_problems import RESTARTS, on_graph
from graphgames.worksheets.problem import Algorithm, Problem, commas

FINISHING = "The order in which the nodes finish"


def a_sort_that_restarts(topological_sort: Algorithm, dice: Dice) -> Problem | None:
    """A is not first, so the search must start again, and it goes three deep."""
    graph = grid_graph(dice, edges=11, directed=True, acyclic=True)
    order, parent = topological_sort(graph), depth_first.dfs(adjacency(graph), "A", None).parent
    if [*parent.values()].count(None) not in (2, 3) or not any(map(parent.get, parent.values())):
        return None
    return Problem(
        "Topological sort",
        "Sort this graph topologically, by depth-first search from A.",
        RESTARTS,
        *on_graph(topological_sort, graph),
        {FINISHING: commas(order[::-1]), "The topological order": commas(order)},
    )


def two_components_with_cycles(strong_components: Algorithm, dice: Dice) -> Problem | None:
    """And a third."""
    graph = grid_graph(dice, edges=13, directed=True)
    parts = strong_components(graph)
    if sum(len(part) > 1 for part in parts) < 2 or len(parts) < 3:
        return None
    story, sets = told(strong_components, graph), (f"{{{commas(sorted(p))}}}" for p in parts)
    return Problem(
        "Strong components",
        "Find the strong components. First search the whole graph depth-first, from A. Then search "
        "against the arrows, each time from the last finished node that has no component yet.",
        RESTARTS,
        graph_scene(graph),
        story.scene,
        {FINISHING: commas(story.placed), "The strong components, as they are found": commas(sets)},
    )
