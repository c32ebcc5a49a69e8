"""Colours. The sides are dark blue and light orange, so that they differ in grey too."""

from typing import NamedTuple

from sbg_env._render.shapes import Colour

PAPER = "#ffffff"
INK = "#24272e"
MUTED = "#676b73"
GROUND = "#f5f1e6"
GRID = "#6b5f3f"
LOW_STONE, HIGH_STONE = "#e4e1da", "#93918d"
FACE = "#55534f"
TIMBER = "#6e4a22"
PLANKS = "#e3cfa6"
SHALLOW_PIT, DEEP_PIT = "#7d7268", "#403935"


class Livery(NamedTuple):
    """One side's colours."""

    base: Colour
    line: Colour  # Dark enough to read on the ground and on paper.
    label: Colour  # Reads on the base.


LIVERIES = {
    "good": Livery(base="#1660b0", line="#124e92", label=PAPER),
    "evil": Livery(base="#f59a2e", line="#b35400", label="#2e1700"),
}


def faded(colour: Colour, opacity: float) -> Colour:
    return f"{colour[:7]}{round(255 * opacity):02x}"


def channels(colour: Colour) -> tuple[int, int, int, int]:
    red, green, blue, alpha = bytes.fromhex(colour[1:].ljust(8, "f"))
    return red, green, blue, alpha


def mixed(start: Colour, end: Colour, share: float) -> Colour:
    share = min(max(share, 0.0), 1.0)
    pairs = zip(channels(start)[:3], channels(end)[:3], strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
