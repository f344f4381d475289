"""Our answer to Bigelow's question: a machine that draws a map, and ends on a shortest route."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from exhibit.core.commands import Reach, Sound
from exhibit.core.texts import Caption, action, body, headline, speech, title
from exhibit.maze.detour import detour
from exhibit.maze.files import parse
from exhibit.maze.grid import BOARD_SIZE, Maze, Slot, Square
from exhibit.maze.machine import placed
from exhibit.maze.routes import shortest
from exhibit.pages.board.scene import BoardScene
from exhibit.stations.mapper.machine import Aim, Mapper
from exhibit.stations.shannon.machine import Shannon
from exhibit.visit.maze_run import MazeRun, Pace
from exhibit.visit.scene import Control
from exhibit.visit.visit import Visit

THINK = 1.0  # seconds on each square, at pace 1
BLANK = Mapper.switched_on(BOARD_SIZE, BOARD_SIZE)
SHANNONS_BITS = Shannon.switched_on(BOARD_SIZE, BOARD_SIZE).bits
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

QUESTION = Caption(
    headline("Could it learn the shortest way?"),
    body(
        "A scientist, Bigelow, asked in 1951. With far more memory, said Shannon. This machine is our answer."
    ),
    (
        speech(
            "Its map takes {bits} bits of memory. Shannon’s arrows take {fewer}.",
            bits=BLANK.bits,
            fewer=SHANNONS_BITS,
        ),
    ),
)
CHANGED = Caption(
    headline("Its map has not changed."),
    body("It cannot see what you do to the maze. It only finds out by feeling. Press Go."),
)
WALL_MOVED = Caption(
    headline("A wall has moved!"),
    body("Nobody has told it about the marked wall. It can only find out by bumping into it."),
)
AIMS = {
    Aim.SEARCH: Caption(
        headline("It draws a map as it goes."),
        body(
            "It heads for the nearest square that it has not searched, and notes every wall and gap it feels."
        ),
    ),
    Aim.TRY: Caption(
        headline("It tries the best way it can imagine."),
        body(
            "It hopes that every place it has not felt is open. At each bump it mends its map and its plan."
        ),
    ),
    Aim.RUN: Caption(
        headline("It follows its map."),
        body("By that map no way could be shorter, so there is nothing left to try."),
    ),
}
LUCKY = Caption(
    headline("Lucky! Its map has the shortest way."),
    body("No short cut could beat it, so there is nothing left to learn. Press Go for a harder maze."),
)
DOUBT = Caption(
    headline("Its map showed no way."),
    body("Perhaps something has moved. It has rubbed out the walls, to feel them all afresh."),
)
GAVE_UP = Caption(
    headline("The mapper has given up."),
    body("It searched every square that it could reach, and found no goal. Press Left to change the maze."),
)
DISTURBED = Caption(
    GAVE_UP.headline,
    body("The maze changed while it was searching, and it found no goal. Press Go to let it try again."),
)
MISLED = Caption(
    headline("Its map has misled it."),
    body(
        "It is sure of its route, but the maze has a change or a goal that it has not felt. Try wiping its map."
    ),
)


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
        self._verdict = QUESTION
        self.moved: frozenset[Slot] = frozenset()  # the wall that was put in its way for this run
        self._detour: Maze | None = None  # on offer, once it has run the route that it proved
        self._lucky = False  # its very first run proved a route, which hides what the map is for
        self._last: MazeRun[Mapper] | None = None  # the last run to the goal with this map

    def comment(self) -> Caption:
        if run := self.runs.under_way:
            machine = self.runs.machine if run.begun else self._setting_out
            return DOUBT if machine.doubted else AIMS[machine.aim]
        if self.runs.finished:
            return self._verdict
        return QUESTION if self.runs.machine.chart == BLANK.chart else CHANGED

    def between_runs(self) -> Sequence[Control]:
        wipe = [] if self.runs.machine is BLANK else [Control(action("Wipe its map"), right=self._wipe)]
        if self.runs.finished and self._lucky:
            again = Control(action("Run again"), up=self.runs.begin)
            return Control(action("Harder maze"), go=self._try_harder), again, *wipe
        if self.runs.finished and self._detour:
            return Control(action("Move a wall"), go=self._move_a_wall), *wipe
        return self.runs.start_control, *wipe

    def _wipe(self) -> None:
        self.runs.replace_machine(BLANK)
        self._last = None
        self.visit.sounds.play(Sound.CLICK)

    def _try_harder(self) -> None:
        self._wipe()
        self.visit.mazes.show(HARDER)
        self.runs.begin()

    def _move_a_wall(self) -> None:
        assert self._detour
        moved = self._detour.walls - self.visit.mazes.shown.walls
        self.visit.mazes.show(self._detour)
        self.runs.begin()
        self.moved = moved
        if run := self.runs.under_way:
            run.announce(WALL_MOVED)

    def pace(self, run: MazeRun[Mapper]) -> Pace:
        return Pace(self.visit.visitor.speed, THINK / self.visit.visitor.speed)

    def began(self, run: MazeRun[Mapper]) -> None:
        self.moved = frozenset()
        self._setting_out = placed(run.machine, run.maze, run.square)

    def halted(self, run: MazeRun[Mapper]) -> None:
        run.ring_at_the_goal()
        mapper, self._detour, self._lucky = run.machine, None, False
        if not run.reached:
            self._verdict = DISTURBED if run.disturbed else GAVE_UP
            return
        moves, last, self._last = len(mapper.route) - 1, self._last, run
        reach = Reach.REMEMBERED if mapper.proven else Reach.EXPLORED
        self.visit.visitor.get_as_far_as(
            Reach.TRICKED if last and last.maze != run.maze else reach, self.name
        )
        if not mapper.proven:
            verdict = Caption(
                headline("The goal! But is there a short cut?"),
                body("Places that it has not felt might hide a shorter way. Press Go, and it will try them."),
            )
        elif not is_shortest(mapper.route, run.maze):
            verdict = MISLED
        elif not last:
            verdict, self._lucky = LUCKY, True
        elif last.maze == run.maze and len(last.machine.route) > len(mapper.route):
            verdict = Caption(
                headline("Proved: no way is shorter."),
                body(
                    "It found a short cut! Moves on its old route: {before}. Now: {now}. No place left to feel could beat that.",
                    before=len(last.machine.route) - 1,
                    now=moves,
                ),
            )
        elif mapper.aim is Aim.RUN:
            self._detour = detour(run.maze, [mapper.route])
            verdict = Caption(
                headline("The shortest way, with no bump."),
                body(
                    "The price is memory: {bits} bits for its map, against {fewer} for Shannon’s arrows. What if a wall moves?",
                    bits=mapper.bits,
                    fewer=SHANNONS_BITS,
                ),
            )
        else:
            verdict = Caption(
                headline("Proved: no way is shorter."),
                body(
                    "Its route takes {n} move. Even if every place it has not felt were open, none could beat that.",
                    "Its route takes {n} moves. Even if every place it has not felt were open, none could beat that.",
                    n=moves,
                ),
            )
        tally = speech("Moves: {moves}. Bumps: {bumps}.", moves=run.tally.moves, bumps=run.tally.bumps)
        self._verdict = replace(verdict, more=(tally,))
