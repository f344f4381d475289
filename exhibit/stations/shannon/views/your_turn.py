"""The visitor's own try, in the dark."""

from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.events import Button
from exhibit.core.finger import Pose
from exhibit.core.texts import Language, heading, item
from exhibit.maze.grid import EMPTY_BOARD, Square
from exhibit.screen import board, flourish, scores
from exhibit.screen.layout import Area, Grid, Layout
from exhibit.screen.legend import icon
from exhibit.screen.lettering import MIDDLE, write
from exhibit.screen.palette import BLACK, DIM, FAINT, FLOOR, GREEN
from exhibit.screen.panels import Pen, arranged, caption, panels, under_caption, view
from exhibit.screen.sprites import Box, Layer
from exhibit.screen.targets import target
from exhibit.stations.shannon.views.touching import detail_lowest
from exhibit.stations.shannon.your_turn import YourTurn
from exhibit.visit.screen_finger import REACH, ease

STEP = 0.16  # seconds for the visitor's own move
COMPARED = (heading("You"), heading("The machine"))
PAD_KEYS = {Button.UP: (0, -132), Button.DOWN: (0, 132), Button.LEFT: (-132, 0), Button.RIGHT: (132, 0)}


@arranged.register
def _arranged(scene: YourTurn, layout: Layout) -> Layout:
    return detail_lowest(layout)


@view.register
def your_turn(scene: YourTurn, pen: Pen) -> Iterator[Layer]:
    layout, grid, maze, tally = pen.layout, pen.layout.board, scene.maze, scene.tally
    yield panels(layout.subject, layout.detail, layout.caption)
    yield board.floor(grid, named=True)
    yield board.touchable(grid)
    yield () if scene.found else _darkness(grid, frozenset(tally.path))
    yield board.trail(grid, tally.path)
    yield board.goals(grid, maze.goals) if scene.found else ()
    yield board.walls(grid, maze.walls if scene.found else maze.walls.intersection(tally.bumped))
    yield board.bumps(grid, tally.bumped, pen.now)
    yield board.finger(grid, _pose(scene, pen), scene.found)
    yield flourish.burst(grid.middle(*tally.square), 230, GREEN, scene.stepped_at, pen) if scene.found else ()
    yield caption(pen, scene.caption())
    if scene.found:
        yield from scores.side_by_side(layout, pen.language, maze, COMPARED, (tally, scene.machines_try))
    else:
        yield _pad(layout.detail, pen.language)
        yield under_caption(pen, *scores.counts(tally.moves, tally.bumps))


def _pose(scene: YourTurn, pen: Pen) -> Pose:
    """On its way from the square before, or back from a wall."""
    (column, row), (way, bumped) = scene.tally.square, scene.last
    still_to_go = 1 - ease(pen.since(scene.stepped_at, STEP))
    (east, north), beyond = way.delta, still_to_go * (REACH if bumped else -1)
    return Pose(column + east * beyond, row + north * beyond)


@lru_cache(maxsize=2)
def _darkness(grid: Grid, felt: frozenset[Square]) -> Layer:
    shade = Box(BLACK, grid.pitch - 2, grid.pitch - 2)
    return tuple(shade.about(*grid.middle(*square)) for square in EMPTY_BOARD.squares if square not in felt)


@lru_cache(maxsize=2)
def _pad(area: Area, language: Language) -> Layer:
    marks = [board.tip(220).at(area.x, area.y - 34)]
    for button, (right, down) in PAD_KEYS.items():
        x, y = area.x + right, area.y - 34 + down
        marks += (
            Box(FLOOR, 122, 122, 20).about(x, y),
            Box(FAINT, 122, 122, 20, 2).about(x, y),
            icon(button).at(x, y),
            target(button, Area.about(x, y, 132, 132)),
        )
    return *marks, *write(language, item("You are the finger"), area.x, area.bottom - 48, DIM, MIDDLE)
