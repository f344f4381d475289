"""Plain shapes, placed by their coordinates in the cabinet.

A flat shape belongs to an axis, and has the other two coordinates in order: (y, z), (x, z) or (x, y).
"""

import math
from collections.abc import Iterable
from pathlib import Path

from build123d import (
    Axis,
    Circle,
    Face,
    Plane,
    Pos,
    Rectangle,
    RectangleRounded,
    Shape,
    SlotOverall,
    Solid,
    Text,
    Vector,
    Wire,
)

from hardware.reference.dimensions import Point

Span = tuple[float, float]
Place = tuple[float, float, float]

FONT = Path(__file__).parents[2] / "assets/fonts/AtkinsonHyperlegibleNext-Bold.ttf"
PLANES = {"x": Plane.YZ, "y": Plane.XZ, "z": Plane.XY}


def about(middle: float, size: float) -> Span:
    return middle - size / 2, middle + size / 2


def mid(span: Span) -> float:
    return (span[0] + span[1]) / 2


def spread(first: float, last: float, count: int) -> list[float]:
    return [first + (last - first) * n / (count - 1) for n in range(count)]


def grid(firsts: Iterable[float], seconds: Iterable[float]) -> list[Point]:
    rest = list(seconds)
    return [(first, second) for first in firsts for second in rest]


def polar(radius: float, degrees: float, aside: float = 0.0) -> Point:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return radius * cos - aside * sin, radius * sin + aside * cos


def place(axis: str, at: Point, level: float) -> Vector:
    coordinates = list(at)
    coordinates.insert("xyz".index(axis), level)
    return Vector(*coordinates)


def seen_along(axis: str, point: Vector) -> Point:
    first, second = (value for name, value in zip("xyz", point, strict=True) if name != axis)
    return first, second


def rectangle(first: Span, second: Span, radius: float = 0.0) -> Shape:
    size = abs(first[1] - first[0]), abs(second[1] - second[0])
    return Pos(mid(first), mid(second)) * (RectangleRounded(*size, radius) if radius else Rectangle(*size))


def disc(at: Point, diameter: float) -> Shape:
    return Pos(*at) * Circle(diameter / 2)


def oblong(first: Span, second: Span) -> Shape:
    """A slot with round ends."""
    wide, high = first[1] - first[0], second[1] - second[0]
    slot = SlotOverall(max(wide, high), min(wide, high), rotation=90 if high > wide else 0)
    return Pos(mid(first), mid(second)) * slot


def polygon(*corners: Point) -> Shape:
    face = Face(Wire.make_polygon(corners))
    return face if face.normal_at().Z > 0 else -face


def lettering(words: str, at: Point, size: float) -> Shape:
    text = Text(words, size, font_path=str(FONT))
    return Pos(Vector(*at) - text.bounding_box().center()) * text


def joined(*shapes: Shape) -> Shape:
    return shapes[0].fuse(*shapes[1:]) if shapes[1:] else shapes[0]


def prism(axis: str, outline: Shape, span: Span) -> Shape:
    start = place(axis, (0, 0), span[0])
    reach = place(axis, (0, 0), span[1]) - start
    return joined(*(Solid.extrude(Pos(start) * (PLANES[axis] * face), reach) for face in outline.faces()))


def box(x: Span, y: Span, z: Span) -> Shape:
    low = [min(span) for span in (x, y, z)]
    return Solid.make_box(*(abs(span[1] - span[0]) for span in (x, y, z)), Plane(origin=low))


def rod(axis: str, at: Point, span: Span, diameter: float, bore: float = 0.0) -> Shape:
    plane = Plane(origin=place(axis, at, min(span)), z_dir=place(axis, (0, 0), 1))
    solid = Solid.make_cylinder(diameter / 2, abs(span[1] - span[0]), plane)
    return solid - rod(axis, at, span, bore) if bore else solid


def turned(*profile: Point) -> Shape:
    """Turned about the z axis from corners of (radius, height)."""
    return Solid.revolve(Plane.XZ * polygon(*profile), 360, Axis.Z)


def hexagon(at: Point, flats: float, degrees: float = 0.0) -> Shape:
    corners = (polar(flats / math.sqrt(3), degrees + 60 * n) for n in range(6))
    return polygon(*((at[0] + first, at[1] + second) for first, second in corners))


def extent(shape: Shape) -> tuple[Span, Span, Span]:
    bounds = shape.bounding_box()
    return (bounds.min.X, bounds.max.X), (bounds.min.Y, bounds.max.Y), (bounds.min.Z, bounds.max.Z)


def shared(one: Shape, other: Shape) -> float:
    """The volume that two shapes have in common."""
    common = one & other
    return float(sum(solid.volume for solid in common.solids())) if common else 0.0
