"""Marking one submission, in a process of its own. It leaves its findings in a folder."""

import ast
import gc
import json
import os
import random
import shutil
import signal
import sys
import traceback
from dataclasses import asdict, replace
from math import ceil
from pathlib import Path
from typing import Any, NoReturn

from graphgames.animation.drawing.poster import poster
from graphgames.animation.player import html
from graphgames.student_code.checking.budget import OutOfTimeError
from graphgames.student_code.checking.check import check
from graphgames.student_code.checking.report import Report
from graphgames.student_code.checking.requirements import unmet
from graphgames.support.errors import InputError
from graphgames.support.own_objects import is_own
from graphgames.support.text import listed, shorten
from graphgames.teach.marking import choosing, extraction, imports, marks, programs, submissions
from graphgames.teach.marking.assignment import Assignment
from graphgames.teach.marking.choosing import Remarks
from graphgames.teach.marking.extraction import Definition
from graphgames.teach.marking.marks import Mark, NotMarkedYet
from graphgames.teach.marking.programs import BrokenPart, Program
from graphgames.teach.marking.submissions import CODE, Submission

MARK, REPORT, PICTURE, TROUBLE = "mark.json", "report.html", "picture.html", "trouble.txt"
STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]
MOST_BYTES_SEARCHED = 5_000_000  # of a file that may have the function in some other form
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rar", ".7z", ".tar", ".gz", ".tgz", ".zip")
_UNJUDGED = {
    "could not call": "The function could not be called, so the score says nothing about it.",
    "inconclusive": "The check was inconclusive, so the score says nothing about it.",
}


def work(submission: Submission, assignment: Assignment, folder: Path, seconds: float) -> NoReturn:
    """Mark a submission. The mark is left first, so it stands even if no picture can be made."""
    try:
        _stand_alone(seconds)
        mark, report = _Marker(submission, assignment, folder).mark()
        _leave(folder / MARK, json.dumps(asdict(mark)))
        if report is not None and report._scenes:
            titles = {"Yours": "Handed in"}
            scenes = [replace(s, title=titles.get(s.title, s.title)) for s in report._scenes]
            _leave(folder / PICTURE, html.image(poster(scenes, 0)))
        _leave(folder / REPORT, "" if report is None else report._html(is_open=True))
    except OutOfTimeError:
        _leave(folder / TROUBLE, marks.OUT_OF_TIME)
    except NotMarkedYet as reason:
        _leave(folder / TROUBLE, str(reason))
    except OSError as error:
        _leave(folder / TROUBLE, f"A file could not be read or written: {error.strerror}.")
    except BaseException as error:
        *_, last = (f for f in traceback.extract_tb(error.__traceback__) if not is_own(f.filename))
        place = f"{Path(last.filename).name}, line {last.lineno}"
        _leave(folder / TROUBLE, f"The marking ended with {type(error).__name__}, in {place}.")
    finally:
        os._exit(0)  # without waiting for any thread that the submission has started


def _stand_alone(seconds: float) -> None:
    gc.freeze()  # or else each collection would walk, and so copy, all that the fork inherited
    sys.dont_write_bytecode = True
    if sys.platform != "win32":
        os.setsid()  # so that Ctrl+C is not for it, and its children can be found
        for number in *STOP_SIGNALS, signal.SIGALRM:
            signal.signal(number, signal.SIG_DFL)
        signal.alarm(min(ceil(seconds), 10**9))  # so that it ends even if the marker is killed
    for descriptor in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)


def _leave(file: Path, text: str) -> None:
    draft = file.with_suffix(".part")
    draft.write_text(text, "utf-8", errors="replace")
    draft.replace(file)


class _Marker:
    """Takes a submission from its files to its mark."""

    def __init__(self, submission: Submission, assignment: Assignment, folder: Path) -> None:
        self.submission, self.assignment, self.wanted = submission, assignment, assignment.function
        self.algorithm, self.starter = assignment.algorithm, assignment.starter
        file = assignment.starter_file
        self.starter_program = programs.read(file, file.name) if file else None
        self.folder, self.scratch = folder, folder / "scratch"
        self.remarks, self.missing_modules = Remarks(), set[str]()

    def mark(self) -> tuple[Mark, Report | None]:
        """Return the mark, and the report if the function got as far as `check`."""
        files = self._copy_files()
        read = self._read(files)
        chosen = choosing.choose(
            read, self.wanted, self.starter_program, self.submission, self.remarks
        )
        if chosen is None:
            return self._with_remarks(self._not_found(read, files)), None
        if isinstance(chosen.definition, BrokenPart):
            return self._with_remarks(self._syntax_error(chosen.definition)), None
        try:
            report = self._check(self._load(chosen.program, chosen.definition))
        except InputError as error:
            return self._with_remarks(self._unchecked("could not call", str(error))), None
        mark = Mark(**report.as_dict())
        if report._is_guessed and mark.verdict not in _UNJUDGED:
            mark.review.append("How to call the function, or to read its answer, was a guess.")
        if report._may_be_borrowed:
            mark.review.append("It calls an algorithm of networkx, which may do the work for it.")
        if mark.verdict == "not started" or (chosen.definition.does_nothing and not report):
            mark.group = marks.DOES_NOTHING
            self._look_elsewhere({n: f for n, f in files.items() if f.suffix.lower() not in CODE})
        elif mark.verdict in ("failed", "narrower"):
            mark.group = report._missed or marks.OTHER_FAULT
        report._notes += self.remarks.notes
        return self._with_remarks(mark), report

    def _copy_files(self) -> dict[str, Path]:
        """Copy the files to the scratch folder, and unpack each zip file as a folder there."""
        files = {}
        for name, path in self.submission.files.items():
            (copy := self.scratch / name).parent.mkdir(parents=True, exist_ok=True)
            if path.suffix.lower() != ".zip":
                files[name] = shutil.copyfile(path, copy)
                if (original := self.submission.original_name(name)) not in self.submission.files:
                    shutil.copyfile(path, self.scratch / original)  # for an import of it
                continue
            try:
                submissions.unpacked(path, copy, submissions.MOST_UNPACKED_FOR_ONE)
            except InputError as error:
                self.remarks.doubt("A file could not be read.", str(error))
            else:
                files |= {f"{name}/{n}": file for n, file in submissions.one(copy).files.items()}
        return files

    def _read(self, files: dict[str, Path]) -> list[Program]:
        found = []
        for name, path in files.items():
            try:
                if path.suffix.lower() in CODE:
                    found.append(programs.read(path, name))
            except InputError as error:
                self.remarks.doubt("A file could not be read.", str(error))
        return found

    def _load(self, program: Program, definition: Definition) -> Any:
        """Run what the function needs, in the student's folder and with the student's modules."""
        file, wanted = self.scratch / program.name, self.wanted
        folders = [folder for folder in file.parents if folder.is_relative_to(self.scratch)]
        folders += [*sorted(self.scratch.glob("*.zip"), reverse=True), self._copy_supplied()]
        private = [Path.cwd(), *(each.parent for each in self.assignment.files)]
        self.missing_modules = imports.use_own_modules(file, folders, self.folder, private)
        os.chdir(file.parent)
        random.seed(0)
        classes = self.starter.classes if self.starter else []
        function, faults = extraction.extracted(program, definition, classes, file)
        if function and definition.method and not self.starter:
            function = extraction.bound(definition)
        if function is None:
            raise InputError(f"{definition} could not be made. {' '.join(faults[:2])}".strip())
        for fault in faults[:2]:
            note = f"A statement outside {wanted} did not run. {fault}"
            self.remarks.doubt("A statement that the function may need did not run.", note)
        origin = getattr(function, "__module__", None) or "submission"
        if origin.partition(".")[0] not in ("submission", imports.PACKAGE, "functools"):
            self.remarks.ask(
                "The function may not be the student's own.", f"It comes from {origin}."
            )
        return function

    def _copy_supplied(self) -> Path:
        (folder := self.folder / "supplied").mkdir()
        for module in self.assignment.supplied_modules():
            (shutil.copytree if module.is_dir() else shutil.copyfile)(module, folder / module.name)
        return folder

    def _check(self, function: Any) -> Report:
        lenient, seconds = self.assignment.lenient, self.assignment.seconds
        report = check(
            function, self.algorithm, starter=self.starter, lenient=lenient, seconds=seconds
        )
        if report._was_cut_short:
            raise OutOfTimeError
        marks.raise_if_the_machine_failed(error := report.got)
        lacks_ipython = isinstance(error, NameError) and error.name in ("get_ipython", "display")
        if isinstance(error, FileNotFoundError) or lacks_ipython:
            self.remarks.review.append("It needs a file that is not here, or a running notebook.")
        return report

    def _not_found(self, read: list[Program], files: dict[str, Path]) -> Mark:
        wanted = self.wanted
        if not read:
            return self._unchecked("could not call", "No .py file or notebook could be read.")
        if not self.remarks.review:
            self._look_elsewhere(files)
        defined = (d for program in read for d in extraction.definitions(program))
        names = {str(each): None for each in defined if not each.method.startswith("__")}
        message = (
            f"There is no function called {wanted} in {listed([each.name for each in read])}. "
            f"It defines {listed(names) or 'no function'}."
        )
        if self.starter_program is None:
            return self._unchecked("could not call", message)
        for each in extraction.definitions(self.starter_program):
            if str(each) == wanted and isinstance(each.node, ast.FunctionDef):
                wanted += f"({ast.unparse(each.node.args)})"
        for part in [part for program in read for part in program.broken][:1]:
            self.remarks.ask(choosing.BROKEN_ELSEWHERE, part.note)
        message += f" The starter asks for {wanted}."
        return self._unchecked("failed", message, marks.NO_FUNCTION)

    def _look_elsewhere(self, files: dict[str, Path]) -> None:
        """Ask a person if one of these files may have the function, in a form that is not run."""
        if names := [name for name, path in files.items() if _may_define(path, self.wanted)]:
            reason = "The function may be in a part of the files that was not run."
            self.remarks.ask(reason, f"The function may be in {listed(names)}.")

    def _syntax_error(self, part: BrokenPart) -> Mark:
        python = "Python {}.{}".format(*sys.version_info)
        message = f"{python} finds a syntax error in {part.place}: {part.cause.rstrip('.')}."
        mark = self._unchecked("failed", message, marks.SYNTAX_ERROR)
        mark.details["The line"] = shorten(part.faulty_line, 200)
        return mark

    def _unchecked(self, verdict: str, message: str, group: str = "") -> Mark:
        """Make the mark of a submission that never reached `check`."""
        requirements = [each._asdict() for each in unmet(self.algorithm, self.starter)]
        return Mark(verdict, 0.0, message, requirements, group=group)

    def _with_remarks(self, mark: Mark) -> Mark:
        reasons = [*mark.review, *self.remarks.review]
        if mark.verdict != "passed":
            reasons += self.remarks.review_unless_passed
            if self.missing_modules:
                reasons.append("It imports a module that is not installed or was not handed in.")
                mark.is_tried_again = True
        if mark.verdict in _UNJUDGED:
            reasons.append(_UNJUDGED[mark.verdict])
        notes = [*mark.notes, *self.remarks.notes]
        return replace(mark, review=list(dict.fromkeys(reasons)), notes=notes)


def _may_define(path: Path, wanted: str) -> bool:
    """Return whether the function may be in a file, as it may in a text cell or a PDF."""
    if path.suffix.lower() in _DOCUMENTS:
        return True
    with path.open("rb") as file:
        text = file.read(MOST_BYTES_SEARCHED).decode(errors="replace")
    return choosing.mentions_a_definition(text.replace("\\n", "\n"), wanted)
