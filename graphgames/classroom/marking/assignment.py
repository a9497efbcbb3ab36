"""What was set, and what each submission is given for it."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from graphgames.checking.budget import describe, quietly
from graphgames.classroom.marking import extraction, statements
from graphgames.story.topic import DECLARED, topic_of
from graphgames.support.errors import InputError


@dataclass(frozen=True)
class Assignment:
    function: str
    like: str  # an algorithm's name, or file.py:name
    lenient: bool
    seconds: float

    @property
    def file(self) -> Path | None:
        """The instructor's."""
        return Path(self.like.rpartition(":")[0]) if ":" in self.like else None

    @property
    def algorithm(self) -> Callable[..., Any]:
        name = self.like.rpartition(":")[2].removeprefix("gg.")
        if self.file:
            found = getattr(_module(self.file, name), name, None)
            if not topic_of(found.func if isinstance(found, partial) else found):
                raise InputError(
                    f"{self.file.name} has no topic called {name}. Make one there, as in "
                    f"{name} = gg.topic({name}, an_example)."
                )
            return found  # type: ignore[return-value]
        topics = {topic.name: topic for topic in DECLARED}
        if name not in topics:
            raise InputError(
                f"There is no algorithm called {name}. Give your own as file.py:name, or choose "
                f"from {', '.join(sorted(topics))}."
            )
        return topics[name].function


@cache
def _module(file: Path, name: str) -> ModuleType:
    """Of a notebook, only what makes that name is run."""
    if not (file.is_file() and file.suffix in (".py", ".ipynb")):
        raise InputError(f"{file} is not a Python file or notebook. Write --like as file.py:name.")
    module = sys.modules["instructor"] = ModuleType("instructor")
    module.__file__ = str(file)
    sys.path.insert(0, str(file.parent))
    try:
        with quietly():
            if file.suffix == ".py":
                exec(compile(file.read_bytes(), file, "exec"), vars(module))
            else:
                extraction.run_for(statements.read(file, file.name), name, module)
    except (Exception, SystemExit) as error:
        raise InputError(f"{file.name} does not run. {describe(error)}") from None
    finally:
        sys.path.remove(str(file.parent))
    return module


@dataclass
class Mark:
    verdict: str
    score: float
    message: str
    details: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    form: str = ""
    mistake: str = ""  # the same for submissions that go wrong in the same way

    @property
    def needs_a_person(self) -> bool:
        """Whether its score of 0 says nothing about the student."""
        return self.verdict in ("could not call", "inconclusive")
