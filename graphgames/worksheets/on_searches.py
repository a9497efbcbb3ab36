"""Problems on backtracking, and on branch and bound."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise, permutations
from typing import Any

from graphgames.algorithms.knapsack import value_for_weight
from graphgames.algorithms.queens import Columns, is_safe
from graphgames.checked import searches
from graphgames.drawing import problem_panels
from graphgames.drawing.maze_panel import cell_lines
from graphgames.drawing.scene import Scene, Step
from graphgames.inputs.mazes import random_maze
from graphgames.player.animate import record, recording
from graphgames.support.text import listed
from graphgames.topics.knapsack import greedy_value
from graphgames.topics.mazes import way
from graphgames.topics.queens import Queens
from graphgames.topics.stills import maze_scene
from graphgames.worksheets.dice import Dice
from graphgames.worksheets.problem import Problem, commas, sets

Algorithm = Callable[..., Any]


def _ending(run: Scene, kind: str, *states: str) -> list[Any]:
    """The keys of a kind that end in one of these states, or with none given in any."""
    found = run.final_state().items()
    return [key[1] for key, now in found if key[0] == kind and now and now in (states or [now])]


def _is_whole(run: Scene) -> bool:
    """Whether the key can show all of the tree."""
    return all(panel.place == "row" for panel in run.panels)


@sets(searches.solve_maze)
def _maze(algorithm: Algorithm, dice: Dice) -> Problem | None:
    """The search meets two or three dead ends."""
    maze = random_maze(4, 6, seed=dice.number(0, 10**9))
    run = recording(algorithm, maze)
    if len(ends := _ending(run, "end")) not in (2, 3):
        return None
    task = (
        "Find a way from the start, S, to the goal, G, by backtracking. "
        "Draw the path that is found first, and cross out each "
        "dead end, where a cell that has just been entered has no unmarked neighbour. A cell is "
        "(row, column), and the start is (0, 0)."
    )
    rule = "Try north, west, east and south, in that order. Never enter a marked cell."
    moves = " ".join(way(a, b)[0] for a, b in pairwise(algorithm(maze)))
    asks = {
        "The moves of the path, each as n, w, e or s": moves,
        "The dead ends, as they are met": commas(ends),
    }
    given = maze_scene(maze)
    given.panels[0].back.insert(0, cell_lines(maze._plan))
    return Problem("A maze", task, rule, given, run, asks, room=0)


@sets(searches.subsets)
def _subsets(algorithm: Algorithm, dice: Dice) -> Problem | None:
    letters = "".join(dice.pick("abcdefghkmnprstw", 4))
    task = f"Draw the subset tree of “{letters}”. Write the empty subset as {{}}."
    rule = "Decide the letters from left to right. Exclude each first, and then include it."
    asks = {"The subsets, as they are found": commas(s or "{}" for s in algorithm(letters))}
    return Problem(
        "Subsets",
        task,
        rule,
        None,
        recording(algorithm, letters),
        asks,
        room=65,
        moments=["subset"],
    )


def _carry_on(n: int, placed: Columns, wants_all: bool) -> Any:
    """The course's search from a partly filled board. Students' code stays free of that option."""
    solutions: list[Columns] = []

    def extend(columns: Columns) -> Columns | None:
        if len(columns) == n:  # a new node: full?
            solutions.append(columns)
            return None if wants_all else columns
        for column in range(n):
            if is_safe(columns, column):  # try a square
                solution = extend((*columns, column))
                if solution:
                    return solution
        return None

    first = extend(placed)
    return solutions if wants_all else first


@sets(searches.queens, searches.all_queens)
def _queens(algorithm: Algorithm, dice: Dice) -> Problem | None:
    """There is a solution, and the search backs out of a dead end before it is done."""
    n = dice.number(8, 9)
    placed = tuple(dice.pick(range(n), n - 5))
    wants_all = algorithm is searches.all_queens
    if not all(is_safe(placed[:row], column) for row, column in enumerate(placed)):
        return None
    if not (found := _carry_on(n, placed, wants_all)):
        return None
    run = record(Queens(n), _carry_on, lambda: _carry_on(n, placed, wants_all))._scenes[0]
    if not _ending(run, "bud", "dead") or not 9 <= (size := len(_ending(run, "bud"))) <= 20:
        return None
    board = problem_panels.board(n)
    board.back = [shape for shape in board.back if shape.kind != "attacked"]
    queens = Step(
        f"Queens stand in the columns {placed}.",
        "",
        {("queen", *q): "on" for q in enumerate(placed)},
    )
    task = (
        f"On a board of {n} rows, the first queens stand in the columns {placed}, and stay there. "
        "Carry on by "
        f"backtracking, to find {'every' if wants_all else 'the first'} solution. Draw the tree "
        "of promising boards, with this one at its root."
    )
    rule = "Fill the rows from the top, and try the columns from 0 up."
    asks = {
        "The solutions" if wants_all else "The solution": commas(found if wants_all else [found]),
        "How many nodes the tree has, with its root": str(size),
    }
    given = Scene("board", [board], [queens])
    run = replace(run, panels=[board, *run.panels[1:]])
    return Problem("Queens", task, rule, given, run, asks, room=70) if _is_whole(run) else None


@sets(searches.knapsack, searches.knapsack_with_bounds)
def _knapsack(algorithm: Algorithm, dice: Dice) -> Problem | None:
    """Greed loses, no two types tie in value for weight, and any bounds prune two nodes or more."""
    items = [(w, dice.number(w, 3 * w)) for w in sorted(dice.pick(range(2, 8), 3))]
    capacity = dice.number(8, 15)
    greedy, best = greedy_value(items, capacity), algorithm(items, capacity)
    if (
        greedy == best.value
        or len({*map(value_for_weight, items)}) < 3
        or not 7 <= best.nodes <= 13
    ):
        return None
    run, has_bounds = recording(algorithm, items, capacity), algorithm is not searches.knapsack
    pruned = _ending(run, "bud", "pruned")
    if not _is_whole(run) or (has_bounds and len(pruned) < 2):
        return None
    task = (
        f"A sack holds {capacity} oz. The types of object are "
        f"{', '.join(f'({w} oz, ${v})' for w, v in items)}, with any number of each. Find the most "
        f"valuable load by backtracking{' with bounds' * has_bounds}, and draw the tree."
    )
    rule = (
        f"Try the types {'by falling value for weight' if has_bounds else 'in the order given'}, "
        "and "
        "never go back to an earlier type. Of equally good loads, keep the first."
    )
    bounds = (
        " A node's bound is its value, plus its room filled at the best value for weight that is "
        "still allowed. On making a node, first update the best so far. Then prune it, "
        "giving it no "
        "children, if its bound does not beat that."
    )
    load = listed([f"{weight} oz" for weight, _ in best.items])
    asks = {
        "The best load, and its value": f"{load}: ${best.value}",
        "How many nodes are made, with the root" + " and the pruned ones" * has_bounds: str(
            best.nodes
        ),
    }
    title = "The knapsack" + ", with bounds" * has_bounds
    return Problem(title, task, rule + bounds * has_bounds, None, run, asks, room=70)


@sets(searches.assign)
def _assignment(algorithm: Algorithm, dice: Dice) -> Problem | None:
    """One plan is cheapest, it is not the first answer, and some live node is pruned only later."""
    costs = [[dice.number(1, 19) for _ in range(4)] for _ in range(4)]
    totals = sorted(sum(costs[w][j] for w, j in enumerate(p)) for p in permutations(range(4)))
    best = algorithm(costs)
    if totals[0] == totals[1] or best.jobs == (0, 1, 2, 3) or not 12 <= best.nodes <= 17:
        return None
    run = recording(algorithm, costs)
    if not _is_whole(run) or not any("live node is" in s.reason and s.is_key for s in run.steps):
        return None
    task = (
        "The rows are four workers, and the columns are four jobs. Give each worker a different "
        "job, at the least total cost, by best-first branch and bound. Draw the tree, with a level "
        "for every worker. A node's bound is its cost so far, plus each unassigned worker's "
        "cheapest free job."
    )
    rule = (
        "Begin with the diagonal as the best so far. Assign the workers in order, and try the jobs "
        "from 0 up. Prune a node whose bound does not beat the best so far. "
        "Of live nodes with equal "
        "bounds, take the leftmost."
    )
    plan = commas(f"{worker}→{job}" for worker, job in zip("abcd", best.jobs, strict=True))
    asks = {
        "The cheapest assignment, and its cost": f"{plan}, at {best.cost}",
        "How many nodes are made, with the root and the pruned ones": str(best.nodes),
    }
    given = Scene("costs", [problem_panels.matrix(costs, "abcd")], [Step("The costs.", "", {})])
    return Problem("Branch and bound", task, rule, given, run, asks, room=75)
