"""Predict in a saved page, and a report in JupyterLab."""

import re

from playwright.sync_api import expect

import graphgames as gg


def click_node(player, name):
    box = player.locator(".panel").first.get_by_text(name, exact=True).bounding_box()
    player.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_nodes_are_clicked_rightly_and_wrongly_and_the_score_comes_at_the_end(play, page):
    player = play(gg.animate(gg.dfs, gg.graph("A-B A-C A-D B-D")))
    quiz, caption = player.locator(".quiz"), player.locator(".caption")
    expect(quiz).to_be_hidden()
    player.get_by_role("button", name="Predict").click()
    expect(quiz).to_contain_text("No question has been asked")
    player.get_by_role("button", name="Last step").click()  # it gets only as far as the question
    expect(caption).to_have_text("Which node is marked next?")
    expect(player.locator(".marks")).to_be_hidden()
    expect(player.locator(".legend").get_by_text("dashed edge")).to_be_hidden()
    click_node(player, "B")
    expect(quiz).to_contain_text("Right: B.")
    quiz.get_by_role("button", name="Next question").click()
    click_node(player, "C")
    expect(quiz).to_contain_text("The answer is D, not C. C is a neighbour of an older node.")
    expect(caption).to_contain_text("D is not marked, so B–D becomes a tree edge.")
    quiz.get_by_role("button", name="Next question").click()
    page.keyboard.type("c\n")
    page.keyboard.press("Enter")
    expect(quiz).to_contain_text("Your score: 2 of 3 right.")
    quiz.get_by_role("button", name="Start again").click()
    expect(quiz).to_contain_text("No question has been asked")


def test_a_typed_number_gets_its_confusion_named_and_nonsense_costs_nothing(play, page):
    player = play(gg.animate(gg.highest_labels, gg.graph("A-B A-C B-C C-D C-E D-E"), predict=True))
    quiz = player.locator(".quiz")
    quiz.get_by_role("button", name="First question").click()
    page.keyboard.type("one\n")
    expect(quiz).to_contain_text("Type a number.")
    quiz.get_by_role("textbox").fill(" 1.0")
    page.keyboard.press("Enter")
    expect(quiz).to_contain_text("Right: 1.")
    page.keyboard.press("Enter")
    page.keyboard.type("1\n")
    expect(quiz).to_contain_text("The answer is 3, not 1. 1 is C's highest; a dashed edge gives")


def test_playing_stops_at_a_question_and_the_board_hides_what_is_attacked(play, page):
    player = play(gg.animate(gg.all_queens, 4, predict=True))
    player.get_by_label("Speed").select_option("64")
    player.get_by_role("button", name="Play").click()
    expect(player.locator(".caption")).to_have_text("Is row 1, column 1 safe?")
    expect(player.locator(".attacked:visible")).to_have_count(0)
    page.keyboard.press("n")
    expect(player.locator(".quiz")).to_contain_text("Right: no.")
    player.get_by_role("button", name="Predict").click()
    expect(player.locator(".view .attacked:visible")).to_have_count(1)


def test_a_report_draws_both_answers_and_is_one_click_from_the_readers_code(lab):
    lab.new(
        "def mine(graph):\n    return {v for v in graph if len(graph[v]) > 1}\n"
        "gg.check(mine, like=gg.articulation_points)"
    )
    cell = lab.cell(1)
    expect(cell).to_contain_text("It wrongly includes A, B and C")
    expected, yours = cell.locator(".player").first.locator(".timeline").all()
    expect(expected.locator(".diamond:visible")).to_have_count(0)
    expect(yours.locator(".diamond:visible")).to_have_count(3)
    cell.get_by_text("Watch your code run on this input").click()
    expect(cell.locator("details .listing")).to_contain_text("len(graph[v]) > 1")


def test_a_subset_may_be_typed_in_any_order_and_a_node_that_does_not_exist_costs_nothing(
    play, page
):
    player = play(gg.animate(gg.subsets, "cat", predict=True))
    player.get_by_role("button", name="First question").click()
    for typed, subset in (("{}", "{}"), ("{t}", "t"), ("A", "a"), ("{t, a}", "at")):
        page.keyboard.type(f"{typed}\n")
        expect(player.locator(".quiz")).to_contain_text(f"Right: {subset}.")
        page.keyboard.press("Enter")
    player = play(gg.animate(gg.dfs, gg.graph("A-B A-C"), predict=True))
    player.get_by_role("button", name="First question").click()
    page.keyboard.type("Z\n")
    expect(player.locator(".quiz")).to_contain_text("Click a node, or type the name of one.")


def test_in_an_endless_graph_any_answer_is_judged_and_given_a_reason(play):
    player = play(gg.animate(gg.bfs, lambda n: [n + 1, 2 * n], 1, goal=9, predict=True))
    player.get_by_role("button", name="First question").click()
    while "Whose neighbours" not in player.locator(".caption").inner_text():
        player.get_by_role("button", name="Show the answer").click()
        player.get_by_role("button", name="Next question").click()
    player.get_by_label("Your answer").fill("0")
    player.get_by_role("button", name="Check").click()
    expect(player.locator(".message")).to_contain_text("is 3, not 0. 0 is not in the queue")


def test_a_click_answers_the_question_even_in_a_picture_that_is_being_edited(lab):
    lab.new(
        'gg.explore(gg.dfs, gg.graph("A-B A-C B-D"))',
        'gg.explore(gg.dijkstra, gg.maze("S..\\n3.G"))',
    )
    cell, player = lab.cell(1), lab.player()
    quiz = player.locator(".quiz")
    player.get_by_role("button", name="Predict").click()
    quiz.get_by_role("button", name="First question").click()
    cell.get_by_role("button", name="Draw").click()
    expect(player.locator("svg.editable")).to_be_visible()
    click_node(player, "B")
    expect(quiz).to_contain_text("Right: B.")
    click_node(player, "C")  # between questions it draws, and the quiz keeps its score
    expect(cell.get_by_role("status")).to_contain_text("join C to")
    expect(quiz).to_contain_text("So far, 1 of 1 right.")

    player = lab.player(2)
    player.get_by_role("button", name="Predict").click()
    player.get_by_role("button", name="First question").click()
    while not player.locator(".answer").count():
        player.get_by_role("button", name="Show the answer").click()
        player.get_by_role("button", name="Next question").click()
    box = player.locator(".view .answer").last.bounding_box()
    lab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(player.locator(".message")).to_contain_text(re.compile("Right|The answer is"))
