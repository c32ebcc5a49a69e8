"""What stays the same all through a game: the table, and who is on it."""

import re
from functools import lru_cache
from typing import NamedTuple, get_args

import shapely

from sbg_env._engine.entries import level_of
from sbg_env._render.shapes import Point, Region
from sbg_env._scenario.editions import bounty_of
from sbg_env._scenario.scenario import Scenario
from sbg_env._scenario.schema import ClassicSpecial, Piece, Profile
from sbg_env._scenario.shapes import outline
from sbg_env._scenario.values import SIDES


class Role(NamedTuple):
    """Who a model is, and how it is labelled."""

    name: str
    side: str
    profile_name: str
    profile: Profile
    worth: float
    wargear: tuple[str, ...]
    bounty: tuple[float, float]
    stem: str  # The name without its number.
    initial: str  # Stands for the stem, and for no other on this side.

    @property
    def label(self) -> str:
        """What is written on the base: R3 for ranger3."""
        return self.initial + self.name.removeprefix(self.stem)

    @property
    def badges(self) -> list[str]:
        """What it carries or can do, as far as its base shows that."""
        items = ["bow" if item.endswith("bow") else item for item in self.wargear]
        return [*dict.fromkeys(items), *(r for r in ("fly", "terror") if r in self.profile.special)]

    @property
    def radius(self) -> float:
        return self.profile.base / 2


class Footprint(NamedTuple):
    """A piece of terrain, and the ground that it covers."""

    piece: Piece
    region: Region  # As much of it as is on the board.


class Marker(NamedTuple):
    """An objective marker, at the level of the ground."""

    x: float
    y: float
    z: float


class Setting:
    """A scenario, ready to be drawn: its shapes, its models' roles, and its scale."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.spec = scenario, scenario._spec
        self.width, self.depth = scenario.board
        self.area = shapely.box(0, 0, self.width, self.depth)
        self.faces = scenario._layout.faces
        self.cast = _cast(scenario)
        manned = {role.side for role in self.cast.values()}
        self.sides: list[str] = [side for side in SIDES if side in manned]
        self.footprints = [
            Footprint(piece, region)
            for piece in self.spec.terrain
            if (region := shapely.Polygon(outline(piece)) & self.area).area > 0
        ]
        self.doorways = [p for p in self.spec.terrain if p.line and not self.spec.is_classic]
        goal = self.spec.goal
        markers = scenario._layout.board["markers"][0][: len(scenario.markers)]
        self.markers = [Marker(*marker) for marker in markers.tolist()]
        self.marker_radius = goal.radius if goal else 0.0
        exits = goal.exits if goal else None
        self.exits: dict[str, str] = exits.model_dump(exclude_none=True) if exits else {}

        # A larger table gets more pixels, though fewer to the inch.
        longest = max(scenario.board)
        self.scale = min(max(336 + 12 * longest, 624), 912) / max(longest, 14)
        self.px = 1 / self.scale

    @property
    def title(self) -> str:
        level = self.scenario.level
        return self.spec.name + ("" if level is None else f", level {level}")

    def level_at(self, point: Point) -> float:
        """The height of the ground."""
        return level_of(self.scenario._layout.patches, float(point[0]), float(point[1]))


@lru_cache(maxsize=64)
def setting_of(scenario: Scenario) -> Setting:
    return Setting(scenario)


def _as_classic(profile: Profile) -> Profile:
    """Without what would be shown, but does nothing."""
    special = [rule for rule in profile.special if rule in get_args(ClassicSpecial)]
    return profile.model_copy(update={"special": special, "wargear": [], "might": None})


def _cast(scenario: Scenario) -> dict[str, Role]:
    cast = {}
    initials: dict[str, dict[str, str]] = {side: {} for side in SIDES}
    for entry in scenario._forces.roster:
        name, number, profile, troops, _ = entry
        side, stem = SIDES[number], re.sub(r"(?<=\D)\d{1,3}$", "", name)
        given = initials[side]
        if stem not in given:
            first, *rest = re.findall(r"[^\W_]", stem) or ["?"]
            choices = [(first + second).capitalize() for second in ("", *rest)]
            given[stem] = next((c for c in choices if c not in given.values()), choices[0])
        extras = tuple(entry.wargear), bounty_of(troops)
        if scenario._spec.is_classic:
            profile, extras = _as_classic(profile), ((), (0.0, 0.0))
        cast[name] = Role(
            name, side, troops.profile, profile, troops.worth, *extras, stem, given[stem]
        )
    return cast
