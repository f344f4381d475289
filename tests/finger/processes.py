"""A real motion process on a modelled gantry, which writes each level of its permit pin to a file."""

import os
import sys
import threading
import time
from functools import partial
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from exhibit.cabinet.process_finger import ProcessFinger
from exhibit.core.finger import Done, FingerState, Interrupted, Place
from exhibit.lab.models.carriage import Gantry
from exhibit.maze.grid import Square
from hardware.finger.host import ProcessHost
from hardware.finger.settings import FingerSettings
from hardware.pins import PinsError
from hardware.settings import Gpio

SETTINGS = FingerSettings(driver="stepdir", steps_per_mm=4.0, origin=(50.0, 20.0), pitch=30.0)
PATIENCE = 30


def open_pins(folder, gpio):
    """Runs in the motion process. As on a Pi, the level outlives a process that is killed."""
    if (folder / "no pins").exists():
        raise PinsError("the pins are gone")
    factory = MockFactory()
    Gantry(factory, SETTINGS, time.monotonic, at=(2.0, 2.0))
    permit = factory.pin(SETTINGS.pins.permit)
    set_state = permit._set_state

    def write(level):
        set_state(level)
        with (folder / "permit").open("a") as log:
            log.write(f"{os.getpid()} {int(level)} {time.monotonic()} {'pygame' in sys.modules}\n")

    permit._set_state = write
    factory.pin(SETTINGS.pins.stop).read = (folder / "stop").exists
    return factory


def last_write(folder):
    """The process that last drove the permit, the level, when, and whether it had pygame loaded."""
    pid, level, when, pygame = (folder / "permit").read_text().splitlines()[-1].split()
    return int(pid), level == "1", float(when), pygame == "True"


def eventually(condition):
    limit = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < limit, "it never happened"
        time.sleep(0.005)


class Loop:
    """Sleeps until the finger's deadline or its wake, as the exhibit's loop does."""

    def __init__(self, folder):
        self.folder, self.news, self.state = folder, threading.Event(), None
        host = ProcessHost(SETTINGS, Gpio(), partial(open_pins, folder), False, self.news.set)
        self.finger = ProcessFinger(SETTINGS, host, False)

    def until(self, wanted):
        limit = time.monotonic() + PATIENCE
        while (now := time.monotonic()) < limit:
            self.news.clear()
            events = self.finger.tick(now)
            self.state = next((e for e in reversed(events) if isinstance(e, FingerState)), self.state)
            if found := [event for event in events if wanted(event)]:
                return found[0]
            self.news.wait(max(0.0, min(self.finger.deadline, limit) - time.monotonic()))
        raise AssertionError("it never happened")

    def send(self, command):
        self.finger.obey(command, time.monotonic())

    def finish(self):
        return self.until(lambda event: isinstance(event, Done | Interrupted))

    def place(self):
        """A loaded machine may miss a lease, which is then rightly retried."""
        for _ in range(3):
            self.send(Place(Square(0, 0)))
            if self.finish() == Done():
                return
        raise AssertionError("it was never placed")


def home_slowly():
    """A whole main process, for a test to kill."""
    loop = Loop(Path(sys.argv[1]))
    loop.send(Place(Square(0, 0), pace=0.1))
    loop.finish()
