"""A record as a sequence of snapshots. It follows the stored events, and never runs the rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from sbg_env._game.events import Event
from sbg_env._game.records import Step, read_record
from sbg_env._render import words
from sbg_env._render.setting import Setting, setting_of
from sbg_env._render.snapshots import Snapshot
from sbg_env._scenario.values import SIDES
from sbg_env.game import Game
from sbg_env.orders import Order

BeatKind = Literal["turn", "order", "reckoning"]

_RECKONING = ("shot", "support", "duel", "score", "game_over")  # What may begin a turn's end.
_OPENINGS = ("priority", "turn")
_OFF_THE_BOARD = 100.0  # No event strays this many inches.


class Beat(NamedTuple):
    """The start of a turn, one order, or the shots, fights and scoring at a turn's end."""

    kind: BeatKind
    order: Order | None
    events: tuple[Event, ...]
    snapshot: Snapshot  # After the events.


class Story(NamedTuple):
    """A recorded game, as its setting and a snapshot after each beat."""

    setting: Setting
    beats: list[Beat]

    @property
    def end(self) -> Snapshot:
        return self.beats[-1].snapshot

    def told(self) -> str:
        """The whole game, a sentence to a line."""
        events = (event for beat in self.beats for event in beat.events)
        heading = "priority" if self.setting.spec.rules == "2024" else "turn"
        lines = (f"\n{event}" if event.kind == heading else f"  {event}" for event in events)
        return "\n".join([self.setting.title, *lines]) + "\n"

    def standing(self) -> str:
        return f"{words.progress(self.setting, self.end)}. {words.score(self.end)}."


def read_story(record: Mapping[str, Any]) -> Story:
    """Raises `ValueError`, naming the place, if the record is damaged."""
    scenario, opening, steps = read_record(record)
    setting = setting_of(scenario)
    _check(opening, setting, "the record's opening")
    for number, step in enumerate(steps, 1):
        _check(step.events, setting, f"order {number} of the record")

    snapshot = replace(Snapshot.of(Game(scenario, seed=0)), phase="move")  # Events do not tell it.
    beats = [Beat("turn", None, opening, snapshot)]  # The position already follows the opening.
    for step in steps:
        if step.events and beats[-1].kind != "reckoning":
            beats[-1] = beats[-1]._replace(snapshot=replace(snapshot, to_move=step.events[0].side))
        for kind, events in _parts(step):
            for event in events:
                snapshot = snapshot.after(event, setting)
            snapshot = replace(snapshot, to_move=events[0].side if kind == "turn" else None)
            beats.append(Beat(kind, step.order if kind == "order" else None, events, snapshot))
    return Story(setting, beats)


def _parts(step: Step) -> Iterator[tuple[BeatKind, tuple[Event, ...]]]:
    """Separate an order's own events from those that followed without a decision."""
    kind: BeatKind = "order"
    start = 0
    for index, event in enumerate(step.events):
        if event.kind in _OPENINGS or (event.kind in _RECKONING and kind != "reckoning"):
            if index > start:
                yield kind, step.events[start:index]
            kind, start = "turn" if event.kind in _OPENINGS else "reckoning", index
    if step.events:
        yield kind, step.events[start:]


def _check(events: Sequence[Event], setting: Setting, where: str) -> None:
    for event in events:
        if fault := _fault(event, setting):
            raise ValueError(f"{where} is damaged: {fault}")


def _fault(event: Event, setting: Setting) -> str | None:
    for word in (event.kind, event.result or "none"):
        if not (isinstance(word, str) and word.isidentifier()):
            return f"{word!r} is not a kind or a result of an event"
    for name in (event.model, event.other):
        if name is not None and not (isinstance(name, str) and name in setting.cast):
            return f"there is no model called {name!r}"
    if event.side not in (*SIDES, None):
        return f"there is no side called {event.side!r}"
    if not all(type(die) is int and 1 <= die <= 6 for die in event.dice):
        return f"{list(event.dice)} are not dice"
    if not abs(event.amount) < 1e12:
        return f"{event.amount!r} is not an amount"
    limit = max(setting.width, setting.depth) + _OFF_THE_BOARD
    for x, y, z in event.path:
        if not (abs(x) < limit and abs(y) < limit and abs(z) < 1e6):
            return f"({x:g}, {y:g}, {z:g}) is not on the board"
    return None
