"""Our answer to Bigelow's question: a machine that draws a map, and ends on a shortest route."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from exhibit.core.commands import Reach, Sound
from exhibit.core.texts import Caption, action, speech, title
from exhibit.maze.detour import detour
from exhibit.maze.files import parse
from exhibit.maze.grid import BOARD_SIZE, Maze, Slot, Square
from exhibit.maze.machine import placed
from exhibit.maze.routes import shortest
from exhibit.pages.board.scene import BoardScene
from exhibit.stations.mapper import commentary
from exhibit.stations.mapper.machine import Aim, Mapper
from exhibit.visit.maze_run import MazeRun, Pace
from exhibit.visit.scene import Control
from exhibit.visit.visit import Visit

THINK = 1.0  # seconds on each square, at pace 1
BLANK = Mapper.switched_on(BOARD_SIZE, BOARD_SIZE)
# Its first route here takes 16 moves, and its second 10.
HARDER = parse(
    b"""\
+---+---+---+---+---+
| S     |           |
+   +   +---+   +   +
|   |       |   |   |
+   +   +   +   +   +
|   |   |   |   | G |
+   +   +   +   +   +
|   |       |       |
+   +   +---+---+   +
|   |               |
+---+---+---+---+---+
"""
).maze


def is_shortest(route: Sequence[Square], maze: Maze) -> bool:
    """In the maze as it really is."""
    walled = any(maze.blocked(one, one.towards(other)) for one, other in pairwise(route))
    return route[-1] in maze.goals and not walled and len(route) - 1 == shortest(maze)


class MapMaking(BoardScene[Mapper]):
    name = "mapper"
    title = title("The mapper")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, BLANK, gives_up=True)
        self._setting_out = BLANK  # as it will be once the finger is down
        self._verdict = commentary.QUESTION
        self.moved: frozenset[Slot] = frozenset()  # the wall that was put in its way for this run
        self._detour: Maze | None = None  # on offer, once it has run the route that it proved
        self._last: MazeRun[Mapper] | None = None  # the last run to the goal with this map

    def comment(self) -> Caption:
        if run := self.runs.under_way:
            machine = self.runs.machine if run.begun else self._setting_out
            return commentary.DOUBT if machine.doubted else commentary.AIMS[machine.aim]
        if self.runs.finished:
            return self._verdict
        return commentary.QUESTION if self.runs.machine.chart == BLANK.chart else commentary.CHANGED

    def between_runs(self) -> Sequence[Control]:
        wipe = [] if self.runs.machine is BLANK else [Control(action("Wipe its map"), right=self._wipe)]
        if self.runs.finished and self._verdict.headline == commentary.LUCKY.headline:
            again = Control(action("Run again"), up=self.runs.begin)
            return Control(action("Harder maze"), go=self._try_harder), again, *wipe
        if self.runs.finished and self._detour:
            return Control(action("Move a wall"), go=partial(self._move_a_wall, self._detour)), *wipe
        return self.runs.start_control, *wipe

    def _wipe(self) -> None:
        self.runs.replace_machine(BLANK)
        self._last = None
        self.visit.sounds.play(Sound.CLICK)

    def _try_harder(self) -> None:
        self._wipe()
        self.visit.mazes.show(HARDER)
        self.runs.begin()

    def _move_a_wall(self, maze: Maze) -> None:
        moved = maze.walls - self.visit.mazes.shown.walls
        self.visit.mazes.show(maze)
        self.runs.begin()
        self.moved = moved
        if run := self.runs.under_way:
            run.announce(commentary.WALL_MOVED)

    def pace(self, run: MazeRun[Mapper]) -> Pace:
        return Pace(self.visit.visitor.speed, THINK / self.visit.visitor.speed)

    def began(self, run: MazeRun[Mapper]) -> None:
        self.moved = frozenset()
        self._setting_out = placed(run.machine, run.maze, run.square)

    def halted(self, run: MazeRun[Mapper]) -> None:
        run.ring_at_the_goal()
        self._detour = None
        if not run.reached:
            self._verdict = commentary.DISTURBED if run.disturbed else commentary.GAVE_UP
            return
        last, self._last = self._last, run
        reach = Reach.REMEMBERED if run.machine.proven else Reach.EXPLORED
        self.visit.visitor.get_as_far_as(
            Reach.TRICKED if last and last.maze != run.maze else reach, self.name
        )
        verdict = _at_the_goal(run, last)
        if verdict.headline == commentary.NO_BUMP:
            self._detour = detour(run.maze, [run.machine.route])
        tally = speech("Moves: {moves}. Bumps: {bumps}.", moves=run.tally.moves, bumps=run.tally.bumps)
        self._verdict = replace(verdict, more=(tally,))


def _at_the_goal(run: MazeRun[Mapper], last: MazeRun[Mapper] | None) -> Caption:
    route = run.machine.route
    if not run.machine.proven:
        return commentary.NOT_PROVED
    if not is_shortest(route, run.maze):
        return commentary.MISLED
    if not last:  # a proof in the very first run hides what the map is for
        return commentary.LUCKY
    if last.maze == run.maze and len(last.machine.route) > len(route):
        return commentary.short_cut(len(last.machine.route) - 1, len(route) - 1)
    return (
        commentary.price_of(run.machine) if run.machine.aim is Aim.RUN else commentary.proved(len(route) - 1)
    )
