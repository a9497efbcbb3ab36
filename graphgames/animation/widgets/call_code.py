"""Writing a call as code that runs, as it stands, in the notebook that made it."""

import ast
import inspect
import textwrap
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

import networkx as nx


class Speller:
    """A writer of values and calls as code that runs in the notebook, given its variables."""

    def __init__(self, names: Mapping[str, Any]) -> None:
        self._names = names

    def value(self, value: Any) -> str:
        """Write a value as code: a literal if it is plain, or else its name if it has one."""
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            if len(text := repr(value)) < 200 and ast.literal_eval(text) == value:
                return text
        package, own = import_module("graphgames"), getattr(value, "__name__", "")
        for prefix, module in (("gg", package), ("gg.course", package.course)):
            if own and getattr(module, own, None) is value:
                return f"{prefix}.{own}"
        names = [name for name, named in self._names.items() if named is value and name[0] != "_"]
        if names:
            return own if own in names else names[0]
        if isinstance(value, nx.Graph):
            return f"gg.graph({nx.to_dict_of_lists(value)}, directed={value.is_directed()})"
        if hasattr(package, type(value).__name__):
            return f"gg.{value!r}"
        return _lambda_code(value) if own == "<lambda>" else own or repr(value)

    def call(self, function: str, arguments: Sequence[str]) -> str:
        """Write a call, under the imports that it needs."""
        code = f"{function}({', '.join(arguments)})"
        imports = []
        if self._names.get("gg") is not import_module("graphgames"):
            imports.append("import graphgames as gg")
        if "ipywidgets." in code:
            imports.append("import ipywidgets")
        return "\n".join([*imports, code])


def _lambda_code(function: Any) -> str:
    with suppress(OSError, SyntaxError):
        lines, _ = inspect.findsource(function)
        for node in ast.walk(ast.parse(textwrap.dedent("".join(lines)))):
            if isinstance(node, ast.Lambda) and node.lineno == function.__code__.co_firstlineno:
                return ast.unparse(node)
    return "your_function"
