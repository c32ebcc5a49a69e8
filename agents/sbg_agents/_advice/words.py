"""Orders and their results, in a player's words."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import shapely

from sbg_agents._advice.moves import attempt
from sbg_env import Game, Order
from sbg_env.toolkit.analysis import PlayedOrder, preview
from sbg_env.toolkit.drawing import inches, place, setting_of
from sbg_env.toolkit.running import percent

_WINDS = "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"
_KINDS = {"impassable": "impassable ground", "difficult": "difficult ground"}


def listed(names: Iterable[str], joint: str = "and") -> str:
    *most, last = names
    return f"{', '.join(most)} {joint} {last}" if most else last


def rolls(faces: Sequence[int]) -> str:
    return str(faces[0]) if len(faces) == 1 else f"{faces[0]} to {faces[-1]}"


def length(distance: float) -> str:
    return inches(round(distance, 1) or distance)


def marker_name(game: Game, marker: int) -> str:
    """By its part of the table, if that tells them all apart."""
    markers, (width, depth) = game.scenario.markers, game.scenario.board
    middle, near = (width / 2, depth / 2), min(width, depth) / 8
    parts = ["middle" if math.dist(at, middle) < near else wind(middle, at) for at in markers]
    if len(set(parts)) < len(parts):
        return f"the marker at {place(markers[marker])}"
    return f"the {parts[marker]} marker" if parts[1:] else "the marker"


def piece_name(piece: Any) -> str:
    return "the " + (piece.name or _KINDS.get(piece.kind, piece.kind)).removeprefix("the ")


def in_words(played: PlayedOrder) -> str:
    """What the model does, as a sentence without its subject."""
    name, verb, path = played.order.model or "", played.order.verb, played.path
    start, end = played.before.model(name), played.after.model(name)
    here = place((end.x, end.y))
    distance = length(sum(math.dist(a[:2], b[:2]) for a, b in pairwise(path)))
    way = wind((start.x, start.y), (end.x, end.y))
    if end.status == "escaped":
        return f"{'swims' if verb == 'swim' else 'moves'} {way}, off the table"
    match verb:
        case "move":
            return f"{'crawls' if start.prone else 'moves'} {distance} {way} to {here}"
        case "charge":
            return _charge(played, distance)
        case "jump" | "leap":
            return f"{verb}s {_crossed(played)}heading {way}, and lands at {here}"
        case "climb":
            rise = f"{length(abs(end.z - start.z))} {'up' if end.z > start.z else 'down'}"
            ladder = "" if played.test else " the ladder"
            return f"climbs {rise}{ladder}, {'and hangs at' if end.on_face else 'to'} {here}"
        case "swim":
            return f"swims {way} to {here}"
        case "fly":
            return f"flies {distance} {way} to {here}"
        case "strive" | "alone":
            return "will spend Might for a 6" if verb == "strive" else "goes without followers"
        case "enter":
            return f"comes on at {here}"
        case "stand" | "lie":
            return "stands up" if verb == "stand" else "lies down"
    return "stays off the table" if end.status == "reserve" else f"stays at {here}"


def result_in_words(results: Sequence[tuple[float, PlayedOrder]]) -> str:
    """One result of a test. A fall is played once, with its chance, for each number of wounds."""
    played, name = results[0][1], results[0][1].order.model or ""
    end, kinds = played.after.model(name), {event.kind: event for event in played.events}
    if played.result in ("fled", "balked"):
        return "flees" if played.result == "fled" else f"stays put at {place((end.x, end.y))}"
    if played.result != "failed":
        left = f"{length(end.move_left)} of Move left" if end.move_left else "its move over"
        gone = end.status == "escaped"
        return "leaves the table" if gone else f"gets to {place((end.x, end.y))}, with {left}"
    if "swim" in kinds:
        return "drowns" if end.status == "slain" else f"flounders at {place((end.x, end.y))}"
    if "charge" in kinds:
        return f"stumbles into a fight with {kinds['charge'].other}"
    if "fall" not in kinds:
        return f"stops short at {place((end.x, end.y))}"

    total, wounds = sum(chance for chance, _ in results), played.before.model(name).wounds
    left_with = [(chance / total, each.after.model(name).wounds) for chance, each in results]
    risks = {
        "is wounded but lives": sum(chance for chance, left in left_with if 0 < left < wounds),
        "is slain": sum(chance for chance, left in left_with if left == 0),
    }
    drop = kinds["fall"].amount
    fall = f"falls {length(drop)} to" if drop >= 0.01 else "slips, and is down at"
    harms = [f"{harm} {percent(chance)} of the time" for harm, chance in risks.items() if chance]
    return f"{fall} {place((end.x, end.y))}" + (f"; it {listed(harms)}" if harms else "")


def detour(game: Game, leg: Order) -> str | None:
    """What would halt a leg, if it were tried from here."""
    first = attempt(game, leg)
    if first and (math.dist(first.path[-1][:2], leg.point or ()) < 0.01):
        return None
    halted = first.after if first else game
    blocker = preview(halted, leg).in_the_way
    return blocker and f"goes round {blocker}"


def _charge(played: PlayedOrder, distance: str) -> str:
    order, events = played.order, played.events
    end, target = played.after.model(order.model or ""), played.after.model(order.targets[0])
    across = any(event.result == "barrier" for event in events)
    side = f"from the {wind((target.x, target.y), (end.x, end.y))}"
    how = "across the barrier" if across else "at once" if len(order.targets) > 1 else side
    going = "flying" if any(event.kind == "fly" for event in events) else "moving"
    return f"charges {listed(order.targets)} {how}, {going} {distance} to {place((end.x, end.y))}"


def _crossed(played: PlayedOrder) -> str:
    """The piece that a jump or a leap goes over or on to, if there is just one."""
    line = shapely.MultiPoint([point[:2] for point in played.path[-2:]]).convex_hull
    pieces = [
        footprint
        for footprint in setting_of(played.before.scenario).footprints
        if footprint.piece.kind in ("obstacle", "pit") and line.crosses(footprint.region)
    ]
    if len(pieces) != 1:
        return ""
    first, last = (pieces[0].region.contains(shapely.Point(played.path[n])) for n in (-2, -1))
    return f"{'on to' if last else 'from' if first else 'over'} {piece_name(pieces[0].piece)}, "


def wind(start: tuple[float, float], end: tuple[float, float]) -> str:
    return _WINDS[round(math.atan2(end[0] - start[0], end[1] - start[1]) / math.tau * 8) % 8]
