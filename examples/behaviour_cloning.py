"""Clone an agent from a Minari dataset. Needs the `minari` and `train` extras.

sbg dataset tactician --observation entities
python examples/behaviour_cloning.py sbg/skirmish-tactician-v0 [UPDATES]
"""

import sys

import minari
import numpy as np
import torch
from torch import nn

import sbg_env

if len(sys.argv) < 2:
    sys.exit(__doc__)
dataset = minari.load_dataset(sys.argv[1])
if dataset.env_spec.kwargs["observation"] != "entities":
    sys.exit("This needs the facts of each action: record with --observation entities.")
updates = int(sys.argv[2]) if len(sys.argv) > 2 else 600
torch.manual_seed(0)
torch.set_num_threads(1)

# An episode has one more observation and mask than it has actions: those of its end.
steps = [
    (episode.observations["actions"][:-1], episode.infos["action_mask"][:-1], episode.actions)
    for episode in dataset
]
facts, masks, actions = (torch.tensor(np.concatenate(part)) for part in zip(*steps, strict=True))

# One small network scores each legal action from its row of facts.
scorer = nn.Sequential(nn.Linear(facts.shape[-1], 64), nn.ReLU(), nn.Linear(64, 1))


def scores(facts, masks):
    legal = masks.bool()
    return torch.full(legal.shape, -torch.inf).masked_scatter(legal, scorer(facts[legal]))


optimiser = torch.optim.Adam(scorer.parameters(), lr=0.01)
for update in range(updates):
    batch = torch.randint(len(actions), (128,))
    loss = nn.functional.cross_entropy(scores(facts[batch], masks[batch]), actions[batch])
    optimiser.zero_grad()
    loss.backward()
    optimiser.step()
    if update % 100 == 0:
        print(f"update {update}: loss {loss.item():.2f}")


@torch.no_grad()
def choose(observations, masks):
    return scores(torch.tensor(observations["actions"]), torch.tensor(masks)).argmax(dim=1).numpy()


clone, task = sbg_env.policy_agent(choose, "entities"), dataset.env_spec.kwargs["scenario"]
result = sbg_env.evaluate(clone, task, opponent="greedy", games=400)
print(f"score against greedy: {result.score:.2f}")
