"""Leads Wallace's circuit along tracks and through mazes, button by button, and holds it to the rules.

The tests run a little of this. All of it: python -m tests.relays.wallaces_proof [SCENARIOS]
"""

import sys
from collections import Counter
from random import Random

from exhibit.maze.generate import scattered
from exhibit.maze.machine import trip
from exhibit.relays.network import Network
from exhibit.relays.simulator import RATED, Settling, Simulation
from exhibit.stations.wallace import circuit as c
from exhibit.stations.wallace.circuit_computer import RelayComputer
from exhibit.stations.wallace.computer import INITIAL, LEVELS, Computer, Motor, Order, Post
from exhibit.stations.wallace.railway import NO_GOAL, Railway
from exhibit.stations.wallace.train import Train
from tests.relays import proof

LONGEST_STOP = 3 * proof.ORDINARY[1] + 0.01  # a trigger, a control and a power relay


def limits(relay, picking_up):
    slow = (relay.pick_up if picking_up else relay.release) == c.SLOW
    return proof.SLOW if slow else proof.ORDINARY


def timings(random):
    return proof.timings(random, limits)


class Rig:
    """Stands in for a computer: the circuit with the rules beside it. Any difference fails an assertion."""

    def __init__(self, network, timing=RATED):
        self.network, self.rules, self.tally = network, Computer(), Counter()
        self.simulation = Simulation(network, network.connected, timing=timing)
        self.work(c.BUTTONS[Post.PRE_START])

    def __getattr__(self, name):
        return getattr(self.rules, name)

    def work(self, *closed):
        """Just these switches are closed. Gives what went on or off."""
        simulation, network = self.simulation, self.network
        simulation.trace.clear()
        simulation.throw(simulation.state & network.switches ^ network.bits(closed))
        assert simulation.run() is Settling.AT_REST
        both = network.bits(c.MOTORS.values())
        assert not any(change.state & both == both for change in simulation.trace), "it drives both ways"
        return list(simulation.trace)

    def roll_on(self):
        """Leaving a post or a contact changes nothing but the triggers and the lamp."""
        idle = {c.TRIGGER_1, c.TRIGGER_2, c.LAMP, *self.network.circuit.switches}
        assert {change.name for change in self.work()} <= idle

    def agree(self, rules, trace):
        relays, before = RelayComputer(c.Extra.CUT in self.network.bit, self.simulation.state), self.rules
        for field in ("switches", "selector", "motor", "lamp", "returning", "post"):
            assert getattr(relays, field) == getattr(rules, field), field
        started = [change.name for change in trace if change.on]
        assert {*started} & {*c.TURNS.values()} == {c.TURNS.get(rules.order)} - {None}, "the track switch"
        assert {*started} & {*c.MOTORS.values()} <= {c.MOTORS.get(rules.motor)}, "the motor ran out of turn"
        arms = [
            stepper.positions[list(Order).index(it)]
            for stepper, it in zip(c.MEMORY, rules.switches, strict=True)
        ]
        assert all(name in arms for name in started if name.startswith("switch ")), (
            "a switch moved out of turn"
        )
        stops = [it.seconds - trace[0].seconds for it in trace if it.name == c.MOTORS.get(before.motor)]
        if rules.post and before.motor is not Motor.STOPPED and not rules.returning:
            assert stops and stops[0] <= LONGEST_STOP, "the motor did not stop at the post"
        else:
            assert not stops, "the motor stopped"
        if rules.order in c.TURNS:
            assert started.index(c.TURNS[rules.order]) < started.index(c.MOTORS[Motor.FORWARD])
        self.rules = rules
        self.tally["signals"] += 1
        return self

    def meet(self, post):
        self.roll_on()
        return self.agree(self.rules.meet(post), self.work(c.BUTTONS[post]))

    def pulse(self, post, contactor, rules):
        """It ends while the train is still at the post."""
        trace = self.work(c.BUTTONS[post], contactor) + self.work(c.BUTTONS[post])
        self.roll_on()
        return self.agree(rules, trace)

    def start(self):
        if self.selector != INITIAL:
            self.meet(Post.GOAL)
            self.tally["lifted off"] += 1
        self.meet(Post.PRE_START)
        self.tally["runs"] += 1
        return self.pulse(Post.PRE_START, c.START_CONTACTOR, self.rules.start())

    def external_reverse(self):
        self.tally["returns"] += 1
        return self.pulse(Post.GOAL, c.REVERSE_CONTACTOR, self.rules.external_reverse())


def run(rig, depth, goal, posts=10_000):
    return Railway(rig, depth, goal).start().until_stopped(posts)


def scenario(rig, random):
    """Whatever an operator might do: other tracks, other goals or none, runs cut short, and mazes on the grid."""
    for _ in range(3):
        depth = random.randint(1, LEVELS + 1)
        railway = run(rig, depth, random.choice((NO_GOAL, *range(2**depth))), random.choice((20, 200)))
        if rig.lamp and random.random() < 0.7:
            railway.external_reverse().until_stopped()
        trip(Train(25, rig), random.choice((proof.any_maze(random), scattered(random, 18))), 100)


def drill(rig):
    """The kept list of short runs that together need every contact."""
    for depth in range(LEVELS + 1):  # the selector homes from each position
        run(rig, depth, 0).external_reverse().until_stopped()
    rig.start()
    for _ in range(LEVELS + 1 + 1):  # the entrance, six forks and a seventh
        rig.meet(Post.CHOICE_POINT)
    for _ in range(LEVELS):  # each right branch is a dead end, so every switch steps twice and goes home
        for post in (Post.CHOICE_POINT, Post.DEAD_END, Post.CHOICE_POINT):
            rig.meet(post)
    rig.meet(Post.CHOICE_POINT)


def passes_the_drill(circuit):
    network = Network(circuit)
    try:
        for seed in range(8):  # some contacts matter only when one relay is quick and another slow
            drill(Rig(network, timings(Random(seed))["extreme"]))
    except AssertionError:
        return False
    return True


def needless(take_out, circuit):
    return [contact for contact in circuit.contacts if passes_the_drill(take_out(circuit, contact))]


def main(scenarios=1000):
    circuit, tally = c.wallaces_circuit(), Counter()
    network = Network(circuit)
    for seed in range(scenarios):
        random = Random(seed)
        name, timing = random.choice(list(timings(random).items()))
        try:
            scenario(rig := Rig(network, timing), random)
        except AssertionError as error:
            error.add_note(f"in scenario {seed}: {name}")
            raise
        tally += rig.tally
    print(f"In step through {scenarios} scenarios:", ", ".join(f"{n} {what}" for what, n in tally.items()))
    spare = {take_out.__name__: needless(take_out, circuit) for take_out in (proof.without, proof.bridged)}
    print(f"Of {len(circuit.contacts)} contacts, it still works {spare}")
    return any(spare.values())


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
