"""Read the examples in the manual's pages, and run them as a reader would.

The examples of one page share their names and their folder, like the cells of a notebook. In the
Markdown, these have a meaning:

- A `python` block is run, and so is a `graphgames` command whose output is shown.
- A comment such as `# ['A', 'B']` states the value of its line.
- A `text` block or an image straight after a block shows that block's output.
- `<!-- file: hw.py -->` before a block says that it is a file in the reader's folder.
- `<!-- from path -->` before a block says that it quotes a source file, so it is not run.
"""

import ast
import contextlib
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

import graphgames as gg
from tests.browser.lecturing import write_lecture
from tests.support import in_a_cell

ROOT = Path(__file__).parents[1]
PICTURES = ROOT / "docs" / "pictures"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), ROOT / "CHANGELOG.md"]
BLOCK = re.compile(
    r"(?:<!-- (?:file: (?P<file>\S+)|from (?P<source>\S+)) -->\n)?"
    r"```(?P<language>\w+)\n(?P<code>.*?)```\n"
    r"(?:\n```text\n(?P<output>.*?)\n```\n|\n!\[[^\n]*\]\(\S*pictures/(?P<picture>\S+)\.png\))?",
    re.DOTALL,
)
# A comment that starts with a word and goes on is a remark. Any other states its line's value.
REMARK = re.compile(r"[A-Za-z]+[:,]? ")

# The work that the manual's commands mark and publish.
HOPS = """\
def hops(roads, a, b):
    neighbours = {}
    for v, w in roads:
        neighbours.setdefault(v, []).append(w)
        neighbours.setdefault(w, []).append(v)
    distance, waiting = {a: 0}, [a]
    while waiting:
        v = waiting.pop(0)
        for w in neighbours.get(v, []):
            if w not in distance:
                distance[w] = distance[v] + 1
                waiting.append(w)
    return distance.get(b, -1)
"""
SAMPLE_FILES = {
    "submissions/correct.py": HOPS,
    "submissions/uses_a_stack.py": HOPS.replace("pop(0)", "pop()"),
    "submissions/returns_none.py": HOPS.replace("b, -1", "b"),
    "week3/data/roads.csv": "from,to\nYork,Leeds\nYork,Hull\nLeeds,Hull\nLeeds,Sheffield\n",
}
SAMPLE_LECTURE = [
    "# Week 3: searching a map\n\n**Breadth-first search** reaches the nearest towns first.",
    ["import graphgames as gg", 'gg.animate(gg.bfs, gg.read_graph("data/roads.csv"), "York")'],
]


class Block(NamedTuple):
    """A fenced block of a page, with the output or the name of the picture that follows it."""

    language: str
    code: str
    file: str | None
    source: str | None
    output: str | None
    picture: str | None

    @property
    def is_example(self) -> bool:
        return self.language == "python" and not self.source


def blocks_of(page: Path) -> list[Block]:
    return [Block(**match.groupdict()) for match in BLOCK.finditer(page.read_text("utf-8"))]


def prepare_folder(page: Path, folder: Path) -> None:
    """Write the files that the page's examples expect to find."""
    shown = {block.file: block.code for block in blocks_of(page) if block.file}
    for name, text in (SAMPLE_FILES | shown).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    for name in ("lecture.ipynb", "homework_solutions.ipynb"):
        write_lecture(folder / "week3" / name, SAMPLE_LECTURE)


def run_example(code: str, names: dict[str, Any]) -> Any:
    """Run an example, check each value that a comment states, and return the last line's value."""

    def as_claim(line: re.Match[str]) -> str:
        indent, expression, comment = line.groups()
        return line[0] if REMARK.match(comment) else f"{indent}claim(({expression}), {comment!r})"

    def claim(value: object, comment: str) -> None:
        try:
            assert value == ast.literal_eval(comment)
        except ValueError:  # it is not a literal, so it is how the value prints
            assert repr(value) == comment

    names.update(gg=gg, claim=claim)
    return in_a_cell(re.sub(r"^( *)([^#\s].*?)  # (.*)", as_claim, code, flags=re.M), names)[1]


def run_page(page: Path, folder: Path) -> dict[Block, str]:
    """Run a page's examples in an empty folder, and return the output of each as text.

    The text of a picture holds a digest of its steps, so it changes when the picture does.
    """
    prepare_folder(page, folder)
    names, outputs = {}, {}
    with contextlib.chdir(folder):
        for block in blocks_of(page):
            if block.is_example:
                outputs[block] = repr(run_example(block.code, names))
            elif block.language == "sh" and (block.output or block.picture):
                command = [sys.executable, "-m", *shlex.split(block.code)]
                outputs[block] = subprocess.check_output(command, encoding="utf-8").rstrip()
    return outputs
