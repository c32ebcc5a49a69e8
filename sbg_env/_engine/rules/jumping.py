"""E: jumping and leaping."""

from sbg_env._engine.data.log import EventKind, Result, note
from sbg_env._engine.data.plan import (
    Blocker,
    Place,
    Plan,
    Verb,
    Verdict,
    blame,
    copy_place,
    too_far,
)
from sbg_env._engine.data.state import NOBODY, Model, on_table
from sbg_env._engine.data.surroundings import Neighbour, Span, Surroundings
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.approach import check_contact, engage, may_charge, plan_run
from sbg_env._engine.rules.barriers import defended_face, must_be_climbed
from sbg_env._engine.rules.dice import take_test
from sbg_env._engine.rules.holds import climbing_rate
from sbg_env._engine.rules.walking import (
    blocked,
    blocked_by,
    go_to,
    pass_through,
    plan_approach,
    set_off,
)
from sbg_env._engine.rules.wounds import fall, fall_to, stumble
from sbg_env._engine.space.geometry import (
    EPSILON,
    NEVER,
    along_and_aside,
    half_chord,
    meets_point,
    rises,
)
from sbg_env._engine.space.room import GAP, may_land
from sbg_env._engine.space.sight import saw
from sbg_env._engine.space.sweep import (
    JUST_PAST,
    cost_of,
    first_clear,
    is_face,
    is_steep,
    level_along,
    place_along,
)
from sbg_env._engine.space.zones import in_zone, zone_reaches
from sbg_env._jit.decorators import kernel, rare


@kernel
def plan_jump(table: Table, around: Surroundings, model: Model, plan: Plan) -> Verdict:
    """E1: over the first wall or prone model on the swept heading."""
    near, landing, over = NEVER, NEVER, NOBODY
    for span in around.spans[: around.span_count]:
        if span.blocker == Blocker.WALL and span.enter < near:
            near, landing, over = span.enter, span.leave, NOBODY
        elif (
            Blocker.FRIEND <= span.blocker <= Blocker.ENEMY and around.neighbours[span.which].prone
        ):
            other = around.neighbours[span.which]
            short, beyond = _chord(around, other, other.touch + GAP)  # E6
            if short < near:
                near, landing, over = max(short, 0.0), beyond, span.which
    verdict = plan_run_up(around, model, near, plan)
    if verdict != Verdict.LEGAL:
        return verdict
    if over == NOBODY:
        landing = first_clear(around, landing)
        if _first_crossing(around, near, True) > landing:
            return Verdict.GLANCING

    z = plan.near.z
    if not ground_between(around, near, landing, z - model.height, z + model.height):
        return Verdict.UNEVEN
    verdict = _plan_landing(around, model, near, landing, plan)
    if verdict != Verdict.LEGAL:
        return verdict
    copy_place(plan.miss, plan.near)
    if _first_crossing(around, near, True) < landing:  # A jump over a body may take in a wall.
        verdict = _check_defenders(table, around, model, plan)
    if verdict == Verdict.LEGAL and over != NOBODY and around.neighbours[over].enemy:
        return _plan_stumble(table, around, model, around.neighbours[over], plan)
    return verdict


@rare
def plan_over_wall(
    table: Table, around: Surroundings, model: Model, wall: Span, plan: Plan
) -> Verdict:
    """L4: a climb over a wall with no room on top, once the walk up to it is planned."""
    near, landing, z = wall.enter, first_clear(around, wall.leave), plan.near.z
    face = around.faces[wall.which]
    height = face.high - face.low
    if _first_crossing(around, near, True) > landing:
        return Verdict.GLANCING
    if not ground_between(around, near, landing, z - height, z + height):
        return Verdict.UNEVEN
    cost = cost_of(around, landing) + height * climbing_rate(False)
    if cost > model.move_left + EPSILON:
        return too_far(plan, cost)
    verdict = _plan_landing(around, model, near, landing, plan)
    plan.end.cost = cost
    copy_place(plan.miss, plan.near)
    return _check_defenders(table, around, model, plan) if verdict == Verdict.LEGAL else verdict


@kernel
def plan_leap(around: Surroundings, model: Model, plan: Plan) -> Verdict:
    """E4: across the first gap on the swept heading."""
    near, clear = NEVER, NEVER
    for span in around.spans[: around.span_count]:
        if (span.blocker == Blocker.DROP or span.blocker == Blocker.BRINK) and span.enter < near:
            near, clear = span.enter, span.leave
    verdict = plan_run_up(around, model, near, plan)
    if verdict != Verdict.LEGAL:
        return verdict
    brink = _first_crossing(around, near, False)
    if brink > first_clear(around, clear):
        return Verdict.GLANCING

    z, tolerance = plan.near.z, model.height / 2 + EPSILON
    far_side = NEVER
    for span in around.spans[: around.span_count]:
        beyond = brink + EPSILON < span.crossing < far_side
        if beyond and level_along(around, span.crossing + JUST_PAST) >= z - tolerance:
            far_side = span.crossing
    if far_side == NEVER:
        return Verdict.NO_FAR_SIDE
    if far_side - brink > 2 * model.height + EPSILON:
        plan.needed = far_side - brink
        return Verdict.TOO_WIDE
    landing = first_clear(around, far_side)
    if not ground_between(around, near, landing, -NEVER, z + model.height / 2):
        return Verdict.UNEVEN
    verdict = _plan_landing(around, model, near, landing, plan)
    if verdict != Verdict.LEGAL:
        return verdict
    if plan.end.z < level_along(around, far_side + JUST_PAST) - tolerance:
        return Verdict.TOO_THIN

    place_along(around, (brink + far_side) / 2, plan.miss)
    plan.fall = z - plan.miss.z
    if not may_land(around, plan.miss.x, plan.miss.y, plan):
        copy_place(plan.miss, plan.near)
    return Verdict.LEGAL


@kernel
def plan_run_up(around: Surroundings, model: Model, near: float, plan: Plan) -> Verdict:
    """E1: the walk to a test that is `near` away, or `NEVER` if the heading offers none."""
    if near <= around.reach:
        return plan_approach(around, model, near, plan)
    if around.halt < around.reach:
        return blocked(around, plan)
    return Verdict.NOTHING_THERE


@kernel
def ground_between(
    around: Surroundings, near: float, landing: float, lowest: float, highest: float
) -> bool:
    """E3: whether all the ground under the base, on the way across, lies between two levels."""
    for span in around.spans[: around.span_count]:
        if is_face(span) and span.enter < landing - EPSILON and span.leave > near + EPSILON:
            face = around.faces[span.which]
            if face.low < lowest - EPSILON or face.high > highest + EPSILON:
                return False
    return True


@kernel
def check_way_across(
    around: Surroundings, near: float, z: float, landing: float, end: Place, plan: Plan
) -> Verdict:
    """E3 and E5: what the base may not cross, and where it may not land."""
    if not may_land(around, end.x, end.y, plan):
        return Verdict.NO_ROOM
    for span in around.spans[: around.span_count]:
        if span.enter >= landing - EPSILON or span.leave <= near + EPSILON:
            continue
        if span.blocker == Blocker.IMPASSABLE or span.blocker == Blocker.OWN_ZONE:
            return blocked_by(around, span, plan)
        if Blocker.FRIEND <= span.blocker <= Blocker.ZONE:
            other = around.neighbours[span.which]
            if span.blocker != Blocker.ZONE:
                if not other.prone and _crosses_base(around, other, landing):
                    return blocked_by(around, span, plan)
            elif span.leave <= landing + EPSILON and _is_exposed(around, span, z, end.z):
                blame(plan, Blocker.ZONE, other.index, 0.0)
                return Verdict.THROUGH_ZONE
    return Verdict.LEGAL


@kernel
def _is_exposed(around: Surroundings, zone: Span, z: float, other_z: float) -> bool:
    """Whether a zone reaches a model that crosses it between these two levels."""
    owner = around.neighbours[zone.which]
    if around.screened and owner.screened:
        return zone.halt < NEVER
    return zone_reaches(owner, z) or zone_reaches(owner, other_z)


@kernel
def _crosses_base(around: Surroundings, other: Neighbour, landing: float) -> bool:
    along, aside = along_and_aside(other.dx, other.dy, around.dx, around.dy)
    return meets_point(along, aside, other.touch) and along < landing


@kernel
def _chord(around: Surroundings, other: Neighbour, reach: float) -> tuple[float, float]:
    along, aside = along_and_aside(other.dx, other.dy, around.dx, around.dy)
    half = half_chord(aside, reach)
    return along - half, along + half


@kernel
def _first_crossing(around: Surroundings, after: float, upward: bool) -> float:
    """Where the centre first goes up, or down, a steep face."""
    first = NEVER
    for span in around.spans[: around.span_count]:
        crosses = is_steep(span) and after < span.crossing < first
        if crosses and rises(around.faces[span.which], around.dx, around.dy) == upward:
            first = span.crossing
    return first


@kernel
def _plan_landing(
    around: Surroundings, model: Model, near: float, landing: float, plan: Plan
) -> Verdict:
    place_along(around, landing, plan.end)
    if plan.end.cost > model.move_left + EPSILON:  # E2
        return too_far(plan, plan.end.cost)
    plan.tested = True
    return check_way_across(around, near, plan.near.z, landing, plan.end, plan)


@kernel
def _plan_stumble(
    table: Table, around: Surroundings, model: Model, over: Neighbour, plan: Plan
) -> Verdict:
    """E6: a failed jump over an enemy is a charge, so that charge must be legal."""
    enemy = table.models[over.index]
    verdict = may_charge(model, enemy, plan)
    if verdict != Verdict.LEGAL:
        return verdict
    if not saw(table, model, enemy):
        return Verdict.UNSEEN
    if not _crosses_base(around, over, NEVER):
        return Verdict.GLANCING
    contact = max(_chord(around, over, over.touch)[0], 0.0)
    verdict = plan_run(around, model, enemy.index, NOBODY, contact, plan.miss, plan)
    if verdict != Verdict.LEGAL:
        return verdict
    plan.victim = enemy.index
    return check_contact(table, model, plan.miss, enemy, plan)


@kernel
def _check_defenders(table: Table, around: Surroundings, model: Model, plan: Plan) -> Verdict:
    """K3: nobody jumps a defended wall into its defender's zone."""
    for other in around.neighbours[: around.neighbour_count]:
        if in_zone(around, other, plan.end.x, plan.end.y, plan.end.z):
            defender = table.models[other.index]
            index = defended_face(table, model, plan.near.x, plan.near.y, defender)
            if index != NOBODY and not must_be_climbed(table, table.faces[index], model, defender):
                blame(plan, Blocker.ZONE, other.index, 0.0)
                return Verdict.DEFENDED
    return Verdict.LEGAL


@kernel
def resolve_crossing(table: Table, model: Model, plan: Plan) -> Result:
    """E1 and F1: take the test of a jump, a leap or a climb. The caller then ends the move."""
    verb = plan.command.verb
    kind = EventKind.JUMP if verb == Verb.JUMP else EventKind.LEAP
    kind = EventKind.CLIMB if verb == Verb.CLIMB else kind
    result = take_test(table, model, verb, 0) if plan.tested else Result.NONE
    model.crossed = True
    if result != Result.FAILED:
        pass_through(table, plan.near)
        go_to(table, model, plan.end)
        note(table.scratch.log, kind, model, result)
        if rides_off(model, verb):
            fall(table, model, plan.fall)
        return result
    go_to(table, model, plan.near)
    note(table.scratch.log, kind, model, result)
    if verb != Verb.JUMP:
        fall_to(table, model, plan.miss, plan.fall)
    if model.cavalry:
        stumble(table, model)
    if plan.victim != NOBODY and on_table(model):
        set_off(table, model)
        go_to(table, model, plan.miss)
        engage(table, model, table.models[plan.victim], Result.NONE)
    return result


@kernel
def rides_off(model: Model, verb: Verb) -> bool:
    """L5: cavalry goes down a tall face by falling."""
    return model.cavalry and verb == Verb.CLIMB
