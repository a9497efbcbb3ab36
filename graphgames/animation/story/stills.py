"""Pictures of inputs, with no run on them."""

from collections.abc import Mapping
from typing import Any

from graphgames.algorithms.traversals import Tree
from graphgames.animation.drawing.maze_panel import terrain_legend
from graphgames.animation.drawing.scene import Scene
from graphgames.animation.story.steps import StepLog
from graphgames.animation.story.views import BinaryTreeView, GraphView
from graphgames.inputs.adjacency import Adjacency, adjacency
from graphgames.inputs.kinds import Games, Graphs, Mazes, Trees, kind_of
from graphgames.inputs.kinds.problems import is_for_one_player
from graphgames.inputs.mazes import Maze, known_maze
from graphgames.support.errors import InputError
from graphgames.support.text import count, name


def input_scene(value: Any) -> Scene | None:
    """Draw an input, or return None if its kind has no picture."""
    # These load every game, which a topic on graphs has no use for.
    from graphgames.animation.story.game_stills import game_scene
    from graphgames.animation.story.problem_still import problem_scene

    if is_for_one_player(value):
        return problem_scene(value)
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


def graph_scene(graph: object, values: Mapping[Any, str] | None = None) -> Scene:
    graph = graph if isinstance(graph, Adjacency) else adjacency(graph)
    log, read = StepLog(), Graphs().note(graph.original)
    try:
        view = GraphView(log, graph).mark_all_plain()
    except InputError as error:
        raise InputError(f"{error} {read}".strip()) from None
    for v, value in (values or {}).items():
        view.node(v).value.write(value)
    words, panel = [f"A graph with {view.describe()}."], view.panel(is_alone=True)
    has_weights = bool(view.graph.weights()) and not view.plan
    if any(view.graph.is_repeated(*edge) for edge in view.edges):
        words.append(f"A repeated edge counts once{', at its lightest' if has_weights else ''}.")
    if has_weights and not any(shape.kind == "weight" for shape in panel.front):
        words.append("There is no room for the weights: point at an edge to see its own.")
        log.hovers = {view.edge(*edge).key: [view.edge(*edge).key] for edge in view.edges}
    log.add_step(" ".join([*words, read]).strip())
    return log.scene("graph", [panel], terrain_legend(view.plan))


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
    return log.scene("maze", [view.panel()], terrain_legend(view.plan))
