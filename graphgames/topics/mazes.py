"""A path through a maze, by backtracking."""

import copy
import random
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import Any

import networkx as nx

from graphgames.algorithms import mazes
from graphgames.algorithms.breadth_first import shortest_path
from graphgames.algorithms.mazes import Cell
from graphgames.animation.drawing.maze_panel import cell_lines, terrain_legend
from graphgames.animation.drawing.scene import LegendEntry, Panel
from graphgames.animation.story.judge import (
    NOTHING,
    Answer,
    AnswerForm,
    Cases,
    Convention,
    Judge,
    Requirement,
)
from graphgames.animation.story.steps import choice_question, node_question
from graphgames.animation.story.stills import maze_scene
from graphgames.animation.story.story import Story, at
from graphgames.animation.story.topic import Exam, declare
from graphgames.animation.story.views import GraphView, MazeView
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.kinds import Case, Mazes
from graphgames.inputs.maze_text import maze
from graphgames.inputs.mazes import Maze
from graphgames.inputs.random_inputs import StableRandom
from graphgames.student_code.checking.answers import Canvas, WrongError, each_once, items
from graphgames.student_code.checking.graph_answers import (
    MOST_PATHS,
    NO_PATH,
    REAL_PATH,
    SHORTEST,
    START_IS_GOAL,
    PathForms,
    ends_of,
    mark_path,
    require_a_path,
)
from graphgames.support.errors import InputError
from graphgames.support.text import chain, count, listed, sentence
from graphgames.topics.problems import Algorithm, Problem, Run, commas

_DIRECTIONS = {(-1, 0): "north", (0, -1): "west", (0, 1): "east", (1, 0): "south"}
_DIAGONALS = {
    (-1, -1): "north-west",
    (-1, 1): "north-east",
    (1, -1): "south-west",
    (1, 1): "south-east",
}


def direction(a: Cell, b: Cell) -> str:
    return (_DIRECTIONS | _DIAGONALS).get((b[0] - a[0], b[1] - a[1]), f"to {b}")


class SolveMaze(Story):
    def __init__(self, maze: Maze) -> None:
        super().__init__()
        self.maze, self.view = maze, MazeView(self.log, adjacency(maze.graph))
        self.newest: Cell | None = None
        self.dead_ends: list[Cell] = []
        self.stuck_at = 0  # the step on which the last of those was entered
        self.entered = 0
        moves = _DIRECTIONS | _DIAGONALS if maze._plan.diagonal else _DIRECTIONS
        self.directions = [word for _, word in sorted(moves.items())]

    def opening(self) -> None:
        self._tally([])
        self.say(
            f"Find a path from S at {self.maze.start} to G at {self.maze.goal}. A cell is "
            f"(row, column), and its neighbours are tried in the order "
            f"{', '.join(self.directions)}."
        )

    @at("a new cell: the goal?")
    def enter(self, cell: Cell, path: list[Cell], marked: set[Cell], taken: bool) -> None:
        if len(path) > 1:
            self._ask_direction(path[-2], cell, path[:-1], marked)
        self.newest, self.entered = cell, len(marked)
        self.view.node(cell).mark("active")
        self._tally(path)
        reason, light = f"The path begins at {cell}.", [self.view.node(cell)]
        if len(path) > 1:
            self.view.edge(path[-2], cell).mark("played")
            reason = f"Go {direction(path[-2], cell)} to {cell}, and mark it."
        exits = self._open_directions(cell, marked)
        if taken:
            self.say(reason, "It is the goal.", light)
        elif len(exits) > 1:
            self.view.choice_point(cell).mark()
            verdict = f"This is a choice point: {listed(exits, last='or')}."
            self.say(reason, verdict, light, moment="choice point")
        elif exits:
            self.say(f"{reason} The only open direction is {exits[0]}.", light=light)
        else:
            self.say(f"{reason} It has no unmarked neighbour.", light=light)

    @at("back up")
    def back_up(self, cell: Cell, path: list[Cell], marked: set[Cell]) -> None:
        is_dead_end = cell == self.newest
        self.view.node(cell).mark("finished")
        if is_dead_end:
            self.dead_ends.append(cell)
            self.stuck_at = self.coming_step - 1
            self.view.dead_end(cell).mark()
        self._tally(path)
        reason = f"Every direction from {cell} has failed, so its call reports failure."
        if is_dead_end:
            reason = f"{cell} is a dead end, so its call reports failure."
        if not path:
            self.say(f"{reason} The stack is empty.", light=[self.view.node(cell)])
            return
        self.view.edge(path[-1], cell).mark("plain")
        verdict = ""
        if left := self._open_directions(path[-1], marked):
            verdict = f"Back at {path[-1]}, {listed(left)} {'are' if left[1:] else 'is'} untried."
        self.say(reason, verdict, [self.view.node(path[-1])], "dead end" if is_dead_end else False)

    def ending(self, result: list[Cell] | None) -> None:
        if result is None:
            tried = f"All {count(self.entered, 'cell')} that S can reach have been tried:"
            self.say(tried if self.entered > 1 else "S is walled in:", "this maze has no solution.")
            return
        shortest: Any = shortest_path(self.view.graph, self.maze.start, self.maze.goal)
        moves = count(len(result) - 1, "move")
        found = f"Each waiting call reports success, with a path of {moves}."
        if len(shortest) == len(result):
            is_weighted = self.view.graph.has_unequal_weights()
            self.say(found, "No path has fewer." if is_weighted else "No path is shorter.")
        else:
            self.view.mark_route(shortest)
            self.say(found, f"The shortest, on the broad band, has {len(shortest) - 1}.")

    def advice(self) -> str:
        return "Try a smaller maze, or call the function directly."

    def _ask_direction(self, at: Cell, to: Cell, path: list[Cell], marked: set[Cell]) -> None:
        if at != self.newest and self.may_ask("resume"):
            notes: dict[Any, str] = {c: f"{c} has no unmarked neighbour left." for c in marked}
            notes |= {c: f"{c} is further back than the search needs to go." for c in path}
            del notes[to]
            prompt = "This is a dead end. From which cell does the search next try a new direction?"
            light = [self.view.node(self.dead_ends[-1])]
            question = node_question(
                prompt, at, notes, self.view.node, light, "is not on the path."
            )
            self.ask(question, self.stuck_at)
        elif at == self.newest and self._open_directions(at, marked) and self.may_ask("direction"):
            notes = {w: f"To the {w} is a wall, or a marked cell." for w in self.directions}
            order = f"comes later in the order {', '.join(self.directions)}"
            notes |= {w: f"{sentence(w)} {order}." for w in self._open_directions(at, marked)}
            prompt = f"In which direction does the search go from {at}?"
            self.ask(choice_question(prompt, direction(at, to), notes, [self.view.node(at)]))

    def _open_directions(self, cell: Cell, marked: set[Cell]) -> list[str]:
        return [direction(cell, w) for w in self.maze.graph[cell] if w not in marked]

    def _tally(self, path: list[Cell]) -> None:
        self.readout("so far:", f"{count(self.entered, 'cell')} marked, {len(path):,} on the path")

    def panels(self) -> list[Panel]:
        return [self.view.panel()]

    def legend(self) -> list[LegendEntry]:
        return [
            LegendEntry("node", "active", "on the path"),
            LegendEntry("node", "finished", "led nowhere"),
            LegendEntry("fork", "on", "choice point"),
            LegendEntry("end", "on", "dead end"),
            LegendEntry("route", "on", "shortest path"),
            *terrain_legend(self.view.plan),
        ]


_STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]
_SPELLINGS = ["UDLR", "NSWE", ["up", "down", "left", "right"]]
# Between them, these need a move in every direction, even if the diagonal ones are allowed.
_WINDING = [
    "S#... .#.#. .#.#. .#.#. ...#G",
    "S.... ####. ..... .#### ....G",
    "S.... ..... .###. ##..# ##.#G",
    "S##.. .#.#. .#.#. ..##. ####G",
    "S....# #####. #...#. .###.. #..### .##..G",
]
# On these, A* goes the long way round if its heuristic is too high.
_MISLEADING = [
    "S..#... ...###. #..#... .....#. .####.. ....#.# ......G",
    "S#..... ...#.#. ..##.## ..##... ..#..#. #...##. #....#G",
    "....... S.#.... ..##... #..#.#G ......# .#..##. ......#",
    "...S.## .#...#. ..##..# .....#. ......# ##..##. G......",
]


def _a_shortest_path(case: Case) -> list[Any] | None:
    graph, ends = case["maze"].graph, (case["maze"].start, case["maze"].goal)
    exists = all(end in graph for end in ends) and nx.has_path(graph, *ends)
    return nx.shortest_path(graph, *ends) if exists else None


def _moving_by(steps: list[tuple[int, int]]) -> Callable[[Case], Case]:
    """Return what turns a case into the same grid with these moves."""

    def solves(case: Case) -> Case:
        changed, usual = copy.copy(case["maze"]), case["maze"].graph
        changed.graph = nx.DiGraph(**usual.graph)
        changed.graph.add_nodes_from(usual)
        for (r, c), (down, across) in product(usual, steps):
            to = (r + down, c + across)
            if to in usual[r, c] or (down and across and to in usual):
                changed.graph.add_edge((r, c), to)
        return {"maze": changed}

    return solves


_only_right_and_down = _moving_by([(0, 1), (1, 0)])
CONVENTIONS = [
    Convention(
        "moves only right and down. The course's mazes may need all four directions.",
        _only_right_and_down,
    ),
    Convention(
        "moves diagonally too. In the course's mazes, a move is to one of four sides.",
        _moving_by([*_STEPS, *product((-1, 1), (-1, 1))]),
    ),
    Convention(
        "takes only a square grid.", takes=lambda c: c["maze"]._plan.rows == c["maze"]._plan.columns
    ),
]


def _as_moves(path: AnswerForm, names: Any) -> AnswerForm:
    def read(moves: Any, case: Case) -> list[Any]:
        cells = [case["maze"].start]
        for move in moves:
            down, across = _STEPS[[name.lower() for name in names].index(move.lower())]
            cells.append((cells[-1][0] + down, cells[-1][1] + across))
        return path.read(cells, case)  # type: ignore[no-any-return]

    def write(cells: Any, _case: Case) -> Any:
        moves = [names[_STEPS.index((b[0] - a[0], b[1] - a[1]))] for a, b in pairwise(cells)]
        return "".join(moves) if isinstance(names, str) else moves

    words = f"the moves ({', '.join(names)})"
    return replace(path, words=words, read=read, write=write, standing="usual")


def _from_marks(rows: Any, case: Case) -> Any:
    """Read a grid that has 1 in each cell of the path, and 0 elsewhere."""
    maze = case["maze"]
    cells = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
    if cells.keys() != set(maze._plan.cells()) or not set(cells.values()) <= {0, 1}:
        raise ValueError
    if not (marked := {cell for cell in cells if cells[cell]}):
        return NOTHING
    floor, ends = maze.graph.subgraph(marked), (maze.start, maze.goal)
    is_joined = len(floor) == len(marked) and marked >= {*ends}
    if is_joined and len(nx.descendants(floor, maze.start)) == len(marked) - 1:
        paths, rows = [[maze.start]], nx.to_dict_of_lists(floor)
        for _ in range(MOST_PATHS):
            if not paths:
                break
            if len(path := paths.pop()) == len(marked) and path[-1] == maze.goal:
                return path
            paths += ([*path, to] for to in rows[path[-1]] if to not in path)
        else:  # so many cells are marked that it has the benefit of the doubt
            return nx.shortest_path(floor, *ends)
    raise WrongError("The cells that it marks are not those of one path from start to goal.")


def _as_marks(path: Any, case: Case) -> list[list[int]]:
    plan = case["maze"]._plan
    return [[int((r, c) in path) for c in range(plan.columns)] for r in range(plan.rows)]


def _answers(forms: PathForms) -> list[AnswerForm]:
    marks = {"read": _from_marks, "write": _as_marks, "standing": "usual"}
    return [
        forms.path,
        *(_as_moves(forms.path, names) for names in _SPELLINGS),
        replace(forms.path, words="a grid with 1 along the path", **marks),  # type: ignore[arg-type]
        forms.length("the least number of moves", 0),
        forms.length("the least number of cells", 1),
        *forms.others(),
    ]


def _draw_path(canvas: Canvas) -> None:
    view = GraphView(canvas.log, adjacency(canvas.case["maze"].graph))
    cells = [cell for cell in canvas.parts.get("path", ()) if view.graph.has(cell)]
    for cell in cells:
        view.node(cell).mark("active")
    for edge in mark_path(view, cells).light:
        edge.mark("played")
    canvas.panels = [view.panel()]


def _hard_grids() -> Iterator[Case]:
    """Yield grids that need every direction, and bigger ones that lead a greedy search astray."""
    yield from ({"maze": maze(text.replace(" ", "\n"))} for text in _WINDING + _MISLEADING)
    rng = random.Random(0)
    for number in range(40):
        side = 5 + number // 14
        cells = rng.choices(".#", (3, 1), k=side * side)
        ends = rng.sample(range(side * side), 2) if number % 2 else (0, -1)
        cells[ends[0]], cells[ends[1]] = "SG"
        yield {"maze": maze("\n".join(textwrap.wrap("".join(cells), side)))}


def _with_a_blocked_end(_examples: Sequence[Case]) -> Iterator[Case]:
    for text, end in product(("S.\n.G", "S..\n...\n..G"), ("start", "goal")):
        yield {"maze": (made := maze(text))._toggled((getattr(made, end),))}


def _needs_up_or_left(case: Case, expected: Any) -> bool:
    return bool(expected) and not _a_shortest_path(_only_right_and_down(case))


_ONE_PATH = Judge(
    [
        Requirement("Finds a real path that leads right and down"),
        Requirement("Finds a path that must turn up or left", 0.3, _needs_up_or_left),
        replace(NO_PATH, share=0.2),
        replace(START_IS_GOAL, share=0.05),
    ],
    Answer(
        _answers(PathForms("any path")),
        _draw_path,
        is_unique=False,
        sought="path",
        reference=_a_shortest_path,
    ),
    Cases(hard=_hard_grids, rare=_with_a_blocked_end),
    conventions=CONVENTIONS,
    ready_made=r"\w*(shortest_path|dijkstra|astar|simple_paths)\w*",
)


MOST_CELLS, MOST_LOOPS = 25, 16  # as in an open grid of 5 by 5, which has 8,512 paths


def _every_path(one: AnswerForm) -> AnswerForm:
    """Make the form that lists every path, each in this form."""

    def right(case: Case, expected: Any) -> Any:
        ends = ends_of(case)
        if len(ends[0]) > MOST_CELLS and ends[0].number_of_edges() - len(ends[0]) >= MOST_LOOPS:
            raise ValueError  # no example could list that many paths, so it is of another form
        return list(nx.all_simple_paths(*ends)) if expected else NOTHING

    def test(case: Case, expected: Any, paths: list[Any]) -> None:
        for path in paths:
            require_a_path(*ends_of(case), path)
        each_once(map(chain, paths), [chain(path) for path in right(case, expected)])

    return AnswerForm(
        "paths",
        f"every path, each as {one.words}",
        right,
        test,
        lambda got, case: [one.read(path, case) for path in items(got)],
        lambda paths, case: [one.write(path, case) for path in paths],
        standing="usual",
    )


_EVERY_PATH = replace(
    _ONE_PATH.with_forms([_every_path(form) for form in _ONE_PATH.answer.forms[:3]]),
    cases=Cases(
        usual=lambda: (c for c in Mazes().small_cases("maze", {}) if len(c["maze"].graph) < 17),
        rare=_with_a_blocked_end,
        inputs={"maze": Mazes()},
    ),
)
SOLVE_MAZE = replace(_ONE_PATH, alternatives=[_EVERY_PATH])


def on_a_grid(*more: Requirement) -> Judge:
    """Make the judge of a search for a shortest path that takes a grid in place of a graph."""
    return replace(
        _ONE_PATH.with_forms(_answers(PathForms("fewest edges"))),
        requirements=[
            REAL_PATH,
            SHORTEST,
            *more,
            replace(NO_PATH, share=0.05 if more else 0.1),
            replace(START_IS_GOAL, share=0.05),
        ],
        cases=replace(_ONE_PATH.cases, inputs={"maze": Mazes()}),
    )


def choose_maze(solve_maze: Algorithm, rng: StableRandom) -> Problem | None:
    run = Run(solve_maze, Mazes().random(rng, {}))
    return pose_maze(run) if len(run.story.dead_ends) in (2, 3) else None


def pose_maze(run: Run) -> Problem:
    maze = run.given["maze"]
    if maze._plan.diagonal:
        raise InputError(
            "This problem's moves are north, west, east and south. Leave out diagonal=."
        )
    given = maze_scene(maze)
    given.panels[0].back.insert(0, cell_lines(maze._plan))
    moves = commas(direction(a, b)[0] for a, b in pairwise(run.result or ()))
    facts = f"A cell is (row, column), and the start is {maze.start}."
    return Problem(
        "A maze",
        "Find a path from the start, S, to the goal, G, by backtracking. Draw the path that is "
        "found first, and cross out each dead end, where a cell that has just been entered has no "
        f"unmarked neighbour. {facts}",
        "Try north, west, east and south, in that order. Never enter a marked cell.",
        given,
        run,
        {
            "The moves of the path, each as n, w, e or s": moves,
            "The dead ends, as they are met": commas(run.story.dead_ends),
        },
        room=0,
        facts=facts,
    )


@declare(
    mazes.solve_maze,
    inputs={"maze": Mazes()},
    story=SolveMaze,
    judge=SOLVE_MAZE,
    exam=Exam(choose_maze, pose_maze),
    example="gg.random_maze(3, 4, seed=1)",
)
def solve_maze(maze: Any) -> Any:
    """Return the cells of the first path that backtracking finds, or None if there is no path."""
    return mazes.solve_maze(maze)
