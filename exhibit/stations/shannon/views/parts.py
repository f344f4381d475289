"""A circuit's parts, drawn large enough to see them work. Each stands on a point of the lower rail."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from exhibit.screen import board
from exhibit.screen.palette import BLUE, DIM, FAINT, FLOOR, GROUND, INK, RED, RULE, WALL, Colour, mix
from exhibit.screen.sprites import Box, Disc, Glow, Layer, Point, Polygon, Sprite, Stroke, group

Way = tuple[Point, ...]  # of a wire

CURRENT = (255, 238, 130)
COPPER = (176, 118, 84)
WIRE, LIVE_WIRE, BEADS_APART = 5, 7, 56

# From the point on which a part stands.
RAIL = -470  # the upper one
CARD = Box(FLOOR, 300, 400, 22)
CARD_LEFT, CARD_TOP = -145, -425
HINGE, CONTACT = (-108, -282), (112, -254)
FEED = -140  # the height at which a wire goes into a coil or a load
COIL_FOOT = -58
OPEN_DEGREES = 16


def length(points: Sequence[Point]) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(points))


@lru_cache(maxsize=64)
def wire(points: Way, colour: Colour = FAINT, width: float = WIRE, reach: float = math.inf) -> Layer:
    """Along level and upright stretches, for at most `reach`."""
    marks = []
    for (x, y), (u, v) in pairwise(points):
        if reach > 0 and (stretch := abs(u - x) + abs(v - y)):
            share, reach = min(1.0, reach / stretch), reach - stretch
            u, v = x + (u - x) * share, y + (v - y) * share
            box = Box(colour, abs(u - x) + width, abs(v - y) + width, width / 2)
            marks.append(box.about((x + u) / 2, (y + v) / 2))
    return tuple(marks)


def current(way: Way, reach: float, drift: float) -> Layer:
    """Lit so far along its way, with beads that have drifted so far."""
    whole = length(way)
    reach = whole if reach > whole - 1 else round(reach / 12) * 12
    beads = (_along(way, far) for far in range(round(drift % BEADS_APART), round(reach), BEADS_APART))
    spark = (Glow(CURRENT, 70).at(*_along(way, reach)),) * 2 if 0 < reach < whole else ()
    return *wire(way, CURRENT, LIVE_WIRE, reach), *(Disc(CURRENT, 8).at(*bead) for bead in beads), *spark


def _along(points: Sequence[Point], far: float) -> Point:
    for (x, y), (u, v) in pairwise(points):
        if far < (stretch := abs(u - x) + abs(v - y)):
            return round(x + (u - x) * far / stretch), round(y + (v - y) * far / stretch)
        far -= stretch
    return points[-1]


@lru_cache(maxsize=1)
def battery() -> Sprite:
    """About its middle."""
    return group(
        Box(WALL, 24, 16, 5).about(0, -74),
        Box(WALL, 60, 140, 10).about(0, 0),
        Box(CURRENT, 60, 52, 10).about(0, -44),
        *(Box(GROUND, *size, 2).about(0, y) for size, y in (((28, 6), -44), ((6, 28), -44), ((28, 6), 42))),
    )


@lru_cache(maxsize=16)
def switch(closed: bool, colour: Colour, reach: float, upright: bool = False) -> Sprite:
    """About its middle, on a plate that hides the wire."""
    line, lean = max(4, reach * 0.26), (reach, 0) if closed else (reach * 0.6, -reach * 1.05)
    pivot, post, tip = ((y, -x) if upright else (x, y) for x, y in ((-reach, 0), (reach, 0), lean))
    side = 2 * reach + 3.6 * line
    return group(
        Box(GROUND, side, side, side * 0.22).about(0, 0),
        Box(colour, side, side, side * 0.22, max(2, line / 2)).about(0, 0),
        Stroke(WALL, (pivot, tip), line).at(0, 0),
        *(Disc(WALL, line * 1.15).at(*point) for point in (pivot, post)),
    )


@lru_cache(maxsize=8)
def coil(colour: Colour, fed: bool) -> Sprite:
    """Turns of wire round an iron core. Fed, it glows, and lines of force reach for the arm."""
    wound = colour if fed else COPPER
    turns = (Stroke(wound, ((-50, y + 7), (50, y - 7)), 12).at(0, 0) for y in range(-196, -80, 19))
    force = (
        Stroke(colour, _arc(side, wide), 3).at(0, 0, strength)
        for side in (-1, 1)
        for wide, strength in ((84, 0.8), (106, 0.45))
    )
    return group(
        *((Glow(colour, 175).at(0, -190), *force) if fed else ()),
        Box(mix(WALL, colour, 0.5) if fed else FAINT, 48, 212, 8).at(-24, -270),
        Box(GROUND, 100, 146).at(-50, -212),
        *turns,
        *(Box(DIM, 128, 12, 5).about(0, y) for y in (-216, -64)),
    )


def _arc(side: int, wide: float) -> tuple[Point, ...]:
    turns = (math.pi * step / 24 for step in range(25))
    return tuple(
        (round(side * (26 + (wide - 26) * math.sin(t) ** 0.7), 1), -158 - 104 * math.cos(t)) for t in turns
    )


@lru_cache(maxsize=32)
def arm(sixteenths: int, live: bool) -> Sprite:
    """With its spring and its contact, pulled down by so many sixteenths."""
    turn = math.radians(OPEN_DEGREES * (1 - sixteenths / 16))

    def on_arm(far: float, below: float = 0) -> Point:
        sin, cos = math.sin(turn), math.cos(turn)
        return round(HINGE[0] + far * cos + below * sin, 1), round(HINGE[1] - far * sin + below * cos, 1)

    (x, low), top, ink = on_arm(108, -10), CARD_TOP + 20, CURRENT if live else WALL
    zigzag = ((x + 17 * (-1) ** n, top + 10 + (low - top - 20) * (n + 0.5) / 8) for n in range(8))
    return group(
        Stroke(DIM, ((x, top), (x, top + 10), *zigzag, (x, low - 10), (x, low)), 4).at(0, 0),
        Box(DIM, 64, 8, 4).about(0, top),
        Disc(ink, 12).at(*CONTACT),
        Disc(ink, 11).at(*on_arm(220, 9)),
        Stroke(ink, (HINGE, on_arm(232)), 20).at(0, 0),
        Disc(ink, 17).at(*HINGE),
        Disc(GROUND, 6).at(*HINGE),
    )


def pull(colour: Colour) -> Sprite:
    """The magnet's pull on the arm, as arrowheads."""
    head = Polygon(colour, ((-13, 0), (13, 0), (0, 17)))
    return group(*(head.at(x, -262) for x in (44, 78)))


@lru_cache(maxsize=32)
def motor(degrees: int, running: bool) -> Sprite:
    """A wheel, turned clockwise."""
    ink, middle = CURRENT if running else DIM, (0, FEED - 60)
    angles = (math.radians(degrees + 120 * spoke) for spoke in range(3))
    ends = ((round(78 * math.sin(angle), 1), round(-78 * math.cos(angle), 1)) for angle in angles)
    return group(
        *((Glow(CURRENT, 170).at(*middle),) if running else ()),
        Polygon(FAINT, ((-50, -130), (50, -130), (84, COIL_FOOT), (-84, COIL_FOOT))).at(0, 0),
        Disc(GROUND, 100).at(*middle),
        Disc(WALL, 100, 14).at(*middle),
        *(Stroke(ink, ((0, 0), end), 16).at(*middle) for end in ends),
        Disc(WALL, 22).at(*middle),
    )


@lru_cache(maxsize=4)
def driving(degrees: int, running: bool) -> Sprite:
    """The way that a motor takes the finger. It is blue, since an amber arrow is memory."""
    return Polygon(BLUE if running else FAINT, tuple((x * 150, y * 150) for x, y in board.ARROW)).turned(
        degrees
    )


@lru_cache(maxsize=2)
def lamp(lit: bool) -> Sprite:
    middle, glass = (0, -262), CURRENT if lit else RULE
    ways = ((math.sin(ray * 0.62), -math.cos(ray * 0.62)) for ray in range(-3, 4))
    rays = (Stroke(CURRENT, ((100 * x, 100 * y), (128 * x, 128 * y)), 9).at(*middle) for x, y in ways)
    filament = ((-14, 92), (-26, 6), (-13, -12), (0, 6), (13, -12), (26, 6), (14, 92))
    return group(
        *((Glow(CURRENT, 210).at(*middle), *rays) if lit else ()),
        Disc(glass, 80).at(*middle),
        Polygon(glass, ((-62, 50), (62, 50), (36, 98), (-36, 98))).at(*middle),
        Stroke(COPPER if lit else DIM, filament, 5).at(*middle),
        Box(DIM, 84, 112, 12).at(-42, -168),
        *(Stroke(GROUND, ((-42, y + 4), (42, y - 4)), 4).at(0, 0) for y in (-116, -98, -80)),
    )


def finger_at_a_wall(x: float, y: float, share: float, live: bool) -> Layer:
    """On its way from the hinge's place to a wall in the contact's."""
    tip_x, tip_y, ink = round(x - 40 + 100 * share), y + HINGE[1], CURRENT if live else FAINT
    touching = (Glow(RED, 90).at(x + CONTACT[0], tip_y),) if share == 1 else ()
    return (
        *wire(((x + HINGE[0], tip_y), (tip_x, tip_y)), ink, LIVE_WIRE if live else WIRE),
        *touching,
        Box(RED if touching else WALL, 22, 300, 11).about(x + CONTACT[0], tip_y + 50),
        board.tip(260).at(tip_x, tip_y),
    )


def click(x: float, y: float, share: float) -> Layer:
    """Sparkles that fly from a contact as it closes."""
    if not 0 < share < 1:
        return ()
    far, angles = 26 + 40 * share, (math.tau * (ray + 0.5) / 8 for ray in range(8))
    return tuple(
        Disc(INK, 5).at(round(x + far * math.cos(turn)), round(y + far * math.sin(turn)), 1.3 - share)
        for turn in angles
    )


@lru_cache(maxsize=4)
def wedge(size: float) -> Sprite:
    """What jams a relay, from its point."""
    shape = ((0, 0), (0.75, -1.35), (1.35, -0.75))
    points = tuple((x * size, y * size) for x, y in shape)
    return group(Stroke(GROUND, (*points, points[0]), size * 0.2).at(0, 0), Polygon(RED, points).at(0, 0))
