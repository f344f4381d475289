"""The model: parts, their solids in place, and the screws that join them.

A screw drills its own holes, so the holes of two parts cannot disagree, and the parts list counts what is drawn.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

from build123d import Axis, Plane, Pos, Shape, Vector

from fabrication.mechanics import fasteners
from fabrication.mechanics.fasteners import Screw
from fabrication.mechanics.part import Part, Stock
from fabrication.mechanics.shapes import (
    Span,
    box,
    disc,
    joined,
    place,
    polar,
    prism,
    rectangle,
    rod,
    seen_along,
)
from hardware.reference.dimensions import Point

PILOT = "pilot"


class Rides(Enum):
    """What a part moves with."""

    CABINET = "cabinet"
    LID = "lid"
    CARRIAGE = "carriage"  # east
    HEAD = "head"  # and north
    SLIDE = "slide"  # and up
    STYLUS = "stylus"  # and aside, at a touch


class Pose(NamedTuple):
    """The tip's place, how far it is raised, and how far the lid is open. Solids are drawn with all at 0."""

    x: float = 0.0
    y: float = 0.0
    raised: float = 0.0
    open: float = 0.0

    def shift(self, rides: Rides) -> Vector:
        if rides is Rides.LID:
            return Vector(-self.open, 0, 0)
        axes = {Rides.CABINET: 0, Rides.CARRIAGE: 1, Rides.HEAD: 2}.get(rides, 3)
        return Vector(*self[:axes], *[0.0] * (3 - axes))


class Hole(NamedTuple):
    at: Vector
    way: Vector  # in which its screw goes
    cutter: Shape
    diameter: float  # as cut in a sheet
    finish: str = ""  # "tap M3", "countersink 8", or PILOT, which is only marked


@dataclass
class Flat:
    """A sheet as it is cut. `unfold` finds a place on it, and `faces` says whether a screw enters its front."""

    outline: Shape
    unfold: Callable[[Vector], Point]
    faces: Callable[[Vector], bool]
    bends: tuple[tuple[float, bool], ...] = ()  # how far up each lies, and whether it folds towards the front


@dataclass(eq=False)
class Item:
    """One of a part, in its place."""

    part: Part
    blank: Shape  # before any screw drilled it
    rides: Rides
    step: str
    flat: Flat | None = None
    holes: list[Hole] = field(default_factory=list)
    way: Vector | None = None  # in which a fastener goes on
    flexed: Callable[[Pose], Shape] | None = None  # belts, chains and springs change shape
    until: str = ""  # the step that takes it out again

    @cached_property
    def solid(self) -> Shape:
        return self.blank.cut(*(hole.cutter for hole in self.holes)) if self.holes else self.blank

    def posed(self, pose: Pose) -> Shape:
        return self.flexed(pose) if self.flexed else Pos(pose.shift(self.rides)) * self.solid


class Joint(NamedTuple):
    screw: Screw
    item: Item
    first: Item  # on which its head bears
    into: Item | None
    thread: float  # how much of the screw is in what holds it


def crossings(item: Item, at: Vector, way: Vector, radius: float) -> list[float]:
    """How far from `at` lines beside a screw enter and leave a part."""
    plane = Plane(origin=at, z_dir=way)
    for bearing in (45, 0, 90, 180, 270):
        hits = item.blank.find_intersection_points(Axis(plane.from_local_coords(polar(radius, bearing)), way))
        found = sorted({round((point - at).dot(way), 4) for point, _ in hits})
        if found[1:]:
            return found
    raise ValueError(f"a screw at {tuple(at)} misses the {item.part.name}")


class Model:
    def __init__(self) -> None:
        self.items: list[Item] = []
        self.joints: list[Joint] = []
        self.loose: list[tuple[str, Part, int]] = []  # listed, but not drawn
        self._step, self._rides = "", Rides.CABINET

    def step(self, name: str, rides: Rides = Rides.CABINET) -> None:
        """What is added next belongs to this step of the manual."""
        self._step, self._rides = name, rides

    def all(self, name: str) -> list[Item]:
        return [item for item in self.items if item.part.name == name]

    def one(self, name: str) -> Item:
        (item,) = self.all(name)
        return item

    def add(self, part: Part, solid: Shape, flat: Flat | None = None) -> Item:
        self.items.append(Item(part, solid, self._rides, self._step, flat))
        return self.items[-1]

    def flexible(self, part: Part, shape: Callable[[Pose], Shape]) -> Item:
        item = self.add(part, shape(Pose()))
        item.flexed = shape
        return item

    def need(self, part: Part, count: int = 1) -> None:
        self.loose.append((self._step, part, count))

    def sheet(self, name: str, stock: Stock, axis: str, level: float, outline: Shape, note: str = "") -> Item:
        """Its front is the side seen from above, from the south or from the east."""
        front = place(axis, (0, 0), -1 if axis == "y" else 1)
        flat = Flat(outline, partial(seen_along, axis), lambda way: bool(way.dot(front) < 0))
        return self.add(stock.part(name, note), prism(axis, outline, (level, level + stock.thickness)), flat)

    def bent(
        self, name: str, stock: Stock, axis: str, span: Span, path: Sequence[Point], note: str = ""
    ) -> Item:
        """A sheet bent at right angles, each with an inside radius of its thickness. `path` is its middle."""
        half, radius = stock.thickness / 2, stock.thickness * 1.5
        saved = radius * (2 - math.pi / 2)  # by going round a corner
        corners = [Vector(*corner) for corner in path]
        ways = [(end - start).normalized() for start, end in pairwise(corners)]
        section, starts = [], [0.0]
        for n, (start, end) in enumerate(pairwise(corners)):
            way, aside = ways[n], Vector(-ways[n].Y, ways[n].X) * half
            near = start + way * (radius if n else 0) - aside
            far = end - way * (radius if ways[n + 1 :] else 0) + aside
            section.append(rectangle((near.X, far.X), (near.Y, far.Y)))
            starts.append(starts[-1] + (end - start).length - saved)
            if ways[n + 1 :]:
                centre = end + (ways[n + 1] - way) * radius
                beyond = centre + (way - ways[n + 1]) * (radius + half + 1)
                at = centre.X, centre.Y
                ring = disc(at, 2 * (radius + half)) - disc(at, 2 * (radius - half))
                section.append(ring & rectangle((centre.X, beyond.X), (centre.Y, beyond.Y)))
        index, hand = "xyz".index(axis), -1 if axis == "y" else 1

        def unfold(point: Vector) -> Point:
            across = Vector(*seen_along(axis, point))
            leg = min(range(len(ways)), key=lambda n: (across - corners[n]).cross(ways[n]).length)
            return hand * tuple(point)[index], starts[leg] + (across - corners[leg]).dot(ways[leg])

        def faces(way: Vector) -> bool:
            """The front is on the left of the path, seen from the east or from the south."""
            across = Vector(*seen_along(axis, way))
            return bool(max((leg.cross(across).Z for leg in ways), key=abs) < 0)

        turns = (bool(way.cross(then).Z > 0) for way, then in pairwise(ways))
        bends = tuple((start + saved / 2, left) for start, left in zip(starts[1:-1], turns, strict=True))
        flat = Flat(
            rectangle((hand * span[0], hand * span[1]), (0, starts[-1] + saved)), unfold, faces, bends
        )
        return self.add(stock.part(name, note), prism(axis, joined(*section), span), flat)

    def drill(
        self, item: Item, axis: str, at: Point, level: float, diameter: float, finish: str = ""
    ) -> None:
        """A hole through a sheet, whose middle is at `level`, for something other than a screw."""
        cutter = rod(axis, at, (level - 10, level + 10), diameter)
        cut = fasteners.TAP_DRILL[diameter] if finish else diameter
        item.holes.append(Hole(place(axis, at, level), place(axis, (0, 0), -1), cutter, cut, finish))

    def screws(
        self,
        screw: Screw,
        towards: str,
        places: Iterable[Point],
        through: Sequence[Item],
        into: Item | None = None,
        *,
        washer: bool = False,
        end_on: bool = False,
    ) -> None:
        """Screws that go `towards` ("-z"), each with its head on the first face of `through`.

        They end in `into`, or else in a lock nut. An extrusion takes a slot nut, unless it is met `end_on`.
        """
        axis, sign = towards[1], int(towards[0] + "1")
        way = place(axis, (0, 0), sign)
        for at in places:
            start = place(axis, at, -2000 * sign)
            seat = start + way * min(d for d in crossings(through[0], start, way, screw.bearing) if d >= 0)
            head = seat - way * (screw.washer if washer else 0)
            on_seat, on_head = (Plane(origin=point, z_dir=way).location for point in (seat, head))
            item = self._fastener(screw.part, on_head * screw.solid, way)
            if washer:
                self._fastener(screw.washer_part, on_head * screw.washer_solid, way)
            grip = 0.0
            for part in through:
                near, *_, far = crossings(part, seat, way, screw.bearing)
                grip, sunk = max(grip, far), screw.sunk and part is through[0]
                cutter = on_seat * screw.clearance_solid(near, far, sunk)
                finish = f"countersink {screw.head:g}" if sunk else ""
                part.holes.append(Hole(seat + way * (near + far) / 2, way, cutter, screw.clearance, finish))
            end = screw.length - (screw.washer if washer else 0)
            slotted = into is not None and into.part.slotted and not end_on
            thread = self._hold(screw, seat, way, (grip, end), into, slotted)
            self.joints.append(Joint(screw, item, through[0], into, thread))

    def _hold(
        self, screw: Screw, seat: Vector, way: Vector, free: Span, into: Item | None, slotted: bool
    ) -> float:
        """`free` is the part of the screw beyond what it goes through. Gives the length of thread held."""
        grip, end = free
        if into is None:
            nut = Plane(origin=seat + way * grip, z_dir=way).location * screw.nut_solid
            self._fastener(screw.nut_part, nut, -way)
            return end - grip
        radius = fasteners.SLOT_OPENING - 1 if slotted else screw.diameter * 0.45
        near, far = [d for d in crossings(into, seat, way, radius) if d > grip - 0.01][:2]
        on_face = Plane(origin=seat + way * near, z_dir=way).location
        if slotted:
            self._fastener(screw.slot_nut_part, on_face * screw.slot_nut_solid, way).way = None
            return end - near - fasteners.SLOT_LIP
        tapped = into.flat is not None and not screw.self_tapping
        depth = far - near if tapped else min(end - near, into.part.thread_depth)
        cutter = on_face * rod("z", (0, 0), (0, depth), screw.diameter)
        size, finish = (
            (fasteners.TAP_DRILL[screw.diameter], f"tap M{screw.diameter:g}")
            if tapped
            else (screw.diameter - 1, PILOT)
        )
        into.holes.append(Hole(seat + way * (near + far) / 2, way, cutter, size, finish))
        return min(end, far) - near

    def _fastener(self, part: Part, solid: Shape, way: Vector) -> Item:
        item = self.add(part, solid)
        item.way = way
        return item


def cut_out(item: Item, x: Span, y: Span, z: Span, corners: tuple[Vector, Vector], radius: float) -> None:
    """Take a window out of a bent sheet: this box from its solid, and from `corners` across its flat."""
    assert item.flat
    (left, low), (right, high) = (item.flat.unfold(corner) for corner in corners)
    item.flat.outline -= rectangle((left, right), (low, high), radius)
    item.blank -= box(x, y, z)
