"""A circuit made ready to simulate: which coils and outputs a moving contact feeds or cuts off.

The state of a circuit is one integer, so it is cheap to copy and to compare. It has three banks of bits:
what is on (a switch closed, a relay up, an arm at a position, an output working), which coils are fed, and whose
contacts are in flight, touching neither side. Only the neighbourhood of a contact that has moved is solved again.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from exhibit.relays.circuit import BATTERY, CONTACTS, GROUND, OHMS, VOLTS, Circuit, Kind
from exhibit.relays.current import WORKING_VOLTS, voltages
from exhibit.relays.memo import Memo

EFFECTS_KEPT = 16_000


class Contact(NamedTuple):
    """Seen from one of its nets. It is closed when `state & mask == closed`."""

    beyond: str
    mask: int
    closed: int


class Load(NamedTuple):
    """Anything that has resistance. `bit` says that it is fed; a resistor has none."""

    one: str
    other: str
    ohms: float
    bit: int


class Effect(NamedTuple):
    """The loads that a change can reach, those of them that are now fed, and whether it shorts the battery."""

    reached: int
    fed: int
    short: bool


def each_bit(bits: int) -> Iterator[int]:
    while bits:
        yield (bit := bits & -bits)
        bits ^= bit


class Network:
    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        armatures = circuit.armatures
        names = (
            *circuit.switches,
            *(relay.name for relay in armatures),
            *circuit.positions,
            *circuit.outputs,
        )
        self.bit = {name: 1 << place for place, name in enumerate(names)}
        self.name = {bit: name for name, bit in self.bit.items()}
        self.relay = {self.bit[relay.name]: relay for relay in armatures}
        self.stepper = {self.bit[magnet]: it for it in circuit.steppers for magnet in it.magnets}
        self.relays, self.switches = sum(self.relay), self.bits(circuit.switches)
        self.outputs = self.bits(circuit.outputs)
        self.fed, self.in_flight = len(names), 2 * len(names)  # how far each bank is shifted
        self._mains = self._with_flight(self.bits(circuit.mains))

        self._contacts: defaultdict[str, list[Contact]] = defaultdict(list)  # on each net
        self._loads: defaultdict[str, list[Load]] = defaultdict(list)
        self._reads: defaultdict[str, int] = defaultdict(int)  # the bits that work a net's contacts
        self._worked: defaultdict[int, list[tuple[str, Contact]]] = defaultdict(list)  # by each bit
        for part in circuit.parts:
            one, other = part.between
            bit = 0 if part.kind is Kind.RESISTOR else self.bit[part.of]
            if part.kind in CONTACTS:
                mask, closed = self._with_flight(bit), bit if part.kind is Kind.MAKE else 0
                for net, beyond in ((one, other), (other, one)):
                    self._contacts[net].append(Contact(beyond, mask, closed))
                    self._reads[net] |= mask
                self._worked[bit].append((one, Contact(other, mask, closed)))
            else:
                load = Load(one, other, OHMS[part.kind], bit << self.fed if part.kind is Kind.COIL else bit)
                self._loads[one].append(load)
                self._loads[other].append(load)
        self._rails: dict[tuple[int, int], dict[str, float]] = {}
        self.effects = Memo(self._effect, EFFECTS_KEPT)

    def bits(self, names: Iterable[str]) -> int:
        return sum(self.bit[name] for name in set(names))

    def on(self, state: int) -> frozenset[str]:
        """The switches that are closed, the relays that are up, where the arms stand and the outputs that work."""
        return frozenset(name for name, bit in self.bit.items() if state & bit)

    @property
    def connected(self) -> int:
        """The state as the battery is connected, with every switch open and before any relay has moved."""
        loads = {load for loads in self._loads.values() for load in loads}
        arms = self.bits(stepper.positions[0] for stepper in self.circuit.steppers)
        return arms | self._solve([*self._loads], loads, arms, {BATTERY: VOLTS, GROUND: 0})[0].fed

    def _with_flight(self, bits: int) -> int:
        return bits | bits << self.in_flight

    def _effect(self, moved: int, state: int) -> tuple[Effect, int]:
        """Of a move of this relay's or switch's contacts, which has led to this state."""
        rails, read = self._steady_rails(moved, state), self._mains | self._with_flight(moved)
        nets: list[str] = []
        short = False
        for net, contact in self._worked[moved]:
            dead_end, looked_at = self._dead_end(net, contact, state, rails)
            read |= looked_at
            if not dead_end:
                nets += net, contact.beyond
                if net in rails and contact.beyond in rails and state & contact.mask == contact.closed:
                    short |= rails[net] != rails[contact.beyond]
        effect, looked_at = self._solve(nets, set(), state, rails)
        return effect._replace(short=True) if short else effect, read | looked_at

    def _steady_rails(self, moved: int, state: int) -> dict[str, float]:
        """The nets whose voltage this move cannot change: ground, and what the other main switches feed."""
        mains = self._mains & ~moved
        if (key := (mains, state & self._mains)) not in self._rails:
            live = [BATTERY]
            for net in live:
                for beyond, mask, closed in self._contacts[net]:
                    if mask & mains & self.switches and state & mask == closed and beyond not in live:
                        live.append(beyond)
            self._rails[key] = dict.fromkeys(live, float(VOLTS)) | {GROUND: 0.0}
        return self._rails[key]

    def _dead_end(self, start: str, moved: Contact, state: int, rails: dict[str, float]) -> tuple[bool, int]:
        """Whether only bare wire lies on this side of a contact, before its move and after it."""
        nets, read = [start], 0
        for net in nets:
            if net in rails or self._loads[net]:
                return False, read
            read |= self._reads[net]
            for contact in self._contacts[net]:
                beyond, mask, closed = contact
                conducts = mask == moved.mask or state & mask == closed
                if conducts and beyond not in nets and (net, contact) != (start, moved):
                    nets.append(beyond)
        return True, read

    def _solve(
        self, starts: list[str], loads: set[Load], state: int, rails: dict[str, float]
    ) -> tuple[Effect, int]:
        """Everything that current can reach from these nets, as far as the rails."""
        node = {rail: rail for rail in rails}  # nets that closed contacts join are one node
        known, read, short = dict(rails), 0, False
        for start in starts:
            if start in node:
                continue
            node[start], nets = start, [start]
            for net in nets:
                read |= self._reads[net]
                for beyond, mask, closed in self._contacts[net]:
                    if state & mask != closed:
                        continue
                    if beyond in rails:
                        short |= known.setdefault(start, rails[beyond]) != rails[beyond]
                    elif beyond not in node:
                        node[beyond] = start
                        nets.append(beyond)
                for load in self._loads[net]:
                    loads.add(load)
                    starts += load.one, load.other
        across = [(node[load.one], node[load.other], load) for load in loads]
        volts = voltages(
            (
                (one, other, load.ohms)
                for one, other, load in across
                if one not in known or other not in known
            ),
            known,
        )
        reached = fed = 0
        for one, other, load in across:
            reached |= load.bit
            if abs(volts.get(one, 0) - volts.get(other, 0)) > WORKING_VOLTS:
                fed |= load.bit
        return Effect(reached, fed, short), read
