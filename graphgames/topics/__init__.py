"""One file a topic: the captions and panels for each algorithm of the course."""

from collections.abc import Callable
from typing import Any

from graphgames.checked import games, graphs, searches, trees
from graphgames.topics.advice import BestMove
from graphgames.topics.alpha_beta import AlphaBeta
from graphgames.topics.articulation import Articulation, Bridges, Highest
from graphgames.topics.assignment import Assign
from graphgames.topics.breadth_first import BreadthFirst, ShortestPath
from graphgames.topics.depth_first import DepthFirst
from graphgames.topics.game_graphs import Solve, StateGraph
from graphgames.topics.knapsack import Knapsack
from graphgames.topics.mazes import SolveMaze
from graphgames.topics.minimax import Minimax
from graphgames.topics.queens import Queens
from graphgames.topics.story import Story
from graphgames.topics.subsets import Subsets
from graphgames.topics.topological import StrongComponents, Topological
from graphgames.topics.traversals import Ancestors, Inorder, Postorder, Preorder

STORIES: dict[Callable[..., Any], Callable[..., Story]] = {
    games.state_graph: StateGraph,
    games.solve: Solve,
    games.minimax: Minimax,
    games.alphabeta: AlphaBeta,
    games.best_move: BestMove,
    trees.preorder: Preorder,
    trees.inorder: Inorder,
    trees.postorder: Postorder,
    trees.ancestor_test: Ancestors,
    graphs.dfs: DepthFirst,
    graphs.highest_labels: Highest,
    graphs.articulation_points: Articulation,
    graphs.bridges: Bridges,
    graphs.topological_sort: Topological,
    graphs.strong_components: StrongComponents,
    graphs.bfs: BreadthFirst,
    graphs.shortest_path: ShortestPath,
    searches.knapsack: Knapsack,
    searches.knapsack_with_bounds: Knapsack,
    searches.queens: Queens,
    searches.all_queens: Queens,
    searches.assign: Assign,
    searches.solve_maze: SolveMaze,
    searches.subsets: Subsets,
}
