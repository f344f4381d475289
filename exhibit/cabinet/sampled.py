"""What the panel and the board share: when to look at their switches, on which thread, and their faults."""

import math
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence, Set
from random import Random
from typing import Generic, NamedTuple

from exhibit.core.commands import Command, Doze
from exhibit.core.events import Event
from exhibit.core.fault_changes import FaultChanges
from exhibit.core.faults import Fault
from exhibit.core.part import Part
from hardware.causes import Cause
from hardware.switches import Name, Sample, Source, Switches

SPIN_SECONDS = 0.0004  # a shorter wait is spent watching the clock, since a sleep would overrun it


class Periods(NamedTuple):
    """The most seconds between samples of real switches, while none is changing."""

    still: float
    dozing: float


class SampledPart(Part, ABC, Generic[Name]):
    """Real switches are polled: from `tick`, or on a thread once that is started.

    Virtual ones have no `periods`. They are looked at when they are moved, and when a timer runs out.
    """

    def __init__(
        self,
        source: Source[Name],
        switches: Switches[Name],
        periods: Periods | None,
    ) -> None:
        self._source = source
        self._switches = switches
        self._periods = periods
        self._news: deque[Event] = deque()
        self._fault_changes = FaultChanges()
        self._alarm = math.inf  # a time at which to `_interpret`, even if nothing has moved
        self._random = Random(0)
        self._sample_cost = 0.0  # seconds of CPU, measured on the thread
        self._due = -math.inf if periods else math.inf
        self._dozing = self._closing = False
        self._failure: Exception | None = None
        self._nudge = threading.Event()
        self._thread: threading.Thread | None = None

    def start_thread(self, wake: Callable[[], None]) -> None:
        """It calls `wake` when it has news."""
        if self._periods:
            name = type(self).__name__.lower()
            self._thread = threading.Thread(target=self._poll, args=[wake], name=name, daemon=True)
            self._thread.start()

    @abstractmethod
    def _interpret(self, sample: Sample[Name], changed: Set[Name], now: float) -> set[Fault]:
        """Add to the news whatever these changes mean, and give the faults that stand."""

    @abstractmethod
    def _label(self, name: Name) -> str:
        """What staff call this wire."""

    def obey(self, command: Command, now: float) -> None:
        if isinstance(command, Doze) and self._periods:
            self._dozing = command.asleep
            self._due = min(self._due, now)
            self._nudge.set()

    def tick(self, now: float) -> Sequence[Event]:
        if self._failure:
            raise RuntimeError(f"the {type(self).__name__.lower()} can no longer be read") from self._failure
        if now >= self._due and not self._thread:
            self._sample(now)
        return [self._news.popleft() for _ in range(len(self._news))]

    @property
    def deadline(self) -> float:
        return math.inf if self._thread else self._due

    def close(self) -> None:
        self._closing = True
        self._nudge.set()
        if self._thread:
            self._thread.join()
        self._source.close()

    def _sample(self, now: float) -> None:
        switches = self._switches
        sample = self._source.read()
        if now >= self._alarm or not switches.at_rest(sample):
            faults = self._interpret(sample, switches.feed(sample, now), now)
            faults |= {Fault(Cause.NOISE, self._label(name)) for name in switches.noise.until}
            self._news.extend(self._fault_changes.become(faults))
        self._due = now + self._gap(self._periods) if self._periods else min(self._alarm, switches.due(now))

    def _gap(self, periods: Periods) -> float:
        """Seconds to the next sample. It is random, so that no train of spikes can keep in step.

        It is also longer than a sample takes, or samples would come back to back at a steady rate.
        """
        changing = max(self._switches.period, 2 * self._sample_cost) * self._random.uniform(0.5, 1.5)
        still = (periods.dozing if self._dozing else periods.still) * self._random.uniform(0.8, 1.0)
        return min(changing, still)

    def _poll(self, wake: Callable[[], None]) -> None:
        try:
            while not self._closing:
                cpu = time.thread_time()
                self._sample(time.monotonic())
                self._sample_cost = time.thread_time() - cpu
                if self._news:
                    wake()
                if (wait := self._due - time.monotonic()) < SPIN_SECONDS:
                    while time.monotonic() < self._due:
                        pass
                elif self._nudge.wait(wait):
                    self._nudge.clear()
        except Exception as error:  # `tick` raises it on the loop's thread
            self._failure = error
            wake()
