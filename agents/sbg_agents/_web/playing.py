"""Showing a game, and giving orders in it."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from sbg_agents._advice.moves import attempt
from sbg_agents._advice.tape import by_the_tape
from sbg_agents._advice.words import in_words, length, result_in_words
from sbg_agents._common.chances import odds_and_percent
from sbg_agents._reach.picture import draw_tints
from sbg_agents._reach.reach import Reach
from sbg_agents._web.drawing import arrows, markup, picture_of
from sbg_agents._web.requests import AboutGame, Choosing, Json, Playing, Pointing
from sbg_env import Game, IllegalOrder, Order
from sbg_env.toolkit.analysis import (
    RESULTS,
    PlayedOrder,
    asked_models,
    fights,
    model_of,
    outcomes,
    rehearse,
)
from sbg_env.toolkit.drawing import (
    Snapshot,
    ending,
    goal,
    last_beats,
    progress,
    setting_of,
    strength,
    swatches,
)
from sbg_env.toolkit.running import percent

DETOUR = 0.75  # How much nearer a test must get a model, to be preferred to a walk.

_ON_THE_SPOT = {
    "heroic_move": "Heroic Move",
    "heroic_march": "Heroic March",
    "stand": "Stand up",
    "lie": "Lie down",
    "strive": "Strive for a 6",
    "alone": "Go alone",
    "end": "End its move",
}
_RESULTS = {
    "fled": "Courage fails",
    "balked": "Terror stops it",
    "failed": "The test fails",
    "passed": "Passed",
    "flawless": "Flawless",
}
_PASSING = {"priority": "Keep priority", "declare": "Declare nothing", "move": "End my moves"}


def view(request: AboutGame) -> Json:
    game = request.game()
    setting, snapshot = setting_of(game.scenario), Snapshot.of(game)
    asked = [] if game.over else asked_models(game)
    answers = {"pass": _PASSING[game.phase]} if game.phase else {}
    answers |= {"yield": "Give priority away"} if game.phase == "priority" else {}
    return picture_of(game) | {
        "title": setting.title,
        "goal": goal(setting),
        "progress": (ending if game.over else progress)(setting, snapshot),
        "sides": {s: [game.score[s], strength(setting, snapshot, s)] for s in setting.sides},
        "toMove": game.to_move,
        "phase": game.phase,
        "turn": game.turn,
        "asked": [_placed(game, name) for name in asked],
        "answers": answers,
        "key": list(swatches(setting)),
    }


def play(request: Playing) -> Json:
    return step(request.game(), Order.parse(request.order), request.seed, len(request.steps))


def step(game: Game, order: Order, seed: int, number: int) -> Json:
    """Each order has its own dice, so undoing it and giving it again rolls the same."""
    after = game.copy(int(np.random.default_rng([seed, number]).integers(2**63)))
    return described(game, after, order, [die for event in after.play(order) for die in event.dice])


def described(before: Game, after: Game, order: Order, dice: list[int]) -> Json:
    return {
        "order": str(order),
        "dice": dice,
        "side": before.to_move,
        "result": rehearse(before, order, tuple(dice)).result,
        "told": [
            [beat.kind, list(beat.lines)]
            for beat in last_beats(before, after)
            if [event.kind for event in beat.events] != ["end"]
        ],
    }


def choose(request: Choosing) -> Json:
    """The orders that need no point."""
    game, name = request.game(), request.model
    own = model_of(game, name)
    enemies = [m.name for m in game.models if m.side != game.to_move and m.status == "table"]
    near = [e for e in enemies if _gap(game, name, e) <= own.move_left]
    orders = {Order(name, verb): label for verb, label in _ON_THE_SPOT.items()}
    for pair in combinations(near, 2):
        orders[Order(name, "charge", targets=pair)] = f"Charge {' and '.join(pair)}"
    legal = {str(o): label for o, label in orders.items() if attempt(game, o)}
    return {"orders": legal, "moveLeft": length(float(own.move_left))}


def reach(request: Choosing) -> Json:
    game = request.game()
    tints = draw_tints(Reach(game, request.model)._places, setting_of(game.scenario).px)
    return {"svg": markup(game, tints)}


def preview(request: Pointing) -> Json:
    game, refusals, plays = request.game(), [], []
    for order in _candidates(game, request):
        try:
            plays.append(rehearse(game, order))
        except IllegalOrder as refusal:
            refusals.append(str(refusal))
    if not plays:
        return {"legal": False, "words": f"{refusals[0]}.", "odds": [], "svg": ""}
    played = plays[0] if plays[0].order.targets else min(plays, key=lambda p: _miss(p, request))
    left = played.after.model(request.model).move_left
    spent = "That ends its move." if not left else f"It has {length(left)} left."
    cost = length(
        float(model_of(played.after, request.model).spent - model_of(game, request.model).spent)
    )
    tape = by_the_tape(played.after, request.model)
    return {
        "legal": True,
        "order": str(played.order),
        "words": f"{request.model} {in_words(played)}{f': {tape}' * bool(tape)}.",
        "cost": f"It costs {cost} of Move. {spent}",
        "odds": list(_odds(game, played)),
        "svg": markup(game, arrows(game, [played])),
    }


def _placed(game: Game, name: str) -> Json:
    model, radius = game.model(name), float(model_of(game, name).radius)
    return {
        "name": name,
        "at": [model.x, model.y] if model.status == "table" else None,
        "radius": radius,
    }


def _gap(game: Game, name: str, other: str) -> float:
    a, b = model_of(game, name), model_of(game, other)
    return float(math.hypot(a.x - b.x, a.y - b.y) - a.radius - b.radius)


def _candidates(game: Game, request: Pointing) -> list[Order]:
    """The first is the one whose refusal would say most."""
    name, (x, y) = request.model, request.point
    point, own = (round(x, 2), round(y, 2)), model_of(game, name)
    if game.model(name).status == "reserve":
        return [Order(name, "enter", point)]
    if request.verb != "auto":
        return [Order(name, request.verb, point)]
    for other in (m for m in game.models if m.side != game.to_move and m.status == "table"):
        off_centre = math.dist(point, (other.x, other.y)) / model_of(game, other.name).radius
        if off_centre <= 1:  # The rim picks a side to charge from.
            aims = [point, None] if off_centre > 0.5 else [None]
            return [Order(name, "charge", aim, (other.name,)) for aim in aims]
    verbs = ["climb"] if own.on_face else ["move", "fly", "jump", "climb", "leap", "swim"]
    return [Order(name, verb, point) for verb in verbs]


def _miss(played: PlayedOrder, request: Pointing) -> float:
    end = played.after.model(request.model)
    return math.dist((end.x, end.y), request.point) + DETOUR * (played.order.verb != "move")


def _odds(game: Game, played: PlayedOrder) -> Iterator[str]:
    results: dict[str, list[tuple[float, PlayedOrder]]] = {}
    for chance, way in outcomes(game, played.order):
        results.setdefault(way.result, []).append((chance, way))
    for result in (r for r in RESULTS if r in results and len(results) > 1):
        odds = odds_and_percent(sum(chance for chance, _ in results[result]))
        is_plain = result == "passed" and not results[result][0][1].test
        told = "does so" if is_plain else result_in_words(results[result])
        yield f"{_RESULTS[result]}, {odds}: it {told}."
    for fight in fights(played.after) if played.order.targets else ():
        if played.order.model in fight.friends:
            yield f"As things stand, its side wins the duel {percent(fight.chance)} of the time."
