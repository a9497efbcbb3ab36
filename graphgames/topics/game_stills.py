"""Pictures of a game, and of a solved one."""

import graphlib
from dataclasses import replace
from math import inf
from typing import Any

from graphgames.algorithms.game_graphs import Moves, State, state_graph
from graphgames.drawing.layered import MOST_BOLD_EDGES
from graphgames.drawing.scene import Panel, Scene
from graphgames.drawing.tree_panel import whole
from graphgames.games.analyst import LISTING_SHARE
from graphgames.games.enumerate_states import Lister
from graphgames.games.referee import Referee, TooBigError
from graphgames.games.solution import Solution
from graphgames.support.text import count, sentence
from graphgames.topics.board import Board
from graphgames.topics.game_graphs import LEGEND, StatePicture, fits, start_verdict
from graphgames.topics.game_view import ConnectFourView, GameView, TreeView, view_of

LARGEST_TREE, MOST_NODES_AT_TOP = 100, 40


def game_scene(game: object) -> Scene:
    """The game tree beside the state graph, or as much of them as a picture holds."""
    rules, view, board = Referee(game), view_of(game), Board()
    if isinstance(view, ConnectFourView):
        view.put(board, rules.start, rules.start)
        side, is_over = view.sides(rules.start)[0], rules.score(rules.start) is not None
        now = "The game is over." if is_over else f"{sentence(view.player(side))} is to move."
        board.add_step(now, lit=view.winning(rules.start))
        return Scene("game", [view.board(is_small=False)], board.steps)
    try:
        graph = state_graph(Lister(game, share=LISTING_SHARE))
    except TooBigError:
        return _top(view, rules, "This game has too many states to count quickly.")
    size = tree_size(graph)
    edges = sum(len(set(exits.values())) for exits in graph.values())
    tree = "is endless, since play can repeat" if size is None else f"has {size:,} nodes"
    has = f"The graph has {count(len(graph), 'state')} and {count(edges, 'edge')}."
    if isinstance(view, TreeView):
        return _top(view, rules, f"The tree {tree}. Each leaf is the score for red, who starts.")
    if not fits(graph):
        return _top(view, rules, f"The tree {tree}. {has}")
    picture = StatePicture(board, graph)
    for state in graph:
        board.set(("node", state), "plain")
    for edge in picture.edges if len(picture.edges) <= MOST_BOLD_EDGES else ():
        board.set(("edge", *edge), "plain")
    if nodes := view.unfold(rules, inf, LARGEST_TREE):
        panels = [tree_panel(view, nodes, board), picture.diagram(330).panel("State graph")]
        board.add_step(f"The tree {tree}. {has} Point at a state to find it in both.")
    else:
        panels = [picture.diagram(900).panel("State graph")]
        board.add_step(f"The tree {tree}, so it is not drawn. {has}")
    return Scene("game", panels, board.steps, hovers=picture.hovers)


def _top(view: GameView, rules: Referee, caption: str) -> Scene:
    """As many levels of the tree as fit."""
    board, depth, nodes = Board(), 0, view.unfold(rules, 0, 1)
    while (
        depth < 8 and (more := view.unfold(rules, depth + 1, MOST_NODES_AT_TOP)) and more != nodes
    ):
        depth, nodes = depth + 1, more
    assert nodes
    panel = tree_panel(view, nodes, board)
    if view.unfold(rules, depth + 1, len(nodes)) is None:
        caption += f" Only its first {count(depth + 1, 'level is', 'levels are')} drawn."
    board.add_step(caption.replace("first 1 level", "root"))
    return Scene("game", [panel], board.steps)


def tree_panel(view: GameView, nodes: list[tuple[Any, Any, State]], board: Board) -> Panel:
    """A state's buds share their key, so that they light up together."""
    notes = [board.state.get(("note", node[2]), "") for node in nodes]
    buds = [
        view.bud(*n)._replace(tag=n[2], note=note) for n, note in zip(nodes, notes, strict=True)
    ]
    for bud in buds:
        board.set(("bud", bud.tag), "plain")
    return replace(whole("Game tree", buds, {}, view.bands(nodes[0][2])), least_scale=0.45)


def tree_size(graph: Moves) -> int | None:
    """How many nodes the game tree has, without making it. None if it has no end."""
    sizes: dict[State, int] = {}
    try:
        for state in graphlib.TopologicalSorter(
            {s: moves.values() for s, moves in graph.items()}
        ).static_order():
            sizes[state] = 1 + sum(sizes[later] for later in graph[state].values())
    except graphlib.CycleError:
        return None
    return sizes[next(iter(graph))]


def solution_scene(solution: Solution) -> Scene:
    picture = StatePicture(Board(), solution._graph)
    picture.reveal(solution)
    picture.board.add_step(
        "A winning move leads to a losing state. Point at a state to see its moves.",
        start_verdict(solution),
    )
    panels, legend = [picture.diagram(900).panel("State graph")], picture.board.used(LEGEND)
    return Scene("solution", panels, picture.board.steps, legend, hovers=picture.hovers)
