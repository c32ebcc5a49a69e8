"""Keys that load, but do nothing under a scenario's rules or goal."""

from collections.abc import Iterator
from typing import get_args

from sbg_env._scenario import library
from sbg_env._scenario.editions import POINTS
from sbg_env._scenario.scenario import Scenario
from sbg_env._scenario.schema import (
    ClassicSpecial,
    ClassicTurn,
    Part,
    Profile,
    Spec,
    ThisTurn,
    Troops,
)
from sbg_env._scenario.source import Place, Source
from sbg_env._scenario.values import SIDES

Found = Iterator[tuple[Place, str]]

_NEEDS_EDITION = "does nothing under the classic rules; add 'rules: 2018' or 'rules: 2024'"
_PROFILE_KEYS = "wargear", "shoot", "courage", *POINTS
_MODEL_KEYS = "wargear", *POINTS, "keep_might", "leader", "bounty"
_TURN_KEYS = tuple(key for key in ThisTurn.model_fields if key not in ClassicTurn.model_fields)


def idle_keys(scenario: Scenario) -> list[str]:
    """A line for each, with the file, the place and the cause."""
    task = scenario._task
    source = Source(task.source.name, lines=task.source.lines)
    for place, cause in _in_spec(task.spec):
        source.warn(place, cause)
    return list(source.error().problems)


def _given(part: Part, place: Place, keys: tuple[str, ...]) -> Iterator[Place]:
    changed = part.model_dump(include=set(keys), exclude_defaults=True)
    return ((*place, key) for key in changed)


def _in_spec(spec: Spec) -> Found:
    profiles = library.profiles(spec.rules) | spec.profiles
    for side in SIDES:
        for index, troops in enumerate(getattr(spec.sides, side).models):
            place = "sides", side, "models", index
            yield from _in_troops(spec, side, troops, profiles[troops.profile], place)
    if spec.is_classic:
        yield from ((place, _NEEDS_EDITION) for place in _of_editions(spec))
    elif spec.rules == "2018":
        if spec.phase == "priority":
            yield ("phase",), "nobody chooses priority under the 2018 rules"
        if spec.this_turn.chose:
            yield ("this_turn", "chose"), "nobody chooses priority under the 2018 rules"


def _of_editions(spec: Spec) -> Iterator[Place]:
    yield from _given(spec, (), ("phase", "this_turn", "broken", "victory"))
    yield from (("terrain", i, "kind") for i, piece in enumerate(spec.terrain) if piece.line)
    for name, profile in spec.profiles.items():
        yield from _given(profile, ("profiles", name), _PROFILE_KEYS)
        if _has_later_rules(profile):
            yield "profiles", name, "special"


def _has_later_rules(profile: Profile) -> bool:
    return bool(set(profile.special) - set(get_args(ClassicSpecial)))


def _in_troops(spec: Spec, side: str, troops: Troops, profile: Profile, place: Place) -> Found:
    exits = spec.goal.exits if spec.goal else None
    if troops.worth != 1 and not (exits and getattr(exits, side)):
        yield (*place, "worth"), "does nothing unless the goal 'escape' gives this side an exit"
    if spec.is_classic:
        keys = [*_given(troops, place, _MODEL_KEYS)]
        keys += _given(troops.this_turn, (*place, "this_turn"), _TURN_KEYS)
        yield from ((key, _NEEDS_EDITION) for key in keys)
        is_later = profile.wargear or profile.might is not None or _has_later_rules(profile)
        if is_later and troops.profile not in spec.profiles:
            yield (*place, "profile"), f"all but its characteristics {_NEEDS_EDITION}"
        return
    if troops.keep_might and not profile.might:
        yield (*place, "keep_might"), "does nothing, since this profile has no Might"
    if troops.wargear and not spec.fights:
        yield (*place, "wargear"), "does nothing with 'fights: false'"
    if troops.leader and troops.bounty:
        yield (*place, "leader"), "does nothing beside a 'bounty'"
