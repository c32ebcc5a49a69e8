"""Batched tree search on `States`: expectimax over a model's orders, and playouts of the best.

python examples/tree_search.py [GAMES] [--playouts N]
"""

import argparse

import gymnasium as gym
import numpy as np

from sbg_env import States

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("games", nargs="?", type=int, default=200)
parser.add_argument("--playouts", type=int, default=48, help="of each finalist")
options = parser.parse_args()
rng = np.random.default_rng(0)

ACTIONS = np.r_[0:32, 48:80, 81]  # All but the half moves, and lying down.
DEPTH, BEAM, ROLLS, FINALISTS = 2, 4, 6, 4
# Points a turn, fitted by least squares to the margins of playouts on training levels.
WEIGHTS = {
    "held": 0.4,
    "near": 0.28,
    "soon": 0.11,
    "wounds": 0.63,
    "beaten": -0.26,
    "prone": -0.09,
    "outside": -0.3,
}
FIELDS = gym.make("sbg/Skirmish-v1", observation="previews").unwrapped.fields


def columns(seen, table, rows):
    """Each field of some rows, with the games as the last axis."""
    return dict(zip(FIELDS[table], seen[table][:, rows].T.copy(), strict=True))


def distances(these, those):
    return np.hypot(these["dx"][:, None] - those["dx"], these["dy"][:, None] - those["dy"])


def features(seen):
    """How far ahead the side that sees the table is, in each respect. Lengths are in strides."""
    models, markers = columns(seen, "models", np.s_[:12]), columns(seen, "markers", np.s_[:3])
    ladders, sign = columns(seen, "landmarks", np.s_[2:4]), models["present"] - 2 * models["enemy"]
    straight, rise = distances(markers, models), markers["dz"][:, None] - models["dz"]
    by_ladder = (distances(markers, ladders)[:, :, None] + distances(ladders, models)).min(1)
    holds = (models["holding"] > 0) & (straight < 0.4)
    way = np.where(rise > 0.43, by_ladder + rise / 2, straight + 0.4 * (rise > 0.1))
    way = (np.maximum(way - 0.33, 0) + 0.1 + models["prone"] / 2) * ~holds
    share = np.exp(-3 * way) / np.exp(-3 * way).sum(0)  # A model is for its nearest markers.
    rest = np.maximum(way - models["move_left"] * (1 - models["engaged"]), 0)
    fights = (distances(models, models) < 0.17) & (sign[:, None] * sign < 0)
    foes = (fights * models["attacks"] / np.maximum(fights.sum(0), 1)).sum(1)
    beaten = foes / (foes + models["attacks"] + 1e-6)
    at_markers = {"held": holds / 2, "near": share * np.exp(-0.7 * rest)}
    at_markers["soon"] = share * np.exp(-6 * rest) * (1 - beaten)
    of_models = {"wounds": models["wounds"], "beaten": beaten, "prone": models["prone"]}
    of_models["outside"] = models["holding"] * straight.min(0)
    found = {name: np.tanh((sign * each).sum(1)).sum(0) for name, each in at_markers.items()}
    return found | {name: (sign * each).sum(0) for name, each in of_models.items()}


def margin(states):
    return states.score[:, 0] - states.score[:, 1]


def value_for_good(states):
    """The margin that it can expect at the end."""
    seen = states.observe("entities")
    turns = 4 * seen["game"][:, FIELDS["game"].index("turns_left")] + 1
    to_come = turns * sum(WEIGHTS[name] * each for name, each in features(seen).items())
    return margin(states) + np.where(states.over, 0, np.where(states.to_move, -to_come, to_come))


def expectimax(roots, depth):
    """Each action's value to the side to move. The best first legs are searched further."""
    plans = columns(roots.observe("previews"), "actions", ACTIONS)
    choices, games = plans["distinct"].nonzero()
    rolls = np.where(plans["chance"][choices, games] < 1, ROLLS, 1)
    edges = np.repeat(np.arange(len(games)), rolls)
    # With seeds, the children roll other dice, so the real ones stay unseen.
    children = roots.take(games[edges], seeds=rng).step(ACTIONS[choices[edges]])
    sides = roots.to_move[games[edges]]
    leaves, values = (1 - 2 * sides) * value_for_good(children), np.full_like(plans["dx"], -np.inf)
    values[choices, games] = np.bincount(edges, leaves) / rolls
    if depth > 1:
        legs = np.where(plans["move_left"] > 0.1, values, -np.inf)
        in_beam = np.isfinite(legs) & ((-legs).argsort(0).argsort(0) < BEAM)
        deeper = in_beam[choices, games][edges] & (children.to_move == sides)
        deeper &= children.observe("entities")["game"][:, FIELDS["game"].index("orders")] > 0
        leaves[deeper] = expectimax(children.take(deeper), depth - 1).max(0) - 0.001
        values[choices, games] = np.bincount(edges, leaves) / rolls
    return values


def search(roots):
    """An action for each game. The finalists are played out on the same dice, to be compared."""
    values, games = expectimax(roots, DEPTH), np.arange(len(roots))
    finalists = (-values).argsort(0)[:FINALISTS]
    values = values[finalists, games]
    if options.playouts:
        seeds = rng.integers(2**63, size=(options.playouts, 1, len(roots)))
        rows, seeds, actions = np.broadcast_arrays(games, seeds, ACTIONS[finalists])
        children = roots.take(rows.ravel(), seeds.ravel()).step(actions.ravel())
        ends = children.play_out("pathfinder", "pathfinder")
        for_good = (3 * ends.result + 0.6 * margin(ends)).reshape(rows.shape).mean(0)
        values += (1 - 2 * roots.to_move) * for_good
    return ACTIONS[finalists[values.argmax(0), games]]


envs = gym.make_vec("sbg/Skirmish-v1", options.games, opponent="pathfinder", levels="test")
envs.reset(seed=0)
playing, scores = np.ones(options.games, bool), np.zeros(options.games)
while playing.any():
    states, actions = States.of(envs.games), np.zeros(options.games, int)
    for rows in np.array_split(playing.nonzero()[0], playing.sum() // 16 + 1):  # To save memory.
        actions[rows] = search(states.take(rows))
    _, _, ended, _, infos = envs.step(actions)
    scores[playing & ended] = (infos["result"][playing & ended] + 1) / 2
    playing &= ~ended
error = 1.96 * scores.std() / options.games**0.5
print(f"Score on test levels: {scores.mean():.3f} ± {error:.3f}")
