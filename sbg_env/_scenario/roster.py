"""The sides' lists of troops, as named models and then as the engine's records."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

from sbg_env._common.wording import unknown
from sbg_env._engine.data.board import Edge
from sbg_env._engine.data.state import NOBODY, Model, Status
from sbg_env._scenario import library
from sbg_env._scenario.editions import check_points, edition_fields
from sbg_env._scenario.limits import MAX_PER_SIDE, too_many
from sbg_env._scenario.schema import ClassicSpecial, ClassicTurn, Item, Profile, Spec, Troops
from sbg_env._scenario.source import Place, Source
from sbg_env._scenario.values import SIDES

_CHARACTERISTICS = (
    "move",
    "height",
    "fight",
    "strength",
    "defence",
    "attacks",
    "wounds",
    "cavalry",
    "swim",
)
_WHEREABOUTS = "profile", "at", "rank", "arrives", "status"
_TERRAIN_RULES = *get_args(ClassicSpecial), "monster"


class RosterEntry(NamedTuple):
    """One named model, and the part of the file that lists it."""

    name: str
    side: int
    profile: Profile
    troops: Troops
    place: Place

    @property
    def status(self) -> Status:
        troops = self.troops
        return Status.RESERVE if troops.arrives else Status[(troops.status or "table").upper()]

    @property
    def wargear(self) -> list[Item]:
        return self.profile.wargear if self.troops.wargear is None else self.troops.wargear

    @property
    def is_deployed(self) -> bool:
        """Whether it is placed at random."""
        return self.status == Status.TABLE and self.troops.at is None


class Forces(NamedTuple):
    """Both sides' models, as a file lists them and as the engine's records."""

    roster: list[RosterEntry]
    names: list[str]
    indices: dict[str, int]
    records: Any


def forces_of(spec: Spec, source: Source) -> Forces:
    roster = _roster_of(spec, source)
    names = [entry.name for entry in roster]
    indices = {name: number for number, name in enumerate(names)}
    return Forces(roster, names, indices, _model_records(roster, spec, source))


def check_drafts(spec: Spec, source: Source) -> None:
    """One level draws only some of the profiles, so look them all up first."""
    profiles = library.profiles(spec.rules) | spec.profiles
    for number, draft in enumerate(spec.generate.forces if spec.generate else []):
        for side in SIDES:
            for name in (name for name in getattr(draft, side) if name not in profiles):
                place = "generate", "forces", number, side
                raise source.refuse(place, unknown("profile", name, profiles))


def _roster_of(spec: Spec, source: Source) -> list[RosterEntry]:
    """Good's models and then Evil's, each with a name of its own."""
    profiles = library.profiles(spec.rules) | spec.profiles
    entries = list(_entries(spec, source))
    stems = Counter(troops.name or troops.profile for _, troops, _ in entries)
    taken = {troops.name for _, troops, _ in entries if troops.name and troops.count is None}
    roster: list[RosterEntry] = []
    names: set[str] = set()
    numbers: Counter[str] = Counter()
    for side, troops, place in entries:
        usable = _is_usable(troops, place, profiles, source)
        name = stem = troops.name or troops.profile
        numbered = troops.count is not None or (not troops.name and stems[stem] > 1)
        for number in range(1 if troops.count is None else troops.count):
            while numbered and (name == stem or name in taken or name in names):
                numbers[stem] += 1
                name = f"{stem}{numbers[stem]}"
            if name in names:
                source.complain((*place, "name"), f"two models are called {name!r}")
            names.add(name)
            if usable:
                profile = profiles[troops.profile]
                roster.append(RosterEntry(name, side, profile, troops.nth(number), place))
    return roster


def _is_usable(troops: Troops, place: Place, profiles: dict[str, Profile], source: Source) -> bool:
    """Whether its size and whereabouts are known. If not, it is left off the table."""
    if source.lost(("profiles",), ("profiles", troops.profile)):
        usable = False
    elif not (usable := troops.profile in profiles) and not source.doubled(("profiles",)):
        source.complain((*place, "profile"), unknown("profile", troops.profile, profiles))
    if not usable:
        source.lose((*place, "profile"))
    return not source.lost(*((*place, key) for key in _WHEREABOUTS))


def _entries(spec: Spec, source: Source) -> Iterator[tuple[int, Troops, Place]]:
    for side, word in enumerate(SIDES):
        listed: list[Troops] = getattr(spec.sides, word).models
        count = sum(1 if troops.count is None else troops.count for troops in listed)
        if count > MAX_PER_SIDE:
            cause = too_many("models a side", count, MAX_PER_SIDE)
            raise source.refuse(("sides", word, "models"), cause)
        for index, troops in enumerate(listed):
            yield side, troops, ("sides", word, "models", index)


def _model_records(roster: list[RosterEntry], spec: Spec, source: Source) -> Any:
    """The models' records, as far as they do not depend on the terrain."""
    models = Model.zeros(len(roster))
    models["target"] = models["second_target"] = NOBODY
    wet = _may_have_deep_water(spec)
    kinds: dict[tuple[Any, ...], int] = {}
    for index, (entry, model) in enumerate(zip(roster, models, strict=True)):
        model["index"], model["side"], model["status"] = index, entry.side, entry.status
        fields, p = _profile_fields(entry), entry.profile
        if not spec.is_classic:
            fields |= edition_fields(p, entry.troops, entry.wargear)
            check_points(entry.name, p, entry.troops, entry.place, source)
        full_move = p.move + fields.get("march", 0)
        for field, value in (fields | _state_fields(entry, spec, full_move)).items():
            model[field] = value
        terrain_rules = frozenset(rule for rule in _TERRAIN_RULES if fields.get(rule))
        kind = p.move, p.height, p.base, p.cavalry, p.swim * wet, terrain_rules
        model["routes"] = kinds.setdefault(kind, len(kinds))
        _check_state(entry, full_move, source)
    _engage(roster, models, source)
    return models


def _may_have_deep_water(spec: Spec) -> bool:
    """If not, models that differ only in how they swim can share their routes."""
    plan = spec.generate
    features = (
        [feature for some in (plan.features, *plan.one_of) for feature in some] if plan else []
    )
    return any(piece.deep for piece in spec.terrain) or any(f.kind == "river" for f in features)


def _profile_fields(entry: RosterEntry) -> dict[str, Any]:
    profile = entry.profile
    fields = {name: getattr(profile, name) for name in _CHARACTERISTICS}
    special = {rule: rule in profile.special for rule in get_args(ClassicSpecial)}
    return {"radius": profile.base / 2, "worth": entry.troops.worth} | fields | special


def _state_fields(entry: RosterEntry, spec: Spec, full_move: float) -> dict[str, Any]:
    troops, arrives = entry.troops, entry.troops.arrives
    fields = {key: getattr(troops.this_turn, key) for key in ClassicTurn.model_fields}
    del fields["began_at"]
    fields["prone"] = troops.prone
    if troops.at:
        fields["x"], fields["y"] = troops.at
    if troops.wounds is not None or entry.status == Status.SLAIN:
        fields["wounds"] = troops.wounds or 0
    if arrives:
        fields["arrival_turn"], fields["arrival_roll"] = arrives.turn, arrives.roll or 0
        fields["arrival_edge"] = Edge[arrives.edge.upper()]
    present = arrives.turn <= spec.turn and not arrives.roll if arrives else not entry.status
    has_moved = spec.priority == SIDES[entry.side] and spec.to_move not in (None, spec.priority)
    if present and not (has_moved and spec.first_phase == "move"):
        fields["move_left"] = full_move if troops.move_left is None else troops.move_left
    return fields


def _check_state(entry: RosterEntry, full_move: float, source: Source) -> None:
    troops, profile, name = entry.troops, entry.profile, entry.name
    if troops.wounds is not None:
        least, most = (0, 0) if entry.status == Status.SLAIN else (1, profile.wounds)
        if not least <= troops.wounds <= most:
            cause = f"{name} must have from {least} to {most} wounds left, not {troops.wounds}"
            source.complain((*entry.place, "wounds"), cause)
    if (troops.move_left or 0) > full_move:
        cause = f'{name} cannot have more left than its Move of {full_move:g}"'
        source.complain((*entry.place, "move_left"), cause)
    if troops.prone and (profile.cavalry or troops.arrives):
        cause = f"{name} cannot be prone: it is {'cavalry' if profile.cavalry else 'in reserve'}"
        source.complain((*entry.place, "prone"), cause)


def _engage(roster: list[RosterEntry], models: Any, source: Source) -> None:
    """Each engagement is kept by one of its two models: the charger, where the file says."""
    complete = not source.lost_within(("sides",))
    indices = {entry.name: index for index, entry in enumerate(roster)}
    seen = set()
    for entry in sorted(roster, key=lambda entry: not entry.troops.this_turn.charged):
        for name in entry.troops.engaged:
            place = (*entry.place, "engaged")
            if name not in indices:
                if complete:
                    source.complain(place, unknown("model", name, indices))
                continue
            pair, enemy = (indices[entry.name], indices[name]), roster[indices[name]]
            if enemy.side == entry.side or entry.status or enemy.status or enemy.is_deployed:
                cause = f"{name} is not an enemy of {entry.name} with a place on the table"
                source.complain(place, cause)
            elif frozenset(pair) not in seen and not _keep(models, *pair):
                cause = f"{entry.name} and {name} are engaged with too many models"
                source.complain(place, cause)
            seen.add(frozenset(pair))


def _keep(models: Any, first: int, second: int) -> bool:
    for keeper, other in ((first, second), (second, first)):
        for slot in ("target", "second_target"):
            if models[slot][keeper] == NOBODY:
                models[slot][keeper] = other
                models["engaged"][[first, second]] = True
                models["move_left"][[first, second]] = 0.0
                return True
    return False
