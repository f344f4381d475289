"""Jam any relay, and see what the circuit makes of it. This never moves the finger in the cabinet."""

from collections.abc import Mapping, Sequence
from functools import partial

from exhibit.core.commands import Sound
from exhibit.core.texts import Caption, Phrase, action, badge, body, headline, speech
from exhibit.maze.grid import BOARD_SIZE, Direction, Square
from exhibit.maze.machine import Step, trip
from exhibit.stations.shannon import circuit as c
from exhibit.stations.shannon.circuit_machine import RELAYS, Breakdown, RelayMachine
from exhibit.stations.shannon.clatter import play_step
from exhibit.stations.shannon.inside import TITLE
from exhibit.stations.shannon.machine import Shannon
from exhibit.stations.shannon.relay_words import job_of, name_of
from exhibit.visit.clock import Timer
from exhibit.visit.maze_run import Follower, MazeRun, Pace
from exhibit.visit.scene import Action, Activity, Control, Scene, Touchable, arrows
from exhibit.visit.touches import tab_touches
from exhibit.visit.visit import Visit

# Most jams do no harm in two runs, so Go leads from one of these to the next.
TELLING = (c.BUMP, c.TRYING[0], c.STRATEGY, c.GOAL, c.ROWS[2], c.KEEP, c.SKIP, c.CENTRE, c.TURN)
AT_THE_GOAL = 1.5  # seconds before the second run
FIRST_PACE, DOUBLED_AFTER, TOP_PACE = 1.4, 6, 9.0  # it gathers speed, try by try
LONGEST_WAIT = 400  # tries, after which a run no longer keeps the visit open

OUTCOMES = {
    Breakdown.STALLS: headline("It is stuck: no motor runs."),
    Breakdown.TWO_MOTORS: headline("It drives two ways at once!"),
    Breakdown.SWERVES: headline("It swerves between two squares!"),
    Breakdown.JUDDERS: headline("It hits the same wall again and again!"),
    Breakdown.OVERRUNS: headline("It cannot stop in the middle!"),
    Breakdown.DRIVES_THROUGH: headline("It drives on into the wall!"),
    Breakdown.DRIVES_OFF: headline("It drives on into the wall!"),
    Breakdown.FALSE_GOAL: headline("It rings, but this is not the goal!"),
    Breakdown.NEVER_SETTLES: headline("It chatters, and never decides!"),
    Breakdown.SHORT_CIRCUIT: headline("A short circuit!"),
    Breakdown.ENDLESS: headline("It will go on like this for ever!"),
}


def beside(relay: str, way: Direction) -> str:
    """Up and down go round within the memory or the control. Left and right pass from one to the other."""
    control = tuple(c.CONTROL.values())
    rows, others = (control, c.MEMORY_ROWS) if relay in c.CONTROL_RELAYS else (c.MEMORY_ROWS, control)
    down = next(down for down, row in enumerate(rows) if relay in row)
    east, north = way.delta
    along, row = rows[down].index(relay) + east, rows[(down - north) % len(rows)]
    if north or 0 <= along < len(row):
        return row[min(along, len(row) - 1)]
    return others[round(down * (len(others) - 1) / (len(rows) - 1))][0 if east > 0 else -1]


class BreakIt(Scene, Follower[RelayMachine]):
    """The jammed machine gets a first run and then one from memory, since some relays matter only then."""

    name = "break it"
    title = TITLE

    def __init__(self, visit: Visit, look_inside: Action, back_to: Scene | None) -> None:
        self._visit, self._look_inside, self._back = visit, look_inside, visit.navigator.back_to(back_to)
        self.maze = visit.mazes.ours[0]
        first = trip(Shannon.switched_on(BOARD_SIZE, BOARD_SIZE), self.maze)
        self._usual_tries = first.tries + trip(first.machine, self.maze).tries
        self._rest = Timer(visit.clock, lambda: self._start(self.machine), visit.voice)
        self._choose(TELLING[0])

    def _choose(self, relay: str) -> None:
        self.relay = relay
        self.runs: list[MazeRun[RelayMachine]] = []
        self.felt: frozenset[Square] = frozenset()
        self._seen: set[int] = set()
        self._endless = False
        self._rest.cancel()

    @property
    def run(self) -> MazeRun[RelayMachine] | None:
        return self.runs[-1] if self.runs else None

    @property
    def machine(self) -> RelayMachine:
        return self.run.machine if self.run else RelayMachine.switched_on()

    @property
    def jammed_shut(self) -> bool:
        return bool(self.run and self.machine.on(self.relay))

    def _jam(self, relay: str, up: bool) -> None:
        self._choose(relay)
        self._start(RelayMachine.switched_on().with_jam(relay, up))

    def _start(self, machine: RelayMachine) -> None:
        self._seen = set()
        self.runs.append(MazeRun(self._visit, machine, self.maze, self))
        self.runs[-1].go()

    def pace(self, run: MazeRun[RelayMachine]) -> Pace:
        gathered = FIRST_PACE * (1 + (0 if self._endless else run.tally.tries) / DOUBLED_AFTER)
        return Pace(min(TOP_PACE, gathered))

    def put_down(self, run: MazeRun[RelayMachine]) -> None:
        self.felt |= {run.square}
        play_step(run)

    def stepped(self, run: MazeRun[RelayMachine], step: Step[RelayMachine]) -> None:
        self.felt |= {step.square}
        self._endless |= step.machine.state in self._seen and not step.machine.breakdown
        self._seen.add(step.machine.state)
        play_step(run)

    def halted(self, run: MazeRun[RelayMachine]) -> None:
        if run.machine.on(c.BELL):
            self._visit.sounds.play(Sound.BELL)
        if run.reached and len(self.runs) == 1:
            self._rest.start(AT_THE_GOAL)

    def activities(self) -> Sequence[Activity]:
        return *self.runs[-1:], self._rest

    def leave(self) -> None:
        self._choose(self.relay)

    @property
    def busy(self) -> bool:
        run = self.run
        return bool(run and run.going and not self._endless and run.tally.tries < LONGEST_WAIT)

    @property
    def badge(self) -> Phrase | None:
        return badge("On screen only") if self._visit.finger.fitted else None

    def caption(self) -> Caption:
        run, relay, job = self.run, name_of(self.relay), job_of(self.relay)
        if not run:
            _, _, number = self.relay.partition(".")
            which = (speech("Number {number}.", number=int(number)),) if number else ()
            ask = body("Its job is {job}. What if it gets stuck? Press Go to jam it.", job=job)
            return Caption.of(relay, ask, which)
        if self.jammed_shut:
            jam = body("{relay}: jammed shut, so always on. Its job was {job}.", relay=relay, job=job)
        else:
            jam = body("{relay}: jammed open, so always off. Its job was {job}.", relay=relay, job=job)
        if breakdown := Breakdown.ENDLESS if self._endless else run.machine.breakdown if run.begun else None:
            return Caption(OUTCOMES[breakdown], jam)
        if len(self.runs) == 1 or not run.reached:
            return Caption(headline("Can it still learn the maze?"), jam)
        tries, usual = sum(run.tally.tries for run in self.runs), self._usual_tries
        return Caption(
            headline("It got there, but it took longer.")
            if tries > usual
            else headline("No harm done, this time."),
            body(
                "Two runs took {tries} moves and bumps. With no jam they take {usual}. Try another relay!",
                tries=tries,
                usual=usual,
            ),
        )

    def controls(self) -> Sequence[Control]:
        if not self.run:
            go = Control(action("Jam it open"), go=partial(self._jam, self.relay, False))
        elif not self.jammed_shut:
            go = Control(action("Jam it shut"), go=partial(self._jam, self.relay, True))
        else:
            place = TELLING.index(self.relay) + 1 if self.relay in TELLING else 0
            go = Control(action("Another relay"), go=partial(self._choose, TELLING[place % len(TELLING)]))
        move = arrows(action("Pick a relay"), lambda way: self._choose(beside(self.relay, way)))
        return go, move, self._back

    def touches(self) -> Mapping[str, Touchable]:
        return {
            **tab_touches(self._look_inside, lambda: self._choose(self.relay)),
            **{f"relay {relay}": Touchable(partial(self._tap, relay)) for relay in RELAYS},
        }

    def _tap(self, relay: str) -> None:
        """Taps on one relay jam it open, jam it shut and set it free."""
        jammed = relay == self.relay and self.run
        if jammed and self.jammed_shut:
            self._choose(relay)
        else:
            self._jam(relay, up=bool(jammed))
