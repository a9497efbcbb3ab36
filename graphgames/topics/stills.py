"""Pictures of things that are not runs."""

from collections.abc import Sequence

import networkx as nx

from graphgames.algorithms.queens import Columns
from graphgames.algorithms.traversals import Tree
from graphgames.drawing.layered import tree_diagram
from graphgames.drawing.problem_panels import gallery
from graphgames.drawing.scene import Scene, Step
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.mazes import Maze, known_maze
from graphgames.support.errors import InputError
from graphgames.support.text import count, name
from graphgames.topics.board import Board
from graphgames.topics.search_picture import SearchPicture, describe
from graphgames.topics.traversals import numbered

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
    read = graph.graph.get("read", "") if isinstance(graph, nx.Graph) else ""
    try:
        picture = plain_graph(graph)
    except InputError as error:
        raise InputError(f"{error} {read}".strip()) from None
    repeats = getattr(graph, "number_of_edges", lambda: 0)() > len(picture.edges)
    picture.board.add_step(
        f"A graph with {describe(picture.graph)}."
        + " A repeated edge counts once." * repeats
        + f" {read}".rstrip()
    )
    return Scene("graph", [picture.graph_panel()], picture.board.steps)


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


def maze_scene(maze: Maze) -> Scene:
    picture = SearchPicture(Board(), adjacency(known_maze(maze).graph))
    picture.board.add_step(
        f"A maze of {count(maze._plan.rows, 'row')} and {count(maze._plan.columns, 'column')}, "
        f"from S at {maze.start} to G at {maze.goal}. {maze.graph.graph.get('read', '')}".strip()
    )
    return Scene("maze", [picture.graph_panel()], picture.board.steps)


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
