"""Part H, with K2 and K3: sight and charges."""

import math

from shapely import LineString, Point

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
    if any(parted(table, me, xy, target) for target in targets):
        return None
    length = math.dist(me.xy, xy)
    if not less(0, length):
        return Result(me.xy, me.z, 0, engaged=True)
    if less(me.move_left, length):
        return None
    walk = Walk(table, me, others, xy)
    return finish(walk, targets, length)


def finish(walk, targets, length):
    stops = [walk.base_stop(other, 0 if other in targets else None) for other in walk.others]
    stop = min(*stops, walk.terrain_stop(), walk.face_stop())
    free = min(0 if walk.starts_in_zone(t) else walk.zone_entry(t)[0] for t in targets)
    zones = [walk.zone_stop(enemy) for enemy in walk.enemies if enemy not in targets]
    if (
        less(stop, length)
        or less(walk.me.move_left, walk.cost(length))
        or any(less(zone, min(free, length)) for zone in zones)
        or around(walk.astride, length) != (length, length)
    ):
        return None
    return Result(walk.ray.at(length), walk.level(length), 0, engaged=True)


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
    if sees(table, me, enemy) and within_reach(me, enemy, table):
        for xy in contacts(me, enemy):
            if result := leg_to(table, me, others, [enemy], xy):
                return result
    return storm(table, me, others, enemy)


def charge_two(table, me, others, first, second):
    """K2."""
    if not all(sees(table, me, e) and within_reach(me, e, table) for e in (first, second)):
        raise Illegal("unseen")
    for xy in sorted(touching_both(me, first, second), key=lambda xy: math.dist(xy, me.xy)):
        if result := leg_to(table, me, others, [first, second], xy):
            return result
    raise Illegal("no leg is legal")


def touching_both(me, first, second):
    """Bisects round the first for the places that touch the second."""
    if less(2 * me.radius, second.gap(first.xy, first.radius)):
        return
    facing = math.atan2(second.xy[1] - first.xy[1], second.xy[0] - first.xy[0])
    for sign in (1, -1):
        low, high = facing, facing + sign * math.pi
        for _ in range(50):
            middle = (low + high) / 2
            xy = Ray(*first.xy, math.cos(middle), math.sin(middle)).at(me.radius + first.radius)
            low, high = (middle, high) if second.gap(xy, me.radius) < 0 else (low, middle)
        yield xy


def defends(enemy, face, me, xy):
    """K3: does it defend this middling face against a figure at `xy`?"""
    return (
        enemy.has_zone
        and less(me.height / 2, face.rise)
        and not less(me.height, face.rise)
        and not less(1, face.line.distance(enemy.centre) - enemy.radius)
        and less(face.high - enemy.z, enemy.height)
        and LineString([xy, enemy.xy]).intersects(face.line)
    )


def storm(table, me, others, enemy):
    """K3: walks up to the barrier."""
    walk = Walk(table, me, others, enemy.xy)
    near, face = min(walk.test_faces(), key=lambda met: met[0], default=(0, None))
    xy = walk.ray.at(near)
    if face is None or not enemy.has_zone or less(1, enemy.gap(xy, me.radius)):
        raise Illegal("no leg is legal")
    if walk.tall(face):
        touch = face.line.interpolate(face.line.project(Point(xy)))
        ladder = any(not less(0.5, ladder.distance(touch)) for ladder in table.ladders)
        price = (face.high - walk.level(near)) * (1 if ladder else 2)
        legal = (
            not me.cavalry
            and (ladder or face.climbable)
            and not less(me.height / 2, abs(enemy.z - face.high))
            and not walk.from_above(near, face)
            and not less(me.move_left, walk.cost(near) + price)
        )
    else:
        legal = defends(enemy, face, me, xy) and sees(table, me, enemy)
    if legal and (result := finish(walk, [enemy], near)):
        return result
    raise Illegal("no leg is legal")
