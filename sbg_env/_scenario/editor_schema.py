"""Writes the JSON Schema that editors use: `python -m sbg_env._scenario.editor_schema`.

It describes the spellings that the manual gives. The loader accepts more, and checks more.
"""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from sbg_env._scenario import library
from sbg_env._scenario.schema import FORMAT, Spec

PATH = library.ROOT / "scenario.schema.json"

_BOUNDS = {"ge": "minimum", "le": "maximum"}
_HELP = {
    "Spec": {
        "board": "[width, depth]. The origin is the south-west corner.",
        "turns": "The last turn.",
        "turn": "The turn to start in.",
        "priority": "Who has priority in the starting turn. Rolled if absent.",
        "to_move": "If not the side with priority, that side has already moved.",
        "fights": "If false, engagements end with nothing rolled.",
        "profiles": "Added to the built-in profiles.",
        "rules": "The editions add heroes, Courage, spears, banners, flight and shooting.",
        "phase": "Where in the turn to start, under an edition.",
    },
    "Profile": {
        "might": "A profile that has it, even as 0, is a hero's.",
        "courage": "Added to two dice, for a total of 10. A printed 7+ is read as 3.",
    },
    "Victory": {
        "broken": "[points if both sides are Broken, points if only the enemy is].",
        "quarter": "If true, the game ends when a side is down to a quarter.",
    },
    "Piece": {
        "rect": "Two opposite corners: [x0, y0, x1, y1].",
        "circle": "[x, y, radius].",
        "polygon": "Corners, in either direction: [[x, y], ...].",
        "type": "Of difficult terrain. Special rules know 'wood' and 'rock'.",
        "height": "Of an obstacle, or of an impassable piece that can be seen over.",
        "depth": "Of a pit.",
        "ladders": "Points on a face: [[x, y], ...].",
        "deep": "Of water that must be swum.",
        "line": "Of a doorway, from jamb to jamb: [[x0, y0], [x1, y1]].",
    },
    "Army": {"deploy": "Models with no 'at' are placed here at random."},
    "Troops": {
        "count": "So many alike, numbered from 1.",
        "at": "The centre of the base: [x, y].",
        "rank": "{to: [x, y]}: the count are spaced evenly, from 'at' to there.",
        "worth": "Its points under the goal 'escape'.",
        "wounds": "Wounds left.",
        "engaged": "The names of the enemies that it is engaged with.",
        "z": "The height that it has reached, if it is on a face.",
        "grip": "The point of the face that it holds, if that is not the nearest.",
        "wargear": "In place of its profile's.",
        "might": "Might left.",
        "keep_might": "The Might that it will not spend in a fight.",
        "bounty": "The enemy's points at the end: [if it is wounded, if it is slain].",
        "leader": "The same as a bounty of [1, 2].",
    },
}


class _Generator(GenerateJsonSchema):
    """Pydantic's JSON Schema, without titles or nulls."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])  # Null only ever means absent.

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        if schema.get("default") is None:
            return self.generate_inner(schema["schema"])
        return super().default_schema(schema)


def schema_text() -> str:
    schema = _with_bounds(Spec.model_json_schema(schema_generator=_Generator))
    models = schema["$defs"] | {"Spec": schema}
    for model, keys in _HELP.items():
        for key, text in keys.items():
            models[model]["properties"][key]["description"] = text
    for model in ("Piece", "Shape"):
        models[model]["oneOf"] = [{"required": [key]} for key in ("rect", "circle", "polygon")]
    models["Piece"]["oneOf"].append({"required": ["line"]})
    profile, like = models["Profile"], {"description": "Another profile, to start from."}
    profile["properties"]["like"] = like | {"type": "string"}
    profile["anyOf"] = [{"required": ["like"]}, {"required": profile.pop("required")}]
    rules = schema["properties"]["rules"]
    rules |= {"type": ["string", "integer"], "enum": [*rules["enum"], 2018, 2024]}
    schema["properties"] |= {"$schema": {"type": "string"}, "format": {"const": FORMAT}}
    schema |= {"$schema": _Generator.schema_dialect, "title": "sbg-env scenario"}
    return json.dumps(schema, indent=1, sort_keys=True) + "\n"


def _with_bounds(part: Any) -> Any:
    """Pydantic keeps its own names for bounds that follow a validator."""
    if isinstance(part, dict):
        return {_BOUNDS.get(key, key): _with_bounds(value) for key, value in part.items()}
    return [_with_bounds(item) for item in part] if isinstance(part, list) else part


if __name__ == "__main__":
    PATH.write_text(schema_text(), encoding="utf-8", newline="\n")
    print(f"Wrote {PATH}")
