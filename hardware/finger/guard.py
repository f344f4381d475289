"""The guard decides whether the motors may have power and a move may start. It has no input or output."""

from __future__ import annotations

import math
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hardware.causes import Cause
from hardware.finger.messages import Finished, Interlocks
from hardware.finger.plan import HOME, Move
from hardware.finger.settings import FingerSettings, Position

# Seconds between samples. They are random, so that no train of spikes can hide an open lid by keeping in step.
SAMPLE_GAPS = (0.00055, 0.0013)  # while the permit is wanted, or an input is changing
SAMPLE_GAPS_AT_REST = (0.04, 0.05)
LEASE = 0.5
WELD_SECONDS = 1.0  # of power without the permit; capacitors, or a carriage pushed by hand, give less
POWER_LOSS_SECONDS = 0.25  # for the lid or the stop, which also cut the power, to show as the cause
ALWAYS = (1 << 40) - 1  # the history of an input that has been on for as long as is remembered


class Senses(NamedTuple):
    """One sample. True is what a broken wire reads."""

    lid_open: bool
    stop_pressed: bool
    tip_down: bool
    no_supply: bool | None = None  # None if the motor supply is not sensed


class FilteredInput(Struct, frozen=True):
    """On at three samples out of eight, which one spike of 1 ms cannot give. Off after forty clear ones."""

    history: int  # a bit for each sample, the latest lowest
    on: bool

    def sampled(self, on: bool, clean: bool) -> FilteredInput:
        """A `clean` switch never bounces, so its one sample stands for all."""
        history = ALWAYS * on if clean else (self.history << 1 | on) & ALWAYS
        if history == self.history:
            return self
        return FilteredInput(history, (history & 0xFF).bit_count() >= 3 or (self.on and history != 0))

    @property
    def latest(self) -> bool:
        return bool(self.history & 1)

    @property
    def settled(self) -> bool:
        return self.history in (0, ALWAYS)


class Guard(Struct, frozen=True):
    lid: FilteredInput
    stop: FilteredInput
    tip_down: FilteredInput
    no_supply: FilteredInput | None
    stop_latched: bool
    supply_fault_at: float = math.inf  # when a supply that disagrees with the permit becomes a fault
    relay_welded: bool = False
    supply_proved: bool = False  # it has come on since the permit, and must stay on
    permit: bool = False
    lower: bool = False  # what the lift is told
    lift_proved: bool = False  # its switch has agreed since, and must go on agreeing
    position: Position | None = None
    touch: Position | None = None  # where the tip met what it is still pressed against

    @classmethod
    def at_boot(cls, senses: Senses, stop_latched: bool) -> Guard:
        """One sample is enough to forbid, but the stop latches only when a second confirms it."""
        lid, stop, tip_down, no_supply = senses
        return cls(
            FilteredInput(int(lid), lid),
            FilteredInput(0b11 * stop, False),
            FilteredInput(1, tip_down),
            None if no_supply is None else FilteredInput(1, no_supply),
            stop_latched,
        )

    def sampled(self, senses: Senses, clean: bool = False) -> Guard:
        stop = self.stop.sampled(senses.stop_pressed, clean)
        return replace(
            self,
            lid=self.lid.sampled(senses.lid_open, clean),
            stop=stop,
            tip_down=self.tip_down.sampled(senses.tip_down, clean),
            no_supply=self.no_supply and self.no_supply.sampled(bool(senses.no_supply), clean),
            stop_latched=self.stop_latched or stop.on,
        )

    def timed(self, now: float) -> Guard:
        """Note for how long the supply has disagreed with the permit. Even a short loss of it loses steps."""
        due = self.supply_fault_at
        if not self.permit:
            due = min(due, now + WELD_SECONDS) if self.supply else math.inf
        elif self.supply_proved and self.supply is False:
            due = min(due, now + POWER_LOSS_SECONDS)
        welded = not self.permit and now >= due
        if (due, welded) == (self.supply_fault_at, self.relay_welded):
            return self
        return replace(self, supply_fault_at=due, relay_welded=welded)

    @property
    def supply(self) -> bool | None:
        """Whether the motors have power. None if that is not sensed."""
        return None if self.no_supply is None else not self.no_supply.on

    @property
    def settled(self) -> bool:
        return all(it.settled for it in (self.lid, self.stop, self.tip_down, self.no_supply) if it)

    @property
    def lift_agrees(self) -> bool:
        return self.tip_down.on == self.lower

    @property
    def interlocks(self) -> Interlocks:
        return Interlocks(self.lid.on, self.stop.on, self.stop_latched, self.permit, self.relay_welded)

    def danger(self, now: float, lease: float) -> Cause | None:
        """Why the permit must not be on, if there is any reason. `lease` is when the lease runs out."""
        if self.stop_latched:
            return Cause.STOP
        if self.lid.on:
            return Cause.LID
        if now >= lease:
            return Cause.HUNG
        if now >= self.supply_fault_at:
            return Cause.NO_POWER if self.permit else Cause.WELDED
        if self.lift_proved and not self.lift_agrees:
            return Cause.LIFT
        return None

    def objection(self, move: Move, settings: FingerSettings) -> str | None:
        """Why a move may not start, if there is any reason."""
        if not self.permit or self.position is None:
            return "the finger is not homed"
        if not self.lift_proved:
            return "the lift has not arrived"
        if not settings.within_travel(move.target):
            return f"{move.target} is beyond the travel"
        if self.touch:
            detour = math.dist(self.position, self.touch) + math.dist(self.touch, move.target)
            if detour > math.dist(self.position, move.target) + 0.5:
                return "the only way out of a touch is back"
        return None

    def permitted(self) -> Guard:
        """The permit is given only while the latest sample of both lid and stop is clear.

        The motors must also be seen without power first, which proves that the relay has opened.
        """
        doubt = self.stop_latched or self.lid.on or self.lid.latest or self.stop.latest
        return self if doubt or self.supply else replace(self, permit=True, supply_fault_at=math.inf)

    def powered(self) -> Guard:
        return replace(self, supply_proved=self.supply is not False)

    def lifting(self, lower: bool) -> Guard:
        return replace(self, lower=lower and self.permit, lift_proved=False, touch=None)

    def lifted(self) -> Guard:
        return replace(self, lift_proved=self.lift_agrees)

    def homed(self) -> Guard:
        return replace(self, position=HOME)

    def moved(self, finished: Finished) -> Guard:
        return replace(self, position=finished.position, touch=finished.touch)

    def tripped(self) -> Guard:
        """No permit and no position, and the lift is left to its spring."""
        fault_at = math.inf if self.permit else self.supply_fault_at
        inputs = self.lid, self.stop, self.tip_down, self.no_supply
        return Guard(*inputs, self.stop_latched, fault_at, self.relay_welded)

    def unlatched(self) -> Guard:
        return replace(self, stop_latched=self.stop.on)
