"""Each tactic where it is present, and where it only looks so."""

import pytest
from tables import man, position, wall

from sbg_agents._playbook.choices import choices_in
from sbg_agents._playbook.tactics import detections

PLATFORM = {"kind": "obstacle", "rect": [10, 6, 16, 14], "height": 2, "ladders": [[10, 10]]}
CHASM = {"kind": "pit", "rect": [7, 0, 9, 24], "depth": 3}
BRIDGE = {"kind": "obstacle", "rect": [6.5, 18, 9.5, 21], "height": 0}


def seen(game, *orders, die=5):
    """The tactics in the choices of the model called `a`."""
    for order in orders:
        game.play(order, dice=[die])
    choices = [choice for choice in choices_in(game, "good") if choice.model == "a"]
    assert choices
    return {tactic.name for choice in choices for tactic, _ in detections(choice)}


def corridor():
    return [{"kind": "impassable", "rect": [4, y, 20, y + 2]} for y in (6.5, 11.5)]


def guarding(*terrain, orc=13):
    return position(
        *terrain, good=[man("a", 9, 10.9), man("frodo", 8, 10)], evil=[man("e", orc, 10)]
    )


def test_screening_plugs_the_way_to_a_friend():
    assert seen(guarding(*corridor()), "a move 10.5 10", "pass") == {"screening"}


def test_it_is_no_screen_if_the_enemy_can_step_round_it():
    game = position(good=[man("a", 10, 14), man("frodo", 8, 10)], evil=[man("e", 13, 10)])
    assert seen(game, "a move 10.5 11.8", "pass") == set()


def test_it_is_no_screen_if_the_friend_was_out_of_range_or_then_leaves():
    assert seen(guarding(*corridor(), orc=15.5), "a move 10.5 10", "pass") == set()
    assert seen(guarding(*corridor()), "a move 10.5 10", "frodo move 2 10") == set()


def test_pinning_takes_an_enemy_s_move():
    game = position(good=[man("a", 5, 10)], evil=[man("e", 9, 10)])
    assert seen(game, "a charge e") == {"pinning"}


def test_an_enemy_that_has_moved_is_not_pinned():
    game = position(good=[man("a", 5, 10)], evil=[man("e", 9, 10)], priority="evil")
    assert seen(game, "pass", "a charge e") == set()


def brawl(*others):
    return position(good=[man("a", 9, 13), man("b", 5, 10)], evil=[man("e", 9, 10), *others])


def test_ganging_up_makes_two_against_one():
    assert seen(brawl(), "b charge e", "a charge e") == {"ganging up"}


def test_it_is_no_gang_if_the_friend_is_paired_off_with_another():
    assert seen(brawl(man("f", 8.9, 8.9)), "b charge e f", "a charge e") == set()


def test_trapping_puts_an_enemy_s_back_to_a_wall():
    game = position(wall(x=9.6, height=3), good=[man("a", 5, 10)], evil=[man("e", 9, 10)])
    assert "trapping" in seen(game, "a charge e")


def test_a_model_can_trap_without_charging():
    pincer = [{"kind": "impassable", "rect": [8.6, y, 10, y + 1]} for y in (8.4, 10.6)]
    game = position(*pincer, good=[man("a", 13, 10), man("b", 5, 10)], evil=[man("e", 9, 10)])
    assert seen(game, "b charge e", "a move 10.2 10", "a end") == {"trapping"}


def test_an_enemy_that_can_slide_along_the_wall_or_lies_prone_is_not_trapped_by_the_charge():
    game = position(wall(x=9.9, height=3), good=[man("a", 5, 10)], evil=[man("e", 9, 10)])
    assert "trapping" not in seen(game, "a charge e")
    game = position(good=[man("a", 5, 10)], evil=[man("e", 9, 10, prone=True)])
    assert "trapping" not in seen(game, "a charge e")


@pytest.mark.parametrize(
    ("x", "height", "defends"), [(6.9, 1, True), (5.5, 1, False), (6.9, 0.5, False)]
)
def test_a_wall_is_defended_only_from_close_by_and_if_it_is_more_than_a_step(x, height, defends):
    game = position(wall(x=7.5, height=height), good=[man("a", 4, 10)], evil=[man("e", 11, 10)])
    assert seen(game, f"a move {x} 10", "a end") == ({"defending a wall"} if defends else set())


def test_taking_high_ground_by_a_ladder_is_no_risk():
    game = position(PLATFORM, good=[man("a", 8, 10)])
    assert seen(game, "a climb 12 10", "a end") == {"taking high ground"}


def test_a_low_step_and_the_way_out_of_a_pit_are_not_high_ground():
    step = position(wall(x=7, height=0.5, thickness=5), good=[man("a", 5, 10)])
    assert seen(step, "a move 11 10") == set()
    pit = {"kind": "pit", "rect": [4, 6, 10, 14], "depth": 2, "ladders": [[10, 10]]}
    assert seen(position(pit, good=[man("a", 8, 10)]), "a climb 12 10", "a end") == set()


@pytest.mark.parametrize("die", [1, 5, 6])
def test_a_leap_beside_a_bridge_is_a_risky_crossing_whatever_the_die(die):
    game = position(CHASM, BRIDGE, good=[man("a", 5, 10)])
    assert seen(game, "a leap 12 10", die=die) == {"risky crossing"}


def test_it_is_not_a_risk_by_choice_with_no_bridge_or_for_one_who_cannot_fail():
    assert seen(position(CHASM, good=[man("a", 5, 10)]), "a leap 12 10") == set()
    goblin = position(CHASM, BRIDGE, good=[man("a", 5, 10, "goblin")])
    assert seen(goblin, "a leap 12 10") == set()


@pytest.mark.parametrize("ladders", [[], [[10, 7]]])
def test_a_climb_that_is_left_hanging_is_judged_by_the_ways_to_the_top(ladders):
    game = position(PLATFORM | {"climbable": True, "ladders": ladders}, good=[man("a", 5, 12)])
    assert seen(game, "a climb 12 12") == ({"risky crossing"} if ladders else set())


@pytest.mark.parametrize("length", [24, 18])
def test_a_swim_is_judged_by_the_ways_to_the_far_bank(length):
    river = {"kind": "water", "deep": True, "rect": [7, 0, 16, length]}
    game = position(river, good=[man("a", 5, 10)])
    assert seen(game, "a swim 20 10") == ({"risky crossing"} if length < 24 else set())


@pytest.mark.parametrize(("height", "hides"), [(1, True), (0.3, False), (3, False)])
def test_lying_down_hides_only_if_standing_would_not(height, hides):
    game = position(wall(x=7.5, height=height), good=[man("a", 6.9, 10)], evil=[man("e", 11, 10)])
    assert seen(game, "a lie", "a end") == ({"hiding prone"} if hides else set())


def test_a_move_is_cut_into_choices_at_its_test():
    game = position(wall(x=7.5, height=1), good=[man("a", 5, 10)], evil=[man("e", 10.1, 10)])
    for order in ("a move 6 10", "a jump 20 10", "a charge e", "pass"):
        game.play(order, dice=[6])
    verbs = [[played.order.verb for played in choice.plays] for choice in choices_in(game, "good")]
    assert verbs == [["move", "jump"], ["charge"], ["end"]]


@pytest.mark.parametrize("profile", ["man", "goblin", "ranger"])
def test_a_choice_is_judged_on_a_test_that_is_merely_passed(profile):
    game = position(wall(x=7.5, height=1), good=[man("a", 5, 10, profile)])
    game.play("a jump 20 10", dice=[6])
    assert next(choices_in(game, "good")).test.result == "passed"
