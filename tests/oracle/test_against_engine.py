"""The engine and the oracle must agree on every order, for every die.

For a long run: `SBG_ORACLE_TABLES=2000 pytest -s tests/oracle`.
"""

import math
import os
import random
from collections import Counter
from dataclasses import asdict, replace

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from tables import PROFILES

from oracle import charging, circling, crossing, walking
from oracle.layouts import SIZE, random_scenario, seeds
from oracle.measure import Illegal, KnifeEdge, Ray
from oracle.table import Figure, Table
from sbg_env import Game, IllegalOrder, Order

TABLES = int(os.environ.get("SBG_ORACLE_TABLES", "50"))
TESTS = {"jump": crossing.jump, "leap": crossing.leap, "climb": crossing.climb}


def figures(game, table):
    entries = {m["name"]: m for side in game.position()["sides"].values() for m in side["models"]}
    found = {}
    for view in game.models:
        profile, deeds = PROFILES[view.profile], entries[view.name].get("this_turn", {})
        if view.status == "table":
            found[view.name] = Figure(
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
    for name, entry in entries.items():
        for target in entry.get("engaged", ()):
            charger = found[name] = replace(found[name], in_contact=True)
            if not charging.parted(table, charger, charger.xy, found[target]):
                found[target] = replace(found[target], in_contact=True)
    return found


def random_charge(rng, me, others):
    enemies = [other for other in others if other.side != me.side]
    enemies.sort(key=lambda enemy: math.dist(enemy.xy, me.xy) + rng.uniform(0, 3))
    names, style = tuple(enemy.name for enemy in enemies), rng.random()
    if style < 0.25:
        return Order(me.name, "charge", tuple(rng.gauss(v, 1) for v in enemies[0].xy), names[:1])
    return Order(me.name, "charge", None, names[: 2 if style < 0.45 else 1])


def random_order(rng, table, me, others):
    """Mostly aimed at something near, with the verb that might suit it."""
    if rng.random() < 0.25 and any(other.side != me.side for other in others):
        return random_charge(rng, me, others)
    marks = [(other.centre, "jump" if other.prone else "move") for other in others]
    marks += [(ladder, "climb") for ladder in table.ladders] * 3
    for face in table.steep(me):
        verbs = ["leap"] if face.is_above(me.xy) else ["jump"] * (face.rise <= me.height)
        verbs += ["climb"] * (face.rise > me.height)
        marks += [(face.line.interpolate(rng.random(), normalized=True), verb) for verb in verbs]
    mark, verb = min(marks, key=lambda mark: mark[0].distance(me.centre) + rng.uniform(0, 4))
    point, style = (rng.gauss(mark.x, 0.2), rng.gauss(mark.y, 0.2)), rng.random()
    if style < 0.08 and table.faces:  # Along the nearest face, which it may be touching.
        along = Ray.toward(*min(table.faces, key=lambda f: f.line.distance(me.centre)).line.coords)
        point = Ray(*me.xy, along.dx, along.dy).at(rng.uniform(-6, 6))
    elif style < 0.16:
        point = rng.uniform(-2, SIZE + 2), rng.uniform(-2, SIZE + 2)
    if style < 0.35:
        verb = rng.choice(["move"] * 5 + list(TESTS))
        point = Ray.toward(me.xy, point).at(rng.uniform(0, 8))
    return Order(me.name, "climb" if me.on_face and rng.random() < 0.8 else verb, point)


def oracle_results(table, me, others, order):
    if me.on_face and order.verb not in ("climb", "charge"):
        raise Illegal("on a face")
    if order.verb == "move":
        return [walking.move(table, me, others, order.point)]
    if me.prone:
        raise Illegal("prone")
    if order.verb in TESTS:
        return TESTS[order.verb](table, me, others, order.point)
    targets = [other for name in order.targets for other in others if other.name == name]
    if len(targets) == 1 and order.point is None:
        return [charging.charge(table, me, others, *targets)]
    points = [order.point] if order.point else circling.touching_both(me, *targets)
    return [circling.charge_round(table, me, others, targets, points)]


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
    """Each model tries some orders, plays one, and tries more from wherever that leaves it."""
    rng = random.Random(seed)
    scenario = random_scenario(rng)
    table, game = Table(scenario), Game(scenario, seed=0)
    for side, climbers_only in (("good", False), ("evil", False), ("good", True), ("evil", True)):
        for model in scenario["sides"][side]["models"]:
            for _ in range(3):
                view = game.model(model["name"])
                if view.status != "table" or not view.move_left or climbers_only > view.on_face:
                    break
                others = figures(game, table)
                me, legal = others.pop(view.name), []
                for _ in range(7):
                    order = random_order(rng, table, me, list(others.values()))
                    verdict = compare(game, table, me, list(others.values()), order)
                    tally[kind_of(order, me), verdict] += 1
                    legal += [order] * (verdict == "legal")
                if legal:
                    game.play(rng.choice(legal), dice=[rng.choice([1, 3, 6, 6, 6, 6])])
        game.play("pass", dice=[6, 1])
        if game.over:
            return


def kind_of(order, me):
    if order.verb == "charge":
        return "charge round" if order.point else "charge two" if order.targets[1:] else "charge"
    return "climb on" if order.verb == "climb" and me.on_face else order.verb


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
    for kind in ("move", "charge", "charge round", *TESTS):
        assert min(tally[kind, "legal"], tally[kind, "illegal"]) >= TABLES / 3, kind
    for kind in ("charge two", "climb on"):
        assert tally[kind, "legal"] >= TABLES / 20, kind
    skipped = sum(count for (_, verdict), count in tally.items() if verdict == "knife edge")
    assert skipped < 0.02 * tally.total()
