"""The reasons that say what the enemy can no longer do: to others, and to the model itself."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np
import shapely

from sbg_agents._advice.bounds import Bounds, Proviso
from sbg_agents._advice.support import some_of
from sbg_agents._advice.threats import Foe, foes_in
from sbg_agents._advice.words import length, listed, marker_name, piece_name
from sbg_env import Game
from sbg_env.toolkit.analysis import (
    EPSILON,
    barrier_between,
    enemy_has_moved,
    is_step,
    model_of,
    shelter_from,
)
from sbg_env.toolkit.drawing import setting_of


def screening(end: Game, without: Game, name: str) -> Iterator[str]:
    """Whom this model keeps from a friend or a marker."""
    unmoved = set(end.models) & set(without.models)
    friends = [m.name for m in end.models if m.side == end.to_move and m in unmoved]
    shut_out: dict[tuple[str, Proviso], list[Foe]] = defaultdict(list)
    for foe, unhindered in _foes_near(end, without, name):
        prey = [f for f in friends if not foe.charges_at_once(f) and unhindered.can_charge(f)]
        markers = [n for n in range(len(end.scenario.markers)) if unhindered.can_reach(n)]
        if prey or markers:
            bounds = Bounds(foe)
            claims = {friend: bounds.kept_from_model(friend) for friend in prey}
            claims |= {marker_name(end, n): bounds.kept_from_marker(n) for n in markers}
            for what, proviso in claims.items():
                if proviso is not None:
                    shut_out[what, proviso].append(foe)
    if shut_out:
        (_, proviso), foes = min(shut_out.items(), key=lambda item: (item[0][1], -len(item[1])))
        kept = [what for (what, p), same in shut_out.items() if (p, same) == (proviso, foes)]
        gap = _gap(end, name, min(foe.record.radius for foe in foes))
        how = f"closes the gap between {gap}" if gap else "bars the way"
        yield f"{how}, so {_none_of(foes)} reach {listed(kept, 'or')}{_when(end)}{proviso}"


def safety(end: Game, without: Game, name: str) -> Iterator[str]:
    """What keeps the enemy from the model itself."""
    own = model_of(end, name)
    if end.model(name).status != "table" or own.engaged:
        return
    safe: dict[tuple[str, Proviso], list[Foe]] = defaultdict(list)
    barriers: dict[str, list[str]] = defaultdict(list)
    for foe, unhindered in _foes_near(end, without, name):
        if foe.in_range(name) and (held := barrier_between(foe.game, foe.name, name)):
            barriers[held].append(foe.name)
        if foe.charges_at_once(name) or not unhindered.can_charge(name):
            continue
        if shelter := shelter_from(foe.game, foe.name, name):
            how = "hangs too high" if shelter == "height" else "is out of sight"
            safe[how, Proviso()].append(foe)
        elif (proviso := Bounds(foe).kept_from_model(name)) is not None:
            safe["is out of reach", proviso].append(foe)
    for barrier, names in barriers.items():
        yield f"defends the {barrier} against {some_of(names)}, whose strikes across it need a 4+"
    for (how, proviso), foes in safe.items():
        yield f"{how}, so {_none_of(foes)} charge it{_when(end)}{proviso}"
    rise = own.z - without.model(name).z
    if not is_step(rise, own.height) and own.z > 0 and not own.on_face:
        riders = [foe.name for foe in foes_in(end) if foe.record.cavalry and foe.in_range(name)]
        stuck = f", and {listed(riders)} cannot climb" if riders else ""
        yield f"gains {length(rise)} of high ground{stuck}"


def _foes_near(end: Game, without: Game, name: str) -> Iterator[tuple[Foe, Foe]]:
    """Each enemy that this model is or was in range of: as it will be, and would have been."""
    others = {foe.name: foe for foe in foes_in(without, ladders=False)}
    for foe in foes_in(end):
        if (other := others.get(foe.name)) and (foe.in_range(name) or other.in_range(name)):
            yield foe, other


def _gap(game: Game, name: str, radius: float) -> str | None:
    """Two pieces on opposite sides of a model, with no room to pass between it and either."""
    own, beside = model_of(game, name), []
    at = shapely.Point(own.x, own.y)
    for footprint in setting_of(game.scenario).footprints:
        solid = footprint.piece.kind in ("impassable", "obstacle", "pit")
        gap = at.distance(footprint.region)
        if solid and own.radius - EPSILON <= gap < own.radius + 2 * radius:
            ends = shapely.get_coordinates(shapely.shortest_line(at, footprint.region))
            beside.append((piece_name(footprint.piece), np.diff(ends, axis=0)[0]))
    for (first, one_way), (second, other_way) in combinations(beside, 2):
        if one_way @ other_way < 0:
            return f"{first} and {second if second != first else 'the next'}"
    return None


def _none_of(foes: list[Foe]) -> str:
    names = [foe.name for foe in foes]
    if len(names) > 2:
        return f"none of {listed(names)} can"
    return f"neither {names[0]} nor {names[1]} can" if names[1:] else f"{names[0]} cannot"


def _when(game: Game) -> str:
    return " next turn, as things stand" if enemy_has_moved(game) else ""
