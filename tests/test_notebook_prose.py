"""What the notebooks tell a student to do can be seen, and can be done."""

import json
import re

from tests.notebooks import NOTEBOOKS
from tests.support import in_a_cell

CELLS = [cell for path in NOTEBOOKS for cell in json.loads(path.read_bytes())["cells"]]
LINES = [line.strip() for c in CELLS if c["cell_type"] == "markdown" for line in c["source"]]


def test_no_text_follows_the_last_column_of_a_table_where_it_would_be_hidden():
    assert not [line for line in LINES if line.startswith("|") and not line.endswith("|")]


def test_a_student_who_is_to_click_an_edge_or_a_weight_is_told_to_choose_weigh():
    clicks = [line for line in LINES if re.search("[Cc]lick the (edge|weight)", line)]
    assert clicks and all("**Weigh**" in line for line in clicks)


def test_there_is_room_to_add_playouts_as_the_chance_notebook_asks():
    [code] = ["".join(c["source"]) for c in CELLS if "playouts=(" in "".join(c["source"])]
    slider = in_a_cell(code)[1]._controls["playouts"].source
    assert slider.value < slider.max / 2
