"""The display. One that is missing at boot is reported, and taken when it comes."""

import math
import os
import sys
from collections.abc import Callable, Sequence

import pygame
from pygame._sdl2.video import Renderer, Texture

from exhibit.core.events import Event, FaultBegan, FaultEnded
from exhibit.core.faults import Fault
from exhibit.core.part import Part
from exhibit.screen.lost_display import before_display_ends_us
from exhibit.screen.painter import Painter
from exhibit.screen.sprites import Point
from hardware.causes import Cause

RETRY = 5.0
WHOLE_ROWS = 0.7  # of the width. SDL copies anything less than whole rows before it uploads it
MISSING = Fault(Cause.NO_DISPLAY)
UNSEEN = ("offscreen", "dummy")  # SDL's drivers that show nothing


def open_display() -> bool:
    """With no display at all SDL picks `offscreen` and says nothing, so that counts only if asked for."""
    if sys.platform == "linux":  # it takes our pixels as they are, where desktop OpenGL converts each one
        os.environ.setdefault("SDL_RENDER_DRIVER", "opengles2")
    try:
        pygame.display.init()
    except pygame.error:
        return False
    if pygame.display.get_driver() in UNSEEN and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
    return pygame.display.get_init()


class Window(Part):
    """The painter paints upright, in memory. The GPU keeps a copy as a texture, and turns it as it draws.

    `rotate` is in degrees clockwise. Only a full screen is turned: a window stands on a desktop, which is upright already.
    """

    renderer: Renderer
    _window: pygame.Window
    _texture: Texture

    def __init__(self, size: tuple[int, int], fullscreen: bool, rotate: int = 0, cursor: bool = True) -> None:
        self._size, self._fullscreen, self._rotate, self._cursor = size, fullscreen, rotate, cursor
        self.painter: Painter | None = None
        self.when_lost: Callable[[], None] = lambda: None  # after which the process ends
        self._lost = False
        self._retry_at = -math.inf

    def tick(self, now: float) -> Sequence[Event]:
        if now < self._retry_at:
            return ()
        try:
            if open_display():
                self._open()
        except RuntimeError:  # the renderer's errors are not `pygame.error`
            self.close()
        self._retry_at = math.inf if self.painter else now + RETRY
        return [FaultEnded(MISSING) if self.painter else FaultBegan(MISSING)]

    @property
    def deadline(self) -> float:
        return self._retry_at

    def _open(self) -> None:
        before_display_ends_us(self._lose)
        self._window = pygame.Window(
            "Theseus", self._opening_size(), resizable=True, fullscreen_desktop=self._fullscreen
        )
        self.renderer = Renderer(self._window, vsync=pygame.display.get_driver() not in UNSEEN)
        pygame.mouse.set_visible(self._cursor)
        self.refit()
        if self._fullscreen:  # kmsdrm loses the first frame, which would leave a still picture black
            self.flip()

    def _opening_size(self) -> Sequence[int]:
        desktop = pygame.display.get_desktop_sizes()[0]
        if self._fullscreen:
            return desktop
        room = min(a / b for a, b in zip(desktop, self._size, strict=True))
        share = 1.0 if room >= 1 or pygame.display.get_driver() in UNSEEN else room * 0.9
        return [round(side * share) for side in self._size]

    def toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        self._window.set_windowed()
        self._window.size = self._opening_size()
        self._window.position = pygame.WINDOWPOS_CENTERED
        if self._fullscreen:
            self._window.set_fullscreen(desktop=True)
        self.refit()

    @property
    def size(self) -> tuple[int, int]:
        """As the display has it, before any turning."""
        return self._window.size

    @property
    def _degrees(self) -> int:
        return self._rotate if self._fullscreen else 0

    def refit(self) -> None:
        """The window has a new size, or has been uncovered."""
        upright = self.size[::-1] if self._degrees % 180 else self.size
        if not (self.painter and self.painter.surface.size == upright):
            surface = pygame.Surface(upright, depth=32)
            self._texture = Texture.from_surface(self.renderer, surface)
            self.painter = Painter(surface)
        self.painter.forget()

    def point(self, pixel: Point) -> Point:
        """The place in the layout that is shown at this pixel of the display."""
        assert self.painter
        from_middle = pygame.Vector2(pixel) - pygame.Vector2(self.size) / 2
        x, y = from_middle.rotate(-self._degrees) + pygame.Vector2(self.painter.surface.size) / 2
        return self.painter.point((x, y))

    def show(self, changed: Sequence[pygame.Rect]) -> None:
        self.upload(changed)
        self.flip()

    def upload(self, changed: Sequence[pygame.Rect]) -> int:
        """Send these areas of the painter's surface to the GPU. Gives the number of pixels sent."""
        assert self.painter
        surface, sent = self.painter.surface, 0
        for area in filter(None, map(surface.get_rect().clip, changed)):
            if area.width > WHOLE_ROWS * surface.width:
                area.left, area.width = 0, surface.width
            sent += area.width * area.height
            # Given a Rect, and not a tuple, pygame-ce 2.5 may put the pixels in the corner instead.
            self._texture.update(surface.subsurface(area), tuple(area))
        return sent

    def flip(self) -> None:
        """Draw the whole texture, and show it from the display's next refresh. It may wait for one."""
        width, height = self.size
        corner = {0: (0, 0), 90: (width, 0), 180: (width, height), 270: (0, height)}[self._degrees]
        self._texture.draw(dstrect=self._texture.get_rect(topleft=corner), angle=self._degrees, origin=(0, 0))
        self.renderer.present()

    def _lose(self) -> None:
        self._lost = True
        self.when_lost()

    def close(self) -> None:
        """Another tick would open it again."""
        self.painter, self._retry_at = None, -math.inf
        if not self._lost:
            for name in ("_texture", "renderer", "_window"):  # each before what it was made from
                vars(self).pop(name, None)
            pygame.display.quit()
