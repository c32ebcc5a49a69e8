"""Distils the champion into a policy that sees only observations, and ships it.

It is DAgger: the student plays Skirmish, and learns in each position what the champion's network
makes of every action. python benchmarks/student.py takes about ten minutes of one core.
"""

from typing import Any

import gymnasium as gym
import numpy as np
import torch

from sbg_agents._learning.digest import digest
from sbg_agents._learning.learners import new_policy
from sbg_agents._learning.saved import save_agent
from sbg_agents._learning.settings import Network
from sbg_env import Game
from sbg_env._encoding.v1 import actions
from sbg_env._engine.data.plan import Verb, Verdict
from sbg_env._engine.entries import Arrays, table_of
from sbg_env._engine.rules.orders import plan_command
from sbg_env._jit.decorators import entry
from sbg_env._jit.records import Rows
from sbg_env._menu.scratch import Choice
from sbg_env._navigation.navigator import NavigatorArrays, navigator_of
from sbg_env._opponents.value.network import Weights
from sbg_env._opponents.value.weighing import Player, PlayerScratch, take_stock, weigh
from sbg_env._runtime.agents import champion
from sbg_env._runtime.encoders import ENCODERS
from sbg_env._runtime.levels import LEVELS
from sbg_env._scenario import library
from sbg_env._scenario.scenario import open_task

NETWORK = Network(learner="scoring", sizes=[128, 48], version=1)
ENVS, STEPS = 512, 1400
MEMORY = 100_000
BATCH, UPDATES = 256, 6
LEARNING_RATE = 0.004
TEMPERATURE = 0.01  # Of the champion's choice among the actions, as a score.
REGRET_WEIGHT = 50
WORST = -9.0


@entry
def weigh_actions(
    arrays: Arrays,
    nav: NavigatorArrays,
    weights: Rows[Weights],
    scratch: Rows[PlayerScratch],
    choices: Rows[Choice],
    merits: Rows[float],
) -> None:
    """Of those that begin above the worst. A leg of the fan is valued as the model's last."""
    table = table_of(arrays)
    player = Player(table, navigator_of(nav), arrays[0], weights[0], scratch[0])
    take_stock(player)
    for action, choice in enumerate(choices):
        wanted, merits[action] = merits[action] > WORST, WORST
        if wanted and plan_command(table, choice.command, table.scratch.plan) == Verdict.LEGAL:
            is_last = action < actions.MARKER and choice.command.verb == Verb.MOVE
            merits[action] = weigh(player, table.models[choice.command.model], is_last)


def label(games: list[Game], masks: Any) -> Any:
    encoder, merits = ENCODERS[1](), np.where(masks, 0.0, WORST)
    for game, row in zip(games, merits, strict=True):
        choices = encoder.menu(game, int(game._state["decision"]["model"][0])).choices
        nav, scratch = game.scenario._route_maps.arrays(), PlayerScratch.for_thread()
        weigh_actions(game._arrays(), nav, champion().weights, scratch, choices, row)
    return torch.tensor(merits, dtype=torch.float32)


def loss_of(scores: torch.Tensor, merits: torch.Tensor) -> torch.Tensor:
    log_chances = scores.log_softmax(dim=1)
    regret = (merits.amax(dim=1, keepdim=True) - merits).clamp(max=0.3)
    imitation = -((merits / TEMPERATURE).softmax(dim=1) * log_chances).sum(dim=1)
    return (imitation + REGRET_WEIGHT * (log_chances.exp() * regret).sum(dim=1)).mean()


def main() -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    rng, policy = np.random.default_rng(0), new_policy(NETWORK)
    student: Any = policy.mlp_extractor
    optimiser = torch.optim.Adam(student.parameters(), fused=True)
    keywords: Any = {
        "observation": "previews",
        "opponent": "tactician",
        "autoreset_mode": "SameStep",
    }
    env: Any = gym.make_vec("sbg/Skirmish-v1", ENVS, **keywords)
    task = open_task("skirmish-v1")
    _held = [task.remembered_level(level) for level in LEVELS["train"]]  # Or each is built anew.
    seen = env.reset(seed=0)[0]
    memory: dict[str, torch.Tensor] = {}
    for step in range(STEPS):
        read = digest({name: torch.from_numpy(table) for name, table in seen.items()})
        merits = label(env.unwrapped.games, read["mask"].numpy())
        rows = torch.arange(step * ENVS, (step + 1) * ENVS) % MEMORY
        for name, table in (read | {"merits": merits}).items():
            kind = torch.float32 if name == "merits" else torch.float16
            memory.setdefault(name, torch.empty(MEMORY, *table.shape[1:], dtype=kind))[rows] = (
                table.to(kind)
            )
        with torch.no_grad():
            own = student.forward_actor(read).argmax(dim=1).numpy()
        taught = rng.random(ENVS) < max(1 - 4 * step / STEPS, 0.3)
        seen = env.step(np.where(taught, merits.argmax(dim=1).numpy(), own))[0]

        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1.02 - step / STEPS)
        for _ in range(UPDATES):
            rows = torch.randint(min((step + 1) * ENVS, MEMORY), (BATCH,))
            batch = {name: table.index_select(0, rows).float() for name, table in memory.items()}
            loss = loss_of(student.forward_actor(batch), batch["merits"])
            optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            optimiser.step()
        if step % 50 == 0:
            print(f"{step * ENVS:,} positions, loss {loss.item():.2f}", flush=True)
    save_agent(library.ROOT / "agents" / "student-skirmish-v1", policy, NETWORK)


if __name__ == "__main__":
    main()
