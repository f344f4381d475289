"""Late frames in a whole visit, on an eighth of a core as a stand-in for a Pi."""

from exhibit.core.events import Refresh
from exhibit.host.kiosk import FRAME
from exhibit.host.settings import Settings
from exhibit.lab.bench.figure import Figure, Findings
from exhibit.lab.bench.live import Timed, opened

SLOWNESS = 8


def measure(scale: float) -> Findings:
    """A frame is late by however much longer its turn of the loop takes than one refresh.

    The first visit after a start finds every cache empty, the relay circuit's among them.
    """
    found = Findings()
    with opened(Timed, Settings()) as kiosk:
        kiosk.slowness = SLOWNESS
        for which in ("first", "second"):
            kiosk.visit(scale)
            late, frames, (longest, where) = kiosk.late, kiosk.frames, kiosk.longest
            found += (
                Figure(
                    f"frames late in the {which} visit", 100 * late / frames, 1, "%", f"{late} of {frames}"
                ),
                Figure("the latest of them", 1000 * max(0, longest - FRAME), 50, "ms", f"in {where}"),
            )
            kiosk.app.tell(Refresh())
            kiosk.run_for(scale)
            kiosk.count_afresh()
    return found
