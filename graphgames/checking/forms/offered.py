"""Which fillers go with a topic's inputs, and how its cases may be renamed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from graphgames.checking.forms import choices, games, graphs, mazes, trees
from graphgames.checking.forms.filler import Filler, Input
from graphgames.inputs import kinds
from graphgames.inputs.kinds import Case, Kind
from graphgames.inputs.trees import Tree, nodes
from graphgames.own_code.roles import role_kinds
from graphgames.story.topic import Topic

NAMINGS = {None: "", 0: "numbered from 0", 1: "numbered from 1"}


def fillers_for(topic: Topic, samples: list[Any]) -> list[Filler]:
    """`samples` are values that the reader's code has around it, such as one of its own nodes."""
    return [f for role, kind in role_kinds(topic).items() for f in _of(role, kind, topic, samples)]


def _of(role: str, kind: Kind, topic: Topic, samples: list[Any]) -> Iterator[Filler]:
    match kind:
        case kinds.Graphs():
            return graphs.graph_fillers(role, kind)
        case kinds.NodeOf():
            return graphs.node_fillers(role, kind.is_start)
        case kinds.Estimates():
            return graphs.estimate_fillers(role)
        case kinds.Mazes():
            return mazes.maze_fillers(role, kind, samples)
        case kinds.Trees():
            return trees.tree_fillers(role, samples)
        case kinds.Number():
            return choices.size_fillers(role)
        case kinds.Letters():
            return choices.letter_fillers(role)
        case kinds.Items():
            return choices.item_fillers(role, kind)
        case kinds.Amount():
            return choices.amount_fillers(role)
        case kinds.Costs():
            return choices.cost_fillers(role, kind)
        case kinds.Games():
            return games.game_fillers(role, topic.judge.takes_max_and_min)
        case kinds.Alike():
            words = "the input" if len(topic.inputs) == 1 else f"the input {role}"
            usual = replace(as_the_course_has_it(role, kind), words=words, is_by_name=False)
            return iter([usual, *choices.length_fillers(role, kind)])
    usual, others = as_the_course_has_it(role, kind), kind.other_forms()
    form = Input(role).form
    fillers = (form(f.words, f.convert, f.names, 0.1 * i) for i, f in enumerate(others, 1))
    return iter([replace(usual, is_by_name=not others), *fillers])


def as_the_course_has_it(role: str, kind: Kind) -> Filler:
    def make(case: Case) -> Any:
        if role not in case:
            return kind.implied(case)
        return case[role] if isinstance(kind, kinds.Games) else kind.copy(case[role])

    names = "|".join(filter(None, (role, kind.other_name)))
    return Filler(role, f"the {role}", make, names, is_by_name=True, may_be_changed=False)


def can_be_numbered(topic: Topic) -> bool:
    return isinstance(next(iter(topic.inputs.values())), kinds.Graphs | kinds.Trees | kinds.Letters)


def renamed(case: Case, topic: Topic, first: int | None) -> Case:
    """With numbers from `first` in place of its names."""
    role, kind = next(iter(topic.inputs.items()))
    if first is None:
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
