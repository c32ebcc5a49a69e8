"""Reduces images to a few colours, for GIFs and small PNGs."""

import math
from collections.abc import Sequence

from PIL import Image

from sbg_env._render.palette import GROUND, INK, LIVERIES, PAPER, channels

_EXACT = (PAPER, GROUND, INK, *(colour for livery in LIVERIES.values() for colour in livery))
_ALIKE = 7  # Nearer than this, a colour would take an exact one's pixels.


def palette_for(samples: Sequence[Image.Image], size: int) -> Image.Image:
    """Paper stays white, and each side has its colours even if no sample shows it."""
    width, height = samples[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample, (0, index * height))
    found = strip.quantize(size - len(_EXACT), Image.Quantize.FASTOCTREE).getpalette() or []
    exact = [channels(colour)[:3] for colour in _EXACT]
    others = (found[start : start + 3] for start in range(0, len(found), 3))
    kept = [other for other in others if all(math.dist(other, e) > _ALIKE for e in exact)]
    palette = Image.new("P", (1, 1))
    palette.putpalette([value for colour in (*exact, *kept) for value in colour])
    return palette


def indexed(image: Image.Image, palette: Image.Image) -> Image.Image:
    return image.quantize(palette=palette, dither=Image.Dither.NONE)
