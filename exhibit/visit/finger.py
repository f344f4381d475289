"""What a run needs of a finger, and the cabinet's finger as scenes share it."""

import math
from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import ClassVar

from msgspec.structs import replace

from exhibit.core.cabinet import Cabinet, PartName
from exhibit.core.commands import Command
from exhibit.core.finger import (
    Calibrate,
    Cross,
    Done,
    Feel,
    FingerOrder,
    FingerState,
    Interrupted,
    Place,
    Report,
    Rest,
)
from exhibit.core.texts import Caption, body, headline
from exhibit.visit.choices import StaffChoices
from exhibit.visit.mazes import Mazes

Listener = Callable[[FingerOrder, Report], None]

GANTRY_SPEED = 3.0  # the speed on screen that a real finger's top speed stands for
PARKING = Caption(headline("One moment, please."), body("The finger is moving out of your way."))


def nobody(order: FingerOrder, report: Report) -> None:
    pass


class Finger:
    """On screen or in the cabinet. This is the one place that sees to it that it gets one order at a time."""

    on_screen: ClassVar[bool]
    real = False

    def __init__(self) -> None:
        self._out: tuple[FingerOrder, Listener] | None = None
        self._next: tuple[FingerOrder, Listener] | None = None

    @property
    def ready(self) -> bool:
        return True

    @property
    def busy(self) -> bool:
        return self._out is not None

    def order_of(self, listener: Listener) -> FingerOrder | None:
        """The order whose end this listener is waiting for."""
        latest = self._next or self._out
        return latest[0] if latest and latest[1] == listener else None

    def send(self, order: FingerOrder, listener: Listener) -> None:
        """An order that is still out runs to its end unheard, and this one follows it."""
        if self._out:
            self._out, self._next = (self._out[0], nobody), (order, listener)
        else:
            self._out = order, listener
            self._start(order)

    def let_go(self) -> None:
        """Nobody hears more of the order that is out, and none follows it."""
        self._out, self._next = self._out and (self._out[0], nobody), None

    def hear(self, report: Report) -> None:
        if out := self._out:
            if isinstance(report, Done | Interrupted):
                self._out, following, self._next = None, self._next, None
                if following:
                    self.send(*following)
            out[1](out[0], report)

    def tick(self) -> None:
        """For a finger that has no part in the loop to report for it."""

    @property
    def deadline(self) -> float:
        return math.inf

    def within_limits(self, order: Place | Cross | Feel) -> Place | Cross | Feel:
        """The order, at the nearest pace that this finger can keep."""
        pace = 1.0 if isinstance(order, Place) else min(1.0, max(0.3, order.pace / GANTRY_SPEED))
        return replace(order, pace=pace) if self.real else order

    def slowed(self, speed: float, share: float) -> float:
        """A share of the speed, so that the eye can follow; or all of it, for a real finger, which is slow anyway."""
        return speed if self.real else speed * share

    def _start(self, order: FingerOrder) -> None:
        raise NotImplementedError


class SharedFinger(Finger):
    """The cabinet's, real or virtual. A real one is slower than the screen's, and can get in a hand's way."""

    on_screen = False

    def __init__(
        self, cabinet: Cabinet, choices: StaffChoices, mazes: Mazes, do: Callable[[Command], None]
    ) -> None:
        super().__init__()
        self._cabinet, self._choices, self._mazes, self._do = cabinet, choices, mazes, do
        self.real = PartName.FINGER in cabinet.real
        self.fitted = cabinet.has(PartName.FINGER)  # or else every run is on screen, as a matter of course
        self.state = FingerState(stop_latched=self.fitted and choices.chosen.stop_latched)
        self._out_of_bay = False
        self._unhomed = False  # it has been used since it last homed at rest

    def become(self, state: FingerState) -> None:
        self.state = state

    @property
    def ready(self) -> bool:
        return self.state.ready

    @property
    def in_use(self) -> bool:
        return self.fitted and self.ready and not self._choices.chosen.without_finger

    @property
    def can_run(self) -> bool:
        """In the maze that is on screen."""
        return self.in_use and self._mazes.board_in_use and self._mazes.on_board

    @property
    def in_the_way(self) -> bool:
        """Of a hand that reaches in."""
        return self.real and self.busy

    @property
    def calibration(self) -> Calibrate:
        """The staff's, unless the settings no longer leave room for it."""
        usual, chosen = self._cabinet.calibration, self._choices.chosen
        theirs = Calibrate(chosen.origin or usual.origin, chosen.pitch or usual.pitch)
        return theirs if theirs != usual and self._cabinet.allows(theirs) else usual

    def send(self, order: FingerOrder, listener: Listener) -> None:
        self._out_of_bay = not isinstance(order, Rest)
        self._unhomed = order != Rest(home=True)
        super().send(order, listener)

    def let_go(self) -> None:
        """It is never stopped from parking."""
        if self._out_of_bay:
            super().let_go()

    def park(self, home: bool = False) -> None:
        if self.in_use and (self._out_of_bay or (home and self._unhomed)):
            self.send(Rest(home), self._parking)

    def patience(self, seconds: float) -> float:
        """How long to let it work before the screen takes over: for ever, if it keeps up with the screen."""
        return seconds if self.real else math.inf

    def outlasts(self, orders: Iterable[Cross | Feel], seconds: float) -> bool:
        """Whether these orders, of which there may be no end, would outlast that patience."""
        return self.real and any(total > seconds for total in accumulate(map(self._cabinet.seconds, orders)))

    def _start(self, order: FingerOrder) -> None:
        self._do(order)

    def _parking(self, order: FingerOrder, report: Report) -> None:
        if isinstance(report, Interrupted):
            self._out_of_bay = self._unhomed = True
            self.park(order == Rest(home=True))  # the finger bounds its retries by giving up
