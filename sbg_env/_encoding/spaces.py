"""What the spaces of every version share."""

import string
from copy import deepcopy
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space

ActionKind = Literal["discrete", "continuous", "text"]


class AnyText(spaces.Text):
    """Names and replies may be in any script. Samples are ASCII."""

    def __init__(self, max_length: int) -> None:
        super().__init__(max_length, min_length=0, charset=string.printable)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= self.max_length


class Texts(spaces.Space[tuple[str, ...]]):
    """One for each place in a team. Gymnasium would batch a `Tuple` by place, and not by game."""

    def __init__(self, text: AnyText, places: int) -> None:
        super().__init__()
        self.text, self.places = deepcopy(text), places

    def sample(self, mask: Any = None, probability: Any = None) -> tuple[str, ...]:
        return tuple(self.text.sample(mask) for _ in range(self.places))

    def seed(self, seed: int | None = None) -> Any:
        return self.text.seed(super().seed(seed))

    def contains(self, x: Any) -> bool:
        whole = isinstance(x, tuple | list) and len(x) == self.places
        return whole and all(map(self.text.contains, x))

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Texts) and (self.text, self.places) == (other.text, other.places)

    def __repr__(self) -> str:
        return f"Texts({self.places})"


def for_places(space: spaces.Space[Any], places: int) -> spaces.Space[Any]:
    return Texts(space, places) if isinstance(space, AnyText) else batch_space(space, places)


def batched(space: spaces.Space[Any], size: int) -> spaces.Space[Any]:
    """As `batch_space`, but a `Box`'s rows share their bounds, which would outweigh the games."""
    if isinstance(space, spaces.Dict):
        return spaces.Dict({name: batched(part, size) for name, part in space.items()})
    if not isinstance(space, spaces.Box):
        return batch_space(space, size)
    box = spaces.Box(space.low[None], space.high[None], dtype=space.dtype.type)
    box._shape = (size, *space.shape)
    for bound in ("low", "high", "bounded_below", "bounded_above"):
        setattr(box, bound, np.broadcast_to(getattr(box, bound), box.shape))
    return box


def checked_actions(space: spaces.Space[Any], actions: Any, shape: tuple[int, ...]) -> Any:
    """Actions for a batch of this shape, as an array that is safe to hand to the loop."""
    if isinstance(space, AnyText):
        return _checked_replies(np.asarray(actions, object), shape, space.max_length)
    try:
        array = np.asarray(actions)
    except (TypeError, ValueError) as error:
        raise ValueError(f"the actions are not an array of numbers: {error}") from None
    kind = "discrete" if isinstance(space, spaces.Discrete) else "continuous"
    wanted = *shape, *(space.shape or ())
    if array.shape != wanted:
        raise ValueError(f"the shape of {kind} actions must be {wanted}, not {array.shape}")
    if isinstance(space, spaces.Discrete):
        if array.dtype.kind not in "iu":
            given = f"{array.dtype.name}: {_sample(array)}"
            raise ValueError(f"a discrete action is a whole number, not {given}")
        if array.min() < 0 or array.max() >= space.n:
            wrong = array[(array < 0) | (array >= space.n)]
            raise ValueError(f"a discrete action is from 0 to {space.n - 1}, not {_sample(wrong)}")
        return array.astype(np.int64)
    if array.dtype.kind not in "iuf":
        raise ValueError(f"a continuous action is made of numbers, not {array.dtype.name}")
    within = np.abs(array) <= 1 + 1e-6
    if not within.all():
        wrong = array[~within]
        raise ValueError(f"a continuous action lies in [-1, 1], not {_sample(wrong)}; clip it")
    return array.clip(-1, 1)


def _checked_replies(replies: Any, shape: tuple[int, ...], limit: int) -> Any:
    if replies.shape != shape:
        raise ValueError(f"the shape of text actions must be {shape}, not {replies.shape}")
    for reply in replies.flat:
        if isinstance(reply, bool) or not isinstance(reply, str | int | np.integer):
            raise ValueError(f"a text action is a string or an action's number, not {reply!r}")
        if len(str(reply)) > limit:
            raise ValueError(f"a reply has {limit:,} characters at most, not {len(str(reply)):,}")
    return replies


def _sample(array: Any) -> str:
    return repr(array.ravel()[:1].tolist()[0])
