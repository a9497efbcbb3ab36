"""Run the notebooks and store their outputs: text and stills, with no scripts or widgets."""

import sys
import tempfile
from pathlib import Path

from graphgames.classroom.folder import course_notebooks
from graphgames.classroom.running import executed, with_stills
from graphgames.classroom.scratch import Scratch
from graphgames.classroom.site import KERNEL
from graphgames.support.atomic_write import write_whole

if __name__ == "__main__":
    for path in [*map(Path, sys.argv[1:])] or course_notebooks():
        print(path.name)
        with tempfile.TemporaryDirectory() as root:
            scratch = Scratch(path.parent, Path(root))
            notebook = executed(path, scratch.folder, scratch.environment())
        write_whole(path, with_stills(notebook, KERNEL))
