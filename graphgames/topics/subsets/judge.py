"""Judging a list of subsets. They may come in any order, and so may the members of each."""

from typing import Any

from graphgames.algorithms import subsets as plain
from graphgames.animation.drawing.game_panels import written
from graphgames.animation.story.judge import Answer, AnswerForm, Judge, Requirement
from graphgames.inputs.kinds import Case
from graphgames.student_code.checking.answers import Canvas, each_once, items, require

THE_EMPTY_ONE = Requirement("Includes the empty subset", 0.2)
EACH_ONCE = Requirement("Gives no subset twice", 0.2)


def _answer(case: Case) -> list[Any]:
    """List the subsets of a string, or of the list that a starter's function takes."""
    members = case["letters"]
    if isinstance(members, str):
        return plain.subsets(members)
    places = plain.subsets("".join(map(chr, range(len(members)))))
    return [[members[ord(place)] for place in subset] for subset in places]


def _names(subsets: Any) -> list[str]:
    members = (sorted(map(str, s if isinstance(s, str) else items(s))) for s in items(subsets))
    return [("" if all(len(x) == 1 for x in each) else ",").join(each) or "{}" for each in members]


def _test_subsets(case: Case, expected: Any, got: Any) -> None:
    mine, right = _names(got), _names(expected)
    if not isinstance(case["letters"], str):  # a starter's list of numbers, say
        for member in (member for subset in got for member in subset):
            require(member in case["letters"], f"{member!r} is not a member of its input.")
    each_once(dict.fromkeys(filter("{}".__ne__, mine)), [name for name in right if name != "{}"])
    each_once(dict.fromkeys(mine), right, about=THE_EMPTY_ONE)
    each_once(mine, right, about=EACH_ONCE)


def _draw_subsets(canvas: Canvas) -> None:
    names = _names(canvas.answer)[:70] if canvas.has_answer else []
    canvas.panels = [written([names[i : i + 8] for i in range(0, len(names), 8)], "Subsets")]


SUBSETS = Judge(
    [
        Requirement("Gives every subset that is not empty, and nothing else"),
        THE_EMPTY_ONE,
        EACH_ONCE,
    ],
    Answer(
        [AnswerForm("subsets", "a list of the subsets", test=_test_subsets)],
        _draw_subsets,
        reference=_answer,
    ),
)
