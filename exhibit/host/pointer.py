"""SDL's finger and mouse events, passed on to the touch screen."""

from itertools import pairwise

import pygame

from exhibit.core.commands import SetTouch
from exhibit.core.events import StartMoved
from exhibit.core.point import Point
from exhibit.host.app import App
from exhibit.host.touchscreen import Touchscreen
from exhibit.maze.grid import EMPTY_BOARD
from exhibit.screen.layout import Layout
from exhibit.screen.window import Window

SQUARES = {str(square): square for square in EMPTY_BOARD.squares}
FINGER_EVENTS = pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP
MOUSE_EVENTS = pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP


def landing_in_place(events: list[pygame.Event]) -> list[pygame.Event]:
    """Many touch screens appear as a mouse. Without a desktop, SDL gives their press before the move to it."""
    if pygame.display.get_driver().lower() == "kmsdrm":
        for press, move in pairwise(events):
            if (press.type, move.type) == (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
                press.pos = move.pos
    return events


class Pointer:
    def __init__(self, app: App, window: Window) -> None:
        self._app, self._window = app, window
        self._screen = app.add(Touchscreen(app.exhibit, self._layout))
        self._clicked = False

    def _layout(self) -> Layout:
        assert self._window.painter
        return self._window.painter.layout

    def hear(self, event: pygame.Event) -> None:
        """Any event from the open window. SDL repeats a finger's events as the mouse's, and marks those."""
        if event.type in FINGER_EVENTS:
            width, height = self._window.size
            point = self._window.point((event.x * width, event.y * height))
            self._app.do(SetTouch((event.touch_id, event.finger_id), point, event.type != pygame.FINGERUP))
        elif event.type in MOUSE_EVENTS and not getattr(event, "touch", False):
            self._hear_mouse(event, self._window.point(event.pos))

    def _hear_mouse(self, event: pygame.Event, point: Point) -> None:
        if event.type != pygame.MOUSEMOTION and event.button == pygame.BUTTON_LEFT:
            self._clicked = event.type == pygame.MOUSEBUTTONDOWN
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            for name in SQUARES.keys() & self._screen.under(point):
                self._app.tell(StartMoved(SQUARES[name]))
        self._app.do(SetTouch("mouse", point, self._clicked))
