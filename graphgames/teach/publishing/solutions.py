"""Making the students' copy of a notebook or a file, for both the site and the handout.

If it is unclear where a solution begins and ends, nothing is guessed: an error names the cell.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat

from graphgames.support.errors import InputError
from graphgames.support.text import shorten
from graphgames.teach.publishing import markers
from graphgames.teach.publishing.markers import UnclearSolutionError

NOT_A_SOLUTION = "not-a-solution"  # the tag of a worked example that is headed "Solution"
PLACEHOLDER = "*Your answer goes here.*"

_SECRET_TAG = re.compile(
    r"(?<!re)solution|^answers?$|hidden.?test|instructor|teacher|remove.cell", re.I
)
_SECRET_FIRST_LINE = re.compile(r"\s*#+ *(?:IGNORE\b|(?i:ignore|hidden(?: tests?)?)[ #]*$)", re.M)
_OTTERS_SETTINGS = re.compile(
    r"\s*# *(?:(BEGIN|END) +(QUESTION|PROMPT|TESTS)|ASSIGNMENT CONFIG)\b", re.I
)
_OTTERS_FENCE = re.compile(
    r"^```(?:otter *\n|\s*(?=BEGIN (?:QUESTION|ASSIGNMENT)))(.*?)^``` *$", re.M | re.S
)
_OTTERS_WRITTEN_SOLUTION = re.compile(r"^(?:\*\*|<strong>)SOLUTION\b.*", re.M | re.S)
_LOADED_SOLUTION = re.compile(r"\s*# *%load .*(?:solution|answer|soln).*\n\s*\S", re.I)
_LABEL = (
    r"(?:(?:exercise|question|problem|task|part|homework|ex|q|hw) ?\d[\w.]*\W+)?"
    r"(?:(?:model|sample|my|the) )?(solution|answer)s?(?: key)?"
    r"(?: (?:to |for )?(?:\w+ )?\w?\d[\w.]*)?\)?"
)
_LABELS = {
    "code": re.compile(rf"^ *#+ *(?:@title +)?{_LABEL}(?::|[ #.]*$)", re.I | re.M),
    "markdown": re.compile(
        rf"^(?:[#*_> ]|<\w[^<>]*>)*(?-i:(?=[A-Z])){_LABEL} *(?:[:.]|\*|</|$)(?:[*_:]|</\w+>)*",
        re.I | re.M,
    ),
}
_GAP = re.compile(
    r"\byour (?:answer|code|solution|.*\bhere)|\btodo\b|___|NotImplemented"
    r"|(?:^|=|return)\s*(?:\.\.\.|pass\b)",
    re.I | re.M,
)
# Other metadata may hold anything, such as otter's tests or what a widget last showed.
_SAFE_METADATA = {"kernelspec", "language_info"}
_SAFE_CELL_METADATA = {"tags", "editable", "deletable", "slideshow", "jupyter", "scrolled"}


@dataclass
class StudentCopy:
    """A notebook without its solutions. Cells are known by their numbers in the original."""

    notebook: Any
    numbers: list[int] = field(default_factory=list)  # the number of each cell that is left
    changed: set[int] = field(default_factory=set)  # the cells that lost something, or are gone
    lost_code: set[int] = field(default_factory=set)  # the changed cells that held code


def read_notebook(path: Path) -> Any:
    """Read a notebook of any version."""
    try:
        notebook = nbformat.read(path, as_version=4)
        for cell in notebook.cells:
            cell.source = str(cell.source).replace("\r\n", "\n")
    except Exception as error:  # nbformat raises many kinds
        raise InputError(
            f"{path.name} is not a notebook that can be read: {shorten(str(error), 80)}. "
            "Mend it, or put _ before its name to leave it out."
        ) from None
    return notebook


def student_copy(path: Path, name: str, keeps_folds: bool) -> StudentCopy:
    """Read a notebook, and remove its solutions. Errors call it `name`."""
    notebook = read_notebook(path)
    cells, notebook.cells = list(_numbered_cells(notebook)), []
    copy = StudentCopy(notebook)
    open_regions: dict[str, int] = {}  # for each kind, the cell that began it
    headings: set[int] = set()  # cells that say only "Solution"
    for number, cell in cells:
        with _errors_at(f"{name}, cell {number}"):
            if _track_region(cell, number, open_regions):
                continue
            source = _source_for_students(cell, open_regions, keeps_folds)
        if cell.cell_type == "markdown" and _is_only_a_label(cell.source):
            headings.add(number)
        if source != cell.source:
            copy.changed.add(number)
            if cell.cell_type == "code":
                copy.lost_code.add(number)
        # A page does not show raw cells, so nobody would notice a solution in one.
        if cell.cell_type != "raw" and (source == cell.source or source.strip()):
            notebook.cells.append(_with_source(cell, source))
            copy.numbers.append(number)
    for number in open_regions.values():
        with _errors_at(f"{name}, cell {number}"):
            raise UnclearSolutionError("its BEGIN has no END. Add one in a cell of its own")
    _refuse_unmarked_solutions(copy, name)
    _refuse_solutions_under_removed_headings(copy, headings, name)
    notebook.metadata = _keep_keys(notebook.metadata, _SAFE_METADATA)
    if copy.lost_code:  # cells can be run in any order, so even an earlier output may show it
        clear_outputs(notebook)
    return copy


def has_folded_solutions(notebook: Any) -> bool:
    texts = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return any(markers.without_folds(text, is_strict=False) != text for text in texts)


def clear_outputs(notebook: Any) -> None:
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None


def file_for_students(path: Path, name: str, keeps_folds: bool) -> bytes:
    """Read any file but a notebook, and remove its solutions. Errors call it `name`."""
    content = path.read_bytes()
    if b"\0" in content or not re.search(
        rb"(?i)solution|answer|hidden|scheme|ignore|seed", content
    ):
        return content
    text = content.decode(errors="surrogateescape").replace("\r\n", "\n")
    with _errors_at(name):
        match path.suffix.lower():
            case ".py":
                left = markers.code_without_solutions(text.removeprefix("\ufeff"))
                left = text if left == text.removeprefix("\ufeff") else left
            case ".md":
                left = _prose_for_students(text, keeps_folds)
            case _:
                left = _other_text_for_students(text, keeps_folds)
    return content if left == text else left.encode(errors="surrogateescape")


def runnable_for_students(path: Path) -> tuple[bytes, bool]:
    """Return a script or a notebook without its marked solutions, and whether it lost any code.

    If they cannot be removed, return a script that fails with the reason. A file that is not
    published then stops nothing, unless a cell uses it.
    """
    try:
        if path.suffix.lower() == ".ipynb":
            copy = student_copy(path, path.name, keeps_folds=True)
            return nbformat.writes(copy.notebook).encode(errors="replace"), bool(copy.lost_code)
        content = file_for_students(path, path.name, keeps_folds=True)
        return content, content != path.read_bytes()
    except InputError as error:
        return f"raise ImportError({str(error)!a})".encode(), True


def shows_a_solution(text: str, keeps_folds: bool) -> bool:
    """Return whether something that we cannot edit, such as a cell's output, has a marker."""
    if markers.MARKER.search(text) or re.search(r"# *SOLUTION\b", text):
        return True
    if keeps_folds or "<details" not in text.lower():
        return False
    return markers.without_folds(text, is_markdown=False, is_strict=False) != text


@contextmanager
def _errors_at(place: str) -> Iterator[None]:
    try:
        yield
    except UnclearSolutionError as error:
        raise InputError(f"{place}: {error}. Nothing was published.") from None


def _numbered_cells(notebook: Any) -> Iterator[tuple[int, Any]]:
    """Number the cells. In Markdown, otter takes a ```otter fence for a raw cell, and so do we."""
    for number, cell in enumerate(notebook.cells, 1):
        pieces = _OTTERS_FENCE.split(cell.source) if cell.cell_type == "markdown" else []
        if len(pieces) <= 1:
            yield number, cell
            continue
        for index, piece in enumerate(pieces):
            if index % 2:
                yield number, nbformat.v4.new_raw_cell(piece)
            elif piece.strip():
                own_id = {"id": f"{cell.id[:50]}-{index}"} if "id" in cell else {}
                yield number, nbformat.from_dict(cell | own_id | {"source": piece.strip()})


def _track_region(cell: Any, number: int, open_regions: dict[str, int]) -> bool:
    """Return whether a cell only opens or closes a region of cells, and note it if so."""
    first, _, rest = cell.source.strip().partition("\n")
    found = markers.markers_in(first) if first.startswith(("#", "=")) else []
    if settings := _OTTERS_SETTINGS.match(first):
        if cell.cell_type != "raw" and ((cell.cell_type == "code" and rest) or not first.isupper()):
            return False
        if (settings[2] or "").upper() != "TESTS":
            return True
        found = [(settings[1].upper() == "BEGIN", "tests")]
    is_only_settings = cell.cell_type == "raw" and not any(
        map(markers.markers_in, rest.split("\n"))
    )
    if len(found) != 1 or (rest and not is_only_settings):
        return False
    [(begins, kind)] = found
    if begins == (kind in open_regions):
        raise UnclearSolutionError(f'"{first}" has no partner. Give each BEGIN one END of its kind')
    if begins:
        open_regions[kind] = number
    else:
        del open_regions[kind]
    return True


def _source_for_students(cell: Any, open_regions: dict[str, int], keeps_folds: bool) -> str:
    source: str = cell.source
    metadata = cell.metadata
    tags = set(metadata.get("tags", ())) - {NOT_A_SOLUTION}
    if (
        any(map(_SECRET_TAG.search, tags))
        or _SECRET_FIRST_LINE.match(source)
        or _LOADED_SOLUTION.match(source)  # %load has put the file's code in the cell
        or open_regions.keys() - {"solution"}  # otter shows no cell of its tests, even a public one
        or "# BEGIN TEST CONFIG" in source
        # The "exercise" extensions of the classic notebook mark the question as the first cell.
        or any(
            key in metadata and f"{key}_first" not in metadata for key in ("solution", "solution2")
        )
    ):
        return ""
    is_answer = "solution" in open_regions and "otter_include" not in tags
    is_answer |= bool((metadata.get("nbgrader") or {}).get("solution"))
    if cell.cell_type == "code":
        left = markers.code_without_solutions(source)
        if not keeps_folds and shows_a_solution(left, keeps_folds):
            raise UnclearSolutionError(
                "its code shows a folded solution. Move that to a Markdown cell"
            )
        return markers.STUB if is_answer and not markers.marks_a_solution(source) else left
    if is_answer and markers.without_blocks(source) == source:
        return PLACEHOLDER
    return _prose_for_students(source, keeps_folds, PLACEHOLDER if is_answer else "")


def _prose_for_students(markdown: str, keeps_folds: bool, placeholder: str = "") -> str:
    left = markers.without_comments(markers.without_blocks(markdown, placeholder=placeholder))
    left = left if keeps_folds else markers.without_folds(left)
    left = _OTTERS_WRITTEN_SOLUTION.sub(PLACEHOLDER, left)
    markers.refuse_stray_markers(left, is_code=False)
    return left


def _other_text_for_students(text: str, keeps_folds: bool) -> str:
    """Remove blocks from code in another language. A marker amid other text stops the run."""
    marked_lines = (line for line in text.split("\n") if markers.MARKER.search(line))
    if all(re.fullmatch(r"[\WA-Z]*", line) for line in marked_lines):
        text = markers.without_blocks(text)
    if shows_a_solution(text, keeps_folds):
        raise UnclearSolutionError(
            "it shows a solution, which cannot be removed from a file of this kind. "
            "Make it again without the solution, or leave it out"
        )
    return text


def _with_source(cell: Any, source: str) -> Any:
    """Give a cell its new source, and drop whatever only the old one used."""
    cell.source, cell.metadata = source, _keep_keys(cell.metadata, _SAFE_CELL_METADATA)
    if "attachments" in cell:
        shown = {name for name in cell.attachments if f"attachment:{name}" in unquote(source)}
        cell.attachments = _keep_keys(cell.attachments, shown)
    return cell


def _keep_keys(mapping: Any, keys: set[str]) -> Any:
    return nbformat.from_dict({key: value for key, value in mapping.items() if key in keys})


def _refuse_unmarked_solutions(copy: StudentCopy, name: str) -> None:
    """Stop at a heading or a comment such as "Solution:", unless a gap for students follows it."""
    cells = list(zip(copy.numbers, copy.notebook.cells, strict=True))
    for index, (number, cell) in enumerate(cells):
        if NOT_A_SOLUTION in cell.metadata.get("tags", ()):
            continue
        text = markers.without_folds(cell.source, is_strict=False)
        for label in _LABELS[cell.cell_type].finditer(text):
            after = text[label.end() :].strip()
            if not after and label[1].lower() == "solution" and number + 1 not in copy.changed:
                after = "".join(following.source for _, following in cells[index + 1 : index + 2])
                after = markers.without_folds(after, is_strict=False).strip()
            has_stub = number in copy.lost_code and "..." in after
            if after and not has_stub and not _GAP.search(after.partition("\n")[0]):
                with _errors_at(f"{name}, cell {number}"):
                    raise UnclearSolutionError(
                        f'"{label[0].strip()}" seems to head a solution. Put that between '
                        '"# BEGIN SOLUTION" and "# END SOLUTION"; or if students may see it, '
                        f'give the cell the tag "{NOT_A_SOLUTION}"'
                    )


def _is_only_a_label(markdown: str) -> bool:
    lines = [line for line in markdown.split("\n") if line.strip() and not markers.markers_in(line)]
    label = _LABELS["markdown"].fullmatch("\n".join(lines).strip())
    return bool(label and label[1].lower() == "solution")


def _refuse_solutions_under_removed_headings(
    copy: StudentCopy, headings: set[int], name: str
) -> None:
    """Stop if the heading "Solution" was marked, but the code in the next cell was not."""
    for number, cell in zip(copy.numbers, copy.notebook.cells, strict=True):
        is_under_one = number - 1 in headings & copy.changed and number not in copy.changed
        is_code = cell.cell_type == "code" and cell.source.strip() and not _GAP.search(cell.source)
        if is_under_one and is_code and NOT_A_SOLUTION not in cell.metadata.get("tags", ()):
            with _errors_at(f"{name}, cell {number}"):
                raise UnclearSolutionError(
                    'it comes under the heading of a solution. Give it the tag "solution" too; '
                    f'or if students may see it, the tag "{NOT_A_SOLUTION}"'
                )
