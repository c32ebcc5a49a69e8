"""The tactics that only the editions have."""

from sbg_agents._playbook.choices import Choice
from sbg_agents._playbook.tactics import Detection, Tactic
from sbg_env.toolkit.analysis import edited, fights, model_of, movers, steadier_of, target_of

_NOTICEABLE = 0.02  # A duel with a banner in it is only known to within 0.01.


def supporting(choice: Choice) -> Detection | None:
    record = model_of(choice.after, choice.model)
    for fight in fights(choice.after) if record.spear or record.pike else ():
        if choice.model in fight.supporters:
            story = f"{choice.model} supports {fight.friends[0]} against {fight.enemies[0]}."
            return Detection(story, (*fight.friends, *fight.enemies))
    return None


def bringing_the_banner(choice: Choice) -> Detection | None:
    if not model_of(choice.after, choice.model).banner or choice.end.engaged:
        return None
    furled = edited(choice.after, choice.model, banner=False)
    for fight, without in zip(fights(choice.after), fights(furled), strict=True):
        if fight.chance > without.chance + _NOTICEABLE:
            story = f"{choice.model} stands where its banner gives {fight.friends[0]} a re-roll."
            return Detection(story, (*fight.friends, *fight.enemies))
    return None


def keeping_a_shot(choice: Choice) -> Detection | None:
    if choice.test or not (target := target_of(choice.after, choice.model)):
        return None
    return Detection(f"{choice.model} keeps to half a Move, with a shot at {target}.", (target,))


def standing_fast(choice: Choice) -> Detection | None:
    hero, game = choice.model, choice.after
    waiting = movers(game) if model_of(game, hero).stands_fast else []
    if steadied := tuple(name for name in waiting if steadier_of(game, name) == hero):
        return Detection(f"{hero} moves early, and spares {steadied[0]} a Courage test.", steadied)
    return None


def swooping(choice: Choice) -> Detection | None:
    if choice.targets and model_of(choice.after, choice.model).flew:
        return Detection(f"{choice.model} flies in to charge {choice.targets[0]}.", choice.targets)
    return None


def heroic_move(choice: Choice) -> Detection | None:
    if choice.plays[-1].order.verb != "heroic_move":
        return None
    return Detection(f"{choice.model} spends a point of Might to move first.")


EDITION_TACTICS = (
    Tactic("supporting", "Putting a spear behind a friend who is fighting.", supporting),
    Tactic("bringing the banner", "Standing so that a fight gets a re-roll.", bringing_the_banner),
    Tactic("keeping a shot", "Moving no more than lets a bow shoot at somebody.", keeping_a_shot),
    Tactic("standing fast", "Moving a hero first, to steady a Broken force.", standing_fast),
    Tactic("swooping", "Charging by flight.", swooping),
    Tactic("heroic move", "Declaring a Heroic Move.", heroic_move, phase="declare"),
)
