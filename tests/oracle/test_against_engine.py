"""The engine and the oracle must agree on every order, for every die.

For a long run: `SBG_ORACLE_TABLES=2000 pytest -s tests/oracle`.
"""

import math
import os
import random
from collections import Counter
from dataclasses import asdict

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from tables import PROFILES

from oracle import charging, crossing, walking
from oracle.layouts import SIZE, random_scenario, seeds
from oracle.measure import Illegal, KnifeEdge, Ray
from oracle.table import Figure, Table
from sbg_env import Game, IllegalOrder, Order

TABLES = int(os.environ.get("SBG_ORACLE_TABLES", "60"))
TESTS = {"jump": crossing.jump, "leap": crossing.leap, "climb": crossing.climb}


def figures(game):
    entries = {m["name"]: m for side in game.position()["sides"].values() for m in side["models"]}
    for view in game.models:
        profile, deeds = PROFILES[view.profile], entries[view.name].get("this_turn", {})
        if view.status == "table":
            yield Figure(
                *(view.name, view.side, (view.x, view.y), view.z),
                *(profile["base"] / 2, profile["height"], view.move_left),
                began=deeds.get("began_at", (view.x, view.y, view.z)),
                crawled=deeds.get("crawled", 0),
                prone=view.prone,
                engaged=view.engaged,
                on_face=view.on_face,
                grip=entries[view.name].get("grip"),
                cavalry=profile.get("cavalry", False),
                special=tuple(profile.get("special", ())),
            )


def random_order(rng, table, me, others):
    verb = rng.choice(["move", "move", "jump", "jump", "leap", "leap", "climb", "charge", "charge"])
    if verb == "charge":
        enemies = [other for other in others if other.side != me.side]
        enemies.sort(key=lambda enemy: math.dist(enemy.xy, me.xy) + rng.uniform(0, 3))
        return Order(me.name, verb, None, tuple(e.name for e in enemies[: rng.choice([1, 1, 1, 2])]))
    marks = [f.line.interpolate(rng.random(), normalized=True) for f in table.steep(me)]
    marks += table.ladders * 3 * (verb == "climb")
    marks += [other.centre for other in others if other.prone or verb == "move"]
    if marks and rng.random() < 0.85:
        mark = min(marks, key=lambda mark: mark.distance(me.centre) + rng.uniform(0, 3))
        point = mark.x + rng.gauss(0, 0.2), mark.y + rng.gauss(0, 0.2)
        if verb == "move" and rng.random() < 0.7:
            point = Ray.toward(me.xy, point).at(rng.uniform(0, 8))
    elif table.faces and rng.random() < 0.5:
        # Along the nearest face, which it may be touching.
        face = min(table.faces, key=lambda face: face.line.distance(me.centre))
        along = Ray.toward(*face.line.coords)
        point = Ray(*me.xy, along.dx, along.dy).at(rng.uniform(-6, 6))
    else:
        point = rng.uniform(-2, SIZE + 2), rng.uniform(-2, SIZE + 2)
    return Order(me.name, verb, point)


def oracle_results(table, me, others, order):
    if order.verb == "move":
        return [walking.move(table, me, others, order.point)]
    if me.prone:
        raise Illegal("prone")
    if order.verb in TESTS:
        return TESTS[order.verb](table, me, others, order.point)
    targets = [other for name in order.targets for other in others if other.name == name]
    rule = charging.charge if len(targets) == 1 else charging.charge_two
    return [rule(table, me, others, *targets)]


def engine_result(game, order, die):
    game = game.copy()
    events = game.play(order, dice=[die] + [1] * 12)
    view = game.model(order.model)
    hits = sum(event.kind == "hit" for event in events)
    flags = view.prone, view.on_face, view.engaged
    return walking.Result((view.x, view.y), view.z, view.move_left, *flags, hits)


def numbers(result):
    fields = asdict(result)
    fields["x"], fields["y"] = fields.pop("xy")
    return {name: float(value) for name, value in fields.items()}


def compare(game, table, me, others, order):
    """Returns "legal", "illegal" or "knife edge"."""
    try:
        expected = oracle_results(table, me, others, order)
    except KnifeEdge:
        return "knife edge"
    except Illegal as reason:
        try:
            result = engine_result(game, order, 6)
        except IllegalOrder:
            return "illegal"
        raise AssertionError(f"'{order}' is illegal ({reason}), but gave {result}") from None
    for die, result in enumerate(expected, 1):
        actual = numbers(engine_result(game, order, die))
        assert actual == pytest.approx(numbers(result), abs=1e-5), f"'{order}' on a {die}"
    return "legal"


def explore(seed, tally, compare=compare):
    """Each of Good's models tries some orders, plays one, and tries more from where it stops."""
    rng = random.Random(seed)
    scenario = random_scenario(rng)
    table, game = Table(scenario), Game(scenario, seed=0)
    for model in scenario["sides"]["good"]["models"]:
        for _ in range(3):
            others = list(figures(game))
            me = next((figure for figure in others if figure.name == model["name"]), None)
            if me is None or me.move_left == 0 or game.to_move != "good" or game.turn > 1:
                break
            others.remove(me)
            legal = []
            for _ in range(8):
                order = random_order(rng, table, me, others)
                verdict = compare(game, table, me, others, order)
                tally[order.verb, verdict] += 1
                legal += [order] * (verdict == "legal")
            if legal:
                game.play(rng.choice(legal), dice=[rng.choice([1, 3, 6, 6, 6, 6])])


def test_the_engine_agrees_with_the_oracle():
    tally = Counter()

    @settings(
        max_examples=TABLES,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # A smaller seed is no simpler.
        suppress_health_check=list(HealthCheck),
    )
    @given(seeds())
    def agree(seed):
        explore(seed, tally)

    agree()
    print(f"\n{tally.total()} comparisons:", dict(sorted(tally.items())))
    for verb in ("move", "charge", *TESTS):
        assert min(tally[verb, "legal"], tally[verb, "illegal"]) >= TABLES / 2, verb
    skipped = sum(count for (_, verdict), count in tally.items() if verdict == "knife edge")
    assert skipped < 0.02 * tally.total()
