"""The pace of a visitor's first run: a few slow steps, each explained, and then quicker and quicker."""

import math

from exhibit.stations.shannon.circuit_machine import RelayMachine
from exhibit.visit.maze_run import MazeRun, Pace

SPEED, DWELL = 0.8, 1.7
LAST_STEP_AFTER = 5.5  # seconds from being put down, so that the explaining is over within 12 s of Go
LAST_STEP_BY = 7.0  # or seconds from Go, for a real finger, which takes a while to be put down
OVER_AFTER = 11.8  # seconds from Go; the last step that is explained stays until then
GATHERING = 1.3  # how much quicker each later step is than the one before


class Lesson:
    def __init__(self, level: int, now: float) -> None:
        self._over_at = now + OVER_AFTER
        self._level = level
        self._last_step_after = now + LAST_STEP_BY
        self._ends = math.inf
        self._slow_steps = 0

    def pace(self, run: MazeRun[RelayMachine]) -> Pace:
        """At most the visitor's speed. A visitor who changes that is in charge."""
        visitor, now, tally = run.visit.visitor, run.visit.clock.now, run.tally
        if visitor.level != self._level:
            self._level = 0
            return Pace(visitor.speed)
        if run.begun:
            self._last_step_after = min(self._last_step_after, now + LAST_STEP_AFTER)
        unheard = run.visit.voice.listening and not tally.moves  # speech is slow, and a move is the point
        if run.stepped_at > self._last_step_after and not unheard:
            self._ends = min(self._ends, max(run.stepped_at + DWELL, self._over_at))
        if now >= self._ends:
            gathered = GATHERING ** min(10, tally.tries - self._slow_steps)
            return Pace(run.finger.slowed(visitor.speed, min(1.0, gathered / visitor.speed)))
        self._slow_steps = tally.tries
        return Pace(min(visitor.speed, SPEED), DWELL if self._ends == math.inf else self._ends - now)
