"""A plan's moves, as the steps that a player reads: each with its chance, reason and fallbacks."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from sbg_agents._advice.moves import Move, acts_of, attempt, end_of, moves_of, orders_of, perform
from sbg_agents._advice.reasons import brief_reason, reason_for, reason_on_the_way
from sbg_agents._advice.result import CLOSING, Fallback, Step
from sbg_agents._advice.tape import by_the_tape
from sbg_agents._advice.tidying import tidied
from sbg_agents._advice.words import in_words, result_in_words
from sbg_agents._search.lookahead import Lookahead
from sbg_env import Game, Order
from sbg_env.toolkit.analysis import RESULTS, PlayedOrder, Result, asked_models, movers, outcomes

Outcomes = list[tuple[float, PlayedOrder]]

MOST_CHANGES = 3  # That a fallback tells of.
_COURAGE = "fled", "balked"


class _Telling(NamedTuple):
    """One model's move, and what comes after it."""

    ahead: Lookahead
    move: Move  # What is left of it.
    later: Sequence[Move]
    sequel: Sequence[PlayedOrder]  # The later moves, as the plan has them go.
    is_routine: bool
    chance: float = 1.0  # Of the fallback that this is in.


def steps_of(
    ahead: Lookahead, moves: Sequence[Move], worths: Mapping[str, float], routine: Collection[str]
) -> tuple[Step, ...]:
    plays = perform(ahead.game, moves)
    steps: list[Step] = []
    by_model = {name: list(own) for name, own in groupby(plays, lambda played: played.order.model)}
    for n, move in enumerate(moves):
        if own := by_model.get(move.model):
            plays = plays[len(own) :]
            told = list(
                _steps(_Telling(ahead, move, moves[n + 1 :], plays, move.model in routine), own)
            )
            last = max(k for k, step in enumerate(told) if step.why != CLOSING)
            tape = by_the_tape(own[-1].after, move.model) if move.orders else ""
            told[last] = replace(told[last], measured=tape, worth=worths.get(move.model))
            steps += told
    return tuple(steps)


def _steps(telling: _Telling, plays: list[PlayedOrder]) -> Iterator[Step]:
    """Another model's order ends a move (B2), so `end` is said only to stay, or to finish."""
    acts = [played for played in plays if played.order.verb != "end"]
    orders, name = list(telling.move.orders), telling.move.model
    for n, played in enumerate(acts, 1):
        orders = orders[orders.index(played.order) + 1 :]
        why = reason_on_the_way(played, acts[n:]) if acts[n:] else _reason(telling, acts)
        yield _step(telling._replace(move=Move(name, tuple(orders))), played, why)
    for played in plays[len(acts) :]:
        if telling.chance == 1 and not acts:
            yield _step(telling, played, _reason(telling, [played]))
        elif not asked_models(played.after):
            yield Step(played.order, f"{name} ends its move", CLOSING)


def _reason(telling: _Telling, plays: list[PlayedOrder]) -> str:
    if not telling.is_routine:
        return reason_for(plays, telling.later)
    end = end_of(plays[-1].after, telling.sequel)
    return brief_reason(plays[0].before, end, telling.move.model)


def _step(telling: _Telling, played: PlayedOrder, why: str) -> Step:
    name, path = telling.move.model, tuple(point[:2] for point in played.path)
    step = Step(played.order, f"{name} {in_words(played)}", why, _path=path)
    results = _by_result(played)
    if not any(outcome.dice for each in results.values() for _, outcome in each):
        return step
    faces, rank = _faces(results), RESULTS.index(played.result)
    planned = min(results, key=lambda result: abs(RESULTS.index(result) - rank))
    good = (
        each for result, each in results.items() if RESULTS.index(result) >= RESULTS.index(planned)
    )
    return replace(
        step,
        chance=sum(chance for each in good for chance, _ in each),
        needs=faces[planned][0] if faces[planned] else None,
        dice=max(results[planned], key=lambda outcome: outcome[0])[1].dice,
        fallbacks=tuple(
            _fallback(telling, faces[result], each)
            for result, each in results.items()
            if result != planned
        ),
    )


def _by_result(played: PlayedOrder) -> dict[str, Outcomes]:
    """The worst first."""
    found = defaultdict(list)
    for chance, outcome in outcomes(played.before, played.order):
        found[outcome.result].append((chance, outcome))
    return {result: found[result] for result in RESULTS if result in found}


def _faces(results: dict[str, Outcomes]) -> dict[str, tuple[int, ...]]:
    """Of the die that counts, after any re-roll (K6). Courage has none."""
    least = {
        result: min(dice)
        for result, each in results.items()
        if result not in _COURAGE and (dice := [o.test.dice[-1] for _, o in each if o.test])
    }
    ends = dict(zip(least, [*least.values(), 7][1:], strict=True))
    return {r: tuple(range(least[r], ends[r])) if r in least else () for r in results}


def _fallback(telling: _Telling, faces: tuple[int, ...], ways: Outcomes) -> Fallback:
    ahead, rest, later, sequel, *_ = telling
    likeliest, chance = max(ways, key=lambda way: way[0])[1], sum(chance for chance, _ in ways)
    game, name = likeliest.after, rest.model
    line = ahead.follow_up(game, tuple(orders_of([rest, *later])), name, chance * telling.chance)
    moves = moves_of(game, line)
    own = next((move for move in moves if move.model == name), Move(name))
    moves = [own, *(move for move in moves if move is not own)]
    if acts_of(perform(game, moves)) != acts_of(perform(game, [rest, *later])):
        moves = tidied(game, moves, ahead.network)
    plays = perform(game, moves[:1])
    others = perform(end_of(game, plays), moves[1:])
    ends = [end_of(game, plays), *(way.after for _, way in ways if way is not likeliest)]
    resumes = all(_all_legal(end, sequel) for end in ends)
    is_new = not resumes or acts_of(others) != acts_of(sequel)
    inner = _Telling(
        ahead, moves[0], moves[1:], others, telling.is_routine, chance * telling.chance
    )
    return Fallback(
        faces,
        likeliest.dice,
        chance,
        f"{name} {result_in_words(ways)}",
        tuple(_steps(inner, plays)),
        resumes,
        likeliest.result,
        tuple(played.order for played in others) if is_new else (),
        _changes(others, acts_of(sequel)) if is_new else "",
    )


def _changes(plays: Sequence[PlayedOrder], planned: Sequence[Order]) -> str:
    told = []
    for name, group in groupby(plays, lambda played: played.order.model):
        own = list(group)
        acts = [played for played in own if played.order.verb != "end"]
        if acts_of(acts) != [order for order in planned if order.model == name]:
            orders = ", then ".join(map(str, acts_of(acts)))
            told.append(orders or f"{name} stays")
    more = len(told) - MOST_CHANGES
    return "; ".join(told[:MOST_CHANGES] + [f"and {more} more"] * (more > 0))


def _all_legal(game: Game, plays: Sequence[PlayedOrder]) -> bool:
    """Whether these plays can be done from another position, each using up a move that it did."""
    for played in plays:
        again = attempt(game, played.order, played.test.dice[-1] if played.test else Result.PASSED)
        if again is None or movers(again.after) != movers(played.after):
            return False
        game = again.after
    return True
