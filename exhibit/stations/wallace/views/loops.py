"""Wallace's diagram of a learning mechanism, with the train's own parts at work in each block."""

from collections.abc import Iterator
from functools import lru_cache
from math import atan2, degrees

from pygame import Vector2

from exhibit.core.texts import Language, tab, unit
from exhibit.screen.layout import Area, Layout
from exhibit.screen.lettering import MIDDLE, write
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
    Colour,
)
from exhibit.screen.panels import Pen, caption, panels, tabs, under_caption, view
from exhibit.screen.posters import at, draws
from exhibit.screen.relays import bank
from exhibit.screen.sprites import Box, Disc, Glow, Layer, Mark, Point, Polygon, Sprite, Stroke, group
from exhibit.screen.targets import target
from exhibit.stations.wallace import flow
from exhibit.stations.wallace.circuit import Extra
from exhibit.stations.wallace.circuit_computer import RelayComputer
from exhibit.stations.wallace.computer import BEYOND, Motor, Post
from exhibit.stations.wallace.flow import Block, Channel, InformationLoop
from exhibit.stations.wallace.loops import DEPTH, TABS, Loops
from exhibit.stations.wallace.views import computer as parts
from exhibit.stations.wallace.views import track

PAGES = (tab("Three loops"), tab("Goal in sight"), tab("Goal hidden"))
WIDTH, HEIGHT = 232, 116  # of a block
MIDDLES = {  # within the detail
    Block.ENVIRONMENT: (136, 260),
    Block.RECEPTION: (330, 78),
    Block.ACTION: (330, 442),
    Block.DIRECTION: (528, 260),
    Block.SELECTION: (808, 78),
    Block.MEMORIZATION: (808, 442),
}
WAYS: dict[Channel, tuple[Point, ...]] = {
    flow.SENSE: ((110, 194), (110, 78), (206, 78)),
    flow.TELL: ((454, 78), (500, 78), (500, 194)),
    flow.ACT: ((500, 326), (500, 442), (454, 442)),
    flow.MOVE: ((330, 376), (330, 144)),
    flow.ALTER: ((206, 442), (110, 442), (110, 326)),
    flow.SELECT: ((590, 194), (590, 78), (684, 78)),
    flow.REACH: ((890, 144), (890, 376)),
    flow.RECALL: ((684, 442), (590, 442), (590, 326)),
}
COLOURS = {InformationLoop.ADAPTING: BLUE, InformationLoop.ALTERING: GREEN, InformationLoop.LEARNING: AMBER}
CUT_AT = (590, 130)
DRIFT, BEADS_APART = 60, 58  # pixels a second, and pixels


@view.register
def loops(scene: Loops, pen: Pen) -> Iterator[Layer]:
    layout, attempt, ride, loop = pen.layout, scene.attempt, scene.ride, scene.chapter.loop
    railway = attempt.railway
    seen, used = parts.as_seen(pen, (railway.computer,), ride.signalled_at, ride.thinks, not ride.going)
    yield panels(layout.subject, layout.detail, layout.caption)
    yield tabs(pen, PAGES, sum(scene.page >= first for first in TABS[1:]))
    glow, beam = track.light(pen, railway, ride) if attempt.lit else ((), ())
    yield glow
    tried = frozenset(end for end, _ in attempt.met)
    yield from track.railway(pen, railway, None if attempt.lit or attempt.cut else seen.switches, tried, ride)
    yield beam

    if loop:
        colours = dict.fromkeys(loop.value, COLOURS[loop])
    elif scene.testing:
        used |= {flow.MOVE} if seen.motor is not Motor.STOPPED else set()
        colours = {it: AMBER if it in InformationLoop.LEARNING.value else BLUE for it in used}
    else:
        colours = {it: COLOURS[each] for each in reversed(InformationLoop) for it in each.value}
    yield _channels(layout, frozenset(colours.items()), attempt.cut)
    yield _beads(layout, loop, pen.now) if loop and ride.going and not pen.calm else ()
    yield _blocks(layout, pen.language, loop, attempt.cut)
    yield _workings(layout, pen.language, seen, attempt.lit, attempt.cut)
    yield _scissors(layout, attempt.cut) if scene.testing else ()
    yield track.invitation(layout, pen.language) if scene.testing else ()
    yield caption(pen, scene.caption())
    met = len(attempt.met)
    yield under_caption(pen, (met, unit("dead end met", "dead ends met", n=met))) if scene.testing else ()


def _place(layout: Layout, point: Point) -> Point:
    return layout.detail.left + point[0], layout.detail.top + point[1]


def _points(way: tuple[Point, ...], apart: float, first: float = 0) -> Iterator[Vector2]:
    """At even steps along it, short of the arrow's head."""
    for number, (start, end) in enumerate(zip(map(Vector2, way), way[1:], strict=False), 2):
        length = start.distance_to(end)
        while first < length - 22 * (number == len(way)):
            yield start.move_towards(end, first)
            first += apart
        first -= length


@lru_cache(maxsize=32)
def _arrow(channel: Channel, colour: Colour, width: float) -> Sprite:
    """Dotted for the one channel that the train does not have."""
    *way, tip = WAYS[channel]
    heading = (Vector2(tip) - way[-1]).normalize()
    head = Polygon(colour, ((-14 - width, -7 - width), (0, 0), (-14 - width, 7 + width)))
    if channel == flow.ALTER:
        line = [Disc(colour, width * 0.6).at(*point) for point in _points(WAYS[channel], 19)]
    else:
        line = [Stroke(colour, (*way, (*(tip - heading * 16),)), width).at(0, 0)]
    return group(*line, head.turned(degrees(atan2(-heading.y, heading.x))).at(*tip))


@lru_cache(maxsize=32)
def _channels(layout: Layout, colours: frozenset[tuple[Channel, Colour]], cut: bool) -> Layer:
    live, dead = dict(colours), InformationLoop.LEARNING.value if cut else ()
    return tuple(
        _arrow(it, live.get(it, RULE if it in dead else FAINT), 9 if it in live else 4).at(
            *_place(layout, (0, 0))
        )
        for it in WAYS
    )


def _beads(layout: Layout, loop: InformationLoop, now: float) -> Layer:
    points = (
        point for it in loop.value for point in _points(WAYS[it], BEADS_APART, now * DRIFT % BEADS_APART)
    )
    return tuple(Disc(INK, 8).at(*_place(layout, (round(x), round(y)))) for x, y in points)


@lru_cache(maxsize=8)
def _blocks(layout: Layout, language: Language, loop: InformationLoop | None, cut: bool) -> Layer:
    marks: list[Mark] = []
    for block, middle in MIDDLES.items():
        x, y = _place(layout, middle)
        marks.append(Box(GROUND, WIDTH, HEIGHT, 4).about(x, y))
        colour = DIM if cut and block in (Block.SELECTION, Block.MEMORIZATION) else INK
        if loop and any(block in channel for channel in loop.value):
            colour = COLOURS[loop]
        marks += write(language, parts.NAMES[block], x, y - 28, colour, MIDDLE)
    return tuple(marks)


@lru_cache(maxsize=8)
def _workings(layout: Layout, language: Language, computer: RelayComputer, eye: bool, cut: bool) -> Layer:
    def under(block: Block, across: float) -> Point:
        x, y = _place(layout, MIDDLES[block])
        return x + across, y + 24

    marks = [*track.stretch(*under(Block.ENVIRONMENT, 0), 170)]
    for index, post in enumerate(Post):
        marks += parts.receptor(
            post, post is computer.post, *under(Block.RECEPTION, (index - 1.5) * 40 - 24 * eye), 12
        )
    if eye:
        look = computer.on(Extra.LIGHT_RIGHT) - computer.on(Extra.LIGHT_LEFT)
        marks.append(_eye(look).at(*under(Block.RECEPTION, 82)))
    marks += bank(tuple(map(computer.on, parts.RELAYS)), *under(Block.DIRECTION, -93), BLUE, 18, 32)
    marks += parts.motor(language, computer.motor, computer.lamp, *under(Block.ACTION, -78))
    for position in range(BEYOND + 1):
        here = position == computer.selector
        dot = Disc(BLUE if here and not cut else FAINT, 10 if here else 5)
        marks.append(dot.at(*under(Block.SELECTION, (position - BEYOND / 2) * 26)))
    marks += (
        parts.memory_switch(order, not cut, 0.6).at(*under(Block.MEMORIZATION, (number - 1) * 68))
        for number, order in enumerate(computer.switches[:DEPTH])
    )
    return tuple(marks)


@lru_cache(maxsize=3)
def _eye(look: int) -> Sprite:
    lids = tuple(
        (x, side * 13 * (1 - (x / 20) ** 2))
        for side in (1, -1)
        for x in range(-20 * side, 21 * side, 4 * side)
    )
    return group(Polygon(INK, lids).at(0, 0), Disc(GROUND, 7).at(7 * look, 0))


@lru_cache(maxsize=4)
def _scissors(layout: Layout, cut: bool) -> Layer:
    """On the way from direction to selection, beside it until the loop is cut."""
    x, y = _place(layout, CUT_AT)
    gap = (Box(PANEL, 24, 56).about(x, y + 4),) if cut else ()
    loop = Area(x - 44, layout.detail.top, layout.detail.right - x + 44, layout.detail.height)
    return (
        *gap,
        _shears(RED if cut else INK).at(x + (16 if cut else 62), y + (4 if cut else 36)),
        target("learning loop", loop),
    )


@lru_cache(maxsize=8)
def _shears(colour: Colour) -> Sprite:
    """About the pivot, with the blades to the left."""
    return group(
        *(Stroke(colour, ((-38, -side * 14), (20, side * 8)), 6).at(0, 0) for side in (-1, 1)),
        *(Disc(colour, 13, 5).at(30, side * 15) for side in (-1, 1)),
    )


@draws(Loops.name)
def _poster(area: Area, share: float) -> Layer:
    """Two loops that meet in the direction block, and a signal that goes round both."""
    radius, (x, y), marks = area.width * 0.225, at(area, 0.5, 0.5), []
    for side, colour in ((-1, BLUE), (1, AMBER)):
        marks.append(Disc(colour, radius * 1.1, radius * 0.2).at(x + side * radius, y))
        head = Polygon(
            colour, ((-radius * 0.22, -radius * 0.32), (radius * 0.3, 0), (-radius * 0.22, radius * 0.32))
        )
        marks += (head.turned(0 if up < 0 else 180).at(x + side * radius, y + up * radius) for up in (-1, 1))
    side = -1 if share < 0.5 else 1
    across, down = Vector2(-side * radius, 0).rotate(720 * share)
    bead = round(x + side * radius + across), round(y + down)
    return (
        *marks,
        Box(INK, radius * 0.8, radius * 0.8, radius * 0.18).about(x, y),
        Glow(INK, radius * 0.6).at(*bead),
        Disc(INK, radius * 0.17).at(*bead),
    )
