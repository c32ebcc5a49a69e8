"""What happened in a game, read from the engine's log."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

from sbg_env._engine.data.log import EventKind, Result
from sbg_env._engine.data.plan import Verb
from sbg_env._engine.data.state import NOBODY
from sbg_env._scenario.values import SIDES

VERBS = [verb.name.lower() for verb in Verb]
TESTS = ("jump", "leap", "climb", "swim")  # The kinds that may roll for one.

_KINDS = [kind.name.lower() for kind in EventKind]
_RESULTS = [None, *(result.name.lower() for result in list(Result)[1:])]

# By kind and result; failing that, by kind alone.
_SENTENCES = {
    "turn": "Turn {amount:g}: {Side} has priority{rolled}",
    "ready passed": "{model} is ready to come on{rolled}",
    "ready failed": "{model} is delayed{rolled}",
    "move": "{model} moves to {end}",
    "jump": "{model} jumps to {end}{rolled}",
    "jump failed": "{model} fails a jump at {end}{rolled}",
    "leap": "{model} leaps to {end}{rolled}",
    "leap failed": "{model} fails a leap at {end}{rolled}",
    "climb": '{model} climbs to {level:.2f}" at {end}{rolled}',
    "climb failed": "{model} slips while climbing at {end}{rolled}",
    "swim": "{model} swims to {end}{rolled}",
    "swim failed": "{model} sinks at {end}{rolled}",
    "enter": "{model} comes on at {end}",
    "charge": "{model} charges {other}",
    "charge barrier": "{model} charges {other} across a barrier",
    "stand": "{model} stands up",
    "lie": "{model} lies down",
    "end": "{model} ends its move",
    "pass": "{Side} passes",
    "fall": '{model} falls {amount:.2f}"',
    "hit wounded": "The fall wounds {model}{rolled}",
    "hit failed": "The fall does not wound {model}{rolled}",
    "escape": "{model} leaves the table",
    "duel": "{Side} wins the fight of {model} and {other}{rolled}",
    "back_away": "{model} backs away to {end}",
    "trapped": "{model} is trapped",
    "knocked_down": "{model} is knocked down by {other}",
    "strike wounded": "{model} wounds {other}{rolled}",
    "strike failed": "{model} fails to wound {other}{rolled}",
    "strike deflected": "{model} strikes the barrier instead of {other}{rolled}",
    "slain": "{model} is slain",
    "score": "{Side} scores {amount:g}",
    "game_over": "The game is over: {verdict}",
    "priority": "Turn {amount:g}: {Side} wins the roll for priority{rolled}",
    "yield": "{Side} gives priority away",
    "heroic_move": "{model} declares a Heroic Move",
    "heroic_march": "{model} declares a Heroic March",
    "roll_off": "{Side}'s Heroic Move goes first{rolled}",
    "call": "{model} calls, and {followers}",
    "alone": "{model} goes alone",
    "strive": "{model} will spend Might for a 6",
    "fly": "{model} flies to {end}",
    "broken": "{Side} is Broken",
    "courage passed": "{model} passes its Courage test{rolled}",
    "courage failed": "{model} fails its Courage test{rolled}",
    "stand_fast": "{model} is steadied by {other}",
    "flee": "{model} flees",
    "terror passed": "{model} braves the Terror of {other}{rolled}",
    "terror failed": "{model} dares not charge {other}{rolled}",
    "thrown passed": "{model} stays in the saddle{rolled}",
    "thrown failed": "{model} is thrown{rolled}",
    "fate passed": "Fate saves {model} from the wound{rolled}",
    "fate failed": "Fate fails {model}{rolled}",
    "shot passed": "{model} shoots at {other}, and is on target{rolled}",
    "shot failed": "{model} shoots at {other}, and misses{rolled}",
    "in_the_way passed": "The shot passes {thing}{rolled}",
    "in_the_way failed": "The shot hits {thing} instead{rolled}",
    "support": "{model} supports {other}",
    "make_way": "{model} makes way for {other}, to {end}",
    "storm": "{model} takes the place of {other}, at {end}",
    "banner": "The banner of {model} gave {Side} a re-roll",
    "will": "{model} spent {amount:g} Will on that",
    "might": "{model} spent {amount:g} Might on that",
}


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened; `str` tells it as a sentence. docs/api.md lists the kinds."""

    kind: str
    model: str | None = None
    other: str | None = None
    dice: tuple[int, ...] = ()
    path: tuple[tuple[float, float, float], ...] = ()
    side: str | None = None
    result: str | None = None
    amount: float = 0.0

    def __str__(self) -> str:
        sentence = _SENTENCES.get(f"{self.kind} {self.result}") or _SENTENCES.get(self.kind)
        if sentence is None:  # From a later release.
            return " ".join(filter(None, (self.model, self.kind, self.other))) + "."
        if self.kind == "swim" and self.result != "failed" and len(self.path) == 1:
            sentence = "{model} stays afloat{rolled}"
        x, y, z = self.path[-1] if self.path else (0.0, 0.0, 0.0)
        side = (self.side or "").title()
        return (
            sentence.format(
                model=self.model,
                other=self.other,
                amount=self.amount,
                Side=side,
                end=f"({x:.2f}, {y:.2f})",
                level=z,
                thing=self.other or "cover",
                followers={0: "nobody follows", 1: "1 follows"}.get(int(self.amount))
                or f"{self.amount:g} follow",
                rolled=f" (rolled {', '.join(map(str, self.dice))})" if self.dice else "",
                verdict=f"{side} wins" if side else "it is a draw",
            )
            + "."
        )

    def _to_data(self) -> dict[str, Any]:
        data = {field.name: getattr(self, field.name) for field in fields(self)}
        data |= {"dice": list(self.dice), "path": [list(point) for point in self.path]}
        return {key: value for key, value in data.items() if value}

    @classmethod
    def _from_data(cls, data: Mapping[str, Any]) -> Self:
        known: dict[str, Any] = {
            field.name: data[field.name] for field in fields(cls) if field.name in data
        }
        path = tuple((float(x), float(y), float(z)) for x, y, z in data.get("path", ()))
        dice, amount = tuple(data.get("dice", ())), float(data.get("amount", 0.0))
        known.update(dice=dice, path=path, amount=amount)
        return cls(**known)


def read_log(log: Any, names: Sequence[str]) -> list[Event]:
    events: list[Event] = []
    dice: list[int] = []
    path: list[tuple[float, float, float]] = []
    later: list[Event] = []  # What changed the roll that is yet to be told.
    entries = log["entries"][: log["count"]].tolist()
    for kind, result, model, other, side, amount, x, y, z in entries:
        if kind == EventKind.DIE:
            dice.append(int(amount))
        elif kind == EventKind.WAYPOINT:
            path += [(x, y, z)] * ((x, y, z) not in path[-1:])
        elif kind >= EventKind.BANNER:
            later.append(Event(_KINDS[kind], names[model], side=SIDES[side], amount=amount))
        else:
            who, whom = (None if index == NOBODY else names[index] for index in (model, other))
            word, rolled = None if side == NOBODY else SIDES[side], tuple(dice)
            told = Event(
                _KINDS[kind], who, whom, rolled, tuple(path), word, _RESULTS[result], amount
            )
            events += told, *later
            dice, path, later = [], [], []
    return events
