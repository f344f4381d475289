"""The time as scenes know it, and the two things that make it pass in a scene: timers and chores."""

import math
from collections.abc import Callable, Iterator
from itertools import islice

from exhibit.visit.scene import Activity
from exhibit.visit.voice import Voice


class Clock:
    """The loop sets it at the start of each turn."""

    def __init__(self, now: float) -> None:
        self.now = now


class Timer(Activity):
    """Does something once, a while after it is started. Given the `voice`, it waits for that to be silent."""

    def __init__(self, clock: Clock, action: Callable[[], object], voice: Voice | None = None) -> None:
        self._clock, self._action, self._voice = clock, action, voice
        self._due = math.inf

    def start(self, seconds: float) -> None:
        self._due = self._clock.now + seconds

    def cancel(self) -> None:
        self._due = math.inf

    @property
    def running(self) -> bool:
        return self._due < math.inf

    @property
    def deadline(self) -> float:
        return math.inf if self._voice and self._voice.speaking else self._due

    def tick(self) -> None:
        if self._clock.now >= self.deadline:
            self.cancel()
            self._action()

    def leave(self) -> None:
        self.cancel()


class Chore(Activity):
    """Long thinking, done a few slices at a time between frames. The work yields wherever it can pause."""

    GAP = 0.004

    def __init__(
        self,
        clock: Clock,
        work: Iterator[object],
        slices: int = 1,
        then: Callable[[], object] = lambda: None,
        gap: float = GAP,
    ) -> None:
        self._clock, self._work, self._slices, self._then, self._gap = clock, work, slices, then, gap
        self._due = clock.now

    @property
    def done(self) -> bool:
        return self._due == math.inf

    @property
    def deadline(self) -> float:
        return self._due

    def tick(self) -> None:
        if self._clock.now >= self._due:
            self._due = self._clock.now + self._gap
            if len(list(islice(self._work, self._slices))) < self._slices:
                self._due = math.inf
                self._then()
