"""The robot of the dice game. It writes a number on each path and takes the highest.

A path runs from a crossing to the next crossing, dead end or battery, however many squares that is. A crossing is a
square with three or four ways out, or the start if it has two. Any other square with two is part of a corridor.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from itertools import chain
from random import Random
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from exhibit.maze.grid import FULL_WORTH, Direction, Square, slots_of, squares_of
from exhibit.maze.machine import Bump, Halt, Here

DEAD_END = -1
HIGHEST_DIE = 6


class Exploration(Struct, frozen=True):
    """The chance of taking a random path. It may fall evenly, to nothing after `falls_over` rounds."""

    rate: float = 0.0
    falls_over: int | None = None

    def in_round(self, number: int) -> float:
        return self.rate * max(0, 1 - max(0, number - 1) / self.falls_over) if self.falls_over else self.rate


GREEDY = Exploration()


class Marking(Struct, frozen=True, cache_hash=True, gc=False):
    """What is written on one square: a number for each path of a crossing, or a dead end's −1."""

    paths: tuple[Direction, ...] = ()
    numbers: tuple[int, ...] = ()

    @property
    def by_path(self) -> dict[Direction, int]:
        return dict(zip(self.paths, self.numbers, strict=True))


BLANK = Marking()
Markings = tuple[tuple[Marking, ...], ...]  # row by row, so that a correction copies only one row


class PathEnd(StrEnum):
    """What a path has led to."""

    CROSSING = "crossing"
    DEAD_END = "dead end"
    BATTERY = "battery"
    BUMP = "bump"


class Correction(Struct, frozen=True, gc=False):
    """The path just taken gets a new number, which may be the same as its old one."""

    square: Square
    path: Direction
    old: int
    new: int
    end: PathEnd


def next_chance(seed: int) -> tuple[int, float]:
    """The next seed and a chance from 0 to 1, from a 64-bit linear congruential generator with Knuth's constants."""
    seed = (seed * 6364136223846793005 + 1442695040888963407) & 0xFFFF_FFFF_FFFF_FFFF
    return seed, (seed >> 11) / 2**53


def written(paper: Markings, square: Square, marking: Marking) -> Markings:
    rows, row = list(paper), list(paper[square.row])
    row[square.column] = marking
    rows[square.row] = tuple(row)
    return tuple(rows)


def numbers_on(paper: Markings) -> dict[Square, dict[Direction, int]]:
    """Every crossing and dead end that has been written on."""
    squares = zip(squares_of(len(paper[0]), len(paper)), chain(*paper), strict=True)
    return {square: marking.by_path for square, marking in squares if marking.paths}


class Robot(Struct, frozen=True):
    """`rolled` and `updated` tell of the last step."""

    paper: Markings
    seed: int
    exploration: Exploration = GREEDY
    round: int = 0
    learned: bool = False  # whether this round has written or corrected anything
    start: Square = Square(0, 0)
    square: Square = Square(0, 0)
    paths: tuple[Direction, ...] = ()  # the ways out of this square, less any that it has bumped into
    choice: Direction | Halt = Halt.GAVE_UP
    taken: tuple[Square, Direction] | None = None  # the path that it is on; none on the way out of a dead end
    rolled: tuple[tuple[Direction, int], ...] = ()
    updated: Correction | None = None

    senses_exits: ClassVar[bool] = True

    @classmethod
    def switched_on(cls, width: int, height: int, seed: int = 0, exploration: Exploration = GREEDY) -> Robot:
        return cls(((BLANK,) * width,) * height, Random(f"dice {seed}").getrandbits(64), exploration)

    @property
    def bits(self) -> int:
        """A signed number for each direction of every path there could be."""
        width, height = len(self.paper[0]), len(self.paper)
        return 2 * len(slots_of(width, height)) * (1 + (FULL_WORTH + width * height).bit_length())

    @property
    def rate(self) -> float:
        return self.exploration.in_round(self.round)

    @property
    def finished(self) -> bool:
        """The game's stopping rule: a whole round has written and changed nothing."""
        return self.choice is Halt.GOAL and not self.learned

    @property
    def at_crossing(self) -> bool:
        return bool(self.taken and self.taken[0] == self.square)

    def numbers_at(self, square: Square) -> dict[Direction, int]:
        return self.paper[square.row][square.column].by_path

    @property
    def numbers(self) -> dict[Square, dict[Direction, int]]:
        return numbers_on(self.paper)

    def taking(self, path: Direction) -> Robot:
        """A visitor chooses for it. Only a crossing has a choice, and only among its `paths`."""
        allowed = self.at_crossing and path in self.paths
        return replace(self, choice=path, taken=(self.square, path)) if allowed else self

    def exploring(self, exploration: Exploration) -> Robot:
        return replace(self, exploration=exploration)

    def put_down(self, here: Here) -> Robot:
        return replace(self, round=self.round + 1, learned=False, start=here.square, taken=None)._reach(here)

    def choose(self) -> Direction | Halt:
        return self.choice

    def sense(self, felt: Here | Bump) -> Robot:
        way = self.choice
        if isinstance(way, Halt):
            return self
        if isinstance(felt, Bump):  # the game knows no bump, so the path counts as one that ends dead
            paths = tuple(path for path in self.paths if path is not way)
            return replace(self, paths=paths, rolled=())._correct(DEAD_END, PathEnd.BUMP)._go_on()
        square, exits = felt.square, felt.exits
        if len(exits) != 2 or felt.goal or square == self.start:
            return self._reach(felt)
        onwards = exits[1] if exits[0] == way ^ 2 else exits[0]  # `way ^ 2` is the way back
        robot = replace(self, square=square, paths=exits, choice=onwards, rolled=(), updated=None)
        # Where the maze has changed, a corridor may once have been a crossing.
        return robot._write(square, BLANK) if self.paper[square.row][square.column].paths else robot

    @property
    def _marking(self) -> Marking:
        return self.paper[self.square.row][self.square.column]

    def _write(self, square: Square, marking: Marking) -> Robot:
        return replace(self, paper=written(self.paper, square, marking), learned=True)

    def _reach(self, here: Here) -> Robot:
        """The end of a path: write on this square, correct the path behind, and choose the next."""
        robot = replace(self, square=here.square, paths=here.exits, rolled=())
        if here.goal:
            return replace(
                robot._correct(here.worth, PathEnd.BATTERY), paths=(), choice=Halt.GOAL, taken=None
            )
        if robot._marking.paths != here.exits:
            robot = robot._number_the_paths()
        if len(here.exits) > 1:
            return robot._correct(max(robot._marking.numbers), PathEnd.CROSSING)._go_on()
        return robot._correct(DEAD_END, PathEnd.DEAD_END)._go_on()

    def _number_the_paths(self) -> Robot:
        """A dead end gets −1. At a crossing each new path gets a die, and one that has gone is rubbed out."""
        if len(self.paths) < 2:
            return self._write(self.square, Marking(self.paths, (DEAD_END,) * len(self.paths)))
        numbers = self._marking.by_path if len(self._marking.paths) > 1 else {}
        seed, rolled = self.seed, {}
        for path in self.paths:
            if path not in numbers:
                seed, chance = next_chance(seed)
                numbers[path] = rolled[path] = 1 + int(chance * HIGHEST_DIE)
        marking = Marking(self.paths, tuple(numbers[path] for path in self.paths))
        return replace(self, seed=seed, rolled=tuple(rolled.items()))._write(self.square, marking)

    def _correct(self, ahead: int, end: PathEnd) -> Robot:
        """The path just taken gets the highest number ahead, minus one."""
        if not self.taken:
            return replace(self, updated=None)
        square, path = self.taken
        marking = self.paper[square.row][square.column]
        if path not in marking.paths or len(marking.paths) < 2:  # the maze has changed there
            return replace(self, updated=None)
        place, numbers = marking.paths.index(path), list(marking.numbers)
        old = numbers.pop(place)
        if end is PathEnd.DEAD_END or end is PathEnd.BUMP:
            ahead = self._worth_of_dead_end(max(numbers))
        robot = replace(self, updated=Correction(square, path, old, ahead - 1, end))
        numbers.insert(place, ahead - 1)
        return robot if old == ahead - 1 else robot._write(square, Marking(marking.paths, tuple(numbers)))

    def _worth_of_dead_end(self, best_other_path: int) -> int:
        """Our one departure. Where −2 would be a crossing's highest number, the text's robot goes in for ever."""
        return min(DEAD_END, best_other_path)

    def _go_on(self) -> Robot:
        """Only a crossing has a choice."""
        if not self.paths:
            return replace(self, choice=Halt.GAVE_UP, taken=None)
        if len(self._marking.paths) < 2:
            return replace(self, choice=self.paths[0], taken=None)
        seed, path = self._pick()
        return replace(self, seed=seed, choice=path, taken=(self.square, path))

    def _pick(self) -> tuple[int, Direction]:
        """The path with the highest number. Chance breaks a tie, and sometimes chooses for an explorer."""
        seed = self.seed
        if self.exploration.rate:
            seed, chance = next_chance(seed)
            if chance < self.rate:
                return _any_of(self.paths, seed)
        numbers = self._marking.by_path
        highest = max(map(numbers.__getitem__, self.paths))
        best = [path for path in self.paths if numbers[path] == highest]
        return _any_of(best, seed) if len(best) > 1 else (seed, best[0])


def _any_of(paths: Sequence[Direction], seed: int) -> tuple[int, Direction]:
    seed, chance = next_chance(seed)
    return seed, paths[int(chance * len(paths))]
