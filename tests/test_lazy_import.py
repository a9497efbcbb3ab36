"""A topic is loaded only when it is used."""

import subprocess
import sys

import graphgames as gg


def printed_by(code, tmp_path):
    (script := tmp_path / "script.py").write_text(f"import sys\nimport graphgames as gg\n{code}")
    return subprocess.check_output([sys.executable, script], text=True).split()


def test_using_one_topic_loads_no_other_topics_story_and_no_instructors_tool(tmp_path):
    loaded = printed_by("gg.animate(gg.queens, 4)\nprint(*sys.modules)", tmp_path)
    assert "graphgames.topics.queens" in loaded
    unused = ("graphgames.topics.minimax", "graphgames.topics.dijkstra", "graphgames.teach")
    assert [module for module in loaded if module.startswith(unused)] == []


def test_a_search_of_graphs_loads_neither_the_engine_nor_what_watches_a_students_code(tmp_path):
    loaded = printed_by("gg.animate(gg.bfs, gg.graph('A-B'))\nprint(*sys.modules)", tmp_path)
    assert "graphgames.topics.breadth_first" in loaded
    assert not {"graphgames.games.engine", "graphgames.student_code.watching.picture"} & {*loaded}


def test_a_topic_may_first_be_used_in_a_function_that_is_being_watched(tmp_path):
    code = "def first(n):\n    return gg.queens(n)[0]\n"
    code += "a, b = gg.animate(first, 4), gg.animate(first, 4)\nprint(a.result, len(a) == len(b))"
    assert printed_by(code, tmp_path) == ["1", "True"]


def test_every_public_name_loads():
    assert len(gg.__all__) > 50
    assert all(getattr(gg, name).__name__.endswith(name) for name in gg.__all__)
