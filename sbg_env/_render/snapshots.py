"""What changes during a game, taken from a `Game` or followed through its events."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import compress
from types import SimpleNamespace
from typing import Any, NamedTuple, Self, cast

from sbg_env._engine.data.state import NOBODY, Status
from sbg_env._engine.rules.goals import holder
from sbg_env._engine.rules.wounds import lands_prone
from sbg_env._engine.space.geometry import EPSILON
from sbg_env._game.events import Event
from sbg_env._render.setting import Marker, Setting
from sbg_env._render.shapes import Point
from sbg_env._scenario.values import SIDES
from sbg_env.game import Game


class Figure(NamedTuple):
    """A model, as far as it can be seen."""

    x: float
    y: float
    z: float
    wounds: int
    prone: bool
    on_face: bool
    status: str
    might: int = 0
    will: int = 0
    fate: int = 0

    @property
    def at(self) -> Point:
        return self.x, self.y


@dataclass(frozen=True)
class Snapshot:
    """A game's state, as it is drawn."""

    turn: int
    to_move: str | None  # `None` between turns, and after the last.
    score: Mapping[str, float]
    figures: Mapping[str, Figure]
    charges: frozenset[tuple[str, str]]  # Each engagement, as its charger and its target.
    over: bool
    winner: str | None
    trail: tuple[Event, ...] = ()  # Recent events, whose traces are still on the table.
    defenders: frozenset[str] = frozenset()  # L9: the engaged models that keep their zones.
    broken: frozenset[str] = frozenset()
    phase: str = "move"

    @classmethod
    def of(cls, game: Game, trail: Iterable[Event] = ()) -> Self:
        figures = {
            m.name: Figure(
                m.x, m.y, m.z, m.wounds, m.prone, m.on_face, m.status, m.might, m.will, m.fate
            )
            for m in game.models
        }
        names = list(figures)
        charges = frozenset(
            (name, names[target])
            for field in ("target", "second_target")
            for name, target in zip(names, game._models[field].tolist(), strict=True)
            if target != NOBODY
        )
        standing = game.turn, game.to_move, game.score
        defenders = frozenset(compress(names, game._models["keeps_zone"]))
        broken = frozenset(side for side in SIDES if game.broken[side])
        ending, phase = (game.over, game.winner), game.phase or "move"
        return cls(*standing, figures, charges, *ending, tuple(trail), defenders, broken, phase)

    @property
    def on_table(self) -> dict[str, Figure]:
        return {name: figure for name, figure in self.figures.items() if figure.status == "table"}

    @property
    def engaged(self) -> set[str]:
        return {name for pair in self.charges for name in pair}

    def models(self, setting: Setting) -> Any:
        """Those on the table, with as much of the engine's `Model` as its rules for them read."""
        engaged, models = self.engaged, []
        for name, figure in self.on_table.items():
            role, state = setting.cast[name], {"status": Status.TABLE, "engaged": name in engaged}
            state["keeps_zone"] = name in self.defenders
            size = {"radius": role.radius, "height": role.profile.height}
            fields = figure._asdict() | state | size
            models.append(SimpleNamespace(side=SIDES.index(role.side), **fields))
        return models

    def holders(self, setting: Setting) -> list[tuple[Marker, str | None]]:
        """Each marker, and the side that would score it now."""
        board: Any = SimpleNamespace(marker_radius=setting.marker_radius)
        models = self.models(setting)
        sides = ((marker, holder(board, models, cast(Any, marker))) for marker in setting.markers)
        return [(marker, None if side == NOBODY else SIDES[side]) for marker, side in sides]

    def after(self, event: Event, setting: Setting) -> Self:
        """Follow what the event says happened, without asking the rules whether it could."""
        now = replace(self, trail=(*self.trail, event))
        if event.model and event.path:
            x, y, z = event.path[-1]
            may_hang = event.kind in ("climb", "charge")
            on_face = may_hang and abs(z - setting.level_at((x, y))) > EPSILON
            now = now.changing(event.model, x=x, y=y, z=z, on_face=on_face)
        match event:
            case Event(kind="turn" | "priority"):
                nobody: frozenset[Any] = frozenset()
                return replace(
                    now, turn=int(event.amount), charges=nobody, defenders=nobody, trail=()
                )
            case Event(kind="broken", side=str(side)):
                return replace(now, broken=now.broken | {side})
            case Event(kind="might" | "will" | "fate" as store, model=str(model)):
                figure, saved = now.figures[model], store == "fate" and event.result == "passed"
                left = getattr(figure, store) - (1 if store == "fate" else int(event.amount))
                return now.changing(model, **{store: left, "wounds": figure.wounds + saved})
            case Event(kind="score", side=str(side)):
                return now._scoring(side, event.amount)
            case Event(kind="game_over"):
                return replace(now, over=True, winner=event.side, charges=frozenset())
            case Event(kind="enter", model=str(model)):
                return now.changing(model, status="table")
            case Event(kind="escape", model=str(model)):
                role = setting.cast[model]
                return now.changing(model, status="escaped")._scoring(role.side, role.worth)
            case Event(kind="charge", model=str(model), other=str(target)):
                now = now.changing(target, z=event.amount, on_face=False)
                holds = target in self.defenders or target not in self.engaged
                holds &= event.result == "barrier" and setting.spec.rules == "2018"
                defenders = now.defenders | {target} if holds else now.defenders - {target}
                return replace(now, charges=now.charges | {(model, target)}, defenders=defenders)
            case Event(kind="duel"):
                return replace(now, charges=frozenset())
            case Event(kind="stand" | "lie" | "knocked_down", model=str(model)):
                return now.changing(model, prone=event.kind != "stand")
            case Event(kind="fall", model=str(model)):
                return now.changing(
                    model, prone=lands_prone(cast(Any, setting.cast[model].profile))
                )
            case (
                Event(kind="hit", result="wounded", model=str(victim))
                | Event(kind="strike", result="wounded", other=str(victim))
            ):
                return now.changing(victim, wounds=now.figures[victim].wounds - 1)
            case Event(kind="slain" | "flee", model=str(model)):
                return now.changing(model, status="slain", wounds=0, on_face=False)
        return now

    def uncluttered(self, latest: Iterable[Event]) -> Self:
        """The turn's paths, but the dice of only the latest events."""
        latest = set(latest)
        trail = (
            event if event in latest else replace(event, dice=())
            for event in self.trail
            if event in latest or event.kind not in ("courage", "terror")
        )
        return replace(self, trail=tuple(trail))

    def changing(self, name: str, **changes: Any) -> Self:
        return replace(self, figures={**self.figures, name: self.figures[name]._replace(**changes)})

    def _scoring(self, side: str, points: float) -> Self:
        return replace(self, score={**self.score, side: self.score[side] + points})
