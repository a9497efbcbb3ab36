import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import Lab, find_chromium, launch, serve
from tests.support import needs

PATIENCE = 90_000  # milliseconds; so long that only a real failure reaches it, on any machine
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        how = "Chromium on PATH, or from: python -m playwright install chromium"
        needs(find_chromium(playwright), how)
        yield launch(playwright)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab")) as details:
        yield details


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(PATIENCE)
    yield page
    page.context.close()


@pytest.fixture
def lab(page, server):
    lab = Lab(page, server)
    yield lab
    lab.shut_kernel_down()
    assert not lab.errors


@pytest.fixture
def play(page, tmp_path):
    """Save a movie, open the file with the network off, and give its player."""
    problems = []
    page.context.set_offline(True)
    page.on("pageerror", lambda error: problems.append(error))
    page.on(
        "request", lambda r: r.url.startswith(("file:", "data:", "blob:")) or problems.append(r)
    )

    def play(movie):
        movie.save(tmp_path / "movie.html")
        page.goto((tmp_path / "movie.html").as_uri())
        page.wait_for_selector(".player")
        return page.locator(".player")

    yield play
    assert not problems
