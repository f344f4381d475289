"""One machine's runs on the visitor's board, one after another. It keeps what it learns from each."""

import math
from collections.abc import Callable, Sequence
from typing import Generic

from msgspec.structs import replace

from exhibit.core.events import Event
from exhibit.core.finger import Pose
from exhibit.core.texts import Caption, Phrase, action
from exhibit.maze.machine import M
from exhibit.maze.routes import distances, shortest
from exhibit.pages.board.explanations import FINGER_RESTS, why_on_screen
from exhibit.pages.board.no_way import NoWay
from exhibit.pages.board.run import BoardRun
from exhibit.pages.editor.scene import change_maze
from exhibit.visit.maze_run import Follower
from exhibit.visit.phases import Cue, Phase
from exhibit.visit.scene import Action, Activity, Control
from exhibit.visit.visit import Visit


class Runs(Activity, Generic[M]):
    """`gives_up` says that the machine ends a hopeless search by itself."""

    def __init__(self, visit: Visit, machine: M, follower: Follower[M], gives_up: bool = False) -> None:
        self._visit, self._machine, self._follower = visit, machine, follower
        self._gives_up = gives_up
        self.latest: BoardRun[M] | None = None

    @property
    def machine(self) -> M:
        return self.latest.machine if self.latest else self._machine

    @property
    def under_way(self) -> BoardRun[M] | None:
        return self.latest if self.latest and self.latest.under_way else None

    @property
    def finished(self) -> BoardRun[M] | None:
        """The last run, if it ran to its end in the maze as it is now."""
        run = self.latest
        return run if run and run.phase is Phase.ENDED and run.maze == self._visit.mazes.shown else None

    @property
    def shown(self) -> BoardRun[M] | None:
        """The run that belongs on screen."""
        return self.under_way or self.finished

    def pose(self, now: float) -> Pose:
        return run.pose(now) if (run := self.shown) else Pose(*self._visit.mazes.shown.start)

    def replace_machine(self, machine: M) -> None:
        self._abandon()
        self._machine, self.latest = machine, None

    def begin(self, on_screen: bool = False) -> None:
        """Put the machine down at the start, or show why there is no point."""
        visit, mazes = self._visit, self._visit.mazes
        self._abandon()
        self._move_start_off_the_goal()
        if shortest(mazes.shown) is None and not mazes.goal_taken:
            self.explain_no_way(then=self.begin)
            return
        self.latest = run = BoardRun(visit, self.machine, self._follower)
        run.prefer_screen(on_screen)
        if len(mazes.shown.goals) > 1:
            run.announce(self._visit.navigator.scene.goal_words.several)
        elif visit.finger.state.given_up:
            run.announce(FINGER_RESTS)
        run.go()

    def explain_no_way(self, then: Action) -> None:
        self._visit.navigator.show(NoWay(self._visit, then))

    def _abandon(self) -> None:
        if self.latest:
            self.latest.lift(Cue.ABANDON)

    def _move_start_off_the_goal(self) -> None:
        mazes, maze = self._visit.mazes, self._visit.mazes.shown
        if maze.start in maze.goals:
            free = [s for s in (*maze.squares, *distances(maze, *maze.goals)) if s not in maze.goals]
            mazes.show(replace(maze, start=free[-1]) if free else mazes.another())

    # For the scene's caption and controls

    def amiss(self) -> Caption | None:
        """A caption that comes before the scene's own."""
        return self.under_way.caption(self._visit.navigator.scene.goal_words) if self.under_way else None

    @property
    def start_control(self) -> Control:
        return Control(action("Run again") if self.finished else action("Start"), go=self.begin)

    @property
    def always(self) -> Sequence[Control]:
        return change_maze(self._visit, self._visit.navigator.scene), self._visit.navigator.to_menu

    def controls(self, between_runs: Callable[[], Sequence[Control]]) -> Sequence[Control]:
        """`between_runs` gives what Go does, and at most two more controls on Up, Down and Right."""
        return *(self.under_way.controls() if self.under_way else between_runs()), *self.always

    # As an activity

    @property
    def badge(self) -> Phrase | None:
        finger, run = self._visit.finger, self.under_way
        on_screen = run.finger.on_screen if run else not finger.can_run
        return why_on_screen(finger.state) if on_screen and finger.fitted else None

    @property
    def busy(self) -> bool:
        run = self.latest
        return bool(run and run.going and (self._gives_up or not run.hopeless))

    @property
    def arrived(self) -> bool:
        return bool(self.finished and self.finished.reached)

    @property
    def deadline(self) -> float:
        return self.latest.deadline if self.latest else math.inf

    def tick(self) -> None:
        if self.latest:
            self.latest.tick()

    def hear(self, event: Event) -> None:
        if self.latest:
            self.latest.hear(event)

    def leave(self) -> None:
        if self.latest:
            self.latest.leave()
        self._visit.finger.park()

    def maze_changed(self) -> None:
        mazes, run = self._visit.mazes, self.under_way
        if not run or mazes.shown == run.maze:
            return
        if mazes.shown.start != run.maze.start:
            self._abandon()
        elif run.going and not (run.last or shortest(mazes.shown) or mazes.goal_taken):
            self.begin()  # Go came before the last piece had settled
        else:
            run.change_maze(mazes.shown)
