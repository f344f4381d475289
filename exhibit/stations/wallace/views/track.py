"""The branching toy track from above, with its guideposts and the train."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from math import atan2, degrees

from pygame import Vector2

from exhibit.core.texts import Language, label, note
from exhibit.screen import flourish
from exhibit.screen.layout import PAD, Area, Layout
from exhibit.screen.lettering import MIDDLE, SMALLEST, figure, write
from exhibit.screen.palette import (
    AMBER,
    BLUE,
    DIM,
    FAINT,
    GREEN,
    GROUND,
    INK,
    PANEL,
    RED,
    RULE,
    WALL,
    Colour,
    mix,
)
from exhibit.screen.panels import Pen
from exhibit.screen.posters import at, draws
from exhibit.screen.sprites import Box, Disc, Glow, Layer, Mark, Point, Polygon, Sprite, Stroke, group
from exhibit.screen.targets import target
from exhibit.stations.wallace.circuit_computer import RelayComputer
from exhibit.stations.wallace.computer import MemorySwitches, Order, Post
from exhibit.stations.wallace.railway import ENTRANCE, PRE_START, Railway, Spot
from exhibit.stations.wallace.ride import Ride
from exhibit.stations.wallace.toy_track import end_targets
from exhibit.stations.wallace.views.computer import guidepost
from exhibit.visit.screen_finger import ease

WIDTH = 768
GAUGE, SIDING = 26, 52  # the siding is the straight piece at each end, where the train stands
SLEEPER = mix(PANEL, FAINT, 0.42)
LAMPLIGHT = (255, 238, 130)
PIECES = 16  # in a curve


def railway(
    pen: Pen,
    shown: Railway[RelayComputer],
    switches: MemorySwitches | None,
    tried: frozenset[int],
    ride: Ride,
) -> Iterator[Layer]:
    """The track, the way that these switches would send the train, the posts, and the train on its ride."""
    layout, depth = pen.layout, shown.depth
    lamp = shown.computer.lamp and shown.place.branch == shown.goal
    yield _track(layout, depth)
    yield _first_posts(layout, pen.language)
    yield _plan(layout, depth, switches) if switches else ()
    yield _posts(layout, depth, shown.goal, tried)
    yield (_train(min(1.15, 1.66 - 0.17 * depth), *_whereabouts(pen, shown, ride), lamp),)
    x, y = point(layout, depth, shown.place)
    yield flourish.burst((round(x), y), 230, GREEN, ride.signalled_at, pen) if lamp else ()


def _left(layout: Layout) -> float:
    return layout.subject.x - WIDTH / 2 + 10


@lru_cache(maxsize=256)
def point(layout: Layout, depth: int, place: Spot) -> Point:
    """The wide forks near the start get more height, so that their curves stay gentle."""
    if place.level < 0:
        return _left(layout) + WIDTH / 2, layout.subject.bottom - (72 if place == PRE_START else 138)
    rises = list(accumulate((0.8**level for level in range(depth)), initial=0.0))
    y = layout.subject.bottom - 204 - (layout.subject.height - 350) * rises[place.level] / rises[-1]
    return _left(layout) + WIDTH * (place.branch + 0.5) / 2**place.level, round(y)


def _gauge(level: int) -> float:
    return min(GAUGE, 0.32 * WIDTH / (1 << max(0, level)))


def _along(reach: Point, share: float) -> tuple[Vector2, Vector2]:
    """A place on the S-curve from the origin to `reach`, and the heading there, whose length is the speed."""
    (across, up), rest = reach, 1 - share
    place = Vector2(across * share**2 * (3 - 2 * share), up * (1.5 * share * rest + share**3))
    return place, Vector2(6 * across * share * rest, up * (1.5 - 3 * share * rest))


def _reach(layout: Layout, depth: int, place: Spot) -> Point:
    """From the guidepost behind to this one."""
    (x, y), (u, v) = point(layout, depth, place), point(layout, depth, place.behind)
    return round(x - u, 2), y - v


def _rails(reach: Point, gauges: tuple[float, float]) -> tuple[list[Mark], list[Mark]]:
    """Its sleepers, and its two rails."""

    def beside(share: float, side: float) -> Point:
        place, heading = _along(reach, share)
        x, y = place + heading.normalize().rotate(90) * side * (gauges[0] + (gauges[1] - gauges[0]) * share)
        return x, y

    apart = max(9, sum(gauges) * 0.36)
    shares = [apart / 3 / abs(reach[1])]
    while (share := shares[-1] + apart / _along(reach, shares[-1])[1].length()) < 0.96:
        shares.append(share)
    sleepers = [Stroke(SLEEPER, (beside(s, -0.78), beside(s, 0.78)), max(3, gauges[1] / 4)) for s in shares]
    rails = [
        Stroke(DIM, tuple(beside(piece / PIECES, side) for piece in range(PIECES + 1)), max(2, gauges[1] / 7))
        for side in (-0.5, 0.5)
    ]
    return [sleeper.at(0, 0) for sleeper in sleepers], [rail.at(0, 0) for rail in rails]


def _piece(*branches: tuple[list[Mark], list[Mark]]) -> Sprite:
    return group(*(mark for part in (0, 1) for branch in branches for mark in branch[part]))


def _siding(gauge: float, reach: float) -> Sprite:
    """With a buffer stop."""
    sleepers, rails = _rails((0, reach), (gauge, gauge))
    return _piece((sleepers, [*rails, Box(WALL, gauge * 1.6, 7, 3).about(0, reach)]))


@lru_cache(maxsize=8)
def _track(layout: Layout, depth: int) -> Layer:
    x, y = point(layout, depth, PRE_START)
    marks = [
        _siding(GAUGE, SIDING).at(x, y),
        _piece(_rails((0, point(layout, depth, Spot(0, 0))[1] - y), (GAUGE, GAUGE))).at(x, y),
    ]
    for level in range(depth):
        gauges, (_, y) = (_gauge(level), _gauge(level + 1)), point(layout, depth, Spot(level, 0))
        fork = _piece(*(_rails(_reach(layout, depth, Spot(level + 1, side)), gauges) for side in (0, 1)))
        marks.insert(0, Box(RULE, WIDTH, 2).at(_left(layout), y - 1))
        marks.append(figure(level + 1, _left(layout) - 20, y, SMALLEST, AMBER, MIDDLE))
        marks += (fork.at(*point(layout, depth, Spot(level, branch))) for branch in range(2**level))
    end = _siding(_gauge(depth), -SIDING)
    return *marks, *(end.at(*point(layout, depth, Spot(depth, branch))) for branch in range(2**depth))


@lru_cache(maxsize=2)
def _first_posts(layout: Layout, language: Language) -> Layer:
    marks: list[Mark] = []
    for place, post, name in (
        (PRE_START, Post.PRE_START, label("Start")),
        (ENTRANCE, Post.CHOICE_POINT, label("Entrance")),
    ):
        x, y = point(layout, 0, place)
        marks += (guidepost(post, 16, DIM).at(x + 64, y), *write(language, name, x + 92, y, DIM))
    return tuple(marks)


def invitation(layout: Layout, language: Language) -> Layer:
    if not language.touch:
        return ()
    words, y = note("Touch a cross to move the goal there."), layout.subject.bottom - 105
    return write(language, words, layout.subject.left + PAD, y, BLUE, centred=True, width=300)


@lru_cache(maxsize=2)
def stretch(x: float, y: float, length: float) -> Layer:
    """Of straight track, lying level about this point."""
    return (
        *(
            Box(FAINT, 6, GAUGE * 1.5, 3).about(x + across, y)
            for across in range(-round(length / 2) + 13, round(length / 2), 18)
        ),
        *(Box(DIM, length, 4, 2).about(x, y + side * GAUGE / 2) for side in (-1, 1)),
    )


def light(pen: Pen, shown: Railway[RelayComputer], ride: Ride) -> tuple[Layer, Layer]:
    """A lamp on the goal post, and the line along which the train sees it."""
    x, y = point(pen.layout, shown.depth, Spot(shown.depth, shown.goal))
    lamp, (eye, _) = Vector2(round(x), y - SIDING - 54), _whereabouts(pen, shown, ride)
    beam = (lamp.move_towards(eye, far) for far in range(48, round(lamp.distance_to(eye)) - 60, 24))
    return (
        tuple(Glow(LAMPLIGHT, reach).at(*lamp) for reach in (84, 84, 60, 60)),
        tuple(Disc(LAMPLIGHT, 4).at(round(dot.x), round(dot.y)) for dot in beam),
    )


@lru_cache(maxsize=64)
def _plan_piece(reach: Point, width: float) -> Sprite:
    places = (_along(reach, piece / PIECES)[0] for piece in range(PIECES + 1))
    return Stroke(AMBER, tuple((x, y) for x, y in places), width)


@lru_cache(maxsize=4)
def _plan(layout: Layout, depth: int, switches: MemorySwitches) -> Layer:
    """Where the memory switches would send it from the first fork."""
    place, marks = Spot(0, 0), []
    for order in switches[:depth]:
        marks.append(Disc(AMBER, max(5, _gauge(place.level) * 0.5)).at(*point(layout, depth, place)))
        if order is Order.REVERSE:
            break
        place = place.ahead(order)
        width = max(5, _gauge(place.level) * 0.38)
        marks.append(_plan_piece(_reach(layout, depth, place), width).at(*point(layout, depth, place.behind)))
    return tuple(marks)


@lru_cache(maxsize=4)
def _posts(layout: Layout, depth: int, goal: int, tried: frozenset[int]) -> Layer:
    """A cross at each dead end, bold if it has been met in this run; and the goal post above them all."""
    size = min(15, 0.42 * WIDTH / 2**depth)
    ends, (_, y) = end_targets(depth), point(layout, depth, Spot(depth, 0))
    places = Area(_left(layout), y - SIDING - 84, WIDTH, SIDING + 104).columns(len(ends))
    marks = [target(name, place) for name, place in zip(ends, places, strict=True)]
    for end in range(2**depth):
        x, y = point(layout, depth, Spot(depth, end))
        y -= SIDING
        if end == goal:
            marks += (Box(GREEN, 5, 30, 2).about(x, y - 15), guidepost(Post.GOAL, 25, GREEN).at(x, y - 54))
        elif end in tried:
            marks.append(guidepost(Post.DEAD_END, size, RED).at(x, y - 18 - size))
        else:
            marks.append(guidepost(Post.DEAD_END, size * 0.6, FAINT).at(x, y - 12 - size))
    return tuple(marks)


@lru_cache(maxsize=128)
def _engine(size: float, heading: int, lamp: bool) -> Sprite:
    """Facing `heading`, in degrees counterclockwise from east."""

    def spot(along: float, across: float = 0) -> Point:
        x, y = Vector2(along, across).rotate(-heading) * size
        return round(x, 1), round(y, 1)

    def slab(colour: Colour, back: float, front: float, half: float) -> Layer:
        corners = (spot(back, -half), spot(front, -half), spot(front, half), spot(back, half))
        return Polygon(colour, corners).at(0, 0), Stroke(colour, (*corners, corners[0]), 6 * size).at(0, 0)

    dark, light = mix(GROUND, BLUE, 0.45), mix(BLUE, INK, 0.55)
    wheels = (
        Stroke(WALL, (spot(axle - 5, side), spot(axle + 5, side)), 7 * size).at(0, 0)
        for axle in (-24, -2, 20)
        for side in (-19, 19)
    )
    return group(
        (Glow(INK, 70 * size).at(*spot(40)) if lamp else Glow(BLUE, 70 * size).at(0, 0)),
        *slab(GROUND, -41, 39, 19),
        *wheels,
        *slab(dark, -38, 35, 14),
        Stroke(BLUE, (spot(-10), spot(24)), 27 * size).at(0, 0),
        *slab(BLUE, -37, -14, 16),
        *slab(light, -32, -19, 10),
        Disc(light, 6 * size).at(*spot(3)),
        Disc(GROUND, 9 * size).at(*spot(22)),
        Disc(light, 9 * size, 3 * size).at(*spot(22)),
        Disc(INK if lamp else FAINT, (10 if lamp else 5) * size).at(*spot(40)),
    )


def _whereabouts(pen: Pen, shown: Railway[RelayComputer], ride: Ride) -> tuple[Vector2, Vector2]:
    """Of the train, and its heading. It faces away from the start, even when it backs up."""
    leaving, nearing, share = shown.place, shown.heading_for, ease(ride.rolled(pen.now))
    outer, share = (nearing, share) if nearing.level > leaving.level else (leaving, 1 - share)
    if outer == PRE_START:
        outer, share = ENTRANCE, 0
    place, heading = _along(_reach(pen.layout, shown.depth, outer), share)
    return place + point(pen.layout, shown.depth, outer.behind), heading


def _train(size: float, place: Vector2, heading: Vector2, lamp: bool = False) -> Mark:
    turned = 5 * round(degrees(atan2(-heading.y, heading.x)) / 5)
    return _engine(size, turned, lamp).at(round(place.x), round(place.y))


@draws("wallace")
def _poster(area: Area, share: float) -> Layer:
    """The train takes the right way at a fork."""
    x, y = at(area, 0.5, 0.8)
    left, right = ((side * area.width * 0.3, -area.height * 0.6) for side in (-1, 1))
    gauge = area.width / 9
    place, heading = _along(right, round(0.7 * ease(share / 0.75), 2))
    return (
        _siding(gauge, area.height * 0.18).at(x, y),
        _piece(*(_rails(reach, (gauge, gauge)) for reach in (left, right))).at(x, y),
        guidepost(Post.DEAD_END, gauge * 0.7, RED).at(x + left[0], y + left[1] - gauge),
        guidepost(Post.GOAL, gauge * 0.9, GREEN).at(x + right[0], y + right[1] - gauge),
        _train(round(area.width / 230, 2), place + Vector2(x, y), heading),
    )
