"""Pydantic's errors, in a player's words."""

import re
from typing import Any, get_args

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from sbg_env._common.wording import unknown
from sbg_env._scenario.schema import Spec
from sbg_env._scenario.source import Place

_CAUSES = {
    "missing": "this key is needed",
    "greater_than_equal": "must be at least {ge:g}, not {input}",
    "less_than_equal": "must be at most {le:g}, not {input}",
    "too_long": "there may be {max_length:,} at most",
    "list_type": "must be a list",
    "string_type": "must be text",
    "dict_type": "must be a mapping of keys to values",
    "model_type": "must be a mapping of keys to values",
    "value_error": "{error}",
}


def cause_of(error: ErrorDetails, root: type[BaseModel] = Spec) -> str:
    if error["type"] == "extra_forbidden":
        return unknown("key", error["loc"][-1], keys_at(error["loc"][:-1], root))
    if error["type"].endswith("_type") and re.match(r"\w+:\S", str(error["input"])):
        return f"put a space after the colon of {_brief(error['input'])!r}"
    if error["type"] in _CAUSES:
        return _CAUSES[error["type"]].format(input=_brief(error["input"]), **error.get("ctx", {}))
    return error["msg"][:1].lower() + error["msg"][1:]


def keys_at(place: Place, model: type[BaseModel] = Spec) -> list[str]:
    """The keys that the mapping at a place may have."""
    steps = iter(place)
    for step in steps:
        if isinstance(step, str):
            model = _model_in(model.model_fields[step].annotation) or model
            if step == "profiles":
                next(steps, None)
    return list(model.model_fields)


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)


def _brief(value: Any) -> str:
    return "" if isinstance(value, list | dict) else str(value)[:40]
