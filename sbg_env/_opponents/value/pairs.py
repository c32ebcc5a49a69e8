"""How two models bear on each other. Each feature is a sum, so a model can be taken out again."""

import math

from sbg_env._engine.data.board import Board, Edge, Goal
from sbg_env._engine.rules.support import BANNER_RANGE
from sbg_env._engine.space.geometry import along_and_aside, norm
from sbg_env._engine.space.room import TOUCH
from sbg_env._jit.decorators import kernel, rare
from sbg_env._jit.records import Rows
from sbg_env._navigation.routes import goal_count
from sbg_env._opponents.value.summaries import FARTHEST, STOREY, Summary, clipped

# Of the model that is charged, or could be; then of the charger.
THREAT_NOW, HERO_NOW, THREAT_SOON, HERO_SOON = range(4)
TARGETS_NOW, PRIZES_NOW, TARGETS_SOON, PRIZES_SOON = range(4, 8)
IN_ZONE, BLOCKED, BLOCKING, BELOW, ABOVE, FRIENDS = range(8, 14)
# Only where there are no markers to show the way.
HUNTERS, QUARRY, HEADED_OFF, OUTRUN, OUTRUNNING = range(14, 19)
# Only under an edition: of the model that a spear or a banner helps, and of the helper.
BACKED, BACKING, RALLIED, RALLYING = range(19, 23)

FRIENDLY_RANGE = 5.0
ROUGHNESS = 0.7  # Of a difference between two routes' costs.


@kernel
def count_pairs(board: Board, summary: Summary, others: Rows[Summary], sign: float) -> None:
    """Add one model to all the others that are placed, or with a sign of -1 take it away."""
    x, y = summary.seen.x, summary.seen.y
    for other in others:
        if not other.placed:
            continue
        squared, touch = (
            (other.seen.x - x) ** 2 + (other.seen.y - y) ** 2,
            summary.radius + other.radius,
        )
        if other.side == summary.side:
            if squared < (FRIENDLY_RANGE + touch) ** 2:
                near = sign * clipped((FRIENDLY_RANGE + touch - math.sqrt(squared)) / 4) / 2
                summary.pairs[FRIENDS] += near
                other.pairs[FRIENDS] += near
                other.touched = True
                if summary.spear | summary.banner | other.spear | other.banner:
                    _count_help(summary, other, math.sqrt(squared) - touch, sign)
        elif board.goal != Goal.HOLD or squared < (max(summary.move, other.move) + touch + 1) ** 2:
            _count_enemies(board, summary, other, math.sqrt(squared), sign)
            other.touched = True


@rare
def _count_help(one: Summary, other: Summary, gap: float, sign: float) -> None:
    for helper, friend in ((one, other), (other, one)):
        backs = (
            helper.spear and gap <= TOUCH and not friend.spear and helper.radius >= friend.radius
        )
        rallies = helper.banner * clipped(1.0 + 2 * (BANNER_RANGE - gap))
        friend.pairs[BACKED] += sign * backs
        helper.pairs[BACKING] += sign * backs
        friend.pairs[RALLIED] += sign * rallies
        helper.pairs[RALLYING] += sign * rallies * (1 + friend.seen.engaged) / 4


@kernel
def _count_enemies(
    board: Board, one: Summary, other: Summary, distance: float, sign: float
) -> None:
    """The way from one to the other is no shorter than the difference of their routes."""
    there = back = distance + 2.0 * (abs(one.seen.z - other.seen.z) > STOREY)
    for goal in range(goal_count(board) if one.cavalry == other.cavalry else 0):
        if max(one.costs[goal], other.costs[goal]) < FARTHEST:
            nearer = one.costs[goal] - other.costs[goal]
            there, back = max(there, nearer - ROUGHNESS), max(back, -nearer - ROUGHNESS)
    for menace, victim, way in ((one, other, there), (other, one, back)):
        gap = (distance if menace.flies else way) - one.radius - other.radius
        if menace.cavalry and victim.seen.z - menace.seen.z > 2 * STOREY:
            gap = FARTHEST
        _count_charges(menace, victim, gap, sign)
        _count_hindrance(menace, victim, distance - one.radius - other.radius, sign)
        if board.goal != Goal.HOLD:
            _count_chase(board, menace, victim, gap, sign)


@kernel
def _count_charges(charger: Summary, target: Summary, gap: float, sign: float) -> None:
    now = sign * clipped(charger.reach_now - gap + 0.5) / 2
    soon = sign * clipped(charger.reach_soon - gap + 0.5) * charger.lives / 2
    target.pairs[THREAT_NOW] += now
    target.pairs[HERO_NOW] += now * charger.extra
    target.pairs[THREAT_SOON] += soon
    target.pairs[HERO_SOON] += soon * charger.extra
    charger.pairs[TARGETS_NOW] += now
    charger.pairs[PRIZES_NOW] += now * target.prize
    charger.pairs[TARGETS_SOON] += soon
    charger.pairs[PRIZES_SOON] += soon * target.prize


@kernel
def _count_hindrance(blocker: Summary, mover: Summary, gap: float, sign: float) -> None:
    mover.pairs[IN_ZONE] += sign * blocker.zone * clipped((2.0 - gap) / 1.5)
    if blocker.seen.z - mover.seen.z > STOREY:
        mover.pairs[BELOW] += sign * clipped((3.0 - gap) / 2)
        blocker.pairs[ABOVE] += sign * clipped((3.0 - gap) / 2)
    if mover.way_length > 0.0:
        dx, dy = blocker.seen.x - mover.seen.x, blocker.seen.y - mover.seen.y
        along, aside = along_and_aside(dx, dy, mover.way_x, mover.way_y)
        miss = norm(max(along - mover.way_length, 0.0), aside)
        across = clipped((mover.radius + blocker.radius + blocker.zone + 0.3 - miss) / 1.5)
        across *= sign * (along > 0.0)
        mover.pairs[BLOCKED] += across
        blocker.pairs[BLOCKING] += across * (
            mover.worth + clipped(2.0 - mover.distance / mover.move)
        )


@kernel
def _count_chase(board: Board, hunter: Summary, runner: Summary, gap: float, sign: float) -> None:
    near = sign / (1.0 + max(gap, 0.0) / hunter.move) ** 2
    runner.pairs[HUNTERS] += near
    hunter.pairs[QUARRY] += near * (runner.prize + 0.1)
    if board.exits[runner.side] == Edge.NONE or board.goal != Goal.ESCAPE:
        return
    dx, dy = hunter.seen.x - runner.seen.x, hunter.seen.y - runner.seen.y
    along, aside = along_and_aside(dx, dy, runner.way_x, runner.way_y)
    runner.pairs[HEADED_OFF] += 2 * near * clipped((along - abs(aside) / 2) / 4 + 0.5)
    turns = max(runner.distance + runner.late - runner.seen.move_left, 0.0) / runner.move
    range_ = hunter.seen.move_left - hunter.late + turns * hunter.move
    outruns = sign * clipped((range_ - norm(runner.distance - along, aside)) / 8 + 0.5) / 2
    runner.pairs[OUTRUN] += outruns / 2
    hunter.pairs[OUTRUNNING] += outruns * runner.prize
