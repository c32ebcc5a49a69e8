"""`advise`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from sbg_agents._advice.answers import PASS, answer_step, answers_for
from sbg_agents._advice.hopes import with_hopes
from sbg_agents._advice.moves import FEW_MOVES, Move, line_of, moves_of
from sbg_agents._advice.plans import Comparison, Plan
from sbg_agents._advice.text import tell
from sbg_agents._advice.tidying import tidied
from sbg_agents._advice.variety import different, roles_in, scripted_plan, summary, variations
from sbg_agents._players.loading import load
from sbg_agents._search.lookahead import Lookahead, Score
from sbg_agents._search.network import Line
from sbg_env import Agent, Game
from sbg_env.toolkit.running import CHAMPION, as_agent, name_of

ALTERNATIVES = 3
PATHS_FOR_HEATS = 24  # With fewer, a heat would say less than the search's own ranking does.
ENTRANTS = 8
HEAT_SHARE = 1 / 4
NOTABLE = 0.05  # A plan that loses this much to the champion's reply gets a caution.
WORTH_DECLARING = 0.01  # An answer that gains less over passing is not offered.

HEATS, FINAL = 1, 2  # Each has its own dice.

Progress = Callable[[float], None]  # Told what share of the work is done. It may raise, to stop it.


@dataclass(frozen=True)
class Advice(Comparison):
    """What `advise` gives. `str` tells it in words."""

    def __str__(self) -> str:
        return tell(self).plain


def advise(
    game: Game, simulations: int | None = None, seed: int = 0, opponent: Agent | str = CHAMPION
) -> Advice:
    """The best plan that a search finds for the side to move, against that opponent's reply.

    `simulations` is the search's budget. The game does not change, and its dice are not seen.
    """
    return advice_for(look_ahead("advise", game, simulations, seed, opponent))


def look_ahead(
    asker: str, game: Game, simulations: int | None, seed: int, opponent: Agent | str
) -> Lookahead:
    if not isinstance(game, Game):
        raise TypeError(f"{asker} takes a Game, not {type(game).__name__}")
    if game.over:
        raise ValueError(f"the game is over, so there is nothing to {asker}")
    agent = load(opponent) if isinstance(opponent, str) else as_agent(opponent)
    return Lookahead(game, agent, simulations, seed)


def advice_for(ahead: Lookahead, rival: Line = (), progress: Progress = lambda _: None) -> Advice:
    """A `rival` line is searched from, and takes part in the final."""
    game = ahead.game
    if game.phase == "move":
        still = line_of(game, moves_of(game, []))
        lines = [*_finalists(ahead, rival, progress), *[rival] * bool(rival), still]
    else:
        still, lines = (PASS,), [(answer,) for answer in answers_for(ahead)]
    scores: dict[Line, Score] = {}
    for line in dict.fromkeys(lines):
        progress(0.7 + 0.3 * len(scores) / len(lines))
        scores[line] = ahead.score(line, FINAL)
    least = 0.0 if game.phase == "move" else scores[still].mean + WORTH_DECLARING
    offered = [line for line in scores if line == still or scores[line].mean >= least]
    best, *others = sorted(offered, key=lambda line: -scores[line].mean)
    others = [line for line in others if scores[line].mean > scores[still].mean]
    gists = _gists(game, best, others)
    return Advice._of(
        ahead,
        best,
        gists.pop(best),
        scores[best],
        side=ahead.side,
        opponent=name_of(ahead.opponent),
        alternatives=tuple(Plan._of(ahead, line, gists[line], scores[line]) for line in gists),
        standing_still=Plan._of(ahead, still, _idle(game), scores[still]),
        caution=_caution(ahead, best, scores[best]),
    )


def _finalists(ahead: Lookahead, hint: Line, progress: Progress) -> Iterator[Line]:
    """Plans that differ, each as it will be printed."""
    game = ahead.game
    progress(0.0)
    found = [moves_of(game, line) for line in ahead.lines(game, hint)]
    count = 1 + ALTERNATIVES if len(found[0]) <= FEW_MOVES else 2
    if ahead.budget.paths >= PATHS_FOR_HEATS:
        found = _after_heats(ahead, found, progress)
    for moves in islice(different(game, found), count):
        progress(0.65)
        hopeful = with_hopes(game, moves, ahead if len(moves) <= FEW_MOVES else None)
        yield line_of(game, tidied(game, hopeful, ahead.network))


def _after_heats(ahead: Lookahead, found: list[list[Move]], progress: Progress) -> list[list[Move]]:
    """The most promising, and some that are unlike them; the best first."""
    game, entrants = ahead.game, found if ahead.is_ending else found[:ENTRANTS]
    offered = chain(found, [scripted_plan(game, "tactician")])
    offered = chain(offered, variations(game, found[0]) if ahead.is_ending else ())
    entrants = [*entrants, *islice(different(game, offered), 2 + ALTERNATIVES)]
    plans, scores = {line_of(game, moves): moves for moves in entrants}, dict[Line, float]()
    for line in plans:
        progress(0.35 + 0.3 * len(scores) / len(plans))
        scores[line] = ahead.score(line, HEATS, HEAT_SHARE).mean
    ranked = sorted(plans, key=lambda line: (-scores[line], len(line) * ahead.is_ending))
    return [plans[line] for line in ranked]


def _gists(game: Game, best: Line, others: Sequence[Line]) -> dict[Line, str]:
    """Of the best plan, and of how each other differs, if it does."""
    if game.phase != "move":
        return {line: answer_step(game, line[0]).words for line in [best, *others]}
    roles = roles_in(game, moves_of(game, best))
    gists = {best: summary(roles)}
    for line in others:
        own = roles_in(game, moves_of(game, line))
        if any(own[name].differs_from(roles[name]) for name in own) and len(gists) <= ALTERNATIVES:
            gists[line] = summary(own, roles)
    return gists


def _idle(game: Game) -> str:
    return "nobody moves" if game.phase == "move" else answer_step(game, PASS).words


def _caution(ahead: Lookahead, line: Line, score: Score) -> str:
    if ahead.opponent is ahead.network:
        return ""
    other = Lookahead(ahead.game, ahead.network, ahead.simulations, ahead.seed).score(line, FINAL)
    if other.mean > score.mean - NOTABLE or other.interval[1] > score.interval[0]:
        return ""
    return (
        f"This plan counts on a mistake that {name_of(ahead.opponent)} makes."
        f" Against the champion's reply it scores {other.mean:.2f}."
    )
