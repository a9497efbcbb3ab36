"""Graph search, backtracking and games, taught by animating the very code that you read."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from graphgames.animation.player.show import show
from graphgames.animation.running import compare
from graphgames.games.connect_four import ConnectFour
from graphgames.games.fibonacci_nim import FibonacciNim
from graphgames.games.game_tree import GameTree
from graphgames.games.nim import Nim
from graphgames.games.tic_tac_toe import TicTacToe
from graphgames.inputs.cost_files import read_costs
from graphgames.inputs.graphs import graph, read_graph
from graphgames.inputs.item_files import read_knapsack
from graphgames.inputs.maze_text import maze, read_maze
from graphgames.inputs.mazes import random_maze
from graphgames.inputs.trees import tree
from graphgames.student_code.animate import animate
from graphgames.support.errors import CycleError, InputError
from graphgames.topics.articulation import articulation_points, bridges, highest_labels
from graphgames.topics.assignment import assign
from graphgames.topics.best_move import best_move
from graphgames.topics.bipartite import is_bipartite
from graphgames.topics.breadth_first import bfs, shortest_path
from graphgames.topics.chance import expectimax, monte_carlo
from graphgames.topics.constraints import colour, sudoku
from graphgames.topics.depth_first import dfs
from graphgames.topics.dijkstra import dijkstra
from graphgames.topics.frontier import astar, iterative_deepening, search
from graphgames.topics.game_graphs import solve, state_graph
from graphgames.topics.grundy import grundy
from graphgames.topics.knapsack import knapsack, knapsack_with_bounds
from graphgames.topics.knapsack_table import knapsack_table
from graphgames.topics.mazes import solve_maze
from graphgames.topics.minimax import alphabeta, minimax
from graphgames.topics.queens import all_queens, queens
from graphgames.topics.subsets import subsets
from graphgames.topics.topological import strong_components, topological_sort
from graphgames.topics.traversals import ancestor_test, inorder, postorder, preorder

if TYPE_CHECKING:
    from graphgames.student_code.checking.check import check
    from graphgames.student_code.explore import explore
    from graphgames.teach.papers.posed import problem
    from graphgames.teach.papers.worksheet import read_worksheet, worksheet
    from graphgames.topics import course
    from graphgames.topics.authoring.topic import topic
    from graphgames.topics.minimax.play import play

__all__ = [
    "ConnectFour",
    "CycleError",
    "FibonacciNim",
    "GameTree",
    "InputError",
    "Nim",
    "TicTacToe",
    "all_queens",
    "alphabeta",
    "ancestor_test",
    "animate",
    "articulation_points",
    "assign",
    "astar",
    "best_move",
    "bfs",
    "bridges",
    "check",
    "colour",
    "compare",
    "course",
    "dfs",
    "dijkstra",
    "expectimax",
    "explore",
    "graph",
    "grundy",
    "highest_labels",
    "inorder",
    "is_bipartite",
    "iterative_deepening",
    "knapsack",
    "knapsack_table",
    "knapsack_with_bounds",
    "maze",
    "minimax",
    "monte_carlo",
    "play",
    "postorder",
    "preorder",
    "problem",
    "queens",
    "random_maze",
    "read_costs",
    "read_graph",
    "read_knapsack",
    "read_maze",
    "read_worksheet",
    "search",
    "shortest_path",
    "show",
    "solve",
    "solve_maze",
    "state_graph",
    "strong_components",
    "subsets",
    "sudoku",
    "topic",
    "topological_sort",
    "tree",
    "worksheet",
]

# These are loaded when they are first used, since widgets alone take as long as networkx.
_HOMES = {
    "check": "student_code.checking.check",
    "explore": "student_code.explore",
    "play": "topics.minimax.play",
    "problem": "teach.papers.posed",
    "read_worksheet": "teach.papers.worksheet",
    "topic": "topics.authoring.topic",
    "worksheet": "teach.papers.worksheet",
}


def __getattr__(name: str) -> Any:
    if name == "course":
        return import_module("graphgames.topics.course")
    if name not in _HOMES:
        raise AttributeError(f"module 'graphgames' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"graphgames.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
