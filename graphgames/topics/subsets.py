"""Every subset of some letters."""

import re
from typing import Any

from graphgames.algorithms import subsets as plain
from graphgames.animation.drawing.game_panels import text_panel
from graphgames.animation.drawing.scene import LegendEntry, Panel, Question
from graphgames.animation.drawing.tree_panel import TreeNode
from graphgames.animation.recording.recorder import Call
from graphgames.animation.story.judge import Answer, AnswerForm, Judge, Requirement
from graphgames.animation.story.search_tree import TreeSearch
from graphgames.animation.story.story import at
from graphgames.animation.story.topic import Exam, StudentVersion, declare
from graphgames.inputs.kinds import Case, Letters
from graphgames.inputs.random_inputs import StableRandom
from graphgames.student_code.checking.answers import Canvas, each_once, items, require
from graphgames.student_code.watching.backtracking import DescentPicture
from graphgames.support.text import MOST_LISTED, count, row, shorten, whole_row
from graphgames.topics.problems import Algorithm, Problem, Run, commas


def _shown(subset: str) -> str:
    return shorten(subset.replace(" ", "␣"), 12) or "{}"


def _quoted(subset: str) -> str:
    return f"“{_shown(subset)}”" if subset else "{}"


class Subsets(TreeSearch):
    smaller = "fewer letters"

    def __init__(self, letters: str) -> None:
        super().__init__()
        self.letters = letters
        self.path: list[tuple[int, str]] = []  # the node and the subset of each call on the stack
        self.found: list[str] = []
        self.last_found = 0  # the step

    def opening(self) -> None:
        self.readout("found:", "none yet")
        reason = (
            f'List the subsets of "{shorten(self.letters, 30)}", deciding one letter at each '
            "level. Each ? is a letter still to be decided, and {} is the empty subset."
        )
        if len(set(self.letters)) < len(self.letters):
            reason += " A letter that comes twice counts as two different ones."
        self.say(reason)

    @at("a new node: all decided?")
    def new_node(self, so_far: str, rest: str, taken: bool) -> None:
        parent, choice, reason = None, "", "At the root, nothing has been decided."
        if self.path:
            parent, before = self.path[-1]
            letter = _shown(self.letters[len(self.path) - 1])
            choice = f"+{letter}" if so_far != before else f"−{letter}"
            reason = f"Exclude “{letter}”: the subset stays {_quoted(so_far)}."
            if so_far != before:
                reason = f"Now include “{letter}” instead, which makes {_quoted(so_far)}."
        node = self.tree.add(parent, _shown(so_far + "?" * len(rest)), choice=choice)
        self.path.append((node, so_far))
        self.tree.go(node)
        if parent is None:  # so that the first question has the root to show
            self.last_found = self.coming_step
        if taken:
            self._found(node, so_far, reason)
        else:
            reason += f" The next choice is about {_quoted(rest[0])}."
            self.say(reason, light=[self.tree.node(node)])

    @at("choose returns")
    def back_up(self, so_far: str, rest: str) -> None:
        node, _ = self.path.pop()
        if rest and self.path:
            self.tree.go(self.path[-1][0])
            tried = f"both choices about {_quoted(rest[0])} have been tried"
            self.say(f"From {_quoted(so_far)}, {tried}. Backtrack.", light=[self.tree.node(node)])

    def ending(self, result: list[str]) -> None:
        self.tree.close(open_to=len(self.tree) - 1)
        if len(result) > MOST_LISTED:  # the caption has them
            self.readout("found:", f"all {len(result):,}")
        letters = count(len(self.letters), "letter gives", "letters give")
        self.say(
            f"Each letter doubles the leaves, so {letters}",
            f"{count(len(result), 'subset')}: {whole_row(self.found)}.",
        )

    def _found(self, node: int, subset: str, reason: str) -> None:
        if self.letters and self.may_ask("next"):
            notes = {found: f"{found} has been found already." for found in self.found}
            prompt = "Which subset is found next? Type its letters, or {} for none."
            why = "Each letter is excluded first, and the last choice is the first to be changed."
            question = Question(prompt, _shown(subset), is_letters=True, notes=notes, why=why)
            self.ask(question, self.last_found)
        self.last_found = self.coming_step
        self.found.append(_shown(subset))
        self.tree.rest(node, "fruitful")
        self.readout("found:", row(self.found))
        verdict = f"{_quoted(subset)} is subset number {len(self.found):,}."
        self.say(f"{reason} No letter is left:", verdict, [self.tree.node(node)], moment="subset")

    def panels(self) -> list[Panel]:
        return self.tree.panels("Subset tree (− excludes a letter, + includes it)", is_alone=True)

    def legend(self) -> list[LegendEntry]:
        return [
            m._replace(text="a subset") if m.state == "fruitful" else m for m in super().legend()
        ]


class StudentSubsets(DescentPicture):
    """A picture of a student's version, whose subset is the argument that starts empty."""

    def __init__(self, letters: Any) -> None:
        super().__init__()
        self.parameter = ""

    def descend(self, call: Call, parent: int | None, above: Any) -> tuple[TreeNode, Any] | None:
        if parent is None:
            given = zip(call.code.co_varnames, call.arguments, strict=False)
            empty = [n for n, value in given if isinstance(value, str | list | tuple) and not value]
            self.parameter = next((n for n in empty if not _collects(call, n, empty)), "")
        value = call.variables.get(self.parameter)
        if self.parameter not in call.code.co_varnames or not isinstance(value, str | list | tuple):
            return None
        subset, choice = "".join(map(str, value)), ""
        if parent is not None and subset.startswith(above):
            choice = "−" if subset == above else f"+{subset.removeprefix(above)}"
        return TreeNode(parent, shorten(subset, 12) or "{}", choice=shorten(choice, 6)), subset

    def panels(self) -> list[Panel]:
        return self.tree.panels(f"Values of {self.parameter}", True) if len(self.tree) > 1 else []


def _collects(call: Call, name: str, empty: list[str]) -> bool:
    """Return whether this is the list of results, to which another empty argument is added."""
    others = "|".join(other for other in empty if other != name) or r"\[|list\("
    adding = re.compile(rf"\b{name}(\.append\(|\s*\+=).*\b({others})")
    return any(map(adding.search, call.source.lines.values()))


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
    canvas.panels = [text_panel([names[i : i + 8] for i in range(0, len(names), 8)], "Subsets")]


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


def choose_letters(subsets: Algorithm, rng: StableRandom) -> Problem:
    return pose_subsets(Run(subsets, Letters().random(rng, {})))


def pose_subsets(run: Run) -> Problem:
    letters = run.case["letters"]
    how = "Write a subset as its letters in that order, and the empty one as {}."
    return Problem(
        "Subsets",
        f"Draw the subset tree of “{letters}”. {how}",
        "Decide the letters from left to right. Exclude each first, and then include it.",
        None,
        run,
        {"The subsets, as they are found": commas(s or "{}" for s in run.result)},
        room=65,
        moments=["subset"],
        facts=f"The letters are “{letters}”. {how}",
    )


@declare(
    plain.subsets,
    inputs={"letters": Letters()},
    story=Subsets,
    judge=SUBSETS,
    exam=Exam(choose_letters, pose_subsets),
    student=StudentVersion(picture=StudentSubsets),
    example='"abc"',
    progress=lambda v: count(len(v["found"]), "subset"),
)
def subsets(letters: str) -> list[str]:
    """Return every subset of the letters, each in the order given.

    >>> subsets("ab")
    ['', 'b', 'a', 'ab']
    """
    return plain.subsets(letters)
