"""A user's agents, which exist only in the caller's folder. On a node, each does something more."""

import os
import signal
import time
from pathlib import Path

from sbg_env import scripted

DESK = Path.cwd()
NOTICEBOARD = Path(os.environ.get("NOTICEBOARD", "."))


def first_to_post(word):
    try:
        (NOTICEBOARD / word).touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


class Greedy:
    def __init__(self):
        self.orders = 0

    def act(self, game, rng, model=None):
        self.orders += 1
        if node := os.environ.get("NODE"):
            assert not DESK.exists()
            self.on(node)
        return scripted("greedy" if rng.random() < 0.8 else "random").act(game, rng, model)

    def on(self, node):
        pass


class Sociable(Greedy):
    """Plays only once both nodes have."""

    def on(self, node):
        first_to_post(node)
        while not all((NOTICEBOARD / name).exists() for name in ("head", "second")):
            time.sleep(0.1)


class KillsItsWorker(Sociable):
    def on(self, node):
        super().on(node)
        if self.orders == 15 and first_to_post("killed"):
            print("A worker's last words")
            os.kill(os.getpid(), signal.SIGKILL)


class KillsItsNode(Sociable):
    def on(self, node):
        super().on(node)
        if self.orders == 15 and node == "second" and first_to_post("killed"):
            os.kill(os.getppid(), signal.SIGKILL)  # The node's raylet, which started this worker.
            os.kill(os.getpid(), signal.SIGKILL)


class Faulty(Greedy):
    def on(self, node):
        max([])
