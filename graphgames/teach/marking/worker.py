"""Marking one submission, in a process of its own. It leaves its findings in a folder."""

import ast
import os
import random
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from graphgames.student_code.checking.budget import OutOfTimeError
from graphgames.student_code.checking.check import check
from graphgames.student_code.checking.report import Report
from graphgames.student_code.checking.requirements import unmet
from graphgames.support.errors import InputError
from graphgames.support.text import listed, shorten
from graphgames.teach.marking.assignment import AssignmentSpec
from graphgames.teach.marking.choosing import (
    BROKEN_ELSEWHERE,
    Remarks,
    choose_function,
    mentions_a_definition,
)
from graphgames.teach.marking.extraction import (
    Definition,
    bind_method,
    find_definitions,
    load_function,
    raise_if_the_machine_failed,
)
from graphgames.teach.marking.imports import STUDENT_PACKAGE, redirect_imports
from graphgames.teach.marking.marks import (
    DOES_NOTHING,
    NO_FUNCTION,
    OTHER_FAULT,
    SYNTAX_ERROR,
    Mark,
)
from graphgames.teach.marking.programs import BrokenPart, Program, read_program
from graphgames.teach.marking.submissions import (
    CODE_SUFFIXES,
    MOST_UNPACKED_FOR_ONE,
    Submission,
    single_submission,
    unpack,
)

MOST_BYTES_SEARCHED = 5_000_000  # for the function, in a file that is not run
_OPAQUE_SUFFIXES = (".pdf", ".doc", ".docx", ".odt", ".rar", ".7z", ".tar", ".gz", ".tgz", ".zip")
_UNJUDGED_VERDICTS = {
    "could not call": "The function could not be called, so the score says nothing about it.",
    "inconclusive": "The check was inconclusive, so the score says nothing about it.",
}


class Grader:
    """The steps that take one submission from its files to its mark, in a worker's process."""

    def __init__(self, submission: Submission, assignment: AssignmentSpec, folder: Path) -> None:
        self.submission, self.assignment, self.wanted = submission, assignment, assignment.function
        self.algorithm, self.starter = assignment.algorithm, assignment.starter
        file = assignment.starter_file
        self.starter_program = read_program(file, file.name) if file else None
        self.folder, self.scratch = folder, folder / "scratch"
        self.remarks, self.missing_modules = Remarks(), set[str]()

    def grade(self) -> tuple[Mark, Report | None]:
        """Return the mark, and the report if the function got as far as `check`."""
        files = self._copy_files()
        programs = self._read_programs(files)
        chosen = choose_function(
            programs, self.wanted, self.starter_program, self.submission, self.remarks
        )
        if chosen is None:
            return self._with_remarks(self._missing_function_mark(programs, files)), None
        if isinstance(chosen.definition, BrokenPart):
            return self._with_remarks(self._syntax_error_mark(chosen.definition)), None
        try:
            report = self._check(self._load(chosen.program, chosen.definition))
        except InputError as error:
            return self._with_remarks(self._unchecked_mark("could not call", str(error))), None
        mark = Mark(**report.as_dict())
        if report._is_guessed and mark.verdict not in _UNJUDGED_VERDICTS:
            mark.review.append("How to call the function, or to read its answer, was a guess.")
        if report._may_be_borrowed:
            mark.review.append("It calls an algorithm of networkx, which may do the work for it.")
        if mark.verdict == "not started" or (chosen.definition.does_nothing and not report):
            mark.group = DOES_NOTHING
            self._review_unread_files(
                {n: f for n, f in files.items() if f.suffix.lower() not in CODE_SUFFIXES}
            )
        elif mark.verdict in ("failed", "narrower"):
            mark.group = report._missed or OTHER_FAULT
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
                    shutil.copyfile(path, self.scratch / original)  # other files import it so
                continue
            try:
                unpack(path, copy, MOST_UNPACKED_FOR_ONE)
            except InputError as error:
                self.remarks.review_if_failed("A file could not be read.", str(error))
            else:
                files |= {f"{name}/{n}": file for n, file in single_submission(copy).files.items()}
        return files

    def _read_programs(self, files: dict[str, Path]) -> list[Program]:
        found = []
        for name, path in files.items():
            try:
                if path.suffix.lower() in CODE_SUFFIXES:
                    found.append(read_program(path, name))
            except InputError as error:
                self.remarks.review_if_failed("A file could not be read.", str(error))
        return found

    def _load(self, program: Program, definition: Definition) -> Any:
        """Run what the function needs, in the student's folder and with the student's modules."""
        file, wanted = self.scratch / program.name, self.wanted
        folders = [folder for folder in file.parents if folder.is_relative_to(self.scratch)]
        folders += sorted(self.scratch.glob("*.zip"), reverse=True)
        folders.append(self._copy_supplied_modules())
        private = [Path.cwd(), *(each.parent for each in self.assignment.files)]
        self.missing_modules = redirect_imports(file, folders, self.folder, private)
        os.chdir(file.parent)
        random.seed(0)
        classes = self.starter.classes if self.starter else []
        function, faults = load_function(program, definition, classes, file)
        if function and definition.method and not self.starter:
            function = bind_method(definition)
        if function is None:
            raise InputError(f"{definition} could not be made. {' '.join(faults[:2])}".strip())
        for fault in faults[:2]:
            reason = "A statement that the function may need did not run."
            note = f"A statement outside {wanted} did not run. {fault}"
            self.remarks.review_if_failed(reason, note)
        origin = getattr(function, "__module__", None) or "submission"
        if origin.partition(".")[0] not in ("submission", STUDENT_PACKAGE, "functools"):
            reason = "The function may not be the student's own."
            self.remarks.review_always(reason, f"It comes from {origin}.")
        return function

    def _copy_supplied_modules(self) -> Path:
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
        raise_if_the_machine_failed(error := report.got)
        lacks_ipython = isinstance(error, NameError) and error.name in ("get_ipython", "display")
        if isinstance(error, FileNotFoundError) or lacks_ipython:
            self.remarks.reasons.append("It needs a file that is not here, or a running notebook.")
        return report

    def _missing_function_mark(self, programs: list[Program], files: dict[str, Path]) -> Mark:
        wanted = self.wanted
        if not programs:
            return self._unchecked_mark("could not call", "No .py file or notebook could be read.")
        if not self.remarks.reasons:
            self._review_unread_files(files)
        defined = (d for program in programs for d in find_definitions(program))
        names = {str(each): None for each in defined if not each.method.startswith("__")}
        message = (
            f"There is no function called {wanted} in {listed([each.name for each in programs])}. "
            f"It defines {listed(names) or 'no function'}."
        )
        if self.starter_program is None:
            return self._unchecked_mark("could not call", message)
        for each in find_definitions(self.starter_program):
            if str(each) == wanted and isinstance(each.node, ast.FunctionDef):
                wanted += f"({ast.unparse(each.node.args)})"
        if broken := [part for program in programs for part in program.broken]:
            self.remarks.review_always(BROKEN_ELSEWHERE, broken[0].note)
        message += f" The starter asks for {wanted}."
        return self._unchecked_mark("failed", message, NO_FUNCTION)

    def _review_unread_files(self, files: dict[str, Path]) -> None:
        """Ask a person if one of these files may have the function, in a form that is not run."""
        if names := [name for name, path in files.items() if _may_define(path, self.wanted)]:
            reason = "The function may be in a part of the files that was not run."
            self.remarks.review_always(reason, f"The function may be in {listed(names)}.")

    def _syntax_error_mark(self, part: BrokenPart) -> Mark:
        python = "Python {}.{}".format(*sys.version_info)
        message = f"{python} finds a syntax error in {part.place}: {part.cause.rstrip('.')}."
        mark = self._unchecked_mark("failed", message, SYNTAX_ERROR)
        mark.details["The line"] = shorten(part.faulty_line, 200)
        return mark

    def _unchecked_mark(self, verdict: str, message: str, group: str = "") -> Mark:
        """Make the mark of a submission that never reached `check`."""
        requirements = [each._asdict() for each in unmet(self.algorithm, self.starter)]
        return Mark(verdict, 0.0, message, requirements, group=group)

    def _with_remarks(self, mark: Mark) -> Mark:
        reasons = [*mark.review, *self.remarks.reasons]
        if mark.verdict != "passed":
            reasons += self.remarks.reasons_if_failed
            if self.missing_modules:
                reasons.append("It imports a module that is not installed or was not handed in.")
                mark.is_tried_again = True
        if mark.verdict in _UNJUDGED_VERDICTS:
            reasons.append(_UNJUDGED_VERDICTS[mark.verdict])
        notes = [*mark.notes, *self.remarks.notes]
        return replace(mark, review=list(dict.fromkeys(reasons)), notes=notes)


def _may_define(path: Path, wanted: str) -> bool:
    """Return whether the function may be in a file, as it may in a text cell or a PDF."""
    if path.suffix.lower() in _OPAQUE_SUFFIXES:
        return True
    with path.open("rb") as file:
        text = file.read(MOST_BYTES_SEARCHED).decode(errors="replace")
    return mentions_a_definition(text.replace("\\n", "\n"), wanted)
