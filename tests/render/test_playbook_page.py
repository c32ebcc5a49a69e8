"""The playbook's page, in headless Chromium."""

import pytest
from playwright.sync_api import expect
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
def test_the_page_stands_alone_fits_the_screen_and_keeps_names_as_text(open_page, html, width):
    page = open_page(html, {"width": width, "height": 700})

    assert page.locator("script").count() == 0
    expect(page.locator("h1")).to_have_text(f"How {NAME} plays {NAME}")
    expect(page.locator("#risky-crossing figcaption")).to_contain_text(f"{NAME} risks a jump")
    assert page.locator("#summary tbody tr").count() == 8
    assert page.locator("#heat svg").count() >= 2
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_the_key_shows_both_sides_though_their_models_are_called_alike(open_page):
    table = scenario(good=[man("spear1", 5, 10)], evil=[man("spear2", 15, 10)], spares=False)
    agent = scripted("pathfinder")
    book = write_book(agent, table, agent, games=2, levels="test", positions=0, seed=0)
    page = open_page(write_page(book, "a", "b", "c"), {"width": 1366, "height": 700})
    expect(page.locator("#key li", has_text="spear")).to_have_count(2)
