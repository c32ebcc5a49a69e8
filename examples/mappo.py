"""MAPPO on TorchRL: one policy for every model, and a critic that sees the whole game.

python examples/mappo.py [STEPS] [--seed N] [--blind]. It needs the `torchrl` extra.
"""

import argparse

import torch
from tensordict.nn import TensorDictModule
from torchrl.collectors import Collector
from torchrl.envs import PettingZooWrapper
from torchrl.modules import MLP, MaskedCategorical, ProbabilisticActor
from torchrl.objectives import ValueEstimators
from torchrl.objectives.multiagent import MAPPOLoss

import sbg_env

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("steps", nargs="?", type=int, default=40_000)
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--games", type=int, default=2000)
parser.add_argument("--blind", action="store_true", help="show the policy only turn and mask")
options = parser.parse_args()
torch.manual_seed(options.seed)
torch.set_num_threads(1)

TASK, BATCH, MINIBATCH, EPOCHS, RATE = "skirmish-v1", min(500, options.steps), 125, 3, 5e-3
# TorchRL groups the agents as "model", after their names. The rest play on when one is slain.
team = sbg_env.parallel_env(TASK, observation="previews")
env = PettingZooWrapper(
    team, return_state=True, use_mask=True, done_on_any=False, seed=options.seed
)
NAMED = torch.tensor([*range(56, 68), *range(70, 78), 81])  # Those that name a thing, and `end`.


def columns(table, *names):
    return [team.fields[table].index(name) for name in names]


class Policy(torch.nn.Module):
    """Scores each action from its preview, and from the marker that it ends nearest to."""

    def __init__(self):
        super().__init__()
        facts = len(team.fields["actions"]) + len(team.fields["markers"]) + 2
        self.scorer = MLP(facts, 1, num_cells=[64, 32])
        self.leanings = torch.nn.Linear(1, len(NAMED))  # For each action, by the turn.

    def forward(self, previews, markers, game):
        plans, markers = previews[..., NAMED, :], markers[..., :3, :]
        plans[..., columns("actions", "target")] = 0  # It is only a row's number.
        ends = plans[..., columns("actions", "dx", "dy", "dz")]
        away, nearest = torch.cdist(ends, markers[..., columns("markers", "dx", "dy", "dz")]).min(
            -1
        )
        marker = markers.take_along_dim(nearest[..., None], dim=-2)
        turn = game[..., columns("game", "turn")].expand_as(away)
        facts = torch.cat([plans, marker, away[..., None], turn[..., None]], dim=-1)
        scores = self.scorer(facts).squeeze(-1) * (not options.blind)
        scores = scores + self.leanings(turn[..., :1])
        return previews.new_full(previews.shape[:-1], -1e9).index_copy(-1, NAMED, scores)


class Critic(MLP):
    """One value for the whole team."""

    def forward(self, state):
        value = super().forward(state)[..., None, :]
        return value.expand(*state.shape[:-1], len(team.possible_agents), 1)


policy, critic = Policy(), Critic(len(team.state_fields), 1, num_cells=[128, 64])
TABLES = "actions", "markers", "game"
seen = [("model", "observation", "observation", table) for table in TABLES]
actor = ProbabilisticActor(
    TensorDictModule(policy, seen, [("model", "logits")]),
    in_keys={"logits": ("model", "logits"), "mask": ("model", "action_mask")},
    out_keys=[("model", "action")],
    distribution_class=MaskedCategorical,
    return_log_prob=True,
)
loss = MAPPOLoss(
    actor, TensorDictModule(critic, ["state"], [("model", "value")]), entropy_coeff=0.005
)
loss.set_keys(action=("model", "action"), value=("model", "value"))
loss.make_value_estimator(ValueEstimators.MAGAE, gamma=1.0, lmbda=0.5)
optimiser = torch.optim.Adam(loss.parameters(), RATE)

collector = Collector(
    env,
    actor,
    frames_per_batch=BATCH,
    total_frames=options.steps,
    auto_register_policy_transforms=False,
)
for number, batch in enumerate(collector):
    # The slain are paid no more, so take the team's reward from those that began the step.
    paid = batch["next", "model", "reward"].sum(-2) / batch["model", "mask"].sum(-1, keepdim=True)
    batch["next", "reward"] = paid
    with torch.no_grad():
        loss.value_estimator(batch)
    batch = batch.exclude(("next", "model"))  # It is large, and has served its turn.
    optimiser.param_groups[0]["lr"] = RATE * (1 - number * BATCH / options.steps)
    for _ in range(EPOCHS):
        for rows in torch.randperm(BATCH).split(MINIBATCH):
            losses = loss(batch[rows])
            optimiser.zero_grad()
            (losses["loss_objective"] + losses["loss_critic"] + losses["loss_entropy"]).backward()
            torch.nn.utils.clip_grad_norm_(loss.parameters(), 1.0)
            optimiser.step()
    if number % 10 == 0:
        mean = paid.sum() / batch["next", "done"].sum()
        print(f"Step {(number + 1) * BATCH:,}: mean return {mean:.2f}")
collector.shutdown()


@torch.no_grad()
def choose(observations, masks):
    logits = policy(*(torch.as_tensor(observations[table]) for table in TABLES))
    return logits.masked_fill(~torch.as_tensor(masks), -torch.inf).argmax(-1).numpy()


result = sbg_env.evaluate(choose, TASK, games=options.games, observation="previews", control="all")
print(f"Score on test levels: {result.score:.3f}")
