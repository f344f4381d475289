"""The staff's lists, each beside the parts' health or a picture of the marked row."""

import math
import textwrap
from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.texts import Language, Phrase, note
from exhibit.files.text import printable
from exhibit.maze.grid import Maze, Slot, Square
from exhibit.pages.staff.health import Health, parts
from exhibit.pages.staff.pages import BarChart, Listing, Page, Sign, Value
from exhibit.screen import board
from exhibit.screen.layout import PAD, Area, Grid, Layout
from exhibit.screen.lettering import LEFT, MIDDLE, RIGHT, SMALLEST, figure, write
from exhibit.screen.palette import AMBER, BLUE, DIM, FAINT, FLOOR, GREEN, GROUND, INK, RED, Colour
from exhibit.screen.panels import CHOSEN, Pen, caption, panels, view
from exhibit.screen.sprites import Box, Disc, Layer, Mark, Point, Sprite, Stroke, group
from exhibit.screen.targets import target

HEADING, PITCH = 110, 80  # the room above a list, and for each row at most
LEAST_ROWS = 9  # so that a cabinet's first page is whole
LETTERS, LINES = 52, 12  # of a message that is shown word for word
WIDEST_OVER_A_COLUMN = 999  # a greater count would touch its neighbours, so the chart is laid on its side
TICK = ((-10, 1), (-3, 8), (10, -8))

ShownRow = tuple[Phrase, Value, bool | None, Sign | None]  # what shows of a row: label, value, ticked, sign


def _sign(colour: Colour, *strokes: tuple[Point, ...]) -> Sprite:
    return group(Disc(colour, 21).at(0, 0), *(Stroke(GROUND, points, 5).at(0, 0) for points in strokes))


SIGNS = {
    Sign.GOOD: _sign(GREEN, TICK),
    Sign.BAD: _sign(RED, ((-8, -8), (8, 8)), ((-8, 8), (8, -8))),
    Sign.WARNING: _sign(INK, ((0, -11), (0, 2)), ((0, 10), (0, 11))),
    Sign.NEITHER: _sign(FAINT, ((-9, 0), (9, 0))),
}


def put(language: Language, value: Value, x: float, y: float, colour: Colour, align: float = LEFT) -> Layer:
    phrase = value if isinstance(value, Phrase) else note("{value}", value=value)
    return write(language, phrase, x, y, colour, align) if value else ()


@view.register
def page(scene: Listing, pen: Pen) -> Iterator[Layer]:
    layout = pen.layout
    area = layout.subject._replace(top=layout.subject.panel.top, height=layout.subject.panel.height)
    pitch = min(PITCH, int(area.height - HEADING) // LEAST_ROWS)
    rows = int(area.height - HEADING) // pitch
    first, language = scene.index // rows * rows, pen.language
    lines = tuple((row.label, row.value, row.ticked, row.sign) for row in scene.rows[first : first + rows])
    yield panels(layout.subject, layout.detail, layout.caption)
    yield write(language, scene.heading, area.left + PAD, area.top + 52, AMBER)
    pages = f"{first // rows + 1}/{math.ceil(len(scene.rows) / rows)}" if len(scene.rows) > rows else ""
    yield put(language, pages, area.right - 152, area.top + 52, DIM, MIDDLE)
    yield _list(area, pitch, language, lines, first, scene.index - first)
    yield _pager(area, first, rows, len(scene.rows)) if pages else ()
    match scene.row.picture:
        case BarChart() as chart if chart.bars:
            fits = all(count <= WIDEST_OVER_A_COLUMN for _, count in chart.bars)
            yield (
                _columns(layout, language, chart)
                if chart.upright and fits
                else _bars(layout, language, chart)
            )
        case Slot() | Square() as place:
            yield _place(layout, place)
        case Maze() as maze:
            yield _maze(layout, maze)
        case str() as message:
            yield word_for_word(layout, message, language.fonts.faces(bold=False))
        case _ if isinstance(scene, Page):
            yield _health(layout, language, tuple(parts(scene.tools)))
    yield caption(pen, scene.caption())


@lru_cache(maxsize=4)
def _list(
    area: Area, pitch: int, language: Language, lines: tuple[ShownRow, ...], first: int, chosen: int
) -> Layer:
    marks: list[Mark] = []
    left, right = area.left + 20, area.right - 20
    for index, (label, value, ticked, sign) in enumerate(lines):
        y, marked = area.top + 98 + (index + 0.5) * pitch, index == chosen
        ink = GROUND if marked else INK
        marks.append(Box(BLUE if marked else FLOOR, right - left, pitch - 10, 14).about(area.x, y))
        marks.append(target(f"row {first + index + 1}", Area(left, y - pitch / 2, right - left, pitch)))
        marks += write(language, label, left + 56, y, ink)
        marks += put(language, value, right - (76 if sign else 24), y, GROUND if marked else DIM, RIGHT)
        if marked:
            marks.append(CHOSEN.at(left + 28, y))
        if sign:
            marks += Disc(GROUND, 24).at(right - 40, y), SIGNS[sign].at(right - 40, y)
        if ticked is not None:
            marks.append(Box(ink, 40, 40, 8, 0 if ticked else 3).about(right - 40, y))
        if ticked:
            marks.append(Stroke(INK if marked else GROUND, TICK, 5).at(right - 40, y))
    return tuple(marks)


@lru_cache(maxsize=4)
def _pager(area: Area, first: int, shown: int, rows: int) -> Layer:
    """On either side of the page's number, an arrow that marks the nearest row out of sight."""
    marks: list[Mark] = []
    for side, row in ((-1, (first - 1) % rows), (1, first + shown if first + shown < rows else 0)):
        x, y = area.right - 152 + side * 96, area.top + 52
        marks += (
            Box(FLOOR, 72, 60, 14).about(x, y),
            Stroke(INK, ((-6 * side, -13), (7 * side, 0), (-6 * side, 13)), 5).at(x, y),
        )
        marks.append(target(f"to row {row + 1}", Area.about(x, y, 84, 72)))
    return tuple(marks)


@lru_cache(maxsize=4)
def _health(layout: Layout, language: Language, health: tuple[Health, ...]) -> Layer:
    marks: list[Mark] = []
    rows = math.ceil(len(health) / 2)
    for index, (part, sign, state) in enumerate(health):
        column, row = divmod(index, rows)
        x, y = layout.detail.left + 68 + column * 456, layout.detail.y + (row - (rows - 1) / 2) * 96
        marks.append(SIGNS[sign].at(x, y))
        marks += write(language, part, x + 44, y - 18)
        marks += write(language, state, x + 44, y + 18, RED if sign is Sign.BAD else DIM)
    return tuple(marks)


@lru_cache(maxsize=4)
def _place(layout: Layout, place: Slot | Square) -> Layer:
    grid = Grid(layout.detail.x - 220, layout.detail.top + 26, 88)
    return board.floor(grid, named=True) + board.walls(grid, frozenset(), FAINT) + board.marker(grid, place)


@lru_cache(maxsize=4)
def _maze(layout: Layout, maze: Maze) -> Layer:
    pitch = 440 / max(maze.width, maze.height)
    left, top = layout.detail.x - pitch * maze.width / 2, layout.detail.y - pitch * maze.height / 2 - 14
    grid = Grid(left, top, pitch, maze.height, maze.width)
    start = board.tip(grid.pitch).at(*grid.middle(maze.start.column, maze.start.row))
    return (
        *board.floor(grid, named=pitch >= 40),
        *board.goals(grid, maze.goals),
        *board.walls(grid, maze.walls),
        start,
    )


@lru_cache(maxsize=4)
def word_for_word(layout: Layout, message: str, spares: tuple[str, ...] = ()) -> Layer:
    """One that is too long loses its middle, since the place comes first and the reason last."""
    lines = textwrap.wrap(printable(message), LETTERS)
    if len(lines) > LINES:
        lines[LINES - 4 : -3] = ["…"]
    top = layout.detail.y - (len(lines) - 1) * 20
    return tuple(
        figure(line, layout.detail.left + PAD, top + row * 40, 28, spares=spares)
        for row, line in enumerate(lines)
    )


def _shares(chart: BarChart) -> Iterator[tuple[int, Value, int, float]]:
    most = max((count for _, count in chart.bars), default=0) or 1
    return ((index, name, count, count / most) for index, (name, count) in enumerate(chart.bars))


@lru_cache(maxsize=4)
def _bars(layout: Layout, language: Language, chart: BarChart) -> Layer:
    marks: list[Mark] = []
    left, pitch = (
        layout.detail.left + 210,
        96 if len(chart.bars) <= 4 else min(58, (layout.detail.height - 30) // len(chart.bars)),
    )
    thickness = min(36, pitch - 11)
    for index, name, count, share in _shares(chart):
        y, length = layout.detail.y + (index - (len(chart.bars) - 1) / 2) * pitch, max(3, 550 * share)
        marks += put(language, name, left - 20, y, INK, RIGHT)
        marks.append(Box(AMBER if count else FAINT, length, thickness, 6).at(left, y - thickness / 2))
        marks.append(figure(count, left + length + 16, y, 28))
    return tuple(marks)


@lru_cache(maxsize=4)
def _columns(layout: Layout, language: Language, chart: BarChart) -> Layer:
    marks: list[Mark] = []
    foot = layout.detail.bottom - 76
    for index, name, count, share in _shares(chart):
        x, height = layout.detail.x + (index - (len(chart.bars) - 1) / 2) * 65, max(3, 360 * share)
        marks += put(language, name, x, foot + 34, DIM, MIDDLE)
        marks.append(Box(AMBER if count else FAINT, 46, height, 6).at(x - 23, foot - height))
        if count:
            marks.append(figure(count, x, foot - height - 24, SMALLEST, INK, MIDDLE))
    return tuple(marks)
