"""The subsets may come in any order, and so may the letters of each."""

from typing import Any

from graphgames.checking.answers import each_once, items
from graphgames.checking.canvas import Canvas
from graphgames.drawing.game_panels import written
from graphgames.inputs.kinds import Case


def same_subsets(case: Case, expected: Any, got: Any) -> None:
    each_once(_names(got), _names(expected))


def draw_subsets(canvas: Canvas) -> None:
    names = _names(canvas.answer)[:70] if canvas.has_answer else []
    canvas.panels = [written([names[i : i + 8] for i in range(0, len(names), 8)], "Subsets")]


def _names(got: Any) -> list[str]:
    wanted = "a list of subsets, each a string"
    parts = (p if isinstance(p, str) else map(str, items(p, wanted)) for p in items(got, wanted))
    return ["".join(sorted(letters)) or "{}" for letters in parts]
