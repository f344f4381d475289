"""The eight buttons and the staff key."""

from __future__ import annotations

import math
from collections.abc import Set
from typing import TYPE_CHECKING, ClassVar

from exhibit.cabinet.sampled import Periods, SampledPart
from exhibit.core.commands import Command, Doze, SetSwitch
from exhibit.core.events import Button, KeyTurned, Pressed, Released
from exhibit.core.faults import Fault
from hardware.buttons import GpioButtons, VirtualButtons
from hardware.causes import Cause
from hardware.settings import SWITCHES, ButtonSettings, chained
from hardware.switches import Sample, Switches

if TYPE_CHECKING:
    from gpiozero import Factory

CABLE = "button cable"
# A 20 ms tap may bounce for 5 ms, go unseen for 6 ms, and still have time to hold.
PERIODS = Periods(still=0.006, dozing=0.07)
PRESS_SECONDS = 0.003
RELEASE_SECONDS = 0.010
KEY_SECONDS = 0.1  # no burst of noise may open maintenance


def hold(name: str, closing: bool) -> float:
    return KEY_SECONDS if name == "key" else PRESS_SECONDS if closing else RELEASE_SECONDS


class Panel(SampledPart[str]):
    obeys: ClassVar[tuple[type, ...]] = (Doze, SetSwitch)

    def __init__(self, settings: ButtonSettings, factory: Factory | None = None) -> None:
        self._stuck_seconds = settings.stuck_seconds
        self._chained = chained(settings, SWITCHES)
        self._held: dict[str, float] = {}  # the pressed buttons, and when each will count as stuck
        self._stuck: set[str] = set()
        if settings.driver == "gpio":
            buttons = GpioButtons(settings, factory)
            self._held_from_start = buttons.read().closed
            super().__init__(buttons, Switches(CABLE, self._chained, hold, real=True), PERIODS)
        else:
            self._held_from_start = frozenset()
            super().__init__(VirtualButtons(), Switches(CABLE, frozenset(), self._hold, real=False), None)

    def _hold(self, name: str, closing: bool) -> float:
        """Keys do not bounce, and a busy loop may hear a press and its release at the same instant."""
        return 0

    def obey(self, command: Command, now: float) -> None:
        if not isinstance(command, SetSwitch):
            super().obey(command, now)
        elif isinstance(self._source, VirtualButtons) and command.name in SWITCHES:
            closed, name = self._source.closed, command.name
            self._source.closed = closed | {name} if command.on else closed - {name}
            self._sample(now)

    def _interpret(self, sample: Sample[str], changed: Set[str], now: float) -> set[Fault]:
        closed = self._switches.contacts.closed
        for name in sorted(changed):
            if name == "key":
                # A key left on overnight must not hand maintenance to the morning's visitors.
                if name not in self._held_from_start:
                    self._news.append(KeyTurned(name in closed))
            elif name not in closed:
                self._release(name)
                self._stuck.discard(name)
            elif name in self._held_from_start:
                self._stuck.add(name)
            else:
                self._held[name] = now + self._stuck_seconds
                self._news.append(Pressed(Button(name)))
        self._held_from_start &= sample.closed
        dead = self._chained if self._switches.lost else frozenset()
        for name in [name for name, limit in self._held.items() if now >= limit or name in dead]:
            self._release(name)
            self._stuck.add(name)
        self._alarm = min(self._held.values(), default=math.inf)
        faults = {Fault(Cause.BUTTON_STUCK, name) for name in self._stuck | dead}
        return faults | {Fault(Cause.NOISE, CABLE)} if dead else faults

    def _release(self, name: str) -> None:
        if self._held.pop(name, None) is not None:
            self._news.append(Released(Button(name)))

    def _label(self, name: str) -> str:
        return name
