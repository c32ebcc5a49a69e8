"""Runs one peer environment for speed.py, in the peers' own venv.

It reads a number of seconds from each line of its input, and answers with agent steps a second.
Only `step` and `reset` are timed, and only living agents are counted.
"""

import importlib
import os
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

Step = Callable[[], tuple[int, float]]  # Returns the agent steps that it made, and their time.

BATCH = 1024


def magent2() -> Step:
    env = importlib.import_module("magent2.environments.battle_v4").parallel_env()
    env.reset(seed=0)
    rng, choices = np.random.default_rng(0), env.action_space(env.agents[0]).n

    def step() -> tuple[int, float]:
        actions = dict(
            zip(env.agents, rng.integers(choices, size=len(env.agents)).tolist(), strict=True)
        )
        started = time.perf_counter()
        env.step(actions)
        if not env.agents:
            env.reset()
        return len(actions), time.perf_counter() - started

    return step


def smax() -> Step:
    jax, jaxmarl = importlib.import_module("jax"), importlib.import_module("jaxmarl")
    scenario = importlib.import_module("jaxmarl.environments.smax").map_name_to_scenario("2s3z")
    env = jaxmarl.make("HeuristicEnemySMAX", scenario=scenario)
    key = jax.random.PRNGKey(0)
    _, state = jax.vmap(env.reset)(jax.random.split(key, BATCH))

    @jax.jit  # type: ignore[untyped-decorator]
    def choose(key: Any, state: Any) -> Any:
        key, for_step, *keys = jax.random.split(key, 2 + len(env.agents))
        masks = jax.vmap(env.get_avail_actions)(state)
        logits = {agent: jax.numpy.where(masks[agent] > 0, 0.0, -1e9) for agent in env.agents}
        actions = {
            a: jax.random.categorical(k, logits[a]) for a, k in zip(env.agents, keys, strict=True)
        }
        living = state.state.unit_alive[:, : len(env.agents)].sum()
        return key, jax.random.split(for_step, BATCH), actions, living

    @jax.jit  # type: ignore[untyped-decorator]
    def advance(keys: Any, state: Any, actions: Any) -> Any:
        result = jax.vmap(env.step)(keys, state, actions)
        return result, jax.vmap(env.get_avail_actions)(result[1])

    def step() -> tuple[int, float]:
        nonlocal key, state
        key, keys, actions, living = jax.block_until_ready(choose(key, state))
        started = time.perf_counter()
        state = jax.block_until_ready(advance(keys, state, actions))[0][1]
        return int(living), time.perf_counter() - started

    return step


def main(name: str) -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # XLA would take every core.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Whatever the peers print must not be taken for an answer.
    step = {"magent2": magent2, "smax": smax}[name]()
    step()
    for line in sys.stdin:
        steps, elapsed = 0, 0.0
        while elapsed < float(line):
            made, took = step()
            steps, elapsed = steps + made, elapsed + took
        print(steps / elapsed, file=answers, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
