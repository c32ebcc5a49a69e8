"""The replay page, in headless Chromium."""

import pytest
from playwright.sync_api import expect
from tables import man, position, wall

from sbg_env import load_scenario, scripted
from sbg_env._render.page import write_page
from sbg_env._render.story import read_story
from sbg_env._runtime.match import play_game

LAPTOP, PHONE = {"width": 1366, "height": 700}, {"width": 360, "height": 740}


def played(task):
    agent = scripted("pathfinder")
    return play_game(load_scenario(task), agent, agent, seed=0)


@pytest.fixture(scope="module")
def skirmish():
    return played("skirmish")


@pytest.fixture
def open_replay(open_page):
    def open_(game, viewport=LAPTOP, **options):
        return open_page(write_page(read_story(game.record())), viewport, **options)

    return open_


def frame(page):
    return int(page.locator("#log [aria-current]").get_attribute("data-frame"))


@pytest.mark.parametrize("by_keyboard", [False, True])
def test_stepping_by_order_and_by_turn(open_replay, skirmish, by_keyboard):
    page = open_replay(skirmish)

    def use(button, key):
        page.keyboard.press(key) if by_keyboard else page.click(f"#{button}")
        return frame(page)

    assert use("previous", "ArrowLeft") == 0
    assert [use("next", "ArrowRight"), use("next", "ArrowRight")] == [1, 2]
    assert use("previous", "ArrowLeft") == 1
    second_turn = use("next-turn", "ArrowDown")
    expect(page.locator("#progress")).to_contain_text("Turn 2 of 6")
    use("next", "ArrowRight")
    assert use("previous-turn", "ArrowUp") == second_turn
    assert use("previous-turn", "ArrowUp") == 0


def test_playing_and_pausing(open_replay, skirmish):
    page = open_replay(skirmish)
    page.clock.install(time=0)
    page.clock.pause_at(10)
    page.click("#play")
    page.clock.run_for(1500)
    assert frame(page) == 3
    page.keyboard.press("Space")
    page.clock.run_for(5000)
    assert frame(page) == 3
    page.fill("#scrubber", str(page.locator("#log li").count() - 8))
    page.select_option("#speed", "8")
    page.click("#play")
    page.clock.run_for(1000)
    expect(page.locator("#log [aria-current]")).to_contain_text("The game is over")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")


def test_the_scrubber_the_log_and_the_chart_each_go_to_a_place(open_replay, skirmish):
    page = open_replay(skirmish)
    page.fill("#scrubber", "20")
    assert frame(page) == 20
    page.click("#log [data-frame='23']")
    expect(page.locator("#scrubber")).to_have_value("23")
    page.click("#chart")
    assert frame(page) == pytest.approx(page.locator("#log li").count() / 2, abs=2)


def test_the_end_shows_the_score_and_the_survivors(open_replay, skirmish):
    page = open_replay(skirmish)
    page.keyboard.press("End")
    for side, points in skirmish.score.items():
        expect(page.locator(f"#score-{side}")).to_have_text(f"{points:g}")
    shown = page.locator("#table [data-model]").evaluate_all("all => all.map(m => m.dataset.model)")
    assert shown == [model.name for model in skirmish.models if model.status == "table"]


def test_the_model_that_acts_is_picked_out(open_replay, everything):
    page = open_replay(everything)
    page.fill("#scrubber", "2")
    expect(page.locator(".acting")).to_have_attribute("data-model", "jumper")


def test_hovering_gives_a_profile_or_a_height(open_replay, everything):
    page = open_replay(everything)
    page.hover("[data-model=troll]")
    expect(page.locator("#hint")).to_contain_text("Fight 6, Strength 6")
    page.hover("[data-hint^=terrace]")
    expect(page.locator("#hint")).to_have_text('terrace: obstacle 1" high')
    page.hover("h1")
    expect(page.locator("#hint")).to_be_hidden()


def test_it_fits_a_laptop_without_scrolling(open_replay, everything):
    page = open_replay(everything)
    size = page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
    assert size == [*LAPTOP.values()]


def test_it_fits_a_phone_and_a_tap_gives_a_profile(open_replay, everything):
    page = open_replay(everything, PHONE, has_touch=True, is_mobile=True)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    for part in ("#table", "#play"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.tap("[data-model=troll]")
    expect(page.locator("#hint")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("name", ["<script>", '</script><img src=x onerror="alert(1)"><!--'])
def test_a_name_stays_a_name(open_replay, name):
    game = position(wall(x=9, height=1, name=name), good=[man(name, 5, 5)], name=name)
    game.play(f"'{name}' move 6 5")
    page = open_replay(game, reduced_motion="reduce")
    page.keyboard.press("End")
    page.locator("[data-model]").first.hover()
    for part in ("h1", "#hint", "#log [aria-current]"):
        expect(page.locator(part)).to_contain_text(name)
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)


def test_it_stays_quick_with_thirty_a_side(open_replay):
    page = open_replay(played("domination"))
    milliseconds = page.evaluate("""() => {
        const start = performance.now();
        for (let step = 0; step < 100; step++) document.getElementById("next").click();
        return (performance.now() - start) / 100;
    }""")
    assert frame(page) == 100
    assert milliseconds < 100


def test_the_end_says_who_won_and_why(open_page, skirmish):
    page = open_page(write_page(read_story(skirmish.record()), "Good: me · Seed: 0"), LAPTOP)
    page.keyboard.press("End")
    high, low = sorted(skirmish.score.values(), reverse=True)
    expect(page.locator("#progress")).to_contain_text(f"since the score is {high:g} to {low:g}")
    expect(page.locator("#about")).to_have_text("Good: me · Seed: 0")


def test_the_arrow_keys_step_after_a_speed_is_picked(open_replay, skirmish):
    page = open_replay(skirmish)
    page.focus("#speed")
    page.select_option("#speed", "4")
    page.keyboard.press("ArrowRight")
    assert (frame(page), page.input_value("#speed")) == (1, "4")


def test_a_tap_on_a_phone_follows_a_model(open_replay, skirmish):
    page = open_replay(skirmish, PHONE, has_touch=True, is_mobile=True, reduced_motion="reduce")
    model = page.locator("[data-model=captain]")
    small = model.bounding_box()["width"]
    model.tap()
    page.keyboard.press("ArrowDown")
    expect(page.locator("#follow")).to_contain_text("Following captain")
    expect(model).to_be_in_viewport(ratio=1)
    assert model.bounding_box()["width"] > 2.5 * small
