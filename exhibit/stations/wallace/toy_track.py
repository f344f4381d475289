"""The train on its own branching track, in three acts, for a visitor who need only press Go."""

import math
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from functools import partial

from msgspec.structs import replace

from exhibit.core.commands import Reach, Sound
from exhibit.core.texts import Caption, action, speech
from exhibit.stations.wallace import commentary
from exhibit.stations.wallace.circuit_computer import RelayComputer
from exhibit.stations.wallace.computer import LEVELS, Order, Post
from exhibit.stations.wallace.on_the_board import OnTheBoard
from exhibit.stations.wallace.railway import PRE_START, Railway
from exhibit.stations.wallace.ride import Ride
from exhibit.visit.clock import Chore
from exhibit.visit.scene import Action, Activity, Control, Scene, Touchable
from exhibit.visit.touches import tab_touches
from exhibit.visit.visit import Visit

SMALLEST, FIRST_DEPTH = 2, 3
READ = 12.0  # seconds at pace 1 that a caption is up before the train may bring on the next
HURRY = 0.55  # of the time, for each level beyond the first track's, once it is searching
SKIPPED_AT_ONCE = 8  # guideposts in one turn of the loop


def end_targets(depth: int) -> dict[str, range]:
    """The ends that each target stands for. On a large track they are too close to have one each."""
    each = max(1, 2**depth // 16)
    return {f"end {first + 1}": range(first, first + each) for first in range(0, 2**depth, each)}


class TrainAct(IntEnum):
    EXPLORE = 1
    REMEMBER = 2
    RELEARN = 3


class ToyTrack(Scene):
    name = "wallace"
    title, year = commentary.TITLE, commentary.YEAR

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self._board = OnTheBoard(visit, track=self)
        self._lay(FIRST_DEPTH)

    def _lay(self, depth: int) -> None:
        self.railway = Railway(RelayComputer.switched_on(), depth, goal=2**depth * 2 // 5)
        self.act = TrainAct.EXPLORE
        self.tried: frozenset[int] = frozenset()  # the dead ends of this run; the train keeps no such list
        self.ride = Ride(self.visit, self._meet)
        self._skipping: Chore | None = None
        self._learned: int | None = None
        self._caption, self._caption_at = commentary.ready(depth), -math.inf

    @property
    def computer(self) -> RelayComputer:
        return self.railway.computer

    @property
    def goal_moved(self) -> bool:
        return self._learned not in (None, self.railway.goal)

    def caption(self) -> Caption:
        return commentary.GOAL_MOVED if self.goal_moved and not self.railway.running else self._caption

    def controls(self) -> Sequence[Control]:
        if self.railway.running:
            return (
                *self.ride.controls(),
                Control(action("Skip to the end"), left=self._skip),
                self.visit.navigator.to_menu,
            )
        depth = self.railway.depth
        size, other = (
            (action("More track"), depth + 1) if depth < LEVELS else (action("Less track"), SMALLEST)
        )
        return (
            self._next_act(),
            Control(
                action("Goal post"), left=partial(self._move_goal, -1), right=partial(self._move_goal, 1)
            ),
            Control(size, up=partial(self._lay, other)),
            Control(action("On your maze"), down=partial(self.visit.navigator.show, self._board)),
            self.visit.navigator.to_menu,
        )

    def touches(self) -> Mapping[str, Touchable]:
        tabs = tab_touches(*(partial(self._jump_to, act) for act in TrainAct))
        if self.railway.running:
            return tabs
        moves = {
            name: partial(self._put_goal_among, ends)
            for name, ends in end_targets(self.railway.depth).items()
        }
        return tabs | {name: Touchable(move, drop=moves) for name, move in moves.items()}

    def _jump_to(self, act: TrainAct) -> None:
        """If the act needs a train that knows the way, it learns it at once."""
        if self.railway.running and act is self.act:
            return
        if act is TrainAct.EXPLORE:
            self._lay(self.railway.depth)
        elif self.railway.running:
            self._skip(then=partial(self._jump_to, act))
        elif self._learned is None or (self.goal_moved and act is TrainAct.REMEMBER):
            self._start()
            self._skip(then=partial(self._jump_to, act))
        elif act is TrainAct.RELEARN and not self.goal_moved:
            self._move_goal_and_run()
        else:
            self._start()

    def _next_act(self) -> Control:
        if self.act is TrainAct.REMEMBER and not self.goal_moved:
            return Control(action("Move the goal"), go=self._move_goal_and_run)
        return Control(action("Start") if self._learned is None else action("Run again"), go=self._start)

    # The operator

    def _move_goal(self, by: int) -> None:
        end = (self.railway.goal + by) % self.railway.ends
        self.railway = self.railway.with_goal(end)
        self.visit.sounds.play(Sound.CLICK)
        self.visit.voice.narrate(speech("Goal post at end {end}.", end=end + 1))

    def _put_goal_among(self, ends: range) -> None:
        """On the first of them; or, if it is there already, on the next."""
        goal = self.railway.goal
        if not self.railway.running:
            self._move_goal((goal + 1 if goal in ends[:-1] else ends[0]) - goal)

    def _move_goal_and_run(self) -> None:
        self._move_goal(self.visit.random.randint(self.railway.ends // 4, self.railway.ends * 3 // 8))
        self._start()

    def _start(self) -> None:
        if self._learned is not None:
            self.act = TrainAct.RELEARN if self.goal_moved else TrainAct.REMEMBER
        self.tried, self.ride = frozenset(), Ride(self.visit, self._meet)
        self.ride.go()
        at_start = self.railway.place == PRE_START
        self._signal(self.railway.start() if at_start else self.railway.external_reverse())

    def _skip(self, then: Action = lambda: None) -> None:
        """The full track has hundreds of guideposts, which the circuit cannot pass between two frames."""

        def rush() -> Iterator[None]:
            while self.railway.running:
                yield
                self._become(self._after_next_post())
            self._skipping = None
            self._arrive()

        self._skipping = Chore(self.visit.clock, rush(), SKIPPED_AT_ONCE, then)

    # The train

    def _after_next_post(self) -> Railway[RelayComputer]:
        """Once external reverse has brought it home, it is started again."""
        railway = self.railway.step()
        return railway.start() if self.computer.returning and not railway.running else railway

    def _become(self, railway: Railway[RelayComputer]) -> None:
        self.railway = railway
        if (caption := self._caption_for(railway)) != self._caption:
            self._caption, self._caption_at = caption, self.visit.clock.now
        if railway.computer.post is Post.DEAD_END:
            self.tried |= {railway.place.branch}

    def _meet(self) -> None:
        self._signal(self._after_next_post())

    def _signal(self, railway: Railway[RelayComputer]) -> None:
        self._become(railway)
        if not railway.running:
            self._arrive()
            return
        deeper = max(0, railway.depth - FIRST_DEPTH) if self.tried else 0
        self.ride.signalled(railway, HURRY**deeper, self._next_caption_due())

    def _arrive(self) -> None:
        railway = self.railway
        self._learned = railway.goal
        self.ride.halt()
        self.visit.visitor.get_as_far_as(list(Reach)[self.act], self.name)
        if self.act is TrainAct.REMEMBER:
            caption = commentary.NO_WRONG_TURN
        else:
            caption = commentary.found(railway.dead_ends, again=self.act is TrainAct.RELEARN)
        self._caption = replace(caption, more=commentary.of_switches(railway.computer, railway.depth))
        self.visit.sounds.play(Sound.BELL)

    def _caption_for(self, railway: Railway[RelayComputer]) -> Caption:
        """Within a run the captions only go forward, so that each can be read."""
        computer = railway.computer
        if self.act is TrainAct.RELEARN:
            if computer.returning or not railway.dead_ends:
                return commentary.GOAL_MOVED
            return commentary.SWEEPING_AGAIN if railway.sweeps else commentary.RELEARNING
        if self.act is TrainAct.REMEMBER:
            return commentary.EXTERNAL_REVERSE if computer.returning else commentary.REMEMBERING
        told_to_reverse = computer.post is Post.CHOICE_POINT and computer.order is Order.REVERSE
        if told_to_reverse or self._caption is commentary.BOTH_WRONG:
            return commentary.BOTH_WRONG
        return commentary.DEAD_END if railway.dead_ends else commentary.LEFT_FIRST

    def _next_caption_due(self) -> float:
        """The next guidepost must not bring on a new caption before this one has been read."""
        following = self._after_next_post()
        if following.running and self._caption_for(following) is self._caption:
            return -math.inf
        return self._caption_at + READ / max(3, self.visit.visitor.speed)

    def activities(self) -> Sequence[Activity]:
        return (self._skipping or self.ride,)

    @property
    def arrived(self) -> bool:
        return self.computer.lamp and not self.goal_moved
