"""Deciding which of a student's definitions is marked, and whether a person must confirm it."""

import ast
import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from graphgames.support.text import listed
from graphgames.teach.marking import extraction
from graphgames.teach.marking.extraction import Definition
from graphgames.teach.marking.programs import BrokenPart, Program
from graphgames.teach.marking.submissions import Submission

BROKEN_ELSEWHERE = "A part outside the function has a syntax error."
_DEFINED = re.compile(r"^(?:def |class )?\s*(\w+)\s*[(:=]", re.MULTILINE)


@dataclass
class Remarks:
    """What has to be said about a submission's files, whatever its function then does."""

    notes: list[str] = field(default_factory=list)
    review: list[str] = field(default_factory=list)
    review_unless_passed: list[str] = field(default_factory=list)

    def ask(self, reason: str, note: str) -> None:
        """Send the mark to a person. Only the note may quote the student's files."""
        self.review.append(reason)
        self.notes.append(note)

    def doubt(self, reason: str, note: str) -> None:
        """Send the mark to a person if it is no pass, since the fault may be ours."""
        self.review_unless_passed.append(reason)
        self.notes.append(note)


class Candidate(NamedTuple):
    """A program's last definition of the function. It may be one that has a syntax error."""

    program: Program
    definition: Definition | BrokenPart


def choose(
    programs: list[Program],
    wanted: str,
    starter: Program | None,
    submission: Submission,
    remarks: Remarks,
) -> Candidate | None:
    """Find the function among the programs, of which the last is the newest."""
    found = [c for program in programs if (c := _last_definition(program, wanted))]
    written = [each for each in found if not _is_untouched(each, wanted, starter)]
    others = [Candidate(p, d) for p in programs for d in extraction.aliases(p) if d.name == wanted]
    assigned = [each for each in others if not _is_an_import(each)]
    candidates = written or (assigned if found else others) or found
    if not candidates:
        return _choose_by_likeness(programs, wanted, starter, remarks)
    chosen = candidates[-1]
    if written:
        _compare_files(written, programs, wanted, submission, remarks)
    return _within_its_file(chosen, wanted, remarks)


def mentions_a_definition(text: str, wanted: str) -> bool:
    return bool(re.search(rf"\bdef\s+{re.escape(wanted.rpartition('.')[2])}\b", text))


def _last_definition(program: Program, wanted: str) -> Candidate | None:
    found: dict[int, Definition | BrokenPart] = {
        part.line: part for part in program.broken if mentions_a_definition(part.text, wanted)
    }
    found |= {each.node.lineno: each for each in _definitions_of(program, wanted)}
    return Candidate(program, found[max(found)]) if found else None


def _definitions_of(program: Program, wanted: str) -> list[Definition]:
    return [each for each in extraction.definitions(program) if str(each) == wanted]


def _is_an_import(candidate: Candidate) -> bool:
    definition = candidate.definition
    return isinstance(definition, Definition) and isinstance(definition.node, ast.ImportFrom)


def _is_untouched(candidate: Candidate, wanted: str, starter: Program | None) -> bool:
    """Return whether the file has only a placeholder, or just what the starter gave."""
    if isinstance(candidate.definition, BrokenPart):
        return False
    if all(each.does_nothing for each in _definitions_of(candidate.program, wanted)):
        return True
    return starter is not None and _code_of(candidate.program, wanted) == _code_of(starter, wanted)


def _code_of(program: Program, wanted: str) -> str:
    """Return the function and all that it needs, without comments or layout."""
    return "\n".join(map(ast.unparse, extraction.needed(program, wanted)))


def _compare_files(
    written: list[Candidate],
    programs: list[Program],
    wanted: str,
    submission: Submission,
    remarks: Remarks,
) -> None:
    """Ask a person if another file has as good a claim as the last of those that define it."""
    name = written[-1].program.name
    newest = {submission.original_name(each.program.name): each.program for each in written}
    versions = {(PurePosixPath(p.name).parent, _code_of(p, wanted)) for p in newest.values()}
    uploads = {submission.original_name(program.name): program.name for program in programs}
    if len(versions) > 1:
        files = listed([program.name for program in newest.values()])
        note = f"{files} each define {wanted}. That of {name} was marked."
        remarks.ask("More than one file defines the function.", note)
    elif (later := uploads[submission.original_name(name)]) != name:
        note = f"{name} was marked, since {later} has no {wanted}."
        remarks.ask("A newer upload may be meant to replace the file that was marked.", note)
    elif len(written) > 1:
        remarks.notes.append(f"{name} was marked.")


def _within_its_file(chosen: Candidate, wanted: str, remarks: Remarks) -> Candidate:
    """Look at the file's earlier definitions, and at its syntax errors."""
    program, last = chosen
    versions = _definitions_of(program, wanted)
    if isinstance(last, BrokenPart):
        if not versions or versions[-1].does_nothing:
            return chosen
        note = f"An earlier version was marked, because of {last.place}: {last.cause}."
        remarks.ask("The last version of the function has a syntax error.", note)
        return Candidate(program, versions[-1])
    if last.does_nothing and not all(each.does_nothing for each in versions):
        note = f"{program.name} defines {wanted} more than once, and the last one counts."
        remarks.ask("A version of the function that does nothing replaces an earlier one.", note)
    if program.broken:
        used = extraction.needed(program, wanted)
        names = {n.id for each in used for n in ast.walk(each) if isinstance(n, ast.Name)}
        helpers = [p for p in program.broken if names & {*_DEFINED.findall(p.text)}]
        if helpers or any(each in program.salvaged for each in used):
            remarks.doubt(BROKEN_ELSEWHERE, (helpers or program.broken)[0].note)
    return chosen


def _choose_by_likeness(
    programs: list[Program], wanted: str, starter: Program | None, remarks: Remarks
) -> Candidate | None:
    """Look for a name that differs only in its class, its capitals or its underscores.

    A starter has fixed the name, so then such a function is pointed out, but not marked.
    """

    def loosely(name: str) -> str:
        return name.rpartition(".")[2].replace("_", "").casefold()

    defined = ((p, d) for p in programs for d in extraction.definitions(p))
    alike = [(p, d) for p, d in defined if loosely(str(d)) == loosely(wanted)]
    if not alike:
        return None
    program, definition = max(reversed(alike), key=lambda pair: not pair[1].does_nothing)
    outcome = "may be meant" if starter else "was marked"
    note = f"There is no function called {wanted}, but {definition} in {program.name} {outcome}."
    remarks.ask("The function is missing, but another has a similar name.", note)
    return None if starter else Candidate(program, definition)
