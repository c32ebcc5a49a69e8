"""I1: splitting the engaged models into as many fights as can be.

The most fights is a maximum matching between the sides. A model left out of it joins the fight of
an enemy that it is engaged with. No fight can gain models on both sides that way, since the
matching could then have been larger.
"""

from sbg_env._engine.data.state import GOOD, NOBODY, Model, engaged_with
from sbg_env._engine.data.table import Table
from sbg_env._jit.decorators import kernel


@kernel
def pair_off(table: Table) -> None:
    """Give every engaged model a fight in `scratch.pairings`."""
    pairings = table.scratch.pairings
    for model in table.models:
        pairings[model.index].partner = pairings[model.index].fight = NOBODY
    for model in table.models:
        if model.engaged and model.side == GOOD:
            _find_partner(table, model)
    for model in table.models:
        pairing = pairings[model.index]
        if pairing.partner != NOBODY:
            pairing.fight = min(model.index, pairing.partner)
    for model in table.models:
        if model.engaged and pairings[model.index].partner == NOBODY:
            for enemy in table.models:
                if engaged_with(model, enemy):
                    pairings[model.index].fight = pairings[enemy.index].fight
                    break


@kernel
def _find_partner(table: Table, seeker: Model) -> None:
    """Search breadth first for a free enemy, moving other pairs along to reach one."""
    pairings, queue = table.scratch.pairings, table.scratch.queue
    for model in table.models:
        pairings[model.index].came_from = NOBODY
    queue[0], head, tail = seeker.index, 0, 1
    while head < tail:
        model = table.models[queue[head]]
        head += 1
        for enemy in table.models:
            pairing = pairings[enemy.index]
            if pairing.came_from != NOBODY or not engaged_with(model, enemy):
                continue
            pairing.came_from = model.index
            if pairing.partner == NOBODY:
                _swap_partners(table, enemy.index)
                return
            queue[tail] = pairing.partner
            tail += 1


@kernel
def _swap_partners(table: Table, enemy: int) -> None:
    pairings = table.scratch.pairings
    while enemy != NOBODY:
        model = pairings[enemy].came_from
        jilted = pairings[model].partner
        pairings[enemy].partner, pairings[model].partner = model, enemy
        enemy = jilted
