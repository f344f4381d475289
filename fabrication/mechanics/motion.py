"""The bought parts that the gantry and the head are made of, as solids."""

import math

from build123d import Plane, Pos, Shape, Vector

from fabrication.mechanics import catalogue
from fabrication.mechanics.fasteners import SLOT_DEPTH, SLOT_LIP, SLOT_OPENING, button
from fabrication.mechanics.model import Item, Model
from fabrication.mechanics.shapes import (
    Place,
    Span,
    about,
    box,
    disc,
    grid,
    joined,
    oblong,
    polygon,
    prism,
    rectangle,
    rod,
    turned,
)
from hardware.reference.dimensions import BELT_PITCH, PULLEY_TEETH, Point

CELL = 20.0  # between an extrusion's slots
RAIL_WIDTH, RAIL_HEIGHT, RAIL_PITCH, RAIL_END = 12.0, 8.0, 25.0, 10.0
BLOCK_LENGTH, BLOCK_WIDTH, BLOCK_HEIGHT, BLOCK_HOLES = 45.4, 27.0, 13.0, 20.0
MOTOR_SIDE, MOTOR_LENGTH, MOTOR_HOLES, MOTOR_BOSS = 42.3, 40.0, 31.0, 22.0
PITCH_RADIUS = BELT_PITCH * PULLEY_TEETH / math.tau
BELT_WIDTH = 6.0
BELT_FOLD = 40.0  # at each end, round its post and back on itself
IDLER_WIDTH = 8.5
SWITCH_THICKNESS, SWITCH_HOLES = 6.4, 9.5
SWITCH_ROLLER = 7.0  # along the switch, from between its holes
SWITCH_LEAD = 2.0  # how far short of the top of its cam a roller trips
SWITCH_PRESSED = 13.7  # from its holes to what presses its roller
# The length and rise of a cam, which presses a roller from the side and so cannot crush it.
RAMP = (10.0, 7.5)
CHAIN_RADIUS, CHAIN_HEIGHT, CHAIN_LINK = 38.0, 15.0, 20.0
CHAIN_RISE = 2 * CHAIN_RADIUS


def cells(span: Span) -> list[float]:
    return [span[0] + CELL * (n + 0.5) for n in range(round((span[1] - span[0]) / CELL))]


def extrusion(axis: str, first: Span, second: Span, span: Span) -> Shape:
    mouth = SLOT_OPENING / 2
    half = [(mouth, 0.0), (mouth, SLOT_LIP), (6.0, SLOT_LIP), (6.0, SLOT_LIP + 1), (mouth, SLOT_DEPTH)]
    slot = half + [(-aside, depth) for aside, depth in reversed(half)]
    cuts = []
    for side, inwards in ((0, 1), (1, -1)):
        cuts += [
            polygon(*((at + aside, second[side] + inwards * depth) for aside, depth in slot))
            for at in cells(first)
        ]
        cuts += [
            polygon(*((first[side] + inwards * depth, at + aside) for aside, depth in slot))
            for at in cells(second)
        ]
    return prism(axis, rectangle(first, second) - cuts, span)


def rail(on: Plane, length: float, width: float, height: float, holes: list[float]) -> Shape:
    """It runs along the plane's x from its origin."""
    bar = box((0, length), about(0, width), (0, height))
    return on * (bar - [rod("z", (x, 0), (height - 4.5 * width / 12, height), 6) for x in holes])


def block(on: Plane, length: float, width: float, height: float, rail_size: Point) -> Shape:
    body = box(about(0, length), about(0, width), (rail_size[0] / 4, height))
    return on * (body - box(about(0, length), about(0, rail_size[0]), (0, rail_size[1])))


def long_rail(model: Model, name: str, on: Plane, length: float) -> tuple[Item, list[float]]:
    """Also gives the holes that get a screw, from its start: every other one, and the last."""
    holes = [RAIL_END + RAIL_PITCH * n for n in range(round((length - 2 * RAIL_END) / RAIL_PITCH) + 1)]
    item = model.add(
        catalogue.rail(name, 12, length, RAIL_END), rail(on, length, RAIL_WIDTH, RAIL_HEIGHT, holes)
    )
    return item, sorted({*holes[::2], holes[-1]})


def rail_block(model: Model, on: Plane) -> Item:
    return model.add(
        catalogue.BLOCK, block(on, BLOCK_LENGTH, BLOCK_WIDTH, BLOCK_HEIGHT, (RAIL_WIDTH, RAIL_HEIGHT))
    )


def block_holes(middle: Point) -> list[Point]:
    return grid(about(middle[0], BLOCK_HOLES), about(middle[1], BLOCK_HOLES))


def motor(model: Model, at: Point, plate: Item, face: float, up: int, hub_first: bool) -> None:
    """A motor whose shaft goes up (1) or down (-1) through its plate, with its pulley."""

    def reach(near: float, far: float) -> Span:
        return face + up * near, face + up * far

    body = prism(
        "z", rectangle(about(at[0], MOTOR_SIDE), about(at[1], MOTOR_SIDE), 5), reach(-MOTOR_LENGTH, 0)
    )
    item = model.add(
        catalogue.MOTOR, joined(body, rod("z", at, reach(0, 2), MOTOR_BOSS), rod("z", at, reach(2, 24), 5))
    )
    model.drill(plate, "z", at, face + up * 2.5, MOTOR_BOSS + 1)
    holes = grid(about(at[0], MOTOR_HOLES), about(at[1], MOTOR_HOLES))
    model.screws(button(3, 8), "-z" if up > 0 else "+z", holes, [plate], item)
    belt = 17.0 if hub_first else 10.5
    model.add(catalogue.PULLEY, wheel(at, reach(5.5, 21.5), face + up * belt, 16))


def wheel(at: Point, span: Span, belt: float, diameter: float) -> Shape:
    low, high = sorted(span)
    near, far = about(belt, BELT_WIDTH + 1)
    rim, teeth = diameter / 2, PITCH_RADIUS - 0.3
    return Pos(*at) * turned(
        (2.5, low), (rim, low), (rim, near), (teeth, near), (teeth, far), (rim, far), (rim, high), (2.5, high)
    )


def belt_length(ends: Span, posts: Span) -> float:
    return 2 * (ends[1] - ends[0]) + math.tau * PITCH_RADIUS - (posts[1] - posts[0]) + 2 * BELT_FOLD


def belt(on: Plane, ends: Span, posts: Span, post: float) -> Shape:
    """Along the plane's x, round wheels at `ends`. The run on its -y side is open between two posts."""

    def loop(radius: float) -> Shape:
        return oblong((ends[0] - radius, ends[1] + radius), about(0, 2 * radius))

    band = loop(PITCH_RADIUS + 0.8) - loop(PITCH_RADIUS - 0.2) - rectangle(posts, (-20, 0))
    band += [disc((x, -PITCH_RADIUS), post + 2.4) for x in posts]
    band -= [disc((x, -PITCH_RADIUS), post + 0.1) for x in posts]
    return on * prism("z", band, about(0, BELT_WIDTH))


def chain_links(travel: float) -> int:
    return math.ceil((travel / 2 + math.pi * CHAIN_RADIUS) / CHAIN_LINK) + 2


def chain(axis: str, across: Span, floor: float, fixed: float, moving: float, way: int, links: int) -> Shape:
    """Both runs leave their brackets in one `way`, and meet in the bend."""
    bend = (fixed + moving + way * (links * CHAIN_LINK - math.pi * CHAIN_RADIUS)) / 2
    middle, outside = floor + CHAIN_RADIUS + CHAIN_HEIGHT / 2, CHAIN_RISE + CHAIN_HEIGHT
    ring = disc((bend, middle), outside) - disc((bend, middle), outside - 2 * CHAIN_HEIGHT)
    ring &= rectangle((bend, bend + way * outside), about(middle, 2 * outside))
    runs = [
        rectangle((end - way * 24, bend), (level, level + CHAIN_HEIGHT))
        for end, level in ((fixed, floor), (moving, floor + CHAIN_RISE))
    ]
    return prism(axis, joined(ring, *runs), across)


def microswitch(model: Model, middle: Place, along: Place, out: Place) -> Item:
    """Drawn pressed. Its roller is `along` from the middle of its holes, and its lever faces `out`."""
    roller = SWITCH_ROLLER, SWITCH_PRESSED - 2.4
    body = prism("z", rectangle(about(0, 19.8), (-2.9, 7.3)), about(0, SWITCH_THICKNESS))
    lever = prism(
        "z",
        polygon((-7.5, 7), (-7.5, 8), (roller[0], roller[1]), (roller[0], roller[1] - 1)) + disc(roller, 4.8),
        about(0, 3.2),
    )
    lugs = [box(about(x, 0.6), (-6.2, -2.9), about(0, 3)) for x in (-8.0, 0.8, 8.0)]
    on = Plane(origin=middle, x_dir=along, z_dir=Vector(along).cross(Vector(out)))
    return model.add(catalogue.MICROSWITCH, on * joined(body, lever, *lugs))


def end_stop(on: Plane) -> Shape:
    """It butts against a rail's end, at the plane's origin."""
    return on * (box((0, CELL), about(0, CELL), (0, 11)) - rod("z", (CELL / 2, 0), (5, 11), 10.5))
