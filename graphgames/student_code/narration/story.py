"""The story of a run whose steps are its commented lines.

It has the picture that it would have without comments. If there is none, its lists are drawn as
rows of cells, from snapshots of the variables at each comment.
"""

import re
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from operator import is_
from queue import Queue
from typing import Any, NamedTuple

from graphgames.animation.drawing.scene import LegendEntry, Panel, Question, Scene
from graphgames.animation.drawing.table_panels import ArrayRow, rows_panel
from graphgames.animation.recording.recorder import Call
from graphgames.animation.recording.source import Statement, without_comments
from graphgames.animation.recording.variables import MAX_CONTAINER_SIZE, visible_variables
from graphgames.animation.story.steps import Part, number_question, yes_no_question
from graphgames.student_code.narration.comments import (
    Comment,
    FilledBraces,
    LineComments,
    Notes,
    Words,
    fill_wording,
    notes_in,
    prompt_and_answer,
    reason_and_verdict,
)
from graphgames.student_code.watching.finder import PictureFinder
from graphgames.student_code.watching.picture import RunPicture
from graphgames.student_code.watching.search import SearchPicture
from graphgames.student_code.watching.story import MAX_LINE_STEPS, StudentStory, build_scene
from graphgames.support.student_objects import Unsafe, carefully, is_array
from graphgames.support.text import amount, brief, listed, name, shorten


class VariableSnapshot(NamedTuple):
    """What the variables held at one comment."""

    time: int
    variables: dict[str, Any]
    names: list[str]  # the expressions in the comment's braces


class Copier:
    """Copies of the variables. A container that has not changed shares its last copy."""

    def __init__(self) -> None:
        self._last: dict[str, Any] = {}

    def copies(self, variables: Mapping[str, Any]) -> dict[str, Any]:
        now = {variable: self._copy(variable, value) for variable, value in variables.items()}
        self._last |= now
        return now

    def _copy(self, variable: str, value: Any) -> Any:
        value = value.queue if isinstance(value, Queue) else value
        if is_array(value) and value.ndim == 1:
            value = value.tolist()
        if not isinstance(value, list | deque | set | dict):
            return value
        if len(value) > MAX_CONTAINER_SIZE:
            return None
        sort = dict if isinstance(value, dict) else set if isinstance(value, set) else list
        copy, last = sort(value), self._last.get(variable)
        return last if type(last) is sort and _is_same(last, copy) else copy


def _is_same(a: Any, b: Any) -> bool:
    """Compare two copies by identity, which runs none of the student's code."""
    if len(a) != len(b) or not all(map(is_, a, b)):
        return False
    return not isinstance(a, dict) or all(map(is_, a.values(), b.values()))


def history(snapshots: list[VariableSnapshot], variable: str) -> list[Any]:
    """List the values that a variable took, in order."""
    values: list[Any] = []
    for snapshot in snapshots:
        held = snapshot.variables
        if variable in held and not (values and values[-1] is held[variable]):
            values.append(held[variable])
    return values


MAX_ROWS, MAX_CELLS = 4, 60
_ENDS = re.compile(r"lo|low|hi|high|left|right|start|end|first|last|mid\w*|l|r")


class RowsPicture(RunPicture):
    """The picture of lists and strings as rows of cells, with the variables that index them."""

    def __init__(self, snapshots: list[VariableSnapshot], code: str) -> None:
        super().__init__()
        names = list(dict.fromkeys(name for snapshot in snapshots for name in snapshot.variables))
        sizes = {variable: _size(variable, snapshots, code) for variable in names}
        self.sizes = dict([item for item in sizes.items() if item[1]][:MAX_ROWS])
        self.pointers = {variable: _pointers(variable, code, names) for variable in self.sizes}
        self._before: dict[str, list[str]] = {}
        for snapshot in snapshots:
            for variable in self.sizes:
                self._draw(variable, snapshot, is_last=snapshot is snapshots[-1])
            self.add_step(snapshot.time)

    def makes_readout_needless(self, variable: str) -> bool:
        return variable in self.sizes or any(variable in each for each in self.pointers.values())

    def _draw(self, variable: str, snapshot: VariableSnapshot, is_last: bool) -> None:
        texts = [_text(item) for item in snapshot.variables.get(variable, ())]
        before = self._before.get(variable) or texts
        self._before[variable] = texts
        places = {n: snapshot.variables.get(n) for n in self.pointers[variable] if not is_last}
        for i in range(self.sizes[variable]):
            cell, text = Part(self.log, "cell", variable, i), texts[i] if i < len(texts) else None
            has_changed = before[i : i + 1] != [text] and not is_last
            cell.mark("" if text is None else "chosen" if has_changed else "held")
            self.log.set(("entry", variable, i), text or "")
            here = [n for n, at in places.items() if type(at) is int and at == i]
            for pointer in self.pointers[variable]:
                self.log.set(("pointer", variable, i, pointer), "on" if pointer in here else "")
            if any(re.search(rf"\b{n}\b", " ".join(snapshot.names)) for n in here):
                self.light.append(cell)

    def panels(self) -> list[Panel]:
        def longest(variable: str) -> list[str]:
            return [
                self.log.longest.get(("entry", variable, i), "")
                for i in range(self.sizes[variable])
            ]

        rows = [ArrayRow(n, longest(n), self.pointers[n]) for n in self.sizes]
        return [rows_panel("List" if len(rows) == 1 else "Lists", rows)]

    def legend(self) -> list[LegendEntry]:
        return [LegendEntry("cell", "chosen", "just changed")]


def _size(variable: str, snapshots: list[VariableSnapshot], code: str) -> int:
    """Return a variable's greatest length, or 0 unless it is always a short list or indexed row."""
    values = history(snapshots, variable)
    is_indexed = re.search(rf"\b{re.escape(variable)}\[", code)
    sorts = (list, tuple, str) if is_indexed else (list,)
    if not all(isinstance(value, sorts) and _is_flat(value) for value in values):
        return 0
    size = max(map(len, values))
    return size if size <= MAX_CELLS else 0


def _is_flat(items: Iterable[Any]) -> bool:
    return all(len(brief(item)) < 16 and not isinstance(item, dict | set) for item in items)


def _pointers(row: str, code: str, variables: Sequence[str]) -> list[str]:
    """List the variables that index a row, and the ends of a range that give such an index."""
    indices = re.findall(rf"\b{re.escape(row)}\[\s*(\w+)\s*(?:[-+]\s*\d+\s*)?\]", code)
    sums = (re.findall(rf"\b{index} = (.*)", code) for index in set(indices))
    words = {word for found in sums for word in re.findall(r"\w+", " ".join(found))}
    return [
        variable
        for variable in variables
        if variable in indices or (variable in words and _ENDS.fullmatch(variable))
    ]


def _text(item: Any) -> str:
    if isinstance(item, bool):
        return "T" if item else "F"
    return shorten(amount(item), 12) if item is not None else ""


MAX_COMMENT_READOUTS = 3


class AskedQuestion(NamedTuple):
    """A question that a comment asked, with its answer."""

    line: int
    prompt: str
    answer: str
    pair: tuple[Any, ...] = ()  # the answer itself, if it may be an edge


class NarratedStory(StudentStory):
    """The story of a function whose steps are its lines with a `# say:` or an `# ask:`."""

    def __init__(
        self, function: str, finder: PictureFinder, reads: deque[Any], predict: bool
    ) -> None:
        super().__init__(function, finder, reads, predict)
        self.asked: list[AskedQuestion] = []  # every question, though a long run puts only a few
        self.snapshots: list[VariableSnapshot] = []
        self._said: list[int] = []
        self._notes: dict[int, Notes] = {}  # by the id of a source
        self._asked_for: dict[int, Comment] = {}  # by time
        self._copier, self._is_taken = Copier(), dict[Call, bool]()
        self._last: VariableSnapshot | None = None
        self._set_up_time: int | None = None  # the last step before the main loop

    def called(self, call: Call) -> None:
        super().called(call)
        if id(call.source) not in self._notes:
            self._notes[id(call.source)] = notes_in(call.source, call.code.co_name)
        if not self.snapshots:
            self._outermost = call
            self.snapshots.append(self._snapshot(0, call))
        if self._notes[id(call.source)]:
            headers = (s for s in call.source.statements.values() if s.kind == "FunctionDef")
            self._tell(call, self._note(call, min(s.line for s in headers), False), True)

    def reaching(self, call: Call, statement: Statement) -> None:
        if (note := self._note(call, statement.line, False)) and (test := note.test):
            try:
                scope = self._scope(call)
                self._is_taken[call] = carefully(lambda names: bool(eval(test, names)), scope)
            except Unsafe:
                comment = note.ask or note.says[0]
                fix = "Give the body of the `if` a line of its own."
                raise comment.error(f"is on a test that cannot be made twice. {fix}") from None
            except Exception:  # the line itself is about to raise it
                self._is_taken[call] = False

    def ran(self, call: Call, statement: Statement, taken: bool) -> None:
        time = self.coming_step - 1
        super().ran(call, statement, taken)
        notes = self._notes[id(call.source)]
        is_a_loop = statement.kind in ("For", "While")
        is_set_up = is_a_loop and any(line in statement.body for line, _ in notes)
        if is_set_up and call is self._outermost and not self._said:
            self._set_up(call, statement, time)
        if statement.kind != "FunctionDef" and notes:
            note = self._note(call, statement.line, is_a_loop and not taken)
            is_a_choice = statement.kind == "If" or statement.line in statement.body
            self._tell(call, note, self._is_taken.pop(call, taken) or not is_a_choice)

    def returned(self, call: Call, value: Any) -> None:
        if call is self._outermost:
            self._last = self._snapshot(0, call)
        super().returned(call, value)

    def ending(self, result: Any) -> None:
        is_long = isinstance(result, list | tuple) and 12 < len(result) < 40
        text = f"[{', '.join(map(brief, result))}]" if is_long else brief(result)
        verdict = "" if result is None else f"It returns {shorten(text, 200)}."
        self.say(f"{self.function} has finished.", verdict)

    def _note(self, call: Call, line: int, is_after: bool) -> LineComments | None:
        return self._notes[id(call.source)].get((line, is_after))

    def _set_up(self, call: Call, loop: Statement, time: int) -> None:
        """Make the first picture show what the lines before the main loop have made."""
        if self._set_up_time is None:
            self._set_up_time, self.snapshots[0] = time, self._snapshot(0, call)
            for target in loop.targets:
                self.snapshots[0].variables.pop(target, None)

    def _tell(self, call: Call, note: LineComments | None, is_taken: bool) -> None:
        """Add a comment's step. An `if` needs its test to hold, unless that is the question."""
        if note is None:
            return
        asked = self._words(call, note.ask, is_taken) if note.ask else []
        prompt, answer = prompt_and_answer(asked) if asked else ("", None)
        if answer and not (is_taken or isinstance(answer.value, bool)):
            answer = None
        says = [self._words(call, comment, True) for comment in note.says if is_taken]
        if not (says or answer):
            return
        said = [part for words in says for part in words]
        reason, verdict = reason_and_verdict(said)
        if note.ask and answer:
            question = self._ask(note.ask, prompt, answer)
            if not says:
                reason, verdict = prompt, f"{question.answer}."
        time = self.coming_step
        self._said.append(time)
        comments = [*note.says, *filter(None, [note.ask])]
        names = [code for comment in comments for code in comment.expressions]
        values = [p.value for p in said or asked if isinstance(p, FilledBraces)]
        self.snapshots.append(self._snapshot(time, call)._replace(names=names))
        self.finder.notify("commented", call, values)
        self._look(call)
        self.stepping = [p for p in self.finder.pictures if p.log.has_changes or p.light]
        self._step(call, [reason], verdict, "question" if answer else "")
        self.recorder.progress()

    def _ask(self, comment: Comment, prompt: str, answer: FilledBraces) -> Question:
        if isinstance(answer.value, bool):
            question = yes_no_question(prompt, answer.value)
        elif isinstance(answer.value, int | float):
            question = replace(number_question(prompt, answer.value), answer=answer.text)
        else:
            question = Question(prompt, answer.text)
        pair = answer.value if type(answer.value) is tuple and len(answer.value) == 2 else ()
        self.asked.append(AskedQuestion(comment.line, prompt, question.answer, pair))
        if self.may_ask(comment.line):
            self.ask(question)
            self._asked_for[self.coming_step] = comment
        return question

    def _scope(self, call: Call) -> dict[str, Any]:
        """Return the variables for a comment, with those of the function that it is inside."""
        is_inner = call.code.co_qualname.startswith(f"{self._outermost.code.co_qualname}.")
        outer = self._outermost.variables if is_inner else {}
        return {**call.frame.f_globals, **outer, **call.variables}

    def _words(self, call: Call, comment: Comment, is_due: bool) -> Words:
        try:
            return fill_wording(comment.wording, self._scope(call))
        except Exception as error:
            if not is_due:
                return []
            raise comment.error(
                f"cannot be worked out. It raises {type(error).__name__}: {error}. It is read just "
                f"after its line has run, when the variables are {listed(call.variables, 12)}."
            ) from None

    def _snapshot(self, time: int, call: Call) -> VariableSnapshot:
        outer = {} if call.code is self._outermost.code else visible_variables(self._outermost)
        visible = outer | visible_variables(call)
        variables = {name: x for name, x in visible.items() if not self.finder.is_drawn(x)}
        return VariableSnapshot(time, self._copier.copies(variables), [])

    def _has_room(self) -> bool:
        return not any(self._notes.values()) and super()._has_room()

    def _is_a_step(self, is_in_the_calls: bool = False) -> bool:
        if self.line_steps_end is None and self.coming_step > MAX_LINE_STEPS:
            self.line_steps_end = self.coming_step
        return self.line_steps_end is None and super()._is_a_step(is_in_the_calls)

    def picture(self, last: int) -> RunPicture | None:
        """Return the picture that the code has without comments, or else its lists as rows."""
        if picture := super().picture(last):
            return picture
        snapshots = [*self.snapshots, *([self._last._replace(time=last)] if self._last else [])]
        rows = RowsPicture(snapshots, self._code())
        return rows if rows.sizes else None

    def main_scene(self, told: Scene, picture: RunPicture | None, calls: RunPicture) -> Scene:
        if isinstance(picture, SearchPicture | RowsPicture):
            kept = [key for key in told.readouts if self._is_worth_reading(str(key[1]), picture)]
            told.readouts = {key: told.readouts[key] for key in kept[-MAX_COMMENT_READOUTS:]}
        if isinstance(picture, SearchPicture):
            self._offer_the_nodes(picture)
        said = self._said if any(self._notes.values()) else None
        set_up = self._set_up_time or 0
        return build_scene(told, picture, calls, self.line_steps_end, self.predict, said, set_up)

    def _code(self) -> str:
        sources = self.recorder.sources.values()
        return "\n".join(line for source in sources for line in without_comments(source).values())

    def _is_worth_reading(self, variable: str, picture: RunPicture) -> bool:
        """Return whether to show a variable. A loop's is stale at most comments."""
        values = history(self.snapshots, variable)
        if not values or picture.makes_readout_needless(variable):
            return False
        is_collected = all(isinstance(value, list | set) for value in values)
        return is_collected or all(variable in snapshot.variables for snapshot in self.snapshots)

    def _offer_the_nodes(self, picture: SearchPicture) -> None:
        """Let a node be clicked, for each question to which every answer is a node."""
        clicks = {picture.view.node(v).key: name(v) for v in picture.view.graph}
        names, code = set(clicks.values()), self._code()
        of_others = {asked.line for asked in self.asked if asked.answer not in names}
        for time, comment in self._asked_for.items():
            question, answer = self.log.questions.get(time), comment.expressions[-1]
            if question is None or comment.line in of_others:
                continue
            # A distance may equal a numbered node. A node is used as a key, as in graph[v].
            is_a_key = re.search(rf"(\[|\.\w+\(){re.escape(answer)}[\])]", code)
            if not question.is_number or is_a_key or answer == picture.roles.show.get("current"):
                question.clicks, question.is_number = clicks, False
