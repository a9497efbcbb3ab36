"""An input with one answer marked on it, for a report."""

from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import replace
from typing import Any

from graphgames.animation.drawing.scene import Meaning, Panel, Scene
from graphgames.animation.story.judge import NOTHING
from graphgames.animation.story.step_log import Part, StepLog
from graphgames.animation.story.stills import input_scene
from graphgames.animation.story.topic import Topic, story_of
from graphgames.animation.story.views.graph import IN_THE_RESULT, GraphView, NodePart
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.kinds import Case, Graphs, NodeOf
from graphgames.student_code.narration.roles import Reader
from graphgames.support.text import amount, brief, shorten


class Canvas:
    """A picture of one input, on which a judge's `draw` marks one answer.

    `parts` has each part of the answer by its name, and `answer` is the first of them. `draw` may
    raise anything if it cannot read them.
    """

    def __init__(self, topic: Topic, case: Case, parts: Mapping[str, Any]) -> None:
        self.topic, self.case, self.parts = topic, case, parts
        self.answer: Any = next(iter(parts.values()), None)
        self.has_answer = bool(parts)
        self.log = StepLog()
        self.panels: list[Panel] = []
        self.light: list[Part] = []
        self.legend: list[Meaning] = []

    def label(self, labels: Mapping[NodePart, Any], meaning: str) -> None:
        for node, value in labels.items():
            if value is not NOTHING:
                node.right.write(shorten(brief(value), 6))
        self.legend.append(Meaning("right", "*", meaning))

    def graph_view(self) -> GraphView:
        """Return the case's graph, with nothing on it but the names of its start and its goal."""
        name, kind = next(item for item in self.topic.inputs.items() if isinstance(item[1], Graphs))
        graph = adjacency(self.case[name])
        graph.directed |= isinstance(kind, Graphs) and bool(kind.directed)
        view, notes = GraphView(self.log, graph).mark_all_plain(), defaultdict(list)
        for role, v in self.case.items():
            if isinstance(self.topic.inputs.get(role), NodeOf) and graph.has(v):
                notes[v].append(role)
        for v, h in self.case.get("heuristic", {}).items():
            notes[v].append(f"h={amount(h)}")
        for v in notes.keys() & graph.keys():
            view.node(v).value.write(", ".join(notes[v]))
        return view

    def add_graph(self, view: GraphView) -> None:
        """Add a graph that has its labels. The topic marks the answer on it, if it knows how."""
        mark = self.topic.student.mark_result
        marked = self.has_answer and mark and mark(view, self.answer)
        if marked:
            self.light, self.panels = [*marked.light], [*marked.panels]
        self.panels.insert(0, view.panel(labelled=True))
        self.legend += [*IN_THE_RESULT, Meaning("edge", "tree", "tree edge")]

    def add_last_step(self, scene: Scene) -> None:
        for key, value in scene.final_state().items():
            self.log.set(key, value)
        self.panels, self.legend = scene.panels[:1], scene.legend
        self.light = [Part(self.log, *key) for key in scene.steps[-1].lit]


def answer_scene(
    topic: Topic, case: Case, title: str, parts: Mapping[str, Any], caption: str
) -> Scene:
    """Draw an answer on its input. If that cannot be done, draw the input alone."""
    draw = topic.judge.answer.draw or _draw_by_default
    try:
        draw(canvas := Canvas(topic, case, parts))
    except Exception:
        draw(canvas := Canvas(topic, case, {}))
    canvas.log.add_step(caption, light=canvas.light)
    panels = [replace(panel, hint="") for panel in canvas.panels]
    return canvas.log.scene(title, panels, canvas.legend)


def _draw_by_default(canvas: Canvas) -> None:
    """Draw a right answer as its story ends, or any answer on its graph, or else the bare input."""
    topic, (name, kind) = canvas.topic, canvas.topic.main_input
    has_a_story = isinstance(topic.story, type)
    if topic.student.mark_result:
        canvas.add_graph(canvas.graph_view())
    elif has_a_story and canvas.has_answer and canvas.answer == topic.function(**canvas.case):
        canvas.add_last_step(story_of(topic.function, **canvas.case).scene)
    elif isinstance(kind, Graphs):
        _draw_on_the_graph(canvas)
    elif scene := input_scene(canvas.case[name]):
        canvas.add_last_step(scene)


def _draw_on_the_graph(canvas: Canvas) -> None:
    """Mark each part of an answer as edges, labels, a set of nodes or an order."""
    view = canvas.graph_view()
    reader, answer = Reader(view.graph), canvas.answer if canvas.has_answer else ()
    parts = answer if isinstance(answer, tuple) and not reader.edge_in(answer) else [answer]
    for part in parts:
        table = part if isinstance(part, dict) and reader.table(part) else None
        edges = reader.tree(part, table is not None)
        items = reader.members(part)
        if edges and all(edges):
            for other in view.edges:
                view.edge(*other).clear()
            for edge in filter(None, edges):
                view.edge(*edge).mark("tree")
            canvas.legend.append(Meaning("edge", "tree", "in the answer"))
        elif table:
            canvas.label({view.node(v): x for v, x in table.items()}, "its value")
        elif items and all(map(reader.is_node, items)) and isinstance(part, Set):
            for v in items:
                view.node(v).make_diamond()
            canvas.legend.append(Meaning("diamond", "*", "in the answer"))
        elif items and all(map(reader.is_node, items)):
            canvas.label({view.node(v): i for i, v in enumerate(items, 1)}, "its place")
    canvas.panels.append(view.panel(labelled=True))
