"""Exam problems on constraints."""

from graphgames.animation.story.step_log import StepLog
from graphgames.inputs.kinds import Colours, Sudokus
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.support.text import listed, name
from graphgames.topics.constraints.story import LOOK_AHEADS
from graphgames.topics.constraints.views import SudokuView
from graphgames.topics.graph_problems import (
    graph_of,
    graph_problem,
)
from graphgames.topics.problems import Algorithm, Problem, Run, by_column, commas, table

NODES = "How many nodes the search makes, with its root"


def a_map_that_backs_up(colour: Algorithm, rng: StableRandom) -> Problem | None:
    graph, colours = grid_graph(rng, edges=14), Colours().random(rng, {})
    found = colour(graph, colours, look_ahead="forward")
    if found.colours is None or not 12 <= found.nodes <= 16:
        return None
    return pose_map(Run(colour, graph, colours, look_ahead="forward"))


def pose_map(run: Run) -> Problem:
    graph, colours, found = graph_of(run), run.case["colours"], run.result
    facts = f"The colours are {listed(run.story.colours, 99)}, to be tried in that order."
    if isinstance(colours, dict):
        each = "; ".join(f"{name(v)}: {commas(colours[v])}" for v in graph)
        facts = f"These are the colours that each node may take, in the order to try. {each}."
    tries = commas(f"{name(v)}={name(value)}" for v, value in run.story.tries)
    final = commas(f"{name(v)}={name(c)}" for v, c in (found.colours or {}).items())
    asks = {
        "The colouring": final,
        "Each node=colour that is tried, in order": tries,
        NODES: str(found.nodes),
    }
    return graph_problem(
        run,
        "Colouring a map",
        f"Colour this graph by backtracking, so that neighbours differ. {facts}",
        _search_rule(run, f"in the order {commas(graph)}"),
        asks,
        room=70,
        facts=facts,
        typed={
            **by_column(*table(graph, **{"colour, in full": found.colours or {}})),
            NODES: str(found.nodes),
        },
    )


def a_small_sudoku(sudoku: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a sudoku on which forward checking never guesses, so that it has one solution."""
    run = Run(sudoku, Sudokus().random(rng, {}), look_ahead="forward")
    return None if run.story.has_guessed else pose_sudoku(run)


def pose_sudoku(run: Run) -> Problem:
    view, grid = SudokuView(log := StepLog(), run.case["puzzle"]), run.result.grid
    log.add_step("The puzzle.")
    tries = [view.name(v) for v, _ in run.story.tries]
    first = {"The first five cells that are filled, as in r1c2": commas(tries[:5])}
    places = [str(place) for place in range(1, len(grid or ()) + 1)]
    rows = {f"r{place}": [*map(str, row)] for place, row in zip(places, grid or (), strict=True)}
    return Problem(
        "Sudoku",
        "Fill in the grid by backtracking, so that no digit comes twice in a row, a column or a "
        "box. Begin by writing in each blank the digits that the givens allow.",
        _search_rule(run, "row by row, and the digits from 1 up"),
        log.scene("sudoku", [view.panel()]),
        run,
        {**first, "The solution, row by row": commas(map("".join, rows.values()))},
        room=45,
        typed={**by_column([f"c{place}" for place in places], rows), **first},
    )


def _search_rule(run: Run, order: str) -> str:
    how = LOOK_AHEADS[run.case["look_ahead"]].format(noun=run.story.board.noun)
    first = "Go"
    if run.case["fewest_first"]:
        first = "Take a variable with the fewest values left. Among those, go"
    if run.case["look_ahead"] == "none":
        return f"{how} One that clashes makes no node. {first} {order}."
    return f"{how} Take a choice back as soon as it leaves a variable nothing. {first} {order}."
