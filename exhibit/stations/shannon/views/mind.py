"""Shannon's machine, drawn as its arrows and its memory."""

import math
from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.finger import Pose
from exhibit.maze.grid import Maze, Slot, Square
from exhibit.screen import board, flourish
from exhibit.screen.layout import Grid
from exhibit.screen.palette import AMBER, BLUE, RED
from exhibit.screen.panels import Pen
from exhibit.screen.relays import bank
from exhibit.screen.sprites import Box, Disc, Glow, Layer, Point, Polygon
from exhibit.stations.shannon.circuit import LAMP
from exhibit.stations.shannon.circuit_machine import RelayMachine
from exhibit.stations.shannon.machine import pair_for
from exhibit.visit.maze_run import MazeRun
from exhibit.visit.screen_finger import REACH, ease

TURN = 0.22  # seconds for an arrow to swing round
STRAIN = ((0.26, -0.13), (0.42, 0), (0.26, 0.13))  # an arrowhead, in squares


@lru_cache(maxsize=8)
def memory(machine: RelayMachine, corner: Point, width: float, marked: bool) -> tuple[Layer, ...]:
    """Each pair of memory relays, laid out like the maze, and a ring round the pair in use."""
    across, down = width * 2.8, width * 2.26

    def place(address: int) -> Point:
        row, column = divmod(address, machine.width)
        return corner[0] + column * across, corner[1] + (machine.height - 1 - row) * down

    pairs = [
        bank(pair_for(vector), *place(address), AMBER, width, width * 1.56)
        for address, vector in enumerate(machine.memory)
    ]
    x, y = place(machine.address(machine.square))
    ring = Box(BLUE, width * 2.6, width * 2.04, width * 0.3, 3).about(x + width * 0.575, y)
    rows = range(0, len(pairs), machine.width)
    return *(sum(pairs[row : row + machine.width], ()) for row in rows), (ring,) if marked else ()


@lru_cache(maxsize=8)
def field(grid: Grid, machine: RelayMachine, felt: frozenset[Square], hidden: frozenset[Square]) -> Layer:
    return tuple(
        board.arrow_on(grid, square, 90 * arrow, square in felt)
        for square, arrow in machine.arrows.items()
        if square not in hidden
    )


def waiting(grid: Grid, maze: Maze, machine: RelayMachine, felt: frozenset[Square]) -> Iterator[Layer]:
    """At the start, before a run."""
    yield board.goals(grid, maze.goals)
    yield field(grid, machine, felt, maze.goals | {maze.start})
    yield board.needle(grid, maze.start, 90 * machine.arrow(maze.start)) if maze.start in felt else ()
    yield board.walls(grid, maze.walls)
    yield board.finger(grid, Pose(*maze.start))


def running(grid: Grid, run: MazeRun[RelayMachine], felt: frozenset[Square], pen: Pen) -> Iterator[Layer]:
    """The trail, the vector field, the walls and the finger."""
    maze, machine, square, last = run.maze, run.machine, run.square, run.last
    yield board.trail(grid, run.tally.path)
    yield board.goals(grid, maze.goals)
    yield field(grid, machine, felt, maze.goals | {square})
    if square in maze.goals:
        yield ()
    else:
        before, after = run.before.arrow(square), machine.arrow(square)
        clockwise = machine.wiring.reverse_east_west != machine.wiring.reverse_north_south
        quarters = -((before - after) % 4) if clockwise else (after - before) % 4
        swung = ease(pen.since(run.stepped_at, TURN / max(1, run.pace.speed / 2)))
        yield board.needle(grid, square, (90 * before + 15 * round(6 * quarters * swung)) % 360)
    yield board.walls(grid, maze.walls)
    explained = last and last.bumped and (run.pace.dwell or run.paused)
    yield board.bumps(
        grid, run.tally.bumped, pen.now, Slot.beside(square, last.direction) if last and explained else None
    )
    if run.begun and machine.breakdown:
        yield _broken_down(grid, machine, pen.now * (not pen.calm))
    else:
        yield board.finger(grid, run.pose(pen.now), run.reached)
    yield flourish.arrival(grid, run, pen)


def _broken_down(grid: Grid, machine: RelayMachine, now: float) -> Layer:
    """Where its switches say that it has stuck, with the way that each motor is straining."""
    column, row = map(float, machine.square)
    shake = 0.03 * math.sin(now * 14) * bool(machine.motors)
    for side in machine.off_centre:
        column, row = (at + way * (REACH + shake) for at, way in zip((column, row), side.delta, strict=True))
    x, y = map(round, grid.middle(column, row))
    head = Polygon(RED, tuple((along * grid.pitch, across * grid.pitch) for along, across in STRAIN))
    return (
        Glow(RED, grid.pitch * 0.6).at(x, y),
        Disc(RED, grid.pitch * 0.22).at(x, y),
        *(head.turned(90 * way).at(x, y) for way in machine.motors),
        board.tip(grid.pitch, lit=machine.on(LAMP)).at(x, y),
    )
