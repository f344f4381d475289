"""Our addition: the board's 40 slots as a drawing surface, and the picture that the networks see of it."""

from bisect import bisect
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations
from random import Random

import numpy as np

from exhibit.maze.grid import BOARD_SIZE, EAST, EMPTY_BOARD, NORTH, Direction, Slot
from exhibit.stations.reader.font import INK, Dots

Drawing = frozenset[Slot]
Corner = tuple[int, int]  # in half squares from the north-west corner, so that posts are even in both
Span = tuple[float, float]  # from where to where, along a side of the picture from 0 to 1

SIDE = 9  # of the picture, in dots
PLACES = np.linspace(0, 1, SIDE)  # of the dots, along a side
SOFTNESS = 0.2  # how far from a stroke its ink reaches


def middle(slot: Slot) -> Corner:
    (column, row), side = slot
    return 2 * column + 1 + (side is EAST), 2 * (BOARD_SIZE - row) - 1 - (side is NORTH)


SLOT_AT = {middle(slot): slot for slot in EMPTY_BOARD.slots}
POSTS = {
    slot: ((x, y - 1), (x, y + 1)) if slot.side is EAST else ((x - 1, y), (x + 1, y))
    for (x, y), slot in SLOT_AT.items()
}
NEXT_TO = {  # the slots that meet each slot, or face it across a square
    slot: frozenset(other for (u, v), other in SLOT_AT.items() if abs(u - x) + abs(v - y) == 2)
    for (x, y), slot in SLOT_AT.items()
}


def picture_of(drawing: Drawing) -> Dots:
    """The drawing as SIDE by SIDE dots, top row first, the same whatever its place, size and proportions.

    The lines of posts on which a stroke ends, turns or meets another are spaced evenly over the picture.
    A single partition that stands apart from a drawing is left out, as a slip.
    """
    apart = {slot for slot in drawing if NEXT_TO[slot].isdisjoint(drawing)}
    kept = drawing - apart if len(apart) == 1 and len(drawing) > 2 else drawing
    if not kept:
        return np.zeros((SIDE, SIDE), np.uint8)
    ends: set[tuple[Corner, Direction]] = set()
    for slot in kept:
        ends ^= {(post, slot.side) for post in POSTS[slot]}  # two partitions in line cancel
    ends_at = {post for post, _ in ends}
    upright = {post for slot in kept if slot.side is EAST for post in POSTS[slot]}
    crossings = {post for slot in kept if slot.side is NORTH for post in POSTS[slot] if post in upright}
    across, down = (shares(frozenset(lines)) for lines in zip(*ends_at | crossings, strict=True))
    strokes = [
        stroke((across[x], across[u]), (down[y], down[v])) for (x, y), (u, v) in map(POSTS.__getitem__, kept)
    ]
    picture: Dots = np.array(strokes).max(axis=0)
    return picture


@cache
def shares(lines: frozenset[int]) -> list[float]:
    """For each place along a side of the board, its place in a picture over which these lines are spread."""
    gaps, in_order = len(lines) - 1, sorted(lines)
    return [(bisect(in_order, place) - 1) / gaps if gaps else 0.5 for place in range(2 * BOARD_SIZE + 1)]


@cache
def stroke(across: Span, down: Span) -> Dots:
    """Soft edges make near misses look alike."""
    column, row = (
        np.maximum(1 - abs(PLACES - PLACES.clip(*extent)) / SOFTNESS, 0) for extent in (down, across)
    )
    return np.array(INK * np.outer(column, row) + 0.5, np.uint8)


def middles(shape: Dots) -> list[Corner]:
    """The middles of the partitions in a shape from a font sheet."""
    return [(x, y) for y, x in np.argwhere(shape).tolist() if (x + y) % 2]


def stretched(shape: Iterable[Corner], random: Random) -> Drawing:
    """A shape in any size and place that the board has slots for. The rim has none."""
    columns, rows = (random.choice(spacings(places)) for places in zip(*shape, strict=True))
    return frozenset(
        SLOT_AT[x, y] for column, row in zip(columns, rows, strict=True) for x in column for y in row
    )


@lru_cache(maxsize=32)
def spacings(places: tuple[int, ...]) -> list[list[range]]:
    """Along one side: each way to move a shape's lines of posts apart, and where its partitions then lie."""
    first, last = min(places) // 2, (max(places) + 1) // 2
    ways = []
    for posts in combinations(range(0, 2 * BOARD_SIZE + 1, 2), last - first + 1):
        way = [range(posts[at // 2 - first] + at % 2, posts[(at + 1) // 2 - first] + 1, 2) for at in places]
        if all(run[0] > 0 and run[-1] < 2 * BOARD_SIZE for run in way):
            ways.append(way)
    return ways


def slipped(drawing: Drawing, random: Random) -> Drawing:
    """With one partition missing, or one too many beside it."""
    slot = random.choice(sorted(drawing))
    if len(drawing) > 3 and random.random() < 0.4:
        return drawing - {slot}
    return drawing | {random.choice(sorted(NEXT_TO[slot] - drawing or NEXT_TO[slot]))}
