"""The champion's view of a game: its chances as it goes, advice, and verdicts."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from sbg_agents._advice import text
from sbg_agents._advice.advising import advice_for, look_ahead
from sbg_agents._advice.judging import verdict_for
from sbg_agents._advice.moves import Move, acts_of, moves_of, perform
from sbg_agents._advice.plans import Plan
from sbg_agents._advice.result import CLOSING, Step
from sbg_agents._search.lookahead import Lookahead
from sbg_agents._search.network import estimate
from sbg_agents._web.drawing import arrows, markup
from sbg_agents._web.requests import AboutGame, Json, Thinking
from sbg_env import Agent, Game, Order
from sbg_env.toolkit.analysis import PlayedOrder, history, rehearse, stage_of
from sbg_env.toolkit.drawing import setting_of
from sbg_env.toolkit.running import champion

Progress = Callable[[float], None]

WORST_TURNS = 3
NOTICEABLE = 0.02


def chances(request: AboutGame) -> Json:
    """The first side's expected score before and after each side's moves, and now."""
    game = request.game()
    first = (setting_of(game.scenario).sides or ["good"])[0]
    points, turns = [], list[Json]()
    for start, plays in _phases(game):
        last = plays[-1]
        end = rehearse(last.before, last.order, last.dice).after
        before, after = (estimate(each, champion(), first) for each in (plays[0].before, end))
        points += [(start, before), (start + len(plays), after)]
        side, turn = last.before.to_move, last.before.turn
        loss = before - after if side == first else after - before
        turns.append({"step": start, "side": side, "turn": turn, "loss": loss})
    points.append((len(request.steps), estimate(game, champion(), first)))
    worst = sorted((t for t in turns if t["loss"] > NOTICEABLE), key=lambda t: -t["loss"])
    by_side = ([t for t in worst if t["side"] == side][:WORST_TURNS] for side in ("good", "evil"))
    return {"side": first, "points": points, "worst": [t for some in by_side for t in some]}


def advice(request: Thinking, opponent: Agent, progress: Progress) -> Json:
    ahead = _ahead(request, request.game(), opponent)
    found = advice_for(ahead, (), lambda share: progress(0.7 * share))
    progress(0.7)
    steps = [_step(step) for _, step in text.key_steps(found) if step.why != CLOSING]
    progress(0.85)
    notes = [text.sentence(group.words, found) for group in found.groups]
    notes += [text.threats_told(found, found), found.caution]
    return {
        "step": len(request.steps),
        "headline": [found.idea],
        "steps": steps,
        "notes": [*filter(None, notes), text.method(found)],
        "plans": [_plan(name, plan) for name, plan in text.named_plans(found)],
    }


def verdict(request: Thinking, opponent: Agent, progress: Progress) -> Json:
    """On the side's latest moves, as far as they would have gone with every test passed."""
    own = [pair for pair in _phases(request.game()) if pair[1][0].before.to_move == request.side]
    if not own:
        raise ValueError(f"{request.side.title()} has not moved yet, so there is nothing to judge")
    start, plays = own[0 if request.from_start else -1]
    game = request.game(start)
    moves = moves_of(game, [played.order for played in plays])
    hopes = [move._replace(hopeful=True) for move in moves]
    legal = {*acts_of(perform(game, moves)), *acts_of(perform(game, hopes))}
    orders = [p.order for p in plays if p.order in legal or _only_stays(p.order, moves)]
    found = verdict_for(_ahead(request, game, opponent), orders, progress)
    best, headline = found.best.score, text.verdict_told(found)
    if request.from_start and (earlier := _first_answer(request, opponent)):
        if earlier.score > best + NOTICEABLE:
            headline.insert(0, f"If {earlier.summary} first, it can score {earlier.score:.2f}.")
        best = max(best, earlier.score)
    return {
        "step": start,
        "loss": best - found.score,
        "headline": headline,
        "steps": [],
        "notes": [text.method(found.best)],
        "plans": [_plan("Your plan", found), _plan("The best found", found.best)],
    }


def _only_stays(order: Order, moves: list[Move]) -> bool:
    """Such an `end` may be there to take a Courage test early."""
    return order.verb == "end" and Move(order.model or "") in moves


def _ahead(request: Thinking, game: Game, opponent: Agent) -> Lookahead:
    return look_ahead(request.kind, game, request.simulations, request.seed, opponent)


def _first_answer(request: Thinking, opponent: Agent) -> Plan | None:
    """The advice on the side's first question, if it has one before the moves."""
    game = request.game(0)
    while game.phase in ("priority", "declare"):
        if game.to_move == request.side:
            return advice_for(_ahead(request, game, opponent))
        game.play("pass")
    return None


def _phases(game: Game) -> Iterator[tuple[int, list[PlayedOrder]]]:
    """Each side's moves in each turn, with the number of their first order."""
    for _, group in groupby(enumerate(history(game)), lambda pair: stage_of(pair[1].before)):
        numbers, plays = zip(*group, strict=True)
        if plays[0].before.phase == "move":
            yield numbers[0], list(plays)


def _plan(name: str, plan: Plan) -> Json:
    game = plan._position
    plays = perform(game, plan._moves)
    orders: list[Any] = [(str(played.order), played.result) for played in plays]
    return {
        "name": name,
        "score": plan.score,
        "summary": plan.summary,
        "orders": orders or [(str(plan._line[0]), "passed")],
        "svg": markup(game, arrows(game, plays, numbered=True)),
    }


def _step(step: Step) -> Json:
    fallbacks = [text.fallback_in_brief(other, step) for other in step.fallbacks]
    return {"words": f"{step.words}.", "why": text.step_in_brief(step), "fallbacks": fallbacks}
