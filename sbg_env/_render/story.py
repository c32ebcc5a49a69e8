"""A record as a sequence of snapshots. It follows the stored events, whatever the rules now say.

The engine is asked only who fought whom, and only while it still agrees with the record.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from sbg_env._analysis.orders import rehearse
from sbg_env._game.events import Event
from sbg_env._game.records import Step, read_record
from sbg_env._render import words
from sbg_env._render.fighting import LineUp
from sbg_env._render.setting import Setting, setting_of
from sbg_env._render.snapshots import Snapshot
from sbg_env._scenario.values import SIDES
from sbg_env.game import Game
from sbg_env.orders import IllegalOrder, Order

BeatKind = Literal["turn", "order", "shot", "fight", "reckoning"]

_BEGINNINGS: dict[str, BeatKind] = {
    "priority": "turn",
    "turn": "turn",
    "shot": "shot",
    "support": "fight",
    "duel": "fight",
    "score": "reckoning",
    "game_over": "reckoning",
}
_OFF_THE_BOARD = 100.0  # No event strays this many inches.


class Beat(NamedTuple):
    """The start of a turn, one order, one shot, one fight, or the scoring at a turn's end."""

    kind: BeatKind
    order: Order | None
    events: tuple[Event, ...]
    snapshot: Snapshot  # After the events.
    lines: tuple[str, ...]  # The events, in words.


class Story(NamedTuple):
    """A recorded game, as its setting and a snapshot after each beat."""

    setting: Setting
    beats: list[Beat]

    @property
    def end(self) -> Snapshot:
        return self.beats[-1].snapshot

    def told(self) -> str:
        """The whole game, a sentence to a line."""
        heading = "priority" if self.setting.spec.rules == "2024" else "turn"
        lines = (
            f"\n{line}" if (n, beat.events[0].kind) == (0, heading) else f"  {line}"
            for beat in self.beats
            for n, line in enumerate(beat.lines)
        )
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

    start = Game(scenario, seed=0)  # It already follows the opening.
    game: Game | None = start
    snapshot = replace(Snapshot.of(start), phase="move")  # Events do not tell it.
    beats = [Beat("turn", None, opening, snapshot, tuple(map(str, opening)))]
    for step in steps:
        if step.events and beats[-1].kind != "reckoning":
            beats[-1] = beats[-1]._replace(snapshot=replace(snapshot, to_move=step.events[0].side))
        after = game and _as_recorded(game, step)
        beats += beats_of(setting, snapshot, step, after and game)
        game, snapshot = after, beats[-1].snapshot
    return Story(setting, beats)


def last_beats(before: Game, after: Game) -> list[Beat]:
    """Of the order that led from one to the other."""
    setting = setting_of(before.scenario)
    return list(beats_of(setting, Snapshot.of(before), after._steps()[-1], before))


def beats_of(setting: Setting, snapshot: Snapshot, step: Step, game: Game | None) -> Iterator[Beat]:
    """The snapshot and the game are from before the step."""
    line_up = None
    for kind, events in _parts(step):
        charges, lines = snapshot.charges, list(map(str, events))
        for event in events:
            snapshot = snapshot.after(event, setting)
        if kind in ("shot", "fight") and game:
            line_up = line_up or LineUp(rehearse(game, step.order, step.dice).after)
            lines = list(line_up.told(events))
            done = {n for e in events if e.kind == "duel" for n in line_up.fighters_in(e)}
            waiting = (pair for pair in charges if not done.issuperset(pair))
            snapshot = replace(snapshot, charges=frozenset(waiting))
        elif kind == "reckoning":
            snapshot = replace(snapshot, charges=frozenset())
            lines[-1:] = [words.ending(setting, snapshot)] if snapshot.over else lines[-1:]
        snapshot = replace(snapshot, to_move=events[0].side if kind == "turn" else None)
        yield Beat(kind, step.order if kind == "order" else None, events, snapshot, tuple(lines))


def _as_recorded(game: Game, step: Step) -> Game | None:
    game = game.copy()
    with suppress(IllegalOrder):
        return None if step.difference(game.play(step.order, step.dice)) else game
    return None


def _parts(step: Step) -> Iterator[tuple[BeatKind, tuple[Event, ...]]]:
    """Separate an order's own events from those that followed without a decision."""
    kind: BeatKind = "order"
    start = 0
    for index, event in enumerate(step.events):
        begins = _BEGINNINGS.get(event.kind)
        goes_on = begins == kind == "reckoning" or (
            index and step.events[index - 1].kind == "support"
        )
        if begins and not goes_on:
            if index > start:
                yield kind, step.events[start:index]
            kind, start = begins, index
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
