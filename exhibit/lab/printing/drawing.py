"""A maze on paper, with its arrows and routes."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from exhibit.lab.printing.patches import GREY, PALE, Patch
from exhibit.lab.printing.typesetter import sign
from exhibit.maze.grid import NORTH, Direction, Maze, Square, column_name
from exhibit.maze.machine import Trip
from exhibit.screen.lettering import MONO
from exhibit.screen.palette import AMBER, BLACK, PAPER, Colour, mix
from exhibit.screen.sprites import Box, Disc, Layer, Mark, Point, Polygon, Stroke
from exhibit.stations.shannon.circuit_machine import RelayMachine

TRAIL = mix(AMBER, PAPER, 0.35)
ARROW = ((-50, -8), (6, -8), (6, -30), (50, 0), (6, 30), (6, 8), (-50, 8))  # to the east, 100 long


def arrow(direction: Direction, length: float, colour: Colour = BLACK) -> Polygon:
    """About its middle."""
    points = tuple((x * length / 100, y * length / 100) for x, y in ARROW)
    return Polygon(colour, points).turned(90 * direction)


class MazeDrawing:
    """`side` is the width and the height of it all. The names of rows and columns take a `margin` of that."""

    def __init__(self, maze: Maze, side: float, margin: float = 50) -> None:
        self._maze, self._side, self._margin = maze, side, margin
        self.pitch = (side - margin) / (maze.width + 0.08)
        self._left, self._top = margin + self.pitch * 0.04, self.pitch * 0.04

    def middle(self, square: Square) -> Point:
        return self._point(square.column + 0.5, square.row + 0.5)

    def trail(self, path: Sequence[Square]) -> Layer:
        return (Stroke(TRAIL, tuple(map(self.middle, path)), self.pitch * 0.5).at(0, 0),)

    def dots(self, path: Sequence[Square]) -> Layer:
        points = list(map(self.middle, path))
        return tuple(
            Disc(BLACK, self.pitch * 0.045).at(x + (u - x) * quarter / 4, y + (v - y) * quarter / 4)
            for (x, y), (u, v) in pairwise(points)
            for quarter in range(4)
        )

    def arrows(
        self, arrows: Mapping[Square, Direction], share: float = 0.52, colour: Colour = BLACK
    ) -> Layer:
        """Each is that `share` of a square long. The goal has none."""
        return tuple(
            arrow(way, self.pitch * share, colour).at(*self.middle(square))
            for square, way in arrows.items()
            if square not in self._maze.goals
        )

    def learned(self, run: Trip[RelayMachine]) -> Layer:
        """The arrows after a run. Those of the squares that it never felt are pale."""
        arrows = run.machine.arrows
        unfelt = {square: way for square, way in arrows.items() if square not in run.path}
        return self.arrows(unfelt, 0.26, PALE) + self.arrows({it: arrows[it] for it in run.path})

    def patch(self, under: Layer = (), over: Layer = ()) -> Patch:
        """With marks under its walls and its goal, and over them."""
        return Patch(self._side, self._side, (*self._floor(), *under, *self._walls(), *self._goals(), *over))

    def _point(self, east: float, north: float) -> Point:
        return self._left + east * self.pitch, self._top + (self._maze.height - north) * self.pitch

    def _floor(self) -> Iterable[Mark]:
        for square in self._maze.squares:
            yield Box(PALE, self.pitch, self.pitch, stroke=2).at(*self._point(square.column, square.row + 1))
        for index in range(self._maze.width if self._margin else 0):
            x, y = self._point(index + 0.5, index + 0.5)
            yield sign(column_name(index), x, self._side - self._margin * 0.35, 32, GREY, MONO)
            yield sign(index + 1, self._margin * 0.35, y, 32, GREY, MONO)

    def _walls(self) -> Iterable[Mark]:
        maze, weight = self._maze, self.pitch * 0.075
        yield Box(BLACK, maze.width * self.pitch, maze.height * self.pitch, stroke=weight).at(
            self._left, self._top
        )
        for (column, row), side in sorted(maze.walls):
            other_end = self._point(column, row + 1) if side is NORTH else self._point(column + 1, row)
            yield Stroke(BLACK, (self._point(column + 1, row + 1), other_end), weight).at(0, 0)

    def _goals(self) -> Iterable[Mark]:
        for x, y in map(self.middle, sorted(self._maze.goals)):
            yield Disc(PAPER, self.pitch * 0.27).at(x, y)
            for share, stroke in ((0.27, 0.035), (0.16, 0.035), (0.06, 0)):
                yield Disc(BLACK, self.pitch * share, self.pitch * stroke).at(x, y)
