"""Wallace's blocks and loops, and the way that a signal really took among them, read off the circuit."""

from collections.abc import Iterator
from enum import Enum, StrEnum
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from exhibit.relays.current import flow
from exhibit.relays.simulator import Change
from exhibit.stations.wallace import circuit as c
from exhibit.stations.wallace.circuit_computer import RelayComputer, simulator


class Block(StrEnum):
    ENVIRONMENT = "environment"
    RECEPTION = "reception"
    DIRECTION = "direction"
    SELECTION = "selection"
    MEMORIZATION = "memorization"
    ACTION = "action"


Channel = tuple[Block, Block]  # from one to the other

SENSE, TELL = (Block.ENVIRONMENT, Block.RECEPTION), (Block.RECEPTION, Block.DIRECTION)
ACT, MOVE = (Block.DIRECTION, Block.ACTION), (Block.ACTION, Block.RECEPTION)
ALTER = Block.ACTION, Block.ENVIRONMENT
SELECT, REACH = (Block.DIRECTION, Block.SELECTION), (Block.SELECTION, Block.MEMORIZATION)
RECALL = Block.MEMORIZATION, Block.DIRECTION


class InformationLoop(Enum):
    ADAPTING = (TELL, ACT, MOVE)
    ALTERING = (TELL, ACT, ALTER, SENSE)
    LEARNING = (SELECT, REACH, RECALL)


# What it shows when one of these moves, or when current passes through it.
MOVED = {
    **dict.fromkeys((*c.BUTTONS.values(), c.START_CONTACTOR, c.REVERSE_CONTACTOR), SENSE),
    **dict.fromkeys((c.TRIGGER_1, c.FORWARD_CONTROL, c.EXTERNAL_REVERSE), TELL),
    **dict.fromkeys((*c.MOTORS.values(), *c.TURNS.values()), ACT),
    **dict.fromkeys(c.SELECTOR.magnets, SELECT),
    **{magnet: REACH for switch in c.MEMORY for magnet in switch.magnets},
}
PASSED = {
    **dict.fromkeys(c.SELECTOR.positions, (SELECT,)),
    **{position: (REACH, RECALL) for switch in c.MEMORY for position in switch.positions},
}


class Moment(NamedTuple):
    """Within a signal: the computer as it then is, and the channels that have been used so far."""

    computer: RelayComputer
    channels: frozenset[Channel]


@lru_cache(maxsize=16)
def moments(computer: RelayComputer) -> tuple[Moment, ...]:
    """Of its last signal, as far as the last thing that goes on. After that the pulses only die away."""
    trace = computer.trace
    end = max((change.seconds for change in trace if change.on), default=-1)
    found: list[Moment] = []
    channels: frozenset[Channel] = frozenset()
    for _, together in groupby((it for it in trace if it.seconds <= end), lambda it: round(it.seconds, 6)):
        changes = list(together)
        channels = channels.union(*(_used(computer.extras, change) for change in changes))
        found.append(Moment(replace(computer, state=changes[-1].state), channels))
    return tuple(found) or (Moment(computer, channels),)


def _used(extras: bool, change: Change) -> Iterator[Channel]:
    if change.name in MOVED:
        yield MOVED[change.name]
    elif change.on and change.name in c.ORDER_RELAYS.values():
        network = simulator(extras)
        for part in flow(network.circuit, network.on(change.state)):
            yield from PASSED.get(part.of, ())
