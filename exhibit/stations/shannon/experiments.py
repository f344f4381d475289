"""Shannon's experiments: the machine as built and a rewired twin run the same maze, side by side."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import cycle, pairwise

from msgspec import Struct
from msgspec.structs import replace

from exhibit.core.commands import Sound
from exhibit.core.texts import Caption, Phrase, action, badge, body, heading, headline, speech, title
from exhibit.maze.grid import Square
from exhibit.maze.machine import Step
from exhibit.stations.shannon.circuit import MCCULLOCHS
from exhibit.stations.shannon.circuit_machine import RelayMachine
from exhibit.stations.shannon.clatter import play_step
from exhibit.stations.shannon.machine import Wiring
from exhibit.visit.maze_run import Follower, MazeRun, Pace
from exhibit.visit.phases import Phase
from exhibit.visit.scene import Activity, Control, Scene, Touchable
from exhibit.visit.touches import tab_touches
from exhibit.visit.visit import Visit


class Twin(Struct, frozen=True):
    """How it is rewired, and what that asks."""

    name: Phrase
    wiring: Wiring
    question: Caption


class Experiment(Scene, Follower[RelayMachine]):
    first_twin: Twin

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self._mazes = cycle(visit.mazes.ours)
        self.maze = next(self._mazes)
        self.switch_on(self.first_twin)

    def verdict(self, built: MazeRun[RelayMachine], twin: MazeRun[RelayMachine]) -> Caption:
        raise NotImplementedError

    def switch_on(self, twin: Twin) -> None:
        self.twin = twin
        self.felt: list[frozenset[Square]] = [frozenset(), frozenset()]
        self.place(RelayMachine.switched_on(), RelayMachine.switched_on(wiring=twin.wiring))

    def try_afresh(self, twin: Twin) -> None:
        self.switch_on(twin)
        self.run_both()

    def place(self, *machines: RelayMachine) -> None:
        self.runs = [MazeRun(self.visit, machine, self.maze, self) for machine in machines]

    def activities(self) -> Sequence[Activity]:
        return self.runs

    def pace(self, run: MazeRun[RelayMachine]) -> Pace:
        alone = any(other.phase is Phase.ENDED for other in self.runs)  # the point is made, so it hurries
        return Pace(self.visit.visitor.speed * (3 if alone else 1))

    def stepped(self, run: MazeRun[RelayMachine], step: Step[RelayMachine]) -> None:
        side = self.runs.index(run)
        self.felt[side] |= {self.maze.start, step.square}
        if side or self.runs[1].phase is Phase.ENDED:  # one set of sounds is enough
            play_step(run)

    def halted(self, run: MazeRun[RelayMachine]) -> None:
        if run.reached:
            self.visit.sounds.play(Sound.BELL)

    @property
    def over(self) -> bool:
        return all(run.phase is Phase.ENDED for run in self.runs)

    @property
    def badge(self) -> Phrase | None:
        return badge("On screen only") if self.visit.finger.fitted else None

    def caption(self) -> Caption:
        if not self.over:
            return self.twin.question
        built, twin = self.runs
        score = speech(
            "Moves as built: {built}. Moves rewired: {twin}.", built=built.tally.moves, twin=twin.tally.moves
        )
        return replace(self.verdict(built, twin), more=(score,))

    def afterwards(self) -> Control:
        return Control(action("Another maze"), go=self._another_maze)

    def controls(self) -> Sequence[Control]:
        if self.over:
            return self.afterwards(), self.visit.navigator.to_menu
        go = (
            Control(action("Pause"), go=self._pause)
            if self.busy
            else Control(action("Run both"), go=self.run_both)
        )
        return go, self.runs[0].speed_control, self.visit.navigator.to_menu

    def _another_maze(self) -> None:
        self.maze = next(self._mazes)
        self.try_afresh(self.first_twin)

    def run_both(self) -> None:
        for run in self.runs:
            run.go()

    def _pause(self) -> None:
        for run in self.runs:
            run.lift()


class NoSkip(Experiment):
    name, title = "no skip", title("No skipping")
    first_twin = Twin(
        heading("Never skips"),
        Wiring(skip=False),
        Caption(
            headline("Does the skipping rule matter?"),
            body(
                "The machine as built skips the way that it came in, to try the others first. Its twin does not."
            ),
        ),
    )

    def verdict(self, built: MazeRun[RelayMachine], twin: MazeRun[RelayMachine]) -> Caption:
        if twin.tally.moves > built.tally.moves:
            return Caption(
                headline("Skipping was quicker."),
                body(
                    "The twin kept going over old ground. Without skipping, Shannon’s own machine took about three times as long."
                ),
            )
        return Caption(
            headline("Here skipping did not help."),
            body(
                "In some mazes it does not. Shannon said that without it his machine took about three times as long."
            ),
        )


class ShiftedWires(Experiment):
    name, title = "shifted wires", title("Shifted wires")
    first_twin = Twin(
        heading("Wires shifted"),
        Wiring(shift=(2, 0)),
        Caption(
            headline("Does it matter which relays it uses?"),
            body("In the twin, the wires to the memory are moved two places along. Watch the relays."),
        ),
    )
    second_twin = Twin(
        heading("Wires shifted"),
        Wiring(shift=(3, 0)),
        Caption(
            headline("Now we shift them after it has learned."),
            body("In the twin, every square now reads some other square’s arrow."),
        ),
    )

    def verdict(self, built: MazeRun[RelayMachine], twin: MazeRun[RelayMachine]) -> Caption:
        if self.twin is self.first_twin:
            return Caption(
                headline("Exactly the same path!"),
                body("Any pair of relays can stand for any square, as long as it is always the same pair."),
            )
        if twin.tally.bumps or twin.tally.moves > built.tally.moves:
            return Caption(
                headline("It had to learn again."),
                body("Its arrows were all still there, but they belonged to the wrong squares."),
            )
        return Caption(headline("It was lucky."), body("In this maze the wrong arrows happened to work."))

    def afterwards(self) -> Control:
        if self.twin is self.first_twin:
            return Control(action("Shift them again"), go=self._shift_again)
        return super().afterwards()

    def _shift_again(self) -> None:
        built, twin = (run.machine for run in self.runs)
        self.twin = self.second_twin
        self.place(built, twin.rewired(self.twin.wiring))
        self.run_both()


class Reversal(Twin, frozen=True):
    success: Caption
    call: Phrase  # the action that leads to it
    tab: int


BACKWARDS = headline("What if a motor runs backwards?")
CLOCKWISE = Caption(
    headline("It still finds the goal!"),
    body(
        "But only because its position switches are reversed too. Its arrows now turn clockwise, and that works as well."
    ),
)
EAST_WEST = Reversal(
    heading("Motor reversed"),
    Wiring(reverse_east_west=True),
    Caption(
        BACKWARDS,
        body(
            "In the twin, east and west are swapped, in the motor and in the switches that tell it where it is."
        ),
    ),
    CLOCKWISE,
    action("Another maze"),
    tab=0,
)
NORTH_SOUTH = Reversal(
    heading("Motor reversed"),
    Wiring(reverse_north_south=True),
    Caption(BACKWARDS, body("Now north and south are swapped instead, in the motor and in its switches.")),
    CLOCKWISE,
    action("The other motor"),
    tab=0,
)
BOTH = Reversal(
    heading("Both reversed"),
    Wiring(reverse_east_west=True, reverse_north_south=True),
    Caption(
        headline("What if both run backwards?"),
        body("Both of the twin’s motors are reversed, and so are all its position switches."),
    ),
    Caption(
        headline("Two reversals cancel out!"),
        body(
            "Its arrows turn the same way as ever. Its path may differ, because they began by pointing west."
        ),
    ),
    action("Both motors"),
    tab=1,
)
MOTOR_ALONE = Reversal(
    heading("Only the motor"),
    MCCULLOCHS,
    Caption(
        headline("And if we reverse only the motor?"),
        body(
            "Warren McCulloch asked that. The twin’s east-west motor is reversed, but its switches are not."
        ),
    ),
    Caption(
        headline("It got away with it!"),
        body(
            "In this maze it never bumped going east or west, so it never had to back away with that motor."
        ),
    ),
    action("Only the motor"),
    tab=2,
)
FOLLOWING = dict(pairwise((EAST_WEST, NORTH_SOUTH, BOTH, MOTOR_ALONE)))


class ReversedFeedback(Experiment):
    """Either motor, both, and McCulloch's question, one after another in the same maze."""

    name, title = "reversed feedback", title("Reversed motor")
    first_twin = EAST_WEST
    twin: Reversal

    def verdict(self, built: MazeRun[RelayMachine], twin: MazeRun[RelayMachine]) -> Caption:
        if twin.reached:
            return self.twin.success
        return Caption(
            headline("It drives on into the wall!"),
            body(
                "After a bump the switches should steer it back. Now this feedback pushes it further the wrong way."
            ),
        )

    def afterwards(self) -> Control:
        if following := FOLLOWING.get(self.twin):
            return Control(following.call, go=partial(self.try_afresh, following))
        return super().afterwards()

    def touches(self) -> Mapping[str, Touchable]:
        one_motor = NORTH_SOUTH if self.twin is EAST_WEST and self.runs[0].begun else EAST_WEST
        return tab_touches(*(partial(self.try_afresh, twin) for twin in (one_motor, BOTH, MOTOR_ALONE)))
