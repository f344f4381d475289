"""Leads any maze machine through a maze with a finger, in the cabinet or on screen."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import Generic, NamedTuple

from msgspec.structs import replace

from exhibit.core.commands import Sound
from exhibit.core.finger import (
    Bumped,
    Cross,
    Done,
    Feel,
    FingerOrder,
    Gliding,
    Interrupted,
    Moved,
    Place,
    Pose,
    Report,
)
from exhibit.core.texts import speech
from exhibit.maze.grid import EAST, NORTH, SOUTH, WEST, Maze, Square
from exhibit.maze.machine import Halt, M, Machine, Step, placed, steps, take_step
from exhibit.visit.finger import Finger
from exhibit.visit.phases import Cue, Phase
from exhibit.visit.run import Run
from exhibit.visit.scene import Action
from exhibit.visit.screen_finger import ScreenFinger
from exhibit.visit.tally import Tally
from exhibit.visit.visit import Visit

PLACING_SPEED = 2.0  # the least speed for being put down, which teaches nothing
WAYS = {EAST: speech("East,"), NORTH: speech("North,"), WEST: speech("West,"), SOUTH: speech("South,")}


class Pace(NamedTuple):
    speed: float  # 1 is a gantry's
    dwell: float = 0.0  # seconds to stand still after each step


class Follower(Generic[M]):
    """Sets a run's pace, and is told how the run goes. A scene has these methods where it needs them."""

    def pace(self, run: MazeRun[M]) -> Pace:
        """Asked at every tick and after every step."""
        return Pace(run.visit.visitor.speed)

    def quick_twin(self, machine: M) -> Machine:
        """One that makes the same moves, for looking far ahead within a frame."""
        return machine

    def began(self, run: MazeRun[M]) -> None:
        """The run is about to start."""

    def put_down(self, run: MazeRun[M]) -> None:
        """The finger is on the start, and the machine has made its first choice."""

    def stepped(self, run: MazeRun[M], step: Step[M]) -> None:
        run.tell_of(step)

    def halted(self, run: MazeRun[M]) -> None:
        """The run is over, at the goal or not."""
        run.ring_at_the_goal()


def orders(machine: M, maze: Maze, square: Square) -> Iterator[Cross | Feel]:
    """Look ahead: what the machine will do against these walls, with straight moves merged."""
    for (direction, bumped), alike in groupby(
        steps(machine, maze, square), lambda s: (s.direction, s.bumped)
    ):
        if bumped:
            yield from (Feel(direction) for _ in alike)
        else:
            yield Cross(direction, sum(1 for _ in alike))


class MazeRun(Run, Generic[M]):
    """One run from the start. Only the finger's `Moved` and `Bumped` advance the machine."""

    def __init__(self, visit: Visit, machine: M, maze: Maze, follower: Follower[M]) -> None:
        super().__init__(visit)
        self.machine, self.maze, self._follower = machine, maze, follower
        self.finger: Finger = ScreenFinger(visit.clock, maze.start)
        self.pace = Pace(visit.visitor.speed)
        self.tally = Tally(maze.start)
        self.before = machine  # as it was a step ago
        self.last: Step[M] | None = None
        self.stepped_at = -math.inf
        self.disturbed = False  # the maze has changed under it, or the finger has felt another
        self._still_until = 0.0
        self._let_go()

    @property
    def square(self) -> Square:
        return self.tally.square

    @property
    def begun(self) -> bool:
        """The machine has been put down."""
        return self.stepped_at > -math.inf

    @property
    def reached(self) -> bool:
        return self.phase is Phase.ENDED and self.machine.choose() is Halt.GOAL

    def go(self, cue: Cue = Cue.GO) -> None:
        if self.phase is Phase.READY:
            self._follower.began(self)
        self._choose_finger()
        self.cue(cue)
        self._still_until = 0.0
        self.tick()

    def take_up(self, before: M, last: Step[M] | None, tally: Tally) -> None:
        """Be paused in the middle of a run, where the machine that it was given stands."""
        self.before, self.last, self.tally, self.stepped_at = before, last, tally, self.visit.clock.now
        self.phase = Phase.ENDED if isinstance(self.machine.choose(), Halt) else Phase.PAUSED
        self.finger = ScreenFinger(self.visit.clock, self.square)
        self._let_go()
        self._misplaced = False

    def lift(self, cue: Cue = Cue.LIFT) -> None:
        """Let go of the finger. It is placed again when the run goes on."""
        self.cue(cue)
        self._let_go()

    def leave(self) -> None:
        self.lift()

    def overrule(self, machine: M) -> None:
        """The visitor has made the machine's choice for it."""
        self.machine = machine

    def tell_of(self, step: Step[M]) -> None:
        """By a sound, and in words for a listener."""
        self.visit.sounds.play(Sound.BUMP if step.bumped else Sound.CLICK)
        self.narrate(step)

    def narrate(self, step: Step[M]) -> None:
        where = speech("bump!") if step.bumped else speech("to {square}.", square=step.square)
        self.visit.voice.narrate(WAYS[step.direction], where)

    def ring_at_the_goal(self) -> None:
        if self.reached:
            self.visit.sounds.ring_bell()

    def tick(self) -> None:
        self.pace = self._follower.pace(self)
        self.finger.tick()
        if self._wants_order and self.visit.clock.now >= self._still_until:
            self._give_order()

    @property
    def deadline(self) -> float:
        waiting = self._wants_order and self._still_until > self.visit.clock.now
        return self._still_until if waiting else self.finger.deadline

    def _choose_finger(self) -> None:
        """Called whenever the run starts or carries on. This one keeps to the screen."""

    def _let_go(self) -> None:
        if self._order:
            self.finger.let_go()
        pose = Pose(*self.square)
        self.pose: Callable[[float], Pose] = lambda now: pose
        self._misplaced = self.phase is not Phase.ENDED  # the finger is not on the machine's square

    @property
    def _order(self) -> FingerOrder | None:
        return self.finger.order_of(self._hear)

    @property
    def _wants_order(self) -> bool:
        return (self.going or (self.phase is Phase.ENDED and self._misplaced)) and not self._order

    def _give_order(self) -> None:
        order: Place | Cross | Feel
        if self._misplaced:
            order = Place(self.square, max(self.pace.speed, PLACING_SPEED))
        elif self.visit.voice.speaking:
            return
        else:
            order = replace(next(orders(self.machine, self.maze, self.square)), pace=self.pace.speed)
            singly = self.phase is Phase.STEPPING or self.pace.dwell or self.visit.voice.listening
            if singly and isinstance(order, Cross):
                order = replace(order, squares=1)
        self.finger.send(self.finger.within_limits(order), self._hear)

    def _hear(self, order: FingerOrder, report: Report) -> None:
        match order, report:
            case _, Gliding(pose):
                self.pose = pose
            case Cross(direction) | Feel(direction), Moved() | Bumped():
                if self._misplaced or self.machine.choose() is not direction:
                    self._misplaced = True  # the board changed under a long stroke, and it has overrun
                else:
                    self._step(take_step(self.machine, self.maze, self.square, direction, report == Bumped()))
            case _, Done():
                self._still_until = self.visit.clock.now + self._follower.pace(self).dwell
                if isinstance(order, Place):
                    self._placed()
            case _, Interrupted():
                self._misplaced = True
                if not self.finger.ready:
                    self.lift()

    def _placed(self) -> None:
        self._misplaced = False
        if not self.begun:
            self._become(placed(self.machine, self.maze, self.square), partial(self._follower.put_down, self))

    def _step(self, step: Step[M]) -> None:
        self.last = step
        self.tally.count(step.direction, step.bumped, self.visit.clock.now)
        self.cue(Cue.STEPPED)
        self._become(step.machine, partial(self._follower.stepped, self, step))

    def _become(self, machine: M, tell_follower: Action) -> None:
        self.before, self.machine, self.stepped_at = self.machine, machine, self.visit.clock.now
        if halted := isinstance(machine.choose(), Halt):
            self.cue(Cue.HALT)
        tell_follower()
        self.pace = self._follower.pace(self)
        if halted:
            self._follower.halted(self)
