"""A machine's first and last run through a maze of any size, side by side."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil

from exhibit.lab.pictures.canvas import BOLD, TRAIL, WORN_TRAIL, Canvas, Point, text_width
from exhibit.maze.grid import NORTH, Direction, Maze, Slot, Square, column_name
from exhibit.maze.machine import Machine, Trip
from exhibit.screen.palette import AMBER, BLUE, DIM, FLOOR, GREEN, INK, PANEL, RED, RULE, WALL, Colour
from exhibit.stations.dice.robot import Robot
from exhibit.stations.mapper.machine import Mapper
from exhibit.stations.shannon.circuit_machine import RelayMachine
from exhibit.stations.shannon.machine import Shannon

MARGIN, HEADING, CAPTION, LABELS, KEY = 32, 88, 64, 44, 64
LEAST_PANEL = 620
ROOMY = 24  # pixels; in a smaller square only the trail can be made out


def draw_runs(title: str, maze: Maze, trips: Mapping[int, Trip[Machine]], light: bool) -> Canvas:
    """`trips` are by their numbers, and begin with 1."""
    size = min(140, max(12, 800 // max(maze.width, maze.height)))
    width = max(LEAST_PANEL, maze.width * size + 2 * LABELS)
    height = CAPTION + maze.height * size + LABELS
    canvas = Canvas(MARGIN + len(trips) * (width + MARGIN), HEADING + height + KEY, light)
    canvas.text((MARGIN, HEADING / 2), " ".join(title.split()), 36, INK, BOLD)
    for place, (number, run) in enumerate(trips.items()):
        left = MARGIN + place * (width + MARGIN)
        canvas.box((left, HEADING), (left + width, HEADING + height), PANEL, 14)
        _caption(canvas, (left + LABELS, HEADING + CAPTION / 2), number, run)
        _Board(canvas, maze, (left + (width - maze.width * size) / 2, HEADING + CAPTION), size).draw(run)
    key = [("goal", GREEN), ("passed once", TRAIL), ("more often", WORN_TRAIL)]
    if isinstance(trips[1].machine, Mapper) or (size >= ROOMY and _arrows(trips[1])):
        key.append(("memory", AMBER))
    _key(canvas, (MARGIN, HEADING + height + KEY / 2), key)
    return canvas


def _caption(canvas: Canvas, at: Point, number: int, run: Trip[Machine]) -> None:
    x, y = at
    words = [(f"Run {number}   ", INK), (f"moves {run.moves:,}   bumps {run.bumps:,}   ", DIM)]
    for text, colour in words if run.reached else [*words, ("not solved", RED)]:
        canvas.text((x, y), text, 24, colour, BOLD)
        x += text_width(text, 24, BOLD)


def _key(canvas: Canvas, at: Point, entries: list[tuple[str, Colour]]) -> None:
    x, y = at
    for text, colour in entries:
        canvas.disc((x + 9, y), 9, colour)
        canvas.text((x + 26, y), text, 20, DIM)
        x += text_width(text, 20) + 52


def _arrows(run: Trip[Machine]) -> dict[Square, Direction]:
    """The way that it would go from each square that it has left, if it keeps such a thing."""
    match run.machine:
        case Shannon() | RelayMachine() as shannon:
            return {square: shannon.arrow(square) for square in set(run.path)}
        case Robot() as robot:
            return {square: max(paths, key=paths.__getitem__) for square, paths in robot.numbers.items()}
    return {}


class _Board:
    """One maze on the canvas, with its north-west corner at `corner` and squares of `size` pixels."""

    def __init__(self, canvas: Canvas, maze: Maze, corner: Point, size: int) -> None:
        self.canvas, self.maze, self.corner, self.size = canvas, maze, corner, size

    def at(self, column: float, row: float) -> Point:
        """Whole numbers are the middles of squares."""
        left, top = self.corner
        return left + (column + 0.5) * self.size, top + (self.maze.height - row - 0.5) * self.size

    def draw(self, run: Trip[Machine]) -> None:
        self.floor()
        self.trail(run.path)
        self.canvas.disc(self.at(*self.maze.start), max(7, self.size * 0.33), BLUE)
        self.canvas.disc(self.at(*self.maze.start), max(4, self.size * 0.28), FLOOR)
        for square, direction in _arrows(run).items():
            if self.size >= ROOMY and square not in self.maze.goals:
                self.arrow(square, direction)
        self.walls(run.machine.known_shut if isinstance(run.machine, Mapper) else frozenset())
        for goal in self.maze.goals:
            for ring, radius in enumerate((0.3, 0.26, 0.17, 0.13, 0.06) if self.size >= ROOMY else (0.5,)):
                self.canvas.disc(self.at(*goal), self.size * radius, FLOOR if ring % 2 else GREEN)

    def floor(self) -> None:
        east, north = self.maze.width - 0.5, self.maze.height - 0.5
        self.canvas.box(self.at(-0.5, north), self.at(east, -0.5), FLOOR)
        every = ceil(30 / self.size)
        for column in range(0, self.maze.width, every):
            x, y = self.at(column, -0.5)
            self.canvas.text((x, y + LABELS / 2), column_name(column), 16, DIM, anchor="mm")
        for row in range(0, self.maze.height, every):
            x, y = self.at(-0.5, row)
            self.canvas.text((x - 12, y), str(row + 1), 16, DIM, anchor="rm")
        if every == 1:
            for slot in self.maze.slots:
                self.canvas.bar(*self.ends(slot), 0.5, RULE)

    def trail(self, path: Sequence[Square]) -> None:
        crossings: Counter[tuple[Square, ...]] = Counter()
        for move, times in Counter(pairwise(path)).items():
            crossings[tuple(sorted(move))] += times
        width = self.size / (5 if self.size >= ROOMY else 2)
        for (one, other), times in crossings.most_common():
            self.canvas.bar(self.at(*one), self.at(*other), width, TRAIL if times == 1 else WORN_TRAIL)

    def arrow(self, square: Square, direction: Direction) -> None:
        east, north = direction.delta
        half = [(-0.22, 0.035), (0.04, 0.035), (0.04, 0.12), (0.24, 0.0)]
        outline = [
            self.at(square.column + along * east - across * north, square.row + along * north + across * east)
            for along, across in half + [(along, -across) for along, across in reversed(half)]
        ]
        self.canvas.polygon(outline, AMBER)

    def ends(self, slot: Slot) -> tuple[Point, Point]:
        column, row = slot.square
        first = (column - 0.5, row + 0.5) if slot.side is NORTH else (column + 0.5, row - 0.5)
        return self.at(*first), self.at(column + 0.5, row + 0.5)

    def walls(self, remembered: frozenset[Slot]) -> None:
        width = max(1.5, self.size / 14)
        for slots, colour in ((self.maze.walls - remembered, WALL), (remembered, AMBER)):
            for slot in slots:
                self.canvas.bar(*self.ends(slot), width, colour)
        east, north = self.maze.width - 0.5, self.maze.height - 0.5
        for one, other in pairwise([(-0.5, -0.5), (east, -0.5), (east, north), (-0.5, north), (-0.5, -0.5)]):
            self.canvas.bar(self.at(*one), self.at(*other), width, WALL)
