"""`advise` and `judge`: the search's plans, made fit to read, explained and measured."""

from sbg_agents._advice.advising import advise
from sbg_agents._advice.judging import judge

__all__ = ["advise", "judge"]
