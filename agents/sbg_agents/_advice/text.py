"""Advice for the terminal, and as JSON. The page uses the same phrases."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from typing import Any

from rich.text import Text

from sbg_agents._advice.plans import Assessment, Comparison, Plan
from sbg_agents._advice.result import CLOSING, Fallback, Step
from sbg_agents._advice.words import listed, rolls
from sbg_agents._common.chances import needs, odds
from sbg_agents._search.network import is_played_out
from sbg_env import Order
from sbg_env.toolkit.analysis import enemy_has_moved, is_calling
from sbg_env.toolkit.drawing import setting_of
from sbg_env.toolkit.running import percent

MOST_VICTIMS = 5
_FOUND_LATER = "idea", "orders", "groups", "threats", "long_shots"
_COURAGE = {"fled": "If its Courage fails", "balked": "If it fails the test for Terror"}


def tell(advice: Comparison, in_full: bool = False) -> Text:
    """`in_full`, a large plan has every order, and no groups."""
    lines = [*_heading(advice), Text(advice.idea, "bold"), Text()]
    is_brief = advice.groups and not in_full
    lines += [Text("The moves that matter most:")] if is_brief else []
    for number, step in key_steps(advice) if is_brief else enumerate(advice.orders, 1):
        lines += _step(step, f"{number:2}. ")
    if is_brief:
        lines += [Text(), Text("The rest (--all has every order, in sequence):")]
        lines += [Text(f" - {sentence(group.words, advice)}") for group in advice.groups]
    lines += [Text(), Text(threats)] if (threats := threats_told(advice, advice)) else []
    lines += [Text(), Text(advice.caution, "yellow")] if advice.caution else []
    rows = [
        (name, plan, plan is not advice and plan is not advice.standing_still)
        for name, plan in named_plans(advice)
    ]
    return Text("\n").join([*lines, Text(), *_scores(advice, rows)])


def tell_verdict(verdict: Assessment) -> Text:
    best = verdict.best
    lines = [*_heading(best), *(Text(line) for line in verdict_told(verdict)), Text()]
    if mistake := verdict.costliest:
        lines[-1:] = [*(Text(f"    {order}", "cyan") for order in mistake.instead), Text()]
    lines += [Text(threats), Text()] if (threats := threats_told(best, verdict)) else []
    rows = [("Your plan", verdict, False), ("The best found", best, best.score > verdict.score)]
    return Text("\n").join(
        [*lines, *_scores(best, [*rows, (_idle(best), best.standing_still, False)])]
    )


def verdict_told(verdict: Assessment) -> list[str]:
    loss, mistake = verdict.best.score - verdict.score, verdict.costliest
    if loss < 0.005:
        return [f"Your plan scores {verdict.score:.2f}, and the search found nothing better."]
    told = f"Your plan scores {verdict.score:.2f}, which is {loss:.2f} less than the best found."
    if mistake is None:
        return [f"{told} No one order is to blame."]
    what = f"Line {mistake.line}, {mistake.order}," if mistake.line else ""
    what = what or f"Leaving out {Order.parse(mistake.order).model}"
    return [told, f"{what} costs most: {mistake.loss:.2f}. {mistake.why}"]


def as_data(value: Any) -> Any:
    """Advice, or any part of it, ready for JSON."""
    if isinstance(value, Order):
        return str(value)
    if is_dataclass(value):
        names = [field.name for field in fields(value) if field.repr]
        names += _FOUND_LATER if isinstance(value, Plan) else []
        return {name: as_data(getattr(value, name)) for name in names}
    return list(map(as_data, value)) if isinstance(value, tuple) else value


def key_steps(plan: Plan) -> list[tuple[int, Step]]:
    """With their numbers in the whole sequence."""
    routine = {name for group in plan.groups for name in group.models}
    return [(n, step) for n, step in enumerate(plan.orders, 1) if step.order.model not in routine]


def heading(advice: Comparison) -> str:
    alone = len(setting_of(advice._position.scenario).sides) < 2
    return "Chance of success" if alone else f"Expected score against {advice.opponent}"


def situation(advice: Comparison) -> str:
    game, enemy, side = advice._position, _enemy(advice), advice.side.title()
    turn = f"Turn {game.turn} of {game.scenario.turns}: {side}"
    if game.phase != "move":
        return f"{turn} to {'declare' if game.phase == 'declare' else 'take priority or yield it'}."
    if is_calling(game):
        return f"{turn} to move a hero and its followers; ask again for any others."
    if len(setting_of(game.scenario).sides) < 2:
        return f"{turn} to move."
    return (
        f"{turn} to move; {enemy} {'has moved' if enemy_has_moved(game) else 'moves afterwards'}."
    )


def method(advice: Comparison) -> str:
    game = advice._position
    drill = len(setting_of(game.scenario).sides) < 2
    scale = "Success is 1" if drill else "A win is 1 and a draw half"
    played = "the rest of the game" if is_played_out(game) else "this turn"
    later = "" if is_played_out(game) else ", and the champion estimated the rest of the game"
    return f"{scale}. Each plan played {played} {advice.games:,} times, on the same dice{later}."


def named_plans(advice: Comparison) -> list[tuple[str, Plan]]:
    others = [(f"Plan {letter}", p) for letter, p in zip("BCD", advice.alternatives, strict=False)]
    idle = [(_idle(advice), advice.standing_still)] * (advice._line != advice.standing_still._line)
    return [("This plan", advice), *others, *idle]


def interval(plan: Plan) -> str:
    return "{:.2f} to {:.2f}".format(*plan.interval)


def chance_told(step: Step) -> str:
    tests = [needs(step.needs)] if step.needs else []
    tests += ["needs Courage"] * any(other.result in _COURAGE for other in step.fallbacks)
    told = f"{' and '.join(tests)}: {_chance(step.chance)}" if tests else "certain"
    if step.worth is None:
        return told
    return f"{told}; the move is worth {f'{step.worth:.2f}' if step.worth >= 0.005 else 'little'}"


def fallback_told(fallback: Fallback, step: Step) -> str:
    when = _COURAGE.get(fallback.result) or f"If its {step.order.verb} {_on(fallback)}"
    return f"{when} ({_chance(fallback.chance)}), {fallback.words}."


def after_fallback(fallback: Fallback) -> str:
    if fallback.changes:
        return f"Then change the plan: {fallback.changes}."
    return "" if fallback.resumes else "The later orders then no longer fit: ask again."


def step_in_brief(step: Step) -> str:
    """All but its words and fallbacks, as one paragraph."""
    return f"{_tape(step)} {sentence(step.why)} {sentence(chance_told(step))}".lstrip()


def fallback_in_brief(fallback: Fallback, step: Step) -> str:
    sequel = (f"Then {later.words}." for later in fallback.orders if later.why != CLOSING)
    return " ".join([fallback_told(fallback, step), *sequel, after_fallback(fallback)]).rstrip()


def sentence(words: str, plan: Plan | None = None) -> str:
    """A model's name keeps its letter case."""
    is_name = plan and any(words.startswith(f"{model.name} ") for model in plan._position.models)
    return f"{words}." if is_name else f"{words[0].upper()}{words[1:]}."


def threats_told(advice: Comparison, plan: Plan) -> str:
    victims = defaultdict(list)
    for enemy, friend in plan.threats:
        victims[friend].append(enemy)
    ranked = sorted(victims, key=lambda friend: -len(victims[friend]))
    if len(ranked) > MOST_VICTIMS:
        most = listed(f"{friend} (with {len(victims[friend])})" for friend in ranked[:3])
        charges = [f"{len(ranked)} of your models, above all {most}"]
    else:
        charges = [f"{friend} (with {listed(victims[friend], 'or')})" for friend in victims]
    long_shots = {
        friend: (chance, enemy)
        for enemy, friend, chance in sorted(plan.long_shots, key=lambda t: t[2])
    }
    charges += [
        f"{friend} (with {enemy}, after a test: {_chance(chance)})"
        for friend, (chance, enemy) in long_shots.items()
        if friend not in victims
    ][:MOST_VICTIMS]
    when = "Next turn, as things stand," if enemy_has_moved(advice._position) else "Afterwards"
    return f"{when} {_enemy(advice)} can charge {listed(charges)}." if charges else ""


def _tape(step: Step) -> str:
    return f" That is {step.measured}." if step.measured else ""


def _on(fallback: Fallback) -> str:
    return f"rolls a {rolls(fallback.rolls)}" if fallback.rolls else f"is {fallback.result}"


def _chance(chance: float) -> str:
    told = odds(chance)
    return told if len(told) <= len("35 in 36") else percent(chance)


def _enemy(advice: Comparison) -> str:
    return "Evil" if advice.side == "good" else "Good"


def _idle(advice: Comparison) -> str:
    return "Standing still" if advice._position.phase == "move" else "Passing"


def _heading(advice: Comparison) -> list[Text]:
    title = setting_of(advice._position.scenario).title
    return [Text(title, "bold"), Text(situation(advice)), Text()]


def _scores(advice: Comparison, rows: Iterable[tuple[str, Plan, bool]]) -> Iterator[Text]:
    """Each row says whether to give the plan's gist."""
    yield Text(f"{heading(advice)}, with its 95% interval:")
    for number, (name, plan, told) in enumerate(rows):
        words = f"  {plan.score:.2f} ({interval(plan)})  {name}" + f": {plan.summary}" * told
        yield Text(words, "" if number else "bold")
    yield Text(method(advice), "dim")


def _step(step: Step, lead: str) -> Iterator[Text]:
    indent = " " * len(lead)
    if step.why == CLOSING:
        yield Text.assemble(lead, (str(step.order), "cyan"), (f"  ({CLOSING})", "dim"))
        return
    yield Text.assemble(lead, (f"{step.words}.", "bold"), _tape(step))
    yield Text.assemble(indent, (str(step.order), "cyan"), (f"  ({chance_told(step)})", "dim"))
    yield Text(indent + sentence(step.why))
    for fallback in step.fallbacks:
        yield Text(indent + fallback_told(fallback, step), "yellow")
        for later in fallback.orders:
            yield from _step(later, f"{indent}  then ")
        if warning := after_fallback(fallback):
            yield Text(f"{indent}  {warning}", "yellow")
