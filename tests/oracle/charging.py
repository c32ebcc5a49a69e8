"""Part H, with K1 to K3: sight and charges."""

import math
from dataclasses import replace

from shapely import LineString, shortest_line

from oracle.measure import Illegal, Ray, around, less
from oracle.walking import Result, Walk


def sees(table, me, enemy):
    """H2."""
    *start, level = me.began
    eye, top = level + me.height, enemy.z + enemy.height / (2 if enemy.prone else 1)
    ahead = Ray.toward(start, enemy.xy)
    sideways = Ray(*enemy.xy, -ahead.dy, ahead.dx)
    marks = [sideways.at(t) for t in (0, enemy.radius, -enemy.radius)]
    return any(clear(table, start, eye, mark, top) for mark in marks)


def clear(table, start, eye, mark, top):
    ray, length = Ray.toward(start, mark), math.dist(start, mark)
    ray = replace(ray, length=max(ray.length, length))  # An archer looks further than any Move.
    ground = table.profile(ray)
    for piece in table.solid:
        height = math.inf if piece.level is None else piece.level
        ground += [(a, b, height) for _, a, b in ray.spans(piece.convex, piece.margin + 2e-5)]
    return all(
        less(level, eye + (top - eye) * t / length)
        for a, b, level in ground
        if a < length
        for t in (a, min(b, length))
    )


def parted(table, me, xy, enemy):
    """H1: is there a middling or tall face between the two centres?"""
    between = LineString([xy, enemy.xy])
    return any(between.intersects(face.line) for face in table.steep(me))


def leg_to(table, me, others, targets, xy):
    """H1: the result of one straight leg into contact at `xy`, if that is legal."""
    length = math.dist(me.xy, xy)
    if not less(0, length):
        return Result(me.xy, me.z, me.move_left)
    if less(me.move_left, length):
        return None
    return finish(Walk(table, me, others, xy), targets, length)


def engaged(result):
    return replace(result, move_left=0, engaged=True)


def finish(walk, targets, length):
    stops = [walk.base_stop(other, 0 if other in targets else None) for other in walk.others]
    stop = min(*stops, walk.terrain_stop(), walk.face_stop())
    free = min(0 if walk.starts_in_zone(t) else walk.zone_stop(t) for t in targets)
    zones = [walk.zone_stop(enemy) for enemy in walk.enemies if enemy not in targets]
    if (
        less(stop, length)
        or less(walk.me.move_left, walk.cost(length))
        or any(less(zone, min(free, length)) for zone in zones)
        or around(walk.astride, length) != (length, length)
    ):
        return None
    return Result(walk.ray.at(length), walk.level(length), walk.me.move_left - walk.cost(length))


def contacts(me, enemy):
    """H1: the points of contact, in the order that they are tried."""
    reach, apart = me.radius + enemy.radius, math.dist(me.xy, enemy.xy)
    if not less(reach, apart):
        return [me.xy]
    facing = math.atan2(me.xy[1] - enemy.xy[1], me.xy[0] - enemy.xy[0])
    tangent = math.acos(reach / apart)
    steps = [step for step in map(math.radians, range(15, 90, 15)) if step < tangent] + [tangent]
    angles = [facing] + [facing + sign * step for step in steps for sign in (1, -1)]
    return [Ray(*enemy.xy, math.cos(angle), math.sin(angle)).at(reach) for angle in angles]


def within_reach(me, enemy, table):
    """F3."""
    return not enemy.on_face or not less(me.height, enemy.z - table.level(enemy.xy))


def charge(table, me, others, enemy):
    if not me.on_face and sees(table, me, enemy) and within_reach(me, enemy, table):
        for xy in contacts(me, enemy):
            result = leg_to(table, me, others, [enemy], xy)
            if result and not parted(table, me, xy, enemy):
                return engaged(result)
    return engaged(storm(table, me, others, enemy))


def barrier(table, me, xy, enemy):
    """K3: the face that the enemy holds against a figure at `xy`, if any."""
    ray, steep = Ray.toward(xy, enemy.xy), table.steep(me)
    crossed = [c for c in table.crossings(ray) if c[1] in steep and c[0] < math.dist(xy, enemy.xy)]
    if not enemy.may_defend or not crossed or not crossed[0][2]:
        return None
    face = crossed[0][1]
    on_ledge = not less(enemy.height / 2, abs(face.high - enemy.z))
    low_wall = less(face.high - enemy.z, enemy.height) and not less(me.height, face.rise)
    close = any(
        side.high == face.high
        and side.is_above(xy) != side.is_above(enemy.xy)
        and not less(1, side.line.distance(enemy.centre) - enemy.radius)
        for side in steep
    )
    return face if close and (on_ledge or (low_wall and face.high > enemy.z)) else None


def storm(table, me, others, enemy):
    """K3: walks straight at the enemy up to the barrier, or else to the spot across from it."""
    face = barrier(table, me, me.xy, enemy)
    if face is None or not (less(me.height, face.rise) or me.on_face or sees(table, me, enemy)):
        raise Illegal("no leg is legal")
    if me.on_face:
        stay = Result(me.xy, me.z, me.move_left, on_face=True)
        if not less(1, enemy.gap(me.xy, me.radius)) and could_climb(table, me, stay, face, me.xy):
            return stay
        raise Illegal("cannot reach the top")
    foot = shortest_line(face.line, enemy.centre).coords[0]
    across = Ray(*foot, *face.uphill).at(-me.radius)
    for point in (enemy.xy, across):
        if result := walk_up(table, me, others, enemy, point):
            return result
    raise Illegal("cannot walk up to the barrier")


def walk_up(table, me, others, enemy, point):
    if not less(0, math.dist(me.xy, point)):
        return None
    walk = Walk(table, me, others, point)
    walls = [t for t, face in walk.test_faces() if not walk.from_above(t, face)]
    foot = min(walls, default=math.dist(me.xy, point))
    result = finish(walk, [enemy], min(foot, walk.base_stop(enemy, 0)))
    if not result or less(1, enemy.gap(result.xy, me.radius)):
        return None
    face = barrier(table, me, result.xy, enemy)
    if face is None or not table.touched(me, walk.ray.at(foot)):
        return None
    if less(me.height, face.rise) and not could_climb(table, me, result, face, walk.ray.at(foot)):
        return None
    return result


def could_climb(table, me, result, face, foot):
    touched = table.touched(me, foot)
    ladder = any(table.has_ladder(side, foot) for side in touched)
    price = (face.high - result.z) * (1 if ladder else 2)
    holds = ladder or any(side.climbable for side in touched)
    return holds and not me.cavalry and not less(result.move_left, price)
