"""Parts E to G: jumps, leaps, climbs and falls. Each gives the result of every die."""

import math
from dataclasses import replace

from shapely import Point, shortest_line

from oracle.charging import defends, sees
from oracle.measure import GAP, Illegal, KnifeEdge, Ray, around, less
from oracle.walking import Result, Walk, check_zones_across


def by_die(me, failure, success):
    """E1, F1 and K6. A mountain dweller's second die is taken to be a 1."""
    results = [failure, *[replace(success, move_left=0)] * 4, success]
    return [*results[1:], success] if "cave_dweller" in me.special else results


def fall(me, xy, z, drop):
    """G1 and G2."""
    hits = 1 + math.floor(drop - me.height + 1e-6) if less(me.height, drop) else 0
    return Result(xy, z, 0, prone=not me.cavalry, hits=hits)


def land(walk, near, far):
    """E2, E3 and E5: the checks that jumps and leaps share."""
    me, ray = walk.me, walk.ray
    if less(me.move_left, walk.cost(far)):
        raise Illegal("cannot pay")
    standing = [walk.base_stop(other, 0) for other in walk.others if not other.prone]
    if less(min([walk.terrain_stop(), *standing]), far):
        raise Illegal("crosses something")
    if not walk.table.may_land(me, ray.at(far), walk.others):
        raise Illegal("no room")
    levels = walk.level(near), walk.level(far)
    check_zones_across(me, walk.enemies, Ray(*ray.at(near), ray.dx, ray.dy), far - near, levels)
    return Result(ray.at(far), levels[1], me.move_left - walk.cost(far))


def levels_under(walk, near, far):
    """Every level that any part of the base passes over, but for the one it sets off from."""
    way = walk.ray.line(near, far)
    passed = [f for f in walk.table.faces if less(f.line.distance(way), walk.me.radius)]
    return [level for face in passed for level in (face.low, face.high)]


def crosses(walk, near, upward):
    """Where the centre crosses the near face, which is before the base comes clear again."""
    _, clear = around(walk.astride, near + 1e-4)
    for t, face, up in walk.crossings:
        if near < t < clear and up == upward and less(walk.me.height / 2, face.rise):
            return t, clear
    raise Illegal("only brushes the face")


def jump(table, me, others, point):
    walk = Walk(table, me, others, point)
    walls = [(t, None) for t, face in walk.test_faces() if not walk.tall(face)]
    bodies = [(walk.base_stop(other, GAP), other) for other in others if other.prone]
    near, body = min([*walls, *bodies, (math.inf, None)], key=lambda met: met[0])
    walk.arrive(near, but=body)
    z = walk.level(near)
    failure = Result(walk.ray.at(near), z, 0)
    if body:
        if not less(walk.ray.line().distance(body.centre), body.radius + me.radius):
            raise Illegal("only brushes the base")
        _, far = around(walk.astride, walk.ray.span(body.centre, me.radius + body.radius + GAP)[1])
        if body.side != me.side:
            failure = stumble(walk, body)
    else:
        _, far = crosses(walk, near, upward=True)
    success = land(walk, near, far)
    if any(less(me.height, abs(level - z)) for level in levels_under(walk, near, far)):
        raise Illegal("uneven ground")
    for enemy in walk.enemies:
        in_zone = enemy.zone_reaches(success.z) and less(enemy.gap(success.xy, me.radius), 1)
        crossed = [face for t, face, _ in walk.crossings if near < t < far]
        if in_zone and any(defends(enemy, face, me, failure.xy) for face in crossed):
            raise Illegal("defended")
    return by_die(me, failure, success)


def stumble(walk, body):
    """E6: a 1 over an enemy is a charge on it."""
    contact = walk.base_stop(body, 0)
    if not sees(walk.table, walk.me, body):
        raise Illegal("unseen")
    walk.arrive(contact, but=body)
    return Result(walk.ray.at(contact), walk.level(contact), 0, engaged=True)


def leap(table, me, others, point):
    walk = Walk(table, me, others, point)
    near = next((a for a, _, face in walk.faces if walk.from_above(a, face)), math.inf)
    walk.arrive(near)
    z, half = walk.level(near), me.height / 2
    brink, _ = crosses(walk, near, upward=False)
    sides = [a for a, _, level in walk.profile if less(brink, a) and not less(level, z - half)]
    if not sides or less(2 * me.height, sides[0] - brink):
        raise Illegal("no far side within 2h")
    _, far = around(walk.astride, sides[0])
    if any(less(z + half, level) for level in levels_under(walk, near, far)):
        raise Illegal("something rises higher")
    success = land(walk, near, far)
    middle = (brink + sides[0]) / 2
    bottom = middle if table.may_land(me, walk.ray.at(middle), others) else near
    failure = fall(me, walk.ray.at(bottom), walk.level(bottom), z - walk.level(middle))
    return by_die(me, failure, success)


def climb(table, me, others, point):
    if me.cavalry:
        raise Illegal("cavalry")
    walk = Walk(table, me, others, point)
    met = [(a, face, grip(walk, a, face)) for a, _, face in walk.faces]
    met = [(a, face, at) for a, face, at in met if walk.tall(face) or has_ladder(table, at, face)]
    if not met:
        raise Illegal("no face")
    near, face, touch = met[0]
    if any(
        not less(near, a) and (f.low, f.high, f.climbable) != (face.low, face.high, face.climbable)
        for a, f, _ in met
    ):
        raise KnifeEdge("touches two different faces at once")
    walk.arrive(near)
    left, z = me.move_left - walk.cost(near), walk.level(near)
    ladder = has_ladder(table, touch, face)
    if not less(0, left) or not (ladder or face.climbable):
        raise Illegal("no Move left, or nothing to hold")
    start, up = walk.ray.at(near), not walk.from_above(near, face)
    end, level = step_past(table, replace(me, xy=start, z=z), others, touch, face, up)
    foot, bottom = (start, z) if up else (end, level)
    rate = 1 if ladder else 2
    if less(left, rate * abs(level - z)):
        success = Result(foot, z + left / rate * (1 if up else -1), 0, on_face=True)
    else:
        success = Result(end, level, left - rate * abs(level - z))
    return [success] * 6 if ladder else by_die(me, fall(me, foot, bottom, z - bottom), success)


def grip(walk, t, face):
    return shortest_line(face.line, Point(walk.ray.at(t))).coords[0]


def has_ladder(table, touch, face):
    """F4."""
    return any(not less(0.5, ladder.distance(Point(touch))) for ladder in table.ladders)


def step_past(table, me, others, touch, face, up):
    """F2."""
    step = Walk(table, me, others, touch)
    _, far = around(step.astride, me.radius)
    level = step.level(far)
    if less(4 * me.radius, far) or less(me.height / 2, abs(level - (face.high if up else face.low))):
        raise Illegal("nowhere to stand")
    if not table.may_land(me, step.ray.at(far), others):
        raise Illegal("no room")
    check_zones_across(me, step.enemies, step.ray, far, (me.z, level))
    return step.ray.at(far), level
