"""Plays the games, and gathers what the agent did in them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from sbg_agents._playbook.choices import Choice, choices_in
from sbg_agents._playbook.heroics import EDITION_TACTICS
from sbg_agents._playbook.tactics import TACTICS, Detection, Tactic, detections
from sbg_agents._playbook.worth import Trial, Worth
from sbg_env import Agent, Game, Scenario
from sbg_env.toolkit.analysis import TESTS, VERBS, history
from sbg_env.toolkit.drawing import Point
from sbg_env.toolkit.running import (
    ScenarioSource,
    draw_score,
    fixtures_for,
    level_numbers,
    open_task,
    play_game,
)

SAMPLE = 256  # The uses of a tactic that are kept, unless more are to be replayed.

Progress = Callable[[str, float], None]  # Told what is being done, and what share of it is.


class Use(NamedTuple):
    """One use of a tactic."""

    pair: int  # The two games of a pair share a table and dice.
    choice: Choice
    detection: Detection


@dataclass
class Chapter:
    """What the playbook has found out about one tactic."""

    tactic: Tactic
    count: int = 0
    games: set[int] = field(default_factory=set)  # Those in which it occurs.
    sample: list[Use] = field(default_factory=list)  # Every use has an equal chance to be here.
    worth: Worth | None = None

    def note(self, game: int, use: Use, size: int, rng: np.random.Generator) -> None:
        """The sample stays shuffled, so its first few are a fair sample too."""
        self.count += 1
        self.games.add(game)
        self.sample.insert(int(rng.integers(self.count)), use)
        del self.sample[size:]

    @property
    def verdict(self) -> str:
        return self.worth.verdict if self.worth else "not measured" if self.count else "not seen"


@dataclass
class Book:
    """A playbook: the counts over an agent's games, and a chapter for each tactic."""

    sides: list[str]
    chapters: dict[Tactic, Chapter]
    scores: list[float] = field(default_factory=list)
    verbs: Counter[str] = field(default_factory=Counter)
    tests: Counter[str] = field(default_factory=Counter)  # The orders that rolled a die.
    tables: dict[int | None, Scenario] = field(default_factory=dict)
    spots: dict[tuple[str, str], list[Point]] = field(default_factory=lambda: defaultdict(list))

    @property
    def games(self) -> int:
        return len(self.scores)

    @property
    def score(self) -> float:
        return float(np.mean(self.scores))

    def to_data(self) -> dict[str, Any]:
        tactics = [
            {
                "name": tactic.name,
                "count": chapter.count,
                "per_game": chapter.count / self.games,
                "share_of_games": len(chapter.games) / self.games,
                "verdict": chapter.verdict,
                "worth": chapter.worth and chapter.worth.mean,
                "interval": chapter.worth and chapter.worth.interval,
                "positions": chapter.worth.positions if chapter.worth else 0,
            }
            for tactic, chapter in self.chapters.items()
        ]
        classic = VERBS[: VERBS.index("pass") + 1]
        verbs = {verb: self.verbs[verb] for verb in VERBS if verb in self.verbs or verb in classic}
        tests = {verb: self.tests[verb] for verb in TESTS}
        played = {"games": self.games, "score": self.score}
        return played | {"tactics": tactics, "verbs": verbs, "tests": tests}

    def note(self, game: Game, side: str, choices: list[Choice]) -> None:
        drawn = draw_score(game.scenario)
        self.scores.append(drawn if game.winner is None else float(game.winner == side))
        self.tables[game.scenario.level] = game.scenario
        for played in history(game):
            if played.before.to_move == side:
                self.verbs[played.order.verb] += 1
                self.tests[played.order.verb] += played.test is not None
        for choice in choices:
            if choice.end.status == "table" and choice.end.move_left == 0:
                kind = "charges" if choice.targets else "moves"
                self.spots[side, kind].append((choice.end.x, choice.end.y))


def write_book(
    agent: Agent,
    task: ScenarioSource,
    opponent: Agent,
    games: int,
    levels: str | Iterable[int],
    positions: int,
    seed: int,
    progress: Progress = lambda *_: None,
) -> Book:
    """The games are those that `evaluate` would set. `positions` is how many to replay a tactic."""
    opened, rng = open_task(task), np.random.default_rng([seed, 1])
    sides = opened.sides
    tactics = TACTICS if opened.spec.is_classic else TACTICS + EDITION_TACTICS
    book = Book(sides, {tactic: Chapter(tactic) for tactic in tactics})
    fixtures = fixtures_for(sides, games, level_numbers(levels, [opened]), seed)
    for number, (level, dice, side) in enumerate(fixtures):
        progress("Playing", number / len(fixtures))
        good, evil = (opponent, agent) if side == "evil" else (agent, opponent)
        game = play_game(opened.remembered_level(level), good, evil, dice)
        choices = list(choices_in(game, side))
        book.note(game, side, choices)
        for choice in choices:
            for tactic, detection in detections(choice, tactics):
                use = Use(number // len(sides), choice, detection)
                book.chapters[tactic].note(number, use, max(SAMPLE, positions), rng)

    trial = Trial(agent, opponent, rng)
    for number, (tactic, chapter) in enumerate(book.chapters.items()):
        progress(f"Weighing {tactic.name}", number / len(tactics))
        uses = chapter.sample[:positions]
        chapter.worth = trial.worth(tactic, [u.choice for u in uses], [u.pair for u in uses])
    return book


def default_effort(task: ScenarioSource) -> tuple[int, int]:
    """Games and positions: fewer for a task that is larger than Skirmish, which is 12 by 6."""
    opened = open_task(task)
    size = max(len(Game(opened).models) * opened.spec.turns / (12 * 6), 1)
    return max(round(200 / size), 20), max(round(48 / size), 8)
