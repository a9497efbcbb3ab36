"""A run whose steps are the lines that have a comment. Every line is still a click away."""

import re
from collections import deque
from dataclasses import replace
from typing import Any, NamedTuple

from graphgames.animation.drawing.scene import Question, Scene
from graphgames.animation.recording.calls import Call
from graphgames.animation.recording.source import Statement, without_comments
from graphgames.animation.recording.variables import visible
from graphgames.animation.story.steps import number_question, yes_no_question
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
from graphgames.student_code.narration.rows import Copier, RowsPicture, VariableSnapshot, history
from graphgames.student_code.watching.finder import PictureFinder
from graphgames.student_code.watching.picture import Picture
from graphgames.student_code.watching.search import SearchPicture
from graphgames.student_code.watching.story import MAX_LINE_STEPS, StudentStory, build_scene
from graphgames.support.own_objects import Unsafe, carefully
from graphgames.support.text import brief, listed, name, shorten

MAX_COMMENT_READOUTS = 3


class Asked(NamedTuple):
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
        self.asked: list[Asked] = []  # every question, though a long run puts only a few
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
        self.asked.append(Asked(comment.line, prompt, question.answer, pair))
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
        outer = {} if call.code is self._outermost.code else visible(self._outermost)
        variables = {
            n: v for n, v in (outer | visible(call)).items() if not self.finder.is_drawn(v)
        }
        return VariableSnapshot(time, self._copier.copies(variables), [])

    def _has_room(self) -> bool:
        return not any(self._notes.values()) and super()._has_room()

    def _is_a_step(self, is_in_the_calls: bool = False) -> bool:
        if self.line_steps_end is None and self.coming_step > MAX_LINE_STEPS:
            self.line_steps_end = self.coming_step
        return self.line_steps_end is None and super()._is_a_step(is_in_the_calls)

    def picture(self, last: int) -> Picture | None:
        """Return the picture that the code has without comments, or else its lists as rows."""
        if self.finder.best():
            return super().picture(last)
        snapshots = [*self.snapshots, *([self._last._replace(time=last)] if self._last else [])]
        rows = RowsPicture(snapshots, self._code())
        return rows if rows.sizes else None

    def main_scene(self, told: Scene, picture: Picture | None, calls: Picture) -> Scene:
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

    def _is_worth_reading(self, variable: str, picture: Picture) -> bool:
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
