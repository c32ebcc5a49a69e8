"""An encoding as Python drives it: its arrays, and its entry points."""

from typing import Any

from sbg_env._encoding.v0.encoding import CONTINUOUS, Offer
from sbg_env._encoding.v0.scratch import ViewScratch
from sbg_env._encoding.v0.spaces import Buffers
from sbg_env._jit.records import restored
from sbg_env._runtime.compiled import v0
from sbg_env._runtime.compiled.loop import Loop
from sbg_env.game import Game


class V0Encoder:
    """The `-v0` observations and actions of a batch of games."""

    def __init__(self, size: int, with_facts: bool = False) -> None:
        self.offers, self.with_facts = Offer.zeros(size), with_facts

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved, offers=restored(saved["offers"], Offer))

    @property
    def masks(self) -> Any:
        return self.offers["mask"]

    def new_buffers(self) -> Buffers:
        return Buffers.allocate(len(self.offers), self.with_facts)

    def load_actions(self, orders: Any, where: Any, kind: str, actions: Any) -> None:
        """Turn checked actions into the orders of some slots."""
        if kind == "discrete":
            orders[where] = actions
        else:
            orders[where], self.offers["controls"][where] = CONTINUOUS, actions

    def advance(self, loop: Loop, buffers: Buffers, start: int, stop: int) -> int:
        return v0.advance(loop, (self.offers, *buffers, ViewScratch.for_thread()), start, stop)

    def show(self, game: Game, model: int) -> Buffers:
        """What one model of a lone game is shown. This thread's scratch is left with its menu."""
        buffers = Buffers.allocate(1, self.with_facts)
        own = Offer.for_thread(), *buffers, ViewScratch.for_thread()
        v0.show(game._arrays(), game.scenario._route_maps.arrays(), own, model)
        return buffers
