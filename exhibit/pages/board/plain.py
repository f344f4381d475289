"""A whole station for a maze machine that has no scene or view of its own."""

from collections import deque
from collections.abc import Sequence
from functools import partial

from exhibit.core.commands import Reach
from exhibit.core.texts import Caption, action, body, headline, item, title
from exhibit.maze.grid import BOARD_SIZE
from exhibit.maze.machine import Machine
from exhibit.pages.board.scene import BoardScene
from exhibit.visit.maze_run import MazeRun
from exhibit.visit.scene import Control
from exhibit.visit.station import Entry, Station, SwitchOn
from exhibit.visit.visit import Visit

BLURB = body("Another machine that looks for the goal. Run it more than once, and see whether it learns.")
READY = Caption(
    headline("Can this machine find the goal?"),
    body("It has no map of the maze. Press Go and watch it search."),
)
SEARCHING = Caption(
    headline("It is looking for the goal."), body("The blue line shows where it has just been.")
)
ARRIVED = Caption(headline("It found the goal!"), body("Will it do better next time? Press Go to see."))
GAVE_UP = Caption(headline("It has given up."), body("It found no goal. Press Left to change the maze."))
RUNS_KEPT = 8


def _in_words(name: str) -> str:
    return name.replace("_", " ").capitalize()


class PlainMachine(BoardScene[Machine]):
    def __init__(self, name: str, switch_on: SwitchOn, visit: Visit) -> None:
        self.name, self.title = name, title("{machine}", machine=_in_words(name))
        self._switch_on = partial(switch_on, BOARD_SIZE, BOARD_SIZE)
        super().__init__(visit, self._switch_on(visit.random.getrandbits(32)))
        self._last: MazeRun[Machine] | None = None  # to the goal
        self.scores: deque[int] = deque(maxlen=RUNS_KEPT)  # the moves and bumps of each run to the goal

    def comment(self) -> Caption:
        if self.runs.finished:
            return ARRIVED if self.runs.arrived else GAVE_UP
        return SEARCHING if self.runs.under_way else READY

    def between_runs(self) -> Sequence[Control]:
        return self.runs.start_control, Control(action("Forget"), right=self._forget)

    def halted(self, run: MazeRun[Machine]) -> None:
        run.ring_at_the_goal()
        if run.reached:
            again = Reach.TRICKED if self._last and self._last.maze != run.maze else Reach.REMEMBERED
            self.visit.visitor.get_as_far_as(again if self.scores else Reach.EXPLORED, self.name)
            self._last = run
            self.scores.append(run.tally.tries)

    def _forget(self) -> None:
        self.runs.replace_machine(self._switch_on(self.visit.random.getrandbits(32)))
        self.scores.clear()


def plain_station(name: str, place: int, machine: SwitchOn) -> Station:
    """It is called by its name in every language, so it adds nothing to translate."""
    label = item("{value}", value=_in_words(name))
    return Station(
        entry=Entry.opening(name, label, BLURB, partial(PlainMachine, name, machine)),
        place=place,
        machine=machine,
    )
