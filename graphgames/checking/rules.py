"""For each algorithm of the course: what to try, how to judge an answer, and how to draw it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from graphgames.checked.graphs import FOR_DIRECTED_GRAPHS
from graphgames.checking.answers import WrongError, unexpected
from graphgames.checking.cases import Case
from graphgames.player.animate import animate, recording
from graphgames.checking import (
    cases,
    game_cases,
    judge_games,
    judge_graphs,
    judge_searches,
    pictures,
)
from graphgames.support.text import brief


class Rule(NamedTuple):
    cases: Callable[[], Iterator[Case]]
    judge: Callable[[Case, Any, Any], None]
    paint: Callable[[pictures.Canvas], None]
    is_unique: bool = False  # whether only one answer is right


_SEARCHES = partial(cases.graphs, ends=("start",))
_DIRECTED = partial(cases.graphs, directed=True)
_TRAVERSAL = Rule(cases.trees, judge_graphs.traversal, pictures.tree, True)
_PACKING = Rule(cases.sacks, judge_searches.knapsack, pictures.sack)

RULES = {
    "dfs": Rule(_SEARCHES, judge_graphs.dfs, pictures.graph),
    "bfs": Rule(_SEARCHES, judge_graphs.bfs, pictures.graph),
    "shortest_path": Rule(cases.paths, judge_graphs.shortest_path, pictures.graph),
    "highest_labels": Rule(_SEARCHES, judge_graphs.highest_labels, pictures.graph, True),
    "articulation_points": Rule(_SEARCHES, judge_graphs.articulation_points, pictures.graph, True),
    "bridges": Rule(cases.graphs, judge_graphs.bridges, pictures.graph, True),
    "topological_sort": Rule(_DIRECTED, judge_graphs.topological_sort, pictures.graph),
    "strong_components": Rule(_DIRECTED, judge_graphs.strong_components, pictures.graph, True),
    **dict.fromkeys(("preorder", "inorder", "postorder"), _TRAVERSAL),
    "ancestor_test": Rule(cases.trees, judge_graphs.ancestor_test, pictures.tree, True),
    "solve_maze": Rule(cases.mazes, judge_searches.solve_maze, pictures.maze),
    "subsets": Rule(cases.letters, judge_searches.subsets, pictures.subsets, True),
    "queens": Rule(partial(cases.boards, 8), judge_searches.queens, pictures.boards),
    "all_queens": Rule(partial(cases.boards, 6), judge_searches.all_queens, pictures.boards, True),
    **dict.fromkeys(("knapsack", "knapsack_with_bounds"), _PACKING),
    "assign": Rule(cases.matrices, judge_searches.assign, pictures.matrix),
    "minimax": Rule(game_cases.trees, judge_games.minimax, pictures.game),
    "alphabeta": Rule(game_cases.trees, judge_games.alphabeta, pictures.game),
    "best_move": Rule(game_cases.contests, judge_games.best_move, pictures.game),
    "solve": Rule(game_cases.listed_games, judge_games.solve, pictures.states, True),
    "state_graph": Rule(game_cases.listed_games, judge_games.state_graph, pictures.states, True),
}


def rule_for(algorithm: Callable[..., Any]) -> Rule:
    """One with no line above takes a graph, and has just one right answer."""
    graphs = _DIRECTED if algorithm.__name__ in FOR_DIRECTED_GRAPHS else cases.graphs
    usual = Rule(graphs, partial(_the_same, algorithm), partial(_last_step, algorithm), True)
    return RULES.get(algorithm.__name__, usual)


def _last_step(algorithm: Callable[..., Any], canvas: pictures.Canvas) -> None:
    """The right answer is drawn as its own run ends. Any other has only the bare graph."""
    if not canvas.has_answer or canvas.answer != algorithm(**canvas.case):
        return pictures.graph(canvas)
    run = recording(algorithm, canvas.case["graph"])
    for key, value in run.final_state().items():
        canvas.board.set(key, value)
    canvas.panels, canvas.legend, canvas.lit = run.panels[:1], run.legend, [*run.steps[-1].lit]
    return None


def _the_same(algorithm: Callable[..., Any], case: Case, expected: Any, got: Any) -> None:
    if got != expected:
        why = animate(algorithm, **case)[-1].caption
        raise WrongError(f"{unexpected(got, brief(expected))} {why}")
