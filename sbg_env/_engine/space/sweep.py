"""Slides a base along one heading, and lists the stretches where it would overlap things.

Every rule of movement then reads these spans, so each becomes a matter of intervals on a line.
"""

from sbg_env._engine.data.board import Edge, Ground, Patch
from sbg_env._engine.data.plan import Blocker, Place, set_place
from sbg_env._engine.data.state import NOBODY
from sbg_env._engine.data.surroundings import Neighbour, Span, Surroundings
from sbg_env._engine.space.geometry import (
    EPSILON,
    NEVER,
    along_and_aside,
    crossing,
    half_chord,
    may_meet_patch,
    meets_face,
    meets_point,
    patch_span,
    rises,
    segment_span,
)
from sbg_env._engine.space.room import GAP, is_low, is_rough, is_tall, level_at
from sbg_env._engine.space.shelter import is_sheltered, next_shelter_edge
from sbg_env._engine.space.zones import zone_reaches
from sbg_env._jit.bits import WIDTH, single, take
from sbg_env._jit.decorators import kernel, rare

JUST_PAST = 1e-3  # How far beyond a face to look for the level of its other side.


@kernel
def sweep(around: Surroundings, dx: float, dy: float) -> None:
    """Sweep along the unit vector (dx, dy), as far as the survey reached."""
    faces = models = areas = 0
    for index in range(min(around.face_count, WIDTH)):
        faces |= single(
            index, meets_face(around.faces[index], around.x, around.y, dx, dy, around.radius)
        )
    for index in range(min(around.neighbour_count, WIDTH)):
        models |= single(index, may_meet_model(around.neighbours[index], dx, dy))
    for index in range(min(around.area_count, WIDTH)):
        areas |= single(
            index, may_meet_patch(around.areas[index], around.x, around.y, dx, dy, around.radius)
        )
    sweep_among(around, dx, dy, faces, models, areas)


@kernel
def may_meet_model(other: Neighbour, dx: float, dy: float) -> bool:
    along, aside = along_and_aside(other.dx, other.dy, dx, dy)
    inside = (other.distance < other.zone) & (not other.holds_mover)
    return meets_point(along, aside, max(other.zone, other.clearance)) | inside


@kernel
def sweep_among(
    around: Surroundings, dx: float, dy: float, faces: int, models: int, areas: int
) -> None:
    """Sweep, given which of the first `WIDTH` of each kind of thing the heading may meet."""
    around.dx, around.dy = dx, dy
    around.span_count = around.rough_count = around.met = 0
    around.level_until = 0.0 if around.astride else NEVER
    while faces:
        index, faces = take(faces, 0)
        _sweep_face(around, index, dx, dy)
    for index in range(WIDTH, around.face_count):
        if meets_face(around.faces[index], around.x, around.y, dx, dy, around.radius):
            _sweep_face(around, index, dx, dy)
    for index in range(around.span_count):
        _classify_face(around, around.spans[index])

    while areas:
        index, areas = take(areas, 0)
        _sweep_area(around, around.areas[index])
    for index in range(WIDTH, around.area_count):
        _sweep_area(around, around.areas[index])
    while models:
        index, models = take(models, 0)
        _sweep_model(around, index)
    for index in range(WIDTH, around.neighbour_count):
        _sweep_model(around, index)

    around.edge = around.escape = NEVER
    if around.near_edge:
        _sweep_edges(around)
    if around.in_deep_water:
        take_to_water(around, 0.0)
    find_halt(around)


@kernel
def find_halt(around: Surroundings) -> None:
    """C1: the first thing that stops a leg."""
    halt, halted_by = around.edge, NOBODY
    for index in range(around.span_count):
        sooner = around.spans[index].halt < halt
        halt, halted_by = min(halt, around.spans[index].halt), index if sooner else halted_by
    around.halt, around.halted_by = halt, halted_by


@kernel
def take_to_water(around: Surroundings, distance: float) -> None:
    """K5: the deep water that begins at `distance` no longer stops the leg."""
    ashore = distance + 2 * EPSILON
    grown = True
    while grown:
        grown = False
        for span in around.spans[: around.span_count]:
            if span.blocker == Blocker.DEEP_WATER and span.enter < ashore and span.halt < NEVER:
                span.halt, ashore, grown = NEVER, max(ashore, span.leave - EPSILON), True


@kernel
def point_along(around: Surroundings, distance: float) -> tuple[float, float]:
    return around.x + around.dx * distance, around.y + around.dy * distance


@kernel
def level_along(around: Surroundings, distance: float) -> float:
    if distance < around.level_until:
        return around.z
    x, y = point_along(around, distance)
    return level_at(around, x, y)


@kernel
def cost_of(around: Surroundings, distance: float) -> float:
    """C2: the Move that it takes to go this far."""
    slowed = 0.0
    for stretch in around.rough[: around.rough_count]:
        slowed += max(min(stretch.leave, distance) - stretch.enter, 0.0)
    return distance + slowed * (around.rough_cost - 1.0)


@kernel
def distance_for(around: Surroundings, budget: float) -> float:
    """C2: how far this much Move goes."""
    distance = budget
    for stretch in around.rough[: around.rough_count]:
        paid = min(
            max(distance - stretch.enter, 0.0) / around.rough_cost, stretch.leave - stretch.enter
        )
        distance -= paid * (around.rough_cost - 1.0)
    return distance


@kernel
def place_along(around: Surroundings, distance: float, place: Place) -> None:
    x, y = point_along(around, distance)
    set_place(place, x, y, level_along(around, distance), cost_of(around, distance))


@kernel
def meets(around: Surroundings, blocker: Blocker) -> bool:
    return around.met & (1 << blocker) != 0


@kernel
def is_face(span: Span) -> bool:
    return span.blocker >= Blocker.STEP


@kernel
def is_steep(span: Span) -> bool:
    """A middling or tall face, which no base may be left astride."""
    return span.blocker > Blocker.STEP


@kernel
def covers(span: Span, distance: float) -> bool:
    return span.enter + EPSILON < distance < span.leave - EPSILON


@kernel
def first_clear(around: Surroundings, distance: float) -> float:
    """The first place from `distance` on where the base overlaps no steep face."""
    moved = True
    while moved:
        moved = False
        for span in around.spans[: around.span_count]:
            if is_steep(span) and covers(span, distance):
                distance, moved = span.leave, True
    return distance


@kernel
def last_clear(around: Surroundings, distance: float) -> float:
    """C3: the last place up to `distance` where a walking base is not astride a drop."""
    moved = meets(around, Blocker.DROP)
    while moved:
        moved = False
        for span in around.spans[: around.span_count]:
            if span.blocker == Blocker.DROP and covers(span, distance):
                distance, moved = span.enter, True
    return distance


@kernel
def _add_span(
    around: Surroundings, blocker: Blocker, which: int, enter: float, leave: float
) -> None:
    span = around.spans[around.span_count]
    around.span_count += 1
    span.blocker, span.which, span.leave, span.crossing = blocker, which, leave, NEVER
    span.enter = span.halt = max(enter, 0.0)
    around.met |= 1 << blocker


@kernel
def _sweep_face(around: Surroundings, index: int, dx: float, dy: float) -> None:
    face, span = around.faces[index], around.spans[around.span_count]
    a_along, a_aside = along_and_aside(face.ax - around.x, face.ay - around.y, dx, dy)
    b_along, b_aside = along_and_aside(face.bx - around.x, face.by - around.y, dx, dy)
    enter, leave = segment_span(a_along, a_aside, b_along, b_aside, face.length, around.radius)
    _add_span(around, Blocker.STEP, index, enter, leave)
    across = crossing(a_along, a_aside, b_along, b_aside)
    span.crossing = across if across > -EPSILON else NEVER
    around.level_until = min(around.level_until, across - GAP if across > -GAP else NEVER)


@kernel
def _classify_face(around: Surroundings, span: Span) -> None:
    """A4: what a face is to this model, coming this way."""
    face = around.faces[span.which]
    if is_low(face, around.height):
        span.halt = NEVER
        return
    goes_up = (span.crossing < NEVER) & rises(face, around.dx, around.dy)
    step = around.height / 2 + EPSILON
    from_above = not goes_up and face.high - level_along(around, span.enter) <= step
    if is_tall(face, around.height):
        span.blocker = Blocker.BRINK if from_above else Blocker.CLIFF
    elif from_above:
        span.blocker, span.halt = Blocker.DROP, NEVER
    else:
        span.blocker = Blocker.WALL
    around.met |= 1 << span.blocker


@kernel
def _sweep_area(around: Surroundings, patch: Patch) -> None:
    enter, leave = patch_span(patch, around.x, around.y, around.dx, around.dy, around.radius)
    if enter >= leave:
        return
    if is_rough(patch):
        add_stretch(around, max(enter, 0.0), leave)
    else:
        blocker = Blocker.IMPASSABLE if patch.kind == Ground.IMPASSABLE else Blocker.DEEP_WATER
        _add_span(around, blocker, NOBODY, enter, leave)


@kernel
def add_stretch(around: Surroundings, enter: float, leave: float) -> None:
    """C2: overlapping pieces do not add up, so merge them."""
    rough, count = around.rough, 0
    for index in range(around.rough_count):
        if rough[index].enter <= leave and enter <= rough[index].leave:
            enter, leave = min(enter, rough[index].enter), max(leave, rough[index].leave)
        else:
            rough[count] = rough[index]
            count += 1
    around.rough_count = count + 1
    while count > 0 and rough[count - 1].enter > enter:
        rough[count] = rough[count - 1]
        count -= 1
    rough[count].enter, rough[count].leave = enter, leave


@kernel
def _sweep_model(around: Surroundings, index: int) -> None:
    other = around.neighbours[index]
    along, aside = along_and_aside(other.dx, other.dy, around.dx, around.dy)
    if meets_point(along, aside, other.clearance):
        half = half_chord(aside, other.clearance)
        _add_span(
            around,
            Blocker.ENEMY if other.enemy else Blocker.FRIEND,
            index,
            along - half,
            along + half,
        )
    if other.holds_mover:
        if meets_point(along, aside, other.distance):  # D3: this would bring it closer.
            _add_span(around, Blocker.OWN_ZONE, index, 0.0, 2 * along)
    elif meets_point(along, aside, other.zone) | (other.distance < other.zone - EPSILON):
        half, span = half_chord(aside, other.zone), around.spans[around.span_count]
        _add_span(around, Blocker.ZONE, index, along - half, along + half)
        span.halt = _zone_entry(around, span, other)


@kernel
def _zone_entry(around: Surroundings, zone: Span, owner: Neighbour) -> float:
    """D1: a walker enters a zone at its rim, or by stepping to a level that it reaches."""
    if around.screened and owner.screened:
        return _entry_from_shelter(around, zone, owner)
    if zone_reaches(owner, level_along(around, zone.enter)):
        return zone.enter
    entry = NEVER
    for span in around.spans[: around.span_count]:
        within = zone.enter - EPSILON <= span.crossing < zone.leave
        if within and zone_reaches(owner, level_along(around, span.crossing + JUST_PAST)):
            entry = min(entry, max(span.crossing - GAP, 0.0))
    return entry


@rare
def _entry_from_shelter(around: Surroundings, zone: Span, owner: Neighbour) -> float:
    """L3: between faces and the edges of shelter, the zone reaches all of the way or none of it."""
    start, short = zone.enter, 0.0
    while start < zone.leave:
        face = NEVER
        for span in around.spans[: around.span_count]:
            face = min(face, span.crossing if span.crossing > start + EPSILON else NEVER)
        stop = min(next_shelter_edge(around, owner, start), face, zone.leave)
        trial = start + min((stop - start) / 2, GAP / 2)
        x, y = point_along(around, trial)
        if zone_reaches(owner, level_along(around, trial)) and not is_sheltered(
            around, owner, x, y
        ):
            return max(start - short, 0.0)
        start, short = stop, GAP * (stop == face)
    return NEVER


@kernel
def _sweep_edges(around: Surroundings) -> None:
    east, north = around.dx > 0.0, around.dy > 0.0
    across = to_edge(around, around.width - around.x if east else around.x, abs(around.dx))
    up = to_edge(around, around.depth - around.y if north else around.y, abs(around.dy))
    exits_across = around.exit == (Edge.EAST if east else Edge.WEST)
    exits_up = around.exit == (Edge.NORTH if north else Edge.SOUTH)
    around.edge = min(NEVER if exits_across else across, NEVER if exits_up else up)
    around.escape = across if exits_across else up if exits_up else NEVER


@kernel
def to_edge(around: Surroundings, distance: float, approach: float) -> float:
    room = distance - around.radius
    reached = max(room / max(approach, 1e-12), 0.0)
    return reached if approach * around.reach > max(room + EPSILON, 0.0) else NEVER
