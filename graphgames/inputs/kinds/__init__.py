"""One kind for each sort of input. What differs between a graph and a maze is known here alone."""

from graphgames.inputs.kinds.alike import Alike
from graphgames.inputs.kinds.constraints import Colours, Sudokus
from graphgames.inputs.kinds.costs import Costs
from graphgames.inputs.kinds.games import Depth, Games, RatingOf, StateOf
from graphgames.inputs.kinds.graphs import Graphs, NodeOf, renamed_graph
from graphgames.inputs.kinds.items import Items
from graphgames.inputs.kinds.kind import Argument, Case, Derived, Kind
from graphgames.inputs.kinds.letters import Letters
from graphgames.inputs.kinds.mazes import Mazes
from graphgames.inputs.kinds.settings import Amount, Choice, Limit, Number, Seconds, Switch
from graphgames.inputs.kinds.trees import Trees
from graphgames.inputs.kinds.weighted import Estimates

__all__ = [
    "Alike",
    "Amount",
    "Argument",
    "Case",
    "Choice",
    "Colours",
    "Costs",
    "Depth",
    "Derived",
    "Estimates",
    "Games",
    "Graphs",
    "Items",
    "Kind",
    "Letters",
    "Limit",
    "Mazes",
    "NodeOf",
    "Number",
    "RatingOf",
    "Seconds",
    "StateOf",
    "Sudokus",
    "Switch",
    "Trees",
    "kind_of",
    "renamed_graph",
]


def kind_of(value: object) -> Kind | None:
    """For a value that nobody has declared, if its type tells."""
    kinds = (Graphs(), Trees(), Mazes(), Games())
    return next((kind for kind in kinds if kind.recognises(value)), None)
