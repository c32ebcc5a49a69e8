import os
import shutil
from pathlib import Path

import pytest

from sbg_env import Game

EVERYTHING = Path(__file__).parent / "everything.yaml"


@pytest.fixture
def everything():
    """Every kind of terrain, and a model in every state."""
    game = Game(EVERYTHING, seed=0)
    game.play("boromir climb 12 12", dice=[4])
    game.play("jumper jump 10 9", dice=[6])
    game.play("leaper leap 20 20", dice=[1, 1])
    game.play("swimmer swim 1 20", dice=[4])
    game.play("rider charge goblin")
    return game


@pytest.fixture(scope="session")
def program():
    """Finds a program on the PATH. CI must have it; elsewhere its tests are skipped."""

    def find(*names):
        for name in names:
            if path := shutil.which(name):
                return path
        give_up = pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip
        return give_up(f"this test needs {names[0]} on the PATH")

    return find
