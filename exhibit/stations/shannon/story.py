"""What has happened to Shannon's machine since it was switched on. The screen knows this; the machine does not."""

import math
from enum import IntEnum

from msgspec.structs import replace

from exhibit.maze.grid import Maze, Square
from exhibit.maze.machine import Step
from exhibit.pages.board.runs import Runs
from exhibit.stations.shannon.circuit_machine import RelayMachine
from exhibit.stations.shannon.machine import Strategy
from exhibit.stations.shannon.trap import ring_of
from exhibit.visit.maze_run import MazeRun
from exhibit.visit.mazes import Mazes
from exhibit.visit.tally import Tally


class Act(IntEnum):
    EXPLORE = 1
    REMEMBER = 2
    TRICK = 3


class Story:
    def __init__(self, runs: Runs[RelayMachine], mazes: Mazes, forgot: bool = False) -> None:
        self.runs, self.mazes = runs, mazes
        self.forgot = forgot  # it has just been switched off and on
        self.act = Act.EXPLORE
        self.felt: frozenset[Square] = frozenset()
        self.known: frozenset[Square] = frozenset()  # as `felt` was when this run began
        self.first_run: MazeRun[RelayMachine] | None = None
        self.ring: tuple[Square, ...] = ()  # that it is or was caught in
        self.misled = False  # in this run it has bumped on a square that it knew
        self.broke_out_at = -math.inf  # in this run
        self.was_tricked = False
        self._learned: Maze | None = None

    @property
    def maze_is_as_learned(self) -> bool:
        return bool(self._learned and self._learned == replace(self.mazes.shown, start=self._learned.start))

    @property
    def broke_out(self) -> bool:
        """In this run the counter ran out before the goal."""
        return self.broke_out_at > -math.inf

    @property
    def surprised(self) -> bool:
        """Its memory has just led it into a wall for the first time, or it has just broken out."""
        run = self.runs.latest
        if not (run and run.last and run.before.strategy is Strategy.GOAL):
            return False
        return self.broke_out or (self.act is Act.TRICK and run.last.bumped and run.tally.bumps == 1)

    @property
    def comparing(self) -> tuple[Tally, Tally] | None:
        """The first run and the remembered one, when they stand side by side."""
        first, last = self.first_run, self.runs.finished
        if first and last and self.act is Act.REMEMBER and first.maze == last.maze:
            return first.tally, last.tally
        return None

    def turn_to(self, act: Act) -> None:
        self.act = act

    def take_as_learned(self, maze: Maze, felt: frozenset[Square]) -> None:
        self._learned, self.felt = maze, felt

    def begin(self, run: MazeRun[RelayMachine]) -> None:
        self.ring, self.known, self.broke_out_at = (), self.felt, -math.inf
        self.forgot = self.misled = False
        if run.machine.strategy is Strategy.EXPLORE:
            self.act = Act.EXPLORE
        else:
            self.act = Act.REMEMBER if self.maze_is_as_learned else Act.TRICK

    def put_down(self, run: MazeRun[RelayMachine]) -> None:
        self.felt |= {run.square}

    def follow(self, run: MazeRun[RelayMachine], step: Step[RelayMachine]) -> None:
        self.felt |= {step.square}
        self.misled |= step.bumped and step.square in self.known
        if run.before.strategy is Strategy.GOAL:  # a bump turns an arrow, which opens the ring
            self.ring = () if step.bumped else ring_of(list(run.tally.path))
            if step.machine.strategy is Strategy.EXPLORE:
                self.broke_out_at = run.stepped_at

    def end(self, run: MazeRun[RelayMachine]) -> None:
        self._learned = run.maze
        self.was_tricked |= self.act is Act.TRICK and self.broke_out
        if self.act is Act.EXPLORE:
            self.first_run = run

    def maze_changed(self) -> None:
        if self.runs.under_way and self.act is Act.REMEMBER and not self.maze_is_as_learned:
            self.act = Act.TRICK
