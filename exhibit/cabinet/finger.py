"""The cabinet's finger as a part of the loop: orders in, reports out, bounded retries, and giving up."""

import logging
import math
from collections.abc import Sequence
from typing import ClassVar

from msgspec.inspect import type_info
from msgspec.structs import asdict, astuple, fields, replace

from exhibit.cabinet.finger_errands import Errand, Errands
from exhibit.cabinet.finger_track import Track
from exhibit.core.commands import Command
from exhibit.core.events import Event, FaultBegan, FaultEnded
from exhibit.core.fault_changes import FaultChanges
from exhibit.core.faults import Fault
from exhibit.core.finger import (
    Bumped,
    Calibrate,
    ClearStop,
    Cross,
    Done,
    Expect,
    Feel,
    FingerOrder,
    FingerState,
    FingerSwitches,
    Hover,
    Interrupted,
    Jog,
    Moved,
    Place,
    Rest,
    RetryFinger,
    WatchSwitches,
)
from exhibit.core.part import Part
from exhibit.files.toml import wanted
from exhibit.maze.grid import EMPTY_BOARD
from hardware.causes import Cause
from hardware.finger import messages
from hardware.finger.host import MotionHost
from hardware.finger.plan import way_home
from hardware.finger.settings import FingerSettings

ATTEMPTS = 3  # failures after which the finger is given up
FORGIVEN_AFTER = 100  # orders done in a row; the end of a visit also wipes the slate
IDLE = 30.0  # seconds without an order, after which the motors rest

log = logging.getLogger(__name__)


def calibration_error(settings: FingerSettings, calibration: Calibrate) -> str | None:
    """Why the board cannot be where a calibration puts it, or None if it can."""
    try:
        settings.calibrated(calibration.origin, calibration.pitch)
    except ValueError as error:
        for field in fields(FingerSettings):
            if f"`$.{field.name}" in str(error):
                return f"its {field.name} is not {wanted(type_info(field.type))}"
        return str(error)
    return None


class CabinetFinger(Part):
    """It has no clock but the times that it is told."""

    obeys: ClassVar[tuple[type, ...]] = (
        *(Place, Cross, Feel, Rest, Jog, Hover),
        *(ClearStop, RetryFinger, WatchSwitches, Calibrate, Expect),
    )

    def __init__(self, settings: FingerSettings, host: MotionHost, stop_latched: bool) -> None:
        self._settings = settings  # as last calibrated, which holds from the next order on
        self._host = host
        self._errands = Errands(settings)
        self._state = FingerState(stop_latched=stop_latched)
        self._announced = self._watching = self._relay_welded = False
        self._noisy = FaultChanges()
        self._events: list[Event] = []
        self._waiting: FingerOrder | None = None  # for the next tick, or for the motors to come to rest
        self._order: FingerOrder | None = None
        self._errand: Errand | None = None
        self._epoch = 0
        self._failures: list[Cause] = []
        self._done_since_failure = 0
        self._last_cause = Cause.REFUSED
        self._idle_at = math.inf
        self._track = Track(settings.park)

    @property
    def metres(self) -> float:
        """How far the finger has travelled since the start."""
        return self._track.metres

    @property
    def stop_latched(self) -> bool:
        return self._state.stop_latched

    def seconds(self, order: Cross | Feel) -> float:
        """How long an order takes if all goes as planned. The scenes look ahead with it."""
        return self._errands.seconds(order)

    def check_invariants(self, now: float) -> list[str]:
        """The safety rules that it has ever broken. Only a virtual finger has a world that can tell."""
        return []

    def obey(self, command: Command, now: float) -> None:
        match command:
            case Feel() | Cross() | Place() | Rest() | Jog() | Hover():
                self._waiting = command
            case Calibrate(origin, pitch):
                try:
                    self._settings = self._settings.calibrated(origin, pitch)
                except ValueError as error:
                    log.warning("Calibration refused: %s", error)
            case ClearStop():
                self._host.ask(messages.Unlatch(), self._epoch, now)
            case RetryFinger():
                self._failures.clear()
                self._change(given_up=Cause.WELDED if self._relay_welded else None)
            case WatchSwitches(on):
                self._watching = on
                self._host.ask(messages.Watch(on), self._epoch, now)
                self._change(switches=None)
            case Expect():
                self._events += self._errands.read(replace(EMPTY_BOARD, walls=command.walls))

    @property
    def deadline(self) -> float:
        if self._events or (self._waiting and not self._errand):
            return -math.inf
        return min(self._host.deadline, self._idle_at)

    def tick(self, now: float) -> Sequence[Event]:
        while True:
            if now >= self._host.deadline and (news := self._host.tick(now)):
                for item in news:
                    self._hear(item, now)
            elif self._waiting and not self._errand:
                self._begin(self._waiting, now)
            elif now >= self._idle_at:
                self._errand = self._errands.let_go()
                self._advance(None, now)
            else:
                events, self._events = self._events, []
                return events

    def close(self) -> None:
        self._host.close()

    def _begin(self, order: FingerOrder, now: float) -> None:
        state, errands = self._state, self._errands
        self._waiting, errands.settings = None, self._settings
        if state.obstacle:
            errands.square = None
            self._events.append(Interrupted(state.obstacle))
        elif errands.square is None and isinstance(order, Cross | Feel):
            self._events.append(Interrupted(self._last_cause))
        elif state.parked and isinstance(order, Rest) and not order.home:
            self._events.append(Done())
        else:
            self._change(parked=False)
            self._order, self._errand = order, errands.carry_out(order)
            self._advance(None, now)

    def _advance(self, finished: messages.Finished | None, now: float) -> None:
        """Follow the errand as far as its next request."""
        errand = self._errand
        assert errand is not None
        self._idle_at = math.inf
        try:
            step = errand.send(finished) if finished else next(errand)
            while isinstance(step, (Bumped, Moved, FaultBegan, FaultEnded, Cause)):
                if not isinstance(step, Cause):
                    self._events.append(step)
                elif len(self._failures) + 1 < ATTEMPTS:
                    self._count(step, "homing cured it")
                    self._change(slips=self._state.slips + 1)
                else:
                    step = messages.Abort(step)
                    break
                step = next(errand)
        except StopIteration:
            self._finish(now)
            return
        if isinstance(step, messages.Lift):
            self._track.raised = not step.lower
            self._show()
        elif isinstance(step, messages.Home):
            self._track.raised = True
            self._track.follow(way_home(self._errands.settings, self._track.point(now), step.pace), now)
            self._show()
        self._host.ask(step, self._epoch, now)

    def _finish(self, now: float) -> None:
        order, self._order, self._errand = self._order, None, None
        if self._state.permit:
            self._idle_at = now + IDLE
        if order is None:
            return
        self._done_since_failure += 1
        if isinstance(order, Rest):
            self._change(parked=True)
        if self._done_since_failure == FORGIVEN_AFTER or (isinstance(order, Rest) and order.home):
            self._failures.clear()
        self._events.append(Done())

    def _hear(self, news: messages.News, now: float) -> None:
        match news:
            case messages.Started():
                self._track.follow(news.stroke, news.time)
                self._show()
            case messages.Finished():
                if news.position:
                    self._track.stop(news.position)
                self._advance(news, now)
            case messages.Passed():
                self._events.append(self._errands.passed())
            case messages.Touched():
                self._track.stop(news.point)
                self._show()
            case messages.Interlocks():
                interlocks = asdict(news)
                self._relay_welded = interlocks.pop("relay_welded")
                self._change(
                    **interlocks, given_up=Cause.WELDED if self._relay_welded else self._state.given_up
                )
            case messages.SwitchLevels(driver, tip_down, supply) if self._watching:
                west, south, touching = astuple(driver) if driver else (None, None, None)
                self._change(switches=FingerSwitches(west, south, touching, tip_down, supply))
            case messages.NoisyWires(wires):
                self._events += self._noisy.become(Fault(Cause.NOISE, wire) for wire in wires)
            case messages.Failed():
                self._fail(news, now)

    def _fail(self, failed: messages.Failed, now: float) -> None:
        self._epoch, self._last_cause = failed.epoch, failed.cause
        self._errands.lose_place()
        self._errand, self._idle_at, self._track.raised = None, math.inf, True
        self._track.stop(self._track.point(now))
        if failed.cause not in (Cause.LID, Cause.STOP):
            self._count(failed.cause, failed.detail)
        if self._order:
            self._show()
            self._order = self._errands.square = None
            self._events.append(Interrupted(self._last_cause))

    def _count(self, cause: Cause, detail: str) -> None:
        log.info("%s: %s", cause, detail)
        self._done_since_failure = 0
        if not self._state.given_up:
            self._failures.append(cause)
            if len(self._failures) >= ATTEMPTS:
                self._change(given_up=self._failures[0])

    def _change(self, **changes: int | Cause | FingerSwitches | None) -> None:
        before, after = self._state if self._announced else FingerState(), replace(self._state, **changes)
        if after != before or not self._announced:
            self._state, self._announced = after, True
            self._events.append(after)
            old, new = _faults(before), _faults(after)
            self._events += [FaultEnded(fault) for fault in old if fault not in new]
            self._events += [FaultBegan(fault) for fault in new if fault not in old]

    def _show(self) -> None:
        if self._order:
            self._events.append(self._track.gliding(self._errands.settings))


def _faults(state: FingerState) -> list[Fault]:
    return [Fault(cause) for cause in (state.stop_latched and Cause.STOP, state.given_up) if cause]
