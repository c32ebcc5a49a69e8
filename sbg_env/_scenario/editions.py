"""What the editions add to a scenario's models and to its state, as the engine's fields."""

from typing import Any

from sbg_env._common.wording import unknown
from sbg_env._engine.data.state import NOBODY, Heroic, Phase, Status
from sbg_env._engine.rules.calls import FAST_MARCH, MARCH
from sbg_env._scenario.schema import Item, Profile, Spec, Troops
from sbg_env._scenario.source import Place, Source
from sbg_env._scenario.values import SIDES

BOWS = {"bow": (24, 2), "elf_bow": (24, 3), "dwarf_bow": (18, 3), "orc_bow": (18, 2)}  # Q1
LEADER_BOUNTY = 1.0, 2.0  # R1
POINTS = "might", "will", "fate"
TURN_FLAGS = "crossed", "tested", "flew", "strives", "braved", "stands_fast", "called"


def bounty_of(troops: Troops) -> tuple[float, float]:
    return troops.bounty or (LEADER_BOUNTY if troops.leader else (0.0, 0.0))


def edition_fields(profile: Profile, troops: Troops, wargear: list[Item]) -> dict[str, Any]:
    fields: dict[str, Any] = dict.fromkeys(profile.special, True)
    fields["woodland_creature"] = "woodland_creature" in fields and not profile.cavalry  # L5
    for item in wargear:
        if item in BOWS:
            fields["bow_range"], fields["bow_strength"] = BOWS[item]
        else:
            fields[item] = True
    for key in POINTS:
        left = getattr(troops, key)
        fields[key] = (getattr(profile, key) or 0) if left is None else left
    fields["bounty_wounded"], fields["bounty_slain"] = bounty_of(troops)
    fields |= {"hero": profile.might is not None, "keep_might": troops.keep_might}
    fields |= {"shoot": profile.shoot, "courage": profile.courage, "full_wounds": profile.wounds}
    return fields | _turn_fields(profile, troops)


def _turn_fields(profile: Profile, troops: Troops) -> dict[str, Any]:
    done = troops.this_turn
    declared = Heroic[(done.declared or "none").removeprefix("heroic_").upper()]
    march = (FAST_MARCH if profile.cavalry else MARCH) * (done.marches or declared == Heroic.MARCH)
    gone = 0.0
    if troops.move_left is not None and not troops.arrives:  # A reserve has none until it arrives.
        gone = max(profile.move + march - troops.move_left, 0.0)
    return {key: getattr(done, key) for key in (*TURN_FLAGS, "declared_at")} | {
        "declared": declared,
        "march": march,
        "spent": gone if done.spent is None else done.spent,
    }


def check_points(name: str, profile: Profile, troops: Troops, place: Place, source: Source) -> None:
    for key in POINTS:
        most = getattr(profile, key) or 0
        if (getattr(troops, key) or 0) > most:
            cause = f"{name} cannot have more {key.title()} left than its profile's {most}"
            source.complain((*place, key), cause)
    if troops.this_turn.declared and profile.might is None:
        cause = f"only a hero declares, and {name}'s profile has no 'might'"
        source.complain((*place, "this_turn", "declared"), cause)


def set_phase(state: Any, spec: Spec, names: list[str], models: Any, source: Source) -> None:
    """For a state that is otherwise laid out as the classic rules would have it."""
    so_far, phase = spec.this_turn, spec.first_phase
    state.broken = [NOBODY if flag is None else flag for _, flag in spec.broken]
    state.chooser = SIDES.index(so_far.chose) if so_far.chose else state.priority
    if state.priority == NOBODY:
        if spec.phase and not source.doubts(("priority",), ("to_move",)):
            source.complain(("phase",), "'phase' needs 'priority' or 'to_move' beside it")
    elif phase == "priority":
        state.phase, state.choosing = Phase.PRIORITY, spec.rules == "2024"
        state.chooser = state.decision.side
    elif phase == "declare":
        state.phase, state.passes = Phase.DECLARATIONS, so_far.passed
        state.decision.side = state.decision.side if spec.to_move else 1 - state.priority
    elif phase == "heroic_moves":
        state.phase = Phase.HEROIC_MOVES
    if so_far.calling and not (spec.over or source.lost_within(("sides",))):
        _resume_call(state, so_far.calling, names, models, source)


def _resume_call(state: Any, name: str, names: list[str], models: Any, source: Source) -> None:
    place = "this_turn", "calling"
    if name not in names:
        source.complain(place, unknown("model", name, names))
        return
    hero = models[names.index(name)]
    may_call = hero.declared != Heroic.NONE and hero.status == Status.TABLE
    if state.phase < Phase.HEROIC_MOVES or not may_call or hero.side != state.decision.side:
        cause = f"to call, {name} must be on the table, have 'declared', and have its side to move"
        source.complain(place, cause)
    state.calling, state.caller, hero.called = True, hero.index, True
