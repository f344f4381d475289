"""The dice game on the visitor's board: round after round, until one of them changes nothing."""

import math
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import partial

from exhibit.core.commands import Reach, Sound
from exhibit.core.texts import TOWARDS, Caption, Phrase, action, speech
from exhibit.maze.grid import BOARD_SIZE, Direction, Slot
from exhibit.maze.machine import Step, placed, trip
from exhibit.maze.routes import shortest
from exhibit.pages.board.scene import BoardScene
from exhibit.stations.dice import commentary
from exhibit.stations.dice.batteries import TwoBatteries
from exhibit.stations.dice.closer_look import CloserLook
from exhibit.stations.dice.commentary import BATTERY
from exhibit.stations.dice.parts import DiceScene, Parts
from exhibit.stations.dice.pencil import MOVE_BY_MOVE, QUICK_ROLL, Pencil, bright_crossings, spreads
from exhibit.stations.dice.robot import Robot
from exhibit.visit.clock import Timer
from exhibit.visit.maze_run import MazeRun, Pace
from exhibit.visit.phases import Cue, Phase
from exhibit.visit.scene import Activity, Control, Touchable, arrows
from exhibit.visit.visit import Visit

ROUNDS_SHOWN = 14
LESSON = 4.0  # seconds to stand still where a rule is explained
GLANCE = 1.4  # and where the battery's value has just come, or the visitor has met a dead end
FIRST_REST, REST = 4.5, 1.0  # at the battery
SPEED_UP_EVERY, FASTEST = 12, 12  # moves of a round that add the visitor's speed again; the most times
CLICKING = 9.0  # the greatest speed at which each move is heard
PATIENCE = 25.0  # seconds after which a slow finger leaves all but the last round to the screen
SMALL_CHANGE = 3  # slots; more makes another maze, which gets a fresh sheet of paper


class Turn(Enum):
    """Who rolls and chooses."""

    NOBODY = auto()
    ROBOT = auto()
    VISITOR = auto()


class Game(DiceScene, BoardScene[Robot]):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, Robot.switched_on(BOARD_SIZE, BOARD_SIZE))
        self._rest = Timer(visit.clock, self._begin_round, visit.voice)  # between rounds
        self.parts: Parts = Parts(
            partial(visit.navigator.show, self),
            partial(visit.open, lambda _: TwoBatteries(visit, self.parts)),
            partial(visit.open, lambda _: CloserLook(visit, self.parts)),
        )
        self._new_game()

    def _new_game(self) -> None:
        visit = self.visit
        self.runs.replace_machine(Robot.switched_on(BOARD_SIZE, BOARD_SIZE, visit.random.getrandbits(32)))
        self.pencil = Pencil(visit.clock, visit.sounds, self.runs)
        self.rounds: deque[int] = deque(maxlen=ROUNDS_SHOWN)  # the moves that the latest rounds took
        self._first_moves = 0
        self._lesson: Caption | None = None  # about the last crossing or dead end
        self._explained: set[Phrase] = set()  # the headlines of the lessons so far
        self._explaining = False  # the robot still stands where its lesson began
        self._turn = Turn.NOBODY
        self._changed = False  # the maze has, since the first number was written
        self._played_in = visit.mazes.shown
        self._hurry_at = math.inf
        self._rest.cancel()

    def activities(self) -> Sequence[Activity]:
        return self.runs, self.pencil, self._rest

    @property
    def busy(self) -> bool:
        return self.runs.busy or self._rest.running

    @property
    def over(self) -> bool:
        """A round proves nothing if the maze has changed during it."""
        run = self.runs.finished
        return bool(run and run.machine.finished and not run.disturbed)

    @property
    def by_hand(self) -> bool:
        return self._turn is Turn.VISITOR

    @property
    def celebrating(self) -> bool:
        """At the battery, in the first round, the last, and any that the visitor plays."""
        return self.arrived and (self.by_hand or len(self.rounds) == 1 or self.over)

    @property
    def paused(self) -> bool:
        return self._turn is Turn.NOBODY and not self.over

    @property
    def _leisurely(self) -> bool:
        return self.by_hand or self._explaining

    @property
    def _choosing(self) -> bool:
        """The robot stands on a crossing, and waits for the visitor."""
        run = self.runs.under_way
        waiting = run and run.begun and run.paused and run.machine.at_crossing
        return bool(self.by_hand and waiting and self.pencil.landed)

    def comment(self) -> Caption:
        run, finished = self.runs.under_way, self.runs.finished
        if not run and shortest(self.visit.mazes.shown) is None:
            return BATTERY.walled_off
        if finished and self.over:
            moves = finished.tally.moves
            return commentary.learned(
                self._first_moves, moves, roundabout=moves > (shortest(finished.maze) or 0)
            )
        if run and self.by_hand:
            if self.pencil.unrolled:
                return commentary.YOUR_ROLL
            if run.machine.at_crossing or not run.begun:
                return commentary.your_choice(run.machine, self._choosing)
            return self._lesson or commentary.SEARCHING
        if self.arrived and (self.by_hand or len(self.rounds) == 1):
            return commentary.FOUND if self.runs.machine.updated else commentary.FOUND_WITHOUT_CHOOSING
        if self._changed:
            return commentary.RELEARNING
        if self.rounds:
            return commentary.SPREADING if bright_crossings(self.runs.machine.paper) else commentary.SEARCHING
        if not run:
            return commentary.WELCOME
        if not run.begun:
            return commentary.first_lesson(placed(run.machine, run.maze, run.square))
        return self._lesson or commentary.SEARCHING

    # The buttons

    def controls(self) -> Sequence[Control]:
        run, to_menu = self.runs.under_way, self.visit.navigator.to_menu
        if run and self.by_hand and (run.going or (run.phase is Phase.PAUSED and run.machine.at_crossing)):
            if self.pencil.unrolled:
                return Control(action("Roll the dice"), go=partial(self.pencil.roll, True)), to_menu
            robot = Control(action("Robot’s turn"), go=self._play)
            return robot, arrows(action("Choose a path"), partial(self._take, run)), to_menu
        if self.runs.latest and (run or self._rest.running):
            carry_on, pause = (
                Control(action("Carry on"), go=self._play),
                Control(action("Pause"), go=self._pause),
            )
            go = carry_on if run and run.paused else pause
            return go, self.runs.latest.speed_control, self._my_turn, *self.runs.always
        return super().controls()

    def touches(self) -> Mapping[str, Touchable]:
        """The dice roll, or give the visitor a turn. A path is chosen by its die, its slot or the square beyond."""
        table = dict(self.parts.tabs(on_screen=self.parts.game))
        run = self.runs.under_way
        if not (run and self.by_hand):
            table["dice"] = Touchable(self._new_game if self.over else self._play_by_hand)
        elif self.pencil.unrolled:
            table["dice"] = Touchable(partial(self.pencil.roll, True))
        elif self._choosing:
            for way in run.machine.paths:
                for name in (f"die {way}", Slot.beside(run.square, way), run.square.step(way)):
                    table[str(name)] = Touchable(partial(self._take, run, way))
        return table

    def between_runs(self) -> Sequence[Control]:
        if self.over:
            return (
                Control(action("Two batteries"), go=self.parts.two_batteries),
                Control(action("Look closer"), down=self.parts.closer_look),
                Control(action("New game"), right=self._new_game),
            )
        onwards = Control(action("Two batteries"), up=self.parts.two_batteries)
        if self.by_hand:
            robot = Control(action("Robot’s turn"), right=self._play)
            return Control(action("Next round"), go=self._play_by_hand), robot, onwards
        go = Control(action("Next round") if self.rounds else action("Play"), go=self._play)
        return go, self._my_turn, onwards

    @property
    def _my_turn(self) -> Control:
        return Control(action("My turn"), right=self._play_by_hand)

    def _play(self) -> None:
        self._turn = Turn.ROBOT
        self._hurry_at = self.visit.clock.now + self.visit.finger.patience(PATIENCE)
        self.pencil.skip_roll()
        if run := self.runs.under_way:
            run.go()
        else:
            self._begin_round()

    def _play_by_hand(self) -> None:
        self._turn, self._hurry_at = Turn.VISITOR, math.inf
        if not (run := self.runs.under_way):
            self._begin_round()
            return
        run.prefer_screen(False)
        if run.begun and run.machine.at_crossing:
            run.pause()
        else:
            run.go()

    def _pause(self) -> None:
        self._turn = Turn.NOBODY
        self._rest.cancel()
        if run := self.runs.under_way:
            run.pause()

    def _take(self, run: MazeRun[Robot], way: Direction) -> None:
        if not self._choosing:
            return
        if way in run.machine.paths:
            run.overrule(run.machine.taking(way))
            run.go()
        else:
            self.visit.sounds.play(Sound.BUMP)
            self.visit.voice.narrate(speech("There is no path {towards}.", towards=TOWARDS[way]))

    # The rounds

    def _begin_round(self) -> None:
        self._rest.cancel()
        maze = self.visit.mazes.shown
        if shortest(maze) is None:
            self.runs.explain_no_way(then=self._play)
        else:
            long = self._must_hurry and not trip(self.runs.machine, maze, len(maze.squares)).machine.finished
            had_finger = self.runs.latest and not self.runs.latest.finger.on_screen
            self.runs.begin(on_screen=long)
            if long and had_finger and (run := self.runs.under_way):
                run.announce(commentary.FAST_FORWARD)

    @property
    def _must_hurry(self) -> bool:
        return self.visit.clock.now >= self._hurry_at

    def pace(self, run: MazeRun[Robot]) -> Pace:
        robot, speed, moves = run.machine, self.visit.visitor.speed, run.tally.moves
        if self.by_hand:
            return Pace(speed, GLANCE if self._explaining else MOVE_BY_MOVE)
        if self._explaining or not (run.begun or self.rounds):
            return Pace(speed, LESSON)
        dwell = (
            GLANCE if run.begun and spreads(robot.updated) else QUICK_ROLL if robot.rolled else MOVE_BY_MOVE
        )
        return Pace(speed * min(FASTEST, 1 + moves / SPEED_UP_EVERY), dwell)

    def put_down(self, run: MazeRun[Robot]) -> None:
        self._explain([commentary.first_lesson(run.machine)])
        self._write(run)

    def stepped(self, run: MazeRun[Robot], step: Step[Robot]) -> None:
        robot = run.machine
        if self._leisurely or self._lesson or step.bumped:
            run.tell_of(step)
        elif run.pace.speed <= CLICKING:
            self.visit.sounds.play(Sound.CLICK)
        if robot.at_crossing or robot.updated or len(robot.paths) != 2:
            self._explain(commentary.lessons(robot))
        else:
            self._explaining = False
        self._write(run)

    def _explain(self, lessons: Iterable[Caption]) -> None:
        """The robot explains each rule once, in the first round. The visitor is told of every dead end."""
        if self.by_hand:
            lessons = () if self.runs.machine.at_crossing else lessons
        else:
            lessons = (it for it in lessons if not self.rounds and it.headline not in self._explained)
        self._lesson = next(iter(lessons), None)
        self._explaining = bool(self._lesson)
        if self._lesson:
            self._explained.add(self._lesson.headline)

    def _write(self, run: MazeRun[Robot]) -> None:
        self.pencil.follow(run, self._leisurely)
        if self.by_hand and run.machine.at_crossing:
            run.pause()
            return
        if self.by_hand and run.phase is Phase.PAUSED:  # the visitor's turn came as it was leaving a crossing
            run.cue(Cue.GO)
        if self.pencil.unrolled:
            self.pencil.roll(self._leisurely)
        if self._explaining:
            self.visit.voice.narrate(*commentary.spoken(run.machine))

    def halted(self, run: MazeRun[Robot]) -> None:
        if not run.reached:
            return
        won = Reach.TRICKED if self._changed else Reach.REMEMBERED
        self.visit.visitor.get_as_far_as(won if self.over else Reach.EXPLORED, self.name)
        self.rounds.append(run.tally.moves)
        self._first_moves = self._first_moves or run.tally.moves
        if self.celebrating:
            run.ring_at_the_goal()
        if self._turn is Turn.ROBOT and not self.over:
            self._rest.start(FIRST_REST if len(self.rounds) == 1 else REST)
            self.visit.voice.narrate(commentary.round_told(run))

    def tick(self) -> None:
        run = self.runs.under_way
        by_the_real_finger = run and run.going and run.begun and not run.finger.on_screen
        if run and by_the_real_finger and run.machine.learned and self._must_hurry and not self._explaining:
            run.finish_on_screen()
            run.announce(commentary.FAST_FORWARD)

    def maze_changed(self) -> None:
        before, maze = self._played_in, self.visit.mazes.shown
        self._played_in = maze
        if maze != before:
            self._lesson = None
        if maze.goals != before.goals or len(maze.walls ^ before.walls) > SMALL_CHANGE:
            self._new_game()
        elif shortest(maze) is None:
            self.runs.replace_machine(self.runs.machine)
            self._rest.cancel()
        self._changed |= maze.walls != before.walls and self.runs.machine.round > 0

    def leave(self) -> None:
        if self.runs.latest and not self.runs.latest.begun:
            self._turn = Turn.NOBODY
