"""The burn-in: the finger wanders the board for a set time, and every surprise is counted."""

import math
from collections.abc import Sequence
from functools import partial

from exhibit.core.finger import Cross, Feel, FingerOrder, Interrupted, Moved, Place, Report, Rest
from exhibit.core.texts import Caption, Phrase, action, body, headline, label, stands_for
from exhibit.maze.grid import BOARD_SIZE, DIRECTIONS, EMPTY_BOARD, Slot, Square
from exhibit.pages.staff import fitting
from exhibit.pages.staff.driving import Driving
from exhibit.pages.staff.pages import onward
from exhibit.pages.staff.tools import BurnInTally
from exhibit.visit.scene import Control
from hardware.causes import Cause

MINUTES = (5, 20, 60, 240, 480)
ORDERS_IN_ROUND = 50  # after which it homes and rests, so that the lift and the relay are worked too


stands_for("time", "20 min")
stands_for("hours", 8)
stands_for("minutes", 48)


def duration(seconds: float) -> Phrase:
    hours, minutes = divmod(math.ceil(seconds / 60), 60)
    if hours and minutes:
        return label("{hours} h {minutes} min", hours=hours, minutes=minutes)
    return label("{hours} h", hours=hours) if hours else label("{minutes} min", minutes=minutes)


class BurnIn(Driving):
    """Its clock runs only while the finger moves. After a pause or an interruption, a press goes on with it."""

    INTRODUCTION = body(
        "Fit some partitions and shut the lid. The finger runs and feels its way about for the time set."
    )
    needs_board = True
    under_way = False  # it has been started on this screen, and has not finished
    _minutes = MINUTES[0]
    _pausing = False
    _square = Square(0, 0)
    _orders_left = 0

    @property
    def tally(self) -> BurnInTally:
        """Of this burn-in, or else of the last."""
        return self.tools.burn_in

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._minutes * 60 - self.tally.seconds * self.under_way)

    @property
    def runs_unattended(self) -> bool:
        return self.busy

    def start(self) -> None:
        if not self.under_way:
            self.tally.clear()
        self.under_way, self._pausing = True, False
        self._begin_round()

    def progress(self) -> Caption | None:
        tally = self.tally
        if self.under_way or not tally.seconds:
            return None
        time = duration(tally.seconds // 60 * 60)
        if tally.failures:
            return Caption(
                headline("{n} failure in {time}", "{n} failures in {time}", n=tally.failures, time=time),
                body("Look for a slack belt, a loose wire or something that rubs. Then run it again."),
            )
        return Caption(
            headline("No failure in {time}", time=time), body("That is how the latest burn-in went.")
        )

    def offers(self) -> Sequence[Control]:
        if self.busy:
            return onward(action("Pause"), self.pause), self.way_back
        if self.under_way:
            return super().offers()
        set_time = Control(action("Set the time"), up=partial(self._set, 1), down=partial(self._set, -1))
        return onward(action("Start"), self.start), set_time, self.way_back

    def report(self, order: FingerOrder, report: Report) -> None:
        match report:
            case Moved() if isinstance(order, Cross | Feel):
                self._square = self._square.step(order.direction)
                self.tally.moves += 1
            case Interrupted(cause):
                self.tally.failures += cause not in (Cause.LID, Cause.STOP)
        super().report(order, report)

    def _set(self, by: int) -> None:
        self._minutes = MINUTES[(MINUTES.index(self._minutes) + by) % len(MINUTES)]

    def pause(self) -> None:
        """The finger is parked first."""
        self._pausing = True

    def _begin_round(self) -> None:
        self._orders_left = ORDERS_IN_ROUND
        self._square = self.tools.visit.random.choice(EMPTY_BOARD.squares)
        self._order(Place(self._square))

    def _order(self, order: FingerOrder) -> None:
        visit = self.tools.visit
        self.send(order, partial(self._judge, order, visit.clock.now, visit.finger.state.slips))

    def _judge(self, order: FingerOrder, sent_at: float, slips_before: int) -> None:
        """Only a `Feel` should bump, and none should need homing to find its wall."""
        visit, tally = self.tools.visit, self.tally
        tally.seconds += visit.clock.now - sent_at
        tally.failures += self.bumped != isinstance(order, Feel) or visit.finger.state.slips > slips_before
        self._orders_left -= 1
        stopping = self._pausing or not self.seconds_left or self.obstacle
        if not isinstance(order, Rest):
            self._order(Rest(home=True) if stopping or not self._orders_left else self._wander())
        elif stopping:
            self.under_way = bool(self.seconds_left)
        else:
            self._begin_round()

    def _wander(self) -> Cross | Feel:
        """Go any way: as far as chance says if it is open, or else to touch the wall."""
        random, board = self.tools.visit.random, fitting.reading(self.tools)
        assert board
        way, squares = random.choice(DIRECTIONS), 0
        for _ in range(random.randrange(1, BOARD_SIZE)):
            square = self._square.step(way, squares)
            if square.step(way) not in EMPTY_BOARD or Slot.beside(square, way) in board.walls:
                break
            squares += 1
        return Cross(way, squares) if squares else Feel(way)
