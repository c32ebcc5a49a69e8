"""Clone an agent from a Minari dataset. Needs the `minari` and `train` extras.

sbg dataset tactician jump-v1 --games 1000 --id sbg/jumps-v0
python examples/behaviour_cloning.py sbg/jumps-v0 [UPDATES]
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
keywords = dataset.env_spec.kwargs
if keywords["observation"] != "flat":
    sys.exit("This needs a dataset of flat observations.")
updates = int(sys.argv[2]) if len(sys.argv) > 2 else 2000
torch.manual_seed(0)
torch.set_num_threads(1)

# An episode has one more observation and mask than it has actions: those of its end.
steps = [
    (episode.observations[:-1], episode.infos["action_mask"][:-1], episode.actions)
    for episode in dataset
]
seen, masks, actions = (torch.tensor(np.concatenate(part)) for part in zip(*steps, strict=True))
network = nn.Sequential(nn.Linear(seen.shape[1], 128), nn.ReLU(), nn.Linear(128, masks.shape[1]))


def scores(seen, masks):
    return network(seen).masked_fill(masks == 0, -torch.inf)


optimiser = torch.optim.Adam(network.parameters(), lr=0.003)
for update in range(updates):
    batch = torch.randint(len(actions), (128,))
    loss = nn.functional.cross_entropy(scores(seen[batch], masks[batch]), actions[batch])
    optimiser.zero_grad()
    loss.backward()
    optimiser.step()
    if update % 500 == 0:
        print(f"update {update}: loss {loss.item():.2f}")


@torch.no_grad()
def choose(observations, masks):
    return scores(torch.tensor(observations), torch.tensor(masks)).argmax(dim=1).numpy()


version = keywords.get("version", 0)
result = sbg_env.evaluate(choose, keywords["scenario"], games=400, version=version)
print(f"score on test levels: {result.score:.2f}")
