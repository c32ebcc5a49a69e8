"""What must hold after every order. It is judged with Shapely and NumPy, never by the engine."""

from typing import NamedTuple

import numpy as np
import shapely
from oracle.table import Table

from sbg_env._engine.data.plan import Verb
from sbg_env._engine.data.state import Status

CLOSE = 2e-6  # A1's tolerance, and rounding.
TESTS = [Verb.JUMP, Verb.LEAP, Verb.CLIMB]


class Broken(AssertionError):
    def __init__(self, rule, row):
        super().__init__(rule)
        self.row = row


def require(holds, rule, rows=None):
    holds = np.all(holds, axis=tuple(range(1, np.ndim(holds))))
    if not holds.all():
        raise Broken(rule, int(holds.argmin() if rows is None else rows[holds.argmin()]))


class History(NamedTuple):
    """A row for each order that was played."""

    command: np.ndarray
    before: np.ndarray
    resolved: np.ndarray  # After the order itself.
    after: np.ndarray  # After any fights too.
    near: np.ndarray  # Where it took its test, or began to go round.
    opens: np.ndarray  # Whether it is the first order of a game.
    caller: np.ndarray  # The hero whose call it was given in, or -1.


class Ground:
    def __init__(self, scenario):
        self.size, self.classic, data = (
            scenario.board,
            scenario.rules == "classic",
            scenario.to_dict(),
        )
        pieces = [piece for piece in data.get("terrain", []) if piece["kind"] != "doorway"]
        self.table = Table(data | {"terrain": pieces})
        self.charges_on = scenario.rules == "2024"  # S3
        round_faces = any("circle" in piece.data for piece in self.table.relief)
        self.slack = 3e-3 if round_faces else CLOSE  # Both sides make polygons of them.
        self.faces = shapely.STRtree([face.line for face in self.table.faces])
        self.rises = np.array([face.rise for face in self.table.faces])

    def level(self, xy):
        """A2."""
        top, floor = np.full(len(xy), -np.inf), np.zeros(len(xy))
        for piece in self.table.relief:
            inside = shapely.intersects_xy(piece.shape, xy)
            if piece.kind == "pit":
                floor[inside] = np.minimum(floor[inside], piece.level)
            else:
                top[inside] = np.maximum(top[inside], piece.level)
        return np.maximum(top, floor)

    def near_face(self, shapes, reach, higher_than=0.0):
        shape, face = self.faces.query(shapes, "dwithin", reach)
        steep = self.rises[face] > np.broadcast_to(higher_than, len(shapes))[shape]
        return np.isin(np.arange(len(shapes)), shape[steep])

    def may_shelter(self, starts, ends):
        """L3 and S2: whether any terrain at all lies on each line."""
        lines = shapely.linestrings(np.stack([starts, ends], axis=1))
        return (self.near_face(lines, self.slack) | self.near_solid(lines, CLOSE)) & (
            not self.classic
        )

    def near_solid(self, shapes, reach):
        near = np.zeros(len(shapes), bool)
        for piece in self.table.solid:
            near |= shapely.dwithin(piece.shape, shapes, reach + piece.margin)
        return near


def place(models):
    return np.stack([models["x"], models["y"]], axis=-1)


def length(vectors):
    return np.hypot(vectors[..., 0], vectors[..., 1])


def check_fit(ground, models, before=None):
    """A2 and A5, for each base that is not as it was `before`."""
    present = changed = models["status"] == Status.TABLE
    if before is not None:
        same = [models[field] == before[field] for field in ("x", "y", "z", "status", "on_face")]
        changed = present & ~np.all(same, axis=0)
    rows, columns = changed.nonzero()
    moved, everywhere = models[rows, columns], place(models)[rows]
    xy, radius = place(moved), moved["radius"]
    points, inner = shapely.points(xy), radius - CLOSE
    require(np.minimum(xy, ground.size - xy) >= inner[:, None], "A5: off the board", rows)
    clear = length(everywhere - xy[:, None]) >= inner[:, None] + models["radius"][rows]
    clear[np.arange(len(rows)), columns] = True
    require(clear | ~present[rows], "A5: two bases overlap", rows)
    require(~ground.near_solid(points, inner), "A5: on impassable terrain", rows)
    astride = ground.near_face(points, radius - ground.slack, moved["height"] / 2 + CLOSE)
    require(~astride, "A5: astride a face", rows)
    above = moved["z"] - ground.level(xy)
    right = np.where(moved["on_face"], above > 0, abs(above) < CLOSE)
    require(right | ground.near_face(points, ground.slack), "A2: at the wrong level", rows)


def movers(history):
    """Each order's model, before it and after it."""
    rows, mover = np.arange(len(history.command)), history.command["model"]
    return history.before[rows, mover], history.resolved[rows, mover]


class Moves:
    """The orders on foot that were carried out: a walk from `start` to `near`, then on to `end`."""

    def __init__(self, history, charges_on):
        verb, (was, now) = history.command["verb"], movers(history)
        balked = (verb == Verb.CHARGE) | np.isin(verb, TESTS)
        balked &= (
            (now["spent"] <= was["spent"]) & ~now["engaged"] & ~(now["crossed"] > was["crossed"])
        )
        charged_on = np.isin(verb, TESTS) & now["engaged"] & charges_on
        (self.rows,) = ((verb < Verb.END) & ~(balked | now["flew"] | charged_on)).nonzero()
        self.command = history.command[self.rows]
        self.verb, mover = self.command["verb"], self.command["model"]
        self.was, self.now = history.before[self.rows, mover], history.resolved[self.rows, mover]
        self.end, self.entering = place(self.now), self.verb == Verb.ENTER
        self.start = np.where(self.entering[:, None], self.end, place(self.was))
        self.tested, self.charging = np.isin(self.verb, TESTS), self.verb == Verb.CHARGE
        near = history.near[self.rows]
        two_part = self.tested | (self.charging & (near[:, 3] != 0))
        self.near = np.where(two_part[:, None], near[:, :2], self.end)
        self.near_z = np.where(two_part, near[:, 2], self.now["z"])

        fields = ("x", "y", "z", "radius", "height", "side", "status", "index")
        fields += ("prone", "engaged", "on_face", "keeps_zone")
        self.others = others = {field: history.before[field][self.rows] for field in fields}
        self.present = (others["status"] == Status.TABLE) & (others["index"] != mover[:, None])
        self.zoned = self.present & (others["side"] != self.was["side"][:, None])
        self.zoned &= ~(
            others["prone"] | (others["engaged"] & ~others["keeps_zone"]) | others["on_face"]
        )
        self.centres = place(others)
        self.touch = others["radius"] + self.was["radius"][:, None]

    def gaps(self, xy):
        return length(self.centres - xy[:, None]) - self.touch

    def closest(self, start, end):
        """The point of each leg that is nearest to each model, and the gap there."""
        start, leg = start[:, None], (end - start)[:, None]
        share = ((self.centres - start) * leg).sum(-1) / np.maximum((leg**2).sum(-1), 1e-30)
        points = start + np.clip(share, 0, 1)[..., None] * leg
        return points, length(self.centres - points) - self.touch

    def reaches(self, z):
        """D1: which enemies have a zone at this level?"""
        return self.zoned & (abs(self.others["z"] - z[:, None]) <= self.others["height"] + 1e-6)


def check_spending(ground, history, moves):
    """B3, F2, H4, I3 and J1."""
    was, now, rows = moves.was, moves.now, moves.rows
    across, climbing = length(moves.end - moves.near), moves.verb == Verb.CLIMB
    fell = (now["prone"] & ~was["prone"]) | (now["status"] == Status.SLAIN) | was["cavalry"]
    height = np.where(fell, 0, abs(now["z"] - moves.near_z) - was["height"] / 2).clip(0)
    least = length(moves.near - moves.start) + np.where(climbing, height, across)
    least += 2 * was["radius"] * moves.entering
    spent = was["move_left"] - now["move_left"]
    require(least <= spent + 2 * CLOSE, "B3: went further than it paid for", rows)
    over_a_wall = (least + across <= spent) & (not ground.classic)  # L4
    short = (across <= 4 * was["radius"] + CLOSE) | over_a_wall
    require(~climbing | short, "F2: too long a step", rows)
    crawled = np.where(was["prone"], was["crawled"] + least, 0)
    require(crawled <= np.minimum(now["crawled"], 1) + 2 * CLOSE, "H4: crawled too far", rows)
    require(now["orders"] <= 8, "B3: a ninth order", rows)

    before, resolved, after = history.before, history.resolved, history.after
    marched = (resolved["march"] - before["march"]).clip(0)
    marched = marched + resolved["move"] * (before["arrival_roll"] > resolved["arrival_roll"])  # S1
    require(resolved["move_left"] <= before["move_left"] + marched + CLOSE, "B3: gained Move")
    most = after["move"] + after["march"]
    require((after["move_left"] >= 0) & (after["move_left"] <= most), "B3: Move left")
    still, verb = length(place(resolved) - place(before)) == 0, history.command["verb"]
    mover = np.where((verb < Verb.END) | (verb == Verb.FLY), history.command["model"], -1)
    require(still | (before["index"] == mover[:, None]), "moved without an order to")
    backed = length(place(after) - place(resolved))
    lawful = resolved["engaged"] & (abs(backed - 1) < CLOSE)
    if not ground.classic:  # L8 and L9: over a drop, into a defender's place, or making way.
        widest = resolved["radius"].max(axis=1, keepdims=True)
        further = (backed > 0.2) & (backed <= 1 + 2 * widest + CLOSE)
        making_way = (backed <= 4) & resolved["engaged"].any(axis=1, keepdims=True)
        lawful |= np.where(resolved["engaged"], further, making_way)
    require((backed == 0) | lawful, "I3: backed away other than 1 inch")


def check_heroics(history):
    """N1, N6, N7 and P1."""
    before, resolved, after = history.before, history.resolved, history.after
    for store in ("might", "will", "fate", "wounds"):
        spent = (after[store] <= resolved[store]) & (resolved[store] <= before[store])
        require(spent & (after[store] >= 0), f"N1: a point of {store} came back")
    had_its_call = before["called"] & ((before["move_left"] == 0) | (before["orders"] > 0))
    same = resolved["called"] & (resolved["march"] == before["march"])
    require(~had_its_call | same, "N7: called twice")
    late = ~before["called"] & resolved["called"] & ((before["orders"] > 0) | before["engaged"])
    require(~late, "N7: called after it had moved")
    require(~(resolved["charged"] & (resolved["march"] > 0)), "N6: charged on a march")

    was, now = movers(history)
    gone, flew = length(place(now) - place(was)), now["flew"] & ~was["flew"]
    flew &= history.command["model"] >= 0
    in_range = gone <= (12 + 5 * (was["march"] > 0)) / (1 + was["stood"]) + CLOSE
    require(~flew | (was["fly"] & in_range & (now["move_left"] == 0)), "P1: no such flight")
    hero = resolved[np.arange(len(was)), history.caller]
    follows = (
        (history.caller >= 0) & (history.command["model"] >= 0) & (hero["index"] != was["index"])
    )
    # A failed test or a halved swim may leave it short.
    as_planned = (
        np.isin(history.command["verb"], [Verb.MOVE, Verb.FLY]) | now["charged"] & ~now["crossed"]
    )
    near = length(place(now) - place(hero)) <= 6 + hero["radius"] + now["radius"] + CLOSE
    require(~(follows & as_planned & (gone > CLOSE)) | near, "N7: strayed from its hero")
    require(~follows | was["called"], "N7: took an order out of its turn")


def check_legs(ground, moves):
    """C1: a walk goes through no base, impassable piece or tall face."""
    _, gaps = moves.closest(moves.start, moves.near)
    require((gaps >= -CLOSE) | ~moves.present, "C1: walked through a base", moves.rows)
    walked = length(moves.near - moves.start) > 0
    legs = shapely.linestrings(np.stack([moves.start, moves.near], axis=1)[walked])
    was, rows = moves.was[walked], moves.rows[walked]
    require(~ground.near_solid(legs, was["radius"] - CLOSE), "C1: walked through a solid", rows)
    scaled = ground.near_face(legs, was["radius"] - ground.slack, was["height"] + CLOSE)
    require(~scaled, "C1: walked over a tall face", rows)


def check_zones(ground, moves):
    """D2, D3, E5, H1 and J1."""
    rows, first, inside = moves.rows, moves.gaps(moves.start), 1 - CLOSE
    held = moves.reaches(moves.was["z"]) & (first < 1) & ~moves.entering[:, None]
    points, gaps = moves.closest(moves.start, moves.near)
    trespass = (gaps < inside) & ~(held & (gaps >= first - CLOSE))
    row, column = (trespass & moves.zoned).nonzero()
    others = {field: values[row, column] for field, values in moves.others.items()}
    spot = points[row, column]
    level = np.where(moves.was["on_face"][row], moves.was["z"][row], ground.level(spot))
    sure = ~ground.near_face(shapely.points(spot), ground.slack)
    sure &= ~ground.may_shelter(spot, place(others))
    trespass[row, column] = sure & (abs(others["z"] - level) <= others["height"])
    trespass &= moves.zoned
    require(~trespass | moves.charging[:, None], "D2: walked into a zone", rows)

    # A charger may trespass only once it is in a target's zone. Judged on flat ground.
    index = moves.others["index"]
    targets = [moves.command[field][:, None] == index for field in ("target", "second_target")]
    target = targets[0] | targets[1]
    for row in (moves.charging & (trespass & ~target).any(1)).nonzero()[0]:
        leg = shapely.LineString([moves.start[row], moves.near[row]])
        nearby = ground.slack if ground.classic else 2 + 2 * moves.touch[row].max()  # L3
        hidden = not ground.classic and ground.near_solid(np.array([leg]), nearby)[0]
        if not (hidden or ground.near_face(np.array([leg]), nearby)[0]):
            entries = _entries(moves, row)
            own = entries[target[row] & moves.reaches(moves.was["z"])[row]].min(initial=np.inf)
            lawful = entries[trespass[row] & ~target[row]] >= own - 1e-5
            require(lawful[None], "H1: entered another zone first", [rows[row]])

    first, last = moves.gaps(moves.near), moves.gaps(moves.end)
    points, gaps = moves.closest(moves.near, moves.end)
    counts = moves.reaches(moves.near_z) & moves.tested[:, None] & (gaps < inside)
    row, column = counts.nonzero()
    for spots in (points[row, column], moves.near[row], moves.start[row]):
        counts[row, column] &= ~ground.may_shelter(spots, moves.centres[row, column])
    lawful = np.where(first < inside, gaps >= first - CLOSE, last < 1 + CLOSE)
    require(lawful | ~counts, "E5: crossed through a zone, or deeper into one", rows)


def _entries(moves, row):
    """How far along the leg the base comes within an inch of each model."""
    leg = moves.near[row] - moves.start[row]
    offsets, heading = moves.centres[row] - moves.start[row], leg / max(length(leg), 1e-30)
    along = offsets @ heading
    chord = (moves.touch[row] + 1) ** 2 - length(offsets) ** 2 + along**2
    ahead = (chord > 0) & (along + np.sqrt(chord.clip(0)) > 0)
    return np.where(ahead, (along - np.sqrt(chord.clip(0))).clip(0), np.inf)


def check_history(ground, history):
    moves = Moves(history, ground.charges_on)
    check_fit(ground, history.before[history.opens])
    check_fit(ground, history.resolved, history.before)
    check_fit(ground, history.after, history.resolved)
    check_spending(ground, history, moves)
    check_heroics(history)
    check_legs(ground, moves)
    check_zones(ground, moves)
