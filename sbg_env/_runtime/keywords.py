"""The keywords that the envs and `evaluate` share."""

from typing import Any, Literal

from sbg_env._common.checks import check_choice
from sbg_env._encoding.spaces import ActionKind
from sbg_env._scenario.scenario import Task

RewardChoice = Literal["score", "win"]
OrderChoice = Literal["fixed", "free"]
IllegalChoice = Literal["end", "raise"]
ControlChoice = Literal["one", "all"]
SideChoice = Literal["random", "good", "evil"]


def is_free(order: Any) -> bool:
    return check_choice("order", order, OrderChoice) == "free"


def raises(illegal: Any) -> bool:
    return check_choice("way to treat illegal actions", illegal, IllegalChoice) == "raise"


def controls_all(control: Any, version: int) -> bool:
    if (together := check_choice("control", control, ControlChoice) == "all") and version == 0:
        raise ValueError(needs_version_1("control='all'"))
    return together


def action_kind(actions: Any, version: int) -> str:
    if actions == "text" and version == 0:
        raise ValueError(needs_version_1("actions='text'"))
    return check_choice("kind of actions", actions, ActionKind)


def needs_version_1(what: str) -> str:
    return f"{what} needs a -v1 task, such as skirmish-v1, or else version=1"


def sides_for(side: Any, task: Task) -> list[str]:
    """Those that the `side` keyword leaves to a player."""
    if check_choice("side", side, SideChoice) == "random":
        return task.sides
    if side not in task.sides:
        raise ValueError(f"{side} has no models in {task.spec.name!r}")
    return [side]


def listed(keyword: str, value: Any, version: int) -> list[Any]:
    """A keyword that may be one thing or, from version 1 on, a list."""
    if not isinstance(value, list | tuple):
        return [value]
    if version == 0:
        raise TypeError(f"only a -v1 env takes a list as its {keyword}")
    if not value:
        raise ValueError(f"the list of {keyword}s is empty")
    return list(value)
