"""The kiosk by the real clock, with all its threads and processes, and a visitor to work it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, process_time, sleep
from typing import TYPE_CHECKING, TypeVar

import psutil
from pygame import Rect

from exhibit.core.commands import SetSwitch
from exhibit.core.events import Button
from exhibit.host.kiosk import FRAME, Kiosk
from exhibit.host.settings import Settings
from exhibit.stations.registry import stations

if TYPE_CHECKING:
    from gpiozero import Factory


class Timed(Kiosk):
    """It stops short of the final draw and the flip, which are the GPU's work on a Pi."""

    slowness = 1  # each turn is made to last this many times its CPU time
    frames = 0
    late = 0  # frames that were handed over more than one refresh after they were due
    latest = 0.0, ""  # by how many seconds, and its scene

    def show(self, changed: Sequence[Rect]) -> None:
        self.window.upload(changed)
        self.frames += 1

    def run_for(self, seconds: float, until: Callable[[], object] = lambda: False) -> None:
        end = monotonic() + seconds
        while (began := monotonic()) < end and not until():
            cpu, frames, due = process_time(), self.frames, min(began, self.frame_due)
            self.turn()
            if self.slowness > 1:
                sleep((self.slowness - 1) * (process_time() - cpu))
            if self.frames > frames and (over := monotonic() - due - FRAME) > 0:
                self.late += 1
                self.latest = max(self.latest, (over, self.app.exhibit.scene.name))
            self.sleep()

    def settle(self) -> None:
        """Until the stations' homework is done, and the sound process has started."""
        self.turn()  # which opens the window
        while self.homework:
            self._do_homework()
        self.run_for(1)

    def press(self, *buttons: str, then: float) -> None:
        for button in map(Button, buttons):
            self.app.do(SetSwitch(button, True))
            self.app.do(SetSwitch(button, False))
            self.run_for(then)

    def until_it_waits(self, seconds: float) -> None:
        self.run_for(seconds, until=lambda: not self.app.exhibit.scene.busy)

    def visit(self, scale: float) -> None:
        """The three acts, speech in each language, and every other station from the menu, with teaching."""
        self.press("up", "go", "up", then=scale / 2)
        for _ in range(3):
            self.until_it_waits(20 * scale)
            self.press("go", then=2 * scale)
        self.until_it_waits(20 * scale)
        self.press("listen", *["language"] * 4, "listen", then=scale)
        for _ in list(stations())[1:]:
            self.press("back", "right", "go", then=scale / 2)
            self.until_it_waits(20 * scale)
            self.press("go", "go", then=3 * scale)
            if self.app.exhibit.scene.name == "reader":
                self.press("up", then=scale)  # teach it
                self.until_it_waits(10 * scale)


K = TypeVar("K", bound=Timed)


@contextmanager
def opened(kind: type[K], settings: Settings, factory: "Factory | None" = None) -> Iterator[K]:
    with TemporaryDirectory() as data:
        kiosk = kind(settings, Path(data), factory)
        with closing(kiosk.app):
            kiosk.settle()
            kiosk.frames, kiosk.late, kiosk.latest = 0, 0, (0, "")
            yield kiosk


def family() -> Sequence[psutil.Process]:
    me = psutil.Process()
    return [me, *me.children(recursive=True)]
