"""The promises of `Game`'s public methods. These are too slow to check after ten million orders."""

import json
import math
from collections import Counter, defaultdict

from sbg_env import Game, IllegalOrder, Order
from sbg_env._engine.data.table import Scratch
from sbg_env._engine.entries import Stage

ROLLS = 60


def fingerprint(game):
    return game._state.tobytes(), game._models.tobytes(), game._history


def through_json(data):
    return json.loads(json.dumps(data, allow_nan=False))


def soil_the_plans(value, fields=None):
    """No order may depend on what the one before it left in the scratch space."""
    for field in fields or (Scratch.for_thread()[name] for name in ("plan", "sequel")):
        if field.dtype.names:
            soil_the_plans(value, [field[name] for name in field.dtype.names])
        elif field.dtype.kind == "f":
            field[...] = value


class Auditor:
    def __init__(self, tally, rng):
        self.tally, self.rng = tally, rng
        self._pooled = defaultdict(lambda: [0.0, 0.0])  # The excess count, and its variance.

    def play(self, game, order):
        """Play an order through the public door. Returns whether it was legal."""
        assert Order.parse(str(order)) == order
        before, copy = fingerprint(game), game.copy()
        mid_decision = game.phase != "move" or bool(game._state["calling"][0])
        soil_the_plans(0.0)
        try:
            events = copy.play(order)
        except IllegalOrder as refusal:
            assert fingerprint(copy) == before, "a refused order changed the game"
            self._check_wording(str(refusal))
            return False
        assert all(map(str, events))
        self._check_odds(game, order)
        if self.rng.random() < (0.5 if mid_decision else 0.1):
            self._check_position(game, order, events, copy)
        assert fingerprint(game) == before, "a copy, or odds, changed the original"
        after = fingerprint(copy)
        soil_the_plans(self.rng.uniform(1, 9))
        assert game.play(order) == events, "a copy rolled other dice"
        assert fingerprint(copy) == after, "the original changed its copy"
        assert fingerprint(game)[:2] == after[:2], "the last plan has leaked into the game"
        self.tally["copies independent"] += 1
        self.tally["copies made in mid-decision"] += mid_decision
        return True

    def _check_wording(self, message):
        assert message.partition(": ")[2][:1].strip(), f"no reason in: {message}"
        assert not any(mark in message for mark in ("  ", "{", "None", "something")), message
        self.tally["refusals with a reason"] += 1

    def _check_odds(self, game, order):
        outcomes = game.odds(order)
        assert math.isclose(sum(outcome.probability for outcome in outcomes), 1, abs_tol=1e-12)
        self.tally["odds summed to 1"] += 1
        chances = {}
        for outcome in outcomes:
            dice = tuple(die for event in outcome.events for die in event.dice)
            result, events = resolve(game.copy(), order, dice)
            assert result not in chances, "two outcomes are the same"
            chances[result] = outcome.probability, tuple((e.kind, e.result) for e in events)
        if not any(event.dice for event in events):
            assert len(outcomes) == 1
            return
        rolled = Counter(
            resolve(game.copy(self.rng.randrange(2**63)), order, ())[0] for _ in range(ROLLS)
        )
        assert rolled.keys() <= chances.keys(), "the dice gave a result that odds does not list"
        for result, (chance, story) in chances.items():
            pool = self._pooled[story]
            pool[0] += rolled[result] - ROLLS * chance
            pool[1] += ROLLS * chance * (1 - chance)
        self.tally[f"odds set against {ROLLS} rolls"] += 1

    def check_frequencies(self):
        """Pooled over all the orders with a like result, so that a small bias shows."""
        for story, (excess, variance) in self._pooled.items():
            assert abs(excess) <= 5 * math.sqrt(variance) + 4, f"odds are wrong for {story}"

    def _check_position(self, game, order, events, played):
        position = through_json(game.position())
        loaded = Game(position, seed=0)
        assert loaded.position() == position, "a position loads as another"
        assert loaded.models == game.models
        if order.model:
            assert loaded.options(order.model) == game.options(order.model)
            for option in loaded.options(order.model):
                game._check(option)
                self.tally["options found legal"] += 1
        assert loaded.play(order, [die for event in events for die in event.dice]) == events
        assert loaded.position() == played.position(), "a loaded position plays on differently"
        self.tally["positions loaded again"] += 1

    def finish(self, game):
        position = game.position()
        replayed = Game.replay(through_json(game.record()))
        assert replayed.position() == position, "a record replays to another game"
        loaded = Game(through_json(position), seed=0)
        assert (loaded.position(), loaded.winner) == (position, game.winner)
        self.tally["records replayed"] += 1


def resolve(game, order, dice):
    """The models after the order itself, and its events."""
    events = game._run(order, dice, Stage.RESOLVE)
    return game._models.tobytes(), events
