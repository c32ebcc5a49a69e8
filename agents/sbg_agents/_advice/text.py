"""Advice for the terminal, and as JSON. The page uses the same phrases."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from typing import Any

from rich.text import Text

from sbg_agents._advice.plans import Comparison, Plan
from sbg_agents._advice.result import CLOSING, Fallback, Step
from sbg_agents._advice.words import listed, rolls
from sbg_agents._common.chances import needs, odds
from sbg_env import Order
from sbg_env.toolkit.analysis import enemy_has_moved
from sbg_env.toolkit.drawing import setting_of


def tell(advice: Comparison) -> Text:
    title = setting_of(advice._position.scenario).title
    lines = [Text(title, "bold"), Text(situation(advice)), Text()]
    for number, step in enumerate(advice.orders, 1):
        lines += _step(step, f"{number:2}. ")
    if threats := threats_told(advice, advice):
        lines += [Text(), Text(threats)]
    lines += [Text(), Text(f"{heading(advice)}, with its 95% interval:")]
    for name, plan in named_plans(advice):
        told = "" if plan is advice or plan is advice.standing_still else f": {plan.summary}"
        style = "bold" if plan is advice else ""
        lines.append(Text(f"  {plan.score:.2f} ({interval(plan)})  {name}{told}", style))
    lines.append(Text(method(advice), "dim"))
    return Text("\n").join(lines)


def as_data(value: Any) -> Any:
    """Advice, or any part of it, ready for JSON."""
    if isinstance(value, Order):
        return str(value)
    if is_dataclass(value):
        names = [field.name for field in fields(value) if field.repr]
        names += ["orders", "threats"] if isinstance(value, Plan) else []
        return {name: as_data(getattr(value, name)) for name in names}
    return list(map(as_data, value)) if isinstance(value, tuple) else value


def heading(advice: Comparison) -> str:
    alone = len(setting_of(advice._position.scenario).sides) < 2
    return "Chance of success" if alone else f"Expected score against {advice.opponent}"


def situation(advice: Comparison) -> str:
    game, enemy = advice._position, _enemy(advice)
    turn = f"Turn {game.turn} of {game.scenario.turns}: {advice.side.title()} to move"
    if len(setting_of(game.scenario).sides) < 2:
        return f"{turn}."
    return f"{turn}; {enemy} {'has moved' if enemy_has_moved(game) else 'moves afterwards'}."


def method(advice: Comparison) -> str:
    drill = len(setting_of(advice._position.scenario).sides) < 2
    scale = "Success is 1" if drill else "A win is 1 and a draw half"
    return (
        f"{scale}. From {advice.games:,} games on fresh dice ({advice.standing_still.games:,} for"
        f" each other plan), with {advice.opponent} giving every later order."
    )


def named_plans(advice: Comparison) -> list[tuple[str, Plan]]:
    others = [(f"Plan {letter}", p) for letter, p in zip("BCD", advice.alternatives, strict=False)]
    return [("This plan", advice), *others, ("Standing still", advice.standing_still)]


def interval(plan: Plan) -> str:
    return "{:.2f} to {:.2f}".format(*plan.interval)


def chance_told(step: Step) -> str:
    if step.needs is None:
        return "certain"
    return f"{needs(step.needs)}: {odds(step.chance)}"


def fallback_told(fallback: Fallback) -> str:
    return f"On a {rolls(fallback.rolls)} ({odds(fallback.chance)}), {fallback.words}."


def after_fallback(fallback: Fallback) -> str:
    return "" if fallback.resumes else "The later orders then no longer fit: ask again."


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def threats_told(advice: Comparison, plan: Plan) -> str:
    victims = defaultdict(list)
    for enemy, friend in plan.threats:
        victims[friend].append(enemy)
    if not victims:
        return ""
    charges = (f"{friend} (with {listed(enemies, 'or')})" for friend, enemies in victims.items())
    when = "Next turn, as things stand," if enemy_has_moved(advice._position) else "Afterwards"
    return f"{when} {_enemy(advice)} can charge {listed(charges)}."


def _enemy(advice: Comparison) -> str:
    return "Evil" if advice.side == "good" else "Good"


def _step(step: Step, lead: str) -> Iterator[Text]:
    indent = " " * len(lead)
    if step.why == CLOSING:
        yield Text.assemble(lead, (str(step.order), "cyan"))
        return
    yield Text.assemble(lead, (f"{step.words}.", "bold"))
    yield Text.assemble(indent, (str(step.order), "cyan"), (f"  ({chance_told(step)})", "dim"))
    yield Text(indent + sentence(step.why))
    yield from _fallbacks(step.fallbacks, indent)


def _fallbacks(fallbacks: Iterable[Fallback], indent: str) -> Iterator[Text]:
    for fallback in fallbacks:
        yield Text(indent + fallback_told(fallback), "yellow")
        for step in fallback.orders:
            yield from _step(step, f"{indent}  then ")
        if warning := after_fallback(fallback):
            yield Text(f"{indent}  {warning}", "yellow")
