"""Wallace's computer as his five blocks, each with its own parts, and the information that flows between."""

from functools import lru_cache
from math import cos, radians, sin

from exhibit.core.texts import Language, label, subheading, unit
from exhibit.screen import board
from exhibit.screen.layout import Area, Layout
from exhibit.screen.lettering import MIDDLE, SMALLEST, figure, set_in_type, write
from exhibit.screen.palette import AMBER, BLUE, DIM, FAINT, GREEN, GROUND, INK, RED, Colour
from exhibit.screen.panels import Pen, panels
from exhibit.screen.relays import relay
from exhibit.screen.sprites import Box, Disc, Glow, Layer, Mark, Polygon, Sprite, Stroke, group
from exhibit.stations.wallace import circuit as c
from exhibit.stations.wallace import flow
from exhibit.stations.wallace.circuit_computer import RelayComputer
from exhibit.stations.wallace.computer import BEYOND, INITIAL, LEVELS, MemorySwitches, Motor, Order, Post
from exhibit.stations.wallace.flow import Block, Channel, Moment, moments
from exhibit.stations.wallace.ride import SHORTEST_SHOWN

BLOCKS = {  # within the detail
    Block.RECEPTION: Area(0, 0, 256, 134),
    Block.ACTION: Area(0, 154, 256, 130),
    Block.DIRECTION: Area(284, 0, 660, 284),
    Block.MEMORIZATION: Area(0, 312, 660, 208),
    Block.SELECTION: Area(688, 312, 256, 208),
}
NAMES = {
    Block.ENVIRONMENT: subheading("Environment"),
    Block.RECEPTION: subheading("Reception"),
    Block.DIRECTION: subheading("Direction"),
    Block.SELECTION: subheading("Selection"),
    Block.MEMORIZATION: subheading("Memorization"),
    Block.ACTION: subheading("Action"),
}
REMARKS = {Block.DIRECTION: unit("10 relays"), Block.MEMORIZATION: unit("6 switches")}
WIRES = {  # where the arrow between two blocks stands, and which way it points
    flow.TELL: (270, 67, 0),
    flow.ACT: (270, 219, 180),
    flow.SELECT: (816, 298, 270),
    flow.REACH: (674, 416, 180),
    flow.RECALL: (472, 298, 90),
}
RELAYS = {
    c.LEFT_ORDER: unit("Left turn order"),
    c.RIGHT_ORDER: unit("Right turn order"),
    c.FORWARD_CONTROL: unit("Forward control"),
    c.FORWARD_POWER: unit("Forward power"),
    c.TRIGGER_1: unit("Motor trigger 1"),
    c.REVERSE_ORDER: unit("Reverse order"),
    c.EXTERNAL_REVERSE: unit("External reverse"),
    c.REVERSE_CONTROL: unit("Reverse control"),
    c.REVERSE_POWER: unit("Reverse power"),
    c.TRIGGER_2: unit("Motor trigger 2"),
}
MOTORS = {Motor.STOPPED: label("Stopped"), Motor.FORWARD: label("Forward"), Motor.REVERSE: label("Reverse")}
DEGREES = {Order.LEFT: 140, Order.RIGHT: 40, Order.REVERSE: 270}
HEAD = ((-10, -15), (11, 0), (-10, 15))
ARM = ((0, -5), (17, -5), (17, -13), (37, 0), (17, 13), (17, 5), (0, 5))
PULSE = 1.0  # seconds for which the end of a signal is held, at least
BANKS = {  # how far out each lies, and the positions at which it has contacts
    46: range(INITIAL + 1, BEYOND + 1),  # homing
    60: range(BEYOND),  # memory change
    74: range(BEYOND + 1),  # memory storage
}


@lru_cache(maxsize=2)
def _areas(layout: Layout) -> dict[Block, Area]:
    return {
        block: area._replace(left=layout.detail.left + area.left, top=layout.detail.top + area.top)
        for block, area in BLOCKS.items()
    }


@lru_cache(maxsize=2)
def _panels(layout: Layout) -> Layer:
    """On a screen with room to spare, the outer ones reach as far as the detail's own panel would."""
    detail, whole, areas = layout.detail, layout.detail.panel, []
    for it in _areas(layout).values():
        left = whole.left if it.left == detail.left else it.left
        top = whole.top if it.top == detail.top else it.top
        right = whole.right if it.right == detail.right else it.right
        bottom = whole.bottom if it.bottom == detail.bottom else it.bottom
        areas.append(Area(left, top, right - left, bottom - top))
    return panels(*areas)


def as_seen(pen: Pen, signals: tuple[RelayComputer, ...], at: float, seconds: float, held: bool) -> Moment:
    """The signals came `at` a moment, and are played in slow motion over some `seconds`. `held` keeps their end."""
    played = [moment for computer in signals for moment in moments(computer)]
    share = pen.since(at, seconds) if seconds >= SHORTEST_SHOWN else 1.0
    moment, last = played[min(int(share * len(played)), len(played) - 1)], signals[-1]
    if share < 1 or (last.motor is not Motor.STOPPED and (held or pen.now - at < PULSE)):
        return moment
    return moment._replace(computer=last if last.motor is Motor.STOPPED else clear_of_posts(last))


@lru_cache(maxsize=2)
def clear_of_posts(computer: RelayComputer) -> RelayComputer:
    return computer.clear_of_posts()


@lru_cache(maxsize=2)
def blocks(layout: Layout, language: Language, moment: Moment, used: int) -> tuple[Layer, ...]:
    """Of the memory switches, so many are `used` on this track."""
    computer, action = moment.computer, _areas(layout)[Block.ACTION]
    return (
        _panels(layout),
        _flow(layout, language, moment.channels),
        _receptors(layout, computer.post),
        _relays(layout, language, tuple(map(computer.on, RELAYS))),
        _selector(layout, computer.selector),
        _switches(layout, computer.switches, computer.selector, used),
        motor(language, computer.motor, computer.lamp, action.left + 38, action.top + 92),
    )


@lru_cache(maxsize=32)
def _flow(layout: Layout, language: Language, live: frozenset[Channel]) -> Layer:
    reached = {block for _, block in live}
    marks: list[Mark] = []
    for block, area in _areas(layout).items():
        lit = AMBER if block is Block.MEMORIZATION else BLUE
        x, y = area.left + 22, area.top + 34
        marks += write(language, NAMES[block], x, y, lit if block in reached else INK)
        if block in REMARKS:
            marks += write(
                language, REMARKS[block], x + set_in_type(language, NAMES[block]).width + 16, y + 1, DIM
            )
    marks += (
        _wire(degrees, wire in live).at(layout.detail.left + x, layout.detail.top + y)
        for wire, (x, y, degrees) in WIRES.items()
    )
    return tuple(marks)


@lru_cache(maxsize=8)
def _wire(degrees: int, live: bool) -> Sprite:
    size = 1.15 if live else 0.6
    return Polygon(BLUE if live else FAINT, tuple((x * size, y * size) for x, y in HEAD)).turned(degrees)


@lru_cache(maxsize=32)
def guidepost(post: Post, size: float, colour: Colour) -> Sprite:
    """The sign of each kind of post, about its middle."""
    if post is Post.GOAL:
        return board.goal_sign(size * 3.6, colour)
    lines = {
        Post.PRE_START: (((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)),),
        Post.CHOICE_POINT: (((0, 1), (0, 0), (-1, -1)), ((0, 0), (1, -1))),
        Post.DEAD_END: (((-1, -1), (1, 1)), ((-1, 1), (1, -1))),
    }[post]
    reach, width = size * 0.72, max(2.5, size * 0.3)
    return group(
        *(Stroke(colour, tuple((x * reach, y * reach) for x, y in at), width).at(0, 0) for at in lines)
    )


def receptor(post: Post, pressed: bool, x: float, y: float, size: float) -> Layer:
    """A bare sign that lights up, since a disc behind it would look like a button."""
    if not pressed:
        return (guidepost(post, size, FAINT).at(x, y),)
    lit = {Post.DEAD_END: RED, Post.GOAL: GREEN}.get(post, BLUE)
    return Glow(lit, size * 2.4).at(x, y), guidepost(post, size * 1.25, lit).at(x, y)


@lru_cache(maxsize=8)
def _receptors(layout: Layout, pressed: Post | None) -> Layer:
    area = _areas(layout)[Block.RECEPTION]
    return tuple(
        mark
        for index, post in enumerate(Post)
        for mark in receptor(post, post is pressed, area.left + 41 + index * 57, area.top + 92, 16)
    )


@lru_cache(maxsize=16)
def _relays(layout: Layout, language: Language, closed: tuple[bool, ...]) -> Layer:
    area = _areas(layout)[Block.DIRECTION]
    marks: list[Mark] = []
    for index, name in enumerate(RELAYS.values()):
        x, y = area.left + 36 + index // 5 * 322, area.top + 85 + index % 5 * 41
        marks.append(relay(closed[index], BLUE, 28, 34).at(x, y))
        marks += write(language, name, x + 28, y, INK if closed[index] else DIM)
    return tuple(marks)


def _towards(degrees: float, reach: float) -> tuple[float, float]:
    return round(reach * cos(radians(degrees)), 1), round(-reach * sin(radians(degrees)), 1)


@lru_cache(maxsize=BEYOND + 1)
def _selector(layout: Layout, position: int) -> Layer:
    """One arm over three banks. The numbers are those of the memory switches."""

    def place(contact: int, reach: float) -> tuple[float, float]:
        across, down = _towards(180 - 180 * contact / BEYOND, reach)
        return x + across, y + down

    x, y = _areas(layout)[Block.SELECTION].x, _areas(layout)[Block.SELECTION].bottom - 28
    marks = [Disc(FAINT, 3).at(*place(contact, reach)) for reach, bank in BANKS.items() for contact in bank]
    marks += (Stroke(BLUE, ((x, y), place(position, 76)), 10).at(0, 0), Disc(BLUE, 12).at(x, y))
    marks += (
        figure(number, *place(number, 102), SMALLEST, AMBER if number == position else DIM, MIDDLE)
        for number in range(1, LEVELS + 1)
    )
    marks.append(Disc(INK if position == INITIAL else DIM, 9, 3).at(*place(INITIAL, 102)))
    return tuple(marks)


@lru_cache(maxsize=16)
def memory_switch(order: Order, used: bool, size: float = 1) -> Sprite:
    """An arm that points at one of three contacts: left, right or back."""
    colour = AMBER if used else FAINT
    arm = Polygon(colour, tuple((x * size, y * size) for x, y in ARM))
    return group(
        *([Disc(GROUND, 47 * size).at(0, 0)] if used else []),
        *(
            Disc(FAINT, 5 * size).at(*_towards(degrees, 37 * size))
            for other, degrees in DEGREES.items()
            if other is not order
        ),
        *([Glow(AMBER, 44 * size).at(0, 0)] if used else []),
        arm.turned(DEGREES[order]).at(0, 0),
        Disc(colour, 10 * size).at(0, 0),
    )


@lru_cache(maxsize=8)
def _switches(layout: Layout, switches: MemorySwitches, selected: int, used: int) -> Layer:
    area = _areas(layout)[Block.MEMORIZATION]
    marks: list[Mark] = []
    for number, order in enumerate(switches, 1):
        x, y = area.x + (number - 3.5) * 106, area.top + 114
        marks.append(memory_switch(order, number <= used).at(x, y))
        marks.append(figure(number, x, y + 70, SMALLEST, AMBER if number <= used else DIM, MIDDLE))
        if number == selected:
            marks.append(Disc(BLUE, 51, 4).at(x, y))
    return tuple(marks)


@lru_cache(maxsize=8)
def motor(language: Language, way: Motor, lamp: bool, x: float, y: float) -> Layer:
    """A sign at this point, and a word after it."""
    if lamp:
        sign: Layer = Glow(INK, 44).at(x, y), Disc(INK, 16).at(x, y)
    elif way is Motor.STOPPED:
        sign = (Box(FAINT, 24, 24, 4).about(x, y),)
    else:
        sign = (_wire(90 if way is Motor.FORWARD else 270, True).at(x, y),)
    return sign + write(language, label("Lamp on") if lamp else MOTORS[way], x + 32, y, INK)
