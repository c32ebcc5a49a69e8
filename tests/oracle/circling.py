"""K1 and K2: going round. The arc is walked in steps of a few thousandths of an inch."""

import math

import numpy as np
import shapely

from oracle.charging import engaged, leg_to, parted, sees, within_reach
from oracle.measure import GAP, Illegal, KnifeEdge, Ray, less
from oracle.walking import Result, Walk


def bearing(origin, xy):
    return math.atan2(xy[1] - origin[1], xy[0] - origin[0])


def touching(me, enemy, angle):
    return Ray(*enemy.xy, np.cos(angle), np.sin(angle)).at(me.radius + enemy.radius)


def charge_round(table, me, others, targets, points):
    """To the first of these points that it can reach, round the first target."""
    if me.on_face or not all(sees(table, me, e) and within_reach(me, e, table) for e in targets):
        raise Illegal("unseen, or out of reach")
    for point in points:
        result = go_round(table, me, others, targets, point)
        if result and not any(parted(table, me, result.xy, target) for target in targets):
            return engaged(result)
    raise Illegal("no way round")


def go_round(table, me, others, targets, point):
    enemy = targets[0]
    reach, apart = me.radius + enemy.radius, math.dist(me.xy, enemy.xy)
    facing = bearing(enemy.xy, me.xy)
    turn = math.remainder(bearing(enemy.xy, point) - facing, math.tau)
    tangent = math.acos(reach / apart) if less(reach, apart) else 0.0
    straight = math.copysign(min(abs(turn), tangent), turn)
    leg = leg_to(table, me, others, targets, touching(me, enemy, facing + straight))
    if not leg or not less(0, abs(turn - straight) * reach):
        return leg

    way = shapely.points(*touching(me, enemy, facing + np.linspace(straight, turn, 2000)))
    solid = [(face.line, 0) for face in table.steep(me)] + [(table.board.exterior, 0)]
    solid += table.wet(table.solid + table.deep)
    in_zone = any(t.zone_reaches(leg.z) and t.gap(leg.xy, me.radius) < 1 for t in targets)
    in_zone |= any(t.zone_reaches(me.z) and less(t.gap(me.xy, me.radius), 1) for t in targets)
    for other in others:
        gap = 0
        if other.side != me.side and other not in targets:
            limit = 1 if other.zone_reaches(leg.z) and not in_zone else GAP
            gap = min(limit, other.gap(me.xy, me.radius))
        solid.append((other.centre, other.radius + gap))
    if any(less(shapely.distance(way, s).min(), me.radius + margin) for s, margin in solid):
        return None

    slow = np.zeros(len(way), bool)
    for shape, margin in table.wet(filter(Walk.slows(me), table.pieces)):
        slow |= shapely.distance(way, shape) < me.radius + margin - 1e-6
    cost = abs(turn - straight) * reach * (1 + slow.mean() * (3 if me.cavalry else 1))
    if abs(cost - leg.move_left) < 0.02:
        raise KnifeEdge("the arc's steps are too coarse to tell")
    end = way[-1].x, way[-1].y
    return Result(end, table.sure_level(end), 0) if cost < leg.move_left else None


def touching_both(me, first, second):
    """K2: bisects round the first for the places that touch the second; the nearer first."""
    if less(2 * me.radius, second.gap(first.xy, first.radius)):
        return []
    facing, places = bearing(first.xy, second.xy), []
    for sign in (1, -1):
        low, high = facing, facing + sign * math.pi
        for _ in range(50):
            middle = (low + high) / 2
            xy = touching(me, first, middle)
            low, high = (middle, high) if second.gap(xy, me.radius) < 0 else (low, middle)
        places.append(xy)
    return sorted(places, key=lambda xy: math.dist(xy, me.xy))
