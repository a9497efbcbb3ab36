"""What was set: the function, the algorithm that it is checked against, and the starter."""

import ast
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from functools import cache, cached_property, partial
from importlib.metadata import version
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from graphgames.animation.story.topic import course_topics, topic_of
from graphgames.student_code.checking.budget import describe, quietly
from graphgames.student_code.checking.specification import topic_to_check, usual_cases
from graphgames.student_code.checking.starter import Starter, read_starter
from graphgames.support.atomic_write import digest
from graphgames.support.errors import InputError
from graphgames.support.student_objects import is_student_file
from graphgames.teach.marking.programs import read_program, run_statements_for
from graphgames.teach.marking.submissions import CODE_SUFFIXES, single_submission


@dataclass(frozen=True)
class AssignmentSpec:
    """What the instructor gave on the command line, and the starter and reference that it names."""

    name_given: str  # by --function, or empty
    like: str  # an algorithm's name, or file.py:name
    starter_file: Path | None
    lenient: bool
    seconds: float

    def __reduce__(self) -> tuple[Any, ...]:
        """Leave out the starter, which a worker that is not a fork reads for itself."""
        return AssignmentSpec, astuple(self)

    @property
    def reference_file(self) -> Path | None:
        return Path(self.like.rpartition(":")[0]) if ":" in self.like else None

    @property
    def files(self) -> list[Path]:
        """List the files that the instructor named."""
        return [file for file in (self.reference_file, self.starter_file) if file]

    @property
    def algorithm_name(self) -> str:
        return self.like.rpartition(":")[2].removeprefix("gg.")

    @property
    def algorithm(self) -> Callable[..., Any]:
        name = self.algorithm_name
        if file := self.reference_file:
            found = getattr(_load_reference(file, name).module, name, None)
            if not topic_of(found.func if isinstance(found, partial) else found):
                raise InputError(
                    f"{file.name} has no topic called {name}. Make one there, as in "
                    f"{name} = gg.topic({name}, an_example)."
                )
            return found  # type: ignore[return-value]
        topics = course_topics()
        if name not in topics:
            raise InputError(
                f"There is no algorithm called {name}. Give your own as file.py:name, or choose "
                f"from {', '.join(sorted(topics))}."
            )
        return topics[name].function

    @cached_property
    def starter(self) -> Starter | None:
        if (file := self.starter_file) is None:
            return None
        algorithm = self.algorithm
        with _importing_from(file.parent):
            starter = read_starter(file, algorithm, self.name_given)
        if self.name_given not in ("", starter.name, starter.name.rpartition(".")[2]):
            raise InputError(
                f"{file.name} has examples for {starter.name}, but none for {self.name_given}. "
                "Add some to its docstring, or correct --function."
            )
        return starter

    @property
    def function(self) -> str:
        """Return the name of what is marked, as in "hops" or "Solution.hops"."""
        return self.starter.name if self.starter else self.name_given or self.algorithm_name

    def prepare(self) -> None:
        """Make the cases once for all the workers. A slip in the command then shows at once."""
        if not self.starter:
            with quietly():
                usual_cases(topic_to_check(self.algorithm))

    def supplied_modules(self) -> list[Path]:
        """List what the starter imports from beside it, which students were given with it."""
        found = [self.starter_file] if self.starter_file else []
        for file in found:
            for name in _imported_modules(file) if file.is_file() else ():
                places = file.with_name(f"{name}.py"), file.with_name(name)
                found += [p for p in places if p not in found and _is_a_module(p)]
        return found[1:]

    def digest(self) -> str:
        """Return a short code that changes with anything here that could change a mark."""
        terms = version("graphgames"), self.function, self.algorithm_name, self.lenient
        code = [read_program(file, file.name).text for file in self.files]  # not their outputs
        supplied = [single_submission(module).digest for module in self.supplied_modules()]
        file = self.reference_file
        helpers = _load_reference(file, self.algorithm_name).helpers if file else []
        return digest(ascii([terms, code, supplied, helpers]))[:12]


class _Reference(NamedTuple):
    module: ModuleType
    helpers: list[bytes]  # the contents of the instructor's other files that it imported


@cache
def _load_reference(file: Path, name: str) -> _Reference:
    """Load the instructor's reference. Of a notebook, only what makes that name is run."""
    if not (file.is_file() and file.suffix in CODE_SUFFIXES):
        raise InputError(f"{file} is not a Python file or notebook. Write --like as file.py:name.")
    module = sys.modules["<instructor>"] = ModuleType("<instructor>")
    module.__file__ = str(file)
    loaded_before = set(sys.modules)
    try:
        with quietly(), _importing_from(file.parent):
            if file.suffix == ".py":
                exec(compile(file.read_bytes(), file, "exec"), vars(module))
            else:
                run_statements_for(read_program(file, file.name), name, module)
    except (Exception, SystemExit) as error:
        raise InputError(f"{file.name} does not run. {describe(error)}") from None
    loaded = (getattr(sys.modules[n], "__file__", "") for n in sys.modules.keys() - loaded_before)
    helpers = (Path(each) for each in loaded if each and is_student_file(each))
    return _Reference(module, sorted(each.read_bytes() for each in helpers if each.is_file()))


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))


def _imported_modules(file: Path) -> Iterator[str]:
    for statement in read_program(file, file.name).statements:
        for node in ast.walk(statement):
            match node:
                case ast.Import(names):
                    yield from (alias.name.partition(".")[0] for alias in names)
                case ast.ImportFrom(str(module)):
                    yield module.partition(".")[0]


def _is_a_module(path: Path) -> bool:
    file = path if path.suffix == ".py" else path / "__init__.py"
    return file.is_file() and is_student_file(str(file))
