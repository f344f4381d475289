"""Shannon's machine is the main station: a visit begins with it."""

from collections.abc import Callable, Iterator
from random import Random

from exhibit.core.texts import body, item, word
from exhibit.maze.sketch import Sketch
from exhibit.maze.trials import boards, watched
from exhibit.stations.shannon import workshop
from exhibit.stations.shannon.break_it import BreakIt
from exhibit.stations.shannon.circuit_machine import switched_on
from exhibit.stations.shannon.demonstration import Demonstration
from exhibit.stations.shannon.experiments import NoSkip, ReversedFeedback, ShiftedWires
from exhibit.stations.shannon.inside import Inside
from exhibit.stations.shannon.two_relays import TwoRelays
from exhibit.stations.shannon.your_turn import YourTurn
from exhibit.visit.station import Entry, MemoryPicture, Paper, Station
from exhibit.visit.visit import Visit


def _and(act: Callable[[Demonstration], object]) -> Callable[[Visit], object]:
    return lambda visit: act(visit.open(Demonstration))


def _practice(visit: Visit) -> Iterator[object]:
    """The circuit is simulated several times faster in states like those that it has been in before."""
    for maze in boards(Random(0), 40):
        machine = switched_on(maze.width, maze.height, 0)
        for _ in range(2):
            for step in watched(machine, maze):
                yield (machine := step.machine)


STATION = Station(
    entry=Entry.opening(
        Demonstration.name,
        item("Shannon’s machine"),
        body("It feels its way, and remembers it. To start all over, keep the Back triangle pressed."),
        Demonstration,
    ),
    place=1,
    things_to_try=(
        Entry(
            "somewhere new",
            item("Start it somewhere new"),
            body("Put the finger on another square. If we can, we pick one that it has never felt."),
            _and(Demonstration.start_somewhere_new),
        ),
        Entry(
            "no goal",
            item("Take the goal away"),
            body("What does a machine do when there is nothing to find?"),
            _and(Demonstration.take_goal_away),
        ),
        Entry(
            "switch off",
            item("Switch it off and on"),
            body("Will it still know the way?"),
            _and(Demonstration.switch_off),
        ),
        Entry(
            "another maze",
            item("Another maze"),
            body("Start afresh in a maze of ours."),
            _and(Demonstration.try_another_maze),
        ),
    ),
    pages=(
        Entry.opening(
            YourTurn.name,
            item("Your turn"),
            body("Find the goal in the dark, as the machine must. Can you beat it?"),
            YourTurn,
        ),
        Entry.opening(
            Inside.name,
            item("Inside the machine"),
            body("How can switches think? Watch one decision in slow motion."),
            workshop.inside,
        ),
        Entry.opening(
            BreakIt.name,
            item("Break it"),
            body("Jam any of its 75 relays, and see what goes wrong."),
            workshop.break_it,
        ),
        Entry.opening(
            TwoRelays.name,
            item("Two relays, one arrow"),
            body("See how two switches can remember four directions."),
            lambda visit: TwoRelays(visit.sounds, visit.navigator),
        ),
        Entry.opening(
            NoSkip.name,
            item("No skipping"),
            body("The machine skips the way that it came in. Does that little rule matter?"),
            NoSkip,
        ),
        Entry.opening(
            ShiftedWires.name,
            item("Shifted wires"),
            body("Connect every square to the wrong relays. Can it still learn?"),
            ShiftedWires,
        ),
        Entry.opening(
            ReversedFeedback.name,
            item("Reversed motor"),
            body(
                "Reverse a motor, and the switches that tell the machine where it is. Can it still find the goal?"
            ),
            ReversedFeedback,
        ),
    ),
    machine=switched_on,
    racer=word("Shannon’s finger"),
    memory=MemoryPicture(
        body(
            "An amber arrow is the way that it last tried. When it explores, it first turns the arrow left. "
            "When it remembers, it follows it."
        ),
        lambda machine: Sketch(arrows=machine.arrows),
    ),
    steps=("Saw it explore", "Saw it remember", "Tricked it"),
    views="views",
    paper=Paper("shannon", "Shannon, 1951"),
    homework=_practice,
)
