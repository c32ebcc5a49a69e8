"""Trains PPO with action masks on RLlib's env runners, and scores it through `policy_agent`.

It needs the `train` and `ray` extras, and a running cluster: see docs/scaling.md.
"""

import argparse
from typing import Any

import ray
import torch
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.columns import Columns
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.torch import TorchRLModule
from torch import nn

import sbg_env

Batch = dict[str, Any]


class MaskedScorer(TorchRLModule, ValueFunctionAPI):
    """Scores each action from its preview, whose first column serves as the mask."""

    def setup(self) -> None:
        space = self.observation_space
        actions, facts = space["actions"].shape
        summary = space["game"].shape[0] + space["markers"].shape[1]
        self.scorer = nn.Sequential(nn.Linear(facts, 32), nn.ReLU(), nn.Linear(32, 1))
        self.leanings = nn.Parameter(torch.zeros(actions))
        self.critic = nn.Sequential(nn.Linear(summary, 64), nn.Tanh(), nn.Linear(64, 1))

    def _forward(self, batch: Batch, **kwargs: Any) -> Batch:
        previews = batch[Columns.OBS]["actions"]
        logits = self.scorer(previews).squeeze(-1) + self.leanings
        # Not minus infinity, with which the entropy would be NaN.
        return {Columns.ACTION_DIST_INPUTS: logits.masked_fill(previews[..., 0] == 0, -1e9)}

    def compute_values(self, batch: Batch, embeddings: Any = None) -> torch.Tensor:
        seen = batch[Columns.OBS]
        return self.critic(torch.cat([seen["game"], seen["markers"][:, 0]], 1)).squeeze(-1)


def train(task: str, iterations: int, runners: int) -> MaskedScorer:
    config = (
        PPOConfig()
        # The prefix has each runner import sbg_env, which registers the id.
        .environment(
            "sbg_env:sbg/Custom-v1",
            env_config={
                "scenario": task,
                "observation": "previews",
                "levels": range(100),
                "illegal": "raise",
            },
        )
        .env_runners(
            num_env_runners=runners,
            num_envs_per_env_runner=32,
            gym_env_vectorize_mode="vector_entry_point",  # The native vector env.
        )
        .rl_module(rl_module_spec=RLModuleSpec(MaskedScorer))
        .training(train_batch_size_per_learner=1024, minibatch_size=128, num_epochs=3)
        .training(lr=0.01, gamma=0.9, lambda_=0.5, use_kl_loss=False)
        .debugging(seed=0)
    )
    algorithm = config.build_algo()
    for iteration in range(1, iterations + 1):
        mean = algorithm.train()["env_runners"].get("episode_return_mean", float("nan"))
        print(f"Iteration {iteration}: mean return {mean:.2f}")
    module = algorithm.get_module()
    algorithm.stop()
    return module


def as_agent(module: MaskedScorer) -> sbg_env.Agent:
    def choose(observations: Batch, masks: Any) -> Any:
        seen = {name: torch.as_tensor(table) for name, table in observations.items()}
        logits = module.forward_inference({Columns.OBS: seen})[Columns.ACTION_DIST_INPUTS]
        return logits.argmax(-1).numpy()

    return sbg_env.policy_agent(choose, observation="previews", version=1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", nargs="?", default="jump-v1")
    parser.add_argument("--ray", default="auto", metavar="ADDRESS")
    parser.add_argument("--iterations", type=int, default=30)
    parser.add_argument("--runners", type=int, default=2)
    parser.add_argument("--games", type=int, default=200)
    options = parser.parse_args()
    ray.init(options.ray)
    agent = as_agent(train(options.task, options.iterations, options.runners))
    result = sbg_env.evaluate(agent, options.task, games=options.games, version=1)
    print(f"Score on test levels: {result.score:.3f}")
