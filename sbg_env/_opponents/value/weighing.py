"""Tries an order on the table, weighs its results by their exact odds, and takes it back."""

import math
from typing import Annotated, NamedTuple

from sbg_env._engine.data.board import MAX_MODELS, Edition
from sbg_env._engine.data.log import Result
from sbg_env._engine.data.plan import Command, Verb, copy_command
from sbg_env._engine.data.rng import Rng, uniform
from sbg_env._engine.data.state import NOBODY, Model, State, Status, on_table, remove
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.courage import balk, courage_chance, steadied_by, terror_of
from sbg_env._engine.rules.dice import chances_of_test
from sbg_env._engine.rules.jumping import rides_off
from sbg_env._engine.rules.orders import plan_command, resolve, resolve_as
from sbg_env._engine.rules.walking import go_to
from sbg_env._engine.rules.wounds import chance_of_wounds, slay
from sbg_env._engine.space.geometry import NEVER
from sbg_env._jit.decorators import kernel, rare
from sbg_env._jit.records import Record, Rows
from sbg_env._menu.scratch import Choice, MenuScratch
from sbg_env._navigation.navigator import Navigator
from sbg_env._opponents.value.appraisal import Appraisal, Value, appraise, merit, reappraise
from sbg_env._opponents.value.network import Weights

TOLL = 0.006  # Over the number of models: what an order must gain to be worth giving.


class Style(Record):
    """How a learner plays. All zeros is a player's best."""

    noise: float  # The scale of the Gumbel noise on each candidate's merit.
    rng: Rng
    direct: bool  # It tries no sidesteps. A network that is trained with them comes out weaker.


class Candidate(Record):
    """The best order so far, by some measure."""

    command: Command
    merit: float
    score: float
    lead: float


class PlayerScratch(Record, whole_lines=True):
    """One decision: the position that it starts from, and the best that has been found."""

    appraisal: Appraisal
    menu: MenuScratch
    models: Annotated[Rows[Model], MAX_MODELS]
    states: Annotated[Rows[State], 1]
    style: Style
    trial: Command
    sidestep: Command
    unstepped: Annotated[Rows[Model], 1]
    has_stepped: bool  # Orders are weighed as sequels to the `sidestep`, which gets the credit.
    best: Candidate
    chosen: Candidate  # The best with noise.


class Player(NamedTuple):
    """A network at a table. `states` has only the table's own, so that it can be put back."""

    table: Table
    nav: Navigator
    states: Rows[State]
    weights: Weights
    scratch: PlayerScratch


@kernel
def take_stock(player: Player) -> None:
    """Begin a decision: appraise the position, and keep it to go back to."""
    table, scratch = player.table, player.scratch
    appraise(table, player.nav, player.weights, scratch.appraisal, table.state.decision.side)
    scratch.states[0] = player.states[0]
    for model in table.models:
        scratch.models[model.index] = model
    scratch.best.merit = scratch.chosen.merit = -NEVER


@rare
def play_as_passed(player: Player) -> float:
    """Carry out the table's plan, with any test passed. Returns the merit of that good luck."""
    table, scratch, plan = player.table, player.scratch, player.table.scratch.plan
    model = table.models[plan.command.model]
    dreads = terror_of(table, model, plan) != NOBODY
    if not (plan.tested or dreads):
        resolve_as(table, plan, Result.PASSED)
        return 0.0
    copy_command(scratch.trial, plan.command)
    take_stock(player)
    plan_command(table, scratch.trial, plan)
    expected = _value_of_order(player, model, False)
    plan_command(table, scratch.trial, plan)
    resolve_as(table, plan, Result.PASSED)
    return merit(_value(player)) - merit(expected)


@kernel
def toll_of(table: Table, command: Command) -> float:
    return TOLL / len(table.models) * (command.verb != Verb.END)


@kernel
def step_aside(player: Player, model: Model, leg: Choice) -> None:
    """Suppose, until `step_back`, that the model has walked a leg."""
    scratch = player.scratch
    scratch.unstepped[0] = scratch.models[model.index]
    go_to(player.table, model, leg.end)
    scratch.models[model.index], scratch.has_stepped = model, True
    copy_command(scratch.sidestep, leg.command)


@kernel
def step_back(player: Player, model: Model) -> None:
    scratch, index = player.scratch, model.index
    scratch.models[index], scratch.has_stepped = scratch.unstepped[0], False
    player.table.models[index] = scratch.unstepped[0]


@rare
def weigh(player: Player, model: Model, is_last: bool) -> float:
    """The planned order's merit. If it `is_last`, that is as if the model then ended its move."""
    table, scratch, plan = player.table, player.scratch, player.table.scratch.plan
    copy_command(scratch.trial, plan.command)
    toll = toll_of(table, plan.command) * (1 + scratch.has_stepped)
    if rides_off(model, plan.command.verb):
        return -NEVER
    value = _value_of_order(player, model, is_last)
    worth = merit(value) - toll
    if scratch.has_stepped:
        copy_command(scratch.trial, scratch.sidestep)
    _offer(scratch, worth, value)
    return worth


@kernel
def _offer(scratch: PlayerScratch, worth: float, value: Value) -> None:
    _keep(scratch.best, scratch.trial, worth, value)
    noise = scratch.style.noise
    if noise > 0.0:
        noise *= -math.log(-math.log(uniform(scratch.style.rng) + 1e-18))
    _keep(scratch.chosen, scratch.trial, worth + noise, value)


@rare
def weigh_answer(player: Player) -> None:
    """The planned declaration, `yield` or `pass`. It changes the phase's features, too."""
    table, scratch, plan = player.table, player.scratch, player.table.scratch.plan
    side, verb = int(table.state.decision.side), plan.command.verb
    copy_command(scratch.trial, plan.command)
    resolve(table, plan)
    value = appraise(table, player.nav, player.weights, scratch.appraisal, side)
    _restore(player)
    _offer(scratch, merit(value) - TOLL / len(table.models) * (verb != Verb.PASS), value)


@kernel
def _mixed(value: Value, other: Value, chance: float) -> Value:
    """`other` has this chance."""
    return value[0] + chance * (other[0] - value[0]), value[1] + chance * (other[1] - value[1])


@rare
def _value_of_order(player: Player, model: Model, is_last: bool) -> Value:
    table, plan = player.table, player.table.scratch.plan
    dreads = table.board.edition != Edition.CLASSIC and terror_of(table, model, plan) != NOBODY
    if plan.tested:
        value = _value_of_test(player, model)
    else:
        resolve_as(table, plan, Result.PASSED)
        if is_last:
            model.move_left = 0.0
        value = _value(player)
        _take_back(player, model)
    if dreads:
        balk(table, model)
        value = _mixed(value, _value(player), 1.0 - courage_chance(model))
        _restore(player)
    return value


@rare
def allowing_for_flight(player: Player, model: Model, value: Value) -> Value:
    """O3: a Broken model may flee, whatever its first order."""
    table = player.table
    if model.orders > 0 or not on_table(model) or steadied_by(table, model) != NOBODY:
        return value
    remove(model, Status.SLAIN)
    value = _mixed(value, _value(player), 1.0 - courage_chance(model))
    _restore(player)
    return value


@kernel
def _keep(best: Candidate, command: Command, worth: float, value: Value) -> None:
    if worth > best.merit or best.merit == -NEVER:
        copy_command(best.command, command)
        best.merit, (best.score, best.lead) = worth, value


@kernel
def _value(player: Player) -> Value:
    return reappraise(player.table, player.nav, player.weights, player.scratch.appraisal)


@kernel
def _take_back(player: Player, model: Model) -> None:
    """A walk changes only the walker and, by beginning its move, whoever moved before."""
    table, scratch = player.table, player.scratch
    verb, active = scratch.trial.verb, scratch.states[0].active
    calls = scratch.states[0].calling or model.called
    if calls or not (verb == Verb.MOVE or verb == Verb.END):
        _restore(player)
        return
    player.states[0] = scratch.states[0]
    table.models[model.index] = scratch.models[model.index]
    if active != NOBODY:
        table.models[active].move_left = scratch.models[active].move_left


@rare
def _restore(player: Player) -> None:
    player.states[0] = player.scratch.states[0]
    for index in range(len(player.table.models)):
        player.table.models[index] = player.scratch.models[index]


@rare
def _value_of_test(player: Player, model: Model) -> Value:
    """If even a flawless test is no better than the best order so far, the rest is not tried."""
    table, scratch, plan = player.table, player.scratch, player.table.scratch.plan
    fails, flawless = chances_of_test(model, plan.command.verb)
    resolve_as(table, plan, Result.FLAWLESS)
    at_best = _value(player)
    _take_back(player, model)
    if merit(at_best) < scratch.best.merit and scratch.style.noise == 0.0:
        return at_best
    plan_command(table, scratch.trial, plan)
    resolve_as(table, plan, Result.PASSED)
    passed = _value(player)
    _take_back(player, model)
    score = flawless * at_best[0] + (1.0 - fails - flawless) * passed[0]
    lead = flawless * at_best[1] + (1.0 - fails - flawless) * passed[1]
    if fails > 0.0:
        plan_command(table, scratch.trial, plan)
        failed = _value_of_failure(player, model)
        _take_back(player, model)
        score, lead = score + fails * failed[0], lead + fails * failed[1]
    return score, lead


@kernel
def _value_of_failure(player: Player, model: Model) -> Value:
    """Over each number of Wounds that a fall could take."""
    table, plan = player.table, player.table.scratch.plan
    drop = 0.0 if plan.command.verb == Verb.JUMP else plan.fall
    resolve_as(table, plan, Result.FAILED)
    score, lead, rest, taken = 0.0, 0.0, 1.0, 0
    while rest > 1e-9:
        chance = chance_of_wounds(model, drop, taken) if on_table(model) else rest
        value = _value(player)
        score, lead, rest = score + chance * value[0], lead + chance * value[1], rest - chance
        model.wounds, taken = model.wounds - 1, taken + 1
        if model.wounds == 0:
            slay(table, model)
    return score, lead
