"""The memory of all the kiosk's processes, a real finger's among them, at the end of a whole visit."""

import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, cast

import psutil

from exhibit.lab.bench.cabinet import kiosk_with_finger
from exhibit.lab.bench.figure import Figure, Findings, LeftOut
from exhibit.lab.bench.frames import flip_milliseconds
from exhibit.lab.bench.live import family

NAME = "memory of all processes"


def megabytes(processes: Iterable[psutil.Process]) -> float:
    """Each one's own pages, and those of each file once: as many as the process that has most of it."""
    own, shared = 0, defaultdict[str, int](int)
    for process in processes:
        totals = Path(f"/proc/{process.pid}/smaps_rollup").read_text().split()
        own += 1024 * int(totals[totals.index("Pss_Anon:") + 1])  # a fork has a share of its parent's
        for part in cast(Any, process).memory_maps():  # psutil has these on Linux alone
            shared[part.path] = max(shared[part.path], part.rss - part.anonymous)
    return (own + sum(shared.values())) / 1e6


def measure(scale: float) -> Findings:
    if sys.platform != "linux":
        return [LeftOut(NAME, "only Linux tells which pages are shared")]
    with kiosk_with_finger() as kiosk:
        before = megabytes([psutil.Process()])
        kiosk.window.tick(0)
        assert kiosk.window.painter
        flip_milliseconds(kiosk.window)
        driver = (
            megabytes([psutil.Process()]) - before - kiosk.window.painter.surface.get_buffer().length / 1e6
        )
        kiosk.settle()
        kiosk.visit(scale)
        processes = family()
        detail = f"{len(processes)} of them; {driver:.0f} MB more are the display driver's"
        return [Figure(NAME, megabytes(processes) - driver, 100, "MB", detail)]
