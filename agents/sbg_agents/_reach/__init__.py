"""Where one model can get to this turn, and with what chance.

`landmarks` proposes points to aim at, and `search` chains the orders that the engine accepts. So
geometry decides only what is tried: whatever is claimed, the engine has planned.
"""
