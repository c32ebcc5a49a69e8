"""Random changes to a line. The result is a *sketch*: a line whose orders may be only macros."""

import math

from sbg_agents._search.compiled.context import Line, SearchContext
from sbg_env.toolkit.kernels import (
    NOBODY,
    Command,
    Goal,
    Macro,
    Model,
    Rng,
    Verb,
    below,
    copy_command,
    goal_count,
    goal_point,
    is_goal,
    kernel,
    on_table,
    uniform,
)

MOST_MACROS = 16  # That one change adds to a line.


@kernel
def vary(context: SearchContext, line: Line, sketch: Line) -> int:
    """Sketch a changed line, and return its length. The table must show the root position."""
    rng, models = context.job.rng, context.table.models
    model = _any_mover(rng, line)
    kind = uniform(rng)
    if kind < 0.2:
        length = _append(line, NOBODY, NOBODY, sketch, 0)
        _nudge(context, sketch[below(rng, length)])
        return length

    partner = _any_mover(rng, line) if kind > 0.85 else NOBODY
    place = _any_mover(rng, line) if kind < 0.3 or uniform(rng) < 0.25 else model
    cut = 0
    while line[cut].model != place:
        cut += 1
    length = _append(line[:cut], model, partner, sketch, 0)
    if kind < 0.3:  # The same move, at another place in the queue.
        length = _append_move(line, model, len(line), sketch, length)
    elif kind < 0.36:
        length = _add_macro(sketch, length, model, Macro.SCRIPT)
    else:
        kept = below(rng, 3) if uniform(rng) < 0.3 else 0
        length = _append_move(line, model, kept, sketch, length)
        length = _improvise(context, models[model], sketch, length)
    if partner != NOBODY and partner != model:
        length = _improvise(context, models[partner], sketch, length)
    if uniform(rng) < 0.1:  # The tactician sees to the rest afresh.
        return length
    return _append(line[cut:], model, partner, sketch, length)


@kernel
def _any_mover(rng: Rng, line: Line) -> int:
    """Each with the same chance, however many orders it has."""
    chosen, seen = NOBODY, 0
    for index in range(len(line)):
        if index == 0 or line[index].model != line[index - 1].model:
            seen += 1
            chosen = line[index].model if below(rng, seen) == 0 else chosen
    return chosen


@kernel
def _append(line: Line, but: int, and_but: int, sketch: Line, length: int) -> int:
    for command in line:
        if command.model != but and command.model != and_but:
            copy_command(sketch[length], command)
            length += 1
    return length


@kernel
def _append_move(line: Line, model: int, most: int, sketch: Line, length: int) -> int:
    for command in line:
        if command.model == model and most > 0:
            copy_command(sketch[length], command)
            length, most = length + 1, most - 1
    return length


@kernel
def _add_macro(sketch: Line, length: int, model: int, verb: int) -> int:
    command = sketch[length]
    command.model, command.verb, command.has_point = model, verb, False  # type: ignore[assignment]
    command.target = command.second_target = NOBODY
    return length + 1


@kernel
def _nudge(context: SearchContext, command: Command) -> None:
    """Shift an order's point by anything from a hair to two inches; a charge goes round."""
    rng = context.job.rng
    if command.verb == Verb.CHARGE and not command.has_point:
        enemy = context.table.models[command.target]
        command.x, command.y = _scattered(rng, enemy.x, enemy.y, 2 * enemy.radius)
        command.has_point, command.second_target = True, NOBODY
    elif command.has_point:
        command.x, command.y = _scattered(rng, command.x, command.y, 2 * 0.04 ** uniform(rng))


@kernel
def _scattered(rng: Rng, x: float, y: float, radius: float) -> tuple[float, float]:
    angle, distance = math.tau * uniform(rng), radius * math.sqrt(uniform(rng))
    return x + distance * math.cos(angle), y + distance * math.sin(angle)


@kernel
def _improvise(context: SearchContext, model: Model, sketch: Line, length: int) -> int:
    """Up to three steps of a new move, and then stop, lie down or leave the rest to the script."""
    rng, board = context.job.rng, context.table.board
    if uniform(rng) < 0.08:
        return _add_macro(sketch, length, model.index, Verb.END)
    if model.prone and uniform(rng) < 0.7:
        length = _add_macro(sketch, length, model.index, Verb.STAND)
    for _ in range(3):
        kind, goal = uniform(rng), below(rng, goal_count(board))
        if not on_table(model) and kind < 0.5:
            length = _add_macro(sketch, length, model.index, Macro.ANYTHING)
        if kind < 0.25 and goal < goal_count(board) and is_goal(board, goal):
            for _ in range(3):
                length = _add_macro(sketch, length, model.index, Macro.ADVANCE)
                sketch[length - 1].target = goal
        elif kind < 0.6:
            length = _add_macro(sketch, length, model.index, Verb.MOVE)
            command = sketch[length - 1]
            command.x, command.y = _likely_place(context, model, goal)
            command.has_point = True
        else:
            macro = Macro.CHARGE if kind < 0.82 else Macro.CROSS if kind < 0.92 else Macro.ANYTHING
            length = _add_macro(sketch, length, model.index, macro)
        if uniform(rng) < 0.55 or length > len(sketch) - MOST_MACROS:
            break
    ending = uniform(rng)
    if ending < 0.05:
        length = _add_macro(sketch, length, model.index, Verb.LIE)
    if ending < 0.6:
        return _add_macro(sketch, length, model.index, Verb.END)
    return _add_macro(sketch, length, model.index, Macro.SCRIPT)


@kernel
def _likely_place(context: SearchContext, model: Model, goal: int) -> tuple[float, float]:
    """At a marker, in an enemy's way, at a corner of the terrain, or anywhere in reach."""
    table, nav, rng = context.table, context.nav, context.job.rng
    board, route = table.board, nav.maps[model.routes]
    x, y = model.x, model.y
    for _ in range(6):  # Until one is near enough.
        kind, other = uniform(rng), table.models[below(rng, len(table.models))]
        if kind < 0.3 and board.goal == Goal.HOLD:
            marker = board.markers[below(rng, board.marker_count)]
            x, y = _scattered(rng, marker.x, marker.y, board.marker_radius + model.radius)
        elif kind < 0.65 and other.side != model.side and on_table(other):
            prey = table.models[below(rng, len(table.models))]
            x, y = prey.x, prey.y
            if prey.side != model.side and goal < goal_count(board) and is_goal(board, goal):
                x, y = goal_point(board, goal, other.x, other.y)
            share = uniform(rng)
            x, y = _scattered(rng, x + share * (other.x - x), y + share * (other.y - y), 1.0)
        elif kind < 0.8 and route.waypoint_count > 0:
            corner = nav.waypoints[route.first_waypoint + below(rng, route.waypoint_count)]
            x, y = _scattered(rng, corner.x, corner.y, uniform(rng))
        else:
            x, y = _scattered(rng, model.x, model.y, 1.1 * model.move_left)
        if (x - model.x) ** 2 + (y - model.y) ** 2 <= (model.move_left + 1.0) ** 2:
            break
    return x, y
