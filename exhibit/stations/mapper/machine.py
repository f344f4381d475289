"""A machine with Shannon's senses that remembers every slot it has felt."""

from __future__ import annotations

from enum import StrEnum
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from exhibit.maze.grid import Direction, Slot, Square
from exhibit.maze.machine import Bump, Halt, Here
from exhibit.stations.mapper.chart import OPEN, SHUT, UNFELT, Chart, Route, with_byte


class Aim(StrEnum):
    SEARCH = "search"  # for a goal, by the nearest square that it has not been on
    TRY = "try"  # the shortest way that its map still allows, unfelt slots and all
    RUN = "run"  # a route that nothing unfelt could shorten


class Mapper(Struct, frozen=True):
    """It is built for a size of board, so it knows the rim. Squares go by their number on the chart."""

    chart: Chart
    searched: bytes  # 1 for each square found without a goal in this run
    found: frozenset[int] = frozenset()  # the goals
    start: int = 0
    aim: Aim = Aim.SEARCH
    course: Route = (0,)
    to_go: int = 0  # which is also where it stands on the course
    estimates: bytes = b""
    doubted: bool = False  # it found no way, and has rubbed out its walls to feel them again

    senses_exits: ClassVar[bool] = False

    @classmethod
    def switched_on(cls, width: int, height: int) -> Mapper:
        return cls(Chart.blank(width, height), bytes(width * height))

    @property
    def bits(self) -> int:
        """Two for a slot (unfelt, open, shut) and two for a square (unseen, empty, goal)."""
        return 2 * (len(self.chart.slots) + len(self.searched))

    @property
    def known_shut(self) -> frozenset[Slot]:
        return self.chart.known(SHUT)

    @property
    def goals(self) -> frozenset[Square]:
        return frozenset(map(self.chart.square, self.found))

    @property
    def plan(self) -> tuple[Square, ...]:
        """Where it stands, and then each square that it means to go to."""
        return tuple(map(self.chart.square, self.course[self.to_go :: -1]))

    @property
    def next_plan(self) -> tuple[Square, ...]:
        """The plan that it would set out with from the same start, if it knows of a goal."""
        return self.put_down(Here(self.chart.square(self.start), goal=False)).plan if self.found else ()

    @property
    def route(self) -> tuple[Square, ...]:
        """Its best way from the start to a goal through slots that it knows are open, if it has one."""
        return tuple(map(self.chart.square, reversed(self._sure_route())))

    @property
    def proven(self) -> bool:
        """Whether, by its map, no unfelt slot could shorten that route."""
        return bool(self._proven_route())

    def put_down(self, here: Here) -> Mapper:
        at = self.chart.number(here.square)
        mapper = type(self)(self.chart, bytes(len(self.searched)), self.found, at, course=(at,))._look(here)
        if here.goal:
            return mapper
        route = mapper._proven_route()
        return mapper._follow(route, Aim.RUN) if route else mapper._replan()

    def choose(self) -> Direction | Halt:
        if self.to_go == 0:
            return Halt.GOAL if self._at in self.found else Halt.GAVE_UP
        return self.chart.towards(self.course[self.to_go], self.course[self.to_go - 1])

    def sense(self, felt: Here | Bump) -> Mapper:
        if self.to_go == 0:
            return self
        slot = self._at, self.course[self.to_go - 1]
        if isinstance(felt, Bump):
            doubted = self.doubted and self.chart.between(*slot) != OPEN  # the maze has changed again
            return replace(self, chart=self.chart.marked(*slot, SHUT), doubted=doubted)._replan()
        mapper = replace(self, chart=self.chart.marked(*slot, OPEN), to_go=self.to_go - 1)._look(felt)
        return mapper if felt.goal or mapper.to_go else mapper._replan()

    @property
    def _at(self) -> int:
        return self.course[self.to_go]

    def _look(self, here: Here) -> Mapper:
        at = self._at
        if here.goal:
            return replace(self, found=self.found | {at}, course=(at,), to_go=0)
        mapper = replace(self, searched=with_byte(self.searched, at, 1))
        if at in self.found:  # the goal has been moved
            return replace(mapper, found=self.found - {at}, estimates=b"", doubted=False)
        return mapper

    def _replan(self) -> Mapper:
        if self.found:
            # The old course is good beyond the bump, but only if it was planned with these estimates.
            rest = self.course[: self.to_go] if self.estimates else ()
            estimates = self.estimates or self.chart.flood(self.found)
            course, estimates = self.chart.detour(self._at, rest, estimates)
            if course:
                return replace(self._follow(course, Aim.TRY), estimates=estimates)
        elif course := self.chart.nearest(self._at, self.searched):
            return self._follow(course, Aim.SEARCH)
        if not self.doubted:
            return self._doubt()
        if self.found:  # the goals that it knows are walled off, but there may be another
            return replace(self, found=frozenset(), estimates=b"")._replan()
        return self._follow((self._at,), Aim.SEARCH)

    def _doubt(self) -> Mapper:
        """By the map there is no way, but a wall or the goal may have been moved since it was felt."""
        searched = with_byte(bytes(len(self.searched)), self._at, 1)
        chart = self.chart.assuming(UNFELT, instead_of=SHUT)
        return replace(self, chart=chart, searched=searched, estimates=b"", doubted=True)._replan()

    def _follow(self, course: Route, aim: Aim) -> Mapper:
        return replace(self, course=course, to_go=len(course) - 1, aim=aim)

    def _sure_route(self) -> Route:
        return self.chart.assuming(SHUT, instead_of=UNFELT).shortest(self.start, self.found)

    def _proven_route(self) -> Route:
        route = self._sure_route()
        return route if route and len(route) == len(self.chart.shortest(self.start, self.found)) else ()
