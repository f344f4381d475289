"""One machine's runs in one maze, through which a presenter moves both ways."""

from collections.abc import Iterator
from itertools import islice

from exhibit.core.events import Event
from exhibit.core.programs import Runner
from exhibit.maze.grid import Maze
from exhibit.maze.machine import Machine, Step, steps
from exhibit.maze.recording import Replay
from exhibit.pages.board.run import BoardRun
from exhibit.pages.present.log import RunLog
from exhibit.visit.clock import Chore
from exhibit.visit.maze_run import Follower, MazeRun
from exhibit.visit.phases import Cue, Phase
from exhibit.visit.scene import Activity
from exhibit.visit.visit import Visit

LONGEST_SKIP = 200_000  # steps, since a run may have no end
STEPS_A_SLICE = 100


class Timeline(Activity, Follower[Machine]):
    """Going back forgets what came after; a machine is a value, so going on brings the same again.

    With no `own_maze` it runs on the board. A `program`'s runs are recorded first, and kept.
    """

    def __init__(
        self, visit: Visit, machine: Machine, own_maze: Maze | None, program: Runner | None = None
    ) -> None:
        self._visit, self._own_maze, self._program = visit, own_maze, program
        self._replays: dict[tuple[int, Maze], Replay] = {}  # by the run's number and maze
        self._asked: tuple[int, Maze] | None = None
        self._then: Cue | None = None  # when the program's run has come
        self._owed = 0  # steps that were asked for during another
        self._skipping: Chore | None = None
        self.logs: list[RunLog] = []
        self.run: MazeRun[Machine] = MazeRun(visit, machine, self.maze, self)
        self._begin(0, machine)

    @property
    def maze(self) -> Maze:
        return self._own_maze or self._visit.mazes.shown

    @property
    def waiting(self) -> bool:
        return bool(self._asked or self._skipping)

    @property
    def ended(self) -> bool:
        return self.run.phase is Phase.ENDED and not self.waiting

    def go(self, cue: Cue = Cue.GO) -> None:
        """After a run, one step forward is the start of the next."""
        if self._asked:
            self._then = cue
        elif self._skipping:
            self._stop_skipping()
        elif self.ended:
            self._begin(len(self.logs), self.run.machine, cue if cue is Cue.GO else None)
        elif cue is Cue.ONE_STEP and self.run.phase is Phase.STEPPING:
            self._owed += 1
        else:
            self.run.go(cue)

    def pause(self) -> None:
        self._owed = 0
        self.run.pause()

    def back(self) -> None:
        log = self.logs[-1]
        if len(log.steps) <= 1:
            self.to_start()
        else:
            log.take_back()
            self._take_up()

    def to_start(self) -> None:
        """Of this run; from there, to the end of the last."""
        log = self.logs[-1]
        if log.steps or len(self.logs) == 1:
            self._begin(len(self.logs) - 1, log.setting_out)
        else:
            self.logs.pop()
            self._take_up()

    def to_end(self) -> None:
        if not (self.waiting or self.ended):
            self._take_up()
            self._skipping = Chore(self._visit.clock, self._skip(), STEPS_A_SLICE, self._stop_skipping)

    def _skip(self) -> Iterator[None]:
        log, maze = self.logs[-1], self.maze
        for step in islice(steps(log.machine, maze, log.square), LONGEST_SKIP):
            log.add(step, maze)
            yield

    def _stop_skipping(self) -> None:
        self._take_up()
        self.run.ring_at_the_goal()

    def _begin(self, number: int, machine: Machine, then: Cue | None = None) -> None:
        maze, asked = self.maze, self._asked
        replay = self._replays.get((number, maze))
        self.logs[number:] = [RunLog((replay or Replay()) if self._program else machine, maze)]
        self._take_up()
        if self._program and not replay:
            self._asked, self._then = (number, maze), then
            if asked != self._asked:
                self._visit.strategies.ask(self._program, maze, forget=not number)
        elif then and self.ended:  # it starts on the goal
            self.run.ring_at_the_goal()
        elif then:
            self.run.go(then)

    def _take_up(self) -> None:
        """Show the last moment of the last log, paused."""
        visit, log = self._visit, self.logs[-1]
        self._asked, self._skipping, self._owed = None, None, 0
        self.run.lift(Cue.ABANDON)
        if self._own_maze:
            self.run = MazeRun(visit, log.machine, self._own_maze, self)
        else:
            self.run = BoardRun(visit, log.machine, self)
            self.run.prefer_screen(not visit.finger.real)
        self.run.take_up(log.before, log.last, log.tally())

    def stepped(self, run: MazeRun[Machine], step: Step[Machine]) -> None:
        run.tell_of(step)
        self.logs[-1].add(step, run.maze)
        if self._owed and run.phase is Phase.PAUSED:
            self._owed -= 1
            run.cue(Cue.ONE_STEP)

    def tick(self) -> None:
        if self._program and self._asked and (recording := self._visit.strategies.take(self._program)):
            self._replays[self._asked] = Replay(recording)
            self._begin(self._asked[0], Replay(), self._then)
        (self._skipping or self.run).tick()

    @property
    def deadline(self) -> float:
        return (self._skipping or self.run).deadline

    @property
    def arrived(self) -> bool:
        return self.run.reached

    def hear(self, event: Event) -> None:
        self.run.hear(event)

    def leave(self) -> None:
        if self._skipping:
            self._take_up()
        self._owed, self._then = 0, None
        self.run.leave()
        self._visit.finger.park()

    def maze_changed(self) -> None:
        """A run that has not set out, or whose start has moved, begins again. After one that is over comes the next."""
        run, log = self.run, self.logs[-1]
        if not isinstance(run, BoardRun) or run.maze == self.maze:
            return
        if self.ended and log.steps:
            self._begin(len(self.logs), run.machine)
        elif not log.steps or run.maze.start != self.maze.start:
            self._begin(len(self.logs) - 1, log.setting_out)
        elif self._skipping:
            self._take_up()
        else:
            run.change_maze(self.maze)
