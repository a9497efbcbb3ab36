"""`problem`, and a worksheet as data and as a quiz."""

import base64
import html
import io
import re
import zipfile
from urllib.parse import unquote
from xml.dom import minidom

import networkx as nx
import pytest
from bs4 import BeautifulSoup
from PIL import Image

import graphgames as gg
from graphgames.worksheets.keys import is_key

ROADS = gg.graph("s->t:10 s->y:5 t->x:1 t->y:2 x->z:4 y->t:3 y->x:9 y->z:2 z->s:7 z->x:6")
PIECES = gg.graph("1-2 2-10 10-1 10-4 7-8")
GAME = gg.GameTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
TREE = gg.tree("A(B(D,E),C)")
ITEMS = [(2, 3), (3, 4), (5, 10)]
CALLS = [
    *((f, (PIECES,), {}) for f in (gg.dfs, gg.bfs, gg.articulation_points, gg.bridges)),
    *((f, (ROADS, "s", "x"), {}) for f in (gg.astar, gg.search, gg.iterative_deepening)),
    *((f, (TREE,), {}) for f in (gg.preorder, gg.inorder, gg.postorder, gg.ancestor_test)),
    *((f, (GAME,), {}) for f in (gg.minimax, gg.alphabeta)),
    *((f, (gg.Nim(5),), {}) for f in (gg.solve, gg.state_graph, gg.best_move, gg.minimax)),
    *((f, (gg.Nim((1, 2)),), {}) for f in (gg.solve, gg.state_graph, gg.best_move, gg.alphabeta)),
    *((f, (ITEMS, 8), {"repeat": False}) for f in (gg.knapsack, gg.knapsack_with_bounds)),
    *((f, (n,), {}) for f in (gg.queens, gg.all_queens) for n in (3, 4)),
    (gg.alphabeta, (gg.TicTacToe(),), {"state": "XOXOX..O."[:4] + "." * 5}),
    (gg.highest_labels, (PIECES, 10), {}),
    (gg.is_bipartite, (PIECES,), {}),
    (gg.dfs, (ROADS, "y"), {"goal": "z"}),
    (gg.shortest_path, (PIECES, 1, 7), {}),
    (gg.dijkstra, (ROADS, "s"), {"goal": "z"}),
    (gg.topological_sort, ({"b": ["a"], "c": ["b", "a"]},), {}),
    (gg.strong_components, (ROADS,), {}),
    (gg.subsets, ("xyz",), {}),
    (gg.solve_maze, (gg.maze("S.#\n.#.\n..G"),), {}),
    (gg.assign, ([[1, 2, 3], [2, 4, 6]],), {"order": "depth"}),
]


def test_every_algorithm_can_be_posed_on_a_given_input_and_saved(tmp_path):
    sheet = gg.worksheet([gg.problem(f, *args, **kwargs) for f, args, kwargs in CALLS])
    assert all(problem.task and problem.answers for problem in sheet.problems[0])
    for name in "paper.html", "quiz.xml", "quiz.zip":
        sheet.save(tmp_path / name)
    sheet.save(tmp_path / "key.html", answers=True)
    assert (tmp_path / "key.html").read_text("utf-8").count("<h2>") == len(CALLS)


def test_the_answers_are_the_published_ones():
    distances = gg.problem(gg.dijkstra, ROADS, "s").answers["distance"]
    assert distances == {"s": "0", "y": "5", "z": "7", "t": "8", "x": "9"}
    rated = gg.problem(gg.alphabeta, GAME).answers["The leaves that are rated, in order"]
    assert rated == "3, 12, 8, 2, 14, 5, 2"
    assert gg.problem(gg.minimax, GAME).answers["worth to red"] == {"B": "3", "C": "2", "D": "2"}
    points = gg.problem(gg.articulation_points, PIECES).answers["The articulation points"]
    assert [int(points)] == list(nx.articulation_points(PIECES))


def test_the_paper_says_all_that_settles_the_answer():
    paper = gg.problem(gg.dfs, {"B": ["C", "A"], "A": ["B"], "C": ["B"], "D": []})._repr_html_()
    assert "from B" in paper and "B: C, A" in paper and "first unmarked node of B, A, C, D" in paper
    assert "increasing order" in gg.problem(gg.bfs, PIECES)._repr_html_()
    reworded = gg.problem(gg.knapsack, ITEMS, 8, task="Pack <well>.")
    assert reworded.task == "Pack <well>."
    assert "Pack &lt;well&gt;. <i>A sack holds 8 oz" in reworded._repr_html_()


def test_an_own_problem_leaves_the_random_ones_alone():
    mine = gg.problem(gg.dfs, PIECES)
    mixed, plain = (gg.worksheet(a, seed=3, versions=2) for a in ([mine, gg.dfs], [gg.dfs]))
    assert [v[0].answers for v in mixed.problems] == [mine.answers] * 2
    assert [v[1].answers for v in mixed.problems] == [v[0].answers for v in plain.problems]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gg.problem("dfs", PIECES), "takes an algorithm first"),
        (lambda: gg.problem(gg.dfs), "do not fit"),
        (lambda: gg.problem(gg.dfs, PIECES, "Z"), "not in the graph"),
        (lambda: gg.problem(gg.bfs, lambda n: [n + 1], 0, goal=3), "List its edges"),
        (lambda: gg.problem(gg.all_queens, 10), "too many steps"),
        (lambda: gg.problem(gg.minimax, gg.ConnectFour(), 1), "rating.*task="),
        (lambda: gg.worksheet([gg.dfs], title=3), "in quotes"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises(gg.InputError, match=message):
        call()


ODD = {"a*": ["<b>"], "<b>": ["a*", "$x}$"], "$x}$": ["<b>", "#~"], "#~": ["$x}$"]}
ODD_TASK = "Is <b>1 < 2</b> & *this* {1:SA:=x} $y$ [a](b)?"


@pytest.fixture(scope="module")
def sheet():
    odd = gg.problem(gg.bfs, ODD, task=ODD_TASK)
    return gg.worksheet([gg.shortest_path, gg.dfs, odd], seed=5, versions=3, title="A/B & <C>")


def words(node):
    return "".join(text.data for text in node.getElementsByTagName("text")[0].childNodes)


def test_moodle_has_a_category_for_each_problem_and_a_question_for_each_version(sheet, tmp_path):
    sheet.save(file := tmp_path / "quiz.xml")
    assert is_key(file.read_bytes())
    questions = minidom.parse(str(file)).getElementsByTagName("question")
    assert "".join(q.getAttribute("type")[1] for q in questions) == "alllalllal"
    assert words(questions[0]) == "$course$/top/A//B & <C>/1. A shortest path"
    clozes = [
        q.getElementsByTagName("questiontext")[0] for q in questions if q.childNodes.length > 3
    ]

    def blanks(text):
        """By Moodle's own grammar."""
        found = re.findall(r"\{\d+:SHORTANSWER:=(.+?)(?<![\\&])\}", words(text))
        return [[html.unescape(way) for way in blank.split("~=")] for blank in found]

    for text, (problem, *_) in zip(clozes, sheet.problems, strict=False):
        assert all(
            a in ways for a, ways in zip(problem.answers.values(), blanks(text), strict=True)
        )
        [picture] = text.getElementsByTagName("file")
        assert f'src="@@PLUGINFILE@@/{picture.getAttribute("name")}"' in words(text)
        assert Image.open(io.BytesIO(base64.b64decode(picture.firstChild.data))).width > 300
    assert [ways[0] for ways in blanks(clozes[-1])][4:] == [r"a\*, <b>, $x}$, #~", "none"]
    assert BeautifulSoup(words(clozes[-1]), "html.parser").p.text.startswith(ODD_TASK)


def test_qti_has_groups_that_pick_one_version(sheet, tmp_path):
    sheet.save(file := tmp_path / "quiz.zip")
    assert is_key(file.read_bytes())
    archive = zipfile.ZipFile(file)
    [name] = [n for n in archive.namelist() if re.search(r"assessment_\w{20,}\.xml$", n)]
    document = minidom.parseString(archive.read(name))
    assert document.getElementsByTagName("assessment")[0].getAttribute("title") == "A/B & <C>"
    groups = document.getElementsByTagName("section")[1:]
    items = [group.getElementsByTagName("item") for group in groups]
    assert [len(group) for group in items] == [3, 3, 3, 3, 1, 1, 1]
    assert {g.getElementsByTagName("selection_number")[0].firstChild.data for g in groups} == {"1"}

    def page(item):
        return BeautifulSoup(item.getElementsByTagName("mattext")[0].firstChild.data, "html.parser")

    def right(item):
        return [way.firstChild.data for way in item.getElementsByTagName("varequal")]

    for item, (problem, *_) in zip(items[1], sheet.problems, strict=True):
        assert [*problem.answers.values()][1] in right(item) and problem.task in page(item).text
        picture = unquote(page(item).img["src"]).partition("/")[2]
        assert Image.open(io.BytesIO(archive.read(picture))).width > 300
    assert ODD_TASK in page(items[-2][0]).text and right(items[-2][0])[0] == "a*, <b>, $x}$, #~"
