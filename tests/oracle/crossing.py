"""Parts E to G: jumps, leaps, climbs and falls. Each gives the result of every die."""

import math
from dataclasses import replace

from shapely import Point, shortest_line

from oracle.charging import barrier, parted, sees
from oracle.measure import EQUAL, GAP, Illegal, KnifeEdge, Ray, around, less
from oracle.walking import Result, Walk, check_zones_across


def by_die(me, failure, success):
    """E1, F1 and K6. A mountain dweller's second die is taken to be a 1."""
    results = [failure, *[replace(success, move_left=0)] * 4, success]
    return [*results[1:], success] if "cave_dweller" in me.special else results


def fall(me, xy, z, drop):
    """G1 and G2."""
    hits = 1 + math.floor(drop - me.height + 1e-6) if less(me.height, drop) else 0
    return Result(xy, z, 0, prone=not me.cavalry, hits=hits)


def check_way_across(walk, near, far, levels):
    """E3 and E5."""
    me, ray = walk.me, walk.ray
    standing = [walk.base_stop(other, 0) for other in walk.others if not other.prone]
    if less(min([walk.terrain_stop(airborne=True), *standing]), far):
        raise Illegal("crosses something")
    if not walk.table.may_land(me, ray.at(far), walk.others):
        raise Illegal("no room")
    check_zones_across(me, walk.enemies, Ray(*ray.at(near), ray.dx, ray.dy), far - near, levels)


def land(walk, near, far):
    """E2."""
    if less(walk.me.move_left, walk.cost(far)):
        raise Illegal("cannot pay")
    check_way_across(walk, near, far, (walk.level(near), walk.level(far)))
    return Result(walk.ray.at(far), walk.level(far), walk.me.move_left - walk.cost(far))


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


def meets(walk, other):
    """Is it a prone model that would stop a leg?"""
    return other.prone and walk.base_stop(other) < math.inf


def jump(table, me, others, point):
    walk = Walk(table, me, others, point)
    walls = [(t, None) for t, face in walk.test_faces() if not walk.tall(face)]
    bodies = [(walk.base_stop(other, GAP), other) for other in others if meets(walk, other)]
    near, body = min([*walls, *bodies, (math.inf, None)], key=lambda met: met[0])
    walk.arrive(near, but=body)
    z = walk.level(near)
    failure = Result(walk.ray.at(near), z, 0)
    if body:
        far = walk.ray.span(body.centre, me.radius + body.radius + GAP)[1]
        if body.side != me.side:
            failure = stumble(walk, body)
    else:
        _, far = crosses(walk, near, upward=True)
    success = land(walk, near, far)
    if any(less(me.height, abs(level - z)) for level in levels_under(walk, near, far)):
        raise Illegal("uneven ground")
    steep = table.steep(me)
    if any(near < t < far and upward and face in steep for t, face, upward in walk.crossings):
        for enemy in walk.enemies:
            in_zone = enemy.zone_reaches(success.z) and less(enemy.gap(success.xy, me.radius), 1)
            face = in_zone and barrier(table, me, walk.ray.at(near), enemy)
            if face and not walk.tall(face):
                raise Illegal("defended")
    return by_die(me, failure, success)


def stumble(walk, body):
    """E6: a 1 over an enemy is a charge on it."""
    contact = walk.base_stop(body, 0)
    if not sees(walk.table, walk.me, body):
        raise Illegal("unseen")
    walk.arrive(contact, but=body)
    if parted(walk.table, walk.me, walk.ray.at(contact), body):
        raise Illegal("a face lies between")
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
    if less(success.z, walk.level(sides[0] + 1e-4) - half):
        raise Illegal("the far side is too thin to land on")
    middle = (brink + sides[0]) / 2
    bottom = middle if table.may_land(me, walk.ray.at(middle), others) else near
    failure = fall(me, walk.ray.at(bottom), walk.level(bottom), z - walk.level(middle))
    return by_die(me, failure, success)


def climb(table, me, others, point):
    if me.cavalry:
        raise Illegal("cavalry")
    if me.on_face:
        return climb_on(table, me, others, point)
    walk = Walk(table, me, others, point)
    met = [(a, f) for a, _, f in walk.faces if walk.tall(f) or table.has_ladder(f, walk.ray.at(a))]
    if not met:
        raise Illegal("no face")
    near, start = met[0][0], walk.ray.at(met[0][0])
    walk.arrive(near)
    face = only([face for a, face in met if not less(near, a)], start)
    me = replace(me, xy=start, z=walk.level(near), move_left=me.move_left - walk.cost(near))
    if not less(0, me.move_left) or not (table.has_ladder(face, start) or face.climbable):
        raise Illegal("no Move left, or nothing to hold")
    up = not walk.from_above(near, face) and less(me.z, face.high)
    end = step_past(table, me, others, face, up)
    return scale(table, me, face, (start, me.z) if up else end, end, up)


def climb_on(table, me, others, point):
    """F3."""
    face = only([f for f in table.faces if f.line.distance(Point(me.grip)) < EQUAL], me.xy)
    ray, foot = Ray.toward(me.xy, grip(face, me.xy)), (me.xy, table.level(me.xy))
    up = less(0, (point[0] - ray.x) * ray.dx + (point[1] - ray.y) * ray.dy)
    return scale(table, me, face, foot, step_past(table, me, others, face, up) if up else foot, up)


def grip(face, xy):
    return shortest_line(face.line, Point(xy)).coords[0]


def only(faces, xy):
    if len({(f.low, f.high, f.climbable, *(round(v, 5) for v in grip(f, xy))) for f in faces}) > 1:
        raise KnifeEdge("touches two different faces at once")
    return faces[0]


def scale(table, me, face, foot, end, up):
    """F1 to F4. `foot` and `end` are each a place and its level."""
    ladder = table.has_ladder(face, me.xy)
    rate, height = 1 if ladder else 2, abs((face.high if up else foot[1]) - me.z)
    if less(me.move_left, rate * height):
        success = Result(foot[0], me.z + me.move_left / rate * (1 if up else -1), 0, on_face=True)
    else:
        success = Result(*end, me.move_left - rate * height)
    return [success] * 6 if ladder else by_die(me, fall(me, *foot, me.z - foot[1]), success)


def step_past(table, me, others, face, up):
    """F2."""
    step = Walk(table, me, others, grip(face, me.xy))
    _, far = around(step.astride, me.radius)
    level, wanted = step.level(far), face.high if up else face.low
    if less(4 * me.radius, far) or less(me.height / 2, abs(level - wanted)):
        raise Illegal("nowhere to stand")
    if any(less(face.high + me.height / 2, other) for other in levels_under(step, 0, far)):
        raise Illegal("something rises higher")
    check_way_across(step, 0, far, (me.z, level))
    return step.ray.at(far), level
