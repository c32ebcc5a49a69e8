"""Scores a line over the results of its tests, with a follow-up to each, and the enemy's reply."""

import math
import zlib
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from sbg_agents._search.budget import budget_for
from sbg_agents._search.chance import shared_out, ways_of
from sbg_agents._search.endings import is_ending, wandered
from sbg_agents._search.network import Line, climbs_from, completed, rolled_on
from sbg_env import Agent, Game, Order
from sbg_env.toolkit.analysis import asked_models, enemy_has_moved, model_of, preview, stage_of
from sbg_env.toolkit.kernels import commands_of, orders_in
from sbg_env.toolkit.running import SCRIPTS, ValueAgent, champion, consult, name_of, wilson_interval

CLIMBS_KEPT = 24
SECOND_THOUGHTS = 1 / 24  # Of an ending's budget, for a reply or a follow-up that is certain.
ANSWER_SHARE = 1 / 2
LEAST_EFFORT = 50  # In simulations. With less, the network decides alone.
RETHINKERS = 3  # After a surprise, so many of the nearest models may change their orders.
WORTH_CHANGING = 0.004, 0.012  # A follow-up must gain this: in an ending, and elsewhere.
REPLIES = 6  # Any agent but a value network may choose at random, so it is asked this often.
SLOW_PATHS = 6  # Against an agent that is not compiled.


class Score(NamedTuple):
    """A line's mean score for the side to move."""

    mean: float
    interval: tuple[float, float]
    trials: int


@dataclass(eq=False)
class _Node:
    """A position on the way through the turn, with the orders that its mover means to give."""

    game: Game
    line: Line
    effort: float  # The simulations that a fresh decision gets.
    surprised: str | None = None  # The model whose test has just gone otherwise than planned.
    is_last: bool = False


class _Trial(NamedTuple):
    """One scoring of one line."""

    dice: int
    rolls: int
    scores: np.ndarray  # For each path.
    rng: np.random.Generator  # The agents' own.


class Lookahead:
    """One position, its opponent and its budget. It never sees the game's dice."""

    def __init__(self, game: Game, opponent: Agent, simulations: int | None, seed: int) -> None:
        self.game, self.opponent, self.seed = game.copy(seed), opponent, seed
        self.side, self.network = game.to_move or "", champion()
        self.simulations, self.budget = simulations, budget_for(game, simulations)
        self.is_ending = is_ending(game)
        is_compiled = isinstance(opponent, ValueAgent) or name_of(opponent) in SCRIPTS
        if not (is_compiled or self.is_ending) and self.budget.paths > SLOW_PATHS:
            rolls = self.budget.rolls * self.budget.paths // SLOW_PATHS
            self.budget = self.budget._replace(paths=SLOW_PATHS, rolls=rolls)
        self._thoughts: dict[Any, tuple[float, Line]] = {}

    def lines(self, game: Game, hint: Line = (), share: float = 1.0) -> list[Line]:
        """What the searches find for the side to move, with this share of the budget."""
        rng, start = np.random.default_rng([self.seed, 0]), commands_of(game, hint)
        climbs = climbs_from(game, self.network, start, self.budget.climbing * share, rng)
        found = [orders_in(game, line) for line in climbs[: 3 if self.is_ending else CLIMBS_KEPT]]
        found += wandered(game, self.budget.wandering * share, rng) if self.is_ending else []
        return list(dict.fromkeys(found))

    def score(self, line: Line, dice: int = 0, share: float = 1.0) -> Score:
        """Lines that are scored with the same `dice` and `share` have the same luck."""
        effort = self.budget.wandering * SECOND_THOUGHTS * share
        scores = self._scores(_Node(self.game, line, effort), dice, share)
        trials = scores.repeat(self.budget.rolls)
        interval = wilson_interval(scores if scores.var() else trials)
        return Score(float(scores.mean()), interval, len(trials))

    def follow_up(self, game: Game, rest: Line, model: str, chance: float) -> Line:
        """The orders that `score` goes on with, after a model's test has had this result."""
        effort = self.budget.wandering * SECOND_THOUGHTS * chance
        return self._think(_Node(game, rest, effort, model)) if asked_models(game) else ()

    def best_after(self, game: Game, hint: Line, share: float) -> Line:
        """The rest of the side's moves, from a position part of the way through them."""
        if not self.is_ending:
            return self.lines(game, hint, share)[0]
        return self._think(_Node(game, hint, self.budget.wandering * share / 2))

    def _scores(self, root: _Node, dice: int, share: float) -> np.ndarray:
        paths = max(math.ceil(self.budget.paths * share), 2)
        rng = np.random.default_rng([self.seed, dice])
        trial = _Trial(int(rng.integers(2**62)), self.budget.rolls, np.empty(paths), rng)
        replies = (
            1 if isinstance(self.opponent, ValueAgent) or root.game is not self.game else REPLIES
        )
        waiting = [(root, here) for here in np.array_split(np.arange(paths), min(replies, paths))]
        while waiting:
            node, here = waiting.pop()
            if node.is_last:
                trial.scores[here] = self._rolled_on(node.game, here, trial)
                continue
            order, chances, children = self._step(node, trial.rng)
            if len(children) == 1:
                waiting.append((children[0], here))
                continue
            taken = shared_out(_draws(node.game, order, trial)[here], chances)
            waiting += [(children[way], here[taken == way]) for way in np.unique(taken)]
        return trial.scores

    def _rolled_on(self, game: Game, paths: np.ndarray, trial: _Trial) -> Any:
        seeds = trial.dice + paths[:, None] * trial.rolls + np.arange(trial.rolls)
        enemy, flat = name_of(self.opponent), seeds.ravel().astype(np.uint64)
        return rolled_on(game, self.network, self.side, flat, enemy).reshape(seeds.shape).mean(1)

    def _step(
        self, node: _Node, rng: np.random.Generator
    ) -> tuple[Order, list[float], list[_Node]]:
        """The next order, and the chance of each position that it may lead to."""
        game, line = node.game, () if node.surprised else _from_first_legal(node.game, node.line)
        if not line and game.phase == "move" and (node.line or self._searches(node)):
            line = _from_first_legal(game, self._think(node))
        agent = self.network if game.to_move == self.side else self.opponent
        order = line[0] if line else consult(agent, game, rng)
        ways, children = list(ways_of(game, order)), []
        for way in ways:
            goes_on = game.phase == "move" and stage_of(way.game) == stage_of(game)
            surprised = order.model if goes_on and way.result != "passed" else None
            rest = line[1:] if goes_on else ()
            children.append(_Node(way.game, rest, node.effort * way.chance, surprised, way.is_last))
        return order, [way.chance for way in ways], children

    def _searches(self, node: _Node) -> bool:
        """In an ending the champion searches, in either seat. Other opponents play as they do."""
        is_champion = node.game.to_move == self.side or self.opponent is self.network
        return is_champion and node.effort >= LEAST_EFFORT

    def _think(self, node: _Node) -> Line:
        """The rest of the mover's line or, if that is plainly better, another."""
        game, effort = node.game, node.effort * self._searches(node)
        rest = tuple(o for o in node.line if (o.model, o.verb) != (node.surprised, "end"))
        key = game.models, stage_of(game), rest
        if key not in self._thoughts or self._thoughts[key][0] < effort / 1.5:
            near = _nearest_movers(game, node.surprised)
            starts = dict.fromkeys([rest, tuple(o for o in rest if o.model not in near)])
            options = [completed(game, self.network, start) for start in starts]
            if effort:
                rng = np.random.default_rng([self.seed, 1])
                lines = dict.fromkeys(
                    [*(line for _, line in options), *wandered(game, effort, rng)]
                )
                options = [(self._worth_to_mover(game, line, effort), line) for line in lines]
            best = max(options, key=lambda option: option[0])
            is_better = best[0] > options[0][0] + WORTH_CHANGING[not self.is_ending] * bool(rest)
            self._thoughts[key] = effort, (best if is_better else options[0])[1]
        return self._thoughts[key][1]

    def _worth_to_mover(self, game: Game, line: Line, effort: float) -> float:
        """An enemy that moves first must reckon with our search, and not only with the network."""
        is_answered = game.to_move != self.side and not enemy_has_moved(game)
        node = _Node(game, line, effort * ANSWER_SHARE * is_answered)
        score = float(self._scores(node, dice=2**20, share=1 / 6).mean())
        return score if game.to_move == self.side else -score


def _from_first_legal(game: Game, line: Line) -> Line:
    return next((line[n:] for n, order in enumerate(line) if preview(game, order).legal), ())


def _draws(game: Game, order: Order, trial: _Trial) -> np.ndarray:
    """One for each path. A model's first test meets the same ones, whatever came before it."""
    name = order.model or ""
    again = bool(name and model_of(game, name).tested)
    key = [trial.dice, zlib.crc32(name.encode()), again]
    return np.random.default_rng(key).random(len(trial.scores))


def _nearest_movers(game: Game, name: str | None) -> set[str]:
    if name is None:
        return set()
    at, others = game.model(name), (game.model(m) for m in asked_models(game) if m != name)
    ranked = sorted(others, key=lambda other: math.hypot(other.x - at.x, other.y - at.y))
    return {name, *(other.name for other in ranked[:RETHINKERS])}
