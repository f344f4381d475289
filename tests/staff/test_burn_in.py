from exhibit.core.commands import Inject
from tests.staff.steward import Steward


def burn_in(exhibit, *presses):
    steward = Steward(exhibit).choose("Finger", "Burn-in")
    assert not exhibit.visit.finger.state.permit
    steward.press(*presses, "go")
    return steward


def test_it_runs_for_the_time_set_and_parks(visit):
    steward = burn_in(exhibit := visit())
    exhibit.wait(295)
    assert steward.caption.startswith("The finger is moving")
    exhibit.wait(20)
    assert steward.caption.startswith("No failure in 5 min")
    assert int(steward.reading("Squares")) > 100
    assert exhibit.app.finger.world.carriage == (10, 10) and not exhibit.visit.finger.state.permit


def test_it_waits_for_a_shut_lid_and_a_press_and_that_time_does_not_count(visit):
    steward = burn_in(exhibit := visit())
    exhibit.wait(70)
    steward.switch("lid", True)
    steward.press("go")
    exhibit.wait(100)
    steward.switch("lid", False, 100)
    assert not exhibit.visit.finger.state.permit
    assert steward.reading("Time left") == "4 min"
    steward.press("go")
    exhibit.wait(250)
    assert steward.caption.startswith("No failure in 5 min")


def test_lost_steps_that_homing_cures_are_counted(visit):
    steward = burn_in(exhibit := visit())
    exhibit.do(Inject("steps", True))
    assert exhibit.wait(200, until=lambda: exhibit.visit.finger.state.slips)
    exhibit.do(Inject("steps", False))
    exhibit.wait(300)
    assert int(steward.reading("Failures")) >= 1
    assert "failure" in steward.caption and "No failure" not in steward.caption


def test_it_outlasts_the_keys_half_hour_and_its_result_waits_for_staff(visit):
    steward = burn_in(exhibit := visit(), "up", "up")
    assert steward.reading("Time left") == "1 h"
    exhibit.wait(3500)
    assert exhibit.state()["scene"] == "maintenance" and exhibit.visit.finger.state.permit
    exhibit.wait(200)
    assert exhibit.state()["scene"] == "attract"
    steward.switch("key", False)
    assert Steward(exhibit).choose("Finger", "Burn-in").caption.startswith("No failure in 1 h")


def test_the_key_ends_it(visit):
    steward = burn_in(exhibit := visit(), "down")
    exhibit.wait(30)
    steward.switch("key", False, 10)
    assert exhibit.app.finger.world.carriage == (10, 10) and not exhibit.visit.finger.state.permit


def test_a_switch_gets_its_tick_once_it_has_been_seen_both_ways(visit):
    steward = Steward(exhibit := visit()).choose("Finger", "Switches")
    steward.switch("lid", True)
    exhibit.do(Inject("contact", True))
    exhibit.wait(0.3)
    said = steward.spoken
    assert "Tip’s contact: Touching." in said and "West home switch: Free." in said
    assert steward.beside("GOOD") == ["Tip’s contact"]
    exhibit.do(Inject("link", True))
    exhibit.wait(0.3)
    assert steward.caption.startswith("The finger does not answer")
    steward.press("back")
    assert exhibit.visit.finger.state.switches is None
