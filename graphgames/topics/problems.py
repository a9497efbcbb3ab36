"""What an exam problem is, and the words that problems on graphs and on Nim share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import networkx as nx

from graphgames.algorithms import Node
from graphgames.algorithms.traversals import Tree
from graphgames.animation.drawing.scene import Scene
from graphgames.animation.recording.recorder import statements_run
from graphgames.animation.story.stills import graph_scene
from graphgames.animation.story.table import Table
from graphgames.animation.story.topic import known_topic
from graphgames.games.nim import Nim
from graphgames.inputs.adjacency import Adjacency, Implicit
from graphgames.inputs.goals import Goals
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.inputs.trees import nodes
from graphgames.support.errors import InputError
from graphgames.support.text import LONGEST_NAME, listed, name, natural

LONGEST_CELL = 160  # characters
RULES = "the rules of the game"  # which a problem on any game but Nim leaves unsaid
Algorithm = Callable[..., Any]
Answers = dict[str, str | dict[str, str]]  # by prompt; a row of a table is a dict by its columns


class Recording:
    """The story and the result of one run. `start` runs the algorithm `plain` again."""

    def __init__(self, story: Any, plain: Algorithm, start: Callable[[], Any]) -> None:
        self.story, self.result = story, story.outcome.result
        self.scene: Scene = story.scene
        self._call = plain, start

    def work(self) -> int:
        """Return how many statements the algorithm runs, however its story tells them."""
        return statements_run(*self._call)


class Run(Recording):
    """One call of a topic's algorithm, told from start to end."""

    def __init__(self, algorithm: Algorithm, /, *args: Any, **kwargs: Any) -> None:
        self.topic = topic = known_topic(algorithm)
        self.case = topic.coerce(*args, **kwargs)
        self.given = topic.signature.bind(*args, **kwargs).arguments
        for value in self.case.values():
            _check_names(value)
        story = topic.record(self.case)
        if story.outcome.error:
            raise story.outcome.error
        if story.outcome.stopped:
            raise InputError(
                f"{topic.name} takes too many steps on this input for a problem that is worked by "
                "hand. Give a smaller one."
            )
        super().__init__(story, topic.plain_for(self.case), partial(topic.call, self.case))


def _check_names(value: object) -> None:
    """Refuse a graph or a tree whose nodes a picture would not tell apart, or not name in full."""
    named = [node.name for node in nodes(value)] if isinstance(value, Tree) else []
    seen: set[str] = set()
    for node in value if isinstance(value, Adjacency) else named:
        if (text := name(node)) in seen or (isinstance(node, str) and len(node) > LONGEST_NAME):
            raise InputError(
                f'A paper would write a node as "{text}", which students could not copy or tell '
                f"from another. Give each node its own name, of up to {LONGEST_NAME} characters."
            )
        if isinstance(value, Adjacency):  # a tree may repeat a name
            seen.add(text)


def trace_of(run: Run) -> Table | None:
    """Return the run's table, unless a cell has more in it than anyone could write in one."""
    trace: Table = run.story.table()
    cells = (cell for row in trace.rows for cell in row.values())
    return None if any(len(cell) > LONGEST_CELL for cell in cells) else trace


@dataclass
class Problem:
    """One problem with its answers. The key takes its picture and its working from `run`."""

    title: str
    task: str
    rule: str  # which settles every tie, so that the answer is unique
    given: Scene | None  # the paper's picture
    run: Recording
    asks: Mapping[str, str]  # each prompt, and its answer
    columns: Sequence[str] = ()  # of a table to fill in
    rows: Mapping[str, Sequence[str]] = field(default_factory=dict)
    trace: Table | None = None  # the run's table, if the task asks for it
    room: int = 55  # millimetres, for the working
    solved: Scene | None = None  # what the key shows, if not the run
    moments: Sequence[str] = ()  # the kinds of key moment that the key tells, if not every step
    tells_every_step: bool = False  # in the key, even one that changes nothing in the picture
    facts: str = ""  # what the task says of the input, which is kept if the task is reworded
    unsaid: str = ""  # a part of the input that only its author can put into words
    typed: Answers | None = None  # what a quiz asks, if the paper's answers are hard to type

    @property
    def answers(self) -> Answers:
        return {**by_column(self.columns, self.rows), **self.asks}

    @property
    def working(self) -> list[tuple[str, str]]:
        """List the steps that change or decide something, each as its reason and its verdict.

        A trace is the working, so a problem that has one needs no sentences.
        """
        steps = (self.solved or self.run.scene).steps[1:]
        if self.trace or not steps:
            return []
        *middle, last = steps
        told = middle
        if self.moments:
            told = [step for step in middle if step.moment in self.moments]
        elif not self.tells_every_step:
            told = [step for step in middle if step.changes or step.verdict]
        return [(step.reason, step.verdict) for step in (*told, last)]


def pose_run(run: Run) -> Problem:
    """Word a problem on this run, as its topic does."""
    assert run.topic.exam.pose
    problem: Problem = run.topic.exam.pose(run)
    return problem


def table(
    names: Iterable[Any], **rows: Mapping[Any, Any]
) -> tuple[Sequence[str], Mapping[str, Sequence[str]]]:
    """Make a problem's `columns` and `rows`. A cell with no value has a dash."""
    columns = sorted(names, key=natural)
    return [*map(name, columns)], {
        label: ["–" if row.get(v) is None else name(row[v]) for v in columns]
        for label, row in rows.items()
    }


def by_column(columns: Sequence[str], rows: Mapping[str, Sequence[str]]) -> Answers:
    return {label: dict(zip(columns, row, strict=True)) for label, row in rows.items()}


class Members(str):
    """An answer that lists a set, so that its order does not matter."""


def commas(items: Iterable[object]) -> str:
    return ", ".join(map(str, items)) or "none"


def members(items: Iterable[object]) -> Members:
    """Write a set's members in their natural order."""
    return Members(commas(sorted(items, key=natural)))


def is_one_pile(game: Any) -> bool:
    return type(game) is Nim and isinstance(game.start, int)


def takes_in_words(game: Nim) -> str:
    return "any number" if game._take is None else listed(game._take, 99, "or")


def nim_in_words(game: Any) -> str:
    """State the rules of a game of Nim, or return "" for any other game."""
    if type(game) is not Nim:
        return ""
    end = f"whoever takes the last coin {'loses' if game._last_loses else 'wins'}"
    if isinstance(game.start, int):
        return f"A pile has {game.start} coins, a move takes {takes_in_words(game)}, and {end}."
    piles = listed(game.start, 99)
    return (
        f"The piles have {piles} coins, a move takes {takes_in_words(game)} from one pile, "
        f"and {end}. The piles count from 0, and a move is written as in “2 from pile 0”."
    )


def graph_problem(
    run: Run,
    title: str,
    task: str,
    rule: str,
    asks: Mapping[str, str],
    rows: Mapping[str, Mapping[Node, Any]] | None = None,
    **fields: Any,
) -> Problem:
    """Make a problem whose paper draws the run's graph.

    `rows` makes a table to fill in, with a column for each node. `fields` are those of Problem.
    """
    columns, cells = table(graph_of(run), **rows) if rows else ((), {})
    fields.setdefault("facts", start_and_goal(run))
    return Problem(title, task, rule, graph_picture(run), run, asks, columns, cells, **fields)


def graph_of(run: Run) -> Adjacency:
    """Return the run's graph, or raise if a paper could not draw it."""
    graph: Adjacency = run.case["graph"]
    if isinstance(graph, Implicit) or not graph:
        cause = "given as a function or a problem" if isinstance(graph, Implicit) else "empty"
        raise InputError(
            f"A paper draws its graph, but this one is {cause}. List its edges, or for a search "
            "problem give gg.state_graph(problem) with a start and a goal."
        )
    if isinstance(goal := run.case.get("goal"), Goals) and not goal.is_named:
        raise InputError("A paper has to name its goal. Give a node, or a set of up to three.")
    return graph


def first_node(run: Run) -> Node:
    """Return the node at which the run's search starts."""
    start: Node = run.case.get("start", next(iter(graph_of(run))))
    return start


def graph_picture(run: Run, values: Mapping[Node, str] | None = None) -> Scene:
    """Draw the run's graph for the paper, with any `values` inside its nodes."""
    return graph_scene(graph_of(run).original or run.given["graph"], values)


def start_and_goal(run: Run) -> str:
    start, goal = f"The start is {name(first_node(run))}", run.case.get("goal")
    return f"{start}." if goal is None else f"{start}, and the goal is {name(goal)}."


def until_the_goal(run: Run, state: str) -> str:
    goal = run.case.get("goal")
    return "" if goal is None else f" Stop as soon as {name(goal)} is {state}."


def neighbours_rule(graph: Adjacency) -> str:
    """State the order in which neighbours are tried."""
    if all(map(_is_sorted, graph.values())):
        order = "alphabetical" if all(isinstance(v, str) for v in graph) else "increasing"
        return f"Try each node's neighbours in {order} order."
    rows = (f"{name(v)}: {commas(row)}" for v, row in graph.items() if len(row) > 1)
    return f"Try each node's neighbours in this order. {'; '.join(rows)}."


def restart_rule(graph: Adjacency, start: Node) -> str:
    """State the order of neighbours, and where a search goes on once it runs out."""
    among = "" if _is_sorted(graph) else f" of {commas(graph)}"
    return (
        f"{neighbours_rule(graph)} When the search from {name(start)} runs out, go on from the "
        f"first unmarked node{among}."
    )


def forest_rule(graph: Adjacency, parent: Mapping[Node, Node]) -> str:
    """State the rule for a search, which mentions starting again only if it does so."""
    start, *others = (v for v in parent if parent[v] is None)
    return restart_rule(graph, start) if others else neighbours_rule(graph)


def _is_sorted(nodes: Iterable[Node]) -> bool:
    return list(nodes) == sorted(nodes, key=natural)


def edge_list(pairs: Iterable[Iterable[Node]], is_directed: bool = False) -> Members:
    edges = [list(pair) if is_directed else sorted(pair, key=natural) for pair in pairs]
    edges.sort(key=lambda edge: [*map(natural, edge)])
    link = "→" if is_directed else "–"
    return Members(commas(link.join(map(name, edge)) for edge in edges))


def path_text(path: Sequence[Node] | None) -> str:
    return " → ".join(map(name, path)) if path else "none"


def dashed_edges(run: Run) -> dict[str, str]:
    """Return a prompt and its answer, unless the search stops before it sees every edge."""
    graph, parent = graph_of(run), run.result.parent
    if run.case["goal"] is not None:
        return {}
    dashed = [
        (v, w)
        for v, w in graph.edges()
        if v in parent and v != parent[w] and (graph.directed or w != parent[v])
    ]
    return {"The dashed edges, which are not in the tree": edge_list(dashed, graph.directed)}


def choose_search(search: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a graph that has four levels from A, and in which DFS must back up."""
    graph = grid_graph(rng, edges=12)
    levels = nx.single_source_shortest_path_length(graph, "A")
    parents = set(nx.dfs_predecessors(graph, "A").values())
    are_alike = list(nx.dfs_preorder_nodes(graph, "A")) == list(nx.bfs_tree(graph, "A"))
    if len(parents) > 6 or max(levels.values()) < 3 or are_alike:
        return None
    return pose_run(Run(search, graph))
