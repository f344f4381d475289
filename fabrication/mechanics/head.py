"""Stage 3: the finger's head, drawn lowered, with the tip at the origin.

The stylus hangs by three pins, each lying between two domes. A current passes through all six contacts in turn, and
a touch from any side tilts the stylus and lifts at least one pin. A spring seats it again. That seat is on a slide,
which a solenoid pulls down and another spring pulls up.
"""

import math

from build123d import Plane, Pos, Shape, Solid, Vector

from fabrication.mechanics import catalogue, gantry, motion
from fabrication.mechanics.cabinet import tube
from fabrication.mechanics.fasteners import button, socket
from fabrication.mechanics.model import Item, Model, Pose, Rides
from fabrication.mechanics.part import PLATE, aluminium, printed
from fabrication.mechanics.shapes import (
    about,
    box,
    disc,
    grid,
    hexagon,
    joined,
    mid,
    oblong,
    polar,
    polygon,
    prism,
    rectangle,
    rod,
    turned,
)
from hardware.reference.dimensions import LIFT_STROKE, TIP_DIAMETER

LOWERED = 29.0  # the bottom of the tip, above the deck
RAISED = LOWERED + LIFT_STROKE
TIP_HEIGHT = 3.0
EQUATOR = LOWERED + TIP_HEIGHT / 2
PINS = EQUATOR + 100  # the height of the pins' axes
PIN_DIAMETER, PIN_REACH = 3.0, (4.0, 14.0)
PIN_BEARINGS = (60.0, 180.0, 300.0)
SEAT_RADIUS, DOME_GAP = 10.5, 7.0  # of the middle of a pair of domes, and between them
DOME_RADIUS, DOME_CENTRE = 2.9, 4.6
FLOOR_TOP = PINS - DOME_CENTRE - math.sqrt((DOME_RADIUS + PIN_DIAMETER / 2) ** 2 - (DOME_GAP / 2) ** 2)
FLOOR = (FLOOR_TOP - 4, FLOOR_TOP)
FLOOR_HOLE = 13.0
HUB_TOP, TIP_SPRING_LENGTH = PINS + 4, 13.0
LAMP = (21.5, 0.0)

PLATE_X = (gantry.BEAM_EAST + motion.BLOCK_HEIGHT, gantry.BEAM_EAST + motion.BLOCK_HEIGHT + PLATE.thickness)
WALL = (PLATE_X[1] + 10, PLATE_X[1] + 14)  # of the slide, against its block
LIFT_RAIL, LIFT_BLOCK = (117.0, 172.0), 138.0
STOP = (-16.0, 147.0)  # a sleeved post, in a slot of the slide that sets the stroke
SPRING_Y, SPRING_POSTS, SPRING_EYE = -25.0, (174.5, 179.0, 183.5), 122.0
SOLENOID, SOLENOID_FACE = (-12.0, 41.0), 126.0
PLUNGER_PIN, ARM = SOLENOID_FACE + 24, (164.0, 176.0)
SWITCH_LUG = (16.5, 150.0)  # the top of what presses the lift's switch


def build(model: Model) -> None:
    plate, block = _plate(model)
    slide = _contact(model)
    _lift(model, plate, block, slide)
    _stylus(model, slide)
    _anchor(model, plate)


def _plate(model: Model) -> tuple[Item, Item]:
    model.step("head plate", Rides.HEAD)
    face = PLATE_X[1]
    switch = SWITCH_LUG[0] + motion.SWITCH_ROLLER, SWITCH_LUG[1] + LIFT_STROKE + motion.SWITCH_PRESSED
    screws = grid(about(switch[0], motion.SWITCH_HOLES), [switch[1]])
    outline = rectangle((gantry.CAM_SOUTH, 62), (86, 188), 4) - [
        oblong(about(y, 2.3), about(z, 6.3)) for y, z in screws
    ]
    outline -= [oblong((50, 57), (160, 174)), disc((53.5, 181), 3.5)]  # for the cables, and their tie
    plate = model.sheet("Head plate", PLATE, "x", PLATE_X[0], outline)

    def upright(z: float) -> Plane:
        return Plane(origin=(face, 0, z), x_dir=(0, 0, 1), z_dir=(1, 0, 0))

    length, holes = LIFT_RAIL[1] - LIFT_RAIL[0], [7.5, 27.5, 47.5]
    rail = model.add(
        catalogue.rail("Lift rail", 9, length, holes[0]),
        motion.rail(upright(LIFT_RAIL[0]), length, 9, 6.5, holes),
    )
    model.screws(socket(3, 8), "-x", [(0, LIFT_RAIL[0] + z) for z in holes], [rail], plate)
    path = [(face + 1.5, 100.0), (face + 1.5, SOLENOID_FACE + 1.5), (SOLENOID[0] + 17, SOLENOID_FACE + 1.5)]
    bracket = model.bent("Solenoid bracket", aluminium(3), "y", about(SOLENOID[1], 36), path)
    model.drill(bracket, "z", SOLENOID, SOLENOID_FACE + 1.5, 19.3)
    model.screws(button(3, 8), "-x", grid(about(SOLENOID[1], 22), [107]), [bracket], plate)
    body = motion.microswitch(model, (face + motion.SWITCH_THICKNESS / 2, *switch), (0, -1, 0), (0, 0, -1))
    model.screws(socket(2, 16), "-x", screws, [body, plate])
    model.step("head plate", Rides.SLIDE)
    block = model.add(catalogue.LIFT_BLOCK, motion.block(upright(LIFT_BLOCK), 29, 20, 10, (9, 6.5)))

    model.step("solenoid", Rides.HEAD)
    case = rod("z", SOLENOID, (SOLENOID_FACE - 52, SOLENOID_FACE), 25.4) + rod(
        "z", SOLENOID, (SOLENOID_FACE, SOLENOID_FACE + 13), 19
    )
    case += prism("z", hexagon(SOLENOID, 24, 30), (SOLENOID_FACE + 3, SOLENOID_FACE + 7))
    model.add(catalogue.SOLENOID, case - rod("z", SOLENOID, (SOLENOID_FACE - 30, SOLENOID_FACE + 13), 11.4))
    model.step("solenoid", Rides.SLIDE)
    fork = box(about(SOLENOID[0], 2), about(SOLENOID[1], 12), about(PLUNGER_PIN, 10))
    end = box(about(SOLENOID[0], 10), about(SOLENOID[1], 8), about(PLUNGER_PIN, 10)) - fork
    plunger = model.add(
        catalogue.PLUNGER, rod("z", SOLENOID, (SOLENOID_FACE - 29, PLUNGER_PIN - 5), 11) + end
    )
    link = oblong(about(SOLENOID[1], 8), (PLUNGER_PIN - 4, mid(ARM) + 12)) - oblong(
        about(SOLENOID[1], 3.2), about(mid(ARM), 18)
    )
    item = model.sheet("Link", aluminium(2), "x", SOLENOID[0] - 1, link)
    model.screws(button(3, 16), "-x", [(SOLENOID[1], PLUNGER_PIN)], [plunger, item])
    return plate, block


def _contact(model: Model) -> Item:
    model.step("contact", Rides.SLIDE)
    outline = polygon(
        (SPRING_Y - 3, FLOOR[0]), (20, FLOOR[0]), (20, ARM[0]), (SOLENOID[1] + 6, ARM[0]), (SOLENOID[1] + 6, ARM[1]),
        (6, ARM[1]), (-8, STOP[1] + 8), (SPRING_Y - 3, STOP[1] + 8),
    )  # fmt: skip
    slot = oblong(about(STOP[0], 7), (STOP[1] - 3 - LIFT_STROKE, STOP[1] + 3))
    floor = rectangle((WALL[0], 26), about(0, 40), 2) - [disc((0, 0), FLOOR_HOLE), disc(LAMP, 5.1)]
    lug = (WALL[0] - 8, WALL[0])
    eye = box(lug, about(SPRING_Y, 2), (FLOOR[0], SPRING_EYE + 2.5)) - rod(
        "y", (WALL[0] - 5, SPRING_EYE), about(SPRING_Y, 3), 2
    )
    solid = joined(
        prism("x", outline - slot, WALL),
        prism("z", floor, FLOOR),
        box((WALL[1], SOLENOID[0] - 1), about(SOLENOID[1], 12), ARM),
        box(lug, about(SWITCH_LUG[0], 7), (SWITCH_LUG[1] - 6, SWITCH_LUG[1])),
        eye,
    )
    slide = model.add(printed("Slide"), solid)
    centre = FLOOR_TOP + DOME_CENTRE
    for bearing, aside in grid(PIN_BEARINGS, about(0, DOME_GAP)):
        at = polar(SEAT_RADIUS, bearing, aside)
        nut = prism("z", hexagon(at, 5.5), (FLOOR_TOP, FLOOR_TOP + 2.4)) + rod(
            "z", at, (FLOOR_TOP, centre), 2 * DOME_RADIUS - 0.4
        )
        dome = model.add(catalogue.DOME, nut + Pos(*at, centre) * Solid.make_sphere(DOME_RADIUS))
        tag = model.add(catalogue.TAG, rod("z", at, (FLOOR[0] - 0.5, FLOOR[0]), 6, 3.2))
        model.screws(socket(3, 8), "+z", [at], [tag, slide], dome)
    model.add(catalogue.LAMP, rod("z", LAMP, (FLOOR[0] - 4, FLOOR_TOP + 1), 5))
    model.need(catalogue.SOFT_WIRE)
    model.need(catalogue.EPOXY)
    return slide


def _lift(model: Model, plate: Item, block: Item, slide: Item) -> None:
    model.step("lift", Rides.SLIDE)
    model.screws(button(3, 6), "-x", grid(about(0, 15), about(LIFT_BLOCK, 10)), [slide], block)
    model.screws(button(3, 20), "-x", [(SOLENOID[1], mid(ARM))], [model.one("Link"), slide], washer=True)
    model.need(catalogue.BALANCE)
    model.step("lift", Rides.HEAD)
    sleeve = model.add(catalogue.SLEEVE, rod("x", STOP, (PLATE_X[1], PLATE_X[1] + 15), 6, 3))
    model.screws(socket(3, 20), "-x", [STOP], [sleeve], plate)
    low, post, high = SPRING_POSTS
    spacer = tube(model, "x", (SPRING_Y, post), (PLATE_X[1], PLATE_X[1] + 7), 3, 4.5)
    model.screws(button(3, 12), "-x", [(SPRING_Y, post)], [spacer], plate)
    for z in (low, high):
        model.drill(plate, "x", (SPRING_Y, z), mid(PLATE_X), 3, "tap M3")

    def spring(pose: Pose) -> Shape:
        return Pos(pose.x, pose.y) * rod(
            "z", (WALL[0] - 5, SPRING_Y), (SPRING_EYE + 3 + pose.raised, post - 3), 5, 4
        )

    model.flexible(catalogue.LIFT_SPRING, spring)


def _stylus(model: Model, slide: Item) -> None:
    model.step("stylus", Rides.STYLUS)
    tip, edge = TIP_DIAMETER / 2, TIP_HEIGHT / 2
    rounding = [
        (tip - edge + out, EQUATOR + up)
        for out, up in (polar(edge, angle) for angle in (-90, -60, -30, 0, 30, 60))
    ]
    shaft = [
        (2.5, LOWERED + TIP_HEIGHT + 0.5),
        (3.8, FLOOR[0] - 15),
        (3.2, FLOOR[0]),
        (3.2, PINS - 5),
        (6.5, PINS - 3),
    ]
    stylus = turned(
        (0, LOWERED), *rounding, *shaft, (6.5, HUB_TOP), (2.2, HUB_TOP), (2.2, HUB_TOP + 3), (0, HUB_TOP + 3)
    )
    pins = [
        Solid.make_cylinder(
            PIN_DIAMETER / 2,
            PIN_REACH[1] - PIN_REACH[0],
            Plane(origin=(*polar(PIN_REACH[0], bearing), PINS), z_dir=Vector(*polar(1, bearing))),
        )
        for bearing in PIN_BEARINGS
    ]
    part = model.add(printed("Stylus", "One is a spare", (244, 240, 228)), stylus - pins).part
    model.need(part)
    model.need(catalogue.PIN, len(pins))
    for pin in pins:
        model.add(catalogue.PIN, pin)

    model.step("cap", Rides.SLIDE)
    roof = HUB_TOP + TIP_SPRING_LENGTH
    model.add(catalogue.TIP_SPRING, rod("z", (0, 0), (HUB_TOP, roof), 6, 5))
    cup = turned(
        (15.7, FLOOR_TOP),
        (17.5, FLOOR_TOP),
        (17.5, roof + 2),
        (0, roof + 2),
        (0, roof - 3),
        (2.2, roof - 3),
        (2.2, roof),
        (15.7, roof),
    )
    ears = grid([15.5], about(0, 31))
    tabs = joined(*(disc(at, 9) + disc((at[0] - 2.5, at[1] * 0.84), 9) for at in ears)) - disc((0, 0), 33)
    cap = model.add(printed("Cap"), cup + prism("z", tabs, (FLOOR_TOP, FLOOR_TOP + 3)))
    model.screws(button(3, 12), "-z", ears, [cap, slide])


def _anchor(model: Model, plate: Item) -> None:
    """On the plate's back: the belt's two posts, the cam for the home switch, and the end of the chain."""
    model.step("anchor", Rides.HEAD)
    back, belt = PLATE_X[0], gantry.NORTH_BELT_Z
    top, run = gantry.SHELF + motion.CHAIN_RISE, gantry.BEAM_X + motion.PITCH_RADIUS
    arm, span = (belt + 4.5, belt + 9.5), (24.0, 62.0)
    south, face = gantry.CAM_SOUTH, gantry.CAM_FACE
    cam = polygon(
        (back, south),
        (back, span[0]),
        (face, span[0]),
        (face, south + motion.RAMP[0]),
        (face + motion.RAMP[1], south),
    )
    posts = [
        Pos(run, y)
        * turned((0, belt - 5), (4.5, belt - 5), (4.5, belt - 3.6), (3, belt - 3.6), (3, arm[0]), (0, arm[0]))
        for y in gantry.NORTH_POSTS
    ]
    solid = joined(
        box((back - 4, back), span, (arm[0], top)),
        box((run - 5, back), span, arm),
        box((gantry.NORTH_CHAIN[0], back), (gantry.NORTH_CHAIN_END, span[1]), (top - 5, top)),
        box((run - 5, back), (41, 45), (arm[0], top)),
        prism("z", cam, (gantry.HOOD[0], gantry.HOOD[1] + 9)),
        *posts,
    )
    anchor = model.add(printed("Anchor"), solid)
    model.screws(button(3, 8), "+x", grid((31, 55), [141]), [anchor], plate)

    model.step("head on", Rides.HEAD)
    block = next(item for item in model.all(catalogue.BLOCK.name) if item.rides is Rides.HEAD)
    model.screws(button(3, 8), "-x", motion.block_holes((0, gantry.BEAM_SLOT)), [plate], block)


def gauge(model: Model, tolerance: float) -> None:
    """Stood on the deck, its low step passes under the raised tip and its high step does not."""
    model.step("level")
    steps = polygon(
        (0, 0),
        (44, 0),
        (44, RAISED + tolerance),
        (22, RAISED + tolerance),
        (22, RAISED - tolerance),
        (0, RAISED - tolerance),
    )
    part = printed(
        "Height gauge", f"Its steps must measure {RAISED - tolerance:g} and {RAISED + tolerance:g}"
    )
    model.add(part, Pos(128, 150) * prism("y", steps, about(0, 20))).until = "frame"
