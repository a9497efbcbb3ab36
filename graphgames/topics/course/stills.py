"""Stills: the losing starts of Nim, its piles in binary, and a question about ancestors."""

from collections.abc import Sequence

from graphgames.algorithms import Node
from graphgames.animation.drawing.geometry import Body
from graphgames.animation.drawing.graph_panel import Diagram
from graphgames.animation.drawing.scene import Meaning, Scene, Step
from graphgames.animation.player.movie import Movie, Still
from graphgames.animation.recording.recorder import Outcome
from graphgames.animation.story.step_log import StepLog, keys
from graphgames.animation.story.topic import story_of
from graphgames.animation.story.views.game import SIDES, view_of
from graphgames.animation.story.views.game_table import Piles
from graphgames.animation.story.views.grid import GridView
from graphgames.animation.story.views.state_graph import StateGraphView
from graphgames.games.fibonacci_nim import FibonacciNim
from graphgames.games.match import Turn
from graphgames.games.nim import Nim
from graphgames.support.errors import whole
from graphgames.support.text import count, listed, name, sentence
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
    """Mark each number of matches from 2 up by whether the first player wins with it."""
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


def binary_piles(*, a: int = 3, b: int = 4, c: int = 5) -> Still:
    """Show three piles of Nim in binary, their XOR, and a move that makes it 0."""
    piles = [whole(pile, "A pile", 0, 255) for pile in (a, b, c)]
    total = piles[0] ^ piles[1] ^ piles[2]
    powers = [2**i for i in reversed(range(max(4, max(piles).bit_length())))]
    bits = [[int(bool(n & power)) for power in powers] for n in (*piles, total)]
    rows = [*(f"a pile of {pile}" for pile in piles), f"XOR: {total}"]
    grid = GridView(log := StepLog(), rows, [*map(str, powers)], bits)
    odd = [column for column, bit in enumerate(bits[-1]) if bit]
    for column in odd:
        grid.cell(3, column).mark("chosen")
    if odd:
        row = next(row for row, pile in enumerate(piles) if pile ^ total < pile)
        log.add_step(
            f"The XOR is {total}. The pile of {piles[row]} has a 1 in the leftmost odd column, so "
            "flipping its bits in the odd columns makes it smaller.",
            f"Leave {piles[row] ^ total} there, and win.",
            [grid.cell(row, column) for column in odd],
        )
    else:
        reason = "Every column has an even number of 1s, and any move would spoil that:"
        log.add_step(reason, "the player to move loses.")
    legend = [Meaning("cell", "chosen", "an odd column")]
    return Still([log.scene("binary_piles", [grid.panel("Piles in binary")], legend)])


def is_ancestor(tree: object, v: Node, w: Node) -> Still:
    """Show the numbered tree, and the two comparisons that say whether v is above w."""
    story = story_of(ancestor_test, tree)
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


def sample_game(coins: int, moves: Sequence[int]) -> Movie:
    """Play through a game of the lecture's Nim, with a step for each move."""
    game, log = Nim(whole(coins, "coins", 1)), StepLog()
    table, turns, state = Piles(view_of(game), log), [], game.start
    log.add_step(f"The pile has {count(coins, 'coin')}, and red starts.")
    for number, move in enumerate(moves):
        turns.append(Turn(state, move, state := game.after(state, move)))
        table.lay(turns, state, [])
        side = SIDES[number % 2]
        verdict = f"That was the last coin, so {side} loses." if state == 0 else ""
        reason = f"{sentence(side)} takes {move}, which leaves {state}."
        log.add_step(reason, verdict, table.trace(turns[-1]))
    scene = Scene("sample_game", [table.panel(False, is_alone=True)], log.steps)
    return Movie([scene], [Outcome(state)])
