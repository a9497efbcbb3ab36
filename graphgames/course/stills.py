"""Two stills: the losing starts of Nim, and one question about ancestors."""

from graphgames.algorithms import Node
from graphgames.drawing.geometry import Body
from graphgames.drawing.graph_panel import Diagram
from graphgames.drawing.scene import Meaning, Step
from graphgames.games.fibonacci_nim import FibonacciNim
from graphgames.player.animate import told
from graphgames.player.movie import Still
from graphgames.story.step_log import StepLog, keys
from graphgames.story.views.state_graph import StateGraphView
from graphgames.support.errors import whole
from graphgames.support.text import listed, name
from graphgames.topics.game_graphs import solve
from graphgames.topics.traversals import ancestor_test

IN_A_ROW = 18


class _AnyStart(FibonacciNim):
    """Nim with a move before the game that picks the heap, so every size is solved at once."""

    def __init__(self, largest: int) -> None:
        self.start = (-1, largest)

    def after(self, state: tuple[int, int], move: int) -> tuple[int, int]:
        return FibonacciNim(move).start if state == self.start else super().after(state, move)


def losing_starts(*, largest: int = 10) -> Still:
    """Each number of matches from 2 up, marked by whether the first player wins with it."""
    starts = range(2, whole(largest, "largest", 2, 150) + 1)
    solution = solve(_AnyStart(largest))
    states = StateGraphView(log := StepLog(), {})
    for n in starts:
        states.label(n, solution[n, n - 1])
    losing = [n for n in starts if solution[n, n - 1] == "lose"]
    log.add_step(
        f"With up to {largest} matches, the first player loses from", f"{listed(losing, 12)}."
    )
    bodies: dict[Node, Body] = {
        n: Body(complex(i % IN_A_ROW, i // IN_A_ROW) * 48) for i, n in enumerate(starts)
    }
    panel = Diagram(bodies, [], False).panel("Matches at the start")
    legend = [
        Meaning("node", "win", "the first player wins"),
        Meaning("square", "*", "the first player loses"),
    ]
    return Still([log.scene("losing_starts", [panel], legend)])


def is_ancestor(tree: object, v: Node, w: Node) -> Still:
    """The numbered tree and its bars, with the two comparisons that answer the question."""
    story = told(ancestor_test, tree)
    answer, still = story.outcome.result(v, w), story.scene.still(len(story.scene.steps) - 1)
    drawn = {node.name: story.tree.node(node) for node in story.tree.number}
    nodes = drawn[v], drawn[w]
    labels = [*(node.left for node in nodes), *(node.right for node in nodes)]
    pre_v, pre_w, post_v, post_w = (int(label.state) for label in labels)
    v, w = name(v), name(w)
    reason = (
        f"pre[{v}] = {pre_v} {'≤' if pre_v <= pre_w else '>'} pre[{w}] = {pre_w}, and "
        f"post[{v}] = {post_v} {'≥' if post_v >= post_w else '<'} post[{w}] = {post_w}:"
    )
    verdict = f"{v} {'is' if answer else 'is not'} an ancestor of {w}."
    still.steps = [Step(reason, verdict, still.steps[0].changes, keys([*nodes, *labels]))]
    still.title = "is_ancestor"
    still.legend = [meaning for meaning in still.legend if meaning.kind != "node"]
    return Still([still])
