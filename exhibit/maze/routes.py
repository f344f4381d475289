"""What someone who can see the whole maze knows. No machine may ask."""

from collections import deque
from functools import lru_cache
from heapq import heappop, heappush

from exhibit.maze.grid import DIRECTIONS, Maze, Slot, Square


def distances(maze: Maze, *origins: Square) -> dict[Square, int]:
    """The fewest moves from any of the origins to each square within reach, nearest first."""
    found = dict.fromkeys(origins, 0)
    frontier = deque(origins)
    while frontier:
        square = frontier.popleft()
        for direction in maze.exits(square):
            if (beyond := square.step(direction)) not in found:
                found[beyond] = found[square] + 1
                frontier.append(beyond)
    return found


@lru_cache(maxsize=4)  # captions ask at every frame
def shortest(maze: Maze) -> int | None:
    """The fewest moves from the start to a goal, or None if there is no way."""
    return next(
        (moves for square, moves in distances(maze, maze.start).items() if square in maze.goals), None
    )


def enough_to_show(maze: Maze) -> int:
    """Where there is no way, so many moves and bumps show a search that can never end."""
    return 8 * len(distances(maze, maze.start))


def smallest_fix(maze: Maze) -> tuple[Slot, ...]:
    """The fewest partitions to take out to open a way from the start to a goal. The maze must have a goal."""
    frontier: list[tuple[int, Square, tuple[Slot, ...]]] = [(0, maze.start, ())]
    seen = set()
    while True:
        _, square, removed = heappop(frontier)
        if square in maze.goals:
            return removed
        if square in seen:
            continue
        seen.add(square)
        for direction in DIRECTIONS:
            if (beyond := square.step(direction)) in maze:
                slots = (
                    (*removed, Slot.beside(square, direction)) if maze.blocked(square, direction) else removed
                )
                heappush(frontier, (len(slots), beyond, slots))
