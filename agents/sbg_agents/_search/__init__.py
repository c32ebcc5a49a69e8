"""Search on the compiled engine. It needs no torch."""

from sbg_agents._search.champion import SearchingChampion
from sbg_agents._search.planner import Planner

__all__ = ["Planner", "SearchingChampion"]
