"""Shannon's machine as 75 relays. His paper gives no circuit, so this one is our reconstruction.

A direction is held in two relays, as a number counted counterclockwise from east: the first is up for west
and south, the second for north and south. Each function here wires one group, which its `purpose` explains.
"""

from collections.abc import Iterator
from functools import cache

from exhibit.maze.grid import (
    BOARD_SIZE,
    DIRECTIONS,
    EAST,
    EMPTY_BOARD,
    NORTH,
    WEST,
    Direction,
    Square,
    column_name,
)
from exhibit.relays.circuit import (
    BATTERY,
    GROUND,
    Branch,
    Branches,
    Circuit,
    CurrentPath,
    Element,
    Kind,
    Relay,
    Subcircuit,
    coil,
    either,
    fork,
    merge,
    off,
    on,
    output,
    resistor,
)
from exhibit.stations.shannon.machine import AS_BUILT, Wiring

# The two rails: live while the power is on, and while the run switch is closed as well.
POWERED, RUNNING = "powered", "running"

# The switches, apart from the carriage's.
POWER, RUN, FINGER, GOAL_PIN = "power", "run", "finger", "goal pin"

# The control relays.
CENTRE = "centre"  # the finger is at the centre of a square
GO = "go"  # the direction is decided, and the finger is to go that way
AWAY = "away"  # it has left the centre, and its arrival has not yet been dealt with
BUMP = "bump"  # it has met a partition
TIMER = "timer"  # slow to move, so that the others have finished when it does
TURN = "turn"  # the arrow is being turned
KEEP = "keep"  # no turn is owed: the arrow may be tried as it stands
SKIP = "skip"  # the entrance has yet to be skipped on this visit
GOAL = "goal"  # the finger is on the goal
STRATEGY = "strategy"  # up for the goal strategy, down for exploring
TRYING = ("trying.1", "trying.2")
ENTRANCE = ("entrance.1", "entrance.2")
COUNTER = tuple(f"counter.{number}" for number in range(1, 7))  # the highest place first
ROWS = tuple(f"row.{number}" for number in range(1, BOARD_SIZE + 1))
CONTROL = {
    "strategy": (GOAL, STRATEGY),
    "trying": TRYING,
    "entrance": (SKIP, *ENTRANCE),
    "counter": COUNTER,
    "row": ROWS,
    "move": (CENTRE, GO, AWAY, BUMP),
    "decide": (TIMER, TURN, KEEP),
}
CONTROL_RELAYS = tuple(relay for bank in CONTROL.values() for relay in bank)

LAMP, BELL = "lamp", "bell"
BUNDLE = ("memory.1", "memory.2")  # the wires by which a square's two relays are read and written
SLOW = Relay(TIMER, pick_up=0.08, release=0.08)
LINES = range(BOARD_SIZE)


class MotorsAlone(Wiring, frozen=True):
    """McCulloch's question: the motors are reversed, but the position switches are left as they were."""


MCCULLOCHS = MotorsAlone(reverse_east_west=True)


@cache
def memory_relays(square: Square) -> tuple[str, str]:
    return f"{square}.1", f"{square}.2"


MEMORY_ROWS = tuple(  # from the north
    tuple(relay for column in LINES for relay in memory_relays(Square(column, row)))
    for row in reversed(LINES)
)


def motor(direction: Direction) -> str:
    """Each of the two motors has a winding for each way that it can turn."""
    return f"drive {direction}"


def at_column(column: int) -> str:
    return f"at column {column_name(column)}"


def at_row(row: int) -> str:
    return f"at row {row + 1}"


def off_centre(side: Direction) -> str:
    return f"{side} of centre"


def position_switches(square: Square, *sides: Direction) -> frozenset[str]:
    """Those that the carriage holds closed, with the finger at a square's centre or off it to these sides."""
    column = next((off_centre(side) for side in sides if side in (EAST, WEST)), at_column(square.column))
    row = next((off_centre(side) for side in sides if side not in (EAST, WEST)), at_row(square.row))
    return frozenset((column, row))


SWITCHES = (
    *(POWER, RUN, FINGER, GOAL_PIN),
    *map(at_column, LINES),
    *map(at_row, LINES),
    *map(off_centre, DIRECTIONS),
)


def switch_wiring(wiring: Wiring) -> Wiring:
    """As far as the position switches and the memory go."""
    return Wiring(wiring.skip, wiring.shift) if isinstance(wiring, MotorsAlone) else wiring


@cache
def stored_at(square: Square, wiring: Wiring) -> Square:
    """The square whose memory relays serve this one."""
    return EMPTY_BOARD.squares[switch_wiring(wiring).address(square, BOARD_SIZE, BOARD_SIZE)]


def shannons_circuit(wiring: Wiring = AS_BUILT) -> Circuit:
    groups = (
        _supply(),
        _position(wiring),
        _memory(wiring),
        _trying(),
        _turning(),
        _deciding(),
        _moving(),
        _motors(wiring),
        _skipping(wiring),
        _goal(),
        _counter(),
    )
    return Circuit.wired(
        "Shannon's maze-solving machine: our reconstruction of its circuit",
        SWITCHES,
        groups,
        (SLOW,),
        (POWER, RUN),
    )


def _supply() -> Subcircuit:
    return Subcircuit(
        "Power",
        "With the power off, every relay falls and all is forgotten. Opening the run switch stops the motors "
        "and clears the sequence, the skip and the counter, but leaves the memory and the strategy.",
        ((BATTERY, on(POWER), POWERED, on(RUN), RUNNING),),
    )


def _position(wiring: Wiring) -> Subcircuit:
    switches = reversed(LINES) if switch_wiring(wiring).reverse_north_south else LINES
    rows = ((POWERED, on(at_row(row)), *coil(relay)) for row, relay in zip(switches, ROWS, strict=True))
    return Subcircuit(
        "Position",
        "The carriage closes one switch for its column and one for its row. Between the centres it closes "
        "instead one that says on which side of the nearest centre it is; halfway, one of these must open "
        "before the other closes. A row needs eleven contacts, so its switch works a relay.",
        (*rows, (POWERED, either(*(on(at_column(c)) for c in LINES)), either(*map(on, ROWS)), *coil(CENTRE))),
    )


def _memory(wiring: Wiring) -> Subcircuit:
    def paths(place: int, wire: str) -> Iterator[CurrentPath]:
        columns = [f"column {column_name(column)}.{place + 1}" for column in LINES]
        yield (
            wire,
            fork(*((on(at_column(c)), columns[stored_at(Square(c, 0), wiring).column]) for c in LINES)),
        )
        for column in LINES:
            for row in LINES:
                relay = memory_relays(Square(column, row))[place]
                selected = columns[column], on(ROWS[(row - wiring.shift[1]) % BOARD_SIZE])
                yield merge(selected, _holding(relay, POWERED)), *coil(relay)

    return Subcircuit(
        "Memory",
        "Two relays for each square hold its arrow. The column and the row join one square's pair to two "
        "wires. Battery on a wire picks its relay up, and ground drops it. Otherwise a relay that is up "
        "holds itself through a resistor, and keeps the wire live for reading.",
        tuple(path for place, wire in enumerate(BUNDLE) for path in paths(place, wire)),
    )


def _holding(relay: str, rail: str) -> CurrentPath:
    """Through a resistor, so that grounding the coil drops the relay and does not short the battery."""
    return rail, resistor(relay), on(relay)


def _opposite_of(relay: str, rail: str) -> Branches:
    """Picks up another relay if this one is down, and drops it if this one is up."""
    return merge((rail, off(relay)), (GROUND, on(relay)))


def _trying() -> Subcircuit:
    return Subcircuit(
        "Reading the arrow",
        "The trying relays copy the arrow of the square that the finger is on. They hold what they have "
        "while the arrow is being turned, and while the finger is on its way.",
        tuple(
            (
                merge((wire, off(TURN), off(GO)), (POWERED, on(relay), either(on(TURN), on(GO)))),
                *coil(relay),
            )
            for wire, relay in zip(BUNDLE, TRYING, strict=True)
        ),
    )


def _turning() -> Subcircuit:
    first, second = TRYING
    return Subcircuit(
        "Turning the arrow",
        "The turn relay writes the next direction counterclockwise into the memory, which is to add one. It "
        "holds until the timer has fallen and the keep relay is up. Keep says that no turn is owed: one has "
        "been made, or the machine is in the goal strategy and has not bumped.",
        (
            (_opposite_of(first, POWERED), on(second), on(TURN), BUNDLE[0]),
            (_opposite_of(second, POWERED), on(TURN), BUNDLE[1]),
            (RUNNING, on(TURN), either(on(TIMER), off(KEEP)), *coil(TURN)),
            (
                RUNNING,
                off(AWAY),
                either(on(KEEP), (on(TURN), off(TIMER)), (on(STRATEGY), off(BUMP))),
                *coil(KEEP),
            ),
        ),
    )


def _deciding() -> Subcircuit:
    def compare(place: int, start: str, same: str) -> Iterator[CurrentPath]:
        trying, entrance = TRYING[place], ENTRANCE[place]
        yield (
            start,
            fork(
                (on(trying), fork((on(entrance), same), (off(entrance), "allowed"))),
                (off(trying), fork((off(entrance), same), (on(entrance), "allowed"))),
            ),
        )

    arrived, ready = (on(AWAY), on(GO)), (off(AWAY), off(GO), off(TURN), off(GOAL))
    unless_skipped = fork((on(SKIP), "compare"), (off(SKIP), "allowed"))
    return Subcircuit(
        "Deciding",
        "At a centre the slow timer rises, and asks: turn, or go? Turn if a turn is owed, or if the arrow "
        "points at the entrance and that has yet to be skipped. Otherwise go. After a turn it asks again.",
        (
            (RUNNING, on(CENTRE), either(arrived, ready), *coil(TIMER)),
            (RUNNING, on(TIMER), off(AWAY), fork((off(KEEP), TURN), (on(KEEP), unless_skipped))),
            *compare(1, "compare", "same motor"),
            *compare(0, "same motor", TURN),
            (merge(("allowed", off(TURN)), (RUNNING, on(GO), off(TIMER))), *coil(GO)),
        ),
    )


def _moving() -> Subcircuit:
    return Subcircuit(
        "Leaving and arriving",
        "Away rises when the finger leaves the centre. At the next centre the timer rises and drops go, then "
        "falls and drops away. The bump relay remembers a partition until the arrow has been turned.",
        (
            (RUNNING, either((on(GO), off(CENTRE)), (on(AWAY), either(on(GO), on(TIMER)))), *coil(AWAY)),
            (RUNNING, either((on(GO), on(FINGER)), (on(BUMP), off(KEEP))), *coil(BUMP)),
        ),
    )


def _motors(wiring: Wiring) -> Subcircuit:
    def winding(direction: Direction) -> str:
        return motor(wiring.through_motors(direction))

    def either_way(direction: Direction) -> Branches:
        return fork((off(TRYING[0]), winding(direction)), (on(TRYING[0]), winding(direction.opposite)))

    def back_from(side: Direction) -> Branch:
        return on(off_centre(switch_wiring(wiring).through_motors(side))), winding(side.opposite)

    which_motor = fork((off(TRYING[1]), either_way(EAST)), (on(TRYING[1]), either_way(NORTH)))
    return Subcircuit(
        "Motors",
        "Once the timer has fallen, go drives the finger in the direction being tried, as far as the next "
        "centre. After a bump, or if it is started between centres, the position switches steer it back.",
        (
            (RUNNING, on(GO), off(TIMER), off(BUMP), either(off(AWAY), off(CENTRE)), which_motor),
            (RUNNING, either(on(BUMP), off(GO)), fork(*map(back_from, DIRECTIONS))),
            *(output(Kind.MOTOR, motor(direction)) for direction in DIRECTIONS),
        ),
    )


ARRIVING = (on(CENTRE), on(AWAY), on(GO), off(BUMP))  # all closed for a moment, on reaching a new square


def _skipping(wiring: Wiring) -> Subcircuit:
    opposite = (
        _opposite_of(TRYING[0], RUNNING),
        merge((RUNNING, on(TRYING[1])), (GROUND, off(TRYING[1]))),
    )
    held = on(SKIP), either(off(TURN), off(KEEP), off(TIMER))
    armed = on(CENTRE), on(AWAY), off(BUMP)
    return Subcircuit(
        "Skipping the entrance",
        "On reaching a new square, the entrance relays take the opposite of the direction of travel, and "
        "skip rises. It falls during a turn that was not owed, which is the skip itself.",
        (
            *(
                (merge((source, *ARRIVING), _holding(relay, RUNNING)), *coil(relay))
                for source, relay in zip(opposite, ENTRANCE, strict=True)
            ),
            (RUNNING, either(armed, held) if wiring.skip else either(held), *coil(SKIP)),
        ),
    )


def _goal() -> Subcircuit:
    not_run_out = off(COUNTER[0]), on(COUNTER[1])
    held = on(STRATEGY), either(*not_run_out, on(GOAL), off(RUN))
    return Subcircuit(
        "The goal",
        "The goal relay stops the timer, lights the lamp and strikes the bell. The strategy relay “operates "
        "and locks in”, until the 24th move ends anywhere but on the goal.",
        (
            (RUNNING, on(GOAL_PIN), *coil(GOAL)),
            (POWERED, on(GOAL), either(Element(Kind.LAMP, LAMP), Element(Kind.BELL, BELL)), GROUND),
            (POWERED, either((on(GOAL), off(AWAY)), held), *coil(STRATEGY)),
        ),
    )


def _counter() -> Subcircuit:
    """In a Gray code, a place is to be up when an even number of the higher places are."""

    def paths() -> Iterator[CurrentPath]:
        even, odd = RUNNING, GROUND  # live if the number of higher places that are up is even, or odd
        for place, relay in enumerate(COUNTER):
            lower = COUNTER[place + 1 :]
            its_turn = (off(GO), on(lower[0]), *map(off, lower[1:])) if lower else (*ARRIVING, on(STRATEGY))
            yield merge((even, *its_turn), _holding(relay, RUNNING)), *coil(relay)
            if lower:
                yield merge((even, off(relay)), (odd, on(relay))), f"even.{place + 1}"
            if lower[1:]:
                yield merge((odd, off(relay)), (even, on(relay))), f"odd.{place + 1}"
            even, odd = f"even.{place + 1}", f"odd.{place + 1}"

    return Subcircuit(
        "The counter",
        "The “antineurotic circuit” counts moves in the goal strategy. It counts in a Gray code, in which "
        "one relay changes at a time: the last on each arrival, and one other when go falls. The 24th move "
        "is the first to leave counter.1 up and counter.2 down.",
        tuple(paths()),
    )
