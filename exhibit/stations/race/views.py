"""The race: a lane for each machine, with its maze above its scores."""

from collections.abc import Iterator
from functools import lru_cache
from math import cos, radians, sin
from typing import NamedTuple

from exhibit.core.finger import Pose
from exhibit.core.texts import Language, heading, label, note, tab, unit
from exhibit.maze.grid import BOARD_SIZE, Maze, Slot
from exhibit.maze.machine import Halt
from exhibit.maze.routes import shortest
from exhibit.screen import board, scores
from exhibit.screen.layout import Area, Grid, Layout
from exhibit.screen.lettering import MIDDLE, RIGHT, figure, set_in_type, write
from exhibit.screen.palette import AMBER, BLUE, DIM, FLOOR, GREEN, INK, RED, WALL, Colour, mix
from exhibit.screen.panels import Pen, figures, panels, tabs, view, wide_caption
from exhibit.screen.posters import at, draws
from exhibit.screen.sprites import Box, Disc, Layer, Mark, Polygon, Stroke, group
from exhibit.stations.race.commentary import name_of
from exhibit.stations.race.results import Attempt, Heat, Results
from exhibit.stations.race.scene import Race
from exhibit.visit.screen_finger import REACH, ease

ACTS = (tab("Explore"), tab("Practise"), tab("Adapt"))
ACT_OF = {None: 0, Heat.FIRST: 0, Heat.SECOND: 1, Heat.TENTH: 1, Heat.WALL_MOVED: 2}
ROWS = {
    Heat.FIRST: unit("First run"),
    Heat.SECOND: unit("Second run"),
    Heat.TENTH: unit("Tenth run"),
    Heat.WALL_MOVED: unit("Wall moved"),
    None: unit("Memory, in bits"),
}
NARROW = 50  # a pitch below which the names must take turns on two lines
LAST_BUMPS = 6  # tries, within which a bump still glows
POINTS = tuple((radians(36 * point), 6.5 if point % 2 else 16) for point in range(10))
STAR = Polygon(GREEN, tuple((reach * sin(angle), -reach * cos(angle)) for angle, reach in POINTS))
LIDS = tuple(
    (x, side * 10 * cos(radians(x * 5))) for side in (1, -1) for x in range(-18 * side, 19 * side, 3 * side)
)
EYE = group(Stroke(DIM, LIDS, 3).at(0, 0), Disc(DIM, 5.5).at(0, 0))


class Lane(NamedTuple):
    band: Area  # which it shares with the lanes beside it
    grid: Grid
    room: float  # for a bar to the right of its scores


def _bands(layout: Layout) -> list[Area]:
    return layout.stage.rows(2 if layout.upright else 1)


def _row_y(band: Area, row: Heat | None) -> float:
    return band.top + 382 + 43 * list(ROWS).index(row)


@lru_cache(maxsize=16)
def _lane(layout: Layout, index: int, lanes: int) -> Lane:
    bands = _bands(layout)
    abreast = -(-lanes // len(bands))
    band, place = bands[index // abreast], index % abreast
    width = (band.width - 312) / abreast
    pitch = min(55, (width - 30) // BOARD_SIZE)
    side = pitch * BOARD_SIZE
    left = round(band.left + 300 + width * (place + 0.5) - side / 2)
    return Lane(band, Grid(left, band.top + 347 - side, pitch), side - 76)


@view.register
def race(scene: Race, pen: Pen) -> Iterator[Layer]:
    layout, language, results, heat = pen.layout, pen.language, scene.results, scene.heat
    maze, clock = results.heats[heat].maze if heat else results.maze, scene.tries(pen.now)
    yield panels(layout.stage, layout.wide_caption)
    yield tabs(pen, ACTS, ACT_OF[heat])
    yield _highlight(layout, None if scene.over else heat or Heat.FIRST)
    yield _headings(layout, language, results)
    yield _course(layout, language, maze, scene.borrowed, heat is Heat.WALL_MOVED)
    yield _table(layout, language, results, (heat or 0) - scene.under_way, scene.over)
    for index, name in enumerate(results.machines):
        lane = _lane(layout, index, len(results.machines))
        attempt = results.heats[heat].attempts[name] if heat else Attempt((), (maze.start,), None)
        grid, tries = lane.grid, int(min(clock, attempt.tries))
        yield board.floor(grid)
        yield _path(grid, attempt, tries) if heat else ()
        yield _maze(grid, maze, maze.walls - results.maze.walls)
        yield board.bumps(grid, _bumps(scene, attempt, tries), pen.now) if scene.under_way else ()
        yield _score(language, results, lane, heat, attempt, tries) if scene.under_way else ()
        yield board.finger(grid, _pose(attempt, clock), attempt.reached and tries == attempt.tries)
    yield wide_caption(pen, scene.caption())


def _pose(attempt: Attempt, clock: float) -> Pose:
    if clock >= attempt.tries:
        return Pose(*attempt.path[-1])
    at, share = int(clock), clock % 1
    square, (east, north) = attempt.path[at], attempt.ways[at].delta
    way = REACH * ease(1 - abs(1 - 2 * share)) if attempt.path[at + 1] == square else share
    return Pose(square.column + east * way, square.row + north * way)


def _bumps(scene: Race, attempt: Attempt, tries: int) -> dict[Slot, float]:
    path, lately = attempt.path, range(max(0, tries - LAST_BUMPS), tries)
    return {
        Slot.beside(path[at], attempt.ways[at]): scene.moment(at + 0.5)
        for at in lately
        if path[at] == path[at + 1]
    }


@lru_cache(maxsize=16)
def _path(grid: Grid, attempt: Attempt, tries: int) -> Layer:
    route = attempt.route(tries)
    if tries < attempt.tries:
        return board.trail(grid, route)
    return board.route(grid, route, BLUE if attempt.reached else mix(FLOOR, BLUE, 0.55))


@lru_cache(maxsize=16)
def _maze(grid: Grid, maze: Maze, new: frozenset[Slot]) -> Layer:
    marked = (mark for slot in new for mark in board.marker(grid, slot, GREEN))
    return *board.goals(grid, maze.goals), *board.walls(grid, maze.walls), *marked


@lru_cache(maxsize=8)
def _highlight(layout: Layout, row: Heat | None) -> Layer:
    return tuple(
        Box(mix(FLOOR, BLUE, 0.08), band.width - 28, 42, 12).about(band.x, _row_y(band, row))
        for band in _bands(layout)
    )


@lru_cache(maxsize=2)
def _headings(layout: Layout, language: Language, results: Results) -> Layer:
    marks: list[Mark] = []
    for band in _bands(layout):
        for row, name in ROWS.items():
            marks += write(language, name, band.left + 32, _row_y(band, row), DIM)
    for index, (racer, machine) in enumerate(results.machines.items()):
        name = heading("{racer}", racer=name_of(racer))
        band, grid, _ = _lane(layout, index, len(results.machines))
        raised = grid.pitch < NARROW and index % 2
        width, eye = set_in_type(language, name).lines[0].width, 46 * machine.senses_exits
        left = min(grid.middle(2, 0)[0] - (width + eye) / 2, band.right - width - eye)
        y = grid.top - (80 if raised else 36)
        marks += write(language, name, left, y, INK)
        if eye:
            marks.append(EYE.at(left + width + 28, y))
    x, y = layout.aside.left + (28 if layout.upright else 244), layout.aside.y
    key = (
        (Box(BLUE, 36, 14, 7).about(x, y - 56), note("Score: moves plus bumps")),
        (STAR.at(x, y), note("The lowest in its row")),
        (EYE.at(x, y + 56), note("Sees paths, so never bumps")),
    )
    for line, (sign, meaning) in enumerate(key):
        marks += (sign, *write(language, meaning, x + 44, y + 56 * (line - 1), DIM))
    return tuple(marks)


@lru_cache(maxsize=2)
def _course(layout: Layout, language: Language, maze: Maze, borrowed: bool, changed: bool) -> Layer:
    x, y, moves = layout.stage.left + 32, layout.stage.top + 36, shortest(maze) or 0
    return (
        *write(language, heading("Our maze") if borrowed else heading("Your maze"), x, y, GREEN),
        *write(language, unit("Shortest now:") if changed else unit("Shortest way:"), x, y + 56, DIM),
        *figures(language, scores.counts(moves, 0)[0], x=x, y=y + 102, colour=INK),
    )


def _bar(lane: Lane, row: Heat | None, number: int, share: float, colour: Colour) -> Layer:
    grid, y = lane.grid, _row_y(lane.band, row)
    length = max(4, 4 * round(lane.room * min(1, share) / 4))
    bar = Box(colour, length, 16, 2).at(grid.left + 76, y - 8)
    return figure(number, grid.left + 64, y, 32, INK, RIGHT), bar


@lru_cache(maxsize=2)
def _longest(results: Results) -> int:
    """One scale serves every heat, so that the bars show who learns."""
    attempts = (attempt for result in results.heats.values() for attempt in result.attempts.values())
    return max((attempt.tries for attempt in attempts if attempt.reached), default=1)


@lru_cache(maxsize=32)
def _score(
    language: Language, results: Results, lane: Lane, heat: Heat | None, attempt: Attempt, tries: int
) -> Layer:
    if tries < attempt.tries or attempt.reached:
        return _bar(lane, heat, tries, tries / _longest(results), BLUE)
    why = label("gave up") if attempt.halt is Halt.GAVE_UP else label("too slow")
    return write(language, why, lane.grid.middle(2, 0)[0] - 6, _row_y(lane.band, heat), RED, MIDDLE)


@lru_cache(maxsize=2)
def _table(layout: Layout, language: Language, results: Results, runs_shown: int, over: bool) -> Layer:
    """The heats that are finished, and the memories."""
    marks: list[Mark] = []
    bits = [machine.bits for machine in results.machines.values()]
    for index, name in enumerate(results.machines):
        lane = _lane(layout, index, len(bits))
        if bits[index]:
            marks += _bar(lane, None, bits[index], bits[index] / max(bits), AMBER)
        else:  # a program's
            marks.append(figure("?", lane.grid.left + 64, _row_y(lane.band, None), 32, INK, RIGHT))
        won: list[Heat | None] = [None] if over and bits[index] == min(filter(None, bits)) else []
        for heat, result in results.heats.items():
            if heat <= runs_shown:
                attempt = result.attempts[name]
                marks += _score(language, results, lane, heat, attempt, attempt.tries)
                if name in result.winners:
                    won.append(heat)
        marks += (STAR.at(lane.grid.left - 14, _row_y(lane.band, row)) for row in won)
    return tuple(marks)


@draws("race")
def _poster(area: Area, share: float) -> Layer:
    """Three lanes and a chequered line."""
    check = area.height / 12
    squares = ((column, row) for column in range(2) for row in range(12) if (column + row) % 2)
    marks = [
        Box(WALL, check, check).at(area.right - (column + 1) * check, area.top + row * check)
        for column, row in squares
    ]
    for lane, (colour, speed) in enumerate(((BLUE, 0.9), (AMBER, 1.4), (GREEN, 0.6))):
        left, y = at(area, 0.08, 0.18 + 0.32 * lane)
        far = round(area.width * 0.66 * min(1, share * speed) / 4) * 4
        marks += (
            Box(mix(FLOOR, colour, 0.4), far + 8, check, check / 2).at(left, y - check / 2),
            Disc(colour, check * 1.1).at(left + far, y),
        )
    return tuple(marks)
