"""Marking one submission, in a process of its own. It leaves its findings in a folder."""

import json
import os
import re
import shutil
import sys
from dataclasses import asdict, replace
from pathlib import Path

from graphgames.checking.check import check
from graphgames.checking.report import Report
from graphgames.classroom.marking import extraction, statements, submissions
from graphgames.classroom.marking.assignment import Assignment, Mark
from graphgames.classroom.marking.extraction import Definition
from graphgames.classroom.marking.statements import Program
from graphgames.classroom.marking.submissions import CODE, Submission
from graphgames.drawing.poster import poster
from graphgames.player import html
from graphgames.support.errors import InputError
from graphgames.support.text import listed

MARK, REPORT, PICTURE = "mark.json", "report.html", "picture.html"


def work(submission: Submission, assignment: Assignment, folder: Path) -> None:
    """The mark comes first, so that it stands even if the pictures cannot be made."""
    _stand_alone(scratch := folder / "scratch")
    try:
        report = _checked(_programs(submission, scratch), assignment, scratch)
    except InputError as error:
        report = Report("could not call", str(error))
    mark = Mark(**report.as_dict(), mistake=report._mistake)
    _leave(folder / MARK, json.dumps(asdict(mark)))
    if report._scenes:
        titles = {"Yours": "Handed in"}
        scenes = [replace(s, title=titles.get(s.title, s.title)) for s in report._scenes]
        _leave(folder / PICTURE, html.image(poster(scenes, 0)))
    _leave(folder / REPORT, report._html(is_open=True))
    os._exit(0)  # without waiting for any thread that the submission has started


def _stand_alone(scratch: Path) -> None:
    scratch.mkdir()
    os.chdir(scratch)
    sys.path.insert(0, str(scratch))
    sys.dont_write_bytecode = True
    if hasattr(os, "setsid"):  # so that Ctrl+C is not for it, and its children can be found
        os.setsid()
    for descriptor in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)


def _leave(file: Path, text: str) -> None:
    draft = file.with_suffix(".part")
    draft.write_text(text, "utf-8", errors="replace")
    draft.replace(file)


def _programs(submission: Submission, scratch: Path) -> list[Program]:
    for name, path in submission.files.items():
        if path.suffix.lower() == ".zip":
            submissions.unpacked(path, scratch, submissions.MOST_UNPACKED_FOR_ONE)
        else:
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, scratch / name)
    programs, faults = [], []
    for name, path in submissions.one(scratch).files.items():
        try:
            if path.suffix.lower() in CODE:
                programs.append(statements.read(path, name))
        except InputError as error:
            faults.append(str(error))
    if not programs:
        raise InputError(" ".join(faults) or "No .py file or notebook was handed in.")
    return programs


def _checked(programs: list[Program], assignment: Assignment, scratch: Path) -> Report:
    wanted = assignment.function
    broken = [
        (program, line, f"There is a syntax error in {wanted}: {cause}.")
        for program in programs
        for line, text, cause in program.unreadable
        if re.search(rf"\bdef\s+{re.escape(wanted)}\b", text)
    ]
    found = _candidates(programs, wanted)
    if not found and broken:
        program, _, why = broken[-1]
        # The class is shown the message, and a file's name may be its writer's.
        report = Report("failed", why, notes=[f"It is in {program.name}."])
        report._mistake = "a syntax error"
        return report
    if not found:
        raise InputError(_not_found(programs, wanted))
    program, definition = found[-1]
    sys.path.insert(0, str((scratch / program.name).parent))
    function, faults = extraction.extracted(program, definition, scratch / program.name)
    if function is None:
        raise InputError(f"{definition} could not be made. {' '.join(faults[:2])}".strip())
    report = check(
        function, assignment.algorithm, lenient=assignment.lenient, seconds=assignment.seconds
    )
    notes = [
        f"An earlier version was marked. {why}"
        for p, line, why in broken
        if p is program and line > definition.line
    ]
    if (definition.method or definition.name) != wanted.rpartition(".")[2]:
        notes.append(f"It has no {wanted}, so {definition} was marked.")
    if len(files := {each.name: None for each, _ in found}) > 1:
        notes.append(f"{listed(files)} each define {wanted}. That of {program.name} was marked.")
    if function.__module__.partition(".")[0] not in ("submission", *_modules(programs)):
        notes.append(f"{wanted} is not its own: it comes from {function.__module__}.")
    if not report:
        notes += [f"A statement outside {wanted} did not run. {fault}" for fault in faults[:2]]
        if program.unreadable:
            *_, cause = program.unreadable[0]
            notes.append(f"A part of {program.name} is not Python: {cause}.")
    report._notes += notes
    return report


def _modules(programs: list[Program]) -> list[str]:
    return [part for program in programs for part in Path(program.name).with_suffix("").parts]


def _candidates(programs: list[Program], wanted: str) -> list[tuple[Program, Definition]]:
    """A function of that name; or else a method, or another name for one, or a like spelling."""

    def loosely(name: str) -> str:
        return name.replace("_", "").casefold()

    defined = [(p, d) for p in programs for d in extraction.definitions(p)]
    return (
        [(p, d) for p, d in defined if str(d) == wanted]
        or [(p, d) for p, d in defined if d.method == wanted]
        or [(p, d) for p in programs for d in extraction.aliases(p) if d.name == wanted]
        or [(p, d) for p, d in defined if loosely(d.method or d.name) == loosely(wanted)]
    )


def _not_found(programs: list[Program], wanted: str) -> str:
    names = {
        str(d): None for p in programs for d in extraction.definitions(p) if d.method[:2] != "__"
    }
    has = f"It defines {listed(names)}." if names else "It defines no function."
    return f"There is no function called {wanted} in {listed([p.name for p in programs])}. {has}"
