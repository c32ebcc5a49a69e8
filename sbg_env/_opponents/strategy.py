"""What the tactician thinks things are worth, in points of the final margin.

Under `hold` it forecasts how many models each side will have at each marker at four horizons: this
turn, the next two, and the rest of the game. It then sends its own models where they add most.
"""

import math

from sbg_env._engine.data.board import Board, Edge, Edition, Goal
from sbg_env._engine.data.state import NOBODY, Model, Status, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.goals import counts, would_count
from sbg_env._engine.rules.victory import bounty_on
from sbg_env._engine.space.geometry import NEVER
from sbg_env._jit.decorators import kernel
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import FAR, cost_from_here, route_cost, viewpoint
from sbg_env._opponents.scratch import HORIZONS, ScriptScratch

WARBAND = 12  # A larger side can spare models for every marker.
DISCOUNT = 0.75  # Of each later turn's points, since the forecast gets worse.
DOUBT_NOW = 0.5  # The lead in models that makes a marker about 70% sure.
DOUBT_LATER = 2.4
VETERAN = 1.1  # How much more a stronger model counts in later turns, after the fighting.
INCUMBENT = 0.46  # How much more a model counts later for being there sooner, to shut others out.
FEAR = 0.46  # What an enemy counts for, against one of its own.
RIM = 0.39  # A model counts this many marker radii of route short of the middle.
WANDER = 6.8  # How far out of its way an enemy may go, for another marker than its nearest.
MATERIAL = 0.11  # What a plain model is worth for each turn left, wherever it is.
HASTE = 0.018  # What an inch of route is worth when nothing else tells two places apart.
SLACK = 0.8  # The spare turns that make an escape about 70% sure, beyond those that delays take.
DELAYS = 0.15  # The share of its route that a runner should expect to lose to enemies.


@kernel
def power(model: Model) -> float:
    """Roughly how many plain warriors a model is a match for."""
    skill = (model.fight + model.strength + model.defence) / 10
    return math.sqrt(model.attacks * model.wounds) * skill * (1.3 if model.cavalry else 1.0)


@kernel
def turns_left(table: Table) -> int:
    """After this one."""
    return table.board.turns - table.state.turn


@kernel
def sureness(lead: float, doubt: float) -> float:
    """From -1 to 1."""
    return lead / math.sqrt(lead * lead + doubt * doubt)


@kernel
def _doubt(horizon: int) -> float:
    return DOUBT_NOW if horizon == 0 else DOUBT_LATER


@kernel
def _presence(table: Table, model: Model, to_go: float, horizon: int) -> float:
    """How likely a model is to be there by a horizon, with `to_go` left after this turn's move."""
    last = horizon == HORIZONS - 1
    turns = max(min(turns_left(table) * 0.75, 5.0), 3.0) if last else float(horizon)
    spread = 2.0 + turns
    return min(max(0.5 + (turns * model.move - to_go) / spread, 0.0), 1.0)


@kernel
def _adds(table: Table, model: Model, weight: float, to_go: float, horizon: int) -> float:
    """What a model adds to its side's number at a marker."""
    adds = _presence(table, model, to_go, horizon)
    if horizon == 0:
        return adds
    return weight * (adds + INCUMBENT * _presence(table, model, to_go, horizon - 1))


@kernel
def _weigh_models(table: Table, scratch: ScriptScratch) -> None:
    last, weight = -1.0, 0.0
    for model in table.models:
        if power(model) != last:  # Models that are alike are listed together, and `pow` is slow.
            last, weight = power(model), math.pow(power(model), VETERAN)
        scratch.weights[model.index] = weight


@kernel
def _to_go(board: Board, cost: float, there: bool, move_left: float) -> float:
    """A model that is not there, and has no Move left, is surely not there this turn."""
    if there:
        return -NEVER
    to_go = max(cost - RIM * board.marker_radius, 0.5) - move_left
    return to_go if move_left > 0.0 else max(to_go, 1.0)


@kernel
def _cost_to(table: Table, nav: Navigator, model: Model, goal: int) -> float:
    if on_table(model):
        climbed = 2 * (model.z - model.grip.foot) if model.on_face else 0.0
        return cost_from_here(table.board, nav, model, goal) - climbed
    x, y = viewpoint(table, model)
    late = max(model.arrival_turn - table.state.turn, 0)
    return route_cost(nav, model, goal, x, y) + late * model.move


@kernel
def forecast(table: Table, nav: Navigator, scratch: ScriptScratch, side: int) -> None:
    """Make the forecast, and give each of the side's models an intent."""
    markers = table.board.marker_count
    left, table.state.assigned_at = turns_left(table), 0
    for horizon in range(HORIZONS):
        turns = max(left - horizon + 1, 0) if horizon == HORIZONS - 1 else int(horizon <= left)
        if not table.board.scored_each_turn:
            turns = int(horizon == min(left, HORIZONS - 1))
        scratch.points[horizon] = turns * DISCOUNT**horizon
    for goal in range(markers):
        scratch.fronts[goal].lead[:] = 0.0
    _weigh_models(table, scratch)
    for model in table.models:
        if model.status <= Status.RESERVE:
            _forecast_model(table, nav, scratch, model, side)

    if markers == 1 or len(table.models) > 2 * WARBAND:
        _allot(table, scratch, side, NOBODY)
        return
    most = -NEVER
    for given_up in range(NOBODY, markers):
        value = _allot(table, scratch, side, given_up)
        if value > most + 1e-9:
            most = value
            for model in table.models:
                scratch.intents[model.index] = model.intent
    for model in table.models:
        if model.side == side and model.status <= Status.RESERVE:
            _send(scratch, model, markers, -1.0)
            model.intent = scratch.intents[model.index]
            _send(scratch, model, markers, 1.0)


@kernel
def _forecast_model(
    table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, side: int
) -> None:
    """What it would add at each marker. An enemy is shared among the markers near it."""
    board, markers = table.board, table.board.marker_count
    weight, total = scratch.weights[model.index], 1e-9
    for goal in range(markers):
        cost, share = (
            _cost_to(table, nav, model, goal),
            scratch.shares[model.index * markers + goal],
        )
        there = counts(board, board.markers[goal], model)
        to_go = _to_go(board, cost, there, model.move_left)
        for horizon in range(HORIZONS):
            share.adds[horizon] = _adds(table, model, weight, to_go, horizon)
        share.cost = cost
        share.pull = (cost < FAR) / (1.0 + (0.0 if there else cost) / WANDER) ** 3
        total += share.pull
    if model.side == side:
        model.intent = NOBODY
        return
    for goal in range(markers):
        share = scratch.shares[model.index * markers + goal]
        share.pull *= FEAR / total
        for horizon in range(HORIZONS):
            scratch.fronts[goal].lead[horizon] -= share.pull * share.adds[horizon]


@kernel
def _allot(table: Table, scratch: ScriptScratch, side: int, given_up: int) -> float:
    """Send each model to its nearest marker, then let each change its mind, twice over.

    One model at a time would never leave a lost marker all together, hence `given_up`.
    """
    markers, value = table.board.marker_count, 0.0
    for round_ in range(3):
        value, settled = 0.0, round_ > 0
        for model in table.models:
            if model.side == side and model.status <= Status.RESERVE:
                _send(scratch, model, markers, -1.0)
                intent = _best_marker(scratch, model, markers, given_up, round_ > 0)
                settled, model.intent = settled & (intent == model.intent), intent
                _send(scratch, model, markers, 1.0)
                value -= HASTE * scratch.shares[model.index * markers + intent].cost
        if settled:
            break
    for goal in range(markers):
        for horizon in range(HORIZONS):
            sure = sureness(scratch.fronts[goal].lead[horizon], _doubt(horizon))
            scratch.gains[horizon] = scratch.points[horizon] * sure
        value = _plus_gains(scratch, value)
    return value


@kernel
def _send(scratch: ScriptScratch, model: Model, markers: int, sign: float) -> None:
    if model.intent != NOBODY:
        share = scratch.shares[model.index * markers + model.intent]
        front = scratch.fronts[model.intent]
        for horizon in range(HORIZONS):
            front.lead[horizon] += sign * share.adds[horizon]


@kernel
def _best_marker(
    scratch: ScriptScratch, model: Model, markers: int, given_up: int, weigh: bool
) -> int:
    best, most = 0, -NEVER
    for goal in range(markers):
        share = scratch.shares[model.index * markers + goal]
        gain = -HASTE * share.cost - (FAR * HASTE / 2 if goal == given_up else 0.0)
        if weigh:
            for horizon in range(HORIZONS):
                scratch.gains[horizon] = _gain(scratch, goal, horizon, 0.0, share.adds[horizon])
            gain = _plus_gains(scratch, gain)
        if gain > most:
            best, most = goal, gain
    return best


@kernel
def _gain(scratch: ScriptScratch, goal: int, horizon: int, old: float, new: float) -> float:
    """The points in changing what one model adds to the lead at a marker."""
    lead, doubt = scratch.fronts[goal].lead[horizon] - old, _doubt(horizon)
    return scratch.points[horizon] * (sureness(lead + new, doubt) - sureness(lead, doubt))


@kernel
def _plus_gains(scratch: ScriptScratch, value: float) -> float:
    """Summed apart from the loop that works them out, which can then be vectorised."""
    for horizon in range(HORIZONS):
        value += scratch.gains[horizon]
    return value


@kernel
def prospect(
    table: Table,
    nav: Navigator,
    scratch: ScriptScratch,
    model: Model,
    x: float,
    y: float,
    z: float,
    move_left: float,
) -> float:
    """What one of the tactician's own models is worth at a place, with some Move still to spend."""
    board = table.board
    if board.goal != Goal.HOLD:
        if board.exits[model.side] == Edge.NONE:
            return 0.0
        to_go = route_cost(nav, model, model.side, x, y) - move_left
        return _escape_value(table, model, to_go) - HASTE * to_go * min(model.worth, 1.0)
    goal = model.intent
    cost = route_cost(nav, model, goal, x, y)
    there = would_count(board, board.markers[goal], model, x, y, z)
    to_go = _to_go(board, cost, there, move_left)
    value = -HASTE * max(cost - move_left, 0.0) * (not there)
    weight = scratch.weights[model.index]
    share = scratch.shares[model.index * board.marker_count + goal]
    for horizon in range(HORIZONS):
        adds = _adds(table, model, weight, to_go, horizon)
        scratch.gains[horizon] = _gain(scratch, goal, horizon, share.adds[horizon], adds)
    value = _plus_gains(scratch, value)
    for other in range(board.marker_count):
        if other != goal and would_count(board, board.markers[other], model, x, y, z):
            value += _gain(scratch, other, 0, 0.0, 1.0)
    return value


@kernel
def _escape_value(table: Table, model: Model, to_go: float) -> float:
    if to_go < 0.0:
        return model.worth
    spare = turns_left(table) - (1.0 + DELAYS) * to_go / max(model.move, 1.0)
    doubt = SLACK * min(turns_left(table) + 0.1, 2.0) / 2
    return 0.9 * model.worth * (1.0 + sureness(spare, doubt)) / 2


@kernel
def stake(table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, side: int) -> float:
    """What a model's death would cost its side. `side` is the tactician's."""
    material = MATERIAL * power(model) * (turns_left(table) + 0.5)
    if table.board.edition != Edition.CLASSIC:
        material += model.bounty_slain - bounty_on(model)
    return material + _mission(table, nav, scratch, model, side, model.move_left)


@kernel
def delay(table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, side: int) -> float:
    """What it would cost its side if a model lost its next move."""
    lost = 0.0 if model.move_left > 0.0 else -model.move
    return _mission(table, nav, scratch, model, side, model.move_left) - _mission(
        table, nav, scratch, model, side, lost
    )


@kernel
def _mission(
    table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, side: int, move_left: float
) -> float:
    board, markers = table.board, table.board.marker_count
    if board.goal != Goal.HOLD:
        if board.exits[model.side] == Edge.NONE:
            return 0.0
        return _escape_value(table, model, _cost_to(table, nav, model, model.side) - move_left)
    value, weight = 0.0, scratch.weights[model.index]
    for goal in range(markers):
        share = scratch.shares[model.index * markers + goal]
        pull = (1.0 if goal == model.intent else 0.0) if model.side == side else -share.pull
        if abs(pull) > 0.05:
            to_go = _to_go(board, share.cost, counts(board, board.markers[goal], model), move_left)
            for horizon in range(HORIZONS):
                old, new = share.adds[horizon], _adds(table, model, weight, to_go, horizon)
                scratch.gains[horizon] = abs(_gain(scratch, goal, horizon, pull * old, pull * new))
            value = _plus_gains(scratch, value)
    return value
