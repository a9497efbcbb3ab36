"""The tools with which a topic's judge reads a student's answer, tests it and draws it."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Set
from dataclasses import replace
from numbers import Integral, Real
from typing import Any

from graphgames.animation.drawing.scene import LegendEntry, Panel, Scene
from graphgames.animation.story.judge import NOTHING, AnswerForm, Requirement
from graphgames.animation.story.steps import Part, StepLog
from graphgames.animation.story.stills import input_scene
from graphgames.animation.story.topic import Topic, story_of
from graphgames.animation.story.views import IN_THE_RESULT, GraphView, NodePart
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.kinds import Case, Graphs, NodeOf
from graphgames.student_code.watching.graph_forms import GraphValues
from graphgames.support.text import (
    amount,
    brief,
    glimpse,
    is_hashable,
    listed,
    name,
    natural,
    shorten,
)


class WrongError(Exception):
    """A wrong answer. The message says why, and `about` is the requirement missed, if known."""

    def __init__(self, complaint: str, about: Requirement | None = None) -> None:
        super().__init__(complaint)
        self.about = about
        self.part: Any = None  # of the student's answer, if that has several


class UnreadableError(WrongError):
    """An answer that is not even of the right type, and so may not be the answer at all."""


class ShownCalls(dict[tuple[Any, ...], Any]):
    """A stand-in for a function that is known only by the calls that an example shows."""

    def __call__(self, *args: Any) -> Any:
        return self[args]


def require(holds: object, complaint: str, about: Requirement | None = None) -> None:
    if not holds:
        raise WrongError(complaint, about)


def unexpected(got: Any, wanted: str) -> UnreadableError:
    """Return the error for an answer of the wrong type. `wanted` describes the right one."""
    if got is None:
        return UnreadableError(f"It returns None, but should return {wanted}. Is a return missing?")
    shown = f"the string {glimpse(got)!r}" if isinstance(got, str) else glimpse(got)
    return UnreadableError(f"It returns {shown}, but should return {wanted}.")


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def is_sequence(value: object) -> bool:
    return hasattr(value, "__getitem__") and hasattr(value, "count") and not isinstance(value, str)


def spread(cases: list[Any], most: int) -> list[Any]:
    """Return at most so many of the cases, evenly spaced."""
    return cases[:: len(cases) // most + 1]


def is_same(got: Any, expected: Any) -> bool:
    """Compare two answers. A list is as good as a tuple, and a decimal may differ by rounding."""
    got, expected = (x.tolist() if hasattr(x, "tolist") else x for x in (got, expected))
    if is_sequence(got) and is_sequence(expected):
        return len(got) == len(expected) and all(map(is_same, got, expected))
    if isinstance(got, Mapping) and isinstance(expected, Mapping):
        return got.keys() == expected.keys() and all(is_same(got[k], expected[k]) for k in got)
    if isinstance(expected, Set) and isinstance(got, list | tuple | Set):
        return len(got) == len(expected) and set(got) == expected
    if isinstance(got, Real) and isinstance(expected, Real):
        if isinstance(got, float) or isinstance(expected, float):
            return math.isclose(got, expected, abs_tol=1e-9)
        return bool(got - expected == 0)
    # An object of another class could claim to equal anything.
    return type(got).__name__ == type(expected).__name__ and bool(expected == got)


# The readers below suit an AnswerForm, which takes a ValueError to mean "not of this form".


def a_number(got: Any, _case: Case) -> Any:
    if not is_number(got):
        raise ValueError
    return got


def a_bool(got: Any, _case: Case) -> bool:
    if not isinstance(got, Integral) or got not in (0, 1):
        raise ValueError
    return bool(got)


def count_form(things: str, **options: Any) -> AnswerForm:
    """Make the form that gives only how many things the right answer lists."""
    return AnswerForm(
        "count",
        f"the number of {things}",
        lambda _, expected: len(expected),
        read=a_number,
        standing="usual",
        **options,
    )


def whether_form(thing: str, exists: Callable[[Case, Any], bool], advice: str = "") -> AnswerForm:
    """Make the form that says only whether there is such a thing as "a colouring"."""
    words = f"whether there is {thing}"
    narrower = f"says only {words}. {advice}".strip()
    return AnswerForm("exists", words, exists, read=a_bool, standing="usual", narrower=narrower)


def a_dict(got: Any, _case: Case) -> dict[Any, Any]:
    if not isinstance(got, Mapping):
        raise ValueError
    return dict(got)


def of_type(*types: type) -> Callable[[Any, Case], Any]:
    """Make a reader that takes a value of one of these types as it is."""

    def read(value: Any, _case: Case) -> Any:
        if not isinstance(value, types) or isinstance(value, bool):
            raise TypeError
        return value

    return read


def items(got: Any, in_order: bool = False) -> list[Any]:
    """List the members of any collection but a string or a dict."""
    if isinstance(got, str | Mapping) or not isinstance(got, Collection):
        raise ValueError
    if isinstance(got, Set) and not hasattr(got, "mapping"):  # a dict's keys do have an order
        if in_order:
            raise UnreadableError("It returns a set, which has no order. Return a list.")
        return sorted(got, key=natural)
    return list(got)


def nodes(got: Any, known: Collection[Any], in_order: bool = False) -> list[Any]:
    """Return a collection's members as a list, and raise unless they are all known nodes."""
    found = items(got, in_order)
    for v in found:
        if isinstance(v, bool) or not is_hashable(v) or v not in known:
            if not any(type(v) is type(node) for node in known):
                raise ValueError
            raise WrongError(f"Its answer has {name(v)} in it, which should not be there.")
    return found


def choices(got: Any, _case: Case) -> tuple[int, ...]:
    """Read a choice for each row: in order, or as pairs or a dict from row to choice."""
    found = items(got.items() if isinstance(got, Mapping) else got)
    if found and all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in found):
        if sorted(row for row, _ in found) != list(range(len(found))):
            raise UnreadableError(f"{brief(got)} does not name each row once, counted from 0.")
        found = [choice for _, choice in sorted(found)]
    else:
        found = items(got, in_order=True)
    if not all(isinstance(i, Integral) for i in found):
        raise ValueError
    return tuple(map(int, found))


def each_once(
    found: Iterable[Any],
    expected: Collection[Any],
    why_extra: str = "",
    about: Requirement | None = None,
) -> None:
    """Raise WrongError unless `found` has the expected members, each as often as expected."""
    times, wanted = Counter(list(found)), Counter(list(expected))
    if times == wanted:
        return
    missing, extra = list(wanted - times), [v for v in times if v not in wanted]
    faults = [f"leaves out {listed(missing, 4)}"] if missing else []
    if extra:
        faults.append(f"wrongly includes {listed(extra, 4)}{why_extra}")
    require(not faults, f"It {', and '.join(faults)}.", about)
    raise WrongError(f"It lists {listed(times - wanted, 4)} too often.", about)


def same_labels(got: Mapping[Any, Any], expected: Mapping[Any, Any], label: str) -> None:
    """Raise WrongError unless two dicts give the same nodes the same labels."""
    for v, value in expected.items():
        if v not in got:
            raise WrongError(f"It gives {name(v)} no {label}.")
        if not is_same(got[v], value):
            raise WrongError(
                f"The {label} of {name(v)} should be {brief(value)}, but it gives {brief(got[v])}."
            )
    extra = [v for v in got if v not in expected]
    require(not extra, f"It gives a {label} to {listed(extra, 4)}, which should have none.")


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
        self.legend: list[LegendEntry] = []

    def label(self, labels: Mapping[NodePart, Any], meaning: str) -> None:
        for node, value in labels.items():
            if value is not NOTHING:
                node.right.write(shorten(brief(value), 6))
        self.legend.append(LegendEntry("right", "*", meaning))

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
        self.legend += [*IN_THE_RESULT, LegendEntry("edge", "tree", "tree edge")]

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
    reader, answer = GraphValues(view.graph), canvas.answer if canvas.has_answer else ()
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
            canvas.legend.append(LegendEntry("edge", "tree", "in the answer"))
        elif table:
            canvas.label({view.node(v): x for v, x in table.items()}, "its value")
        elif items and all(map(reader.is_node, items)) and isinstance(part, Set):
            for v in items:
                view.node(v).make_diamond()
            canvas.legend.append(LegendEntry("diamond", "*", "in the answer"))
        elif items and all(map(reader.is_node, items)):
            canvas.label({view.node(v): i for i, v in enumerate(items, 1)}, "its place")
    canvas.panels.append(view.panel(labelled=True))
