"""What the reader's screens share: the board with its drawing, a sign in small, and the bar of its lessons."""

from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.texts import Language, line
from exhibit.maze.grid import EMPTY_BOARD, Slot
from exhibit.screen import board
from exhibit.screen.layout import PAD, Grid, Layout
from exhibit.screen.lettering import MIDDLE, RIGHT, figure, write
from exhibit.screen.palette import AMBER, BLUE, DIM, FAINT, INK, RULE, Colour
from exhibit.screen.panels import Pen, caption, panels
from exhibit.screen.sprites import Box, Layer, Point
from exhibit.stations.reader.board import middle
from exhibit.stations.reader.easel import Easel

BAR = 640


def easel(scene: Easel, pen: Pen) -> Iterator[Layer]:
    layout = pen.layout
    yield panels(layout.subject, layout.detail, layout.caption)
    yield board.floor(layout.board, named=True)
    yield board.touchable(layout.board)
    yield _guides(layout)
    yield _remark(layout, pen.language, pen.language.touch and not scene.teaching)
    yield _drawing(layout, scene.drawing)
    yield board.marker(layout.board, scene.cursor) if scene.cursor else ()
    yield caption(pen, scene.caption())
    yield progress(layout, int(100 * scene.learned)) if scene.learning else ()


@lru_cache(maxsize=2)
def _guides(layout: Layout) -> Layer:
    """Where one can draw. The rim is no such place, and is left out."""
    return tuple(board.bar(layout.board, slot, RULE, 0.8, -3) for slot in EMPTY_BOARD.slots)


@lru_cache(maxsize=4)
def _remark(layout: Layout, language: Language, inviting: bool) -> Layer:
    words, colour = line("Drawing with walls is our addition."), DIM
    if inviting:
        words, colour = line("Draw with your finger! The walls are our addition."), BLUE
    x, align = (layout.tabs.x, MIDDLE) if layout.upright else (layout.title.right, RIGHT)
    return write(language, words, x, layout.tabs.y, colour, align)


@lru_cache(maxsize=4)
def _drawing(layout: Layout, slots: frozenset[Slot]) -> Layer:
    return tuple(board.bar(layout.board, slot, INK, 1.14, 11) for slot in sorted(slots))


@lru_cache(maxsize=128)
def small_sign(sign: str, drawing: frozenset[Slot] | None, at: Point, size: int, colour: Colour) -> Layer:
    """A character, or a visitor's own drawing in small."""
    if drawing is None:
        return (figure(sign, *at, size, colour, MIDDLE),)
    pitch = round(size * 0.25)
    across, down = ((min(it) + max(it)) / 4 for it in zip(*map(middle, drawing), strict=True))
    grid = Grid(round(at[0] - pitch * across), round(at[1] - pitch * down), pitch)
    return tuple(board.bar(grid, slot, colour, 1.3, size // 11 - grid.thickness) for slot in sorted(drawing))


@lru_cache(maxsize=2)
def progress(layout: Layout, percent: int) -> Layer:
    left = layout.caption.left + PAD
    return (
        Box(FAINT, BAR, 28, 14, 2).at(left, layout.figures_y - 14),
        Box(AMBER, 28 + (BAR - 28) * percent // 100, 28, 14).at(left, layout.figures_y - 14),
        figure(f"{percent}%", left + BAR + 24, layout.figures_y, 42, AMBER),
    )
