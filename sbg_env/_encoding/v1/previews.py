"""A row of facts about each discrete action: what its plan comes to, never whether it is wise."""

from sbg_env._encoding.estimates import estimate_fight
from sbg_env._encoding.seam import TableView
from sbg_env._encoding.v1 import actions
from sbg_env._encoding.v1.actions import stride
from sbg_env._encoding.v1.discrete import heading_of, is_bold, length_of, plan_discrete
from sbg_env._encoding.v1.entities import row_of
from sbg_env._encoding.v1.intentions import plan_along
from sbg_env._encoding.v1.rows import PER_COUNT, PER_LEVEL, Value, bounded
from sbg_env._encoding.v1.scratch import ViewScratch
from sbg_env._engine.data.board import Edition
from sbg_env._engine.data.plan import Plan, Verb, Verdict, begin, set_place
from sbg_env._engine.data.state import NOBODY, Model, facing, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.calls import MARCH, is_follower, would_follow
from sbg_env._engine.rules.courage import courage_chance, terror_of
from sbg_env._engine.rules.dice import chances_of_test
from sbg_env._engine.rules.goals import would_count
from sbg_env._engine.rules.jumping import rides_off
from sbg_env._engine.rules.orders import may_try
from sbg_env._engine.rules.wounds import harm_of_failure
from sbg_env._engine.space.survey import survey
from sbg_env._jit.decorators import kernel, rare
from sbg_env._jit.records import Record, Rows
from sbg_env._menu.actions import HEADINGS, direction
from sbg_env._menu.fan import NOT_PLAIN, spread_fan, sweep_heading
from sbg_env._menu.headings import is_afoot
from sbg_env._menu.scratch import Fan
from sbg_env._navigation.routes import viewpoint
from sbg_env._navigation.steering import LEAST_LEG

ALIKE = 0.01  # Strides. Two orders of a kind that end as near as this count as one.


class ActionRow(Record):
    """One row of the `actions` table."""

    distinct: Value
    walks: Value
    crosses: Value
    charges: Value
    chance: Value
    peril: Value
    move_left: Value
    dx: Value
    dy: Value
    dz: Value
    on_face: Value
    scores: Value
    target: Value
    duel: Value
    allies: Value
    traps: Value


@kernel
def show_actions(
    view: TableView, scratch: ViewScratch, model: Model, mask: Rows[int], rows: Rows[ActionRow]
) -> None:
    """Fill the zeroed rows of the actions that are not masked, once `look_round` has been done."""
    table = view[0]
    plan = table.scratch.plan
    around = survey(table, model, model.move_left)
    on_foot = is_afoot(model) and may_try(around, model, Verb.MOVE) == Verdict.LEGAL
    on_foot &= not (model.prone or model.fly or is_follower(table, model))
    if on_foot:
        _show_headings(table, scratch, model, mask, rows)
    for action in range(actions.MARKER if on_foot else 0, actions.WAIT):
        if mask[action]:
            plan_discrete(view, scratch, model, action, plan)
            _show_plan(table, model, plan, rows[action])
            _unmark_repeat(rows, action, actions.MARKER if on_foot else 0)
    rows[actions.END].distinct = 1.0
    if mask[actions.WAIT]:
        rows[actions.WAIT] = rows[actions.END]
        rows[actions.WAIT].move_left = model.move_left / stride(model)


@rare
def show_words(table: Table, model: Model, mask: Rows[int], rows: Rows[ActionRow]) -> None:
    """Each leaves the model where it is. A declaration's `allies` are those that could follow."""
    band = -1
    for friend in table.models:
        band += would_follow(friend, model)
    for action in range(actions.HEROIC_MOVE, actions.ACTIONS):
        if mask[action]:
            row, gain = rows[action], MARCH * (action == actions.HEROIC_MARCH)
            row.distinct = row.chance = 1.0
            row.move_left = (model.move_left + gain) / stride(model)
            row.allies = max(band, 0) * PER_COUNT * (action < actions.YIELD)


@kernel
def _show_headings(
    table: Table, scratch: ViewScratch, model: Model, mask: Rows[int], rows: Rows[ActionRow]
) -> None:
    """As `plan_discrete` would, but with one sweep for all of a heading's actions, or with none."""
    around, plan, fan = table.scratch.around, table.scratch.plan, scratch.menu.fan
    spread_fan(around, model.side, fan)
    for heading in range(HEADINGS):
        plain = fan.legs[heading] != NOT_PLAIN
        step, swept = actions.STEP + heading // 2, False
        for action in (heading, actions.HALF + heading, step, actions.BOLD + heading):
            if not mask[action] or heading_of(action) != heading:
                continue
            if plain and is_bold(action) and fan.halt[heading] > around.reach:
                rows[action] = rows[heading]
            elif plain and not is_bold(action) and fan.legs[heading] >= LEAST_LEG:
                _plan_plain_leg(model, heading, length_of(table, model, action), fan, plan)
                _show_plan(table, model, plan, rows[action])
            else:
                if not swept:
                    sweep_heading(around, model.side, fan, heading)
                bold, swept = is_bold(action), True
                plan_along(table, model, length_of(table, model, action), bold, bold, plan)
                _show_plan(table, model, plan, rows[action])
            if action != heading and _are_alike(rows[action], rows[heading]):
                rows[action].distinct = 0.0


@kernel
def _plan_plain_leg(model: Model, heading: int, length: float, fan: Fan, plan: Plan) -> None:
    dx, dy = direction(model.side, heading)
    distance = min(length, fan.legs[heading])
    begin(plan, model.index, Verb.MOVE)
    set_place(plan.end, model.x + dx * distance, model.y + dy * distance, model.z, distance)


@kernel
def _show_plan(table: Table, model: Model, plan: Plan, row: ActionRow) -> None:
    verb, end, per_inch = plan.command.verb, plan.end, 1 / stride(model)
    row.distinct, row.chance = verb != Verb.END, 1.0
    row.walks, row.charges = verb == Verb.MOVE or verb == Verb.ENTER, verb == Verb.CHARGE
    row.crosses = verb == Verb.JUMP or verb == Verb.LEAP or verb == Verb.CLIMB or verb == Verb.SWIM
    row.crosses += verb == Verb.FLY
    goes_on = 0.0 if verb == Verb.CHARGE or end.escapes else 1.0
    if plan.tested:
        fails, flawless = chances_of_test(model, verb)
        row.chance, goes_on = 1.0 - fails, goes_on * flawless
        row.peril = fails * harm_of_failure(model, verb, plan.fall)
    if table.board.edition != Edition.CLASSIC:
        row.peril += harm_of_failure(model, verb, plan.fall) * rides_off(model, verb)
        row.chance *= 1.0 if terror_of(table, model, plan) == NOBODY else courage_chance(model)
    row.move_left = max(model.move_left - end.cost, 0.0) * goes_on * per_inch
    if on_table(model) or verb == Verb.ENTER:
        x, y = viewpoint(table, model)
        scale = facing(model.side) * per_inch
        row.dx, row.dy = (end.x - x) * scale, (end.y - y) * scale
        row.dz, row.on_face = bounded((end.z - model.z) * PER_LEVEL), end.on_face
        board, counts = table.board, False
        for marker in board.markers[: board.marker_count]:
            counts |= would_count(board, marker, model, end.x, end.y, end.z)
        row.scores = end.escapes | counts & (not end.on_face)
    if verb == Verb.CHARGE:
        duel, allies, traps = estimate_fight(table, model, plan.command, end)
        row.duel, row.allies, row.traps = duel, allies * PER_COUNT, traps
        row.target = row_of(table, model.side, plan.command.target)


@kernel
def _unmark_repeat(rows: Rows[ActionRow], action: int, first: int) -> None:
    if action != actions.POSTURE:
        for earlier in rows[first:action]:
            if earlier.distinct and _are_alike(earlier, rows[action]):
                rows[action].distinct = 0.0
                return


@kernel
def _are_alike(one: ActionRow, other: ActionRow) -> bool:
    apart = abs(one.dx - other.dx) + abs(one.dy - other.dy) + abs(one.dz - other.dz)
    return (apart < ALIKE) & (one.duel == other.duel) & (one.chance == other.chance)
