"""Our addition: Wallace's computer in the visitor's maze, with the finger for a train."""

import math
from collections.abc import Sequence
from functools import partial

from exhibit.core.commands import Reach
from exhibit.core.texts import Caption, action, body, headline
from exhibit.maze.grid import BOARD_SIZE
from exhibit.maze.machine import Step
from exhibit.maze.routes import shortest
from exhibit.pages.board.scene import BoardScene
from exhibit.stations.wallace import commentary
from exhibit.stations.wallace.circuit_computer import RelayComputer
from exhibit.stations.wallace.train import Train
from exhibit.visit.maze_run import MazeRun, Pace
from exhibit.visit.scene import Control, Scene
from exhibit.visit.visit import Visit

RelayTrain = Train[RelayComputer]

THINK = 1.3  # seconds on each square, at pace 1
UNHURRIED = 40  # moves; among loops a search can take hundreds

READY = Caption(
    headline("The same brain, in your maze."),
    body("This is our addition: Wallace used only track. Here corridors are track, and junctions are forks."),
)
RUNNING = Caption(
    headline("One switch a fork, six at most."),
    body("It can see the ways out of each square. At a dead end it backs up, and a switch clicks over."),
)
BEYOND_IT = Caption(
    headline("This maze is beyond it."),
    body("There is a way through! But it found no goal within six forks, and it has only six switches."),
)
DISTURBED = Caption(
    headline("The train has given up."),
    body("There is a way through, but the maze changed while it was searching. Let it try again."),
)
NOTHING_TO_FIND = Caption(
    headline("The train has given up."),
    body("It found no goal within six forks. This time there is none that it could reach."),
)


class OnTheBoard(BoardScene[RelayTrain]):
    name = "wallace"
    title, year = commentary.TITLE, commentary.YEAR

    def __init__(self, visit: Visit, track: Scene) -> None:
        super().__init__(visit, Train(BOARD_SIZE**2, RelayComputer.switched_on()), gives_up=True)
        self._track = track
        self._verdict = READY
        self.signalled_at = -math.inf

    def comment(self) -> Caption:
        return RUNNING if self.runs.under_way else self._verdict if self.runs.finished else READY

    def between_runs(self) -> Sequence[Control]:
        to_the_track = Control(action("Toy track"), down=partial(self.visit.navigator.show, self._track))
        return self.runs.start_control, to_the_track

    def pace(self, run: MazeRun[RelayTrain]) -> Pace:
        speed = self.visit.visitor.speed
        return Pace(speed, THINK / speed if run.tally.moves < UNHURRIED else 0.0)

    def stepped(self, run: MazeRun[RelayTrain], step: Step[RelayTrain]) -> None:
        run.tell_of(step)
        for computer in step.machine.signals:
            self.signalled_at = self.visit.clock.now
            self.visit.voice.narrate(*commentary.of_signal(computer))

    def halted(self, run: MazeRun[RelayTrain]) -> None:
        run.ring_at_the_goal()
        if run.reached:
            self._verdict = _at_the_goal(run)
            self.visit.visitor.get_as_far_as(Reach.EXPLORED, self.name)
        elif shortest(run.maze) is None:
            self._verdict = NOTHING_TO_FIND
        else:
            self._verdict = DISTURBED if run.disturbed else BEYOND_IT


def _at_the_goal(run: MazeRun[RelayTrain]) -> Caption:
    train = run.machine
    switches = commentary.of_switches(train.computer, len(train.forks))
    if run.tally.tries > len(train.track):
        advice = body("It had to back up on the way. Press Go to see what its switches have learned.")
        return Caption(headline("The goal! Its lamp lights up."), advice, switches)
    if run.tally.moves <= (shortest(run.maze) or math.inf):
        advice = body(
            "No way is shorter than this one. Can you build a maze that needs more than six switches?"
        )
    else:
        advice = body(
            "There is a shorter way, but it keeps to the first that it found. Try changing the maze."
        )
    return Caption(headline("It never had to back up!"), advice, switches)
