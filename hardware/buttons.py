"""The buttons and the key. Each closes to ground, so a broken wire is never a press."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hardware.pins import ClaimedPins
from hardware.settings import CHAIN_BUTTONS, SWITCHES, ButtonSettings, chained, direct
from hardware.shift import ShiftIn
from hardware.switches import Sample

if TYPE_CHECKING:
    from gpiozero import Factory

# After the buttons come input A, tied low, and SER, tied high. A data line stuck either way fails one.
CHECK = [False, True]


class GpioButtons:
    def __init__(self, settings: ButtonSettings, factory: Factory) -> None:
        self._claimed = ClaimedPins(factory)
        self._direct = {name: self._claimed.input(pin) for name, pin in direct(settings, SWITCHES).items()}
        self._chained = chained(settings, SWITCHES)
        if self._chained:
            self._chain = ShiftIn(self._claimed, settings.load_pin, settings.clock_pin, settings.data_pin)

    def read(self) -> Sample[str]:
        closed = frozenset(name for name, pin in self._direct.items() if not pin.state)
        if not self._chained:
            return Sample(closed)
        levels = self._chain.read(len(CHAIN_BUTTONS) + len(CHECK))
        if levels[len(CHAIN_BUTTONS) :] != CHECK:
            return Sample(closed, self._chained)
        low = (name for name, high in zip(CHAIN_BUTTONS, levels, strict=False) if not high)
        return Sample(closed | self._chained.intersection(low))

    def close(self) -> None:
        self._claimed.release()


class VirtualButtons:
    def __init__(self) -> None:
        self.closed: frozenset[str] = frozenset()

    def read(self) -> Sample[str]:
        return Sample(self.closed)

    def close(self) -> None:
        pass
