"""`advise`: the search's plans, made fit to read, explained and measured."""

from sbg_agents._advice.advising import advise

__all__ = ["advise"]
