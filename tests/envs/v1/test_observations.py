"""What `-v1` shows: facts about the table, and nothing about routes."""

import numpy as np
import pytest
from playing import TASKS_V1, any_legal, assert_same, make, play_out, started
from tables import man, scenario, wall

from sbg_env import load_scenario
from sbg_env._encoding.v1 import actions as a
from sbg_env._scenario.scenario import HARD_LEVELS

ALONE = [man("a", 5, 10)]
GOAL = {"kind": "hold", "markers": [[17, 10]]}


def strip(x, south, north, **keys):
    return {"rect": [x, south, x + 2, north]} | keys


def flat(*terrain, good=ALONE, **keys):
    env, seen = started(scenario(*terrain, good=good, goal=GOAL, **keys))
    return dict(zip(env.fields, seen.tolist(), strict=True))


def place(seen, name):
    """On the board, from an offset in the Moves of a man at (5, 10)."""
    return pytest.approx((5 + 6 * seen[f"{name}.dx"], 10 + 6 * seen[f"{name}.dy"]), abs=0.01)


def columns(env, seen, table):
    return dict(zip(env.fields[table], seen[table].T, strict=True))


@pytest.mark.parametrize(
    "kind",
    [
        {"kind": "obstacle", "height": 3},
        {"kind": "pit", "depth": 3},
        {"kind": "water", "deep": True},
        {"kind": "difficult"},
    ],
    ids=["gate", "bridge", "ford", "path"],
)
def test_the_way_through_a_barrier_is_shown_as_a_point(kind):
    seen = flat(strip(9, -1, 13, **kind), strip(9, 15, 25, **kind))
    assert place(seen, "openings[0]") == (10, 14)
    assert (seen["openings[0].present"], seen["openings[1].present"]) == (1, 0)


def test_an_opening_or_a_ladder_that_the_model_cannot_use_is_left_out():
    gate = [strip(9, *ends, kind="obstacle", height=3) for ends in ((-1, 13), (14.2, 25))]
    tower = wall(19, 3, 4, ladders=[[19, 5]])
    afoot, mounted = (flat(*gate, tower, good=[man("a", 5, 10, p)]) for p in ("man", "horseman"))
    assert place(afoot, "ladders[0]") == (19, 5)
    assert (afoot["openings[0].present"], afoot["ladders[0].dz"]) == (1, 1)
    assert (mounted["openings[0].present"], mounted["ladders[0].present"]) == (0, 0)


@pytest.mark.parametrize(("height", "crossable"), [(1, 1), (3, 0)])
def test_the_line_to_a_marker_says_what_stops_it(height, crossable):
    seen = flat(wall(8.5, height))
    assert seen["markers[0].clear"] == pytest.approx(3 / 6)
    assert seen["markers[0].rise"] == pytest.approx(height / 3)
    assert (seen["markers[0].crossable"], seen["markers[0].barred"]) == (crossable, 1 - crossable)


def test_rough_ground_is_rough_only_for_those_that_it_slows():
    wood = {"kind": "difficult", "type": "wood", "rect": [8, 2, 11, 20]}
    assert flat(wood)["markers[0].rough"] == pytest.approx(4 / 6, abs=0.01)
    assert flat(wood, good=[man("a", 5, 10, "elf")])["markers[0].rough"] == 0


def test_nothing_shown_depends_on_whether_there_is_a_route():
    """Two tables differ only in a gap too far off to be among the nearest landmarks."""
    posts = [{"kind": "impassable", "rect": [2, 8, 3, 9]}]
    gates = [strip(7, *ends, kind="impassable") for ends in ((5, 8), (9.5, 11), (12.5, 15))]
    sealed, leaky = (
        flat(*posts, *gates, strip(13, -1, top, kind="impassable")) for top in (25, 22)
    )
    assert sealed == leaky


@pytest.mark.parametrize("kind", ["flat", "previews", "planes"])
def test_both_seats_see_a_mirrored_position_alike(kind):
    walls = [wall(0, 1) | {"rect": rect} for rect in ([3, 7.1, 8, 7.6], [16, 16.4, 21, 16.9])]
    seen = []
    for side in ("good", "evil"):
        table = scenario(
            *walls[:: 1 if side == "good" else -1],
            good=[man("a", 5.1, 4.1)],
            evil=[man("e", 18.9, 19.9)],
            spares=False,
            priority=side,
            goal={"kind": "hold", "markers": [[12, 12]]},
        )
        seen.append(started(table, side=side, observation=kind)[1])
    if kind == "previews":  # A polygon's corners may start from another one.
        seen = [np.hstack([t[name].ravel() for name in t if name != "terrain"]) for t in seen]
    np.testing.assert_allclose(*seen, atol=1e-5)


def test_entities_has_every_model_of_the_largest_battle():
    env = make("domination-v1", observation="entities", side="evil")
    models = columns(env, env.reset(seed=0)[0], "models")
    assert models["present"].tolist() == [1] * 60 + [0] * 4
    assert models["enemy"][:60].tolist() == [0] * 30 + [1] * 30
    active = env.game.model(env.order_of(a.END).model)
    for row, model in enumerate(sorted(env.game.models, key=lambda m: m.side != "evil")):
        assert active.x - 6 * models["dx"][row] == pytest.approx(model.x, abs=1e-3)


@pytest.mark.parametrize("task", TASKS_V1)
def test_the_tables_have_room_for_all_of_a_built_in_task(task):
    space = make(task, observation="entities").observation_space
    assert space == make("skirmish-v1", observation="entities").observation_space
    for level in [*range(5), *HARD_LEVELS[:5]]:
        assert len(load_scenario(task, level)._layout.patches) <= space["terrain"].shape[0]


def test_a_larger_army_gets_more_rows_and_does_not_fit_a_smaller_env():
    areas = {"good": [0, 0, 48, 8], "evil": [0, 40, 48, 48]}
    horde = [{"profile": "orc", "count": 40}]
    sides = {side: {"deploy": {"rect": area}, "models": horde} for side, area in areas.items()}
    table = {"name": "Horde", "board": [48, 48], "sides": sides}
    assert started(table, observation="entities")[1]["models"][:, 0].sum() == 80
    with pytest.raises(ValueError, match="'Horde' needs 80 rows of models, not 64"):
        make("skirmish-v1", observation="entities").set_task(scenario=table)


@pytest.mark.parametrize("task", ["course-v1", "ruins-v1", "reconnoitre-v1"])
def test_an_actions_row_says_what_its_order_would_do(task):
    env, rng = make(task, observation="previews"), np.random.default_rng(1)
    seen, info = env.reset(seed=1)
    for step in range(60):
        rows, game = columns(env, seen, "actions"), env.game
        assert (rows["distinct"] <= info["action_mask"]).all()
        for action in np.flatnonzero(info["action_mask"])[step % 8 :: 8]:
            order = env.order_of(action)
            model = game.model(order.model)
            assert rows["charges"][action] == (order.verb == "charge")
            assert rows["crosses"][action] == (order.verb in ("jump", "leap", "climb", "swim"))
            if order.verb == "move":
                end = game.copy().play(order)[0].path[-1]
                stride = max(6 * active_move(env, seen), 4)
                facing = 1 if model.side == "good" else -1
                assert model.x + facing * stride * rows["dx"][action] == pytest.approx(
                    end[0], abs=1e-3
                )
                assert model.y + facing * stride * rows["dy"][action] == pytest.approx(
                    end[1], abs=1e-3
                )
        seen, _, ended, _, info = env.step(any_legal(rows["distinct"], rng))
        if ended:
            seen, info = env.reset()


def active_move(env, seen):
    models = columns(env, seen, "models")
    return models["move"] @ models["active"]


def test_a_jumps_row_has_its_odds():
    env, seen = started(scenario(wall(7, 1), good=ALONE), observation="previews")
    assert columns(env, seen, "actions")["chance"][[a.WALK + 4, a.BOLD + 4]] == pytest.approx(
        [1, 5 / 6]
    )


def test_the_planes_show_the_table_from_above():
    table = scenario(
        wall(8, 1.2, 2),
        {"kind": "difficult", "circle": [15, 5, 2]},
        {"kind": "impassable", "rect": [20, 2, 22, 4]},
        good=ALONE,
        evil=[man("e", 18, 18)],
        goal=GOAL,
    )
    env, seen = started(table, observation="planes")

    def at(plane, x, y):
        return seen[env.fields.index(plane), int(48 - 2 * y), int(2 * x)]

    assert (seen.shape, seen.dtype) == ((9, 48, 48), np.uint8)
    assert (at("level", 9, 10), at("level", 12, 10)) == (176, 128)
    for plane, point in {
        "rough": (15, 5),
        "barred": (21, 3),
        "goals": (17, 10),
        "active": (5, 10),
        "friends": (1, 23),
        "enemies": (18, 18),
    }.items():
        assert (at(plane, *point), at(plane, 12, 22)) == (255, 0), plane


@pytest.mark.parametrize("task", ["skirmish-v1", "reconnoitre-v1"])
def test_the_game_does_not_depend_on_the_observation(task):
    games = [play_out(make(task, observation=kind), 2) for kind in ("flat", "previews", "planes")]
    for other in games[1:]:
        assert_same([step[1:] for step in games[0]], [step[1:] for step in other])


def test_previews_are_the_entities_and_one_more_table():
    games = [play_out(make("patrol-v1", observation=kind), 2) for kind in ("entities", "previews")]
    for (entities, *_), (previews, *_) in zip(*games, strict=True):
        assert previews.pop("actions").any()
        assert_same(entities, previews)
