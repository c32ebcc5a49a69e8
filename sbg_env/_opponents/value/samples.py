"""A position's features as one row of numbers, for training."""

from sbg_env._jit.decorators import inlined, kernel
from sbg_env._jit.records import Rows
from sbg_env._opponents.value.appraisal import Appraisal
from sbg_env._opponents.value.network import GAME_FEATURES, GOAL_FEATURES, MODEL_FEATURES


def sample_shapes(places: int, goals: int) -> list[tuple[int, ...]]:
    """The game, the goals, their shares, each side's models, and the pulls on those."""
    models, pulls = (2, places, MODEL_FEATURES), (2, goals + 1, places)
    return [(GAME_FEATURES,), (goals, GOAL_FEATURES), (goals,), models, pulls]


@kernel
def write_sample(view: Appraisal, places: int, goals: int, out: Rows[float]) -> None:
    """The position that was last valued, padded with zeros to those `sample_shapes`."""
    net = view.net
    out[:] = 0.0
    out = _put(out, net.game[:], GAME_FEATURES)
    out = _put(out, net.goals[: net.goal_count * GOAL_FEATURES], goals * GOAL_FEATURES)
    out = _put(out, net.goal_shares[: net.goal_count], goals)
    for part in range(2):
        models = net.models[net.starts[part] * MODEL_FEATURES : net.stops[part] * MODEL_FEATURES]
        out = _put(out, models, places * MODEL_FEATURES)
    for part in range(2):
        for goal in range(net.goal_count + 1):
            pulls = net.pulls[goal * net.model_count :][net.starts[part] : net.stops[part]]
            _put(out[(goal if goal < net.goal_count else goals) * places :], pulls, places)
        out = out[(goals + 1) * places :]


@inlined
def _put(out: Rows[float], numbers: Rows[float], room: int) -> Rows[float]:
    """Returns the rest of the row."""
    for index, number in enumerate(numbers):
        out[index] = number
    return out[room:]
