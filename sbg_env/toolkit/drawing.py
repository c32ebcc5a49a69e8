"""Scenes made of simple shapes, the table drawn in them, and the frame of a page."""

from sbg_env._render import glyphs, palette
from sbg_env._render.closeup import Closeup
from sbg_env._render.composition import bare_view, draw_sheet, draw_table
from sbg_env._render.contours import region_of
from sbg_env._render.page.template import fill, shared_file, swatches
from sbg_env._render.picture import Picture, draw_bare, replay_file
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
from sbg_env._render.story import last_beats, read_story
from sbg_env._render.svg import document, element
from sbg_env._render.trails import routes
from sbg_env._render.words import (
    about_told,
    ending,
    goal,
    inches,
    place,
    progress,
    shortened,
    strength,
)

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
    "about_told",
    "bare_view",
    "box",
    "document",
    "draw_bare",
    "draw_sheet",
    "draw_table",
    "element",
    "ending",
    "fill",
    "glyphs",
    "goal",
    "inches",
    "last_beats",
    "palette",
    "place",
    "progress",
    "read_story",
    "region_of",
    "replay_file",
    "routes",
    "setting_of",
    "shade",
    "shared_file",
    "shortened",
    "strength",
    "swatches",
]
