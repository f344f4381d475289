"""What a frame costs during a run on each station's screen, by the virtual clock."""

import gc
from collections import deque
from contextlib import closing
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import process_time

from msgspec import Struct

from exhibit.host.picture import draw
from exhibit.host.settings import Settings
from exhibit.lab.bench.baseline import FullRedraw
from exhibit.lab.bench.figure import Figure, Findings, percentile, ratio
from exhibit.lab.rehearsal import Rehearsal
from exhibit.screen.layout import LONG, SHORT
from exhibit.screen.painter import Painter
from exhibit.screen.window import Window
from exhibit.stations.registry import stations

FRAMES = 1800
PAUSE = 45  # frames that the visitor lets pass, when it waits for them, before pressing Go


class Frame(Struct, frozen=True):
    milliseconds: float  # of CPU: the scene's own work, the painting and the upload
    uploaded: float  # per cent of the screen
    ordinary: bool  # it neither answers a press nor celebrates an arrival


def open_window() -> Window:
    window = Window((LONG, SHORT), fullscreen=False)
    window.tick(0)
    return window


def play(station: str, window: Window, kind: type[Painter], count: int) -> list[Frame]:
    """Sixty frames to the second, for a visitor who presses Go whenever the station waits."""
    assert window.painter
    painter, frames = kind(window.painter.surface), list[Frame]()
    with TemporaryDirectory() as data, closing(Rehearsal(Settings(), Path(data))) as on:
        if homework := stations()[station].homework:  # the kiosk does this and the freezing once a boot
            deque(homework(on.visit), maxlen=0)
        gc.freeze()
        on.press("listen", "listen")
        on.open(station)
        draw(on.exhibit, painter, on.now)
        waited = PAUSE
        while len(frames) < count:
            waited = 0 if on.scene.busy else waited + 1
            if pressed := waited > PAUSE:
                on.press("go")
                waited = 0
            began = process_time()
            on.wait(1 / 60)
            pixels = window.upload(draw(on.exhibit, painter, on.now))
            took = process_time() - began
            frames.append(
                Frame(1000 * took, 100 * pixels / (LONG * SHORT), not (pressed or on.scene.arrived))
            )
    return frames


def uploads(frames: list[Frame]) -> list[float]:
    """Of the ordinary frames in which anything changed."""
    return [frame.uploaded for frame in frames if frame.uploaded and frame.ordinary]


def flip_milliseconds(window: Window) -> float:
    """Reading one pixel back makes the driver finish."""
    began = process_time()
    window.flip()
    window.renderer.to_surface(area=(0, 0, 1, 1))
    return 1000 * (process_time() - began)


def measure(scale: float) -> Findings:
    found = Findings()
    with closing(open_window()) as window:
        for station in stations():
            # The first playing only fills the views' caches, so that both painters find them alike.
            _, ours, usual = (
                play(station, window, kind, round(FRAMES * scale)) for kind in (Painter, Painter, FullRedraw)
            )
            times = (mean(frame.milliseconds for frame in frames) for frames in (ours, usual))
            uploaded = uploads(ours)
            found += (
                ratio(f"{station}: CPU a frame", next(times), next(times), 0.1, "ms"),
                Figure(f"{station}: pixels uploaded a frame", mean(uploaded), 3, "%"),
                Figure(f"{station}: the same, 95th percentile", percentile(uploaded, 95), 10, "%"),
            )
        flip = median(flip_milliseconds(window) for _ in range(15))
    return [
        *found,
        Figure("CPU to draw and flip the texture", flip, None, "ms", "left out of every other figure"),
    ]
