"""Which fillers go with a topic's inputs, and how its cases may be renamed."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from graphgames.animation.story.topic import Topic
from graphgames.games.game_tree import GameTree
from graphgames.inputs import kinds
from graphgames.inputs.kinds import Case, Kind
from graphgames.inputs.kinds.kind import REQUIRED
from graphgames.inputs.trees import Tree, nodes
from graphgames.student_code.checking.forms.choices import (
    amount_fillers,
    colour_fillers,
    cost_fillers,
    item_fillers,
    length_fillers,
    letter_fillers,
    size_fillers,
    sudoku_fillers,
)
from graphgames.student_code.checking.forms.filler import Filler
from graphgames.student_code.checking.forms.games import game_fillers, root_of
from graphgames.student_code.checking.forms.graphs import (
    graph_fillers,
    heuristic_fillers,
    is_undirected,
    node_fillers,
    weight,
)
from graphgames.student_code.checking.forms.mazes import maze_fillers
from graphgames.student_code.checking.forms.trees import binary_tree_fillers
from graphgames.student_code.checking.graph_answers import edges_of
from graphgames.student_code.watching.roles import role_kinds


def fillers_for(topic: Topic, samples: list[Any], are_examples: bool = False) -> list[Filler]:
    """List a topic's fillers. `samples` are the values in some examples, or around some code."""
    found: list[Filler] = []
    for role, kind in role_kinds(topic).items():
        if isinstance(kind, kinds.Mazes):
            found += maze_fillers(role, kind, samples, are_examples)
        elif not topic.judge.cases.inputs or type(kind) is not Kind:
            found += _fillers_of_a_kind(role, kind, topic, samples)
    return [*found, *topic.judge.cases.fillers()]


def _fillers_of_a_kind(role: str, kind: Kind, topic: Topic, samples: list[Any]) -> Iterator[Filler]:
    match kind:
        case kinds.Graphs():
            return graph_fillers(role, kind)
        case kinds.NodeOf():
            graph: Any = topic.inputs[kind.graph]
            return node_fillers(role, kind.graph, graph, kind.is_start)
        case kinds.Estimates():
            return heuristic_fillers(role, kind.graph)
        case kinds.Trees():
            return binary_tree_fillers(role, samples)
        case kinds.Number(is_deep=True):
            return size_fillers(role)
        case kinds.Letters():
            return letter_fillers(role)
        case kinds.Items():
            return item_fillers(role)
        case kinds.Amount():
            return amount_fillers(role)
        case kinds.Costs():
            return cost_fillers(role, kind)
        case kinds.Colours():
            return colour_fillers(role)
        case kinds.Sudokus():
            return sudoku_fillers(role, kind)
        case kinds.Games():
            return game_fillers(role)
        case kinds.Alike():
            words = "the input" if len(topic.inputs) == 1 else f"the input {role}"
            usual = replace(plain_filler(role, kind, "course"), words=words)
            return iter([usual, *length_fillers(role, kind)])
    is_main = role == topic.main_input[0]
    return iter([plain_filler(role, kind, "course" if is_main else "named")])


def plain_filler(role: str, kind: Kind, standing: str = "named") -> Filler:
    """Make the filler that passes an input just as the course's function takes it."""

    def make(case: Case) -> Any:
        if role not in case:
            return kind.implied(case)
        return case[role] if isinstance(kind, kinds.Games) else kind.copy(case[role])

    def read(value: Any, case: Case) -> Case:
        """Leave out what the course would have passed anyway, as its cases do."""
        if isinstance(kind, kinds.RatingOf | kinds.Derived):
            if not (callable(value) or isinstance(value, Mapping)):
                raise TypeError
            return {}
        is_implied = kind.default is not REQUIRED and value == kind.implied(case)
        return {} if is_implied else {role: value}

    names = "|".join(filter(None, (role, kind.other_name)))
    more: Any = {"read": read, "is_exact": False, "standing": standing}
    return Filler(role, f"the {role}", make, names, **more)


def can_be_numbered(topic: Topic) -> bool:
    return isinstance(topic.main_input[1], kinds.Graphs | kinds.Trees | kinds.Letters)


def renamed(case: Case, topic: Topic, first: int | None) -> Case:
    """Return the case with numbers from `first` in place of its names."""
    role, kind = topic.main_input
    if first is None or case[role] is None:
        return case
    if isinstance(kind, kinds.Letters):
        return {role: "".join(str(sorted(case[role]).index(x) + 1) for x in case[role])}
    if isinstance(kind, kinds.Trees):
        names = sorted((node.name for node in nodes(case[role])), key=str)
        return {role: _renamed_tree(lambda v: names.index(v) + first, case[role])}
    return kinds.renamed_graph(case, topic.inputs, {v: i for i, v in enumerate(case[role], first)})


def _renamed_tree(new: Any, tree: Any) -> Any:
    return tree and Tree(
        new(tree.name), _renamed_tree(new, tree.left), _renamed_tree(new, tree.right)
    )


def traits_of(topic: Topic, case: Case) -> set[str]:
    """Name a case's traits, such as one-way edges, that some code may not expect."""
    found = set()
    for role, value in case.items():
        tests: dict[str, Any] = {}
        match topic.inputs.get(role):
            case kinds.Graphs(directed=directed):
                weights = (weight(value, *edge) for edge in edges_of(value))
                tests["one-way edges"] = not directed and not is_undirected(value)
                tests["an edge of weight 0"] = 0 in weights
            case kinds.Estimates():
                tests["a heuristic that is not consistent"] = not is_consistent(case)
            case kinds.Mazes():
                tests["a wall on the start or the goal"] = not {value.start, value.goal} <= {
                    *value.graph
                }
                tests["a grid that is not square"] = value._plan.rows != value._plan.columns
            case kinds.Games() if isinstance(value, GameTree):
                tests["min to move first"] = root_of(value)
                tests["unequal chances"] = len(set(value._chances.values())) > 1
                tests["turns for min beside chance"] = {"min", "chance"} <= {*value._levels}
            case kinds.Sudokus():
                tests[f"a grid of {len(value)} by {len(value)}"] = True
            case kinds.Items() | kinds.Letters() | kinds.Trees():
                tests["an empty input"] = not value
        found |= {trait for trait, holds in tests.items() if holds}
    return found


def is_consistent(case: Case) -> bool:
    """Return whether a case's heuristic never drops by more than an edge's weight."""
    graph, h = case["graph"], case["heuristic"]
    return all(h[v] <= graph[v][w] + h[w] + 1e-9 for v in graph for w in graph[v])
