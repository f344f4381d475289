"""A finger that exists only on screen. It takes the same orders as the cabinet's, and needs no permit."""

import math
from collections import deque

from exhibit.core.finger import Bumped, Cross, Done, Feel, FingerOrder, Gliding, Moved, Place, Pose, Report
from exhibit.maze.grid import Square
from exhibit.visit.clock import Clock
from exhibit.visit.finger import Finger

# Seconds at pace 1, close to a gantry's
FIRST_SQUARE, NEXT_SQUARE, BUMP, PLACE = 0.45, 0.3, 0.62, 1.5
REACH = 0.33  # of a square, from its middle to where the tip meets a wall


def ease(share: float) -> float:
    share = min(1.0, max(0.0, share))
    return share * share * (3 - 2 * share)


def unease(share: float) -> float:
    """The share of the time by which `ease` has gone this share of the way."""
    return 0.5 - math.sin(math.asin(1 - 2 * share) / 3)


class ScreenFinger(Finger):
    on_screen = True

    def __init__(self, clock: Clock, square: Square) -> None:
        super().__init__()
        self._clock, self._square = clock, square
        self._due: deque[tuple[float, Square, Report]] = deque()  # when, where and what it reports

    def _start(self, order: FingerOrder) -> None:
        start, began = self._square, self._clock.now
        reports: list[tuple[float, Square, Report]] = []
        match order:
            case Place(square, pace):
                self._square, far, seconds = square, Pose(*square), PLACE / pace
            case Cross(direction, squares, pace):
                square = start.step(direction, squares)
                far, seconds = Pose(*square), (FIRST_SQUARE + NEXT_SQUARE * (squares - 1)) / pace
                reports = [
                    (unease(n / squares), start.step(direction, n), Moved()) for n in range(1, squares + 1)
                ]
            case Feel(direction, pace):
                square, (east, north) = start, direction.delta
                far, seconds = Pose(start.column + east * REACH, start.row + north * REACH), BUMP / pace
                reports = [(0.5, start, Bumped())]
            case _:
                raise ValueError(f"the finger on screen has no use for {order}")
        returns, raised = isinstance(order, Feel), isinstance(order, Place)

        def pose(now: float) -> Pose:
            share = min(1.0, (now - began) / seconds)
            way = ease(1 - abs(1 - 2 * share) if returns else share)
            column = start.column + (far.column - start.column) * way
            return Pose(column, start.row + (far.row - start.row) * way, raised and share < 1)

        reports.append((1.0, square, Done()))
        self._due = deque((began + share * seconds, where, report) for share, where, report in reports)
        self.hear(Gliding(pose))

    def let_go(self) -> None:
        """It has no weight, so it stops at once."""
        super().let_go()
        self._due.clear()
        self.hear(Done())

    def tick(self) -> None:
        while self._clock.now >= self.deadline:
            _, self._square, report = self._due.popleft()
            self.hear(report)

    @property
    def deadline(self) -> float:
        return self._due[0][0] if self._due else math.inf
