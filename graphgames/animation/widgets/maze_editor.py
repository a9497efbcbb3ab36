"""The control of `explore` for a maze: a click or a drag on the picture paints it."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from graphgames.animation.drawing.maze_panel import cell_lines, wall_targets
from graphgames.animation.drawing.scene import Scene
from graphgames.animation.widgets.control import AUTO, Control
from graphgames.animation.widgets.editor import Editor
from graphgames.inputs import examples, maze_text
from graphgames.inputs.files import decode
from graphgames.inputs.mazes import Maze

_COSTS = {"Wall": None, "Mud": 3, "Water": 9}
_ENDS = {"Start": "start", "Goal": "goal"}


class MazeEditor(Editor[Maze]):
    """The control for a maze. A click or a drag on the picture paints it."""

    def __init__(self, maze: Maze, has_terrain: bool) -> None:
        """Make an editor, which offers mud and water only if `has_terrain`."""
        text = widgets.Textarea(rows=8, layout={"width": "99%", "display": "none"})
        text.add_class("gg-fixed-pitch")
        super().__init__(maze, text, examples.maze_names(), "gg.read_maze")
        self.diagonal = maze._plan.diagonal
        self.brush = widgets.ToggleButtons(
            options=[*_COSTS, *_ENDS], style={"button_width": "auto"}, layout=AUTO
        )
        self.brush.observe(lambda _: self.act(lambda: None), "value")
        opener = widgets.ToggleButton(description="As text", layout=AUTO)
        widgets.dlink((opener, "value"), (text.layout, "display"), lambda on: "" if on else "none")
        tools = [self.brush, *self.tools] if has_terrain else self.tools
        row = widgets.HBox([*tools, opener], layout={"flex_flow": "row wrap"})
        Control.__init__(self, widgets.VBox([row, text], layout={"flex": "1 1 460px"}), text)

    def write(self, value: Maze) -> str:
        return str(value)

    def parse(self, text: str) -> Maze:
        return maze_text.maze(text, diagonal=self.diagonal)

    def example(self, name: str, seed: int) -> Maze:
        return examples.example_maze(name, seed)._with(diagonal=self.diagonal)

    def from_file(self, content: bytes, origin: str, **options: Any) -> Maze:
        return maze_text.maze_in(decode(content, origin), origin, diagonal=self.diagonal)

    def read(self, earlier: dict[str, Any]) -> Maze:
        return self.now

    def code(self, value: Any, to_code: Callable[[Any], str]) -> str:
        return self.now._code(f'"""\n{value}\n"""')

    def note(self) -> str:
        brush = self.brush.value
        if self._is_between_cells():
            how = "Click between two cells to add or remove a wall."
        elif brush in _ENDS:
            how = f"Click a cell to move the {_ENDS[brush]} there."
        else:
            what = f"{brush.lower()}, which costs {_COSTS[brush]}" if _COSTS[brush] else "a wall"
            how = f"Click a cell, or drag over several, to add or remove {what}."
        return f"{self.now.graph.graph.get('read', '')} {how}"

    def decorate(self, scene: Scene) -> None:
        for panel in (panel for panel in scene.panels if panel.shows == "maze"):
            targets = wall_targets(self.now._plan._replace(is_thin=self._is_between_cells()))
            if not self.now._plan.is_thin:
                panel.back.insert(0, cell_lines(self.now._plan))
            panel.front += targets.values()
            scene.actions = list(targets)
            scene.hovers.update({key: [key] for key in targets})

    def clicked(self, key: Any) -> None:
        self.stroked([key])

    def stroked(self, keys: Sequence[Any]) -> None:
        """Paint along a stroke, or erase if it starts on what the brush would paint."""
        maze, brush = self.now, self.brush.value
        targets = wall_targets(maze._plan._replace(is_thin=self._is_between_cells()))
        if not (walls := [key[1:] for key in keys if key in targets]):
            return
        if self._is_between_cells():
            is_there = walls[0] in maze._walls
            self.put(
                Maze(maze._plan, maze._walls - {*walls} if is_there else maze._walls | {*walls})
            )
        elif brush in _ENDS:
            self.put(maze._with(**{_ENDS[brush]: walls[-1][0]}))
        else:
            first = None if walls[0] in maze._walls else maze._plan.terrain.get(walls[0][0], 1)
            cost = 1 if first == _COSTS[brush] else _COSTS[brush]
            self.put(maze._painted((cell for (cell,) in walls), cost))

    def _is_between_cells(self) -> bool:
        return self.now._plan.is_thin and self.brush.value == "Wall"


class MazeGoal(Control):
    """An argument that was given as the maze's goal, and so moves with it. It shows nothing."""

    def __init__(self, maze: str) -> None:
        super().__init__(widgets.Label(layout={"display": "none"}))
        self.maze = maze

    def read(self, earlier: dict[str, Any]) -> Any:
        return earlier[self.maze].goal

    def code(self, value: Any, to_code: Callable[[Any], str]) -> str:
        return to_code(value)
