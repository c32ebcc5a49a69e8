"""Lays out the page's chart of the score, in which each beat of the game has an equal width."""

import math
from typing import NamedTuple

from sbg_env._render.story import Story

_MOST_TURN_LABELS = 12


class Chart(NamedTuple):
    """Places are percentages, from the top left."""

    top_score: int
    lines: dict[str, str]  # Each side's steps, as an SVG path.
    turns: list[tuple[int, float]]  # Some turns, and where each starts.


def score_chart(story: Story) -> Chart:
    snapshots = [beat.snapshot for beat in story.beats]
    top = max(math.ceil(max(max(snapshot.score.values()) for snapshot in snapshots)), 1)
    width = 100 / len(snapshots)
    lines = {}
    for side in story.setting.sides:
        heights = [100 * (1 - snapshot.score[side] / top) for snapshot in snapshots]
        steps = (
            f"H{index * width:.2f}V{height:.2f}"
            for index, height in enumerate(heights)
            if index and height != heights[index - 1]
        )
        lines[side] = f"M0 {heights[0]:.2f}{''.join(steps)}H100"
    starts: dict[int, float] = {}
    for index, snapshot in enumerate(snapshots):
        starts.setdefault(snapshot.turn, round(index * width, 2))
    return Chart(top, lines, list(starts.items())[:: math.ceil(len(starts) / _MOST_TURN_LABELS)])
