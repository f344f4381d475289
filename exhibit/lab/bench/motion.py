"""How quick and how even the step/dir finger is, measured at mock pins. No real pin is touched."""

import statistics
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from gpiozero.pins.mock import MockFactory, MockPin
from msgspec import Struct

from exhibit.cabinet.finger import CabinetFinger
from exhibit.core.finger import Cross, Done, FingerOrder, Interrupted, Place
from exhibit.host.picture import draw
from exhibit.host.settings import Settings
from exhibit.lab.bench.figure import Figure, Findings, LeftOut, percentile
from exhibit.lab.bench.frames import open_window
from exhibit.lab.rehearsal import Rehearsal
from exhibit.maze.grid import EAST, NORTH, SOUTH, WEST, Square
from hardware.finger.settings import FingerSettings
from hardware.settings import Gpio

SETTINGS = FingerSettings(driver="stepdir")  # 60 mm squares, 200 mm/s, 1500 mm/s², 10 steps a millimetre
START = Square.named("A5")
# The slowest kind of ten-move route: it turns on every square.
ROUTE = tuple(Cross(way, 1) for way in (SOUTH, EAST, NORTH, EAST, SOUTH, EAST, SOUTH, EAST, SOUTH, WEST))
SWEEPS = (Cross(EAST, 4), Cross(WEST, 4)) * 2
FRAME = 1 / 60


class Unmeasured(Exception):
    """The finger was interrupted, as it is on a machine too busy to renew its lease."""


class RouteTime(Struct, frozen=True):
    """From the first order to the last pulse, beside the least that any path which stops at corners needs."""

    seconds: float
    limit: float

    @property
    def ratio(self) -> float:
        return self.seconds / self.limit


class Jitter(Struct, frozen=True):
    """Seconds between step pulses at full speed."""

    nominal: float
    shortest: float
    median: float
    percentile_99: float
    longest: float
    pulses: int


def kinematic_limit(runs: Iterable[Cross], settings: FingerSettings = SETTINGS) -> float:
    """From the textbook, and not from the planner that it judges."""
    speed, acceleration = settings.speed, settings.acceleration
    lengths = (run.squares * settings.pitch for run in runs)
    return sum(
        length / speed + speed / acceleration
        if length >= speed**2 / acceleration
        else 2 * (length / acceleration) ** 0.5
        for length in lengths
    )


def in_real_time(draw: Callable[[], object] = lambda: None) -> tuple[RouteTime, Jitter]:
    """Run the motion process for about 15 s, while this one calls `draw` at 60 Hz as the loop does."""
    with TemporaryDirectory() as folder:
        record, news = Path(folder) / "pulses", threading.Event()
        finger = CabinetFinger(SETTINGS, Gpio(), wake=news.set, open_pins=partial(Gantry, record))
        spans, frame_due = [], time.monotonic()
        orders: list[FingerOrder] = [Place(START), *SWEEPS, *ROUTE]
        try:
            for order in orders:
                began = time.monotonic()
                finger.obey(order, began)
                while not _ended(finger, time.monotonic()):
                    news.wait(max(0.0, min(finger.deadline, frame_due) - time.monotonic()))
                    news.clear()
                    if time.monotonic() >= frame_due:
                        frame_due = time.monotonic() + FRAME
                        draw()
                spans.append((began, time.monotonic()))
        finally:
            finger.close()
        pulses = msgspec.json.decode(record.read_bytes(), type=list[float])
    by_order = [[pulse for pulse in pulses if began <= pulse <= ended] for began, ended in spans]
    ramp = round(SETTINGS.speed**2 / (2 * SETTINGS.acceleration) * SETTINGS.steps_per_mm) + 1
    gaps = sorted(b - a for sweep in by_order[1 : 1 + len(SWEEPS)] for a, b in pairwise(sweep[ramp:-ramp]))
    nominal = 1 / (SETTINGS.speed * SETTINGS.steps_per_mm)
    return (
        RouteTime(by_order[-1][-1] - spans[-len(ROUTE)][0], kinematic_limit(ROUTE)),
        Jitter(nominal, gaps[0], statistics.median(gaps), percentile(gaps, 99), gaps[-1], len(gaps)),
    )


def _ended(finger: CabinetFinger, now: float) -> bool:
    events = finger.tick(now)
    for event in events:
        if isinstance(event, Interrupted):
            raise Unmeasured(f"the finger was interrupted: {event.cause}")
    return Done() in events


class Wire(MockPin):  # type: ignore[misc]
    """A mock pin that keeps no history, since that would cost more than the pulse."""

    def _get_state(self) -> bool:
        return bool(self.factory.reads(self))

    def _change_state(self, value: bool) -> bool:
        self._state = value
        if value:
            self.factory.rose(self)
        return False


class Gantry(MockFactory):  # type: ignore[misc]
    """Just enough of one to be homed, in the motion process. It leaves the time of each step in `record`."""

    def __init__(self, record: Path, gpio: Gpio) -> None:
        super().__init__(pin_class=Wire)
        self._pulses: list[float] = []
        self._record = record
        pins = {name: self.pin(number) for name, number in SETTINGS.claimed_pins().items()}
        self._lift = pins["lift_up"], pins["lift"]
        self._steps = {pins["home_x"]: 100, pins["home_y"]: 100}
        self._motors = {
            pins["step_a"]: (pins["dir_a"], pins["home_x"]),
            pins["step_b"]: (pins["dir_b"], pins["home_y"]),
        }

    def reads(self, pin: Any) -> bool:
        return bool(self._lift[1]._state) if pin is self._lift[0] else self._steps.get(pin, 1) <= 0

    def rose(self, pin: Any) -> None:
        if motor := self._motors.get(pin):
            self._pulses.append(time.monotonic())
            self._steps[motor[1]] += 1 if motor[0]._state else -1

    def close(self) -> None:
        self._record.write_bytes(msgspec.json.encode(self._pulses))
        super().close()


def measure(scale: float) -> Findings:
    name = "learned route against the kinematic limit"
    window = open_window()
    painter = window.painter
    assert painter
    with closing(window), TemporaryDirectory() as data, closing(Rehearsal(Settings(), Path(data))) as on:

        def frame() -> None:
            on.wait(1 / 60)
            window.upload(draw(on.exhibit, painter, on.now))

        try:
            took, jitter = in_real_time(frame)
        except Unmeasured as error:
            return [LeftOut(name, str(error))]
    gaps = (
        f"{gap * 1e6:.0f}" for gap in (jitter.nominal, jitter.shortest, jitter.percentile_99, jitter.longest)
    )
    pulses = "pulses of {} µs: shortest {}, 99th percentile {}, longest {}".format(*gaps)
    return [Figure(name, took.ratio, 1.15, detail=f"{took.seconds:.2f} against {took.limit:.2f} s; {pulses}")]
