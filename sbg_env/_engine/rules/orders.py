"""The two halves of any order: plan it, with no side effect; then resolve the plan, with dice."""

from sbg_env._engine.data.board import Edition
from sbg_env._engine.data.log import EventKind, Result, note, note_side
from sbg_env._engine.data.plan import (
    Blocker,
    Command,
    Plan,
    Verb,
    Verdict,
    begin,
    blame,
    copy_command,
    set_place,
)
from sbg_env._engine.data.state import NOBODY, Model, Phase, Status, is_ready, may_move, on_table
from sbg_env._engine.data.surroundings import Surroundings
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.arriving import plan_enter, resolve_enter
from sbg_env._engine.rules.calls import check_call, go_alone, hear_order, may_go_alone, review_call
from sbg_env._engine.rules.charging import plan_charge, resolve_charge
from sbg_env._engine.rules.climbing import copy_grip, plan_climb, plan_climb_on
from sbg_env._engine.rules.courage import braves
from sbg_env._engine.rules.declarations import check_answer, is_before_moves, resolve_answer
from sbg_env._engine.rules.dice import die_for
from sbg_env._engine.rules.flying import plan_flight, resolve_flight
from sbg_env._engine.rules.jumping import plan_jump, plan_leap, resolve_crossing
from sbg_env._engine.rules.opening import take_opening_tests
from sbg_env._engine.rules.posture import plan_posture, resolve_posture
from sbg_env._engine.rules.queue import activate, is_queued
from sbg_env._engine.rules.swimming import must_swim, plan_swim, resolve_swim
from sbg_env._engine.rules.walking import plan_leg, resolve_leg, set_off
from sbg_env._engine.space.geometry import EPSILON, NEVER, norm
from sbg_env._engine.space.survey import survey
from sbg_env._engine.space.sweep import sweep
from sbg_env._jit.decorators import kernel, rare

MAX_ORDERS = 8  # B3


@kernel
def plan_command(table: Table, command: Command, plan: Plan) -> Verdict:
    """Plan any order at all, provided that its indices are those of models."""
    begin(plan, command.model, command.verb)
    copy_command(plan.command, command)
    if table.state.over:
        return Verdict.GAME_OVER
    if command.verb == Verb.PASS:
        return Verdict.LEGAL
    if command.verb > Verb.PASS and table.board.edition == Edition.CLASSIC:
        return Verdict.NOT_IN_RULES
    if command.verb >= Verb.HEROIC_MOVE or is_before_moves(table):
        return check_answer(table, command)
    model = table.models[command.model]
    verdict = may_take_orders(table, model)
    if verdict != Verdict.LEGAL:
        blame(plan, Blocker.FRIEND, table.state.caller, 0.0)
        return verdict
    return plan_order(table, survey(table, model, model.move_left), model, plan)


@kernel
def may_take_orders(table: Table, model: Model) -> Verdict:
    if model.status > Status.RESERVE:
        return Verdict.OFF_TABLE
    if is_before_moves(table):
        return Verdict.CHOOSING if table.state.phase == Phase.PRIORITY else Verdict.DECLARING
    if model.side != table.state.decision.side:
        return Verdict.NOT_ITS_TURN
    if model.status == Status.RESERVE and not is_ready(model, table.state.turn):
        return Verdict.NOT_READY
    if model.engaged:
        return Verdict.ENGAGED
    if not may_move(model):
        return Verdict.MOVE_OVER
    return Verdict.LEGAL if is_queued(table, model) else Verdict.NOT_CALLED


@kernel
def may_try(around: Surroundings, model: Model, verb: Verb) -> Verdict:
    """What the model's own state forbids, wherever the order points."""
    if verb == Verb.END:
        return Verdict.LEGAL
    if (model.status == Status.RESERVE) != (verb == Verb.ENTER):
        return Verdict.NOT_IN_RESERVE if verb == Verb.ENTER else Verdict.IN_RESERVE
    if verb == Verb.ENTER or verb == Verb.STRIVE or verb == Verb.ALONE:
        return Verdict.LEGAL
    if model.on_face:  # F3, K3
        return Verdict.LEGAL if verb == Verb.CLIMB or verb == Verb.CHARGE else Verdict.ON_FACE
    if must_swim(around, model) and verb != Verb.SWIM:
        return Verdict.MUST_SWIM
    cannot_climb = verb == Verb.CLIMB and around.edition == Edition.CLASSIC  # L5
    if model.cavalry and (cannot_climb or verb == Verb.LIE):
        return Verdict.CAVALRY
    if verb == Verb.LIE and not around.may_lie:
        return Verdict.IN_WATER
    if verb == Verb.STAND:
        return Verdict.LEGAL if model.prone else Verdict.NOT_PRONE
    if model.prone and verb != Verb.MOVE and verb != Verb.SWIM:
        return Verdict.PRONE  # H3
    return Verdict.LEGAL


@kernel
def plan_order(table: Table, around: Surroundings, model: Model, plan: Plan) -> Verdict:
    """Plan the plan's own command, for a model that may take orders and has been surveyed."""
    return check_call(table, model, _plan_verb(table, around, model, plan), plan)


@kernel
def _plan_verb(table: Table, around: Surroundings, model: Model, plan: Plan) -> Verdict:
    command = plan.command
    verb = command.verb
    if is_on_the_spot(verb):
        return plan_on_the_spot(around, model, plan)
    verdict = may_try(around, model, verb)
    if verdict != Verdict.LEGAL:
        return verdict
    if verb == Verb.CHARGE:
        return plan_charge(table, around, model, plan)
    if verb == Verb.ENTER:
        return plan_enter(table, model, command.x, command.y, plan)
    if verb == Verb.FLY:
        return plan_flight(table, model, command.x, command.y, plan)
    if verb == Verb.STRIVE or verb == Verb.ALONE:
        return _plan_word(table, model, plan)
    if model.on_face:
        return plan_climb_on(table, model, command.x, command.y, plan)
    length = norm(command.x - model.x, command.y - model.y)
    if length <= EPSILON:
        return Verdict.NOWHERE
    sweep(around, (command.x - model.x) / length, (command.y - model.y) / length)
    return plan_swept(table, around, model, length, plan)


@rare
def _plan_word(table: Table, hero: Model, plan: Plan) -> Verdict:
    """N2 and N7: the two orders that cost no Move."""
    set_place(plan.end, hero.x, hero.y, hero.z, 0.0)
    plan.end.on_face = hero.on_face
    if plan.command.verb == Verb.ALONE:
        return Verdict.LEGAL if may_go_alone(table, hero) else Verdict.NO_CALL
    if hero.strives:
        return Verdict.STRIVING
    return Verdict.LEGAL if hero.might > 0 else Verdict.NO_MIGHT


@kernel
def is_on_the_spot(verb: Verb) -> bool:
    return verb == Verb.STAND or verb == Verb.LIE or verb == Verb.END


@kernel
def plan_on_the_spot(around: Surroundings, model: Model, plan: Plan) -> Verdict:
    """Plan to stand, lie or end."""
    if plan.command.verb == Verb.END:
        set_place(plan.end, model.x, model.y, model.z, model.move_left)
        plan.end.on_face = model.on_face
        return Verdict.LEGAL
    verdict = may_try(around, model, plan.command.verb)
    return plan_posture(model, plan) if verdict == Verdict.LEGAL else verdict


@kernel
def plan_swept(
    table: Table, around: Surroundings, model: Model, length: float, plan: Plan
) -> Verdict:
    """Plan a move, jump, leap, climb or swim along the heading that was last swept."""
    verb = plan.command.verb
    if verb == Verb.MOVE:
        return plan_leg(around, model, length, plan)
    if verb == Verb.JUMP:
        return plan_jump(table, around, model, plan)
    if verb == Verb.LEAP:
        return plan_leap(around, model, plan)
    if verb == Verb.CLIMB:
        return plan_climb(table, around, model, plan)
    return plan_swim(around, model, length, plan)


@kernel
def resolve(table: Table, plan: Plan) -> None:
    """Carry out a legal plan. `proceed` then plays whatever follows from it."""
    state, verb = table.state, plan.command.verb
    if is_before_moves(table):
        resolve_answer(table, plan.command)
    elif verb == Verb.PASS:
        for model in table.models:
            if is_queued(table, model):
                model.move_left = 0.0
        note_side(table.scratch.log, EventKind.PASS, state.decision.side, 0.0)
    else:
        model = table.models[plan.command.model]
        activate(table, model)
        if table.board.edition == Edition.CLASSIC or _obeys(table, model, plan):
            _carry_out(table, model, plan)
        model.orders += 1
        if model.orders >= MAX_ORDERS:
            model.move_left = 0.0
    if state.calling:
        review_call(table)


@rare
def _obeys(table: Table, model: Model, plan: Plan) -> bool:
    """L7, N7 and O2: all that comes before an order. Returns whether the order still stands."""
    in_reserve = not on_table(model)
    if model.orders == 0:
        take_opening_tests(table, model, plan.command.verb == Verb.SWIM)
    if table.state.calling or on_table(model):
        hear_order(table, model, plan.command.verb)
    return in_reserve or (on_table(model) and braves(table, model, plan))


@kernel
def resolve_with(table: Table, plan: Plan, die: int) -> None:
    """Carry out a legal plan, with this for its first die."""
    log = table.scratch.log
    log.given[0], log.given_used, log.given_count = die, 0, 1
    resolve(table, plan)
    log.given_count = 0


@kernel
def resolve_as(table: Table, plan: Plan, result: Result) -> None:
    """Carry out a legal plan as if its test came out so. No hit wounds, and all Courage holds."""
    log, command = table.scratch.log, plan.command
    die = die_for(table.models[command.model], command.verb, result) if plan.tested else 1
    log.supposing = True
    resolve_with(table, plan, die)
    log.supposing = False


@kernel
def _carry_out(table: Table, model: Model, plan: Plan) -> None:
    verb = plan.command.verb
    if verb == Verb.END:
        model.move_left = 0.0
        note(table.scratch.log, EventKind.END, model, Result.NONE)
    elif verb == Verb.STAND or verb == Verb.LIE:
        resolve_posture(table, model, plan)
    elif verb == Verb.ENTER:
        resolve_enter(table, model, plan)
    elif verb == Verb.STRIVE:
        model.strives = True
        note(table.scratch.log, EventKind.STRIVE, model, Result.NONE)
    elif verb == Verb.ALONE:
        go_alone(table, model)
    else:
        set_off(table, model)
        if verb == Verb.MOVE:
            resolve_leg(table, model, plan.end, EventKind.MOVE, Result.NONE)
        elif verb == Verb.CHARGE:
            resolve_charge(table, model, plan)
        elif verb == Verb.SWIM:
            resolve_swim(table, model, plan)
        elif verb == Verb.FLY:
            resolve_flight(table, model, plan)
        else:
            _cross(table, model, plan)


@kernel
def _cross(table: Table, model: Model, plan: Plan) -> None:
    if plan.command.verb == Verb.CLIMB:
        copy_grip(model.grip, plan.grip)
    result = resolve_crossing(table, model, plan)
    if result == Result.PASSED and table.board.edition == Edition.OF_2024:
        _charge_on(table, model)
    if result == Result.FAILED or result == Result.PASSED:
        model.move_left = 0.0


@rare
def _charge_on(table: Table, model: Model) -> None:
    """S3: a model that lands in zones charges the nearest of their owners, if it can."""
    around, plan = survey(table, model, model.move_left), table.scratch.sequel
    begin(plan, model.index, Verb.CHARGE)
    least = NEVER
    for other in around.neighbours[: around.neighbour_count]:
        if other.holds_mover and other.distance - other.touch < least - EPSILON:
            plan.command.target, least = other.index, other.distance - other.touch
    if plan.command.target == NOBODY or not may_move(model) or model.orders + 1 >= MAX_ORDERS:
        return
    if plan_order(table, around, model, plan) == Verdict.LEGAL and braves(table, model, plan):
        set_off(table, model)
        resolve_charge(table, model, plan)
