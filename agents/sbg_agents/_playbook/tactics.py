"""The tactics of all the rules. Each detector asks the engine, and says what it saw."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sbg_agents._playbook import questions
from sbg_agents._playbook.choices import Choice
from sbg_agents._playbook.grounds import far_bank, safe_way
from sbg_agents._playbook.questions import enemies_near, may_charge, threats
from sbg_env import Game, Order
from sbg_env.toolkit.analysis import (
    BARRIER_REACH,
    edited,
    fights,
    is_step,
    model_of,
    preview,
    rehearse,
)
from sbg_env.toolkit.drawing import inches
from sbg_env.toolkit.running import percent

_HEMS_IN = 1.0  # I3: a base any further off blocks no retreat.


class Detection(NamedTuple):
    """What a detector saw: a sentence, and the models in it."""

    story: str
    others: tuple[str, ...] = ()  # Who else it concerns.
    foiled: tuple[str, str] | None = None  # A charger and a target that it comes between.


class Tactic(NamedTuple):
    """A named kind of choice, and the detector that recognises it."""

    name: str
    meaning: str
    detect: Callable[[Choice], Detection | None]
    phase: str = "move"


def screening(choice: Choice) -> Detection | None:
    guard, game = choice.model, choice.after
    if not _stands_free(choice) or choice.end.prone:
        return None
    for enemy, its_move in threats(game, guard):
        unguarded = edited(its_move, guard, status="reserve")
        for friend in enemies_near(game, enemy, model_of(game, enemy).move):
            if (
                friend not in choice.to_follow | {guard}
                and not may_charge(its_move, enemy, friend)
                and may_charge(unguarded, enemy, friend)
                and not questions.gets_round(its_move, enemy, guard, friend)
            ):
                story = f"{guard} stands so that {enemy} cannot charge {friend}."
                return Detection(story, (enemy, friend), (enemy, friend))
    return None


def pinning(choice: Choice) -> Detection | None:
    for target in choice.targets:
        if choice.before.model(target).move_left > 0:
            return Detection(f"{choice.model} charges {target} before it can move.", (target,))
    return None


def ganging_up(choice: Choice) -> Detection | None:
    if not any(choice.before.model(target).engaged for target in choice.targets):
        return None
    for gang, (target, *_), *_ in fights(choice.after):
        friends = sorted(f for f in gang if f != choice.model and not choice.after.model(f).prone)
        if choice.model in gang and friends:
            story = f"{choice.model} joins {' and '.join(friends)} against {target}."
            return Detection(story, (target, *friends))
    return None


def trapping(choice: Choice) -> Detection | None:
    def trapped(game: Game) -> set[str]:
        return {enemy for fight in fights(game, alone=False) for enemy in fight.trapped}

    if choice.end.status != "table":
        return None
    for enemy in enemies_near(choice.after, choice.model, _HEMS_IN):
        view = choice.after.model(enemy)
        could_retreat = view.engaged and not view.prone
        if could_retreat and enemy in trapped(choice.after) and enemy not in trapped(choice.before):
            story = f"{choice.model} leaves {enemy} no room to back away."
            return Detection(story, (enemy, *enemies_near(choice.after, enemy, 0.01)))
    return None


def defending_a_wall(choice: Choice) -> Detection | None:
    if not _stands_free(choice):
        return None
    for enemy, its_move in threats(choice.after, choice.model, BARRIER_REACH):
        if may_charge(its_move, enemy, choice.model):
            events = rehearse(its_move, Order(enemy, "charge", targets=(choice.model,))).events
            if any(event.result == "barrier" for event in events):
                story = f"{enemy} can charge {choice.model} only across the barrier."
                return Detection(story, (enemy,), (enemy, choice.model))
    return None


def taking_high_ground(choice: Choice) -> Detection | None:
    record, end = model_of(choice.before, choice.model), choice.end
    foot = record.grip.foot if record.on_face else record.z
    steep = not is_step(end.z - max(foot, 0), record.height)
    if end.status == "table" and not end.on_face and steep:
        return Detection(f"{choice.model} gets up to {inches(end.z)}.")
    return None


def risky_crossing(choice: Choice) -> Detection | None:
    test, record = choice.test, model_of(choice.after, choice.model)
    if test is None or choice.start.on_face:
        return None
    fails = preview(choice.plays[-1].before, choice.plays[-1].order).fails
    start, end = test.path[0][:2], (record.x, record.y)
    if record.on_face and test.path[0][2] < record.z:  # It is bound for the top.
        end = 2 * record.grip.x - record.x, 2 * record.grip.y - record.y
    if test.kind == "swim":  # It is bound for the far bank, wherever this turn leaves it.
        end = far_bank(choice.after, test.path[0][:2], end)
    if fails > 0 and safe_way(choice.before, choice.model, start, end):
        story = f"{choice.model} risks a {test.kind}, which fails {percent(fails)} of the time."
        return Detection(story)
    return None


def hiding_prone(choice: Choice) -> Detection | None:
    if not (_stands_free(choice) and choice.end.prone):
        return None
    for enemy, its_move in threats(choice.after, choice.model):
        order, upright = (
            Order(enemy, "charge", targets=(choice.model,)),
            edited(its_move, choice.model, prone=False),
        )
        if preview(its_move, order).verdict == "unseen" != preview(upright, order).verdict:
            story = f"{choice.model} lies where {enemy} cannot see it, and so cannot charge."
            return Detection(story, (enemy,), (enemy, choice.model))
    return None


def _stands_free(choice: Choice) -> bool:
    return choice.end.status == "table" and not (choice.end.engaged or choice.end.on_face)


TACTICS = (
    Tactic("screening", "Standing so that an enemy can no longer charge a friend.", screening),
    Tactic("pinning", "Charging an enemy that has yet to move, so that it cannot.", pinning),
    Tactic("ganging up", "Joining a friend's fight, to outnumber one enemy.", ganging_up),
    Tactic("trapping", "Leaving an engaged enemy no room to back away.", trapping),
    Tactic(
        "defending a wall",
        "Standing at a wall or a ledge, so that an enemy in range must fight across it.",
        defending_a_wall,
    ),
    Tactic("taking high ground", "Getting up on to a platform or a tower.", taking_high_ground),
    Tactic(
        "risky crossing",
        "Taking a test that can fail, where the terrain has a safe way round.",
        risky_crossing,
    ),
    Tactic("hiding prone", "Lying out of sight of an enemy that is a Move away.", hiding_prone),
)


def detections(
    choice: Choice, tactics: Iterable[Tactic] = TACTICS
) -> Iterator[tuple[Tactic, Detection]]:
    timely = (tactic for tactic in tactics if tactic.phase == choice.before.phase)
    return ((tactic, seen) for tactic in timely if (seen := tactic.detect(choice)))
