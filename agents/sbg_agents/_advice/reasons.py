"""Why a model moves as it does: how the plan's end would differ if it stayed where it is."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from sbg_agents._advice import shelter, support
from sbg_agents._advice.moves import Move, count_at, end_of, fight_of, perform
from sbg_agents._advice.threats import Foe, foes_in
from sbg_agents._advice.words import detour, length, listed, marker_name
from sbg_env import Game
from sbg_env.toolkit.analysis import (
    PlayedOrder,
    enemy_has_moved,
    has_control_zone,
    markers_of,
    model_of,
    with_new_move,
)
from sbg_env.toolkit.drawing import setting_of
from sbg_env.toolkit.running import percent

MOST_REASONS = 3

_NO_REASON = "the search found nothing better"
_OPENINGS = {
    "stand": "gets up, to do more than crawl",
    "lie": "gets down, and can still crawl",
    "enter": "brings another model into play",
    "climb": "gets past the face",
    "strive": "makes the most of the next test",
    "alone": "leaves the others free to move later",
} | dict.fromkeys(("jump", "leap", "swim"), "crosses on the way")


def reason_for(plays: Sequence[PlayedOrder], later: Sequence[Move]) -> str:
    """For one model's plays, which the later moves follow. The weightiest reasons come first."""
    name, start = plays[0].order.model or "", plays[0].before
    sequel, instead = perform(plays[-1].after, later), perform(start, [Move(name), *later])
    end, without = end_of(plays[-1].after, sequel), end_of(start, instead)
    targets = [e.other or "" for played in plays for e in played.events if e.kind == "charge"]
    if end.model(name).status == "reserve":
        return _NO_REASON
    reasons = chain(
        _escape(end, name),
        support.leading(plays, name),
        _making_way(start, targets, sequel, instead),
        _pins(without, name, targets),
        _fights(end, without, name, targets),
        support.helping(end, without, name),
        shelter.screening(end, without, name),
        _markers(end, without, name),
        support.shooting(end, name),
        shelter.safety(end, without, name),
        _leaving(start, end, name),
        _next_turn(end, name),
    )
    return "; ".join(islice(reasons, MOST_REASONS)) or _plainly(start, end, name)


def brief_reason(start: Game, end: Game, name: str) -> str:
    """For a routine move: only what the plan's end shows."""
    if fight := fight_of(end, name):
        return f"its side wins the duel {percent(fight.chance)} of the time, as things stand"
    markers = (f"counts at {marker_name(end, marker)}" for marker in markers_of(end, name))
    reasons = chain(_escape(end, name), support.helping(end, None, name), markers)
    return next(reasons, None) or _plainly(start, end, name)


def reason_on_the_way(played: PlayedOrder, rest: Sequence[PlayedOrder]) -> str:
    """For an order that is not its model's last."""
    following = rest[0].order
    if played.order.verb == following.verb == "move":
        return detour(played.before, following) or "is the first part of a longer move"
    if played.order.verb in _OPENINGS and following.verb != "charge":
        return _OPENINGS[played.order.verb]
    if following.verb in ("lie", "stand"):
        return f"gets to where it will {following.verb}"
    return f"sets up the {following.verb}"


def _escape(end: Game, name: str) -> Iterator[str]:
    if end.model(name).status == "escaped":
        yield f"scores {model_of(end, name).worth:g} by escaping"


def _making_way(
    start: Game, targets: list[str], sequel: list[PlayedOrder], instead: list[PlayedOrder]
) -> Iterator[str]:
    """Who could not carry out a later order, or would be stopped short."""

    def spent(played: PlayedOrder) -> float:
        return math.dist(played.path[0], played.path[-1]) if played.order.verb == "move" else 0.0

    others = {played.order: played for played in instead}
    helped = dict.fromkeys(
        played.order.model or ""
        for played in sequel
        if played.order.verb != "end"
        and (played.order not in others or spent(others[played.order]) < spent(played) - 0.1)
    )
    zones = [f"{target}'s" for target in targets if has_control_zone(start, target)]
    if helped:
        lifts = (
            f"takes away {listed(zones)} control zone{'s' * len(zones[1:])}, and " if zones else ""
        )
        yield f"{lifts}clears the way for {support.some_of(list(helped))}"


def _pins(without: Game, name: str, targets: list[str]) -> Iterator[str]:
    friends = [m.name for m in without.models if (m.side, m.status) == (without.to_move, "table")]
    markers = range(len(without.scenario.markers))
    foes = [] if enemy_has_moved(without) else [f for f in foes_in(without) if f.name in targets]
    if len(foes) > 1:
        yield f"pins both {listed(foe.name for foe in foes)} before they can move"
    elif foes:
        aims = ["escape"] * foes[0].can_escape()
        aims += [f"reach {marker_name(without, n)}" for n in markers if foes[0].can_reach(n)]
        if prey := [f for f in friends if f != name and foes[0].can_charge(f)]:
            aims.append(f"charge {listed(prey[:3], 'or')}")
        otherwise = f", which could otherwise {listed(aims[:2], 'or')}" if aims else ""
        yield f"pins {foes[0].name}{otherwise or ' before it can move'}"


def _fights(end: Game, without: Game, name: str, targets: list[str]) -> Iterator[str]:
    fight = fight_of(end, name) if targets else None
    if fight is None:
        return
    enemy, may_join = fight.enemies[0], not enemy_has_moved(end) and foes_in(end)
    proviso = ", if no enemy joins in" if may_join else ""
    chance, old = percent(fight.chance), fight_of(without, enemy)
    if len(fight.friends) > 1:
        allies = listed(friend for friend in fight.friends if friend != name)
        rise = f", up from {percent(old.chance)}" if old and old.chance < fight.chance else ""
        yield f"gangs up on {enemy} with {allies}: {chance} to win the duel{rise}{proviso}"
    else:
        for friend in old.friends if old else ():
            if old and (new := fight_of(end, friend)) and new.chance > old.chance:
                change = f"from {percent(old.chance)} to {percent(new.chance)}"
                yield f"draws {enemy} off {friend}, whose chance in the duel goes {change}"
        yield f"wins the duel {chance} of the time{proviso}"
    if trapped := [each for each in fight.trapped if not (old and each in old.trapped)]:
        yield f"leaves {listed(trapped)} no way to back off, so a win doubles the strikes"


def _markers(end: Game, without: Game, name: str) -> Iterator[str]:
    for marker in markers_of(end, name):
        (own, other), (old, old_other) = count_at(end, marker), count_at(without, marker)
        if own > other:
            verb = "takes" if old <= old_other else "holds" if own <= old else "reinforces"
        else:
            verb = "contests" if own == other else "is outnumbered at"
        yield f"{verb} {marker_name(end, marker)}" + (f", {own} to {other}" if other else "")


def _leaving(start: Game, end: Game, name: str) -> Iterator[str]:
    for marker in markers_of(start, name) if not markers_of(end, name) else ():
        own, other = count_at(end, marker)
        if own > other:
            yield f"is not needed at {marker_name(end, marker)}, which is held {own} to {other}"


def _next_turn(end: Game, name: str) -> Iterator[str]:
    """A marker or an exit that it has come within one move of."""
    view = end.model(name)
    if end.turn == end.scenario.turns or view.status != "table" or view.engaged:
        return
    there = Foe(with_new_move(end, name), name)
    if there.can_escape():
        yield "is within one move of escaping"
    for marker in range(len(end.scenario.markers)) if not markers_of(end, name) else ():
        if there.can_reach(marker):
            yield f"is within one move of {marker_name(end, marker)}"
            return


def _plainly(start: Game, end: Game, name: str) -> str:
    """What it has come nearer to."""
    old, new, setting = start.model(name), end.model(name), setting_of(end.scenario)
    if old.status == "reserve":
        return "brings another model into play"
    if old.prone and not new.prone:
        return "gets back on its feet, and so has a control zone again"
    aims = {marker_name(end, n): at for n, at in enumerate(end.scenario.markers)}
    if edge := setting.exits.get(new.side):
        east, north = new.x - old.x, new.y - old.y
        gain = {"north": north, "east": east, "south": -north, "west": -east}[edge]
        if gain > 0.1:
            return f"gains {length(gain)} toward the {edge} edge"
    enemies = {m.name: (m.x, m.y) for m in end.models if m.side != new.side and m.status == "table"}
    places = aims or enemies
    away = {what: math.dist((new.x, new.y), at) for what, at in places.items()}
    for what in sorted(away, key=away.__getitem__):
        if (gain := math.dist((old.x, old.y), places[what]) - away[what]) > 0.1:
            return f"gets {length(gain)} nearer to {what}"
    return _NO_REASON
