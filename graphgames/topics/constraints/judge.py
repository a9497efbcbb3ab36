"""Any solution will do, and for a colouring so will a yes or no."""

from collections.abc import Mapping
from itertools import product
from typing import Any

from graphgames.checking.answers import is_nothing, require, unexpected
from graphgames.checking.canvas import Canvas
from graphgames.inputs import sudokus
from graphgames.inputs.kinds import Case
from graphgames.story.topic import Translation
from graphgames.support.errors import InputError
from graphgames.support.text import count, listed, name
from graphgames.topics.constraints.views import MapView, SudokuView


def any_colouring(case: Case, expected: Any, got: Any) -> None:
    graph, colours, got = case["graph"], case["colours"], getattr(got, "colours", got)
    if is_nothing(got) and graph:
        require(expected.colours is None, "It finds no colouring, but there is one.")
        return
    if not isinstance(got, Mapping):
        raise unexpected(got, "a dict from each node to its colour, or None")
    missing = [v for v in graph if got.get(v) is None]
    require(not missing, f"It gives {listed(missing, 4)} no colour.")
    for v in graph:
        for w in graph[v]:
            require(got[v] != got[w], f"The neighbours {name(v)} and {name(w)} share a colour.")
    used = len({got[v] for v in graph})
    if isinstance(colours, list):
        require(used <= len(colours), f"It uses {count(used, 'colour')}, but has {len(colours)}.")
    else:
        wrong = [v for v in graph if got[v] not in colours[v]]
        require(not wrong, f"It gives {listed(wrong, 4)} a colour that is not allowed there.")


def _by_number(got: Any, case: Case) -> dict[Any, Any] | None:
    if is_nothing(got):
        return None
    if not isinstance(got, list | tuple) or len(got) != max(case["graph"]) + 1:
        raise ValueError
    return {v: got[v] for v in case["graph"]}


def _a_bool(got: Any, case: Case) -> bool:
    if not isinstance(got, bool):
        raise ValueError
    return got


def _says_whether(case: Case, expected: Any, got: bool) -> None:
    can = expected.colours is not None
    require(got == can, f"It says {got}, but there is {'a' if can else 'no'} colouring.")


TRANSLATIONS = [
    Translation("a list with each node's colour", _by_number),
    Translation("a yes or no", _a_bool, _says_whether, "says only whether there is a colouring."),
]


def draw_colouring(canvas: Canvas) -> None:
    got = getattr(canvas.answer, "colours", canvas.answer) if canvas.has_answer else None
    got = got if isinstance(got, Mapping) else {}
    view = MapView(canvas.log, canvas.graph_view().graph, list(dict.fromkeys(got.values())))
    for v in got.keys() & canvas.case["graph"].keys():
        view.show(v, [got[v]], True)
    canvas.panels = [view.panel()]


def _digits(got: Any) -> sudokus.Grid:
    try:
        return sudokus.unchecked(got)
    except InputError:
        raise unexpected(got, "the filled grid, or None") from None


def any_filled_grid(case: Case, expected: Any, got: Any) -> None:
    """A puzzle that is left as it was stands for no solution."""
    puzzle, got = case["puzzle"], getattr(got, "grid", got)
    if is_nothing(got) or (grid := _digits(got)) == puzzle != expected.grid:
        require(expected.grid is None, "It finds no solution, but there is one.")
        return
    for r, c in product(range(len(puzzle)), repeat=2):
        where = f"row {r + 1}, column {c + 1}"
        require(grid[r][c], f"It leaves {where} blank.")
        require(puzzle[r][c] in (0, grid[r][c]), f"It changes the given digit at {where}.")
    require(not (clash := sudokus.clash(grid)), f"In its grid, {clash}.")


def draw_grid(canvas: Canvas) -> None:
    puzzle = canvas.case["puzzle"]
    view = SudokuView(canvas.log, puzzle)
    got = getattr(canvas.answer, "grid", canvas.answer) if canvas.has_answer else None
    for r, row in enumerate(() if is_nothing(got) else _digits(got)):
        for c, digit in enumerate(row):
            if digit and not puzzle[r][c]:
                view.show((r, c), [digit], True)
    canvas.panels = [view.panel()]
