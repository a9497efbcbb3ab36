"""The problems at the end of each lecture notebook."""

import ast
import re

import pytest

import graphgames as gg
from graphgames.topics.course.word_problems import WORD_PROBLEMS
from tests.notebooks import LECTURES, cells_of
from tests.puzzles import Jugs, Orderings
from tests.support import in_a_cell, scene

LABEL = re.compile(r"\*\*\d\. ★{1,3} (\w+)\.\*\*")


def problems(path):
    """Return each problem's kind, its code cell or None, and all its Markdown."""
    cells, found = cells_of(path), []
    first = next(i for i, cell in enumerate(cells) if cell.source.startswith("## Problems"))
    for cell in cells[first:]:
        if cell.cell_type == "code":
            found[-1][1] = cell.source
        elif label := LABEL.search(cell.source):
            found.append([label[1], None, cell.source])
        else:
            found[-1][2] += cell.source
    return found


@pytest.mark.parametrize("path", LECTURES, ids=lambda path: path.stem)
def test_each_topic_ends_with_the_four_kinds_of_problem_and_their_solutions(path):
    found = problems(path)
    assert {"Trace", "Write", "Model", "Argue"} <= {kind for kind, _, _ in found}
    for kind, starter, text in found:
        assert re.findall("<summary>(.*)</summary>", text) == ["Hint", "Solution"]
        assert (starter is None) == (kind == "Argue")
        reasoning = re.sub(r"(?s)```.*?```", "", text.partition("Solution</summary>")[2])
        assert len(reasoning.split()) >= 15
        if kind == "Write":
            functions = [n for n in ast.parse(starter).body if isinstance(n, ast.FunctionDef)]
            assert functions and all(ast.get_docstring(f) and len(f.body) == 1 for f in functions)


@pytest.mark.slow
@pytest.mark.parametrize("path", LECTURES, ids=lambda path: path.stem)
def test_each_solution_passes_and_each_starter_does_not(path):
    for _, starter, text in problems(path):
        if starter is None:
            continue
        names, untouched = in_a_cell(starter)
        assert "not started" in repr(untouched).lower()
        if "predict=True" in starter:
            assert len(scene(untouched).questions) >= 4
            continue
        assert not untouched
        solved = in_a_cell(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], names)[1]
        assert solved.verdict == "passed", solved


@pytest.mark.parametrize("name", WORD_PROBLEMS)
def test_a_word_problem_asks_about_each_usual_slip_and_says_how_to_write_an_answer(name):
    problem = WORD_PROBLEMS[name]
    for wrong, question in problem.slips.items():
        assert repr(gg.course.exercise(name, wrong)).endswith(question)
    for odd in (None, True, {"a": 1}, [[1]], print):
        assert repr(gg.course.exercise(name, odd)).endswith(f"Give {problem.form}.")


def test_a_set_of_names_may_be_a_list_in_any_order_and_either_case():
    assert gg.course.exercise("flooded stop", ["hill", "Fort", "BANK", "Castle"])
    assert not gg.course.exercise("flooded stop", ["Hill", "Fort", "Bank"])


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("two winning moves", 12, "moves are: 1."),
        ("two winning moves", "17", "must be a whole number"),
        ("twin trees", ("A(B)", "A( B )"), "the same tree"),
        ("twin trees", ("A(B(C))", "A(B,C)"), "postorders differ"),
        ("always a path", "A-B-C-D-E", "From B, the tree branches at B"),
        ("always a path", "A-B-C-D-E-A A-C", "too many|branches"),
        ("no bridge", "A-B-C", "2 bridges"),
        ("no bridge", "A-B-C-A", "no articulation point"),
        ("no bridge", "A->B", "undirected"),
        ("three orders", "A->B->C D", "4 orders"),
        ("three orders", "A->B->C->A D", "cycle"),
        ("three orders", "A B\nC D", "no direction"),
        ("deep and shallow", "A-B A-C A-D A-E A-F", "depth-first tree branches"),
        ("greed loses", ([(2, 3), (3, 4)], 6), r"Greed gets \$9"),
        ("early dead end", (0, 1), "row 1 is attacked"),
        ("early dead end", (0, 2, 4), "in column 1, 6 or 7"),
        ("first come", [[1, 2, 3]] * 3, "costs 6, and the optimum is 6"),
        ("long way round", "S.G", "takes 2 moves"),
        ("different sums", (1, 2, 3, 7), "both add up to"),
        ("every third", (1, 2, 3), "1, 5, 9, 13 and 17"),
        ("misleading leaves", [[1, 2, 9], [3, 4, 5], [6, 7, 8]], "lowest total"),
        ("fewest leaves", [[1, 2, 3], [4, 5, 6], [7, 8, 9]], "evaluates 9 leaves"),
        ("lowered twice", "S-A:1 A-B:1 S-G:9 B-G:1", "lowers G from 9 to 3"),
        ("expanded twice", {"A": 0, "B": 9, "C": 0}, "too high at B"),
        ("expanded twice", {"A": 0, "B": 0, "C": 0}, "each just once"),
        ("no triangle", "A-B-C-A", "make a triangle"),
        ("no triangle", "A-B-C-D-A", "Two colours are enough"),
        ("value four", (1, 3, 5, 7), "largest value is 1"),
        ("squares change it", [[1, 2], [3, 4]], "same move"),
        ("balanced brackets", Orderings("((()))"), "wrongly includes"),
        ("river crossing", Jugs(), "6 crossings, which is too few"),
        ("river crossing", 7, "Expected a search problem"),
        ("pancake heuristic", lambda stack: 5, "not admissible"),
        ("pancake heuristic", lambda stack: 0, "Raise that"),
        ("fewest leaves", [1, 2], "three lists of three"),
    ],
)
def test_a_wrong_answer_is_told_what_is_wrong(name, answer, words):
    report = gg.course.exercise(name, answer)
    assert not report and re.search(words, repr(report)), report
    assert "Not yet." in report._repr_html_()


def test_a_forest_that_leaves_out_a_component_misses_only_starting_again():
    def one_tree(graph, start):
        parent = {}

        def visit(v, above):
            parent[v] = above
            for w in graph[v]:
                if w not in parent:
                    visit(w, v)

        visit(start, None)
        return parent

    missed = [each.name for each in gg.check(one_tree, like=gg.dfs).requirements if not each.met]
    assert missed == ["Starts again until every node is marked"]
