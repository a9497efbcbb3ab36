"""Pictures of games and of their solutions, with no run on them."""

import graphlib
from math import inf
from typing import Any

from graphgames.algorithms.game_graphs import Moves, State, state_graph
from graphgames.animation.drawing.scene import LegendEntry, Scene
from graphgames.animation.drawing.state_diagram import MAX_BOLD_EDGES
from graphgames.animation.story.game_views import (
    STATE_LEGEND,
    ConnectFourView,
    GameTreeView,
    GameView,
    SidedView,
    StateGraphView,
    TreeView,
    fits,
    start_verdict,
    view_of,
)
from graphgames.animation.story.steps import StepLog
from graphgames.games.game_tree import GameTree
from graphgames.games.match import LISTING_SHARE
from graphgames.games.referee import Referee, TooBigError
from graphgames.games.sided import Sided
from graphgames.games.solving import Solution, StateLister, axes_of
from graphgames.support.text import count, sentence

LARGEST_TREE, MAX_NODES_AT_TOP = 100, 40
REPEAT = LegendEntry("bud", "repeat", "repeats a state above it")


def game_scene(game: object) -> Scene:
    """Draw the game tree beside the state graph, or as much of them as a picture holds."""
    if isinstance(game, GameTree) and game._levels:
        return _max_min_scene(SidedView(Sided(game, None, None)))
    rules, view, log = Referee(game), view_of(game), StepLog()
    if isinstance(view, ConnectFourView):
        view.put(log, rules.start, rules.start)
        side, is_over = view.sides(rules.start)[0], rules.score(rules.start) is not None
        now = "The game is over." if is_over else f"{sentence(view.player(side))} is to move."
        log.add_step(now, light=view.winning(log, rules.start))
        return log.scene("game", [view.board(is_small=False)])
    try:
        graph = state_graph(StateLister(game, share=LISTING_SHARE))
    except TooBigError:
        return _top_of_the_tree(view, rules, "This game has too many states to count quickly.")
    size = tree_size(graph)
    edges = sum(len(set(exits.values())) for exits in graph.values())
    tree = "is endless, since play can repeat" if size is None else f"has {size:,} nodes"
    has = f"The graph has {count(len(graph), 'state')} and {count(edges, 'edge')}."
    if isinstance(view, TreeView):
        return _top_of_the_tree(
            view, rules, f"The tree {tree}. Each leaf is the score for red, who starts."
        )
    if not fits(graph):
        return _top_of_the_tree(view, rules, f"The tree {tree}. {has}", size is None)
    states = StateGraphView(log, graph, axes_of(game)).follow_the_pointer()
    for state in graph:
        states.node(state).mark("plain")
    if len(states.edges) <= MAX_BOLD_EDGES:
        for edge in states.edges:
            states.edge(*edge).mark("plain")
    if nodes := view.unfold(rules, inf, LARGEST_TREE):
        panels = [GameTreeView(log, view, nodes).panel(), states.panel(share=0.5)]
        words, pointing = f"The tree {tree}. {has}", "Point at a state to find it in both."
    elif size is None:
        nodes, cut = _first_levels(view, rules, LARGEST_TREE, True)
        panels = [GameTreeView(log, view, nodes).panel(True), states.panel(share=0.5)]
        words, pointing = f"The tree {tree}, so each branch stops at a repeat.{cut} {has}", ""
    else:
        panels = [states.panel()]
        words, pointing = f"The tree {tree}, so it is not drawn. {has}", ""
    light = []
    if panels[-1].hidden:
        light = [states.node(rules.start), states.exits(rules.start)]
        pointing = "Only one state's moves are drawn: point at another to see its own."
    log.add_step(f"{words} {pointing}".strip(), light=light)
    return log.scene("game", panels, [REPEAT])


def position_scene(view: GameView, state: State) -> Scene | None:
    """Draw the board in this state, or return None if the game has no board."""
    if not (board := view.board(is_small=False)):
        return None
    log = StepLog()
    view.put(log, state, state)
    log.add_step("The position.")
    return log.scene("game", [board])


def _max_min_scene(view: SidedView) -> Scene:
    if whole := view.still(inf, LARGEST_TREE):
        return whole
    depth = max(d for d in range(8) if view.unfold(d, MAX_NODES_AT_TOP))
    top = view.still(depth, MAX_NODES_AT_TOP)
    assert top
    top.steps[0].reason = f"The tree is big, so only its first {count(depth + 1, 'level')} fit."
    return top


def _top_of_the_tree(
    view: GameView, rules: Referee, caption: str, has_repeats: bool = False
) -> Scene:
    log, (nodes, cut) = StepLog(), _first_levels(view, rules, 0, has_repeats)
    panel = GameTreeView(log, view, nodes).panel(has_repeats)
    log.add_step(caption + cut)
    return log.scene("game", [panel], [REPEAT])


def _first_levels(
    view: GameView, rules: Referee, most_if_whole: int, has_repeats: bool
) -> tuple[list[Any], str]:
    """Return as many levels as fit, and a sentence that says so if that is not all."""
    if most_if_whole and (whole := view.unfold(rules, inf, most_if_whole, has_repeats)):
        return whole, ""
    depth, nodes = 0, view.unfold(rules, 0, 1) or []
    while depth < 8:
        more = view.unfold(rules, depth + 1, MAX_NODES_AT_TOP, has_repeats)
        if not more or more == nodes:
            break
        depth, nodes = depth + 1, more
    if view.unfold(rules, depth + 1, len(nodes), has_repeats):
        return nodes, ""
    levels = f"first {depth + 1} levels are" if depth else "root is"
    return nodes, f" Only its {levels} drawn."


def tree_size(graph: Moves) -> int | None:
    """Count the game tree's nodes without making it. Return None if it is endless."""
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
    states = StateGraphView(log := StepLog(), solution._graph, solution._axes)
    states.follow_the_pointer().reveal(solution)
    panel, words = states.panel(), "A winning move leads to a losing state."
    if panel.hidden:
        words = "Only the winning moves are drawn, each to a losing state."
    log.add_step(f"{words} Point at a state to see its moves.", start_verdict(solution))
    return log.scene("solution", [panel], STATE_LEGEND)
