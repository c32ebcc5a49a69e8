"""A position in words: all that a player needs, in as few tokens as will hold it."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any

import shapely

from sbg_env._analysis.orders import preview
from sbg_env._analysis.positions import asked_models, enemy_has_moved, model_of
from sbg_env._encoding.v1.actions import END, HEROIC_MARCH, HEROIC_MOVE, WAIT, YIELD
from sbg_env._engine.data.state import Heroic, Phase
from sbg_env._game.refusals import why_not
from sbg_env._render import words
from sbg_env._render.setting import Footprint, Setting, setting_of
from sbg_env._render.snapshots import Snapshot
from sbg_env._scenario.values import SIDES
from sbg_env._text.offers import offers_for, place
from sbg_env.game import Game
from sbg_env.orders import Order

THIN = 1.2  # Inches. A rectangle no wider is told as a line.
MOST_CORNERS = 8  # An outline with more is simplified, and called rough.


def describe(game: Game, model: str | None = None, may_wait: bool = False) -> str:
    setting, snapshot = setting_of(game.scenario), Snapshot.of(game)
    if model is None and not game.over:
        model = game.scenario._forces.names[game._state["decision"]["model"][0]]
    held = snapshot.holders(setting)
    lines = [
        f"{setting.title}. {words.progress(setting, snapshot)}. {words.score(snapshot)}.",
        *_goal(setting, game),
        f"The board is {setting.width:g} east by {setting.depth:g} north, in inches from (0, 0).",
        *_section("Markers:", [f"{n}: {_marker(*marker)}" for n, marker in enumerate(held, 1)]),
        *_section("Terrain:", _terrain(setting)),
        *_section("Profiles:", _profiles(setting)),
    ]
    for side in setting.sides:
        lines += _section(f"{side.title()}:", list(_models(setting, snapshot, game, side)))
    if model is not None:
        lines += _orders(game, model, may_wait)
    return "\n".join(lines) + "\n"


def _section(title: str, lines: list[str]) -> list[str]:
    return ["", title, *lines] if lines else []


def _goal(setting: Setting, game: Game) -> Iterator[str]:
    yield words.goal(setting)
    goal, both = setting.spec.goal, len(setting.sides) == 2
    if goal and goal.kind == "escape" and both and len(setting.exits) == 1:
        yield "At the end, the other side scores for each that has not."
    if both and not setting.spec.fights:
        yield "There are no fights."
    if not setting.spec.is_classic:
        yield from _edition(setting, game)
    if both and game.phase == "move" and game._state["phase"][0] != Phase.HEROIC_MOVES:
        other = "Evil" if game.to_move == "good" else "Good"
        yield f"{other} {'has moved' if enemy_has_moved(game) else 'moves next'} this turn."


def _edition(setting: Setting, game: Game) -> Iterator[str]:
    state = game._state[0]
    yield f"The {setting.spec.rules} rules apply."
    yield from (f"{side.title()} is Broken." for side in SIDES if game.broken[side])
    if Phase.PRIORITY < state.phase < Phase.FIRST_MOVES:
        yield f"{SIDES[state.priority].title()} has priority, and moves after any Heroic Moves."
    if state.calling:
        hero = game.scenario._forces.names[state.caller]
        yield f'Only {hero} and its followers may move now. They must end within 6" of it.'


def _marker(marker: tuple[float, float, float], holder: str | None) -> str:
    x, y, z = marker
    level = f", level {z:.1f}" if z else ""
    return f"{place((x, y))}{level}" + (f", held by {holder.title()}" if holder else "")


@lru_cache(maxsize=64)
def _terrain(setting: Setting) -> list[str]:
    """Each piece, as `words.piece` has it but to a tenth of an inch, and where it lies."""
    lines = []
    for footprint in setting.footprints:
        ladders = [(round(x, 1), round(y, 1)) for x, y in footprint.piece.ladders]
        piece = footprint.piece.model_copy(update={"ladders": ladders})
        lines.append(f"{words.piece(piece)}; {_extent(footprint)}")
    return lines + [words.piece(doorway) for doorway in setting.doorways]


def _extent(footprint: Footprint) -> str:
    piece = footprint.piece
    if piece.circle:
        return f"radius {piece.circle[2]:.1f} round {place(piece.circle[:2])}"
    if piece.rect:
        return f"a box from {place(piece.rect[:2])} to {place(piece.rect[2:])}"
    shape, tolerance = shapely.Polygon(piece.polygon), 0.1
    box = shapely.oriented_envelope(shape)
    (width, a, b), (_, c, d) = sorted(
        (math.dist(a, b), a, b) for a, b in pairwise(shapely.get_coordinates(box).tolist())
    )[:2]
    if width <= THIN and shape.area > 0.95 * box.area:
        ends = [((p[0] + q[0]) / 2, (p[1] + q[1]) / 2) for p, q in ((a, b), (c, d))]
        return f"{width:.1f} thick, from {' to '.join(map(place, sorted(ends)))}"
    outline: Any = shape
    most = MOST_CORNERS // 2 if piece.kind == "difficult" else MOST_CORNERS
    while len(outline.exterior.coords) - 1 > most and tolerance < 1:
        outline, tolerance = shape.simplify(tolerance), 2 * tolerance
    corners = " ".join(map(place, outline.exterior.coords[:-1]))
    return f"{'corners' if outline is shape else 'roughly'} {corners}"


def _profiles(setting: Setting) -> list[str]:
    roles = {role.profile_name: role for role in setting.cast.values()}
    return [f"{name}: {words.profile(role, setting.spec.rules)}" for name, role in roles.items()]


def _models(setting: Setting, snapshot: Snapshot, game: Game, side: str) -> Iterator[str]:
    foes: dict[str, list[str]] = {}
    for charger, target in sorted(snapshot.charges):
        foes.setdefault(charger, []).append(target)
        foes.setdefault(target, []).append(charger)
    gone: dict[str, list[str]] = {}
    for model, entry in zip(game.models, game.scenario._forces.roster, strict=True):
        if model.side != side:
            continue
        if model.status in ("slain", "escaped"):
            gone.setdefault(model.status, []).append(model.name)
            continue
        role, figure = setting.cast[model.name], snapshot.figures[model.name]
        rounded = figure._replace(x=round(figure.x, 1), y=round(figure.y, 1), z=round(figure.z, 1))
        facts = [words.condition(role, rounded, engaged=False)]
        if model.status == "reserve" and (arrives := entry.troops.arrives):
            facts.append(f"due at the {arrives.edge} edge from turn {arrives.turn}")
        if side in setting.exits and role.worth != 1:
            facts.append(f"worth {role.worth:g}")
        if model.name in foes:
            facts.append(f"engaged with {' and '.join(foes[model.name])}")
        elif side == snapshot.to_move and model.status == "table" and not model.move_left:
            facts.append("moved")
        facts += _heroics(game, model.name)
        profile = "" if role.stem == role.profile_name else f" ({role.profile_name})"
        yield f"{model.name}{profile} {', '.join(facts)}"
    yield from (f"{status}: {', '.join(names)}" for status, names in gone.items())


def _heroics(game: Game, name: str) -> Iterator[str]:
    model = model_of(game, name)
    if model.declared:
        yield f"declared a Heroic {Heroic(model.declared).name.title()}"
    elif model.called and model.move_left:
        yield "follows" + ", marching" * (model.march > 0)
    if model.strives:
        yield "striving"


def _answers(game: Game, model: str) -> Iterator[str]:
    """Before the moves."""
    you = f"You are {game.model(model).side.title()}"
    if game.phase == "priority":
        yield f"{you}, and choose who has priority, which is to move first."
        yield "Your legal orders:"
        yield f"{END}: pass (take priority)"
        yield f"{YIELD}: yield (give it away)"
        return
    yield f"{you}, and {model} may declare a heroic action, for 1 Might."
    yield "Its legal orders:"
    facts = {
        HEROIC_MOVE: ("heroic_move", 'it and friends within 6" move before anyone else'),
        HEROIC_MARCH: ("heroic_march", 'it and friends within 6" move further, and cannot charge'),
    }
    for action, (verb, fact) in facts.items():
        if preview(game, Order(model, verb)).legal:
            yield f"{action}: {Order(model, verb)} ({fact})"
    yield f"{END}: pass (declare nothing)"


def _orders(game: Game, model: str, may_wait: bool) -> Iterator[str]:
    view = game.model(model)
    yield ""
    if game.phase in ("priority", "declare") and model in asked_models(game):
        yield from _answers(game, model)
        return
    if not (verdict := preview(game, Order(model, "end"))).legal:
        yield f"You are {view.side.title()}. {model} takes no order: {why_not(verdict.verdict)}."
        return
    left = words.inches(round(view.move_left, 1) or view.move_left)
    yield f"You are {view.side.title()}, and {model} is to move, with {left} left."
    yield "Some of its legal orders:"
    for action, order, facts in offers_for(game, model):
        yield f"{action}: {order}" + (f" ({'; '.join(facts)})" if facts else "")
    if may_wait:
        yield f"{WAIT}: wait, and move later in the turn"
