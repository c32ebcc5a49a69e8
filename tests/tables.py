"""Short ways to set out a position, so that a test reads like a moment at the table."""

from pathlib import Path

from sbg_env import Game

DATA = Path(__file__).parent / "data"

MAN = {"move": 6, "height": 1.2, "base": 1}
MAN |= {"fight": 3, "strength": 3, "defence": 5, "attacks": 1, "wounds": 1}
PROFILES = {
    "man": MAN,
    "hero": MAN | {"fight": 6, "wounds": 6},
    "hobbit": MAN | {"move": 4, "height": 0.75},
    "giant": MAN | {"height": 2.2, "base": 2},
    "horseman": MAN | {"move": 10, "height": 1.1, "base": 1.5, "cavalry": True},
    "elf": MAN | {"special": ["woodland_creature"]},
    "goblin": MAN | {"special": ["cave_dweller"]},
    "ranger": MAN | {"special": ["mountain_dweller"]},
}
HEROIC = {"courage": 4, "might": 2, "will": 1, "fate": 1, "special": ["heroic_march"]}
EDITION_PROFILES = {
    "captain": MAN | HEROIC | {"fight": 4, "wounds": 2},
    "wraith": MAN | {"special": ["terror"]},
    "ogre": MAN | {"height": 2.2, "base": 2, "special": ["monster"]},
    "bird": MAN | {"move": 3, "base": 2, "special": ["fly"]},
}


def man(name, x, y, profile="man", **keys):
    return {"name": name, "profile": profile, "at": [x, y]} | keys


def wall(x, height, thickness=0.5, **keys):
    """A wall, or if it is thick a platform, that runs north and south from `x` eastward."""
    return {"kind": "obstacle", "rect": [x, 2, x + thickness, 20], "height": height} | keys


def scenario(*terrain, good=(), evil=(), spares=True, **keys):
    """Good has priority. A spare model in each far corner keeps the turn from ending unasked."""
    data = {"format": 1, "name": "test", "board": [24, 24], "turns": 4, "priority": "good"}
    profiles = PROFILES | EDITION_PROFILES if "rules" in keys else PROFILES
    data |= {"profiles": profiles, "terrain": list(terrain)} | keys
    width, depth = data["board"]
    sides = {}
    for side, models, x in (("good", good, 1), ("evil", evil, width - 1)):
        listed = [{"profile": "man"} | model for model in models]
        sides[side] = {"models": listed + [man(f"spare_{side}", x, depth - 1)] * spares}
    return data | {"sides": sides}


def position(*terrain, **keys):
    return Game(scenario(*terrain, **keys), seed=0)


def next_turn(game):
    """Pass to the end of the turn, and give Good priority."""
    turn = game.turn
    while game.turn == turn and not game.over:
        game.play("pass", dice=[6, 1])
