"""The manual's pictures. What a step adds is in colour and named, and its screws are drawn pulled out."""

from collections import Counter
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
from ezdxf.filemanagement import readfile
from ezdxf.path import make_path
from PIL import Image, ImageDraw, ImageFont, ImageOps
from scipy.ndimage import distance_transform_cdt

from fabrication.mechanics import catalogue, render
from fabrication.mechanics.collisions import bounds
from fabrication.mechanics.model import Item, Model, Pose
from fabrication.mechanics.part import CLEAR
from fabrication.mechanics.render import Body, Camera, Floats, Integers, Mesh
from fabrication.mechanics.shapes import FONT
from fabrication.mechanics.steps import ORDER, Step, finished, present

FILM = Path(__file__).parents[2] / "docs/theseus.gif"
SIZE, BORDER = (1400, 900), (215, 30)
INK, SCREW, PALE = (24, 28, 36), (40, 110, 225), 238
LETTERS, LINE_HEIGHT = 19, 34


@cache
def _mesh(item: Item) -> Mesh:
    return render.mesh(item.solid)


def _body(item: Item, pose: Pose, away: Floats, new: bool) -> Body:
    colour = SCREW if item.way is not None else item.part.colour
    if not new:
        red, green, blue = (round(PALE + (each - PALE) * 0.16) for each in item.part.colour)
        colour = red, green, blue
    mesh, shift = _mesh(item), np.array(tuple(pose.shift(item.rides)))
    if item.flexed:
        mesh, shift = render.mesh(item.posed(pose)), np.zeros(3)
    return Body(mesh, shift + away, colour, 1.0 if new else 0.45, item.part.colour == CLEAR)


def _points(bodies: list[Body]) -> Floats:
    return np.concatenate([body.mesh.triangles.reshape(-1, 3) + body.shift for body in bodies])


def step_picture(model: Model, step: Step) -> Image.Image:
    hidden = {item for item in model.items if item.part.name in step.without}
    hidden |= {joint.item for joint in model.joints if joint.into in hidden or joint.first in hidden}
    items = [
        item
        for item in model.items
        if present(item, step.name) and ORDER[item.step] >= ORDER[step.since] and item not in hidden
    ]
    new = [item.step == step.name for item in items]
    under = {joint.item: joint.first for joint in model.joints}
    bodies: list[Body] = []
    pulls = []
    for item, fresh in zip(items, new, strict=True):
        away = np.array(
            step.apart.get(under.get(item, item).part.name, (0, 0, 0)) if fresh else (0, 0, 0), float
        )
        if fresh and item.way is not None and item in under:
            way = np.array(tuple(item.way))
            length = np.ptp(_mesh(item).triangles.reshape(-1, 3) @ way)
            pulls.append((len(bodies), way * (length + (30 if length > 30 else 8))))
            away -= pulls[-1][1]
        bodies.append(_body(item, step.pose, away, fresh))
    framed = _points([body for body, fresh in zip(bodies, new, strict=True) if fresh or step.margin is None])
    if step.margin:
        framed = np.concatenate(
            [framed + np.array(corner) * step.margin for corner in product((-0.6, 0.6), repeat=3)]
        )
    camera = Camera(step.view, framed, SIZE, BORDER)
    picture, shown = render.draw(bodies, camera)
    pen, visible = ImageDraw.Draw(picture), set(np.unique(shown))
    for n, pull in pulls:
        if n in visible:
            middle = bodies[n].mesh.triangles.reshape(-1, 3).mean(axis=0) + bodies[n].shift
            dashes = camera.project(middle + np.linspace(0.3, 1, 10)[:, None] * pull)[:, :2]
            for dash in dashes.reshape(-1, 4):
                pen.line(dash.tolist(), SCREW)
    _name(pen, shown, {n: item.part.name for n, item in enumerate(items) if new[n]})
    return _trimmed(picture)


def _trimmed(picture: Image.Image) -> Image.Image:
    _, top, _, bottom = ImageOps.invert(picture).getbbox() or (0, 0, *picture.size)
    return picture.crop((0, max(top - 20, 0), picture.width, min(bottom + 20, picture.height)))


def _name(pen: ImageDraw.ImageDraw, shown: Integers, names: dict[int, str]) -> None:
    """Each part that can be seen gets one label, at the nearer side, with a line to the thick of it."""
    areas, counts = np.bincount(shown.ravel() + 1, minlength=max(names) + 2)[1:], Counter(names.values())
    sides: tuple[list[tuple[int, int, str]], ...] = ([], [])
    for name in counts:
        n = max((n for n in names if names[n] == name), key=lambda n: areas[n])
        ys, xs = np.nonzero(shown == n)
        if len(ys) > 3:
            inside = distance_transform_cdt(
                np.pad(shown[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1] == n, 1)
            )
            down, along = divmod(int(inside.argmax()), inside.shape[1])
            y, x = int(ys.min()) + down - 1, int(xs.min()) + along - 1
            sides[x > SIZE[0] / 2].append((y, x, name))
    font = ImageFont.truetype(FONT, LETTERS)
    for right, labels in enumerate(sides):
        level = 0
        for n, (y, x, name) in enumerate(sorted(labels)):
            level = min(max(y - 25, level + LINE_HEIGHT), SIZE[1] - LINE_HEIGHT * (len(labels) - n))
            at, anchor = ((SIZE[0] - 12, level), "rm") if right else ((12, level), "lm")
            left, top, end, bottom = pen.textbbox(at, name, font, anchor)
            start = (left - 5 if right else end + 5), level
            pen.line((start, (x, y)), "white", 3)
            pen.line((start, (x, y)), INK)
            pen.ellipse((x - 3, y - 3, x + 3, y + 3), INK, "white")
            pen.rectangle((left - 4, top - 4, end + 4, bottom + 4), "white")
            pen.text(at, name, INK, font, anchor)


def cabinet_picture(model: Model, pose: Pose, view: tuple[float, float], above: float) -> Image.Image:
    """The finished cabinet, framing what is `above` some height, with a frame of the exhibit's film on its screen."""
    items = finished(model)
    bodies = [
        _body(item, pose, np.zeros(3), True)._replace(colour=item.part.colour, ink=0.8) for item in items
    ]
    points = _points(bodies)
    camera = Camera(view, points[points[:, 2] >= above], (1300, 1300), (20, 20))
    picture, shown = render.draw(bodies, camera)
    screen = model.one(catalogue.SCREEN.name)
    (left, right), (front, _), (low, high) = bounds(screen) + np.array([[8, -8], [0, 0], [16, -10]])
    corners = camera.project(np.array([(left, front, high), (right, front, high), (left, front, low)]))
    with Image.open(FILM) as film:
        film.seek(getattr(film, "n_frames", 1) // 4)
        frame = film.convert("RGBA").resize((640, 360), Image.Resampling.LANCZOS)
    corners[:, 2] = 1
    matrix = np.linalg.solve(corners, [(0, 0), (frame.width, 0), (0, frame.height)]).T.ravel()
    laid = frame.transform(picture.size, Image.Transform.AFFINE, matrix.tolist(), Image.Resampling.BICUBIC)
    seen = np.asarray(laid.getchannel("A")) * (shown == items.index(screen))
    picture.paste(laid, mask=Image.fromarray(seen))
    return _trimmed(picture)


def cut_picture(files: list[Path]) -> Image.Image:
    """Every file to cut, read back as a workshop would. Each fills its tile, so their scales differ."""
    columns, wide, high = 5, 640, 480
    picture = Image.new("RGB", (columns * wide, -(-len(files) // columns) * high), "white")
    pen, font = ImageDraw.Draw(picture), ImageFont.truetype(FONT, 28)
    for n, file in enumerate(files):
        entities = [each for each in readfile(file).modelspace() if each.dxftype() != "TEXT"]
        lines = [np.array([(p.x, -p.y) for p in make_path(each).flattening(0.05)]) for each in entities]
        low, size = np.concatenate(lines).min(axis=0), np.ptp(np.concatenate(lines), axis=0)
        scale, corner = (
            min((wide - 50) / size[0], (high - 100) / size[1]),
            np.array([n % columns * wide, n // columns * high]),
        )
        for entity, line in zip(entities, lines, strict=True):
            colour = INK if entity.dxf.layer == "CUT" else SCREW
            pen.line(((line - low) * scale + corner + (25, 70)).ravel().tolist(), colour, 2)
        pen.text(
            (corner + np.array([25, 24])).tolist(), f"{file.stem}, {size[0]:.0f} × {size[1]:.0f}", INK, font
        )
    return picture.reduce(2)
