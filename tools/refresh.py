"""Run the notebooks and store their outputs: text and stills, with no scripts or widgets."""

import sys
import tempfile
from pathlib import Path

from graphgames.support.atomic_write import write_whole
from graphgames.teach.course_folder import course_notebooks
from graphgames.teach.publishing import KERNEL
from graphgames.teach.publishing.running import ScratchCopy, notebook_with_stills, run_notebook
from graphgames.teach.publishing.solutions import read_notebook

if __name__ == "__main__":
    for path in [*map(Path, sys.argv[1:])] or course_notebooks():
        print(path.name)
        with tempfile.TemporaryDirectory() as root:
            run_notebook(
                notebook := read_notebook(path), path.name, ScratchCopy(path.parent, Path(root))
            )
        write_whole(path, notebook_with_stills(notebook, KERNEL))
