"""`sbg table`, end to end in headless Chromium."""

import json
import re
import threading
from contextlib import ExitStack

import pytest
import uvicorn
from playwright.sync_api import expect
from tables import man, scenario, wall

from sbg_agents._web import server
from sbg_agents._web.api import Api
from sbg_env import Game
from sbg_env.toolkit.running import open_task

LAPTOP, PHONE = {"width": 1366, "height": 760}, {"width": 375, "height": 720}
NAME = "<img src=x onerror=alert(1)>"
GOAL = {"kind": "hold", "markers": [[12, 10]], "radius": 1}
ARMIES = {"good": [man(NAME, 5, 10), man("b", 5, 5)], "evil": [man("e", 20, 20)]}
TABLE = scenario(wall(7.5, 1), **ARMIES, goal=GOAL, spares=False, turns=2)
COMPILING = 300_000  # Milliseconds.


@pytest.fixture
def start(browser, tmp_path):
    """Starts a server, and opens its page. Each one keeps its session in the same file."""
    noise = []
    with ExitStack() as stack:

        def start_(viewport=LAPTOP, table=TABLE, **options):
            listener = stack.enter_context(server.listen(0))
            port, api = listener.getsockname()[1], Api("mine", open_task(table), {}, tmp_path / "s")
            running = uvicorn.Server(uvicorn.Config(server.make_app(api, port), log_level="error"))
            (thread := threading.Thread(target=running.run, args=([listener],))).start()
            stack.callback(thread.join)
            stack.callback(setattr, running, "should_exit", True)
            page = stack.enter_context(browser.new_context(viewport=viewport, **options)).new_page()
            page.set_default_timeout(COMPILING)
            expect.set_options(timeout=COMPILING)
            address = f"http://127.0.0.1:{port}/"
            page.on("request", lambda r: r.url.startswith(address) or noise.append(r.url))
            for event in ("pageerror", "dialog"):
                page.on(event, lambda message: noise.append(message))
            page.goto(address)
            page.wait_for_selector("#picture path", state="attached")
            return page

        yield start_
    expect.set_options(timeout=None)
    assert noise == []


def spot(page, x, y):
    """Where a point of the table is on the screen."""
    return page.evaluate(
        """async ([x, y]) => {
            const dot = (await import("./board.js")).ring([x, y], 0);
            const at = new DOMPoint(dot.cx.baseVal.value, dot.cy.baseVal.value);
            const on = at.matrixTransform(document.getElementById("board").getScreenCTM());
            return [on.x, on.y];
        }""",
        [x, y],
    )


def drag(page, start, end):
    page.mouse.move(*spot(page, *start))
    page.mouse.down()
    page.mouse.move(*spot(page, *end), steps=4)
    page.mouse.up()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def saved(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path()


def test_a_game_by_mouse_with_undo_and_a_restart(start):
    page = start()
    page.mouse.click(*spot(page, 5, 10))
    expect(page.locator("#reach path").first).to_be_attached()
    page.mouse.move(*spot(page, 9, 10))
    expect(page.locator("#preview")).to_contain_text(f"{NAME} jumps over")
    expect(page.locator("#preview")).to_contain_text("The test fails, 1 in 6")
    expect(page.locator("#log li")).to_have_count(0)
    page.mouse.click(*spot(page, 5, 13))
    expect(page.locator("#log")).to_contain_text(f"{NAME} moves to")
    press(page, "Undo")
    expect(page.locator("#log li")).to_have_count(0)
    press(page, "Redo")
    expect(page.locator("#log li")).to_have_count(1)
    press(page, "End my moves")
    expect(page.locator("#progress")).to_have_text("Turn 2 of 2: Good to move")
    log = page.locator("#log").inner_text()

    page = start()
    expect(page.locator("#log")).to_have_text(log, use_inner_text=True)
    press(page, "End my moves")
    expect(page.locator("#progress")).to_contain_text("The game is over")
    assert Game.replay(json.loads(saved(page, "Save the record").read_text("utf-8"))).over
    assert page.locator("img").count() == 0


def test_a_finger_aims_before_it_moves(start):
    page = start(PHONE, has_touch=True, is_mobile=True)
    page.touchscreen.tap(*spot(page, 5, 5))
    expect(page.locator("#preview")).to_contain_text('b has 6" of Move')
    page.touchscreen.tap(*spot(page, 3, 2))
    expect(page.locator("#confirm")).to_be_in_viewport()
    expect(page.locator("#hint")).to_be_hidden()
    expect(page.locator("#log li")).to_have_count(0)
    page.tap("#confirm")
    expect(page.locator("#log")).to_contain_text("b moves to")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_keys_move_a_model_and_zoom(start):
    page = start()
    page.focus("#board")
    whole = page.get_attribute("#board", "viewBox")
    for key in ("n", "n", "ArrowDown", "ArrowDown", "+"):
        page.keyboard.press(key)
    expect(page.locator("#preview")).to_contain_text('b moves 1" south')
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("b moves to (5.00, 4.00)")
    assert page.get_attribute("#board", "viewBox") != whole


def test_a_position_is_set_up_by_dragging_and_saved(start):
    page = start()
    press(page, "Set up")
    press(page, "Clear the table")
    press(page, "Platform")
    drag(page, (10, 10), (14, 13))
    page.fill("#item [name=height]", "3")
    press(page, "Ladder")
    page.mouse.click(*spot(page, 12, 9.8))
    press(page, "Models")
    drag(page, (3, 3), (13, 3))
    expect(page.locator("#picture [data-model]")).to_have_count(6)
    press(page, "Select")
    drag(page, (5, 3), (3.4, 3))
    expect(page.locator("#faults")).to_have_text("the base of warrior2 overlaps warrior1")
    expect(page.locator("#marks .faulty")).to_have_count(1)
    page.reload()
    expect(page.locator("#marks .faulty")).to_have_count(1)
    expect(page.locator("#use")).to_be_disabled()
    drag(page, (3.6, 3), (3.6, 6))
    expect(page.locator("#faults li")).to_have_count(0)
    press(page, "Ruler")
    drag(page, (7, 3), (11, 3))
    expect(page.locator("#marks text")).to_have_text('3.0"')

    game = Game(saved(page, "Save"), seed=0)
    (platform,) = game.scenario.to_dict()["terrain"]
    assert (platform["rect"], platform["height"]) == ([10, 10, 14, 13], 3)
    assert platform["ladders"] == [pytest.approx([12, 10], abs=0.05)]
    assert game.model("warrior2").y == pytest.approx(6)


def test_a_puzzle_is_failed_and_then_solved_by_its_answer(start):
    page = start()
    press(page, "Puzzles")
    page.get_by_role("button", name=re.compile("^Pin ")).click()
    expect(page.locator("#title")).to_have_text("Sam and the troll")
    press(page, "End my moves")
    expect(page.locator("#finding")).to_contain_text("There is better.")
    press(page, "Show the answer")
    expect(page.locator("#finding")).to_contain_text("Charge troll with sam.")
    expect(page.locator("#plan path").first).to_be_attached()
    press(page, "Play this plan")
    expect(page.locator("#finding")).to_contain_text("Solved.")
    press(page, "Analyse")
    expect(page.locator("#chance")).to_have_text("Good's chance, by the champion: 100%")
