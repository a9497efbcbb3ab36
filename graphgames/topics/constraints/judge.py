"""Judging a colouring or a filled sudoku, for which any solution will do."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from graphgames.animation.story.judge import NOTHING, Answer, AnswerForm, Cases, Judge, Requirement
from graphgames.inputs import sudokus
from graphgames.inputs.kinds import Case, Sudokus
from graphgames.student_code.checking.answers import Canvas, WrongError, require, whether_form
from graphgames.student_code.checking.graph_answers import table_forms
from graphgames.student_code.checking.requirements import says_when_there_is_no
from graphgames.support.errors import InputError
from graphgames.support.text import count, listed, name
from graphgames.topics.constraints.story import MapView, SudokuView


def _test_a_colouring(case: Case, _expected: Any, got: dict[Any, Any]) -> None:
    graph, colours = case["graph"], case["colours"]
    missing = [v for v in graph if got.get(v) is None]
    require(not missing, f"It gives {listed(missing, 4)} no colour.")
    for v in graph:
        for w in graph[v]:
            if got[v] == got[w]:
                raise WrongError(f"The neighbours {name(v)} and {name(w)} share a colour.")
    used = len({got[v] for v in graph})
    if isinstance(colours, list):
        require(used <= len(colours), f"It uses {count(used, 'colour')}, but has {len(colours)}.")
    else:
        wrong = [v for v in graph if got[v] not in colours[v]]
        require(not wrong, f"It gives {listed(wrong, 4)} a colour that is not allowed there.")


def _must_back_up(case: Case, expected: Any) -> bool:
    """Return whether there is a colouring, though not by giving each node its first free colour."""
    graph, chosen = case["graph"], dict[Any, Any]()
    for v in graph:
        allowed = case["colours"] if isinstance(case["colours"], list) else case["colours"][v]
        taken = [chosen.get(w) for w in graph[v]]
        chosen[v] = next((colour for colour in allowed if colour not in taken), None)
    return expected.colours is not None and None in chosen.values()


def _draw_colouring(canvas: Canvas) -> None:
    got = canvas.parts.get("colours", {})
    view = MapView(canvas.log, canvas.graph_view().graph, list(dict.fromkeys(got.values())))
    for v in got:
        view.show(v, [got[v]], True)
    canvas.panels = [view.panel()]


def _colour_forms() -> Iterator[AnswerForm]:
    """Yield forms that take any names for the colours, and then those that a starter may fix."""

    def fixed(words: str, first: int | None) -> AnswerForm:
        def names(case: Case) -> list[Any]:
            given = case["colours"]
            return list(given if first is None else range(first, first + len(given)))

        def right(case: Case, found: Any) -> Any:
            new = dict(zip(case["colours"], names(case), strict=True))
            return {v: new[x] for v, x in found.colours.items()} if found.colours else NOTHING

        def test(case: Case, found: Any, got: dict[Any, Any]) -> None:
            _test_a_colouring(case, found, got)
            for v, x in got.items():
                require(
                    x in names(case), f"It gives {v} the colour {x!r}, not one of {names(case)}."
                )

        return AnswerForm("colours", words, right, test, standing="usual")

    loose = AnswerForm(
        "colours",
        "each node's colour",
        lambda _, found: found.colours or NOTHING,
        _test_a_colouring,
        is_loose=True,
    )
    for form in (loose, fixed("each node's colour", None), fixed("each node's colour, from 1", 1)):
        yield from table_forms(form, lambda colour, _: isinstance(colour, int | str))


COLOUR = Judge(
    [
        Requirement("Gives neighbours different colours"),
        Requirement("Backs up when its first choices lead to a dead end", 0.4, _must_back_up),
        says_when_there_is_no("colouring", 0.2, lambda _, found: found.colours is None),
    ],
    Answer(
        [
            *_colour_forms(),
            whether_form("a colouring", lambda _, found: found.colours is not None),
        ],
        _draw_colouring,
        is_unique=False,
        sought="colouring",
    ),
    Cases(admits=lambda case: not any(v in row for v, row in case["graph"].items())),
)


def _read_a_grid(got: Any, case: Case) -> Any:
    """Read a filled grid. A puzzle that is left as it was stands for no solution."""
    try:
        grid = sudokus.unchecked(got)
    except InputError:
        raise ValueError from None
    return NOTHING if grid == case["puzzle"] and not all(map(all, grid)) else grid


def _test_a_grid(case: Case, _expected: Any, grid: sudokus.Grid) -> None:
    puzzle = case["puzzle"]
    for r, c in product(range(len(puzzle)), repeat=2):
        where = f"row {r + 1}, column {c + 1}"
        require(grid[r][c], f"It leaves {where} blank.")
        require(puzzle[r][c] in (0, grid[r][c]), f"It changes the given digit at {where}.")
    require(not (clash := sudokus.clash(grid)), f"In its grid, {clash}.")


def _needs_a_guess(case: Case, expected: Any) -> bool:
    """Return whether filling in the cells that have only one digit left does not solve it."""
    size, side = len(case["puzzle"]), round(len(case["puzzle"]) ** 0.5)
    grid = {(r, c): case["puzzle"][r][c] for r, c in product(range(size), repeat=2)}

    def digits(r: int, c: int) -> set[int]:
        box = (r // side, c // side)
        near = (
            x for (i, j), x in grid.items() if r == i or c == j or (i // side, j // side) == box
        )
        return set(range(1, size + 1)).difference(near)

    while forced := {cell: x for cell in grid if not grid[cell] and len(x := digits(*cell)) == 1}:
        grid |= {cell: digit for cell, [digit] in forced.items()}
    return expected.grid is not None and not all(grid.values())


def _draw_grid(canvas: Canvas) -> None:
    puzzle = canvas.case["puzzle"]
    view = SudokuView(canvas.log, puzzle)
    for r, row in enumerate(canvas.parts.get("grid", ())):
        for c, digit in enumerate(row):
            if digit and not puzzle[r][c]:
                view.show((r, c), [digit], True)
    canvas.panels = [view.panel()]


# On these, even a search that takes the cell with the fewest digits first has to back up.
_HARD_SUDOKUS = [
    ".38..7... .9..81... 765..4.1. .2.8.6495 6...49.3. ......76. 8..7....4 24316...7 .7.4.....",
    ".9....2.. .8.7.2... 7......8. 318..4.5. .5.318.7. 6.4...813 ...931... 86..2513. .31.....4",
    "....86..5 .3....... .867354.. .2.4..5.. 857.2.6.. 46.8.72.. 6...139.. .....476. 29..7.1..",
    "...16..47 ..6.7..58 3.7...19. 82.6..739 ...8....5 .157...2. ..35.69.. 56......3 97.4.....",
    ".5.....2. 27691534. .8.627..5 59..8.47. 76..591.. ........9 .....2.31 ..7....64 ....6...2",
]


def _small_sudokus(_examples: Sequence[Case]) -> Iterator[Case]:
    return ({"puzzle": grid} for grid in Sudokus().puzzles(side=2))


SUDOKU = Judge(
    [
        Requirement("Fills the grid by the rules"),
        Requirement("Solves puzzles that need a guess", 0.4, _needs_a_guess),
        says_when_there_is_no("solution", 0.2, lambda _, found: found.grid is None),
    ],
    Answer(
        [
            AnswerForm(
                "grid",
                "the filled grid",
                lambda _, found: found.grid or NOTHING,
                _test_a_grid,
                _read_a_grid,
            ),
            whether_form("a solution", lambda _, found: found.grid is not None),
        ],
        _draw_grid,
        is_unique=False,
        sought="solution",
    ),
    Cases(
        hard=lambda: [{"puzzle": sudokus.sudoku(text)} for text in _HARD_SUDOKUS],
        rare=_small_sudokus,
    ),
)
