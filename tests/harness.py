"""Random play over every built-in task and scenario, and over nasty tables of its own.

    NUMBA_BOUNDSCHECK=1 python tests/harness.py --orders 10000000 --rules 2018

After every order, bases fit, Move was paid for, no zone was entered unlawfully, an offered or
scripted order was not refused, and a refused one changed nothing. Might never returns, nobody is
called twice, and every game ends. A share of the
games is also audited, order by order, for copies, odds, positions and records; and each table is
played through the vector env, whose observations `Game` never computes.
"""

import argparse
import json
import random
import time
from collections import Counter

import gymnasium as gym
import numba
import numpy as np
from random_play.contracts import Auditor
from random_play.invariants import Broken, Ground, History, check_fit, check_history
from random_play.sources import Commander, scenarios

from sbg_env import Game
from sbg_env._engine import entries
from sbg_env._engine.data.plan import Command, Verb, Verdict
from sbg_env._engine.data.table import Scratch
from sbg_env._jit.decorators import entry, kernel

PLAN, RESOLVE, PROCEED, _ = (stage.value for stage in entries.Stage)
LEGAL = Verdict.LEGAL.value
EDITIONS = "classic", "2018", "2024"
MOST_ROWS = 2000  # To check at once.


@kernel
def _read(values, index):
    return values[index]


def bounds_are_checked():
    def probe(values, index):
        return _read(values, index)

    if not (numba.config.BOUNDSCHECK or numba.config.DISABLE_JIT):
        return False
    try:
        entry(probe)(np.zeros(8)[:4], 4)
    except IndexError:
        return True
    raise AssertionError("bounds checks are asked for, but a bad index did not raise")


class Harness:
    def __init__(self, seed=0, audited_share=0.003, editions=EDITIONS):
        self.editions = editions
        self.rng, self.audited_share = random.Random(seed), audited_share
        self.checks, self.orders, self.verbs, self.tables = (Counter() for _ in range(4))
        self.auditor, self.audited, self.played = Auditor(self.checks, self.rng), 0, 0

    def run(self, orders, orders_a_table):
        """Goes on until this many orders have been played; refused ones do not count."""
        for name, scenario in scenarios(self.rng, self.editions):
            if self.played >= orders:
                break
            ground, enough = Ground(scenario), self.played + orders_a_table
            while self.played < enough:
                self.play_games(scenario, ground, min(enough - self.played, MOST_ROWS))
            self.step_env(scenario, ground, steps=max(orders_a_table // 400, 5))
            self.tables[name] += 1
        self.auditor.check_frequencies()

    def play_games(self, scenario, ground, orders):
        rows = []
        while len(rows) < orders:
            game = Game(scenario, seed=self.rng.randrange(2**63))
            audit = self.audited <= self.audited_share * self.played
            played = self._play(game, audit)
            if audit:
                self.auditor.finish(game)
                self.audited += len(played)
            rows += played
            self.played += len(played)
            self.checks["games that ended"] += 1
        try:
            check_history(ground, self._history(game, rows))
        except Broken as broken:
            command, before, *_, state = rows[broken.row]
            describe(broken, game, state, before, command)
            raise
        self.checks["orders checked for fit, Move and zones"] += len(rows)

    def _play(self, game, audit):
        commander, arrays = Commander(game, self.rng), game._arrays()
        state, models, plan = game._state, game._models, Scratch.for_thread()["plan"]
        over, turn, rehearsal = state["over"], state["turn"], game.copy()
        trial = rehearsal._arrays()
        near = [*(plan["near"][axis] for axis in "xyz"), plan["arc"]]
        rows, most = [], game.scenario.turns * (10 * len(models) + 5)
        while not over[0]:
            assert len(rows) < most, "the game does not end"
            before, was, turn_before = models.tobytes(), state.tobytes(), turn[0]
            kind, command = commander.next()
            try:
                if audit:
                    entries.play(arrays, command, PLAN)
                    waypoint = [column.item() for column in near]
                    legal = self.auditor.play(game, game._order(command[0]))
                else:
                    legal = entries.play(arrays, command, PROCEED) == LEGAL
                    waypoint = [column.item() for column in near]
                after = resolved = models.tobytes()
                assert legal or kind == "wild", f"an order that was {kind} is refused"
                assert legal or (after, state.tobytes()) == (before, was), "a refusal changed it"
            except Exception as error:
                describe(error, game, was, before, command.tobytes())
                raise
            self.orders[f"{kind} {'played' if legal else 'refused, changing nothing'}"] += 1
            if not legal:
                continue
            if over[0] or turn[0] != turn_before:  # Play it again, stopping short of the fights.
                restore(rehearsal, was, before)
                entries.play(trial, command, RESOLVE)
                resolved = rehearsal._models.tobytes()
            rows.append((command.tobytes(), before, resolved, after, waypoint, not rows, was))
        return rows

    def _history(self, game, rows):
        commands, *snapshots, waypoints, opens, states = zip(*rows, strict=True)
        commands = np.frombuffer(b"".join(commands), Command.dtype)
        for verb, count in zip(Verb, np.bincount(commands["verb"]).tolist(), strict=False):
            self.verbs[verb.name.lower()] += count
        tables = [np.frombuffer(b"".join(column), game._models.dtype) for column in snapshots]
        tables = [table.reshape(len(rows), -1) for table in tables]
        states = np.frombuffer(b"".join(states), game._state.dtype)
        callers = np.where(states["calling"], states["caller"], -1)
        return History(commands, *tables, np.array(waypoints), np.array(opens), callers)

    def step_env(self, scenario, ground, steps, size=16):
        version, actions = (
            self.rng.choice((0, 1, 1) if ground.classic else (1,)),
            self.rng.choice(("discrete", "continuous")),
        )
        observation = self.rng.choice(("flat", "entities", "previews", "planes")[: 2 + 2 * version])
        keywords = {"actions": actions, "observation": observation, "opponent": "greedy"}
        envs = gym.make_vec(
            f"sbg/Custom-v{version}", size, scenario=scenario.to_dict(), levels=[0], **keywords
        )
        rng = np.random.default_rng(self.rng.randrange(2**32))
        _, info = envs.reset(seed=self.rng.randrange(2**32))
        for _ in range(steps):
            if actions == "discrete":
                chosen = (rng.random(info["action_mask"].shape) + info["action_mask"]).argmax(1)
            else:
                chosen = rng.uniform(-1, 1, envs.action_space.shape).astype(np.float32)
            observations, rewards, _, _, info = envs.step(chosen)
            assert not info["illegal"].any(), "an offered action is refused"
            assert envs.observation_space.contains(observations), scenario
            assert np.isfinite(rewards).all()
            check_fit(ground, envs.unwrapped._core.batch.models)
        envs.close()
        self.checks["vector env steps, with bases and observations checked"] += steps * size

    def report(self):
        sections = {
            "Tables": self.tables,
            "Orders given": self.orders,
            "Orders played": self.verbs,
            "Checks": self.checks,
        }
        lines = []
        for title, counts in sections.items():
            lines.append(title if counts is self.checks else f"{title}: {counts.total():,}")
            lines += [f"{count:>14,}  {name}" for name, count in sorted(counts.items())]
        return "\n".join(lines)


def restore(game, state, models):
    game._state.view(np.uint8)[:] = np.frombuffer(state, np.uint8)
    game._models.view(np.uint8)[:] = np.frombuffer(models, np.uint8)


def describe(error, game, state, models, command):
    """Adds the order and the position that went wrong."""
    game = game.copy()
    restore(game, state, models)
    order = game._order(np.frombuffer(command, Command.dtype)[0])
    error.add_note(f"'{order}' in {json.dumps(game.position())}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--orders", type=int, default=100_000, help="how many to play")
    parser.add_argument("--rules", nargs="+", choices=EDITIONS, default=EDITIONS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--audited-share", type=float, default=0.003)
    arguments = parser.parse_args()
    checked = bounds_are_checked()
    print("Bounds checks:", "on, and a bad index raises" if checked else "off", flush=True)
    harness, start = (
        Harness(arguments.seed, arguments.audited_share, arguments.rules),
        time.process_time(),
    )
    try:
        harness.run(arguments.orders, min(max(arguments.orders // 100, 500), 10_000))
    finally:
        print(harness.report(), f"\n{time.process_time() - start:.0f} CPU seconds")


if __name__ == "__main__":
    main()
