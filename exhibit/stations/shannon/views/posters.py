"""The menu's pictures of Shannon's machine and its experiments."""

import math
from itertools import islice, pairwise

from exhibit.core.finger import Pose
from exhibit.maze.grid import EAST, NORTH, Slot, Square, squares_of
from exhibit.screen import board
from exhibit.screen.layout import Area
from exhibit.screen.lettering import MIDDLE, figure
from exhibit.screen.palette import AMBER, BLACK, BLUE, FAINT, FLOOR, GREEN, RED, WALL, mix
from exhibit.screen.posters import (
    SMALL_ROUTE,
    SMALL_WALLS,
    along,
    at,
    draws,
    fingertip,
    small_grid,
    small_maze,
    spots,
    sway,
)
from exhibit.screen.relays import bank, relay
from exhibit.screen.sprites import Box, Disc, Glow, Layer, Mark, Stroke
from exhibit.stations.shannon.machine import pair_for
from exhibit.stations.shannon.views.parts import COPPER, CURRENT, wedge
from exhibit.visit.screen_finger import ease


def _arrows(area: Area, moves: int, turn: int = 0) -> Layer:
    """Along the route, as far as it has come."""
    steps = islice(pairwise(SMALL_ROUTE), moves)
    return tuple(
        board.arrow_on(small_grid(area), one, 90 * one.towards(other) + turn, True) for one, other in steps
    )


@draws("shannon")
def _learning(area: Area, share: float) -> Layer:
    done, pose = along(SMALL_ROUTE, share)
    return *small_maze(area), *_arrows(area, done), fingertip(small_grid(area), pose)


@draws("somewhere new")
def _lifted(area: Area, share: float) -> Layer:
    way = ease(share * 1.6)
    return (
        *small_maze(area),
        *_arrows(area, 4),
        fingertip(small_grid(area), Pose(0, 2 - 2 * way, raised=way < 1)),
    )


@draws("no goal")
def _no_goal(area: Area, share: float) -> Layer:
    grid = small_grid(area)
    reach = grid.pitch * 0.3
    cross = (
        Stroke(RED, ((-reach, -side), (reach, side)), reach / 3).at(*grid.middle(2, 0))
        for side in (reach, -reach)
    )
    return *small_maze(area), *cross, fingertip(grid, along(SMALL_ROUTE[:3], sway(share) * 0.75)[1])


@draws("switch off")
def _power(area: Area, share: float) -> Layer:
    colour, side = mix(FAINT, AMBER, round(sway(share) * 8) / 8), area.width
    arc = tuple(
        (side * 0.3 * math.sin(turn / 10), -side * 0.3 * math.cos(turn / 10)) for turn in range(7, 57)
    )
    lines = arc, ((0, -side * 0.38), (0, -side * 0.04))
    return tuple(Stroke(colour, points, side * 0.08).at(area.x, area.y) for points in lines)


@draws("another maze")
def _walls_move(area: Area, share: float) -> Layer:
    other = frozenset(
        {
            Slot(Square(0, 2), EAST),
            Slot(Square(0, 0), NORTH),
            Slot(Square(1, 1), EAST),
            Slot(Square(1, 0), EAST),
        }
    )
    walls = other if share > 0.5 else SMALL_WALLS
    marked = (board.bar(small_grid(area), slot, GREEN, 0.8, 3) for slot in sorted(walls))
    return *small_maze(area, walls=walls), *marked


@draws("your turn")
def _in_the_dark(area: Area, share: float) -> Layer:
    grid = small_grid(area)
    dark = Box(BLACK, grid.pitch - 2, grid.pitch - 2)
    unseen = (
        dark.about(*grid.middle(*square)) for square in squares_of(3, 3) if square not in SMALL_ROUTE[:2]
    )
    where = figure("?", *grid.middle(2, 0), round(grid.pitch), GREEN, MIDDLE)
    finger = fingertip(grid, Pose(sway(share), 2))
    return *board.floor(grid), *unseen, *board.walls(grid, frozenset()), where, finger


@draws("relays")
def _pair(area: Area, share: float) -> Layer:
    way, width = int(share * 4), round(area.width * 0.3)
    pair = bank(pair_for(way), area.x - width * 0.575, at(area, 0, 0.27)[1], AMBER, width, width * 1.56)
    return *pair, board.arrow(area.width * 0.7, 90 * way).at(*at(area, 0.5, 0.77))


@draws("no skip")
def _to_and_fro(area: Area, share: float) -> Layer:
    grid = small_grid(area)
    both_ways = board.route(grid, (*SMALL_ROUTE[:3], *SMALL_ROUTE[1::-1]), mix(FLOOR, BLUE, 0.6))
    return *small_maze(area), *both_ways, fingertip(grid, Pose(2 * sway(share), 2))


@draws("shifted wires")
def _wires(area: Area, share: float) -> Layer:
    shift, width = share > 0.5, round(area.width * 0.2)
    marks: list[Mark] = []
    for wire in range(3):
        start, end = 0.2 + 0.3 * wire, 0.2 + 0.3 * ((wire + shift) % 3)
        line = spots(area, (start, 0.16), (start, 0.3), (end, 0.54), (end, 0.66))
        marks.append(Stroke(BLUE, line, area.width * 0.025).at(area.left, area.top))
        marks.append(Box(WALL, width, width, 6).about(*at(area, start, 0.12)))
    return *marks, *(
        relay(wire != 1, AMBER, width, width * 1.56).at(*at(area, 0.2 + 0.3 * wire, 0.8)) for wire in range(3)
    )


@draws("reversed feedback")
def _backwards(area: Area, share: float) -> Layer:
    angle = -math.tau * share
    shaft = at(area, 0.5 + 0.11 * math.cos(angle), 0.5 + 0.11 * math.sin(angle))
    return (
        Disc(WALL, area.width * 0.2, area.width * 0.03).at(area.x, area.y),
        Disc(BLUE, area.width * 0.05).at(*shaft),
        board.arrow(area.width * 1.5, 0, felt=False).at(*at(area, 0.5, 0.13)),
        board.arrow(area.width * 0.8, 180).at(*at(area, 0.5, 0.87)),
    )


@draws("inside")
def _pulling(area: Area, share: float) -> Layer:
    """A coil that pulls its arm down."""
    fed, side = 0.25 < share < 0.85, area.width
    tip = (0.9, 0.33 if 0.35 < share < 0.9 else 0.12)
    turns = (spots(area, (0.32, 0.55 + 0.085 * turn), (0.68, 0.5 + 0.085 * turn)) for turn in range(5))
    return (
        *((Glow(BLUE, side * 0.5).at(*at(area, 0.5, 0.56)),) if fed else ()),
        Box(WALL if fed else FAINT, side * 0.16, side * 0.58, 4).at(*at(area, 0.42, 0.38)),
        *(Stroke(BLUE if fed else COPPER, turn, side * 0.055).at(area.left, area.top) for turn in turns),
        Stroke(WALL, spots(area, (0.1, 0.33), tip), side * 0.06).at(area.left, area.top),
        Disc(WALL, side * 0.06).at(*at(area, 0.1, 0.33)),
        Disc(CURRENT if tip[1] > 0.2 else FAINT, side * 0.055).at(*at(area, 0.87, 0.41)),
    )


@draws("break it")
def _jammed(area: Area, share: float) -> Layer:
    width, out = round(area.width * 0.5), 0.14 * (1 - ease(share * 2))
    return (
        relay(share < 0.25, BLUE, width, width * 1.56).at(*at(area, 0.4, 0.56)),
        wedge(round(area.width * 0.3)).at(*at(area, 0.43 + out, 0.52 - out)),
    )
