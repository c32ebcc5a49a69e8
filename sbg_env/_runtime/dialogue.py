"""A game's descriptions going out to a player of text, and its replies coming back."""

from typing import Any, NamedTuple

from sbg_env._encoding.v1.actions import ACTIONS, END
from sbg_env._encoding.v1.offers import REFUSED, WRITTEN
from sbg_env._engine.data.state import NOBODY, Status
from sbg_env._text.description import describe
from sbg_env._text.replies import find_order
from sbg_env.game import Game
from sbg_env.orders import IllegalOrder, Order

Refusals = dict[int, str]  # Why a side's last replies were illegal, by the place in its team.


class Reading(NamedTuple):
    """What a reply comes to."""

    action: int
    order: Order | None = None  # If the action is `WRITTEN`.
    refusal: str | None = None


def models_shown(game: Game, model: int, team: int) -> list[int]:
    """A model alone or, for each place in its team, the model there or `NOBODY`."""
    if not team:
        return [model]
    models = game._models[game._models["side"] == game._models["side"][model]]
    shown = [int(m["index"]) if m["status"] <= Status.RESERVE else NOBODY for m in models]
    return shown + [NOBODY] * (team - len(shown))


def texts_for(game: Game, model: int, masks: Any, refusals: Refusals) -> Any:
    """The observation that goes with a model's mask, or with its team's."""
    team, texts = len(masks) if masks.ndim > 1 else 0, []
    for place, index in enumerate(models_shown(game, model, team)):
        may_wait = bool((masks[place] if team else masks)[END + 1])
        text = (
            "" if index == NOBODY else describe(game, game.scenario._forces.names[index], may_wait)
        )
        if text and (why := refusals.get(place)):
            text = f"Your last reply was illegal: {why}{'' if why[-1] == '?' else '.'}\n\n{text}"
        texts.append(text)
    return texts if team else texts[0]


def read_reply(game: Game, model: int, reply: str, mask: Any, any_model: bool) -> Reading:
    """`any_model` lets it order another model of the side than the one that was asked about."""
    name = game.scenario._forces.names[model]
    try:
        found = find_order(reply, game, name)
        if isinstance(found, int):
            if not 0 <= found < ACTIONS:
                raise IllegalOrder(f"there is no action {found}")
            if not mask[found]:
                raise IllegalOrder(f"{name} has no action {found}")
            return Reading(found)
        if found.model not in (name, None) and not any_model:
            raise IllegalOrder(f"the order must be for {name}, not {found.model}")
        game._check(found)
    except IllegalOrder as refusal:
        return Reading(REFUSED, refusal=str(refusal))
    return Reading(WRITTEN, found)


def read_replies(game: Game, model: int, replies: Any, masks: Any, free: bool) -> list[Reading]:
    """One for a model's reply, or one for each place in its team. Only those asked are read."""
    if game.over:
        return [Reading(END)] * (len(masks) if masks.ndim > 1 else 1)
    if masks.ndim == 1:
        return [read_reply(game, model, str(replies), masks, free)]
    readings = []
    for index, reply, mask in zip(
        models_shown(game, model, len(masks)), replies, masks, strict=True
    ):
        reading = (
            read_reply(game, index, str(reply), mask, False) if mask.sum() > 1 else Reading(END)
        )
        passes = reading.order == Order(None, "pass")
        readings.append(Reading(END) if passes else reading)  # It speaks for itself alone.
    return readings
