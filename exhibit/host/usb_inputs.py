"""SDL's joysticks and keyboards, as the inputs of a USB panel. An arcade encoder appears as either."""

import math
import os
import time
from collections.abc import Callable, Set
from pathlib import Path

import pygame

from exhibit.core.commands import Command, SetInputs
from exhibit.core.usb import KEYBOARD, UsbInput

PUSHED, LET_GO = 0.6, 0.4  # of an axis's travel. The gap keeps a worn stick from chattering
HAT_WAYS = {"left": (0, -1), "right": (0, 1), "down": (1, -1), "up": (1, 1)}
DEVICE_FILES = Path("/dev/input")
SETTLING_SECONDS = 2


def model_of(joystick: pygame.joystick.JoystickType) -> str:
    """Its USB maker and product, which a spare of the same model shares."""
    guid = joystick.get_guid()
    return f"{guid[10:12]}{guid[8:10]}:{guid[18:20]}{guid[16:18]}"


class PluggedJoystick:
    def __init__(self, index: int) -> None:
        self.handle = handle = pygame.joystick.Joystick(index)  # SDL reports only on one that is kept open
        self.model = model_of(handle)
        self.closed: set[str] = set()
        self.rests: dict[int, str] = {}  # where each axis was found, which for a trigger is at one end
        pygame.event.pump()
        for button in range(handle.get_numbuttons()):
            self._set(f"button {button}", handle.get_button(button))
        for hat in range(handle.get_numhats()):
            self._set_hat(hat, handle.get_hat(hat))

    def hear(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP:
                self._set(f"button {event.button}", event.type == pygame.JOYBUTTONDOWN)
            case pygame.JOYHATMOTION:
                self._set_hat(event.hat, event.value)
            case pygame.JOYAXISMOTION:
                self._set_axis(event.axis, event.value)

    def _set_hat(self, hat: int, value: tuple[float, float]) -> None:
        for way, (coordinate, end) in HAT_WAYS.items():
            self._set(f"hat {hat} {way}", value[coordinate] == end)

    def _set_axis(self, axis: int, value: float) -> None:
        """SDL says nothing of an axis until it moves, and then begins with where it was."""
        ends = {f"axis {axis} +": value, f"axis {axis} -": -value}
        for name, travel in ends.items():
            self._set(name, travel > (LET_GO if name in self.closed else PUSHED))
        self.rests.setdefault(axis, next(iter(self.closed & ends.keys()), ""))

    def _set(self, name: str, closed: bool) -> None:
        self.closed = self.closed | {name} if closed else self.closed - {name}

    def inputs(self, names: Set[str]) -> frozenset[UsbInput]:
        return frozenset(UsbInput(self.model, name) for name in names if name)


class UsbInputs:
    """Two joysticks of one model are the same inputs twice over."""

    EVENTS = (
        *(pygame.KEYDOWN, pygame.KEYUP, pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED),
        *(pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYHATMOTION, pygame.JOYAXISMOTION),
    )

    def __init__(self, do: Callable[[Command], None]) -> None:
        self._do, self._began = do, math.inf
        self._joysticks: dict[int, PluggedJoystick] = {}
        self._keys: set[UsbInput] = set()
        self._told: SetInputs | None = None

    def start(self, now: float) -> None:
        """Once there is a display, without which SDL has no events. A second call does nothing."""
        if now < self._began:
            self._began = now
            os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
            pygame.joystick.init()

    def hear(self, event: pygame.Event, now: float) -> None:
        found: frozenset[UsbInput] = frozenset()
        match event.type:
            case pygame.KEYDOWN:
                self._keys.add(key := UsbInput(KEYBOARD, f"scancode {event.scancode}"))
                found = frozenset([key] if self._keyboard_is_new(now) else [])
            case pygame.KEYUP:
                self._keys.discard(UsbInput(KEYBOARD, f"scancode {event.scancode}"))
            case pygame.JOYDEVICEADDED:
                try:
                    joystick = PluggedJoystick(event.device_index)
                except pygame.error:  # it has gone again
                    return
                if self._joysticks.setdefault(joystick.handle.get_instance_id(), joystick) is joystick:
                    found = joystick.inputs(joystick.closed)
            case pygame.JOYDEVICEREMOVED if event.instance_id in self._joysticks:
                self._joysticks.pop(event.instance_id).handle.quit()
            case _ if event.instance_id in self._joysticks:
                self._joysticks[event.instance_id].hear(event)
        self._tell(found)

    def _keyboard_is_new(self, now: float) -> bool:
        """A key that was down before its keyboard was opened repeats, and the first repeat looks like a press."""
        plugged_in = DEVICE_FILES.stat().st_mtime if DEVICE_FILES.exists() else 0
        return min(now - self._began, abs(time.time() - plugged_in)) < SETTLING_SECONDS

    def _tell(self, found: frozenset[UsbInput]) -> None:
        joysticks = self._joysticks.values()
        inputs = SetInputs(
            devices=frozenset(it.model for it in joysticks),
            closed=frozenset(self._keys).union(*(it.inputs(it.closed) for it in joysticks)),
            found=found,
            resting=frozenset[UsbInput]().union(*(it.inputs({*it.rests.values()}) for it in joysticks)),
        )
        if inputs != self._told:
            self._told = inputs
            self._do(inputs)

    def close(self) -> None:
        pygame.joystick.quit()
