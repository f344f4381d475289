"""The robot's paper, drawn on a maze: its numbers, the trail of the battery's value, and the robot itself."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, pairwise
from math import dist

from exhibit.core.finger import Pose
from exhibit.maze.grid import FULL_WORTH, Direction, Maze, Square
from exhibit.screen import board
from exhibit.screen.layout import Grid
from exhibit.screen.lettering import MIDDLE, SMALLEST, figure
from exhibit.screen.palette import AMBER, BLUE, DIM, FAINT, FLOOR, GREEN, GROUND, INK, Colour, mix
from exhibit.screen.sprites import Box, Disc, Glow, Layer, Mark, Point, Polygon, Sprite, Stroke, group
from exhibit.stations.dice.pencil import best, bright_crossings, squares_along
from exhibit.stations.dice.robot import HIGHEST_DIE, Correction, Markings, numbers_on

SIGN, ROBOT = 0.28, 0.345  # radii, in squares
HELD = 0.27  # how far below the middle of its square the robot holds what it stands on
TAGS = (  # pointing east and north; the other two are these turned about
    ((-30, -23), (22, -23), (36, 0), (22, 23), (-30, 23)),
    ((-31, 22), (-31, -18), (0, -35), (31, -18), (31, 22)),
)
TAG_WIDTH = 66
SMILE = ((-0.34, 0.4), (-0.18, 0.52), (0, 0.56), (0.18, 0.52), (0.34, 0.4))
TRAIL = mix(FLOOR, AMBER, 0.72)
SMALLEST_BATTERY = 92  # the least pitch at which its worth fits on it
GROWTH = 6  # pictures for each square that the trail grows by


def signed(number: int) -> str:
    return str(number).replace("-", "−")


def _digits(number: int, at: Point, size: float, colour: Colour) -> Mark:
    """Smaller if there are more than two."""
    text = signed(number)
    return figure(text, *at, max(SMALLEST, round(size * min(1, 2.2 / len(text)))), colour, MIDDLE)


@lru_cache(maxsize=8)
def battery(pitch: float, worth: int) -> Sprite:
    """It says its worth, and a lesser one is smaller."""
    width, height = pitch * 0.62, pitch * 0.4
    if worth < FULL_WORTH:
        width, height = width * 0.74, height * 0.8
    return group(
        Glow(GREEN, pitch * 0.5).at(0, 0),
        Box(GROUND, 18, height * 0.4 + 6, 5).about(width / 2, 0),
        Box(GROUND, width + 8, height + 8, 10).about(-2, 0),
        Box(GREEN, 12, height * 0.4, 3).about(width / 2, 0),
        Box(GREEN, width, height, 7).about(-2, 0),
        figure(worth, -2, 0, max(SMALLEST, round(pitch * 0.25)), GROUND, MIDDLE),
    )


@lru_cache(maxsize=8)
def face(radius: float) -> Sprite:
    return group(
        Glow(BLUE, radius * 1.6).at(0, 0),
        Disc(BLUE, radius).at(0, 0),
        Box(GROUND, radius * 1.36, radius * 0.66, radius * 0.33).about(0, -radius * 0.18),
        *(Disc(INK, radius * 0.16).at(side * radius * 0.33, -radius * 0.18) for side in (-1, 1)),
        Stroke(GROUND, tuple((x * radius, y * radius) for x, y in SMILE), radius * 0.12).at(0, 0),
    )


def robot_among_signs(
    grid: Grid, maze: Maze, paper: Markings, pose: Pose, unsigned: frozenset[Square] = frozenset()
) -> Iterator[Layer]:
    """The robot holds the battery or the number of its own square under its chin, so that neither is hidden.

    A finger in its bay is off the maze, so the robot is then shown at the rim.
    """
    column, row = (min(grid.size - 0.8, max(-0.2, it)) for it in (pose.column, pose.row))
    (x, y), square = grid.middle(column, row), Square(round(column), round(row))
    yield _signs(grid, maze, paper, unsigned | {square})
    yield face(grid.pitch * ROBOT).at(round(x), round(y)), *board.handle(grid, x, y)
    yield _held(grid, maze, paper, square, square not in unsigned)


# One number for each square


@lru_cache(maxsize=8)
def _signs(grid: Grid, maze: Maze, paper: Markings, but_for: frozenset[Square]) -> Layer:
    """The batteries, each crossing's highest number on a sign that points along its path, and each dead end's −1."""
    marks = [battery(grid.pitch, maze.worth(it)).at(*grid.middle(*it)) for it in sorted(maze.goals - but_for)]
    for square, numbers in numbers_on(paper).items():
        if square not in but_for:
            marks += _sign(grid, square, *best(numbers), dead_end=len(numbers) == 1)
    return tuple(marks)


@lru_cache(maxsize=8)
def _held(grid: Grid, maze: Maze, paper: Markings, square: Square, has_sign: bool) -> Layer:
    at, numbers = grid.middle(square.column, square.row - HELD), paper[square.row][square.column].numbers
    if square in maze.goals:
        return (battery(max(SMALLEST_BATTERY, grid.pitch * 0.72), maze.worth(square)).at(*at),)
    if not (numbers and has_sign):
        return ()
    lit, height = max(numbers) > HIGHEST_DIE, max(32, round(grid.pitch * 0.28))
    return (
        Box(GROUND if lit else FAINT, height * 1.6 + 6, height + 6, height).about(*at),
        Box(AMBER if lit else GROUND, height * 1.6, height, height).about(*at),
        _digits(max(numbers), at, height * 0.85, GROUND if lit else AMBER if len(numbers) > 1 else INK),
    )


@lru_cache(maxsize=128)
def _sign(grid: Grid, square: Square, path: Direction, number: int, dead_end: bool) -> Layer:
    at, lit = grid.middle(*square), number > HIGHEST_DIE
    if dead_end:
        return Disc(GROUND, grid.pitch * SIGN).at(*at), _digits(number, at, grid.pitch * 0.27, DIM)
    ink = GROUND if lit else AMBER
    return _pointer(grid.pitch, path, lit).at(*at), _digits(number, at, grid.pitch * 0.35, ink)


@lru_cache(maxsize=24)
def _pointer(pitch: float, path: Direction, lit: bool) -> Sprite:
    radius, colour = pitch * SIGN, AMBER if lit else FAINT
    tip = ((radius * 0.6, -radius * 0.78), (radius * 1.62, 0), (radius * 0.6, radius * 0.78))
    shape = Polygon(colour, tip).turned(90 * path).at(0, 0), Disc(colour, radius).at(0, 0)
    if lit:
        edge = Stroke(GROUND, Polygon(GROUND, tip).turned(90 * path).points, 8)
        return group(
            Glow(AMBER, pitch * 0.6).at(0, 0), edge.at(0, 0), Disc(GROUND, radius + 4).at(0, 0), *shape
        )
    return group(*shape, Disc(GROUND, radius - 3).at(0, 0))


# A number for each path


@lru_cache(maxsize=4)
def tags(grid: Grid, paper: Markings, crossings: frozenset[Square], ringed: Correction | None) -> Layer:
    """Every number of these crossings, in its doorway, and the one that has just been corrected."""
    written = numbers_on(paper)
    corrected = ringed and (ringed.square, ringed.path)
    shown = {
        (square, path)
        for square, numbers in written.items()
        for path in numbers
        if square in crossings or (square, path) == corrected
    }
    marks: list[Mark] = []
    for (square, path), at in _doorways(grid, shown).items():
        numbers = written[square]
        if (square, path) == corrected:
            marks += Glow(INK, 70).at(*at), Disc(INK, 44, 4).at(*at)
        marks += tag(path, numbers[path], numbers[path] == max(numbers.values()), at)
    return tuple(marks)


@lru_cache(maxsize=2)
def whole_sheet(grid: Grid, paper: Markings) -> frozenset[Square]:
    """Every crossing; or none, in a maze so open that their numbers would lie on one another."""
    crossings = {square: numbers for square, numbers in numbers_on(paper).items() if len(numbers) > 1}
    places = _doorways(grid, {(square, path) for square, paths in crossings.items() for path in paths})
    crowded = any(dist(*pair) < TAG_WIDTH for pair in combinations(places.values(), 2))
    return frozenset(() if crowded else crossings)


def _doorways(grid: Grid, paths: set[tuple[Square, Direction]]) -> dict[tuple[Square, Direction], Point]:
    return {
        (square, path): doorway(grid, square, path, shared=(square.step(path), path.opposite) in paths)
        for square, path in sorted(paths)
    }


@lru_cache(maxsize=4)
def hubs(grid: Grid, crossings: frozenset[Square]) -> Layer:
    """They show which crossing the numbers in the doorways belong to."""
    return tuple(Disc(FAINT, grid.pitch * 0.12).at(*grid.middle(*square)) for square in sorted(crossings))


def doorway(grid: Grid, square: Square, path: Direction, shared: bool = False) -> Point:
    """Where two numbers share a doorway, each keeps to its right."""
    (x, y), (east, north) = grid.middle(*square), path.delta
    out, aside = grid.pitch * (0.5 if shared else 0.56), 34 * shared
    return round(x + east * out + north * aside), round(y - north * out + east * aside)


@lru_cache(maxsize=256)
def tag(path: Direction, number: int, highest: bool, at: Point) -> Layer:
    """A number on a label that points along its path. It is filled once the battery's value has come."""
    lit = number > HIGHEST_DIE and highest
    ink = GROUND if lit else AMBER if highest else INK
    return _label(path, lit, highest).at(*at), _digits(number, at, 38, ink)


@lru_cache(maxsize=12)
def _label(path: Direction, lit: bool, highest: bool) -> Sprite:
    shape = Polygon(AMBER if lit else GROUND, TAGS[path % 2]).turned(180 * (path // 2))
    edge = Stroke(GROUND if lit else AMBER if highest else FAINT, (*shape.points, shape.points[0]), 3)
    return group(shape.at(0, 0), edge.at(0, 0))


# The trail


@lru_cache(maxsize=8)
def trail(grid: Grid, maze: Maze, paper: Markings, newest: Square | None = None, grown: float = 1) -> Layer:
    """Each path that the battery's value has reached. The `newest` grows from its far end to its crossing."""
    return tuple(
        mark
        for square, path in bright_crossings(paper).items()
        for mark in _backwards(grid, squares_along(maze, square, path), grown if square == newest else 1)
    )


def _backwards(grid: Grid, squares: tuple[Square, ...], share: float) -> Iterable[Mark]:
    reach = round(share * (len(squares) - 1) * GROWTH) / GROWTH
    for done, (one, other) in enumerate(pairwise(reversed(squares))):
        if (length := min(1, reach - done) * grid.pitch) > 0:
            east, north = one.towards(other).delta
            line = ((0, 0), (round(east * length), round(-north * length)))
            yield Stroke(TRAIL, line, grid.pitch * 0.2).at(*grid.middle(*one))
