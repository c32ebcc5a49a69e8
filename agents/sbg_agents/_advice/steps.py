"""A plan's moves, as the steps that a player reads: each with its chance, reason and fallbacks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from sbg_agents._advice.deeds import Move, PlayedOrder, attempt, end_of, markers_of, movers, perform
from sbg_agents._advice.reasons import reason_for, reason_on_the_way
from sbg_agents._advice.result import CLOSING, Fallback, Step
from sbg_agents._advice.words import in_words, result_in_words
from sbg_env import Game

_RESULTS = "failed", "passed", "flawless"


def with_hopes(game: Game, moves: Sequence[Move]) -> list[Move]:
    """A move counts on a flawless test if that is its point: a charge, an escape or a marker."""

    def gains(deeds: list[PlayedOrder], name: str) -> set[object]:
        model = end_of(game, deeds).model(name)
        return {*markers_of(end_of(game, deeds), name), model.status, *["fights"] * model.engaged}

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
    deeds = perform(game, moves)
    steps: list[Step] = []
    by_model = {name: list(own) for name, own in groupby(deeds, lambda deed: deed.order.model)}
    for n, move in enumerate(moves):
        if own := by_model.get(move.model):
            deeds = deeds[len(own) :]
            steps += _steps(move, own, moves[n + 1 :], deeds, stays=True)
    return tuple(steps)


def _steps(
    move: Move,
    deeds: list[PlayedOrder],
    later: Sequence[Move],
    sequel: list[PlayedOrder],
    stays: bool,
) -> Iterator[Step]:
    """Another model's order ends a move (B2), so `end` is said only to stay, or to finish."""
    acts = [deed for deed in deeds if deed.order.verb != "end"]
    orders = list(move.orders)
    for n, deed in enumerate(acts, 1):
        orders = orders[orders.index(deed.order) + 1 :]
        why = reason_on_the_way(deed, acts[n:]) if acts[n:] else reason_for(acts, later)
        yield _step(deed, why, move._replace(orders=tuple(orders)), later, sequel)
    for deed in deeds[len(acts) :]:
        if stays and not acts:
            yield _step(deed, reason_for([deed], later), move, later, sequel)
        elif not movers(deed.after):
            yield Step(deed.order, f"{move.model} ends its move", CLOSING, 1.0, None, (), (), ())


def _step(
    deed: PlayedOrder, why: str, rest: Move, later: Sequence[Move], sequel: list[PlayedOrder]
) -> Step:
    words, path = f"{rest.model} {in_words(deed)}", tuple(point[:2] for point in deed.path)
    if deed.test is None:
        return Step(deed.order, words, why, 1.0, None, (), (), path)
    results = _results(deed)
    least = [_die(outcomes[0][1]) for outcomes in results]
    faces = [tuple(range(a, b)) for a, b in zip(least, [*least[1:], 7], strict=True)]
    planned = max(n for n in range(len(results)) if least[n] <= _die(deed))
    fallbacks = tuple(
        _fallback(faces[n], each, rest._replace(hopeful=False), later, sequel)
        for n, each in enumerate(results)
        if n != planned
    )
    chance = sum(chance for each in results[planned:] for chance, _ in each)
    return Step(deed.order, words, why, chance, least[planned], deed.dice, fallbacks, path)


def _die(deed: PlayedOrder) -> int:
    """The one that counts, after any re-roll (K6)."""
    return deed.test.dice[-1] if deed.test else 0


def _results(deed: PlayedOrder) -> list[list[tuple[float, PlayedOrder]]]:
    """The outcomes of `Game.odds`, short of the fights, by the test's result; worst first."""
    found = defaultdict(list)
    for rolls in deed.before._distinct_rolls(deed.order):
        if (outcome := attempt(deed.before, deed.order, rolls.dice)) and outcome.test:
            found[outcome.test.result].append((float(rolls.probability), outcome))
    return [found[result] for result in _RESULTS if result in found]


def _fallback(
    faces: tuple[int, ...],
    outcomes: list[tuple[float, PlayedOrder]],
    rest: Move,
    later: Sequence[Move],
    sequel: list[PlayedOrder],
) -> Fallback:
    first = outcomes[0][1]
    deeds = perform(first.after, [rest])
    ends = [end_of(first.after, deeds), *(outcome.after for _, outcome in outcomes[1:])]
    return Fallback(
        faces,
        first.dice,
        sum(chance for chance, _ in outcomes),
        f"{rest.model} {result_in_words(outcomes)}",
        tuple(_steps(rest, deeds, later, sequel, stays=False)),
        all(_all_legal(end, sequel) for end in ends),
    )


def _all_legal(game: Game, deeds: Sequence[PlayedOrder]) -> bool:
    """Whether these deeds can be done from another position, each using up a move that it did."""
    for deed in deeds:
        again = attempt(game, deed.order, deed.dice)
        if again is None or movers(again.after) != movers(deed.after):
            return False
        game = again.after
    return True
