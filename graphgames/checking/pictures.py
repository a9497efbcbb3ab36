"""An input with one answer marked on it. Each painter raises WrongError if it cannot read that."""

from typing import Any

from graphgames.checked.games import moves_of
from graphgames.checked.graphs import FOR_DIRECTED_GRAPHS
from graphgames.checking import judge_games, judge_graphs, judge_searches
from graphgames.checking.answers import is_nothing, items, require
from graphgames.checking.cases import Case
from graphgames.drawing import game_panels, problem_panels
from graphgames.drawing.layered import tree_diagram
from graphgames.drawing.scene import Key, Meaning, Panel
from graphgames.games.referee import Referee
from graphgames.inputs.adjacency import adjacency
from graphgames.support.text import brief, is_hashable, shorten, signed
from graphgames.topics.board import Board
from graphgames.topics.game_graphs import LEGEND as STATES
from graphgames.topics.game_graphs import StatePicture
from graphgames.topics.game_stills import tree_panel
from graphgames.topics.game_view import TreeView, view_of
from graphgames.topics.knapsack import load_keys
from graphgames.topics.own import results
from graphgames.topics.search_picture import SearchPicture
from graphgames.topics.traversals import numbered

NO_ANSWER: Any = object()
_LABELS = {"dfs": "prenum", "bfs": "distance"}


class Canvas:
    """What a painter fills in."""

    def __init__(self, like: str, case: Case, answer: Any) -> None:
        self.like, self.case, self.answer = like, case, answer
        self.has_answer = answer is not NO_ANSWER and not isinstance(answer, Exception)
        self.board = Board()
        self.panels: list[Panel] = []
        self.lit: list[Key] = []
        self.legend: list[Meaning] = []

    def label(self, labels: Any, meaning: str) -> None:
        for v, value in labels.items():
            self.board.set(("right", v), shorten(brief(value), 6))
        self.legend.append(Meaning("right", "*", meaning))


def graph(canvas: Canvas) -> None:
    given, like, answer = adjacency(canvas.case["graph"]), canvas.like, canvas.answer
    given.directed |= like in FOR_DIRECTED_GRAPHS
    picture = SearchPicture(canvas.board, given)
    for v in given:
        picture.set_node(v, "plain")
    for edge in picture.edges:
        picture.set_edge(*edge, "plain")
    if canvas.has_answer and like in _LABELS:
        parts = judge_graphs.search_parts(answer, _LABELS[like])
        for v, parent in parts.get("parent", {}).items():
            if given.has(parent) and v in given[parent]:
                picture.set_edge(parent, v, "tree")
        order = {v: i for i, v in enumerate(items(parts.get("order", ()), ""), 1) if given.has(v)}
        has_label = _LABELS[like] in parts
        canvas.label(
            parts.get(_LABELS[like], order), _LABELS[like] if has_label else "place in the order"
        )
    elif canvas.has_answer and like == "highest_labels":
        require(isinstance(answer, dict), "")
        canvas.label(answer, "highest")
    elif canvas.has_answer:
        canvas.lit, canvas.panels = results.mark_result(picture, like, answer)
        if like == "strong_components":
            canvas.label(
                {v: i for i, p in enumerate(items(answer, ""), 1) for v in items(p, "")},
                "component",
            )
    canvas.panels.insert(0, picture.graph_panel(labelled=True))
    canvas.legend += [*results.LEGEND, Meaning("edge", "tree", "tree edge")]


def tree(canvas: Canvas) -> None:
    number = {node.name: i for node, i in numbered(canvas.case["tree"]).items()}
    if canvas.has_answer and canvas.like != "ancestor_test":
        names = (getattr(v, "name", v) for v in items(canvas.answer, ""))
        order = {number[v]: i for i, v in enumerate(names, 1) if is_hashable(v) and v in number}
        canvas.label(order, "place in the order")
    diagram = tree_diagram(canvas.case["tree"], canvas.board.labels())
    for key in [*(("node", i) for i in diagram.bodies), *(("edge", *e) for e in diagram.edges)]:
        canvas.board.set(key, "plain")
    canvas.panels = [diagram.panel("Tree")]


def maze(canvas: Canvas) -> None:
    picture = SearchPicture(canvas.board, adjacency(canvas.case["maze"].graph))
    if canvas.has_answer and not is_nothing(canvas.answer):
        cells = [cell for cell in items(canvas.answer, "") if picture.graph.has(cell)]
        for cell in cells:
            picture.set_node(cell, "active")
        for edge in results.mark_result(picture, "shortest_path", cells)[0]:
            canvas.board.set(edge, "played")
    canvas.panels = [picture.graph_panel()]


def subsets(canvas: Canvas) -> None:
    names = judge_searches.subset_names(canvas.answer)[:70] if canvas.has_answer else []
    canvas.panels = [
        game_panels.written([names[i : i + 8] for i in range(0, len(names), 8)], "Subsets")
    ]


def boards(canvas: Canvas) -> None:
    n, found = canvas.case["n"], []
    if canvas.has_answer and not is_nothing(canvas.answer):
        each = [canvas.answer] if canvas.like == "queens" else items(canvas.answer, "")[:12]
        found = [judge_searches.choices(columns, "") for columns in each]
    require(all(len(c) == n and set(c) <= set(range(n)) for c in found), "")
    canvas.panels = [problem_panels.gallery(found) if found else problem_panels.board(n)]


def sack(canvas: Canvas) -> None:
    load = (
        judge_searches.number_and_list(canvas.answer, ("value",), "items")[1]
        if canvas.has_answer
        else None
    )
    keys = load_keys("sack", judge_searches.load_of(canvas.case, load or ())[:20])
    for key in keys:
        canvas.board.set(key, "sack")
    canvas.panels = [problem_panels.sacks(canvas.case["capacity"], keys, has_best=False)]


def matrix(canvas: Canvas) -> None:
    costs = canvas.case["costs"]
    jobs = (
        judge_searches.number_and_list(canvas.answer, ("cost",), "jobs")[1]
        if canvas.has_answer
        else None
    )
    for cell in enumerate(judge_searches.choices(jobs or (), "")):
        canvas.board.set(("cell", *cell), "chosen")
    canvas.panels = [problem_panels.matrix(costs, "abcdefgh"[: len(costs)])]


def game(canvas: Canvas) -> None:
    rules, view = Referee(canvas.case["game"]), view_of(canvas.case["game"])
    depth = canvas.case.get("depth", 9 if isinstance(view, TreeView) else 1)
    nodes = view.unfold(rules, depth, 200) or []
    for *_, state in nodes if "depth" in canvas.case else ():
        if isinstance(state, tuple) and len(state) == depth and rules.score(state) is None:
            canvas.board.set(("note", state), signed(rules.rating(state)))
    canvas.panels = [tree_panel(view, nodes, canvas.board)]
    answer = canvas.answer
    if canvas.has_answer:
        move = getattr(answer, "move", answer[0] if isinstance(answer, tuple) and answer else None)
        move = answer if move is None and canvas.like == "best_move" else move
        for _, _, state in (n for n in nodes if n[0] == 0 and n[1] == move):
            canvas.board.set(("bud", state), "chosen")
    canvas.legend = [Meaning("bud", "chosen", "the move")]


def states(canvas: Canvas) -> None:
    picture = StatePicture(canvas.board, moves_of(canvas.case["game"]))
    if canvas.has_answer and canvas.like == "solve":
        for state, label in judge_games.labels_of(canvas.answer, picture.graph).items():
            picture.label(state, label if label in ("win", "lose", "draw") else "")
    elif canvas.has_answer:
        found, edges = judge_games.edges_of(canvas.answer)
        for key in [*(("node", s) for s in found), *(("edge", *edge) for edge in edges)]:
            canvas.board.set(key, "plain")
    canvas.panels = [picture.diagram(400).panel("State graph")]
    canvas.legend = [*STATES, Meaning("node", "plain", "in the answer")]
