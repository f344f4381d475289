"""Turns what a touch screen reports into what was meant, despite palms, echoes and stuck touches.

Lengths are the layout's: on a 24-inch screen, 36 of them make 10 mm.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from exhibit.core.point import Point
from exhibit.core.touch import (
    Hold,
    Targets,
    TouchBegan,
    TouchEnd,
    TouchEnded,
    TouchEvent,
    TouchHeld,
    TouchMoved,
)
from exhibit.maze.grid import EAST, NORTH, SOUTH, WEST, Direction

WOBBLE = 22  # a tap may wander this far
STEP = 12  # of a drag
SWIPE = 110
ONE_HAND = 200  # touches this near, and
TOGETHER = 0.25  # this close in seconds, are one hand's
ECHO = 0.06  # seconds: no hand taps again this soon
SECOND_TAP = 0.4  # seconds: too soon to be meant for a new picture
STUCK = 10.0  # seconds without moving


@dataclass
class _Touch:
    number: int
    began: float
    start: Point
    under: Targets
    point: Point
    moved_at: float
    live: bool = False  # it has been reported, and has not been ended
    palm: bool = False
    dragged: bool = False
    holds: list[Hold] = field(default_factory=lambda: list(Hold))  # those still to come

    @property
    def deadline(self) -> float:
        return self.began + self.holds[0].value if self.holds else self.moved_at + STUCK


class Gestures:
    """Each contact is followed by itself, so that two children or a resting hand do not block each other."""

    def __init__(self, under: Callable[[Point], Targets]) -> None:
        self._under = under
        self._down: dict[object, _Touch] = {}
        self._count = 0
        self._last_tap: _Touch | None = None
        self._tapped_at = -math.inf

    def hear(self, contact: object, point: Point, down: bool, now: float) -> Iterator[TouchEvent]:
        """A contact has landed, moved or lifted."""
        if contact not in self._down:
            if down:
                yield from self._land(contact, point, now)
            return
        touch = self._down[contact]
        if touch.live:
            yield from self._move(touch, point, now)
        if not down:
            del self._down[contact]
            yield from self._lift(touch, now)

    def tick(self, now: float) -> Iterator[TouchEvent]:
        for touch in self._down.values():
            while touch.live and now >= touch.deadline:
                if touch.holds:
                    yield TouchHeld(touch.number, touch.holds.pop(0))
                else:
                    yield from self._void(touch)

    @property
    def deadline(self) -> float:
        return min((touch.deadline for touch in self._down.values() if touch.live), default=math.inf)

    def _land(self, contact: object, point: Point, now: float) -> Iterator[TouchEvent]:
        self._count += 1
        touch = _Touch(self._count, now, point, self._under(point), point, now)
        hand = [
            other
            for other in self._down.values()
            if math.dist(other.point, point) < ONE_HAND
            and now - other.began < (STUCK if other.palm else TOGETHER)
        ]
        self._down[contact] = touch
        if len(hand) == 1 and not hand[0].palm and hand[0].under[:1] == touch.under[:1]:
            return  # two fingers on one target, or one that is reported twice
        if hand:
            for part in (*hand, touch):
                part.palm = True
                yield from self._void(part)
        elif not self._repeats_a_tap(touch):
            touch.live = True
            yield TouchBegan(touch.number, point, touch.under)

    def _repeats_a_tap(self, touch: _Touch) -> bool:
        """An echo of the last tap, or the second of a pair when the first has changed the picture."""
        last = self._last_tap
        if not last or math.dist(last.start, touch.start) > 2 * WOBBLE:
            return False
        return touch.began - self._tapped_at < (ECHO if last.under[:1] == touch.under[:1] else SECOND_TAP)

    def _move(self, touch: _Touch, to: Point, now: float) -> Iterator[TouchEvent]:
        (x, y), distance = touch.point, math.dist(touch.point, to)
        if distance < (STEP / 2 if touch.dragged else WOBBLE):
            return
        touch.dragged, touch.holds, touch.point, touch.moved_at = True, [], to, now
        steps = math.ceil(distance / STEP)
        for step in range(1, steps + 1):
            point = x + (to[0] - x) * step / steps, y + (to[1] - y) * step / steps
            yield TouchMoved(touch.number, point, self._under(point))

    def _lift(self, touch: _Touch, now: float) -> Iterator[TouchEvent]:
        if touch.live and touch.dragged:
            yield TouchEnded(touch.number, TouchEnd.DROP, _swipe(touch.start, touch.point))
        elif touch.live:
            self._last_tap, self._tapped_at = touch, now
            yield TouchEnded(touch.number, TouchEnd.TAP)

    def _void(self, touch: _Touch) -> Iterator[TouchEvent]:
        if touch.live:
            touch.live = False
            yield TouchEnded(touch.number, TouchEnd.VOID)


def _swipe(start: Point, end: Point) -> Direction | None:
    right, down = end[0] - start[0], end[1] - start[1]
    if math.hypot(right, down) < SWIPE:
        return None
    if abs(right) >= abs(down):
        return EAST if right > 0 else WEST
    return SOUTH if down > 0 else NORTH
