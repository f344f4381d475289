"""Puts layers on a surface, touching only what has changed since the last frame."""

from collections import OrderedDict
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from pygame import Rect, Surface

from exhibit.screen.layout import Area, layout_for
from exhibit.screen.palette import GROUND, Colour
from exhibit.screen.sprites import Group, Layer, Mark, Piece, Point, Sprite, Stroke, faded

KEPT_SCREENS = 1.25  # paintings are kept until they would cover the screen this many times
MANY_AREAS = 40  # in one layer. It is quicker to paint all that lies between so many


class Placed:
    """A layer, with the pieces of each of its marks in their places."""

    __slots__ = ("bounds", "by_mark", "marks", "pieces", "rects")

    def __init__(self, marks: Layer, by_mark: dict[Mark, list[Piece]]) -> None:
        self.marks, self.by_mark = marks, by_mark
        self.pieces = [piece for mark in marks for piece in by_mark[mark]]
        self.rects = [rect for _, rect in self.pieces]
        self.bounds = self.rects[0].unionall(self.rects) if self.rects else Rect(0, 0, 0, 0)


NOTHING = Placed((), {})


class Painter:
    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self.layout = layout_for(*surface.size)
        screen = self.layout.screen
        self.scale = min(surface.width / screen.width, surface.height / screen.height)
        self.left = (surface.width - screen.width * self.scale) / 2
        self.top = (surface.height - screen.height * self.scale) / 2
        self._kept: OrderedDict[tuple[Sprite, int], list[Piece]] = OrderedDict()
        self._kept_for_good: dict[Sprite, list[Piece]] = {}
        self._room = KEPT_SCREENS * surface.width * surface.height
        self.shown: list[Placed] = []
        self._ground: Colour | None = None

    def point(self, pixel: Point) -> Point:
        return (pixel[0] - self.left) / self.scale, (pixel[1] - self.top) / self.scale

    def pixels(self, area: Area) -> Rect:
        left, top, width, height = (length * self.scale for length in area[:4])
        return Rect(round(self.left + left), round(self.top + top), round(width), round(height))

    def forget(self) -> None:
        """The next frame is painted in full."""
        self._ground = None

    def prepare(self, layer: Layer) -> None:
        """Paint it unseen, which loads its letters. The sprites that are slow to paint are kept for good."""
        for sprite in {mark.sprite for mark in layer}.difference(self._kept_for_good):
            pieces = sprite.pieces(self.scale)
            if isinstance(sprite, Group | Stroke):
                self._kept_for_good[sprite] = pieces

    def paint(self, layers: Sequence[Layer], ground: Colour = GROUND) -> list[Rect]:
        """Returns the areas that changed. A layer that is the same object as last time costs nothing."""
        changed, shown = self.arrange(layers), self.shown
        areas = _gathered(changed) if ground == self._ground else [self.surface.get_rect()]
        self._ground = ground
        bounds = [layer.bounds for layer in shown] if areas else []
        for area in areas:
            self.surface.set_clip(area)
            self.surface.fill(ground)
            for layer in map(shown.__getitem__, area.collidelistall(bounds)):
                put(map(layer.pieces.__getitem__, area.collidelistall(layer.rects)), self.surface)
        self.surface.set_clip(None)
        return areas

    def arrange(self, layers: Sequence[Layer]) -> list[Rect]:
        """Find each mark its pieces and their places. Returns the places that have come or gone.

        Neighbouring layers that have changed are compared as one, so a mark may move between them for nothing.
        """
        changed: list[Rect] = []
        before: list[Placed] = []
        after: list[Layer] = []
        shown: list[Placed] = []
        for marks, placed in zip_longest(layers, self.shown):
            if placed and (marks is placed.marks or marks == placed.marks):
                if after:
                    shown += self._replace(before, after, changed)
                    before, after = [], []
                shown.append(placed)
            else:
                before.append(placed or NOTHING)
                after.append(marks or ())
        if after:
            shown += self._replace(before, after, changed)
        self.shown = shown[: len(layers)]
        return changed

    def _replace(self, before: list[Placed], after: list[Layer], changed: list[Rect]) -> list[Placed]:
        known: dict[Mark, list[Piece]] = {}
        for layer in before:
            known |= layer.by_mark
        placed = [
            Placed(marks, {mark: known.get(mark) or self._place(mark) for mark in marks}) for marks in after
        ]
        staying = {mark for marks in after for mark in marks if mark in known}
        old, new = (
            [it for layer in side for it in layer.marks if it in staying] for side in (before, placed)
        )
        if old != new:  # some overlap in another order now
            staying -= {mark for pair in zip_longest(old, new) if pair[0] != pair[1] for mark in pair}
        for layer in (*before, *placed):
            rects = [
                rect for mark, pieces in layer.by_mark.items() if mark not in staying for _, rect in pieces
            ]
            changed += [rects[0].unionall(rects)] if len(rects) > MANY_AREAS else rects
        return placed

    def _place(self, mark: Mark) -> list[Piece]:
        corner = round(self.left + mark.x * self.scale), round(self.top + mark.y * self.scale)
        return [(part, rect.move(corner)) for part, rect in self._pieces(mark.sprite, mark.sixteenths)]

    def _pieces(self, sprite: Sprite, sixteenths: int) -> list[Piece]:
        key = sprite, sixteenths
        if (pieces := self._kept.get(key)) is not None:
            self._kept.move_to_end(key)
            return pieces
        self._kept[key] = pieces = (
            (self._kept_for_good.get(sprite) or sprite.pieces(self.scale))
            if sixteenths >= 16
            else [faded(piece, sixteenths) for piece in self._pieces(sprite, 16)]
        )
        self._room -= _cost(pieces)
        while self._room < 0:
            self._room += _cost(self._kept.popitem(last=False)[1])
        return pieces


def put(pieces: Iterable[Piece], surface: Surface) -> None:
    for part, rect in pieces:
        if isinstance(part, tuple):
            surface.fill(part, rect)
        else:
            surface.blit(part, rect)


def _cost(pieces: list[Piece]) -> int:
    """In pixels, with an allowance for the objects around them."""
    return 200 + sum(rect.width * rect.height for part, rect in pieces if isinstance(part, Surface))


def _gathered(rects: list[Rect]) -> list[Rect]:
    """Join overlapping areas, so that no pixel is painted twice."""
    areas: list[Rect] = []
    for rect in filter(None, rects):
        while (touched := rect.collidelist(areas)) >= 0:
            rect = rect.union(areas.pop(touched))
        areas.append(rect)
    return areas
