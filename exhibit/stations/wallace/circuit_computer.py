"""Wallace's computer, decided by its circuit alone: the guideposts press its buttons, and it obeys its motor."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, cached_property
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from exhibit.relays.simulator import Change, Simulation, Simulator
from exhibit.stations.wallace import circuit as c
from exhibit.stations.wallace.computer import INITIAL, MemorySwitches, Motor, Order, Post

ORDERS_GIVEN = {**c.TURNS, Order.REVERSE: c.REVERSE_ORDER}


@cache
def simulator(extras: bool) -> Simulator:
    return Simulator(c.wallaces_circuit(extras))


class RelayComputer(Struct, frozen=True, dict=True):
    """`state` holds every relay, arm and button. All that the screen shows is read off it."""

    extras: bool
    state: int
    order: Order | None = None
    before: int = 0  # the state before the last signal
    thrown: tuple[int, ...] = ()  # the switches that were thrown for that signal, stage by stage

    @classmethod
    def switched_on(cls, extras: bool = False) -> Self:
        """At the pre-start post."""
        return replace(cls(extras, simulator(extras).connected).meet(Post.PRE_START), thrown=())

    def on(self, name: str) -> bool:
        """Whether a relay is up, a switch closed, an arm at this position or an output working."""
        return bool(self.state & simulator(self.extras).bit.get(name, 0))

    @cached_property
    def switches(self) -> MemorySwitches:
        pairs = (pair for switch in c.MEMORY for pair in zip(switch.positions, Order, strict=True))
        return tuple(order for position, order in pairs if self.on(position))

    @property
    def selector(self) -> int:
        return next(number for number, position in enumerate(c.SELECTOR.positions) if self.on(position))

    @cached_property
    def motor(self) -> Motor:
        return next((way for way, winding in c.MOTORS.items() if self.on(winding)), Motor.STOPPED)

    @property
    def lamp(self) -> bool:
        return self.on(c.LAMP)

    @property
    def returning(self) -> bool:
        return self.on(c.EXTERNAL_REVERSE)

    @property
    def post(self) -> Post | None:
        return next((post for post, button in c.BUTTONS.items() if self.on(button)), None)

    @property
    def trace(self) -> list[Change]:
        """Every change that the last signal made."""
        simulation = Simulation(simulator(self.extras), self.before)
        for switches in self.thrown:
            simulation.throw(switches)
            simulation.run()
        return simulation.trace

    def start(self) -> Self:
        """If it was lifted off in mid-run, the operator first presses the goal button, to home the selector."""
        ready = (self if self.selector == INITIAL else self.meet(Post.GOAL)).meet(Post.PRE_START)
        return ready._signal((c.BUTTONS[Post.PRE_START], c.START_CONTACTOR), ())

    def external_reverse(self) -> Self:
        return self._signal((c.BUTTONS[Post.GOAL], c.REVERSE_CONTACTOR), ())

    def meet(self, post: Post) -> Self:
        return self.clear_of_posts()._signal((c.BUTTONS[post],))

    def clear_of_posts(self) -> Self:
        """It has rolled on, and the last post has let its button go."""
        return self._signal(())

    def with_extras(self, closed: Iterable[c.Extra]) -> Self:
        """These closed and the others open. They are in no path that is live between two signals."""
        network = simulator(self.extras)
        switches = self.state & network.bits(c.Extra) ^ network.bits(closed)
        return replace(self, state=self.state ^ network.settle(self.state, switches).changed)

    def _signal(self, *stages: tuple[str, ...]) -> Self:
        """At each stage just these buttons and contactors are closed, and the circuit comes to rest."""
        network, state, stirred, thrown = simulator(self.extras), self.state, 0, []
        receptors = network.bits((*c.BUTTONS.values(), c.START_CONTACTOR, c.REVERSE_CONTACTOR))
        for closed in stages:
            thrown.append(state & receptors ^ network.bits(closed))
            response = network.settle(state, thrown[-1])
            state, stirred = state ^ response.changed, stirred | response.stirred
        order = next((order for order, name in ORDERS_GIVEN.items() if stirred & network.bit[name]), None)
        return type(self)(self.extras, state, order, self.state, tuple(thrown))
