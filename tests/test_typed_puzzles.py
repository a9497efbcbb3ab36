"""Signs that could mean two things in a typed sudoku or game tree."""

import pytest

import graphgames as gg
from graphgames.inputs import sudokus

GIVENS = [[0, 1, 0, 4], [0, 0, 0, 0], [0, 0, 0, 1], [1, 0, 3, 0]]


@pytest.mark.parametrize(
    "given",
    [
        "#1#4\n####\n###1\n1#3#",
        "# 1 # 4\n# # # #\n# # # 1\n1 # 3 #",
        "#1#4#######11#3#",
        "#,1,#,4\n#,#,#,#\n#,#,#,1\n1,#,3,#",
        "# Puzzle 7\n#1|#4 # easy\n##|##\n--+--\n##|#1\n1#|3#",
        "# 123\n####\n.1.4\n....\n...1\n1.3.",
        ["#1#4", "####", "###1", "1#3#"],
    ],
)
def test_a_hash_is_a_blank_unless_the_puzzle_has_another(given):
    assert sudokus.sudoku(given) == GIVENS


@pytest.mark.parametrize(
    "tree",
    [
        [[(1, 2, 3), (4, 2, 1)], [(6, 1, 2), (7, 4, 0)]],
        [(1, 2), (4, 2)],
        "[[(1, 2, 3), (4, 2, 1)], [(6, 1, 2), (7, 4, 0)]]",
        "A(B((1,2,3), (4,2,1)), C((6,1,2), (7,4,0)))",
    ],
)
def test_a_score_for_each_player_is_not_taken_for_another_level(tree):
    with pytest.raises(gg.InputError, match=r"tree\[0\].* is \(1, 2.*a score for each player"):
        gg.GameTree(tree)


@pytest.mark.parametrize("tree", [((3, 12), (2, 4)), "((3,12),(2,4))", "A([3,12], C(2,4))"])
def test_round_brackets_that_can_only_be_choices_still_are(tree):
    assert gg.minimax(gg.GameTree(tree)).rating == max(min(3, 12), min(2, 4))
