"""A whole learner on the vector env, in NumPy: REINFORCE, with a linear policy.

python examples/training_loop.py [UPDATES]
"""

import sys

import gymnasium as gym
import numpy as np

import sbg_env

updates = int(sys.argv[1]) if len(sys.argv) > 1 else 300
ENVS, STEPS, DISCOUNT, RATE = 256, 8, 0.5, 0.3

# With "SameStep", every step is a real one.
envs = gym.make_vec("sbg/Jump-v1", ENVS, levels=range(500), autoreset_mode="SameStep")
shape = len(envs.unwrapped.fields), envs.single_action_space.n
weights, rng = np.zeros(shape, np.float32), np.random.default_rng(0)


def scores(observations, masks):
    return np.where(masks, observations @ weights, -np.inf)


observations, infos = envs.reset(seed=0)
results = []
for update in range(1, updates + 1):
    steps = []
    for _ in range(STEPS):
        seen, logits = observations, scores(observations, infos["action_mask"])
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        actions = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
        observations, rewards, ended, _, infos = envs.step(actions)
        unusual = np.eye(shape[1])[actions] - chances / chances.sum(axis=1, keepdims=True)
        steps.append((seen, unusual, rewards, ended))
        if ended.any():
            results += infos["final_info"]["is_success"][ended].tolist()

    # Each reward is credited to what was unusual about the actions that came before it.
    gradient, returns = np.zeros(shape), np.zeros(ENVS)
    for seen, unusual, rewards, ended in reversed(steps):
        returns = rewards + DISCOUNT * returns * ~ended
        gradient += seen.T @ (unusual * (returns - returns.mean())[:, None])
    weights += RATE * gradient / np.linalg.norm(gradient)
    if update % 50 == 0:
        print(f"update {update}: {np.mean(results):.0%} of {len(results)} games were successes")
        results.clear()

agent = sbg_env.policy_agent(lambda *seen: scores(*seen).argmax(axis=1), version=1)
print(f"score on test levels: {sbg_env.evaluate(agent, 'jump-v1', games=200).score:.2f}")
