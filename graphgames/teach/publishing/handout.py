"""Writing a folder of notebooks and files for students."""

import tempfile
from pathlib import Path

import nbformat

from graphgames.support.atomic_write import write_whole
from graphgames.support.errors import InputError
from graphgames.support.text import listed
from graphgames.teach.publishing.contents import PublishOptions, Selection, usual_folder
from graphgames.teach.publishing.replacing import HANDOUT, Destination


def write_handout(out: Path, folder: Path | None, options: PublishOptions) -> None:
    """Write the students' copies to `out`, in place of an earlier handout. Nothing is run."""
    destination = Destination(out, HANDOUT)
    has_files = out.exists() and any(path.name != ".git" for path in out.iterdir())
    if has_files and not destination.written_before:
        raise InputError(
            f"{out} is not empty, and what it holds may give answers away. "
            "Give the handout a new folder."
        )
    with tempfile.TemporaryDirectory() as temporary:
        draft = Path(temporary, "handout")
        selection = Selection(folder or usual_folder(Path(temporary, "course")), out, options)
        selection.add_files()
        for name, copy in selection.notebooks.items():
            write_whole(draft / name, f"{nbformat.writes(copy.notebook)}\n")
        for name, content in selection.files.items():
            write_whole(draft / name, content)
        destination.update(draft)
    selection.report()
    ours = {name.partition("/")[0] for name in (*selection.notebooks, *selection.files)}
    if others := sorted({path.name for path in out.glob("[!.]*")} - ours):
        print(f"Left as they were, and not checked: your {listed(others, 30)}.")
    print(f"The handout is in {out}.")
