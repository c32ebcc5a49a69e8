"""`judge`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from sbg_agents._advice.advising import FINAL, Progress, advice_for, look_ahead
from sbg_agents._advice.hopes import with_hopes
from sbg_agents._advice.moves import FEW_MOVES, Move, acts_of, end_of, line_of, moves_of, perform
from sbg_agents._advice.plans import Assessment, Mistake, Plan
from sbg_agents._advice.reading import Written, read_plan
from sbg_agents._advice.reasons import reason_for
from sbg_agents._advice.text import tell_verdict
from sbg_agents._advice.threats import threats_in
from sbg_agents._advice.tidying import tidied
from sbg_agents._advice.variety import roles_in, summary
from sbg_agents._advice.words import in_words, listed
from sbg_agents._search.lookahead import Lookahead
from sbg_agents._search.network import Line, completed
from sbg_env import Agent, Game, Order
from sbg_env.toolkit.analysis import asked_models, preview
from sbg_env.toolkit.running import CHAMPION, percent

NOTICEABLE = 0.015  # A smaller loss is no mistake.
SUSPECTS = 2  # In a large plan.


@dataclass(frozen=True)
class Verdict(Assessment):
    """What `judge` gives. `str` tells it in words."""

    def __str__(self) -> str:
        return tell_verdict(self).plain


class _Amendment(NamedTuple):
    """A plan that keeps the user's moves before one model's, and does better."""

    gain: float
    model: str
    line: Line


def judge(
    game: Game,
    orders: str | Iterable[Order | str],
    simulations: int | None = None,
    seed: int = 0,
    opponent: Agent | str = CHAMPION,
) -> Verdict:
    """Score a plan for the side to move, beside the best that `advise` finds, on the same dice.

    Models that it leaves out stay where they are. An illegal order raises `IllegalOrder`.
    """
    return verdict_for(look_ahead("judge", game, simulations, seed, opponent), orders)


def verdict_for(
    asked: Lookahead, orders: str | Iterable[Order | str], progress: Progress = lambda _: None
) -> Verdict:
    game, written = read_plan(asked.game, orders)
    ahead = Lookahead(game, asked.opponent, asked.simulations, asked.seed)
    moves = moves_of(game, [each.order for each in written])
    line = line_of(game, moves)
    best = advice_for(ahead, line, lambda share: progress(0.7 * share))
    score = ahead.score(line, FINAL)
    own = Plan._of(ahead, line, summary(roles_in(game, moves)), score)
    amendments = _move_by_move if len(moves) <= FEW_MOVES else _one_at_a_time
    found = []
    for amendment in amendments(ahead, own, best) if best.score - own.score > NOTICEABLE else ():
        found.append(amendment)
        progress(0.7 + 0.3 * len(found) / len(moves))
    worst = max(found, default=None, key=lambda amendment: amendment.gain)
    mistake = _mistake(own, worst, written) if worst and worst.gain > NOTICEABLE / 2 else None
    return Verdict._of(ahead, line, own.summary, score, best=best, costliest=mistake)


def _move_by_move(ahead: Lookahead, own: Plan, best: Plan) -> Iterator[_Amendment]:
    """As in chess: a move costs the best score before it, less the best score after it."""
    game, moves = ahead.game, moves_of(ahead.game, own._line)
    bests = [(own.score, own._line)]
    for count in range(len(moves) - 1, 0, -1):
        after = end_of(game, perform(game, moves[:count]))
        rest = ahead.best_after(after, best._line, 1 / len(moves)) if asked_models(after) else ()
        line = (*line_of(game, moves[:count]), *rest)
        bests.append(max(bests[-1], (ahead.score(line, FINAL).mean, line), key=lambda b: b[0]))
    bests.append(max(bests[-1], (best.score, best._line), key=lambda b: b[0]))
    for move, ((after_it, _), (before_it, line)) in zip(moves[::-1], pairwise(bests), strict=True):
        yield _Amendment(before_it - after_it, move.model, line)


def _one_at_a_time(ahead: Lookahead, own: Plan, best: Plan) -> Iterator[_Amendment]:
    """The network thinks again for each model, with all the other orders as they are."""
    game, options = ahead.game, []
    for name in dict.fromkeys(order.model or "" for order in own._line):
        others = (order for order in own._line if order.model != name)
        options.append((*completed(game, ahead.network, others), name))
    for _, line, name in sorted(options, key=lambda option: -option[0])[:SUSPECTS]:
        yield _Amendment(ahead.score(line, FINAL).mean - own.score, name, line)


def _mistake(own: Plan, amendment: _Amendment, written: Sequence[Written]) -> Mistake:
    game, (gain, name, line) = own._position, amendment
    better = with_hopes(game, tidied(game, moves_of(game, line), own._ahead.network))
    culprit = next((each for each in written[::-1] if each.order.model == name), None)
    kept = {move.model for move in own._moves[: [m.model for m in own._moves].index(name)]}
    place = [move.model for move in better].index(name)
    sooner = [m for m in better[:place] if m.orders and m.model not in kept]
    shown = [*sooner[:1] * (len(better) <= FEW_MOVES), better[place]]
    faults = list(_faults(own, end_of(game, perform(game, better)), name))
    advice = "; and after that, ".join(_told(game, better, move) for move in shown)
    why = " ".join([*faults, f"Better: {advice}."])
    instead = [order for move in shown for order in move.orders or [Order(move.model, "end")]]
    order, number = (culprit.order, culprit.line) if culprit else (Order(name, "end"), None)
    return Mistake(str(order), number, gain, why, tuple(map(str, instead)))


def _faults(own: Plan, better: Game, name: str) -> Iterator[str]:
    """What the user's move risks or allows, and the better plan does not."""
    for played in perform(own._position, own._moves):
        if played.order.model == name and (fails := preview(played.before, played.order).fails):
            yield f"Its {played.order.verb} fails {percent(fails)} of the time."
    allowed = {(t.enemy, t.friend) for t in threats_in(better) if not t.tested}
    opened = [threat for threat in own.threats if threat not in allowed]
    if opened := [t for t in opened if t[1] == name] or opened * (len(own._moves) <= FEW_MOVES):
        enemies = [enemy for enemy, friend in opened if friend == opened[0][1]]
        yield f"It lets {listed(enemies[:3], 'or')} charge {opened[0][1]}."


def _told(game: Game, moves: list[Move], move: Move) -> str:
    place = moves.index(move)
    plays = perform(end_of(game, perform(game, moves[:place])), [move])
    acts = [played for played in plays if played.order in acts_of(plays)] or plays
    if not acts:
        return f"{move.model} stays"
    doing = ", then ".join(map(in_words, acts))
    return f"{move.model} {doing} ({reason_for(acts, moves[place + 1 :])})"
