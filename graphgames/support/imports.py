"""Libraries that are imported on first use, and that JupyterLite does not have."""

from collections.abc import Iterator
from contextlib import contextmanager

from graphgames.support.errors import InputError


@contextmanager
def needed(purpose: str) -> Iterator[None]:
    """Explain a failed import of a library that JupyterLite lacks. `purpose` is what needs it."""
    try:
        yield
    except ImportError as error:
        raise InputError(
            f"{purpose} needs {error.name}, which is missing. JupyterLite does not have it, so use "
            "an installed graphgames."
        ) from None
