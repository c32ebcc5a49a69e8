"""A game in progress, written as a scenario."""

from typing import Any

from sbg_env._engine.data.board import Edge
from sbg_env._engine.data.state import NOBODY, Heroic, Phase, Status
from sbg_env._scenario.editions import POINTS, TURN_FLAGS
from sbg_env._scenario.roster import RosterEntry
from sbg_env._scenario.scenario import Scenario
from sbg_env._scenario.values import SIDES

_THIS_TURN = ("orders", "crawled", "stood", "lay", "entered", "swam", "charged", "waited")
_PHASES = {
    Phase.PRIORITY: "priority",
    Phase.DECLARATIONS: "declare",
    Phase.HEROIC_MOVES: "heroic_moves",
}


def write_position(scenario: Scenario, state: Any, models: Any) -> dict[str, Any]:
    forces = scenario._forces
    position: dict[str, Any] = scenario.to_dict() | {
        "turn": int(state.turn),
        "priority": SIDES[state.priority],
        "to_move": SIDES[state.decision.side],
        "score": dict(zip(SIDES, state.score.tolist(), strict=True)),
        # Built-in ones too, so that the position does not depend on the release that reads it.
        "profiles": {
            entry.troops.profile: entry.profile.model_dump(mode="json", exclude_defaults=True)
            for entry in forces.roster
        },
        "sides": {side: {"models": []} for side in SIDES},
    }
    if state.over:
        position["over"] = True
    classic = scenario._spec.is_classic
    for listed, model in zip(forces.roster, models, strict=True):
        entry = _entry(listed, model, forces.names)
        if not classic:
            _add_edition(entry, listed, model)
        position["sides"][SIDES[listed.side]]["models"].append(entry)
    for key in ("phase", "this_turn", "broken"):
        position.pop(key, None)
    return position if classic else position | _edition_state(state, forces.names)


def _edition_state(state: Any, names: list[str]) -> dict[str, Any]:
    so_far: dict[str, Any] = {}
    if state.chooser != state.priority:
        so_far["chose"] = SIDES[state.chooser]
    if state.phase == Phase.DECLARATIONS and state.passes:
        so_far["passed"] = True
    if state.calling:
        so_far["calling"] = names[state.caller]
    phase = _PHASES.get(state.phase, "move")
    keys = {"phase": phase, "broken": dict(zip(SIDES, map(bool, state.broken), strict=True))}
    return keys | ({"this_turn": so_far} if so_far else {})


def _add_edition(entry: dict[str, Any], listed: RosterEntry, model: Any) -> None:
    lasting = {"wargear", "keep_might", "leader", "bounty"}
    entry |= listed.troops.model_dump(mode="json", include=lasting, exclude_defaults=True)
    for key in POINTS:
        if model[key] != (getattr(listed.profile, key) or 0):
            entry[key] = int(model[key])
    if model.status != Status.TABLE:
        return
    done: dict[str, Any] = {key: True for key in TURN_FLAGS if model[key]}
    if model.spent or "move_left" in entry:
        done["spent"] = float(model.spent)
    if model.declared:
        done["declared"] = f"heroic_{Heroic(model.declared).name.lower()}"
        done["declared_at"] = int(model.declared_at)
    if model.march:
        done["marches"] = True
    if done:
        entry["this_turn"] = entry.get("this_turn", {}) | done


def _entry(listed: RosterEntry, model: Any, names: list[str]) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": listed.name, "profile": listed.troops.profile}
    status, here = Status(model.status), [float(model.x), float(model.y), float(model.z)]
    if status == Status.RESERVE:
        arrives = {"turn": int(model.arrival_turn), "edge": Edge(model.arrival_edge).name.lower()}
        entry["arrives"] = arrives | (
            {"roll": int(model.arrival_roll)} if model.arrival_roll else {}
        )
    else:
        entry["at"] = here[:2]
    if status > Status.RESERVE:
        entry |= {"z": here[2], "status": status.name.lower()}  # It may have died on a face.
    elif model.move_left != model.move + model.march:
        entry["move_left"] = float(model.move_left)
    if model.worth != 1:
        entry["worth"] = float(model.worth)
    if model.wounds != listed.profile.wounds:
        entry["wounds"] = int(model.wounds)
    if model.prone:
        entry["prone"] = True
    if status != Status.TABLE:
        waits = status == Status.RESERVE and model.waited
        return entry | ({"this_turn": {"waited": True}} if waits else {})

    if model.on_face:
        entry |= {"z": here[2], "grip": [float(model.grip["x"]), float(model.grip["y"])]}
    if model.target != NOBODY:
        entry["engaged"] = [names[i] for i in (model.target, model.second_target) if i != NOBODY]
    done = {key: model[key].item() for key in _THIS_TURN if model[key]}
    began = [float(model.began_x), float(model.began_y), float(model.began_z)]
    if began != here:
        done["began_at"] = began
    return entry | ({"this_turn": done} if done else {})
