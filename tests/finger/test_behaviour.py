"""One contract, on every driver."""

from itertools import product

import pytest

from exhibit.core.finger import (
    Bumped,
    Calibrate,
    ClearStop,
    Cross,
    Done,
    Feel,
    FingerState,
    Hover,
    Interrupted,
    Jog,
    Moved,
    Place,
    Pose,
    Rest,
    RetryFinger,
)
from exhibit.maze.grid import EAST, NORTH, SOUTH, WEST, Square
from hardware.causes import Cause
from tests.finger.rigs import KINDS, ROUTE, sq

MOVED, BUMPED, DONE = Moved(), Bumped(), Done()


def test_nothing_moves_until_it_is_ordered(rig):
    before = rig.point
    assert rig.wait(5) == []
    assert [event for _, event in rig.log] == [FingerState()]
    assert (rig.point, rig.permit) == (before, False)


def test_an_unplaced_finger_cannot_run(rig):
    assert rig.do(Cross(EAST, 1)) == [Interrupted(Cause.REFUSED)]
    assert rig.state.ready
    assert not rig.permit


def test_a_visit(rig):
    rig.walls(["C1 east"])
    rig.place("A1")
    assert rig.is_on("A1")
    assert rig.do(Cross(EAST, 2)) == [MOVED, MOVED, DONE]
    assert rig.do(Feel(EAST)) == [BUMPED, DONE]
    assert rig.do(Feel(SOUTH)) == [BUMPED, DONE]
    assert rig.is_on("C1")
    assert rig.pose(rig.now + 1) == Pose(2, 0)
    assert rig.state == FingerState(permit=True, parked=False)
    assert [event.permit for _, event in rig.log if isinstance(event, FingerState)].count(True) == 1
    assert rig.do(Rest(home=True)) == [DONE]
    assert rig.point == pytest.approx(rig.settings.park, abs=0.4)
    assert (rig.state, rig.permit, rig.machinery.tip_down, rig.troubles) == (
        FingerState(),
        False,
        False,
        set(),
    )
    assert 0.45 < rig.finger.metres < 0.65


def test_moves_are_reported_square_by_square_with_no_stop_between(rig):
    rig.place("A1")
    began = rig.now
    rig.send(Cross(NORTH, 4))
    for row in (1, 2, 3, 4):
        while not rig.wait(0.005):
            pass
        assert rig.pose(rig.now).row == pytest.approx(row, abs=0.15)
        if rig.gantry:
            assert rig.gantry.square[1] == pytest.approx(row, abs=0.15)
    assert rig.now - began == pytest.approx(rig.finger.seconds(Cross(NORTH, 4)), rel=0.02)
    assert rig.now - began < 0.9 * 4 * rig.finger.seconds(Cross(NORTH, 1))


def test_a_learned_route_with_a_corner_on_every_square(rig):
    rig.place("A5")
    began = rig.now
    for run in ROUTE:
        assert rig.do(run) == [MOVED, DONE]
    limit = len(ROUTE) * (60 / 200 + 200 / 1500)  # from the textbook, and not from the planner that it judges
    assert 0.98 < (rig.now - began) / limit < (1.23 if rig.plotter else 1.01)


def test_a_known_wall_is_touched_gently_and_soon(rig):
    rig.place("A1")
    began = rig.now
    assert rig.do(Feel(WEST)) == [BUMPED, DONE]
    assert rig.now - began == pytest.approx(rig.finger.seconds(Feel(WEST)), abs=0.25 if rig.plotter else 0.04)
    if rig.gantry:
        assert rig.gantry.deepest < 2


def test_an_unreported_partition_is_a_bump_and_staff_are_told(rig):
    rig.walls([], real=["C1 east"])
    rig.place("A1")
    assert rig.do(Cross(EAST, 4)) == [MOVED, MOVED, BUMPED, DONE]
    assert rig.is_on("C1")
    assert rig.state.ready
    assert rig.troubles == {"slot disagrees with touch: C1 east"}
    if rig.gantry:
        assert rig.gantry.deepest > 12  # it was met at full speed
    rig.walls([])
    assert rig.do(Cross(EAST, 1)) == [MOVED, DONE]
    assert rig.troubles == set()


@pytest.mark.parametrize("kind", ["cartesian", "corexy", "grbl"])
@pytest.mark.parametrize(("millimetres", "squares"), [(4, 0), (57, 0), (64, 1), (119, 1)])
def test_a_toy_anywhere_is_a_bump(rig, millimetres, squares):
    rig.gantry.toys = [(90 + millimetres, 30, 250, 50)]
    rig.place("A1")
    assert rig.do(Cross(EAST, 2)) == [MOVED] * squares + [BUMPED, DONE]
    assert rig.is_on("AB"[squares] + "1")


def test_a_short_tip_caps_the_speed(build, kind):
    rig = build(kind, tip_travel=5.0, acceleration=500.0)
    rig.walls([], real=["B1 east"])
    rig.place("A1")
    assert rig.do(Cross(EAST, 3)) == [MOVED, BUMPED, DONE]


def test_a_missing_partition_is_believed_after_homing_and_only_once(rig):
    rig.walls(["A1 east"], real=[])
    times = []
    for _ in range(2):
        rig.place("A1")
        began = rig.now
        assert rig.do(Feel(EAST)) == [MOVED, DONE]
        times.append(rig.now - began)
        assert rig.is_on("B1")
    assert times[0] > times[1] + 2
    assert rig.troubles == {"slot disagrees with touch: A1 east"}
    rig.walls([])
    rig.tick()
    assert rig.troubles == set()


def test_lost_steps_are_cured_by_homing_and_the_third_time_given_up(rig):
    rig.walls(["A1 east"])
    rig.place("A1")
    for _ in range(2):
        rig.push(-8, 0)
        assert rig.do(Feel(EAST)) == [BUMPED, DONE]
        assert rig.is_on("A1")
        assert rig.troubles == set()
    rig.push(-8, 0)
    assert rig.do(Feel(EAST)) == [BUMPED, Interrupted(Cause.LOST_STEPS)]
    assert rig.state.given_up is Cause.LOST_STEPS


def test_a_jam_that_frees_itself_is_cured_without_ramming_home(build):
    rig = build("cartesian")
    rig.walls(["C1 north"])
    rig.place("A1")
    rig.fault("jam")
    rig.do(Cross(EAST, 2))
    rig.fault("jam", False)
    assert rig.do(Feel(NORTH)) == [BUMPED, DONE]
    assert rig.is_on("C1")


def test_walls_that_keep_coming_early_send_it_home(rig):
    rig.place("A1")
    rig.push(-8, 0)
    for _ in range(4):
        assert rig.do(Feel(WEST)) == [BUMPED, DONE]
    assert rig.is_on("A1")


def test_on_its_own_plate_it_acts_out_the_board(build, kind):
    rig = build(kind, layout="plate")
    rig.walls(["B1 east"], real=[])
    rig.place("A1")
    assert rig.do(Feel(WEST)) == [BUMPED, DONE]
    assert rig.do(Cross(EAST, 3)) == [MOVED, BUMPED, DONE]
    assert rig.is_on("B1")
    rig.walls([])
    assert rig.do(Feel(EAST)) == [MOVED, DONE]
    assert rig.is_on("C1")
    assert rig.troubles == set()


def test_the_lid_pauses_a_run(rig):
    rig.place("A1")
    rig.send(Cross(EAST, 4))
    rig.wait(0.3)
    rig.switch("lid", True)
    assert rig.wait(0.02) == [Interrupted(Cause.LID)]
    assert (rig.permit, rig.state.ready, rig.troubles) == (False, False, set())
    assert rig.do(Place(sq("A1"))) == [Interrupted(Cause.LID)]
    rig.push(20, 20)
    rig.switch("lid", False)
    rig.wait(1)
    assert (rig.permit, rig.state.ready) == (False, True)
    rig.place("A1")
    assert rig.is_on("A1")


def test_the_lid_never_wears_out_the_retries(rig):
    for _ in range(5):
        rig.send(Place(sq("A1")))
        rig.wait(0.6)
        rig.switch("lid", True)
        assert rig.finish() == [Interrupted(Cause.LID)]
        rig.switch("lid", False)
        rig.wait(0.1)
    rig.place("A1")


def test_after_the_lid_between_orders_it_finds_its_own_place(rig):
    rig.place("A1")
    rig.switch("lid", True)
    assert rig.wait(0.1) == []
    rig.push(-20, 9)
    rig.switch("lid", False)
    rig.wait(0.1)
    assert rig.do(Cross(EAST, 1)) == [MOVED, DONE]
    assert rig.is_on("B1")


def test_the_stop_stays_latched_until_it_is_released_and_cleared(rig):
    rig.send(Place(sq("C3")))
    rig.wait(1)
    rig.switch("stop", True)
    assert rig.wait(0.02) == [Interrupted(Cause.STOP)]
    rig.send(ClearStop())
    rig.switch("stop", False)
    rig.wait(1)
    assert rig.troubles == {"emergency stop"}
    assert rig.do(Rest()) == [Interrupted(Cause.STOP)]
    rig.send(ClearStop())
    rig.wait(0.1)
    assert (rig.troubles, rig.permit) == (set(), False)
    rig.place("A1")


def test_a_latch_from_before_a_restart_holds(build, kind):
    rig = build(kind, stop_latched=True)
    assert rig.troubles == {"emergency stop"}
    assert rig.do(Place(sq("A1"))) == [Interrupted(Cause.STOP)]


def test_motors_rest_when_no_order_comes(rig):
    rig.place("A1")
    assert rig.wait(29) == []
    assert rig.permit
    assert rig.wait(2) == []
    assert (rig.permit, rig.machinery.tip_down, rig.state.parked) == (False, False, False)
    assert rig.do(Feel(WEST)) == [BUMPED, DONE]


def test_staff_jog_raised_and_within_the_travel(rig):
    assert rig.do(Jog(5, 2)) == [DONE]
    began = rig.now
    assert rig.do(Jog(-50, 10)) == [DONE]
    assert rig.now - began > 11 / rig.settings.jog_speed
    assert rig.point == pytest.approx((0, 12), abs=0.4)
    rig.send(Calibrate((80.0, 35.0), 50.0))
    rig.send(Calibrate((80.0, 35.0), 90.0))
    assert rig.do(Hover(sq("B2"))) == [DONE]
    assert rig.point == pytest.approx((130, 85), abs=0.4)
    assert not rig.machinery.tip_down


def test_no_order_leads_off_the_board(rig):
    rig.place("A1")
    assert rig.do(Cross(SOUTH, 1)) == [Interrupted(Cause.REFUSED)]
    assert rig.do(Place(Square(9, 0))) == [Interrupted(Cause.REFUSED)]
    assert rig.is_on("A1")


def test_pace_slows_any_finger_and_hurries_only_a_virtual_one(rig):
    rig.place("A1")
    times = []
    for pace, direction in ((1, EAST), (0.5, WEST), (4, EAST)):
        began = rig.now
        rig.do(Cross(direction, 1, pace))
        times.append(rig.now - began)
    assert times[1] > 1.4 * times[0]
    assert times[2] == pytest.approx(times[0] / (1 if rig.gantry else 4), rel=0.03)


FAULTS = {
    "jam": Cause.JAM,
    "limit": Cause.LIMIT,
    "switch": Cause.LIMIT,
    "contact": Cause.CONTACT,
    "numb": Cause.CONTACT,
    "lift": Cause.LIFT,
    "spring": Cause.LIFT,
}


@pytest.mark.parametrize(
    ("kind", "fault"), [case for case in product(KINDS, FAULTS) if case != ("virtual", "numb")]
)
def test_a_fault_is_retried_then_given_up_until_staff_retry(build, kind, fault):
    rig = build(kind, travel=(190.0, 160.0), origin=(50.0, 20.0), pitch=30.0, homing_speed=75.0)
    cause = Cause.JAM if (kind, fault) == ("grbl", "switch") else FAULTS[fault]  # GRBL names no axis
    rig.place("A1")
    rig.fault(fault)
    interruptions = []
    while rig.state.ready and len(interruptions) < 9:
        for order in (Place(sq("A1")), Feel(WEST), Rest(home=True)):
            reports = rig.do(order)
            if reports[-1] != DONE:
                interruptions.append(reports[-1])
                break
        else:
            pytest.fail("the fault went unnoticed")
    assert len(interruptions) in (2, 3)  # the first failure may come between orders
    assert (rig.state.given_up, rig.troubles, rig.permit) == (cause, {cause.value}, False)
    assert rig.do(Place(sq("A1"))) == [Interrupted(cause)]
    rig.fault(fault, False)
    rig.send(RetryFinger())
    rig.place("A1")
    assert rig.do(Feel(WEST)) == [BUMPED, DONE]
    assert rig.troubles == set()


@pytest.mark.parametrize("kind", ["cartesian", "corexy", "grbl"])
@pytest.mark.parametrize("order", [Place(sq("E3")), Rest(home=True)])
def test_a_tip_that_stays_down_behind_a_lying_switch_is_not_broken(rig, order):
    rig.walls(["C3 east"])
    rig.place("A3")
    rig.fault("spring")
    rig.send(order)
    rig.wait(0.001)
    rig.fault("liar")
    assert [*rig.finish(), *rig.do(order), *rig.do(order)] == [Interrupted(Cause.CONTACT)] * 3
    assert 0 < rig.gantry.deepest < rig.settings.tip_travel


@pytest.mark.parametrize("kind", ["cartesian", "corexy"])
def test_homing_by_steps_stops_at_a_touch(rig):
    rig.place("C3")
    rig.fault("spring")
    rig.switch("lid", True)
    rig.wait(0.1)
    rig.fault("liar")
    rig.switch("lid", False)
    rig.wait(0.1)
    assert rig.do(Place(sq("C3"))) == [Interrupted(Cause.CONTACT)]
    assert 0 < rig.gantry.deepest < 1


def test_the_first_cause_is_kept(rig):
    rig.fault("lift")
    assert rig.do(Place(sq("A1"))) == [Interrupted(Cause.LIFT)]
    rig.fault("lift", False)
    rig.fault("limit")
    assert rig.do(Place(sq("A1"))) + rig.do(Place(sq("A1"))) == [Interrupted(Cause.LIMIT)] * 2
    assert rig.state.given_up is Cause.LIFT


def test_a_contact_that_sticks_mid_run_teaches_the_machine_no_wall(rig):
    rig.place("A1")
    rig.send(Cross(EAST, 4))
    rig.wait(0.2)
    rig.fault("contact")
    assert rig.finish() == [Interrupted(Cause.CONTACT)]


@pytest.mark.parametrize("kind", ["virtual", "grbl"])
@pytest.mark.parametrize(
    ("fault", "cause"), [("link", Cause.LINK), ("alarm", Cause.ALARM), ("reset", Cause.RESET)]
)
def test_a_controller_that_fails_mid_run_is_taken_back(rig, fault, cause):
    rig.place("A1")
    rig.send(Cross(EAST, 4))
    rig.wait(0.2)
    rig.fault(fault)
    assert rig.finish() == [Interrupted(cause)]
    assert (rig.state.ready, rig.permit) == (True, False)
    rig.send(Place(sq("A1")))
    if fault == "link":
        assert rig.wait(0.5) == []
        assert not rig.permit
    rig.fault(fault, False)
    assert rig.finish() == [DONE]
    assert rig.is_on("A1")
