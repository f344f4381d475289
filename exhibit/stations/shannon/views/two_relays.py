"""One square's two relays, and the four patterns that they can make."""

from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.texts import Language, label, line
from exhibit.maze.grid import DIRECTIONS, Direction
from exhibit.screen import board, relays
from exhibit.screen.layout import Area, Grid
from exhibit.screen.lettering import MIDDLE, write
from exhibit.screen.palette import AMBER, BLUE, DIM, RULE
from exhibit.screen.panels import Pen, caption, panels, view
from exhibit.screen.sprites import Box, Layer, Mark
from exhibit.screen.targets import target
from exhibit.stations.shannon.machine import pair_for
from exhibit.stations.shannon.two_relays import TwoRelays
from exhibit.stations.shannon.views.touching import hint


@view.register
def two_relays(scene: TwoRelays, pen: Pen) -> Iterator[Layer]:
    layout = pen.layout
    yield panels(layout.subject, layout.detail, layout.caption)
    yield _pair(layout.subject, pen.language, scene.arrow)
    yield _patterns(layout.detail, scene.arrow)
    yield caption(pen, scene.caption())
    yield hint(pen, line("Touch a relay to switch it."))


@lru_cache(maxsize=4)
def _pair(area: Area, language: Language, arrow: Direction) -> Layer:
    """The two relays, above the square whose arrow they hold."""
    size = area.height - 516
    square = Grid(area.x - size / 2, area.bottom - 40 - size, size, 1)
    marks = [
        *board.floor(square),
        board.arrow(size * 1.375, 90 * arrow).at(*square.middle(0, 0)),
        target("arrow", Area(square.left, square.top, size, size)),
    ]
    for name, aside, up in zip(("left relay", "right relay"), (-115, 115), pair_for(arrow), strict=True):
        x, y = area.x + aside, area.top + 200
        state, colour = (label("on"), AMBER) if up else (label("off"), DIM)
        marks += (
            relays.relay(up, AMBER, 200, 310).at(x, y),
            target(name, Area.about(x, y, 200, 310)),
            *write(language, state, x, y + 196, colour, MIDDLE),
        )
    return tuple(marks)


@lru_cache(maxsize=4)
def _patterns(area: Area, chosen: Direction) -> Layer:
    marks: list[Mark] = []
    for way in DIRECTIONS:
        x, frame = (
            area.x + (way - 1.5) * 220,
            Box(BLUE, 200, 420, 18, 5) if way is chosen else Box(RULE, 200, 420, 18, 2),
        )
        marks += (
            frame.about(x, area.y),
            target(str(way), Area.about(x, area.y, 200, 420)),
            *relays.bank(pair_for(way), x - 40, area.y - 100, AMBER, 70, 108),
            board.arrow(220, 90 * way).at(x, area.y + 95),
        )
    return tuple(marks)
