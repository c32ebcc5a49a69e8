"""Shows a game: as a picture, an animation, a page, a window or text.

A `Setting` (what never changes) and a `Snapshot` (what does) are composed into a `Scene`, a list of
simple shapes, which `raster` and `svg` draw. Only `raster`, `animation`, `window` and `page` import
a drawing library, and they are themselves imported on first use.
"""
