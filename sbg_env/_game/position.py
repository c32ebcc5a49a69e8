"""A game in progress, written as a scenario."""

from typing import Any

from sbg_env._engine.data.board import Edge
from sbg_env._engine.data.state import NOBODY, Status
from sbg_env._scenario.roster import Recruit
from sbg_env._scenario.scenario import Scenario
from sbg_env._scenario.values import SIDES

_DEEDS = ("orders", "crawled", "stood", "lay", "entered", "swam", "charged")


def write_position(scenario: Scenario, state: Any, models: Any) -> dict[str, Any]:
    task = scenario._task
    position: dict[str, Any] = scenario.to_dict() | {
        "turn": int(state.turn),
        "priority": SIDES[state.priority],
        "to_move": SIDES[state.to_move],
        "score": dict(zip(SIDES, state.score.tolist(), strict=True)),
        # Built-in ones too, so that the position does not depend on the release that reads it.
        "profiles": {
            recruit.troops.profile: recruit.profile.model_dump(mode="json", exclude_defaults=True)
            for recruit in task.recruits
        },
        "sides": {side: {"models": []} for side in SIDES},
    }
    if state.over:
        position["over"] = True
    for recruit, model in zip(task.recruits, models, strict=True):
        position["sides"][SIDES[recruit.side]]["models"].append(_entry(recruit, model, task.names))
    return position


def _entry(recruit: Recruit, model: Any, names: list[str]) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": recruit.name, "profile": recruit.troops.profile}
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
    elif model.move_left != model.move:
        entry["move_left"] = float(model.move_left)
    if model.worth != 1:
        entry["worth"] = float(model.worth)
    if model.wounds != recruit.profile.wounds:
        entry["wounds"] = int(model.wounds)
    if model.prone:
        entry["prone"] = True
    if status != Status.TABLE:
        return entry

    if model.on_face:
        entry |= {"z": here[2], "grip": [float(model.grip["x"]), float(model.grip["y"])]}
    if model.target != NOBODY:
        entry["engaged"] = [names[i] for i in (model.target, model.second_target) if i != NOBODY]
    deeds = {deed: model[deed].item() for deed in _DEEDS if model[deed]}
    began = [float(model.began_x), float(model.began_y), float(model.began_z)]
    if began != here:
        deeds["began_at"] = began
    return entry | ({"this_turn": deeds} if deeds else {})
