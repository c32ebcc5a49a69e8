"""N5 to N7: Heroic Moves, Heroic Marches, and the followers that a hero calls."""

from sbg_env._engine.data.log import EventKind, Result, note, note_amount, note_side
from sbg_env._engine.data.plan import Blocker, Place, Plan, Verb, Verdict, blame
from sbg_env._engine.data.state import EVIL, GOOD, NOBODY, Heroic, Model, may_move, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.dice import roll
from sbg_env._engine.space.geometry import EPSILON, NEVER, along_and_aside, half_chord, norm
from sbg_env._engine.space.sight import is_within
from sbg_env._jit.decorators import kernel, rare

CALL_RANGE = 6.0
MARCH = 3
FAST_MARCH = 5  # For cavalry, or a flight.


@kernel
def join_march(model: Model) -> None:
    if model.march == 0:
        model.march = FAST_MARCH if model.cavalry else MARCH
        model.move_left += model.march * may_move(model)


@rare
def first_to_go(table: Table) -> int:
    """N5: the side whose Heroic Moves begin."""
    good, evil = _next_hero(table, GOOD) != NOBODY, _next_hero(table, EVIL) != NOBODY
    if not (good and evil):
        return GOOD if good else EVIL
    side = GOOD if roll(table) >= 4 else EVIL
    note_side(table.scratch.log, EventKind.ROLL_OFF, side, 0.0)
    return side


@rare
def begin_go(table: Table, side: int) -> bool:
    """N5: the next Heroic Move, which is this side's if it has one. False if none is left."""
    index = _next_hero(table, side)
    index = _next_hero(table, 1 - side) if index == NOBODY else index
    if index != NOBODY:
        table.state.decision.side, table.state.active = table.models[index].side, NOBODY
        _call(table, table.models[index])
    return index != NOBODY


@rare
def _next_hero(table: Table, side: int) -> int:
    first = NOBODY
    for hero in table.models:
        waits = hero.declared == Heroic.MOVE and may_move(hero) and not hero.called
        earlier = first == NOBODY or hero.declared_at < table.models[first].declared_at
        if waits and earlier and hero.side == side:
            first = hero.index
    return first


@rare
def _call(table: Table, hero: Model) -> None:
    hero.called, count = True, 0
    for friend in table.models:
        if would_follow(friend, hero):
            friend.called, count = True, count + 1
            if hero.declared == Heroic.MARCH:
                join_march(friend)
    table.state.calling, table.state.caller = count > 0 or hero.declared == Heroic.MOVE, hero.index
    note_amount(table.scratch.log, EventKind.CALL, hero, float(count))


@kernel
def would_follow(friend: Model, hero: Model) -> bool:
    free = on_table(friend) and may_move(friend) and friend.orders == 0 and not friend.called
    return free and friend.side == hero.side and is_within(friend, hero, CALL_RANGE)


@kernel
def hear_order(table: Table, model: Model, verb: Verb) -> None:
    """What an order does to a call, before it is carried out."""
    if is_follower(table, model):
        table.models[table.state.caller].move_left = 0.0
    elif model.declared == Heroic.MARCH and may_go_alone(table, model) and verb != Verb.ALONE:
        _call(table, model)


@kernel
def may_go_alone(table: Table, hero: Model) -> bool:
    has_its_go = table.state.calling and table.state.caller == hero.index
    return hero.orders == 0 and (has_its_go or (hero.declared == Heroic.MARCH and not hero.called))


@kernel
def go_alone(table: Table, hero: Model) -> None:
    if table.state.calling:
        _dismiss_followers(table)
    note(table.scratch.log, EventKind.ALONE, hero, Result.NONE)


@rare
def _dismiss_followers(table: Table) -> None:
    for model in table.models:
        if is_follower(table, model) and may_move(model):
            model.called = False
            if model.declared != Heroic.MARCH:
                model.move_left, model.march = model.move_left - model.march, 0


@rare
def review_call(table: Table) -> None:
    """After an order: the call is over once nobody in it may move."""
    if not on_table(table.models[table.state.caller]):
        _dismiss_followers(table)
    table.state.calling = False
    for model in table.models:
        table.state.calling |= model.called and may_move(model)


@kernel
def is_follower(table: Table, model: Model) -> bool:
    """Those of earlier calls count too, but have no Move left."""
    return table.state.calling and model.called and model.index != table.state.caller


@kernel
def call_radius(model: Model, hero: Model) -> float:
    return CALL_RANGE + model.radius + hero.radius


@kernel
def keeps_up(table: Table, model: Model, end: Place) -> bool:
    """N7: a follower may change its place only for one that is near its hero."""
    return not is_follower(table, model) or _is_near_hero(table, model, end)


@rare
def _is_near_hero(table: Table, model: Model, end: Place) -> bool:
    hero = table.models[table.state.caller]
    stays = max(abs(end.x - model.x), abs(end.y - model.y), abs(end.z - model.z)) <= EPSILON
    return stays or norm(end.x - hero.x, end.y - hero.y) <= call_radius(model, hero) + EPSILON


@kernel
def check_call(table: Table, model: Model, verdict: Verdict, plan: Plan) -> Verdict:
    """The verdict on an order that is otherwise planned."""
    if verdict != Verdict.LEGAL or keeps_up(table, model, plan.end):
        return verdict
    blame(plan, Blocker.FRIEND, table.state.caller, 0.0)
    return Verdict.STRAYS


@rare
def reach_of_call(table: Table, model: Model, dx: float, dy: float) -> float:
    """How far a model may go along a heading, before it strays from its hero."""
    if not is_follower(table, model):
        return NEVER
    hero = table.models[table.state.caller]
    along, aside = along_and_aside(hero.x - model.x, hero.y - model.y, dx, dy)
    return max(along + half_chord(aside, call_radius(model, hero)), 0.0)
