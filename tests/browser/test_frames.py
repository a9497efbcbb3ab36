"""Outputs in a sandboxed frame that may not go full screen, as Colab and VS Code show them."""

import json
from html import escape

import pytest
from playwright.sync_api import expect

import graphgames as gg
from graphgames.animation.player.html import script

SANDBOX = "allow-downloads allow-forms allow-popups allow-same-origin allow-scripts"
FIT = """<script>
new ResizeObserver(() => frameElement.height = document.body.offsetHeight).observe(document.body)
</script>"""
GRAPH = gg.graph("A-B A-C B-D")


@pytest.fixture
def framed(page):
    """Give a function that shows HTML in a frame, which takes the height of its content."""
    errors = []
    page.on("pageerror", lambda error: errors.append(error))

    def framed(output, html="", body=""):
        inner = f'<!DOCTYPE html><html {html}><body style="margin:0" {body}>{output}{FIT}'
        page.set_content(
            f'<iframe sandbox="{SANDBOX}" allow="fullscreen \'none\'" width="1200" '
            f'srcdoc="{escape(inner)}"></iframe>'
        )
        return page.frame_locator("iframe").locator(".player")

    yield framed
    assert not errors


@pytest.mark.parametrize(
    "output",
    [
        lambda: gg.animate(gg.bfs, GRAPH)._repr_html_(),
        lambda: gg.explore(gg.bfs, GRAPH)._twin()["text/html"],
    ],
    ids=["movie", "twin"],
)
def test_a_picture_steps_and_saves_but_does_not_offer_to_present(page, framed, output):
    player = framed(output())
    player.press("p")
    player.get_by_role("button", name="Last step").click()
    expect(player.locator(".caption")).to_contain_text("A, B, C, D")
    expect(player).to_be_in_viewport(ratio=0.99)
    expect(player).to_have_css("height", "600px")
    expect(player.get_by_role("button", name="Present")).to_have_count(0)
    player.get_by_role("button", name="Save").click()
    with page.expect_download() as download:
        player.get_by_role("button", name="as PNG").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_widget_does_not_shrink_to_fit_a_frame_that_fits_itself_to_the_widget(framed):
    state = json.dumps(gg.explore(gg.bfs, GRAPH)._screen.get_state(["content", "twin"]))
    model = f"{{ get: (name) => ({state})[name], on() {{}} }}"
    player = framed(
        '<div class="gg-live"><div class="jupyter-widgets"><input title="n"></div>'
        '<div id="screen"></div></div><script>'
        f'({script()})().render({{ model: {model}, el: document.querySelector("#screen") }})'
        "</script>"
    )
    # It names its controls, and measures its room when the browser next draws the page.
    player.page.frame_locator("iframe").locator('[aria-label="n"]').wait_for()
    player.evaluate("() => new Promise((go) => requestAnimationFrame(() => setTimeout(go)))")
    expect(player).to_have_css("height", "570px")


def test_a_trees_overview_stays_low_in_a_frame_that_holds_a_whole_notebook(framed):
    rest = '<div style="height:20000px"></div>'
    player = framed(rest + gg.animate(gg.queens, 8)._repr_html_())
    player.get_by_role("button", name="Last step").click()
    assert player.locator(".overview .view").bounding_box()["height"] < 60


@pytest.mark.parametrize(
    ("html", "body", "scheme"),
    [
        ('theme="dark"', "", "dark"),
        ('theme="light"', "", "light"),
        ("", 'class="vscode-dark"', "dark"),
        ("", 'class="vscode-high-contrast"', "dark"),
        ("", 'class="vscode-high-contrast vscode-high-contrast-light"', "light"),
    ],
)
def test_a_picture_follows_the_hosts_theme(framed, html, body, scheme):
    player = framed(gg.animate(gg.bfs, GRAPH)._repr_html_(), html, body)
    expect(player).to_have_css("color-scheme", scheme)
