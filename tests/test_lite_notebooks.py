"""The notebooks as JupyterLite is given them."""

import json
import shutil
from pathlib import Path

import nbformat

from graphgames.teach.publishing import lite

NOTEBOOK = Path(__file__).parents[1] / "notebooks" / "06_breadth_first_search.ipynb"


def test_each_output_is_one_string_since_jupyterlite_puts_commas_between_lines(
    tmp_path, monkeypatch
):
    for folder in ("files", "kit/pyodide", "out/lab"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "out/lab/index.html").write_text("</body>")
    copy = Path(shutil.copy(NOTEBOOK, tmp_path / "files"))
    for slow_step in ("_add_packages", "run_python"):
        monkeypatch.setattr(lite, slow_step, lambda *args, **kwargs: None)
    lite.build_lite(tmp_path, lite.LiteKit(tmp_path / "kit", "", "", ""), tmp_path / "out")
    listing = json.loads(copy.read_bytes())["cells"][1]["outputs"][0]["data"]
    assert all(isinstance(text, str) and "\n" in text for text in listing.values())
    assert nbformat.read(copy, 4) == nbformat.read(NOTEBOOK, 4)
