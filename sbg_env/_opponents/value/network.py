"""The value network's shape, and its forward pass.

Each model's features go through one layer. Each goal pools the models that it draws, and goes
through two more. The last two layers take all the goals and both armies. So one set of weights
serves any number of models and goals.
"""

import math
from typing import Annotated

import numpy as np

from sbg_env._engine.data.board import MAX_MARKERS, MAX_MODELS
from sbg_env._jit.decorators import kernel
from sbg_env._jit.layers import Single, add_layer, rectify
from sbg_env._jit.records import Record, Rows

FEATURES_VERSION = (
    1  # Saved with the weights, which are useless on features that mean other things.
)
GAME_FEATURES = 24
GOAL_FEATURES = 96
MODEL_FEATURES = 64
MODEL_WIDTH = 32
WIDTH = 64

# Each layer's inputs and outputs. Where there are two parts, the own side's comes first.
LAYERS = {
    "model": (2 * MODEL_FEATURES, MODEL_WIDTH),
    "game_to_goal": (GAME_FEATURES, WIDTH),
    "goal": (GOAL_FEATURES, WIDTH),
    "models_to_goal": (2 * MODEL_WIDTH, WIDTH),
    "goal_again": (WIDTH, WIDTH),
    "goal_bias": (1, WIDTH),
    "game": (GAME_FEATURES, WIDTH),
    "goals": (WIDTH, WIDTH),
    "armies": (2 * MODEL_WIDTH, WIDTH),
    "heads": (2, WIDTH),
}


class Weights(Record, whole_lines=True):
    """The `LAYERS`, row by row. The first feature of a model and of the game stands for a bias."""

    model: Annotated[Rows[Single], math.prod(LAYERS["model"])]
    game_to_goal: Annotated[Rows[Single], math.prod(LAYERS["game_to_goal"])]
    goal: Annotated[Rows[Single], math.prod(LAYERS["goal"])]
    models_to_goal: Annotated[Rows[Single], math.prod(LAYERS["models_to_goal"])]
    goal_again: Annotated[Rows[Single], math.prod(LAYERS["goal_again"])]
    goal_bias: Annotated[Rows[Single], WIDTH]
    game: Annotated[Rows[Single], math.prod(LAYERS["game"])]
    goals: Annotated[Rows[Single], math.prod(LAYERS["goals"])]
    armies: Annotated[Rows[Single], math.prod(LAYERS["armies"])]
    heads: Annotated[Rows[Single], math.prod(LAYERS["heads"])]


class Activations(Record, whole_lines=True):
    """The network's inputs, and room for what it makes of them."""

    narrow: Annotated[Rows[Single], MODEL_WIDTH]
    shared: Annotated[Rows[Single], WIDTH]
    first: Annotated[Rows[Single], WIDTH]
    second: Annotated[Rows[Single], WIDTH]
    total: Annotated[Rows[Single], WIDTH]
    embeddings: Annotated[Rows[Single], MAX_MODELS * MODEL_WIDTH]
    models: Annotated[Rows[Single], MAX_MODELS * MODEL_FEATURES]
    goals: Annotated[Rows[Single], MAX_MARKERS * GOAL_FEATURES]
    pulls: Annotated[Rows[Single], (MAX_MARKERS + 1) * MAX_MODELS]  # A goal's, and last an army's.
    goal_shares: Annotated[Rows[Single], MAX_MARKERS]  # 0 for an exit that nobody has.
    game: Annotated[Rows[Single], GAME_FEATURES]
    goal_count: int
    model_count: int
    starts: Annotated[Rows[int], 2]  # Of the own side's models, and of the enemy's.
    stops: Annotated[Rows[int], 2]


@kernel
def embed(weights: Weights, net: Activations, model: int, is_enemy: bool) -> None:
    """Bring a model's embedding up to date with its features."""
    features, out = net.models[model * MODEL_FEATURES :][:MODEL_FEATURES], net.narrow
    out[:] = 0.0
    add_layer(out, weights.model[is_enemy * MODEL_FEATURES * MODEL_WIDTH :], features)
    embedding = net.embeddings[model * MODEL_WIDTH :]
    for unit in range(MODEL_WIDTH):
        embedding[unit] = max(out[unit], np.float32(0.0))


@kernel
def forward(weights: Weights, net: Activations) -> tuple[float, float]:
    """The own side's expected score, and the lead that it has yet to gain."""
    shared, first, second, total = net.shared, net.first, net.second, net.total
    shared[:] = total[:] = 0.0
    add_layer(shared, weights.game_to_goal[:], net.game[:])
    for goal in range(net.goal_count):
        if net.goal_shares[goal] == 0.0:
            continue
        for unit in range(WIDTH):
            first[unit], second[unit] = shared[unit], weights.goal_bias[unit]
        add_layer(first, weights.goal[:], net.goals[goal * GOAL_FEATURES :][:GOAL_FEATURES])
        _add_pooled(net, first, weights.models_to_goal[:], goal)
        rectify(first)
        add_layer(second, weights.goal_again[:], first[:])
        rectify(second)
        share = net.goal_shares[goal]
        for unit in range(WIDTH):
            total[unit] += share * second[unit]
    first[:] = 0.0
    add_layer(first, weights.game[:], net.game[:])
    add_layer(first, weights.goals[:], total[:])
    _add_pooled(net, first, weights.armies[:], net.goal_count)
    rectify(first)
    logit, to_come = 0.0, 0.0
    for unit in range(WIDTH):
        logit += float(np.float64(first[unit] * weights.heads[unit]))
        to_come += float(np.float64(first[unit] * weights.heads[WIDTH + unit]))
    return 1.0 / (1.0 + math.exp(-max(logit, -30.0))), to_come


@kernel
def _add_pooled(net: Activations, out: Rows[float], weights: Rows[float], goal: int) -> None:
    pulls, pooled = net.pulls[goal * net.model_count :], net.narrow
    for part in range(2):
        start, stop = net.starts[part], net.stops[part]
        pooled[:] = 0.0
        add_layer(pooled, net.embeddings[start * MODEL_WIDTH :], pulls[start:stop])
        add_layer(out, weights[part * MODEL_WIDTH * WIDTH :], pooled[:])
