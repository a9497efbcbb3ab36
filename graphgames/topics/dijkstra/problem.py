"""The exam problem on Dijkstra's algorithm."""

from graphgames.inputs.kinds import WeightedGraphs
from graphgames.inputs.random_inputs import Dice
from graphgames.player.animate import told
from graphgames.story.stills import graph_scene
from graphgames.worksheets.problem import Algorithm, Problem, commas, table


def two_labels_lowered(dijkstra: Algorithm, dice: Dice) -> Problem | None:
    """No two nodes are equally far, so the order is settled."""
    graph = WeightedGraphs().random(dice, {})
    found = dijkstra(graph, "A")
    if len(set(found.distance.values())) < len(graph):
        return None
    story = told(dijkstra, graph, "A")
    if len(story.lowered) < 2:
        return None
    lowered = (f"{v} from {old} to {new}" for v, old, new in story.lowered)
    parents = {v: parent or "–" for v, parent in found.parent.items()}
    return Problem(
        "Dijkstra's algorithm",
        "Find the cheapest path from A to every node, and mark the edges of those paths.",
        "Try each node's neighbours in alphabetical order. Change a label only for a lower one.",
        graph_scene(graph),
        story.scene,
        {
            "The order in which the nodes are settled": commas(found.order),
            "Each lowering of a finite label, as it happens": commas(lowered),
        },
        *table(graph, distance=found.distance, parent=parents),
        room=30,
    )
