"""Checks raw data against the schema, and words pydantic's errors for a player."""

from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from sbg_env._scenario.schema import FORMAT, Spec
from sbg_env._scenario.source import Place, Source, unknown

MAX_VERTICES = 25_000

_CAUSES = {
    "missing": "this key is needed",
    "greater_than_equal": "must be at least {ge:g}, not {input}",
    "less_than_equal": "must be at most {le:g}, not {input}",
    "too_long": "there may be {max_length:,} at most, not {actual_length:,}",
    "list_type": "must be a list",
    "dict_type": "must be a mapping of keys to values",
    "model_type": "must be a mapping of keys to values",
    "value_error": "{error}",
}


def validate(source: Source) -> Spec:
    """The spec, less any faulty parts, which are complained of in `source`."""
    if not isinstance(source.data, dict):
        raise source.refuse((), "a scenario is a mapping, with keys such as 'board' and 'sides'")
    source.data.pop("$schema", None)
    version = source.data.get("format") or FORMAT
    if str(version).strip() not in (str(FORMAT), f"{FORMAT}.0"):
        cause = f"this release reads format {FORMAT}, not {version}; a newer sbg-env may"
        raise source.refuse(("format",), cause)
    _check_vertices(source)
    try:
        return Spec.model_validate(source.data)
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
    for error in errors:
        source.complain(error["loc"], cause_of(error, Spec))
    try:
        source.drop(_faulty_part(error) for error in errors)
        return Spec.model_validate(source.data)
    except (ValidationError, LookupError, TypeError):
        raise source.error() from None


def cause_of(error: ErrorDetails, root: type[BaseModel]) -> str:
    if error["type"] == "extra_forbidden":
        return unknown("key", error["loc"][-1], _model_at(root, error["loc"][:-1]).model_fields)
    if error["type"] in _CAUSES:
        return _CAUSES[error["type"]].format(input=_brief(error["input"]), **error.get("ctx", {}))
    return error["msg"][:1].lower() + error["msg"][1:]


def _brief(value: Any) -> str:
    return "" if isinstance(value, list | dict) else str(value)[:40]


def _check_vertices(source: Source) -> None:
    """Before Shapely looks at any polygon, so that the refusal is quick."""
    terrain = source.data.get("terrain")
    pieces = terrain if isinstance(terrain, list) else []
    polygons = (piece.get("polygon") for piece in pieces if isinstance(piece, dict))
    count = sum(len(polygon) for polygon in polygons if isinstance(polygon, list))
    if count > MAX_VERTICES:
        cause = f"polygons may have {MAX_VERTICES:,} vertices in all, not {count:,}"
        raise source.refuse(("terrain",), cause)


def _faulty_part(error: ErrorDetails) -> Place:
    """What must go for the rest to be valid: an unknown key, else a whole piece, model or profile."""
    place = error["loc"]
    if error["type"] == "extra_forbidden":
        return place
    return place[: 4 if "models" in place else {"terrain": 2, "profiles": 2}.get(str(place[0]), 1)]


def _model_at(model: type[BaseModel], place: Place) -> type[BaseModel]:
    steps = iter(place)
    for step in steps:
        if isinstance(step, str):
            model = _model_in(model.model_fields[step].annotation) or model
            if step == "profiles":
                next(steps, None)
    return model


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
