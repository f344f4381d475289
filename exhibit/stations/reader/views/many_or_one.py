"""The contest: the signs that each side knows, those that it forgets, and what the lesson cost it."""

from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.texts import Language, Phrase, heading, unit
from exhibit.screen.layout import PAD, Area
from exhibit.screen.lettering import MIDDLE, RIGHT, figure, write
from exhibit.screen.palette import AMBER, DIM, FAINT, FLOOR, GROUND, INK, PANEL, RED, RULE, mix
from exhibit.screen.panels import Pen, view
from exhibit.screen.posters import draws, sway
from exhibit.screen.sprites import Box, Disc, Layer, Mark
from exhibit.stations.reader.board import Drawing
from exhibit.stations.reader.contest import Standing
from exhibit.stations.reader.many_or_one import ManyOrOne
from exhibit.stations.reader.school import SIGNS
from exhibit.stations.reader.views.easel import easel, small_sign

COLUMNS, ROWS, ACROSS, DOWN, RADIUS = 8, 4, 52, 60, 23
WIDE = COLUMNS * ACROSS
CHANGED = mix(FLOOR, AMBER, 0.25)


@view.register
def many_or_one(scene: ManyOrOne, pen: Pen) -> Iterator[Layer]:
    yield from easel(scene, pen)
    detail, language = pen.layout.detail, pen.language
    many, one = scene.sides or (Standing(), Standing())
    large = scene.school.large  # one step of it is the least that a bar stands for
    most = max(many.changes, one.changes, large.weights if large else 0)
    for left, name, side, whole in (
        (detail.left + PAD, heading("Many small"), many, False),
        (detail.right - PAD - WIDE, heading("One large"), one, True),
    ):
        yield _networks(language, name, left, detail.top, side, scene.drawing, whole)
        yield _counts(language, left, detail.top + 368, side, most)


@lru_cache(maxsize=8)
def _networks(
    language: Language, name: Phrase, left: float, top: float, side: Standing, drawing: Drawing, whole: bool
) -> Layer:
    """Each outline is a network. Those that the lesson has changed are amber."""
    marks: list[Mark] = [*write(language, name, left, top + 42)]
    top += 80
    if whole:
        size = WIDE + 12, ROWS * DOWN + 4, 30
        marks.append(Box(CHANGED if side.changes else PANEL, *size).at(left - 6, top - 5))
        marks.append(Box(AMBER if side.changes else FAINT, *size, 2).at(left - 6, top - 5))
    for place, sign in enumerate((*SIGNS, "")):
        x, y = left + (place % COLUMNS + 0.5) * ACROSS, top + (place // COLUMNS + 0.5) * DOWN - 3
        if sign in side.forgotten:
            marks += (Disc(RED, RADIUS).at(x, y), figure(sign[0], x, y, 30, GROUND, MIDDLE))
        elif sign:
            marks += () if whole else (Disc(FAINT, RADIUS, 2).at(x, y),)
            marks.append(figure(sign[0], x, y, 30, INK, MIDDLE))
        elif side.changes:
            marks.append(Disc(AMBER if side.learned else CHANGED, RADIUS).at(x, y))
            marks += small_sign(sign, drawing, (x, y), 30, GROUND if side.learned else INK)
    return tuple(marks)


@lru_cache(maxsize=8)
def _counts(language: Language, left: float, top: float, side: Standing, most: int) -> Layer:
    right, forgotten = left + WIDE, len(side.forgotten)
    bar = [Box(AMBER, max(14, WIDE * side.changes // most), 14, 7).at(left, top + 32)] if side.changes else []
    return (
        *write(language, unit("changes"), left, top + 2, DIM),
        figure(side.changes, right, top - 2, 42, AMBER, RIGHT),
        Box(GROUND, WIDE, 14, 7).at(left, top + 32),
        *bar,
        *write(language, unit("signs forgotten"), left, top + 100, DIM),
        figure(forgotten, right, top + 96, 42, RED if forgotten else INK, RIGHT),
    )


@draws("many or one")
def _poster(area: Area, share: float) -> Layer:
    """Small boxes beside a large one. What a lesson changes lights up."""
    pitch, lit = area.width // 5, mix(RULE, AMBER, round(4 * sway(share)) / 4)
    top = area.y - 2 * pitch
    small = (
        Box(lit if place == 7 else DIM, pitch - 5, pitch - 5, 5).at(
            area.left + place % 2 * pitch, top + place // 2 * pitch
        )
        for place in range(8)
    )
    return *small, Box(lit, 2.5 * pitch, 4 * pitch - 5, 9).at(area.left + 2.5 * pitch, top)
