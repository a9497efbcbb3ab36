"""The notebooks' own stills, and their pictures to click on."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import Any

import networkx as nx

from graphgames.algorithms import Node
from graphgames.animation.drawing.geometry import Body
from graphgames.animation.drawing.graph_panel import Diagram
from graphgames.animation.drawing.scene import Key, LegendEntry, Outline, Scene, Step
from graphgames.animation.player.movie import Movie, Still
from graphgames.animation.recording.recorder import Outcome
from graphgames.animation.story.game_play import PilesArea
from graphgames.animation.story.game_views import SIDES, StateGraphView, view_of
from graphgames.animation.story.steps import StepLog, keys
from graphgames.animation.story.topic import story_of
from graphgames.animation.story.views import GraphView, GridView
from graphgames.animation.widgets.live import Keeper, LiveWidget
from graphgames.games.match import Turn
from graphgames.games.nim import FibonacciNim, Nim
from graphgames.inputs.adjacency import adjacency, undirected
from graphgames.support.errors import InputError, whole
from graphgames.support.text import count, listed, name, row, sentence
from graphgames.topics.articulation import highest_labels
from graphgames.topics.game_graphs import solve
from graphgames.topics.queens import BoardView, attacks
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
        LegendEntry("node", "win", "the first player wins"),
        LegendEntry("square", "*", "the first player loses"),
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
            f"Take {piles[row] - (piles[row] ^ total)} from it, and win.",
            [grid.cell(row, column) for column in odd],
        )
    else:
        reason = "Every column has an even number of 1s, and any move would spoil that:"
        log.add_step(reason, "the player to move loses.")
    legend = [LegendEntry("cell", "chosen", "an odd column")]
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
    table, turns, state = PilesArea(view_of(game), log), [], game.start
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


MAX_NODES_TO_CLICK = 300  # every node has a step, and a step may light the whole graph
TINTS = 4


def remove_a_node(graph: object) -> Movie:
    """Click a node to remove it, and see the pieces that are left."""
    _check_size(graph, "remove_a_node")
    view = GraphView(log := StepLog(), adjacency(graph)).mark_all_plain()
    whole: nx.Graph[Node] = nx.empty_graph(view.graph)
    whole.add_edges_from(view.edges)
    before = len(_show_without(view, whole, None))
    log.add_step(f"The graph is in {count(before, 'piece')}. Click a node to remove it.")
    points = set()
    for v in whole:
        pieces = _show_without(view, whole, v)
        named = " | ".join(row(piece) for piece in pieces[:3]) + (" | …" if pieces[3:] else "")
        left = f"Without {name(v)} the graph is in {count(len(pieces), 'piece')}"
        if len(pieces) > before:
            points.add(v)
            verdict = f"{name(v)} is an articulation point."
            log.add_step(f"{left} ({named}), up from {before}:", verdict)
        else:
            verdict = f"{name(v)} is not an articulation point."
            log.add_step(f"{left}, no more than before:", verdict)
    diagram = view.diagram()
    panel = diagram.panel("Graph")
    panel.shows, panel.box = "graph", panel.box.grown(6)  # with room for the tints
    curves, bodies = diagram.curves.items(), diagram.bodies.items()
    panel.back[:0] = [
        *(Outline("causeway", curve.outline(), ("causeway", *e), True) for e, curve in curves),
        *(Outline("island", body.outline(), ("island", v), True) for v, body in bodies),
    ]
    legend = [
        LegendEntry("island", "0", "a connected piece"),
        LegendEntry("node", "removed", "removed"),
    ]
    scene = Scene("remove_a_node", [panel], log.steps, log.used(legend), cover=0)
    scene.links = {view.node(v).key: step for step, v in enumerate(whole, 1)}
    return Movie([scene], [Outcome(points)])


def _show_without(view: GraphView, whole: "nx.Graph[Node]", gone: Node) -> list[list[Node]]:
    """Tint each piece that is left without a node, and return the pieces."""
    rest = whole.subgraph(v for v in whole if v != gone)
    piece_of = {v: id(piece) for piece in list(nx.connected_components(rest)) for v in piece}
    pieces: dict[int, list[Node]] = {}
    for v in whole:
        if v != gone:
            pieces.setdefault(piece_of[v], []).append(v)
    tint = {v: str(i % TINTS) for i, piece in enumerate(pieces.values()) for v in piece}
    for v in whole:
        view.node(v).mark("removed" if v == gone else "plain")
        view.log.set(("island", v), tint.get(v, ""))
    for v, w in view.edges:
        view.edge(v, w).mark("removed" if gone in (v, w) else "plain")
        view.log.set(("causeway", v, w), "" if gone in (v, w) else tint[v])
    return list(pieces.values())


def explain_highest(graph: object, start: Node = None) -> Movie:
    """Draw the finished tree. Click a node to see the path that gives its highest."""
    _check_size(graph, "explain_highest")
    story, log = story_of(highest_labels, graph, start), StepLog()
    for key, value in story.log.state.items():
        log.set(key, value)
    log.add_step(
        "Beside each node, prenum is upright and highest is in italics. Click a node to see why."
    )
    for v in story.graph.parent:
        reason, light = story.explain(v)
        log.links[story.graph.node(v).key] = len(log.steps)
        log.add_step(reason, light=light)
    legend = [meaning for meaning in story.scene.legend if meaning.kind != "node"]
    scene = Scene(
        "explain_highest", story.scene.panels, log.steps, legend, links=log.links, cover=0
    )
    scene.panels[-1].hint = ""
    return Movie([scene], [story.outcome])


def _check_size(graph: object, function: str) -> None:
    size = len(undirected(adjacency(graph), function))
    if size > MAX_NODES_TO_CLICK:
        raise InputError(
            f"{function} draws at most {MAX_NODES_TO_CLICK} nodes, but this graph has {size:,}. "
            "Use gg.animate(gg.articulation_points, graph) instead."
        )


def queens_board(n: int = 8) -> LiveWidget:
    """Click a square to put a queen there, or to take her off."""
    return _QueensBoard(whole(n, "n", 1, 12))


class _QueensBoard(LiveWidget):
    takes_late_clicks = True

    def __init__(self, n: int) -> None:
        self._n, self._panel = n, BoardView(StepLog(), n).panel(by_hand=True)
        self._squares = list(product(range(n), repeat=2))
        self._queens: set[Any] = set()
        super().__init__([self._button("Clear the board", lambda: self._draw(set()))])
        self._keeper = Keeper(
            self._screen, f"queens_board {n}", [], lambda kept: self._draw({*map(tuple, kept)})
        )
        self._footer.children = [self._keeper.button, self._keeper.menu]
        self._draw(set())

    def _recalled(self, record: str) -> None:
        self._keeper.recall(record)

    def _clicked(self, key: Key) -> None:
        self._draw(self._queens ^ {key[1:]})

    def _draw(self, queens: set[Any]) -> None:
        self._queens = queens
        self._keeper.note(sorted(queens) or None)
        clashes = [(a, b) for a, b in combinations(sorted(queens), 2) if attacks(a, b)]
        angry = {queen for pair in clashes for queen in pair}
        safe = [
            s for s in self._squares if s not in queens and not any(attacks(q, s) for q in queens)
        ]
        reason = f"{len(queens)} of {count(self._n, 'queen')} placed."
        if len(queens) > self._n:
            reason = f"{len(queens)} queens is more than {self._n}."
        invitation = "Click a queen to take her off."
        if clashes:
            who = "Two queens" if len(clashes) == 1 else f"{len(clashes)} pairs"
            verdict = f"{who} attack each other."
        elif len(queens) == self._n:
            verdict, invitation = "None attacks another: that is a solution!", ""
        elif safe:
            reason = f"{reason} {count(len(safe), 'square is', 'squares are')} safe."
            verdict, invitation = "", "Click a square."
        else:
            verdict = "No square is safe, so you must backtrack."
        board = BoardView(log := StepLog(), self._n)
        for queen in sorted(queens):
            board.queen(*queen).mark("clash" if queen in angry else "on")
        log.add_step(reason, verdict, [board.attack(a, b) for a, b in clashes[:40]])
        scene = log.scene("queens_board", [self._panel], [LegendEntry("attacked", "", "attacked")])
        scene.keys = {
            board.square(r, c).key: (f"row {r}, column {c}", "") for r, c in self._squares
        }
        scene.actions = list(scene.keys)
        scene.invitation = invitation
        self._show(Still([scene]))
