"""Removing solutions, as the manuals of nbgrader and otter spell them, and in looser ways."""

import nbformat
import pytest

from graphgames import InputError
from graphgames.teach.publishing.markers import code_without_solutions
from graphgames.teach.publishing.solutions import student_copy
from tests.support import code_cell, notebook_text, text_cell

STUB = "...  # Your code goes here."
NBGRADERS = {"nbgrader": {"solution": True, "grade_id": "q1"}}


def raw(source):
    return text_cell(source, "raw")


def fold(heading, body="SECRET"):
    return text_cell(f"Why?\n\n<details><summary>{heading}</summary>\n\n{body}\n</details>")


@pytest.fixture
def for_students(tmp_path):
    def remove(*cells, keeps_folds=False):
        (path := tmp_path / "hw.ipynb").write_text(notebook_text(*cells))
        notebook = student_copy(path, path.name, keeps_folds).notebook
        nbformat.validate(notebook)
        return notebook

    return remove


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("def f():\n### BEGIN SOLUTION\n    g()\n### END SOLUTION", f"def f():\n    {STUB}"),
        ("#BEGIN SOLUTION q1\nx = 1  # END SOLUTION\ny = 2", f"{STUB}\ny = 2"),
        ("# --- Solution starts here ---\nx = 1\n# end of solution", STUB),
        ("x = [\n  # BEGIN SOLUTION\n  1,\n  # END SOLUTION\n]", f"x = [\n  {STUB}\n]"),
        ("%%time\n# BEGIN SOLUTION\nx = 1\n# END SOLUTION", f"%%time\n{STUB}"),
        ("assert a\n### BEGIN HIDDEN TESTS\nassert b\n### END HIDDEN TESTS\n", "assert a\n"),
        ("def test():\n  # BEGIN HIDDEN TEST\n  b\n  # END HIDDEN TEST", "def test():\n  ..."),
        ("def f():\n  y = 1 # SOLUTION NO PROMPT\n  return y #SOLUTION", "def f():\n  return ..."),
        ("a, b = 1, 2  # SOLUTION", "a, b = ..., ..."),
        ("x = max(1,\n  2,  # SOLUTION\n  3)\nx", "x = ...\nx"),
        ("seen[best(v)] = 1  # SOLUTION", "..."),
        ("f(key=1)  # SOLUTION", "..."),
        ("for v in g:  # SOLUTION\n  print(v)\nx = 1", "...\nx = 1"),
        ("if a:\n  b\nelif c:  # SOLUTION\n  d\nelse:\n  e", "if a:\n  b\n..."),
        ("@cache\ndef f(): return 1  # SOLUTION", "..."),
        ("\n\n!ls \\\n  -l\n%time f()\nx = 1  # SOLUTION", "\n\n!ls \\\n  -l\n%time f()\nx = ..."),
        ("def f():\n  # g()  # SOLUTION\n  h()", "def f():\n  h()"),
        ("seed(4)  # SEED\nlog()  # IGNORE\nx = 1", "x = 1"),
        (
            "def f():\n  # BEGIN SOLUTION NO PROMPT\n  g()\n  # END SOLUTION\n"
            '  """ # BEGIN PROMPT\n  x = ___\n  """; # END PROMPT',
            "def f():\n  x = ___",
        ),
    ],
)
def test_code_loses_its_solution_and_still_parses(code, expected):
    assert code_without_solutions(code) == expected


REMOVED = {
    "a tagged cell": [code_cell("SECRET", {"tags": ["Solution"]})],
    "a cell for instructors": [text_cell("SECRET") | {"metadata": {"tags": ["instructor-only"]}}],
    "nbgrader's answer cell": [code_cell("SECRET", NBGRADERS)],
    "nbgrader's answer cell with a hidden test": [
        code_cell("answer = SECRET\n### BEGIN HIDDEN TESTS\n1\n### END HIDDEN TESTS", NBGRADERS)
    ],
    "nbgrader's written answer": [text_cell("SECRET") | {"metadata": NBGRADERS}],
    "a mark scheme": [
        text_cell("Why?\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ===")
    ],
    "markers in comments": [text_cell("<!-- BEGIN SOLUTION -->SECRET<!-- END SOLUTION -->")],
    "otter's region": [
        raw("# BEGIN SOLUTION"),
        "SECRET",
        text_cell("SECRET"),
        raw("# END SOLUTION"),
    ],
    "a region of code cells": ["# BEGIN SOLUTION", "SECRET", "# END SOLUTION"],
    "otter's region on Colab": [
        text_cell("Why?\n```otter\n# BEGIN SOLUTION\n```\nSECRET"),
        text_cell("```otter\n# END SOLUTION\n```"),
    ],
    "otter's tests": [
        raw("# BEGIN TESTS"),
        "# HIDDEN\nSECRET",
        "f() == SECRET",
        raw("# END TESTS"),
    ],
    "otter's test with settings": [
        '""" # BEGIN TEST CONFIG\nhidden: true\n""" # END TEST CONFIG\nSECRET'
    ],
    "otter's old hidden test": ["## Hidden Test ##\nSECRET"],
    "otter's old written answer": [text_cell("**SOLUTION:** It is\n\nSECRET")],
    "otter's settings": [raw("# ASSIGNMENT CONFIG\ngenerate:\n  token: SECRET")],
    "otter's ignored cell": ["# ignore\nSECRET"],
    "a solution that was switched off as a raw cell": [raw("def f(): return SECRET")],
    "a note to oneself": [text_cell("Why? <!-- It is SECRET. -->")],
    "a pasted picture": [
        fold("Solution", "![](attachment:a.png)")
        | {"attachments": {"a.png": {"image/png": "SECRET"}}}
    ],
    "a note in the metadata": [code_cell("1", {"expected": "SECRET"})],
    "the exercise extension": [code_cell("SECRET", {"solution2": "hidden"})],
    "a fold in bold": [fold("<b>Exercise 2: show the ANSWER</b>")],
    "a fold in German": [fold("L&ouml;sung")],
    "a fold in a fold": [fold("Solution", "<details><summary>Why?</summary>x</details>SECRET")],
    "a solution in a hint": [fold("Hint", "<details><summary>Solution</summary>SECRET</details>")],
    "a fold that quotes its end": [fold("Answer", "`</details>`\n```\n</details>\n```\nSECRET")],
    "a fold after a formula": [
        text_cell("$a<b$ <DETAILS open><SUMMARY>Answer</SUMMARY>SECRET</DETAILS>")
    ],
    "a styled box": [text_cell('<div class="alert solution"><div>x</div>SECRET</div>')],
}


@pytest.mark.parametrize("cells", REMOVED.values(), ids=REMOVED)
def test_a_notebook_loses(for_students, cells):
    notebook = for_students(*cells, "print(1)")
    assert "SECRET" not in nbformat.writes(notebook) and notebook.cells[-1].source == "print(1)"


DOUBTFUL = {
    "no end": ["x = 1\n### BEGIN SOLUTION\nSECRET"],
    "no beginning": ["SECRET\n### END SOLUTION"],
    "a misspelt marker": ["### BEGIN SOLUTON\nSECRET\n### END SOLUTION"],
    "an end of another kind": ["### BEGIN SOLUTION\nSECRET\n### END HIDDEN TESTS"],
    "markers in two cells": ["# BEGIN SOLUTION\ny = 1", "SECRET\n# END SOLUTION"],
    "a region with no end": [raw("# BEGIN SOLUTION"), "SECRET"],
    "half a statement": ["# BEGIN SOLUTION\nfor v in g:\n# END SOLUTION\n    SECRET"],
    "a marked line in a cell with a typo": ["x = f(SECRET,\n  2)  # SOLUTION\nprint("],
    "a marker above the code": ["# SOLUTION\nSECRET"],
    "a marker in small letters": ["x = SECRET  # solution"],
    "a marker with more words": ["# begin solution for part a\nSECRET\n# end solution for part a"],
    "Colab's title": ["#@title Solution\nSECRET"],
    "a comment as a heading": ["# Solution to exercise 2:\nSECRET"],
    "a comment as a heading, after a marked part": ["a = 1  # SOLUTION\n# Solution 2\nb = SECRET"],
    "a heading": [text_cell("## Solution"), "SECRET"],
    "a heading that names the exercise": [text_cell("## Exercise 1 solution"), "SECRET"],
    "a heading with the word in brackets": [text_cell("## Question 2 (answer)\nSECRET")],
    "an answer key": [text_cell("## Answer key\n1. SECRET")],
    "a solution in a box": [text_cell('<div class="alert"><b>Solution:</b> SECRET</div>')],
    "an answer in bold": [text_cell("Why?\n\n**Answer:** SECRET")],
    "an answer that speaks to the student": [text_cell("**Answer:** Your queue holds SECRET.")],
    "a fold with no end": [text_cell("<details><summary>Solution</summary>"), "SECRET"],
    "a fold that does not say": [fold("Click here to see")],
    "a fold in code": ["%%html\n<details><summary>Answer</summary>SECRET</details>"],
    "MyST's directive": [text_cell("```{solution} q1\nSECRET\n```")],
}


@pytest.mark.parametrize("cells", DOUBTFUL.values(), ids=DOUBTFUL)
def test_removal_stops_and_names_the_cell_at(for_students, cells):
    with pytest.raises(InputError, match=r"^hw\.ipynb, cell 3: "):
        for_students(raw("# BEGIN QUESTION\nname: q1"), "1", *cells)


def test_marking_only_the_heading_of_a_solution_stops_the_run(for_students):
    heading = text_cell("## Solution") | {"metadata": {"tags": ["solution"]}}
    with pytest.raises(InputError, match="cell 2: it comes under the heading of a solution"):
        for_students(heading, "SECRET")
    assert not for_students(heading, code_cell("SECRET", {"tags": ["solution"]})).cells


@pytest.mark.parametrize(
    "cell",
    [
        code_cell("# %load solutions/ex1.py"),
        text_cell(
            "## A brute-force solution\nTry every order.\n## Exercise 2: count the solutions"
        ),
        code_cell("START_SOLUTION = []  # solutions so far\nf(x,\n  start_solution)"),
        code_cell("# hidden nodes are grey\nx = y  # type: ignore\n# a solution was found"),
        code_cell("# Solution:\n# your code here"),
        code_cell("for v in ____"),
        code_cell("# Solution\nx = 1", {"tags": ["not-a-solution"]}),
        text_cell("Put it between `# BEGIN SOLUTION` and `# END SOLUTION`, or add `# SOLUTION`."),
        text_cell(
            "Answer the question. The\nsolution: a path.\n\n**Answer:** *Type your answer here*"
        ),
        text_cell(
            "```html\n<!-- a comment -->\nx <details><summary>Answer</summary></details>\n```"
        ),
        fold("Hint"),
        fold("Proof by resolution"),
    ],
    ids=lambda cell: cell["source"][:30],
)
def test_what_is_no_solution_is_left_as_it_is(for_students, cell):
    assert [each.source for each in for_students(cell).cells] == [cell["source"]]


def test_a_site_keeps_a_folded_answer_but_not_what_is_marked_in_it(for_students):
    marked = "**Answer:** 42\n```python\n# BEGIN SOLUTION\nSECRET\n# END SOLUTION\n```"
    [cell] = for_students(fold("Answer", marked), keeps_folds=True).cells
    assert "42" in cell.source and "SECRET" not in cell.source
