"""The one loop. Every environment, and `evaluate`, is a driver of `advance`."""

from sbg_env._encoding.v0.continuous import plan_controls
from sbg_env._encoding.v0.reward import result_for, value_for_good
from sbg_env._encoding.v0.showing import Outputs, show_to
from sbg_env._engine.data.board import Face, Patch
from sbg_env._engine.data.plan import Verb, Verdict
from sbg_env._engine.data.rng import below, draw
from sbg_env._engine.data.state import (
    GOAL_CACHE_LINES,
    GOOD,
    MOVE_LINES,
    NOBODY,
    Model,
    State,
    on_table,
)
from sbg_env._engine.data.table import Scratch, Table
from sbg_env._engine.entries import start_game
from sbg_env._engine.rules.attempts import try_simple
from sbg_env._engine.rules.orders import plan_command, resolve
from sbg_env._engine.rules.turn import next_model, proceed
from sbg_env._jit.decorators import entry, kernel
from sbg_env._jit.prefetch import prefetch
from sbg_env._jit.records import Rows
from sbg_env._menu import actions
from sbg_env._menu.menu import plan_action
from sbg_env._navigation.navigator import FEW, Desk, Hop, Navigator, RouteMap, Waypoint
from sbg_env._navigation.routes import prefetch_hops
from sbg_env._opponents.scripts import choose
from sbg_env._runtime.compiled import slots as codes
from sbg_env._runtime.compiled.slots import LEARNER, Level, PoolEntry, Settings, Slot

Games = tuple[Rows[Settings], Rows[PoolEntry], Rows[Slot], Rows[State], Rows[Rows[Model]]]
Levels = tuple[
    Rows[Level], Rows[RouteMap], Rows[Face], Rows[Patch], Rows[Waypoint], Rows[Hop], Rows[Model]
]
Scratches = tuple[Rows[Scratch], Rows[Desk]]

_OBEY, _PLAY, _SHOW = range(3)
_GROUP = 16


@entry
def advance(
    games: Games,
    levels: Levels,
    scratch: Scratches,
    outputs: Outputs,
    orders: Rows[int],
    start: int,
    stop: int,
) -> int:
    """In each slot, obey its order, and play on until someone outside must decide.

    Returns how many slots wait for something other than the learner.
    """
    waiting = 0
    # A few games at a time go through each stage, while its code is still in the processor's cache.
    for first in range(start, stop, _GROUP):
        for stage in (_OBEY, _PLAY, _SHOW):
            for index in range(first, min(first + _GROUP, stop)):
                if orders[index] != codes.SKIP:
                    if index + _GROUP < stop:
                        _prefetch(games, levels, index + _GROUP, stage)
                    waiting += _take_stage(
                        games, levels, scratch, outputs, index, orders[index], stage
                    )
    return waiting


@kernel
def _take_stage(
    games: Games,
    levels: Levels,
    scratch: Scratches,
    outputs: Outputs,
    index: int,
    order: int,
    stage: int,
) -> bool:
    """The last stage returns whether the slot waits for something other than the learner."""
    settings, pool, slots, states, models = games
    built_levels, maps, faces, patches, waypoints, hops, first_models = levels
    slot = slots[index]
    if stage == _OBEY and order == codes.RESET:
        _draw_game(slot, settings[0], pool)
    slot.report.unbuilt = slot.built == codes.UNBUILT
    if slot.report.unbuilt:
        return stage == _SHOW

    built = built_levels[slot.built]
    own_faces = faces[built.faces[0] : built.faces[1]]
    own_patches = patches[built.patches[0] : built.patches[1]]
    table = Table(states[index], models[index], built.board, own_faces, own_patches, scratch[0][0])
    nav = Navigator(
        maps[built.maps[0] : built.maps[1]],
        waypoints[built.waypoints[0] : built.waypoints[1]],
        hops[built.hops[0] : built.hops[1]],
        scratch[1][0],
    )
    if stage == _SHOW:
        _show(table, nav, slot, settings[0], outputs, index)
        return slot.report.seat != LEARNER
    if stage == _PLAY:
        _play_scripts(table, nav, slot)
    elif order == codes.RESET or order == codes.DEAL:
        states[index] = built.state
        _deal(table, slot, first_models[built.models[0] : built.models[1]])
    elif order != codes.SHOW:
        _obey(table, nav, slot, settings[0], order)
        prefetch_hops(nav, table.models[slot.model])
    if stage == _OBEY and (len(outputs[2]) > 0 or slot.seats[table.state.to_move] >= 0):
        prefetch(nav.hops)
    return False


@kernel
def _prefetch(games: Games, levels: Levels, index: int, stage: int) -> None:
    """A little at each stage, and each time what the last has told us where to find."""
    _, _, slots, states, models = games
    built_levels, maps, faces, patches, waypoints, _, _ = levels
    if stage == _OBEY:
        prefetch(slots[index : index + 1])
        prefetch(states[index : index + 1])
        return
    number = max(slots[index].built, 0)
    if stage == _PLAY:
        prefetch(built_levels[number : number + 1])
        prefetch(models[index], GOAL_CACHE_LINES if len(models[index]) > FEW else MOVE_LINES)
        return
    built = built_levels[number]
    prefetch(faces[built.faces[0] : built.faces[1]])
    prefetch(patches[built.patches[0] : built.patches[1]])
    prefetch(maps[built.maps[0] : built.maps[1]])
    prefetch(waypoints[built.waypoints[0] : built.waypoints[1]])


@kernel
def _show(
    table: Table, nav: Navigator, slot: Slot, settings: Settings, outputs: Outputs, index: int
) -> None:
    free_order, mask = settings.free_order and slot.report.seat == LEARNER, outputs[1][index]
    show_to(table, nav, table.models[slot.model], free_order, outputs, index)
    for action in range(actions.ACTIONS):
        slot.mask[action] = mask[action]
    for heading in range(actions.HEADINGS):
        slot.legs[heading] = nav.desk.fan.legs[heading]
    _report(table, nav, slot, settings)


@kernel
def _draw_game(slot: Slot, settings: Settings, pool: Rows[PoolEntry]) -> None:
    """Always the same three draws, so that one reset's options do not shift the later games."""
    slot.pick = below(slot.rng, len(pool))
    side = below(slot.rng, 2)
    slot.seed = draw(slot.rng)
    slot.report.level, slot.built = pool[slot.pick].level, pool[slot.pick].built
    if slot.next_level >= 0:
        slot.report.level, slot.built, slot.pick = slot.next_level, codes.UNBUILT, NOBODY
    for asked in (settings.side, slot.next_side):
        side = side if asked == codes.RANDOM_SIDE else asked
    slot.report.side, slot.seats[side], slot.seats[1 - side] = side, LEARNER, settings.opponent
    slot.next_level, slot.next_side = NOBODY, codes.RANDOM_SIDE


@kernel
def _deal(table: Table, slot: Slot, first_models: Rows[Model]) -> None:
    for index in range(len(first_models)):
        table.models[index] = first_models[index]
    start_game(table, slot.seed)
    slot.games += 1
    slot.fresh, slot.paid, slot.report.illegal = True, 0.0, False


@kernel
def _obey(table: Table, nav: Navigator, slot: Slot, settings: Settings, order: int) -> None:
    plan, by_learner = table.scratch.plan, slot.report.seat == LEARNER
    if by_learner:
        slot.fresh = False
        slot.report.illegal = order >= 0 and not slot.mask[order]
    if table.state.over:
        return
    model = table.models[slot.model]
    if order == codes.COMMAND:
        legal = plan_command(table, slot.command, plan) == Verdict.LEGAL
    elif order == codes.CONTINUOUS:
        legal, free_order = True, settings.free_order and by_learner
        if not plan_controls(table, model, slot.controls[:], free_order, plan):
            order = actions.WAIT
    else:
        legal = slot.mask[order] != 0
        if legal and order != actions.WAIT:
            legal = plan_action(table, nav, model, order, slot.legs[:], plan)
    if legal and order == actions.WAIT:
        model.waited = True
        return
    if not legal:
        slot.report.illegal |= by_learner
        try_simple(table, model, Verb.END, plan)
    resolve(table, plan)
    proceed(table)


@kernel
def _play_scripts(table: Table, nav: Navigator, slot: Slot) -> None:
    state, plan = table.state, table.scratch.plan
    while not state.over and slot.seats[state.to_move] >= 0:
        choose(table, nav, slot.seats[state.to_move], NOBODY, plan)
        resolve(table, plan)
        proceed(table)
    slot.report.seat = LEARNER if state.over else slot.seats[state.to_move]
    slot.model = _last_onlooker(table, slot.report.side) if state.over else next_model(table)


@kernel
def _last_onlooker(table: Table, side: int) -> int:
    """The model from which a side sees the end of the game."""
    onlooker = NOBODY
    for model in table.models:
        better = onlooker == NOBODY or (on_table(model) and not on_table(table.models[onlooker]))
        if model.side == side and better:
            onlooker = model.index
    return onlooker


@kernel
def _report(table: Table, nav: Navigator, slot: Slot, settings: Settings) -> None:
    report = slot.report
    report.turn, report.reward = table.state.turn, 0.0
    # A game that is over before the learner's first decision still gives it one step.
    report.terminated = table.state.over and not slot.fresh
    report.result = result_for(table, report.side) if report.terminated else 0
    if slot.fresh or report.seat != LEARNER:
        return
    value = float(report.result)
    if settings.shaped:
        value = value_for_good(table, nav) * (1.0 if report.side == GOOD else -1.0)
    report.reward, slot.paid = value - slot.paid, value
