"""The control of `explore` for a maze: a click on the picture puts up a wall or takes it down."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from graphgames.drawing.maze_panel import wall_targets
from graphgames.drawing.scene import Scene
from graphgames.inputs import examples, maze_text
from graphgames.inputs.files import decoded
from graphgames.inputs.mazes import Maze
from graphgames.widgets.control import Control
from graphgames.widgets.editor import AUTO, Editor


class MazeEditor(Editor[Maze]):
    def __init__(self, maze: Maze) -> None:
        text = widgets.Textarea(rows=8, layout={"width": "99%", "display": "none"})
        text.add_class("gg-fixed-pitch")
        super().__init__(maze, text, examples.maze_names(), "gg.read_maze")
        opener = widgets.ToggleButton(description="As text", layout=AUTO)
        widgets.dlink((opener, "value"), (text.layout, "display"), lambda on: "" if on else "none")
        row = widgets.HBox([*self.tools, opener], layout={"flex_flow": "row wrap"})
        Control.__init__(self, widgets.VBox([row, text], layout={"flex": "1 1 460px"}), text)

    def write(self, value: Maze) -> str:
        return str(value)

    def parse(self, text: str) -> Maze:
        return maze_text.maze(text)

    def example(self, name: str, seed: int) -> Maze:
        return examples.example_maze(name, seed)

    def from_file(self, content: bytes, origin: str, **options: Any) -> Maze:
        return maze_text.maze_in(decoded(content, origin), origin)

    def read(self, earlier: dict[str, Any]) -> Maze:
        return self.now

    def code(self, value: Any, spell: Callable[[Any], str]) -> str:
        return f'gg.maze("""\n{value}\n""")'

    def note(self) -> str:
        where = "between two cells" if self.now._plan.is_thin else "a cell"
        return f"{self.now.graph.graph.get('read', '')} Click {where} to add or remove a wall."

    def decorate(self, scene: Scene) -> None:
        for panel in (panel for panel in scene.panels if panel.shows == "maze"):
            targets = wall_targets(self.now._plan)
            panel.front += targets.values()
            scene.actions = list(targets)
            scene.hovers.update({key: [key] for key in targets})

    def clicked(self, key: Any) -> None:
        if key in wall_targets(self.now._plan):
            self.put(self.now._toggled(key[1:]))
