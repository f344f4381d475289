"""The one loop. The kiosk turns it by the real clock; scripts, soak and tests by a virtual one."""

import math
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from exhibit.cabinet.board import Board
from exhibit.cabinet.finger import CabinetFinger, calibration_error
from exhibit.cabinet.lamps import Lamps
from exhibit.cabinet.panel import Panel
from exhibit.cabinet.process_finger import ProcessFinger
from exhibit.cabinet.usb_panel import UsbPanel
from exhibit.cabinet.virtual_finger import VirtualFinger
from exhibit.core.cabinet import Cabinet, PartName
from exhibit.core.commands import Command, RecordVisit, RecordWear, RingBell, SaveChoices
from exhibit.core.content import Content
from exhibit.core.events import Button, Event, Pressed
from exhibit.core.finger import Calibrate
from exhibit.core.part import Part
from exhibit.core.touch import TouchBegan, TouchEnded
from exhibit.host.curator.part import ContentKeeper
from exhibit.host.exhibit import Exhibit
from exhibit.host.settings import Settings
from exhibit.host.stick.part import Stick
from exhibit.services.assignment import AssignmentKeeper, load_assignment
from exhibit.services.audio import Audio, VirtualAudio
from exhibit.services.choices import ChoiceKeeper
from exhibit.services.hours import Hours
from exhibit.services.latch import StopLatch
from exhibit.services.records import Records
from exhibit.services.wrong_pins import WrongPins
from hardware.finger.host import ProcessHost
from hardware.finger.wiring import real_motion
from hardware.pins import open_factory
from hardware.settings import Gpio

if TYPE_CHECKING:
    from gpiozero import Factory

P = TypeVar("P", bound=Part)


class App:
    """If `threaded`, slow parts run on threads and processes of their own. Otherwise all run in `turn`."""

    def __init__(
        self,
        settings: Settings,
        content: Content,
        data: Path,
        random: Random,
        now: float,
        *,
        threaded: bool = False,
        scripted: bool = False,  # a USB panel's buttons are pressed by name, and need no assigning
        calendar: Callable[[], datetime] = datetime.now,
        factory: "Factory | None" = None,
        open_pins: "Callable[[Gpio], Factory]" = open_factory,  # a motion process calls this for its own
    ) -> None:
        self.now = now
        self.pressed_at = -math.inf  # or touched, which the screen answers at once
        self.woken = threading.Event()  # set by a part's own thread when it has news
        wake = self.woken.set
        self._parts: list[Part] = []
        self._obeying: dict[type, list[Part]] = defaultdict(list)
        self._events: list[Event] = []
        self._metres = 0.0
        self._keeper = ChoiceKeeper(data, wake, threaded)
        if factory is None and settings.wired - {PartName.FINGER}:
            factory = open_pins(settings.gpio)
        with ExitStack() as self._open:
            # Parts close in the reverse order, so the records are the last to go.
            records = self.add(Records(data, calendar, settings.visit, self._keeper.choices, wake, threaded))
            self.add(self._keeper)
            # With no finger there is no latch, and one that is stored is left for the finger's return.
            has_finger = PartName.FINGER not in settings.absent
            if has_finger:
                self._keep_stop(self.add(StopLatch(data, wake, threaded)).latched)
            choices = self._keeper.choices
            after_the_finger = self._open.enter_context(ExitStack())
            self.add(Hours(settings.visit, choices, calendar))
            self.add(ContentKeeper(settings.content.folder, data, content, wake, threaded))
            self.add(
                Stick(
                    data,
                    settings.content.folder,
                    lambda: self.exhibit.content,
                    records,
                    calendar,
                    wake,
                    threaded,
                )
            )
            self.lamps = self.add(Lamps(settings.lamps, factory))
            self.board = self.add(Board(settings.board, factory, content.mazes[0]))
            panel: Panel
            if usb := settings.buttons.driver == "usb" and not scripted:
                self.add(AssignmentKeeper(data, wake, threaded))
                panel = self.add(UsbPanel(settings.buttons, load_assignment(data)))
            else:
                panel = self.add(Panel(settings.buttons, factory))
            if threaded:
                self.board.start_thread(wake)
                panel.start_thread(wake)
            finger, latched = settings.finger, choices.stop_latched
            self.finger: CabinetFinger
            if finger.driver == "virtual":
                self.finger = VirtualFinger(finger, latched)
            elif threaded:
                host = ProcessHost(finger, settings.gpio, open_pins, latched, wake)
                self.finger = ProcessFinger(finger, host, latched)
            else:
                motion = real_motion(finger, factory or open_pins(settings.gpio), latched)
                self.finger = CabinetFinger(finger, motion, latched)
            if has_finger:
                self.add(self.finger)
                after_the_finger.callback(lambda: self._keep_stop(self.finger.stop_latched))
            # After the pins: a process being started holds them for a moment, and lgpio then finds them busy.
            self.audio = self.add(
                Audio(settings.sound, wake, data) if threaded else VirtualAudio(settings.sound)
            )
            cabinet = Cabinet(
                settings.real,
                self.finger.seconds,
                Calibrate(finger.origin, finger.pitch),
                allows=lambda calibration: calibration_error(finger, calibration) is None,
                touch=settings.screen.touch,
                usb=usb,
                absent=settings.absent,
                pin=str(settings.staff.pin),
                feels=finger.layout == "board",
                not_fitted=frozenset(
                    b
                    for b in Button
                    if getattr(settings.buttons, b) == "none" and PartName.BUTTONS in settings.wired
                ),
            )
            wrong_pins = self.add(WrongPins(data, wake, threaded)).count if cabinet.pin else 0
            self.exhibit = Exhibit(settings.visit, choices, content, cabinet, random, now, wrong_pins)
            self._open = self._open.pop_all()

    def add(self, part: P) -> P:
        self._open.enter_context(closing(part))
        self._parts.append(part)
        for kind in part.obeys:
            self._obeying[kind].append(part)
        return part

    def _keep_stop(self, latched: bool) -> None:
        """For a latch that the scenes do not see set: before they start, or while the finger parks."""
        if latched != self._keeper.choices.stop_latched:
            self.do(SaveChoices(replace(self._keeper.choices, stop_latched=latched)))

    def tell(self, event: Event) -> None:
        """News from outside the parts, for the next turn."""
        self._events.append(event)

    def do(self, command: Command) -> None:
        for part in self._obeying[type(command)]:
            part.obey(command, self.now)
        if isinstance(command, RingBell):
            self.do(RecordWear({"bell": 1}))
        elif isinstance(command, RecordVisit) and self.finger.metres > self._metres:
            self.do(RecordWear({"metres": self.finger.metres - self._metres}))
            self._metres = self.finger.metres

    def turn(self, now: float) -> bool:
        """Pass events to the scene and its commands to the parts, until neither has more.

        True if the scene had work to do.
        """
        self.now, exhibit, worked = now, self.exhibit, False
        while True:
            events, self._events = self._events, []
            for part in self._parts:
                events += part.tick(now)
            if not events and now < exhibit.deadline:
                return worked
            worked = True
            if any(isinstance(event, Pressed | TouchBegan | TouchEnded) for event in events):
                self.pressed_at = now
            commands = exhibit.turn(events, now)
            if not commands:
                return True
            for command in commands:
                self.do(command)

    @property
    def deadline(self) -> float:
        return min(self.exhibit.deadline, *(part.deadline for part in self._parts))

    def close(self) -> None:
        """Record the visit, park the finger, put out the lamps and finish writing."""
        with self._open:
            for command in self.exhibit.close():
                self.do(command)
