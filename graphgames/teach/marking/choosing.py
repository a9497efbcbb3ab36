"""Deciding which of a student's definitions is marked, and whether a person must confirm it."""

import ast
import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from graphgames.support.text import listed
from graphgames.teach.marking.extraction import (
    Definition,
    find_aliases,
    find_definitions,
    needed_statements,
)
from graphgames.teach.marking.programs import BrokenPart, Program
from graphgames.teach.marking.submissions import Submission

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
