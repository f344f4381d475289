from collections import Counter
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from exhibit.maze.grid import NORTH, WEST, Maze, Square
from exhibit.maze.machine import Bump, Halt, Here, placed, steps, trip
from exhibit.relays.circuit import Kind
from exhibit.relays.current import flow
from exhibit.stations.shannon.circuit import CONTROL, MCCULLOCHS, MotorsAlone
from exhibit.stations.shannon.circuit_machine import RELAYS, SIMULATOR, Breakdown, RelayMachine, fate
from exhibit.stations.shannon.machine import Shannon, Wiring
from exhibit.stations.shannon.trap import find_trap
from tests.relays.proof import WIRINGS, any_maze, snake

SHOWN = (
    "arrows",
    "memory",
    "strategy",
    "counter",
    "limit",
    "square",
    "running",
    "skip_armed",
    "bits",
    "wiring",
)
A5, C3 = Square.named("A5"), Square.named("C3")


def run_together(relays, rules, maze):
    relays, rules = placed(relays, maze, maze.start), placed(rules, maze, maze.start)
    both = zip(steps(relays, maze, maze.start), steps(rules, maze, maze.start), strict=True)
    for one, other in islice(both, 150):
        relays, rules = one.machine, other.machine
        assert [getattr(relays, name) for name in SHOWN] == [getattr(rules, name) for name in SHOWN]
        assert relays.choose() is rules.choose()
        assert relays.address(relays.square) == rules.address(rules.square)
        assert relays.trying is rules.trying or not rules.running
    return relays, rules


@pytest.mark.parametrize("wiring", WIRINGS)
def test_it_shows_what_the_rules_would(wiring):
    random, pair = (
        Random(str(wiring)),
        (RelayMachine.switched_on(5, 5, wiring), Shannon.switched_on(5, 5, wiring)),
    )
    for maze in (any_maze(random), any_maze(random)):
        pair = run_together(*run_together(*pair, maze), maze)


def test_a_trap_found_by_the_rules_catches_it():
    maze = any_maze(Random(1))
    learned = trip(RelayMachine.switched_on(), maze).machine
    trap = find_trap(learned.rules, maze)
    assert run_together(learned, learned.rules, trap.maze)[0].counter == 24


@pytest.mark.parametrize("wiring", WIRINGS[1:])
def test_rewired_after_learning_it_keeps_its_memory(wiring):
    maze = any_maze(Random(2))
    learned = trip(RelayMachine.switched_on(), maze).machine
    run_together(learned.rewired(wiring), replace(learned.rules, wiring=wiring), maze)


def test_it_is_a_value():
    machine = RelayMachine.switched_on().put_down(Here(C3, False))
    assert {machine.sense(Bump())} == {machine.sense(Bump())} != {machine}
    assert machine.choose() is NORTH


def test_put_down_on_the_goal_it_rings_and_stays():
    machine = RelayMachine.switched_on().put_down(Here(C3, True))
    assert (machine.choose(), machine.on("lamp"), machine.on("bell"), machine.motors) == (
        Halt.GOAL,
        True,
        True,
        (),
    )


def test_other_sizes_are_refused():
    with pytest.raises(ValueError, match="5×5 squares, not 5×6"):
        RelayMachine.switched_on(5, 6)


def test_switched_on_only_the_position_relays_are_up_and_every_control_relay_is_in_a_bank():
    machine = RelayMachine.switched_on()
    assert not any(machine.relays.values())
    assert sorted(sum(CONTROL.values(), ())) == sorted(relay for relay in RELAYS if relay[0].islower())


def test_the_trace_leads_from_the_bump_through_the_memory_to_the_motor():
    machine = RelayMachine.switched_on().put_down(Here(A5, False)).sense(Bump())
    rising = [change.name for change in machine.trace if change.on]
    story = ["finger", "bump", "drive south", "centre", "turn", "A5.1", "trying.1", "go", "drive west"]
    assert [name for name in rising if name in story] == story
    assert (machine.trace[-1].state, machine.choose()) == (machine.state, WEST)

    writing = next(change for change in machine.trace if change.name == "turn")
    carrying = flow(SIMULATOR.circuit, SIMULATOR.on(writing.state))
    memory = [(part.kind, part.of) for part in carrying if part.group == "Memory"]
    assert {(Kind.MAKE, "at column A"), (Kind.MAKE, "row.5"), (Kind.COIL, "A5.1")} <= set(memory)
    assert (Kind.COIL, "A5.2") not in memory


def test_the_clicks_account_for_every_relay_that_has_moved():
    maze = any_maze(Random(3))
    before = placed(RelayMachine.switched_on(), maze, maze.start)
    for step in steps(before, maze, maze.start):
        clicks = step.machine.clicks
        assert before.relays | {click.name: click.on for click in clicks} == step.machine.relays
        assert [click.seconds for click in clicks] == sorted(click.seconds for click in clicks)
        before = step.machine
    assert before.choose() is Halt.GOAL


@pytest.mark.parametrize(
    ("relay", "up", "breakdown"),
    [
        ("timer", False, Breakdown.STALLS),
        ("bump", False, Breakdown.DRIVES_THROUGH),
        ("keep", True, Breakdown.JUDDERS),
        ("row.2", False, Breakdown.OVERRUNS),
        ("goal", True, Breakdown.FALSE_GOAL),
        ("goal", False, Breakdown.ENDLESS),
        ("strategy", False, None),
    ],
)
def test_what_a_jammed_relay_comes_to(relay, up, breakdown):
    assert fate(RelayMachine.switched_on().with_jam(relay, up), snake()) is breakdown


def test_every_jam_ends_in_a_way_that_can_be_told():
    maze = any_maze(Random(4))
    learned = trip(RelayMachine.switched_on(), maze).machine
    for relay in RELAYS:
        for up in (False, True):
            jammed = learned.with_jam(relay, up)
            machine = trip(jammed, maze, 20).machine
            assert machine.jam == (relay, up)
            assert (machine.choose() is Halt.GAVE_UP) == bool(machine.shortcoming)
            assert fate(jammed, maze, patience=20) or machine.square in maze.goals
            assert not machine.trace or machine.trace[-1].state == machine.state


def test_a_jam_needs_a_relay():
    with pytest.raises(ValueError, match="no relay called 'lamp'"):
        RelayMachine.switched_on().with_jam("lamp", True)


def test_a_motor_reversed_without_its_switches_drives_on_at_its_first_bump():
    random, endings = Random(5), Counter()
    for maze in (any_maze(random) for _ in range(30)):
        endings[fate(RelayMachine.switched_on(wiring=MCCULLOCHS), maze)] += 1
        assert not fate(RelayMachine.switched_on(wiring=Wiring(reverse_east_west=True)), maze)
    assert endings[Breakdown.DRIVES_THROUGH] + endings[Breakdown.DRIVES_OFF] == 30 - endings[None] > 24
    north_south = RelayMachine.switched_on(wiring=MotorsAlone(reverse_north_south=True))
    assert fate(north_south, Maze(5, 5)) is Breakdown.DRIVES_OFF
