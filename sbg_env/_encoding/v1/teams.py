"""`control="all"`: a side's models choose at once, and their actions are played in turn.

A *team* is those models, with a *place* for each in the file's order.
"""

from sbg_env._encoding.v1.actions import POSTURE
from sbg_env._encoding.v1.entities import row_of
from sbg_env._encoding.v1.offers import Offer
from sbg_env._engine.data.plan import Plan, Verb
from sbg_env._engine.data.state import NOBODY, Ask, Model, Status
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.queue import is_asked
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Rows


@kernel
def place_of(table: Table, model: Model) -> int:
    return row_of(table, model.side, model.index)


@kernel
def member_at(table: Table, fellow: Model, place: int) -> int:
    """The model at a place in a fellow's team; `NOBODY` if there is none, or it is out of play."""
    index = fellow.index - place_of(table, fellow) + place
    if index >= len(table.models) or table.models[index].side != fellow.side:
        return NOBODY
    return index if table.models[index].status <= Status.RESERVE else NOBODY


@kernel
def ask_team(table: Table, fellow: Model, offers: Rows[Offer]) -> None:
    """Note which models are to choose."""
    state, asked = table.state, 0
    has_the_move = not state.over and state.decision.side == fellow.side
    for place in range(len(offers)):
        offer, index = offers[place], member_at(table, fellow, place)
        offer.side, offer.turn, offer.in_play = fellow.side, state.turn, index != NOBODY
        offer.phase = state.phase
        offer.to_move = has_the_move and index != NOBODY and is_asked(table, table.models[index])
        asked += offer.to_move
    for offer in offers:
        offer.alone = asked == 1


@kernel
def note_played(offer: Offer, plan: Plan) -> None:
    """Among others, a model that has only stood up or come on has its action still to take."""
    rises = plan.command.verb == Verb.STAND and offer.action != POSTURE
    offer.to_move = not offer.alone and (rises or plan.command.verb == Verb.ENTER)


@kernel
def team_goes_on(table: Table, offers: Rows[Offer]) -> bool:
    """Whether the next model has an action to play or, having played one, a move to end (B2)."""
    state, decision = table.state, table.state.decision
    if (
        decision.kind == Ask.NOTHING
        or state.phase != offers[0].phase
        or decision.side != offers[0].side
        or state.turn != offers[0].turn
    ):
        return False
    model = table.models[decision.model]
    offer = offers[place_of(table, model)]
    return offer.to_move or (model.orders > 0 and not offer.alone)
