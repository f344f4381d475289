"""Tells the lamps, the records, the hub and the parts that doze what has changed."""

from collections.abc import Callable, Set

from msgspec.structs import replace

from exhibit.core.commands import Command, Doze, Light, RecordVisit, RecordWear, Status
from exhibit.core.events import BoardRead, Button, Event, KeyTurned, Pressed
from exhibit.core.faults import Fault
from exhibit.core.finger import FingerState
from exhibit.core.uptime import Duty, RecordDuty
from exhibit.visit.choices import StaffChoices
from exhibit.visit.faults import Faults
from exhibit.visit.visit import Visit
from hardware.causes import Cause

NO_DISPLAY, UNPLUGGED = Fault(Cause.NO_DISPLAY), Fault(Cause.UNPLUGGED)
NOT_VISITED = {"attract", "asleep", "pin", "assigning"}  # scenes that no visitor has chosen


class Bookkeeper:
    def __init__(
        self, visit: Visit, faults: Faults, choices: StaffChoices, do: Callable[[Command], None]
    ) -> None:
        self._visit, self._faults, self._choices, self._do = visit, faults, choices, do
        self._noted: RecordVisit | None = None
        self._told: dict[type, Command] = {Doze: Doze(asleep=False)}  # the latest of each kind

    def count_wear(self, event: Event) -> None:
        """Before its owner has taken the event in."""
        switches, finger, used = self._visit.mazes.switches, self._visit.finger.state, []
        match event:
            case Pressed(button):
                used = [f"button {button}"]
            case KeyTurned(on=True):
                used = ["key"]
            case BoardRead(walls, goals) if switches:
                used = [f"slot {slot}" for slot in walls ^ switches.walls]
                used += [f"jack {square}" for square in goals ^ switches.goals]
            case FingerState():
                if event.lid_open and not finger.lid_open:
                    used.append("lid")
                if event.stop_pressed and not finger.stop_pressed:
                    used.append("stop")
        if used:
            self._do(RecordWear(dict.fromkeys(used, 1)))

    def note_visit(self, ending: bool = False) -> None:
        """As the visit goes on, so that a power cut loses little of it."""
        visitor = self._visit.visitor
        if visitor.began is None or visitor.presenting:
            return
        record = RecordVisit(
            visitor.number,
            visitor.last_attended - visitor.began,
            visitor.reach,
            visitor.language.code,
            visitor.listened,
            frozenset(self._visit.navigator.seen - NOT_VISITED),
            dict(visitor.progress),
        )
        to_the_second = replace(record, seconds=int(record.seconds))
        if ending or to_the_second != self._noted:
            self._noted = to_the_second
            self._do(record)

    def publish(self, live: Set[Button], is_open: bool, asleep: bool) -> None:
        visit, scene = self._visit, self._visit.navigator.scene
        for command in (
            Doze(asleep),
            scene.lamps or Light(frozenset(() if asleep else live), scene.arrived),
            Status(scene.name, visit.visitor.began is not None, self._faults.all),
            RecordDuty(self._duty_when_open() if is_open else Duty.CLOSED, visit.finger.fitted),
        ):
            if command != self._told.get(type(command)):
                self._told[type(command)] = command
                self._do(command)
        self.note_visit()

    def _duty_when_open(self) -> Duty:
        """An open lid stops the finger, but that is how it is meant to work."""
        finger, faults = self._visit.finger, self._faults.all
        if self._visit.navigator.scene.staff:
            return Duty.MAINTENANCE
        if NO_DISPLAY in faults or (UNPLUGGED in faults and not self._visit.touch):
            return Duty.UNUSABLE
        out = finger.state.stop_latched or finger.state.given_up or self._choices.chosen.without_finger
        return Duty.FINGER_OUT if finger.fitted and out else Duty.WORKING
