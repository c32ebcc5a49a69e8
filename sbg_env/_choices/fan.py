"""Sweeps the whole fan of headings: one vectorised pass finds what each heading may meet."""

from sbg_env._choices.actions import HEADINGS, direction
from sbg_env._choices.guide import Fan
from sbg_env._engine.bits import WIDTH, single
from sbg_env._engine.geometry import may_meet_patch, meets_face
from sbg_env._engine.jit import kernel
from sbg_env._engine.surroundings import Surroundings
from sbg_env._engine.sweep import may_meet_model, sweep_among


@kernel
def spread_fan(around: Surroundings, side: int, fan: Fan) -> None:
    x, y, radius = around.x, around.y, around.radius
    for heading in range(HEADINGS):
        fan.faces[heading] = fan.models[heading] = fan.areas[heading] = 0
    for index in range(min(around.face_count, WIDTH)):
        face = around.faces[index]
        for heading in range(HEADINGS):
            dx, dy = direction(side, heading)
            fan.faces[heading] |= single(index, meets_face(face, x, y, dx, dy, radius))
    for index in range(min(around.neighbour_count, WIDTH)):
        other = around.neighbours[index]
        for heading in range(HEADINGS):
            dx, dy = direction(side, heading)
            fan.models[heading] |= single(index, may_meet_model(other, dx, dy))
    for index in range(min(around.area_count, WIDTH)):
        patch = around.areas[index]
        for heading in range(HEADINGS):
            dx, dy = direction(side, heading)
            fan.areas[heading] |= single(index, may_meet_patch(patch, x, y, dx, dy, radius))


@kernel
def sweep_heading(around: Surroundings, side: int, fan: Fan, heading: int) -> None:
    dx, dy = direction(side, heading)
    sweep_among(around, dx, dy, fan.faces[heading], fan.models[heading], fan.areas[heading])
