"""The buttons and the key on a USB panel, under the same rules as wired ones."""

import math
from collections.abc import Sequence, Set

from exhibit.cabinet.panel import KEY_SECONDS, Panel
from exhibit.core.commands import Assign, Command, Doze, SetInputs, WatchInputs
from exhibit.core.events import Button, Event
from exhibit.core.fault_changes import FaultChanges
from exhibit.core.faults import Fault
from exhibit.core.usb import KEYBOARD, Assignment, UsbInput, UsbState
from hardware.buttons import VirtualButtons
from hardware.causes import Cause
from hardware.settings import SWITCHES, ButtonSettings

UNPLUGGED = Fault(Cause.UNPLUGGED)
RELEASE_SECONDS = 0.025
GRACE_SECONDS = 15  # a panel on a monitor's USB socket comes and goes with the monitor


class UsbPanel(Panel):
    obeys = (Assign, Doze, SetInputs, WatchInputs)

    def __init__(self, settings: ButtonSettings, assignment: Assignment | None) -> None:
        super().__init__(settings)
        self._assignment, self._new = assignment or {}, assignment is None
        self._inputs = SetInputs(frozenset(), frozenset())
        self._watched = False
        self._told: UsbState | None = None
        self._unplugged_at = math.inf  # when that counts as a fault
        self._unplugged = FaultChanges()
        self._look_at = -math.inf

    def _hold(self, name: str, closing: bool) -> float:
        """An encoder passes on no noise, but a cheap one passes on bounce."""
        return KEY_SECONDS if name == "key" else 0 if closing else RELEASE_SECONDS

    def obey(self, command: Command, now: float) -> None:
        found: Set[UsbInput] = frozenset()
        match command:
            case SetInputs():
                self._inputs, found = command, command.found
            case Assign(assignment):
                self._assignment, self._new, found = assignment, False, self._inputs.closed
            case WatchInputs(on):
                self._watched, self._told, found = on, None, self._inputs.closed
            case Doze(asleep):
                self._dozing = asleep
        self._held_from_start |= self._switches_at(found)
        assert isinstance(self._source, VirtualButtons)
        self._source.closed = self._switches_at(self._inputs.closed).intersection(SWITCHES)
        self._sample(now)
        self._look(now)

    def _switches_at(self, inputs: Set[UsbInput]) -> frozenset[str]:
        return frozenset(name for name, it in self._assignment.items() if it in inputs and not self._watched)

    def tick(self, now: float) -> Sequence[Event]:
        if now >= self._look_at:
            self._look(now)
        return super().tick(now)

    @property
    def deadline(self) -> float:
        return min(super().deadline, self._look_at)

    def _look(self, now: float) -> None:
        """At which devices are there."""
        inputs, wanted = self._inputs, {it.device for it in self._assignment.values()}
        there = inputs.devices | {KEYBOARD}
        present = bool(wanted & there)
        # With the whole panel gone no button can stand in for another, so none is said to be lacking.
        fitted = {name for name, it in self._assignment.items() if it.device in there}
        state = UsbState(
            new=self._new,
            present=present,
            stranger=bool((inputs.devices | {it.device for it in inputs.closed}) - wanted),
            lacking=frozenset(Button).difference(fitted) if present else frozenset(),
            closed=inputs.closed - inputs.resting if self._watched or not present else frozenset(),
        )
        if state != self._told:
            self._news.append(state)
            self._told = state
        if wanted <= there or (self._dozing and now < self._unplugged_at):
            self._unplugged_at = math.inf
        else:
            self._unplugged_at = min(self._unplugged_at, now + GRACE_SECONDS)
        unplugged = now >= self._unplugged_at
        self._news.extend(self._unplugged.become([UNPLUGGED] if unplugged else []))
        self._look_at = math.inf if unplugged else self._unplugged_at
