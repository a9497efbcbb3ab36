"""Choosing what students get, for both the site and the handout.

A course's folder may hold exams, solutions and marks. So a file is published only if it is known
to be safe, or if the instructor names it. Everything else is kept back, with a reason. That
includes code that makes a paper, since anyone who ran it would get the key.
"""

import ast
import base64
import glob
import os
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

import nbformat

from graphgames.support.atomic_write import write_whole
from graphgames.support.errors import InputError
from graphgames.support.notebooks import cell_sources, parse_cell
from graphgames.support.text import count, listed
from graphgames.teach.course_folder import USUAL_FOLDER, cells_digest, course_notebooks
from graphgames.teach.papers.paper import is_key
from graphgames.teach.publishing import solutions
from graphgames.teach.publishing.destination import aside_folder, is_published_folder
from graphgames.teach.publishing.pages import local_links
from graphgames.teach.publishing.running import WIDGET, belongs_to_a_tool
from graphgames.teach.publishing.solutions import StudentCopy

_PICTURES = ".png .jpg .jpeg .gif .svg .webp .avif"
_INPUT_FORMATS = (
    ".txt .csv .tsv .xlsx .json .edges .edgelist .gml .graphml .gexf .gv .dot .mtx .net "
    ".col .clq .gr .map .lay .maze"
)
_SAFE_ENDINGS = {*_PICTURES.split(), *_INPUT_FORMATS.split()}
# A name with such a part is private, and a pattern includes it only by spelling that part out.
_SECRET_WORD = re.compile(
    r"(?<!re)solution|answer|(?<![a-z])"
    r"(?:solns?|sols?|solved|ans|instructor|teacher|key|marks|grades|gradebook|roster)(?![a-z])"
)
_PRIVATE = re.compile(rf"(?:^|(?<=/))(?:\.\w*|_(?=[^/]*\.ipynb$))|{_SECRET_WORD.pattern}")
# These are the heads of marks.csv and of Canvas's gradebooks, and the sign in the pages of marks.
_SIGN_OF_MARKS = re.compile(
    rb"student\W+verdict\W+score|\bID\W+SIS (?:User|Login) ID|graphgames-holds-marks"
)
_WRITTEN_BY_MARK = ("marks", "canvas", "class.html", "students")
# These start the digests of notebooks 16 and 22. They are written out, since in a checkout the
# instructor edits the course's own files.
_OUR_EXAMPLES = ("f11473f753c444cf", "962fd93c204b2614")
_LEFT_OUT = "<p><em>This output is left out, since it would give answers away.</em></p>"


@dataclass(frozen=True)
class PublishOptions:
    """What the instructor asked for."""

    include: Sequence[str] = ()
    has_keys: bool = False
    keeps_folds: bool = False


def usual_folder(spare: Path) -> Path:
    """Return the first usual folder that has notebooks, or else copy the course to `spare`."""
    for folder in map(Path, (USUAL_FOLDER, "notebooks", ".")):
        if any(folder.glob("*.ipynb")):
            return folder
    for path in course_notebooks():
        write_whole(spare / path.name, path.read_bytes())
    return spare


def is_unedited_example(path: Path) -> bool:
    """Return whether this is an unedited course notebook, whose seeds are only examples."""
    return cells_digest(path.read_bytes()).startswith(_OUR_EXAMPLES)


class Selection:
    """The students' copies of a folder's notebooks and files, and what was kept back from them.

    The notebooks are chosen at once. The files are chosen by `add_files`, since a site runs the
    notebooks first, and their cells may write more files.
    """

    def __init__(self, folder: Path, out: Path, options: PublishOptions) -> None:
        if folder.resolve() == out.resolve():
            raise InputError(f"{out} holds the notebooks. Give the result a folder of its own.")
        self.folder, self._out, self._options = folder, out, options
        self.notebooks: dict[str, StudentCopy] = {}
        self.files: dict[str, bytes] = {}
        self.kept_back: dict[str, str] = {}  # the reason for each name
        self._notes: list[str] = []
        self._changes: dict[str, str] = {}  # what the report says after a published name
        self._patterns = _IncludePatterns(options.include, folder)
        self._originals = dict(self._walk(folder))
        # Once a pattern names one key, --keys is for the named ones alone.
        self._names_its_keys = options.has_keys and any(
            self._patterns.include(name) and (is_key(path.read_bytes()) or _remakes_a_key(path))
            for name, path in self._originals.items()
        )
        for name, path in self._originals.items():
            if _is_page(name) and self._admit(name, path, folder):
                self.notebooks[name] = self._student_copy(name, path)
        if not self.notebooks:
            reasons = "".join(f"\n  {name}: {why}" for name, why in self.kept_back.items())
            advice = reasons or " Name their folder with --notebooks."
            raise InputError(f"{folder} has no notebooks to publish.{advice}")

    def add_files(self, scratch: Path | None = None) -> None:
        """Choose from the files that are linked, in data/ or included.

        A file that a cell wrote in `scratch` is taken if the instructor has none of its name.
        """
        written = dict(self._walk(scratch)) if scratch else {}
        everything = written | self._originals
        links = self._links(everything)
        unedited = (solutions.read_notebook(self.folder / name) for name in self.notebooks)
        before = _cells_text(unedited)
        after = _cells_text(copy.notebook for copy in self.notebooks.values())
        code = "\n".join(c for name in self.notebooks for c in reachable_code(self.folder / name))
        for name, path in sorted(everything.items()):
            if name in self.notebooks or name in self.kept_back:
                continue
            is_wanted = name in links or (name.startswith("data/") and "/." not in name)
            top = self.folder if name in self._originals or not scratch else scratch
            if is_wanted or self._patterns.matching(name, is_wanted):
                is_for_solutions = path.name in before and path.name not in after
                if self._admit(name, path, top, is_wanted, is_for_solutions):
                    self.files[name] = self._content(name, path)
                    if name in written and top == self.folder:
                        self._note_if_rewritten(name, path, written[name])
            elif name in self._originals and _is_used_by(code, name, path):
                if self._admit(name, path, top, is_wanted):
                    self._keep_back(name, "code uses it, but it is not in data/")
                elif is_code(path):
                    self._notes.append(f"A notebook uses {name}, and loses outputs without it.")
                else:
                    self._notes.append(f"A notebook uses {name}, and may fail without it.")
            elif name.count("/") == 1 and _is_notebook(path) and not name.startswith((".", "_")):
                subfolder = f"{PurePosixPath(name).parent}/"
                self._keep_back(subfolder, "its notebooks are in a folder", "*.ipynb")

    def hide_secret_outputs(self, name: str, copy: StudentCopy) -> None:
        """Replace with a note each output that shows a key, marks or a marked solution."""
        has_keys = self._releases_key(name) and not is_unedited_example(self.folder / name)
        for number, cell in zip(copy.numbers, copy.notebook.cells, strict=True):
            for index, output in enumerate(cell.get("outputs", ())):
                output.get("data", {}).pop(WIDGET, None)  # the widget's state is not kept
                shown = b"\n".join(_output_bytes(output))
                if (
                    (is_key(shown) and not has_keys)
                    or _SIGN_OF_MARKS.search(shown)
                    or solutions.shows_a_solution(
                        shown.decode(errors="replace"), self._options.keeps_folds
                    )
                ):
                    note = {"text/html": _LEFT_OUT}
                    cell.outputs[index] = nbformat.v4.new_output("display_data", note)
                    self.kept_back[f"{name}, cell {number}"] = (
                        "its output shows a key, marks or a solution."
                    )

    def report(self) -> None:
        """List what was published and what was kept back."""
        others = f" and {count(len(self.files), 'other file')}" if self.files else ""
        print(f"Published {count(len(self.notebooks), 'notebook')}{others}:")
        for name in (*self.notebooks, *self.files):
            print(f"  {name}{self._changes.get(name, '')}")
        if self.kept_back:
            print("Kept back:")
        for name, reason in sorted(self.kept_back.items()):
            print(f"  {name}: {reason}")
        for line in dict.fromkeys(self._notes):
            print(line)
        for pattern in self._patterns.unused:
            print(f"--include {shlex.quote(pattern)} matches no file in {self.folder}.")

    def is_withheld(self, file: Path, top: Path) -> bool:
        """Return whether no cell may show even a part of a file. `top` is the notebooks' folder."""
        name = Path(os.path.relpath(file, top)).as_posix()
        content = b"" if is_code(file) else file.read_bytes()
        if _folder_of_marks(file, top) or _SIGN_OF_MARKS.search(content):
            return True
        if is_key(content):
            return not self._releases_key(name)
        if is_code(file) and not name.startswith("../"):  # an animation would show its lines
            is_a_usual_page = _is_page(name) and not _PRIVATE.search(name.lower())
            return not (is_a_usual_page or self._patterns.include(name, name.startswith("data/")))
        return bool(_SECRET_WORD.search(name.lower())) and not self._patterns.include(name)

    def _admit(
        self,
        name: str,
        path: Path,
        top: Path,
        is_wanted: bool = True,
        is_for_solutions: bool = False,
    ) -> bool:
        """Decide whether a file may be published. If it may not, note the reason.

        `top` is the folder that `name` starts from. A file is wanted if it is a page, is linked or
        is in data/. It is for solutions if only text that was removed names it.
        """
        is_included = self._patterns.include(name, is_wanted)
        content = path.read_bytes()
        if _is_notebook(path):  # its outputs are checked one by one
            content = "\n".join(cell_sources(content)).encode(errors="replace")
        marks = _folder_of_marks(path, top)
        if marks or (not is_code(path) and _SIGN_OF_MARKS.search(content)):
            shown = name
            if marks and top.resolve() in marks.parents:
                shown = f"{marks.relative_to(top.resolve()).as_posix()}/"
            self.kept_back[shown] = "it holds students' marks, which are never published."
            return False
        if (has_sign := is_key(content)) or _remakes_a_key(path):
            if self._releases_key(name) and (is_included or not _is_page(name)):
                self._changes[name] = ", which gives a paper's answers"
                return True
            why = "it is a key" if has_sign else "it makes a paper, and so would give the key away"
            flags = f"--keys {_include_flag(name)}"
            self.kept_back[name] = f"{why}. To publish it after the exam, add {flags}"
            return False
        if not is_included and (reason := _reason_to_keep_back(name, path, top, is_for_solutions)):
            self._keep_back(name, reason)
            return False
        return True

    def _releases_key(self, name: str) -> bool:
        return self._options.has_keys and (not self._names_its_keys or self._patterns.include(name))

    def _keep_back(self, name: str, reason: str, wildcard: str = "") -> None:
        self.kept_back[name] = f"{reason}. To publish it, add {_include_flag(name, wildcard)}"

    def _student_copy(self, name: str, path: Path) -> StudentCopy:
        copy = solutions.student_copy(path, name, self._options.keeps_folds)
        if copy.changed:
            self._changes[name] = f", with {count(len(copy.changed), 'cell')} cut or removed"
        code = "\n".join(reachable_code(path))
        others = (file for file in self._originals.values() if file != path)
        named = (file for file in others if is_named_in(code, file))
        from_outside = re.findall(r"\.\./[^\s\"']*", code.lower())
        if any(map(self._is_secret, named)) or any(map(_SECRET_WORD.search, from_outside)):
            solutions.clear_outputs(copy.notebook)  # a stored one may show what the cell read
        if self._options.keeps_folds and solutions.has_folded_solutions(copy.notebook):
            self._changes[name] = f"{self._changes.get(name, '')}, with its folded solutions"
            self._notes.append("To leave the folded solutions out, add --no-solutions.")
        self.hide_secret_outputs(name, copy)
        return copy

    def _is_secret(self, file: Path) -> bool:
        if is_code(file) and solutions.runnable_for_students(file)[1]:
            return True
        return self.is_withheld(file, self.folder)

    def _content(self, name: str, path: Path) -> bytes:
        if _is_notebook(path):
            return f"{nbformat.writes(self._student_copy(name, path).notebook)}\n".encode()
        content = solutions.file_for_students(path.resolve(), name, self._options.keeps_folds)
        if content != path.read_bytes():
            self._changes[name] = ", without its solutions"
        return content

    def _note_if_rewritten(self, name: str, original: Path, written: Path) -> None:
        if _is_notebook(original):
            return
        if written.read_bytes() not in (original.read_bytes(), self.files[name]):
            self._notes.append(
                f"A cell rewrites {name}. The site takes yours; delete it to take the cell's."
            )

    def _links(self, files: dict[str, Path]) -> set[str]:
        """Return the paths that the students' copies show or link to, and note any dead link."""
        links = set[str]()
        for name, copy in self.notebooks.items():
            found = dict.fromkeys(local_links(copy.notebook))
            links |= found.keys()
            if dead := [link for link in found if link not in files]:
                self._notes.append(f"{name} refers to {listed(dead)}, which its folder lacks.")
        return links

    def _walk(self, top: Path) -> Iterator[tuple[str, Path]]:
        """List a folder's files by their paths in it, without tools' folders and our own output."""
        ours = (self._out.resolve(), aside_folder(self._out))
        for place, folders, files in os.walk(top, followlinks=True):
            here = Path(place)
            above = {path.resolve() for path in (here, *here.parents)} | {*top.resolve().parents}
            folders[:] = [
                name
                for name in sorted(folders)
                if (here / name).resolve() not in (*above, *ours)
                and not (belongs_to_a_tool(here / name) or is_published_folder(here / name))
            ]
            for path in (here / name for name in sorted(files)):
                if os.path.isfile(path):
                    yield path.relative_to(top).as_posix(), path


def _reason_to_keep_back(name: str, path: Path, top: Path, is_for_solutions: bool) -> str:
    """Say why a file is published only with --include, or return "" if it is known to be safe."""
    if private := _PRIVATE.findall(name.lower()):
        return f'its name has "{private[0]}", so it may be private'
    if path.resolve() != top.resolve() / name:
        return f"it is a link to {path.resolve()}"
    if is_for_solutions:
        return "only a solution or a hidden test names it"
    if _is_page(name) or PurePosixPath(name.lower().removesuffix(".gz")).suffix in _SAFE_ENDINGS:
        return ""
    movie = ", and a saved movie holds its code" if path.suffix == ".html" else ""
    return f"a file of this kind can hold answers{movie}"


def _remakes_a_key(path: Path) -> bool:
    """Return whether a student who ran this file would get the key to an instructor's paper."""
    if not is_code(path) or not makes_a_paper(reachable_code(path)):
        return False
    return not (_is_notebook(path) and is_unedited_example(path))


def _folder_of_marks(file: Path, top: Path) -> Path | None:
    """Return the folder that `graphgames mark` wrote a file to, if it did.

    If the course in `top` is itself in such a folder, only the files that `mark` writes count.
    """
    real = file.resolve()
    for folder in real.parents:
        # A copy of the folder may lack its hidden part.
        signs = ([".marked"], ["marks.csv", "class.html"])
        if any(all(os.path.exists(folder / name) for name in names) for names in signs):
            holds_the_course = top.resolve().is_relative_to(folder)
            first_part = real.relative_to(folder).parts[0]
            if not holds_the_course or first_part.startswith(_WRITTEN_BY_MARK):
                return folder
    return None


def _is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def is_code(path: Path) -> bool:
    return path.suffix.lower() in (".py", ".ipynb")


def _is_page(name: str) -> bool:
    """Return whether a file is a notebook at the top of the folder."""
    return "/" not in name and _is_notebook(Path(name))


def is_named_in(code: str, file: Path) -> bool:
    """Return whether the code has a file's name, or imports or runs it."""
    if "." in file.name[1:] and file.name in code:
        return True
    module = file.parent.name if file.stem == "__init__" else file.stem
    imports = rf"(?m)^\s*(?:import|from|%run)\b.*\b{re.escape(module)}\b"
    return file.suffix == ".py" and module in code and bool(re.search(imports, code))


def _is_used_by(code: str, name: str, path: Path) -> bool:
    """Return whether the code names a file. One in a subfolder counts only by its whole path."""
    return name in code if "/" in name else is_named_in(code, path)


def _cells_text(notebooks: Iterable[Any]) -> str:
    return unquote("\n".join(cell.source for notebook in notebooks for cell in notebook.cells))


def _output_bytes(output: Any) -> Iterator[bytes]:
    """Yield the bytes of each form in which an output is stored."""
    texts = [output.get("text", ""), output.get("evalue", ""), *output.get("traceback", ())]
    yield "\n".join(texts).encode(errors="replace")
    for kind, data in output.get("data", {}).items():
        if kind in ("image/png", "image/jpeg", "application/pdf"):
            with suppress(ValueError):
                yield base64.b64decode(data)
        else:
            yield str(data).encode(errors="replace")


class _IncludePatterns:
    """The patterns that were given with --include. `unused` has those that have not matched yet."""

    def __init__(self, patterns: Sequence[str], folder: Path) -> None:
        self._parts = {pattern: _pattern_parts(pattern, folder) for pattern in patterns}
        self.unused = dict.fromkeys(patterns)

    def include(self, name: str, is_wanted: bool = True) -> bool:
        """Return whether a pattern matches a file, and spells out any private part of its name."""
        private = _PRIVATE.findall(name.lower())
        patterns = self.matching(name, is_wanted)
        return any(all(_spells_out(pattern, part) for part in private) for pattern in patterns)

    def matching(self, name: str, is_wanted: bool) -> list[str]:
        """List the patterns that match a path from the top of the folder.

        If the file is linked or in data/, it is enough to match its last part, as `*.pdf` does.
        """
        parts, found = name.lower().split("/"), []
        for pattern, wanted in self._parts.items():
            matches_last_part = is_wanted and _pattern_matches(wanted, parts[-1:])
            if matches_last_part or _pattern_matches(wanted, parts):
                found.append("/".join(wanted))
                self.unused.pop(pattern, None)
        return found


def _include_flag(name: str, wildcard: str = "") -> str:
    return f"--include {shlex.quote(glob.escape(name) + wildcard)}"


def _pattern_parts(pattern: str, folder: Path) -> list[str]:
    """Split a pattern. It may also start from the current folder, as a shell completes it."""
    path = Path(os.path.abspath(os.path.expanduser(pattern)))
    top = Path(os.path.abspath(folder))
    parts = path.relative_to(top).parts if top in path.parents else Path(pattern).parts
    return [part.lower() for part in parts] or [""]


def _pattern_matches(pattern: list[str], parts: list[str]) -> bool:
    """Return whether a pattern matches a path, or a folder that the path is in."""
    if not pattern or not parts:
        return not pattern
    if pattern[0] == "**":
        return any(_pattern_matches(pattern[1:], parts[start:]) for start in range(len(parts)))
    is_same = parts[0] == pattern[0] or fnmatchcase(parts[0], pattern[0])
    return is_same and _pattern_matches(pattern[1:], parts[1:])


def _spells_out(pattern: str, private: str) -> bool:
    """Return whether a pattern has the private part of a name, and not a wildcard in its place."""
    return f"/{private}" in f"/{pattern}" if private[0] in "._" else private in pattern


_PAPER_MAKERS = {"worksheet", "read_worksheet", "problem"}
_MAKER_IN_TEXT = re.compile(r"(?:\.|import\b.*\b|\b(?=\w+\())(?:(?:read_)?worksheet|problem)\b")
_SEED_IN_TEXT = re.compile(r"\bworksheet\((?:.*\n){0,5}?.*\bseed *=")


def makes_a_paper(cells: list[str]) -> bool:
    """Return whether the code uses `worksheet`, `read_worksheet` or `problem` of this package.

    A comment counts only if it has a call with its seed. A cell that does not parse is searched
    as text.

    >>> makes_a_paper(["import graphgames as g", "%time exam = g.worksheet([g.dfs])"])
    True
    >>> makes_a_paper(["worksheet = book.worksheet('marks')  # not gg.worksheet()"])
    False
    """
    for cell in cells:
        if _SEED_IN_TEXT.search(cell) or (_MAKER_IN_TEXT.search(cell) and not parse_cell(cell)):
            return True
    nodes = [node for cell in cells for node in _walk_cell(cell)]
    packages, imported = {"graphgames", "gg"}, set[str]()
    for node in nodes:
        match node:
            case ast.Import(names):
                packages |= {a.asname for a in names if a.asname and _is_our_module(a.name)}
            case ast.ImportFrom(str(module), names) if _is_our_module(module):
                imported |= {alias.name for alias in names}
            case ast.Assign([ast.Name(alias)], ast.Name(package)) if package in packages:
                packages.add(alias)
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(package) | ast.Attribute(attr=package), name):
                if package in packages and name in _PAPER_MAKERS:
                    return True
            case ast.Call(ast.Name(name)) if "*" in imported and name in _PAPER_MAKERS:
                return True
    return bool(imported & _PAPER_MAKERS)


def reachable_code(file: Path) -> list[str]:
    """List the code of a notebook or a script, and of the files near it that it imports or runs."""
    code: list[str] = []
    waiting, seen = [file], set[Path]()
    while waiting:
        if (path := waiting.pop()).resolve() in seen:
            continue
        seen.add(path.resolve())
        if path.suffix.lower() == ".ipynb":
            content = path.read_bytes()  # a cell is often switched off by making it raw
            cells = cell_sources(content, "code") + cell_sources(content, "raw")
        else:
            cells = [path.read_text("utf-8-sig", errors="replace")]
        code += cells
        waiting += _files_used(cells, {path.parent, file.parent})
    return code


def _files_used(cells: Iterable[str], folders: set[Path]) -> Iterator[Path]:
    """Find the modules that the cells import, and the scripts and notebooks that they name.

    A folder that they name is searched too, since it may have been put on `sys.path`.
    """
    modules, words = set[str](), set[str]()
    for node in (node for cell in cells for node in _walk_cell(cell)):
        match node:
            case ast.Import(names):
                modules |= {alias.name for alias in names}
            case ast.ImportFrom(module, names, level):
                folders = folders | {folder.joinpath(*[".."] * (level - 1)) for folder in folders}
                modules |= {f"{module or ''}.{alias.name}".lstrip(".") for alias in names}
            case ast.Call(ast.Attribute(attr="run_line_magic"), [_, ast.Constant(str(line))]):
                modules |= set(re.findall(r"\S+", line))  # as in `%run exams`
            case ast.Constant(str(text)):
                words |= {text, *(word.strip("\"'") for word in text.split())}
    paths = {folder / word for folder in folders for word in words if 0 < len(word) < 200}
    for folder in folders | set(filter(os.path.isdir, paths)):
        for parts in (module.split(".") for module in modules):
            for depth in range(1, len(parts) + 1):
                stem = "/".join(parts[:depth])
                paths |= {folder / f"{stem}{end}" for end in (".py", ".ipynb", "/__init__.py")}
    return (path for path in paths if path.suffix in (".py", ".ipynb") and os.path.isfile(path))


def _is_our_module(module: str) -> bool:
    return module.partition(".")[0] == "graphgames"


def _walk_cell(cell: str) -> Iterator[ast.AST]:
    """Walk a cell's syntax tree, and that of any code that it hands to a magic such as %time.

    If the cell does not parse, this walks those of its lines that do.
    """
    whole = parse_cell(cell)
    trees = [whole] if whole else [parse_cell(line.strip()) for line in cell.split("\n")]
    for node in (node for tree in trees if tree for node in ast.walk(tree)):
        yield node
        match node:
            case ast.Call(
                ast.Attribute(attr="run_line_magic" | "run_cell_magic"),
                [*_, ast.Constant(str(code))],
            ):
                yield from _walk_cell(code)
