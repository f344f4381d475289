import random
from itertools import pairwise

import pytest

from exhibit.core.finger import Cross, Done, Feel, Interrupted, Moved, Place, Rest
from exhibit.maze.grid import EAST, WEST
from hardware.causes import Cause
from tests.finger.rigs import sq


@pytest.fixture(params=["cartesian", "corexy"])
def rig(build, request):
    return build(request.param, steps_per_mm=10.0)


def speeds(pulses):
    """Each interval's middle, and its speed in mm/s."""
    return [((a + b) / 2, 0.1 / (b - a)) for a, b in pairwise(pulses)]


def changes(pulses):
    return [(v - u) / (t - s) for (s, u), (t, v) in pairwise(speeds(pulses))]


def test_pulses_keep_to_the_speed_and_acceleration(rig):
    rig.place("A1")
    rig.gantry.recording = True
    for order in (Cross(EAST, 4), Feel(EAST), Cross(WEST, 1)):
        rig.gantry.pulses["a"] = pulses = []
        rig.do(order)
        assert max(speed for _, speed in speeds(pulses)) <= 200.01
        assert max(map(abs, changes(pulses))) <= 1500 * 1.02
    assert len(pulses) == 600
    assert max(speed for _, speed in speeds(pulses)) > 199


@pytest.mark.parametrize("square", ["A5", "B5", "E5", "E1"])
def test_a_boost_to_the_north_never_strains_the_east_motor(build, square):
    rig = build("cartesian", steps_per_mm=10.0, acceleration=500.0, north_boost=3.0)
    rig.place("A1")
    rig.gantry.recording = True
    rig.place(square)
    east, north = (rig.gantry.pulses[motor] for motor in "ab")
    for pulses, limit in ((east, 500), (north, 1500)):
        if pulses:  # 5 mm from rest, which is far enough to even out the steps of a diagonal
            began = min(east + north)
            assert 2 * 5 / (pulses[50] - began) ** 2 < 1.35 * limit
    assert rig.is_on(square)


def test_no_motor_is_too_fast_on_a_diagonal(rig):
    rig.gantry.recording = True
    rig.place("E4")
    assert max(speed for motor in "ab" for _, speed in speeds(rig.gantry.pulses[motor])) <= 200.5
    assert rig.is_on("E4")


def test_late_pulses_are_not_made_up_and_a_stall_ramps_up_again(rig):
    rig.place("A1")
    rig.gantry.recording, luck = True, random.Random(0)
    rig.send(Cross(EAST, 4))
    while Done() not in rig.tick():
        rig.now = rig.finger.deadline + luck.choices([0, 0.0003, 0.02], [400, 20, 1])[0]
    pulses = rig.gantry.pulses["a"]
    gaps = [b - a for a, b in pairwise(pulses)]
    assert min(gaps) >= 0.0005 - 1e-9
    assert all(after > 0.004 for gap, after in pairwise(gaps) if gap > 0.02)
    assert rig.is_on("E1")


def test_homing_meets_each_switch_twice(build):
    rig = build("cartesian")
    rig.send(Rest(home=True))
    seen = []
    while Done() not in rig.tick():
        rig.now = rig.finger.deadline
        seen.append((rig.gantry.home_switch(0), rig.gantry.home_switch(1)))
    assert [sum(b[axis] > a[axis] for a, b in pairwise(seen)) for axis in (0, 1)] == [2, 2]


def test_it_homes_from_on_top_of_its_switches(rig):
    rig.gantry.x = rig.gantry.y = -5.0
    rig.place("B2")
    assert rig.is_on("B2")


def test_nothing_is_stepped_until_the_lift_is_up(rig):
    rig.place("A1")
    rig.fault("spring")
    rig.gantry.recording = True
    assert rig.do(Place(sq("C3"))) == [Interrupted(Cause.LIFT)]
    assert rig.gantry.pulses == {"a": [], "b": []}


@pytest.mark.parametrize("wire", ["lid", "stop", "contact", "limit"])
def test_a_spike_on_a_wire_stops_nothing(rig, wire):
    rig.place("A1")
    rig.send(Cross(EAST, 4))
    reports, spike = [], rig.switch if wire in ("lid", "stop") else rig.fault
    for _ in range(20):
        reports += rig.wait(0.0437)
        spike(wire, True)
        reports += rig.wait(0.0004)
        spike(wire, False)
    assert reports + rig.finish() == [Moved()] * 4 + [Done()]
