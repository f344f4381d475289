"""A closer look: one crossing with its parts named, and what each word means."""

from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.texts import Language
from exhibit.maze.grid import EAST, NORTH
from exhibit.screen import board, flourish
from exhibit.screen.layout import PAD, Area, Layout
from exhibit.screen.lettering import set_in_type, write
from exhibit.screen.palette import BLUE, DIM, FAINT, FLOOR, GROUND, INK, RULE, mix
from exhibit.screen.panels import Pen, caption, panels, tabs, view
from exhibit.screen.posters import at, draws, spots
from exhibit.screen.sprites import Box, Disc, Layer, Mark, Point, Stroke
from exhibit.screen.targets import target
from exhibit.stations.dice.closer_look import CloserLook
from exhibit.stations.dice.mazes import LURE
from exhibit.stations.dice.pencil import squares_along
from exhibit.stations.dice.terms import ACTION, AGENT, REWARD, STATE, TERMS
from exhibit.stations.dice.views import paper, terms
from exhibit.stations.dice.views.game import PARTS, growth
from exhibit.visit.screen_finger import ease

INTO_THE_DEAD_END = squares_along(LURE, LURE.start, NORTH)
NAMES_FROM = 2.65  # the column at which the names begin
POINTERS = (  # each term, the row of its name, and the column and row that it points to
    (ACTION, 4.0, (1.2, 3.4)),
    (REWARD, 3.0, (1.26, 2.62)),
    (AGENT, 2.0, (1.3, 2.0)),
    (STATE, 1.0, (1.38, 1.62)),
)


@view.register
def closer_look(scene: CloserLook, pen: Pen) -> Iterator[Layer]:
    layout, run = pen.layout, scene.run
    grid, robot, crossing = layout.board, run.machine, frozenset({LURE.start})
    yield panels(layout.subject, layout.detail, layout.caption)
    yield tabs(pen, PARTS, 2)
    yield board.floor(grid, named=True)
    yield board.route(grid, INTO_THE_DEAD_END[: run.tally.moves + 1], mix(FLOOR, BLUE, 0.42))
    yield paper.trail(grid, LURE, robot.paper, *growth(run, pen))
    yield board.walls(grid, LURE.walls)
    yield paper.hubs(grid, crossing)
    yield from paper.robot_among_signs(grid, LURE, robot.paper, run.pose(pen.now), crossing)
    yield _names(layout, pen.language) if scene.naming else ()
    yield paper.tags(grid, robot.paper, crossing, robot.updated)
    yield (target("highest", Area.about(*paper.doorway(grid, *robot.taken), 88, 88)),) if robot.taken else ()
    yield flourish.arrival(grid, run, pen)
    yield _meanings(layout, pen.language)
    yield terms.pictures_of(_places(layout), robot, run.square)
    yield caption(pen, scene.caption())


def _rows(layout: Layout) -> list[Area]:
    detail = layout.detail
    return Area(detail.left + PAD, detail.top + 8, detail.width - 2 * PAD, detail.height - 16).rows(
        len(TERMS)
    )


def _places(layout: Layout) -> tuple[Point, ...]:
    return tuple((row.left + 44, row.y) for row in _rows(layout))


@lru_cache(maxsize=2)
def _meanings(layout: Layout, language: Language) -> Layer:
    rows = _rows(layout)
    marks = [Box(RULE, row.width, 2).at(row.left, row.top) for row in rows[1:]]
    for term, row in zip(TERMS, rows, strict=True):
        marks += write(language, term.name, row.left + 124, row.y)
        marks += write(language, term.meaning, row.left + 350, row.y, DIM)
    return tuple(marks)


@lru_cache(maxsize=2)
def _names(layout: Layout, language: Language) -> Layer:
    grid = layout.board
    marks: list[Mark] = [
        *board.marker(grid, LURE.start),
        terms.arrow(grid.pitch * 1.1, NORTH).at(*grid.middle(1, 3.3)),
    ]
    for term, row, thing in POINTERS:
        (x, y), (to_x, to_y) = grid.middle(NAMES_FROM, row), grid.middle(*thing)
        line = ((0, 0), (to_x - x, to_y - y))
        width = set_in_type(language, term.name).width + 36
        marks += Box(GROUND, width + 10, 70, 8).at(x - 5, y - 35), Stroke(GROUND, line, 12).at(x, y)
        marks += (
            Stroke(INK, line, 4).at(x, y),
            Disc(INK, 8).at(to_x, to_y),
            Box(INK, width, 60, 4).at(x, y - 30),
        )
        marks += write(language, term.name, x + 18, y, GROUND)
    return tuple(marks)


@draws("closer look")
def _poster(area: Area, share: float) -> Layer:
    """The robot follows a 6 into a dead end, and the 6 becomes −2."""
    walls = spots(area, (0.04, 0.52), (0.94, 0.52), (0.94, 0.94), (0.04, 0.94))
    walked = ease(share / 0.5)
    return (
        Stroke(FAINT, walls, area.width * 0.045).at(area.left, area.top),
        paper.face(area.width * 0.15).at(*at(area, 0.2 + 0.54 * walked, 0.73)),
        *paper.tag(EAST, 6 if walked < 1 else -2, walked < 1, at(area, 0.3, 0.24)),
    )
