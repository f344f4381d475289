"""Draws solids as a shaded line drawing, with a depth buffer of its own, so that it needs no graphics card."""

import math
from typing import NamedTuple

import numpy as np
from build123d import Shape
from numpy.typing import NDArray
from OCP.BRep import BRep_Tool
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.TopAbs import TopAbs_REVERSED
from OCP.TopLoc import TopLoc_Location
from PIL import Image

from fabrication.mechanics.part import Colour

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

FINE = 2  # samples along a pixel's side
INDEX_BITS = 24
LINE = np.array([34.0, 38.0, 46.0])


class Mesh(NamedTuple):
    triangles: Floats  # by triangle, corner and axis
    faces: Integers  # of the solid, for each triangle


class Body(NamedTuple):
    mesh: Mesh
    shift: Floats
    colour: Colour
    ink: float = 1.0  # how dark its lines are
    clear: bool = False


def mesh(shape: Shape, error: float = 0.08, angle: float = 0.35) -> Mesh:
    BRepMesh_IncrementalMesh(shape.wrapped, error, False, angle, False)
    triangles, faces = [], []
    for n, face in enumerate(shape.faces()):
        location = TopLoc_Location()
        found = BRep_Tool.Triangulation_s(face.wrapped, location)
        move = location.Transformation()
        nodes = np.array([found.Node(i + 1).Transformed(move).Coord() for i in range(found.NbNodes())])
        corners = np.array([found.Triangle(i + 1).Get() for i in range(found.NbTriangles())]) - 1
        triangles.append(
            nodes[corners[:, ::-1] if face.wrapped.Orientation() == TopAbs_REVERSED else corners]
        )
        faces.append(np.full(len(corners), n))
    return Mesh(np.concatenate(triangles), np.concatenate(faces))


def _axes(around: float, above: float) -> Floats:
    """Right, down and away, in the picture."""
    turn, tilt = math.radians(around), math.radians(above)
    away = -np.array([math.sin(turn) * math.cos(tilt), -math.cos(turn) * math.cos(tilt), math.sin(tilt)])
    right = np.array([math.cos(turn), math.sin(turn), 0.0])
    return np.stack([right, np.cross(away, right), away])


class Camera:
    def __init__(
        self, view: tuple[float, float], points: Floats, size: tuple[int, int], border: tuple[int, int]
    ):
        """It frames these points, inside a border."""
        self.axes, self.size = _axes(*view), size
        seen = points @ self.axes.T
        low, high = seen.min(axis=0), seen.max(axis=0)
        self.scale = float(((np.array(size) - 2 * np.array(border)) / (high - low)[:2]).min())
        self.offset = np.array([*size, 0]) / 2 - (low + high) / 2 * self.scale

    def project(self, points: Floats) -> Floats:
        return np.asarray(points @ self.axes.T * self.scale + self.offset)


def _runs(counts: Integers) -> tuple[Integers, Integers]:
    """For runs of these lengths, laid end to end: which run each place is in, and how far along it."""
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) - (np.cumsum(counts) - counts)[owner]


def _nearest(
    triangles: Floats, normals: Floats, wanted: NDArray[np.bool_], width: int, height: int
) -> Integers:
    """For each sample, the nearest triangle's depth in the high bits and its index in the low ones."""
    (chosen,) = np.nonzero(wanted & (normals[:, 2] < -1e-6))
    ys = triangles[chosen, :, 1]
    first, last = (
        np.ceil(edge).clip(0, height).astype(np.int64) for edge in (ys.min(axis=1), ys.max(axis=1))
    )
    owner, down = _runs(last - first)
    index, y = chosen[owner], first[owner] + down
    start, end = triangles[index], np.roll(triangles[index], 1, axis=1)
    crosses = (start[..., 1] <= y[:, None]) != (end[..., 1] <= y[:, None])
    with np.errstate(all="ignore"):
        x = start[..., 0] + (y[:, None] - start[..., 1]) * (end[..., 0] - start[..., 0]) / (
            end[..., 1] - start[..., 1]
        )
    left, right = (
        np.ceil(edge).clip(0, width).astype(np.int64)
        for edge in (np.where(crosses, x, np.inf).min(axis=1), np.where(crosses, x, -np.inf).max(axis=1))
    )
    slope = -normals[index, :2] / normals[index, 2:]
    depth = start[:, 0, 2] + slope[:, 0] * (left - start[:, 0, 0]) + slope[:, 1] * (y - start[:, 0, 1])
    buffer = np.full(width * height, np.iinfo(np.int64).max)
    for batch in np.array_split(np.arange(len(y)), 1 + len(y) // 20_000):
        row, along = _runs((right - left)[batch].clip(0))
        row = batch[row]
        key = ((depth[row] + slope[row, 0] * along) * 64).astype(np.int64) << INDEX_BITS | index[row]
        np.minimum.at(buffer, (y * width + left)[row] + along, key)
    return buffer.reshape(height, width)


def draw(bodies: list[Body], camera: Camera) -> tuple[Image.Image, Integers]:
    """The picture, and which body each pixel shows, or -1."""
    width, height = (side * FINE for side in camera.size)
    triangles = np.concatenate([camera.project(body.mesh.triangles + body.shift) for body in bodies]) * FINE
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
    # The last entry of each table is the background.
    owners = np.concatenate([*(np.full(len(body.mesh.faces), n) for n, body in enumerate(bodies)), [-1]])
    faces = np.concatenate([*(body.mesh.faces for body in bodies), [0]]) + (owners << 16)
    light = np.round(16 * (0.70 + 0.36 * (normals @ np.array([-0.3, -0.62, -0.72])).clip(0))) / 16
    colours = np.array([body.colour for body in bodies])[owners[:-1]] * light[:, None]
    colours = np.concatenate([colours.clip(0, 255), [[255, 255, 255]]])
    ink = np.array([*(body.ink for body in bodies), 0.0])[owners]
    clear = np.array([body.clear for body in bodies])[owners[:-1]]

    def layer(buffer: Integers, under: NDArray[np.float32] | None) -> tuple[NDArray[np.float32], Integers]:
        index = np.minimum(buffer & (1 << INDEX_BITS) - 1, len(triangles))
        picture = colours.astype(np.float32)[index]
        if under is not None:
            picture = np.where((index < len(triangles))[..., None], under * 0.8 + picture * 0.2, under)
        face = faces[index]
        for axis in (0, 1):
            before = np.nonzero(np.diff(face, axis=axis))
            at = tuple(each + (n == axis) for n, each in enumerate(before))
            dark = 0.6 * np.maximum(ink[index[at]], ink[index[before]])[:, None]
            for side in (at, before):
                picture[side] += (LINE - picture[side]) * dark
        return picture, owners[index]

    solid = _nearest(triangles, normals, ~clear, width, height)
    picture, shown = layer(solid, None)
    if clear.any():
        glass = _nearest(triangles, normals, clear, width, height)
        picture, over = layer(np.where(glass < solid, glass, np.iinfo(np.int64).max), picture)
        pale = np.array([*(body.ink < 1 for body in bodies), True])
        shown = np.where(~pale[over] & pale[shown], over, shown)  # through glass, only what is new
    return Image.fromarray(picture.astype(np.uint8)).reduce(FINE), shown[::FINE, ::FINE]
