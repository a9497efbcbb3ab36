"""Grading one submission: choosing which definition to mark, and checking it.

Wherever that takes a guess, the mark gets a reason for review, and so waits for a person.
"""

import ast
import os
import random
import re
import shutil
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from graphgames.student_code.checking.budget import StoppedByClockError
from graphgames.student_code.checking.check import check
from graphgames.student_code.checking.report import Report
from graphgames.student_code.checking.requirements import unmet
from graphgames.support.errors import InputError
from graphgames.support.text import listed, shorten
from graphgames.teach.marking.assignment import AssignmentSpec
from graphgames.teach.marking.programs import (
    STUDENT_PACKAGE,
    BrokenPart,
    Definition,
    Program,
    bind_method,
    find_aliases,
    find_definitions,
    load_function,
    needed_statements,
    raise_if_the_machine_failed,
    read_program,
    redirect_imports,
)
from graphgames.teach.marking.submissions import (
    CODE_SUFFIXES,
    MOST_UNPACKED_FOR_ONE,
    Submission,
    single_submission,
    unpack,
)

# The class page has these groups, besides one for each requirement.
DOES_NOTHING = "The function does nothing yet"
SYNTAX_ERROR = "The function has a syntax error"
NO_FUNCTION = "The function is missing"
OTHER_FAULT = "Other faults"

OUT_OF_TIME = "The clock stopped the check."


@dataclass
class Mark:
    """A check's report as plain data, with what the tables and the class page also need."""

    verdict: str
    score: float
    message: str
    requirements: list[dict[str, Any]] = field(default_factory=list)
    details: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    form: str = ""
    # Why a person must look. The class page shows it, so it quotes nothing of the student's.
    review: list[str] = field(default_factory=list)
    group: str = ""  # its heading on the class page
    is_tried_again: bool = False  # by each run, since a missing module may have been installed


BROKEN_ELSEWHERE = "A part outside the function has a syntax error."
_DEFINED_NAME = re.compile(r"^(?:def |class )?\s*(\w+)\s*[(:=]", re.MULTILINE)


@dataclass
class Remarks:
    """What has to be said about a submission's files, whatever its function then does."""

    notes: list[str] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)
    reasons_if_failed: list[str] = field(default_factory=list)

    def review_always(self, reason: str, note: str) -> None:
        """Send the mark to a person. Only the note may quote the student's files."""
        self.reasons.append(reason)
        self.notes.append(note)

    def review_if_failed(self, reason: str, note: str) -> None:
        """Send the mark to a person if it is no pass, since the fault may be ours."""
        self.reasons_if_failed.append(reason)
        self.notes.append(note)


class FoundFunction(NamedTuple):
    """A program's last definition of the function. It may be one that has a syntax error."""

    program: Program
    definition: Definition | BrokenPart


def choose_function(
    programs: list[Program],
    wanted: str,
    starter: Program | None,
    submission: Submission,
    remarks: Remarks,
) -> FoundFunction | None:
    """Find the function among the programs, of which the last is the newest."""
    defined = [each for program in programs if (each := _last_definition(program, wanted))]
    written = [each for each in defined if not _is_untouched(each, wanted, starter)]
    if written:
        _compare_files(written, programs, wanted, submission, remarks)
        return _review_file(written[-1], wanted, remarks)
    aliases = [
        FoundFunction(program, alias)
        for program in programs
        for alias in find_aliases(program)
        if alias.name == wanted
    ]
    if defined:  # then an import may only be fetching that placeholder
        aliases = [each for each in aliases if not _is_an_import(each)]
    if candidates := aliases or defined:
        return _review_file(candidates[-1], wanted, remarks)
    return _choose_similar_name(programs, wanted, starter, remarks)


def mentions_a_definition(text: str, wanted: str) -> bool:
    return bool(re.search(rf"\bdef\s+{re.escape(wanted.rpartition('.')[2])}\b", text))


def _last_definition(program: Program, wanted: str) -> FoundFunction | None:
    found: dict[int, Definition | BrokenPart] = {
        part.line: part for part in program.broken if mentions_a_definition(part.text, wanted)
    }
    found |= {each.node.lineno: each for each in _definitions_of(program, wanted)}
    return FoundFunction(program, found[max(found)]) if found else None


def _definitions_of(program: Program, wanted: str) -> list[Definition]:
    return [each for each in find_definitions(program) if str(each) == wanted]


def _is_an_import(candidate: FoundFunction) -> bool:
    definition = candidate.definition
    return isinstance(definition, Definition) and isinstance(definition.node, ast.ImportFrom)


def _is_untouched(candidate: FoundFunction, wanted: str, starter: Program | None) -> bool:
    """Return whether the file has only a placeholder, or just what the starter gave."""
    if isinstance(candidate.definition, BrokenPart):
        return False
    if all(each.does_nothing for each in _definitions_of(candidate.program, wanted)):
        return True
    if starter is None:
        return False
    return _normalised_code(candidate.program, wanted) == _normalised_code(starter, wanted)


def _normalised_code(program: Program, wanted: str) -> str:
    """Return the function and all that it needs, without comments or layout."""
    return "\n".join(map(ast.unparse, needed_statements(program, wanted)))


def _compare_files(
    written: list[FoundFunction],
    programs: list[Program],
    wanted: str,
    submission: Submission,
    remarks: Remarks,
) -> None:
    """Ask a person if another file has as good a claim as the last of those that define it."""
    name = written[-1].program.name
    newest = {submission.original_name(each.program.name): each.program for each in written}
    versions = {
        (PurePosixPath(p.name).parent, _normalised_code(p, wanted)) for p in newest.values()
    }
    uploads = {submission.original_name(program.name): program.name for program in programs}
    if len(versions) > 1:
        files = listed([program.name for program in newest.values()])
        note = f"{files} each define {wanted}. That of {name} was marked."
        remarks.review_always("More than one file defines the function.", note)
    elif (later := uploads[submission.original_name(name)]) != name:
        note = f"{name} was marked, since {later} has no {wanted}."
        reason = "A newer upload may be meant to replace the file that was marked."
        remarks.review_always(reason, note)
    elif len(written) > 1:
        remarks.notes.append(f"{name} was marked.")


def _review_file(chosen: FoundFunction, wanted: str, remarks: Remarks) -> FoundFunction:
    """Look at the file's earlier definitions, and at its syntax errors."""
    program, last = chosen
    versions = _definitions_of(program, wanted)
    if isinstance(last, BrokenPart):
        if not versions or versions[-1].does_nothing:
            return chosen
        note = f"An earlier version was marked, because of {last.place}: {last.cause}."
        remarks.review_always("The last version of the function has a syntax error.", note)
        return FoundFunction(program, versions[-1])
    if last.does_nothing and not all(each.does_nothing for each in versions):
        note = f"{program.name} defines {wanted} more than once, and the last one counts."
        reason = "A version of the function that does nothing replaces an earlier one."
        remarks.review_always(reason, note)
    if program.broken:
        used = needed_statements(program, wanted)
        names = {n.id for each in used for n in ast.walk(each) if isinstance(n, ast.Name)}
        helpers = [p for p in program.broken if names & {*_DEFINED_NAME.findall(p.text)}]
        if helpers or any(each in program.salvaged for each in used):
            remarks.review_if_failed(BROKEN_ELSEWHERE, (helpers or program.broken)[0].note)
    return chosen


def _choose_similar_name(
    programs: list[Program], wanted: str, starter: Program | None, remarks: Remarks
) -> FoundFunction | None:
    """Look for a name that differs only in its class, its capitals or its underscores.

    A starter has fixed the name, so then such a function is pointed out, but not marked.
    """

    def simplified(name: str) -> str:
        return name.rpartition(".")[2].replace("_", "").casefold()

    defined = ((p, d) for p in programs for d in find_definitions(p))
    alike = [(p, d) for p, d in defined if simplified(str(d)) == simplified(wanted)]
    if not alike:
        return None
    program, definition = max(reversed(alike), key=lambda pair: not pair[1].does_nothing)
    outcome = "may be meant" if starter else "was marked"
    note = f"There is no function called {wanted}, but {definition} in {program.name} {outcome}."
    remarks.review_always("The function is missing, but another has a similar name.", note)
    return None if starter else FoundFunction(program, definition)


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
            raise StoppedByClockError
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
