"""A pytest plugin that lets nbval test the notebooks. Load it with `-p graphgames.nbval`."""

from pathlib import Path
from typing import Any

from graphgames.teach.course_folder import COURSE_RECORD


def pytest_collectstart(collector: Any) -> None:
    """Compare each picture by its text, which holds a digest of its steps.

    Its HTML is skipped, since it is stored without the script, and since coordinates differ
    between platforms.
    """
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """In a folder made by `graphgames lab`, run only the notebooks at the top.

    Its subfolders and Python files may hold students' submissions, which must not run by accident.
    """
    is_in_course_folder = (collection_path.parent / COURSE_RECORD).exists()
    return True if is_in_course_folder and collection_path.suffix != ".ipynb" else None
