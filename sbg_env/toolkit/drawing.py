"""Scenes made of simple shapes, the table drawn in them, and the frame of a page."""

from sbg_env._render import glyphs, palette
from sbg_env._render.closeup import Closeup
from sbg_env._render.composition import draw_sheet, draw_table
from sbg_env._render.contours import region_of
from sbg_env._render.page.template import fill, swatches
from sbg_env._render.picture import Picture, replay_file
from sbg_env._render.setting import Setting, setting_of
from sbg_env._render.shapes import (
    Circle,
    Group,
    Line,
    Pen,
    Point,
    Polygon,
    Scene,
    Shape,
    Text,
    box,
    shade,
)
from sbg_env._render.snapshots import Snapshot
from sbg_env._render.story import read_story
from sbg_env._render.svg import document
from sbg_env._render.words import goal, inches, place, shortened

__all__ = [
    "Circle",
    "Closeup",
    "Group",
    "Line",
    "Pen",
    "Picture",
    "Point",
    "Polygon",
    "Scene",
    "Setting",
    "Shape",
    "Snapshot",
    "Text",
    "box",
    "document",
    "draw_sheet",
    "draw_table",
    "fill",
    "glyphs",
    "goal",
    "inches",
    "palette",
    "place",
    "read_story",
    "region_of",
    "replay_file",
    "setting_of",
    "shade",
    "shortened",
    "swatches",
]
