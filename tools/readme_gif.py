"""Make the README's picture, from its first example."""

import re
from pathlib import Path

from tests.support import in_a_cell

ROOT = Path(__file__).parents[1]
example = re.findall("```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[0]
_, movie = in_a_cell(example)
movie.save(ROOT / "docs/player.gif")
