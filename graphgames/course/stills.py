"""Two stills: the losing starts of Nim, and one question about ancestors."""

from graphgames.algorithms import Node
from graphgames.checked import PLAIN
from graphgames.checked.games import solve
from graphgames.checked.trees import ancestor_test
from graphgames.drawing.geometry import Body
from graphgames.drawing.graph_panel import Diagram
from graphgames.drawing.scene import Key, Meaning, Scene, Step
from graphgames.games.fibonacci_nim import FibonacciNim
from graphgames.player.movie import Still
from graphgames.recording.recorder import Recorder
from graphgames.support.errors import whole
from graphgames.support.text import listed, name
from graphgames.topics.board import Board
from graphgames.topics.traversals import Ancestors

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
    board, losing = Board(), []
    for n in starts:
        if solution[n, n - 1] == "win":
            board.set(("node", n), "win")
        else:
            board.set(("square", n), "lose")
            losing.append(n)
    board.add_step(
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
    return Still([Scene("losing_starts", [panel], board.steps, board.used(legend))])


def is_ancestor(tree: object, v: Node, w: Node) -> Still:
    """The numbered tree and its bars, with the two comparisons that answer the question."""
    story = Ancestors(tree)
    scene, outcome = story.tell(
        "is_ancestor", Recorder(PLAIN[ancestor_test]), lambda: ancestor_test(tree)
    )
    answer, still = outcome.result(v, w), scene.still(len(scene.steps) - 1)
    number = {node.name: i for node, i in story.number.items()}
    i, j = number[v], number[w]
    pre_v, pre_w, post_v, post_w = (
        int(story.board.state[side, n]) for side in ("left", "right") for n in (i, j)
    )
    v, w = name(v), name(w)
    reason = (
        f"pre[{v}] = {pre_v} {'≤' if pre_v <= pre_w else '>'} pre[{w}] = {pre_w}, and "
        f"post[{v}] = {post_v} {'≥' if post_v >= post_w else '<'} post[{w}] = {post_w}:"
    )
    verdict = f"{v} {'is' if answer else 'is not'} an ancestor of {w}."
    lit: tuple[Key, ...] = tuple((kind, n) for kind in ("node", "left", "right") for n in (i, j))
    still.steps = [Step(reason, verdict, still.steps[0].changes, lit)]
    still.legend = [meaning for meaning in still.legend if meaning.kind != "node"]
    return Still([still])
