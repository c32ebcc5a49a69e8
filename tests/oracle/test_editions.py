"""The engine and the oracle must agree on L1, L8, Q2 and Q3, under both editions.

For a long run: `SBG_ORACLE_TABLES=2000 pytest -s tests/oracle/test_editions.py`.
"""

import json
import math
import os
import random
from collections import Counter
from dataclasses import replace

import pytest
from tables import PROFILES

from oracle import shooting
from oracle.backing import Retreat
from oracle.charging import parted
from oracle.exact_charging import LENIENT, STRICT, Charge, nearly_legal, overlaps
from oracle.layouts import OUTLINES
from oracle.measure import KnifeEdge, Ray
from oracle.table import Figure, Table
from sbg_env import Game, IllegalOrder

TABLES = int(os.environ.get("SBG_ORACLE_TABLES", "50"))
SIZE = 24
CLOSE = 1e-4  # Inches, or radians.
OTHER = {"good": "evil", "evil": "good"}

# Every die is a 6, so Fight decides each duel, nobody drowns, and 20 Wounds outlast the turn.
SIXES = [6] * 100
ON_FOOT = ["man"] * 4 + ["hobbit", "giant", "elf"]
BODIES = [*ON_FOOT, "horseman"]
TOUGH = {body: PROFILES[body] | {"wounds": 20} for body in BODIES}
TOUGH |= {f"{body}_master": TOUGH[body] | {"fight": 6} for body in ON_FOOT}

WALLS = [{"kind": "obstacle", "height": h} for h in (0.3, 0.7, 0.9, 1, 1.2, 2)]
PITS = [{"kind": "pit", "depth": d} for d in (0.4, 1, 2, 3.5)]
ROCKS = [{"kind": "impassable"}, {"kind": "impassable", "height": 0.8}]
WOOD, DEEP = {"kind": "difficult", "type": "wood"}, {"kind": "water", "deep": True}
SLOW = [WOOD, {"kind": "difficult", "type": "rock"}, {"kind": "water"}]


def toward(xy, angle, distance):
    return Ray(*xy, math.cos(angle), math.sin(angle)).at(distance)


class Scene:
    """A table in the making, set out along an axis from `origin`: first terrain, then models."""

    def __init__(self, seed):
        self.rng, self.rules = random.Random(seed), (2018, 2024)[seed % 2]
        self.origin, self.angle = (SIZE / 2, SIZE / 2), self.rng.uniform(0, math.tau)
        self.terrain, self.figures, self.entries, self.table = [], [], {}, None

    def at(self, ahead, left):
        return toward(toward(self.origin, self.angle, ahead), self.angle + math.pi / 2, left)

    def piece(self, data, ahead, left, length, width, twist=None):
        """Given a twist it is a block; otherwise it has any outline and angle."""
        rng, centre, outline = self.rng, self.at(ahead, left), "block"
        if twist is None:
            if data["kind"] in ("difficult", "impassable") and rng.random() < 0.3:
                self.terrain.append(data | {"circle": [*centre, width / 2]})
                return
            twist, outline = rng.uniform(0, math.tau), rng.choice(["block", *OUTLINES])
        angle = self.angle + twist
        corners = [
            toward(
                toward(centre, angle, (u - 0.5) * length), angle + math.pi / 2, (v - 0.5) * width
            )
            for u, v in OUTLINES[outline]
        ]
        self.terrain.append(data | {"polygon": [list(corner) for corner in corners]})

    def place(self, side, body, xy, wet=False, **keys):
        """Returns the figure, or None where there is no room for it."""
        table = self.table = self.table or Table({"board": [SIZE, SIZE], "terrain": self.terrain})
        name, profile, z = f"{side[0]}{len(self.figures)}", TOUGH[body], table.sure_level(xy)
        cavalry, radius = profile.get("cavalry", False), profile["base"] / 2
        keys["prone"] = keys.get("prone", False) and not cavalry
        figure = Figure(
            *(name, side, xy, z, radius, profile["height"], profile["move"], (*xy, z)),
            prone=keys["prone"],
            cavalry=cavalry,
            special=tuple(profile.get("special", ())),
        )
        swimming = overlaps(figure.centre, table.wet(table.deep), radius)
        if (swimming and not wet) or not table.fits(figure, xy, self.figures):
            return None
        self.figures.append(figure)
        self.entries[name] = {"name": name, "profile": body, "at": list(xy)} | keys
        return figure

    def beside(self, other, turn, gap, side, body, **keys):
        apart = other.radius + TOUGH[body]["base"] / 2 + gap
        return self.place(side, body, toward(other.xy, self.angle + turn, apart), **keys)

    def engage(self, one, other):
        """Only in true contact, so that there is no barrier."""
        table = self.table
        if not other or parted(table, one, one.xy, other) or parted(table, other, other.xy, one):
            return False
        self.entries[other.name]["engaged"] = [one.name]
        pair = one.name, other.name
        self.figures = [replace(f, engaged=True) if f.name in pair else f for f in self.figures]
        return True

    def in_order(self):
        return {f.name: f for side in OTHER for f in self.figures if f.side == side}

    def scenario(self):
        sides = {}
        for side in OTHER:  # A reserve that is never called keeps the turn open.
            spare = {"name": f"{side}_spare", "profile": "man"}
            models = [self.entries[f.name] for f in self.figures if f.side == side]
            sides[side] = {"models": [*models, spare | {"arrives": {"turn": 1, "edge": "west"}}]}
        data = {"format": 1, "name": "crowded", "board": [SIZE, SIZE], "rules": self.rules}
        data |= {"turns": 4, "priority": "good", "profiles": TOUGH, "terrain": self.terrain}
        return data | {"sides": sides}

    def play_out(self):
        game = Game(self.scenario(), seed=0)
        return game, [*game.play("pass", dice=SIXES), *game.play("pass", dice=SIXES)]


def run(count, set_out, compare, kinds):
    """`set_out` gives something false for a table that has no room for the models that matter."""
    tally, seed = Counter(), 0
    while tally["tables"] < count:
        scene, cast, seed = Scene(seed), None, seed + 1
        try:
            if cast := set_out(scene):
                tally["tables"] += 1
                tally.update(compare(scene, cast))
        except KnifeEdge:
            tally["knife edge"] += bool(cast)
        except Exception as error:
            error.add_note(f"Seed {seed - 1}: {json.dumps(scene.scenario())}")
            raise
    print("\n", dict(sorted(tally.items())))
    missing = [kind for kind in kinds if not tally[kind]]
    assert not missing, f"these never came up: {missing}"
    assert tally["knife edge"] < 0.05 * (tally["archers"] or count)


def check_turn(turn, best, fault):
    """The engine may beat the oracle, which can step over a narrow arc, but only legally."""
    assert nearly_legal(fault, turn), f"{turn} round is illegal: {fault(turn, LENIENT)}; not {best}"
    if not best or abs(turn) < abs(best[0]) - 0.01:
        return ["a narrow arc"]
    assert abs(turn) <= abs(best[0]) + CLOSE, f"{turn} round, but {best} is legal"
    if len(best) == 2:
        assert turn > -CLOSE, "a tie goes anticlockwise"
        return ["a tie"]
    return [f"round: {fault(best[0] * (1 - 1e-5), STRICT)}" if best[0] else "straight"]


def set_out_charge(scene):
    """The target is at the origin, and things crowd the edges of the charger's way to it."""
    rng, body = scene.rng, scene.rng.choice(BODIES)
    style = rng.choice(["clutter"] * 6 + ["guard", "slow"] * 3 + ["hiding", "tie"])
    radius, target = TOUGH[body]["base"] / 2, rng.choice(BODIES)
    apart, prone = radius + rng.uniform(1, 3.8), rng.random() < 0.25
    if style == "tie":
        target, apart = "giant", rng.uniform(4.5, 6)
    if style == "hiding":  # A wall that it can walk over, but perhaps not see over from the ground.
        target, prone, apart = "hobbit", True, radius + rng.uniform(1.5, 2.5)
        wall = {"kind": "obstacle", "height": 0.45 * TOUGH[body]["height"]}
        scene.piece(wall, rng.uniform(0.7, apart), 0, 0.2, 4, 0)

    def flank(extent):
        out = radius + extent + rng.uniform(-0.45, 0.15)
        return rng.uniform(0.3, apart - 0.3), rng.choice([-1, 1]) * out

    if rng.random() < 0.08:
        scene.origin, scene.angle = (SIZE / 2, 0.6), rng.uniform(0, 0.3)
    if rng.random() < 0.15:  # One of the two is on a platform, or in a hollow.
        scene.piece(rng.choice(WALLS[:4] + PITS[:2]), rng.choice([0, apart]), 0, 2.4, 3, 0.3)
    for _ in range(rng.randint(1, 3) if style == "clutter" else rng.randint(0, 1)):
        size = rng.uniform(0.4, 1.6)
        scene.piece(rng.choice([*WALLS, *PITS, *ROCKS * 2, DEEP]), *flank(size / 2), size, size)
    if style == "slow":
        scene.piece(rng.choice(SLOW), *flank(0.9), rng.uniform(1, 3), 1.4)
    if style == "guard":  # An enemy whose zone reaches over the way, but for a thin screen.
        ahead, sign = rng.uniform(1, apart), rng.choice([-1, 1])
        out, screen = radius + rng.uniform(0.1, 0.5), rng.choice(WALLS[1:] + ROCKS)
        scene.piece(screen, ahead + rng.gauss(0, 0.4), sign * out, rng.uniform(0.6, 3), 0.1, 0)
        guard = scene.at(ahead, sign * (out + 0.55 + rng.choice([0, 0.05, 0.15, 0.2])))

    enemy = scene.place("evil", target, scene.origin, prone=prone)
    me = scene.place("good", body, scene.at(apart, 0), prone=style == "hiding")
    if not (me and enemy):
        return None
    if style == "tie":
        scene.beside(enemy, 0, rng.uniform(0, 0.2), "good", "man")
    if style == "guard":
        scene.place("evil", rng.choice(["man", "man", "hobbit"]), guard)
    for _ in range(rng.randint(0, 3) if style == "clutter" else rng.randint(0, 1)):
        side, other, prone = rng.choice(list(OTHER)), rng.choice(BODIES), rng.random() < 0.2
        extent = TOUGH[other]["base"] / 2 + (side == "evil" and not prone)
        if rng.random() < 0.6:
            scene.place(side, other, scene.at(*flank(extent)), prone=prone)
        else:  # Exactly on a limit, or just inside a zone.
            turn, gap = rng.choice([-1, 1]) * rng.uniform(1, 2), rng.choice([0, 0.01, 0.5, 1])
            scene.beside(rng.choice([me, enemy]), turn, gap, side, other, prone=prone)
    if style == "slow":  # Not quite enough Move for the nearest point.
        charge = Charge(scene.table, me, [], enemy, scene.rules)
        if ray := charge.leg(0):
            left = max(ray.length + 0.05, charge.cost(ray, STRICT) - rng.uniform(0.01, 0.3))
            me = replace(me, move_left=min(me.move_left, left))
            scene.entries[me.name]["move_left"] = me.move_left
    return me, enemy


def compare_charge(scene, cast):
    (me, enemy), game = cast, Game(scene.scenario(), seed=0)
    others, began_prone = [f for f in scene.figures if f.name != me.name], me.prone
    if began_prone:
        game.play(f"{me.name} stand", dice=SIXES)
        me = replace(me, prone=False, move_left=me.move_left / 2)
    charge = Charge(scene.table, me, others, enemy, scene.rules)
    seen = charge.seen(began_prone)
    best = charge.best() if seen else []
    try:
        events = game.play(f"{me.name} charge {enemy.name}", dice=SIXES)
    except IllegalOrder:
        events = []
    if not any(event.kind == "charge" and event.result != "barrier" for event in events):
        assert not best, f"no charge, but {best} round is legal"
        return ["no leg" if seen else "hiding" if charge.seen() else "unseen"]

    view = game.model(me.name)
    turn = charge.turn((view.x, view.y))
    assert seen
    assert view.engaged
    assert (view.x, view.y) == pytest.approx(charge.end(turn), abs=LENIENT)
    kinds = check_turn(turn, best, charge.fault)
    if best and Charge(scene.table, me, others, enemy, "classic").fault(best[0], LENIENT):
        kinds.append(f"sheltered in {scene.rules}")
    return kinds


def test_a_charge_ends_least_far_round():
    kinds = [f"round: {limit}" for limit in ("base", "zone", "face", "piece", "cost")]
    kinds += ["straight", "a tie", "no leg", "hiding", "sheltered in 2018", "sheltered in 2024"]
    run(6 * TABLES, set_out_charge, compare_charge, kinds)


def set_out_fight(scene):
    """A loser is at the origin, and is driven along the axis."""
    rng, body, side = scene.rng, scene.rng.choice(BODIES), scene.rng.choice(list(OTHER))
    radius, style = TOUGH[body]["base"] / 2, rng.choice(["clutter", "ranks", "brink"])
    if rng.random() < 0.1:
        scene.origin = SIZE / 2, radius + rng.uniform(0, 1.5)
    if style == "brink":
        brink, twist = radius + rng.uniform(0.02, 0.3), rng.gauss(0, 0.2)
        if rng.random() < 0.3:
            scene.piece(rng.choice(WALLS[2:]), *toward((0, 0), twist, brink - 3), 6, 7, twist)
        else:
            below, width = rng.choice([*PITS[1:], DEEP, DEEP]), rng.choice([0.6, 1.6, 4, 4, 4])
            brink -= 0.5 * (below is DEEP and rng.random() < 0.3)  # Already in the water.
            scene.piece(below, *toward((0, 0), twist, brink + width / 2), width, 7, twist)
    for _ in range(rng.randint(1, 4) if style == "clutter" else rng.randint(0, 1)):
        size = rng.uniform(0.5, 2)
        centre = toward((0, 0), rng.uniform(-1.5, 1.5), radius + size / 2 + rng.uniform(0.1, 1.6))
        scene.piece(rng.choice([*WALLS, *PITS, *ROCKS * 2, DEEP, DEEP, WOOD]), *centre, size, size)

    def fighter(other, turn, side, body, **keys):
        figure = scene.beside(other, turn, 0, side, body, wet=True, **keys)
        return figure if scene.engage(other, figure) else None

    loser = scene.place(side, body, scene.origin, wet=True, prone=rng.random() < 0.15)
    winner = loser and fighter(loser, math.pi, OTHER[side], f"{rng.choice(ON_FOOT)}_master")
    if not winner:
        return None
    turn, choice = rng.choice([-1, 1]) * rng.uniform(1.1, 1.9), rng.random()
    if choice < 0.15:
        fighter(loser, math.pi + turn, OTHER[side], "man_master")
    elif choice < 0.35:
        fighter(winner, turn * 0.8, side, rng.choice(BODIES))
    if style == "ranks":  # Dead behind, it leaves two ways that tie.
        turn, gap = rng.choice([0, rng.gauss(0, 0.1)]), rng.choice([0, 0, 0.02, rng.random()])
        scene.beside(loser, turn, gap, side, rng.choice(BODIES), prone=rng.random() < 0.1)
    for _ in range(rng.randint(0, 1 if style == "brink" else 4)):
        near = rng.choice([f for f in scene.figures if f.side == side])
        turn, gap = rng.uniform(-1.6, 1.6), rng.choice([0, rng.uniform(0, 1.2), rng.random()])
        whose = rng.choice([side, side, OTHER[side]])
        scene.beside(near, turn, gap, whose, rng.choice(BODIES), wet=True)
    return side


def compare_fight(scene, side):
    """Each loser is judged with the models where the engine has put them so far."""
    (game, events), figures, kinds = scene.play_out(), scene.in_order(), []
    winners = [f for f in figures.values() if f.engaged and f.side != side]
    for name in [f.name for f in figures.values() if f.engaged and f.side == side]:
        own = {
            event.kind: event
            for event in events
            if name == (event.other if event.kind == "make_way" else event.model)
        }
        others = [f for f in figures.values() if f.name != name]
        kinds += compare_retreat(Retreat(scene.table, figures[name], others, winners), own)
        for event in filter(None, map(own.get, ("make_way", "back_away"))):
            xy = tuple(event.path[-1][:2])
            figures[event.model] = replace(
                figures[event.model], xy=xy, z=scene.table.sure_level(xy)
            )
    for name, figure in figures.items():
        view = game.model(name)
        assert (view.x, view.y, view.z) == pytest.approx((*figure.xy, figure.z), abs=LENIENT)
    return kinds


def compare_retreat(retreat, events):
    me, back, way = retreat.me, events.get("back_away"), events.get("make_way")
    end = back and tuple(back.path[-1][:2])
    turn = back and retreat.turn(end)
    an_inch = back and abs(math.dist(me.xy, end) - 1) < LENIENT
    assert ("trapped" in events) == (me.prone or not back), me.name
    kinds = ["prone"] * bool(me.prone and back)

    for step, fault in (("free", retreat.free_fault), ("making way", retreat.yield_fault)):
        best = retreat.best(fault)
        if not best and not (an_inch and nearly_legal(fault, turn)):
            continue
        assert an_inch, f"{me.name} has a way ({step}) at {best}"
        assert not {"swim", "fall"} & set(events), me.name
        kinds += [f"{step}, {kind}" for kind in check_turn(turn, best, fault)]
        if step == "free":
            assert not way, f"{me.name} needs nobody to make way"
        elif friend := retreat.yielder(turn, LENIENT):
            name, xy = (way.model, way.path[-1][:2]) if way else (friend.name, friend.xy)
            assert name == friend.name
            assert tuple(xy) == pytest.approx(retreat.made_way(friend, turn), abs=CLOSE)
        return kinds

    plunge = retreat.plunge()
    assert not way, f"nobody can make way for {me.name}"
    if not plunge:
        assert not {"back_away", "swim", "fall"} & set(events), f"{me.name} is trapped"
        return ["trapped"]
    fall = events["fall"].amount if "fall" in events else 0
    assert end == pytest.approx(plunge.xy, abs=LENIENT), me.name
    assert ("swim" in events) in plunge.swims, me.name
    assert any(fall == pytest.approx(drop) for drop in plunge.falls), (me.name, fall, plunge)
    kinds += ["more than an inch"] * (not an_inch)
    return [*kinds, "a fall" if fall else "a swim" if "swim" in events else "unharmed"]


def test_a_loser_takes_the_first_way_out():
    kinds = [f"free, round: {limit}" for limit in ("base", "face", "piece")]
    kinds += ["free, straight", "free, a tie", "making way, straight", "making way, round: no way"]
    kinds += ["a fall", "a swim", "unharmed", "more than an inch", "trapped", "prone"]
    run(5 * TABLES, set_out_fight, compare_fight, kinds)


def set_out_archers(scene):
    """Two narrow crowds face each other along the axis, and some are out of range."""
    rng, half = scene.rng, scene.rng.choice([4, 6, 8, 10])
    if rng.random() < 0.3:  # A hill, from which to shoot over some heads and not others.
        scene.piece(rng.choice(WALLS), -half, 0, 4, 5, 0)
    for _ in range(rng.randint(2, 6)):
        data = rng.choice([*WALLS, *WALLS[:4], *PITS[:2], *ROCKS, *SLOW, WOOD, WOOD])
        width = rng.choice([rng.uniform(0.2, 0.8), rng.uniform(1.5, 4)])
        scene.piece(data, rng.uniform(-half, half), rng.uniform(-2, 2), rng.uniform(2, 5), width)
    for side, sign in (("good", -1), ("evil", 1)):
        for _ in range(rng.randint(3, 5)):
            body, keys = rng.choice(BODIES), {"prone": rng.random() < 0.15}
            keys["wargear"] = ["dwarf_bow"] * (rng.random() < 0.7)
            friends = [f for f in scene.figures if f.side == side]
            if friends and rng.random() < 0.3:  # A screen that lies down is a worse target.
                keys["prone"] = rng.random() < 0.5
                turn, gap = math.pi * (side == "evil") + rng.gauss(0, 0.2), rng.uniform(0, 1)
                scene.beside(friends[0], turn, gap, side, rng.choice(["giant", "man"]), **keys)
            elif friends and rng.random() < 0.4:
                turn = rng.choice([0, math.pi]) + rng.gauss(0, 0.4)
                gap = rng.choice([0, 0.05, 0.2, rng.uniform(0, 3)])
                scene.beside(rng.choice(friends), turn, gap, side, body, **keys)
            else:
                xy = scene.at(sign * half * rng.uniform(0.6, 1.1), rng.uniform(-1.5, 1.5))
                scene.place(side, body, xy, **keys)
    if len({f.side for f in scene.figures}) < 2:
        return False
    if rng.random() < 0.3:
        one = rng.choice(scene.figures)
        scene.engage(one, scene.beside(one, rng.uniform(0, math.tau), 0, OTHER[one.side], "man"))
    return True


def compare_shots(scene, _):
    (_, events), figures, kinds = scene.play_out(), scene.in_order(), []
    for me in figures.values():
        shot = [e for e in events if e.model == me.name and e.kind in ("shot", "in_the_way")]
        if me.prone or me.engaged or not scene.entries[me.name].get("wargear"):
            assert not shot, f"{me.name} may not shoot"
            continue
        kinds.append("archers")
        try:
            kinds += compare_shot(scene.table, me, [f for f in figures.values() if f != me], shot)
        except KnifeEdge:
            kinds.append("knife edge")
            continue
        strikes = [e.other for e in events if e.model == me.name and e.kind == "strike"]
        assert strikes == [e.other for e in shot[:1]], me.name
    return kinds


def compare_shot(table, me, others, events):
    gaps = {f.name: f.gap(me.xy, me.radius) for f in others if f.side != me.side}
    aim = shooting.aim(table, me, others, reach=18)
    if not aim:
        assert not events, f"{me.name} has no target"
        return ["out of range" if min(gaps.values()) > 18 else "no target"]
    target, met = aim
    counted = [thing for thing in met if thing.counts]
    expected = [("in_the_way", thing.model and thing.model.name, "passed") for thing in counted]
    actual = [(event.kind, event.other, event.result) for event in events]
    assert actual == [("shot", target.name, "passed"), *expected], me.name
    distances = [event.amount for event in events[1:]]
    assert distances == pytest.approx([thing.at for thing in counted], abs=CLOSE), me.name
    kinds = [("a model" if t.model else "cover") + ("" if t.counts else ", waived") for t in met]
    kinds += ["not the nearest"] * (gaps[target.name] > min(gaps.values()))
    return kinds + ["clear"] * (not counted) + ["several"] * (len(counted) > 1)


def test_an_archer_takes_the_clearest_shot():
    kinds = ["clear", "cover", "a model", "several", "cover, waived", "a model, waived"]
    kinds += ["not the nearest", "no target", "out of range"]
    run(2 * TABLES, set_out_archers, compare_shots, kinds)
