"""The mapper's map, and the ways across it. Squares go by their number, row by row from A1."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush

from msgspec import Struct
from msgspec.structs import replace

from exhibit.maze.grid import EAST, NORTH, SOUTH, WEST, Direction, Slot, Square, slots_of

UNFELT, OPEN, SHUT = range(3)

Route = tuple[int, ...]  # from its end backwards, so a square's index is the moves still to go


@lru_cache(maxsize=4)
def ways_of(width: int, height: int) -> tuple[dict[int, int], ...]:
    """For each square, its neighbours and the number of the slot that leads to each."""
    ways: tuple[dict[int, int], ...] = tuple({} for _ in range(width * height))
    for number, slot in enumerate(slots_of(width, height)):
        one, other = (square.row * width + square.column for square in slot.between)
        ways[one][other] = ways[other][one] = number
    return ways


class Chart(Struct, frozen=True):
    """What is known of each slot."""

    width: int
    height: int
    slots: bytes

    @classmethod
    def blank(cls, width: int, height: int) -> Chart:
        return cls(width, height, bytes(len(slots_of(width, height))))

    @property
    def ways(self) -> tuple[dict[int, int], ...]:
        return ways_of(self.width, self.height)

    def number(self, square: Square) -> int:
        return square.row * self.width + square.column

    def square(self, number: int) -> Square:
        return Square(number % self.width, number // self.width)

    def towards(self, square: int, neighbour: int) -> Direction:
        if neighbour > square:
            return NORTH if neighbour - square == self.width else EAST
        return SOUTH if square - neighbour == self.width else WEST

    def known(self, state: int) -> frozenset[Slot]:
        slots = zip(slots_of(self.width, self.height), self.slots, strict=True)
        return frozenset(slot for slot, known in slots if known == state)

    def between(self, one: int, other: int) -> int:
        return self.slots[self.ways[one][other]]

    def marked(self, one: int, other: int, state: int) -> Chart:
        return replace(self, slots=with_byte(self.slots, self.ways[one][other], state))

    def assuming(self, state: int, instead_of: int) -> Chart:
        return replace(self, slots=self.slots.replace(bytes([instead_of]), bytes([state])))

    def nearest(self, origin: int, passed_over: bytes) -> Route:
        """A shortest way to a square that is 0 in `passed_over`, if every unfelt slot is open; or nothing."""
        came_from = {origin: origin}
        found = next((square for square in self._outwards(came_from) if not passed_over[square]), None)
        return () if found is None else _back_from(found, came_from)

    def shortest(self, origin: int, goals: frozenset[int]) -> Route:
        return self.nearest(origin, bytes(square not in goals for square in range(len(self.ways))))

    def flood(self, goals: frozenset[int]) -> bytes:
        """The fewest moves from each square to a goal, if every unfelt slot is open, packed for `detour`."""
        came_from = {goal: goal for goal in goals}
        moves = array("I", [len(self.ways)]) * len(self.ways)
        for square in self._outwards(came_from):
            moves[square] = 0 if square in goals else moves[came_from[square]] + 1
        return moves.tobytes()

    def _outwards(self, came_from: dict[int, int]) -> Iterator[int]:
        """The squares within reach of those in `came_from`, nearest first. It notes there how each was reached."""
        ways, slots, frontier = self.ways, self.slots, deque(came_from)
        while frontier:
            yield (square := frontier.popleft())
            for beyond, slot in ways[square].items():
                if slots[slot] != SHUT and beyond not in came_from:
                    came_from[beyond] = square
                    frontier.append(beyond)

    def detour(self, origin: int, rest: Route, estimates: bytes) -> tuple[Route, bytes]:
        """A shortest way to a goal, or nothing, and better estimates for the next search.

        This is adaptive A*. The estimates come from an earlier flood, and a new wall cannot make them too
        high. The search ends as soon as it joins `rest`, the part of the old plan that is still good.
        """
        ways, slots, at_least = self.ways, self.slots, array("I", estimates)
        moves, came_from = {origin: 0}, {origin: origin}
        searched: list[int] = []
        frontier = [(at_least[origin], at_least[origin], origin)]
        while frontier:
            total, to_go, square = heappop(frontier)
            if total > moves[square] + to_go:
                continue
            if to_go == 0 or (to_go < len(rest) and rest[to_go] == square):
                for passed in searched:
                    at_least[passed] = total - moves[passed]
                return rest[:to_go] + _back_from(square, came_from), at_least.tobytes()
            searched.append(square)
            further = moves[square] + 1
            for beyond, slot in ways[square].items():
                if slots[slot] != SHUT and further < moves.get(beyond, further + 1):
                    moves[beyond], came_from[beyond] = further, square
                    heappush(frontier, (further + at_least[beyond], at_least[beyond], beyond))
        return (), estimates


def _back_from(square: int, came_from: dict[int, int]) -> Route:
    route = [square]
    while came_from[route[-1]] != route[-1]:
        route.append(came_from[route[-1]])
    return tuple(route)


def with_byte(data: bytes, index: int, value: int) -> bytes:
    return data if data[index] == value else b"".join((data[:index], bytes([value]), data[index + 1 :]))
