"""explore: controls over the player."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

import networkx as nx

from graphgames.algorithms.traversals import Tree
from graphgames.drawing.scene import Key
from graphgames.errors import InputError
from graphgames.games.referee import is_game
from graphgames.games.solution import Solution
from graphgames.inputs.mazes import Maze
from graphgames.player.animate import animate, check_arguments
from graphgames.player.controls import sort_out
from graphgames.player.graph_editor import GraphEditor
from graphgames.player.live import Live
from graphgames.player.maze_editor import MazeEditor
from graphgames.player.movie import Picture
from graphgames.player.show import show
from graphgames.topics import STORIES
from graphgames.wording import brief


def explore(function: Callable[..., Any], /, *args: Any, **controls: Any) -> "Explorer":
    """Controls over a picture, which follows them.

    An algorithm of the course is animated. Any other function is called, and what it returns is
    shown. Graphs, trees, mazes, items and costs get editors, `start` offers the nodes, and the
    rest are written as for ipywidgets.interact: n=(4, 8) is a slider.
    """
    if not callable(function):
        raise InputError(
            f"explore takes a function first, but got {brief(function, 1)}. "
            "Write gg.explore(gg.dfs, graph), not gg.explore(gg.dfs(graph))."
        )
    return Explorer(function, args, controls)


class Explorer(Live):
    """`inputs` and `result` are the arguments and the result behind the picture on the screen."""

    def __init__(
        self, function: Callable[..., Any], args: tuple[Any, ...], given: dict[str, Any]
    ) -> None:
        self._function = function
        self._fixed, self._controls = sort_out(function, args, given)
        self._is_busy = False
        super().__init__([control.widget for control in self._controls.values()])
        self._redraw()
        for control in self._controls.values():
            control.source.observe(lambda _: self._edit(lambda: None), "value")
            control.act = self._edit

    def _edit(self, action: Callable[[], None]) -> None:
        """Whatever controls the action moves, the picture is drawn once, at the end."""

        def edit() -> None:
            self._is_busy = True
            try:
                action()
                self._redraw()
            finally:
                self._is_busy = False

        if not self._is_busy:
            self._attempt(edit)

    def _clicked(self, key: Key) -> None:
        for control in self._controls.values():
            if isinstance(control, MazeEditor):
                return self._edit(partial(control.clicked, key))

    def _dragged(self, start: complex, end: complex) -> None:
        for control in self._controls.values():
            if isinstance(control, GraphEditor):
                return self._edit(partial(control.dragged, start, end))

    def _redraw(self) -> None:
        inputs = dict(self._fixed)
        for label, control in self._controls.items():
            inputs[label] = control.read(inputs)
        call = inspect.signature(self._function).bind_partial()
        call.arguments.update({k: v for k, v in inputs.items() if k in call.signature.parameters})
        args = call.args
        kwargs = call.kwargs | {k: v for k, v in inputs.items() if k not in call.arguments}
        check_arguments(self._function, args, kwargs)
        shown: Any
        if inspect.isfunction(self._function) and self._function in STORIES:
            movie = animate(self._function, *args, **kwargs)
            result, shown = movie.result, movie
        else:
            result = self._function(*args, **kwargs)
            is_drawn = isinstance(result, nx.Graph | Tree | Maze | Solution) or is_game(result)
            shown = show(result) if is_drawn else result
        for scene in shown._scenes[:1] if isinstance(shown, Picture) else ():
            for control in self._controls.values():
                control.decorate(scene)
        self._show(shown)
        self.inputs, self.result = inputs, result
        for control in self._controls.values():
            control.settle(inputs)
        self._tell(" ".join(control.note() for control in self._controls.values()).strip())
        codes = {label: control.code(inputs[label]) for label, control in self._controls.items()}
        self._keep("\n".join(f"{label} = {code}" for label, code in codes.items() if code))
