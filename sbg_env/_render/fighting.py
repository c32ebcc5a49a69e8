"""Fights and shots told in full: who took part, whose dice were whose, and what was needed."""

from collections.abc import Iterator, Sequence
from itertools import islice

from sbg_env._analysis.fights import fighters
from sbg_env._analysis.positions import model_of
from sbg_env._engine.rules.strikes import BARRIER_ROLL
from sbg_env._engine.rules.wounds import IMPOSSIBLE, rolls_to_wound
from sbg_env._game.events import Event
from sbg_env._scenario.values import SIDES
from sbg_env.game import Game


class LineUp:
    """A position in which the turn's moves are done. Events do not say who fights whom."""

    def __init__(self, game: Game) -> None:
        self._game, self._fighters = game, fighters(game)

    def fighters_in(self, duel: Event) -> tuple[str, ...]:
        """L9: a barrier's attackers fight one at a time."""
        pair, fighter = (duel.model or "", duel.other or ""), self._fighters.get(duel.model or "")
        return fighter.fight if fighter and len(fighter.fight) == duel.amount else pair

    def told(self, events: Sequence[Event]) -> Iterator[str]:
        """One shot, or one fight."""
        behind = {e.model or "": e.other or "" for e in events if e.kind == "support"}
        is_shot = events[0].kind == "shot"
        for event in events:
            if event.kind == "duel":
                yield from self._duel(event, behind, [e for e in events if e.kind == "banner"])
            elif event.kind == "strike" and event.model and event.other:
                front = behind.get(event.model, event.model)
                fighter = self._fighters.get(behind.get(front, front))
                barrier = bool(fighter and fighter.across_barrier and not is_shot)
                yield f"{event} {self._needed(event.model, event.other, is_shot, barrier)}"
            elif event.kind == "shot" and event.model:
                shooter = model_of(self._game, event.model)
                less = ", less 1 for moving" if shooter.spent else ""
                yield f"{event} It shoots on {shooter.shoot}+{less}."
            elif event.kind not in ("support", "banner"):
                yield str(event)

    def _duel(self, duel: Event, behind: dict[str, str], banners: list[Event]) -> Iterator[str]:
        party = {name: model_of(self._game, name) for name in (*self.fighters_in(duel), *behind)}
        dice = iter(duel.dice)
        for side, word in enumerate(SIDES):
            own = {name: model for name, model in party.items() if model.side == side}
            rolls = []
            for name, model in own.items():
                count = self._fighters[name].dice if name in self._fighters else 1
                rolled = ", ".join(map(str, islice(dice, count))) or "no die"
                role = f", behind {behind[name]}," if name in behind else ""
                less = ", less 1 for the banner" if model.banner else ""
                rolls.append(f"{name}{role} rolls {rolled}{less}")
            fight = max((model.fight for model in own.values()), default=0)
            yield f"{word.title()}, at Fight {fight}: {'; '.join(rolls)}."
        for banner, die in zip(banners, dice, strict=False):
            side_word = SIDES[model_of(self._game, banner.model or "").side].title()
            yield f"{side_word}'s banner re-rolls its lowest die, for a {die}."
        yield from (f"It is level, and the roll-off is a {die}." for die in dice)
        yield f"{(duel.side or '').title()} wins the duel."

    def _needed(self, striker: str, victim: str, is_shot: bool, barrier: bool) -> str:
        own = model_of(self._game, striker)
        strength = own.bow_strength if is_shot else own.strength
        first, second = rolls_to_wound(int(strength), int(model_of(self._game, victim).defence))
        if first == IMPOSSIBLE:
            return "No roll could wound."
        rolls = [f"{BARRIER_ROLL}+ for the barrier"] * barrier
        rolls += ["6" if roll == 6 else f"{roll}+" for roll in (first, second) if roll]
        return f"It needed {', then '.join(rolls)}."
