"""How even the step/dir finger's pulses are, measured at mock pins. No real pin is touched."""

import threading
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from gpiozero.pins.mock import MockFactory

from exhibit.cabinet.finger import CabinetFinger
from exhibit.core.finger import Cross, Done, Interrupted, Place
from exhibit.host.picture import draw
from exhibit.host.settings import Settings
from exhibit.lab.bench.figure import Figure, Findings, LeftOut, percentile
from exhibit.lab.bench.frames import open_window
from exhibit.lab.models.carriage import Gantry
from exhibit.lab.rehearsal import Rehearsal
from exhibit.maze.grid import EAST, WEST, Square
from hardware.finger.host import ProcessHost
from hardware.finger.settings import FingerSettings
from hardware.finger.stepdir import LEEWAY
from hardware.settings import Gpio

SETTINGS = FingerSettings(driver="stepdir", layout="plate")  # 200 mm/s, 1500 mm/s², 10 steps a millimetre
SWEEPS = (Cross(EAST, 4), Cross(WEST, 4)) * 2
NAME = "step pulses' gaps, 99th percentile"
FRAME = 1 / 60


class Unmeasured(Exception):
    """The finger was interrupted, as it is on a machine too busy to renew its lease."""


def pulse_gaps(draw: Callable[[], object]) -> list[float]:
    """Seconds, at full speed. The motion process makes them while this one calls `draw` as the loop does."""
    with TemporaryDirectory() as folder:
        record, news = Path(folder) / "pulses", threading.Event()
        host = ProcessHost(SETTINGS, Gpio(), partial(PulseRecorder, record), False, news.set)
        finger = CabinetFinger(SETTINGS, host, False)
        times, frame_due = [], time.monotonic()
        with closing(finger):
            for order in (Place(Square(0, 0)), *SWEEPS):
                finger.obey(order, time.monotonic())
                while not _ended(finger, time.monotonic()):
                    news.wait(max(0.0, min(finger.deadline, frame_due) - time.monotonic()))
                    news.clear()
                    if time.monotonic() >= frame_due:
                        frame_due = time.monotonic() + FRAME
                        draw()
                times.append(time.monotonic())
        pulses = msgspec.json.decode(record.read_bytes(), type=list[float])
    sweeps = ([pulse for pulse in pulses if began <= pulse <= ended] for began, ended in pairwise(times))
    ramp = round(SETTINGS.speed**2 / (2 * SETTINGS.acceleration) * SETTINGS.steps_per_mm) + 1
    return [(b - a) for sweep in sweeps for a, b in pairwise(sweep[ramp:-ramp])]


def _ended(finger: CabinetFinger, now: float) -> bool:
    events = finger.tick(now)
    for event in events:
        if isinstance(event, Interrupted):
            raise Unmeasured(f"the finger was interrupted: {event.cause}")
    return Done() in events


class PulseRecorder(MockFactory):  # type: ignore[misc]
    """A gantry in the motion process, which leaves the time of each step east or west in `record`."""

    def __init__(self, record: Path, gpio: Gpio) -> None:
        super().__init__()
        self._record, self._gantry = record, Gantry(self, SETTINGS, time.monotonic)
        self._gantry.recording = True

    def close(self) -> None:
        self._record.write_bytes(msgspec.json.encode(self._gantry.pulses["a"]))
        super().close()


def measure(scale: float) -> Findings:
    window = open_window()
    painter = window.painter
    assert painter
    with closing(window), TemporaryDirectory() as data, closing(Rehearsal(Settings(), Path(data))) as on:

        def frame() -> None:
            on.wait(1 / 60)
            window.upload(draw(on.exhibit, painter, on.now))

        try:
            gaps = [gap * 1e6 for gap in pulse_gaps(frame)]
        except Unmeasured as error:
            return [LeftOut(NAME, str(error))]
    nominal = 1e6 / (SETTINGS.speed * SETTINGS.steps_per_mm)
    detail = f"{len(gaps)} that should be {nominal:.0f} µs: from {min(gaps):.0f} to {max(gaps):.0f}"
    return [Figure(NAME, percentile(gaps, 99), nominal + LEEWAY * 1e6, "µs", detail)]
