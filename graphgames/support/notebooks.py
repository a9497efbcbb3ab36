"""Reading the cells of a notebook, and parsing them as IPython does, without running them."""

import ast
import json
import warnings
from typing import NamedTuple


class NotebookCell(NamedTuple):
    """One cell's kind ("code", "markdown" or "raw") and its text."""

    kind: str
    source: str


def read_cells(content: bytes) -> list[NotebookCell] | None:
    """Return the cells in the bytes of an .ipynb file, or None if it is not a notebook."""
    try:
        return [
            NotebookCell(cell["cell_type"], "".join(cell.get("source") or ""))
            for cell in json.loads(content)["cells"]
        ]
    except (ValueError, LookupError, TypeError):
        return None


def cell_sources(content: bytes, kind: str = "") -> list[str]:
    """List the text of each cell, or of each cell of one kind. A damaged notebook has none."""
    return [cell.source for cell in read_cells(content) or [] if kind in ("", cell.kind)]


def expand_magics(cell: str) -> str:
    """Return the Python that IPython runs for a cell, or the cell itself if IPython refuses it.

    IPython drops any blank lines at the top, and joins the lines of a magic that is continued.

    >>> expand_magics("%time f()")
    "get_ipython().run_line_magic('time', 'f()')\\n"
    """
    from IPython.core.inputtransformer2 import TransformerManager  # it is slow to load

    try:
        return str(TransformerManager().transform_cell(cell))
    except (SyntaxError, ValueError, RuntimeError):
        return cell


def parse_cell(cell: str) -> ast.Module | None:
    """Parse a cell as IPython does, or return None if it has a syntax error."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(expand_magics(cell))
    except (SyntaxError, ValueError, RecursionError):
        return None
