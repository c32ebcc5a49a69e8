"""The engine's verdicts, in a player's words."""

from collections.abc import Sequence
from typing import Any

from sbg_env._engine.data.plan import Blocker, Verdict
from sbg_env._engine.data.state import NOBODY
from sbg_env._engine.rules.flying import flight_range
from sbg_env.orders import Order

_REASONS = {
    Verdict.GAME_OVER: "the game is over",
    Verdict.NOT_ITS_TURN: "it is the other side's move",
    Verdict.OFF_TABLE: "it is no longer on the table",
    Verdict.NOT_READY: "it has not arrived yet",
    Verdict.IN_RESERVE: "it must enter the table first",
    Verdict.NOT_IN_RESERVE: "it is already on the table",
    Verdict.ENGAGED: "it is engaged",
    Verdict.MOVE_OVER: "its move is over",
    Verdict.ON_FACE: "it is on a face, and may only climb or end its move",
    Verdict.PRONE: "it is prone",
    Verdict.NOT_PRONE: "it is already standing",
    Verdict.MUST_SWIM: "it is in deep water, and must swim first",
    Verdict.CAVALRY: "it is cavalry",
    Verdict.BOTH_POSTURES: "it may not both stand up and lie down in one turn",
    Verdict.CRAWLED: "it has crawled its inch",
    Verdict.NOWHERE: "that would take it nowhere",
    Verdict.BLOCKED: "{blocker} is in the way",
    Verdict.TOO_FAR: 'it needs {needed:.2f}" of Move and has {left:.2f}"',
    Verdict.NOTHING_THERE: 'there is {wanted} that way within its {left:.2f}" of Move',
    Verdict.GLANCING: "it would only brush past, not go over",
    Verdict.NO_ROOM: "its base would not fit at the end, because of {blocker}",
    Verdict.UNEVEN: "the ground on the way across is too high or too low",
    Verdict.NO_FAR_SIDE: "there is no far side at its level within reach",
    Verdict.TOO_WIDE: 'the gap is {needed:.2f}" wide, over twice its height of {height:g}"',
    Verdict.THROUGH_ZONE: "it would pass through {blocker} and out again",
    Verdict.DEFENDED: "{culprit} defends the barrier, and must be charged",
    Verdict.SHEER: "the face has no handholds, and no ladder there",
    Verdict.TOO_THIN: "there is nowhere wide enough to stand on the other side",
    Verdict.NOT_AN_ENEMY: "{culprit} is not an enemy on the table",
    Verdict.JUST_ARRIVED: "it may not charge in the turn when it arrives",
    Verdict.UNSEEN: "it could not see {culprit} from where it began its move",
    Verdict.OUT_OF_REACH: "{culprit} is too far up the face",
    Verdict.ACROSS_FACE: "a face lies between it and {culprit}",
    Verdict.TOO_FAR_APART: "it cannot touch both at once",
    Verdict.NOT_IN_RULES: "the classic rules have no such order; the scenario needs 'rules'",
    Verdict.CHOOSING: "priority must be settled first, by pass or yield",
    Verdict.NOT_CHOOSING: "there is no priority to give away now",
    Verdict.DECLARING: "heroes are still declaring; pass to declare nothing",
    Verdict.NOT_DECLARING: "heroic actions are declared before anyone moves",
    Verdict.NO_MIGHT: "it has no Might",
    Verdict.DECLARED: "it has already declared a heroic action this turn",
    Verdict.CANNOT_MARCH: "its profile lacks the special rule heroic_march",
    Verdict.NOT_CALLED: "only {culprit} and its followers may move now",
    Verdict.STRAYS: 'it follows {culprit}, and must end within 6" of that hero',
    Verdict.MARCHING: "it is on a Heroic March, and may not charge this turn",
    Verdict.NO_CALL: "that is only for the first order of a hero who is to call followers",
    Verdict.STRIVING: "it is already striving",
    Verdict.CANNOT_FLY: "it cannot fly",
    Verdict.WALKED: "it has already walked this turn",
    Verdict.GROUNDED: "it cannot take off from a wood or from deep water",
    Verdict.OUT_OF_RANGE: 'that is a flight of {needed:.2f}", and it has {flight:.2f}"',
    Verdict.IN_WOOD: "it cannot land in a wood",
    Verdict.IN_WATER: "it is in water",
}
_BLOCKERS = {
    Blocker.NOTHING: "something",
    Blocker.EDGE: "the edge of the board",
    Blocker.FRIEND: "{culprit}",
    Blocker.ENEMY: "{culprit}",
    Blocker.ZONE: "the control zone of {culprit}",
    Blocker.OWN_ZONE: "the control zone of {culprit}, which it may not go deeper into,",
    Blocker.IMPASSABLE: "impassable terrain",
    Blocker.DEEP_WATER: "deep water",
    Blocker.STEP: 'a {rise:g}" step',
    Blocker.DROP: 'a {rise:g}" drop',
    Blocker.WALL: 'a {rise:g}" face',
    Blocker.BRINK: 'a {rise:g}" drop',
    Blocker.CLIFF: 'a {rise:g}" face',
}
_WANTED = {
    "jump": "no wall or prone model",
    "leap": "no gap",
    "climb": "no tall face or ladder",
    "swim": "no deep water",
}
_DOINGS = {
    "heroic_move": "declare a Heroic Move",
    "heroic_march": "declare a Heroic March",
    "alone": "go alone",
}
_ADVICE = {
    Blocker.WALL: '; {name} is {height:g}" tall, so it must be jumped',
    Blocker.CLIFF: '; {name} is {height:g}" tall, so it must be climbed',
    Blocker.BRINK: '; {name} is {height:g}" tall, so it must be climbed or leapt',
}


def why_not(verdict: str) -> str:
    """For a verdict, by its name, that is about the model and not about the order."""
    return _REASONS[Verdict[verdict.upper()]].format(culprit="a hero")


def explain(verdict: Verdict, order: Order, plan: Any, model: Any, names: Sequence[str]) -> str:
    if order.model is None:
        return f"cannot {order.verb}: {_REASONS[verdict]}"
    hindrance, reason = plan.hindrance, _REASONS[verdict]
    if verdict == Verdict.BLOCKED:
        reason += _ADVICE.get(Blocker(hindrance.blocker), "")
    if verdict == Verdict.TOO_FAR and plan.needed <= model.move_left + 1e-6:
        reason = "it would have no Move left when it got there"
    reason = reason.format(
        name=order.model,
        blocker=blocker_in_words(hindrance, names, decimals=3),
        culprit=_culprit(hindrance, names),
        height=round(float(model.height), 3),
        needed=plan.needed,
        left=model.move_left,
        flight=flight_range(model),
        wanted=_WANTED.get(order.verb),
    )
    doing = " ".join([_DOINGS.get(order.verb, order.verb), " and ".join(order.targets)]).strip()
    return f"{order.model} cannot {doing}{' there' if order.point else ''}: {reason}"


def blocker_in_words(hindrance: Any, names: Sequence[str], decimals: int) -> str:
    words, rise = _BLOCKERS[Blocker(hindrance.blocker)], round(float(hindrance.height), decimals)
    return words.format(culprit=_culprit(hindrance, names), rise=rise)


def _culprit(hindrance: Any, names: Sequence[str]) -> str:
    return names[hindrance.model] if NOBODY < hindrance.model < len(names) else ""
