"""A closer look: the words of reinforcement learning, and a path that looks good and ends dead."""

from collections.abc import Mapping, Sequence

from exhibit.core.commands import Reach, Sound
from exhibit.core.texts import Caption, action, body, headline
from exhibit.maze.grid import BOARD_SIZE, NORTH, SOUTH, WEST
from exhibit.maze.machine import Step, placed
from exhibit.stations.dice.commentary import spoken
from exhibit.stations.dice.mazes import LURE
from exhibit.stations.dice.parts import DiceScene, Parts
from exhibit.stations.dice.pencil import MOVE_BY_MOVE
from exhibit.stations.dice.robot import Robot
from exhibit.stations.dice.terms import TERMS_SPOKEN
from exhibit.visit.maze_run import Follower, MazeRun, Pace
from exhibit.visit.scene import Activity, Control, Touchable
from exhibit.visit.tally import Tally
from exhibit.visit.visit import Visit

DICE = {NORTH: 6, WEST: 1, SOUTH: 2}

IDEA = Caption(
    headline("This is reinforcement learning."),
    body("Nobody shows the agent the way. It acts, and learns from the rewards. Press Go to see how."),
    TERMS_SPOKEN,
)
LOOKS_GOOD = Caption(
    headline("The 6 looks good."),
    body("It is the highest number, so the robot takes that path. It cannot see where the path ends."),
)
GOING_BACK = Caption(
    headline("Back to the crossing."),
    body("The walk was not wasted. The robot now knows that this path is bad."),
)
SECOND_BEST = Caption(
    headline("Now the 2 is the highest."),
    body("It is only a small number. But a small reward now can lead to a big one later."),
)
PAID_OFF = Caption(
    headline("The 2 was the best path!"),
    body("It gets 100 − 1 = 99. We chose these dice, to show how a first guess can be wrong."),
)


def loaded_robot() -> Robot:
    """The first robot whose dice fall as the story needs, on the start."""
    robots = (
        placed(Robot.switched_on(BOARD_SIZE, BOARD_SIZE, seed), LURE, LURE.start) for seed in range(10_000)
    )
    return next(robot for robot in robots if dict(robot.rolled) == DICE)


class CloserLook(DiceScene, Follower[Robot]):
    """The robot waits for Go at the crossing and in the dead end."""

    def __init__(self, visit: Visit, parts: Parts) -> None:
        self.visit, self._parts, self._robot = visit, parts, loaded_robot()
        self._line_up()

    def _line_up(self) -> None:
        self.run = MazeRun(self.visit, self._robot, LURE, self)
        self.run.take_up(self._robot, None, Tally(LURE.start))

    @property
    def naming(self) -> bool:
        """The robot has not set out, and the picture names its parts."""
        return not self.run.going and not self.run.tally.moves

    @property
    def arrived(self) -> bool:
        return self.run.reached

    def activities(self) -> Sequence[Activity]:
        return (self.run,)

    def caption(self) -> Caption:
        run, robot = self.run, self.run.machine
        if self.naming:
            return IDEA
        if run.reached:
            return PAID_OFF
        if robot.taken:
            return LOOKS_GOOD if robot.taken[1] is NORTH else SECOND_BEST
        if run.going or not robot.updated:
            return GOING_BACK
        return Caption(
            headline("A dead end, {moves} moves later!", moves=run.tally.moves),
            body("An action can look good now, and turn out badly much later. The 6 becomes −1 − 1 = −2."),
        )

    def controls(self) -> Sequence[Control]:
        if self.run.reached:
            go = Control(action("Run again"), go=self._line_up)
        else:
            go = Control(action("Take the 6"), go=self.run.go) if self.naming else self.run.go_control
        return (
            go,
            Control(action("Two batteries"), up=self._parts.two_batteries),
            Control(action("One battery"), left=self._parts.game),
            self.visit.navigator.to_menu,
        )

    def touches(self) -> Mapping[str, Touchable]:
        """The highest number, if it is tapped, sends the robot on its way."""
        return {**self._parts.tabs(on_screen=self._parts.closer_look), "highest": Touchable(self.run.go)}

    def pace(self, run: MazeRun[Robot]) -> Pace:
        going_back = run.machine.taken is None
        return Pace(self.visit.visitor.speed * (1.6 if going_back else 1), MOVE_BY_MOVE)

    def stepped(self, run: MazeRun[Robot], step: Step[Robot]) -> None:
        self.visit.sounds.play(Sound.CLICK)
        if run.machine.at_crossing or run.machine.updated:
            run.pause()
        if run.machine.at_crossing:
            self.visit.voice.narrate(*spoken(run.machine))

    def halted(self, run: MazeRun[Robot]) -> None:
        run.ring_at_the_goal()
        self.visit.visitor.get_as_far_as(Reach.EXPLORED, self.name)
