"""The finger's gantry, modelled at its pins. It shares no logic with the drivers that it judges."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Protocol

from gpiozero.pins.mock import MockFactory, MockPin

from hardware.finger.settings import FingerSettings, Position

LIFT_TIME = 0.08
END_STOP = 2.5  # mm beyond a home switch's trip point, and beyond the far end of the travel

Wall = tuple[tuple[int, int], int]  # a square, and 0 for its east side or 1 for its north


class Interference(Protocol):
    def on(self, time: float) -> bool: ...


class WiredPin(MockPin):  # type: ignore[misc]
    """An input that reads the model, or an output that the model hears. It keeps no history."""

    read: Callable[[], bool] | None = None
    heard: Callable[[bool], None] | None = None
    _state: bool

    def _get_state(self) -> bool:
        return self.read() if self.read else self._state

    def _change_state(self, value: bool) -> bool:
        changed, self._state = value != self._state, value
        if changed and self.heard:
            self.heard(value)
        return False

    def close(self) -> None:
        self._change_state(False)  # the pull-down
        super().close()


class Gantry:
    """A carriage that moves only when stepped with power on, a lift, switches, and a tip that can break.

    `clock` gives the time. `walls` takes slots, and `toys` boxes in millimetres. `faults` may hold "jam",
    "limit" (a home switch stuck on), "switch" (dead), "contact" (stuck on), "numb" (dead), "lift" (its switch
    reads the wrong way), "liar" (it always reads up), "spring" (the tip stays down), "supply" (dead) and
    "weld" (the permit's relay). `spikes` gives, for a wire, the interference that makes it read the other way.
    `breaches` lists the safety rules ever broken.
    """

    def __init__(
        self,
        factory: MockFactory,
        settings: FingerSettings,
        clock: Callable[[], float],
        at: Position = (25.0, 20.0),
    ) -> None:
        self.settings, self.clock = settings, clock
        self.x, self.y = at
        self.faults: set[str] = set()
        self.toys: list[tuple[float, float, float, float]] = []
        self.spikes: dict[str, Interference] = {}
        self.permit, self.permits = False, 0
        self.pulses: dict[str, list[float]] = {"a": [], "b": []}  # times, kept while `recording`
        self.recording = False
        self.deepest = 0.0
        self._breaches: set[str] = set()
        self._open_since: dict[str, float] = {}
        self._lower, self._lift_moved = False, -math.inf
        self._caught: tuple[int, int, Position] | None = None
        self._reversed = {"a": settings.reverse_a, "b": settings.reverse_b}
        self._direction = {"a": False, "b": False}
        self.walls = frozenset()
        readers: dict[str, Callable[[], bool]] = {
            "lid": lambda: self._read("lid", "lid" in self._open_since),
            "stop": lambda: self._read("stop", "stop" in self._open_since),
            "lift_up": self.lift_switch,
            "supply": lambda: not self.powered,
            "contact": self.contact,
            "home_x": lambda: self.home_switch(0),
            "home_y": lambda: self.home_switch(1),
        }
        hearers: dict[str, Callable[[bool], None]] = {"permit": self._hear_permit, "lift": self._hear_lift}
        for motor in "ab":
            hearers[f"dir_{motor}"] = partial(self._hear_direction, motor)
            hearers[f"step_{motor}"] = partial(self._hear_step, motor)
        for name, number in settings.claimed_pins().items():
            pin = factory.pin(number, pin_class=WiredPin)
            pin.read, pin.heard = readers.get(name), hearers.get(name)

    @property
    def walls(self) -> frozenset[Wall]:
        return self._walls

    @walls.setter
    def walls(self, slots: Iterable[Wall]) -> None:
        """Each partition, and the rim, becomes the box that the middle of the tip cannot enter."""
        self._walls: frozenset[Wall] = frozenset(slots)
        pitch, grow = self.settings.pitch, self.settings.standoff
        west, south = (middle - pitch / 2 for middle in self.settings.origin)
        lines = [(0, 0, 0, 5), (5, 0, 5, 5), (0, 0, 5, 0), (0, 5, 5, 5)]
        lines += [(c + (side == 0), r + (side == 1), c + 1, r + 1) for (c, r), side in self._walls]
        self._boxes = [
            (
                west + a * pitch - grow,
                south + b * pitch - grow,
                west + c * pitch + grow,
                south + d * pitch + grow,
            )
            for a, b, c, d in lines
            if self.settings.layout == "board"
        ]

    @property
    def square(self) -> Position:
        """Where the carriage is, in squares from the middle of A1."""
        (east, north), pitch = self.settings.origin, self.settings.pitch
        return (self.x - east) / pitch, (self.y - north) / pitch

    @property
    def tip_down(self) -> bool:
        """Anything short of fully up can meet a partition."""
        return self._lower or self.clock() < self._lift_moved + LIFT_TIME

    @property
    def powered(self) -> bool:
        """Lid and stop cut the motors' power in hardware."""
        return (self.permit or "weld" in self.faults) and not self._open_since and "supply" not in self.faults

    @property
    def breaches(self) -> list[str]:
        self._judge_permit()
        return sorted(self._breaches)

    def breach(self, rule: str) -> None:
        self._breaches.add(rule)

    def set_switch(self, name: str, on: bool) -> None:
        """Open or shut the "lid"; press or release the "stop"."""
        self._judge_permit()
        if on:
            self._open_since.setdefault(name, self.clock())
        else:
            self._open_since.pop(name, None)

    def set_fault(self, name: str, on: bool) -> None:
        (self.faults.add if on else self.faults.discard)(name)
        if name == "spring" and not on and not self.permit:
            self._lower = False

    def home_switch(self, axis: int) -> bool:
        if axis == 0 and self.faults & {"limit", "switch"}:
            return "limit" in self.faults
        return self._read(("home_x", "home_y")[axis], (self.x, self.y)[axis] <= -self.settings.pull_off)

    def lift_switch(self) -> bool:
        misread = "lift" in self.faults and "spring" not in self.faults
        return "liar" not in self.faults and self.tip_down != misread

    def contact(self) -> bool:
        if self.faults & {"contact", "numb"}:
            return "contact" in self.faults
        self._feel()
        return self._read("contact", self._caught is not None)

    def _read(self, wire: str, level: bool) -> bool:
        return level != (wire in self.spikes and self.spikes[wire].on(self.clock()))

    def shift(self, east: float, north: float) -> None:
        """The motors try to move the carriage."""
        if not self.powered or "jam" in self.faults:
            return
        low, (width, depth) = -self.settings.pull_off - END_STOP, self.settings.travel
        self.x = min(max(self.x + east, low), width + END_STOP)
        self.y = min(max(self.y + north, low), depth + END_STOP)
        self._feel()

    def _feel(self) -> None:
        """A tip that meets something stays there on its spring, until the carriage comes back or it rises."""
        if not self.tip_down:
            self._caught = None
            return
        here = x, y = self.x, self.y
        if self._caught:
            axis, sign, where = self._caught
            if (here[axis] - where[axis]) * sign >= 0:
                self.deepest = max(self.deepest, math.dist(here, where))
                if self.deepest > self.settings.tip_travel:
                    self.breach("the tip broke")
                return
            self._caught = None
        for west, south, east, north in self._boxes + self.toys:
            if west <= x <= east and south <= y <= north:
                faces = [(x - west, 0, 1), (east - x, 0, -1), (y - south, 1, 1), (north - y, 1, -1)]
                depth, axis, sign = min(faces)
                self._caught = axis, sign, (x - depth * sign, y) if axis == 0 else (x, y - depth * sign)
                return

    def _hear_step(self, motor: str, high: bool) -> None:
        if not high:
            return
        if not self.permit:
            self.breach("a step was sent without the permit")
        if self.recording:
            self.pulses[motor].append(self.clock())
        stride = (1 if self._direction[motor] != self._reversed[motor] else -1) / self.settings.steps_per_mm
        if self.settings.kinematics == "corexy":
            self.shift(stride / 2, stride / 2 if motor == "a" else -stride / 2)
        else:
            self.shift(*((stride, 0) if motor == "a" else (0, stride)))

    def _hear_direction(self, motor: str, high: bool) -> None:
        self._direction[motor] = high

    def _hear_permit(self, high: bool) -> None:
        self._judge_permit()
        self.permit, self.permits = high, self.permits + high

    def _hear_lift(self, high: bool) -> None:
        if high and not self.permit:
            self.breach("the lift was driven without the permit")
        if high or "spring" not in self.faults:
            self._lower, self._lift_moved = high, self.clock()

    def _judge_permit(self) -> None:
        if self.permit and self._open_since and self.clock() - min(self._open_since.values()) > 0.02:
            self.breach("the permit outlasted the lid or the stop")
