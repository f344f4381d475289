"""What the visitor sees of the robot's pencil and dice: the last throw, the last sum, and the battery's trail."""

import math
from functools import lru_cache

from exhibit.core.commands import Sound
from exhibit.maze.grid import Direction, Maze, Square
from exhibit.pages.board.runs import Runs
from exhibit.stations.dice.robot import HIGHEST_DIE, Correction, Markings, PathEnd, Robot, numbers_on
from exhibit.visit.clock import Clock
from exhibit.visit.maze_run import MazeRun
from exhibit.visit.scene import Activity
from exhibit.visit.sounds import Sounds

ROLL, QUICK_ROLL = 0.9, 0.2  # seconds that the dice tumble
MOVE_BY_MOVE = 0.001  # the least dwell, with which a run merges no moves into one stroke
GLIMPSE = 0.5  # seconds that a sum stays, however fast the moves


def last_sum(robot: Robot) -> Correction | None:
    """None if the last step corrected nothing, or was a bump, for which the game has no sum."""
    return robot.updated if robot.updated and robot.updated.end is not PathEnd.BUMP else None


def spreads(correction: Correction | None) -> bool:
    """The battery's value has just reached this path. No die can give so much."""
    return bool(correction and correction.old <= HIGHEST_DIE < correction.new)


def best(numbers: dict[Direction, int]) -> tuple[Direction, int]:
    return max(numbers.items(), key=lambda pair: pair[1])


@lru_cache(maxsize=4)
def bright_crossings(paper: Markings) -> dict[Square, Direction]:
    """Those that the battery's value has reached, each with its best path."""
    bests = {square: best(numbers) for square, numbers in numbers_on(paper).items()}
    return {square: path for square, (path, number) in bests.items() if number > HIGHEST_DIE}


@lru_cache(maxsize=64)
def squares_along(maze: Maze, crossing: Square, path: Direction) -> tuple[Square, ...]:
    """From a crossing to the end of one of its paths."""
    squares = [crossing]
    while not maze.blocked(squares[-1], path):
        squares.append(square := squares[-1].step(path))
        onwards = [way for way in maze.exits(square) if way is not path.opposite]
        if len(onwards) != 1 or square in (crossing, maze.start, *maze.goals):
            break
        (path,) = onwards
    return tuple(squares)


class Pencil(Activity):
    def __init__(self, clock: Clock, sounds: Sounds, runs: Runs[Robot]) -> None:
        self._clock, self._sounds, self._runs = clock, sounds, runs
        self.dice: tuple[tuple[Direction, int], ...] = ()  # of the last roll, each with its path
        self.sum: Correction | None = None
        self.lands_at = self._written_at = -math.inf
        self._in_hand: MazeRun[Robot] | None = None  # the run whose dice wait for the visitor
        self._latest: Correction | None = None

    @property
    def unrolled(self) -> bool:
        return self._in_hand is not None and self._in_hand.under_way

    @property
    def landed(self) -> bool:
        return not self.unrolled and self._clock.now >= self.lands_at

    @property
    def written(self) -> Robot:
        """The robot whose paper is on screen: nothing is written until the dice have landed."""
        return self._runs.machine if self.landed or not self._runs.latest else self._runs.latest.before

    def follow(self, run: MazeRun[Robot], leisurely: bool) -> None:
        """The robot has been put down, or has made a move. At a new crossing its dice are still to be rolled."""
        robot, now = run.machine, self._clock.now
        if correction := last_sum(robot):
            self._latest = correction
            if leisurely or robot.rolled or spreads(correction) or now >= self._written_at + GLIMPSE:
                self.sum, self._written_at = correction, now
        self.lands_at, self._in_hand = now, None
        if robot.rolled:
            self.dice, self._in_hand = robot.rolled, run

    def roll(self, leisurely: bool) -> None:
        self._in_hand = None
        self.lands_at = self._written_at = self._clock.now + (ROLL if leisurely else QUICK_ROLL)
        self._sounds.play(Sound.DICE)

    def skip_roll(self) -> None:
        self._in_hand = None

    def tick(self) -> None:
        """A robot that stands still shows its latest sum."""
        if (run := self._runs.latest) and not run.going:
            self.sum = self._latest

    @property
    def deadline(self) -> float:
        return self.lands_at if self.lands_at > self._clock.now else math.inf
