"""The fewest moved partitions that send Shannon's machine round a "vicious circle" of four squares."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from exhibit.maze.grid import Direction, Maze, Slot, Square
from exhibit.maze.machine import placed, steps, take_step
from exhibit.maze.routes import distances
from exhibit.stations.shannon.machine import Shannon, Strategy

MOST_CHANGES = 3


class Trap(Struct, frozen=True):
    changes: tuple[Slot, ...]
    ring: tuple[Square, ...]
    maze: Maze  # with the changes made
    recovery: int  # moves and bumps from breaking out to the goal


def ring_of(path: Sequence[Square]) -> tuple[Square, ...]:
    """The circle that a path has just gone round twice, if it has."""
    for length in range(2, (len(path) + 1) // 2):
        if path[-1] == path[-1 - length] and path[-1 - length :] == path[-1 - 2 * length : -length]:
            return tuple(path[-length:])
    return ()


def search(machine: Shannon, maze: Maze) -> Iterator[Trap | None]:
    """Gives None wherever it can pause, and at last any trap: the fewest changes, then the quickest recovery."""
    put_down = placed(machine, maze, maze.start)
    for changes in range(1, MOST_CHANGES + 1):
        traps = []
        for ending in _endings(put_down, maze, (maze.start,), {}, changes):
            yield None
            for trap in _traps(maze, *ending):
                traps.append(trap)
                yield None
        if traps:
            yield min(traps, key=lambda trap: trap.recovery)
            return


def find_trap(machine: Shannon, maze: Maze) -> Trap | None:
    return next(filter(None, search(machine, maze)), None)


PossibleEnd = tuple[Shannon, tuple[Square, ...], dict[Slot, bool], int]


def _endings(
    machine: Shannon, maze: Maze, path: tuple[Square, ...], changed: dict[Slot, bool], spare: int
) -> Iterator[PossibleEnd]:
    """Every way that the goal strategy can end, given `spare` more changes.

    Only a slot that the finger meets can matter, so each is decided, changed or not, when it is first met.
    """
    bumps = 0
    while machine.strategy is Strategy.GOAL and isinstance(way := machine.choose(), Direction) and bumps < 5:
        square = path[-1]
        slot = Slot.beside(square, way)
        if slot not in changed:
            if spare and square.step(way) in maze:
                yield from _endings(machine, maze, path, changed | {slot: True}, spare - 1)
            changed[slot] = False
        step = take_step(machine, maze, square, way, maze.blocked(square, way) != changed[slot])
        machine = step.machine
        bumps, path = (bumps + 1, path) if step.bumped else (0, (*path, step.square))
    yield machine, path, changed, spare


def _traps(
    maze: Maze, machine: Shannon, path: tuple[Square, ...], changed: dict[Slot, bool], spare: int
) -> Iterator[Trap]:
    """The traps that end like this. Spare changes go to open a way to the goal, in slots not yet met."""
    if machine.strategy is Strategy.GOAL or len(set(ring := ring_of(path))) != 4 or len(ring) != 4:
        return
    changes = tuple(slot for slot in changed if changed[slot])
    for opened in _openings(maze.changed(changes), changed, spare):
        trapped = maze.changed(changes + opened)
        recovery = sum(1 for _ in islice(steps(machine, trapped, path[-1]), 10_000))
        yield Trap(changes + opened, ring, trapped, recovery)


def _openings(maze: Maze, met: dict[Slot, bool], spare: int) -> Iterator[tuple[Slot, ...]]:
    reach = distances(maze, maze.start)
    if not maze.goals.isdisjoint(reach):
        yield ()
    elif spare:
        for slot in sorted(maze.walls - met.keys()):
            if (slot.between[0] in reach) != (slot.between[1] in reach):
                yield from ((slot, *more) for more in _openings(maze.changed([slot]), met, spare - 1))
