"""The control of `explore` for a maze: a click on the picture puts up a wall or takes it down."""

from typing import Any

import ipywidgets as widgets

from graphgames.drawing.maze_panel import wall_targets
from graphgames.drawing.scene import Scene
from graphgames.inputs import maze_text
from graphgames.inputs.mazes import Maze
from graphgames.player.control import Control


class MazeEditor(Control):
    """The maze's text is the value, so it can be typed too, or copied into a cell."""

    def __init__(self, maze: Maze) -> None:
        self.history = [maze]
        self.text = widgets.Textarea(str(maze), rows=8, layout={"width": "100%", "display": "none"})
        self.text.add_class("gg-fixed-pitch")
        self.undo = widgets.Button(description="Undo", layout={"width": "auto"}, disabled=True)
        self.undo.on_click(self._undo)
        opener = widgets.ToggleButton(description="As text", layout={"width": "auto"})
        widgets.dlink(
            (opener, "value"), (self.text.layout, "display"), lambda on: "" if on else "none"
        )
        how = (
            f"Click {'between two cells' if maze._plan.is_thin else 'a cell'} to add or remove a "
            "wall."
        )
        row = widgets.HBox([self.undo, opener, widgets.Label(how)])
        super().__init__(widgets.VBox([row, self.text], layout={"flex": "1 1 460px"}), self.text)

    def read(self, earlier: dict[str, Any]) -> Maze:
        if self.text.value != str(self.history[-1]):
            self.history.append(maze_text.maze(self.text.value))
        self.undo.disabled = len(self.history) == 1
        return self.history[-1]

    def decorate(self, scene: Scene) -> None:
        for panel in (panel for panel in scene.panels if panel.title == "Maze"):
            targets = wall_targets(self.history[-1]._plan)
            panel.front += targets.values()
            scene.actions = list(targets)
            scene.hovers.update({key: [key] for key in targets})

    def clicked(self, key: Any) -> None:
        self.history.append(self.history[-1]._toggled(key[1:]))
        self.text.value = str(self.history[-1])

    def _undo(self, _button: object) -> None:
        self.history[1:] = self.history[1:-1]
        self.text.value = str(self.history[-1])
