"""The soak's own account of one visit, kept from each step, maze and sound as it comes."""

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from exhibit.core.commands import Play, SetVolume, Sound
from exhibit.core.finger import FingerState
from exhibit.core.texts import TOWARDS, Caption, Phrase
from exhibit.lab.rehearsal import Rehearsal
from exhibit.lab.soak.captions import sight
from exhibit.maze.grid import Direction, Maze, Slot, Square
from exhibit.maze.machine import Halt, trip
from exhibit.stations.shannon.circuit_machine import RelayMachine
from exhibit.stations.shannon.machine import Shannon, Strategy
from exhibit.stations.wallace.railway import PRE_START, Railway
from exhibit.visit.maze_run import MazeRun

TEACHING = "A new network is learning."
MOST_TRIES_IN_THE_DARK = 999  # after which the visitor gets another maze


class Try(NamedTuple):
    square: Square  # from which it was made
    way: Direction
    bumped: bool


class Trail:
    """What one run did, step by step."""

    def __init__(self, machine: Any, maze: Maze) -> None:
        self.set_out_as = self.machine = machine
        self.mazes = [maze]  # each that it has been in
        self.path = [maze.start]
        self.tries: list[Try] = []
        self.unseen_walls: set[Slot] = set()  # such as a toy: felt by the finger, but not shown
        self.surprised = False  # the finger has felt something other than the maze that is shown
        self.begun = False
        self.halt: Halt | None = None
        self._step: object = None

    def follow(self, run: MazeRun[Any]) -> None:
        if self.halt:
            return
        if (step := run.last) and step is not self._step:
            self._step = step
            self.add(step.direction, step.bumped)
        if run.maze != self.maze:
            self.mazes.append(run.maze)
        self.machine, self.begun = run.machine, run.begun
        if self.begun and isinstance(choice := self.machine.choose(), Halt):
            self.halt = choice

    def add(self, way: Direction, bumped: bool) -> None:
        slot, shown = Slot.beside(self.square, way), self.maze.blocked(self.square, way)
        self.surprised |= bumped != shown
        self.unseen_walls = self.unseen_walls | {slot} if bumped and not shown else self.unseen_walls - {slot}
        self.tries.append(Try(self.square, way, bumped))
        if not bumped:
            self.path.append(self.square.step(way))

    @property
    def maze(self) -> Maze:
        return self.mazes[-1]

    @property
    def square(self) -> Square:
        return self.path[-1]

    @property
    def moves(self) -> int:
        return len(self.path) - 1

    @property
    def bumps(self) -> int:
        return len(self.tries) - self.moves

    @property
    def reached(self) -> bool:
        return self.halt is Halt.GOAL and self.square in self.maze.goals

    @property
    def straight(self) -> bool:
        return not self.bumps and len(set(self.path)) == len(self.path)

    @property
    def disturbed(self) -> bool:
        return self.surprised or len(self.mazes) > 1


class Learner:
    """A machine's runs since its memory was last replaced, and the mazes that have been on screen since."""

    def __init__(self, machine: Any, maze: Maze) -> None:
        self.machine = machine
        self.runs: list[Trail] = []
        self.mazes = {maze}
        self.taught_off_stage = False


def taught_off_stage(machine: RelayMachine, ours: Maze) -> Trail | None:
    """The run that left the machine like this, if it was a first run in this maze."""
    blank = Shannon.switched_on(ours.width, ours.height)
    learning = trip(blank, ours)
    if learning.machine.memory != machine.memory:
        return None
    run = Trail(blank, ours)
    for one, other in pairwise(learning.path):
        run.add(one.towards(other), False)
    run.machine, run.begun, run.halt = machine, True, Halt.GOAL
    return run


class Account:
    """Asked for something that has not happened, such as a run, it raises `LookupError`."""

    def __init__(self, on: Rehearsal) -> None:
        self.on = on
        self.phrases: list[Phrase] = []  # of the caption that is being judged
        self._learners: dict[type, Learner] = {}
        self._trails: dict[MazeRun[Any], Trail] = {}
        self._side_by_side: dict[str, list[list[Trail]]] = {}  # each experiment's pairs of runs
        self.ends_reached: list[int] = []  # by the train, since its track was laid
        self._railway: Railway[Any] | None = None
        self._before: tuple[Maze, ...] = ()  # the maze at the last turn, if there was one
        self.tries_in_the_dark = 0
        self._out_of_the_dark = False
        self.volume = on.visit.sounds.volume
        self.was_taught = False  # the reader has been given a sign to learn
        self.taught_well = False  # the last lesson ended with a chime

    # Keeping it

    def watch(self) -> None:
        """Call between any two turns of the scenes."""
        scene, machine = self.on.scene, sight.machine(self.on.scene)
        shown = sight.runs(scene)
        if fresh := [run for run in shown if run not in self._trails]:
            self._trails |= {run: Trail(run.machine, run.maze) for run in fresh}
            runs = [self._trails[run] for run in fresh]
            if machine is None:
                self._side_by_side.setdefault(scene.name, []).append(runs)
            else:
                self._learner_with(machine).runs += runs
        for run in shown:
            self._trails[run].follow(run)
        if machine is not None and shown:
            self._learners[type(machine)].machine = machine
        elif machine is not None:
            self._learner_with(machine)
        for learner in self._learners.values():
            learner.mazes.add(self.on.visit.mazes.shown)
        self._before = (self.maze,)
        with suppress(LookupError):
            self._watch_train(sight.railway(scene))

    def _learner_with(self, machine: Any) -> Learner:
        learner = self._learners.get(type(machine))
        if not learner or learner.machine != machine:
            learner = self._learners[type(machine)] = Learner(machine, self.on.visit.mazes.shown)
            if isinstance(machine, RelayMachine) and machine.strategy is Strategy.GOAL:
                mazes = (*self.ours, self.maze, *self._before)  # a tab teaches it the visitor's own
                learner.runs = [run for maze in mazes if (run := taught_off_stage(machine, maze))][:1]
                learner.taught_off_stage = any(taught_off_stage(machine, ours) for ours in self.ours)
        return learner

    def _watch_train(self, railway: Railway[Any]) -> None:
        """A tab can skip a run to its end, and send the train home, between two turns."""
        before, end = self._railway or railway, railway.place.branch
        skipped = railway.computer.returning and railway.place.level == railway.depth
        if railway.place == PRE_START and not railway.running:
            self.ends_reached = []
        elif (before.running and not railway.running) or (skipped and self.ends_reached[-1:] != [end]):
            self.ends_reached.append(end)
        self._railway = railway

    def hear(self, command: Play | SetVolume) -> None:
        if isinstance(command, SetVolume):
            self.volume = command.level
            return
        name, sound = self.on.scene.name, command.sound
        if name == "your turn" and sound in (Sound.CLICK, Sound.BUMP, Sound.BELL):
            afresh = self._out_of_the_dark or self.tries_in_the_dark == MOST_TRIES_IN_THE_DARK
            self.tries_in_the_dark = 1 if afresh else self.tries_in_the_dark + 1
            self._out_of_the_dark = sound is Sound.BELL
        elif name == "reader" and sound is Sound.YES:
            self.taught_well = True

    def read(self, caption: Caption) -> None:
        if caption.headline.text == TEACHING:
            self.was_taught, self.taught_well = True, False
        self.phrases = [caption.headline, caption.body, *caption.more]

    # What the caption says

    def __getitem__(self, placeholder: str) -> Any:
        """The first value of that name in the caption."""
        return dict(value for phrase in reversed(self.phrases) for value in phrase.values)[placeholder]

    def each(self, text: str) -> list[dict[str, Any]]:
        """The values of each of the caption's phrases with this text."""
        return [dict(phrase.values) for phrase in self.phrases if phrase.text == text]

    @property
    def slot(self) -> Slot:
        ends = dict(self["between"].values)
        return Slot.beside(ends["square"], ends["square"].towards(ends["other"]))

    @property
    def towards(self) -> Direction:
        return {words: way for way, words in TOWARDS.items()}[self["towards"]]

    # What happened

    @property
    def maze(self) -> Maze:
        return self.on.visit.mazes.shown

    @property
    def finger(self) -> FingerState:
        return self.on.visit.finger.state

    @property
    def ours(self) -> tuple[Maze, ...]:
        return tuple(self.on.visit.mazes.ours)

    @property
    def learner(self) -> Learner:
        return self._learners[type(sight.machine(self.on.scene))]

    @property
    def machine(self) -> Any:
        return self.learner.machine

    @property
    def run(self) -> Trail:
        return self.learner.runs[-1]

    @property
    def earlier(self) -> list[Trail]:
        return [run for run in self.learner.runs[:-1] if run.begun]

    @property
    def arrivals(self) -> list[Trail]:
        """The earlier runs that came to a goal."""
        return [run for run in self.earlier if run.reached]

    @property
    def pairs(self) -> list[list[Trail]]:
        """Of this experiment: the machine as built, and its twin."""
        return self._side_by_side[self.on.scene.name]

    @property
    def railway(self) -> Railway[Any]:
        return sight.railway(self.on.scene)


Check = Callable[[Account], object]
