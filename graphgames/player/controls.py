"""The controls of `explore`: one for each argument that the reader may change."""

import inspect
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import networkx as nx
from traitlets import TraitError

from graphgames.algorithms import Node
from graphgames.errors import InputError
from graphgames.inputs import graphs, notation
from graphgames.inputs.adjacency import Adjacency, adjacency, known_node
from graphgames.inputs.watched import is_graph
from graphgames.wording import brief, name

_NODE_ARGUMENTS = ("start", "goal")
_LABEL = {"description_width": "initial"}


class Control:
    """A widget, and the way from what it holds to an argument."""

    def __init__(self, widget: Any) -> None:
        self.widget = widget

    def read(self, earlier: dict[str, Any]) -> Any:
        """The argument now, given those read before it. Raises InputError if it makes no sense."""
        return self.widget.get_interact_value()

    def settle(self, inputs: dict[str, Any]) -> None:
        """Catch up with inputs that have worked."""


class GraphEditor(Control):
    def __init__(self, label: str, graph: Any) -> None:
        self.original = graphs.graph(graph) if isinstance(graph, str) else graph
        self.text = graph.strip() if isinstance(graph, str) else notation.write(graphs.graph(graph))
        layout = {"flex": "1 1 420px", "width": "auto"}
        hint = "A-B B-C C-A, or A->B for a directed edge"
        box = widgets.Textarea(
            self.text, description=label, placeholder=hint, rows=2, layout=layout, style=_LABEL
        )
        super().__init__(box)

    def read(self, earlier: dict[str, Any]) -> Any:
        # Text cannot say everything about a graph, such as the order of a dict's neighbours.
        if self.widget.value == self.text:
            return self.original
        return notation.parse(self.widget.value, None).graph(None)


class NodeChoice(Control):
    """Offers the nodes of another argument, and keeps its choice while that node exists."""

    def __init__(self, label: str, graph_argument: str, node: Node) -> None:
        super().__init__(
            widgets.Dropdown(
                description=label, layout={"width": "auto", "min_width": "130px"}, style=_LABEL
            )
        )
        self.label, self.graph_argument, self.first_choice = label, graph_argument, node
        self.nodes: list[Node] | None = None

    def read(self, earlier: dict[str, Any]) -> Node:
        graph = adjacency(earlier[self.graph_argument])
        if self.nodes is None and self.first_choice is not None:
            return known_node(graph, self.first_choice, self.label)
        chosen = self.nodes[self.widget.index] if self.nodes else None
        return chosen if chosen in graph else self._stand_in(graph, chosen)

    def _stand_in(self, graph: Adjacency, chosen: Node) -> Node:
        """The node of that name, as 1 is for "1", or else the first (for a goal, the last)."""
        nodes = list(graph) if self.label == "start" else list(graph)[::-1]
        alike = [v for v in nodes if chosen is not None and name(v) == name(chosen)]
        return next(iter(alike + nodes), None)

    def settle(self, inputs: dict[str, Any]) -> None:
        nodes = list(adjacency(inputs[self.graph_argument]))
        with self.widget.hold_sync():
            if nodes != self.nodes:
                self.nodes = nodes
                self.widget.options = [(name(v), i) for i, v in enumerate(nodes)]
            self.widget.index = nodes.index(inputs[self.label]) if nodes else None


def sort_out(
    function: Callable[..., Any], args: tuple[Any, ...], given: dict[str, Any]
) -> tuple[dict[str, Any], dict[str, Control]]:
    """The function's fixed arguments, and controls for the rest, the graphs' first."""
    signature = inspect.signature(function)
    try:
        values = {**signature.bind_partial(*args).arguments, **given}
        signature.bind_partial(*args, **given)
    except TypeError as error:
        raise InputError(
            f"The arguments do not fit {brief(function)}({', '.join(signature.parameters)}): "
            f"{error}."
        ) from None
    controls: dict[str, Control] = {}
    for label, value in values.items():
        if _is_editable_graph(label, value, label in given):
            controls[label] = GraphEditor(label, value)
    graph_argument = next(iter(controls), None)
    for label in _NODE_ARGUMENTS:
        parameter = signature.parameters.get(label)
        if (
            graph_argument
            and parameter
            and not isinstance(values.get(label), widgets.Widget | widgets.fixed | list)
        ):
            default = None if parameter.default is parameter.empty else parameter.default
            if label == "start" or label in values or parameter.default is parameter.empty:
                controls[label] = NodeChoice(label, graph_argument, values.get(label, default))
    for label, value in given.items():
        if isinstance(value, widgets.fixed):
            values[label] = value.value
        elif label not in controls:
            controls[label] = Control(_widget_for(label, value, signature.parameters.get(label)))
    return {label: value for label, value in values.items() if label not in controls}, controls


def _is_editable_graph(label: str, value: object, is_keyword: bool) -> bool:
    if label == "graph":
        return isinstance(value, str | dict | nx.Graph)
    return isinstance(value, nx.Graph) or (is_graph(value) and not is_keyword)


def _widget_for(label: str, value: Any, parameter: inspect.Parameter | None) -> Any:
    empty = inspect.Parameter.empty
    try:
        widget = widgets.interactive.widget_from_abbrev(
            value, parameter.default if parameter else empty
        )
    except (ValueError, TraitError) as error:
        raise InputError(
            f"Cannot make a control from {label}={brief(value)}: {error}. {_HOW}"
        ) from None
    if widget is None:
        raise InputError(f"Cannot make a control from {label}={brief(value)}. {_HOW}")
    if hasattr(widget, "description") and not widget.description:
        widget.description = label
        widget.style.description_width = "initial"
    return widget


_HOW = "Write a range such as (4, 8), a list of choices, a number, a string or True."
