"""One file a topic: the captions and panels for each algorithm of the course.

Every file here is loaded, so a topic needs only its `@tells` to be known to the rest.
"""

import importlib
import pkgutil

from graphgames.topics.story import STORIES

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

__all__ = ["STORIES"]
