"""The CPU that all the processes take with no visitor, on a touch screen."""

import sys
import time
from collections.abc import Sequence

import psutil

from exhibit.core.events import Opening
from exhibit.host.settings import ScreenSettings, Settings
from exhibit.lab.bench.baseline import FullRedraw
from exhibit.lab.bench.figure import Figure, Findings, ratio
from exhibit.lab.bench.live import Timed, family, opened
from exhibit.screen.painter import Painter

SECONDS = 40


def measure(scale: float) -> Findings:
    def attracting_and_asleep(kind: type[Painter]) -> tuple[float, float]:
        with opened(Timed, Settings(screen=ScreenSettings(touch=True))) as kiosk:
            assert kiosk.window.painter
            kiosk.window.painter = kind(kiosk.window.painter.surface)
            attracting = _load(kiosk, SECONDS * scale)
            kiosk.app.tell(Opening(False))
            kiosk.run_for(scale)
            return attracting, _load(kiosk, 4 * scale)

    (ours, asleep), (usual, _) = map(attracting_and_asleep, (Painter, FullRedraw))
    return [
        ratio("CPU while attracting", ours, usual, 0.2, "% of a core"),
        Figure("CPU while asleep", asleep, 1, "%", "of a core"),
    ]


def _load(kiosk: Timed, seconds: float) -> float:
    """Per cent of one core."""
    processes, began = family(), time.monotonic()
    before = _cpu_seconds(processes)
    kiosk.run_for(seconds)
    return 100 * (_cpu_seconds(processes) - before) / (time.monotonic() - began)


def _cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    """The kernel's other account is kept in hundredths of a second, too coarse for a sleeping exhibit."""
    if sys.platform != "linux":
        return sum(sum(process.cpu_times()[:2]) for process in processes)
    return sum(time.clock_gettime((~process.pid << 3) | 2) for process in processes)  # as clock_getcpuclockid
