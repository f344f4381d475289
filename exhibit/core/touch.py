"""What a hand does on the screen. A mouse does the same.

Each touch is `TouchBegan`, then perhaps held or moved, then `TouchEnded`. Several may be under way at once.
"""

from enum import Enum, auto

from msgspec import Struct

from exhibit.core.point import Point
from exhibit.maze.grid import Direction

Targets = tuple[str, ...]  # the names of those under a point, the topmost first


class Hold(Enum):
    """Seconds for which a touch has stayed where it began."""

    SHORT = 0.3  # a button counts as held down
    LONG = 2.0  # Listen comes on
    STAFF = 4.0  # in a corner, the PIN is asked for


class TouchEnd(Enum):
    TAP = auto()
    DROP = auto()  # it had been dragged
    VOID = auto()  # it was a part of a palm, or it is stuck


class TouchBegan(Struct, frozen=True):
    touch: int
    point: Point
    under: Targets


class TouchHeld(Struct, frozen=True):
    touch: int
    hold: Hold


class TouchMoved(Struct, frozen=True):
    """In steps so short that no target is skipped."""

    touch: int
    point: Point
    under: Targets


class TouchEnded(Struct, frozen=True):
    touch: int
    how: TouchEnd
    swipe: Direction | None = None  # if it was dragged far, and mainly one way


TouchEvent = TouchBegan | TouchHeld | TouchMoved | TouchEnded
