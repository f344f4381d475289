"""What must hold of the solids with every tolerance at its worst. mistakes.py shows that each check can fail."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from build123d import Axis, Plane, Pos, Shape, Vertex, section
from numpy.typing import NDArray

from exhibit.cabinet.finger_errands import OVERREACH
from fabrication.mechanics import board, cabinet, catalogue, gantry, head, lid
from fabrication.mechanics.collisions import Bounds, bounds, clashes, gap, moving, outermost, swept
from fabrication.mechanics.fasteners import SIZES
from fabrication.mechanics.model import Item, Model, Pose, Rides
from fabrication.mechanics.shapes import box, extent, grid, mid, polar
from fabrication.mechanics.steps import ORDER, finished
from fabrication.mechanics.tolerances import Tolerances
from hardware.finger.plan import SWITCH_TRAVEL, TIP_MARGIN
from hardware.reference import dimensions as d

X, Y, Z = range(3)
GRAVITY = 9.81e-3  # newtons a gram
SMALL_PARTS, CHILDS_FINGER = 31.7, 5.0
REACH_HEIGHTS, REACH_DEPTH, KNEE_HEIGHT, KNEE_WIDTH = (380.0, 1220.0), 510.0, 685.0, 760.0
NYLON_MODULUS = 1600.0  # N/mm²
ACCELERATIONS = d.ACCELERATION, d.ACCELERATION * d.NORTH_BOOST  # east and north, which can come at once


class Finding(NamedTuple):
    what: str
    value: float
    least: float = -math.inf
    most: float = math.inf
    unit: str = "mm"
    detail: str = ""

    @property
    def holds(self) -> bool:
        return self.least <= self.value <= self.most


Check = Callable[[Model, Tolerances], Iterator[Finding]]


def _none(what: str, culprits: set[str]) -> Finding:
    return Finding(what, len(culprits), most=0, unit="", detail="; ".join(sorted(culprits)))


def _stops(model: Model) -> tuple[d.Point, d.Point]:
    """The least and greatest x and y of the tip, with the blocks against their end stops."""
    blocks, stops = model.all(catalogue.BLOCK.name), model.all("End stop")
    carriage = [bounds(item)[X] for item in blocks if item.rides is Rides.CARRIAGE]
    (slider,) = (bounds(item)[Y] for item in blocks if item.rides is Rides.HEAD)
    west, east = sorted((bounds(item)[X] for item in stops if item.rides is Rides.CABINET), key=min)
    (north,) = (bounds(item)[Y] for item in stops if item.rides is Rides.CARRIAGE)
    lug = extent(model.one("Nose").solid & box((gantry.BEAM_EAST, 0), (-99, 99), gantry.BEAM_Z))[Y]
    return (west[1] - np.min(carriage), east[0] - np.max(carriage)), (
        lug[1] - slider[0],
        north[0] - slider[1],
    )


def _extremes(model: Model) -> list[Pose]:
    return [Pose(x, y, raised) for x, y in grid(*_stops(model)) for raised in (0, d.LIFT_STROKE)]


def _at_origin(item: Item) -> Shape:
    """A piece, moved from where the pictures show it to the origin, running east."""
    x, y, _ = bounds(item)
    piece = Pos(-mid(x), -mid(y)) * item.solid
    return piece.rotate(Axis.Z, 90) if np.ptp(y) > np.ptp(x) + 1 else piece


def _pieces(model: Model) -> tuple[Shape, Shape]:
    return _at_origin(model.all("Partition")[0]), _at_origin(model.one("Goal"))


def _cut(piece: Shape, level: float) -> Shape:
    return section(piece, Plane.XY.offset(level))


def _openings(sheet: Item) -> list[Shape]:
    """The slots and jacks in the deck or the guide."""
    return list(sheet.blank.faces().sort_by(Axis.Z)[0].inner_wires())


def _within(inner: Bounds, outer: Bounds) -> bool:
    return bool((outer[:, 0] < inner[:, 0]).all() and (inner[:, 1] < outer[:, 1]).all())


def _beam_height(model: Model) -> float:
    return float(bounds(model.all(catalogue.FORK.name)[0])[Z, 0] + d.FORK_BEAM)


def _depth_error(t: Tolerances) -> float:
    """Between the end of a piece and its sensor."""
    return 2 * t.sheet + 2 * t.spacer + t.print


def _play(t: Tolerances, room: float, height: float) -> float:
    """How far a piece moves at some height, with `room` to spare in the deck and in the guide."""
    between = d.GUIDE_THICKNESS - d.GUIDE_TOP
    beyond = max(height, -height - between)
    return room / 2 + (room + t.stacking) * beyond / between


def _proud(model: Model, t: Tolerances, piece: Shape) -> float:
    """The highest that a piece stands while it reads as home: lifted, and tilted in its slot."""
    x, _, (bottom, top) = extent(piece)
    tilt = (d.SLOT_LENGTH - d.TONGUE_WIDTH + 2 * t.cut + t.stacking) / (d.GUIDE_THICKNESS - d.GUIDE_TOP)
    return top + _beam_height(model) - bottom + t.beam + _depth_error(t) + tilt * (x[1] + d.SLOT_FORK_OFFSET)


def _tip_error(t: Tolerances) -> float:
    return t.gauge + t.drift


def _grams(items: list[Item]) -> float:
    return sum(item.part.grams or item.solid.volume * item.part.density / 1000 for item in items)


def assembly(model: Model, t: Tolerances) -> Iterator[Finding]:
    """The parts go together"""
    short = set()
    for screw, item, _, into, thread in model.joints:
        needed = (
            SIZES[screw.diameter][4] if into is None else (2 if screw.self_tapping else 0.6) * screw.diameter
        )
        if thread < needed - 0.01:
            short.add(f"{screw.part.name} in step '{item.step}' has {thread:.1f}")
    yield _none(f"Screws, of {len(model.joints)}, with too little thread held", short)
    made = {item.part: item.solid for item in model.items if item.part.file}
    broken = {part.name for part, solid in made.items() if len(solid.solids()) != 1 or not solid.is_valid}
    yield _none(f"Cut and printed parts, of {len(made)}, that are not one sound solid", broken)
    (west, east), (south, north) = _stops(model)
    poses = [
        Pose(west, south, 0, lid.LID_TRAVEL),
        Pose(west, north, d.LIFT_STROKE, lid.LID_TRAVEL / 2),
        Pose(east, north, 0),
        Pose(east, south, d.LIFT_STROKE),
        Pose(d.BOARD / 2, d.BOARD / 2, d.LIFT_STROKE / 2),
    ]
    items = finished(model)
    for n, pose in enumerate(poses):
        met = {
            f"{one.part.name} and {other.part.name} ('{other.step}')" for one, other in clashes(items, pose)
        }
        if met or n == len(poses) - 1:
            yield _none(
                f"Overlaps among {len(items)} solids, at each corner of the travel and in its middle", met
            )
            return


def travel(model: Model, t: Tolerances) -> Iterator[Finding]:
    """The gantry reaches what the settings say"""
    stops = _stops(model)
    before = min(gantry.TRIP[axis] - stops[axis][0] for axis in (X, Y))
    yield Finding("From a home switch to its end stop", before - t.home, SWITCH_TRAVEL)
    beyond = min(stops[axis][1] - d.HOME[axis] - d.TRAVEL[axis] for axis in (X, Y))
    yield Finding("From the end of the travel to its end stop", beyond - t.home, 1)
    parked = Pose(d.HOME[X] + d.PARK[X], d.HOME[Y] + d.PARK[Y])
    edge = max(
        swept(item, [parked])[X, 1] for item in moving(finished(model)) if bounds(item)[Y, 0] < lid.FENCE[0]
    )
    yield Finding("The parked finger, back under the cover", lid.WINDOW[0] - edge - t.home - t.woodwork, 10)


def clearance(model: Model, t: Tolerances) -> Iterator[Finding]:
    """The head clears the pieces and the guards"""
    items, poses = finished(model), _extremes(model)
    wall, goal = _pieces(model)
    tip = bounds(model.one("Stylus"))[Z, 0]
    raised = tip + d.LIFT_STROKE - _tip_error(t)
    yield Finding(
        "Raised tip, over the highest partition that reads as home", raised - _proud(model, t, wall), 0
    )
    yield Finding("Raised tip, over the rim", raised - bounds(model.all("Rim")[0])[Z, 1] - t.woodwork, 0)
    yield Finding("Lowered tip, over the goal", tip - _tip_error(t) - t.stroke - _proud(model, t, goal), 0)
    boxes = [swept(item, poses) for item in moving(items) if item.rides is not Rides.STYLUS]
    lowest = min(each[Z, 0] for each in boxes if each[Y, 0] < d.BOARD + board.MARGIN)
    tallest = max(np.ptp(extent(piece)[Z]) for piece in (wall, goal))
    yield Finding(
        "All that is rigid, over a piece stood on end", lowest - _tip_error(t) - tallest - t.print, 5
    )
    boxes = outermost([swept(item, poses) for item in moving(items)])
    ceiling = extent(
        model.one("Cover").solid & box((0, 1), (lid.HEADER[0] - 2, lid.HEADER[0] - 1), (99, 999))
    )[Z][0]
    headroom = ceiling - max(each[Z, 1] for each in boxes) - t.woodwork - t.lean
    yield Finding("Head, under a lid that is leant on", headroom, 0)
    guards = [item for item in items if ORDER[item.step] >= ORDER["frame"] or item.part.name == "Back"]
    nearest = math.inf
    for guard in guards:
        room = swept(guard, [Pose(), Pose(open=lid.LID_TRAVEL)])
        for each in (each for each in boxes if gap(each, room) < 10):
            bent = guard.flat is not None and guard.flat.bends
            nearest = min(nearest, guard.solid.distance_to(box(*each)) if bent else gap(each, room))
    yield Finding("All that moves, from the guards, anywhere between its end stops", nearest - t.woodwork, 2)


@cache
def _tilted(stylus: Item, bearing: float) -> Shape:
    """The stylus pushed towards a bearing by the tip's whole travel.

    It rocks on the pin or pins that lie farthest against the push.
    """
    arm = max(-head.SEAT_RADIUS * math.cos(math.radians(pin - bearing)) for pin in head.PIN_BEARINGS)
    length = head.PINS - head.EQUATOR
    angle = math.asin((d.TIP_TRAVEL + TIP_MARGIN) / length)
    hinge = Axis((*polar(-arm, bearing), head.PINS), (*polar(1, bearing - 90), 0))
    return stylus.solid.rotate(hinge, math.degrees(angle))


def touch(model: Model, t: Tolerances) -> Iterator[Finding]:
    """The tip meets each wall, and gives"""
    stylus, wall = model.one("Stylus"), _pieces(model)[0]
    top = min(extent(wall)[Z][1] - t.cut, bounds(model.all("Rim")[0])[Z, 1] - 3 * t.cut) - board.EDGE_RADIUS
    room, bite, give = math.inf, math.inf, math.inf
    for bearing in range(0, 360, 30):
        tilted = _tilted(stylus, bearing)
        room = min(room, *(tilted.distance_to(model.one(name).solid) for name in ("Slide", "Cap")))
        # What the wall meets is the rearmost point of the stylus below the wall's top.
        facing = tilted.rotate(Axis.Z, -bearing) & box((-99, 99), (-99, 99), (0, top + 10))
        _, point, _ = facing.distance_to_with_closest_points(box((-99, -98), (-99, 99), (0, 99)))
        bite, give = min(bite, top - point.Z), min(give, point.X + d.TIP_DIAMETER / 2)
    yield Finding("The tip gives, from twelve sides", give, d.TIP_TRAVEL)
    yield Finding("The stylus then clears its seat by", room - 2 * t.print, 0)
    yield Finding("And touches below the wall's top edge by", bite - _tip_error(t) - t.stroke, 0)
    length = head.PINS - head.EQUATOR
    force = t.tip_spring[1] * head.SEAT_RADIUS / length
    levels = np.linspace(head.EQUATOR + 5, head.PINS - 5, 10)
    inertias = [_cut(stylus.solid, level).area ** 2 / (4 * math.pi) for level in levels]
    bend = force / NYLON_MODULUS * float(np.mean((levels - head.EQUATOR) ** 2 / inertias)) * length
    yield Finding("The stylus bends, before its contact opens, by", bend, most=TIP_MARGIN)
    lean = _play(t, d.SLOT_WIDTH + t.cut - d.WALL_THICKNESS + t.sheet, top)
    yield Finding(
        "A leaning wall is felt, past its place, within",
        lean + t.sheet + t.calibration + bend,
        most=OVERREACH,
    )
    parts = [item for item in model.items if item.rides is Rides.STYLUS]
    swing = (
        sum(_grams([item]) / 1000 * (head.PINS - item.solid.center().Z) for item in parts)
        * math.hypot(*ACCELERATIONS)
        / 1000
    )
    seating = t.tip_spring[0] * head.SEAT_RADIUS / 2
    yield Finding("Its spring outweighs its inertia by", seating / swing, 5, unit="times")


def sensing(model: Model, t: Tolerances) -> Iterator[Finding]:
    """Each piece darkens its own sensor"""
    wall, goal = _pieces(model)
    beam, forks = _beam_height(model), model.all(catalogue.FORK.name)
    places = np.array([bounds(fork)[:2].mean(axis=1) for fork in forks])
    tongue, cross = (piece & box((-99, 99), (-99, 99), (-99, 0)) for piece in (wall, goal))
    placed = {site: board.put(cross if site.kind == "jack" else tongue, site) for site in d.SITES}
    wrong = set()
    for site, piece in placed.items():
        near = [at for at in places if math.dist(at, site.centre) < d.PITCH / 2]
        dark = [tuple(at) for at in near if piece.is_inside((*at, beam))]
        if len(dark) != 1 or math.dist(dark[0], site.sensor) > 0.01:
            wrong.add(site.name)
    yield _none(f"Slots and jacks, of {len(d.SITES)}, whose piece darkens no sensor or another's", wrong)
    feet = {site: np.array(extent(piece))[:2] for site, piece in placed.items()}
    for name in ("Deck", "Guide"):
        holes = [np.array(extent(wire))[:2] for wire in _openings(model.one(name))]
        blocked = {site.name for site, foot in feet.items() if not any(_within(foot, hole) for hole in holes)}
        yield _none(f"Pieces that the {name.lower()} stops", blocked)
    bottoms = [extent(piece)[Z][0] for piece in (wall, goal)]
    yield Finding("A piece goes past its beam by", beam - max(bottoms) - t.beam - _depth_error(t), 0)
    floor = beam - d.FORK_BEAM + d.FORK_FLOOR
    yield Finding("And stops short of the sensor's floor by", min(bottoms) - floor - _depth_error(t), 0)
    shift = t.stacking + t.fork_place
    thinnest = extent(wall)[Y][1] * 2 - t.sheet
    face = thinnest / 2 + _play(t, d.SLOT_WIDTH + t.cut - thinnest, bottoms[0])
    yield Finding("A partition clears the sensor's fork by", (d.FORK_GAP - t.fork_gap) / 2 - face - shift, 0)
    thinnest = d.CROSS_THICKNESS - t.print
    face = thinnest / 2 + _play(t, d.JACK_WIDTH + t.cut - thinnest, bottoms[1])
    beside = min((d.FORK_GAP - t.fork_gap) / 2, d.JACK_FORK_OFFSET - d.FORK_ALONG / 2)
    yield Finding("The goal clears it by", beside - face - shift, 0)
    ends = []
    for piece, opening, offset in (
        (wall, d.SLOT_LENGTH, d.SLOT_FORK_OFFSET),
        (goal, d.JACK_SPAN, d.JACK_FORK_OFFSET),
    ):
        width = np.ptp(extent(_cut(piece, beam))[X]) - t.print
        ends.append(width / 2 - _play(t, opening + t.cut - width, beam) - shift - offset)
    yield Finding("A piece's end is past the middle of its beam by", min(ends), 0.3)


def pieces(model: Model, t: Tolerances) -> Iterator[Finding]:
    """No piece fits the wrong hole, or a throat"""
    wall, goal = _pieces(model)
    slot, jack = (
        next(wire for wire in _openings(model.one("Deck")) if math.dist(_middle(wire), site.centre) < 1)
        for site in (d.SLOTS[0], d.JACKS[0])
    )
    slot_width, slot_length = sorted(np.ptp(extent(slot)[:2], axis=1))
    yield Finding(
        "The goal's foot at its narrowest, less a slot's width",
        _widths(_cut(goal, -10)).min() - slot_width - t.print - t.cut,
        1,
    )
    flat = section(wall, Plane.XZ).rotate(Axis.X, -90)
    yield Finding(
        "A partition at its narrowest, less a jack at its widest",
        _widths(flat).min() - _widths(jack).max() - 2 * t.cut,
        1,
    )
    yield Finding(
        "A partition upside down, less a slot's length", np.ptp(extent(wall)[X]) - slot_length - 2 * t.cut, 1
    )
    # A disc looks at least as wide as itself from every side, so nothing that holds one enters a narrower tube.
    discs = [_room(flat, (0, d.WALL_HEIGHT / 2)) - t.cut, _room(_cut(goal, 1), (0, 0)) - t.print]
    yield Finding(
        "The largest disc within each piece, against the small-parts cylinder", min(discs), SMALL_PARTS + 1
    )
    widest = max(_room(jack, d.JACKS[0].centre), slot_width) + t.cut * math.sqrt(2)
    yield Finding("The largest rod that enters the deck", widest, most=CHILDS_FINGER)


def _middle(shape: Shape) -> d.Point:
    x, y, _ = extent(shape)
    return mid(x), mid(y)


def _widths(flat: Shape) -> NDArray[np.float64]:
    corners = np.array([(corner.X, corner.Y) for corner in flat.vertices()])
    return np.asarray(np.ptp(corners @ np.array([polar(1, angle) for angle in range(180)]).T, axis=0))


def _room(flat: Shape, at: d.Point) -> float:
    """The diameter of the largest circle about a point that crosses no edge."""
    centre = Vertex(*at, extent(flat)[Z][0])
    return 2 * float(min(edge.distance_to(centre) for edge in flat.edges()))


def reach(model: Model, t: Tolerances) -> Iterator[Finding]:
    """A seated visitor reaches everything"""
    floor, front = bounds(model.one("West side"))[Z, 0], bounds(model.one("Worktop"))[Y, 0]
    parts = (catalogue.STOP, catalogue.HANDLE, catalogue.HEADPHONE_SOCKET)
    controls = [
        bounds(item) for item in model.items if item.part in parts or item.part.name.endswith(" button")
    ]
    yield Finding(
        "Lowest control, above the floor", min(each[Z, 1] for each in controls) - floor, REACH_HEIGHTS[0]
    )
    yield Finding("Highest", max(each[Z, 1] for each in controls) - floor + t.woodwork, most=REACH_HEIGHTS[1])
    far = max(extent(wire)[Y][1] for wire in _openings(model.one("Deck")))
    depth = far - front + t.woodwork
    yield Finding("The far end of the farthest slot, from the front edge", depth, most=REACH_DEPTH)
    yield Finding("Knee space: depth", bounds(model.one("Knee wall"))[Y, 0] - front - t.woodwork, depth)
    over = [bounds(item) for item in finished(model) if bounds(item)[Y, 0] < cabinet.KNEE_WALL - 1]
    lowest = min(each[Z, 0] for each in over if each[Z, 0] > floor + 1)
    yield Finding("Height", lowest - floor - t.woodwork, KNEE_HEIGHT)
    yield Finding("Width", np.ptp(bounds(model.one("Knee wall"))[X]) - t.woodwork, KNEE_WIDTH)


def _moving_grams(model: Model, t: Tolerances) -> d.Point:
    east = moving(finished(model))
    north = [item for item in east if item.rides is not Rides.CARRIAGE or item.part.name == "North chain"]
    return _grams(east) + t.rotor + 2 * t.cables, _grams(north) + t.rotor + t.cables


def coasting(model: Model, t: Tolerances) -> Iterator[Finding]:
    """The carriage stops before a hand can enter"""
    east, north = _moving_grams(model, t)
    stopping = t.hold_up + d.SPEED / 1e6 * max(east / t.east_drag[0], north / t.north_drag[0])
    overlap = bounds(model.one("Lid"))[X, 1] - lid.WINDOW[1] - 2 * t.woodwork
    opening = (overlap + t.hand - t.lid_trip) / t.lid_speed
    what = f"{east / 1000:.1f} kg at {d.SPEED:g} mm/s stops, against the time until the lid has opened {t.hand:g} mm, in"
    yield Finding(what, stopping * 1000, most=opening * 1000, unit="ms")


def forces(model: Model, t: Tolerances) -> Iterator[Finding]:
    """The motors and the lift are strong enough"""
    axes = ("east", "north"), _moving_grams(model, t), ACCELERATIONS, (t.east_drag, t.north_drag)
    for name, grams, acceleration, drag in zip(*axes, strict=True):
        pull = grams * acceleration / 1e6 + drag[1]
        yield Finding(f"The {name} motor must pull", pull, most=t.motor_pull / 1.5, unit="N")
    grams = _grams([item for item in model.items if item.rides in (Rides.SLIDE, Rides.STYLUS)])
    spare = t.lift_spring[0] - grams * GRAVITY - t.lift_drag
    yield Finding("The spring raises the slide, with to spare", spare, 0.15, unit="N")
    yield Finding(
        "The solenoid lowers it, with to spare",
        t.solenoid + grams * GRAVITY - t.lift_spring[1] - t.lift_drag,
        0.15,
        unit="N",
    )
    rising = math.sqrt(2 * d.LIFT_STROKE * grams / 1e6 / max(spare, 1e-6))
    yield Finding("It rises in", rising * 1000, most=d.LIFT_TIME * 1000, unit="ms")


CHECKS: tuple[Check, ...] = (assembly, travel, clearance, touch, sensing, pieces, reach, coasting, forces)
