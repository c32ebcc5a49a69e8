"""The one loop. Every environment, `evaluate` and `States` is a driver of `play_on`."""

from typing import Any

import numpy as np

from sbg_env._encoding.seam import Answer, Encoding, TableView
from sbg_env._engine.data.board import Face, Patch
from sbg_env._engine.data.plan import Verdict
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
from sbg_env._engine.rules.attempts import plan_nothing
from sbg_env._engine.rules.goals import result_for
from sbg_env._engine.rules.orders import plan_command, resolve
from sbg_env._engine.rules.queue import wait
from sbg_env._engine.rules.turn import proceed
from sbg_env._jit.decorators import inlined, kernel
from sbg_env._jit.prefetch import prefetch, prefetch_starts
from sbg_env._jit.records import Rows
from sbg_env._menu.scratch import FEW
from sbg_env._navigation.landmarks import Landmark
from sbg_env._navigation.navigator import Hop, Navigator, RouteMap, RouteScratch, Waypoint
from sbg_env._navigation.routes import prefetch_hops
from sbg_env._opponents.scratch import ScriptScratch
from sbg_env._opponents.scripts import choose
from sbg_env._runtime.compiled import slots as codes
from sbg_env._runtime.compiled.slots import LEARNER, Level, PoolEntry, Settings, Slot, TaskEntry

# What a reset draws from: tasks, the levels of each in turn, and the opponents' seats.
Draws = tuple[Rows[TaskEntry], Rows[PoolEntry], Rows[int]]
# The last is the encoding's own record of each game.
Games = tuple[Rows[Settings], Draws, Rows[Slot], Rows[State], Rows[Rows[Model]], Rows[Any]]
Levels = tuple[
    Rows[Level],
    Rows[RouteMap],
    Rows[Face],
    Rows[Patch],
    Rows[Waypoint],
    Rows[Hop],
    Rows[Model],
    Rows[Landmark],
]
Scratches = tuple[Rows[Scratch], Rows[RouteScratch], Rows[ScriptScratch]]
Loop = tuple[Games, Levels, Scratches, Rows[int]]  # With an action or a code for each slot.

_OBEY, _PLAY, _SHOW = range(3)
_GROUP = 16


@kernel
def play_on(loop: Loop, encoding: Encoding, arrays: Any, start: int, stop: int) -> int:
    """In each slot, obey its order, and play on until someone outside must decide.

    `arrays` are the encoding's, which shows the games that wait for the seat in the settings.
    Returns how many slots wait for something else.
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


@inlined
def view_of(loop: Loop, index: int) -> TableView:
    """The game in a slot whose level is built."""
    (_, _, slots, states, models, _), levels, scratch, _ = loop
    built, maps, faces, patches, waypoints, hops, _, landmarks = levels
    level = built[slots[index].level_row]
    table = Table(
        states[index],
        models[index][: level.models[1] - level.models[0]],
        level.board,
        faces[level.faces[0] : level.faces[1]],
        patches[level.patches[0] : level.patches[1]],
        scratch[0][0],
    )
    nav = Navigator(
        maps[level.maps[0] : level.maps[1]],
        waypoints[level.waypoints[0] : level.waypoints[1]],
        hops[level.hops[0] : level.hops[1]],
        scratch[1][0],
    )
    return table, nav, landmarks[level.landmarks[0] : level.landmarks[1]]


@kernel
def was_shown(loop: Loop, index: int) -> bool:
    (settings, _, slots, _, _, _), _, _, orders = loop
    report = slots[index].report
    return orders[index] != codes.SKIP and not report.unbuilt and report.seat == settings[0].seat


@kernel
def _take_stage(loop: Loop, encoding: Encoding, arrays: Any, index: int, stage: int) -> bool:
    """The last stage returns whether the slot waits for something other than the given seat."""
    (all_settings, draws, slots, states, _, _), levels, scratch, orders = loop
    settings, slot, order = all_settings[0], slots[index], orders[index]
    if stage == _OBEY and order == codes.RESET:
        _draw_game(slot, settings, draws)
    slot.report.unbuilt = slot.level_row == codes.UNBUILT
    if slot.report.unbuilt:
        return stage == _SHOW
    view = view_of(loop, index)
    table, nav, _ = view
    if stage == _SHOW:
        if slot.report.seat != settings.seat:
            return True
        encoding.encode(view, arrays, index, table.models[slot.model], settings.free_order)
        if settings.seat == LEARNER and _report(table, slot):
            value = float(slot.report.result)
            if settings.shaped:
                value = facing(slot.report.side) * encoding.value_for_good(table, nav, arrays)
            slot.report.reward, slot.paid = value - slot.paid, value
        return False
    if stage == _PLAY:
        _play_scripts(table, nav, scratch[2][0], slot)
        return False
    if slot.report.seat == LEARNER and (order >= 0 or order == codes.COMMAND):
        slot.fresh = slot.report.illegal = False
    if order == codes.RESET or order == codes.DEAL:
        level = levels[0][slot.level_row]
        states[index] = level.state
        _deal(table, slot, levels[6][level.models[0] : level.models[1]])
    elif order == codes.COMMAND:
        legal = plan_command(table, slot.command, table.scratch.plan) == Verdict.LEGAL
        _obey(table, nav, slot, Answer.ORDER if legal else Answer.ILLEGAL)
    more = order >= 0
    while more:
        answer = encoding.plan_action(view, arrays, index, order, settings.free_order)
        _obey(table, nav, slot, answer)
        more = encoding.goes_on(table, arrays, index)
    if slot.seats[table.state.decision.side] >= 0:
        prefetch(nav.hops)
    return False


@kernel
def _prefetch(games: Games, levels: Levels, index: int, stage: int) -> None:
    """A little at each stage, and each time what the last has told us where to find."""
    _, _, slots, states, models, encoded = games
    built, maps, faces, patches, waypoints, _, _, landmarks = levels
    if stage == _OBEY:
        prefetch(slots[index : index + 1])
        prefetch(encoded[index : index + 1])
        prefetch(states[index : index + 1])
        return
    row = max(slots[index].level_row, 0)
    if stage == _PLAY:
        prefetch(built[row : row + 1])
        own = models[index][: slots[index].model_count]
        prefetch_starts(own, GOAL_CACHE_LINES if len(own) > FEW else MOVE_LINES)
        return
    level = built[row]
    prefetch(faces[level.faces[0] : level.faces[1]])
    prefetch(patches[level.patches[0] : level.patches[1]])
    prefetch(maps[level.maps[0] : level.maps[1]])
    prefetch(waypoints[level.waypoints[0] : level.waypoints[1]])
    prefetch(landmarks[level.landmarks[0] : level.landmarks[1]])


@kernel
def _draw_game(slot: Slot, settings: Settings, draws: Draws) -> None:
    """Always the same three draws, so that one reset's options do not shift the later games."""
    (tasks, pool, opponents), report = draws, slot.report
    slot.pick = below(slot.rng, len(pool))
    side = below(slot.rng, 2)
    slot.seed = draw(slot.rng)
    report.scenario = slot.pick // (len(pool) // len(tasks))
    report.opponent = int(slot.seed % np.uint64(len(opponents)))
    report.level, slot.level_row = pool[slot.pick].level, pool[slot.pick].level_row
    slot.task, only_side = tasks[report.scenario].key, tasks[report.scenario].side
    if slot.next_level >= 0:
        report.level, slot.level_row, slot.pick = slot.next_level, codes.UNBUILT, NOBODY
    if slot.next_task != NOBODY:
        slot.task, report.scenario = slot.next_task, NOBODY
    for asked in (only_side, settings.side, slot.next_side):
        side = side if asked == codes.RANDOM_SIDE else asked
    report.side, slot.seats[side], slot.seats[1 - side] = side, LEARNER, opponents[report.opponent]
    slot.next_level, slot.next_side, slot.next_task = NOBODY, codes.RANDOM_SIDE, NOBODY


@kernel
def _deal(table: Table, slot: Slot, first_models: Rows[Model]) -> None:
    for index in range(len(first_models)):
        table.models[index] = first_models[index]
    start_game(table, slot.seed)
    slot.games, slot.model_count = slot.games + 1, len(first_models)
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
    """An illegal action ends the model's move or, before the moves, passes."""
    if slot.report.seat == LEARNER and answer >= Answer.ILLEGAL:
        slot.report.illegal = True
    if table.state.over:
        return
    model, plan = table.models[table.state.decision.model], table.scratch.plan
    if answer == Answer.ILLEGAL:
        plan_nothing(table, model, plan)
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
    return not slot.fresh
