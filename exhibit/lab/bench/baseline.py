"""The baselines. Each is our own kiosk with one thing done the usual way."""

from collections.abc import Sequence

import pygame

from exhibit.screen.painter import Painter, put
from exhibit.screen.palette import GROUND, Colour
from exhibit.screen.sprites import Layer

LARGE = 100_000  # pixels; a layer with a piece this large (panels, floors) is backdrop


class FullRedraw(Painter):
    """Every frame in full, from our cached views and sprites, with the panels baked into one opaque backdrop."""

    def __init__(self, surface: pygame.Surface) -> None:
        super().__init__(surface)
        self._backdrop = surface.copy()
        self._in_backdrop: object = None

    def paint(self, layers: Sequence[Layer], ground: Colour = GROUND) -> list[pygame.Rect]:
        self.arrange(layers)
        still = [layer for layer in self.shown if any(rect.w * rect.h > LARGE for rect in layer.rects[:3])]
        if (still, ground) != self._in_backdrop:
            self._in_backdrop = still, ground
            self._backdrop.fill(ground)
            for layer in still:
                put(layer.pieces, self._backdrop)
        self.surface.blit(self._backdrop)
        for layer in self.shown:
            if layer not in still:
                put(layer.pieces, self.surface)
        return [self.surface.get_rect()]
