"""A maze for each of the text's two problems: a path that ends dead, and a better battery along the next path."""

from collections.abc import Mapping
from itertools import pairwise
from random import Random

from msgspec.structs import replace

from exhibit.maze.generate import bushy
from exhibit.maze.grid import BOARD_SIZE, Maze, Slot, Square, slots_of
from exhibit.maze.routes import distances

SMALL_BATTERY = 20


def _corridors(*routes: str) -> Maze:
    """Walls everywhere but along these routes. They share their start, and the last one ends on the battery."""
    walks = [[Square.named(name) for name in route.split()] for route in routes]
    gaps = {Slot.beside(one, one.towards(other)) for walk in walks for one, other in pairwise(walk)}
    walls = frozenset(slots_of(BOARD_SIZE, BOARD_SIZE)) - gaps
    return Maze(BOARD_SIZE, BOARD_SIZE, walls, walks[0][0], frozenset(walks[-1][-1:]))


# One crossing. Its northern path ends dead one wall away from the battery.
LURE = _corridors("B3 B4 B5 C5 D5 E5 E4 D4 C4 C3 D3 E3 E2", "B3 A3 A4 A5", "B3 B2 A2 A1 B1 C1 C2 D2 D1 E1")


def two_batteries(random: Random) -> Maze:
    """No loops, a small battery within three moves, and a full one farther away, two paths off that route.

    The layout has to be chosen: with batteries at random even an explorer mostly keeps to the small one.
    """
    while True:
        maze = bushy(random)
        (small,) = maze.goals
        from_start, from_small = distances(maze, maze.start), distances(maze, small)
        near = from_start[small]
        # Two moves off the route are four more for the way round by the large one, which must not lie behind.
        places = [
            square
            for square, far in from_start.items()
            if far == near + 1
            and far + from_small[square] == near + 4
            and _beyond_a_crossing(maze, square, from_start)
        ]
        if near <= 3 and places:
            goals = frozenset({small, random.choice(places)})
            return replace(maze, goals=goals, worths=frozenset({(small, SMALL_BATTERY)}))


def _beyond_a_crossing(maze: Maze, square: Square, from_start: Mapping[Square, int]) -> bool:
    before = min(map(square.step, maze.exits(square)), key=from_start.__getitem__)
    return len(maze.exits(before)) > 2
