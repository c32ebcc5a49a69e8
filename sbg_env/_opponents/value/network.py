"""The value network's shape, and its forward pass.

Each model's features go through one layer. Each goal pools the models that it draws, and goes
through two more. The last two layers take all the goals and both armies. So one set of weights
serves any number of models and goals.
"""

import math
from typing import Annotated, Any

import numpy as np

from sbg_env._engine.data.board import MAX_MARKERS, MAX_MODELS
from sbg_env._jit.decorators import kernel
from sbg_env._jit.layers import Room, Single, add_change, add_layer
from sbg_env._jit.records import Record, Rows

# Saved with the weights, which are useless on features that mean other things.
FEATURES_VERSION = 1
GAME_FEATURES = 56
GOAL_FEATURES = 96
MODEL_FEATURES = 84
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

_ZERO: Any = np.float32(0.0)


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


class Sums(Record, whole_lines=True):
    """A goal's layers or the last, with the inputs that they were made from."""

    first: Annotated[Rows[Single], WIDTH]  # Neither layer is rectified yet.
    second: Annotated[Rows[Single], WIDTH]
    features: Annotated[Rows[Single], GOAL_FEATURES]
    pooled: Annotated[Rows[Single], 2 * MODEL_WIDTH]


class Activations(Record, whole_lines=True):
    """The network's inputs, and what it last made of them."""

    narrow: Annotated[Rows[Single], MODEL_WIDTH]
    wide: Annotated[Rows[Single], WIDTH]
    total: Annotated[Rows[Single], WIDTH]
    room: Room
    game_to_goal: Annotated[Rows[Single], WIDTH]
    sums: Annotated[Rows[Sums], MAX_MARKERS + 1]
    game_added: Annotated[Rows[Single], 2 * GAME_FEATURES]  # To the goals, and to the last layer.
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
        embedding[unit] = max(out[unit], _ZERO)


@kernel
def forget(net: Activations) -> None:
    """So that a value does not depend on what was valued before."""
    net.game_to_goal[:] = net.game_added[:] = 0.0
    for sums in net.sums[: net.goal_count + 1]:
        sums.first[:] = sums.features[:] = sums.pooled[:] = 0.0


@kernel
def forward(weights: Weights, net: Activations) -> tuple[float, float]:
    """The own side's expected score, and the lead that it has yet to gain.

    Only the inputs that have changed since the last call cost anything.
    """
    game, added, room, last = net.game[:], net.game_added[:], net.room, net.sums[net.goal_count]
    game_differs = add_change(net.game_to_goal, weights.game_to_goal[:], game, added, room)
    if game_differs:
        add_change(last.first, weights.game[:], game, added[GAME_FEATURES:], room)
    total = net.total
    total[:] = 0.0
    for goal in range(net.goal_count):
        share, second = net.goal_shares[goal], net.sums[goal].second
        if share != 0.0:
            _update_goal(weights, net, goal, game_differs)
            for unit in range(WIDTH):
                total[unit] += share * max(second[unit], _ZERO)
    add_change(last.first, weights.goals[:], total[:], last.features[:], room)
    _add_pooled(net, weights.armies[:], net.goal_count)
    logit, to_come = 0.0, 0.0
    for unit in range(WIDTH):
        active = max(last.first[unit], _ZERO)
        logit += float(np.float64(active * weights.heads[unit]))
        to_come += float(np.float64(active * weights.heads[WIDTH + unit]))
    return 1.0 / (1.0 + math.exp(-max(logit, -30.0))), to_come


@kernel
def _update_goal(weights: Weights, net: Activations, goal: int, game_differs: bool) -> None:
    sums, features = net.sums[goal], net.goals[goal * GOAL_FEATURES :][:GOAL_FEATURES]
    differs = add_change(sums.first, weights.goal[:], features, sums.features[:], net.room)
    if _add_pooled(net, weights.models_to_goal[:], goal) | differs | game_differs:
        for unit in range(WIDTH):
            net.wide[unit] = max(sums.first[unit] + net.game_to_goal[unit], _ZERO)
            sums.second[unit] = weights.goal_bias[unit]
        add_layer(sums.second, weights.goal_again[:], net.wide[:])


@kernel
def _add_pooled(net: Activations, weights: Rows[float], goal: int) -> bool:
    sums, pulls, differs = net.sums[goal], net.pulls[goal * net.model_count :], False
    for part in range(2):
        start, stop, pooled = net.starts[part], net.stops[part], net.narrow
        pooled[:] = 0.0
        add_layer(pooled, net.embeddings[start * MODEL_WIDTH :], pulls[start:stop])
        layer, added = weights[part * MODEL_WIDTH * WIDTH :], sums.pooled[part * MODEL_WIDTH :]
        differs |= add_change(sums.first, layer, pooled[:], added, net.room)
    return differs
