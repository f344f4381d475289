"""The volume, as a row of bars."""

import math
from collections.abc import Iterator
from functools import lru_cache

from exhibit.pages.volume.scene import Volume
from exhibit.screen.layout import PAD, Area
from exhibit.screen.palette import BLUE, FAINT, WALL
from exhibit.screen.panels import Pen, lone_caption, panels, view
from exhibit.screen.posters import at, draws, spots
from exhibit.screen.sprites import Box, Layer, Polygon
from exhibit.screen.targets import target
from exhibit.visit.sounds import LOUDEST

WAVES = 3  # from the loudspeaker, at its loudest


@view.register
def volume(scene: Volume, pen: Pen) -> Iterator[Layer]:
    yield panels(pen.layout.stage, pen.layout.wide_caption)
    yield _bars(pen.layout.stage.panel, scene.sounds.volume)
    yield lone_caption(pen, scene.caption())


@lru_cache(maxsize=2)
def _bars(stage: Area, volume: int) -> Layer:
    """With a loudspeaker over the short ones, for those who do not read."""
    row = Area.about(stage.x, stage.y, min(1400, stage.width - 2 * PAD), stage.height - 140)
    marks = list(_loudspeaker(Area(row.left + 14, row.top, 220, 220), math.ceil(WAVES * volume / LOUDEST)))
    for level, column in enumerate(row.columns(LOUDEST), 1):
        height, lit = round(row.height * (1 + level) / (1 + LOUDEST)), level <= volume
        bar = Box(BLUE if lit else FAINT, round(column.width - 28), height, 14, 0 if lit else 3)
        marks += bar.at(column.left + 14, row.bottom - height), target(f"volume {level}", column)
    return tuple(marks)


@draws("volume")
def _poster(area: Area, share: float) -> Layer:
    return _loudspeaker(area, min(WAVES, int(share * 4) + 1))


def _loudspeaker(area: Area, waves: int) -> Layer:
    horn = spots(area, (0.04, 0.36), (0.22, 0.36), (0.48, 0.12), (0.48, 0.88), (0.22, 0.64), (0.04, 0.64))
    bars = (
        Box(BLUE, area.width * 0.08, area.height * (0.26 + 0.22 * bar), 5).about(
            *at(area, 0.62 + 0.15 * bar, 0.5)
        )
        for bar in range(waves)
    )
    return Polygon(WALL, horn).at(area.left, area.top), *bars
