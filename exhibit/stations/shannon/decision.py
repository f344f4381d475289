"""One decision of the circuit, as a chain of links. Every state and every path is read off its trace."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from exhibit.maze.grid import NORTH, SOUTH, WEST, Square
from exhibit.maze.machine import Bump, Here
from exhibit.relays.circuit import CONTACTS, Component, Kind
from exhibit.relays.current import flow
from exhibit.relays.simulator import Change
from exhibit.stations.shannon import circuit as c
from exhibit.stations.shannon.circuit_machine import BIT, RELAYS, SIMULATOR, RelayMachine

SQUARE = Square(2, 2)
MEMORY = c.memory_relays(SQUARE)[1]  # the one that turns its arrow from east to north
BACK_OFF, SET_OFF = c.motor(WEST), c.motor(NORTH)


class CauseAndEffect(Struct, frozen=True, cache_hash=True):
    """A contact of `cause` feeds `effect` or, as it lets go, ceases to."""

    cause: str
    effect: str
    path: tuple[Component, ...]  # that the current takes, from the supply to the effect
    before: int  # the circuit's state as the link begins
    caused: int  # once the cause has moved
    after: int  # once the effect has
    holds: bool  # the memory relay is then fed through its own contact

    @property
    def lets_go(self) -> bool:
        return not self.after & BIT[self.cause]

    @property
    def cause_moves(self) -> bool:
        return bool((self.before ^ self.after) & BIT[self.cause])

    @property
    def effect_moves(self) -> bool:
        return bool((self.before ^ self.after) & BIT[self.effect])

    @property
    def other_contacts(self) -> tuple[int, int]:
        """How many the current passes before the cause's, and after it."""
        contacts = [part.of for part in self.path if part.kind in CONTACTS]
        return contacts.index(self.cause), len(contacts) - contacts.index(self.cause) - 1


def _current(state: int) -> dict[Component, float]:
    return flow(SIMULATOR.circuit, SIMULATOR.on(state))


def _path_to(name: str, state: int) -> tuple[Component, ...]:
    """From a coil or an output, back along the strongest current."""
    amperes = _current(state)
    ends = {part: part.between if current > 0 else part.between[::-1] for part, current in amperes.items()}
    path = [next(part for part in ends if part.of == name and part.kind not in (*CONTACTS, Kind.RESISTOR))]
    while (net := ends[path[-1]][0]) not in (c.POWERED, c.RUNNING):
        path.append(max((part for part in ends if ends[part][1] == net), key=lambda part: abs(amperes[part])))
    return tuple(reversed(path))


def _holds(state: int) -> bool:
    return any(part.of == MEMORY and part.kind is Kind.RESISTOR for part in _current(state))


def _moves(trace: Sequence[Change], name: str, on: bool = True) -> list[Change]:
    return [change for change in trace if (change.name, change.on) == (name, on)]


def _feeding(trace: Sequence[Change], cause: str, effect: Change, just_moved: bool = False) -> CauseAndEffect:
    """With `just_moved`, the cause was the last link's effect, and its move is not shown again."""
    fed = effect.state ^ BIT[effect.name]
    moved = _moves(trace[: trace.index(effect)], cause)[-1].state
    before = fed if just_moved else moved & ~BIT[cause] & ~BIT[effect.name]
    path = _path_to(effect.name, fed if effect.name in RELAYS else effect.state)
    return CauseAndEffect(cause, effect.name, path, before, fed, effect.state, _holds(effect.state))


def _letting_go(trace: Sequence[Change], cause: str, effect: str) -> CauseAndEffect:
    after = _moves(trace, cause, on=False)[0].state
    before = after | BIT[cause] | BIT[effect]
    return CauseAndEffect(cause, effect, _path_to(effect, before), before, after, after, _holds(after))


@cache
def lamp_links() -> tuple[CauseAndEffect, CauseAndEffect]:
    """The simplest job that a relay has: the lamp goes on as the finger comes to the goal, and off as it leaves."""
    away = Here(SQUARE.step(SOUTH), goal=False)
    there = RelayMachine.switched_on().put_down(away).sense(Here(SQUARE, goal=True))
    lit = _feeding(there.trace, c.GOAL, _moves(there.trace, c.LAMP)[0])
    return lit, _letting_go(there.put_down(away).trace, c.GOAL, c.LAMP)


@cache
def bumped() -> RelayMachine:
    """It has just met a partition to the east, and decided on north."""
    machine = RelayMachine.switched_on().put_down(Here(SQUARE, goal=False))
    for _ in range(4):
        machine = machine.sense(Bump())
    return machine


# From the bump, through the memory, to the motor: each cause, its effect, and which of the effect's rises it
# is, or None where the cause lets go. The timer's first rise only ends the move before.
CHAIN = (
    (c.FINGER, c.BUMP, 0),
    (c.BUMP, BACK_OFF, 0),
    (c.CENTRE, c.TIMER, 1),
    (c.TIMER, c.TURN, 0),
    (c.TURN, MEMORY, 0),
    (c.TURN, MEMORY, None),
    (MEMORY, c.TRYING[1], 0),
    (c.TIMER, c.GO, 0),
    (c.GO, SET_OFF, 0),
)


@cache
def link(number: int) -> CauseAndEffect:
    (cause, effect, rise), trace = CHAIN[number], bumped().trace
    if rise is None:
        return _letting_go(trace, cause, effect)
    just_moved = number > 0 and CHAIN[number - 1][1] == cause
    return _feeding(trace, cause, _moves(trace, effect)[rise], just_moved)
