"""Turns the loop by the real clock, in a real window, and sleeps between whiles."""

import gc
import math
import os
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from time import monotonic
from typing import TYPE_CHECKING

from pygame import Rect

from exhibit.host.app import App
from exhibit.host.curator import load_content
from exhibit.host.ending import ENDING
from exhibit.host.first_looks import first_looks
from exhibit.host.keyboard import Keyboard
from exhibit.host.picture import draw
from exhibit.host.settings import Settings
from exhibit.pages.asleep import Asleep
from exhibit.pages.attract.scene import Attract
from exhibit.screen.window import Window
from exhibit.services.hub import Hub
from exhibit.services.monitor import Monitor
from exhibit.services.power import PowerSwitch, is_installed_service
from exhibit.services.status import StatusFile
from exhibit.services.watchdog import Watchdog
from exhibit.stations.registry import stations
from hardware.pins import open_factory
from hardware.settings import Gpio

if TYPE_CHECKING:
    from gpiozero import Factory

FRAME, ATTRACTING_FRAME, STILL_FRAME, ASLEEP_FRAME = 1 / 60, 1 / 24, 1 / 10, 1 / 4
LOOKS_A_FRAME = 3  # for an input that cannot wake the loop
STILL_AFTER = 0.4  # seconds with no change in the picture


class Kiosk:
    def __init__(
        self,
        settings: Settings,
        data: Path,
        factory: "Factory | None" = None,
        open_pins: "Callable[[Gpio], Factory]" = open_factory,
    ) -> None:
        installed, screen = is_installed_service(), settings.screen
        self.app = app = App(
            settings,
            load_content(settings.content.folder, data, to_run=True),
            data,
            Random(),
            monotonic(),
            threaded=True,
            factory=factory,
            open_pins=open_pins,
        )
        wake = app.woken.set
        app.add(StatusFile(data, wake))
        app.add(Hub(settings.hub, data, wake))
        app.add(PowerSwitch(installed, wake))
        self.window = app.add(
            Window(
                (screen.width, screen.height),
                installed or screen.fullscreen,
                screen.rotate,
                cursor=not installed,
            )
        )
        self.monitor = app.add(Monitor(screen.switch_off, wake))
        self.window.when_lost = app.close
        self.keyboard = app.add(Keyboard(app, self.window, installed, usb=settings.buttons.driver == "usb"))
        app.add(Watchdog(os.environ))
        # Keys, touches and USB panels cannot wake the loop, so it must ask for them.
        self._polls = screen.touch or settings.buttons.driver != "gpio"
        self.frame_due = self._drawn_at = self._changed_at = -math.inf
        self.homework = [
            first_looks(app.exhibit, self.window),
            *(it.homework(app.exhibit.visit) for it in stations().values() if it.homework),
        ]
        gc.freeze()  # or else a full collection would walk all that was imported, in the middle of a frame
        gc.set_threshold(700)  # Python's usual, which keeps each collection short

    def run(self) -> None:
        with ENDING, closing(self.app):
            while not (self.keyboard.quitting or ENDING.status):
                self.turn()
                self.sleep()

    def turn(self) -> None:
        app, now = self.app, monotonic()
        app.woken.clear()
        self.keyboard.poll(now)
        worked = app.turn(now)
        if (painter := self.window.painter) and not self.monitor.lit:
            painter.forget()  # a frame sent as it went off is lost
        if worked:
            self.frame_due = min(self.frame_due, max(now, self._drawn_at + self._frame))
        if app.pressed_at == now:
            self.frame_due = min(self.frame_due, now)
        if now >= self.frame_due:
            if painter and self.monitor.lit and (changed := draw(app.exhibit, painter, now)):
                self.show(changed)
                self._changed_at = now
            still = now - self._changed_at > STILL_AFTER and not worked
            self._drawn_at, self.frame_due = now, now + max(self._frame, STILL_FRAME if still else 0)

    def show(self, changed: Sequence[Rect]) -> None:
        self.window.show(changed)

    @property
    def _frame(self) -> float:
        scene = self.app.exhibit.scene
        if isinstance(scene, Asleep):
            return ASLEEP_FRAME
        return ATTRACTING_FRAME if isinstance(scene, Attract) else FRAME

    def sleep(self) -> None:
        until = min(self.app.deadline, self.frame_due)
        at_most = self._frame / LOOKS_A_FRAME if self._polls else math.inf
        while (wait := until - monotonic()) > 0:
            if self.homework and not self.app.exhibit.modes.attended:
                self._do_homework()
                wait = 0
            if self.app.woken.wait(min(wait, at_most)) or self.keyboard.has_news:
                return

    def _do_homework(self) -> None:
        try:
            next(self.homework[0])
        except StopIteration:
            del self.homework[0]
            gc.collect()
            gc.freeze()  # what it has left is there to stay, too
        except Exception as error:
            self.app.exhibit.fail(error)
