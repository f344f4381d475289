"""Shannon's machine, decided by its circuit alone: the carriage works the switches and obeys the motors."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from functools import lru_cache
from itertools import islice
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from exhibit.maze.grid import BOARD_SIZE, DIRECTIONS, EAST, EMPTY_BOARD, NORTH, Direction, Maze, Square
from exhibit.maze.machine import Bump, Halt, Here, placed, steps
from exhibit.relays.simulator import Change, Settling, Simulation, Simulator
from exhibit.stations.shannon import circuit as c
from exhibit.stations.shannon.machine import AS_BUILT, Shannon, Strategy, Wiring

SIMULATOR = Simulator(c.shannons_circuit())  # as built


def simulator(wiring: Wiring) -> Simulator:
    return SIMULATOR if wiring == AS_BUILT else _rewired(wiring)


@lru_cache(maxsize=1)  # each keeps its answers, which take megabytes
def _rewired(wiring: Wiring) -> Simulator:
    return Simulator(c.shannons_circuit(wiring))


# Every wiring has the same relays and switches, and so the same bits.
BIT = SIMULATOR.bit
RELAYS = tuple(relay.name for relay in SIMULATOR.circuit.relays)
SWITCHES = SIMULATOR.switches
POWER, RUN, FINGER, GOAL_PIN, LAMP = (BIT[name] for name in (c.POWER, c.RUN, c.FINGER, c.GOAL_PIN, c.LAMP))
MOTOR = tuple(BIT[c.motor(direction)] for direction in DIRECTIONS)
MOTORS = sum(MOTOR)
DRIVEN = dict(zip(MOTOR, DIRECTIONS, strict=True))
MEMORY = tuple(tuple(BIT[relay] for relay in c.memory_relays(square)) for square in EMPTY_BOARD.squares)


class WrongSize(ValueError):
    """The circuit serves Shannon's board only."""


class Breakdown(Enum):
    """What a jammed relay or a wrong wiring can come to."""

    STALLS = "no motor runs"
    TWO_MOTORS = "it drives two ways at once"
    SWERVES = "it changes course between two squares"
    JUDDERS = "it backs off the partition only to run into it again"
    OVERRUNS = "it does not stop at the centre of the square"
    DRIVES_THROUGH = "it drives on into a partition"
    DRIVES_OFF = "it drives on into the rim"
    FALSE_GOAL = "it rings the bell where there is no goal"
    NEVER_SETTLES = "the relays chatter and never decide"
    SHORT_CIRCUIT = "it shorts the battery"
    ENDLESS = "it goes on and on, and does not stop at the goal"  # which only `fate` can tell


UNSETTLED = {Settling.STILL_MOVING: Breakdown.NEVER_SETTLES, Settling.SHORT_CIRCUIT: Breakdown.SHORT_CIRCUIT}


@lru_cache(maxsize=256)
def _position(square: Square, *sides: Direction) -> int:
    return sum(BIT[switch] for switch in c.position_switches(square, *sides))


class RelayMachine(Struct, frozen=True):
    """`state` holds every relay and switch. All that the screen shows is read off it."""

    wiring: Wiring
    state: int
    square: Square = Square(0, 0)  # whose centre the carriage is nearest
    jammed: int = 0
    breakdown: Breakdown | None = None
    before: int = 0  # the state before the last step
    thrown: tuple[int, ...] = ()  # the switches that were thrown in that step, stage by stage

    senses_exits: ClassVar[bool] = False
    width: ClassVar[int] = BOARD_SIZE
    height: ClassVar[int] = BOARD_SIZE
    bits: ClassVar[int] = 2 * BOARD_SIZE**2
    limit: ClassVar[int] = 24  # as the counter is wired

    @classmethod
    def switched_on(
        cls, width: int = BOARD_SIZE, height: int = BOARD_SIZE, wiring: Wiring = AS_BUILT
    ) -> RelayMachine:
        if (width, height) != (BOARD_SIZE, BOARD_SIZE):
            raise WrongSize(f"the relay circuit is wired for 5×5 squares, not {width}×{height}")
        carriage = _Carriage(cls(wiring, simulator(wiring).connected))
        carriage.lift()
        return carriage.machine()

    def put_down(self, here: Here) -> RelayMachine:
        """Open the run switch, carry the finger to the square and close the switch again."""
        carriage = _Carriage(self)
        carriage.lift()
        carriage.square = here.square
        switches = POWER | _position(here.square) | GOAL_PIN * here.goal
        if carriage.set(switches) and carriage.set(switches | RUN):
            carriage.expect_decision()
        return carriage.machine()

    def choose(self) -> Direction | Halt:
        if self.breakdown:
            return Halt.GAVE_UP
        return DRIVEN.get(self.state & MOTORS, Halt.GOAL)

    def sense(self, felt: Here | Bump) -> RelayMachine:
        way = self.choose()
        if isinstance(way, Halt):
            return self
        carriage = _Carriage(self)
        if isinstance(felt, Bump):
            carriage.bump(way)
        else:
            carriage.move(way, felt)
        return carriage.machine()

    def switched_off_and_on(self) -> RelayMachine:
        carriage = _Carriage(self)
        carriage.throw(POWER)
        carriage.lift()
        return carriage.machine()

    @classmethod
    def remembering(cls, rules: Shannon) -> RelayMachine:
        """With the memory and the strategy pushed up by hand, where they hold. It is then to be put down."""
        carriage = _Carriage(cls.switched_on(rules.width, rules.height, rules.wiring))
        pairs = zip(MEMORY, rules.memory, strict=True)
        memory = sum(first * (vector >> 1) + second * (vector & 1) for (first, second), vector in pairs)
        carriage.throw(memory | BIT[c.STRATEGY] * (rules.strategy is Strategy.GOAL))
        return carriage.machine()

    def rewired(self, wiring: Wiring) -> RelayMachine:
        """Stopped, and connected another way with its memory as it is. It is then to be put down."""
        carriage = _Carriage(self)
        carriage.lift()
        return replace(carriage.machine(), wiring=wiring, thrown=())

    def with_jam(self, relay: str, up: bool) -> RelayMachine:
        """Stopped, with this relay held up or down and any other set free. It is then to be put down."""
        if relay not in RELAYS:
            raise ValueError(f"there is no relay called {relay!r}")
        carriage = _Carriage(replace(self.rewired(self.wiring), jammed=BIT[relay]))
        carriage.throw((carriage.state ^ BIT[relay] * up) & BIT[relay])
        return carriage.machine()

    @property
    def jam(self) -> tuple[str, bool] | None:
        """The relay that is jammed, and whether it is up."""
        return next(((relay, self.on(relay)) for relay in RELAYS if BIT[relay] & self.jammed), None)

    @property
    def shortcoming(self) -> str:
        return self.breakdown.value if self.breakdown else ""

    @property
    def trace(self) -> list[Change]:
        """Every change of a switch, relay or output in the last step. The carriage's travel takes no time."""
        simulation = Simulation(simulator(self.wiring), self.before, self.jammed)
        for switches in self.thrown:
            simulation.short = False
            simulation.throw(switches)
            simulation.run()
        return simulation.trace

    @property
    def clicks(self) -> list[Change]:
        """The relays' part of the trace."""
        return [change for change in self.trace if change.name in RELAYS]

    def on(self, name: str) -> bool:
        """Whether a relay is up, a switch closed or an output working."""
        return bool(self.state & BIT[name])

    def _number(self, relays: Iterable[str]) -> int:
        number = 0
        for relay in relays:
            number = 2 * number + self.on(relay)
        return number

    @property
    def memory(self) -> bytes:
        state = self.state
        return bytes(2 * bool(state & first) + bool(state & second) for first, second in MEMORY)

    @property
    def strategy(self) -> Strategy:
        return Strategy.GOAL if self.on(c.STRATEGY) else Strategy.EXPLORE

    @property
    def trying(self) -> Direction:
        return DIRECTIONS[self._number(c.TRYING)]

    @property
    def entrance(self) -> Direction:
        return DIRECTIONS[self._number(c.ENTRANCE)]

    @property
    def skip_armed(self) -> bool:
        return self.on(c.SKIP)

    @property
    def counter(self) -> int:
        """The relays count in a Gray code, two changes to a move."""
        code, changes = self._number(c.COUNTER), 0
        while code:
            changes, code = changes ^ code, code >> 1
        return changes // 2

    @property
    def running(self) -> bool:
        return bool(self.state & MOTORS)

    @property
    def motors(self) -> tuple[Direction, ...]:
        """The ways that the finger is being driven."""
        return tuple(way for way in DIRECTIONS if self.state & MOTOR[way])

    @property
    def off_centre(self) -> tuple[Direction, ...]:
        """The sides of the square's centre on which the finger is. A breakdown can leave it there."""
        return tuple(side for side in DIRECTIONS if self.on(c.off_centre(side)))

    def address(self, square: Square) -> int:
        return c.switch_wiring(self.wiring).address(square, BOARD_SIZE, BOARD_SIZE)

    def arrow(self, square: Square) -> Direction:
        """A square's vector, as the way that it would send the finger."""
        relays = c.memory_relays(c.stored_at(square, self.wiring))
        return self.wiring.through_motors(DIRECTIONS[self._number(relays)])

    @property
    def arrows(self) -> dict[Square, Direction]:
        return {square: self.arrow(square) for square in EMPTY_BOARD.squares}

    @property
    def relays(self) -> dict[str, bool]:
        return {relay: self.on(relay) for relay in RELAYS}

    @property
    def rules(self) -> Shannon:
        """The same state in the specification, which is quicker to search. It knows no jam or breakdown."""
        held = ("memory", "strategy", "square", "trying", "entrance", "skip_armed", "counter", "running")
        return Shannon(self.width, self.height, self.wiring, **{name: getattr(self, name) for name in held})


def switched_on(width: int, height: int, seed: int) -> RelayMachine | Shannon:
    """The circuit on Shannon's board, and the rules on any other."""
    build = RelayMachine if (width, height) == (BOARD_SIZE, BOARD_SIZE) else Shannon
    return build.switched_on(width, height)


class _Carriage:
    """One step in the making. A method that returns False has met a breakdown, which ends the step."""

    def __init__(self, machine: RelayMachine) -> None:
        self._machine, self._simulator = machine, simulator(machine.wiring)
        self.state, self.square = machine.state, machine.square
        self.breakdown: Breakdown | None = None
        self._thrown: list[int] = []
        self._stirred = 0

    def machine(self) -> RelayMachine:
        was = self._machine
        return RelayMachine(
            was.wiring, self.state, self.square, was.jammed, self.breakdown, was.state, tuple(self._thrown)
        )

    def throw(self, switches: int) -> bool:
        settling, changed, self._stirred = self._simulator.settle(self.state, switches, self._machine.jammed)
        self.state ^= changed
        self._thrown.append(switches)
        self.breakdown = None if settling is Settling.AT_REST else UNSETTLED[settling]
        return not self.breakdown

    def set(self, closed: int) -> bool:
        return self.throw((self.state ^ closed) & SWITCHES)

    def lift(self) -> None:
        """Stop, and take the finger clear of every row and column, so that no memory is connected."""
        self.throw(self.state & RUN)
        self.set(POWER | _position(self.square, EAST, NORTH))

    def move(self, way: Direction, here: Here) -> None:
        if self._travel(way, way):
            self.square = here.square
            if self._travel(way.opposite, way):
                self._arrive(way, here.goal)

    def bump(self, way: Direction) -> None:
        if not self._travel(way, way):
            return
        backs_off = self._travel(way, way.opposite, FINGER)
        if backs_off and self._travel(way, way.opposite):
            self._arrive(way.opposite, bool(self._machine.state & GOAL_PIN))
        elif self.breakdown is Breakdown.SWERVES and self.state & MOTOR[way]:
            if backs_off:
                self.breakdown = Breakdown.JUDDERS
            elif self.square.step(way) in EMPTY_BOARD:
                self.breakdown = Breakdown.DRIVES_THROUGH
            else:
                self.breakdown = Breakdown.DRIVES_OFF

    def _travel(self, side: Direction, way: Direction, touching: int = 0) -> bool:
        """The finger comes to one side of the centre, and should be driven this way from there."""
        if self.set(POWER | RUN | _position(self.square, side) | touching):
            self._expect_one_motor()
            if not self.breakdown and not self.state & MOTOR[way]:
                self.breakdown = Breakdown.SWERVES
        return not self.breakdown

    def _arrive(self, way: Direction, goal: bool) -> None:
        if self.set(POWER | RUN | _position(self.square) | GOAL_PIN * goal):
            if self._stirred & MOTOR[way]:
                self.expect_decision()
            else:
                self.breakdown = Breakdown.OVERRUNS

    def expect_decision(self) -> None:
        if self.state & MOTORS or not self.state & LAMP:
            self._expect_one_motor()
        elif not self.state & GOAL_PIN:
            self.breakdown = Breakdown.FALSE_GOAL

    def _expect_one_motor(self) -> None:
        if (motors := self.state & MOTORS) not in DRIVEN:
            self.breakdown = Breakdown.TWO_MOTORS if motors else Breakdown.STALLS


def fate(machine: RelayMachine, maze: Maze, patience: int = 2000) -> Breakdown | None:
    """What a run from the start comes to, unless it stops at the goal. One that repeats itself is endless."""
    machine, seen = placed(machine, maze, maze.start), set()
    for step in islice(steps(machine, maze, maze.start), patience):
        seen.add(machine.state)
        if (machine := step.machine).state in seen:
            break
    return machine.breakdown if isinstance(machine.choose(), Halt) else Breakdown.ENDLESS
