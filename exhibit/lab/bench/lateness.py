"""Late frames in a whole visit, on an eighth of a core as a stand-in for a Pi."""

from exhibit.host.settings import Settings
from exhibit.lab.bench.figure import Figure, Findings
from exhibit.lab.bench.live import Timed, opened

SLOWNESS = 8


def measure(scale: float) -> Findings:
    with opened(Timed, Settings()) as kiosk:
        kiosk.slowness = SLOWNESS
        kiosk.visit(scale)
    frames, late, (latest, where) = kiosk.frames, kiosk.late, kiosk.latest
    return [
        Figure("frames late, on an eighth of a core", 100 * late / frames, 1, "%", f"{late} of {frames}"),
        Figure("the latest of them", 1000 * latest, 50, "ms", f"in {where}"),
    ]
