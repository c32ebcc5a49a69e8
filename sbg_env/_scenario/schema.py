"""The scenario format. docs/scenarios.md describes it."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator

from sbg_env._common.wording import fold
from sbg_env._engine.data.board import MAX_MARKERS
from sbg_env._engine.rules.orders import MAX_ORDERS
from sbg_env._scenario.limits import MAX_BOARD, MAX_PER_SIDE, MAX_TEXT, MAX_TURNS
from sbg_env._scenario.limits import MAX_PIECES as MAX_PIECES
from sbg_env._scenario.source import BARE
from sbg_env._scenario.values import (
    Between,
    BoardEdge,
    Circle,
    Courage,
    Flag,
    Height,
    Length,
    Line,
    Name,
    Number,
    Point,
    Polygon,
    Rect,
    Side,
    Size,
    Some,
    Spots,
    Whole,
    numbers,
    one_of,
)

FORMAT = 1

Kind = Literal["difficult", "obstacle", "pit", "impassable", "water", "doorway"]
Rules = Literal["classic", "2018", "2024"]
ClassicSpecial = Literal["woodland_creature", "mountain_dweller", "cave_dweller"]
Special = Literal[ClassicSpecial, "monster", "terror", "fly", "monstrous_charge", "heroic_march"]
Item = Literal["spear", "pike", "banner", "bow", "elf_bow", "dwarf_bow", "orc_bow"]
PhaseName = Literal["priority", "declare", "heroic_moves", "move"]
HeroicName = Literal["heroic_move", "heroic_march"]
StatusName = Literal["table", "reserve", "slain", "escaped"]
GoalKind = Literal["hold", "escape"]
Scored = Literal["each_turn", "at_end"]
FeatureKind = Literal[
    "wood", "rocks", "crag", "wall", "thicket", "chasm", "river", "platform", "ruin", "clearing"
]

Word = Annotated[Name, AfterValidator(fold)]
Bounds = Annotated[tuple[Length, Length, Length, Length], numbers("x0", "y0", "x1", "y1")]
Turn = Annotated[Whole, Field(ge=1, le=MAX_TURNS)]
Statistic = Annotated[Whole, Field(ge=1, le=10)]
Points = Annotated[Number, Field(ge=0, le=1e6)]
Award = Annotated[tuple[Points, Points], numbers("lesser", "greater")]
Store = Annotated[Whole, Field(ge=0, le=20)]  # Of Might, Will or Fate.
BoardSide = Annotated[Length, Field(ge=1, le=MAX_BOARD)]
BoardSize = Annotated[tuple[BoardSide, BoardSide], numbers("width", "depth")]


def _one_bow(items: list[Item]) -> list[Item]:
    if len({item for item in items if item.endswith("bow")}) > 1:
        raise ValueError("a model may have one bow at most")
    return items


Wargear = Annotated[Some[Annotated[Item, one_of("wargear", Item)]], AfterValidator(_one_bow)]


class Conflict(ValueError):
    """A fault in how some keys of one mapping go together."""

    def __init__(self, cause: str, *keys: str) -> None:
        super().__init__(cause)
        self.keys = keys


class Part(BaseModel):
    """A mapping in a file. A blank value is absent, and a flag alone, as in `{deep}`, is true."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _blank_is_absent(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = cls.model_fields
        blank = {key for key in data if key in known and data[key] in (None, BARE)}
        flags = (key for key in blank if data[key] is BARE and known[key].annotation is bool)
        return {key: data[key] for key in data if key not in blank} | dict.fromkeys(flags, True)

    def _only(self, kind: str, allowed: dict[str, tuple[str, ...]]) -> None:
        """Refuse keys that belong to other kinds."""
        others = {key for keys in allowed.values() for key in keys} - set(allowed[kind])
        for key in sorted(others):
            if getattr(self, key) != type(self).model_fields[key].default:
                raise Conflict(f"{key!r} does not apply to the kind {kind!r}", key)


class Profile(Part):
    """A model's characteristics. Lengths are inches, and `base` is a diameter."""

    move: Annotated[Length, Field(ge=0, le=48)]
    height: Annotated[Length, Field(ge=0.1, le=24)]
    base: Annotated[Length, Field(ge=0.2)]
    fight: Annotated[Whole, Field(ge=0, le=10)]
    strength: Statistic
    defence: Statistic
    attacks: Annotated[Whole, Field(ge=0, le=10)]
    wounds: Annotated[Whole, Field(ge=1, le=20)]
    cavalry: Flag = False
    swim: Annotated[Whole, Field(ge=-6, le=6)] = 0
    special: Some[Annotated[Special, one_of("special rule", Special)]] = []
    wargear: Wargear = []
    shoot: Annotated[Whole, Field(ge=1, le=6)] = 4
    courage: Annotated[Courage, Field(ge=0, le=10)] = 3
    might: Store | None = None
    will: Store = 0
    fate: Store = 0

    @model_validator(mode="after")
    def _only_heroes_have_points(self) -> Self:
        if self.might is None and (self.will or self.fate):
            cause = "only a hero has Will or Fate; give it 'might' too, even if that is 0"
            raise Conflict(cause, "will", "fate", "might")
        return self

    @field_validator("base")
    @classmethod
    def _likely_base(cls, base: float) -> float:
        if base > 12:
            raise ValueError(f"a base may be 12 inches at most; for millimetres, write {base:g}mm")
        return base


class Shape(Part):
    """A rectangle, a circle or a polygon."""

    rect: Rect | None = None
    circle: Circle | None = None
    polygon: Polygon | None = None

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        return self._check_shape()

    def _check_shape(self) -> Self:
        if (self.rect, self.circle, self.polygon).count(None) != 2:
            cause = "needs exactly one of 'rect', 'circle' and 'polygon'"
            raise Conflict(cause, "rect", "circle", "polygon")
        return self


class Piece(Shape):
    """One piece of terrain."""

    kind: Annotated[Kind, one_of("kind", Kind)]
    name: Name | None = None
    type: Word | None = None
    height: Height | None = None
    depth: Height | None = None
    climbable: Flag = False
    ladders: Spots = []
    deep: Flag = False
    line: Line | None = None

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        if self.kind != "doorway":
            return self._check_shape()
        if self.line is None or self.rect or self.circle or self.polygon:
            cause = "a doorway has a 'line' from jamb to jamb, and no other shape"
            raise Conflict(cause, "rect", "circle", "polygon", "line")
        return self

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        self._only(self.kind, _PIECE_KEYS)
        for kind, key in (("obstacle", "height"), ("pit", "depth")):
            if self.kind == kind and getattr(self, key) is None:
                raise Conflict(f"the kind {kind!r} needs a {key!r}", key)
        return self

    @field_validator("type")
    @classmethod
    def _singular(cls, word: str | None) -> str | None:
        return {"woods": "wood", "rocks": "rock"}.get(word or "", word)


_PIECE_KEYS: dict[str, tuple[str, ...]] = {
    "difficult": ("type",),
    "obstacle": ("height", "climbable", "ladders"),
    "pit": ("depth", "climbable", "ladders"),
    "impassable": ("height",),
    "water": ("deep",),
    "doorway": ("line",),
}


class Arrival(Part):
    """Where and when a reinforcement comes on."""

    edge: BoardEdge
    turn: Annotated[Whole, Field(ge=1, le=10 * MAX_TURNS)] = 1
    roll: Annotated[Whole, Field(ge=1, le=6)] | None = None


class ClassicTurn(Part):
    """What a model has done so far in the turn, as far as the classic rules care."""

    orders: Annotated[Whole, Field(ge=0, le=MAX_ORDERS)] = 0
    began_at: Annotated[tuple[Length, Length, Length], numbers("x", "y", "z")] | None = None
    crawled: Annotated[Length, Field(ge=0, le=1.001)] = 0.0
    stood: Flag = False
    lay: Flag = False
    entered: Flag = False
    swam: Flag = False
    charged: Flag = False
    waited: Flag = False


class ThisTurn(ClassicTurn):
    """What a model has done so far in the turn."""

    spent: Annotated[Length, Field(ge=0)] | None = None
    crossed: Flag = False
    tested: Flag = False
    flew: Flag = False
    strives: Flag = False
    braved: Flag = False
    stands_fast: Flag = False
    declared: Annotated[HeroicName, one_of("heroic action", HeroicName)] | None = None
    declared_at: Annotated[Whole, Field(ge=0, le=2 * MAX_PER_SIDE)] = 0
    called: Flag = False
    marches: Flag = False


class Rank(Part):
    """A line of models, evenly spaced, from their `at`."""

    to: Point


class Troops(Part):
    """One model, or `count` alike."""

    profile: Word
    name: Name | None = None
    count: Annotated[Whole, Field(ge=0, le=MAX_PER_SIDE)] | None = None
    at: Point | None = None
    rank: Rank | None = None
    arrives: Arrival | None = None
    worth: Points = 1.0
    status: Annotated[StatusName, one_of("status", StatusName)] | None = None
    prone: Flag = False
    wounds: Annotated[Whole, Field(ge=0, le=20)] | None = None
    move_left: Annotated[Length, Field(ge=0)] | None = None
    engaged: Some[Name] = []
    z: Length | None = None
    grip: Point | None = None
    this_turn: ThisTurn = Field(default_factory=ThisTurn)
    wargear: Wargear | None = None
    might: Store | None = None
    will: Store | None = None
    fate: Store | None = None
    keep_might: Store = 0
    leader: Flag = False
    bounty: Award | None = None

    @model_validator(mode="after")
    def _one_whereabouts(self) -> Self:
        if self.at and (self.count or 1) > 1 and not self.rank:
            cause = "several models cannot share one 'at'; list them, or use 'rank' or 'deploy'"
            raise Conflict(cause, "at", "count", "rank")
        if self.rank and not (self.at and self.count is not None):
            cause = "a 'rank' needs a 'count', and 'at' for its first model"
            raise Conflict(cause, "rank", "at", "count")
        if self.arrives and (self.at or self.status not in (None, "reserve")):
            cause = "a model that 'arrives' is in reserve, and has no 'at'"
            raise Conflict(cause, "arrives", "at", "status")
        if self.status == "reserve" and not self.arrives:
            raise Conflict("a model in reserve needs 'arrives'", "status", "arrives")
        if not self.at and (self.engaged or self.z is not None):
            raise Conflict("'engaged' and 'z' need 'at'", "engaged", "z", "at")
        return self

    def nth(self, number: int) -> Self:
        """One of them, counted from 0, with its own place in the rank."""
        if not (self.rank and self.at):
            return self
        share = number / max((self.count or 1) - 1, 1)
        x, y = (
            first + share * (last - first)
            for first, last in zip(self.at, self.rank.to, strict=True)
        )
        return self.model_copy(update={"at": (x, y)})


class Army(Part):
    """One side's models, and where they deploy."""

    deploy: Shape | None = None
    models: Annotated[list[Troops], Field(max_length=MAX_PER_SIDE)] = []


class Sides(Part):
    """The two armies."""

    good: Army = Field(default_factory=Army)
    evil: Army = Field(default_factory=Army)


class Exits(Part):
    """The edge by which each side may leave."""

    good: BoardEdge | None = None
    evil: BoardEdge | None = None


class Score(Part):
    """The points so far."""

    good: Annotated[Number, Field(ge=0)] = 0.0  # With no limit, since play could pass any.
    evil: Annotated[Number, Field(ge=0)] = 0.0


class Broken(Part):
    """Which sides are Broken. One that is left out is judged by its losses."""

    good: Flag | None = None
    evil: Flag | None = None


class TurnSoFar(Part):
    """What the sides have done so far in the turn."""

    chose: Side | None = None
    passed: Flag = False
    calling: Name | None = None


class Victory(Part):
    """What else scores at the end, and what else ends the game."""

    broken: Award = (0.0, 0.0)
    quarter: Flag = False


class Objective(Part):
    """What scores points."""

    kind: Annotated[GoalKind, one_of("goal", GoalKind)]
    markers: Annotated[Spots, Field(max_length=MAX_MARKERS)] = []
    radius: Annotated[Length, Field(ge=0)] = 3.0
    scored: Annotated[Scored, one_of("way of scoring", Scored)] = "each_turn"
    exits: Exits | None = None

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        self._only(self.kind, {"hold": ("markers", "radius", "scored"), "escape": ("exits",)})
        if self.kind == "escape" and not (self.exits and (self.exits.good or self.exits.evil)):
            raise Conflict("the goal 'escape' needs 'exits', such as {good: north}", "exits")
        return self


class Feature(Part):
    """What a task scatters on its levels. A pair of numbers is a range to draw from."""

    kind: Annotated[FeatureKind, one_of("feature", FeatureKind)]
    count: Between[Annotated[Whole, Field(ge=0, le=100)]] = (1, 1)
    within: Bounds | None = None
    central: Flag = False
    overhangs: Flag = False
    angle: Between[Number] = (0.0, 360.0)
    length: Between[Size] = (4.0, 4.0)
    width: Between[Size] | None = None
    height: Between[Height] = (1.0, 1.0)
    climbable: Annotated[Number, Field(ge=0, le=1)] = 0.0
    ladders: Between[Annotated[Whole, Field(ge=0, le=4)]] = (0, 0)
    openings: Between[Annotated[Whole, Field(ge=0, le=4)]] = (0, 0)
    opening: Between[Size] = (1.5, 2.0)
    marker: Flag = False
    start: Side | None = None


Features = Annotated[list[Feature], Field(max_length=100)]


class Draft(Part):
    """Models that each level draws. Both sides get as many, from the same places in their lists."""

    count: Between[Annotated[Whole, Field(ge=1, le=MAX_PER_SIDE)]] = (1, 1)
    good: Annotated[Some[Word], Field(max_length=100)] = []
    evil: Annotated[Some[Word], Field(max_length=100)] = []


class Generate(Part):
    """How a task's levels are made."""

    mirrored: Flag = False
    spacing: Annotated[Length, Field(ge=0)] = 1.5
    features: Features = []
    one_of: list[Features] = []
    forces: Annotated[list[Draft], Field(max_length=100)] = []


class Hard(Part):
    """The keys that a task's hard levels have in place of its own."""

    board: BoardSize | None = None
    turns: Turn | None = None
    sides: Sides | None = None
    generate: Generate | None = None


class Spec(Part):
    """A table, two sides and a goal; with `generate`, a task."""

    format: Whole = FORMAT
    name: Name = "untitled"
    description: Annotated[str, Field(max_length=MAX_TEXT)] = ""
    rules: Annotated[Rules, one_of("set of rules", Rules)] = "classic"
    board: BoardSize
    turns: Turn = 6
    turn: Turn = 1
    priority: Side | None = None
    to_move: Side | None = None
    phase: Annotated[PhaseName, one_of("phase", PhaseName)] | None = None
    this_turn: TurnSoFar = Field(default_factory=TurnSoFar)
    broken: Broken = Field(default_factory=Broken)
    over: Flag = False
    fights: Flag = True
    score: Score = Field(default_factory=Score)
    profiles: dict[Word, Profile] = {}
    terrain: Annotated[list[Piece], Field(max_length=MAX_PIECES)] = []
    sides: Sides = Field(default_factory=Sides)
    goal: Objective | None = None
    victory: Victory = Field(default_factory=Victory)
    generate: Generate | None = None
    hard: Hard | None = None

    @property
    def is_classic(self) -> bool:
        return self.rules == "classic"

    @property
    def first_phase(self) -> PhaseName:
        """Where in the turn it begins, once the roll for priority is made."""
        if self.is_classic or self.over:
            return "move"
        return self.phase or ("move" if self.to_move else "declare")
