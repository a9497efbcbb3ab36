"""Any path that does not cross itself will do."""

from collections import Counter
from typing import Any

from graphgames.checking.answers import is_nothing, items, require
from graphgames.checking.canvas import Canvas
from graphgames.checking.graph_answers import checked_path, mark_path
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.kinds import Case
from graphgames.story.views.graph import GraphView
from graphgames.support.text import listed
from graphgames.topics.mazes.answers import unless_words


def any_simple_path(case: Case, expected: Any, got: Any) -> None:
    maze, got = case["maze"], unless_words(got)
    path = checked_path(maze.graph, maze.start, maze.goal, expected is not None, got)
    twice = [cell for cell, times in Counter(path).items() if times > 1]
    require(not twice, f"Its path passes through {listed(twice, 1)} more than once.")


def draw_path(canvas: Canvas) -> None:
    view = GraphView(canvas.log, adjacency(canvas.case["maze"].graph))
    if canvas.has_answer and not is_nothing(canvas.answer):
        cells = [cell for cell in items(canvas.answer, "") if view.graph.has(cell)]
        for cell in cells:
            view.node(cell).mark("active")
        for edge in mark_path(view, cells).light:
            edge.mark("played")
    canvas.panels = [view.panel()]
