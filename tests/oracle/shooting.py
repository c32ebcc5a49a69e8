"""Q2 and Q3: what is in the way of a shot, and whom it is aimed at. No monsters."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import shapely
from shapely import MultiLineString

from oracle.charging import parted, sees
from oracle.exact_charging import TOUCH, chord, cuts
from oracle.measure import EQUAL, KnifeEdge, Ray, less
from oracle.table import Figure

NUDGE = 1e-4


@dataclass(frozen=True)
class Thing:
    at: float  # From the shooter's centre, seen from above.
    model: Figure | None  # None for a stretch of cover.
    counts: bool


def stature(figure):
    return figure.height / (2 if figure.prone else 1)


def in_cover(table, piece_at, height):
    """Is each point under the ground, in an impassable piece or over a wood?"""
    nothing = np.full(len(height), np.nan)

    def levels(kind):
        return [nothing, *(np.where(piece_at(p), p.level, np.nan) for p in table.of_kind(kind))]

    top, floor = np.fmax.reduce(levels("obstacle")), np.fmin.reduce(levels("pit"))
    covered = height < np.where(np.isnan(top), np.nan_to_num(floor), top)
    for piece in table.solid:
        covered |= piece_at(piece) & (height < (math.inf if piece.level is None else piece.level))
    for piece in table.of_kind("difficult"):
        if piece.data.get("type") == "wood":
            covered |= piece_at(piece)
    return covered


def meetings(table, ray, start, end, models):
    """Where a line that runs from height `start` to `end` first meets each thing: (distance, what).

    It is cut wherever anything could change, and each part is judged by its middle.
    """
    slope = (end - start) / ray.length
    outlines = MultiLineString([piece.shape.exterior for piece in table.pieces if not piece.margin])
    places = [0, ray.length, *cuts(ray, outlines, 0, ray.length)]
    levels = [0, *(piece.level for piece in table.pieces if piece.level is not None)]
    for piece in table.pieces:
        places += chord(ray, piece.shape.coords[0], piece.margin) if piece.margin else ()
    models = [(model, span) for model in models if (span := chord(ray, model.xy, model.radius))]
    for model, span in models:
        places += span
        levels += [model.z, model.z + stature(model)]
    places += [t for level in levels if slope and 0 < (t := (level - start) / slope) < ray.length]

    parts = np.array([(a, b) for a, b in pairwise(sorted(places)) if b - a > EQUAL])
    middles = parts.mean(axis=1)
    (x, y), height = ray.at(middles), start + slope * middles

    def piece_at(piece):
        if piece.margin:
            return np.hypot(x - piece.shape.x, y - piece.shape.y) < piece.margin
        return shapely.intersects_xy(piece.shape, x, y)

    covered = in_cover(table, piece_at, height)
    found = [(t, None) for t in parts[covered & ~np.r_[False, covered[:-1]], 0]]
    for model, (a, b) in models:
        up = height - model.z
        inside = (a < middles) & (middles < b) & (up > 0) & (up < stature(model))
        found += [(t, model) for t in parts[inside, 0][:1]]
    return sorted(found, key=lambda met: met[0])


def shoots_past(table, me, other):
    """Q2: a friend that is at the shooter's elbow."""
    if other.side != me.side or other.engaged or less(me.radius, other.radius):
        return False
    if less(TOUCH, other.gap(me.xy, me.radius)):
        return False
    apart = parted(table, me, me.xy, other)
    if apart != parted(table, other, other.xy, me):
        raise KnifeEdge("the face between them is steep for only one")
    return not apart


def things(table, me, others, target):
    """Q2: all that the line meets, nearest first."""
    ray = replace(Ray.toward(me.xy, target.xy), length=math.dist(me.xy, target.xy))
    start, end = me.z + me.height, target.z + stature(target) / 2
    models = [other for other in others if other is not target]
    met = meetings(table, ray, start, end, models)
    for nudge in (NUDGE, -NUDGE):
        beside = replace(ray, x=ray.x - ray.dy * nudge, y=ray.y + ray.dx * nudge)
        again = meetings(table, beside, start + nudge, end + nudge, models)
        if len(again) != len(met) or any(
            a[1] is not b[1] or abs(a[0] - b[0]) > 0.05 for a, b in zip(met, again, strict=True)
        ):
            raise KnifeEdge("the line grazes something")
    return [
        Thing(t, model, not shoots_past(table, me, model) if model else less(1, t - me.radius))
        for t, model in met
    ]


def aim(table, me, others, reach):
    """Q3: the target and its `things`, or None. Every enemy is taken to be possible to wound."""
    choices = []
    for enemy in others:
        gap = enemy.gap(me.xy, me.radius)
        if enemy.side == me.side or enemy.engaged or less(reach, gap):
            continue
        met = things(table, me, others, enemy)
        counted = [thing.model for thing in met if thing.counts]
        if not any(model and (model.side == me.side or model.engaged) for model in counted):
            choices.append((len(counted), round(gap, 7), enemy, met))
    choices.sort(key=lambda choice: choice[:2])  # Stable, so the first wins a tie.
    return next(((enemy, met) for *_, enemy, met in choices if sees(table, me, enemy)), None)
