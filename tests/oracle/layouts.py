"""Awkward tables: concave, overlapping and touching pieces at any angle, and crowds in contact."""

import math

from hypothesis import strategies as st
from shapely import Point
from tables import PROFILES

from oracle.measure import KnifeEdge, Ray
from oracle.table import Figure, Table

SIZE = 16
OUTLINES = {
    "block": [(0, 0), (1, 0), (1, 1), (0, 1)],
    "wedge": [(0, 0), (1, 0), (0.3, 1)],
    "ell": [(0, 0), (1, 0), (1, 0.45), (0.4, 0.45), (0.4, 1), (0, 1)],
    "dart": [(0, 0), (1, 0), (1, 1), (0.5, 0.3), (0, 1)],
    "yard": [(0, 0), (1, 0), (1, 1), (0.8, 1), (0.8, 0.3), (0.2, 0.3), (0.2, 1), (0, 1)],
}
# Kind, and the least and most width. The heights include exactly h and h/2 of a man.
KINDS = [
    *[({"kind": "obstacle", "height": h}, 0.2, 0.9) for h in (0.5, 0.7, 0.9, 1.2, 2)],
    *[({"kind": "obstacle", "height": h}, 1.5, 5) for h in (0, 0.3, 0.6, 1, 1.2, 1.5, 2, 2, 3.2)],
    *[({"kind": "pit", "depth": d}, 0.4, 2.6) for d in (0.4, 1, 2, 3.5)],
    *[({"kind": "pit", "depth": d}, 0.6, 1.5) for d in (1, 1.2, 2, 2, 3, 4)],
    ({"kind": "pit", "depth": 1.5}, 2, 5),
    *[({"kind": "difficult", "type": t}, 1, 5) for t in ("wood", "rock")],
    ({"kind": "impassable"}, 0.3, 2),
    ({"kind": "impassable", "height": 0.8}, 0.3, 2),
    ({"kind": "water"}, 1, 4),
    ({"kind": "water", "deep": True}, 1, 3),
]


def random_terrain(rng):
    """Some pieces carry on from the one before, sharing part of an edge or lying on top of it."""
    terrain, origin, angle, width = [], None, 0.0, 0.0
    for _ in range(rng.randint(2, 7)):
        data, least, most = rng.choice(KINDS)
        if origin and rng.random() < 0.4:
            along = Ray(*origin, math.cos(angle), math.sin(angle))
            beside = Ray(*along.at(rng.choice([0, rng.uniform(-2, 2)])), -along.dy, along.dx)
            origin = beside.at(rng.choice([width, width, width / 2, width + 1, width + 1.7]))
        else:
            origin = rng.uniform(3, SIZE - 3), rng.uniform(3, SIZE - 3)
            angle = rng.choice([0, math.pi / 2, *[rng.uniform(0, math.tau)] * 4])
        length, width = rng.uniform(2, 8), rng.choice([rng.uniform(least, most), most])
        cos, sin = math.cos(angle), math.sin(angle)
        outline = OUTLINES[rng.choice(["block"] * 4 + list(OUTLINES))]
        corners = [((u - 0.5) * length, v * width) for u, v in outline]
        corners = [
            [origin[0] + u * cos - v * sin, origin[1] + u * sin + v * cos] for u, v in corners
        ]
        if not all(0.1 < value < SIZE - 0.1 for corner in corners for value in corner):
            continue
        piece = data | {"polygon": corners}
        if data["kind"] in ("obstacle", "pit"):
            piece["climbable"] = rng.random() < 0.75
        elif data["kind"] != "water" and rng.random() < 0.3:
            piece = data | {"circle": [*origin, width / 2]}
        terrain.append(piece)
    return terrain


def add_ladders(rng, terrain):
    table = Table({"board": [SIZE, SIZE], "terrain": terrain})
    for piece in table.relief:
        middle = piece.shape.exterior.interpolate(rng.random(), normalized=True)
        on_face = any(f.line.distance(middle) < 1e-9 and f.rise > 0.6 for f in table.faces)
        if on_face and rng.random() < 0.6:
            piece.data["ladders"] = [[middle.x, middle.y]]


def random_place(rng, table, radius, placed):
    """Anywhere; or near, or exactly touching, a face, a base or a zone."""
    angle, choice = rng.uniform(0, math.tau), rng.random()
    if placed and choice < 0.35:
        other = rng.choice(placed)
        gap = rng.choice([0, 0.01, 1, 1, rng.uniform(0, 1), rng.uniform(1, 3), rng.uniform(1, 3)])
        return Ray(*other.xy, math.cos(angle), math.sin(angle)).at(radius + other.radius + gap)
    if table.faces and choice < 0.8:
        line = rng.choice(table.faces).line
        along, side = Ray.toward(*line.coords), rng.choice([-1, 1])
        out = Ray(*along.at(rng.uniform(0, line.length)), -side * along.dy, side * along.dx)
        return out.at(radius + rng.choice([0, rng.uniform(0, 1.5)]))
    return rng.uniform(0, SIZE), rng.choice([radius, *[rng.uniform(0, SIZE)] * 5])


def random_models(rng, table, counts):
    placed, sides = [], {side: {"models": []} for side in counts}
    for side, number in [(side, i) for side, count in counts.items() for i in range(count)]:
        kind = rng.choice(["man", *PROFILES])
        profile = PROFILES[kind]
        radius = profile["base"] / 2
        while True:
            xy = random_place(rng, table, radius, placed)
            figure = Figure(f"{side[0]}{number}", side, xy, 0, radius, profile["height"], 0, ())
            try:
                table.sure_level(xy)
                dry = all(p.shape.distance(Point(xy)) > radius for p in table.deep)
                if dry and table.fits(figure, xy, placed):
                    break
            except KnifeEdge:
                continue
        placed.append(figure)
        prone = not profile.get("cavalry") and rng.random() < 0.15
        model = {"name": figure.name, "profile": kind, "at": list(xy), "prone": prone}
        sides[side]["models"].append(model)
    for side, listed in sides.items():  # A reserve that is never called keeps the turn open.
        arrives = {"turn": 1, "edge": "west"}
        listed["models"].append({"name": f"{side}_spare", "profile": "man", "arrives": arrives})
    return sides


def random_scenario(rng):
    terrain = random_terrain(rng)
    add_ladders(rng, terrain)
    data = {"format": 1, "name": "awkward", "board": [SIZE, SIZE], "turns": 4, "priority": "good"}
    data |= {"profiles": PROFILES, "terrain": terrain, "fights": False}
    return data | {"sides": random_models(rng, Table(data), {"good": rng.randint(2, 4), "evil": 3})}


def seeds():
    """Hypothesis draws seeds, not shapes: its taste for zeros would make mostly knife edges."""
    return st.integers(0, 2**48)
