"""The controls of `explore`: one for each argument that the reader may change."""

import inspect
import re
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import networkx as nx
from traitlets import TraitError

from graphgames.algorithms import Node
from graphgames.algorithms.traversals import Tree
from graphgames.games.game_tree import GameTree
from graphgames.inputs import trees
from graphgames.inputs.adjacency import Adjacency, adjacency, known_node
from graphgames.inputs.mazes import Maze
from graphgames.inputs.watched import is_graph
from graphgames.support.errors import InputError
from graphgames.support.text import brief, name
from graphgames.widgets.control import Control
from graphgames.widgets.graph_editor import GraphEditor
from graphgames.widgets.maze_editor import MazeEditor
from graphgames.widgets.table import Table

_NODE_ARGUMENTS = ("start", "goal", "v", "w")
_WIDE = {"flex": "1 1 420px", "width": "auto"}
_LABEL = {"description_width": "initial"}


class TreeEditor(Control):
    def __init__(self, label: str, given: Any) -> None:
        self.text = given.strip() if isinstance(given, str) else trees.write(given)
        self.original = trees.tree(given) if isinstance(given, str) else given
        options = {"description": label, "layout": _WIDE, "style": _LABEL}
        super().__init__(widgets.Textarea(self.text, rows=1, placeholder="A(B(D,E),C)", **options))

    def read(self, earlier: dict[str, Any]) -> Any:
        return self.original if self.widget.value == self.text else trees.tree(self.widget.value)

    def code(self, value: Any, spell: Callable[[Any], str]) -> str:
        return f"gg.{value!r}"


def _nodes_of(value: Any) -> Adjacency:
    if isinstance(value, Tree):
        return Adjacency((node.name, ()) for node in trees.nodes(value))
    return adjacency(value)


class GameTreeEditor(Control):
    def __init__(self, label: str, tree: GameTree) -> None:
        super().__init__(widgets.Text(tree._text(), description=label, layout=_WIDE, style=_LABEL))

    def read(self, earlier: dict[str, Any]) -> GameTree:
        return GameTree(self.widget.value)

    def code(self, value: Any, spell: Callable[[Any], str]) -> str:
        return f"gg.{value!r}"


class LettersEditor(Control):
    def __init__(self, label: str, letters: str) -> None:
        super().__init__(widgets.Text(letters, description=label, style=_LABEL))

    def read(self, earlier: dict[str, Any]) -> str:
        """Commas, spaces and a set's brackets only part the letters."""
        if not self.is_edited:
            return str(self.first_value)
        bare = re.sub(r"""[][{}()'"‘’“”]""", "", self.widget.value)
        parts = re.findall(r"[^\s,;]+", bare)
        if re.search(r"[,;]", bare) and (long := [part for part in parts if len(part) > 1]):
            raise InputError(
                f'"{brief(long[0])}" is more than one letter. Give each thing a letter of its own, '
                'as in "a, b, c" or "abc".'
            )
        return "".join(parts)


class TableEditor(Control):
    def read(self, earlier: dict[str, Any]) -> Any:
        return self.widget.numbers()

    @property
    def is_edited(self) -> bool:
        return bool(self.widget.value != self.first_value)

    def snapshot(self) -> Any:
        return self.widget.value

    def restore(self, snapshot: Any) -> None:
        self.widget.lay_out(snapshot)

    def code(self, value: Any, spell: Callable[[Any], str]) -> str:
        return repr(value).replace("inf", 'float("inf")')


class NodeChoice(Control):
    """Offers the nodes of another argument, and returns to its choice whenever that node exists."""

    def __init__(self, label: str, graph_argument: str, node: Node) -> None:
        super().__init__(
            widgets.Dropdown(
                description=label, layout={"width": "auto", "min_width": "130px"}, style=_LABEL
            )
        )
        self.label, self.graph_argument, self.choice = label, graph_argument, node
        self.nodes: list[Node] | None = None
        self.shown: Node = None  # which is a stand-in while the chosen node is missing

    def read(self, earlier: dict[str, Any]) -> Node:
        graph = _nodes_of(earlier[self.graph_argument])
        if self.nodes is None and self.choice is not None:
            return known_node(graph, self.choice, self.label)
        if self.nodes and self.nodes[self.widget.index] != self.shown:
            self.choice = self.nodes[self.widget.index]
        return self.choice if self.choice in graph else self._stand_in(graph, self.choice)

    def _stand_in(self, graph: Adjacency, chosen: Node) -> Node:
        """The node of that name, as 1 is for "1", or else the first (for a goal, the last)."""
        nodes = list(graph) if self.label in ("start", "v") else list(graph)[::-1]
        alike = [v for v in nodes if chosen is not None and name(v) == name(chosen)]
        return next(iter(alike + nodes), None)

    def snapshot(self) -> Any:
        return None if self.choice is None else name(self.choice)

    def restore(self, snapshot: Any) -> None:
        self.choice = snapshot  # a name, which the next reading matches with a node

    def code(self, value: Any, spell: Callable[[Any], str]) -> str:
        return spell(value)

    def settle(self, inputs: dict[str, Any]) -> None:
        nodes = list(_nodes_of(inputs[self.graph_argument]))
        self.shown = inputs[self.label]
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
        elif isinstance(value, Tree) or (label == "tree" and isinstance(value, str)):
            controls[label] = TreeEditor(label, value)
    graph_argument = next(iter(controls), None)
    for label, value in values.items():
        if isinstance(value, Maze):
            controls[label] = MazeEditor(value)
        elif type(value) is GameTree:
            controls[label] = GameTreeEditor(label, value)
        elif label == "letters" and isinstance(value, str):
            controls[label] = LettersEditor(label, value)
    for label in ("items", "costs"):
        if label in values and not isinstance(values[label], widgets.Widget | widgets.fixed):
            controls[label] = TableEditor(Table(values[label], is_items=label == "items"))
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
    has_default = parameter is not None and parameter.default is not None
    try:
        widget = widgets.interactive.widget_from_abbrev(
            value, parameter.default if parameter and has_default else inspect.Parameter.empty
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
        if isinstance(widget, widgets.Checkbox | widgets.Dropdown):
            widget.layout.width = "auto"
    return widget


_HOW = "Write a range such as (4, 8), a list of choices, a number, a string or True."
