"""A plan's moves, as the steps that a player reads: each with its chance, reason and fallbacks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from sbg_agents._advice.moves import Move, attempt, end_of, perform
from sbg_agents._advice.reasons import reason_for, reason_on_the_way
from sbg_agents._advice.result import CLOSING, Fallback, Step
from sbg_agents._advice.words import in_words, result_in_words
from sbg_env import Game
from sbg_env.toolkit.analysis import PlayedOrder, markers_of, movers, outcomes

_RESULTS = "failed", "passed", "flawless"


def with_hopes(game: Game, moves: Sequence[Move]) -> list[Move]:
    """A move counts on a flawless test if that is its point: a charge, an escape or a marker."""

    def gains(plays: list[PlayedOrder], name: str) -> set[object]:
        model = end_of(game, plays).model(name)
        return {*markers_of(end_of(game, plays), name), model.status, *["fights"] * model.engaged}

    moves = list(moves)
    for n, move in enumerate(moves):
        usual, hopeful = perform(game, [move]), move._replace(hopeful=True)
        best = perform(game, [hopeful])
        if gains(best, move.model) - gains(usual, move.model):
            sequel = perform(end_of(game, usual), moves[n + 1 :])
            if _all_legal(end_of(game, best), sequel):
                moves[n], usual = hopeful, best
        game = end_of(game, usual)
    return moves


def steps_of(game: Game, moves: Sequence[Move]) -> tuple[Step, ...]:
    plays = perform(game, moves)
    steps: list[Step] = []
    by_model = {name: list(own) for name, own in groupby(plays, lambda played: played.order.model)}
    for n, move in enumerate(moves):
        if own := by_model.get(move.model):
            plays = plays[len(own) :]
            steps += _steps(move, own, moves[n + 1 :], plays, stays=True)
    return tuple(steps)


def _steps(
    move: Move,
    plays: list[PlayedOrder],
    later: Sequence[Move],
    sequel: list[PlayedOrder],
    stays: bool,
) -> Iterator[Step]:
    """Another model's order ends a move (B2), so `end` is said only to stay, or to finish."""
    acts = [played for played in plays if played.order.verb != "end"]
    orders = list(move.orders)
    for n, played in enumerate(acts, 1):
        orders = orders[orders.index(played.order) + 1 :]
        why = reason_on_the_way(played, acts[n:]) if acts[n:] else reason_for(acts, later)
        yield _step(played, why, move._replace(orders=tuple(orders)), later, sequel)
    for played in plays[len(acts) :]:
        if stays and not acts:
            yield _step(played, reason_for([played], later), move, later, sequel)
        elif not movers(played.after):
            yield Step(played.order, f"{move.model} ends its move", CLOSING, 1.0, None, (), (), ())


def _step(
    played: PlayedOrder, why: str, rest: Move, later: Sequence[Move], sequel: list[PlayedOrder]
) -> Step:
    words, path = f"{rest.model} {in_words(played)}", tuple(point[:2] for point in played.path)
    if played.test is None:
        return Step(played.order, words, why, 1.0, None, (), (), path)
    results = _results(played)
    least = [_die(each[0][1]) for each in results]
    faces = [tuple(range(a, b)) for a, b in zip(least, [*least[1:], 7], strict=True)]
    planned = max(n for n in range(len(results)) if least[n] <= _die(played))
    fallbacks = tuple(
        _fallback(faces[n], each, rest._replace(hopeful=False), later, sequel)
        for n, each in enumerate(results)
        if n != planned
    )
    chance = sum(chance for each in results[planned:] for chance, _ in each)
    return Step(played.order, words, why, chance, least[planned], played.dice, fallbacks, path)


def _die(played: PlayedOrder) -> int:
    """The one that counts, after any re-roll (K6)."""
    return played.test.dice[-1] if played.test else 0


def _results(played: PlayedOrder) -> list[list[tuple[float, PlayedOrder]]]:
    """The order's outcomes, by the test's result; worst first."""
    found = defaultdict(list)
    for chance, outcome in outcomes(played.before, played.order):
        if outcome.test:
            found[outcome.test.result].append((chance, outcome))
    return [found[result] for result in _RESULTS if result in found]


def _fallback(
    faces: tuple[int, ...],
    outcomes: list[tuple[float, PlayedOrder]],
    rest: Move,
    later: Sequence[Move],
    sequel: list[PlayedOrder],
) -> Fallback:
    first = outcomes[0][1]
    plays = perform(first.after, [rest])
    ends = [end_of(first.after, plays), *(outcome.after for _, outcome in outcomes[1:])]
    return Fallback(
        faces,
        first.dice,
        sum(chance for chance, _ in outcomes),
        f"{rest.model} {result_in_words(outcomes)}",
        tuple(_steps(rest, plays, later, sequel, stays=False)),
        all(_all_legal(end, sequel) for end in ends),
    )


def _all_legal(game: Game, plays: Sequence[PlayedOrder]) -> bool:
    """Whether these plays can be done from another position, each using up a move that it did."""
    for played in plays:
        again = attempt(game, played.order, played.dice)
        if again is None or movers(again.after) != movers(played.after):
            return False
        game = again.after
    return True
