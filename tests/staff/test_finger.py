import math
import random

import pytest

from exhibit.core.commands import Inject
from tests.staff.steward import Steward


def started(exhibit, name, wait=6):
    steward = Steward(exhibit).choose("Finger", name)
    assert not exhibit.visit.finger.state.permit
    steward.press("go")
    exhibit.wait(wait)
    return steward


def carriage(exhibit):
    return exhibit.app.finger.world.carriage


def stays_put(exhibit):
    before = carriage(exhibit)
    return not exhibit.wait(10, until=lambda: carriage(exhibit) != before)


def test_home_parks_and_gives_up_the_permit(visit):
    steward = started(exhibit := visit(), "Home")
    assert steward.caption.startswith("Homed and parked")
    assert carriage(exhibit) == (10, 10) and not exhibit.visit.finger.state.permit


def test_a_failure_is_named_and_nothing_is_tried_again_unasked(visit):
    (exhibit := visit()).do(Inject("jam", True))
    steward = started(exhibit, "Home", wait=60)
    assert "jammed" in steward.caption and not exhibit.visit.finger.state.given_up


def test_a_tap_nudges_and_a_hold_creeps_until_it_is_let_go(visit):
    steward = started(exhibit := visit(), "Jog")
    steward.press("up")
    assert carriage(exhibit) == (0, 0.5)
    steward.hold("right", 3)
    released = carriage(exhibit)
    assert 20 < released[0] <= 3 * 20
    exhibit.wait(0.2)
    assert math.dist(released, carriage(exhibit)) <= 2 and stays_put(exhibit)


def test_holding_at_the_end_of_the_travel_goes_nowhere(visit):
    steward = started(exhibit := visit(), "Jog")
    steward.hold("left", 5)
    assert carriage(exhibit) == (0, 0) and not exhibit.exhibit.faults.serious


@pytest.mark.parametrize("name", ["Jog", "Feel every slot"])
def test_motion_stops_when_the_screen_is_left(visit, name):
    steward = started(exhibit := visit(), name)
    steward.switch("up", True, 1)
    steward.press("back")
    exhibit.wait(1.5)
    assert stays_put(exhibit)


@pytest.mark.parametrize("name", ["Jog", "Calibrate", "Feel every slot"])
@pytest.mark.parametrize("switch", ["lid", "stop"])
def test_an_interlock_stops_it_and_nothing_restarts_by_itself(visit, name, switch):
    steward = started(exhibit := visit(), name)
    steward.switch("up", True, 1)
    steward.switch(switch, True, 0.02)
    assert not exhibit.visit.finger.state.permit and switch in steward.caption
    steward.press("go", "right")
    steward.switch(switch, False)
    assert stays_put(exhibit) and not exhibit.visit.finger.state.permit


def test_an_arrow_never_homes_a_finger_that_has_rested(visit):
    steward = started(exhibit := visit(), "Jog")
    exhibit.wait(40)
    steward.press("up")
    assert not exhibit.visit.finger.state.permit


@pytest.mark.parametrize("in_use", [True, False])
def test_key_off_leaves_the_finger_in_its_bay(visit, in_use):
    (exhibit := visit()).exhibit.tools.choose(without_finger=not in_use)
    started(exhibit, "Feel every slot").switch("key", False, 20)
    assert carriage(exhibit) == (10, 10) and not exhibit.visit.finger.state.permit


def calibrated(exhibit, at_a1, at_e5):
    steward = started(exhibit, "Calibrate")
    steward.press(*at_a1, "go")
    exhibit.wait(5)
    steward.press(*at_e5, "go")
    return steward


def test_a_calibration_is_used_kept_and_undone(visit, tmp_path):
    steward = calibrated(exhibit := visit(data=tmp_path), ["right"] * 2, ["right"] * 6 + ["up"] * 4)
    assert steward.caption.startswith("Squares of 60.5 mm") and exhibit.exhibit.choices.chosen.pitch is None
    steward.press("go")
    steward.choose("Calibrate").press("go")
    exhibit.wait(5)
    assert carriage(exhibit) == (91, 40)
    steward = started(again := visit(data=tmp_path), "Calibrate")
    assert carriage(again) == (91, 40)
    steward.press("back")
    steward.choose("Undo the calibration", "Undo the calibration", "Calibrate").press("go")
    again.wait(5)
    assert carriage(again) == (90, 40) and again.exhibit.choices.chosen.origin is None


@pytest.mark.parametrize(
    ("finger", "at_e5"), [({}, ["right"] * 8), ({"travel": [360, 310]}, ["right", "up"] * 2)]
)
def test_a_board_that_is_askew_or_out_of_reach_is_refused(visit, finger, at_e5):
    steward = calibrated(exhibit := visit(finger=finger), [], at_e5)
    assert "cannot be right" in steward.caption
    steward.press("go")
    assert exhibit.exhibit.choices.chosen.origin is None


def test_calibration_can_begin_with_the_finger_already_over_a1(visit):
    steward = started(exhibit := visit(), "Calibrate")
    steward.press("back", "go", "go", "go")
    exhibit.wait(5)
    assert "E5" in steward.caption


def test_the_tour_goes_on_after_a_pause_and_the_lid_and_passes_all_40(visit):
    steward = started(exhibit := visit(), "Feel every slot", wait=10)
    steward.press("go")
    exhibit.wait(2)
    assert stays_put(exhibit)
    steward.press("go")
    steward.switch("lid", True)
    steward.switch("lid", False)
    assert 0 < len(steward.signed("GOOD")) < 40
    steward.press("go")
    exhibit.wait(90)
    assert steward.caption.startswith("All 40 passed") and exhibit.visit.finger.state.parked


def test_the_tour_finds_a_wall_that_is_not_read_and_one_that_is_not_there(visit):
    exhibit = visit()
    missing = min(exhibit.board.walls)
    unread = next(slot for slot in exhibit.board.slots[20:] if slot not in exhibit.board.walls)
    world = exhibit.app.finger.world
    world.partitions ^= {(side, at[side] + 1, at[1 - side]) for at, side in (missing, unread)}
    steward = started(exhibit, "Feel every slot", wait=120)
    assert steward.signed("BAD") == set(map(exhibit.painter.layout.board.slot_middle, (missing, unread)))
    steward.press("back", "back")
    steward.choose("Touch and board disagree")
    assert exhibit.exhibit.choices.chosen.unused_slots == {str(missing)}


def test_a_finger_behind_glass_has_no_tour(visit):
    assert "Feel every slot" not in Steward(visit(finger={"layout": "plate"})).choose("Finger").rows


@pytest.mark.parametrize("name", ["Home", "Jog", "Calibrate", "Feel every slot"])
def test_mashing_among_faults_breaks_no_screen_and_no_safety_rule(visit, name):
    """The fixture judges the safety rules, and fails if a screen has raised."""
    steward, chance = started(exhibit := visit(), name), random.Random(name)
    for _ in range(400):
        if chance.random() < 0.06:
            exhibit.do(Inject(chance.choice(["board", "link", "toy"]), chance.random() < 0.3))
        switch = chance.choice(["go", "go", "go", "up", "down", "right", "listen", "lid", "stop"])
        steward.switch(
            switch, chance.random() < (0.1 if switch in ("lid", "stop") else 0.5), chance.random() ** 3 * 3
        )
        assert exhibit.scene.name == "maintenance"
    exhibit.draw()
