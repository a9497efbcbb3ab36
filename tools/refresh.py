"""Run the notebooks and store their outputs: text and stills, with no scripts or widgets."""

import sys
import tempfile
from pathlib import Path

from graphgames.support.atomic_write import write_whole
from graphgames.teach.folder import course_notebooks
from graphgames.teach.publishing.running import run, with_stills
from graphgames.teach.publishing.scratch import Scratch
from graphgames.teach.publishing.site import KERNEL
from graphgames.teach.publishing.solutions import read

if __name__ == "__main__":
    for path in [*map(Path, sys.argv[1:])] or course_notebooks():
        print(path.name)
        with tempfile.TemporaryDirectory() as root:
            run(notebook := read(path), path.name, Scratch(path.parent, Path(root)))
        write_whole(path, with_stills(notebook, KERNEL))
