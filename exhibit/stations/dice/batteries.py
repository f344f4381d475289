"""The second part: a small battery near and a big one farther off, for a greedy robot and a curious one."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice

from exhibit.core.commands import Reach, Sound
from exhibit.core.texts import Caption, action, body, headline, speech
from exhibit.maze.grid import FULL_WORTH, Maze
from exhibit.maze.machine import Halt, placed, steps
from exhibit.stations.dice.mazes import two_batteries
from exhibit.stations.dice.parts import DiceScene, Parts
from exhibit.stations.dice.robot import GREEDY, Exploration, Robot
from exhibit.visit.phases import Cue
from exhibit.visit.run import Run
from exhibit.visit.scene import Activity, Control, Touchable
from exhibit.visit.visit import Visit

ROUNDS, FALLS_OVER = 40, 30
DIAL = (0, 10, 25, 50, 75, 100)  # per cent of its choices that are left to chance
FIRST_BEAT, LAST_BEAT, QUICKENING = 0.7, 0.26, 0.85  # seconds for a move at pace 1, and the change each round
# A long round takes one more move a beat after so many moves, up to a limit.
SPEED_UP_EVERY, MOST_MOVES = 10, 40
TOLD_EVERY = 10  # rounds

PLAYING = Caption(
    headline("Who finds the big battery?"),
    body("Both play 40 rounds. A round scores its battery, minus 1 for each move."),
)


class Contestant:
    """One robot, and how its rounds have gone."""

    def __init__(self, maze: Maze, seed: int, exploration: Exploration) -> None:
        self._maze = maze
        self.robot = Robot.switched_on(maze.width, maze.height, seed, exploration)
        self.square = self.came_from = maze.start
        self.found: tuple[int, ...] = ()  # the worth of each round's battery
        self.points = self._moves = 0

    @property
    def walking(self) -> bool:
        return not isinstance(self.robot.choice, Halt)

    @property
    def big(self) -> int:
        return self.found.count(FULL_WORTH)

    def put_down(self) -> None:
        self.square = self.came_from = self._maze.start
        self.robot, self._moves = placed(self.robot, self._maze, self.square), 0

    def walk(self) -> None:
        self.came_from = self.square
        most = min(MOST_MOVES, 1 + self._moves // SPEED_UP_EVERY)
        for step in islice(steps(self.robot, self._maze, self.square), most):
            self.robot, self.came_from, self.square = step.machine, self.square, step.square
            self._moves += 1
            if not self.walking:
                self.found += (self._maze.worth(self.square),)
                self.points += self.found[-1] - self._moves


class TwoBatteries(DiceScene):
    def __init__(self, visit: Visit, parts: Parts) -> None:
        self.visit, self._parts = visit, parts
        self.percent, self.falling = 100, True
        self._new_maze()

    def _new_maze(self) -> None:
        self.maze, self._seed = two_batteries(self.visit.random), self.visit.random.getrandbits(32)
        self._line_up()

    def _line_up(self) -> None:
        """Both have the same dice, so only the dial tells them apart."""
        exploration = Exploration(self.percent / 100, FALLS_OVER if self.falling else None)
        self.greedy, self.curious = (Contestant(self.maze, self._seed, how) for how in (GREEDY, exploration))
        self.run = Run(self.visit)
        self.moved_at, self.beat = -math.inf, 1.0

    @property
    def round(self) -> int:
        return self.greedy.robot.round

    @property
    def over(self) -> bool:
        return len(self.greedy.found) == len(self.curious.found) == ROUNDS

    def activities(self) -> Sequence[Activity]:
        return (self.run,)

    def caption(self) -> Caption:
        if self.over:
            return verdict(self.greedy, self.curious)
        if self.round:
            return PLAYING
        dial = speech("The dial is at {percent} per cent, and stays there.", percent=self.percent)
        if self.falling:
            dial = speech("The dial starts at {percent} per cent, and falls.", percent=self.percent)
        return Caption(
            headline("Two batteries: 20 and 100."),
            body(
                "The greedy robot always takes the highest number. The curious one also tries paths by chance."
            ),
            (dial,),
        )

    def controls(self) -> Sequence[Control]:
        if self.over:
            go = Control(action("Another maze"), go=self._play_another)
        else:
            go = self.run.go_control if self.run.under_way else Control(action("Play"), go=self.run.go)
        return (
            go,
            Control(action("Turn the dial"), up=partial(self._turn, 1), down=partial(self._turn, -1)),
            Control(
                action("Keep it fixed") if self.falling else action("Let it fall"), right=self._switch_falling
            ),
            Control(action("One battery"), left=self._parts.game),
            self.visit.navigator.to_menu,
        )

    def touches(self) -> Mapping[str, Touchable]:
        notches = {f"dial {percent}": partial(self._set_dial, percent) for percent in DIAL}
        return {
            **self._parts.tabs(on_screen=self._parts.two_batteries),
            **{name: Touchable(turn, over=notches) for name, turn in notches.items()},
        }

    def _play_another(self) -> None:
        self._new_maze()
        self.run.go()

    def _turn(self, by: int) -> None:
        self._set_dial(DIAL[min(len(DIAL) - 1, max(0, DIAL.index(self.percent) + by))])

    def _set_dial(self, percent: int) -> None:
        self.percent = percent
        self._line_up()

    def _switch_falling(self) -> None:
        self.falling = not self.falling
        self._line_up()

    def tick(self) -> None:
        visit, players = self.visit, (self.greedy, self.curious)
        if visit.clock.now < self.deadline:
            return
        if any(player.walking for player in players):
            for player in players:
                player.walk()
        else:
            self._next_round()
        self.moved_at = visit.clock.now
        self.beat = max(LAST_BEAT, FIRST_BEAT * QUICKENING**self.round) / visit.visitor.speed
        if self.over:
            self.run.cue(Cue.HALT)
            visit.visitor.get_as_far_as(Reach.TRICKED, self.name)
            visit.sounds.play(Sound.BELL)

    def _next_round(self) -> None:
        if self.round and self.round % TOLD_EVERY == 0:
            self.visit.voice.narrate(
                speech(
                    "Big batteries after {round} rounds: greedy {greedy}, curious {curious}.",
                    round=self.round,
                    greedy=self.greedy.big,
                    curious=self.curious.big,
                )
            )
        self.visit.sounds.play(Sound.CLICK)
        self.greedy.put_down()
        self.curious.put_down()

    @property
    def deadline(self) -> float:
        return self.moved_at + self.beat if self.run.going and not self.visit.voice.speaking else math.inf


def verdict(greedy: Contestant, curious: Contestant) -> Caption:
    """The points name the winner, and the batteries tell why."""
    if curious.points == greedy.points:
        winner = headline("A draw!")
    elif curious.points > greedy.points:
        winner = headline("Curiosity paid off!")
    else:
        winner = headline("The greedy robot won this time.")
    if not curious.robot.exploration.rate:
        why = body("With the dial at 0, both robots are greedy. Turn it up, and play again.")
    elif greedy.big >= ROUNDS / 2:
        why = body(
            "The greedy robot was lucky: it ran into the big battery without being curious. Try another maze."
        )
    elif curious.big <= greedy.big:
        why = body("Both mostly kept to the small battery. Would more curiosity help? Turn the dial.")
    elif curious.points > greedy.points:
        why = body(
            "The greedy robot mostly took the small battery. The curious one reached the big one {n} time.",
            "The greedy robot mostly took the small battery. The curious one reached the big one {n} times.",
            n=curious.big,
        )
    else:
        why = body("The curious robot reached the big battery more often, but wasted too many moves.")
    points = speech(
        "Points: greedy {greedy}, curious {curious}.", greedy=greedy.points, curious=curious.points
    )
    return Caption(winner, why, (points,))
