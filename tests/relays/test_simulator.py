from random import Random

import pytest

from exhibit.relays.circuit import (
    BATTERY,
    CONTACTS,
    GROUND,
    OHMS,
    VOLTS,
    Circuit,
    Element,
    Kind,
    Relay,
    Stepper,
    Subcircuit,
    coil,
    either,
    merge,
    off,
    on,
    output,
    resistor,
)
from exhibit.relays.current import WORKING_VOLTS, flow, voltages
from exhibit.relays.memo import Memo
from exhibit.relays.simulator import RATED, Settling, Simulation, Simulator, Timing

LAMP = output(Kind.LAMP, "lamp")


def wired(*paths, slow=(), mains=()):
    return Simulator(Circuit.wired("A test", ("a", "b", "c"), (Subcircuit("All", "", paths),), slow, mains))


def after(simulator, *switches, jammed=(), timing=RATED):
    simulation = Simulation(simulator, simulator.connected, simulator.bits(jammed), timing)
    simulation.settling = simulation.run()
    for switch in switches:
        simulation.throw(simulator.bit[switch])
        simulation.settling = simulation.run()
    simulation.on = simulator.on(simulation.state)
    return simulation


def story(simulation):
    return [(round(1000 * change.seconds, 1), change.name, change.on) for change in simulation.trace]


def test_a_relay_takes_its_own_times_to_pick_up_and_release():
    simulator = wired(
        (BATTERY, on("a"), *coil("x")), (BATTERY, on("x"), *LAMP), slow=(Relay("x", 0.02, 0.07),)
    )
    assert story(after(simulator, "a", "a")) == [
        *((0, "a", True), (20, "x", True), (20, "lamp", True)),
        *((20, "a", False), (90, "x", False), (90, "lamp", False)),
    ]


def test_a_break_contact_conducts_from_the_start():
    simulator = wired((BATTERY, off("a"), *coil("x")))
    assert (after(simulator).on, after(simulator, "a").on) == ({"x"}, {"a"})


def test_a_pulse_shorter_than_its_time_does_not_move_it():
    simulator = wired((BATTERY, on("a"), *coil("x")))
    simulation = Simulation(simulator, 0)
    simulation.throw(simulator.bit["a"])
    assert simulation.run(0.009) is Settling.STILL_MOVING
    simulation.throw(simulator.bit["a"])
    assert simulation.run() is Settling.AT_REST
    assert [change.name for change in simulation.trace] == ["a", "a"]


def test_contacts_conduct_backwards_so_a_sneak_path_shows():
    simulator = wired(
        (BATTERY, on("a"), "joint", on("b"), *coil("x")), ("joint", *LAMP[1:]), (BATTERY, on("c"), "x")
    )
    assert "lamp" in after(simulator, "c", "b").on


LATCH = (merge((BATTERY, on("a")), (GROUND, on("b")), (BATTERY, resistor("x"), on("x"))), *coil("x"))


def test_a_relay_holds_through_a_resistor_until_its_coil_is_grounded():
    assert after(wired(LATCH), "a", "a").on == {"x"}
    assert after(wired(LATCH), "a", "a", "b", "b").on == set()


@pytest.mark.parametrize("path", [LATCH, (BATTERY, on("a"), "rail", on("b"), GROUND)])
def test_battery_and_ground_together_are_a_short_circuit(path):
    assert after(wired(path, mains=("a",)), "a", "b").settling is Settling.SHORT_CIRCUIT


def test_coils_in_series_share_the_voltage():
    coils = [Element(Kind.COIL, name) for name in "xyz"]
    simulator = wired((BATTERY, on("a"), coils[0], either((coils[1], coils[2]), on("b")), GROUND))
    assert (after(simulator, "a").on, after(simulator, "a", "b").on) == ({"a"}, {"a", "b", "x"})


def test_the_voltages_of_a_bridge():
    bridge = [("+", "l", 1), ("+", "r", 2), ("l", "r", 1), ("l", "0", 2), ("r", "0", 1), ("p", "q", 1)]
    assert voltages(bridge, {"+": 7, "0": 0}) == pytest.approx(
        {"+": 7, "0": 0, "l": 4, "r": 3, "p": 0, "q": 0}
    )


def test_a_buzzer_never_settles_unless_it_is_jammed():
    buzzer = wired((BATTERY, on("a"), off("x"), *coil("x")))
    assert after(buzzer, "a").settling is Settling.STILL_MOVING
    assert after(buzzer, "a", jammed=["x"]).on == {"a"}
    assert after(buzzer, "x", "a", jammed=["x"]).on == {"a", "x"}


def test_bounce_flickers_a_lamp_but_only_delays_a_relay():
    simulator = wired((BATTERY, on("a"), *LAMP), (BATTERY, on("a"), *coil("x")))
    assert story(after(simulator, "a", timing=Timing(bounce=lambda: (0.001, 0.001, 0.001)))) == [
        *((0, "a", True), (1, "lamp", True), (2, "lamp", False), (3, "lamp", True), (13, "x", True))
    ]


def test_the_flow_leaves_out_a_closed_contact_that_carries_nothing():
    simulator = wired(
        (BATTERY, on("a"), "joint", either(on("b"), on("c")), *coil("x")), ("joint", on("x"), "end")
    )
    current = flow(simulator.circuit, {"a", "b", "x"})
    assert [(part.kind, part.of) for part in current] == [("make", "a"), ("make", "b"), ("coil", "x")]
    assert list(current.values()) == pytest.approx([0.024] * 3, rel=0.001)


@pytest.mark.parametrize(
    ("path", "cause"),
    [((BATTERY, on("nobody"), *LAMP), "contacts of nobody"), ((BATTERY, on("a")), "leads nowhere")],
)
def test_a_slip_in_the_wiring_is_named(path, cause):
    with pytest.raises(ValueError, match=cause):
        wired(path)


def test_the_memo_answers_for_any_state_that_agrees_in_what_was_read_and_stays_small():
    asked = []
    memo = Memo(lambda question, state: (asked.append(state) or state & 3, 3), size=10)
    assert [memo.ask("low bits", state, 0)[0] for state in range(64)] == [0, 1, 2, 3] * 16
    assert asked == [0, 1, 2, 3]
    for question in range(100):
        memo.ask(question, 0, 0)
        assert len(memo) <= 10


def tangle(random):
    """Contacts and resistors thrown between any nets at all."""
    nets = [BATTERY, BATTERY, *"pqrst", *"xyz"]
    symbols = [*(contact(name) for contact in (on, off) for name in "abcxyz"), resistor("x")]
    ends = (random.sample([*nets, GROUND] if random.random() < 0.1 else nets, 2) for _ in range(14))
    paths = [(one, random.choice(symbols), other) for one, other in ends if one != other]
    return wired(*paths, *map(coil, "xyz"), ("p", Element(Kind.LAMP, "lamp"), "q"), mains=("a",))


def test_the_shortcuts_agree_with_solving_the_whole_of_a_random_circuit():
    random, compared = Random(0), 0
    for _ in range(80):
        simulator = tangle(random)
        state, loads = (
            simulator.connected,
            [p for p in simulator.circuit.parts if p.kind in (Kind.COIL, Kind.LAMP)],
        )
        for switch in random.choices("abc", k=12):
            plain = Simulation(simulator, state)
            plain.throw(simulator.bit[switch])
            settling = plain.run()
            response = simulator.settle(state, simulator.bit[switch])
            assert (response.settling, state ^ response.changed) == (settling, plain.state)
            current = flow(simulator.circuit, simulator.on(state := plain.state))
            shorted = any(abs(amperes) > VOLTS for part, amperes in current.items() if part.kind in CONTACTS)
            assert shorted or settling is not Settling.SHORT_CIRCUIT
            if shorted:
                break
            for load in loads:
                fed = state >> (simulator.fed if load.kind is Kind.COIL else 0) & simulator.bit[load.of]
                assert bool(fed) == (abs(current.get(load, 0)) * OHMS[load.kind] > WORKING_VOLTS)
                compared += 1
    assert compared > 1500


DIAL = Stepper("dial", ("at 0", "at 1", "at 2", "at 3"), forward="up", back="down", home="home")
DIAL_COILS = ((BATTERY, on("a"), *coil("up")), (BATTERY, on("c"), *coil("home")))


def with_dial(*paths):
    group = Subcircuit("All", "", (*DIAL_COILS, *paths))
    return Simulator(Circuit.wired("A test", ("a", "b", "c"), (group,), steppers=(DIAL,)))


@pytest.mark.parametrize(
    ("thrown", "position"),
    [("", 0), ("a", 1), ("aa", 1), ("aaaa", 2), ("a" * 12, 3), ("aaaabb", 1), ("bbaa", 1), ("aaaacc", 0)],
)
def test_a_stepper_moves_once_for_each_pulse_stops_at_its_ends_and_needs_no_current(thrown, position):
    simulator = with_dial((BATTERY, on("b"), *coil("down")), (BATTERY, on("at 0"), *LAMP))
    simulation, remembered = after(simulator, *thrown), simulator.connected
    assert simulation.on & {*DIAL.positions} == {f"at {position}"}
    assert ("lamp" in simulation.on) == (position == 0)
    for switch in thrown:
        remembered ^= simulator.settle(remembered, simulator.bit[switch]).changed
    assert (remembered, simulator.circuit.relays) == (simulation.state, ())


def test_a_magnet_fed_through_its_own_contact_buzzes_the_arm_home():
    bank = either(*map(on, DIAL.positions[1:]))
    simulation = after(with_dial((BATTERY, on("b"), bank, off("down"), *coil("down"))), *"aaaaaab")
    passed = [change.name for change in simulation.trace if change.on and change.name in DIAL.positions]
    assert (passed[3:], simulation.settling) == (["at 2", "at 1", "at 0"], Settling.AT_REST)


def test_an_arm_never_joins_two_positions():
    bank = (BATTERY, on("at 0"), "between", on("at 1"), GROUND)
    assert after(with_dial((BATTERY, on("b"), *coil("down")), bank), *"aabb").settling is Settling.AT_REST


def test_a_stepper_with_no_coil_is_refused():
    with pytest.raises(ValueError, match="no path leads to the coil of down"):
        with_dial()
