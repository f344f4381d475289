"""The computer on its own track: a tree with two branches at every choice point."""

from __future__ import annotations

from typing import Generic, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from exhibit.maze.trials import PATIENCE
from exhibit.stations.wallace.computer import LEVELS, C, MemorySwitches, Motor, Order, Post, hopeless


class Spot(NamedTuple):
    """Where a guidepost stands: after `level` choices, on the `branch` counted from 0 at the left."""

    level: int
    branch: int

    @property
    def behind(self) -> Spot:
        return Spot(self.level - 1, self.branch // 2)

    def ahead(self, order: Order | None) -> Spot:
        return Spot(self.level + 1, 2 * self.branch + (order is Order.RIGHT))


NO_GOAL = -1
PRE_START, ENTRANCE = Spot(-2, 0), Spot(-1, 0)  # the entrance has a choice-point post, but no track switch


class Railway(Struct, Generic[C], frozen=True):
    """The ends are the places on level `depth`. `goal` is the end with the goal post."""

    computer: C
    depth: int = LEVELS
    goal: int = NO_GOAL
    place: Spot = PRE_START
    dead_ends: int = 0  # met since it was last started
    sweeps: tuple[MemorySwitches, ...] = ()  # at each time since then that it has backed out to the entrance

    @property
    def ends(self) -> int:
        return 1 << self.depth

    @property
    def running(self) -> bool:
        return self.computer.motor is not Motor.STOPPED

    @property
    def heading_for(self) -> Spot:
        """The next guidepost; where it stands, if it has stopped."""
        if not self.running:
            return self.place
        if self.computer.motor is Motor.REVERSE:
            return self.place.behind
        return self.place.ahead(self.computer.order)

    def post_at(self, place: Spot) -> Post:
        if place.level == self.depth:
            return Post.GOAL if place.branch == self.goal else Post.DEAD_END
        return Post.PRE_START if place == PRE_START else Post.CHOICE_POINT

    def with_goal(self, end: int) -> Self:
        """The goal post may be moved at any time."""
        return replace(self, goal=end)

    def start(self) -> Self:
        """Begin a run. A train that is not at the pre-start post is carried there."""
        return type(self)(self.computer.start(), self.depth, self.goal)

    def external_reverse(self) -> Self:
        """Its contact is at the goal post, so it does nothing anywhere else."""
        return replace(self, computer=self.computer.external_reverse()) if self.computer.lamp else self

    def step(self) -> Self:
        """Roll on to the next guidepost, and do as it says."""
        if not self.running:
            return self
        place, computer, sweeps = self.heading_for, self.computer, self.sweeps
        post = self.post_at(place)
        if place == ENTRANCE and computer.order is Order.REVERSE:
            sweeps += (computer.switches,)
            post = Post.PRE_START if hopeless(sweeps) else post  # the operator stops it by that button
        dead_ends = self.dead_ends + (post is Post.DEAD_END)
        return replace(self, place=place, computer=computer.meet(post), dead_ends=dead_ends, sweeps=sweeps)

    def until_stopped(self, posts: int = PATIENCE) -> Self:
        """Or for so many posts, since a broken computer may never stop."""
        railway = self
        for _ in range(posts):
            if not railway.running:
                break
            railway = railway.step()
        return railway
