"""Gives each task an id in Gymnasium's registry."""

import gymnasium

from sbg_env._scenario import library


def env_id(task: str) -> str:
    return f"sbg/{task.title()}-v0"


def register_envs() -> None:
    for task in [*library.tasks(), "custom"]:
        gymnasium.register(
            env_id(task),
            entry_point="sbg_env._envs.single:Env",
            vector_entry_point="sbg_env._envs.vector:BatchEnv",
            kwargs={} if task == "custom" else {"scenario": task},
            # The env itself says when it needs a reset, and the tests run the full checker.
            order_enforce=False,
            disable_env_checker=True,
        )
