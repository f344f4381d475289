"""Kearsley's reader: the drawing, the dots that the networks see, and the winner silencing the rest."""

from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.texts import Language, heading, label, unit
from exhibit.maze.grid import Slot
from exhibit.screen.layout import PAD, Area, Layout
from exhibit.screen.lettering import MIDDLE, SMALLEST, figure, write
from exhibit.screen.palette import AMBER, BLUE, DIM, FLOOR, GROUND, INK, RULE, mix
from exhibit.screen.panels import Pen, titled, under_caption, view
from exhibit.screen.posters import draws
from exhibit.screen.sprites import Box, Glow, Layer, Mark, Point
from exhibit.screen.targets import target
from exhibit.stations.reader.scene import ReadingRoom
from exhibit.stations.reader.views.easel import easel, progress, small_sign

Own = tuple[tuple[str, frozenset[Slot]], ...]  # the visitor's signs, each with its drawing

DOT = 22
COLUMNS, WIDE, TALL, ACROSS, DOWN = 9, 64, 84, 71, 108
ALL_SPEAK, SPREADS = 0.5, 0.7  # seconds before the winner silences the rest, and that this takes
WAVES = 9


def _answer_at(layout: Layout) -> Point:
    return layout.detail.left + PAD + 99, layout.detail.bottom - 96


def _tiles_left(layout: Layout) -> float:
    return layout.detail.right - 19 - COLUMNS * ACROSS


@view.register
def reader(scene: ReadingRoom, pen: Pen) -> Iterator[Layer]:
    layout = pen.layout
    language, reading, own = pen.language, scene.reading, tuple(scene.pupil.own.items())
    answers = reading.winner is not None and not scene.busy
    spread = (pen.since(scene.read_at, ALL_SPEAK + SPREADS) * (ALL_SPEAK + SPREADS) - ALL_SPEAK) / SPREADS
    wave = max(0, round(WAVES * spread)) if answers else 0
    yield from easel(scene, pen)
    yield _frame(layout, language)
    yield _dots(layout, reading.dots)
    yield _networks(layout, reading.percents, own, reading.guess, wave if reading.guess else 0)
    yield _answer(layout, reading.guess, reading.sure, own) if wave else ()
    if scene.teaching:
        yield progress(layout, int(100 * scene.pupil.done))
    elif answers:
        (_, first), (_, second) = reading.leaders
        yield under_caption(pen, (f"{first}%", label("best")), (f"{second}%", unit("next best")))


@lru_cache(maxsize=2)
def _frame(layout: Layout, language: Language) -> Layer:
    top = layout.detail.top + 42
    return (
        *write(language, label("It sees"), layout.detail.left + PAD, top),
        *write(language, label("It reads"), layout.detail.left + PAD, _answer_at(layout)[1] - 94),
        *titled(language, heading("Networks"), _tiles_left(layout), top, unit("how sure, in %")),
        Box(GROUND, 9 * DOT + 6, 9 * DOT + 6, 8).at(layout.detail.left + PAD - 3, top + 29),
        Box(GROUND, 9 * DOT + 6, 132, 8).about(*_answer_at(layout)),
    )


@lru_cache(maxsize=4)
def _dots(layout: Layout, dots: tuple[tuple[int, ...], ...]) -> Layer:
    return tuple(
        Box(mix(FLOOR, INK, round(ink / 32) / 8), DOT - 3, DOT - 3, 4).at(
            layout.detail.left + PAD + 1 + column * DOT, layout.detail.top + 75 + row * DOT
        )
        for row, inks in enumerate(dots)
        for column, ink in enumerate(inks)
    )


@lru_cache(maxsize=4)
def _networks(
    layout: Layout, percents: tuple[tuple[str, int], ...], own: Own, winner: str | None, wave: int
) -> Layer:
    """The winner's signal runs along the wires, `wave` tiles far, and ends in a bar on each of the others."""
    marks: list[Mark] = []
    drawings, signs = dict(own), list(dict(percents))
    won_row, won_column = divmod(signs.index(winner) if winner else 0, COLUMNS)
    for place, (sign, percent) in enumerate(percents):
        row, column = divmod(place, COLUMNS)
        reached = max(abs(row - won_row), abs(column - won_column)) < wave
        marks += _tile(
            layout, row, column, sign, drawings.get(sign), percent, reached, reached and sign == winner
        )
    return tuple(marks)


@lru_cache(maxsize=256)
def _tile(
    layout: Layout,
    row: int,
    column: int,
    sign: str,
    drawing: frozenset[Slot] | None,
    percent: int,
    reached: bool,
    won: bool,
) -> Layer:
    left, top = _tiles_left(layout) + column * ACROSS, layout.detail.top + 92 + row * DOWN
    x, wire = left + WIDE / 2, BLUE if reached else RULE
    start = x - ACROSS if column else _tiles_left(layout) - 18
    marks: list[Mark] = [Box(wire, x - start + 1, 3).at(start, top - 16)]
    if row and not column:
        marks.append(Box(wire, 3, DOWN + 3).at(_tiles_left(layout) - 18, top - 16 - DOWN))
    if won:
        marks += (Glow(AMBER, 76).at(x, top + TALL / 2), Box(BLUE, 9, 16).at(x - 4, top - 16))
        marks.append(Box(AMBER, WIDE, TALL, 8).at(left, top))
    else:
        fill = mix(GROUND if reached else FLOOR, AMBER, percent // 10 * 0.04)
        marks += (Box(wire, 3, 12).at(x - 1, top - 16), Box(fill, WIDE, TALL, 8).at(left, top))
        if reached:
            marks.append(Box(BLUE, 30, 4).at(x - 15, top - 6))
    marks.append(target(f"network {sign}", Area(left, top, WIDE, TALL)))
    ink = GROUND if won else DIM if reached and percent < 10 else INK
    marks += small_sign(sign, drawing, (x, top + 26), 30, ink)
    return *marks, figure(percent, x, top + 64, SMALLEST, GROUND if won else INK if percent else DIM, MIDDLE)


@lru_cache(maxsize=4)
def _answer(layout: Layout, guess: str | None, sure: bool, own: Own) -> Layer:
    (x, y), drawing = _answer_at(layout), dict(own).get(guess or "")
    if guess and sure:
        return small_sign(guess, drawing, (x, y), 88, AMBER)
    if guess and drawing:
        return *small_sign(guess, drawing, (x - 22, y), 70, DIM), figure("?", x + 60, y, 70, DIM, MIDDLE)
    return (figure(f"{guess or ''}?", x, y, 70, DIM, MIDDLE),)


@draws("reader")
def _poster(area: Area, share: float) -> Layer:
    """A letter in dots, which are read row by row."""
    rows = (".###.", "#...#", "#...#", "#####", "#...#", "#...#")
    pitch = area.height // len(rows)
    return tuple(
        Box(RULE if dot == "." else AMBER if row < share * 8 - 1 else INK, pitch - 5, pitch - 5, 6).about(
            area.x + (column - 2) * pitch, area.top + (row + 0.5) * pitch
        )
        for row, dots in enumerate(rows)
        for column, dot in enumerate(dots)
    )
