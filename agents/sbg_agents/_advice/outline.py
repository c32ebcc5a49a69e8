"""A plan in brief: its idea, and its routine moves in groups."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from sbg_agents._advice.moves import end_of, fights_in
from sbg_agents._advice.result import Group, Point
from sbg_agents._advice.support import some_of
from sbg_agents._advice.words import length, listed, marker_name, wind
from sbg_env import Game
from sbg_env.toolkit.analysis import PlayedOrder, can_shoot, markers_of, on_the_table

TOGETHER = 4.0  # Models that end this near one another, centre to centre, are of one group.
IN_LINE = 1.2  # The depth of a line.
SHUFFLE = 1.0  # A shorter move only dresses the ranks.
MOST_NAMED = 2

_NUMBERS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"


class Part(NamedTuple):
    """What one model does in a plan."""

    name: str
    kind: str  # "charge", "support", "escape", "marker", "shoot", "move" or "stay".
    about: str  # The enemies, the friend or the marker; or else, which way it goes.
    start: Point
    end: Point
    crossing: str  # The verb of its test, if it has one.
    targets: tuple[str, ...]
    markers: tuple[str, ...]  # Where it then counts, whatever else it does.


def parts_in(game: Game, plays: Sequence[PlayedOrder]) -> list[Part]:
    end = end_of(game, plays)
    behind = {spear: fight.friends[0] for fight in fights_in(end) for spear in fight.supporters}
    parts = []
    for name, group in groupby(plays, lambda played: played.order.model or ""):
        own, old, new = list(group), game.model(name), end.model(name)
        start, at = (old.x, old.y), (new.x, new.y)
        targets = [e.other or "" for played in own for e in played.events if e.kind == "charge"]
        markers = tuple(marker_name(end, marker) for marker in markers_of(end, name))
        if targets or name in behind:
            kind, about = ("charge", listed(targets)) if targets else ("support", behind[name])
        elif new.status == "escaped":
            kind, about = "escape", ""
        elif markers:
            kind, about = "marker", markers[0]
        elif can_shoot(end, name):
            kind, about = "shoot", ""
        else:
            moves = math.dist(start, at) > 0 or old.status != new.status
            kind, about = ("move", _sense(game, old.status, start, at)) if moves else ("stay", "")
        crossing = next((played.test.kind for played in own if played.test), "")
        parts.append(Part(name, kind, about, start, at, crossing, tuple(targets), markers))
    return parts


def idea_of(game: Game, parts: Sequence[Part]) -> str:
    """A sentence on the fighting, and one on the rest."""
    kinds: dict[str, list[Part]] = defaultdict(list)
    for part in parts:
        kinds[part.kind].append(part)
    fighting = list(_fighting(kinds["charge"], kinds["support"]))
    rest = [f"get {_who(kinds['escape'])} off the table"] if kinds["escape"] else []
    for marker in dict.fromkeys(part.about for part in kinds["marker"]):
        rest.append(f"have {_who([part for part in parts if marker in part.markers])} at {marker}")
    rest += [f"keep {_who(kinds['shoot'])} ready to shoot"] if kinds["shoot"] else []
    for sense in dict.fromkeys(part.about for part in kinds["move"]):
        who = _who([part for part in kinds["move"] if part.about == sense])
        rest.append(f"move {who} aside" if sense == "shift" else f"{sense} with {who}")
    rest += [f"leave {_who(kinds['stay'])} in place"] if kinds["stay"] else []
    sentences = ("; ".join(clauses) for clauses in (fighting, rest) if clauses)
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)


def groups_of(parts: Sequence[Part], routine: Collection[str]) -> tuple[Group, ...]:
    alike: dict[tuple[str, ...], list[Part]] = defaultdict(list)
    for part in (part for part in parts if part.name in routine):
        about = part.about if part.kind in ("marker", "move") else ""
        alike[part.kind, about, part.crossing].append(part)
    return tuple(
        Group(_group_told(some, parts), tuple(part.name for part in some))
        for (kind, *_), all_alike in alike.items()
        for some in (_neighbourhoods(all_alike) if kind == "move" else [all_alike])
    )


def _sense(game: Game, status: str, start: Point, end: Point) -> str:
    """By whether it comes nearer to the nearest enemy or, with none, to anything at all."""
    if status == "reserve":
        return "come on"
    models = on_the_table(game)
    enemies = models[models["side"] != (game.to_move == "evil")]
    if not len(enemies):
        return "advance"
    before, after = (np.hypot(enemies["x"] - x, enemies["y"] - y).min() for x, y in (start, end))
    gain = (before - after) / max(math.dist(start, end), SHUFFLE)
    return "advance" if gain > 0.35 else "fall back" if gain < -0.35 else "shift"


def _fighting(charges: Sequence[Part], spears: Sequence[Part]) -> Iterator[str]:
    targets = [target for part in charges for target in part.targets]
    if enemies := list(dict.fromkeys(targets)):
        whom = listed(enemies) if len(enemies) <= MOST_NAMED else f"{_number(len(enemies))} enemies"
        yield f"charge {whom} with {_who(charges)}"
    if len(enemies) > 1 and (mobbed := [enemy for enemy in enemies if targets.count(enemy) > 1]):
        yield f"gang up on {some_of(mobbed, 3)}"
    if spears:
        yield f"support with {_who(spears)}"


def _who(parts: Sequence[Part]) -> str:
    few = len(parts) <= MOST_NAMED
    return listed(part.name for part in parts) if few else f"{_number(len(parts))} models"


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _neighbourhoods(parts: list[Part]) -> list[list[Part]]:
    from scipy.cluster.hierarchy import fclusterdata  # Here, or every command would wait for it.

    ends = np.array([part.end for part in parts])
    labels = fclusterdata(ends, TOGETHER, "distance").tolist() if len(parts) > 1 else [0]
    pairs = list(zip(labels, parts, strict=True))
    return [[part for own, part in pairs if own == label] for label in dict.fromkeys(labels)]


def _group_told(some: list[Part], army: Sequence[Part]) -> str:
    first, many = some[0], len(some) > 1
    start, end = (
        np.mean([getattr(part, key) for part in some], axis=0) for key in ("start", "end")
    )
    if first.kind in ("charge", "support"):
        link = "on" if first.kind == "charge" else "behind"
        pairs = ", ".join(f"{part.name} {link} {part.about}" for part in some)
        return f"{'charges' if first.kind == 'charge' else 'spears in support'}: {pairs}"
    verbs = {"escape": "leave the table", "stay": "stay put", "shoot": "keep ready to shoot"}
    verb, _, more = verbs.get(first.kind, first.about).partition(" ")
    verb, more = ("count", f"at {first.about}") if first.kind == "marker" else (verb, more)
    words = [_place_in(army, some) if many else first.name, verb + "s" * (not many), more]
    if (distance := math.dist(start, end)) >= SHUFFLE and first.about != "come on":
        way = f"{'about ' * many}{length(distance)} {wind(tuple(start), tuple(end))}"
        words.append(way if first.kind == "move" else f"after moving {way}")
        depths = [np.subtract(part.end, end) @ (end - start) / distance for part in some]
        words += ["in line"] if len(some) > 2 and np.ptp(depths) < IN_LINE else []
    words += [f"by a {first.crossing}"] * bool(first.crossing)
    return " ".join(filter(None, words)) + f": {', '.join(part.name for part in some)}" * many


def _place_in(army: Sequence[Part], some: Sequence[Part]) -> str:
    """Such as "the western six"."""
    everyone = np.array([part.start for part in army])
    middle, centre = everyone.mean(axis=0), np.mean([part.start for part in some], axis=0)
    if math.dist(middle, centre) < np.ptp(everyone, axis=0).max() / 6:
        return f"{_number(len(some))} in the middle"
    return f"the {wind(tuple(middle), tuple(centre))}ern {_number(len(some))}"
