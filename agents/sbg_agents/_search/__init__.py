"""Search on the compiled engine. It needs no torch."""

from sbg_agents._search.champion import SearchingChampion
from sbg_agents._search.planner import Planner
from sbg_agents._search.plans import find_plans, measure

__all__ = ["Planner", "SearchingChampion", "find_plans", "measure"]
