"""Tools for instructors: papers, marking, the site, the course folder and the command."""

from functools import cache
from typing import Any


def render(template: str, /, **values: Any) -> str:
    """Fill in a file from templates/. Values are escaped as HTML."""
    return str(jinja_environment().get_template(template).render(**values))


@cache
def jinja_environment() -> Any:
    """Return the environment that loads the files in templates/."""
    from jinja2 import Environment, PackageLoader  # it is slow to load

    environment = Environment(
        loader=PackageLoader(__name__), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["percent"] = lambda share: f"{round(100 * share, 1):g}%"
    return environment
