"""Help for a visitor at a touch screen: what can be touched, and where it lies."""

import dataclasses
from functools import lru_cache

from exhibit.core.texts import Phrase
from exhibit.screen.layout import PAD, Area, Layout
from exhibit.screen.lettering import write
from exhibit.screen.palette import DIM, FAINT, FLOOR, INK
from exhibit.screen.panels import COLUMN, Pen
from exhibit.screen.sprites import Box, Disc, Layer, Mark, Stroke, group

MAGNIFIER = group(
    Box(FLOOR, 52, 52, 14).about(0, 0),
    Box(FAINT, 52, 52, 14, 2).about(0, 0),
    Disc(INK, 13, 4).at(-4, -4),
    Stroke(INK, ((5, 5), (14, 14)), 6).at(0, 0),
)


def hint(pen: Pen, words: Phrase) -> Layer:
    """On the caption's last line."""
    x, y = pen.layout.caption.left + PAD, pen.layout.figures_y
    return write(pen.language, words, x, y, DIM, column=COLUMN) if pen.language.touch else ()


def magnifier(area: Area) -> Mark:
    """In the corner of an area that opens a closer look."""
    return MAGNIFIER.at(area.right - 42, area.top + 38)


@lru_cache(maxsize=2)
def detail_lowest(usual: Layout) -> Layout:
    """For a scene whose detail is what is touched. Upright, that changes places with the maze."""
    if not usual.upright:
        return usual
    detail = usual.detail._replace(top=usual.subject.bottom - usual.detail.height)
    words = usual.caption._replace(top=usual.caption.top + usual.subject.height - usual.detail.height)
    return dataclasses.replace(
        usual, subject=usual.subject._replace(top=usual.detail.top), caption=words, detail=detail
    )
