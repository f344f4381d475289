"""Each driver with its modelled machinery, on a fake clock, behind one set of handles."""

from gpiozero.pins.mock import MockFactory
from msgspec.structs import replace

from exhibit.cabinet.finger import CabinetFinger
from exhibit.cabinet.virtual_finger import VirtualFinger
from exhibit.core.commands import Inject, SetSwitch
from exhibit.core.events import FaultBegan, FaultEnded
from exhibit.core.finger import Cross, Done, Expect, FingerState, Gliding, Interrupted, Place
from exhibit.lab.models.carriage import Gantry
from exhibit.lab.models.grbl import Plotter
from exhibit.maze.grid import EAST, NORTH, SOUTH, WEST, Direction, Slot, Square
from hardware.causes import Cause
from hardware.finger.settings import FingerSettings
from hardware.finger.wiring import real_motion

# Coarse steps keep the suite quick; the tests of pulses use the default.
KINDS = {
    "virtual": {},
    "cartesian": {"driver": "stepdir", "steps_per_mm": 4.0, "reverse_b": True},
    "corexy": {"driver": "stepdir", "steps_per_mm": 4.0, "kinematics": "corexy"},
    "grbl": {"driver": "grbl"},
}
sq = Square.named
# From A5, the slowest kind of ten-move route: it turns on every square.
ROUTE = tuple(Cross(way, 1) for way in (SOUTH, EAST, NORTH, EAST, SOUTH, EAST, SOUTH, EAST, SOUTH, WEST))


def slot(name):
    square, side = name.split()
    return Slot.beside(sq(square), Direction[side.upper()])


class Rig:
    def __init__(self, kind, folder, plotter=None, stop_latched=False, **changes):
        self.kind, self.now = kind, 0.0
        self.settings = FingerSettings(**KINDS[kind] | changes)
        self.gantry = self.plotter = factory = None
        if kind != "virtual":
            factory = MockFactory()
            self.gantry = Gantry(factory, self.settings, lambda: self.now)
        if kind == "grbl":
            self.plotter = Plotter(folder, self.gantry, **plotter or {})
            self.settings = replace(self.settings, port=self.plotter.pattern)
        if factory:
            motion = real_motion(self.settings, factory, stop_latched)
            self.finger = CabinetFinger(self.settings, motion, stop_latched)
        else:
            self.finger = VirtualFinger(self.settings, stop_latched)
        self.machinery = self.gantry or self.finger.world
        self.log, self.troubles, self.state, self.pose = [], set(), None, None
        self.wakes = 0
        self.tick()

    def close(self):
        self.finger.close()
        if self.plotter:
            self.plotter.unplug()

    @property
    def permit(self):
        return self.machinery.permit

    @property
    def point(self):
        return (self.gantry.x, self.gantry.y) if self.gantry else self.machinery.carriage

    @property
    def breaches(self):
        return self.gantry.breaches if self.gantry else self.finger.check_invariants(self.now)

    @property
    def noisy(self):
        return {fault.partition(": ")[2] for fault in self.troubles if fault.startswith(Cause.NOISE)}

    def is_on(self, name):
        (east, north), pitch, (x, y) = self.settings.origin, self.settings.pitch, self.point
        return max(abs(east + sq(name).column * pitch - x), abs(north + sq(name).row * pitch - y)) < 0.4

    def walls(self, reported, real=None):
        """Put partitions in. By default the board reports just those that are there."""
        reported, real = (
            frozenset(map(slot, names)) for names in (reported, reported if real is None else real)
        )
        self.send(Expect(reported))
        if self.gantry:
            self.gantry.walls = real
        else:
            self.machinery.partitions = {(side, at[side] + 1, at[1 - side]) for at, side in real}

    def switch(self, name, on):
        self.send(SetSwitch(name, on))
        if self.gantry:
            self.gantry.set_switch(name, on)

    def fault(self, name, on=True):
        self.send(Inject(name, on))
        if self.plotter and name == "link":
            self.plotter.unplug() if on else self.plotter.plug()
        elif self.plotter and name == "alarm" and on:
            self.plotter.alarm(2)
        elif self.plotter and name == "reset" and on:
            self.plotter.power_up()
        elif self.gantry:
            self.gantry.set_fault(name, on)

    def push(self, east, north):
        """Move the carriage behind the driver's back, as lost steps do."""
        x, y = self.point
        if self.gantry:
            self.gantry.x, self.gantry.y = x + east, y + north
        else:
            self.machinery.carriage = x + east, y + north

    def send(self, command):
        self.finger.obey(command, self.now)

    def tick(self):
        if self.plotter:
            self.plotter.tick(self.now)
        self.wakes += 1
        reports = []
        for event in self.finger.tick(self.now):
            self.log.append((self.now, event))
            if isinstance(event, FingerState):
                self.state = event
            elif isinstance(event, Gliding):
                self.pose = event.pose
            elif isinstance(event, FaultBegan):
                self.troubles.add(str(event.fault))
            elif isinstance(event, FaultEnded):
                self.troubles.remove(str(event.fault))
            else:
                reports.append(event)
        return reports

    def wait(self, seconds, or_until_the_order_ends=False):
        """Pass time, and give the reports."""
        limit, reports = self.now + seconds, self.tick()
        while self.now < limit:
            if or_until_the_order_ends and reports and isinstance(reports[-1], Done | Interrupted):
                break
            self.now = min(limit, max(self.now, self.finger.deadline))
            reports += self.tick()
        return reports

    def finish(self):
        return self.wait(120, or_until_the_order_ends=True)

    def do(self, order):
        self.send(order)
        return self.finish()

    def place(self, name):
        assert self.do(Place(sq(name))) == [Done()]
