"""Helpers for tests that drive the environments."""

import gymnasium as gym
import numpy as np

from sbg_env._envs.registration import env_id

DRILLS = ["thicket", "jump", "leap", "climb"]
BATTLES = ["skirmish", "ruins", "escape", "reconnoitre", "domination"]
TASKS = DRILLS + BATTLES
DRILLS_V1 = [f"{task}-v1" for task in [*DRILLS, "course"]]
BATTLES_V1 = [f"{task}-v1" for task in [*BATTLES, "patrol", "clash", "assault"]]
TASKS_V1 = DRILLS_V1 + BATTLES_V1
FEW = range(3)  # Levels take milliseconds to build, so most tests keep to a few.


def make(task="skirmish", version=0, **keywords):
    keywords = {"levels": FEW} | keywords
    if isinstance(task, str):
        return gym.make(env_id(task), **keywords).unwrapped
    return gym.make(env_id("custom", version), scenario=task, **keywords).unwrapped


def started(table, **keywords):
    """A `-v1` env on this table, waiting for Good's first order; and its observation."""
    env = make(table, 1, **{"side": "good", "opponent": "greedy"} | keywords)
    return env, env.reset(seed=0)[0]


def make_vec(task="skirmish", num_envs=4, **keywords):
    return gym.make_vec(env_id(task), num_envs, **{"levels": FEW} | keywords)


def any_legal(masks, rng):
    """A random legal action for one mask, or for each of a batch."""
    return (masks * (1 - rng.random(masks.shape))).argmax(axis=-1)


def play_out(env, seed, **options):
    """One game of random legal actions, as the list of what `step` returned."""
    rng = np.random.default_rng(seed)
    steps = [env.step(any_legal(env.reset(seed=seed, options=options)[1]["action_mask"], rng))]
    while not steps[-1][2]:
        steps.append(env.step(any_legal(steps[-1][4]["action_mask"], rng)))
    return steps


def orders_of_a_phase(game, agent, seed=0):
    """Every test is passed, whatever the game's own dice."""
    rng, phase, orders = np.random.default_rng(seed), (game.turn, game.to_move), []
    while (game.turn, game.to_move) == phase:
        orders.append(agent.act(game, rng))
        game.play(orders[-1], dice=[3])
    return orders


def assert_same(first, second, where="value"):
    """Equal in structure, values and dtypes."""
    if isinstance(first, dict):
        assert first.keys() == second.keys(), where
        for key in first:
            assert_same(first[key], second[key], f"{where}[{key!r}]")
    elif isinstance(first, tuple | list) or getattr(first, "dtype", None) == object:  # noqa: E721
        for index, (one, other) in enumerate(zip(first, second, strict=True)):
            assert_same(one, other, f"{where}[{index}]")
    else:
        np.testing.assert_array_equal(first, second, where, strict=True)
