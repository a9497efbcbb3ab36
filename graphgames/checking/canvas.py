"""An input with one answer marked on it, for a report."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from graphgames.drawing.scene import Meaning, Panel, Scene
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.kinds import Case, Graphs
from graphgames.player.animate import told
from graphgames.story.step_log import Part, StepLog
from graphgames.story.stills import input_scene
from graphgames.story.topic import Topic
from graphgames.story.views.graph import IN_THE_RESULT, GraphView, NodePart
from graphgames.support.text import brief, shorten

_NO_ANSWER: Any = object()


class Canvas:
    """What a judge's `draw` fills in. That may raise anything if it cannot read the answer."""

    def __init__(self, topic: Topic, case: Case, answer: Any) -> None:
        self.topic, self.case, self.answer = topic, case, answer
        self.has_answer = answer is not _NO_ANSWER and not isinstance(answer, Exception)
        self.log = StepLog()
        self.panels: list[Panel] = []
        self.light: list[Part] = []
        self.legend: list[Meaning] = []

    def label(self, labels: Mapping[NodePart, Any], meaning: str) -> None:
        for node, value in labels.items():
            node.right.write(shorten(brief(value), 6))
        self.legend.append(Meaning("right", "*", meaning))

    def graph_view(self) -> GraphView:
        """The case's graph, with nothing on it yet."""
        name, kind = next(item for item in self.topic.inputs.items() if isinstance(item[1], Graphs))
        graph = adjacency(self.case[name])
        graph.directed |= isinstance(kind, Graphs) and bool(kind.directed)
        return GraphView(self.log, graph).mark_all_plain()

    def add_graph(self, view: GraphView) -> None:
        """Once it has its labels. The topic marks the answer on it, if it knows how."""
        marked = self.has_answer and self.topic.mark and self.topic.mark(view, self.answer)
        if marked:
            self.light, self.panels = [*marked.light], [*marked.panels]
        self.panels.insert(0, view.panel(labelled=True))
        self.legend += [*IN_THE_RESULT, Meaning("edge", "tree", "tree edge")]

    def add_last_step(self, scene: Scene) -> None:
        for key, value in scene.final_state().items():
            self.log.set(key, value)
        self.panels, self.legend = scene.panels[:1], scene.legend
        self.light = [Part(self.log, *key) for key in scene.steps[-1].lit]


def answer_scene(topic: Topic, case: Case, title: str, answer: Any, caption: str) -> Scene:
    """An answer that cannot be drawn leaves the input bare."""
    draw = topic.judge.draw or (_draw_marked if topic.mark else _draw_as_the_run_ends)
    try:
        draw(canvas := Canvas(topic, case, answer))
    except Exception:
        draw(canvas := Canvas(topic, case, _NO_ANSWER))
    canvas.log.add_step(caption, light=canvas.light)
    panels = [replace(panel, hint="") for panel in canvas.panels]
    return canvas.log.scene(title, panels, canvas.legend)


def _draw_marked(canvas: Canvas) -> None:
    canvas.add_graph(canvas.graph_view())


def _draw_as_the_run_ends(canvas: Canvas) -> None:
    """That is for the right answer. Any other has only the bare input."""
    algorithm, (name, kind) = canvas.topic.function, next(iter(canvas.topic.inputs.items()))
    if canvas.has_answer and canvas.answer == algorithm(**canvas.case):
        canvas.add_last_step(told(algorithm, **canvas.case).scene)
    elif isinstance(kind, Graphs):
        _draw_marked(canvas)
    elif scene := input_scene(canvas.case[name]):
        canvas.add_last_step(scene)
