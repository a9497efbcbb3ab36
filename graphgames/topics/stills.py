"""Pictures of things that are not runs."""

import graphlib
from collections.abc import Sequence
from dataclasses import replace

from graphgames.algorithms.game_graphs import Moves, State
from graphgames.algorithms.queens import Columns
from graphgames.algorithms.traversals import Tree
from graphgames.checked.games import moves_of
from graphgames.drawing.layered import MOST_BOLD_EDGES, state_name, tree_diagram
from graphgames.drawing.problem_panels import gallery
from graphgames.drawing.scene import Scene, Step
from graphgames.drawing.tree_panel import Bud, whole
from graphgames.errors import InputError
from graphgames.games.solution import Solution
from graphgames.inputs.adjacency import adjacency
from graphgames.topics.game_graphs import LEGEND, StatePicture, start_verdict
from graphgames.topics.search_picture import SearchPicture, describe
from graphgames.topics.story import Board
from graphgames.topics.traversals import numbered
from graphgames.wording import count, name

LARGEST_GAME_TREE = 100
MOST_SQUARES = 40_000


def plain_graph(graph: object) -> SearchPicture:
    """A graph with no search on it, on a board of its own."""
    picture = SearchPicture(Board(), adjacency(graph))
    for v in picture.graph:
        picture.set_node(v, "plain")
    for v, w in picture.edges:
        picture.set_edge(v, w, "plain")
    return picture


def graph_scene(graph: object) -> Scene:
    picture = plain_graph(graph)
    repeats = getattr(graph, "number_of_edges", lambda: 0)() > len(picture.edges)
    picture.board.add_step(
        f"A graph with {describe(picture.graph)}." + " A repeated edge counts once." * repeats
    )
    return Scene("graph", [picture.graph_diagram().panel("Graph")], picture.board.steps)


def tree_scene(tree: Tree) -> Scene:
    board, number = Board(), numbered(tree)
    diagram = tree_diagram(tree, {})
    for key in [
        *(("node", i) for i in diagram.bodies),
        *(("edge", *edge) for edge in diagram.edges),
    ]:
        board.set(key, "plain")
    board.add_step(
        f"A binary tree with {count(len(number), 'node')}, and {name(tree.name)} at its root."
    )
    return Scene("tree", [diagram.panel("Tree")], board.steps)


def game_scene(game: object) -> Scene:
    """The game tree beside the state graph."""
    graph, board = moves_of(game), Board()
    picture, size = StatePicture(board, graph), tree_size(graph)
    for state in graph:
        board.set(("node", state), "plain")
        board.set(("bud", state), "plain")
    for edge in picture.edges if len(picture.edges) <= MOST_BOLD_EDGES else ():
        board.set(("edge", *edge), "plain")
    has = f"The graph has {count(len(graph), 'state')} and {count(len(picture.edges), 'edge')}."
    if size is None or size > LARGEST_GAME_TREE:
        why = "is endless, since play can repeat" if size is None else f"has {size:,} nodes"
        board.add_step(f"The tree {why}, so it is not drawn. Try a smaller game. {has}")
        return Scene(
            "game", [picture.diagram(900).panel("State graph")], board.steps, hovers=picture.hovers
        )
    start = next(iter(graph))
    buds = [Bud(None, state_name(start), tag=start)]
    for i, bud in enumerate(buds):
        buds += [Bud(i, state_name(later), tag=later) for later in graph[bud.tag].values()]
    board.add_step(
        f"The tree has {count(size, 'node')}. {has} Point at a state to find it in both."
    )
    panels = [
        replace(whole("Game tree", buds, {}), hint=""),
        picture.diagram(330).panel("State graph"),
    ]
    return Scene("game", panels, board.steps, hovers=picture.hovers)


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


def is_placement(thing: object) -> bool:
    """Whether this gives a column of the board for each of its rows."""
    return isinstance(thing, tuple) and bool(thing) and all(c in range(len(thing)) for c in thing)


def boards_scene(boards: Sequence[Columns]) -> Scene:
    squares = sum(len(columns) ** 2 for columns in boards)
    if squares > MOST_SQUARES:
        raise InputError(
            f"That is {count(len(boards), 'board')} with {squares:,} squares, but a picture holds "
            f"{MOST_SQUARES:,}. Show fewer, as in gg.show(solutions[:20])."
        )
    caption = (
        f"Queens in the columns {boards[0]}." if len(boards) == 1 else f"{len(boards):,} boards."
    )
    return Scene("boards", [gallery(boards)], [Step(caption, "", {})])
