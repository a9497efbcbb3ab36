"""Pictures of a game, and of a solved one."""

import graphlib
from math import inf

from graphgames.algorithms.game_graphs import Moves, State, state_graph
from graphgames.drawing.layered import MOST_BOLD_EDGES
from graphgames.drawing.scene import Scene
from graphgames.games.analyst import LISTING_SHARE
from graphgames.games.enumerate_states import Lister
from graphgames.games.referee import Referee, TooBigError
from graphgames.games.solution import Solution
from graphgames.story.step_log import StepLog
from graphgames.story.views.game import ConnectFourView, GameView, TreeView, view_of
from graphgames.story.views.game_tree import GameTreeView
from graphgames.story.views.state_graph import LEGEND, StateGraphView, fits, start_verdict
from graphgames.support.text import count, sentence

LARGEST_TREE, MOST_NODES_AT_TOP = 100, 40


def game_scene(game: object) -> Scene:
    """The game tree beside the state graph, or as much of them as a picture holds."""
    rules, view, log = Referee(game), view_of(game), StepLog()
    if isinstance(view, ConnectFourView):
        view.put(log, rules.start, rules.start)
        side, is_over = view.sides(rules.start)[0], rules.score(rules.start) is not None
        now = "The game is over." if is_over else f"{sentence(view.player(side))} is to move."
        log.add_step(now, light=view.winning(log, rules.start))
        return log.scene("game", [view.board(is_small=False)])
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
    states = StateGraphView(log, graph).follow_the_pointer()
    for state in graph:
        states.node(state).mark("plain")
    if len(states.edges) <= MOST_BOLD_EDGES:
        for edge in states.edges:
            states.edge(*edge).mark("plain")
    if nodes := view.unfold(rules, inf, LARGEST_TREE):
        panels = [GameTreeView(log, view, nodes).panel(), states.panel(share=0.5)]
        log.add_step(f"The tree {tree}. {has} Point at a state to find it in both.")
    else:
        panels = [states.panel()]
        log.add_step(f"The tree {tree}, so it is not drawn. {has}")
    return log.scene("game", panels)


def _top(view: GameView, rules: Referee, caption: str) -> Scene:
    """As many levels of the tree as fit."""
    log, depth, nodes = StepLog(), 0, view.unfold(rules, 0, 1)
    while (
        depth < 8 and (more := view.unfold(rules, depth + 1, MOST_NODES_AT_TOP)) and more != nodes
    ):
        depth, nodes = depth + 1, more
    assert nodes
    panel = GameTreeView(log, view, nodes).panel()
    if view.unfold(rules, depth + 1, len(nodes)) is None:
        part = f"first {depth + 1} levels are" if depth else "root is"
        caption += f" Only its {part} drawn."
    log.add_step(caption)
    return log.scene("game", [panel])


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
    states = StateGraphView(log := StepLog(), solution._graph).follow_the_pointer()
    states.reveal(solution)
    log.add_step(
        "A winning move leads to a losing state. Point at a state to see its moves.",
        start_verdict(solution),
    )
    return log.scene("solution", [states.panel()], LEGEND)
