"""Pictures of inputs, with no run on them."""

from typing import Any

from graphgames.algorithms.traversals import Tree
from graphgames.drawing.scene import Scene
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.kinds import Games, Graphs, Mazes, Trees, kind_of
from graphgames.inputs.mazes import Maze, known_maze
from graphgames.story.game_stills import game_scene
from graphgames.story.step_log import StepLog
from graphgames.story.views.binary_tree import BinaryTreeView
from graphgames.story.views.graph import GraphView
from graphgames.support.errors import InputError
from graphgames.support.text import count, name


def input_scene(value: Any) -> Scene | None:
    """None if its kind has no picture."""
    match kind_of(value):
        case Graphs():
            return graph_scene(value)
        case Trees():
            return tree_scene(value)
        case Mazes():
            return maze_scene(value)
        case Games():
            return game_scene(value)
    return None


def graph_scene(graph: object) -> Scene:
    log, read = StepLog(), Graphs().note(graph)
    try:
        view = GraphView(log, adjacency(graph)).mark_all_plain()
    except InputError as error:
        raise InputError(f"{error} {read}".strip()) from None
    words = [f"A graph with {view.describe()}."]
    if any(view.graph.is_repeated(*edge) for edge in view.edges):
        words.append("A repeated edge counts once.")
    log.add_step(" ".join([*words, read]).strip())
    return log.scene("graph", [view.panel()])


def tree_scene(tree: Tree) -> Scene:
    view = BinaryTreeView(log := StepLog(), tree)
    view.mark_all_plain()
    size = count(len(view.number), "node")
    log.add_step(f"A binary tree with {size}, and {name(tree.name)} at its root.")
    return log.scene("tree", [view.panel()])


def maze_scene(maze: Maze) -> Scene:
    view = GraphView(log := StepLog(), adjacency(known_maze(maze).graph))
    log.add_step(
        f"A maze of {count(maze._plan.rows, 'row')} and {count(maze._plan.columns, 'column')}, "
        f"from S at {maze.start} to G at {maze.goal}. {Graphs().note(maze.graph)}".strip()
    )
    return log.scene("maze", [view.panel()])
