"""Follows a printed plan through `Game`, as a player would."""

import pytest

from sbg_agents._advice.advising import look_ahead
from sbg_agents._advice.hopes import with_hopes
from sbg_agents._advice.moves import moves_of
from sbg_agents._advice.steps import steps_of
from sbg_env import Order


def explained(game, *orders):
    """The steps that `advise` would print, had its search found these orders."""
    moves = with_hopes(game, moves_of(game, [Order.parse(order) for order in orders]))
    return steps_of(look_ahead("advise", game, 200, 0, "champion"), moves, {}, ())


def follow(game, steps, later=(), finishes=True):
    """Plays the steps, and every fallback, from their text. Returns how many fallbacks it met."""
    game, phase, met = game.copy(), (game.turn, game.to_move), 0
    for number, step in enumerate(steps, 1):
        assert (game.turn, game.to_move) == phase, f"the phase ended before {step.order}"
        check_chances(game, step)
        for fallback in step.fallbacks:
            others = [*(s.order for s in steps[number:]), *later]
            others = [order for order in others if order.model != step.order.model]
            branch = game.copy()
            branch.play(str(step.order), fallback.dice)
            if (branch.turn, branch.to_move) == phase:
                resumed = fallback.instead or others
                assert fallback.instead or fallback.resumes or not others
                met += follow(branch, fallback.orders, resumed, finishes)
            else:
                assert not fallback.orders
            met += 1
        game.play(str(step.order), step.dice)
    for order in later:
        assert (game.turn, game.to_move) == phase, f"the phase ended before {order}"
        if len(game.odds(order)) > 1:
            return met  # Its own fallbacks are followed from the plan itself.
        game.play(str(order))
    assert not finishes or (game.turn, game.to_move) != phase, "the phase is left unfinished"
    return met


def check_chances(game, step):
    rolled = {}
    for chance, events, _ in game.odds(step.order):
        own = events[0]
        die = own.dice[-1] if own.kind == step.order.verb and own.dice else None
        rolled[die] = rolled.get(die, 0) + chance
    if step.needs is None:
        assert (rolled, step.chance, step.fallbacks) == ({None: 1}, 1, ())
        return
    assert step.chance == pytest.approx(sum(p for die, p in rolled.items() if die >= step.needs))
    assert len(step.fallbacks) == len(rolled) - 1
    for fallback in step.fallbacks:
        assert fallback.chance == pytest.approx(sum(rolled.get(die, 0) for die in fallback.rolls))
