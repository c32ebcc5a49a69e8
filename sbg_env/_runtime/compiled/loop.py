"""The one loop. Every environment, `evaluate` and `States` is a driver of `play_on`."""

from typing import Any

from sbg_env._encoding.seam import Answer, Encoding
from sbg_env._engine.data.board import Face, Patch
from sbg_env._engine.data.plan import Verb, Verdict
from sbg_env._engine.data.rng import below, draw
from sbg_env._engine.data.state import (
    GOAL_CACHE_LINES,
    MOVE_LINES,
    NOBODY,
    Ask,
    Model,
    State,
    facing,
    on_table,
)
from sbg_env._engine.data.table import Scratch, Table
from sbg_env._engine.entries import start_game
from sbg_env._engine.rules.attempts import try_simple
from sbg_env._engine.rules.goals import result_for
from sbg_env._engine.rules.orders import plan_command, resolve
from sbg_env._engine.rules.queue import wait
from sbg_env._engine.rules.turn import proceed
from sbg_env._jit.decorators import kernel
from sbg_env._jit.prefetch import prefetch, prefetch_starts
from sbg_env._jit.records import Rows
from sbg_env._menu.scratch import FEW
from sbg_env._navigation.navigator import Hop, Navigator, RouteMap, RouteScratch, Waypoint
from sbg_env._navigation.routes import prefetch_hops
from sbg_env._opponents.scratch import ScriptScratch
from sbg_env._opponents.scripts import choose
from sbg_env._runtime.compiled import slots as codes
from sbg_env._runtime.compiled.slots import LEARNER, Level, PoolEntry, Settings, Slot

# The last is the encoding's own record of each game.
Games = tuple[
    Rows[Settings], Rows[PoolEntry], Rows[Slot], Rows[State], Rows[Rows[Model]], Rows[Any]
]
Levels = tuple[
    Rows[Level], Rows[RouteMap], Rows[Face], Rows[Patch], Rows[Waypoint], Rows[Hop], Rows[Model]
]
Scratches = tuple[Rows[Scratch], Rows[RouteScratch], Rows[ScriptScratch]]
Loop = tuple[Games, Levels, Scratches, Rows[int]]  # With an action or a code for each slot.

_OBEY, _PLAY, _SHOW = range(3)
_GROUP = 16


@kernel
def play_on(loop: Loop, encoding: Encoding, arrays: Any, start: int, stop: int) -> int:
    """In each slot, obey its order, and play on until someone outside must decide.

    `arrays` are the encoding's. Returns how many slots wait for something other than the learner.
    """
    games, levels, _, orders = loop
    waiting = 0
    # A few games at a time go through each stage, while its code is still in the processor's cache.
    for first in range(start, stop, _GROUP):
        for stage in (_OBEY, _PLAY, _SHOW):
            for index in range(first, min(first + _GROUP, stop)):
                if orders[index] != codes.SKIP:
                    if index + _GROUP < stop:
                        _prefetch(games, levels, index + _GROUP, stage)
                    waiting += _take_stage(loop, encoding, arrays, index, stage)
    return waiting


@kernel
def _take_stage(loop: Loop, encoding: Encoding, arrays: Any, index: int, stage: int) -> bool:
    """The last stage returns whether the slot waits for something other than the learner."""
    (all_settings, pool, slots, states, models, _), levels, scratch, orders = loop
    built, maps, faces, patches, waypoints, hops, first_models = levels
    settings, slot, order = all_settings[0], slots[index], orders[index]
    if stage == _OBEY and order == codes.RESET:
        _draw_game(slot, settings, pool)
    slot.report.unbuilt = slot.level_row == codes.UNBUILT
    if slot.report.unbuilt:
        return stage == _SHOW
    level = built[slot.level_row]
    own_faces = faces[level.faces[0] : level.faces[1]]
    own_patches = patches[level.patches[0] : level.patches[1]]
    table = Table(states[index], models[index], level.board, own_faces, own_patches, scratch[0][0])
    nav = Navigator(
        maps[level.maps[0] : level.maps[1]],
        waypoints[level.waypoints[0] : level.waypoints[1]],
        hops[level.hops[0] : level.hops[1]],
        scratch[1][0],
    )
    free_order = settings.free_order and slot.report.seat == LEARNER
    if stage == _SHOW:
        encoding.encode(table, nav, arrays, index, table.models[slot.model], free_order)
        if _report(table, slot):
            value = float(slot.report.result)
            if settings.shaped:
                value = facing(slot.report.side) * encoding.value_for_good(table, nav, arrays)
            slot.report.reward, slot.paid = value - slot.paid, value
        return slot.report.seat != LEARNER
    if stage == _PLAY:
        _play_scripts(table, nav, scratch[2][0], slot)
        return False
    if order == codes.RESET or order == codes.DEAL:
        states[index] = level.state
        _deal(table, slot, first_models[level.models[0] : level.models[1]])
    elif order == codes.COMMAND:
        legal = plan_command(table, slot.command, table.scratch.plan) == Verdict.LEGAL
        _obey(table, nav, slot, Answer.ORDER if legal else Answer.ILLEGAL)
    elif order != codes.SHOW:
        _obey(table, nav, slot, encoding.plan_action(table, nav, arrays, index, order, free_order))
    if slot.seats[table.state.decision.side] >= 0:
        prefetch(nav.hops)
    return False


@kernel
def _prefetch(games: Games, levels: Levels, index: int, stage: int) -> None:
    """A little at each stage, and each time what the last has told us where to find."""
    _, _, slots, states, models, encoded = games
    built, maps, faces, patches, waypoints, _, _ = levels
    if stage == _OBEY:
        prefetch(slots[index : index + 1])
        prefetch(encoded[index : index + 1])
        prefetch(states[index : index + 1])
        return
    row = max(slots[index].level_row, 0)
    if stage == _PLAY:
        prefetch(built[row : row + 1])
        prefetch_starts(models[index], GOAL_CACHE_LINES if len(models[index]) > FEW else MOVE_LINES)
        return
    level = built[row]
    prefetch(faces[level.faces[0] : level.faces[1]])
    prefetch(patches[level.patches[0] : level.patches[1]])
    prefetch(maps[level.maps[0] : level.maps[1]])
    prefetch(waypoints[level.waypoints[0] : level.waypoints[1]])


@kernel
def _draw_game(slot: Slot, settings: Settings, pool: Rows[PoolEntry]) -> None:
    """Always the same three draws, so that one reset's options do not shift the later games."""
    slot.pick = below(slot.rng, len(pool))
    side = below(slot.rng, 2)
    slot.seed = draw(slot.rng)
    slot.report.level, slot.level_row = pool[slot.pick].level, pool[slot.pick].level_row
    if slot.next_level >= 0:
        slot.report.level, slot.level_row, slot.pick = slot.next_level, codes.UNBUILT, NOBODY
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
def _last_onlooker(table: Table, side: int) -> int:
    """The model from which a side sees the end of the game."""
    onlooker = NOBODY
    for model in table.models:
        better = onlooker == NOBODY or (on_table(model) and not on_table(table.models[onlooker]))
        if model.side == side and better:
            onlooker = model.index
    return onlooker


@kernel
def _obey(table: Table, nav: Navigator, slot: Slot, answer: Answer) -> None:
    """An illegal action ends the model's move."""
    if slot.report.seat == LEARNER:
        slot.fresh, slot.report.illegal = False, answer == Answer.ILLEGAL
    if table.state.over:
        return
    model, plan = table.models[table.state.decision.model], table.scratch.plan
    if answer == Answer.ILLEGAL:
        try_simple(table, model, Verb.END, plan)
    if answer == Answer.WAIT:
        wait(model)
    else:
        resolve(table, plan)
    proceed(table)
    prefetch_hops(nav, model)


@kernel
def _play_scripts(table: Table, nav: Navigator, scratch: ScriptScratch, slot: Slot) -> None:
    decision, plan = table.state.decision, table.scratch.plan
    while decision.kind != Ask.NOTHING and slot.seats[decision.side] >= 0:
        choose(table, nav, scratch, slot.seats[decision.side], NOBODY, plan)
        resolve(table, plan)
        proceed(table)
    if decision.kind == Ask.NOTHING:
        slot.report.seat, slot.model = LEARNER, _last_onlooker(table, slot.report.side)
    else:
        slot.report.seat, slot.model = slot.seats[decision.side], decision.model


@kernel
def _report(table: Table, slot: Slot) -> bool:
    """Returns whether the learner is due a reward."""
    report = slot.report
    report.turn, report.reward = table.state.turn, 0.0
    # A game that is over before the learner's first decision still gives it one step.
    report.terminated = table.state.over and not slot.fresh
    report.result = result_for(table, report.side) if report.terminated else 0
    return not slot.fresh and report.seat == LEARNER
