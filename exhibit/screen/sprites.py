"""What pictures are made of. Lengths are pixels of a 1920×1080 screen; the painter scales them.

A sprite is a value that says how something looks. A mark puts one somewhere, and a layer is a tuple of
marks. Views only make these values, so the painter can compare one frame with the last.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from msgspec import Struct

from exhibit.core.point import Point as Point
from exhibit.screen.fonts import font
from exhibit.screen.palette import Colour

Painted = tuple[pygame.Surface, int, int]  # and the offset of its corner from the mark's point
Piece = tuple[pygame.Surface | Colour, pygame.Rect]  # a painting, or a colour that fills the place

LARGE_BOX = 16_000  # pixels. It is quicker to fill one than to keep a painting of it


class Sprite(Struct, frozen=True, cache_hash=True):
    colour: Colour

    def paint(self, scale: float) -> Painted:
        raise NotImplementedError

    def pieces(self, scale: float) -> list[Piece]:
        """The same picture, in the parts that the painter keeps."""
        return [_whole(self.paint(scale))]

    def at(self, x: float, y: float, opacity: float = 1) -> Mark:
        """Opacity goes in sixteenths, so that a fade needs few paintings."""
        return Mark(self, x, y, round(opacity * 16))


class Mark(Struct, frozen=True, cache_hash=True, gc=False):
    sprite: Sprite
    x: float
    y: float
    sixteenths: int


Layer = tuple[Mark, ...]


def _whole(painted: Painted) -> tuple[pygame.Surface, pygame.Rect]:
    painting, left, top = painted
    return painting, painting.get_rect().move(left, top)


def _clear(size: Sequence[int], colour: Colour, alpha: int = 0) -> pygame.Surface:
    """Transparent, but of the colour to come, so that smoothed edges get no dark fringe."""
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill((*colour, alpha))
    return surface


def _smooth(
    colour: Colour,
    points: Sequence[Point],
    reach: float,
    scale: float,
    draw: Callable[[pygame.Surface, list[pygame.Vector2], float], object],
) -> Painted:
    """Draw large and shrink. `draw` is given the points and the scale on the large surface."""
    xs, ys = zip(*points, strict=True)
    left, top = (math.floor((min(values) - reach) * scale) - 1 for values in (xs, ys))
    right, bottom = (math.ceil((max(values) + reach) * scale) + 1 for values in (xs, ys))
    width, height = right - left, bottom - top
    fine = 4 if width * height < 20_000 else 2
    large = _clear((width * fine, height * fine), colour)
    draw(large, [pygame.Vector2(x * scale - left, y * scale - top) * fine for x, y in points], scale * fine)
    return pygame.transform.smoothscale(large, (width, height)), left, top


class Disc(Sprite, frozen=True):
    """About its middle. With `stroke` it is a ring."""

    radius: float
    stroke: float = 0

    def paint(self, scale: float) -> Painted:
        def draw(surface: pygame.Surface, points: list[pygame.Vector2], scale: float) -> None:
            pygame.draw.circle(
                surface, self.colour, points[0], self.radius * scale, math.ceil(self.stroke * scale)
            )

        return _smooth(self.colour, [(0, 0)], self.radius, scale, draw)


class Polygon(Sprite, frozen=True):
    points: tuple[Point, ...]

    def paint(self, scale: float) -> Painted:
        return _smooth(
            self.colour,
            self.points,
            0,
            scale,
            lambda on, points, _: pygame.draw.polygon(on, self.colour, points),
        )

    def turned(self, degrees: float) -> Polygon:
        """Counterclockwise."""
        turned = (pygame.Vector2(point).rotate(-degrees) for point in self.points)
        return Polygon(self.colour, tuple((round(x, 2), round(y, 2)) for x, y in turned))


class Stroke(Sprite, frozen=True):
    """A line through the points, with round ends and corners. Its cost goes by the area that it spans."""

    points: tuple[Point, ...]
    width: float

    def paint(self, scale: float) -> Painted:
        def draw(surface: pygame.Surface, points: list[pygame.Vector2], scale: float) -> None:
            half = max(self.width * scale, 3) / 2
            for point in points:
                pygame.draw.circle(surface, self.colour, point, half)
            for a, b in pairwise(points):
                if a != b:
                    side = (b - a).normalize().rotate(90) * (half - 0.5)
                    pygame.draw.polygon(surface, self.colour, (a + side, b + side, b - side, a - side))

        return _smooth(self.colour, self.points, self.width / 2, scale, draw)


class Box(Sprite, frozen=True):
    """From its top left corner, with round corners. With `stroke` it is an outline."""

    width: float
    height: float
    radius: float = 0
    stroke: float = 0

    def paint(self, scale: float) -> Painted:
        surface = _clear(self._size(scale), self.colour)
        for part, place in self._parts(scale):
            if isinstance(part, tuple):
                surface.fill(part, place)
            else:
                surface.blit(part, place, special_flags=pygame.BLEND_RGBA_MAX)
        return surface, 0, 0

    def pieces(self, scale: float) -> list[Piece]:
        return self._parts(scale) if self.width * self.height > LARGE_BOX else super().pieces(scale)

    def _size(self, scale: float) -> list[int]:
        return [max(1, round(side * scale)) for side in (self.width, self.height)]

    def _parts(self, scale: float) -> list[Piece]:
        """Bands of plain colour, and four quarters of a disc."""
        width, height = self._size(scale)
        radius = min(round(self.radius * scale), width // 2, height // 2)
        stroke = self.stroke and max(1, round(self.stroke * scale))
        across, down, thick = width - 2 * radius, height - 2 * radius, stroke or radius
        bands = [(radius, y, across, thick) for y in (0, height - thick)]
        bands += (
            [(x, radius, stroke, down) for x in (0, width - stroke)] if stroke else [(0, radius, width, down)]
        )
        parts: list[Piece] = [(self.colour, pygame.Rect(band)) for band in bands]
        for quarter, (right, low) in _quarters(self.colour, radius, stroke) if radius else ():
            parts.append(
                (quarter, quarter.get_rect().move(right * (width - radius), low * (height - radius)))
            )
        return parts

    def about(self, x: float, y: float, opacity: float = 1) -> Mark:
        return self.at(x - self.width / 2, y - self.height / 2, opacity)


@lru_cache(maxsize=64)
def _quarters(colour: Colour, radius: int, stroke: float) -> list[tuple[pygame.Surface, tuple[int, int]]]:
    disc, left, top = Disc(colour, radius, stroke).paint(1)
    return [
        (disc.subsurface((right - 1) * radius - left, (low - 1) * radius - top, radius, radius), (right, low))
        for right in (0, 1)
        for low in (0, 1)
    ]


class Glow(Sprite, frozen=True):
    """Light that fades out from a point."""

    radius: float

    def paint(self, scale: float) -> Painted:
        small = _clear((48, 48), self.colour)
        for ring in range(24, 0, -1):
            pygame.draw.circle(small, (*self.colour, round(90 * (1 - ring / 24) ** 2)), (24, 24), ring)
        radius = round(self.radius * scale)
        return pygame.transform.smoothscale(small, (2 * radius, 2 * radius)), -radius, -radius


class Group(Sprite, frozen=True):
    """Marks that always go together, painted once as one. Make it with `group`."""

    marks: Layer

    def paint(self, scale: float) -> Painted:
        blits = []
        for mark in self.marks:
            painting, place = faded(_whole(mark.sprite.paint(scale)), mark.sixteenths)
            blits.append((painting, place.move(round(mark.x * scale), round(mark.y * scale))))
        return _together(blits, self.colour)


def _together(blits: list[tuple[pygame.Surface, pygame.Rect]], colour: Colour) -> Painted:
    bounds = blits[0][1].unionall([place for _, place in blits])
    surface = _clear(bounds.size, colour)
    surface.fblits([(painting, place.move(-bounds.left, -bounds.top)) for painting, place in blits])
    return surface, bounds.left, bounds.top


def group(*marks: Mark) -> Group:
    return Group(marks[0].sprite.colour, marks)


def faded(piece: Piece, sixteenths: int) -> tuple[pygame.Surface, pygame.Rect]:
    (part, place), alpha = piece, min(255, max(0, sixteenths) * 16)
    if isinstance(part, tuple):
        return _clear(place.size, part, alpha), place
    if sixteenths < 16:
        part = part.copy()
        part.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return part, place


class Letters(Struct, frozen=True, cache_hash=True):
    """Letters that are shaped together, in the order in which they are read."""

    text: str
    font: str
    script: str = ""
    right_to_left: bool = False

    def face(self, size: int) -> pygame.font.Font:
        return font(self.font, size, self.script, self.right_to_left)

    def paint(self, colour: Colour, size: int, scale: float) -> Painted:
        plain = self.face(size)
        extent = [round(side * scale) for side in plain.size(self.text)]
        if not extent[0]:
            return _clear((0, 0), colour), 0, 0
        surface = self.face(round(size * max(scale, 1))).render(self.text, True, colour)
        if list(surface.size) != extent:
            surface = pygame.transform.smoothscale(surface, extent)
        return surface, 0, -round(plain.get_ascent() * scale)


@lru_cache(maxsize=4096)
def _width(span: Letters, size: int) -> int:
    return span.face(size).size(span.text)[0]


class Text(Sprite, frozen=True):
    """One line, from the left end of its baseline. It takes the same share of the screen at every size.

    Unless it is a plain one, in one font, it is drawn as its `spans`, from left to right.
    """

    text: str
    font: str
    size: int
    spans: tuple[Letters, ...] = ()
    right_to_left: bool = False  # it is read from its right end

    @property
    def width(self) -> int:
        return sum(_width(span, self.size) for span in self.spans or [Letters(self.text, self.font)])

    def paint(self, scale: float) -> Painted:
        if not self.spans:
            return Letters(self.text, self.font).paint(self.colour, self.size, scale)
        blits, x = [], 0
        for span in self.spans:
            painting, _, top = span.paint(self.colour, self.size, scale)
            blits.append((painting, painting.get_rect().move(round(x * scale), top)))
            x += _width(span, self.size)
        return _together(blits, self.colour)
