"""The tables that the harness plays on, and the orders that it gives."""

import math
import random

import numpy as np
from oracle.layouts import SIZE, add_ladders, random_models, random_terrain
from oracle.table import Table
from tables import EDITION_PROFILES, PROFILES

from sbg_env import ScenarioError, load_scenario
from sbg_env._engine.data.plan import Command, Verb
from sbg_env._engine.data.state import NOBODY, Phase, Status
from sbg_env._menu.entries import menu_of
from sbg_env._runtime.agents import SCRIPTS, scripted
from sbg_env._scenario import library

EDGES = ["north", "east", "south", "west"]
# Plain numbers, since NumPy is slow to compare or store an enum.
CHARGE, PASS, TABLE = map(int, (Verb.CHARGE, Verb.PASS, Status.TABLE))
POINTED = [
    *map(int, (Verb.MOVE, Verb.JUMP, Verb.LEAP, Verb.CLIMB, Verb.SWIM, Verb.ENTER, Verb.FLY))
]
WILD_VERBS = [*POINTED, *POINTED[:4] * 2, *[CHARGE] * 5, int(Verb.STAND), int(Verb.LIE)]
WORDS = [*map(int, (Verb.STRIVE, Verb.ALONE, Verb.HEROIC_MOVE, Verb.HEROIC_MARCH))]
ALONE, YIELD, MOVES = int(Verb.ALONE), int(Verb.YIELD), int(Phase.HEROIC_MOVES)
WARGEAR = [[], [], ["spear"], ["pike"], ["pike"], ["banner"], ["dwarf_bow"], ["spear", "elf_bow"]]
ODD_LENGTHS = [0, 1e-6, 2e-6, 0.01, 1, 1e5]


def scenarios(rng, editions):
    """Each built-in task and scenario in turn, with a nasty table after each; without end."""
    while True:
        for name in library.tasks() | library.scenarios():
            data = load_scenario(name, level=rng.randrange(20_000)).to_dict()
            yield name, load_scenario(data | {"rules": rng.choice(editions)})
            yield "nasty", nasty_scenario(rng.randrange(2**32), rng.choice(editions))


def arm(rng, data):
    """Make a table's models into heroes, spears, flyers and so on, at the sizes that they have."""
    captain = {
        key: EDITION_PROFILES["captain"][key] for key in ("courage", "might", "will", "fate")
    }
    rules = ["monster", "terror", "fly", "monstrous_charge"]
    data["profiles"] = profiles = dict(data["profiles"])
    for side, army in data["sides"].items():
        for number, model in enumerate(army["models"]):
            profile = profiles[model["profile"]]
            special = [*profile.get("special", []), *(r for r in rules if rng.random() < 0.15)]
            if rng.random() < 0.35:
                profile, special = profile | captain, [*special, "heroic_march"]
                model |= {
                    "might": rng.randint(1, 2),
                    "leader": True,
                    "keep_might": rng.randint(0, 1),
                }
            profiles[name := f"{side}{number}"] = profile | {"special": special}
            model |= {"profile": name, "wargear": rng.choice(WARGEAR)}
        army["models"] += [{"profile": "man", "status": "slain"}] * rng.choice([0, 0, 3, 8])
    for x, y in (m["at"] for m in data["sides"]["good"]["models"][:3] if "at" in m):
        dx, dy = rng.uniform(-1, 1), rng.uniform(0.1, 1)
        data["terrain"].append({"kind": "doorway", "line": [[x - dx, y - dy], [x + dx, y + dy]]})
    data["victory"] = {"broken": [1, 3], "quarter": rng.random() < 0.2}


def nasty_scenario(seed, rules="classic"):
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
    data |= goal | {"sides": sides, "rules": rules}
    if rules != "classic":
        arm(rng, data)
    try:
        return load_scenario(data)
    except ScenarioError:
        if not any("circle" in piece and "climbable" in piece for piece in terrain):
            raise
        return nasty_scenario(
            seed + 1, rules
        )  # The engine's polygon for a circle is not quite ours.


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
        self.phase, self.calling = game._state["phase"], game._state["calling"]
        self.called, self.asked = game._models["called"], game._state["decision"]["model"]
        self.declared = game._models["declared"]
        self.to_move, self.mover = game._state["decision"]["side"], 0

    def next(self):
        """Returns the kind of order, and the order as the engine reads it."""
        luck = self.rng.random()
        if self.phase.item() < MOVES and luck > 0.3:
            return "wild", np.array([self._answer()], Command.dtype)
        if luck < self.wild:
            return "wild", np.array([self._wild()], Command.dtype)
        if luck < self.wild + self.scripted or self.phase.item() < MOVES:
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

    def _answer(self):
        verb = self.rng.choice([PASS, YIELD, *WORDS[2:]])
        hero = self.asked.item() if self.rng.random() < 0.5 else self.rng.randrange(len(self.xs))
        return 0.0, 0.0, verb, hero if verb in WORDS else NOBODY, NOBODY, NOBODY, False

    def _is_free(self, model):
        held_up = self.calling.item() and not self.called.item(model)
        own = self.sides.item(model) == self.to_move.item()
        return own and self.move_left.item(model) and not held_up

    def _mover(self):
        if not self._is_free(self.mover):
            free = [i for i in self.move_left.nonzero()[0].tolist() if self._is_free(i)]
            on_table = [i for i in free if self.status.item(i) == TABLE]
            self.mover = self.rng.choice(on_table or free or [self.mover])
        return self.mover

    def _wild(self):
        rng, luck = self.rng, self.rng.random
        if luck() < 0.003:
            return 0.0, 0.0, PASS, NOBODY, NOBODY, NOBODY, False
        model = self._mover() if luck() < 0.95 else rng.randrange(len(self.xs))
        verb, x, y = rng.choice(WILD_VERBS), self.xs.item(model), self.ys.item(model)
        if luck() < 0.1:
            verb = rng.choice(WORDS)
        elif self.declared.item(model) and luck() < 0.2:
            verb = ALONE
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
