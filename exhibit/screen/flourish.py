"""Moments that should feel like events. Each is one swell that fades, so nothing flashes; a calm screen has none."""

import math
from functools import lru_cache
from typing import Any

from exhibit.screen.layout import Area, Grid
from exhibit.screen.palette import AMBER, GREEN, INK, Colour
from exhibit.screen.panels import Pen
from exhibit.screen.sprites import Disc, Glow, Layer, Point
from exhibit.visit.maze_run import MazeRun

SECONDS, FRAMES = 1.8, 54
RAYS = 14


def burst(
    point: Point, reach: float, colour: Colour, moment: float, pen: Pen, room: Area | None = None
) -> Layer:
    """A firework that went off at this moment. Its sparks keep to the subject's panel, unless given other room."""
    share = pen.since(moment, SECONDS)
    if not 0 <= share < 1:
        return ()
    return _sparks(point, reach, colour, round(share * FRAMES) / FRAMES, room or pen.layout.subject.panel)


@lru_cache(maxsize=2)
def _sparks(point: Point, reach: float, colour: Colour, share: float, room: Area) -> Layer:
    marks = [Glow(colour, reach * 0.5).at(*point, 1 - share)]
    for wave, (far, size, shade) in enumerate(((1, 0.034, colour), (0.72, 0.026, INK), (0.46, 0.03, AMBER))):
        age = share - 0.07 * wave
        out, drop, fade = 1 - (1 - age) ** 4, 0.16 * age**2, min(1.0, 2.2 * (1 - share))
        for lag in range(3 if age > 0 else 0):  # a spark and its tail
            radius = reach * far * out * (1 - 0.09 * lag * (1 - age))
            spark = Disc(shade, max(2, round(reach * size / (1 + lag * 0.6))))
            for ray in range(RAYS):
                angle = math.tau * (ray + wave / 2) / RAYS
                x, y = point[0] + radius * math.cos(angle), point[1] + radius * math.sin(angle) + reach * drop
                if room.holds((x, y)):
                    marks.append(spark.at(round(x), round(y), fade))
    return tuple(marks)


def arrival(grid: Grid, run: MazeRun[Any] | None, pen: Pen, room: Area | None = None) -> Layer:
    """At the goal."""
    return (
        burst(grid.middle(*run.square), grid.pitch * 1.5, GREEN, run.stepped_at, pen, room)
        if run and run.reached
        else ()
    )
