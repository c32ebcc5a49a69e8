"""The playbook's page, in headless Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright
from tables import man, scenario, wall

from sbg_agents._playbook.book import write_book
from sbg_agents._playbook.page import write_page
from sbg_env import scripted

NAME = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def html():
    goal = {"kind": "hold", "markers": [[11, 10]], "radius": 2}
    sides = {"good": [man(NAME, 5, 10)], "evil": [man("e", 15, 10)]}
    table = scenario(wall(x=7.5, height=1), **sides, spares=False, goal=goal, name=NAME)
    agent = scripted("pathfinder")
    book = write_book(agent, table, agent, games=20, levels="test", positions=10, seed=0)
    return write_page(book, NAME, NAME, NAME)


@pytest.mark.parametrize("width", [1366, 360])
def test_the_page_stands_alone_fits_the_screen_and_keeps_names_as_text(
    program, html, width, tmp_path
):
    file, noise = tmp_path / "book.html", []
    file.write_text(html, encoding="utf-8")
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        quiet = ["--disable-gpu", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=path, args=quiet)
        page = browser.new_page(viewport={"width": width, "height": 700}, offline=True)
        page.on("request", lambda request: noise.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda message: noise.append(message))
        page.goto(file.as_uri())

        assert page.locator("script").count() == 0
        expect(page.locator("h1")).to_have_text(f"How {NAME} plays {NAME}")
        expect(page.locator("#risky-crossing figcaption")).to_contain_text(f"{NAME} risks a jump")
        assert page.locator("#summary tbody tr").count() == 8
        assert page.locator("#heat svg").count() >= 2
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert noise == [file.as_uri()]
