import io
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence
from tables import man, position

from sbg_env import Game, load_scenario, scripted
from sbg_env._render.animation import animate
from sbg_env._render.snapshots import Snapshot
from sbg_env._render.story import read_story
from sbg_env._runtime.match import play_game
from sbg_env._scenario import library

EVERYTHING = Path(__file__).parent / "everything.yaml"


def played(source, agent, seed):
    return play_game(load_scenario(source, seed), scripted(agent), scripted(agent), seed)


@pytest.mark.parametrize("agent", ["random", "pathfinder"])
@pytest.mark.parametrize("source", [*library.tasks(), *library.scenarios(), EVERYTHING])
def test_the_events_alone_give_every_position_of_the_game(source, agent):
    record = played(source, agent, seed=1).record()
    beats = read_story(record).beats
    starts = [number for number, beat in enumerate(beats) if beat.order]
    game = Game(record["position"], seed=0)
    for step, following in zip(record["orders"], [*starts[1:], len(beats)], strict=True):
        game.play(step["order"], step["dice"])
        shown = replace(beats[following - 1].snapshot, trail=())
        assert shown == replace(Snapshot.of(game), phase="move")


@pytest.mark.parametrize("seed", range(5))
def test_markers_are_shown_as_held_by_the_side_that_scores_them(seed):
    setting, beats = read_story(played("skirmish", "pathfinder", seed).record())
    for beat in beats:
        if beat.kind == "reckoning":
            holders = [side for _, side in beat.snapshot.holders(setting)]
            scorers = [
                e.side for e in beat.events if e.kind == "score" for _ in range(int(e.amount))
            ]
            assert sorted(filter(None, holders)) == sorted(scorers)


@pytest.fixture
def record():
    game = position(good=[man("a", 5, 5)])
    game.play("a move 8 5")
    return game.record()


def test_a_record_outlives_a_corrected_rule(record):
    record["orders"][0]["events"][0]["path"][-1] = [20, 5, 0]
    with pytest.raises(ValueError, match="differs"):
        Game.replay(record)
    assert read_story(record).end.figures["a"].at == (20, 5)


def test_a_kind_of_event_from_a_later_release_is_passed_over(record):
    record["orders"][0]["events"].append({"kind": "sings", "model": "a"})
    assert read_story(record).end.figures["a"].at == (8, 5)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"model": "nobody"}, "no model called 'nobody'"),
        ({"other": ["a"]}, "no model called"),
        ({"side": "neutral"}, "no side called 'neutral'"),
        ({"kind": 7}, "not a kind"),
        ({"dice": [7]}, "not dice"),
        ({"amount": float("inf")}, "not an amount"),
        ({"path": [[float("nan"), 0, 0]]}, "not on the board"),
        ({"path": [[1, 2]]}, "values"),
    ],
)
def test_a_damaged_record_is_refused_with_the_place_and_the_cause(record, damage, cause):
    record["orders"][0]["events"][0] |= damage
    with pytest.raises(ValueError, match=f"order 1 of the record is damaged: .*{cause}"):
        read_story(record)


def test_an_animation_moves_loops_and_is_small():
    content = animate(read_story(played("skirmish", "pathfinder", 0).record()))
    gif = Image.open(io.BytesIO(content))
    frames = [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(gif)]
    assert gif.info["loop"] == 0
    assert len(frames) > 30
    assert not np.array_equal(frames[0], frames[-1])
    assert tuple(frames[-1][0, 0]) == (255, 255, 255)
    assert len(content) < 1_000_000


def test_a_record_with_no_orders_gives_a_still():
    assert Image.open(io.BytesIO(animate(read_story(position().record())))).n_frames == 1


def test_each_fight_is_a_step_with_every_fighter_and_its_own_dice():
    good = [man("a", 5, 5), man("b", 9, 5), man("c", 5, 15)]
    game = position(good=good, evil=[man("e", 7, 5), man("f", 7, 15)], spares=False)
    for order in ("a charge e", "b charge e"):
        game.play(order)
    game.play("c charge f", [2, 5, 3, 1, 4, 1, 6, 5])
    first, second = (beat for beat in read_story(game.record()).beats if beat.kind == "fight")
    assert first.lines[:3] == (
        "Good, at Fight 3: a rolls 2; b rolls 5.",
        "Evil, at Fight 3: e rolls 3.",
        "Good wins the duel.",
    )
    assert "a fails to wound e (rolled 1). It needed 5+." in first.lines
    assert (first.snapshot.engaged, second.snapshot.engaged) == ({"c", "f"}, set())


def test_a_banners_die_is_told_as_its_own_sides():
    good = [man("a", 5, 5), man("bearer", 5, 7, wargear=["banner"], move_left=0)]
    game = position(good=good, evil=[man("e", 7, 5)], spares=False, rules=2018, to_move="good")
    game.play("a charge e", [1, 3, 6])
    (fight,) = (beat for beat in read_story(game.record()).beats if beat.kind == "fight")
    assert fight.lines[2] == "Good's banner re-rolls its lowest die, for a 6."


def test_a_failed_drill_is_no_draw():
    game = Game("hobbit_at_the_ladder", seed=0)
    while not game.over:
        game.play("pass")
    assert "failure, since nothing was scored in time" in read_story(game.record()).told()


def test_a_charge_up_a_ladder_leaves_the_model_on_the_face():
    tower = {"kind": "obstacle", "rect": [10, 8, 16, 14], "height": 3, "ladders": [[10, 11]]}
    sides = {"good": [man("a", 9.5, 11, z=2), man("b", 3, 3)], "evil": [man("e", 10.6, 11)]}
    game = position(tower, **sides, spares=False)
    game.play("a charge e")
    assert game.model("a").on_face
    assert read_story(game.record()).end.figures["a"].on_face
