"""The reasons that only the editions have: spears, banners, bows, Stand Fast and calls."""

from collections.abc import Iterator, Sequence

from sbg_agents._advice.moves import fight_of, fights_in
from sbg_agents._advice.words import listed
from sbg_env import Game
from sbg_env.toolkit.analysis import PlayedOrder, model_of, steadier_of, target_of
from sbg_env.toolkit.running import percent

NOTICEABLE = 0.02  # A duel with a banner or Might in it is only known to within 0.01.


def helping(end: Game, without: Game | None, name: str) -> Iterator[str]:
    """What its spear or its banner adds to others' duels."""
    for fight in fights_in(end):
        old = fight_of(without, fight.friends[0]) if without else None
        rises = old is not None and fight.chance > old.chance + NOTICEABLE
        since = f", up from {percent(old.chance)}" if old and rises else ""
        odds = f"{percent(fight.chance)} to win the duel{since}"
        if name in fight.supporters:
            yield f"supports {_fighters(fight.friends)} against {listed(fight.enemies)}: {odds}"
        elif rises and model_of(end, name).banner and name not in fight.friends:
            yield f"brings the banner to {listed(fight.friends)}: {odds}"


def _fighters(friends: Sequence[str]) -> str:
    """A spear supports one model (M1)."""
    return "the fight" if friends[1:] else friends[0]


def shooting(end: Game, name: str) -> Iterator[str]:
    if target := target_of(end, name):
        aim = "keeps to half a Move" if model_of(end, name).spent else "keeps its full aim"
        yield f"{aim}, and has a shot at {target} as things stand"


def leading(plays: Sequence[PlayedOrder], name: str) -> Iterator[str]:
    """O4 and N7."""
    start, after = plays[0].before, plays[-1].after
    waiting = [m.name for m in after.models if m.side == start.to_move and m.move_left]
    stands_fast = model_of(after, name).stands_fast
    if steadied := [
        other for other in waiting if stands_fast and steadier_of(after, other) == name
    ]:
        yield f"spares {some_of(steadied)} a Courage test, by Stand Fast"
    for event in (event for played in plays for event in played.events):
        if event.kind == "call" and event.amount:
            yield f"calls {event.amount:g} to follow"


def some_of(names: Sequence[str], most: int = 4) -> str:
    others = len(names) - most + 1
    return listed(names if len(names) <= most else [*names[: most - 1], f"{others} others"])
