"""Late frames in a whole visit, on an eighth of a core as a stand-in for a Pi."""

from exhibit.host.kiosk import FRAME
from exhibit.host.settings import Settings
from exhibit.lab.bench.figure import Figure, Findings
from exhibit.lab.bench.live import Timed, opened

SLOWNESS = 8


def measure(scale: float) -> Findings:
    """A frame is late by however much longer its turn of the loop takes than one refresh."""
    with opened(Timed, Settings()) as kiosk:
        kiosk.slowness = SLOWNESS
        kiosk.visit(scale)
    late, (longest, where) = kiosk.late, kiosk.longest
    return [
        Figure(
            "frames late, on an eighth of a core",
            100 * late / kiosk.frames,
            1,
            "%",
            f"{late} of {kiosk.frames}",
        ),
        Figure("the latest of them", 1000 * max(0, longest - FRAME), 50, "ms", f"in {where}"),
    ]
