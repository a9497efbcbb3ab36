"""Getting the course to a class: a folder of notebooks, a static site, and JupyterLite."""

from collections.abc import Callable

Tell = Callable[[str], None]  # gives the user a line of news
