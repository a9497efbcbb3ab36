"""Giving a submission its own modules, in a process that has already loaded ours.

A student's queue.py cannot go into `sys.modules` as `queue`, which libraries need. So the student's
modules are loaded inside a package of their own, and only the student's imports are sent there.
"""

import builtins
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.machinery import BuiltinImporter, FrozenImporter, ModuleSpec, PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from typing import Any

from graphgames.support.own_objects import is_own

STUDENT_PACKAGE = "handed_in"


def redirect_imports(main: Path, folders: list[Path], top: Path, private: list[Path]) -> set[str]:
    """Make the files under `top` import from these folders first, and never from a private one.

    A student's queue.py cannot go into `sys.modules` as `queue`, which libraries need. So the
    student's modules are loaded inside a package of their own, and only their imports go there.

    Return a set, which gains the name of each module that they then fail to import.
    """
    package = ModuleSpec(STUDENT_PACKAGE, None, is_package=True)
    places = package.submodule_search_locations = [str(folder) for folder in folders]
    sys.modules[STUDENT_PACKAGE] = module_from_spec(package)
    usual_import, missing = builtins.__import__, set[str]()

    @cache  # an import inside the function runs at each call
    def is_handed_in(name: str, importer: str) -> bool:
        if BuiltinImporter.find_spec(name) or FrozenImporter.find_spec(name):
            return False
        spec = PathFinder.find_spec(name, places)
        if spec and spec.origin is None:  # a folder with no __init__.py gives way to a library
            return is_private(name) or not find_spec(name)
        if spec and importer == str(main):  # so queue.py can still import Python's own queue
            return spec.origin != importer
        return spec is not None

    @cache
    def is_private(name: str) -> bool:
        spec = PathFinder.find_spec(name, [str(folder) for folder in private])
        if not spec or name in sys.stdlib_module_names:
            return False
        if spec.origin:
            return is_own(spec.origin)
        found = find_spec(name)
        return not (found and found.origin)

    def student_import(
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        importer, first = str((globals or {}).get("__file__")), name.partition(".")[0]
        if not importer.startswith(str(top)):
            return usual_import(name, globals, locals, fromlist, level)
        try:
            if level and importer == str(main):
                return usual_import(name, {"__package__": STUDENT_PACKAGE}, locals, fromlist, level)
            if not level and is_handed_in(first, importer):
                module = usual_import(f"{STUDENT_PACKAGE}.{name}", globals, locals, fromlist)
                return module if fromlist else sys.modules[f"{STUDENT_PACKAGE}.{first}"]
            if not level and is_private(first):
                raise ModuleNotFoundError(f"No module named {first!r}", name=first)
            return usual_import(name, globals, locals, fromlist, level)
        except ImportError:
            missing.add(name)
            raise

    builtins.__import__ = student_import
    return missing
