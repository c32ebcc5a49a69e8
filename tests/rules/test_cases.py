"""Positions with answers worked out on paper, played as written, at other angles and mirrored.

A case has `terrain`, `good` and `evil` models, other keys under `scenario`, and a `script`. A step
of the script is `next_turn`, or an order to `play` with `dice`, which may be `illegal`, and the
fields to `expect` afterwards of each named model or of the `game`.
"""

import math
from dataclasses import dataclass, replace

import pytest
import yaml
from tables import DATA, next_turn, position

from sbg_env import IllegalOrder, Order

CASES = [
    case
    for path in sorted((DATA / "cases").glob("*.yaml"))
    for case in yaml.safe_load(path.read_text("utf-8"))
]
EDGES = {"east": (1, 0), "north": (0, 1), "west": (-1, 0), "south": (0, -1)}


@dataclass(frozen=True)
class Turned:
    """Turns the table about its middle. At a slant it needs a bigger board to lie on."""

    degrees: float
    mirrored: bool = False

    @property
    def size(self):
        return 24 if self.degrees % 90 == 0 else 60

    def vector(self, x, y):
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        y = -y if self.mirrored else y
        return x * cos - y * sin, x * sin + y * cos

    def point(self, point):
        x, y = self.vector(point[0] - 12, point[1] - 12)
        return [x + self.size / 2, y + self.size / 2]

    def back(self, x, y):
        x, y = Turned(-self.degrees).vector(x - self.size / 2, y - self.size / 2)
        return {"x": x + 12, "y": (-y if self.mirrored else y) + 12}

    def edge(self, name):
        return min(EDGES, key=lambda other: math.dist(EDGES[other], self.vector(*EDGES[name])))

    def data(self, value):
        if isinstance(value, list):
            return [self.data(item) for item in value]
        if not isinstance(value, dict):
            return value
        return dict(self.entry(key, item) for key, item in value.items())

    def entry(self, key, value):
        match key:
            case "rect":
                x0, y0, x1, y1 = value
                return self.entry("polygon", [(x0, y0), (x1, y0), (x1, y1), (x0, y1)])
            case "polygon" | "ladders" | "markers" | "line":
                return key, [self.point(point) for point in value]
            case "at" | "circle":
                return key, self.point(value) + value[2:]
            case "edge":
                return key, self.edge(value)
            case "exits":
                return key, {side: self.edge(edge) for side, edge in value.items()}
        return key, self.data(value)


def needs_the_edge(case):
    return any(word in str(case) for word in ("board's edge", "arrives", "exits"))


def shoots(case):
    """The spare models do not turn with the table, and would come into range."""
    return "bow" in str(case)


SQUARE = [Turned(0), Turned(90), Turned(180, True), Turned(270, True)]
SLANTED = [Turned(45), Turned(17.3), Turned(123.456, True), Turned(-0.001), Turned(301, True)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case_holds_at_any_angle(case):
    for turned in SQUARE[: 1 if shoots(case) else None] + ([] if needs_the_edge(case) else SLANTED):
        keys = {key: case[key] for key in ("good", "evil", "spares") if key in case}
        keys = turned.data(keys | case.get("scenario", {}))
        game = position(*turned.data(case.get("terrain", [])), board=[turned.size] * 2, **keys)
        for step in case["script"]:
            if step == "next_turn":
                next_turn(game)
            else:
                play(game, step, turned)
                check(game, step, turned)


def play(game, step, turned):
    order = Order.parse(step["play"])
    order = replace(order, point=order.point and turned.point(order.point))
    if not step.get("illegal"):
        game.play(order, dice=step.get("dice", ()))
        return
    before = game.position()
    with pytest.raises(IllegalOrder):
        game.play(order)
    assert game.position() == before


def check(game, step, turned):
    for name, fields in step.get("expect", {}).items():
        subject = game if name == "game" else game.model(name)
        place = {} if name == "game" else turned.back(subject.x, subject.y)
        actual = {field: place.get(field, getattr(subject, field)) for field in fields}
        wanted = {field: pytest.approx(value, abs=1e-3) for field, value in fields.items()}
        assert actual == wanted, f"{name} after '{step['play']}', {turned}"
