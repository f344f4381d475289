"""Shannon's maze-solving machine (1951): one arrow for each square, and two strategies."""

from __future__ import annotations

from enum import StrEnum
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from exhibit.maze.grid import DIRECTIONS, EAST, WEST, Direction, Square, squares_of
from exhibit.maze.machine import Bump, Halt, Here


class Strategy(StrEnum):
    EXPLORE = "explore"
    GOAL = "goal"


class Wiring(Struct, frozen=True):
    """How the machine is connected: as built, or as in one of Shannon's experiments."""

    skip: bool = True
    shift: tuple[int, int] = (0, 0)  # of the memory's wires, east and north, wrapping round
    reverse_east_west: bool = False  # the sign of a motor's feedback, with its position switches to match
    reverse_north_south: bool = False

    def through_motors(self, direction: Direction) -> Direction:
        """The way the finger goes when the circuit means `direction`; also the reverse."""
        reverse = self.reverse_east_west if direction in (EAST, WEST) else self.reverse_north_south
        return direction.opposite if reverse else direction

    def address(self, square: Square, width: int, height: int) -> int:
        """Which pair of memory relays the position switches select for a square."""
        column = width - 1 - square.column if self.reverse_east_west else square.column
        row = height - 1 - square.row if self.reverse_north_south else square.row
        east, north = self.shift
        return (row + north) % height * width + (column + east) % width


AS_BUILT = Wiring()


class Shannon(Struct, frozen=True):
    """The rules, which the circuit must follow. They also serve other sizes of maze, and searches."""

    width: int
    height: int
    wiring: Wiring
    memory: bytes  # the vector D of each square
    strategy: Strategy = Strategy.EXPLORE
    square: Square = Square(0, 0)
    trying: Direction = EAST
    entrance: Direction = EAST
    skip_armed: bool = False
    counter: int = 0
    running: bool = False

    senses_exits: ClassVar[bool] = False

    @classmethod
    def switched_on(cls, width: int, height: int, wiring: Wiring = AS_BUILT) -> Shannon:
        """Every relay is released: all arrows point east, and it is exploring."""
        return cls(width, height, wiring, bytes(width * height))

    @property
    def bits(self) -> int:
        return 2 * len(self.memory)

    @property
    def limit(self) -> int:
        """The longest route that visits no square twice: 24 moves on Shannon's board."""
        return len(self.memory) - 1

    def put_down(self, here: Here) -> Shannon:
        return replace(self, skip_armed=False, counter=0)._arrive(here)

    def choose(self) -> Direction | Halt:
        return self.wiring.through_motors(self.trying) if self.running else Halt.GOAL

    def sense(self, felt: Here | Bump) -> Shannon:
        if isinstance(felt, Bump):
            return self._try(self.trying.left)
        counter = self.counter + (self.strategy is Strategy.GOAL)
        moved = replace(self, entrance=self.trying.opposite, skip_armed=self.wiring.skip, counter=counter)
        return moved._arrive(felt)

    def _arrive(self, here: Here) -> Shannon:
        if here.goal:
            return replace(self, square=here.square, strategy=Strategy.GOAL, running=False)
        # The "antineurotic circuit". It erases no arrow, so "the old information is doing it harm".
        strategy = Strategy.EXPLORE if self.counter >= self.limit else self.strategy
        arrived = replace(self, square=here.square, strategy=strategy, running=True)
        vector = DIRECTIONS[self.memory[self.address(here.square)]]
        return arrived._try(vector if strategy is Strategy.GOAL else vector.left)

    def _try(self, direction: Direction) -> Shannon:
        """Put a direction into this square's memory and start that motor.

        The paper skips the entrance "on the first rotation". We read that as once a visit, whenever the
        entrance first comes up: only then does the skip save the factor of three that Shannon reports.
        """
        skip = self.skip_armed and direction is self.entrance
        if skip:
            direction = direction.left
        memory = bytearray(self.memory)
        memory[self.address(self.square)] = direction
        return replace(self, memory=bytes(memory), trying=direction, skip_armed=self.skip_armed and not skip)

    def address(self, square: Square) -> int:
        return self.wiring.address(square, self.width, self.height)

    def arrow(self, square: Square) -> Direction:
        """A square's vector, as the way that it would send the finger."""
        return self.wiring.through_motors(DIRECTIONS[self.memory[self.address(square)]])

    @property
    def arrows(self) -> dict[Square, Direction]:
        return {square: self.arrow(square) for square in squares_of(self.width, self.height)}


def pair_for(vector: int) -> tuple[bool, bool]:
    """Which of a square's two relays are up, to hold this vector."""
    return bool(vector & 2), bool(vector & 1)
