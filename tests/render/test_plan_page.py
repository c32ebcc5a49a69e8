"""The advice page, in headless Chromium."""

import pytest
from playwright.sync_api import expect
from tables import man, position, wall

from sbg_agents import advise
from sbg_agents._advice.page import write_page

NAME = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def advice():
    """The way to the marker is over a wall, and within an enemy's reach."""
    goal = {"kind": "hold", "markers": [[9, 10]], "radius": 1}
    sides = {"good": [man(NAME, 5, 10, "hero")], "evil": [man("</title>", 15.4, 10)]}
    table = {"goal": goal, "name": NAME, "turns": 1, "spares": False}
    return advise(position(wall(x=7.5, height=1, name=NAME), **sides, **table), 2000)


@pytest.mark.parametrize("width", [1366, 360])
def test_the_page_shows_one_plan_at_a_time_and_stands_alone(open_page, advice, width):
    page = open_page(write_page(advice), {"width": width, "height": 700})

    orders, picture = page.locator("section:visible > ol > li"), page.locator(".map:visible")
    expect(page.locator("h1")).to_have_text(NAME)
    expect(orders).to_have_count(len(advice.orders))
    expect(page.locator("section:visible")).to_contain_text(f"{NAME} jumps over the {NAME}")
    expect(page.locator("section:visible .fallback").first).to_contain_text("rolls a 1 (1 in 6)")
    hints = picture.locator("title").all_text_contents()
    assert hints.count(advice.orders[0].words) == 2  # Its arrow, and its number.
    assert f"</title> can charge {NAME}" in hints

    page.get_by_text("Standing still").click()
    expect(orders).to_contain_text([f"{NAME} stays at (5, 10)"])
    assert not any("can charge" in hint for hint in picture.locator("title").all_text_contents())

    assert page.locator("script").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == width
