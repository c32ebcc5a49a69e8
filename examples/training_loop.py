"""A whole learner on the vector env, in NumPy: REINFORCE, with one weight for each action fact.

python examples/training_loop.py [UPDATES]
"""

import sys

import gymnasium as gym
import numpy as np

import sbg_env

updates = int(sys.argv[1]) if len(sys.argv) > 1 else 60
ENVS, STEPS, DISCOUNT, RATE = 128, 16, 0.8, 0.5

envs = gym.make_vec(
    "sbg/Skirmish-v0",
    ENVS,
    observation="entities",
    opponent="greedy",
    levels=range(200),
    autoreset_mode="SameStep",  # So that every step is a real one.
)
names = envs.unwrapped.fields["actions"]
weights, rng = np.zeros(len(names), np.float32), np.random.default_rng(0)


def scores(observations, masks):
    return np.where(masks, observations["actions"] @ weights, -np.inf)


observations, infos = envs.reset(seed=0)
trace, results = np.zeros((ENVS, len(names))), []
for update in range(1, updates + 1):
    gradient = np.zeros(len(names))
    for _ in range(STEPS):
        facts, logits = observations["actions"], scores(observations, infos["action_mask"])
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        actions = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
        observations, rewards, ended, _, infos = envs.step(actions)

        # Each reward is credited to what was unusual about the actions that came before it.
        unusual = facts[np.arange(ENVS), actions] - np.einsum("ea,eaf->ef", chances, facts)
        trace = DISCOUNT * trace + unusual
        gradient += rewards @ trace
        trace[ended] = 0
        if ended.any():
            results += infos["final_info"]["result"][ended].tolist()
    weights += RATE * gradient / np.linalg.norm(gradient)
    if update % 10 == 0:
        print(f"update {update}: won {np.mean(np.array(results) > 0):.0%} of {len(results)} games")
        results.clear()

for fact in np.argsort(-abs(weights))[:5]:
    print(f"the weight of {names[fact]}: {weights[fact]:+.1f}")
agent = sbg_env.policy_agent(lambda *seen: scores(*seen).argmax(axis=1), "entities")
print(f"score against greedy: {sbg_env.evaluate(agent, 'skirmish', 'greedy', games=200).score:.2f}")
