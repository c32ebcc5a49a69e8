"""Setting up a position. An edit is a position that is put through `load_scenario`."""

import copy
import json
import re
from collections.abc import Iterator

import yaml

from sbg_agents._web.drawing import picture_of
from sbg_agents._web.requests import Draft, Json, scenario_of
from sbg_env import Game, ScenarioError
from sbg_env.toolkit.running import idle_keys, library

MOST_TRIES = 4

_PROBLEM = re.compile(r"scenario: (?:([\w.\[\]]+): )?(.*)", re.DOTALL)
_ITEM = re.compile(r"(terrain|sides\.\w+\.models|goal\.markers)\[(\d+)]")


def draft_of(game: Game) -> Json:
    """Its position, without the profiles that are built in, and ready to play on from."""
    position = game.position()
    if position.pop("over", False):  # Its last turn begins again.
        del position["to_move"]
        for army in position["sides"].values():
            for model in army["models"]:
                model.pop("move_left", None)
                model.pop("this_turn", None)
    usual = {
        name: profile.model_dump(mode="json", exclude_defaults=True)
        for name, profile in library.profiles(position.get("rules", "classic")).items()
    }
    own = {name: keys for name, keys in position.pop("profiles").items() if keys != usual.get(name)}
    return position | ({"profiles": own} if own else {})


def check(request: Draft) -> Json:
    """The faults, each with the item that has it; and a picture of all the rest."""
    position, faults = copy.deepcopy(request.position), None
    for _ in range(MOST_TRIES):
        try:
            scenario = scenario_of(json.dumps(position))
        except ScenarioError as error:
            found = list(_faults(error.problems))
            faults = faults or found
            if not _set_aside(position, found):
                break
        else:
            warnings = [] if faults else list(_faults(tuple(idle_keys(scenario))))
            return picture_of(Game(scenario, seed=0)) | {
                "faults": faults or [],
                "warnings": warnings,
            }
    return {"faults": faults, "warnings": []}


def write(request: Draft) -> Json:
    scenario_of(json.dumps(request.position))
    text = yaml.safe_dump(
        request.position, default_flow_style=None, sort_keys=False, allow_unicode=True
    )
    return {"text": text}


def _faults(problems: tuple[str, ...]) -> Iterator[Json]:
    for problem in problems:
        place, cause = found.groups("") if (found := _PROBLEM.match(problem)) else ("", problem)
        item = _ITEM.match(place)
        key = place[item.end() + 1 :] if item else place
        where = {"list": item[1], "index": int(item[2])} if item else {}
        yield where | {"words": cause if key in ("", "at") else f"{key}: {cause}"}


def _set_aside(position: Json, faults: list[Json]) -> bool:
    """Take out the faulty items, and all engagements. Returns whether there were any."""
    items = sorted({(f["list"], f["index"]) for f in faults if "list" in f}, reverse=True)
    for path, index in items:
        holder = position
        for key in path.split("."):
            holder = holder[key]
        del holder[index]
    for army in position.get("sides", {}).values() if items else ():
        for model in army.get("models", []):
            model.pop("engaged", None)
    return bool(items)
