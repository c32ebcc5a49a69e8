"""A game as a GIF. A side's models move together, so a large game is no longer than a small one."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import shapely
from PIL import Image
from shapely.ops import substring

from sbg_env._game.events import Event
from sbg_env._render.composition import compose
from sbg_env._render.indexing import indexed, palette_for
from sbg_env._render.raster import paint
from sbg_env._render.snapshots import Snapshot
from sbg_env._render.story import Beat, Story
from sbg_env._render.trails import routes

# In milliseconds.
_GLIDE = 70
_PAUSE = 800
_LAST_PAUSE = 3000

_GLIDES = (0.1, 0.3, 0.55, 0.8)  # How far along its route each model is in the frames of a move.
_COLOURS = 128
_SAMPLES = 4  # Frames from which the colours are chosen.


class _Shot(NamedTuple):
    """One frame of an animation, and how long it is shown."""

    snapshot: Snapshot
    milliseconds: int


def animate(story: Story) -> bytes:
    shots = list(_shots(story))

    def frame(shot: _Shot) -> Image.Image:
        return paint(compose(story.setting, shot.snapshot))

    # With one palette and no dithering, the file holds only the pixels that change.
    samples = [frame(shot) for shot in shots[:: -max(len(shots) // _SAMPLES, 1)]]
    palette = palette_for(samples, _COLOURS)
    frames = (indexed(frame(shot), palette) for shot in shots)
    durations = [shot.milliseconds for shot in shots[:-1]] + [_LAST_PAUSE]
    file = io.BytesIO()
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=durations, loop=0)
    return file.getvalue()


def _shots(story: Story) -> Iterator[_Shot]:
    before = story.beats[0].snapshot
    yield _Shot(before, _PAUSE)
    for (kind, side), group in groupby(story.beats[1:], _phase):
        beats = list(group)
        events, after = tuple(event for beat in beats for event in beat.events), beats[-1].snapshot
        if kind == "order":
            if routes(events):
                for share in _GLIDES:
                    yield _Shot(_under_way(before, after, events, share), _GLIDE)
            if any(event.kind not in ("end", "pass", "yield") for event in events):
                yield _Shot(replace(after, to_move=side, trail=events), _PAUSE)
        elif kind == "reckoning":
            yield _Shot(replace(after, trail=events), _PAUSE)
        before = after


def _phase(beat: Beat) -> tuple[str, str | None]:
    if beat.kind == "order":
        return beat.kind, beat.events[0].side
    return "turn" if beat.kind == "turn" else "reckoning", None


def _under_way(
    before: Snapshot, after: Snapshot, events: Sequence[Event], share: float
) -> Snapshot:
    snapshot, trail = before, []
    for name, route in routes(events).items():
        covered = substring(shapely.LineString(route), 0, share, normalized=True)
        path = tuple((x, y, 0.0) for x, y, *_ in covered.coords)
        x, y, _ = path[-1]
        crawls = before.figures[name].prone and after.figures[name].prone
        snapshot = snapshot.changing(name, x=x, y=y, status="table", prone=crawls)
        trail.append(Event("move", name, path=path))
    return replace(snapshot, trail=tuple(trail))
