"""What can be touched. A view marks each target where it draws the thing, and a scene knows it by its name."""

from collections.abc import Iterable

import pygame

from exhibit.screen.layout import Area
from exhibit.screen.palette import BLACK
from exhibit.screen.sprites import Layer, Mark, Painted, Piece, Sprite


class Target(Sprite, frozen=True):
    """From its top left corner. It paints nothing."""

    name: str
    width: float
    height: float

    def paint(self, scale: float) -> Painted:
        return pygame.Surface((0, 0)), 0, 0

    def pieces(self, scale: float) -> list[Piece]:
        return []


def target(name: str, area: Area) -> Mark:
    return Target(BLACK, name, area.width, area.height).at(area.left, area.top)


def targets(layers: Iterable[Layer]) -> list[tuple[str, Area]]:
    """The topmost first."""
    marks = [(mark.sprite, mark) for layer in layers for mark in layer if isinstance(mark.sprite, Target)]
    return [(it.name, Area(mark.x, mark.y, it.width, it.height)) for it, mark in reversed(marks)]
