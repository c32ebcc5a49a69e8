"""The tables that the harness plays on, and the orders that it gives."""

import math
import random

import numpy as np
from oracle.layouts import SIZE, add_ladders, random_models, random_terrain
from oracle.table import Table
from tables import PROFILES

from sbg_env import ScenarioError, load_scenario
from sbg_env._engine.data.plan import Command, Verb
from sbg_env._engine.data.state import NOBODY, Status
from sbg_env._menu.entries import menu_of
from sbg_env._runtime.agents import SCRIPTS, scripted
from sbg_env._scenario import library

EDGES = ["north", "east", "south", "west"]
# Plain numbers, since NumPy is slow to compare or store an enum.
CHARGE, PASS, TABLE = map(int, (Verb.CHARGE, Verb.PASS, Status.TABLE))
POINTED = [*map(int, (Verb.MOVE, Verb.JUMP, Verb.LEAP, Verb.CLIMB, Verb.SWIM, Verb.ENTER))]
WILD_VERBS = [*POINTED, *POINTED[:4] * 2, *[CHARGE] * 5, int(Verb.STAND), int(Verb.LIE)]
ODD_LENGTHS = [0, 1e-6, 2e-6, 0.01, 1, 1e5]


def scenarios(rng):
    """Each built-in task and scenario in turn, with a nasty table after each; without end."""
    while True:
        for name in library.tasks() | library.scenarios():
            yield name, load_scenario(name, level=rng.randrange(20_000))
            yield "nasty", nasty_scenario(rng.randrange(2**32))


def nasty_scenario(seed):
    """A crowded table with every kind of terrain and model, reinforcements and any goal."""
    rng = random.Random(seed)
    terrain = random_terrain(rng) + random_terrain(rng)
    add_ladders(rng, terrain)
    for piece in ({"kind": "obstacle", "height": 2}, {"kind": "pit", "depth": 6}):
        circle = [rng.uniform(0, SIZE), rng.uniform(0, SIZE), rng.uniform(0.3, 1.5)]
        if rng.random() < 0.3 and not any("ladders" in other for other in terrain):
            terrain.append(piece | {"circle": circle, "climbable": True})
    y = rng.uniform(0, SIZE - 2)
    terrain.append({"kind": "water", "deep": rng.random() < 0.7, "rect": [-1, y, SIZE / 2, y + 2]})

    data = {"format": 1, "name": f"nasty {seed}", "board": [SIZE, SIZE], "turns": rng.randint(3, 8)}
    data |= {"profiles": PROFILES, "terrain": terrain, "fights": rng.random() < 0.85}
    sides = random_models(rng, Table(data), {"good": rng.randint(2, 8), "evil": rng.randint(2, 8)})
    for side in sides.values():
        arrives = {"turn": rng.randint(1, 3), "edge": rng.choice(EDGES), "roll": rng.randint(2, 6)}
        side["models"].append({"profile": rng.choice(list(PROFILES)), "arrives": arrives})
    markers = [[rng.uniform(1, SIZE - 1), rng.uniform(1, SIZE - 1)] for _ in range(3)]
    goal = rng.choice(
        [
            {"goal": {"kind": "hold", "markers": markers, "radius": 2, "scored": "each_turn"}},
            {"goal": {"kind": "escape", "exits": {"good": rng.choice(EDGES)}}},
            {"goal": {"kind": "escape", "exits": {side: rng.choice(EDGES) for side in sides}}},
            {},
        ]
    )
    try:
        return load_scenario(data | goal | {"sides": sides})
    except ScenarioError:
        if not any("circle" in piece and "climbable" in piece for piece in terrain):
            raise
        return nasty_scenario(seed + 1)  # The engine's polygon for a circle is not quite ours.


class Commander:
    """Gives one game its orders, in a mix of its own of offered, scripted and wild ones."""

    def __init__(self, game, rng):
        self.game, self.rng, self.arrays = game, rng, game._arrays()
        self.agent = scripted(rng.choice(list(SCRIPTS)))
        self.agent_rng = np.random.default_rng(rng.randrange(2**32))
        self.wild, self.scripted = rng.choice([(0.2, 0.02), (0.5, 0.02), (0.3, 0.3)])
        fields = ("x", "y", "move_left", "side", "status")
        self.xs, self.ys, self.move_left, self.sides, self.status = (
            game._models[f] for f in fields
        )
        self.to_move, self.mover = game._state["decision"]["side"], 0

    def next(self):
        """Returns the kind of order, and the order as the engine reads it."""
        luck = self.rng.random()
        if luck < self.wild:
            return "wild", np.array([self._wild()], Command.dtype)
        if luck < self.wild + self.scripted:
            return "scripted", self.game._command(self.agent.act(self.game, self.agent_rng))
        menu = menu_of(self.arrays, self.game.scenario._route_maps, self._mover())
        actions = menu.offered.nonzero()[0].tolist()
        if len(actions) > 3 and self.rng.random() < 0.8:
            actions = actions[:-2]  # Mostly neither `end` nor `lie`.
        # Leaning to the menu's end, which has the tests and charges.
        action = actions[int(len(actions) * self.rng.random() ** 0.4)]
        return "offered", np.frombuffer(
            bytearray(menu.choices["command"][action].tobytes()), Command.dtype
        )

    def _mover(self):
        to_move = self.to_move.item()
        if not self.move_left.item(self.mover) or self.sides.item(self.mover) != to_move:
            free = self.move_left.nonzero()[0].tolist()
            free = [i for i in free if self.sides.item(i) == to_move]
            self.mover = self.rng.choice([i for i in free if self.status.item(i) == TABLE] or free)
        return self.mover

    def _wild(self):
        rng, luck = self.rng, self.rng.random
        if luck() < 0.003:
            return 0.0, 0.0, PASS, NOBODY, NOBODY, NOBODY, False
        model = self._mover() if luck() < 0.95 else rng.randrange(len(self.xs))
        verb, x, y = rng.choice(WILD_VERBS), self.xs.item(model), self.ys.item(model)
        if verb == CHARGE:
            return self._wild_charge(model, x, y)
        if verb not in POINTED:
            return 0.0, 0.0, verb, model, NOBODY, NOBODY, False
        angle = math.tau * (luck() if luck() < 0.75 else rng.randrange(8) / 8)
        length = 12 * luck() if luck() < 0.75 else rng.choice(ODD_LENGTHS)
        x, y = x + length * math.cos(angle), y + length * math.sin(angle)
        return x, y, verb, model, NOBODY, NOBODY, True

    def _wild_charge(self, model, x, y):
        rng, xs, ys = self.rng, self.xs, self.ys
        apart = np.hypot(xs - x, ys - y) + 99.0 * (self.sides == self.sides[model])
        first, *rest = rng.sample(apart.argsort()[:3].tolist(), min(2, len(xs)))
        style = rng.random()
        if style < 0.3:
            x, y = rng.gauss(xs.item(first), 1), rng.gauss(ys.item(first), 1)
            return x, y, CHARGE, model, first, NOBODY, True
        second = rest[0] if rest and style < 0.5 else NOBODY
        return 0.0, 0.0, CHARGE, model, first, second, False
